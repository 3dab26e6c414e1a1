"""Real games, typed or uploaded, on the simulated distribution."""

from dataclasses import replace
from functools import partial
from typing import Any

import streamlit as st

from core.analysis.playtests import MOST_SIMULATED, Check, check_real_games
from core.engine.contract.metrics import SHARE
from core.engine.running.runner import seconds_for
from core.formats.playtest_sheet import playtest_template, read_playtests, real_games
from pages.ui.bench import Bench
from pages.ui.editing import edited_rows, editor_key, upload
from pages.ui.plot import show_charts
from pages.ui.tasks import work_on
from pages.ui.widgets import download, figure_cell, show_grid


def _draw(checks: list[Check]) -> None:
    for check in checks:
        st.markdown(f"**{check.observable.label}.** {check.verdict}")
        chart, table = st.columns([3, 2])
        with chart:
            show_charts(f"playtest-{check.observable.name}", [check.chart])
        with table.container(height=340, border=False):
            rows = [(each.game, each.value, figure_cell(each.at_or_below, SHARE)) for each in check.placings[:200]]
            show_grid(("Game", check.observable.label, "Simulated at or below it"), rows)


def playtests_section(bench: Bench) -> None:
    observables = bench.game.observables
    st.markdown("Played it for real, under these settings? Enter a row for each game, or upload a spreadsheet.")

    def take(data: bytes) -> None:
        games = read_playtests(bench.design, data)
        rows = [{each.name: " ".join(map(str, game.get(each.name, []))) for each in observables} for game in games]
        bench.kept["playtests"] = bench.kept["playtests typed"] = rows

    typing, uploading = st.columns([3, 2])
    with uploading:
        upload(bench, "Results, as CSV or XLSX", "playtests-file", take)
        download("Template", partial(playtest_template, bench.design), f"{bench.game.name}-playtests.csv")
    with typing:
        columns: dict[str, Any] = {
            each.name: st.column_config.TextColumn(
                f"{each.label}s, with spaces between" if each.per_player else each.label
            )
            for each in observables
        }
        if editor_key(bench, "playtests", bench.kept.get("playtests")) not in st.session_state:  # it was out of sight
            bench.kept["playtests"] = bench.kept.get("playtests typed") or [dict.fromkeys(columns, "")] * 3
        rows = edited_rows(bench, "playtests", bench.kept["playtests"], columns)
        bench.kept["playtests typed"] = [row.cells for row in rows]
    if real := real_games(bench.design, rows):
        run = replace(bench.run, designs=(bench.design,), games=min(bench.scene.games, MOST_SIMULATED))
        work_on(
            bench,
            "playtest checks",
            (run, real),
            partial(check_real_games, run, real),
            _draw,
            "Compare",
            seconds_for([run]),
        )
