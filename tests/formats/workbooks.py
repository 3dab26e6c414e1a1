"""Workbooks for the tests of imports."""

import io

from openpyxl import Workbook, load_workbook
from openpyxl.styles import Font


def workbook(hidden=(), **sheets):
    book, out = Workbook(), io.BytesIO()
    book.remove(book.active)
    for title, text in sheets.items():
        sheet = book.create_sheet(title)
        sheet.sheet_state = "hidden" if title in hidden else "visible"
        for line in text.splitlines():
            sheet.append(line.split(","))
    book.save(out)
    return out.getvalue()


def struck_through(data, row):
    book, out = load_workbook(io.BytesIO(data)), io.BytesIO()
    for cell in book.active[row]:
        cell.font = Font(strike=True)
    book.save(out)
    return out.getvalue()
