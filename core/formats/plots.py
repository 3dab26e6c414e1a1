"""The app's own figures on a page that stands alone. It carries Plotly's script, and so needs no connection."""

import json

from core.analysis.charts import Chart
from core.analysis.estimates import number
from core.analysis.figures import chart_figure
from core.formats.vendor import PLOTLY
from core.markup import Markup, join, tag

WIDTH = 330  # pixels: one fits a phone, and two fit the paper
_AXIS = {"gridcolor": "#e2ddd6", "linecolor": "#e2ddd6", "zerolinecolor": "@ink", "zerolinewidth": 0.5}
_FONT = {"family": "system-ui, sans-serif", "color": "@ink", "size": 11}
_DRAW = Markup("""
for (const plot of document.querySelectorAll("[data-figure]")) {
  const { data, layout } = JSON.parse(plot.dataset.figure);
  plot.replaceChildren();
  Plotly.newPlot(plot, data, layout, { displayModeBar: false });
}""")


def _drawn(chart: Chart) -> Markup:
    """Until the script has run, or in a preview that runs none, the figures stand there in words."""
    figure = chart_figure(chart)
    layout = figure["layout"] | {"width": WIDTH, "font": _FONT}
    layout |= {axis: layout[axis] | _AXIS for axis in ("xaxis", "yaxis")}
    layout["legend"] = layout["legend"] | {"font": {"size": 9}}
    if len(chart.series) > 2:  # the legend takes a second line
        layout["height"] += 20
    if len(chart.labels) > 5 and isinstance(chart.labels[0], str) and not chart.sideways:
        layout["xaxis"]["tickangle"] = -45
    words = []
    for series in chart.series:
        points = (f"{x}: {number(point.value, chart.unit, chart.signed)}" for x, point in series.points.items())
        words.append(tag("p", tag("small", tag("b", f"{series.name}. "), "; ".join(list(points)[:40]))))
    stored = json.dumps(figure | {"layout": layout}).replace('"@ink"', '"#221f1c"')
    return tag("div", words, data_figure=stored, role="img", aria_label=chart.title)


def plot(chart: Chart) -> Markup:
    """A page that has any must end with `plot_scripts`."""
    if chart.empty:
        return tag("figure", tag("h3", chart.title), tag("p", chart.if_empty))
    return tag("figure", tag("h3", chart.title), _drawn(chart), tag("small", f"{chart.note} {chart.sample}."))


def plot_scripts() -> Markup:
    return join([tag("script", Markup(PLOTLY.read_text(encoding="utf-8"))), tag("script", _DRAW)])
