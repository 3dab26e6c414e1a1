"""From a CSV or XLSX file to the filled lines of each sheet."""

import csv
import io
import re
import warnings
import zipfile
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from itertools import islice
from typing import Any

from core import limits
from core.errors import InputError
from core.formats.reading import check_size, decode
from core.formats.sheets import FORMULA

MAX_SHEETS, MAX_ROWS, MAX_COLUMNS = 40, 5_000, 100
MAX_UNPACKED = 10  # times the upload limit
LAST_ROW = 100_000  # formatting alone can stretch a sheet to a million empty rows
_ERROR = re.compile(r"#(N/A|REF!|VALUE!|DIV/0!|NAME\?|NUM!|NULL!|SPILL!|CALC!|ERROR!)|Err:\d{3}")
_SUMMARY = re.compile(r"=(ROUND\()?(SUM|SUMPRODUCT|SUBTOTAL|AVERAGE|MEDIAN|COUNTA?|MAX|MIN)\(", re.IGNORECASE)
_REFERENCE = re.compile(r"\b([A-Z]{1,2})(\d+)(?::([A-Z]{1,2})(\d+))?")


@dataclass(frozen=True)
class Cell:
    text: str = ""
    fault: str = ""  # why it has no value that can be used
    sums_rows: bool = False  # it is a formula that sums up rows above it


@dataclass(frozen=True)
class Line:
    number: int  # as the spreadsheet shows it
    cells: Sequence[Cell]
    struck: bool = False  # through, in every cell that has anything

    def __getitem__(self, place: int) -> Cell:
        return self.cells[place] if place < len(self.cells) else Cell()

    @property
    def texts(self) -> list[str]:
        """Of the cells that have any."""
        return [cell.text for cell in self.cells if cell.text]


@dataclass(frozen=True)
class Grid:
    title: str  # none for a CSV file
    lines: Sequence[Line]
    hidden: bool = False


def is_workbook(data: bytes) -> bool:
    return data.startswith(b"PK\3\4")


def column_letter(place: int) -> str:
    return (column_letter(place // 26 - 1) if place >= 26 else "") + chr(ord("A") + place % 26)


def _cell(text: str, sums_rows: bool = False) -> Cell:
    text = re.sub("[\u200b\ufeff]", "", text).strip()
    text = " ".join(text.split()) if re.search(r"[\t\n\r\xa0]", text) else text
    return Cell(text, f"is the formula error {text}" if _ERROR.fullmatch(text) else "", sums_rows)


def _filled(lines: Iterable[Line]) -> list[Line]:
    found = list(islice((line for line in lines if any(cell.text or cell.fault for cell in line.cells)), MAX_ROWS + 1))
    if len(found) > MAX_ROWS:
        raise InputError(f"The sheet has more rows than the limit of {MAX_ROWS:,}.")
    return found


def _sums_blanks(formula: str, row: Sequence[Any]) -> bool:
    """Whether it only adds up cells of its own row, and those are blank: a template that is not yet filled in."""
    from openpyxl.utils import column_index_from_string as index

    if not re.fullmatch(r"=(SUM\(|[A-Z]{1,2}\d+|[:,+)])+", formula):
        return False
    spans = [row[index(first) - 1 : index(last or first)] for first, _, last, _ in _REFERENCE.findall(formula)]
    return all(cell.value is None for span in spans for cell in span)


def _workbook_cell(saved: Any, written: Any, row: Sequence[Any]) -> Cell:
    value = str(saved.value).removesuffix(" 00:00:00")[:19] if isinstance(saved.value, datetime) else saved.value
    text = "" if value is None else f"{value:.12g}" if isinstance(value, float) else str(value)
    if written.data_type != "f":
        return _cell(text)
    formula = str(written.value).replace("$", "")
    rows = [int(number) for _, *ends in _REFERENCE.findall(formula) for number in ends[::2] if number]
    its_column = f"{written.column_letter}{written.row - 1}" in formula or f":{written.column_letter}" in formula
    above = (
        its_column and len(set(rows)) > 1 and max(rows) < written.row and "!" not in formula
    ) or "SUBTOTAL" in formula
    sums_rows = bool(_SUMMARY.match(formula)) and above
    if set(rows) == {written.row} and _sums_blanks(formula, row):
        return Cell()
    if value is None and saved.data_type != "str":
        return Cell("", "is a formula with no saved result. Open the file and save it again", sums_rows)
    return _cell(text, sums_rows)


def _workbook_lines(saved: Any, written: Any) -> Iterable[Line]:
    for sheet in (saved, written):
        sheet.reset_dimensions()  # some programs write wrong ones
    rows = zip(saved.iter_rows(max_col=MAX_COLUMNS), written.iter_rows(max_col=MAX_COLUMNS), strict=True)
    for number, (values, formulas) in enumerate(islice(rows, LAST_ROW), 1):
        if width := max((place for place, cell in enumerate(formulas, 1) if cell.value is not None), default=0):
            cells = [_workbook_cell(*pair, formulas) for pair in zip(values[:width], formulas, strict=False)]
            yield Line(number, cells, all(cell.font.strike for cell in formulas if cell.value is not None))


def _workbook_grids(data: bytes) -> list[Grid]:
    from openpyxl import load_workbook

    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            unpacked = sum(entry.file_size for entry in archive.infolist())
        if unpacked > MAX_UNPACKED * limits.UPLOAD_KB.most * 1000:
            raise InputError(f"The workbook unpacks to over the limit of {MAX_UNPACKED * limits.UPLOAD_KB.most:,} kB.")
        with warnings.catch_warnings(action="ignore"):
            books = [load_workbook(io.BytesIO(data), read_only=True, data_only=saved) for saved in (True, False)]
            if len(books[0].worksheets) > MAX_SHEETS:
                raise InputError(f"The workbook has more sheets than the limit of {MAX_SHEETS}.")
            return [
                Grid(saved.title, _filled(_workbook_lines(saved, written)), saved.sheet_state != "visible")
                for saved, written in zip(books[0].worksheets, books[1].worksheets, strict=True)
            ]
    except InputError:
        raise
    except Exception:  # openpyxl raises whatever its parsers do
        raise InputError("The file cannot be read as a workbook. Save it as .xlsx or .csv.") from None


def _text_grid(text: str) -> Grid:
    from clevercsv import Detector

    dialect = Detector().detect(text[:10_000], delimiters=list(",;\t|"))
    rows = csv.reader(io.StringIO(text), delimiter=(dialect and dialect.delimiter) or ",", skipinitialspace=True)
    plain = ([cell.removeprefix("'") if FORMULA.match(cell) else cell for cell in row[:MAX_COLUMNS]] for row in rows)
    try:
        return Grid("", _filled(Line(number, list(map(_cell, row))) for number, row in enumerate(plain, 1)))
    except csv.Error:
        raise InputError("The file cannot be read as CSV: a cell is too long, or a quote is not closed.") from None


def grids_in(data: bytes, encoding: str = "") -> list[Grid]:
    check_size(len(data))
    return _workbook_grids(data) if is_workbook(data) else [_text_grid(decode(data, encoding))]
