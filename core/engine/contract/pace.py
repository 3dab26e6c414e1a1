"""How long a game takes at a real table: what is done in it, times a pace."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from core.engine.contract.metrics import Metric
from core.words import counted, listed

MINUTES = "minutes_mean"


class Doing(NamedTuple):
    """A kind of decision or chore, counted by a column of the game's Result. The times of all kinds add up."""

    label: str  # to follow "5 seconds for"
    column: str
    seconds: float
    less: str = ""  # a column that counts those which take no such time


USUAL_TIMING = (Doing("setting up", "played", 120), Doing("each decision", "decisions", 6))


class Pace(NamedTuple):
    """How many times the stated seconds people take, and the timed games that say so."""

    factor: float = 1.0
    games: int = 0
    low: float | None = None  # its 95% interval
    high: float | None = None

    @property
    def source(self) -> str:
        return f"a pace fitted to {counted(self.games, 'timed game')}" if self.games else "a stated pace"


def _duration(seconds: float) -> str:
    return counted(int(seconds // 60), "minute") if seconds % 60 == 0 else f"{seconds:g} s"


def minutes_metric(timing: Sequence[Doing]) -> Metric:
    """For a game's list of metrics. One that lists none gets that of `USUAL_TIMING`."""
    weights = [(each.column, each.seconds) for each in timing]
    weights += [(each.less, -each.seconds) for each in timing if each.less]
    stated = listed(f"{_duration(each.seconds)} for {each.label}" for each in timing)
    return Metric(
        MINUTES,
        "Playing time (stated pace)",
        "minutes",
        timing[0].column,
        "played",
        scale=1 / 60,
        words=("longer", "shorter"),
        help=f"The stated pace is {stated}. A game that stalls counts until it is given up.",
        weights=tuple(weights),
    )


def at_pace(minutes: Metric, pace: Pace) -> Metric:
    if not pace.games:
        return minutes
    doubt = "" if pace.low is None or pace.high is None else f" (95% interval {pace.low:.2f} to {pace.high:.2f})"
    fit = f"In {counted(pace.games, 'timed game')}, people took {pace.factor:.2f} times as long as stated{doubt}."
    return replace(
        minutes, label="Playing time (fitted pace)", scale=minutes.scale * pace.factor, help=f"{fit} {minutes.help}"
    )
