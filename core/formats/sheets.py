"""Spreadsheets, as people really save them: CSV in any dialect and encoding, or XLSX."""

import csv
import io
import re
import warnings
import zipfile
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from itertools import islice
from typing import Any
from unicodedata import normalize

from core import limits
from core.errors import InputError, quoted
from core.formats.reading import check_size, decode
from core.words import listed

MAX_ROWS, MAX_COLUMNS, MAX_UNPACKED = 5_000, 60, 10  # the last is in multiples of the upload limit
_FORMULA = re.compile(r"'*[=+\-@\t\r]")
Grid = list[list[str]]


@dataclass(frozen=True)
class Row:
    number: int  # as the spreadsheet shows it
    cells: dict[str, str]

    def error(self, cause: str) -> InputError:
        return InputError(f"Row {self.number}: {cause}")

    def whole(self, column: str, low: int, high: int, text: str | None = None) -> int:
        """3, 3.0 and 3,00 are all three. 3.000 could be three or three thousand, so it is refused."""
        text = self.cells.get(column, "") if text is None else text
        plain = normalize("NFKC", text).strip().removeprefix("'").replace(",", ".")
        readable = re.fullmatch(r"\+?[0-9]{1,9}(\.[0-9]{0,15})?([eE][-+]?[0-9]{1,2})?", plain)
        number = Decimal(plain) if readable and not re.search(r"\.[0-9]{3}$", plain) else None
        if number is None or number != int(number) or not low <= number <= high:
            given = f"not {quoted(text)}" if text else "and it is empty"
            raise self.error(f"{column.replace('_', ' ')} must be a whole number from {low} to {high}, {given}.")
        return int(number)


def _workbook_grids(data: bytes) -> list[Grid]:
    from openpyxl import load_workbook

    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            unpacked = sum(entry.file_size for entry in archive.infolist())
        if unpacked > MAX_UNPACKED * limits.UPLOAD_KB.most * 1000:
            raise InputError(f"The workbook unpacks to over the limit of {MAX_UNPACKED * limits.UPLOAD_KB.most:,} kB.")
        with warnings.catch_warnings(action="ignore"):
            sheets = load_workbook(io.BytesIO(data), read_only=True, data_only=True).worksheets
            grids = []
            for sheet in sorted(sheets[:20], key=lambda sheet: sheet.sheet_state != "visible"):
                sheet.reset_dimensions()  # some programs write wrong ones
                rows = islice(sheet.iter_rows(max_col=MAX_COLUMNS, values_only=True), MAX_ROWS + 1)
                grids.append([["" if cell is None else str(cell) for cell in row] for row in rows])
            return grids
    except InputError:
        raise
    except Exception:  # openpyxl raises whatever its parsers do
        raise InputError("The file cannot be read as a workbook. Save it as .xlsx or .csv.") from None


def _text_grid(data: bytes) -> Grid:
    from clevercsv import Detector

    text = decode(data)
    dialect = Detector().detect(text[:10_000], delimiters=list(",;\t|"))
    lines = csv.reader(io.StringIO(text), delimiter=(dialect and dialect.delimiter) or ",", skipinitialspace=True)
    try:
        rows = list(islice(lines, MAX_ROWS + 1))
    except csv.Error:
        raise InputError("The file cannot be read as CSV: a cell is too long, or a quote is not closed.") from None
    return [[cell[1:] if cell[:1] == "'" and _FORMULA.match(cell) else cell for cell in row] for row in rows]


def _heading(cell: str) -> str:
    """Without case, punctuation, or a unit in brackets."""
    return " ".join(re.sub(r"\(.*?\)|[\W_]", " ", cell[:80]).casefold().split())


def _find_header(
    grids: Iterable[Grid], headings: Mapping[str, str], least: int
) -> tuple[Grid, int, dict[int, str]] | None:
    """The row, among the first of each sheet, that names the most columns."""
    best: tuple[Grid, int, dict[int, str]] | None = None
    most = (least - 1, 10**9)
    for grid in grids:
        for number, row in enumerate(grid[:50]):
            found: dict[int, str] = {}
            for place, cell in enumerate(row):
                name = next((name for name, pattern in headings.items() if re.fullmatch(pattern, _heading(cell))), None)
                found |= {place: name} if name else {}
            if (len(found), len(row)) > most:
                best, most = (grid, number, found), (len(found), len(row))
    return best


def read_sheet(
    data: bytes, headings: Mapping[str, str], required: Sequence[str], several: Sequence[str] = ()
) -> list[Row]:
    """The rows under a header. `headings` has a pattern for each column; repeats of those in `several` are joined."""
    check_size(len(data))
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise InputError("This is an old .xls workbook, or one with a password. Save it as .xlsx or .csv.")
    grids = _workbook_grids(data) if data.startswith(b"PK\3\4") else [_text_grid(data)]
    wanted = listed(name.replace("_", " ") for name in headings)
    if (header := _find_header(grids, headings, 1)) is None:
        raise InputError(f"No row of column headings was found. The columns are {wanted}.")
    grid, top, columns = header
    names = list(columns.values())
    if missing := [name for name in required if name not in names]:
        raise InputError(f"Row {top + 1}: the heading {listed(missing)} is missing. The columns are {wanted}.")
    if twice := [name for name in names if names.count(name) > 1 and name not in several]:
        raise InputError(f"Row {top + 1}: two columns could be {twice[0]}. Rename one.")
    if len(grid) > MAX_ROWS:
        raise InputError(f"The sheet has more rows than the limit of {MAX_ROWS:,}.")
    rows, places = [], sorted(columns, key=lambda place: _heading(grid[top][place]))  # score 1 before score 2
    for number, line in enumerate(grid[top + 1 :], top + 2):
        cells: dict[str, str] = {}
        for place in places:
            cell = re.sub(r"\s*[\t\n\r]\s*", " ", line[place].strip()) if place < len(line) else ""
            cells[columns[place]] = f"{cells.get(columns[place], '')} {cell}".strip()
        if any(cell.strip() for cell in line[len(grid[top]) :]):
            raise InputError(f"Row {number} has more cells than the headings. Put quotes round text that has a comma.")
        if any(cells.values()) and line != grid[top]:
            rows.append(Row(number, cells))
    return rows


def write_csv(rows: Sequence[Mapping[str, Any]]) -> bytes:
    """Text that a spreadsheet would run as a formula gets an apostrophe, which `read_sheet` takes off again."""
    out = io.StringIO()
    writer = csv.DictWriter(out, list(dict.fromkeys(key for row in rows for key in row)))
    writer.writeheader()
    for row in rows:
        writer.writerow(
            {key: f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell for key, cell in row.items()}
        )
    return out.getvalue().encode("utf-8-sig")


def write_xlsx(rows: Sequence[Mapping[str, Any]], title: str) -> bytes:
    from openpyxl import Workbook
    from openpyxl.styles import Font

    book, out = Workbook(), io.BytesIO()
    sheet = book.active
    sheet.title, sheet.freeze_panes = title, "A2"
    for line in [list(rows[0]), *(list(row.values()) for row in rows)]:
        sheet.append(line)
    for cell in (cell for line in sheet.iter_rows() for cell in line if isinstance(cell.value, str)):
        cell.data_type, cell.quotePrefix, cell.font = "s", bool(_FORMULA.match(cell.value)), Font(bold=cell.row == 1)
        sheet.column_dimensions[cell.column_letter].width = 22
    book.save(out)
    return out.getvalue()
