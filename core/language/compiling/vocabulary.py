"""The built-in names. Each is declared once, with the example and the line of help that the editor shows."""

import ast
from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum
from typing import TypeVar

from core.language.compiling.compiler import Compiler
from core.language.compiling.values import NOTHING, Value
from core.language.reading.arguments import arguments, called
from core.language.running.codes import Kind


class Of(Enum):
    """What stands before the dot."""

    NOTHING = ""
    PLAYER = "player"
    PIECE = "card"
    PILE = "pile"
    LIST = "list"
    ASKED = "asked"


def holder_of(value: Value) -> Of | None:
    return Of.LIST if value.many else {Kind.PLAYER: Of.PLAYER, Kind.PIECE: Of.PIECE, Kind.PILE: Of.PILE}.get(value.kind)


@dataclass(frozen=True)
class Use:
    """One use of a built-in name."""

    node: ast.expr
    example: str
    subject: Value = NOTHING

    @property
    def name(self) -> str:
        return called(self.node) or getattr(self.node, "attr", "")

    @property
    def call(self) -> ast.Call:
        assert isinstance(self.node, ast.Call)
        return self.node

    def given(self, *names: str, needed: int | None = None) -> dict[str, ast.expr]:
        return arguments(self.call, names, len(names) if needed is None else needed, self.example)

    def only(self, name: str) -> ast.expr:
        return self.given(name)[name]


Compile = Callable[[Compiler, Use], Value | None]
F = TypeVar("F", bound=Compile)


@dataclass(frozen=True)
class Builtin:
    example: str
    help: str
    is_call: bool
    compile: Compile


BUILTINS: dict[Of, dict[str, Builtin]] = {holder: {} for holder in Of}


def builtin(name: str, example: str, help: str, *holders: Of) -> Callable[[F], F]:
    """Declare a name. It is a function or a method if the example calls it."""

    def declare(compile: F) -> F:
        for holder in holders or [Of.NOTHING]:
            BUILTINS[holder][name] = Builtin(example, help, f"{name}(" in example, compile)
        return compile

    return declare
