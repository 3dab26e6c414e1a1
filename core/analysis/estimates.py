"""A figure with its 95% interval, and how it is written."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from math import sqrt

import numpy as np
from scipy.special import stdtrit

from core.engine.contract.metrics import SHARE, Metric
from core.engine.machine.compiled import FloatRows
from core.words import counted


@dataclass(frozen=True)
class Estimate:
    """A figure, its 95% interval, and the games behind it. Each part is None where it is undefined."""

    value: float | None
    low: float | None
    high: float | None
    games: int

    @property
    def as_json(self) -> dict[str, float | None]:
        return {"value": self.value, "low": self.low, "high": self.high}

    def shifted(self, by: float) -> "Estimate":
        value, low, high = (None if each is None else each + by for each in (self.value, self.low, self.high))
        return Estimate(value, low, high, self.games)

    def above(self, bar: float) -> bool:
        """Whether the whole interval is above the bar."""
        return self.low is not None and self.low > bar

    def below(self, bar: float) -> bool:
        return self.high is not None and self.high < bar


UNDEFINED = Estimate(None, None, None, 0)


def exact(value: float) -> Estimate:
    return Estimate(value, value, value, 0)


@lru_cache(maxsize=256)
def critical(units: float, comparisons: int = 1) -> float:
    """Student's t for a 95% interval, widened (Bonferroni) when it was picked as the largest of several."""
    return float(stdtrit(max(units - 1, 1), 1 - 0.025 / comparisons))


def between_fits(residuals: FloatRows, units: float, comparisons: int = 1) -> FloatRows:
    """Covariances from how learners' fits differ: each row holds what one fit's games add to the figures' errors.

    They are scaled so that an interval for this many games reaches as far as Student's t for so few fits.
    """
    fits = len(residuals)
    if fits < 2:
        return np.zeros((residuals.shape[1],) * 2)
    widening = critical(fits, comparisons) / critical(max(units, fits), comparisons)
    return residuals.T @ residuals * fits / (fits - 1) * widening**2


def mean_interval(value: float, variance: float, units: float, games: int, comparisons: int = 1) -> Estimate:
    """`variance` is that of the estimate, before the correction for a small sample."""
    if units < 1.5:
        return Estimate(value, None, None, games)
    reach = critical(units, comparisons) * sqrt(max(variance, 0) * units / (units - 1))
    return Estimate(value, value - reach, value + reach, games)


def share_interval(share: float, variance: float, units: float, games: int) -> Estimate:
    """Wilson's interval, on as many independent trials as would give this variance. So 0 of 100 is not certain."""
    share = min(max(share, 0.0), 1.0)
    if 0 < share < 1 and variance <= 1e-18 and units >= 30:
        return Estimate(share, share, share, games)  # every game gave the same share
    trials = share * (1 - share) / variance if variance > 1e-18 and 0 < share < 1 else units
    pull = critical(max(units, 2)) ** 2 / max(trials, 1)
    middle, reach = (share + pull / 2) / (1 + pull), sqrt(pull * share * (1 - share) + pull**2 / 4) / (1 + pull)
    return Estimate(share, min(share, max(0.0, middle - reach)), max(share, min(1.0, middle + reach)), games)


def of_sample(values: Sequence[float] | np.ndarray[tuple[int], np.dtype[np.float64]], unit: str = "") -> Estimate:
    """The mean of independent values, one from each game."""
    if not len(values):
        return UNDEFINED
    interval = share_interval if unit == SHARE else mean_interval
    return interval(float(np.mean(values)), float(np.var(values)) / len(values), len(values), len(values))


def number(value: float | None, unit: str, signed: bool = False) -> str:
    """A share as a percentage. A signed one is a difference, in percentage points."""
    if value is None:
        return "–"
    digits = 1 if unit == SHARE else 2
    shown = round(value * 100 if unit == SHARE else value, digits) + 0.0
    text = f"{shown:{'+' if signed and shown else ''},.{digits}f}".replace("-", "−")
    return f"{text}%" if unit == SHARE and not signed else text


def rounded(value: float | None, unit: str, signed: bool = False) -> str:
    """For a sentence: "91%", "2.5%", "9.4 turns". A difference in shares is "19 percentage points"."""
    if value is None:
        return "–"
    shown = value * 100 if unit == SHARE else value
    whole = unit == SHARE and (10 <= abs(shown) <= 99 or shown == 0 or round(shown, 1) == 100)
    text = f"{round(shown, 0 if whole else 1) + 0.0:,.{0 if whole else 1}f}".replace("-", "−")
    if unit != SHARE:
        return f"{text} {unit}".strip()
    return f"{text} percentage points" if signed else f"{text}%"


def interval(estimate: Estimate, unit: str, signed: bool = False) -> str:
    if estimate.low is None:
        return "no such games" if estimate.value is None else "too few games for an interval"
    return f"{number(estimate.low, unit, signed)} to {number(estimate.high, unit, signed)}"


def in_full(estimate: Estimate, unit: str, signed: bool = False) -> str:
    """Such as "65.4% (64.9% to 65.9%; 10,000 games)"."""
    if estimate.value is None:
        return "undefined (no such games)"
    suffix = " percentage points" if unit == SHARE and signed else "" if unit in (SHARE, "") else f" {unit}"
    sample = counted(estimate.games, "game")
    return f"{number(estimate.value, unit, signed)}{suffix} ({interval(estimate, unit, signed)}; {sample})"


def in_words(difference: Estimate, metric: Metric) -> str:
    """A paired difference as a person would say it: "1.40 rounds later", or "too small to tell"."""
    if difference.value is None:
        return "cannot be compared"
    if difference.low == difference.high == 0:
        return "no difference"
    if not (difference.above(0) or difference.below(0)):
        return "too small to tell"
    size, unit = number(abs(difference.value), metric.unit, True).lstrip("+"), metric.unit
    amount = (
        f"{size if float(size.replace(',', '')) else 'a sliver of'} {'percentage points' if unit == SHARE else unit}"
    )
    return f"{amount} {metric.words[difference.value < 0]}"
