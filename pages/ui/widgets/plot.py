"""Every chart on every page goes through `show_charts`."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import streamlit as st

from core.analysis.charts import Chart, HeatMap
from core.analysis.estimates import number
from core.analysis.figures import chart_figure, clicked, heat_figure
from core.direction import isolated
from core.formats.vendor import PLOTLY
from core.markup import Markup, tag
from pages.ui.widgets.elements import component
from pages.ui.widgets.plotly_early import LOADER
from pages.ui.widgets.served import served

_mount = component(Path(__file__).with_suffix(".js"), LOADER, isolated=False)  # Plotly's styles live in the document


def _figure(chart: Chart | HeatMap, shown_as: int | None) -> dict[str, Any]:
    figure: dict[str, Any] = {"title": chart.title, "summary": chart.title, "note": "", "other": "", "plot": None}
    if isinstance(chart, HeatMap):
        crossed = any(isinstance(cell, str) for cell in chart.cells)
        return figure | {
            "plot": heat_figure(chart, shown_as or 0),
            "note": "A cross marks an impossible design." if crossed else "",
        }
    if chart.picture or chart.empty:
        other = chart.picture or tag("div", chart.if_empty, class_="pb-empty")
        return figure | {"other": str(other), "note": chart.note if chart.picture else ""}
    points = list(chart.series[0].points.items())[:40]
    figures = "; ".join(f"{x}: {number(point.value, chart.unit, chart.signed)}" for x, point in points)
    summary = f"{chart.title} {figures}. {chart.sample}."
    return figure | {"plot": chart_figure(chart, shown_as), "note": chart.note, "summary": summary}


def _in_order(part: Any) -> Any:
    """A figure in which no name can reorder a title, a label or a tip."""
    if isinstance(part, dict):
        return {key: _in_order(each) for key, each in part.items()}
    if isinstance(part, list):
        return [_in_order(each) for each in part]
    return isolated(part) if isinstance(part, str) else part


def show_charts(
    key: str,
    charts: Sequence[Chart | HeatMap],
    on_pick: Callable[[Any, str], None] | None = None,
    tiles: Markup | None = None,
) -> None:
    """`on_pick` hears what a clicked point stands for, and in words which it was. `tiles` go above the charts."""

    def picked() -> None:
        code = st.session_state[key].picked
        if on_pick and isinstance(code, int) and (choice := clicked(charts, code)):
            on_pick(*choice)
            st.rerun()  # the whole page, even from within a fragment

    figures = [_in_order(_figure(chart, place if on_pick else None)) for place, chart in enumerate(charts)]
    _mount(
        key=key, data={"figures": figures, "tiles": str(tiles or ""), "source": served(PLOTLY)}, on_picked_change=picked
    )
