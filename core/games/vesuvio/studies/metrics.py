"""What is counted in a game of Vesuvio. All but the stall rate is taken over the games that erupted."""

from core.engine.contract.metrics import (
    SCORE_MEAN,
    SHAPE_HISTOGRAMS,
    SHARE,
    Histogram,
    Metric,
    seat_metrics,
    shape_metrics,
)
from core.engine.contract.state import NONE, WHOLE_WIN, declare
from core.engine.machine.cardsets import count, first, rest
from core.engine.machine.compiled import compiled
from core.engine.machine.pointers import address_of
from core.engine.playing.loops import result_at
from core.games.vesuvio.rules.eruption import lava_speed
from core.games.vesuvio.rules.notation import TIERS
from core.games.vesuvio.rules.params import VesuvioParams
from core.games.vesuvio.rules.state import MAX_PLAYERS, Gear, Status, VesuvioResult, VesuvioRules, VesuvioState
from core.games.vesuvio.rules.turn import winners
from core.games.vesuvio.text.gear import GEAR_NAMES


@compiled
def tally(rules: VesuvioRules, state: VesuvioState, result: VesuvioResult) -> None:
    if not state.eruption_round:
        result.stalled = 1
        return
    declare(state.race, result_at(address_of(result)), rules.players, winners(rules, state))
    result.eruption_round, result.eruption_round_squared = state.eruption_round, state.eruption_round**2
    result.no_red_yet = state.red_before_eruption == 0
    result.squares = result.squares_unused = rules.square_count - 1
    for n in range(5):
        result.stones_by_mine[n], result.visited[n] = state.kept_by_mine[n], state.visited[n] & (-1 if n else -2)
        result.stones += state.kept_by_mine[n]
        result.squares_unused -= count(result.visited[n])
    for tier in range(3):
        result.stones_by_tier[tier] = state.kept_by_tier[tier]
    for seat in range(MAX_PLAYERS):
        me, seated = state.geologists[seat], seat < rules.players
        escaped = me.status == Status.ESCAPED
        result.escaped[seat], result.survivors = escaped, result.survivors + escaped
        result.died_on[seat] = me.square if me.status == Status.DEAD else NONE
        result.fate[seat] = escaped + result.score[seat] if seated else NONE
        result.height[seat] = me.height if seated else NONE
        result.lava_speed[seat] = (state.first_speed or lava_speed(rules, state)) if seated else NONE
        gear = me.gear
        while gear:
            result.dealt[first(gear)], result.won_with[first(gear)], gear = 1, result.win[seat], rest(gear)
    result.wiped_out = result.survivors == 0


CARD_GAP = Metric(
    "card_gap",
    "Gap between equipment cards",
    SHARE,
    "",
    "",
    help="With the cards dealt at random: the best card's holder's share of wins, minus the worst card's.",
)


def gear_metric(gear: Gear) -> Metric:
    name, label = f"win_share_with_{gear.name.lower()}", f"Wins with the {GEAR_NAMES[gear]}"
    return Metric(name, label, SHARE, f"won_with.{gear}", f"dealt.{gear}", scale=1 / WHOLE_WIN, gap=CARD_GAP)


def metrics(params: VesuvioParams) -> list[Metric]:
    eruption = ("eruption_round", "counted")
    return [
        Metric("stall_rate", "Stalled games", SHARE, "stalled", "played", help="Games in which it never erupts."),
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
        *(
            Metric(f"stones_mine_{n}", f"Stones from {n} AP mines", SHARE, f"stones_by_mine.{n}", "stones")
            for n in (1, 2, 4)
        ),
        Metric("early_eruption_rate", "Eruptions before any red stone", SHARE, "no_red_yet", "counted"),
        Metric("unused_share", "Squares that nobody stands on", SHARE, "squares_unused", "squares"),
        *shape_metrics("rounds"),
        # A draft would bias these.
        *(gear_metric(gear) for gear in Gear if params.equipment and params.draft == "random"),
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
