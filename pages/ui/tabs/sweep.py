"""Sweep one or two settings, and rank which settings matter."""

from collections.abc import Mapping
from functools import partial

import streamlit as st

from core import limits
from core.analysis.estimates import Estimate
from core.analysis.rows import estimate_columns, per_point
from core.analysis.summary import measure, measures
from core.analysis.sweep import Point, plan_nudges, plan_sweep, rank_nudges, ranking_chart, sweep, sweep_chart
from core.engine.contract.design import Design
from core.engine.contract.params import Setting, Value, shown
from core.engine.running.runner import Run, seconds_for
from core.formats.sheets import write_csv
from core.words import listed
from pages.ui.bench import Bench
from pages.ui.owned import remembered
from pages.ui.plot import show_charts
from pages.ui.tasks import work_on
from pages.ui.widgets import download, literal


def metric_control(bench: Bench) -> str:
    metrics = measures(bench.design)
    names = list(dict.fromkeys([*bench.game.headlines, *metrics]))
    return remembered(
        bench, "metric", names[0], st.selectbox, "Figure to watch", names, format_func=lambda name: metrics[name].label
    )


def games_control(bench: Bench, label: str, name: str) -> int:
    usual = min(max(10, bench.scene.games // 5), limits.GAMES.most)
    return remembered(bench, f"{name}.games", usual, st.number_input, label, 1, limits.GAMES.most, step=500)


def _values_control(bench: Bench, setting: Setting, points: int) -> list[Value]:
    options = setting.options
    if not setting.numeric:
        return list(options)
    middle = options.index(setting.default)
    usual = (options[0], options[min(len(options) - 1, max(3 * middle, 12))])
    name, label = f"sweep.range.{setting.name}", f"{setting.label}: from and to"
    ends = remembered(bench, name, usual, st.select_slider, label, options, format_func=shown)
    low, high = sorted(ends)
    within = options[options.index(low) : options.index(high) + 1]
    return list(within[:: -(-(len(within) - 1) // max(points - 1, 1)) or 1])


def _draw_sweep(bench: Bench, design: Design, games: int, points: list[Point]) -> None:
    name = str(bench.scene.choices.get("metric"))
    metric = measure(design, name if name in measures(design) else design.game.headlines[0])

    def adopt(place: int) -> None:
        if place < len(points) and not points[place].error:
            bench.change(points[place].changes)

    show_charts("sweep", [sweep_chart(design, points, metric)], on_pick=adopt)
    st.caption(f"Click a point to adopt its settings. {games:,} games a point, all on the same deals.")
    for error in list(dict.fromkeys(point.error for point in points if point.error))[:2]:
        st.caption(literal(f"Impossible: {error}"))
    with st.container(horizontal=True, vertical_alignment="bottom"):
        labels = {n: listed(map(shown, point.changes.values())) for n, point in enumerate(points) if not point.error}
        place = st.selectbox("Or pick a point", list(labels), format_func=labels.__getitem__, width=200)
        st.button("Adopt", on_click=adopt, args=(place,), disabled=place is None)
        download("Download as CSV", lambda: write_csv(per_point(points, games)), f"{design.game.name}-sweep.csv")


def sweep_section(bench: Bench) -> None:
    design, seed = bench.design, bench.scene.seed
    settings = {name: setting for name, setting in design.params.settings().items() if setting.options}
    st.markdown("Try a range of values for one setting (a curve), or for two (a heat map).")
    grid = st.grid(2, min_column_width=260)
    left, right = grid.container(), grid.container()
    with right:
        metric_control(bench)
        with st.container(horizontal=True, wrap=False):
            most = remembered(bench, "sweep.steps", 9, st.number_input, "Most values for each", 2, 50)
            games = games_control(bench, "Games at each point", "sweep")
    with left:
        names = remembered(
            bench, "sweep.vary", list(settings)[:1], st.multiselect, "Settings to vary", list(settings),
            format_func=lambda name: settings[name].label, max_selections=2,
        )  # fmt: skip
        vary = {name: _values_control(bench, settings[name], most) for name in names}
    plan = [changed for _, changed in plan_sweep(design, vary) if changed]
    limits.TOTAL_GAMES.check(games * len(plan))
    sample = plan[:: len(plan) // 5 + 1]
    seconds = seconds_for([Run((each,), games) for each in sample]) * len(plan) / max(1, len(sample))
    job, draw = partial(sweep, design, vary, games, seed), partial(_draw_sweep, bench, design, games)
    work_on(bench, "sweep", (plan, games, seed), job, draw, f"Sweep {len(plan)} designs", seconds)


def _draw_ranking(bench: Bench, design: Design, readings: bool, effects: Mapping[str, Mapping[str, Estimate]]) -> None:
    name = str(bench.scene.choices.get("metric"))
    show_charts(
        "ranking",
        [ranking_chart(design, effects, name if name in measures(design) else design.game.headlines[0], readings)],
    )
    rows = [{"change": label, **estimate_columns(each)} for label, each in effects.items()]
    download("Download as CSV", lambda: write_csv(rows), f"{design.game.name}-what-matters.csv")


def ranking_section(bench: Bench) -> None:
    design, seed = bench.design, bench.scene.seed
    st.markdown("Nudge each setting by about a quarter, or switch each reading of an unclear rule, and see what moves.")
    grid, readings = st.grid(3, min_column_width=220), False
    if any(setting.role == "reading" for setting in design.params.settings().values()):
        kinds = ("Settings", "Unclear rules")
        with grid:
            kind = remembered(bench, "ranking.kind", kinds[0], st.segmented_control, "Rank", kinds, required=True)
        readings = kind == kinds[1]
    with grid:
        metric_control(bench)
        games = games_control(bench, "Games for each change", "ranking")
    seconds = seconds_for([Run((design,), games)]) * 2 * len(plan_nudges(design, readings))
    job, draw = partial(rank_nudges, design, readings, games, seed), partial(_draw_ranking, bench, design, readings)
    work_on(bench, "ranking", (design, readings, games, seed), job, draw, "Rank them", seconds)
