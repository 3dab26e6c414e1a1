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
from zlib import crc32

import numpy as np
from numba import types
from numba.extending import intrinsic, overload

from core.engine.machine.compiled import compiled
from core.engine.machine.pointers import reader
from core.engine.machine.records import Address, Long, Record

MAX_EVENTS = 4096  # in one move
MAX_FIELDS = 5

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


def kind_of(cls: type[Event]) -> int:
    """The number by which compiled code knows a class of event. It is the same in every process."""
    return crc32(f"{cls.__module__}.{cls.__name__}".encode())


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
        cls, fields = _declared[kind]
        events.append(cls(*(field(number) for field, number in zip(fields, numbers, strict=False))))
    return events


def tell(log: Log, event: Event) -> None:
    """Report an event to whoever is listening."""
    raise NotImplementedError("Only compiled rules can tell of an event.")


@compiled
def write(address: int, kind: int, a: int, b: int, c: int, d: int, e: int) -> None:
    journal = _journal_at(address)
    if journal.length < MAX_EVENTS:
        entry = journal.entries[journal.length]
        entry.kind, numbers = kind, entry.numbers
        numbers[0], numbers[1], numbers[2], numbers[3], numbers[4] = a, b, c, d, e
        journal.length += 1


def _kind_and_fields(typing: Any, event: Any) -> Any:
    """Any event as the same type of tuple, padded with zeroes, so that one `write` serves them all."""
    entry = types.UniTuple(types.int64, 1 + MAX_FIELDS)

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        numbers = context.get_value_type(entry)([kind_of(event.instance_class)] + [0] * MAX_FIELDS)
        for place, field in enumerate(event):
            number = context.cast(builder, builder.extract_value(values[0], place), field, types.int64)
            numbers = builder.insert_value(numbers, number, 1 + place)
        return numbers

    return entry(event), emit


_as_numbers = intrinsic(_kind_and_fields)


def _compiled_tell(log, event):  # type: ignore[no-untyped-def]  # numba wants the same annotations on both functions
    if kind_of(event.instance_class) not in _declared:
        raise TypeError(f"{event.instance_class.__name__} needs the @event decorator")

    def tell(log, event):  # type: ignore[no-untyped-def]
        if log.journal:
            write(log.journal, *_as_numbers(event))

    return tell


overload(tell, jit_options={"forceinline": True})(_compiled_tell)
