"""Comparisons, `and`, `or`, `not`, and `a if b else c`."""

import ast

from core.language.compiling.compiler import Compiler, Label
from core.language.compiling.expressions import as_list, compiles, jump_on, value, wrong_kind
from core.language.compiling.layout import NOUNS, ZERO, joined
from core.language.compiling.values import NOTHING, NUMERIC, Value
from core.language.mistakes import Mistake, written
from core.language.running.codes import Kind, Op

_OPPOSITES: dict[type, type] = {
    ast.Eq: ast.NotEq,
    ast.Is: ast.IsNot,
    ast.Lt: ast.GtE,
    ast.Gt: ast.LtE,
    ast.In: ast.NotIn,
}
_OPPOSITES |= {other: one for one, other in _OPPOSITES.items()}
_ORDERS: dict[type, tuple[Op, bool]] = {  # the instruction, and whether the sides change places
    ast.Lt: (Op.IF_LESS, False),
    ast.LtE: (Op.IF_AT_MOST, False),
    ast.Gt: (Op.IF_LESS, True),
    ast.GtE: (Op.IF_AT_MOST, True),
}
Side = tuple[ast.expr, Value]


def jump_if(c: Compiler, node: ast.expr, when: bool, to: Label) -> None:
    """Jump if the condition comes out as `when`, and otherwise go on."""
    match node:
        case ast.UnaryOp(ast.Not(), inner):
            jump_if(c, inner, not when, to)
        case ast.BoolOp(joining, (*earlier, last)):
            deciding, past = isinstance(joining, ast.Or), Label()
            if (
                isinstance(earlier[0], ast.Compare)
                and isinstance(last, ast.Constant)
                and not isinstance(last.value, bool)
            ):
                fix = f"Write the whole comparison again, or `{ast.unparse(earlier[0].left)[:40]} in [...]`."
                raise Mistake(node, f"{written(last)} is not compared with anything.", fix)
            for each in earlier:
                jump_if(c, each, deciding, to if when == deciding else past)
            jump_if(c, last, when, to)
            c.here(past)
        case ast.Compare(first, ops, others):
            left, past = (first, value(c, first)), Label()
            for op, other in zip(ops, others, strict=True):
                right, is_last = (other, value(c, other)), other is others[-1]
                test = type(op) if when and is_last else _OPPOSITES[type(op)]
                with c.at(node):
                    _compare(c, left, test, right, past if when and not is_last else to)
                left = right
            c.here(past)
        case _:
            found = value(c, node)
            if found.is_a(Kind.ACTION) and isinstance(node, ast.Name) and node.id in c.page.functions:
                raise Mistake(node, f"`{node.id}` needs brackets after it.", f"Write `{node.id}(...)`.")
            jump_on(c, found, when, to)


def _never_equal(left: Side, right: Side) -> Mistake:
    problem = f"{written(left[0])} is {left[1].shape} and {written(right[0])} is {right[1].shape}, so they never match."
    for (node, found), (_, other) in ((left, right), (right, left)):
        if other.is_a(Kind.NUMBER) and (fix := wrong_kind(node, found, NOUNS[Kind.NUMBER][0]).fix):
            return Mistake(node, problem, fix)
        if found.kind == Kind.PIECE and other.is_a(Kind.WORD):
            return Mistake(node, problem, "Say what about the card, such as its `.name` or `.suit`.")
    return Mistake(left[0], problem)


def _count(c: Compiler, pieces: Value, sought: Side) -> Value:
    """How many of the cards or dice have this value, or this word on them."""
    counting = ast.parse("pieces.count(sought)", mode="eval").body
    for each in ast.walk(counting):
        ast.copy_location(each, sought[0])
    outer, c.routine.bound = c.routine.bound, {"pieces": pieces, "sought": sought[1]}
    try:
        return value(c, counting)
    finally:
        c.routine.bound = outer


def _compare(c: Compiler, left: Side, test: type, right: Side, to: Label) -> None:
    one, other = left[1], right[1]
    if test in (ast.In, ast.NotIn):
        items = as_list(c, *right)
        if items.kind == Kind.PIECE and (one.is_a(Kind.NUMBER) or (one.is_a(Kind.WORD) and c.layout.worded)):
            jump_on(c, _count(c, items, left), test is ast.In, to)
            return
        if one.many or joined(one.kind, items.kind) is None:
            problem = f"{written(left[0])} is {one.shape}, and {written(right[0])} holds {NOUNS[items.kind][1]}."
            fix = (
                "To look for a kind of card, write it like `pile.having(value=6)`." if items.kind == Kind.PIECE else ""
            )
            raise Mistake(left[0], problem, fix)
        place = c.result(Kind.NUMBER, Op.FIND, items.at, one.at).at
        c.emit(*((Op.IF_AT_MOST, ZERO, place) if test is ast.In else (Op.IF_LESS, place, ZERO)), d=to)
        return
    if (
        one.many
        and other.many
        and joined(one.kind, other.kind) in (Kind.NOTHING, *(NUMERIC if test in _ORDERS else Kind))
    ):
        one, other = c.result(Kind.NUMBER, Op.COMPARE, one.at, other.at), c.constant(0)
    if test in _ORDERS:
        for node, found in ((left[0], one), (right[0], other)):
            if not found.is_a(*NUMERIC):
                raise wrong_kind(node, found, NOUNS[Kind.NUMBER][0])
        op, swapped = _ORDERS[test]
        c.emit(op, *((other.at, one.at) if swapped else (one.at, other.at)), d=to)
        return
    for (node, found), (beside, _) in ((left, right), (right, left)):
        if isinstance(beside, ast.Constant) and beside.value is None and (found.many or found.kind in NUMERIC):
            fix = "Here None counts as 0, or as an empty list. Write `not` before it, or start it at another number."
            raise Mistake(node, f"{written(node)} is {found.shape}, which is never None.", fix)
    if one.many or other.many or joined(one.kind, other.kind) is None:
        raise _never_equal(left, right)
    c.emit(Op.IF_EQUAL if test in (ast.Eq, ast.Is) else Op.IF_UNEQUAL, one.at, other.at, d=to)


@compiles(ast.Compare)
def truth(c: Compiler, node: ast.expr) -> Value:
    answer, past = c.result(Kind.TRUTH, Op.COPY, ZERO), Label()
    jump_if(c, node, False, past)
    c.emit(Op.COPY, answer.at, c.number(1))
    c.here(past)
    return answer


@compiles(ast.IfExp)
def _either(c: Compiler, node: ast.IfExp) -> Value:
    otherwise, past = Label(), Label()
    jump_if(c, node.test, False, otherwise)
    c.keep(node, value(c, node.body), "This")
    c.emit(Op.JUMP, d=past)
    c.here(otherwise)
    c.keep(node, value(c, node.orelse), "What comes after `else`")
    c.here(past)
    return c.slot(node)


@compiles(ast.BoolOp)
def _and_or(c: Compiler, node: ast.BoolOp) -> Value:
    """As in Python, the answer is the side that settled it."""
    if node in c.known.truths:
        return truth(c, node)
    past = Label()
    if isinstance(node.op, ast.And):
        c.keep(node, NOTHING, "This")
        for each in node.values[:-1]:
            jump_if(c, each, False, past)
    for each in node.values[-1:] if isinstance(node.op, ast.And) else node.values:
        found = value(c, each)
        if not c.widen(node, found.shape) and Kind.TRUTH in (found.kind, c.slot(node).kind):
            c.known.note(c.known.truths, node)
        c.keep(node, found, "What comes after `or`")
        if each is not node.values[-1]:
            jump_on(c, found, True, past)
    c.here(past)
    return c.slot(node)
