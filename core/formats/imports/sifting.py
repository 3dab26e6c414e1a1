"""Tell the lines of a table that are not data: totals, units and remarks."""

import re
from collections.abc import Sequence

from core.formats.imports.grids import Line
from core.formats.imports.tables import Column, Table, is_number

_TOTAL = re.compile(
    r"(\w+ ){0,2}(sub-? ?)?totals?|sums?|averages?|avg|mean|median|totals? \(?(of |all |stones|cards).*"
)
_UNIT = re.compile(r"[-–—=:]+|[(\[].*[)\]]|pts?|points|vp|mins?|minutes|pcs|cards")


def surely_not_data(table: Table, line: Line, numeric: Sequence[Column]) -> str:
    """Why it is not, if that is so."""
    if line.texts == table.header.texts:
        return "the headings again"
    if line is table.lines[0] and line.texts and all(map(_UNIT.fullmatch, line.texts)):
        return "units, or a rule, under the headings"
    if any(line[column.place].sums_rows for column in numeric or table.columns):
        return "its formulas sum up the rows above"
    words = [text for text in line.texts if not is_number(text)]
    labels = [
        *(words if len(words) == 1 and not table.having("notes") else line.texts[:1]),
        *(line[column.place].text for column in table.having("name")),
    ]
    return "it is a total" if any(_TOTAL.fullmatch(text[:80].casefold().rstrip(":. ")) for text in labels) else ""


def is_prose(table: Table, line: Line, numeric: Sequence[Column]) -> bool:
    """Whether it has one cell, of words. A single word where a number belongs is a mistake, and no remark."""
    if not len(line.texts) == 1 < len(table.header.texts):
        return False
    words = [word for word in line.texts[0].split() if not is_number(word.strip(",;/"))]
    return len(words) > any(line[column.place].text for column in numeric)


class Sums:
    """Of the lines so far, to spot a total that has no formula and no label that we know."""

    def __init__(self, numeric: Sequence[Column]) -> None:
        self._amounts: dict[int, tuple[float, float]] = {column.place: (0, 0) for column in numeric}  # sum, greatest
        self._labelled: list[int] = []  # the other places that the last line filled

    def _figures(self, line: Line) -> dict[int, float]:
        texts = {place: line[place].text.replace(",", ".") for place in self._amounts}
        return {place: float(text) for place, text in texts.items() if re.fullmatch(r"[0-9]+(\.[0-9]*)?", text)}

    def add(self, line: Line) -> None:
        for place, figure in self._figures(line).items():
            total, greatest = self._amounts[place]
            self._amounts[place] = total + figure, max(greatest, figure)
        self._labelled = [place for place, cell in enumerate(line.cells) if cell.text and place not in self._amounts]

    def could_be(self, line: Line, last: bool) -> bool:
        """One figure may match by chance, so more must be odd about the line the fewer it has."""
        figures = self._figures(line)
        sums = [(figure, *self._amounts[place]) for place, figure in figures.items()]
        if not all(figure == total for figure, total, _ in sums) or all(total == most for _, total, most in sums):
            return False
        unlabelled = [not line[place].text for place in self._labelled]
        signs = [len(figures) > 1, last, any(unlabelled), bool(unlabelled) and all(unlabelled)]
        return sum(signs) >= 2 or line.texts[0].casefold().startswith("total")
