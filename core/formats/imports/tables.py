"""A sheet as a table: its row of headings, and what each column is for."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from unicodedata import normalize

from core.formats.imports.grids import Grid, Line, column_letter

IGNORE = "ignore"
_NUMBER = re.compile(r"'?[-+−]?\d+([.,]\d*)?([eE][-+]?\d+)?")
_TRIMMINGS = re.compile(r"(?i)(?<=\d)( ?(vps?|pts?|points?|[*★🏆👑]|\((w|win|won|winner)\)))+$")


@dataclass(frozen=True)
class Role:
    """What a column can be for."""

    name: str
    headings: tuple[str, ...]  # patterns, the surest first
    numeric: bool = False
    seats: int = 0  # if there may be a column for each seat, as "score 1", "score 2" and so on
    serial: bool = False  # it tells rows apart, by a number or a date

    @property
    def names(self) -> list[str]:
        return [self.name, *(f"{self.name} {seat + 1}" for seat in range(self.seats))]


@dataclass
class Column:
    place: int
    heading: str
    role: str = ""  # none if it is ignored
    doubt: int = 0  # how far down its role's patterns the heading matched
    chosen: bool = False  # by the person, and so not to be guessed at
    by_place: bool = False  # the number in its role only counts the columns, and is no seat

    @property
    def letter(self) -> str:
        return column_letter(self.place)

    @property
    def name(self) -> str:
        return self.heading or self.letter

    @property
    def kind(self) -> str:
        """Its role without the seat."""
        return self.role.rstrip("0123456789 ")


@dataclass
class Table:
    grid: Grid
    header: Line
    columns: list[Column]
    lines: list[Line]  # under the header

    def having(self, kind: str) -> list[Column]:
        return [column for column in self.columns if column.kind == kind]

    def texts(self, column: Column) -> list[str]:
        """Of the column's cells that have any."""
        return [text for line in self.lines if (text := line[column.place].text)]

    @property
    def unknown(self) -> list[Column]:
        """The columns that hold something, and that neither their heading nor the person has explained."""
        return [each for each in self.columns if not (each.role or each.chosen or each.doubt) and self.texts(each)]

    def key(self, column: Column) -> str:
        """How the person names it: by its heading, or by its letter if that would not be clear."""
        alike = [other for other in self.columns if other.name.casefold() == column.name.casefold()]
        return column.name if len(alike) == 1 else column.letter


def is_number(text: str) -> bool:
    return bool(_NUMBER.fullmatch(normalize("NFKC", text)))


def bare(text: str) -> str:
    """A number without its unit, or the mark of a winner: "9 pts", "9*" and "9 (W)" are all "9"."""
    return _TRIMMINGS.sub("", text) if len(text) < 40 else text


def _words(heading: str) -> str:
    """In lower case, without punctuation, and with "GameID" and "score1" taken apart."""
    parted = re.sub(
        r"(?<=[a-z])(?=[A-Z\d])|(?<=\d)(?=[A-Za-z])|(?<=[A-Z])(?=\d)|[\W_]", " ", heading.replace("#", " no ")
    )
    return " ".join(parted.casefold().split())


def _column(place: int, heading: str, roles: Sequence[Role]) -> Column:
    short = normalize("NFKC", bare(heading[:80]))
    for words in (_words(short), _words(re.sub(r"[(\[].*?[)\]]", " ", short)), _words(short.lower())):
        seats = re.findall(r"\d+", words)
        for role in roles:
            seat = f" {int(seats[0])}" if role.seats and len(seats) == 1 else ""
            unnumbered = " ".join(re.sub(r"\d+", "", words).split()) if seat else words
            for doubt, pattern in enumerate(role.headings):
                if re.fullmatch(pattern, unnumbered):
                    return Column(place, heading, role.name + seat, doubt)
    return Column(place, heading)


def _all_words(line: Line) -> bool:
    return not any(is_number(bare(text)) for text in line.texts)


def table_in(grid: Grid, roles: Sequence[Role]) -> Table | None:
    """The header is the line near the top that names the most kinds of column."""
    best, most = None, (0, 0)
    for place, line in enumerate(grid.lines[:50]):
        below = grid.lines[place + 1 :]
        columns = [_column(at, cell.text, roles) for at, cell in enumerate(line.cells)]
        known = len({column.role for column in columns if column.role})
        title = len(line.texts) == 1 and any(_all_words(next_) and len(next_.texts) > 1 for next_ in below[:3])
        names_alone = len(line.texts) > 1 and any(not _all_words(next_) for next_ in below[:1])
        could_be = not title and (known >= 2 or (_all_words(line) and (known or names_alone)))
        if could_be and (known, len(line.texts)) > most and (best is None or known > most[0] or known < 2):
            best, most = Table(grid, line, columns, list(below)), (known, len(line.texts))
    if best and grid.title:  # a workbook may have columns with no heading, on the right
        widest = max(len(line.cells) for line in grid.lines)
        best.columns += [Column(place, "") for place in range(len(best.columns), widest)]
    return best


def prefer_surest(table: Table) -> None:
    """Where several headings could mean one thing, as Score and Points could, ignore the less sure."""
    for column in table.columns:
        rivals = [other for other in table.columns if other.role == column.role]
        if not column.chosen and column.role and any(other.chosen or other.doubt < column.doubt for other in rivals):
            column.role, column.doubt = "", column.doubt + 1
