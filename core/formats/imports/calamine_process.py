"""A program that reads a workbook with calamine, and writes its filled cells as JSON.

calamine holds a sheet as one block, from its first cell to its last. For a small file with a far-off cell that can be
more memory than there is, and calamine then ends its process. So it is given one of its own.
"""

import json
import sys

from python_calamine import CalamineError, SheetVisibleEnum, load_workbook

PAST_THE_LIMITS = 3  # an exit code

if __name__ == "__main__":
    most_rows, most_columns = map(int, sys.argv[2:])
    try:
        book, sheets = load_workbook(sys.argv[1]), []
    except CalamineError as error:
        sys.exit(PAST_THE_LIMITS if "exceed" in str(error).lower() else 1)
    for about in book.sheets_metadata:
        sheet = book.get_sheet_by_name(about.name)
        if sheet.end and (sheet.end[0] >= most_rows or sheet.end[1] >= most_columns):
            sys.exit(PAST_THE_LIMITS)
        rows = enumerate(sheet.to_python(skip_empty_area=False), 1)
        cells = [(number, place, value) for number, row in rows for place, value in enumerate(row) if value != ""]
        sheets.append((about.name, about.visible != SheetVisibleEnum.Visible, cells))
    print(json.dumps(sheets, default=str))
