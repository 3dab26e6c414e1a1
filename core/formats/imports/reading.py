"""Read a spreadsheet, guessing only where that is safe, and keep an account of it for the person to check."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from shlex import quote
from typing import Any, Generic, NamedTuple, TypeVar

from core.errors import InputError, quoted, settled_by, unknown
from core.formats.imports.grids import Grid, Line, grids_in, is_workbook
from core.formats.imports.sifting import (
    A_TOTAL,
    Sums,
    heads_what_was_cut,
    is_prose,
    marked_as_cut,
    odd_label,
    surely_not_data,
)
from core.formats.imports.tables import IGNORE, Column, Role, Table, prefer_surest, table_in
from core.formats.kinds import Kind, refuse_other_kinds
from core.formats.reading import encoding_of
from core.formats.sheets import Row
from core.words import counted, listed

T = TypeVar("T")
_REMARK = "only a remark"


@dataclass(frozen=True)
class Choices:
    """What the person has settled. Whatever is left empty is worked out."""

    sheets: Sequence[str] = ()
    columns: Mapping[str, str] = field(default_factory=dict)  # a heading or a letter -> its role, or IGNORE
    rows: Mapping[str, bool] = field(default_factory=dict)  # a row's key -> whether to read it
    encoding: str = ""
    blanks: str = ""  # what a blank score means: "zero" or "skip"


class Note(NamedTuple):
    text: str
    flag: str = ""  # how to change it, on the command line


@dataclass
class Reading(Generic[T]):
    """As far as the reading got. It has a result, or else a problem."""

    choices: Choices
    sheets: list[str] = field(default_factory=list)  # every sheet of a workbook
    tables: list[Table] = field(default_factory=list)  # of the sheets that were read
    skipped: dict[str, str] = field(default_factory=dict)  # a row's key -> why
    notes: list[Note] = field(default_factory=list)
    doubtful_rows: Sequence[str] = ()  # the keys of rows that only the person can judge
    doubtful_encoding: bool = False
    blanks: str = ""  # what blank scores were taken for, if there are any
    result: T | None = None
    problem: InputError | None = None

    def row(self, table: Table, line: Line) -> Row:
        cells = {column.role: line[column.place].text for column in table.columns if column.role}
        return Row(line.number, cells, table.grid.title * (len(self.tables) > 1))

    def skip(self, row: Row, why: str) -> None:
        self.skipped[row.key] = why

    def question(self, rows: Sequence[Row], cause: str) -> InputError:
        self.doubtful_rows = [row.key for row in rows]
        skip, keep = (" ".join(f"--{flag}-row {quote(row.key)}" for row in rows) for flag in ("skip", "keep"))
        others = f" The same goes for {counted(len(rows) - 1, 'more row')}." * (len(rows) > 1)
        return settled_by(str(rows[0].error(cause + others)), f"Pass {skip} or {keep}.")

    def taken(self) -> T:
        if self.problem:
            raise self.problem
        assert self.result is not None
        return self.result

    @property
    def skipped_in_words(self) -> list[str]:
        rows: dict[str, list[str]] = {}
        for key, why in self.skipped.items():
            rows.setdefault(why, []).append(key)
        lines = []
        for why, keys in rows.items():
            named = listed(keys if len(keys) <= 8 else [*keys[:7], f"{len(keys) - 7} more"])
            lines.append(f"Skipped row{'s' * (len(keys) > 1)} {named}: {why}.")
        return lines


class Importer(ABC, Generic[T]):
    """One kind of spreadsheet."""

    kind: Kind
    roles: Sequence[Role]
    headings: str  # an example

    def belong_together(self, titles: Sequence[str]) -> bool:
        """Whether sheets with these titles are surely parts of one list."""
        return False

    @abstractmethod
    def settle(self, table: Table, reading: Reading[T]) -> None:
        """Finish giving the columns their roles, or refuse the table."""

    def is_remark(self, row: Row) -> bool:
        """Whether a row with nothing but words in one cell can be passed over."""
        return True

    @abstractmethod
    def build(self, rows: Sequence[tuple[Table, Row]], reading: Reading[T]) -> T: ...

    @abstractmethod
    def summary(self, result: T) -> str:
        """Such as "29 stones"."""

    @abstractmethod
    def listing(self, result: T) -> list[dict[str, Any]]:
        """The result as rows to show."""


def column_flag(table: Table, column: Column, role: str) -> str:
    return f"--column {quote(f'{table.key(column)}={role}')}"


def _chosen_tables(grids: Sequence[Grid], importer: Importer[T], reading: Reading[T]) -> list[Table]:
    found = {grid.title: table_in(grid, importer.roles) for grid in grids}
    headless = f"No row of column headings was found. Put one on top, such as: {importer.headings}."
    if reading.choices.sheets:
        titles, tables = {title.strip().casefold(): title for title in found if title}, []
        for name in dict.fromkeys(name.strip().casefold() for name in reading.choices.sheets):
            if name not in titles:
                raise unknown("sheet", name, reading.sheets)
            if not (table := found[titles[name]]):
                raise InputError(f"Sheet {quoted(titles[name])}: {headless}")
            tables.append(table)
        return tables
    if not (tables := [table for table in found.values() if table]):
        raise InputError(headless)
    tables = [table for table in tables if not all(column.role == "" for column in table.columns)] or tables
    tables = [table for table in tables if table.lines] or tables[:1]
    visible = [table for table in tables if not table.grid.hidden]
    if len(visible) == 1 or (visible and importer.belong_together([table.grid.title for table in visible])):
        return visible
    names = [table.grid.title for table in visible or tables]
    shown = listed(map(quoted, names))
    cause = (
        f"The sheets {shown} could each be meant." if visible else f"The only headings are in {shown}, which is hidden."
    )
    raise settled_by(f"{cause} Choose which to read.", f"Pass --sheet {quote(names[0])}, once for each sheet to read.")


def _follow_choices(tables: Sequence[Table], importer: Importer[T], choices: Mapping[str, str]) -> None:
    roles = [IGNORE, *(name for role in importer.roles for name in role.names)]
    columns = [column for table in tables for column in table.columns]
    for key, given in choices.items():
        if (role := given.strip().casefold().replace("_", " ")) not in roles:
            raise unknown("role", role, roles)
        named = [column for column in columns if column.heading.casefold() == key.strip().casefold()]
        if not (named := named or [column for column in columns if column.letter == key.strip().upper()]):
            raise unknown("column", key, dict.fromkeys(column.name for column in columns))
        for column in named:
            column.role, column.chosen = "" if role == IGNORE else role, True


def _numeric(table: Table, importer: Importer[T]) -> list[Column]:
    return [column for role in importer.roles if role.numeric for column in table.having(role.name)]


def _drop_all_but_data(table: Table, importer: Importer[T], reading: Reading[T]) -> None:
    numeric = _numeric(table, importer)
    for line in table.grid.lines:
        if line.number < table.header.number:
            reading.skip(reading.row(table, line), "above the headings")
    for line in table.lines:
        row = reading.row(table, line)
        if row.key in reading.choices.rows:
            why = "" if reading.choices.rows[row.key] else "left out by choice"
        else:
            remark = is_prose(table, line, numeric) and importer.is_remark(row)
            why = surely_not_data(table, line, numeric) or _REMARK * remark
        if why:
            reading.skip(row, why)
    table.lines = [line for line in table.lines if reading.row(table, line).key not in reading.skipped]


def _ask_about_doubtful_rows(table: Table, importer: Importer[T], reading: Reading[T]) -> None:
    numeric = _numeric(table, importer)
    serials = [column for role in importer.roles if role.serial for column in table.having(role.name)]
    above: list[Line] = []
    cut: dict[str, list[Row]] = {}  # by how that is shown
    whole, part, under = Sums(numeric), Sums(numeric), ""  # a part begins after a skipped line, such as a subtotal
    after_total = False
    for line in (line for line in table.grid.lines if line.number > table.header.number):
        row = reading.row(table, line)
        if why := reading.skipped.get(row.key):
            part, after_total = Sums(numeric), why in A_TOTAL and bool(above)
            under = f"under {quoted(line.texts[0])}" * heads_what_was_cut(line) if why == _REMARK else under
            continue
        if row.key not in reading.choices.rows:
            if any(sums.could_be(line, line is table.lines[-1]) for sums in (whole, part)):
                raise reading.question([row], "its numbers sum up the rows above, so it may be a total.")
            if after_total and above[0][0].text and not line[0].text:
                raise reading.question([row], "it has no label, and is under a total, so it may be a summary.")
            if label := odd_label(line, above, serials):
                raise reading.question([row], f"{quoted(label)} is unlike the labels above, so it may be a summary.")
            if mark := under or marked_as_cut(table, line):
                cut.setdefault(mark, []).append(row)
        above.append(line)
        after_total &= not reading.choices.rows.get(row.key) and not line[0].text
        whole.add(line)
        part.add(line)
    for mark, rows in cut.items():
        raise reading.question(rows, f"it is {mark}, so it may not count.")


def _checked_rows(table: Table, reading: Reading[T]) -> list[tuple[Table, Row]]:
    used = [column for column in table.columns if column.role]
    for column in used:
        if rival := next((other for other in used if other.role == column.role and other is not column), None):
            both = listed(quoted(table.key(each)) for each in (column, rival))
            raise settled_by(
                f"Two columns could be {column.role}: {both}. Say which to ignore.",
                f"Pass {column_flag(table, rival, IGNORE)}, or the same for the other.",
            )
    rows = []
    for line in table.lines:
        row = reading.row(table, line)
        if any(cell.text for cell in line.cells[len(table.columns) :]):
            raise InputError(f"{row.place} has more cells than the headings. Put quotes round text that has a comma.")
        if faulty := next((column for column in used if line[column.place].fault), None):
            raise row.error(f"its {faulty.role} {line[faulty.place].fault}.")
        if any(row.cells.values()):
            rows.append((table, row))
        else:
            reading.skip(row, "nothing in the columns that are used")
    return rows


def _note_the_encoding(data: bytes, reading: Reading[T]) -> None:
    if not (is_workbook(data) or data.isascii() or reading.choices.encoding) and encoding_of(data) == "cp1252":
        reading.doubtful_encoding = True
        text = "The file is not Unicode, and was read as Windows-1252 (Western). Check the letters of its names."
        reading.notes.append(Note(text, "Pass another with --encoding, such as cp1251 or mac-roman."))


def read_import(data: bytes, importer: Importer[T], choices: Choices | None = None) -> Reading[T]:
    reading: Reading[T] = Reading(choices or Choices())
    try:
        refuse_other_kinds(data, importer.kind)
        reading.doubtful_encoding = bool(reading.choices.encoding)
        grids = grids_in(data, reading.choices.encoding)
        _note_the_encoding(data, reading)
        reading.sheets = [grid.title for grid in grids if grid.title]
        reading.tables = _chosen_tables(grids, importer, reading)
        read = [table.grid for table in reading.tables]
        if others := [f"{quoted(grid.title)}{' (hidden)' * grid.hidden}" for grid in grids if grid not in read]:
            reading.notes.append(Note(f"Sheets not read: {listed(others)}.", "Choose sheets with --sheet."))
        _follow_choices(reading.tables, importer, reading.choices.columns)
        keys = [reading.row(table, line).key for table in reading.tables for line in table.lines]
        if strangers := sorted(reading.choices.rows.keys() - set(keys)):
            form = "SHEET!NUMBER" if len(reading.tables) > 1 else "its number"
            raise InputError(f"Unknown row {quoted(strangers[0])}. Name a filled row under the headings, by {form}.")
        rows = []
        for table in reading.tables:
            prefer_surest(table)
            _drop_all_but_data(table, importer, reading)
            importer.settle(table, reading)
            _drop_all_but_data(table, importer, reading)  # settling may have found more columns of numbers
            _ask_about_doubtful_rows(table, importer, reading)
            rows += _checked_rows(table, reading)
        reading.result = importer.build(rows, reading)
    except InputError as error:
        reading.problem = error
    return reading


def columns_in_words(table: Table) -> list[str]:
    """The columns that were used, and those that were not."""
    used = [
        each.name if each.name.casefold() == each.role else f"{each.name} (as {each.role})"
        for each in table.columns
        if each.role
    ]
    ignored = [each.name for each in table.columns if not each.role and (each.heading or table.texts(each))]
    sheet = f"Sheet {quoted(table.grid.title)}. " * bool(table.grid.title)
    return [
        f"{sheet}Columns used: {listed(used) or 'none'}.",
        *[f"Columns ignored: {listed(ignored)}."] * bool(ignored),
    ]
