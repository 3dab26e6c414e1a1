"""Charts as Plotly figures. They are plain dicts, which cost nothing to build; "@ink" is the theme's text colour."""

from collections.abc import Sequence
from html import escape
from typing import Any

from core.analysis.charts import GREY, PALETTE, Chart, HeatMap, Label, Pick, Series
from core.analysis.estimates import Estimate, interval, number
from core.engine.contract.metrics import SHARE
from core.words import counted

Json = dict[str, Any]
HEIGHT = 250
_BASE = 10_000  # a click reports a chart, a series and a point as three digits in this base


def _code(chart: int, series: int, point: int) -> int:
    return (chart * _BASE + series) * _BASE + point


def clicked(charts: Sequence[Chart | HeatMap], code: int) -> tuple[Pick, str] | None:
    """What a click chose, and in words where it was; or None if the charts no longer have that point."""
    shown_as, which, place = code // _BASE**2, code // _BASE % _BASE, code % _BASE
    if not 0 <= shown_as < len(charts):
        return None
    if isinstance(chart := charts[shown_as], HeatMap):
        return (place, "") if place < len(chart.cells) else None
    if which >= len(chart.series) or place >= len((series := chart.series[which]).points):
        return None
    x = list(series.points)[place]
    if (pick := (series.picks or {}).get(x)) is None:
        return None
    bar = x if isinstance(x, str) else f"{x:g}" if x >= 0 else series.name
    whose = "the baseline's" if series.baseline else "the"
    return pick, f"This game is from {whose} bar “{bar}” of “{chart.title}”"


def _label(x: Label) -> Label:
    return escape(x, quote=False) if isinstance(x, str) else x


def _tip(name: str, x: Label, point: Estimate, chart: Chart) -> str:
    where = _label(x) if isinstance(x, str) else f"{x:g}" if x >= 0 else ""
    band = f"{'95% of games' if chart.spread else '95% interval'}: {interval(point, chart.unit, chart.signed)}"
    within = f"<br>{band}<br>{counted(point.games, 'game')}" if point.games else ""
    return f"{escape(name)} · {where}<br><b>{number(point.value, chart.unit, chart.signed)}</b>{within}"


def _traces(series: Series, chart: Chart, first_code: int | None) -> list[Json]:
    points, scale = list(series.points.values()), 100 if chart.unit == SHARE else 1
    xs = [_label(x) for x in series.points]
    ys, lows, highs = (
        [None if v is None else round(v * scale, 5) for v in vs]
        for vs in zip(*((p.value, p.low, p.high) for p in points), strict=True)
    )
    colour: Any = PALETTE[series.tone] if isinstance(series.tone, int) else [PALETTE[tone] for tone in series.tone]
    colour = PALETTE[GREY] if series.baseline else colour
    across, up = ("y", "x") if chart.sideways else ("x", "y")
    trace: Json = {across: xs, up: ys, "name": escape(series.name), "hoverinfo": "text"}
    trace["hovertext"] = [_tip(series.name, x, point, chart) for x, point in series.points.items()]
    if series.picks and first_code is not None:
        picks = enumerate(map(series.picks.get, series.points), first_code)
        trace["customdata"] = [None if pick is None else code for code, pick in picks]

    if series.style == "bars":
        reach = [
            [0 if y is None or end is None else abs(end - y) for y, end in zip(ys, ends, strict=True)]
            for ends in (highs, lows)
        ]
        whiskers = {
            "array": reach[0],
            "arrayminus": reach[1],
            "color": "@ink",
            "thickness": 1,
            "visible": len(xs) <= 60,  # more would merge into a smear. Each bar's tip still has its interval
            "width": 3 if len(xs) < 12 else 0,
        }
        pattern = {"shape": "/" if series.hatched else ""}
        marker = {"color": colour, "opacity": 0.6 if series.baseline else 1, "pattern": pattern}
        group = {
            "offsetgroup": "baseline" if series.baseline else series.name if isinstance(xs[0], str) else "histogram"
        }
        return [
            trace
            | group
            | {"type": "bar", "orientation": "vh"[chart.sideways], "marker": marker, f"error_{up}": whiskers}
        ]
    if series.style == "dots":
        return [
            trace
            | {
                "mode": "markers",
                "marker": {"color": colour, "size": 13, "symbol": "diamond", "line": {"color": "@ink", "width": 1}},
            }
        ]
    line = {"color": colour, "width": 2.5, "dash": "dash" if series.baseline else "solid"}
    trace |= {"mode": "lines+markers", "line": line, "marker": {"size": 9 if series.picks else 5}}
    if series.style == "exact":
        return [trace]
    known = [n for n, low in enumerate(lows) if low is not None]
    band = {
        "x": [xs[n] for n in (*known, *known[::-1])],
        "y": [highs[n] for n in known] + [lows[n] for n in known[::-1]],
    }
    look = {"fill": "toself", "fillcolor": f"{colour}30", "mode": "none", "hoverinfo": "skip", "showlegend": False}
    gaps = [x for x, y in zip(xs, ys, strict=True) if y is None and series.picks]
    if not gaps:
        return [band | look, trace]
    floor = min((y for y in ys if y is not None), default=0)
    crosses = {"x": gaps, "y": [floor] * len(gaps), "mode": "markers", "name": "No figure", "hoverinfo": "name+x"}
    return [band | look, trace, crosses | {"marker": {"symbol": "x", "size": 9, "color": "@ink"}}]


def _layout(x_label: str, y_label: str, height: int = HEIGHT) -> Json:
    def axis(label: str) -> Json:
        title = {"text": escape(label, quote=False), "standoff": 6, "font": {"size": 12}}
        return {"title": title, "fixedrange": True, "ticklabeloverflow": "allow"}  # or Plotly measures every label

    return {
        "height": height,
        "margin": {"l": 58, "r": 8, "t": 26, "b": 44 if x_label else 36},
        "paper_bgcolor": "rgba(0,0,0,0)",
        "plot_bgcolor": "rgba(0,0,0,0)",
        "dragmode": False,
        "xaxis": axis(x_label) | {"showgrid": False, "zeroline": False},
        "yaxis": axis(y_label),
    }


def chart_figure(chart: Chart, shown_as: int | None = None) -> Json:
    """Given its place among the charts shown together, its points can be clicked."""
    series = sorted(
        ((n, each) for n, each in enumerate(chart.series) if each.points), key=lambda it: not it[1].baseline
    )
    xs = chart.labels
    y_label = f"{chart.y_label} (% points)".strip() if chart.unit == SHARE and chart.signed else chart.y_label
    layout = _layout(chart.x_label, y_label)
    across, up = layout["xaxis"], layout["yaxis"]
    up["ticksuffix"] = "%" if chart.unit == SHARE and not chart.signed else ""
    if numbers := [x for x in xs if not isinstance(x, str)]:
        whole = all(x == int(x) for x in numbers)
        across |= {"dtick": 1} if whole and max(numbers) - min(numbers) <= 12 else {}
        if min(numbers) < 0:  # a bar below 0, such as the dead's, is a category and gets no tick
            step = next(step for step in (1, 2, 5, 10, 20, 50, 100, 500, 2000) if max(numbers) <= 10 * step)
            across["tickvals"] = list(range(0, int(max(numbers)) + 1, step))
    else:
        across |= {"type": "category", "categoryarray": [_label(x) for x in xs], "automargin": True}
    if chart.sideways:
        layout |= {
            "xaxis": up | {"nticks": 6},
            "yaxis": across | {"autorange": "reversed"},
            "height": 80 + 27 * len(xs),
        }
        layout["margin"]["b"] = 44
    if chart.guide:
        level, (value, along) = chart.guide[0] * (100 if chart.unit == SHARE else 1), "xy" if chart.sideways else "yx"
        ends = {f"{value}0": level, f"{value}1": level, f"{along}0": 0, f"{along}1": 1, f"{along}ref": "paper"}
        label = {
            "text": chart.guide[1],
            "textposition": "end",
            "textangle": 0,
            "xanchor": "right",
            "yanchor": "bottom",
            "font": {"size": 11},
        }
        layout[f"{value}axis"]["autorangeoptions"] = {"include": level * 1.1}  # room for the label
        layout["shapes"] = [
            ends | {"type": "line", "line": {"color": "@ink", "width": 1, "dash": "dot"}, "label": label}
        ]
    legend = {"orientation": "h", "x": 0, "y": 1, "yanchor": "bottom", "font": {"size": 12}, "itemclick": False}
    layout |= {
        "showlegend": len(series) > 1,
        "legend": legend,
        "bargap": 0.12 if numbers else 0.35 if len(xs) > 1 else 0.7,
    }
    traces = (_traces(each, chart, None if shown_as is None else _code(shown_as, n, 0)) for n, each in series)
    return {"data": [trace for some in traces for trace in some], "layout": layout}


def heat_figure(heat: HeatMap, shown_as: int = 0) -> Json:
    def by_row(read: Any) -> list[list[Any]]:
        return [[read(x * len(heat.ys) + y) for x in range(len(heat.xs))] for y in range(len(heat.ys))]

    def value(place: int) -> float | None:
        cell = heat.cells[place]
        return (
            cell.value * (100 if heat.unit == SHARE else 1)
            if isinstance(cell, Estimate) and cell.value is not None
            else None
        )

    def tip(place: int) -> str:
        cell = heat.cells[place]
        if isinstance(cell, Estimate):
            return f"<b>{number(cell.value, heat.unit)}</b><br>95%: {interval(cell, heat.unit)}"
        return "Impossible" if cell else "Not played yet"

    xs, ys = [_label(x) for x in heat.xs], [_label(y) for y in heat.ys]
    codes = by_row(lambda place: _code(shown_as, 0, place))
    cells = {"x": xs, "y": ys, "z": by_row(value), "customdata": codes, "hovertext": by_row(tip)}
    look = {"type": "heatmap", "colorscale": "Viridis", "xgap": 2, "ygap": 2, "hoverinfo": "x+y+text"}
    bar = {"thickness": 10, "outlinewidth": 0, "ticksuffix": "%" if heat.unit == SHARE else ""}
    written = {"texttemplate": "%{z:.3~r}"} if len(xs) <= 10 else {}
    impossible = [divmod(place, len(ys)) for place, cell in enumerate(heat.cells) if isinstance(cell, str)]
    crosses = {"x": [xs[x] for x, _ in impossible], "y": [ys[y] for _, y in impossible], "mode": "markers"}
    crosses_look = {"marker": {"symbol": "x", "size": 10, "color": "@ink"}, "hoverinfo": "text", "text": "Impossible"}
    layout = _layout(heat.x_label, heat.y_label, 380)
    for axis in ("xaxis", "yaxis"):
        layout[axis] |= {"type": "category", "showgrid": False, "automargin": True}
    return {
        "data": [cells | look | written | {"colorbar": bar}, crosses | crosses_look],
        "layout": layout | {"showlegend": False},
    }
