"""Expressions. This holds the ways in; each kind of expression is compiled by the module that declares it."""

import ast
from collections.abc import Callable
from typing import Any, TypeVar

from core.language.compiling.compiler import Compiler, Label
from core.language.compiling.layout import NOUNS, ZERO
from core.language.compiling.values import NUMERIC, Value
from core.language.mistakes import Mistake, written
from core.language.running.codes import Kind, Op

F = TypeVar("F", bound=Callable[..., Value])
_COMPILERS: dict[type, Callable[[Compiler, Any], Value]] = {}


def compiles(*kinds: type) -> Callable[[F], F]:
    def declare(function: F) -> F:
        _COMPILERS.update(dict.fromkeys(kinds, function))
        return function

    return declare


def value(c: Compiler, node: ast.expr) -> Value:
    if type(node) not in _COMPILERS:
        fixes: dict[type, str] = {
            ast.JoinedStr: "Only `say`, a question and an option's `label=` can fill in `{...}`.",
            ast.DictComp: "Give it a name at the top of the page, or use `counters(...)`.",
            ast.Dict: "Give it a name at the top of the page, or use `counters(...)`.",
            ast.Lambda: "A `lambda` goes after `where=`, `such_that=` or `key=`.",
        }
        raise Mistake(node, f"{written(node)} cannot be used here.", fixes.get(type(node), ""))
    with c.at(node):
        return _COMPILERS[type(node)](c, node)


def wrong_kind(node: ast.expr, found: Value, wanted: str) -> Mistake:
    fix, name = "", ast.unparse(node)[:50]
    if wanted == NOUNS[Kind.NUMBER][0] and (found.many or found.kind == Kind.PILE):
        fix = f"For how many it has, write `len({name})`."
    elif wanted == NOUNS[Kind.NUMBER][0]:
        fix = {Kind.PIECE: f"Write `{name}.value`.", Kind.PLAYER: f"Write `{name}.score`."}.get(found.kind, "")
    elif wanted == NOUNS[Kind.PILE][0] and found.is_a(Kind.PLAYER):
        fix = f"Say which of their piles, such as `{name}.hand`."
    elif wanted.startswith("a list") and found.is_a(Kind.NUMBER):
        fix = f"To do something that many times, write `range({name})`."
    if found.is_a(Kind.NOTHING) and not isinstance(node, ast.Constant):
        fix = "The rule may need a `return`." if isinstance(node, ast.Call) else "No line gives it anything but None."
    return Mistake(node, f"{written(node)} is {found.shape}, but {wanted} is needed here.", fix)


def single(c: Compiler, node: ast.expr, kind: Kind) -> Value:
    found = value(c, node)
    if not found.is_a(*(NUMERIC if kind == Kind.NUMBER else [kind])):
        raise wrong_kind(node, found, NOUNS[kind][0])
    return found


def number(c: Compiler, node: ast.expr) -> int:
    return single(c, node, Kind.NUMBER).at


def as_list(c: Compiler, node: ast.expr, found: Value) -> Value:
    if found.is_a(Kind.PILE):
        return c.contents(found)
    if not found.many:
        raise wrong_kind(node, found, "a list or a pile")
    return found


def several(c: Compiler, node: ast.expr) -> Value:
    return as_list(c, node, value(c, node))


def some(c: Compiler, node: ast.expr, kind: Kind) -> Value:
    """A list, from one such thing or several. None counts as none of them."""
    found = value(c, node)
    if found.is_a(kind):
        items = c.result(kind, Op.COPY, ZERO, room=1)
        c.emit(Op.IF_EQUAL, found.at, ZERO, d=(none := Label()))
        c.push(items, found)
        c.here(none)
        return items
    if (found.many and found.kind in (kind, Kind.NOTHING)) or (kind == Kind.PIECE and found.is_a(Kind.PILE)):
        return as_list(c, node, found)
    raise wrong_kind(node, found, NOUNS[kind][0])


def jump_on(c: Compiler, found: Value, when: bool, to: Label) -> None:
    """0, None, False, an empty list and an empty pile are false. A list's first cell is its length."""
    cell = c.result(Kind.NUMBER, Op.SIZE, found.at).at if found.is_a(Kind.PILE) else found.at
    c.emit(Op.IF_UNEQUAL if when else Op.IF_EQUAL, cell, ZERO, d=to)
