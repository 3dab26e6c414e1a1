"""Turn a spreadsheet with a row for each card into the lines of a page."""

import json
import keyword
import re
from collections.abc import Collection
from unicodedata import normalize

from core.errors import InputError, quoted, unknown
from core.formats.imports.columns import Column, Role, Sheet, is_number, sheet_in
from core.formats.imports.grids import Grid, Line, column_letter, grids_in
from core.language import limits
from core.language.reading.components import RESERVED
from core.words import listed

_ROLES = (
    Role("name", ("(card )?(name|title)", "cards?")),
    Role("copies", ("copies|count|quantity|qty|how many", "(number|no) of (cards|copies)", "(number )?in deck")),
    Role("text", ("(card |rules? )?text", "description|rules?|ability")),
    Role("effect", ("effects?|power|action",)),
    Role("other", ("value|cost|points|vp|suit|colou?r|type|kind|rank",), several=True),
)
_MONEY = "$€£¥ "  # with which a spreadsheet may show a cost
_TRUTHS = {"yes": "True", "true": "True", "no": "False", "false": "False"}


def _identifier(text: str) -> str:
    name = re.sub(r"\W+", "_", normalize("NFKC", text).lower()).strip("_")[:40]
    return name if name.isidentifier() and not keyword.iskeyword(name) and name not in RESERVED else f"card_{name}"


def _grid(source: bytes | str, sheet: str) -> Grid:
    grids = {grid.title: grid for grid in grids_in(source) if grid.lines and not grid.hidden}
    if not grids:
        raise InputError("The spreadsheet is empty.")
    if sheet and sheet not in grids:
        raise unknown("sheet", sheet, grids)
    if not sheet and len(grids) > 1:
        raise InputError(
            f"The workbook has several sheets: {listed(map(quoted, grids))}. Paste the one with the cards."
        )
    return grids[sheet] if sheet else next(iter(grids.values()))


def _number(line: Line, column: Column) -> str:
    text = normalize("NFKC", line[column.place]).replace("−", "-").strip(_MONEY).lstrip("'+")
    if not (whole := re.fullmatch(r"(-?\d{1,8})([.,]0{0,2})?", text)):
        problem = f"{quoted(column.heading)} must be a whole number, like the rest of its column, not {quoted(text)}."
        raise InputError(f"Row {line.number}: {problem}")
    return str(int(whole[1]))


def _cells(sheet: Sheet, column: Column, rules: Collection[str]) -> tuple[str, dict[int, str]]:
    """The attribute that a column stands for, and by row, each filled cell as a page writes it."""
    if not column.heading:
        raise InputError(f"Column {column_letter(column.place)} has no heading. Say what it is in the first row.")
    filled = {line.number: line for line in sheet.lines if line[column.place]}
    texts = {number: " ".join(line[column.place].split()) for number, line in filled.items()}
    name = column.role if column.role in ("name", "copies", "text") else _identifier(column.heading)
    numeric = sum(is_number(text.strip(_MONEY)) for text in texts.values()) > len(texts) / 2
    if name == "copies" or (numeric and name not in ("name", "text", "rank")):
        return name, {number: _number(line, column) for number, line in filled.items()}
    if column.role == "effect" and all(_identifier(text) in rules for text in texts.values()):
        return name, {number: _identifier(text) for number, text in texts.items()}
    if name not in ("name", "text") and all(text.lower() in _TRUTHS for text in texts.values()):
        return name, {number: _TRUTHS[text.lower()] for number, text in texts.items()}
    for number, text in texts.items():
        if len(text) > limits.MAX_TEXT:
            raise InputError(f"Row {number}: {quoted(column.heading)} can have at most {limits.MAX_TEXT} letters.")
    is_text = column.role == "effect" and not sheet.having("text")
    return "text" if is_text else name, {number: json.dumps(text, ensure_ascii=False) for number, text in texts.items()}


def _card(line: Line, columns: dict[str, dict[int, str]]) -> str:
    if line.doubt:
        raise InputError(f"Row {line.number}: {line.doubt} Mend or delete it.")
    for needed in ("name", "copies"):
        if needed in columns and line.number not in columns[needed]:
            raise InputError(f"Row {line.number} has no {needed}. Fill it in, or delete the row.")
    own = {name: cells[line.number] for name, cells in columns.items() if line.number in cells}
    if not 0 <= int(copies := own.pop("copies", "1")) <= limits.MAX_PIECES:
        raise InputError(f"Row {line.number}: a card can have 0 to {limits.MAX_PIECES} copies, not {copies}.")
    parts = [own.pop("name")] if "name" in own else []
    parts += [f"{name}={value}" for name, value in (own | ({} if copies == "1" else {"copies": copies})).items()]
    return f"card({', '.join(parts)}),"


def card_lines(source: bytes | str, rules: Collection[str] = (), sheet: str = "") -> list[str]:
    """A `card(...),` for each row of a file, or of pasted text. An effect that names one of `rules` is that rule."""
    found = sheet_in(_grid(source, sheet), _ROLES)
    if not found.header.number:
        if len(found.columns) > 1:
            raise InputError("The first row must have headings, such as Name, Cost and Copies.")
        found.columns[0].heading = found.columns[0].role = "name"
    totals = re.compile(r"(?i)(grand |sub)?(totals?|sum):?")
    found.lines = [
        line for line in found.lines if not totals.fullmatch(line.texts[0]) and line.cells != found.header.cells
    ]
    if not 0 < len(found.lines) <= limits.MAX_PIECES:
        raise InputError(f"A card list has 1 to {limits.MAX_PIECES} rows under its headings, not {len(found.lines):,}.")
    columns: dict[str, dict[int, str]] = {}
    for column in filter(found.words, found.columns):
        name, cells = _cells(found, column, rules)
        if name in columns:
            raise InputError(f"Two columns both give the {name}. Rename or delete {quoted(column.heading)}.")
        columns[name] = cells
    return [_card(line, columns) for line in found.lines]


def pile_of(lines: list[str], name: str = "deck") -> str:
    """The whole declaration of a face-down pile of these cards."""
    return "\n    ".join([f"table.{_identifier(name)} = pile(", *lines, "seen_by=NOBODY,"]) + "\n)"
