"""What a design's box would say. It travels with the design, and changes nothing that is simulated."""

import re
from collections.abc import Iterable
from itertools import groupby
from typing import Annotated, Any

from pydantic import BeforeValidator, Field, ValidationError, field_validator

from core.engine.contract.parts import Part, list_error, one_line
from core.engine.contract.state import MAX_SEATS
from core.errors import InputError, quoted
from core.words import listed

MOST_LETTERS = {"name": 60, "author": 60, "pitch": 160, "contact": 120}
MAX_AGE, MAX_MINUTES, MAX_WORDING, MOST_REWORDED = 21, 1440, 1500, 80
_MINUTES = re.compile(r"(\d{1,4})(?:(?:[-–—]|to)(\d{1,4}))?(?:m|mins?\.?|minutes?|')?")
_COUNTS = re.compile(r"(\d{1,2})(?:(?:[-–—]|to)(\d{1,2}))?")


def read_counts(text: str) -> tuple[int, ...]:
    """Numbers of players, such as `2-4` or `2,4`."""
    counts: set[int] = set()
    for part in filter(None, re.split(r"[,;]|or|players?", "".join(text.lower().split()))):
        found = _COUNTS.fullmatch(part)
        low, high = (int(found[1]), int(found[2] or found[1])) if found else (0, 0)
        if not 1 <= low <= high <= MAX_SEATS:
            raise InputError(f"Write numbers of players from 1 to {MAX_SEATS}, as in 2-4 or 2,4; not {quoted(text)}.")
        counts.update(range(low, high + 1))
    return tuple(sorted(counts))


def _spans(counts: Iterable[int]) -> list[list[int]]:
    runs = groupby(enumerate(sorted(counts)), key=lambda pair: pair[1] - pair[0])
    return [[count for _, count in run] for _, run in runs]


def write_counts(counts: Iterable[int]) -> str:
    return ",".join(f"{span[0]}-{span[-1]}" if len(span) > 1 else str(span[0]) for span in _spans(counts))


def counts_in_words(counts: Iterable[int]) -> str:
    """Such as "2 to 4 players", or "2 or 4 players"."""
    parts = [part for span in _spans(counts) for part in ([f"{span[0]} to {span[-1]}"] if len(span) > 2 else span)]
    return "1 player" if parts == [1] else f"{listed(map(str, parts), 'or')} players"


_Line = Annotated[str, BeforeValidator(one_line)]


class Wording(Part):
    """A paragraph of the rulebook, in the designer's own words."""

    paragraph: _Line = Field(max_length=200)  # its id
    text: _Line = Field(min_length=1, max_length=MAX_WORDING)
    rule: str = Field(default="", max_length=16)  # a hash of the usual words at the time, to tell when they change


class Box(Part):
    name: _Line = Field(default="", max_length=MOST_LETTERS["name"])
    author: _Line = Field(default="", max_length=MOST_LETTERS["author"])
    pitch: _Line = Field(default="", max_length=MOST_LETTERS["pitch"])
    players: str = ""  # the counts that the design is meant for. If empty, just the one that it is set to
    minutes: str = ""  # that it aims for: "20", or "20-30"
    age: int = Field(default=0, ge=0, le=MAX_AGE)  # the youngest; 0 if it does not say
    contact: _Line = Field(default="", max_length=MOST_LETTERS["contact"])
    wording: tuple[Wording, ...] = Field(default=(), max_length=MOST_REWORDED)

    @property
    def aim(self) -> list[int]:
        """One number of minutes, the two ends of a range, or nothing."""
        return [int(each) for each in self.minutes.split("-") if each]

    @field_validator("minutes", mode="before")
    @classmethod
    def _minutes_in_one_spelling(cls, given: Any) -> str:
        if not (text := "".join(str(given).lower().split())):
            return ""
        ends = sorted({int(each) for each in found.groups() if each}) if (found := _MINUTES.fullmatch(text)) else [0]
        if ends[0] < 1 or ends[-1] > MAX_MINUTES:
            raise InputError(f"Write minutes from 1 to {MAX_MINUTES}, as in 20 or 20-30; not {quoted(str(given))}.")
        return "-".join(map(str, ends))

    @field_validator("players", mode="before")
    @classmethod
    def _in_one_spelling(cls, given: Any) -> str:
        return write_counts(read_counts(",".join(map(str, given)) if isinstance(given, list | tuple) else str(given)))

    @classmethod
    def checked(cls, values: Any) -> "Box":
        if not isinstance(values, dict):
            raise InputError("box must be a section: write [box] on a line above what it says.")
        try:
            return cls.model_validate(values)
        except ValidationError as errors:
            error = errors.errors()[0]
            raise list_error(cls, {**error, "loc": error["loc"] or ("box",)}) from None
