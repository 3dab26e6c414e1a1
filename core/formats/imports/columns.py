"""A sheet under its row of headings, with a role for each column whose heading makes that certain."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from unicodedata import normalize

from core.formats.imports.grids import Grid, Line, column_letter
from core.formats.sheets import Row

IGNORE = "ignore"
_ORDINALS = {"first": "1", "second": "2", "third": "3", "fourth": "4", "fifth": "5", "sixth": "6"}
_NUMBER = re.compile(r"'?[-+−]?\d+([.,]\d*)?([eE][-+]?\d+)?")
_TRIMMINGS = re.compile(r"(?i)(?<=\d)( ?(vps?|pts?|points?|[*★🏆👑]|\((w|win|won|winner)\)))+$")


@dataclass(frozen=True)
class Role:
    """What a column can be for."""

    name: str
    headings: tuple[str, ...]  # patterns, the surest first
    numeric: bool = False
    seats: int = 0  # if there may be a column for each seat, as "score 1", "score 2" and so on
    several: bool = False  # many columns may have it


@dataclass
class Column:
    place: int
    heading: str
    role: str = ""  # none while it is not known, and IGNORE if it is known to be of no use
    rank: int = 0  # how far down its role's patterns the heading matched
    chosen: bool = False  # by the person
    key: str = ""  # how the person names it: by its heading, or by its letter if that would not be clear

    @property
    def used(self) -> bool:
        return self.role not in ("", IGNORE)

    @property
    def kind(self) -> str:
        """Its role without the seat."""
        return self.role.rstrip("0123456789 ")

    @property
    def seat(self) -> int | None:
        return int(number) if (number := self.role.removeprefix(self.kind)) else None


@dataclass
class Sheet:
    grid: Grid
    header: Line  # empty, and number 0, if there is none
    columns: list[Column]
    lines: list[Line]  # under the header, less those that have been skipped
    title: str = ""  # if it is one of several that are read

    def having(self, *kinds: str) -> list[Column]:
        return [column for column in self.columns if column.kind in kinds]

    def words(self, column: Column) -> list[str]:
        """Its filled cells, as patterns are matched against them."""
        return [folded(text) for line in self.lines if (text := line[column.place])]

    @property
    def unknown(self) -> list[Column]:
        return [column for column in self.having("") if any(line[column.place] for line in self.lines)]

    def key(self, line: Line) -> str:
        return Row(line.number, {}, self.title).key

    def row(self, line: Line) -> Row:
        cells = {column.role: line[column.place] for column in self.columns if column.used}
        return Row(line.number, cells, self.title, [line[column.place] for column in self.columns])


def folded(text: str) -> str:
    """Enough of a cell to tell what it is. No pattern is matched against more, so none can take long."""
    return normalize("NFKC", text[:80]).casefold()


def label(text: str) -> str:
    """One spelling for "Game 1", "#1", "01" and "1.0", or for "Seat 3", "P3", "3rd" and "third"."""
    number = r"(?:game|play|match|seat|player|p|no\.?)? ?#?0*([0-9]+)(?:[.,]0+|\.|st|nd|rd|th)?"
    numbered = re.fullmatch(number, text := folded(text).strip())
    return numbered[1] if numbered else _ORDINALS.get(text, text)


def is_number(text: str) -> bool:
    return bool(_NUMBER.fullmatch(normalize("NFKC", bare(text))))


def bare(text: str) -> str:
    """A number without its unit, or the mark of a winner: "9 pts", "9*" and "9 (W)" are all "9"."""
    return _TRIMMINGS.sub("", text) if len(text) < 40 else text


def assign(columns: Iterable[Column], role: str) -> None:
    """What the person chose stands."""
    for column in columns:
        if not column.chosen:
            column.role = role


def _words(heading: str) -> str:
    """In lower case, without punctuation, and with "GameID" and "score1" taken apart."""
    gaps = r"(?<=[a-z])(?=[A-Z\d])|(?<=\d)(?=[A-Za-z])|(?<=[A-Z])(?=\d)|[\W_]"
    return " ".join(re.sub(gaps, " ", heading.replace("#", " no ")).casefold().split())


def _column(place: int, heading: str, roles: Sequence[Role]) -> Column:
    short = normalize("NFKC", bare(heading[:80]))
    for words in dict.fromkeys(map(_words, (short, re.sub(r"[(\[].*?[)\]]", " ", short), short.lower()))):
        seats = re.findall(r"\d+", words)
        for role in roles:
            seat = f" {int(seats[0])}" if role.seats and len(seats) == 1 else ""
            unnumbered = " ".join(re.sub(r"\d+", "", words).split()) if seat else words
            for rank, pattern in enumerate(role.headings):
                if re.fullmatch(pattern, unnumbered):
                    return Column(place, heading, role.name + seat, rank)
    return Column(place, heading)


def sheet_in(grid: Grid, roles: Sequence[Role]) -> Sheet:
    """The header is the line that names the most roles, down to the first line of figures that is under one."""
    header, most = Line(0), (0, 0)
    for place, line in enumerate(grid.lines[:50]):
        known, width = len({_column(0, text, roles).role for text in line.texts} - {""}), len(line.texts)
        figures = any(map(is_number, line.texts))
        if figures and most[0] > 1 and most[1] <= width:
            break
        below = [each.texts for each in grid.lines[place + 1 : place + 4]]
        title = width == 1 and any(len(texts) > 1 and not any(map(is_number, texts)) for texts in below)
        names = width > 1 and any(is_number(text) for texts in below[:1] for text in texts)
        could_be = not title and (known > 1 or (not figures and (known or names)))
        if could_be and (known, width) > most and (known > most[0] or known < 2):
            header, most = line, (known, width)
    lines = [line for line in grid.lines if line.number > header.number]
    widest = max(len(line.cells) for line in [header, *lines])
    columns = [_column(place, header[place], roles) for place in range(widest)]
    headings = [column.heading.casefold() for column in columns]
    for column in columns:
        clear = column.heading and headings.count(column.heading.casefold()) == 1
        column.key = column.heading if clear else column_letter(column.place)
    return Sheet(grid, header, columns, lines)
