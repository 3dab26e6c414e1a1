"""Tables that people edit, and files that they upload."""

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
class _Table:
    key: str
    value: object  # what the rows stand for
    first: Sequence[Cells]  # the rows that the editor began with, to which it reports its edits
    rows: Sequence[Cells]
    error: str = ""


def _edited(first: Sequence[Cells], edits: Mapping[str, Any]) -> list[Cells]:
    rows = [{**row, **edits["edited_rows"].get(n, {})} for n, row in enumerate(first) if n not in edits["deleted_rows"]]
    return [*rows, *edits["added_rows"]]


def table_control(
    key: str,
    value: Callable[[], object],
    rows: Sequence[Cells],
    columns: Mapping[str, Any],
    apply: Callable[[list[Row]], None],
) -> None:
    """An editor that the browser owns. It keeps its rows and its focus, blank and unfinished rows too, until something
    else changes what `value` returns; then it begins again from `rows`. `apply` gets the rows as a spreadsheet's."""
    import pandas as pd

    table: _Table | None = st.session_state.get(f"{key} table")
    if not table and (left := inherited(key)):
        table = st.session_state[f"{key} table"] = _Table(left[0], value(), left[1], left[1])
    elif not table or table.value != value():
        table = st.session_state[f"{key} table"] = _Table(f"{key}~{secrets.token_hex(3)}", value(), rows, rows)
    elif table.key not in st.session_state:  # it has been out of sight
        table.first = table.rows

    def edited(edits: Mapping[str, Any]) -> None:
        table.rows, table.error = _edited(table.first, edits), ""
        cells = [
            {name: "" if row.get(name) is None else str(row[name]).strip() for name in columns} for row in table.rows
        ]
        try:
            apply([Row(number, row) for number, row in enumerate(cells, 1) if any(row.values())])
        except InputError as error:
            table.error = str(error)
        table.value = value()

    frame = pd.DataFrame(table.first, columns=list(columns))
    heard = listen(key, table.key, table.first, _NO_EDITS, edited)
    st.data_editor(frame, column_config=columns, num_rows="dynamic", hide_index=True, key=table.key, on_change=heard)
    with st.container():
        if table.error:
            st.error(literal(table.error))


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
