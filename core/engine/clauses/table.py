"""Clauses as the compiled rules read them. A game that takes house rules extends the three `House` records."""

from typing import Annotated, NamedTuple

from core.engine.clauses.clause import MAX_CARD_CLAUSES, MAX_CARDS, MAX_CLAUSES, MAX_CONDITIONS
from core.engine.contract.events import event
from core.engine.contract.state import MAX_SEATS, Result, Rules, State
from core.engine.machine.records import Address, Long, Record, Short

MAX_ROWS = MAX_CLAUSES + MAX_CARDS * MAX_CARD_CLAUSES  # a set of rows fits in one integer
MAX_ENTRIES = MAX_CLAUSES + MAX_CARDS
MAX_WORDS, MAX_SPANS = 40, 3  # of each kind in a vocabulary
NO_FACT = -1

RowSet = Long


class Test(Record):
    """A number passes if it is a multiple of `step` from `low` to `high`; a choice, if it is `among` a set."""

    among: Long
    fact: int
    low: int
    high: int
    step: int


class Row(Record):
    entry: int
    deed: int  # the change or the effect
    whom: int
    amount: int
    most: int
    per: int  # a fact
    every: int
    chance: int
    die: bool
    once: bool
    personal: bool  # at a trigger of the whole table, it is tried for each player
    between_two: bool
    written: bool  # the author's own, which the game narrates itself
    test_count: int
    tests: Annotated[list[Test], MAX_CONDITIONS]


class ClauseTable(Record):
    for_all: RowSet
    modifying: Annotated[list[RowSet], MAX_WORDS]  # by number
    listening: Annotated[list[RowSet], MAX_WORDS]  # by trigger
    of_card: Annotated[list[RowSet], MAX_CARDS]
    once_each: Annotated[list[RowSet], MAX_SPANS]
    low: Annotated[list[int], MAX_WORDS]  # by number
    high: Annotated[list[int], MAX_WORDS]
    standing: int  # a fact
    active: int  # a fact
    rows: Annotated[list[Row], MAX_ROWS]


class Firings(Record):
    """All of it is public. The arrays by seat have one place more, the last, for NOBODY."""

    held: Annotated[list[RowSet], MAX_SEATS + 1]
    spent: Annotated[list[RowSet], MAX_SEATS + 1]
    any_yet: bool
    times: Annotated[list[int], MAX_ENTRIES]
    rolls: Annotated[list[Short], MAX_ROWS]


class Counts(Record):
    ever: Annotated[list[int], MAX_ENTRIES]
    times: Annotated[list[int], MAX_ENTRIES]


class HouseRules(Rules):
    modify: Address  # the engine fills in these two
    fire: Address
    clauses: ClauseTable


class HouseState(State):
    firings: Firings


class HouseResult(Result):
    fired: Counts


@event
class Modified(NamedTuple):
    row: int
    seat: int
    was: int
    now: int


@event
class Fired(NamedTuple):
    row: int
    seat: int
    target: int
    amount: int
