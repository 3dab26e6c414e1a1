"""Bars, lines and dots, with their intervals. Their look is in `chart.css`."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import groupby

from core.analysis.charts import GREY, PALETTE, Chart, Label, Series
from core.analysis.drawing.axes import Names, label_axis, value_axis, written
from core.analysis.drawing.picks import pick_code
from core.analysis.estimates import interval, number
from core.direction import isolated
from core.engine.contract.metrics import SHARE
from core.markup import Markup, tag
from core.words import counted

MOST_WHISKERS = 60  # more would merge into a smear. Each bar's tip still has its interval
MOST_SPOKEN = 40


def _colour(series: Series, place: int = 0) -> str:
    return PALETTE[GREY if series.baseline else series.tone if isinstance(series.tone, int) else series.tone[place]]


def _look(series: Series) -> str:
    return " ".join([series.style, *(name for name in ("baseline", "apart") if getattr(series, name))])


def _key(series: Series) -> Markup:
    """Bars of several colours have them all in the legend."""
    colours = dict.fromkeys(_colour(series, place) for place in range(len(series.points)))
    blend = f";background:linear-gradient(to right,{','.join(colours)})" if len(colours) > 1 else ""
    return tag("span", tag("i", class_=_look(series), style=f"color:{_colour(series)}{blend}"), series.name)


def _lanes(bars: Iterable[Series]) -> list[list[Series]]:
    """Series stand side by side only if they have a label in common."""
    lanes: list[list[Series]] = []
    for series in bars:
        for lane in lanes:
            if all(each.baseline == series.baseline and not each.points.keys() & series.points for each in lane):
                lane.append(series)
                break
        else:
            lanes.append([series])
    return lanes


class _Plot:
    """A place is given as how far along the labels it is, and how far up the values."""

    def __init__(self, chart: Chart, shown_as: int | None) -> None:
        self.chart, self.shown_as, self.labels, self.values = chart, shown_as, label_axis(chart), value_axis(chart)
        self.sideways = isinstance(self.labels, Names) and (chart.sideways or not self.labels.fit_side_by_side)
        self.series = sorted((each for each in chart.series if each.points), key=lambda each: not each.baseline)
        self.lanes = _lanes(each for each in self.series if each.style == "bars")
        self.curves = [each for each in self.series if each.style != "bars"]
        self.has_whiskers = len(self.lanes) * len(chart.labels) <= MOST_WHISKERS

    def at(self, along: float, up: float) -> tuple[float, float]:
        return (up, along) if self.sideways else (along, 100 - up)

    def line(self, *places: tuple[float, float]) -> str:
        return "M" + " ".join("{:.4g},{:.4g}".format(*self.at(*place)) for place in places)

    def box(self, left: float, right: float, bottom: float, top: float) -> str:
        return self.line((left, bottom), (left, top), (right, top), (right, bottom)) + "z"

    def spot(self, along: float, up: float, names: str = "x y") -> dict[str, str]:
        return {name: f"{share:.4g}%" for name, share in zip(names.split(), self.at(along, up), strict=True)}

    def level(self, value: float) -> str:
        return self.line((0, self.values.place(value)), (100, self.values.place(value)))

    def tip(self, series: Series, x: Label) -> str:
        chart, point = self.chart, series.points[x]
        what = series.name if series.apart else f"{series.name} · {written(x)}"
        said = f"{what}: {'no figure' if point.value is None else number(point.value, chart.unit, chart.signed)}"
        band = f"{'95% of games' if chart.spread else '95% interval'}: {interval(point, chart.unit, chart.signed)}"
        return f"{said}\n{band}\n{counted(point.games, 'game')}" if point.games else said

    def pick(self, here: list[Series], x: Label) -> int | None:
        for series in here:
            if self.shown_as is not None and (series.picks or {}).get(x) is not None:
                which = next(place for place, each in enumerate(self.chart.series) if each is series)
                return pick_code(self.shown_as, which, list(series.points).index(x))
        return None

    def bar(self, series: Series, x: Label, left: float, right: float) -> Iterator[Markup]:
        if (point := series.points[x]).value is None:
            return
        shape = self.box(left, right, self.values.place(0), self.values.place(point.value))
        yield tag("path", d=shape, color=_colour(series, list(series.points).index(x)), class_=_look(series))
        if point.low is not None and point.high is not None and point.games and self.has_whiskers:
            middle, cap = (left + right) / 2, min((right - left) / 8, 3 if self.sideways else 0.8)
            ends = self.values.place(point.low), self.values.place(point.high)
            caps = "".join(self.line((middle - cap, end), (middle + cap, end)) for end in ends)
            yield tag("path", d=self.line((middle, ends[0]), (middle, ends[1])) + caps, class_="whisker")

    def points(self) -> Iterator[Markup]:
        """A short bar is hard to hit, so its whole strip of the chart stands for it, and for any line that crosses."""
        lanes, room = self.lanes or [[]], self.labels.room
        filled = min(room * 0.65, 30) if isinstance(self.labels, Names) else room * 0.88
        for x in self.chart.labels:
            middle = self.labels.place(x)
            for lane, members in enumerate(lanes):
                bars = [series for series in members if x in series.points]
                if not (here := [*bars, *(series for series in self.curves if x in series.points)]):
                    continue
                left, right = (middle + filled * (edge / len(lanes) - 0.5) for edge in (lane, lane + 1))
                reach = left if lane else middle - room / 2, right if lane + 1 < len(lanes) else middle + room / 2
                yield tag(
                    "g",
                    tag("title", "\n".join(self.tip(series, x) for series in here)),
                    tag("path", d=self.box(*reach, 0, 100), class_="strip"),
                    [self.bar(series, x, left, right) for series in bars],
                    data_pick=self.pick(here, x),
                )

    def through(self, values: Mapping[Label, float | None]) -> list[tuple[float, float]]:
        return [(self.labels.place(x), self.values.place(value)) for x, value in values.items() if value is not None]

    def curve(self, series: Series) -> Iterator[Markup]:
        """A line and its band, broken wherever there is no figure."""
        in_order = sorted(series.points, key=self.labels.place)
        for missing, xs in groupby(in_order, lambda x: series.points[x].value is None):
            if missing:
                continue
            stretch = {x: series.points[x] for x in xs}
            middle = self.through({x: point.value for x, point in stretch.items()})
            lows = self.through({x: point.low for x, point in stretch.items()})
            highs = self.through({x: point.high for x, point in stretch.items()})
            if lows and series.style == "line":
                yield tag("path", d=self.line(*highs, *reversed(lows)) + "z", color=_colour(series), class_="band")
            yield tag("path", d=self.line(*middle), color=_colour(series), class_=_look(series))

    def dots(self, series: Series) -> Iterator[Markup]:
        size = 6 if series.style == "dots" else 4.5 if series.picks else 2.5
        for x, point in series.points.items():
            if point.value is not None:
                spot = self.spot(self.labels.place(x), self.values.place(point.value), "cx cy")
                yield tag("circle", r=size, color=_colour(series), class_=series.style == "dots" and "dots", **spot)
            elif series.picks:
                yield tag("text", "×", class_="cross", **self.spot(self.labels.place(x), 4))

    def marks(self) -> Markup:
        """Shapes stretch with the chart. Dots and words only move."""
        guide, ticks = self.chart.guide, self.values.ticks
        stretched = [
            tag("path", d="".join(map(self.level, ticks)), class_="grid"),
            self.points(),
            0 in ticks and tag("path", d=self.level(0), class_="zero"),
            [self.curve(series) for series in self.curves if series.style != "dots"],
            guide and tag("path", d=self.level(guide[0]), class_="guide"),
        ]
        guide_at = guide and self.spot(0 if self.sideways else 100, self.values.place(guide[0]))
        return tag(
            "svg",
            tag("svg", stretched, viewBox="0 0 100 100", preserveAspectRatio="none"),
            [self.dots(series) for series in self.curves],
            guide and guide_at and tag("text", guide[1], dy=-4, class_="guide-name", **guide_at),
            class_="marks",
        )


def _spoken(chart: Chart) -> str:
    points = list(chart.series[0].points.items())[:MOST_SPOKEN]
    figures = "; ".join(f"{x}: {number(point.value, chart.unit, chart.signed)}" for x, point in points)
    return isolated(f"{chart.title} {figures}. {chart.sample}.")


def plot(chart: Chart, shown_as: int | None = None) -> Markup:
    """Given its place among the charts shown together, its points can be clicked."""
    drawn = _Plot(chart, shown_as)
    measured = f"{chart.y_label} (% points)".strip() if chart.unit == SHARE and chart.signed else chart.y_label
    axes = [(drawn.values, measured), (drawn.labels, chart.x_label)]
    if drawn.sideways:
        axes.reverse()
    return tag(
        "div",
        tag("div", len(drawn.series) > 1 and map(_key, drawn.series), class_="legend"),
        [
            [axis.edge(side), title and tag("div", title, class_=f"axis-title {side}")]
            for side, (axis, title) in zip(("left", "below"), axes, strict=True)
        ],
        drawn.marks(),
        class_="chart sideways" if drawn.sideways else "chart",
        role="img",
        aria_label=_spoken(chart),
    )
