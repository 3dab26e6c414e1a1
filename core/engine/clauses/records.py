"""Clauses as the compiled rules read them. A game that takes house rules extends the three `House` records."""

from typing import Annotated, NamedTuple

from core.engine.clauses.clause import MAX_CARD_CLAUSES, MAX_CARDS, MAX_CLAUSES, MAX_CONDITIONS, MAX_COUNTERS
from core.engine.contract.events import event
from core.engine.contract.state import MAX_SEATS, Result, Rules, State
from core.engine.machine.records import Address, Byte, Long, Record, Short

MAX_ROWS = MAX_CLAUSES + MAX_CARDS * MAX_CARD_CLAUSES  # a set of rows fits in one integer
MAX_ENTRIES = MAX_CLAUSES + MAX_CARDS
MAX_WORDS, MAX_SPANS = 40, 3  # of each kind in a vocabulary
NO_FACT = -1
LONGEST_GAME = 10_000  # moves, after which a game has stalled; a record holds five times as many

RowSet = Long


class Test(Record):
    """A number passes if it is a multiple of `step` from `low` to `high`; a choice, if it is `among` a set."""

    among: Long
    fact: int
    low: int
    high: int
    step: int
    ranked: int  # 1 or -1 if it tests the player's place by the fact, counted from the most or from the fewest


class Row(Record):
    entry: int
    deed: int  # the change or the effect
    whom: int
    amount: int
    most: int
    per: int  # a fact
    every: int
    chance: int
    counter: int  # that the effect changes
    awaited: int  # the counter whose reaching a number is the moment
    reaches: int
    places: int  # a set, from 0, if it asks who was first to do so
    die: bool
    once: bool
    personal: bool  # at a trigger of the whole table, it is tried for each player
    between_two: bool
    by_lot: bool  # players who share the moment draw lots for who acts first
    hands_over: bool  # what it takes from one player reaches another only when all have acted
    written: bool  # the author's own, which the game narrates itself
    test_count: int
    tests: Annotated[list[Test], MAX_CONDITIONS]


class PackedClauses(Record):
    for_all: RowSet
    modifying: Annotated[list[RowSet], MAX_WORDS]  # by number
    listening: Annotated[list[RowSet], MAX_WORDS]  # by trigger
    of_card: Annotated[list[RowSet], MAX_CARDS]
    once_each: Annotated[list[RowSet], MAX_SPANS]
    raced_each: Annotated[list[RowSet], MAX_SPANS]
    renewing: Annotated[list[RowSet], MAX_SPANS]  # all for which the start of a span changes something
    reaching: RowSet  # those that wait for a counter
    renewed_together: int  # a set of seats
    players_counters: int  # a set; the rest are the table's
    longest_game: int
    low: Annotated[list[int], MAX_WORDS]  # by number
    high: Annotated[list[int], MAX_WORDS]
    standing: int  # a fact
    active: int  # a fact
    out: int  # a fact
    rows: Annotated[list[Row], MAX_ROWS]


class Firings(Record):
    """All of it is public. The arrays by seat have one place more, the last, for NOBODY."""

    held: Annotated[list[RowSet], MAX_SEATS + 1]
    spent: Annotated[list[RowSet], MAX_SEATS + 1]
    taken: Annotated[list[RowSet], MAX_SEATS + 1]  # by choice, in this turn
    any_yet: bool
    counted: bool  # a counter has changed, and the rows that wait for one have not yet been looked at
    times: Annotated[list[int], MAX_ENTRIES]
    rolls: Annotated[list[Short], MAX_ROWS]
    placed: Annotated[list[Byte], MAX_ROWS]  # the set of seats that have done what a row races for
    counters: Annotated[list[Annotated[list[Short], MAX_SEATS + 1]], MAX_COUNTERS]
    answered: Annotated[list[Annotated[list[Short], MAX_SEATS + 1]], MAX_COUNTERS]  # as they were when last looked at


class Counts(Record):
    ever: Annotated[list[int], MAX_ENTRIES]
    times: Annotated[list[int], MAX_ENTRIES]


class HouseRules(Rules):
    """The engine fills in those of the addresses that the design's clauses can reach."""

    fact: Address
    effect: Address
    answer: Address
    modify: Address
    may_take: Address
    situation: Address
    fire: Address
    reach: Address
    clauses: PackedClauses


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
    now: int  # what a counter stands at, if it changed one
