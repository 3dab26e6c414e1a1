"""What matters: rank the settings by what a nudge to each one does."""

from functools import partial

import streamlit as st

from core.analysis.nudges import Effect, plan_nudges, rank_nudges, ranking_chart, sweepable
from core.analysis.rows import estimate_columns
from core.analysis.summary import measures
from core.engine.contract.design import Design
from core.engine.running.runner import Run, seconds_for
from core.formats.sheets import write_csv
from core.words import listed
from pages.ui.bench.bench import Bench
from pages.ui.tabs.experiment.sweep import games_control, metric_control, watched
from pages.ui.widgets.owned import remembered
from pages.ui.widgets.pieces import blind_spots, download, literal
from pages.ui.widgets.plot import show_charts
from pages.ui.widgets.tasks import work_on


def _draw(bench: Bench, design: Design, readings: bool, games: int, effects: list[Effect]) -> None:
    def sweep(place: int, where: str) -> None:
        bench.choose("sweep.vary", [sweepable(design, effects[place].nudge.changes)])
        bench.update(section="sweep")

    show_charts("ranking", [ranking_chart(design, effects, watched(bench, measures(design)).name, readings)], sweep)
    unused = listed(f"“{each.label}”" for each in effects if not each.differences)
    st.caption(
        f"Click a setting's bar to sweep it. {games:,} games each, with {design.table_in_words}"
        + ", or with the bots named where those make no use of it" * any(each.bot for each in effects)
        + literal(f". These changed no game for any cheap bot: {unused}." if unused else ".")
    )
    blind_spots(design)
    rows = [{"change": each.label, **estimate_columns(each.differences)} for each in effects if each.differences]
    download("Download as CSV", lambda: write_csv(rows), f"{design.game.name}-what-matters.csv")


def ranking_section(bench: Bench) -> None:
    design, seed = bench.design, bench.scene.seed
    grid, readings = st.grid(3, min_column_width=200), False
    with grid:
        metric_control(bench, measures(design))
        if any(setting.role == "reading" for setting in design.params.settings().values()):
            kinds = ("Settings", "Unclear rules")
            explained = "Nudge each setting by about a quarter, or switch each reading of an unclear rule."
            kind = remembered(
                bench, "ranking.kind", kinds[0], st.segmented_control, "Rank", kinds, required=True, help=explained
            )
            readings = kind == kinds[1]
        games = games_control(bench, "Games for each change", "ranking")
    seconds = seconds_for([Run((design,), games)]) * 3 * len(plan_nudges(design, readings))
    job = partial(rank_nudges, design, readings, games, seed)
    draw = partial(_draw, bench, design, readings, games)
    work_on(bench, "ranking", (design, readings, games, seed), job, draw, "Rank them", seconds)
