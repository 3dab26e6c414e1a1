"""All that a designer can say about Vesuvio, in English. Stored designs hold these choices, so none may change."""

from dataclasses import replace
from functools import lru_cache

from core.engine.clauses.vocabulary import OTHER, PLACES, Effect, Fact, Number, Trigger, Vocabulary, topic
from core.games.vesuvio.rules.house.idle import FUTILE, SETTLED
from core.games.vesuvio.rules.house.numbers import (
    DIGGING,
    LAVA,
    MEDDLING,
    MINE,
    MOVING,
    SCORING,
    STEP,
    STONE,
    TURNS,
    VOLCANO,
    Printed,
    other_numbers,
)
from core.games.vesuvio.rules.house.words import Ask, Do, When
from core.games.vesuvio.rules.notation import MAX_PLAYERS, MAX_WORTH, MINES, TIERS

STONES = "Stones"
_NOT_YET = "Players who are leaving play at this very moment are not counted yet."


def _moment(when: When, phrase: str, *offers: str, other: str = "") -> Trigger:
    return Trigger(when, phrase, (LAVA, *offers, OTHER), other) if other else Trigger(when, phrase, (LAVA, *offers))


# fmt: off
_TRIGGERS = (
    *topic(
        VOLCANO,
        _moment(When.ESCAPES, "{who} escape[s]"),
        _moment(When.SETS_IT_OFF, "{who} set[s] off the eruption"),
        _moment(When.ERUPTS, "the volcano erupts"),
        _moment(When.LAVA_ADVANCES, "the lava has advanced"),
        _moment(When.SURVIVES_LAVA, "{who} [are|is] saved from the lava"),
        replace(_moment(When.DIES, "{who} die[s]"), note="Going straight to base camp is a rescue."),
    ),
    *topic(
        TURNS,
        _moment(When.GAME_STARTS, "the game starts"),
        _moment(When.ROUND_STARTS, "a round starts"),
        _moment(When.TURN_STARTS, "{who} start[s] a turn"),
        Trigger(When.SPECIAL_ACTION, "{who} choose[s] to take a special action", (LAVA,), chosen=True,
                on_a_card="as a special action"),
        _moment(When.STOPS, "{who} stop[s] with AP unspent"),
        _moment(When.TURN_ENDS, "{who} end[s] a turn"),
        _moment(When.ROUND_ENDS, "a round ends"),
        Trigger(When.GAME_ENDS, "the game ends", (LAVA,), final=True),
    ),
    *topic(
        MOVING,
        _moment(When.STEPS, "{who} step[s] onto a square", STEP),
        _moment(When.SLIDES, "{who} slide[s]"),
        _moment(When.DROPS, "{who} drop[s] a stone on a slope", STONE),
        _moment(When.MEETS, "{who} land[s] on another player's square", other="each player already there"),
        _moment(When.REACHES_TIER, "{who} first reach[es] a higher tier"),
        _moment(When.REACHES_TOP, "{who} first reach[es] the summit"),
    ),
    *topic(
        DIGGING,
        _moment(When.DIGS, "{who} finish[es] a dig", MINE),
        _moment(When.KEEPS, "{who} keep[s] a stone from a dig", STONE, MINE),
    ),
    *topic(
        MEDDLING,
        _moment(When.CHEERS, "{who} cheer[s]", STONE, other="the cheered player"),
        _moment(When.IS_CHEERED, "{who} [are|is] cheered", STONE, other="the cheerer"),
        _moment(When.HINDERS, "{who} hinder[s]", other="the hindered player"),
        _moment(When.IS_HINDERED, "{who} [are|is] hindered", other="the hinderer"),
        _moment(When.SIEVES, "{who} sieve[s] a stone", STONE, other="the robbed player"),
    ),
)
# fmt: on


def _either(ask: Ask, phrase: str, needs: str = "") -> Fact:
    """A yes or no, whose opposite has "not" at the caret."""
    return Fact(ask, phrase.replace("^", ""), opposite=phrase.replace("^", "not "), needs=needs)


def _held(ask: Ask, unit: str, high: int = 20, secret: bool = False) -> Fact:
    each = "{n} that {who} hold[s]"
    return Fact(ask, "{who} hold[s] {x}", unit=unit, high=high, each=each, ranked=True, secret=secret)


def _facts(players: int, top: int) -> tuple[Fact, ...]:
    # fmt: off
    rivals = topic(
        "Rivals",
        Fact(Ask.FIRST_OUT, "none of {their} rivals has escaped yet", opposite="one of {their} rivals has escaped",
             note=_NOT_YET),
        Fact(Ask.RIVALS_IN_PLAY, "{who} [have|has] {x} still in play", unit="rival", high=players - 1,
             each="{n} still in play"),
        Fact(Ask.COMPANY, "{who} share[s] a square with {x}", unit="player", high=players - 1,
             each="{n} with whom {who} share[s] a square"),
        _either(Ask.HIGHEST, "{who} [are|is] ^above everybody else in play"),
        _either(Ask.LOWEST, "{who} [are|is] ^below everybody else in play"),
        _either(Ask.RECORD, "{who} [have|has] ^been higher than anybody else"),
    )
    mountain = topic(
        "The mountain",
        Fact(Ask.TIER, "{their} tier is {x}", choices=TIERS),
        Fact(Ask.HEIGHT, "{who} [are|is] {x} up the mountain", unit="square", high=top, each="{n} of {their} height"),
        Fact(Ask.PEAK, "{who} [have|has] been {x} up the mountain", unit="square", high=top,
             each="{n} of {their} greatest height", ranked=True),
        _either(Ask.ON_SLOPE, "{who} [are|is] ^on a slope"),
        Fact(Ask.GROUND, "{their} square is {x}", choices=("dirt", "a rift", "a mine", "base camp")),
        Fact(Ask.UPHILL, "the step is uphill", opposite="the step is downhill", needs=STEP),
        _either(Ask.IN_STRIDE, "the step is ^the second of a pair of slope steps", STEP),
        Fact(Ask.MINE, "the mine's number is {x}", choices=tuple(map(str, MINES)), needs=MINE),
        Fact(Ask.DIGS_HERE, "{their} square has had {x}", unit="dig", high=20, each="{n} made on {their} square"),
    )
    stones = topic(
        STONES,
        Fact(Ask.STONE_WORTH, "the stone is worth {x}", unit="point", high=MAX_WORTH, needs=STONE,
             each="{n} that the stone is worth"),
        Fact(Ask.STONE_TIER, "the stone is {x}", choices=TIERS, needs=STONE),
        _held(Ask.STONES, "stone", 40),
        _held(Ask.GREEN_STONES, "green stone"),
        _held(Ask.ORANGE_STONES, "orange stone"),
        _held(Ask.RED_STONES, "red stone"),
        _held(Ask.ROCKS, "worthless stone", secret=True),
        _held(Ask.SETS, "set of all three colours|sets of all three colours", 10),
        Fact(Ask.ALIKE, "{their} largest set of one kind has {x}", unit="stone", high=20,
             each="{n} in {their} largest set of one kind", ranked=True, secret=True),
        Fact(Ask.MOST_STONES, "{who} hold[s] the most stones", opposite="{who} [do|does] not hold the most stones"),
        Fact(Ask.FEWEST_STONES, "{who} hold[s] the fewest stones",
             opposite="{who} [do|does] not hold the fewest stones"),
    )
    points = topic(
        SCORING,
        Fact(Ask.POINTS, "{who} [have|has] {x}", unit="point", high=100, each="{n} that {who} [have|has]", ranked=True,
             secret=True),
        Fact(Ask.STANDING, "{who} ended the last round with {x}", unit="point", high=100, ranked=True,
             note="It is never true in the first round."),
    )
    turns = topic(
        TURNS,
        Fact(Ask.AP, "{who} [have|has] {x} left", unit="AP", high=20, each="{n} that {who} [have|has] left"),
        Fact(Ask.DEBT, "{who} owe[s] {x}", unit="AP", high=20, each="{n} that {who} owe[s]"),
        Fact(Ask.DIGS_THIS_TURN, "{who} [have|has] made {x} since {their} latest turn began", unit="dig", high=8,
             each="{n} that {who} [have|has] made since {their} latest turn began"),
        Fact(Ask.ROUND, "the round is {x}", low=1, high=60),
    )
    volcano = topic(
        VOLCANO,
        Fact(Ask.TOTAL, "the total is {x}", high=200, each="{n} of the total"),
        _either(Ask.ERUPTED, "the volcano has ^erupted"),
        Fact(Ask.ROUNDS_ERUPTING, "the eruption was {x} ago", unit="round", high=20, each="{n} since the eruption",
             note="It is never true before the eruption."),
        Fact(Ask.LAVA_GAP, "the lava is {x} from {their} square", unit="square", high=top, needs=LAVA,
             note="It is never true before the lava's first advance."),
        _either(Ask.SUIT_WORKING, "{who} [are|is] ^being protected from lava"),
        _either(Ask.IN_PLAY, "{who} [are|is] ^in play"),
        Fact(Ask.DEAD, "{who} [are|is] dead", opposite="{who} [are|is] alive"),
        Fact(Ask.ESCAPED_COUNT, "base camp has already saved {x}", unit="player", high=players,
             each="{n} already safe in base camp", note=_NOT_YET),
        Fact(Ask.DEAD_COUNT, "the lava has already taken {x}", unit="player", high=players,
             each="{n} already lost to the lava", note=_NOT_YET),
    )
    seats = topic(
        PLACES,
        Fact(Ask.SEATS_BEFORE, "{who} sit[s] after {x}", unit="player", high=players - 1,
             each="{n} seated before {their} own seat"),
        Fact(Ask.PLAYERS, "the game has {x}", unit="player", low=1, high=MAX_PLAYERS, each="{n} in the game"),
    )
    # fmt: on
    return (*rivals, *mountain, *stones, *points, *turns, *volcano, *seats)


def _in_play(name: str, *effects: Effect) -> tuple[Effect, ...]:
    """A topic of effects that pass over those who have escaped or died."""
    return tuple(replace(effect, topic=name, active_only=True) for effect in effects)


_EFFECTS = (
    *topic(
        SCORING,
        Effect(Do.GAIN_POINTS, "{who} gain[s] {n}", "point", 50, in_any_order=True),
        Effect(Do.LOSE_POINTS, "{who} lose[s] {n}", "point", 50, in_any_order=True),
    ),
    *_in_play(
        TURNS,
        Effect(Do.GAIN_AP, "{who} gain[s] {n}", "AP", 12, in_any_order=True),
        Effect(Do.LOSE_AP, "{who} lose[s] {n}", "AP", 12, in_any_order=True),
        Effect(Do.END_TURN, "{who} lose[s] all remaining AP", in_any_order=True),
    ),
    *_in_play(
        STONES,
        Effect(Do.DRAW, "{who} dig[s] up {n} for free", "stone", 5),
        Effect(Do.DRAW_HIGHER, "{who} dig[s] up {n} from the next richer stack", "stone", 5),
        Effect(Do.DROP_RANDOM, "{who} drop[s] {n} at random", "stone", 10, in_any_order=True),
        Effect(Do.DROP_BEST, "{who} drop[s] {n}, best first", "stone", 10, in_any_order=True),
        Effect(Do.DROP_WORST, "{who} drop[s] {n}, worst first", "stone", 10, in_any_order=True),
        Effect(Do.DROP_IT, "{who} drop[s] that stone", needs=STONE),
        Effect(Do.STEAL_RANDOM, "{who} take[s] {n} at random from {whom}", "stone", 5, hands_over=True),
        Effect(Do.STEAL_BEST, "{who} take[s] {n} from {whom}, best first", "stone", 5, hands_over=True),
        Effect(Do.GIVE_WORST, "{who} give[s] {n} to {whom}, worst first", "stone", 5, hands_over=True),
        Effect(Do.GIVE_BEST, "{who} give[s] {n} to {whom}, best first", "stone", 5, hands_over=True),
        Effect(Do.BANK, "{who} bank[s] {n}, best first, to score alive or dead", "stone", 20, in_any_order=True),
    ),
    *_in_play(
        MOVING,
        Effect(Do.MOVE_UP, "{who} move[s] {n} up", "square", 12, in_any_order=True),
        Effect(Do.MOVE_DOWN, "{who} move[s] {n} down", "square", 12, in_any_order=True),
        Effect(Do.GO_HOME, "{who} go[es] straight to base camp", in_any_order=True),
        Effect(Do.SWAP_PLACES, "{who} swap[s] places with {whom}"),
    ),
    *_in_play(
        "Equipment",
        Effect(Do.DRAW_CARD, "{who} draw[s] {n} from those left over", "equipment card", 3),
        Effect(Do.LOSE_CARD, "{who} lose[s] {n} at random", "equipment card", 3, in_any_order=True),
        Effect(Do.STEAL_CARD, "{who} take[s] {n} at random from {whom}", "equipment card", 3, hands_over=True),
    ),
    *_in_play(
        "The mountain",
        Effect(Do.MAKE_DIRT, "{their} square turns to dirt", in_any_order=True),
        Effect(Do.MAKE_RIFT, "{their} square turns into a rift", in_any_order=True),
        Effect(Do.MAKE_MINE, "{their} square turns into a mine marked 1", in_any_order=True),
    ),
    *topic(
        VOLCANO,
        Effect(Do.QUAKE, "a rift opens on {n}, chosen at random", "square", 6, in_any_order=True),
        Effect(Do.RAISE_TOTAL, "the total rises by {n}", most=30, in_any_order=True),
        Effect(Do.LOWER_TOTAL, "the total falls by {n}", most=30, in_any_order=True),
        Effect(Do.ERUPT, "the total passes the threshold at once", in_any_order=True),
        Effect(Do.ADVANCE_LAVA, "the lava advances {n} more", "square", 12, in_any_order=True),
    ),
)


@lru_cache(maxsize=32)
def vocabulary(settings: tuple[Number, ...], p: Printed) -> Vocabulary:
    return Vocabulary(
        numbers=tuple(sorted((*settings, *other_numbers(p)), key=lambda number: number.id)),
        triggers=_TRIGGERS,
        facts=_facts(p.players, p.top),
        effects=_EFFECTS,
        seats=p.players,
        standing=Ask.STANDING,
        standing_note="The lead goes by everybody's points at the end of the last round.",
        active=(Ask.IN_PLAY, "in play"),
        spans=("turn", "round"),
        card="equipment card",
        out=Ask.DEAD,
        counters_offer=(LAVA,),
        settled=SETTLED,
        futile=FUTILE,
    )
