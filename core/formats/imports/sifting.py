"""Tell the lines of a table that are not data: totals, units, remarks, and what was cut but not deleted."""

import re
from collections.abc import Sequence

from core.errors import quoted
from core.formats.imports.grids import Line
from core.formats.imports.tables import Column, Table, is_number

_TOTAL = re.compile(
    r"(\w+ ){0,2}(sub-? ?)?totals?|sums?|averages?|avg|mean|median|totals? \(?(of |all |stones|cards).*"
)
_UNIT = re.compile(r"[-–—=:]+|[(\[].*[)\]]|pts?|points|vp|mins?|minutes|pcs|cards")
_CUT = r"cut|removed|deleted|dropped|retired|unused|not used|old|obsolete|abandoned|aborted|unfinished|void|ignore"
_EXAMPLE = r"e\.g|example|sample"
_SWITCHED_OFF = re.compile(
    r"(included?|use|in use|active|enabled|print|keep|in (the )?(deck|game)|valid|finished|completed?)=(n|no|false|0)"
    rf"|({_CUT}|excluded?|incomplete)=(y|yes|true|x|1)"
)
A_TOTAL = ("it is a total", "its formulas sum up the rows above")


def surely_not_data(table: Table, line: Line, numeric: Sequence[Column]) -> str:
    """Why it is not, if that is so."""
    if line.texts == table.header.texts:
        return "the headings again"
    if line is table.lines[0] and line.texts and all(map(_UNIT.fullmatch, line.texts)):
        return "units, or a rule, under the headings"
    if any(line[column.place].sums_rows for column in numeric or table.columns):
        return A_TOTAL[1]
    words = [text for text in line.texts if not is_number(text)]
    numbered = any(is_number(line[column.place].text) for column in table.having("game"))
    labels = [
        *(words if len(words) == 1 and not (numbered or table.having("notes")) else line.texts[:1]),
        *(line[column.place].text for column in table.having("name")),
    ]
    return A_TOTAL[0] if any(_TOTAL.fullmatch(text[:80].casefold().rstrip(":. ")) for text in labels) else ""


def is_prose(table: Table, line: Line, numeric: Sequence[Column]) -> bool:
    """Whether it has one cell, of words. A single word where a number belongs is a mistake, and no remark."""
    if not len(line.texts) == 1 < len(table.header.texts):
        return False
    words = [word for word in line.texts[0].split() if not is_number(word.strip(",;/"))]
    return len(words) > any(line[column.place].text for column in numeric)


def heads_what_was_cut(remark: Line) -> bool:
    return bool(re.match(rf"\W*({_CUT})\b", remark.texts[0].casefold()))


def marked_as_cut(table: Table, line: Line) -> str:
    """How it is, if that is so."""
    for column in table.columns:
        text, aside = line[column.place].text, column.role in ("", "notes", "game", "date", "session")
        if re.fullmatch(rf"({_CUT}|{_EXAMPLE})\W*" if aside else rf".*[(\[]({_CUT})[)\]]", text[:80].casefold()):
            return f"marked {quoted(text)}"
        said = f"{column.heading.casefold().rstrip('?')}={text.casefold()}"
        if not column.role and _SWITCHED_OFF.fullmatch(said):
            return f"marked {quoted(text)} under {quoted(column.heading)}"
    return "struck through" * line.struck


def odd_label(line: Line, above: Sequence[Line], serials: Sequence[Column]) -> str:
    """A word such as "Best", where every line above has a number or a date, or nothing."""
    for column in serials:
        if re.fullmatch(r"\D*[^\W\d]{2}\D*", label := line[column.place].text):
            earlier = [text for each in above if (text := each[column.place].text)]
            if len(earlier) > 1 and all(re.search(r"\d", text) for text in earlier):
                return label
    return ""


class Sums:
    """Of the lines so far, to spot a total or an average that has no formula and no label that we know."""

    def __init__(self, numeric: Sequence[Column]) -> None:
        self._amounts: dict[int, tuple[float, float]] = {column.place: (0, 0) for column in numeric}  # sum, greatest
        self._labelled: list[int] = []  # the other places that the last line filled
        self._lines = 0

    def _figures(self, line: Line) -> dict[int, float]:
        found = {place: re.fullmatch(r"[x×]? ?([0-9]+([.,][0-9]*)?)\D*", line[place].text) for place in self._amounts}
        return {place: float(figure[1].replace(",", ".")) for place, figure in found.items() if figure}

    def add(self, line: Line) -> None:
        for place, figure in self._figures(line).items():
            total, greatest = self._amounts[place]
            self._amounts[place] = total + figure, max(greatest, figure)
        self._labelled = [place for place, cell in enumerate(line.cells) if cell.text and place not in self._amounts]
        self._lines += 1

    def could_be(self, line: Line, last: bool) -> bool:
        """Figures may match by chance, so more must be odd about the line the fewer of them do."""
        figures = [(figure, *self._amounts[place]) for place, figure in self._figures(line).items()]
        if all(total == most for _, total, most in figures):  # nothing has been added up yet
            return False
        unlabelled = [not line[place].text for place in self._labelled]
        if all(figure == total for figure, total, _ in figures):
            signs = [len(figures) > 1, last, any(unlabelled), bool(unlabelled) and all(unlabelled)]
            return sum(signs) >= 2 or line.texts[0].casefold().startswith("total")
        sums = sum(figure == total > most for figure, total, most in figures)
        averages = sum(abs(figure - total / self._lines) <= 0.5 for figure, total, _ in figures)
        return last and any(unlabelled) and len(figures) > 1 and (2 * sums >= len(figures) or averages == len(figures))
