"""Where a chart's labels and values lie, in hundredths of its width or height, and what is written along its edges."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from math import ceil, floor, log10

from core.analysis.charts import Chart, Label
from core.engine.contract.metrics import SHARE
from core.markup import Markup, tag

LETTERS_ACROSS = 44  # that fit under a chart on a phone
THINNEST = 0.6  # bar that can be seen there


def written(x: Label) -> str:
    return x if isinstance(x, str) else f"{x:,.10g}".replace("-", "−")


def round_numbers(low: float, high: float, most_steps: int, least_step: float = 0) -> list[float]:
    """Those from `low` to `high`, in steps of 1, 2 or 5 times a power of ten."""
    rough = max((high - low) / most_steps, least_step) or 1
    power = 10.0 ** floor(log10(rough))
    step = next(times * power for times in (1, 2, 5, 10) if times * power >= rough * 0.999)
    return [round(n * step, 12) for n in range(ceil(low / step - 1e-9), floor(high / step + 1e-9) + 1)]


@dataclass(frozen=True)
class Scale:
    low: float
    high: float
    ticks: dict[float, str]
    room: float = 0  # that each label has

    def place(self, x: Label) -> float:
        return round(100 * (float(x) - self.low) / (self.high - self.low), 2)

    def edge(self, side: str) -> Markup:
        ticks = [tag("span", text, style=f"--at:{self.place(at)}%") for at, text in self.ticks.items()]
        return tag("div", ticks, class_=f"ticks {side}", style=f"--letters:{max(map(len, self.ticks.values()))}ch")


@dataclass(frozen=True)
class Names:
    """Labels that are words each get an equal share."""

    names: Sequence[Label]

    @property
    def room(self) -> float:
        return 100 / len(self.names)

    @property
    def fit_side_by_side(self) -> bool:
        longest = max(len(word) for name in self.names for word in written(name).split() or [""])
        return len(self.names) * (longest + 0.5) <= LETTERS_ACROSS

    def place(self, x: Label) -> float:
        return round((self.names.index(x) + 0.5) * self.room, 2)

    def edge(self, side: str) -> Markup:
        return tag("div", [tag("span", written(name)) for name in self.names], class_=f"names {side}")


def label_axis(chart: Chart) -> Scale | Names:
    if any(isinstance(x, str) for x in chart.labels):
        return Names(chart.labels)
    xs = sorted(map(float, chart.labels))
    gap = min((after - before for before, after in pairwise(xs)), default=1)
    margin = max(gap / 2, (xs[-1] - xs[0]) / 100, (4 * gap - (xs[-1] - xs[0])) / 2)  # a few bars stay slim
    low, high = xs[0] - margin, xs[-1] + margin
    real = [float(x) for series in chart.series if not series.apart for x in series.points] or [0]
    letters = max(len(written(x)) for x in real) + 1.5
    whole = all(x.is_integer() for x in xs)
    ticks = round_numbers(min(real), max(real), int(LETTERS_ACROSS / letters), least_step=whole) or [min(real)]
    return Scale(low, high, {tick: written(tick) for tick in ticks}, max(THINNEST, 100 * gap / (high - low)))


def value_axis(chart: Chart) -> Scale:
    """It holds every interval and the guide. Bars start from 0."""
    points = [point for series in chart.series for point in series.points.values()]
    values = [value for point in points for value in (point.value, point.low, point.high) if value is not None]
    barred = any(series.style == "bars" for series in chart.series)
    values += [*([0.0] if barred else []), *([chart.guide[0] * 1.1] if chart.guide else [])]
    low, high = min(values), max(values)
    spare = (high - low) / 20 if high - low > 1e-9 else round(abs(high), 9) / 10 or 1
    low, high = low - spare if low else 0, high + spare
    scale, suffix = (100, "" if chart.signed else "%") if chart.unit == SHARE else (1, "")
    ticks = round_numbers(low * scale, high * scale, 6)
    return Scale(low, high, {tick / scale: written(tick) + suffix for tick in ticks})
