"""Real games, typed or uploaded, on the simulated distribution."""

from dataclasses import replace
from functools import partial
from typing import Any

import streamlit as st

from core.analysis.playtests import MOST_SIMULATED, Check, check_real_games
from core.engine.contract.metrics import SHARE
from core.engine.running.runner import seconds_for
from core.formats.playtest_sheet import playtest_template, read_playtests, real_games
from core.formats.sheets import Row
from pages.ui.bench import Bench
from pages.ui.editing import table_control, upload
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

    def typed() -> list[dict[str, str]]:
        return [row for entry in reversed(bench.history.of("typed playtests")) for row in entry.body["rows"]]

    def store(rows: list[dict[str, str]]) -> None:
        for entry in (earlier := bench.history.of("typed playtests"))[1:]:
            bench.history.add("typed playtests", {"rows": []}, entry.id)
        bench.history.add("typed playtests", {"rows": rows}, earlier[0].id if earlier else "")

    def take(data: bytes) -> None:
        games = read_playtests(bench.design, data)
        rows = [{each.name: " ".join(map(str, game.get(each.name, []))) for each in observables} for game in games]
        store(typed() + rows)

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
        first = typed() or [dict.fromkeys(columns, "")] * 3
        table_control(bench.key("playtests"), typed, first, columns, lambda rows: store([row.cells for row in rows]))
    if real := real_games(bench.design, [Row(number, row) for number, row in enumerate(typed(), 1)]):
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
