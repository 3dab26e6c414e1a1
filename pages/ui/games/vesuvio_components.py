"""Vesuvio's Components tab: the board with a live picture, and the stacks as a table."""

from collections.abc import Mapping
from typing import cast

import streamlit as st

from core.analysis.charts import Chart
from core.engine.playing.match import Match
from core.formats.sheets import Row, write_csv, write_xlsx
from core.games.vesuvio.rules import notation
from core.games.vesuvio.rules.params import VesuvioParams
from core.games.vesuvio.studies.drawing import board_picture
from core.games.vesuvio.studies.spreadsheet import IMPORTER, stack_rows, stacks_from
from pages.ui.bench import Bench
from pages.ui.controls import setting_control
from pages.ui.editing import table_control
from pages.ui.imports import import_sheet
from pages.ui.plot import show_charts
from pages.ui.widgets import download


def _apply(bench: Bench, changes: Mapping[str, str]) -> None:
    """A table's own mistake is told beside it. Settings that were in error before stay on their controls."""
    if not bench.draft:
        bench.design.changed(changes)
    bench.change(changes)


def _slopes(bench: Bench, params: VesuvioParams) -> None:
    labels = {"foot": "From square", "head": "Up to square", "squares": "Squares long"}
    columns = {name: st.column_config.NumberColumn(label, step=1) for name, label in labels.items()}
    st.markdown("**Slopes**")

    def apply(rows: list[Row]) -> None:
        slopes = [notation.Slope(*(row.whole(name, 1, 90) for name in labels)) for row in rows]
        _apply(bench, {"slopes": notation.write_slopes(slopes)})

    rows = [slope._asdict() for slope in params.slope_list]
    table_control(bench.key("slopes"), lambda: (bench.values["slopes"], bench.draft is None), rows, columns, apply)


def _stacks(bench: Bench, params: VesuvioParams) -> None:
    columns = {
        "tier": st.column_config.SelectboxColumn("Tier", options=notation.TIERS),
        "name": st.column_config.TextColumn("Name", max_chars=notation.MAX_NAME),
        "value": st.column_config.NumberColumn("Value", min_value=0, max_value=notation.MAX_WORTH, step=1),
        "count": st.column_config.NumberColumn("Count", min_value=0, max_value=notation.MAX_STONES, step=1),
    }
    table_control(
        bench.key("stacks"),
        lambda: [bench.values[tier] for tier in notation.TIERS],
        stack_rows(params),
        columns,
        lambda rows: _apply(bench, dict.fromkeys(notation.TIERS, "none") | stacks_from(rows)),
    )


def components_tab(bench: Bench) -> None:
    params = cast(VesuvioParams, bench.design.params)
    controls, picture = st.columns(2, gap="medium")
    with controls:
        st.subheader("The board", anchor=False)
        grid = st.grid(2, min_column_width=150)
        for names in (("tier_lengths",), ("rifts", "mines_1", "mines_2", "mines_4")):
            with grid.container():
                for name in names:
                    setting_control(bench, params.named(name), "components")
        _slopes(bench, params)
    with picture:
        tiles = Match(bench.design, bench.scene.seed).view().tiles
        note = (
            f"{params.squares} squares, {params.dirt} of them dirt. The tiles are shuffled for each game; this is "
            "one deal."
        )
        show_charts(
            "board",
            [Chart("What does the mountain look like?", "", "", [], note=note, picture=board_picture(params, tiles))],
        )

    st.subheader("The stones", anchor=False)
    table, files = st.columns(2, gap="medium")
    with files:
        st.markdown("Keep your cards in a spreadsheet: download these as a template, edit, and upload.")
        with st.container(horizontal=True):
            download("XLSX", lambda: write_xlsx(stack_rows(params), "Stacks"), "vesuvio-stacks.xlsx")
            download("CSV", lambda: write_csv(stack_rows(params)), "vesuvio-stacks.csv")
    with table:
        _stacks(bench, params)

    def take(stacks: dict[str, str]) -> str:
        _apply(bench, stacks)
        return f"The design has the file's {IMPORTER.summary(stacks)}. Undo puts the old ones back."

    import_sheet(bench, "Stacks, as CSV or XLSX", "stacks", IMPORTER, take)
