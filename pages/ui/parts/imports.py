"""Upload a spreadsheet, see what would be read from it, put that right, and only then take it."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any, TypeVar

import streamlit as st

from core.errors import InputError
from core.formats.imports.reading import Choices, Importer, Reading, columns_in_words, read_import
from core.formats.imports.tables import IGNORE
from pages.ui.bench.bench import Bench
from pages.ui.widgets.owned import control
from pages.ui.widgets.pieces import literal, show_grid

T = TypeVar("T")
MOST_SHOWN, MOST_COLUMNS = 100, 40
_ENCODINGS = {
    "cp1252": "Western (Windows)",
    "mac-roman": "Western (old Mac)",
    "cp1250": "Central European",
    "cp1251": "Cyrillic",
    "cp1253": "Greek",
    "cp1254": "Turkish",
    "cp932": "Japanese",
    "gb18030": "Chinese (simplified)",
    "big5": "Chinese (traditional)",
    "cp949": "Korean",
}
_BLANKS = {"zero": "A score of 0", "skip": "Not noted"}


@dataclass
class _Import:
    """One uploader's state. It is emptied by giving it a new key."""

    uploads: int = 0
    file_id: str = ""
    choices: Choices = field(default_factory=Choices)
    read_as: object = None  # all that the reading depends on
    reading: Reading[Any] | None = None
    outcome: str = ""
    refusal: str = ""

    def choose(self, **changes: Any) -> None:
        self.choices, self.refusal = replace(self.choices, **changes), ""

    def close(self, outcome: str = "") -> None:
        self.uploads, self.outcome, self.file_id, self.reading = self.uploads + 1, outcome, "", None


def _column_controls(key: str, state: _Import, reading: Reading[T], importer: Importer[T]) -> None:
    roles = [IGNORE, *(name for role in importer.roles for name in role.names)]
    columns = {table.key(column): column for table in reading.tables for column in table.columns if table.texts(column)}
    grid = st.grid(4, min_column_width=130)
    for name, column in list(columns.items())[:MOST_COLUMNS]:

        def assign(role: str | None, name: str = name) -> None:
            state.choose(columns={**state.choices.columns, name: role or IGNORE})

        role = state.choices.columns.get(name) or column.role or None
        with grid.container():
            label, offered = literal(column.name[:40]), list(dict.fromkeys([*roles, role or IGNORE]))
            control(
                f"{key}:{name}",
                role,
                assign,
                st.selectbox,
                label,
                offered,
                format_func=str.capitalize,
                placeholder="Not used",
                filter_mode=None,
            )


def _row_controls(key: str, state: _Import, reading: Reading[T]) -> None:
    lines = [
        (table, line) for table in reading.tables for line in table.grid.lines if line.number > table.header.number
    ]
    rows = {reading.row(table, line).key: ", ".join(line.texts)[:40] for table, line in lines}
    out = [row for row in rows if row in reading.skipped and not state.choices.rows.get(row)]

    def leave_out(chosen: list[str]) -> None:
        state.choose(rows={**state.choices.rows} | {row: row in out for row in set(chosen) ^ set(out)})

    control(
        f"{key}:rows",
        out,
        leave_out,
        st.multiselect,
        "Rows to leave out",
        list(rows),
        format_func=lambda row: f"{row}: {rows[row]}",
        placeholder="None",
    )


def _questions(key: str, state: _Import, reading: Reading[T]) -> None:
    """The choices that this file leaves open."""
    if len(reading.sheets) > 1 or (reading.sheets and not reading.tables):
        read = list(state.choices.sheets) or [table.grid.title for table in reading.tables]

        def pick(titles: list[str]) -> None:
            state.choose(sheets=titles, columns={}, rows={})

        control(
            f"{key}:sheets",
            read,
            pick,
            st.pills,
            "Sheets to read",
            reading.sheets,
            selection_mode="multi",
            format_func=literal,
        )
    if doubtful := reading.doubtful_rows:
        which = "them" if len(doubtful) > 1 else "it"
        with st.container(horizontal=True):
            for label, keep in ((f"Leave {which} out", False), (f"Read {which}", True)):
                rows = {**state.choices.rows} | dict.fromkeys(doubtful, keep)
                st.button(label, key=f"{key}:{doubtful[0]}:{keep}", on_click=state.choose, kwargs={"rows": rows})
    if reading.doubtful_encoding:
        control(
            f"{key}:encoding",
            state.choices.encoding or "cp1252",
            lambda encoding: state.choose(encoding=encoding),
            st.selectbox,
            "The file's alphabet",
            list(_ENCODINGS),
            format_func=_ENCODINGS.get,
            filter_mode=None,
        )
    if reading.blanks:
        control(
            f"{key}:blanks",
            reading.blanks,
            lambda blanks: state.choose(blanks=blanks),
            st.radio,
            "A blank score means",
            list(_BLANKS),
            format_func=_BLANKS.get,
            horizontal=True,
        )


def _preview(key: str, state: _Import, reading: Reading[T], importer: Importer[T]) -> None:
    if reading.result is None:
        st.warning(literal(f"{reading.problem} Nothing has been changed."), icon=":material/help:")
    else:
        st.markdown(f"**Found {importer.summary(reading.result)}.** Nothing has been changed yet.")
    account = [line for table in reading.tables for line in columns_in_words(table)]
    account += [*reading.skipped_in_words, *dict.fromkeys(note.text for note in reading.notes)]
    st.markdown("\n".join(f"- {literal(line)}" for line in account))
    _questions(key, state, reading)
    if reading.tables:
        needed = bool(reading.problem and not reading.doubtful_rows) or bool(state.choices.columns)
        with st.expander("Change the columns or rows", expanded=needed):
            _column_controls(key, state, reading, importer)
            _row_controls(key, state, reading)
    if reading.result is not None and (rows := importer.listing(reading.result)):
        with st.container(height=300 if len(rows) > 7 else "content", border=False):
            show_grid(list(rows[0]), [list(row.values()) for row in rows[:MOST_SHOWN]])
            if len(rows) > MOST_SHOWN:
                st.caption(f"And {len(rows) - MOST_SHOWN} more.")


def import_sheet(bench: Bench, label: str, name: str, importer: Importer[T], take: Callable[[T], str]) -> None:
    """`take` gets the result once the person agrees, and says what it did. If it raises it must change nothing."""
    state: _Import = st.session_state.setdefault(bench.key(f"{name} import"), _Import())
    if not (file := st.file_uploader(label, key=bench.key(f"{name}-{state.uploads}"))):
        if state.outcome:
            st.success(literal(state.outcome))
        return
    if file.file_id != state.file_id:
        state.file_id, state.choices, state.outcome, state.refusal = file.file_id, Choices(), "", ""
    if not state.reading or state.read_as != (file.file_id, state.choices, importer.roles):
        state.reading = read_import(file.getvalue(), importer, state.choices)
        state.read_as = file.file_id, state.choices, importer.roles
    key, reading = bench.key(f"{name}:{file.file_id}"), state.reading

    def agreed() -> None:
        if state.reading is reading:  # a second tap finds it closed
            try:
                state.close(take(reading.taken()))
            except InputError as error:
                state.refusal = f"{error} Nothing was changed."

    with st.container(border=True):
        _preview(key, state, reading, importer)
        if state.refusal:
            st.error(literal(state.refusal))
        with st.container(horizontal=True):
            if reading.result is not None:
                st.button(f"Use {importer.summary(reading.result)}", key=f"{key}:use", type="primary", on_click=agreed)
            st.button("Cancel", key=f"{key}:cancel", on_click=state.close)
