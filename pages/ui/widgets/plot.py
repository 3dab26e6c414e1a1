"""Every chart on every page goes through `show_charts`."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import streamlit as st

from core.analysis.charts import Chart, HeatMap
from core.analysis.drawing import CHART_STYLE
from core.analysis.drawing.heat import heat_map
from core.analysis.drawing.picks import clicked
from core.analysis.drawing.plot import plot
from core.markup import Markup, join, tag
from pages.ui.widgets.elements import component

_mount = component(Path(__file__).with_suffix(".js"), CHART_STYLE, isolated=False)  # page.css fades them


def _figure(chart: Chart | HeatMap, shown_as: int | None) -> Markup:
    if isinstance(chart, HeatMap):
        crossed = any(isinstance(cell, str) for cell in chart.cells)
        drawn, note = heat_map(chart, shown_as or 0), "A cross marks an impossible design." if crossed else ""
    elif chart.empty:
        drawn, note = tag("div", chart.if_empty, class_="pb-empty"), ""
    else:
        drawn, note = Markup(chart.picture) or plot(chart, shown_as), chart.note
    return tag("figure", tag("figcaption", chart.title), drawn, note and tag("small", note))


def show_charts(
    key: str,
    charts: Sequence[Chart | HeatMap],
    on_pick: Callable[[Any, str], None] | None = None,
    tiles: Markup | None = None,
    leads_to: str = "",
) -> None:
    """`on_pick` hears what a clicked point stands for, and in words which it was. `tiles` go above the charts.

    If a pick leaves the page, `leads_to` is the label of the button that a touch screen shows first.
    """

    def picked() -> None:
        code = st.session_state[key].picked
        if on_pick and isinstance(code, int) and (choice := clicked(charts, code)):
            on_pick(*choice)
            st.rerun()  # the whole page, even from within a fragment

    figures = [_figure(chart, place if on_pick else None) for place, chart in enumerate(charts)]
    html = join([tiles and tag("div", tiles, class_="pb-tiles"), figures])
    _mount(key=key, data={"html": str(html), "leads_to": leads_to}, on_picked_change=picked)
