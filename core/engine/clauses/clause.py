"""A designer's rules and cards, as data. `sense.py` checks them against a game's vocabulary."""

import re
import unicodedata
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BeforeValidator, Field

from core.engine.contract.parts import Part, one_line
from core.errors import InputError, quoted

MAX_CLAUSES, MAX_CARDS, MAX_CARD_CLAUSES, MAX_CONDITIONS = 12, 16, 3, 3
MAX_COPIES, MAX_NAME, MAX_TEXT, MAX_VALUE, MAX_EVERY = 4, 40, 300, 999, 20
MAX_COUNTERS, MAX_COUNTER_NAME = 4, 20
RANKINGS = ("most", "fewest")  # tests whose value is a place among the players


def key_of(name: str) -> str:
    return re.sub(r"[\W_]+", "_", name.casefold()).strip("_")


def _as_key(text: Any) -> Any:
    return re.sub(r"[ -]+", "_", text.strip().lower()) if isinstance(text, str) else text


def _as_list(value: Any) -> Any:
    return [value] if isinstance(value, str) else value


Key = Annotated[str, Field(max_length=MAX_NAME), BeforeValidator(_as_key)]
Name = Annotated[str, Field(max_length=MAX_NAME), BeforeValidator(one_line)]
Test = Literal["is", "is_not", "at_least", "at_most", "multiple_of", "most", "fewest"]


class Condition(Part):
    """A fact and a test of it. A number is tested against `value`, and a choice against those it may be `among`."""

    fact: Key
    test: Annotated[Test, BeforeValidator(_as_key)] = "is"
    value: int = Field(default=0, ge=0, le=MAX_VALUE)
    among: Annotated[tuple[Name, ...], Field(max_length=62), BeforeValidator(_as_list)] = ()


class Clause(Part):
    """One rule, of one of three kinds:

    a standing modifier   Clause(number="slope_cost", change="less", amount=1)
    a triggered effect    Clause(when="escapes", effect="gain_points", amount=3)
    free text             Clause(text="Players may trade stones."), which is printed and not simulated
    """

    name: Name = ""  # one on a card needs none
    on: bool = True
    text: Annotated[str, Field(max_length=MAX_TEXT), BeforeValidator(one_line)] = ""
    when: Key = ""
    reaches: int = Field(default=0, ge=0, le=MAX_VALUE)  # the number, if the moment is a counter's
    effect: Key = ""
    whom: Key = "self"
    number: Key = ""
    change: Key = ""
    amount: int = Field(default=1, ge=0, le=MAX_VALUE)
    die: bool = False  # the amount is the number of a die's sides
    per: Key = ""  # the amount counts once for `every` so many of this fact
    every: int = Field(default=1, ge=1, le=MAX_EVERY)
    chance: int = Field(default=100, ge=0, le=100)
    once: Key = ""  # "game", or one of the vocabulary's spans
    conditions: tuple[Condition, ...] = Field(default=(), max_length=MAX_CONDITIONS)

    @property
    def always_written(self) -> tuple[str, ...]:
        return () if self.text else ("amount",)

    @property
    def simulated(self) -> bool:
        return self.on and not self.text

    @property
    def asks(self) -> set[str]:
        """The facts in its conditions and its amount."""
        return {*(condition.fact for condition in self.conditions), self.per} - {""}


class Card(Part):
    """A kind of card, whose clauses work for whoever holds one. A second copy in the same hand adds nothing."""

    name: Name
    copies: int = Field(default=1, ge=0, le=MAX_COPIES)
    clauses: tuple[Clause, ...] = Field(default=(), max_length=MAX_CARD_CLAUSES)

    @property
    def always_written(self) -> tuple[str, ...]:
        return ("copies",)


def _in_plain_letters(name: str) -> str:
    """A counter's name goes into phrases, where other signs have meanings."""
    if not key_of(name) or not all(unicodedata.category(each)[0] in "LMN" or each in " -'’" for each in name):
        raise InputError(f"a counter's name is made of letters, digits and spaces, not {quoted(name)}.")
    return name


class Counter(Part):
    """A number of the designer's own, which starts at 0 and which everybody sees: each player has one, or the table."""

    name: Annotated[
        str, Field(max_length=MAX_COUNTER_NAME), BeforeValidator(one_line), AfterValidator(_in_plain_letters)
    ]
    of: Annotated[Literal["table", "player"], BeforeValidator(_as_key)] = "table"

    @property
    def always_written(self) -> tuple[str, ...]:
        return ("of",)
