"""What is counted in Vesuvio. Stalled games count only toward stalls, stand-offs and the eruption's chance."""

from typing import Annotated

from core.engine.clauses.clause import MAX_CARDS
from core.engine.clauses.firing import count_firings
from core.engine.clauses.records import HouseResult
from core.engine.contract.metrics import (
    SCORE_MEAN,
    SHAPE_HISTOGRAMS,
    SHARE,
    Histogram,
    Metric,
    seat_metrics,
    shape_metrics,
)
from core.engine.contract.pace import Doing, minutes_metric
from core.engine.contract.state import NONE, WHOLE_WIN, declare
from core.engine.machine.cardsets import count, first, holds, rest, without
from core.engine.machine.compiled import compiled, inlined
from core.engine.machine.pointers import address_of
from core.engine.playing.loops import result_at
from core.games.vesuvio.rules.counts import STANDOFF_AP, STANDOFF_ROUNDS
from core.games.vesuvio.rules.ending import winners
from core.games.vesuvio.rules.eruption import lava_speed
from core.games.vesuvio.rules.house.words import Num
from core.games.vesuvio.rules.notation import MAX_PLAYERS, MINES, TIERS, TILE_KINDS
from core.games.vesuvio.rules.params import VesuvioParams
from core.games.vesuvio.rules.state import (
    BASE_CAMP,
    SQUARE_SETS,
    Option,
    Spent,
    Status,
    VesuvioRules,
    VesuvioState,
)
from core.games.vesuvio.rules.stones import TIER_COUNT


class VesuvioResult(HouseResult):
    """The arrays by seat hold NONE for an empty seat."""

    stalled: int
    standoff: int
    stones_to_erupt: int
    eruption_round: int
    eruption_round_squared: int
    survivors: int
    wiped_out: int
    no_red_yet: int
    stones: int
    stones_by_tier: Annotated[list[int], TIER_COUNT]
    stones_by_mine: Annotated[list[int], TILE_KINDS]
    squares: int
    squares_unused: int
    turns: int
    forced_turns: int
    ap_spent: Annotated[list[int], len(Spent)]
    options_used: Annotated[list[int], len(Option)]
    dealt: Annotated[list[int], MAX_CARDS]
    won_with: Annotated[list[int], MAX_CARDS]
    escaped: Annotated[list[int], MAX_PLAYERS]
    fate: Annotated[list[int], MAX_PLAYERS]  # 0 for the dead; otherwise 1 + the score
    died_on: Annotated[list[int], MAX_PLAYERS]
    height: Annotated[list[int], MAX_PLAYERS]
    lava_speed: Annotated[list[int], MAX_PLAYERS]
    visited: Annotated[list[int], SQUARE_SETS]


@inlined
def _tally_counts(rules: VesuvioRules, state: VesuvioState, result: VesuvioResult) -> None:
    counts = state.counts
    result.no_red_yet = not counts.red_before_eruption
    result.turns, result.forced_turns = counts.turns, counts.turns - counts.free_turns
    result.squares = result.squares_unused = rules.square_count - 1
    for part in range(SQUARE_SETS):
        result.visited[part] = counts.visited[part] if part else without(counts.visited[part], BASE_CAMP)
        result.squares_unused -= count(result.visited[part])
    for tier in range(TIER_COUNT):
        result.stones_by_tier[tier] = counts.kept_by_tier[tier]
        result.stones += counts.kept_by_tier[tier]
    for mine in MINES:
        result.stones_by_mine[mine] = counts.kept_by_mine[mine]
    for purpose in range(len(counts.ap_spent)):
        result.ap_spent[purpose] = counts.ap_spent[purpose]
    for option in range(len(result.options_used)):
        result.options_used[option] = holds(counts.options_used, option)


@compiled
def tally(rules: VesuvioRules, state: VesuvioState, result: VesuvioResult) -> None:
    count_firings(state.firings, result.fired)
    result.standoff = state.counts.standoff
    result.stones_to_erupt = max(state.counts.stones_to_erupt, int(state.eruption_round > 0))  # a rule can set it off
    if state.stalled:
        result.stalled = 1
        return
    declare(state.race, result_at(address_of(result)), rules.players, winners(rules, state))
    result.eruption_round, result.eruption_round_squared = state.eruption_round, state.eruption_round**2
    _tally_counts(rules, state, result)
    first_speed = state.counts.first_speed or lava_speed(rules, state, state.total)
    for seat in range(MAX_PLAYERS):
        me, seated = state.geologists[seat], seat < rules.players
        escaped = me.status == Status.ESCAPED
        result.escaped[seat], result.survivors = escaped, result.survivors + escaped
        result.died_on[seat] = me.square if me.status == Status.DEAD else NONE
        result.fate[seat] = escaped * (1 + result.score[seat]) if seated else NONE
        result.height[seat] = me.height if seated else NONE
        result.lava_speed[seat] = first_speed if seated else NONE
        cards = me.dealt
        while cards:
            card, cards = first(cards), rest(cards)
            result.dealt[card] += 1
            result.won_with[card] += result.win[seat]
    result.wiped_out = result.survivors == 0


_AP_LABELS = {
    Spent.WALKING: "AP spent on walking",
    Spent.DIGGING: "AP spent on digging",
    Spent.SLIDING: "AP spent on sliding",
    Spent.MEDDLING: "AP spent on Cheer, Hinder, debts and house rules",
    Spent.UNSPENT: "AP left unspent",
}
_STANDOFF = (
    f"Games in which, before the eruption, {STANDOFF_ROUNDS} whole rounds pass (more, if that is under {STANDOFF_AP} "
    "AP each) with nobody digging a stone or climbing higher than before, although the mines could still set it off."
)


def _use_metrics(p: VesuvioParams) -> list[Metric]:
    """How often each option that this design offers is taken."""
    hinder = p.hinder and p.players > 1
    offered = {
        Option.SLOPE: p.slope_list and "a step onto a slope",
        Option.SLIDE: p.slope_list and "a slide",
        Option.PICK: p.using(Num.PICK_STONES) and "a dig with the mining pick",
        Option.CHEER: p.cheer and p.players > 1 and "a Cheer",
        Option.HINDER: hinder and "a Hinder",
        Option.SIEVE: hinder and p.using(Num.SIEVE_STONES) and "a theft by sieve",
    }
    return [
        Metric(f"use_rate_{option.name.lower()}", f"Games with {words}", SHARE, f"options_used.{option}", "counted")
        for option, words in offered.items()
        if words
    ]


def _mine_metric(p: VesuvioParams, mine: int) -> Metric:
    kind = f"{mine} AP mines" if p.yields[mine].cost == mine else f"mines marked {mine}"
    return Metric(f"stones_mine_{mine}", f"Stones from {kind}", SHARE, f"stones_by_mine.{mine}", "stones")


CARD_GAP = Metric(
    "card_gap",
    "Gap between equipment cards",
    SHARE,
    "",
    "",
    help="With the cards dealt at random: the best card's holder's share of wins, minus the worst card's.",
)


def card_metrics(params: VesuvioParams) -> list[Metric]:
    """How often each card's holder wins."""
    return [
        Metric(
            f"win_share_with_{entry.key}",
            f"Wins with the {entry.name}",
            SHARE,
            f"won_with.{entry.place}",
            f"dealt.{entry.place}",
            scale=1 / WHOLE_WIN,
            gap=CARD_GAP,
        )
        for entry in params.deck
    ]


TIMING = (
    Doing("setting up", "played", 300),
    Doing("each round's upkeep", "length", 15),
    Doing("each move", "decisions", 5),
    Doing("a turn with a choice", "turns", 15, less="forced_turns"),
    Doing("each stone dug", "stones", 8),
)


def metrics(params: VesuvioParams) -> list[Metric]:
    eruption = ("eruption_round", "counted")
    return [
        Metric(
            "stall_rate",
            "Stalled games",
            SHARE,
            "stalled",
            "played",
            help="Games in which it never erupts, or that never end.",
        ),
        Metric("eruption_round_mean", "Eruption round", "rounds", *eruption, words=("later", "earlier")),
        Metric("eruption_round_sd", "Spread of the eruption round", "rounds", *eruption, "eruption_round_squared"),
        Metric("survival_rate", "Players who escape", SHARE, "survivors", "players"),
        Metric("wipeout_rate", "Wipe-outs", SHARE, "wiped_out", "counted", help="Games in which nobody escapes."),
        SCORE_MEAN,
        *seat_metrics(params.players),
        *(
            Metric(f"survival_rate_seat_{seat + 1}", f"Seat {seat + 1} escapes", SHARE, f"escaped.{seat}", "counted")
            for seat in range(params.players)
        ),
        *(
            Metric(f"stones_{tier}", f"Stones from the {tier} tier", SHARE, f"stones_by_tier.{n}", "stones")
            for n, tier in enumerate(TIERS)
        ),
        *(_mine_metric(params, mine) for mine in MINES),
        Metric("early_eruption_rate", "Eruptions before any red stone", SHARE, "no_red_yet", "counted"),
        Metric("unused_share", "Squares that nobody stands on", SHARE, "squares_unused", "squares"),
        *shape_metrics("rounds"),
        minutes_metric(TIMING),
        Metric("tie_rate", "Shared wins", SHARE, "tied", "counted"),
        Metric("standoff_rate", "Stand-offs", SHARE, "standoff", "played", help=_STANDOFF),
        Metric(
            "eruption_chance",
            "Chance that a stone sets it off",
            SHARE,
            "counted",
            "stones_to_erupt",
            help="Eruptions, for each stone kept up to the one that set it off.",
        ),
        Metric(
            "forced_share",
            "Forced turns",
            SHARE,
            "forced_turns",
            "turns",
            help="Turns with no choice: lost to debt or to an unfinished action, or with nothing to do but stop.",
        ),
        *(
            Metric(f"ap_{use.name.lower()}", label, SHARE, f"ap_spent.{use}", "ap_spent")
            for use, label in _AP_LABELS.items()
        ),
        *_use_metrics(params),
        # Only where cards are dealt: a draft gives the best card to seat 1, whose edge would count as the card's.
        *(card_metrics(params) if params.draft == "random" and not params.staged else ()),
    ]


HISTOGRAMS = (
    Histogram("eruption_round", "eruption_round"),  # bin 0 holds the stalls
    Histogram("fate", "fate", "counted"),
    Histogram("survivors", "survivors", "counted"),
    Histogram("died_on", "died_on", "counted"),
    Histogram("visited", "visited", "counted", bits=True),
    Histogram("survival_by_height", "height", "counted", outcome="escaped"),
    Histogram("survival_by_speed", "lava_speed", "counted", outcome="escaped"),
    *SHAPE_HISTOGRAMS,
)
