"""Upload a spreadsheet, see it with a role above each column, answer what is in doubt, and only then take it."""

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import TypeVar

import streamlit as st

from core.errors import InputError
from core.formats.imports.columns import IGNORE, Column, Sheet
from core.formats.imports.grids import Line
from core.formats.imports.questions import Choices, Question
from core.formats.imports.reading import Importer, Reading, read_import
from core.markup import Markup, tag
from pages.ui.bench.bench import Bench
from pages.ui.widgets.elements import component
from pages.ui.widgets.owned import control
from pages.ui.widgets.pieces import literal, show_grid

T = TypeVar("T")
MOST_CELLS = 2_000  # that are shown; all are read
_mount = component(Path(__file__).with_name("sheet_grid.js"))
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
    outcome: str = ""
    refusal: str = ""

    def choose(self, new: Choices) -> None:
        self.choices, self.refusal = self.choices | new, ""

    def begin_again(self, choices: Choices) -> None:
        self.choices, self.outcome, self.refusal = choices, "", ""

    def close(self, outcome: str = "") -> None:
        self.uploads, self.outcome, self.file_id = self.uploads + 1, outcome, ""


def _grid(sheet: Sheet, reading: Reading[T], roles: list[str]) -> tuple[Markup, int]:
    """Also the number of rows that are not shown. Any that are in question, or were skipped, get room first."""
    asked, lines = reading.asked, [line for line in sheet.grid.lines if line.number > sheet.header.number]
    columns = [each for each in sheet.columns if each.key in asked.columns or any(line[each.place] for line in lines)]
    by_need = sorted(lines, key=lambda at: (sheet.key(at) not in asked.rows, sheet.key(at) not in reading.skipped))
    shown = sorted(by_need[: MOST_CELLS // (len(columns) + 1)], key=lambda line: line.number)

    def looks(column: Column) -> str | None:
        return "asked" if column.key in asked.columns else None if column.used else "unused"

    def heading(column: Column) -> Markup:
        role = "" if column.key in asked.columns else column.role or IGNORE
        options = [
            tag("option", each.capitalize() or "Choose…", value=each, selected=each == role, disabled=not each)
            for each in dict.fromkeys([role, *roles] if role not in roles else roles)
        ]
        menu = tag("select", options, name=f"c{column.place}", data_key=column.key, aria_label=f"Role of {column.key}")
        return tag("th", menu, tag("bdi", (column.heading or column.key)[:80]), scope="col", class_=looks(column))

    def row(line: Line) -> Markup:
        read = (key := sheet.key(line)) not in reading.skipped
        tick = tag("input", type="checkbox", checked=read, name=f"r{key}", data_key=key, aria_label=f"Read row {key}")
        cells = [tag("td", tag("bdi", line[each.place][:80]), class_=looks(each)) for each in columns]
        its_looks = "asked" if key in asked.rows else None if read else "unused"
        return tag("tr", tag("th", tag("label", tick, line.number), scope="row"), cells, class_=its_looks)

    head = tag("thead", tag("tr", tag("th", aria_label="Row"), map(heading, columns)))
    return tag("table", head, tag("tbody", map(row, shown))), len(lines) - len(shown)


def _sheet(key: str, state: _Import, sheet: Sheet, reading: Reading[T], roles: list[str]) -> None:
    def chosen() -> None:
        if said := st.session_state[key].get("chosen"):
            state.choose(Choices(columns=said["columns"], rows=said["rows"]))

    if sheet.title:
        st.caption(literal(sheet.title))
    grid, more = _grid(sheet, reading, roles)
    _mount(key=key, data={"grid": str(grid)}, on_chosen_change=chosen)
    if more:
        st.caption(f"And {more:,} more, which are read in the same way.")


def _verdict(key: str, state: _Import, reading: Reading[T], importer: Importer[T]) -> None:
    """What was found, or else the question with its answers."""
    if reading.result is not None:
        st.markdown(f"**Found {importer.summary(reading.result)}.** Nothing has been changed yet.")
    else:
        st.warning(literal(reading.problem), icon=":material/help:")
    if isinstance(reading.problem, Question):
        with st.container(horizontal=True):
            for label, answer in reading.problem.answers.items():
                st.button(label, key=f"{key}:{answer.flags}", on_click=state.choose, args=(answer,))
    if len(reading.titles) > 1 or (reading.titles and not reading.sheets):
        control(
            f"{key}:sheets",
            list(state.choices.sheets) or [sheet.grid.title for sheet in reading.sheets],
            lambda titles: state.begin_again(Choices(titles)),
            st.pills,
            "Sheets to read",
            reading.titles,
            selection_mode="multi",
            format_func=literal,
        )


def _account(key: str, state: _Import, reading: Reading[T], importer: Importer[T]) -> None:
    if reading.account:
        st.caption("  \n".join(literal(note.text) for note in reading.account))

    def menu(label: str, now: str, options: dict[str, str], apply: Callable[[str], None]) -> None:
        if now:
            looks = {"format_func": options.get, "filter_mode": None, "width": 260}
            control(f"{key}:{label}", now, apply, st.selectbox, label, list(options), **looks)

    menu("The file's alphabet", reading.encoding, _ENCODINGS, lambda new: state.begin_again(Choices(encoding=new)))
    menu("A blank score means", reading.blanks, _BLANKS, lambda new: state.choose(Choices(blanks=new)))
    if reading.result is not None and (rows := importer.listing(reading.result)):
        with st.expander(f"The {importer.summary(reading.result)}, as read"):
            show_grid(list(rows[0]), [list(row.values()) for row in rows])


def import_sheet(bench: Bench, label: str, name: str, importer: Importer[T], take: Callable[[T], str]) -> None:
    """`take` gets the result once the person agrees, and says what it did. If it raises it must change nothing."""
    state: _Import = st.session_state.setdefault(bench.key(f"{name} import"), _Import())
    if not (file := st.file_uploader(label, key=bench.key(f"{name}-{state.uploads}"))):
        if state.outcome:
            st.success(literal(state.outcome))
        return
    if file.file_id != state.file_id:
        state.file_id = file.file_id
        state.begin_again(Choices())
    key, reading = bench.key(f"{name}:{file.file_id}"), read_import(file.getvalue(), importer, state.choices)

    def agreed() -> None:
        if state.file_id:  # a second tap finds it closed
            try:  # read afresh, for a choice that came with the tap
                state.close(take(read_import(file.getvalue(), importer, state.choices).taken()))
            except InputError as error:
                state.refusal = f"{error} Nothing was changed."

    with st.container(border=True):
        with st.container():
            _verdict(key, state, reading, importer)
        with st.container():
            for place, sheet in enumerate(reading.sheets):
                shown = hash((*state.choices.sheets, state.choices.encoding))  # other cells need a fresh grid
                _sheet(f"{key}:grid:{place}:{shown}", state, sheet, reading, importer.offered)
        with st.container():
            _account(key, state, reading, importer)
            if state.refusal:
                st.error(literal(state.refusal))
        with st.container(horizontal=True):
            if reading.result is not None:
                st.button(f"Use {importer.summary(reading.result)}", key=f"{key}:use", type="primary", on_click=agreed)
            st.button("Cancel", key=f"{key}:cancel", on_click=state.close)
