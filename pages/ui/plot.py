"""Every chart on every page goes through `show_charts`."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import streamlit as st

from core.analysis.charts import Chart, HeatMap
from core.analysis.estimates import number
from core.analysis.figures import chart_figure, heat_figure
from core.markup import Markup, tag
from pages.ui.server import PLOTLY_SCRIPT
from pages.ui.widgets import component

_mount = component(Path(__file__).with_suffix(".js"), isolated=False)  # Plotly's styles live in the document


def _figure(chart: Chart | HeatMap) -> dict[str, Any]:
    figure: dict[str, Any] = {"title": chart.title, "summary": chart.title, "note": "", "other": "", "plot": None}
    if isinstance(chart, HeatMap):
        return figure | {"plot": heat_figure(chart), "note": "A cross marks an impossible design."}
    if chart.picture or chart.empty:
        other = chart.picture or tag("div", chart.if_empty, class_="pb-empty")
        return figure | {"other": str(other), "note": chart.note if chart.picture else ""}
    points = list(chart.series[0].points.items())[:40]
    figures = "; ".join(f"{x}: {number(point.value, chart.unit, chart.signed)}" for x, point in points)
    sample = chart.sample + ("." if chart.spread else ", with 95% intervals.")
    return figure | {
        "plot": chart_figure(chart),
        "note": f"{chart.note} {sample}",
        "summary": f"{chart.title} {figures}",
    }


def show_charts(
    key: str,
    charts: Sequence[Chart | HeatMap],
    tiles: Markup | None = None,
    on_pick: Callable[[int], None] | None = None,
) -> None:
    """`tiles` are headline figures to set above the charts. `on_pick` hears what a clicked bar or point stands for."""

    def picked() -> None:
        if on_pick and isinstance(choice := st.session_state[key].picked, int) and choice >= 0:
            on_pick(choice)
            st.rerun()  # the whole page, even from within a fragment

    data = {"figures": [_figure(chart) for chart in charts], "tiles": str(tiles or ""), "source": PLOTLY_SCRIPT}
    _mount(key=key, data=data, on_picked_change=picked)
