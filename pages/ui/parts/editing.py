"""Grids that people edit, and files that they upload."""

import secrets
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import streamlit as st

from core.errors import InputError
from core.formats.sheets import Row
from pages.ui.bench.bench import Bench
from pages.ui.widgets.owned import inherited, listen
from pages.ui.widgets.pieces import literal

Cells = Mapping[str, Any]
_NO_EDITS: Cells = {"edited_rows": {}, "added_rows": [], "deleted_rows": []}


@dataclass
class _Grid:
    key: str
    value: object  # what the rows stand for
    first: Sequence[Cells]  # the rows that the editor began with, to which it reports its edits
    rows: Sequence[Cells]
    error: str = ""


def _edited(first: Sequence[Cells], edits: Mapping[str, Any]) -> list[Cells]:
    rows = [{**row, **edits["edited_rows"].get(n, {})} for n, row in enumerate(first) if n not in edits["deleted_rows"]]
    return [*rows, *edits["added_rows"]]


def grid_control(
    key: str,
    value: Callable[[], object],
    rows: Sequence[Cells],
    columns: Mapping[str, Any],
    apply: Callable[[list[Row]], None],
) -> None:
    """An editor that the browser owns. It keeps its rows and its focus, blank and unfinished rows too, until something
    else changes what `value` returns; then it begins again from `rows`. `apply` gets the rows as a spreadsheet's, and
    must check the numbers: give a column no step or bounds, which the editor would force on what is typed."""
    import pandas as pd

    grid: _Grid | None = st.session_state.get(f"{key} grid")
    if not grid and (left := inherited(key)):
        grid = st.session_state[f"{key} grid"] = _Grid(left[0], value(), left[1], left[1])
    elif not grid or grid.value != value():
        grid = st.session_state[f"{key} grid"] = _Grid(f"{key}~{secrets.token_hex(3)}", value(), rows, rows)
    elif grid.key not in st.session_state:  # it has been out of sight
        grid.first = grid.rows

    def edited(edits: Mapping[str, Any]) -> None:
        grid.rows, grid.error = _edited(grid.first, edits), ""
        cells = [
            {name: "" if row.get(name) is None else str(row[name]).strip() for name in columns} for row in grid.rows
        ]
        try:
            apply([Row(number, row) for number, row in enumerate(cells, 1) if any(row.values())])
        except InputError as error:
            grid.error = str(error)
        grid.value = value()

    frame = pd.DataFrame(grid.first, columns=list(columns))
    frame = frame.astype(dict.fromkeys(frame.select_dtypes("integer"), float))  # or a typed 3.5 would lose its point
    heard = listen(key, grid.key, grid.first, _NO_EDITS, edited)
    st.data_editor(frame, column_config=columns, num_rows="dynamic", hide_index=True, key=grid.key, on_change=heard)
    with st.container():
        if grid.error:
            st.error(literal(grid.error))


def upload(bench: Bench, label: str, name: str, take: Callable[[bytes], str]) -> None:
    """`take` gets a file once, as it arrives, and says what it did. It must change nothing if it raises."""
    key = bench.key(name)

    def arrived() -> None:
        if file := st.session_state[key]:
            try:
                bench.uploads[name] = take(file.getvalue())
            except InputError as error:
                bench.uploads[name] = error.with_traceback(None)

    if st.file_uploader(label, key=key, on_change=arrived) and (outcome := bench.uploads.get(name)):
        if isinstance(outcome, InputError):
            st.error(literal(f"{outcome} Nothing was changed."))
        else:
            st.success(literal(outcome))
