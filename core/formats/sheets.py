"""A row of a spreadsheet, and rows written as CSV or XLSX. `imports` reads them."""

import csv
import io
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import Any
from unicodedata import normalize

from core.errors import InputError, quoted

FORMULA = re.compile(r"'*[=+\-@\t\r]")


@dataclass(frozen=True)
class Row:
    number: int  # as the spreadsheet shows it
    cells: dict[str, str]
    sheet: str = ""  # if several are read
    line: Sequence[str] = ()  # the cells by place, for roles that several columns share

    @property
    def key(self) -> str:
        return f"{self.sheet}!{self.number}" if self.sheet else str(self.number)

    @property
    def place(self) -> str:
        return f"Row {self.number} of {quoted(self.sheet)}" if self.sheet else f"Row {self.number}"

    def error(self, cause: str) -> InputError:
        return InputError(f"{self.place}: {cause}")

    def whole(self, column: str, low: int, high: int, text: str | None = None) -> int:
        """3, 3.0 and 3,00 are all three. 3.000 could be three or three thousand, so it is refused."""
        text = self.cells.get(column, "") if text is None else text
        plain = normalize("NFKC", text).strip().removeprefix("'").replace(",", ".").replace("−", "-")
        readable = re.fullmatch(r"[-+]?[0-9]{1,9}(\.[0-9]{0,15})?([eE][-+]?[0-9]{1,2})?", plain)
        number = Decimal(plain) if readable and not re.search(r"\.[0-9]{3}$", plain) else None
        if number is None or number != int(number) or not low <= number <= high:
            given = f"not {quoted(text)}" if text else "and it is empty"
            raise self.error(f"{column.replace('_', ' ')} must be a whole number from {low} to {high}, {given}.")
        return int(number)


def write_csv(rows: Sequence[Mapping[str, Any]]) -> bytes:
    """Text that a spreadsheet would run as a formula gets an apostrophe, which an import takes off again."""
    out = io.StringIO()
    writer = csv.DictWriter(out, list(dict.fromkeys(key for row in rows for key in row)))
    writer.writeheader()
    for row in rows:
        writer.writerow(
            {key: f"'{cell}" if isinstance(cell, str) and FORMULA.match(cell) else cell for key, cell in row.items()}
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
        cell.data_type, cell.quotePrefix, cell.font = "s", bool(FORMULA.match(cell.value)), Font(bold=cell.row == 1)
        sheet.column_dimensions[cell.column_letter].width = 22
    book.save(out)
    return out.getvalue()
