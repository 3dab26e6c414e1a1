"""Events: how compiled rules say what happened, for the narration to put into words.

    @event
    class Gave(NamedTuple):
        seat: int
        stone: int
        to: int

    tell(state.log, Gave(giver, stone, to=cheerer))     # in the rules
    case Gave(seat, stone, to): ...                     # in the narration

A field is an int, a bool or an IntEnum, and has no default. In a simulation nobody listens, and `tell` does nothing.
"""

from typing import Annotated, Any, TypeVar, get_type_hints

import numpy as np

from core.engine.machine.compiled import compiled, inlined
from core.engine.machine.pointers import reader
from core.engine.machine.records import Address, Long, Record
from core.engine.machine.words import MAX_FIELDS, kind_and_fields, kind_of

MAX_EVENTS = 4096  # in one move

Event = tuple[int, ...]  # an instance of an `@event` class
E = TypeVar("E", bound=type[Event])


class Log(Record):
    journal: Address  # 0 when nobody is listening


class Entry(Record):
    kind: Long
    numbers: Annotated[list[Long], MAX_FIELDS]


class Journal(Record):
    length: int
    entries: Annotated[list[Entry], MAX_EVENTS]


_declared: dict[int, tuple[Any, list[Any]]] = {}  # by kind: the class, and the type of each field
_journal_at = reader(Journal)


def event(cls: E) -> E:
    """Declare a NamedTuple to be an event."""
    fields = list(get_type_hints(cls).values())
    if len(fields) > MAX_FIELDS:
        raise TypeError(f"{cls.__name__}: an event has at most {MAX_FIELDS} fields")
    _declared[kind_of(cls)] = cls, fields
    return cls


def events_in(journal: Journal) -> list[Event]:
    events: list[Event] = []
    for kind, numbers in np.asarray(journal.entries[: journal.length]).tolist():
        if kind not in _declared:
            raise TypeError("The rules told of a NamedTuple that lacks the @event decorator")
        cls, fields = _declared[kind]
        events.append(cls(*(field(number) for field, number in zip(fields, numbers, strict=False))))
    return events


@compiled
def write(address: int, kind: int, a: int, b: int, c: int, d: int, e: int) -> None:
    journal = _journal_at(address)
    if journal.length < MAX_EVENTS:
        entry = journal.entries[journal.length]
        entry.kind, numbers = kind, entry.numbers
        numbers[0], numbers[1], numbers[2], numbers[3], numbers[4] = a, b, c, d, e
        journal.length += 1


@inlined
def tell(log: Log, event: Event) -> None:
    """Report an event to whoever is listening."""
    if log.journal:
        write(log.journal, *kind_and_fields(event))
