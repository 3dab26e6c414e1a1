"""What matters: rank the settings by what a nudge to each one does."""

from functools import partial

import streamlit as st

from core.analysis.nudges import Effect, rank_nudges, ranking_chart, seconds_to_rank, sweepable
from core.analysis.rows import estimate_columns
from core.analysis.summary import measures
from core.engine.contract.design import Design
from core.formats.record import MAX_NAME
from core.formats.results import watched
from core.formats.sheets import write_csv
from core.words import listed
from pages.ui.bench.bench import Bench
from pages.ui.bench.designs import WITHOUT_MINE
from pages.ui.tabs.experiment.asking import games_control, metric_control
from pages.ui.widgets.owned import remembered
from pages.ui.widgets.pieces import blind_spots, download, literal
from pages.ui.widgets.plot import show_charts
from pages.ui.widgets.tasks import work_on


def _draw(bench: Bench, design: Design, readings: bool, games: int, effects: list[Effect]) -> None:
    def look_closer(place: int, where: str) -> None:
        """Sweep the setting. A change that is not one setting's is set beside the design in use, in Compare."""
        nudge = effects[place].nudge
        if name := sweepable(design, nudge.changes):
            bench.choose("sweep.vary", [name])
            bench.choose("metric", metric.name)
            bench.update(section="sweep")
        else:
            bench.choose(WITHOUT_MINE, False)
            bench.update(section="compare", variants={nudge.label[:MAX_NAME]: nudge.design})

    metric = watched(bench.scene, measures(design))
    show_charts("ranking", [ranking_chart(design, effects, metric.name, readings)], look_closer, leads_to="Look closer")
    said = f"Click a bar for a closer look. {games:,} games each, with {design.table_in_words}"
    if any(each.bot for each in effects):
        said += ", or with the bots named where those make no use of it"
    unused = listed(f"“{each.label}”" for each in effects if not each.differences)
    st.caption(literal(f"{said}. These changed no game for any cheap bot: {unused}." if unused else f"{said}."))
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
    seconds = seconds_to_rank(design, readings, games, seed)
    job = partial(rank_nudges, design, readings, games, seed)
    draw = partial(_draw, bench, design, readings, games)
    work_on(bench, "ranking", (design, readings, games, seed), job, draw, "Rank them", seconds)
