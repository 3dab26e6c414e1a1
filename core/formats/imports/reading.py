"""Read a spreadsheet: fill in the roles that are certain, ask about the rest, and keep an account of what was done."""

import re
from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, field
from shlex import quote
from typing import Any, Generic, NamedTuple, TypeVar

from core.errors import InputError, quoted, settled_by, unknown
from core.formats.imports.columns import IGNORE, Column, Role, Sheet, assign, folded, sheet_in
from core.formats.imports.grids import NO_RESULT, Grid, column_letter, grids_in
from core.formats.imports.questions import Choices, Question, ask_about_columns, ask_about_rows, few
from core.formats.imports.sifting import SUMS, doubtful_lines, is_prose, surely_not_data
from core.formats.kinds import Kind, refuse_other_kinds
from core.formats.reading import encoding_of, is_workbook
from core.formats.sheets import Row

T = TypeVar("T")
_ERROR = re.compile(r"#(N/A|REF!|VALUE!|DIV/0!|NAME\?|NUM!|NULL!|SPILL!|CALC!|ERROR!)|Err:\d{3}|" + NO_RESULT)


class Note(NamedTuple):
    text: str
    flag: str = ""  # how to change it, on the command line


@dataclass
class Reading(Generic[T]):
    """As far as the reading got. It has a result, or else a problem."""

    choices: Choices
    titles: list[str] = field(default_factory=list)  # of every sheet of a workbook
    sheets: list[Sheet] = field(default_factory=list)  # those that were read
    skipped: dict[str, str] = field(default_factory=dict)  # a row's key -> why
    notes: list[Note] = field(default_factory=list)
    encoding: str = ""  # if it is open to doubt
    blanks: str = ""  # what blank scores were taken for, if there are any
    result: T | None = None
    problem: InputError | None = None

    def taken(self) -> T:
        if self.problem:
            raise self.problem
        assert self.result is not None
        return self.result

    @property
    def asked(self) -> Choices:
        """Has the keys of the columns and rows that are in question."""
        return self.problem.about if isinstance(self.problem, Question) else Choices()

    @property
    def account(self) -> list[Note]:
        rows: dict[str, list[str]] = {}
        for key, why in sorted(self.skipped.items(), key=lambda skip: (len(skip[0]), skip[0])):
            rows.setdefault(why, []).append(key)
        skips = [Note(f"Skipped {'rows' if keys[1:] else 'row'} {few(keys)}: {why}.") for why, keys in rows.items()]
        return [*skips, *dict.fromkeys(self.notes)]


class Importer(ABC, Generic[T]):
    """One kind of spreadsheet."""

    roles: Sequence[Role]
    foreign_headings: tuple[str, ...]  # patterns that together show a sheet to be of another kind
    foreign: tuple[str, str]  # what is said of it, and the advice for the command line

    @property
    def offered(self) -> list[str]:
        return [IGNORE, *(f"{r.name} {seat or ''}".strip() for r in self.roles for seat in range(r.seats + 1))]

    def belong_together(self, titles: Sequence[str]) -> bool:
        """Whether sheets with these titles are surely parts of one list."""
        return False

    @abstractmethod
    def is_remark(self, row: Row) -> bool:
        """Whether a row with nothing but words in one cell can be passed over."""

    @abstractmethod
    def settle(self, sheet: Sheet, reading: Reading[T]) -> None:
        """Give roles to the columns that their cells make certain, and ask about any other that may matter."""

    @abstractmethod
    def build(self, rows: Sequence[tuple[Sheet, list[Row]]], reading: Reading[T]) -> T: ...

    @abstractmethod
    def summary(self, result: T) -> str:
        """Such as "29 stones"."""

    @abstractmethod
    def listing(self, result: T) -> list[dict[str, Any]]:
        """The result as rows to show."""


def _chosen_sheets(grids: Sequence[Grid], importer: Importer[T], reading: Reading[T]) -> list[Sheet]:
    if reading.choices.sheets:
        titled = {grid.title.strip().casefold(): grid for grid in grids if grid.title}
        names = dict.fromkeys(name.strip().casefold() for name in reading.choices.sheets)
        if stranger := next((name for name in names if name not in titled), None):
            raise unknown("sheet", stranger, reading.titles)
        return [sheet_in(titled[name], importer.roles) for name in names if name]
    if not (sheets := [sheet_in(grid, importer.roles) for grid in grids if grid.lines]):
        raise InputError("The file has no filled cells.")
    sheets = [sheet for sheet in sheets if sheet.header.cells] or sheets
    sheets = [sheet for sheet in sheets if any(column.used for column in sheet.columns)] or sheets
    sheets = [sheet for sheet in sheets if sheet.lines] or sheets[:1]
    visible = [sheet for sheet in sheets if not sheet.grid.hidden]
    titles = [sheet.grid.title for sheet in visible or sheets]
    if len(visible) == 1 or (visible and importer.belong_together(titles)):
        return visible
    named = few([quoted(title) for title in titles])
    cause = f"The sheets {named} could each be meant" if visible else f"The headings are in {named}, which is hidden"
    raise settled_by(f"{cause}. Choose which to read.", f"Pass --sheet {quote(titles[0])}, once for each to read.")


def _follow_choices(reading: Reading[T], importer: Importer[T]) -> None:
    columns = [column for sheet in reading.sheets for column in sheet.columns]
    for key, given in reading.choices.columns.items():
        if (role := given.strip().casefold().replace("_", " ")) not in importer.offered:
            raise unknown("role", role, importer.offered)
        named = [column for column in columns if column.heading.casefold() == key.strip().casefold()]
        named += [column for column in columns if column.key == key]
        if not (named := named or [each for each in columns if column_letter(each.place) == key.strip().upper()]):
            raise unknown("column", key, dict.fromkeys(column.key for column in columns))
        for column in named:
            column.role, column.chosen, column.rank = role, True, -1
    keys = {sheet.key(line) for sheet in reading.sheets for line in sheet.lines}
    if strangers := sorted(reading.choices.rows.keys() - keys):
        form = "SHEET!NUMBER" if len(reading.sheets) > 1 else "its number"
        raise InputError(f"Unknown row {quoted(strangers[0])}. Name a filled row under the headings, by {form}.")


def _sift(sheet: Sheet, importer: Importer[T], reading: Reading[T]) -> list[Column]:
    """Skip the lines that are surely not data. Returns the columns of numbers."""
    numeric = sheet.having(*(role.name for role in importer.roles if role.numeric))
    for line in sheet.lines:
        if (key := sheet.key(line)) in reading.choices.rows:
            why = "" if reading.choices.rows[key] else "left out by choice"
        elif not (why := surely_not_data(sheet, line)) and is_prose(sheet, line, numeric):
            why = "only a remark" if importer.is_remark(sheet.row(line)) else ""
        if why:
            reading.skipped[key] = why
    sheet.lines = [line for line in sheet.lines if sheet.key(line) not in reading.skipped]
    return numeric


def _rows(sheet: Sheet, importer: Importer[T], reading: Reading[T]) -> list[Row]:
    headings = [folded(text) for text in sheet.header.texts]
    foreign = all(any(re.fullmatch(each, text) for text in headings) for each in importer.foreign_headings)
    if foreign and not any(column.chosen for column in sheet.columns):
        raise settled_by(*importer.foreign)
    above = [line for line in sheet.grid.lines if line.number < sheet.header.number]
    reading.skipped |= {sheet.key(line): "above the headings" for line in above}
    for role in (each for each in importer.roles if each.seats or not each.several):  # Score is surer than Points
        for column in (rivals := sheet.having(role.name)):
            if any(other.role == column.role and other.rank < column.rank for other in rivals):
                assign([column], IGNORE)
    _sift(sheet, importer, reading)
    importer.settle(sheet, reading)
    numeric = _sift(sheet, importer, reading)  # settling may have found more columns of numbers
    used = [column for column in sheet.columns if column.used]
    for role in (each for each in importer.roles if not each.several):
        if len(keys := [column.key for column in sheet.having(role.name)]) > 1:
            text = f"{few([quoted(key) for key in keys])} cannot all be {role.name}. Ignore all but one."
            raise settled_by(text, f"Pass --column {quote(f'{keys[1]}={IGNORE}')}, or the same for another.")
    doubts = [each for each in doubtful_lines(sheet, numeric) if sheet.key(each[0]) not in reading.choices.rows]
    if doubts and doubts[-1][1] == SUMS:  # only a last line is given that reason
        reading.skipped[sheet.key(sheet.lines.pop())] = doubts.pop()[1]
    if doubts:
        ask_about_rows([sheet.row(line) for line, why in doubts if why == doubts[0][1]], doubts[0][1])
    rows = []
    for row in map(sheet.row, sheet.lines):
        if sheet.header.cells and not sheet.grid.title:
            beyond = [each for each in sheet.columns[len(sheet.header.cells) :] if row.line[each.place]]
            text = f"{row.place} has more cells than the headings, under {{}}. Text with a comma needs quotes round it."
            ask_about_columns([each for each in beyond if not each.used], text)
        for column in [each for each in used if _ERROR.fullmatch(row.line[each.place])]:
            if (text := row.line[column.place]) != NO_RESULT:
                raise row.error(f"its {column.role} is the formula error {text}.")
            raise row.error(f"its {column.role} is a formula with no saved result. Open the file and save it again.")
        if any(row.line[column.place] for column in used):
            rows.append(row)
        else:
            reading.skipped[row.key] = "nothing in the columns that are used"
    return rows


def read_import(data: bytes, importer: Importer[T], choices: Choices | None = None) -> Reading[T]:
    reading: Reading[T] = Reading(choices or Choices())
    try:
        reading.encoding = reading.choices.encoding
        refuse_other_kinds(data, Kind.SHEET)
        grids = grids_in(data, reading.encoding)
        if not (is_workbook(data) or data.isascii() or reading.encoding) and encoding_of(data) == "cp1252":
            reading.encoding = "cp1252"
            text = "The file is not Unicode, and was read as Windows-1252 (Western). Check the letters of its names."
            reading.notes.append(Note(text, "Pass another with --encoding, such as cp1251 or mac-roman."))
        reading.titles = [grid.title for grid in grids if grid.title]
        reading.sheets = _chosen_sheets(grids, importer, reading)
        for sheet in reading.sheets:
            sheet.title = sheet.grid.title if reading.sheets[1:] else ""
        read = {sheet.grid.title for sheet in reading.sheets}
        if others := [quoted(grid.title) for grid in grids if grid.title not in read]:
            reading.notes.append(Note(f"Sheets not read: {few(others)}.", "Choose sheets with --sheet."))
        _follow_choices(reading, importer)
        reading.result = importer.build([(each, _rows(each, importer, reading)) for each in reading.sheets], reading)
    except InputError as error:
        reading.problem = error
    return reading
