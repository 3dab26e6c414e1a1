"""Tables that people edit, and files that they upload."""

import zlib
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import streamlit as st

from core.errors import InputError
from core.formats.sheets import Row
from pages.ui.bench import Bench
from pages.ui.widgets import literal


def editor_key(bench: Bench, name: str, rows: object) -> str:
    """New rows make a new editor, with no edits left over."""
    return bench.key(f"{name}-{zlib.crc32(repr(rows).encode()):x}")


def edited_rows(bench: Bench, name: str, rows: Sequence[Mapping[str, Any]], columns: Mapping[str, Any]) -> list[Row]:
    """The rows as edited, in the form that a spreadsheet's take, without the blank ones."""
    import pandas as pd

    frame = pd.DataFrame(rows, columns=list(columns))
    edited = st.data_editor(
        frame, column_config=columns, num_rows="dynamic", hide_index=True, key=editor_key(bench, name, rows)
    )
    cells = [
        {column: "" if pd.isna(cell) else str(cell).strip() for column, cell in row.items()}
        for row in edited.to_dict("records")
    ]
    return [Row(number, row) for number, row in enumerate(cells, 1) if any(row.values())]


def upload(bench: Bench, label: str, name: str, take: Callable[[bytes], None]) -> None:
    """`take` gets a file once, as it arrives. It must change nothing if it raises."""
    key = bench.key(name)

    def arrived() -> None:
        if file := st.session_state[key]:
            try:
                take(file.getvalue())
                bench.kept[name] = ""
            except InputError as error:
                bench.kept[name] = f"{error} Nothing was changed."

    if st.file_uploader(label, key=key, on_change=arrived):
        if error := bench.kept.get(name):
            st.error(literal(error))
        else:
            st.success("Opened.")
