"""Charts as data. `drawing/` draws them."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

from core.analysis.estimates import Estimate, exact
from core.analysis.examples import Example
from core.analysis.summary import Summary
from core.engine.contract.design import Design
from core.engine.contract.metrics import SHARE, Metric
from core.words import counted

Label = str | float
Pick = int | Example  # what a click chooses: a place in some list, or a game to watch
BLUE, ORANGE, GREEN, RED, PURPLE, SKY, GREY = range(7)
#: After Okabe and Ito, for readers with any common colour blindness.
PALETTE = ("#2680c2", "#e69f00", "#009e73", "#d55e00", "#cc79a7", "#56b4e9", "#8a8a93")


@dataclass(frozen=True)
class Series:
    name: str
    points: Mapping[Label, Estimate]
    style: Literal["bars", "line", "dots", "exact"] = "bars"
    tone: int | Sequence[int] = BLUE  # one for the series, or one for each point
    picks: Mapping[Label, Pick | None] | None = None
    baseline: bool = False
    apart: bool = False  # its bar is hollow, and stands at a place that is no value, such as the dead's beside scores


@dataclass(frozen=True)
class Chart:
    title: str  # the question that it answers
    x_label: str
    y_label: str
    series: Sequence[Series]
    unit: str = SHARE
    note: str = ""
    guide: tuple[float, str] | None = None  # a level to judge the figures by
    sideways: bool = False  # for long labels
    signed: bool = False  # the figures are differences
    spread: bool = False  # the bands show how games vary, not doubt about an average
    if_empty: str = "No game gave a figure for this."
    picture: str = ""  # SVG to show in place of axes
    order: Sequence[str] = ()  # of the labels, where two designs may each have some that the other lacks

    @property
    def labels(self) -> list[Label]:
        found = list(dict.fromkeys(x for series in self.series for x in series.points))
        return [x for x in self.order if x in found] or found

    @property
    def empty(self) -> bool:
        shown = (point for series in self.series if not series.baseline for point in series.points.values())
        return not self.picture and all(point.value is None for point in shown)

    @property
    def sample(self) -> str:
        """The games behind the figures, which need not be the same for each."""
        sizes = {point.games for series in self.series for point in series.points.values()} - {0} or {0}
        fewest = f"{min(sizes):,} to " if len(sizes) > 1 else ""
        return fewest + counted(max(sizes), "game")


@dataclass(frozen=True)
class HeatMap:
    title: str
    x_label: str
    y_label: str
    xs: Sequence[str]
    ys: Sequence[str]
    cells: Sequence[Estimate | str | None]  # x by x, each through every y; text says why a cell is impossible
    unit: str


@dataclass(frozen=True)
class Source:
    """One design's part of a run: what a game's `charts` module draws from."""

    summary: Summary
    arm: int = 0

    @property
    def design(self) -> Design:
        return self.summary.run.designs[self.arm]

    @cached_property
    def known(self) -> dict[str, Metric]:
        """The design's metrics, listed once."""
        return self.design.metrics

    def example(self, metric: str, over: bool = True) -> Example | None:
        """A game in which the metric is at least its average, or at most."""
        level = self.summary.estimate(metric, self.arm).value
        if level is None or (over and not level) or metric not in self.known:
            return None
        return Example(self.design, self.summary.run.seed, range(self.summary.games), metric, level, over)

    def game(self, index: int | None) -> Example | None:
        return None if index is None else Example(self.design, self.summary.run.seed, range(index, index + 1))

    def histogram(
        self,
        name: str,
        label: str,
        values: Iterable[int] | None = None,
        at: Callable[[int], Label] = int,
        tone: int = BLUE,
    ) -> Series:
        bins = self.summary.bins(name, self.arm)
        span = bins.span if values is None else list(values)
        span = span if len(span) <= 150 else [value for value in span if bins.count(value)]
        points = {at(value): bins.share(value) for value in span}
        return Series(label, points, tone=tone, picks={at(value): self.game(bins.example(value)) for value in span})

    def outcomes(self, name: str, label: str, tone: int = BLUE) -> Series:
        """The outcome's share in each bin that has enough in it to say anything."""
        bins = self.summary.bins(name, self.arm)
        return Series(
            label, {value: bins.outcome(value) for value in bins.filled if bins.count(value) >= 10}, "line", tone
        )

    def metrics(self, label: str, names: Mapping[str, str], tone: int | Sequence[int] = BLUE) -> Series:
        points: dict[Label, Estimate] = {text: self.summary.estimate(name, self.arm) for text, name in names.items()}
        return Series(label, points, tone=tone, picks={text: self.example(name) for text, name in names.items()})

    def wins_by_seat(self, if_empty: str = "") -> Chart:
        seats = range(1, self.design.params.seats + 1)
        if len(seats) == 1:
            return Chart("Does the seat matter?", "", "", [], if_empty="With one player there is only one seat.")
        wins = self.metrics("Wins", {f"Seat {seat}": f"win_share_seat_{seat}" for seat in seats})
        even = sum(point.value or 0 for point in wins.points.values()) / len(seats)
        chart = Chart("Does the seat matter?", "", "Share of games won", [wins], guide=(even, "even"))
        return replace(chart, if_empty=if_empty or chart.if_empty)

    def shape(self, period: str) -> list[Chart]:
        """The charts that any game with scores has. `period` is what it is played in, such as "round"."""
        alone = "This needs games that several play and somebody wins."
        return [
            Chart(title, x_label, "Share of games", [self.histogram(name, "Games")], if_empty=alone)
            for title, x_label, name in (
                ("How often does the lead change hands?", "Lead changes in a game", "lead_changes"),
                ("How close is the finish?", "Winning margin, in points", "margin"),
                ("How early is the winner settled?", f"The {period} in which they took the lead for good", "settled"),
                ("How long is a game?", f"{period.title()}s", "length"),
            )
        ]


def bars(name: str, points: Mapping[str, Estimate], tone: int = BLUE) -> Series:
    return Series(name, {**points}, tone=tone)  # type: ignore[dict-item]


def exactly(name: str, points: Mapping[int, float]) -> Series:
    return Series(name, {x: exact(y) for x, y in points.items()}, "exact", ORANGE)


def overlaid(chart: Chart, baseline: Chart) -> Chart:
    """A chart with the baseline's figures behind its own."""
    several = max(len(chart.series), len(baseline.series)) > 1
    behind = [
        replace(series, name=f"Baseline: {series.name.lower()}" if several else "Baseline", baseline=True)
        for series in baseline.series
        if series.style != "exact"
    ]
    mine = chart.series if several else [replace(series, name="This design") for series in chart.series]
    guide = chart.guide
    if guide and chart.labels != baseline.labels:  # such as the even share, among another number of seats
        guide = guide[0], f"{guide[1]} for this design"
    return replace(chart, series=[*mine, *behind], guide=guide)
