"""Numbers and sums, and `+` between lists."""

import ast

from core.language.compiling.compiler import Compiler
from core.language.compiling.conditions import truth
from core.language.compiling.expressions import as_list, compiles, number, value, wrong_kind
from core.language.compiling.layout import NOUNS, ZERO, joined
from core.language.compiling.sequences import each_of
from core.language.compiling.values import NUMERIC, Value
from core.language.mistakes import Mistake
from core.language.running.codes import Kind, Op

_OPS: dict[type, Op] = {
    ast.Add: Op.ADD,
    ast.Sub: Op.SUBTRACT,
    ast.Mult: Op.MULTIPLY,
    ast.FloorDiv: Op.DIVIDE,
    ast.Mod: Op.REMAINDER,
    ast.Pow: Op.POWER,
}


@compiles(ast.Constant)
def _constant(c: Compiler, node: ast.Constant) -> Value:
    return c.constant(node.value)


@compiles(ast.UnaryOp)
def _signed(c: Compiler, node: ast.UnaryOp) -> Value:
    if isinstance(node.op, ast.Not):
        return truth(c, node)
    return c.result(
        Kind.NUMBER, Op.SUBTRACT if isinstance(node.op, ast.USub) else Op.ADD, ZERO, number(c, node.operand)
    )


def _end_to_end(c: Compiler, one: Value, other: Value) -> Value:
    if (kind := joined(one.kind, other.kind)) is None:
        raise Mistake(c.node, f"This joins {one.shape} to {other.shape}.", "A list holds one kind of thing.")
    c.copy(both := c.scratch(kind, one.shape.room + other.shape.room), one)
    with each_of(c, other) as loop:
        c.push(both, loop.item)
    return both


def combined(c: Compiler, left: ast.expr, one: Value, op: ast.operator, right: ast.expr, other: Value) -> Value:
    if isinstance(op, ast.Add) and all(each.many or each.kind == Kind.PILE for each in (one, other)):
        return _end_to_end(c, as_list(c, left, one), as_list(c, right, other))
    if isinstance(op, ast.Add) and (one.is_a(Kind.WORD) or other.is_a(Kind.WORD)):
        raise Mistake(left, "Words cannot be added up.", 'In a sentence, write it like `say(f"{player} scores")`.')
    for node, found in ((left, one), (right, other)):
        if not found.is_a(*NUMERIC):
            raise wrong_kind(node, found, NOUNS[Kind.NUMBER][0])
    return c.result(Kind.NUMBER, _OPS[type(op)], one.at, other.at)


@compiles(ast.BinOp)
def _sum(c: Compiler, node: ast.BinOp) -> Value:
    return combined(c, node.left, value(c, node.left), node.op, node.right, value(c, node.right))
