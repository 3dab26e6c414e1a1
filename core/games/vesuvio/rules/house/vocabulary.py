"""All that a designer can say about Vesuvio, in English. Stored designs hold these choices, so none may change."""

from functools import lru_cache
from typing import Any, NamedTuple

from core.engine.clauses.vocabulary import OTHER, Effect, Fact, Number, Trigger, Vocabulary
from core.games.vesuvio.rules.house.words import Ask, Do, Num, When
from core.games.vesuvio.rules.notation import MAX_PLAYERS, MAX_SLIDE, MAX_WORTH, MINES, TIERS

# What a number or a moment is about. Routes are worked out for a mountain with no lava, so only the rest offer LAVA.
STEP, MINE, STONE, LAVA = "step", "mine", "stone", "lava"


class Printed(NamedTuple):
    """The settings that a rule's English depends on."""

    players: int
    top: int
    action_points: int
    trail_cost: int
    slope_cost: int
    rift_cost: int
    slide_cost: int
    pick_cost: int
    sieve_cost: int
    big_pockets: str
    bright_suit: str


def _numbers(p: Printed) -> tuple[Number, ...]:
    def cost(number: Num, of: str, *offers: str, low: int = 1, usual: int = 1, **more: Any) -> Number:
        plain = f"{of} costs {{who}} {{n}}"
        return Number(number, f"the cost of {of}", "AP", low, 12, offers, usual=usual, plain=plain, **more)

    def power(number: Num, phrase: str, unit: str, high: int, words: str) -> Number:
        """A number that is 0 without the card or rule that gives it."""
        return Number(number, phrase, unit, high=high, changes=("more", "less"), says={"more": words})

    cheer_bonus = (
        "when {who} [are|is] cheered, {who} gain[s]" if p.bright_suit == "cheered" else "whoever {who} cheer[s] gains"
    )
    spare = "<an extra stone|{n} more>, then discard <one|as many>"
    # fmt: off
    return (
        Number(Num.ACTION_POINTS, "the number of AP in a turn", "AP", low=1, high=16, offers=(LAVA,), rolled=True,
               usual=p.action_points, plain="a turn gives {who} {n}"),
        cost(Num.STEP_COST, "any step", STEP, narrowed={"uphill": "any step uphill costs {who} {n}"}),
        cost(Num.TRAIL_COST, "a step onto the trail", STEP, usual=p.trail_cost),
        cost(Num.SLOPE_COST, "a step onto a slope", STEP, usual=p.slope_cost,
             narrowed={"in_stride": "every second slope step in a row costs {who} {n}"}),
        cost(Num.RIFT_COST, "a rift", STEP, usual=p.rift_cost),
        cost(Num.SLIDE_COST, "a slide", usual=p.slide_cost),
        Number(Num.SLIDE_REACH, "the reach of a slide", "square", high=MAX_SLIDE, plain="a slide can take {who} {n}"),
        Number(Num.SLIDE_DROPS, "the loss of stones in a slide", "stone", high=6, offers=(LAVA,), rolled=True,
               plain="a slide makes {who} drop {n}"),
        power(Num.STONES_SAVED, "what is saved from slides", "stone", 9,
              f"in each {p.big_pockets}, {{who}} keep the first <stone|{{n}}> that {{who}} would drop on a slope"),
        cost(Num.DIG_COST, "a dig", MINE),
        Number(Num.DIG_STONES, "the haul from a dig", "stone", high=8, offers=(MINE,), rolled=True,
               plain="a dig gives {who} {n}"),
        Number(Num.DIG_CHOICE, "a dig's spare draw", "stone", high=4, offers=(MINE,), rolled=True,
               says={"more": f"when {{who}} dig, draw {spare}",
                     "set": "a dig's spare draw is {n}: draw that many more, then discard as many"}),
        power(Num.PICK_STONES, "the pick's extra draw", "stone", 4,
              f"for {p.pick_cost or 'no'} AP more, {{who}} may dig with the pick: draw {spare}"),
        cost(Num.PICK_COST, "using the pick", MINE, low=0),
        Number(Num.CHEER_COST, "the cost of a Cheer", "AP", high=MAX_WORTH, offers=(STONE,), rolled=True,
               private=True, plain="a Cheer costs {who} {n}"),
        Number(Num.CHEER_GIFT, "the gain from being cheered", "AP", high=MAX_WORTH, offers=(STONE,), rolled=True,
               private=True, plain="being cheered gives {who} {n}"),
        power(Num.CHEER_BONUS, "the bonus in a Cheer", "AP", 8, cheer_bonus + " {n} more"),
        cost(Num.HINDER_COST, "hindering", low=0),
        Number(Num.HINDER_DEBT, "the debt that hindering inflicts", "AP", high=12, rolled=True,
               plain="a player whom {who} hinder owes {n}"),
        Number(Num.HINDER_SUFFERED, "the debt from being hindered", "AP", high=12, rolled=True,
               plain="being hindered leaves {who} owing {n}"),
        power(Num.SIEVE_STONES, "the sieve's take", "stone", 4,
              f"instead of hindering a player, {{who}} may pay {p.sieve_cost} AP and take "
              "<a random stone|{n} at random> from them"),
        cost(Num.SIEVE_COST, "sieving", low=0),
        cost(Num.SPECIAL_COST, "a special action", low=0),
        Number(Num.PRESSURE, "what a stone adds to the total", high=MAX_WORTH, offers=(STONE, MINE), rolled=True,
               private=True, plain="a stone that {who} keep adds {n} to the total"),
        Number(Num.LAVA_SPEED, "the lava's advance", "square", low=1, high=30, personal=False, rolled=True,
               plain="each time, the lava advances {n}"),
        power(Num.LAVA_TURNS, "protection from lava", "turn", 4,
              "{who} survive the lava once, and may cross it <until {their} next turn ends|for {their} next {n}>"),
        Number(Num.STONE_SCORE, "what a stone scores", "point", high=MAX_WORTH, offers=(STONE,), rolled=True,
               plain="a stone scores {who} {n}"),
        Number(Num.DEAD_SHARE, "the share of their points that the dead keep", "%", high=100, rolled=True,
               says={"set": "if {who} die[s], {who} keep[s] {n} of {their} points, rounded down, and can still win"}),
        Number(Num.SCORE, "the final score", "point", high=200, rolled=True, plain="{their} final score is {n}"),
    )
    # fmt: on


def _moment(when: When, phrase: str, *offers: str, other: str = "") -> Trigger:
    return Trigger(when, phrase, (LAVA, *offers, OTHER), other) if other else Trigger(when, phrase, (LAVA, *offers))


_TRIGGERS = (
    _moment(When.ESCAPES, "{who} escape[s]"),
    _moment(When.GAME_STARTS, "the game starts"),
    _moment(When.ROUND_STARTS, "a round starts"),
    _moment(When.TURN_STARTS, "{who} start[s] a turn"),
    Trigger(
        When.SPECIAL_ACTION,
        "{who} choose[s] to take a special action",
        (LAVA,),
        chosen=True,
        on_a_card="as a special action",
    ),
    _moment(When.STEPS, "{who} step[s] onto a square", STEP),
    _moment(When.SLIDES, "{who} slide[s]"),
    _moment(When.MEETS, "{who} land[s] on another player's square", other="the player already there"),
    _moment(When.REACHES_TIER, "{who} first reach[es] a higher tier"),
    _moment(When.REACHES_TOP, "{who} first reach[es] the summit"),
    _moment(When.DIGS, "{who} finish[es] a dig", MINE),
    _moment(When.KEEPS, "{who} keep[s] a stone from a dig", STONE, MINE),
    _moment(When.DROPS, "{who} drop[s] a stone on a slope", STONE),
    _moment(When.CHEERS, "{who} cheer[s]", STONE, other="the cheered player"),
    _moment(When.IS_CHEERED, "{who} [are|is] cheered", STONE, other="the cheerer"),
    _moment(When.HINDERS, "{who} hinder[s]", other="the hindered player"),
    _moment(When.IS_HINDERED, "{who} [are|is] hindered", other="the hinderer"),
    _moment(When.SIEVES, "{who} sieve[s] a stone", STONE, other="the robbed player"),
    _moment(When.STOPS, "{who} stop[s] with AP unspent"),
    _moment(When.TURN_ENDS, "{who} end[s] a turn"),
    _moment(When.ROUND_ENDS, "a round ends"),
    _moment(When.SETS_IT_OFF, "{who} set[s] off the eruption"),
    _moment(When.ERUPTS, "the volcano erupts"),
    _moment(When.LAVA_ADVANCES, "the lava has advanced"),
    _moment(When.SURVIVES_LAVA, "{who} [are|is] saved from the lava"),
    _moment(When.DIES, "{who} die[s]"),
    _moment(When.GAME_ENDS, "the game ends"),
)


def _either(ask: Ask, phrase: str, needs: str = "") -> Fact:
    """A yes or no, whose opposite has "not" at the caret."""
    return Fact(ask, phrase.replace("^", ""), opposite=phrase.replace("^", "not "), needs=needs)


def _held(ask: Ask, unit: str, high: int = 20) -> Fact:
    return Fact(ask, "{who} hold[s] {x}", unit=unit, high=high, each="{n} that {who} hold[s]")


def _facts(players: int, top: int) -> tuple[Fact, ...]:
    # fmt: off
    return (
        Fact(Ask.FIRST_OUT, "none of {their} rivals has escaped yet", opposite="one of {their} rivals has escaped"),
        Fact(Ask.TIER, "{their} tier is {x}", choices=TIERS),
        Fact(Ask.HEIGHT, "{who} [are|is] {x} up the mountain", unit="square", high=top, each="{n} of {their} height"),
        _either(Ask.ON_SLOPE, "{who} [are|is] ^on a slope"),
        Fact(Ask.GROUND, "{their} square is {x}", choices=("dirt", "a rift", "a mine", "base camp")),
        Fact(Ask.UPHILL, "the step is uphill", opposite="the step is downhill", needs=STEP),
        _either(Ask.IN_STRIDE, "the step is ^the second of a pair of slope steps", STEP),
        Fact(Ask.MINE, "the mine's number is {x}", choices=tuple(map(str, MINES)), needs=MINE),
        Fact(Ask.STONE_WORTH, "the stone is worth {x}", unit="point", high=MAX_WORTH, needs=STONE,
             each="{n} that the stone is worth"),
        Fact(Ask.STONE_TIER, "the stone is {x}", choices=TIERS, needs=STONE),
        Fact(Ask.POINTS, "{who} [have|has] {x}", unit="point", high=100, each="{n} that {who} [have|has]"),
        Fact(Ask.STANDING, "{who} ended the last round with {x}", unit="point", high=100),
        _held(Ask.STONES, "stone", 40),
        _held(Ask.GREEN_STONES, "green stone"),
        _held(Ask.ORANGE_STONES, "orange stone"),
        _held(Ask.RED_STONES, "red stone"),
        _held(Ask.ROCKS, "worthless stone"),
        _held(Ask.SETS, "set of all three colours|sets of all three colours", 10),
        Fact(Ask.ALIKE, "{their} largest set of one kind has {x}", unit="stone", high=20,
             each="{n} in {their} largest set of one kind"),
        Fact(Ask.AP, "{who} [have|has] {x} left", unit="AP", high=20, each="{n} that {who} [have|has] left"),
        Fact(Ask.DEBT, "{who} owe[s] {x}", unit="AP", high=20, each="{n} that {who} owe[s]"),
        Fact(Ask.DIGS_THIS_TURN, "{who} [have|has] made {x} this turn", unit="dig", high=8,
             each="{n} that {who} [have|has] made this turn"),
        Fact(Ask.DIGS_HERE, "{their} square has had {x}", unit="dig", high=20, each="{n} made on {their} square"),
        Fact(Ask.COMPANY, "{who} share[s] a square with {x}", unit="player", high=players - 1,
             each="{n} with whom {who} share[s] a square"),
        Fact(Ask.RIVALS_IN_PLAY, "{who} [have|has] {x} still in play", unit="rival", high=players - 1,
             each="{n} still in play"),
        Fact(Ask.MOST_STONES, "{who} hold[s] the most stones", opposite="{who} [do|does] not hold the most stones"),
        Fact(Ask.FEWEST_STONES, "{who} hold[s] the fewest stones",
             opposite="{who} [do|does] not hold the fewest stones"),
        _either(Ask.HIGHEST, "{who} [are|is] ^above everybody else in play"),
        _either(Ask.LOWEST, "{who} [are|is] ^below everybody else in play"),
        Fact(Ask.PEAK, "{who} [have|has] been {x} up the mountain", unit="square", high=top,
             each="{n} of {their} greatest height"),
        _either(Ask.RECORD, "{who} [have|has] ^been higher than anybody else"),
        Fact(Ask.SEATS_BEFORE, "{who} sit[s] after {x}", unit="player", high=players - 1,
             each="{n} seated before {their} own seat"),
        _either(Ask.IN_PLAY, "{who} [are|is] ^in play"),
        Fact(Ask.DEAD, "{who} [are|is] dead", opposite="{who} [are|is] alive"),
        _either(Ask.SUIT_WORKING, "{who} [are|is] ^being protected from lava"),
        Fact(Ask.LAVA_GAP, "the lava is {x} from {their} square", unit="square", high=top, needs=LAVA),
        Fact(Ask.ESCAPED_COUNT, "base camp has saved {x}", unit="player", high=players, each="{n} who escaped"),
        Fact(Ask.DEAD_COUNT, "the lava has taken {x}", unit="player", high=players, each="{n} lost to the lava"),
        Fact(Ask.ROUND, "the round is {x}", low=1, high=60),
        Fact(Ask.TOTAL, "the total is {x}", unit="point", high=200, each="{n} of the total"),
        _either(Ask.ERUPTED, "the volcano has ^erupted"),
        Fact(Ask.ROUNDS_ERUPTING, "the eruption was {x} ago", unit="round", high=20, each="{n} since the eruption"),
        Fact(Ask.PLAYERS, "the game has {x}", unit="player", low=1, high=MAX_PLAYERS, each="{n} in the game"),
    )
    # fmt: on


_EFFECTS = (
    Effect(Do.GAIN_POINTS, "{who} gain[s] {n}", "point", 50),
    Effect(Do.LOSE_POINTS, "{who} lose[s] {n}", "point", 50),
    Effect(Do.GAIN_AP, "{who} gain[s] {n}", "AP", 12),
    Effect(Do.LOSE_AP, "{who} lose[s] {n}", "AP", 12),
    Effect(Do.END_TURN, "{who} lose[s] all remaining AP"),
    Effect(Do.DRAW, "{who} dig[s] up {n} for free", "stone", 5),
    Effect(Do.DRAW_HIGHER, "{who} dig[s] up {n} from the next richer stack", "stone", 5),
    Effect(Do.DROP_RANDOM, "{who} drop[s] {n} at random", "stone", 10),
    Effect(Do.DROP_BEST, "{who} drop[s] {n}, best first", "stone", 10),
    Effect(Do.DROP_WORST, "{who} drop[s] {n}, worst first", "stone", 10),
    Effect(Do.DROP_IT, "{who} drop[s] that stone", needs=STONE),
    Effect(Do.STEAL_RANDOM, "{who} take[s] {n} at random from {whom}", "stone", 5),
    Effect(Do.STEAL_BEST, "{who} take[s] {n} from {whom}, best first", "stone", 5),
    Effect(Do.GIVE_WORST, "{who} give[s] {n} to {whom}, worst first", "stone", 5),
    Effect(Do.GIVE_BEST, "{who} give[s] {n} to {whom}, best first", "stone", 5),
    Effect(Do.BANK, "{who} bank[s] {n}, best first, to score alive or dead", "stone", 20),
    Effect(Do.MOVE_UP, "{who} move[s] {n} up", "square", 12),
    Effect(Do.MOVE_DOWN, "{who} move[s] {n} down", "square", 12),
    Effect(Do.GO_HOME, "{who} go[es] straight to base camp"),
    Effect(Do.SWAP_PLACES, "{who} swap[s] places with {whom}"),
    Effect(Do.DRAW_CARD, "{who} draw[s] {n} from those left over", "equipment card", 3),
    Effect(Do.LOSE_CARD, "{who} lose[s] {n} at random", "equipment card", 3),
    Effect(Do.STEAL_CARD, "{who} take[s] {n} at random from {whom}", "equipment card", 3),
    Effect(Do.MAKE_DIRT, "{their} square turns to dirt"),
    Effect(Do.MAKE_RIFT, "{their} square turns into a rift"),
    Effect(Do.MAKE_MINE, "{their} square turns into a mine marked 1"),
    Effect(Do.QUAKE, "a rift opens on {n}, chosen at random", "square", 6),
    Effect(Do.RAISE_TOTAL, "the total rises by {n}", most=30),
    Effect(Do.LOWER_TOTAL, "the total falls by {n}", most=30),
    Effect(Do.ERUPT, "the total passes the threshold at once"),
    Effect(Do.ADVANCE_LAVA, "the lava advances {n} more", "square", 12),
)


@lru_cache(maxsize=32)
def vocabulary(p: Printed) -> Vocabulary:
    return Vocabulary(
        numbers=_numbers(p),
        triggers=_TRIGGERS,
        facts=_facts(p.players, p.top),
        effects=_EFFECTS,
        seats=p.players,
        standing=Ask.STANDING,
        active=(Ask.IN_PLAY, "in play"),
        spans=("turn", "round"),
        card="equipment card",
    )
