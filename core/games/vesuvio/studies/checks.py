"""What the check-up looks for in Vesuvio, and the changes that it tries."""

from collections.abc import Iterator
from typing import cast

from core.analysis.charts import Chart
from core.analysis.checkup import shared
from core.analysis.checkup.checks import Check, Habit, Probe, Reading
from core.analysis.checkup.exploits import dominant_strategy
from core.analysis.lab import Extra
from core.engine.contract.design import Design
from core.engine.contract.params import Changes
from core.games.vesuvio.bots.observing import Stage
from core.games.vesuvio.rules.notation import MINES
from core.games.vesuvio.rules.params import VesuvioParams
from core.games.vesuvio.rules.state import Verb
from core.games.vesuvio.studies import charts
from core.games.vesuvio.studies.metrics import CARD_GAP

STALLS = STANDOFFS = 0.05
WIPEOUTS = 0.1
DEADLY, HARMLESS, ONE_MINE, UNUSED, CARD_EDGE = 0.4, 0.9, 0.7, 0.6, 0.1
_ESCAPE = "{} of players escape"
_OPTIONS = {
    "cheer": "Cheer is hardly used",
    "hinder": "Hinder is hardly used",
    "slope": "The slopes are hardly used",
    "slide": "Hardly anybody slides",
}
_BEFORE, _AFTER = (Stage.CALM, Stage.ON_THE_BRINK), (Stage.ERUPTING,)
_HABITS = (
    Habit("Cheer whenever you can", Verb.CHEER),
    Habit("Hinder whenever you can", Verb.HINDER),
    Habit("Use the sieve whenever you can", Verb.SIEVE),
    Habit("Slide whenever you can", Verb.SLIDE),
    Habit("Take the special action whenever you can", Verb.SPECIAL),
    Habit("Stop and stand still", Verb.END, _BEFORE, waiting=True),
    Habit("Keep walking, and hardly dig", Verb.STEP, _BEFORE, waiting=True),
    Habit("Dig wherever you can", Verb.MINE, _BEFORE),
    Habit("Dig on after the eruption", Verb.MINE, _AFTER),
    Habit("Stand still after the eruption", Verb.END, _AFTER),
)


def _params(design: Design) -> VesuvioParams:
    return cast(VesuvioParams, design.params)


def _has_cards(params: VesuvioParams) -> bool:
    return len(params.deck) > 1 and not params.staged


def _dealt(design: Design) -> Design:
    """A draft would hand the best card to seat 1."""
    return design.changed({"draft": "random"})


DEALT_CARD_GAP = Extra(
    CARD_GAP,
    lambda design: _has_cards(_params(design)),
    lambda design: [_dealt(design)],
    lambda design: [(1, 0, CARD_GAP.name)],
)


def _thresholds(params: VesuvioParams, *factors: float) -> list[Changes]:
    return [{"eruption_threshold": min(150, round(max(params.eruption_threshold, 4) * each))} for each in factors]


def _sooner(params: VesuvioParams, subject: str) -> Iterator[Changes]:
    yield from _thresholds(params, 0.7, 0.4)
    yield {"mine_uses": 0}
    yield from _thresholds(params, 0.2)
    yield {"mines_1": params.mines_1 + min(params.dirt, 5)}


def _standoffs(probe: Probe) -> Iterator[Reading]:
    """Players who are waiting may still wander about and dig the odd stone, so a game that drags counts too."""
    headline = "Players hold back and wait each other out"
    idle = "in {} of games nobody digs or climbs for five rounds, though it could still erupt"
    yield from probe.read("standoff_rate", headline, idle, STANDOFFS)
    mixed, rounds = probe.play(probe.design.seated("mixed")), probe.source.summary.bins("eruption_round")
    if (usual := mixed.estimate("eruption_round_mean").value) is not None:
        late = max(round(2 * usual), mixed.bins("eruption_round").quantile(0.99))
        yield Reading(
            "drags",
            headline,
            f"{{}} of games have not erupted by round {late}, which is far later than usual",
            rounds.share_up_to(range(late + 1, rounds.span.stop)),
            STANDOFFS,
            example=probe.source.game(rounds.example(rounds.span[-1])),
        )


def _deaths(probe: Probe) -> Iterator[Reading]:
    """One player's death is a wipe-out, so those count only where several play."""
    headline = "The lava is too deadly"
    yield from probe.read("survival_rate", headline, f"only {_ESCAPE}", DEADLY, False)
    if probe.design.params.seats > 1:
        yield from probe.read("wipeout_rate", headline, "nobody escapes in {} of games", WIPEOUTS)


def _slower_lava(params: VesuvioParams, subject: str) -> Iterator[Changes]:
    yield {"lava_timing": "round"}
    yield from ({"lava_speed_cap": cap} for cap in (6, 4, 2, 1))
    yield from ({"action_points": params.action_points + more} for more in (1, 2))


def _faster_lava(params: VesuvioParams, subject: str) -> Iterator[Changes]:
    yield {"lava_speed_cap": 0}
    yield {"action_points": params.action_points - 1}
    yield from _thresholds(params, 1.5, 2)
    yield from ({"lava_timing": "turn"}, {"lava_timing": "turn", "lava_speed_cap": 0})


def _mines(probe: Probe) -> Iterator[Reading]:
    on_the_board = [mine for mine in MINES if probe.design.params.values[f"mines_{mine}"]]
    for mine in on_the_board if len(on_the_board) > 1 else ():
        mines = charts.mines_called(probe.source, mine)
        yield from probe.read(
            f"stones_mine_{mine}", f"Only {mines} matter", f"{{}} of stones come from {mines}", ONE_MINE
        )


def _fewer_such_mines(params: VesuvioParams, subject: str) -> Iterator[Changes]:
    """Make the others richer, or turn some into another kind."""
    mine = int(subject.removeprefix("stones_mine_"))
    name, other = f"mines_{mine}", f"mines_{4 if mine == 2 else 2}"
    count, others = (int(params.values[each]) for each in (name, other))
    for extra in (1, 2):
        richer = (f"mine_{each}_stones" for each in MINES if each != mine)
        yield {each: int(params.values[each]) + extra for each in richer}
    for kept in (count // 2, count // 4):
        yield {name: kept, other: others + count - kept}
    yield {"two_mine_choice": mine != 2}
    yield from ({"mine_uses": uses} for uses in (3, 2))


def _cards(probe: Probe) -> Iterator[Reading]:
    if not _has_cards(_params(probe.design)):
        return
    source = probe.at(_dealt(probe.design)).source
    cards = {name: card for name, card in charts.cards_in(source).items() if source.summary.estimate(name).games}
    for name, card in cards.items():
        yield Reading(
            name,
            f"The {card} is too strong",
            "dealt at random, its holder's share of wins is {} above the average card's",
            source.summary.combine([((other == name) - 1 / len(cards), 0, other) for other in cards]),
            CARD_EDGE,
            signed=True,
            example=source.example(name),
        )


def _card_chart(probe: Probe) -> Chart:
    return charts.wins_by_card(probe.at(_dealt(probe.design)).source)


def _fairer_seats(params: VesuvioParams, subject: str) -> Iterator[Changes]:
    yield from ({"draft": draft} for draft in ("snake", "reverse", "random"))
    yield from ({"turn_order": order} for order in ("rotating", "back_and_forth", "last_place_first", "random"))
    yield from _thresholds(params, 1.5, 2)
    yield {"draft": "random", "turn_order": "random"}


def _more_of_the_board(params: VesuvioParams, subject: str) -> Iterator[Changes]:
    yield from ({"mine_uses": uses} for uses in (3, 2, 1))
    yield from _thresholds(params, 2, 3)
    yield {"slopes": "none"}
    yield {"slopes": "none", **_thresholds(params, 2)[0]}


def _options(probe: Probe) -> Iterator[Reading]:
    """A design has the metric of an option only if it has the option."""
    for name, headline in _OPTIONS.items():
        yield from probe.read(f"use_rate_{name}", headline, "it happens in {} of games", shared.RARELY, False)


def _livelier_option(params: VesuvioParams, subject: str) -> Iterator[Changes]:
    option = subject.removeprefix("use_rate_")
    yield {f"{option}_cost": max(params.adjusting(f"{option}_cost").options[0], params.value(f"{option}_cost") // 2)}
    if option == "cheer":
        yield {"cheer_range": "any"}
    yield from _thresholds(params, 2)


def _erupts_when(probe: Probe) -> Chart:
    return charts.eruption_rounds(probe.source)


def _carried_off(probe: Probe) -> Chart:
    return charts.fates(probe.source)


CHECKS = (
    dominant_strategy(_HABITS),
    Check(
        "stalls",
        f"Over {STALLS:.0%} of games never erupt.",
        10,
        lambda probe: probe.read("stall_rate", "Games stall", "the volcano never erupts in {} of games", STALLS),
        _sooner,
    ),
    Check(
        "deadly",
        f"Under {DEADLY:.0%} of players escape, or in over {WIPEOUTS:.0%} of games nobody does.",
        9,
        _deaths,
        _slower_lava,
        _carried_off,
    ),
    Check(
        "standoff",
        f"In over {STANDOFFS:.0%} of games, five rounds pass in which nobody digs or climbs higher; or the "
        "eruption takes twice as long as usual among mixed bots, and longer than in 99% of their games.",
        9,
        _standoffs,
        _sooner,
        _erupts_when,
    ),
    Check(
        "dominant_mine",
        f"One kind of mine gives over {ONE_MINE:.0%} of the stones, though there are others.",
        7,
        _mines,
        _fewer_such_mines,
        lambda probe: charts.stones_by_mine(probe.source),
    ),
    shared.seat_advantage(_fairer_seats),
    Check(
        "dominant_card",
        f"Dealt at random, one card wins {CARD_EDGE * 100:g} percentage points more often than the average card.",
        6,
        _cards,
        _slower_lava,
        _card_chart,
    ),
    Check(
        "harmless",
        f"Over {HARMLESS:.0%} of players escape.",
        6,
        lambda probe: probe.read("survival_rate", "The lava is harmless", _ESCAPE, HARMLESS),
        _faster_lava,
        _carried_off,
        opposite="deadly",
    ),
    shared.mostly_luck(lambda params, subject: _thresholds(params, 2)),
    shared.ties(lambda params, subject: _thresholds(params, 2, 4)),
    Check(
        "unused_board",
        f"In an average game, nobody stands on over {UNUSED:.0%} of the squares.",
        5,
        lambda probe: probe.read(
            "unused_share", "Most of the board goes unused", "in a game, nobody stands on {} of the squares", UNUSED
        ),
        _more_of_the_board,
        lambda probe: charts.where_players_go(probe.source),
    ),
    shared.idle_option(_options, _livelier_option),
)
