"""How long a game takes at a real table: what is done in it, times a pace."""

from collections.abc import Sequence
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


USUAL_TIMING = (Doing("setting up", "played", 60), Doing("each decision", "decisions", 4))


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


def pace_in_words(timing: Sequence[Doing], pace: Pace) -> str:
    stated = listed(f"{_duration(each.seconds)} for {each.label}" for each in timing)
    if not pace.games:
        return f"At a stated pace: {stated}. No real game has been timed."
    doubt = "" if pace.low is None or pace.high is None else f" (95% interval {pace.low:.2f} to {pace.high:.2f})"
    return f"At {pace.source}: people took {pace.factor:.2f} times{doubt} the stated {stated}."


def minutes_metric(timing: Sequence[Doing], pace: Pace) -> Metric:
    weights = [(each.column, each.seconds) for each in timing]
    weights += [(each.less, -each.seconds) for each in timing if each.less]
    return Metric(
        MINUTES,
        f"Playing time ({'fitted' if pace.games else 'stated'} pace)",
        "minutes",
        timing[0].column,
        "played",
        scale=pace.factor / 60,
        words=("longer", "shorter"),
        help=f"{pace_in_words(timing, pace)} A game that stalls counts until it is given up.",
        weights=tuple(weights),
    )
