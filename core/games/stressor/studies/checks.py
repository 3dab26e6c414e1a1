"""What the check-up looks for in Stressor, and the changes that it tries."""

from collections.abc import Iterator

from core.analysis.charts import Chart
from core.analysis.checkup import shared
from core.analysis.checkup.checks import Check, Habit, Probe, Reading, Remedy
from core.analysis.checkup.exploits import dominant_strategy
from core.engine.contract.params import Changes
from core.games.stressor.rules.params import StressorParams
from core.games.stressor.rules.state import Verb
from core.games.stressor.studies import charts

RESTLESS, EASY, FORCED = 0.3, 0.85, 0.3
_HABITS = (
    Habit("Wait whenever you can", Verb.WAIT),
    Habit("Try to sleep at every chance", Verb.FOCUS),
    Habit("Abort whenever you can", Verb.ABORT),
    Habit("Play every attempt to its end", Verb.PLAY),
    Habit("Keep all the cards you can overnight", Verb.KEEP),
    Habit("Pass over the face-up cards", Verb.DRAW),
    Habit("Use the optional rule whenever you can", Verb.USE),
)


def _limits(params: StressorParams, *steps: float) -> list[Changes]:
    return [{"multiplier": params.multiplier + step} for step in steps]


def _easier(params: StressorParams, subject: str) -> Iterator[Changes]:
    yield from _limits(params, 0.5, 1, 1.5)
    yield from ({"good_suits": params.good_suits + 1}, {"turns": params.turns + 2}, {"turn_draw": params.turn_draw + 1})


def _harder(params: StressorParams, subject: str) -> Iterator[Changes]:
    yield from _limits(params, -0.5, -1, -2, -3)
    yield from ({"good_suits": params.good_suits - 1}, {"focus_counts": False}, {"turn_draw": 1})


def _more_choice(params: StressorParams, subject: str) -> Iterator[Remedy]:
    """Choice makes sleep easier, so a lower limit pays for it."""
    lower = {"multiplier": max(0.5, round(params.multiplier * 2) / 4)}
    yield {"turn_draw": params.turn_draw + 1, **lower}
    yield {"good_suits": params.good_suits + 1, **lower}
    yield {"nights": min(14, 2 * params.nights)}
    yield from ("market", "take-discards")


def _fewer_ties(params: StressorParams, subject: str) -> Iterator[Remedy]:
    yield from ({"nights": nights} for nights in (7, 14) if nights > params.nights)
    yield from ("steeper-points", {"turns": params.turns + 2})
    yield from _limits(params, -1, 1)


def _options(probe: Probe) -> Iterator[Reading]:
    detail = "players who could try to sleep wait on {} of those turns"
    yield from probe.read("use_rate_wait", "Waiting is hardly ever right", detail, shared.RARELY, False)


def _hours(probe: Probe) -> Chart:
    return charts.hours(probe.source)


_SLEEP = "{} of nights bring sleep"
CHECKS = (
    dominant_strategy(_HABITS),
    Check(
        "deadly",
        f"Players sleep on under {RESTLESS:.0%} of nights.",
        9,
        lambda probe: probe.read("sleep_rate", "Sleep hardly ever comes", f"only {_SLEEP}", RESTLESS, False),
        _easier,
        _hours,
    ),
    Check(
        "harmless",
        f"Players sleep on over {EASY:.0%} of nights.",
        8,
        lambda probe: probe.read("sleep_rate", "Sleep comes too easily", _SLEEP, EASY),
        _harder,
        _hours,
        opposite="deadly",
    ),
    shared.mostly_luck(_more_choice),
    shared.seat_advantage(lambda params, subject: [{"rotate_first_player": True}]),
    shared.ties(_fewer_ties),
    Check(
        "forced_turns",
        f"On over {FORCED:.0%} of turns, the player has no choice to make.",
        4,
        lambda probe: probe.read("forced_share", "Many turns offer no choice", "{} of turns are forced", FORCED),
        _more_choice,
    ),
    shared.idle_option(_options, lambda params, subject: [{"carry_over": 2}, *_limits(params, -1)]),
)
