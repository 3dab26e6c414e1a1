"""Of all that differs between two designs' figures, the few things worth telling."""

from dataclasses import dataclass

from core.analysis.estimates import Estimate
from core.analysis.summary import Summary, headlines_of, measures
from core.engine.contract.metrics import SHARE, Metric

MOST_TOLD = 6
NOTICEABLE_SHARE, NOTICEABLE_RATIO = 0.05, 0.15  # what people might notice: in a share, and in any other figure


@dataclass(frozen=True)
class Difference:
    metric: Metric
    before: Estimate
    after: Estimate
    change: Estimate  # paired

    @property
    def clear(self) -> bool:
        return self.change.above(0) or self.change.below(0)

    @property
    def size(self) -> float:
        """The end of its interval nearest to nought, in units of what people might notice."""
        if not self.clear:
            return 0.0
        least = min(abs(self.change.low or 0), abs(self.change.high or 0))
        scale = NOTICEABLE_RATIO * max(abs(self.before.value or 0), abs(self.after.value or 0))
        return least / (NOTICEABLE_SHARE if self.metric.unit == SHARE else scale)


def differences(summary: Summary, arm: int = 1) -> list[Difference]:
    """One design against the run's first, in every figure that either has, the headlines first."""
    metrics = measures(summary.run.designs[arm]) | measures(summary.run.designs[0])
    return [
        Difference(metrics[name], summary.estimate(name), summary.estimate(name, arm), summary.difference(name, arm))
        for name in dict.fromkeys([*headlines_of(summary), *metrics])
    ]


def telling(summary: Summary, arm: int = 1) -> list[Difference]:
    """The headlines that clearly moved, then the largest other differences that people might notice."""
    headlines, found = headlines_of(summary), differences(summary, arm)
    first = [each for each in found if each.metric.name in headlines and each.clear]
    whole_table = [each for each in found if not (each.metric.gap or "_seat_" in each.metric.name)]
    others = [each for each in whole_table if each.metric.name not in headlines and each.size >= 1]
    return [*first, *sorted(others, key=lambda each: -each.size)][: max(MOST_TOLD, len(first) + 2)]
