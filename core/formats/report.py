"""A design against its baseline, as one HTML file with its charts drawn in SVG."""

from math import ceil, floor, log10

from core.analysis.charts import GREY, PALETTE, Chart, Label, Series
from core.analysis.estimates import Estimate, in_words, interval, number
from core.analysis.studies import simulation_charts
from core.analysis.summary import Summary, measures
from core.engine.contract.metrics import SHARE
from core.formats.paper import document, how_it_differs, table
from core.markup import Markup, join, tag
from core.words import listed

WIDTH, HEIGHT, LEFT, TOP, BOTTOM = 360, 215, 48, 8, 38


def _words(text: object, x: float, y: float, anchor: str = "middle", **more: object) -> Markup:
    return tag("text", str(text), x=x, y=y, font_size=10, text_anchor=anchor, fill="#4a4540", **more)


def _colour(series: Series, place: int) -> str:
    return PALETTE[GREY if series.baseline else series.tone if isinstance(series.tone, int) else series.tone[place]]


def chart_svg(chart: Chart) -> Markup:
    """Upright bars and lines of figures that are not negative: all that a simulation's charts need."""
    xs: list[Label] = list(dict.fromkeys(x for series in chart.series for x in series.points))
    numbers = [x for x in xs if not isinstance(x, str)]
    least, slots = (min(numbers), max(numbers) - min(numbers) + 1) if numbers else (0, len(xs))
    highest = max(point.high or point.value or 0 for series in chart.series for point in series.points.values()) or 1
    step = next(
        n * 10.0 ** floor(log10(highest / 5))
        for n in (1, 2, 5, 10)
        if n * 10.0 ** floor(log10(highest / 5)) * 5 >= highest
    )
    ticks, slot = ceil(highest / step - 1e-9), (WIDTH - LEFT) / slots

    def across(x: Label) -> float:
        return LEFT + slot * (0.5 + (xs.index(x) if isinstance(x, str) else x - least))

    def up(value: float) -> float:
        return HEIGHT - BOTTOM - (HEIGHT - BOTTOM - TOP) * value / (ticks * step)

    parts = []
    for level in (tick * step for tick in range(ticks + 1)):
        parts.append(tag("line", x1=LEFT, x2=WIDTH, y1=up(level), y2=up(level), stroke="#e2ddd6"))
        parts.append(
            _words(f"{level * 100:.3g}%" if chart.unit == SHARE else f"{level:.3g}", LEFT - 4, up(level) + 3, "end")
        )
    every = ceil(slots / 12)
    parts += [
        _words(x, across(x), HEIGHT - BOTTOM + 13) for x in xs if isinstance(x, str) or (x >= 0 and x % every == 0)
    ]
    paired = any(series.baseline for series in chart.series)
    for series in chart.series:
        known = [
            (n, x, point, point.value) for n, (x, point) in enumerate(series.points.items()) if point.value is not None
        ]
        shift, width = (slot * (-0.2 if series.baseline else 0.2), slot * 0.4) if paired else (0, slot * 0.8)
        if series.style != "bars":
            shift, line = 0, " ".join(f"{across(x):.1f},{up(value):.1f}" for _, x, _, value in known)
            parts.append(
                tag(
                    "polyline",
                    points=line,
                    fill="none",
                    stroke=_colour(series, 0),
                    stroke_width=2,
                    stroke_dasharray="4 3" if series.baseline else None,
                )
            )
        for place, x, point, value in known:
            middle = across(x) + shift
            if series.style == "bars":
                parts.append(
                    tag(
                        "rect",
                        x=middle - width / 2,
                        y=up(value),
                        width=width,
                        height=up(0) - up(value),
                        fill=_colour(series, place),
                    )
                )
            if point.low is not None and point.high is not None:
                parts.append(
                    tag(
                        "line",
                        x1=middle,
                        x2=middle,
                        y1=up(point.low),
                        y2=up(point.high),
                        stroke="#221f1c",
                        stroke_width=0.7,
                    )
                )
    parts.append(_words(chart.x_label, (WIDTH + LEFT) / 2, HEIGHT - 8))
    parts.append(_words(chart.y_label, -(HEIGHT - BOTTOM) / 2, 9, transform="rotate(-90)"))
    return tag("svg", parts, viewBox=f"0 0 {WIDTH} {HEIGHT}", role="img", aria_label=chart.title)


def _figure(chart: Chart) -> Markup:
    key = [
        tag("span", tag("b", "■ ", style=f"color:{_colour(series, 0)}"), f"{series.name} ") for series in chart.series
    ]
    drawn = (
        tag("p", chart.if_empty) if chart.empty else join([chart_svg(chart), tag("small", key, tag("br"), chart.note)])
    )
    return tag("figure", tag("h3", chart.title), drawn)


def _cell(estimate: Estimate, unit: str, signed: bool = False) -> Markup:
    return join([number(estimate.value, unit, signed), tag("br"), tag("small", interval(estimate, unit, signed))])


def report(summary: Summary) -> str:
    """For a run of a baseline and then a design."""
    baseline, design = summary.run.designs
    changes, metrics = design.changes_in_words(baseline.params), measures(design)
    rows = [
        (
            metrics[name].label,
            *(_cell(summary.estimate(name, arm), metrics[name].unit) for arm in (0, 1)),
            _cell(difference, metrics[name].unit, True),
            in_words(difference, metrics[name]),
        )
        for name, difference in summary.differences().items()
    ]
    method = (
        f"Both were played on the same {summary.games:,} deals (seed {summary.run.seed}): the baseline with "
        f"{baseline.table_in_words}, this design with {design.table_in_words}. Small figures and whiskers are 95% "
        "intervals, and a difference in shares is in percentage points. Bots are not people: try it at a table too."
    )
    first = tag(
        "section",
        tag("h1", f"{design.game.title}: what the change does"),
        tag("p", tag("b", "The change. "), f"{listed(changes)}." if changes else "No setting differs."),
        tag("p", tag("b", "The baseline. "), how_it_differs(baseline)),
        tag("p", tag("small", method)),
        tag("div", [_figure(chart) for chart in simulation_charts(summary)], class_="charts"),
        tag("h3", "Every figure"),
        tag("div", table(("", "Baseline", "This design", "Difference", "In words"), rows), class_="figures"),
    )
    return document(f"{design.game.title}: report", first)
