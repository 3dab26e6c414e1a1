"""Vesuvio's components: the board, the stacks as a table, and the equipment deck."""

from collections.abc import Mapping
from typing import cast

import streamlit as st

from core.formats.sheets import write_csv, write_xlsx
from core.games.vesuvio.rules import notation
from core.games.vesuvio.rules.params import VesuvioParams
from core.games.vesuvio.studies.spreadsheet import IMPORTER, stack_rows, stacks_from
from pages.ui.bench.bench import Bench
from pages.ui.games.vesuvio_board import board_editor
from pages.ui.games.vesuvio_deck import deck_editor
from pages.ui.parts.editing import grid_control
from pages.ui.parts.imports import import_sheet
from pages.ui.parts.sections import Sections
from pages.ui.widgets.pieces import download


def _apply(bench: Bench, changes: Mapping[str, str]) -> None:
    """A table's own mistake is told beside it. Settings that were in error before stay on their controls."""
    if not bench.draft:
        bench.design.changed(changes)
    bench.change(changes)


def _stacks(bench: Bench, params: VesuvioParams) -> None:
    columns = {
        "tier": st.column_config.SelectboxColumn("Tier", options=notation.TIERS),
        "name": st.column_config.TextColumn("Name", max_chars=notation.MAX_NAME),
        "value": st.column_config.NumberColumn("Value"),
        "count": st.column_config.NumberColumn("Count"),
    }
    grid_control(
        bench.key("stacks"),
        lambda: [bench.values[tier] for tier in notation.TIERS],
        stack_rows(params),
        columns,
        lambda rows: _apply(bench, dict.fromkeys(notation.TIERS, "none") | stacks_from(rows)),
    )


def _stones(bench: Bench) -> None:
    params = cast(VesuvioParams, bench.design.params)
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

    import_sheet(bench, "A spreadsheet of stones: CSV, Excel or ODS", "stacks", IMPORTER, take)


COMPONENTS: Sections = {
    "board": ("Board", board_editor),
    "stones": ("Stones", _stones),
    "equipment": ("Equipment", deck_editor),
}
