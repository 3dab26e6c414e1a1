"""What the compiler knows of a value: its kind, and the cell or list that will hold it."""

from dataclasses import dataclass, field
from typing import NamedTuple

from core.language.compiling.layout import NOUNS, ZERO, joined
from core.language.running.codes import Kind

NUMERIC = (Kind.NUMBER, Kind.TRUTH)


class Shape(NamedTuple):
    kind: Kind
    many: bool = False
    room: int = 0  # the most that the list can hold

    def __str__(self) -> str:
        return f"a list of {NOUNS[self.kind][1]}" if self.many else NOUNS[self.kind][0]


class Value(NamedTuple):
    shape: Shape
    at: int

    @property
    def kind(self) -> Kind:
        return self.shape.kind

    @property
    def many(self) -> bool:
        return self.shape.many

    def is_a(self, *kinds: Kind) -> bool:
        return not self.many and self.kind in kinds


NOTHING = Value(Shape(Kind.NOTHING), ZERO)


def common_shape(one: Shape, other: Shape, pieces: int) -> Shape | None:
    """The shape that can hold both. Beside a list, a pile stands for its pieces, and None for an empty list."""
    if one.many != other.many:
        single, several = (other, one) if one.many else (one, other)
        as_list = {Kind.NOTHING: Shape(Kind.NOTHING, True), Kind.PILE: Shape(Kind.PIECE, True, pieces)}.get(single.kind)
        return as_list and common_shape(as_list, several, pieces)
    kind = joined(one.kind, other.kind)
    return None if kind is None else Shape(kind, one.many, max(one.room, other.room))


@dataclass
class Known:
    """What earlier passes over the page found. A name set to None gets its kind from a later line, for example."""

    shapes: dict[object, Shape] = field(default_factory=dict)
    lines: dict[object, int] = field(default_factory=dict)  # where each got its kind
    full_grown: set[object] = field(default_factory=set)  # lists that have had their room raised
    doubtful: set[object] = field(default_factory=set)  # names that may be read before they are set
    truths: set[object] = field(default_factory=set)  # each `or` that can only be True or False
    changed: bool = False

    def note(self, group: set[object], key: object) -> None:
        self.changed |= key not in group
        group.add(key)
