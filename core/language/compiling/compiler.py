"""One pass of the compiler: the instructions and cells so far, and where in the page it is.

No function may call itself, so each name has one cell for the whole game, and a position needs no stack.
"""

import ast
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

from core.language import limits
from core.language.compiling.layout import ZERO, Layout, joined, kind_of
from core.language.compiling.values import Known, Shape, Value, common_shape
from core.language.mistakes import Mistake, written
from core.language.running.codes import Fault, Kind, Op

USUAL_ROOM = 100  # in a list that grows


class TooBig(Mistake):
    """A limit was passed, so there is no use in compiling further."""


class Label:
    place = 0  # within its routine, until the routines are joined


@dataclass
class Instruction:
    op: Op
    a: int
    b: int
    c: int
    d: "int | Label"
    node: ast.AST  # what it was compiled from


Phrase = tuple[str | Value, ...]  # words, with values to fill in


@dataclass(frozen=True)
class Question:
    node: ast.Call
    phrase: Phrase
    options: Value
    way_out: int
    secret: bool
    picked: Value | None = None  # the list of those picked so far, when several are
    label: Phrase = ()  # for each option. Each of its values is a list, with an item for each

    @property
    def as_written(self) -> str:
        """Its words, with `…` for whatever is filled in."""
        return "".join(part if isinstance(part, str) else "…" for part in self.phrase)


@dataclass
class Routine:
    """A function being compiled."""

    name: str
    is_bot: bool = False
    start: Label = field(default_factory=Label)
    way_back: int = ZERO
    code: list[Instruction] = field(default_factory=list)
    labels: list[Label] = field(default_factory=list)
    own_names: set[str] = field(default_factory=set)  # all that it sets
    surely_set: set[str] = field(default_factory=set)
    forgotten: set[str] = field(default_factory=set)  # those that `together()` has wiped
    bound: dict[str, Value] = field(default_factory=dict)  # by a `lambda`, or by a `for` within brackets
    loops: list[tuple[Label, Label] | None] = field(default_factory=list)  # for continue and break; None: `together()`
    spare: dict[tuple[int, bool, bool], list[int]] = field(default_factory=lambda: defaultdict(list))
    borrowed: list[tuple[tuple[int, bool, bool], int]] = field(default_factory=list)


class Compiler:
    def __init__(self, layout: Layout, known: Known, marking: bool, body: Callable[["Compiler", list[ast.stmt]], None]):
        self.layout, self.known, self.marking, self.compile_body = layout, known, marking, body
        self.declared, self.page = layout.declared, layout.declared.page
        self.routine = Routine("")
        self.routines = {"": self.routine}
        self.calling: list[str] = []
        self.node: ast.AST = self.page.functions["play"]
        self.mistakes: list[Mistake] = []
        self.holders: list[int] = []
        self.questions: list[Question] = []
        self.phrases: dict[ast.AST, Phrase] = {}  # of each `say`
        self.measures: dict[str, Kind] = {}
        self.measure_labels: list[str] = []
        self.measure_cells = self.reached = ZERO
        self.ending = Label()
        self.last_rounds: list[
            int
        ] = []  # for each `turns()` or `rounds()` under way, the cell that `finish_round` sets
        self.counts_rounds = False
        self.hushed: set[ast.AST] = set()  # choices and rolls that go straight into a hidden counter
        self.hints: dict[ast.AST, tuple[int, int]] = {}  # and the cells that hold the ends of what each could be
        self._slots: dict[object, Value] = {}
        self._constants: dict[object, int] = {0: ZERO}
        self._emitted = 0

    def emit(self, op: Op, a: int = 0, b: int = 0, c: int = 0, d: int | Label = 0) -> Instruction:
        self._emitted += 1
        if self._emitted > limits.MAX_CODE:
            raise TooBig(self.node, "The rules are too long to play.", "Put lines that repeat into one `def`.")
        self.routine.code.append(Instruction(op, a, b, c, d, self.node))
        return self.routine.code[-1]

    def here(self, label: Label | None = None) -> Label:
        label = label or Label()
        label.place = len(self.routine.code)
        self.routine.labels.append(label)
        return label

    def repeat(self, start: Label) -> None:
        self.emit(Op.REPEAT, c=len(self.routine.code) - start.place + 1, d=start)

    def fail_unless(self, op: Op, a: int, b: int, fault: Fault, culprit: int = ZERO) -> None:
        self.emit(op, a, b, d=(fine := Label()))
        self.emit(Op.FAIL, fault, culprit)
        self.here(fine)

    @contextmanager
    def at(self, node: ast.AST) -> Iterator[None]:
        outer, self.node = self.node, node
        try:
            yield
        finally:
            self.node = outer

    def reserve(self, cells: int) -> int:
        if len(self.layout.cells) + cells > limits.MAX_CELLS or len(self.holders) >= limits.MAX_HOLDERS:
            raise TooBig(self.node, "The game has too much to keep track of.", "Use fewer cards or fewer lists.")
        return self.layout.reserve(cells)

    def allocate(self, shape: Shape) -> Value:
        at = self.reserve(1 + shape.room)
        if shape.kind == Kind.PIECE:
            self.holders.append(-at if shape.many else at)
        return Value(shape, at)

    def scratch(self, kind: Kind, room: int | None = None) -> Value:
        """A cell, or with `room` a list, that lasts until the end of the statement."""
        shape = Shape(kind, room is not None, min(room or 0, limits.MAX_LIST))
        size = shape.room, shape.many, kind == Kind.PIECE
        at = spare.pop() if (spare := self.routine.spare[size]) else self.allocate(shape).at
        self.routine.borrowed.append((size, at))
        return Value(shape, at)

    def result(self, kind: Kind, op: Op, b: int = 0, c: int = 0, room: int | None = None) -> Value:
        """Emit an instruction that puts its answer in a fresh place."""
        answer = self.scratch(kind, room)
        self.emit(op, answer.at, b, c)
        return answer

    def give_back(self, keeping: int) -> None:
        while len(self.routine.borrowed) > keeping:
            size, at = self.routine.borrowed.pop()
            self.routine.spare[size].append(at)

    def number(self, value: int) -> int:
        """The address of a constant."""
        if value not in self._constants:
            self._constants[value] = self.reserve(1)
            self.layout.cells[-1] = value
        return self._constants[value]

    def constant(self, value: Any) -> Value:
        kind: Kind | None = Kind.NOTHING
        for item in value if isinstance(value, list) else [value]:
            if kind is not None:
                kind = None if (own := kind_of(item)) is None else joined(kind, own)
            if isinstance(item, str) and len(item) > limits.MAX_TEXT:
                raise Mistake(self.node, f"Words in quotation marks can have at most {limits.MAX_TEXT} letters.")
        if kind is None:
            fix = "A list holds only numbers, or only words. Cards belong in a pile."
            raise Mistake(self.node, f"{written(self.node)} cannot be used during the game.", fix)
        if not isinstance(value, list):
            return Value(Shape(kind), self.number(self.layout.encoded(value)))
        items = tuple(map(self.layout.encoded, value))
        if len(items) > limits.MAX_LIST:
            raise Mistake(self.node, f"A list can have at most {limits.MAX_LIST} things.")
        if items not in self._constants:
            self._constants[items] = at = self.reserve(1 + len(items))
            self.layout.cells[at:] = [len(items), *items]
        return Value(Shape(kind, True, len(items)), self._constants[items])

    def widen(self, key: object, shape: Shape) -> bool:
        """Let a name hold values of this shape too, if it can. If that is news, the page needs another pass."""
        known, pieces = self.known, len(self.layout.pieces)
        earlier = known.shapes.get(key)
        if (both := shape if earlier is None else common_shape(earlier, shape, pieces)) is None:
            return False
        if earlier and earlier.many and both.room > earlier.room:
            both = both._replace(room=earlier.room if key in known.full_grown else max(both.room, USUAL_ROOM, pieces))
            known.full_grown.add(key)
        if earlier is None or both.kind != earlier.kind:
            known.lines[key] = getattr(self.node, "lineno", 1)
        if earlier and both != earlier:
            known.changed = True
            self._slots.pop(key, None)
        known.shapes[key] = both
        return True

    def slot(self, key: object) -> Value:
        """Where a name is kept."""
        if key not in self._slots:
            self._slots[key] = self.allocate(self.known.shapes.setdefault(key, Shape(Kind.NOTHING)))
        return self._slots[key]

    def keep(self, key: object, value: Value, what: str) -> Value:
        if not self.widen(key, value.shape):
            earlier = f"{self.known.shapes[key]} on line {self.known.lines.get(key, 1)}"
            fix = "Use another name for one of them." if what.startswith("`") else "Make them the same kind."
            raise Mistake(self.node, f"{what} is {value.shape} here, but {earlier}.", fix)
        self.copy(self.slot(key), value)
        return self.slot(key)

    def copy(self, to: Value, value: Value) -> None:
        if to.many and value.is_a(Kind.PILE):
            value = self.contents(value)
        if to.many and value.many:
            self.emit(Op.COPY_LIST, to.at, value.at, to.shape.room)
        else:
            self.emit(Op.COPY, to.at, ZERO if to.many else value.at)

    def copied(self, value: Value) -> Value:
        self.copy(fresh := self.scratch(value.kind, value.shape.room if value.many else None), value)
        return fresh

    def contents(self, pile: Value) -> Value:
        return self.result(Kind.PIECE, Op.CONTENTS, pile.at, room=len(self.layout.pieces))

    def push(self, items: Value, item: Value) -> None:
        self.emit(Op.PUSH, items.at, item.at, items.shape.room)
