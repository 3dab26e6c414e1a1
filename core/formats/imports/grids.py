"""From a file's bytes, or pasted text, to the filled lines of each sheet. It knows nothing of what they are for."""

import csv
import io
import json
import re
import subprocess
import sys
import time
import warnings
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile
from typing import Any
from unicodedata import normalize

import psutil

from core import limits
from core.errors import InputError
from core.formats.imports import calamine_process
from core.formats.reading import check_file, decode, is_workbook, zipped
from core.formats.sheets import FORMULA

MAX_SHEETS, MAX_ROWS, MAX_COLUMNS, MAX_CELLS = 40, 10_000, 100, 100_000
MAX_FORMATTED, MAX_SPAN = 300_000, 3_000_000  # formatting alone can stretch a sheet to a million empty rows
MAX_UNPACKED = 5  # times the limit on a file
MAX_MEMORY = 150_000_000  # bytes for calamine; a workbook within the limits needs under half
NO_RESULT = "#NO RESULT"  # stands for a formula that was saved without one
_EXTENT = f"the limit of {MAX_ROWS:,} rows and {MAX_COLUMNS} columns"

Cell = tuple[int, int, Any]  # the row's number from 1, the column's place from 0, and what is there


@dataclass
class Line:
    number: int  # as the spreadsheet shows it
    cells: list[str] = field(default_factory=list)  # up to the last that is filled
    doubt: str = ""  # why it may not be meant, if the file shows that

    def __getitem__(self, place: int) -> str:
        return self.cells[place] if place < len(self.cells) else ""

    @property
    def texts(self) -> list[str]:
        return [text for text in self.cells if text]


@dataclass(frozen=True)
class Grid:
    title: str  # none for text
    lines: list[Line]
    hidden: bool = False


def column_letter(place: int) -> str:
    return (column_letter(place // 26 - 1) if place >= 26 else "") + chr(ord("A") + place % 26)


def _within_limits(sheets: list[Iterable[Cell]]) -> list[list[Cell]]:
    if len(sheets) > MAX_SHEETS:
        raise InputError(f"The workbook has more sheets than the limit of {MAX_SHEETS}.")
    found: list[list[Cell]] = [[] for _ in sheets]
    for count, (kept, cell) in enumerate((kept, c) for kept, cells in zip(found, sheets, strict=True) for c in cells):
        if cell[0] > MAX_ROWS or cell[1] >= MAX_COLUMNS:
            raise InputError(f"Cell {column_letter(cell[1])}{cell[0]} is filled, and is past {_EXTENT}.")
        if count == MAX_CELLS:
            raise InputError(f"The file has more filled cells than the limit of {MAX_CELLS:,}.")
        kept.append(cell)
    return found


def _lines(cells: Iterable[Cell]) -> dict[int, Line]:
    lines: dict[int, Line] = {}
    for number, place, value in cells:
        text = f"{value:.12g}" if isinstance(value, float) else normalize("NFC", str(value))
        text = re.sub("[\u200b\ufeff]", "", text).strip()
        text = " ".join(text.split()) if re.search(r"[\t\n\r\xa0]", text) else text
        if text := re.sub(r"^(\d{4}-\d\d-\d\d)(?: 00:00:00|( \d\d:\d\d:\d\d)\.\d+)$", r"\1\2", text):
            line = lines.setdefault(number, Line(number))
            line.cells += [""] * (place - len(line.cells)) + [text]
    return lines


def _xlsx_cells(data: bytes, results: bool) -> tuple[list[Any], list[list[Cell]]]:
    from openpyxl import load_workbook
    from openpyxl.cell.read_only import EMPTY_CELL

    sheets = load_workbook(io.BytesIO(data), read_only=True, data_only=results).worksheets
    formatted = span = 0

    def filled(sheet: Any) -> Iterator[Cell]:
        nonlocal formatted, span
        sheet.reset_dimensions()  # some programs write wrong ones
        for row in sheet.iter_rows():
            formatted, span = formatted + sum(cell is not EMPTY_CELL for cell in row), span + len(row) + 1
            if formatted > MAX_FORMATTED or span > MAX_SPAN:
                raise InputError(
                    f"The formatting is past the limit of {MAX_FORMATTED:,} cells, spread over {MAX_SPAN:,}. "
                    "Copy the filled cells to a new one."
                )
            for cell in row:
                if cell.value is not None or cell.data_type == "str":  # "str" is a formula whose result is text
                    yield cell.row, cell.column - 1, cell

    return sheets, _within_limits([filled(sheet) for sheet in sheets])


def _adds_up_blanks(formula: str, number: int, filled: set[tuple[int, int]]) -> bool:
    """Whether it only adds up blank cells of its own row, as in a template. Its 0 is then no result."""
    from openpyxl.utils import column_index_from_string as index

    if not re.fullmatch(rf"=(SUM\(|[A-Z]{{1,2}}{number}|[:,+)])+", formula):
        return False
    spans = re.findall(r"([A-Z]+)\d+(?::([A-Z]+))?", formula)
    return not any((number, at) in filled for a, b in spans for at in range(index(a) - 1, index(b or a)))


def _xlsx_grids(data: bytes) -> Iterator[Grid]:
    """By openpyxl, since calamine shows a formula's error as a blank, and does not show a row to be struck through."""
    sheets, written = _xlsx_cells(data, results=False)
    calculated = any(cell.data_type == "f" for cells in written for *_, cell in cells)
    saved = _xlsx_cells(data, results=True)[1] if calculated else written
    for sheet, cells, results in zip(sheets, written, saved, strict=True):
        values = {(number, place): "" if cell.value is None else cell.value for number, place, cell in results}
        formulas = {(n, place): str(cell.value).replace("$", "") for n, place, cell in cells if cell.data_type == "f"}
        filled = set(values) | set(formulas)
        for (number, place), formula in formulas.items():
            values.setdefault((number, place), NO_RESULT)
            if _adds_up_blanks(formula[:100], number, filled):
                values[number, place] = ""
        lines = _lines((*at, value) for at, value in sorted(values.items()))
        for (number, place), formula in formulas.items():
            if number in lines and re.search(rf"\(({column_letter(place)})\d+:\1\d+\)", formula):
                lines[number].doubt = "its formulas draw on the rows of their own column, so it may be a summary."
        for number in lines.keys() - {number for number, _, cell in cells if not cell.font.strike}:
            lines[number].doubt = "it is struck through, so it may not count."
        yield Grid(sheet.title, list(lines.values()), sheet.sheet_state != "visible")


def _calamine_grids(data: bytes, suffix: str) -> Iterator[Grid]:
    with TemporaryDirectory() as folder, TemporaryFile() as answer:
        (given := Path(folder, "book").with_suffix(suffix)).write_bytes(data)
        command = [sys.executable, "-P", calamine_process.__file__, str(given), str(MAX_ROWS), str(MAX_COLUMNS)]
        reader = subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=answer, stderr=subprocess.DEVNULL)
        while reader.poll() is None:
            with suppress(psutil.Error):
                if (process := psutil.Process(reader.pid)).memory_info().rss > MAX_MEMORY:
                    process.kill()
            time.sleep(0.005)
        if reader.returncode not in (0, 1):  # 1 is a damaged file, which leaves no JSON to load
            raise InputError(f"The workbook has a cell past {_EXTENT}, or more than {MAX_CELLS:,} filled cells.")
        answer.seek(0)
        sheets = json.load(answer)
    for (title, hidden, _), cells in zip(sheets, _within_limits([cells for *_, cells in sheets]), strict=True):
        yield Grid(title, list(_lines(cells).values()), hidden)


def _workbook_grids(data: bytes) -> list[Grid]:
    parts, most = zipped(data), MAX_UNPACKED * limits.UPLOAD_KB.most
    if sum(parts.values()) > most * 1000:
        raise InputError(f"The workbook unpacks to over the limit of {most:,} kB ({limits.UPLOAD_KB.variable}).")
    try:
        with warnings.catch_warnings(action="ignore"):
            if parts and not parts.keys() & {"mimetype", "xl/workbook.bin"}:
                return list(_xlsx_grids(data))
            return list(_calamine_grids(data, ".ods" if "mimetype" in parts else ".xlsb" if parts else ".xls"))
    except InputError:
        raise
    except Exception:  # openpyxl raises whatever its parsers do
        raise InputError(
            "The file cannot be read as a workbook: it is damaged or cut short, or has a password. Save it again."
        ) from None


def _text_grid(text: str) -> Grid:
    from clevercsv import Detector

    if re.match(r'\s*(\[\s*)?\{\s*"', text):
        raise InputError("This is JSON, not a spreadsheet. Have the program that made it export CSV.")
    dialect = Detector().detect(text[:10_000], delimiters=list(",;\t|"))
    between = (dialect and dialect.delimiter) or ","
    try:  # an unclosed quote swallows the line added here, which is how it is found
        *rows, added = csv.reader(io.StringIO(f"{text}\nend"), delimiter=between, skipinitialspace=True)
    except csv.Error:
        raise InputError(f'A quote (") is not closed, or a cell is over {csv.field_size_limit():,} letters.') from None

    def filled() -> Iterator[Cell]:
        for number, row in enumerate([*rows, added], 1):
            for place, cell in enumerate(row):
                inside = cell.split(between) if "\n" in cell else []
                swallowed = len(inside) >= max(len(row), 2) and any(map(str.isdigit, inside))
                if swallowed or (row is added and row != ["end"]):
                    raise InputError(f'Row {number}: a quote (") is not closed in this row, or the file was cut short.')
                if cell and row is not added:
                    yield number, place, cell.removeprefix("'") if FORMULA.match(cell) else cell

    lines = _lines(*_within_limits([filled()]))
    if len(rows) in lines and len(rows[-1]) < min(
        map(len, rows[-4:-1]), default=0
    ):  # a short last row that lacks a line end
        lines[len(rows)].doubt = "it stops part way, so the file may have been cut short."
    return Grid("", list(lines.values()))


@lru_cache(maxsize=2)  # a file is read again for each answer that a person gives
def grids_in(source: bytes | str, encoding: str = "") -> list[Grid]:
    """Of CSV, XLSX, XLS or ODS, or of text pasted from a spreadsheet. Callers share them, and must not change them."""
    data = source.encode(errors="replace") if isinstance(source, str) else source
    check_file(data)
    if isinstance(source, bytes) and is_workbook(data):
        return _workbook_grids(data)
    return [_text_grid(decode(data, "utf-8" if isinstance(source, str) else encoding))]
