"""Sweep one or two settings."""

from collections.abc import Mapping
from functools import partial

import streamlit as st

from core import limits
from core.analysis.estimates import in_full
from core.analysis.extras import every_measure, extras_of, seconds_for_extras
from core.analysis.rows import per_point
from core.analysis.sweep import Point, in_order, plan_sweep, spaced, stall_warning, sweep, sweep_chart, value_shown
from core.engine.contract.design import Design
from core.engine.contract.metrics import Metric
from core.engine.contract.params import Setting, Value
from core.engine.running.runner import Run, seconds_for
from core.formats.results import watched
from core.formats.sheets import write_csv
from core.words import listed
from pages.ui.bench.bench import Bench
from pages.ui.tabs.experiment.asking import games_control, metric_control, open_on_a_question, variable
from pages.ui.widgets.owned import remembered
from pages.ui.widgets.pieces import blind_spots, download, literal
from pages.ui.widgets.plot import show_charts
from pages.ui.widgets.tasks import work_on

PICKED = "sweep.point"


def _values_control(bench: Bench, setting: Setting, points: int) -> list[Value]:
    options = in_order(setting)
    if not setting.numeric:
        return list(options)
    middle = min(range(len(options)), key=lambda place: abs(float(options[place]) - float(setting.default)))
    usual = (options[0], options[min(len(options) - 1, max(3 * middle, 12))])
    name, label = f"sweep.range.{setting.name}", f"{setting.label}: from and to"
    ends = remembered(bench, name, usual, st.select_slider, label, options, format_func=partial(value_shown, setting))
    low, high = sorted(map(options.index, ends))
    return spaced(options[low : high + 1], points)


def _in_words(settings: Mapping[str, Setting], point: Point) -> str:
    return listed(f"{settings[name].label} {value_shown(settings[name], each)}" for name, each in point.changes.items())


def _picked(bench: Bench, named: Mapping[str, Point], metric: Metric) -> None:
    """A tap on the chart only picks a point, since on a phone that is also how its figure is read."""
    with st.container(horizontal=True, vertical_alignment="bottom", gap="xsmall"):
        hint = "Click the chart, or choose here"
        name = remembered(bench, PICKED, None, st.selectbox, "A point", list(named), placeholder=hint, filter_mode=None)
        point = named.get(name or "")
        params = bench.game.params.checked(point.params) if point else bench.design.params
        label = "In use" if point and params == bench.design.params else "Adopt"
        st.button(label, key="adopt", on_click=bench.use, args=(params,), disabled=params == bench.design.params)
    with st.container():
        if point and metric.name in point.metrics:
            st.markdown(literal(f"{name}. {metric.label}: {in_full(point.metrics[metric.name], metric.unit)}."))


def _draw_sweep(bench: Bench, design: Design, games: int, points: list[Point]) -> None:
    metric, settings = watched(bench.scene, every_measure(design)), design.params.adjustable
    names = [_in_words(settings, point) for point in points]
    show_charts("sweep", [sweep_chart(design, points, metric)], lambda place, _: bench.choose(PICKED, names[place]))
    _picked(bench, {name: point for name, point in zip(names, points, strict=True) if not point.error}, metric)
    if warning := stall_warning(points):
        st.warning(literal(warning), icon=":material/warning:")
    st.caption(f"{games:,} games a point, all on the same deals, with {design.table_in_words}.")
    blind_spots(design)
    for error in list(dict.fromkeys(point.error for point in points if point.error))[:2]:
        st.caption(literal(f"Impossible: {bench.labelled(error)}"))
    download("Download as CSV", lambda: write_csv(per_point(points, games)), f"{design.game.name}-sweep.csv")


def sweep_section(bench: Bench) -> None:
    design, seed, settings = bench.design, bench.scene.seed, variable(bench.design)
    open_on_a_question(bench, "sweep")
    grid = st.grid(2, min_column_width=260)
    left, right = grid.container(), grid.container()
    with right:
        metric = metric_control(bench, every_measure(design))
        with st.container(horizontal=True, wrap=False):
            most = remembered(bench, "sweep.steps", 9, st.number_input, "Most values for each", 2, 50)
            games = games_control(bench, "Games at each point", "sweep")
    with left:
        names = remembered(
            bench, "sweep.vary", list(settings)[:1], st.multiselect, "Settings to vary", list(settings),
            format_func=lambda name: settings[name].label, max_selections=2,
            help="One setting gives a curve, and two a heat map.",
        )  # fmt: skip
        vary = {name: _values_control(bench, settings[name], most) for name in names}
    plan = [changed for _, changed in plan_sweep(design, vary) if changed]
    limits.TOTAL_GAMES.check(games * len(plan))
    sample = plan[:: len(plan) // 5 + 1]
    seconds = seconds_for([Run((each,), games) for each in sample]) * len(plan) / max(1, len(sample))
    also = [metric] if metric in extras_of(design) else []
    seconds += seconds_for_extras(design, also, games) * len(plan)
    job, draw = partial(sweep, design, vary, games, seed, also=also), partial(_draw_sweep, bench, design, games)
    work_on(bench, "sweep", (plan, games, seed, also), job, draw, f"Sweep {len(plan)} designs", seconds)
