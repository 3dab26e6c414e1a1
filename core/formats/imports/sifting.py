"""The lines of a sheet that are surely not data, and those that only the person can judge."""

import re
from collections.abc import Iterator, Sequence

from core.errors import quoted
from core.formats.imports.columns import Column, Sheet, folded, is_number
from core.formats.imports.grids import Line

SUMS = "it has no label, and sums up the rows above"
_TOTAL = re.compile(
    r"(\w+ ){0,2}(sub-? ?)?totals?|sums?|averages?|avg|mean|median|totals? \(?(of |all |stones|cards).*"
)
_UNIT = re.compile(r"[-–—=:]+|[(\[].*[)\]]|pts?|points|vp|mins?|minutes|pcs|cards")
_CUT = r"cut|removed|deleted|dropped|retired|unused|not used|old|obsolete|abandoned|aborted|unfinished|void|ignore"
_COMMENT = re.compile(r"(#|//)(?!\d|N/A|NO RESULT|[A-Z/0]+[!?])")  # not "#1", nor the error of a formula
_SWITCHED_OFF = re.compile(
    r"(included?|use|in use|active|enabled|print|keep|in (the )?(deck|game)|valid|finished|completed?)=(n|no|false|0)"
    rf"|({_CUT}|excluded?|incomplete)=(y|yes|true|x|1)"
)


def surely_not_data(sheet: Sheet, line: Line) -> str:
    """Why it is not, if that is so."""
    texts = [folded(text) for text in line.texts]
    if line.texts == sheet.header.texts:
        return "the headings again"
    if line is sheet.lines[0] and all(map(_UNIT.fullmatch, texts)):
        return "units, or a rule, under the headings"
    labels = [texts[0], *(folded(line[column.place]) for column in sheet.having("name", "player"))]
    if len(words := [text for text in texts if not is_number(text)]) == 1 and not sheet.having("notes"):
        labels += [] if any(is_number(line[column.place]) for column in sheet.having("game")) else words
    return "it is a total" if any(_TOTAL.fullmatch(label.rstrip(":. ")) for label in labels) else ""


def is_prose(sheet: Sheet, line: Line, numeric: Sequence[Column]) -> bool:
    """Whether it has one cell, of words. A single word where a number belongs is a mistake, and no remark."""
    if not len(line.texts) == 1 < len(sheet.header.texts):
        return False
    words = [word for word in folded(line.texts[0]).split() if not is_number(word.strip(",;/"))]
    return words == ["```"] or len(words) > any(line[column.place] for column in numeric)


def _mark(sheet: Sheet, line: Line) -> str:
    """What shows that it was switched off, though not deleted."""
    for column, text in zip(sheet.columns, line.cells, strict=False):
        aside = not column.used or column.role in ("notes", "game", "date", "session")
        cut = rf"({_CUT}|e\.g|example|sample)\W*" if aside else rf".*[(\[]({_CUT})[)\]]"
        commented = (column.place == 0 or column.role == "name") and _COMMENT.match(text)
        if text and (commented or re.fullmatch(cut, folded(text))):
            return f"marked {quoted(text)}"
        if not column.used and _SWITCHED_OFF.fullmatch(f"{folded(column.heading).rstrip('?')}={folded(text)}"):
            return f"marked {quoted(text)} under {quoted(column.heading)}"
    return ""


def doubtful_lines(sheet: Sheet, numeric: Sequence[Column]) -> Iterator[tuple[Line, str]]:
    """Each with the reason, which is SUMS if there is really no doubt."""
    kept, places = {line.number for line in sheet.lines}, {column.place for column in numeric}
    so_far: dict[int, tuple[float, float]] = {}  # since a line was last skipped, by place: the sum, and the greatest
    labelled = numbered = {column.place for column in sheet.columns if column.used} - places  # in every line so far
    under, above = "", 0
    for line in (line for line in sheet.grid.lines if line.number > sheet.header.number):
        if line.number not in kept:
            so_far = {}
            if len(line.texts) == 1:
                under = f"under {quoted(line.texts[0])}" if re.match(rf"\W*({_CUT})\b", folded(line.texts[0])) else ""
            continue
        found = {at: re.fullmatch(r"[x×]? ?([0-9]+([.,][0-9]*)?)\D*", folded(line[at])) for at in places}
        figures = {at: float(figure[1].replace(",", ".")) for at, figure in found.items() if figure}
        sums = sum(at in so_far and figure == so_far[at][0] > so_far[at][1] for at, figure in figures.items())
        last, blanks = line is sheet.lines[-1], {at for at in labelled if not line[at]}
        exact = all(figure == so_far.get(at, (0, 0))[0] for at, figure in figures.items())
        if last and exact and sums > 1 and blanks and blanks == labelled:
            yield line, SUMS
        elif line.doubt:
            yield line, line.doubt
        elif mark := under or _mark(sheet, line):
            yield line, f"it is {mark}, so it may not count."
        elif sums and (blanks or (sums == len(figures) and (sums > 1 or (last and not labelled)))):
            yield line, "its numbers sum up the rows above, so it may be a total."
        elif above > 1 and 0 in blanks and figures and (last or not so_far):
            yield line, "it lacks the label that the rows above have, so it may be a summary."
        elif above > 1 and 0 in numbered and line[0] and not re.search(r"\d", line[0]):
            yield line, f"{quoted(line[0])} is unlike the labels above, so it may be a summary."
        for at, figure in figures.items():
            total, greatest = so_far.get(at, (0, 0))
            so_far[at] = total + figure, max(greatest, figure)
        labelled, above = labelled - blanks, above + 1
        numbered = {at for at in numbered if not line[at] or re.search(r"\d", line[at])}
