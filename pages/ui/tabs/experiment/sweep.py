"""Sweep one or two settings."""

from collections.abc import Mapping
from functools import partial

import streamlit as st

from core import limits
from core.analysis.extras import every_measure, extras_of, seconds_for_extras
from core.analysis.rows import per_point
from core.analysis.sweep import Point, in_order, plan_sweep, spaced, stall_warning, sweep, sweep_chart, value_shown
from core.engine.contract.design import Design
from core.engine.contract.metrics import Metric
from core.engine.contract.params import Setting, Value, shown
from core.engine.running.runner import Run, seconds_for
from core.formats.sheets import write_csv
from core.words import listed
from pages.ui.bench.bench import Bench
from pages.ui.widgets.owned import remembered
from pages.ui.widgets.pieces import blind_spots, download, literal
from pages.ui.widgets.plot import show_charts
from pages.ui.widgets.tasks import work_on


def watched(bench: Bench, metrics: Mapping[str, Metric]) -> Metric:
    return metrics.get(str(bench.scene.choices.get("metric"))) or metrics[bench.game.headlines[0]]


def metric_control(bench: Bench, metrics: Mapping[str, Metric]) -> str:
    names = list(dict.fromkeys([*bench.game.headlines, *metrics]))
    return remembered(
        bench, "metric", names[0], st.selectbox, "Figure to watch", names, format_func=lambda name: metrics[name].label
    )


def games_control(bench: Bench, label: str, name: str) -> int:
    usual = min(max(10, bench.scene.games // 5), limits.GAMES.most)
    return remembered(bench, f"{name}.games", usual, st.number_input, label, 1, limits.GAMES.most, step=500)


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


def _draw_sweep(bench: Bench, design: Design, games: int, points: list[Point]) -> None:
    metric = watched(bench, every_measure(design))

    def adopt(place: int, where: str = "") -> None:
        if place < len(points) and not points[place].error:
            bench.change(points[place].changes)

    show_charts("sweep", [sweep_chart(design, points, metric)], on_pick=adopt)
    if warning := stall_warning(points):
        st.warning(literal(warning), icon=":material/warning:")
    played = f"{games:,} games a point, all on the same deals, with {design.table_in_words}"
    st.caption(f"Click a point to adopt its settings. {played}.")
    blind_spots(design)
    for error in list(dict.fromkeys(point.error for point in points if point.error))[:2]:
        st.caption(literal(f"Impossible: {bench.labelled(error)}"))
    with st.container(horizontal=True, vertical_alignment="bottom"):
        labels = {n: listed(map(shown, point.changes.values())) for n, point in enumerate(points) if not point.error}
        place = st.selectbox("Or pick a point", list(labels), format_func=labels.__getitem__, width=200)
        st.button("Adopt", on_click=adopt, args=(place,), disabled=place is None)
        download("Download as CSV", lambda: write_csv(per_point(points, games)), f"{design.game.name}-sweep.csv")


def sweep_section(bench: Bench) -> None:
    design, seed = bench.design, bench.scene.seed
    settings = {name: setting for name, setting in design.params.adjustable.items() if setting.options}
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
    also = [metric] * (metric in extras_of(design))
    seconds += seconds_for_extras(design, also, games) * len(plan)
    job, draw = partial(sweep, design, vary, games, seed, also=also), partial(_draw_sweep, bench, design, games)
    work_on(bench, "sweep", (plan, games, seed, also), job, draw, f"Sweep {len(plan)} designs", seconds)
