"""Lists: going through one, and making one."""

import ast
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager
from typing import NamedTuple

from core.language import limits
from core.language.compiling.compiler import Compiler, Label
from core.language.compiling.conditions import jump_if
from core.language.compiling.expressions import compiles, number, several, value
from core.language.compiling.layout import ZERO, joined
from core.language.compiling.values import Value
from core.language.mistakes import Mistake, written
from core.language.reading.arguments import arguments
from core.language.running.codes import Kind, Op

RANGE_ROOM = 200  # in a list made from a range whose ends are not fixed
ITEM = "the item"  # a name that no page can use


class Loop(NamedTuple):
    items: tuple[Value, ...]  # one, or with `enumerate` and `zip` several
    next: Label
    end: Label
    most: int  # times round

    @property
    def item(self) -> Value:
        return self.items[-1]


@contextmanager
def _looping(c: Compiler, start: Label, loop: Loop, step: Callable[[], object] = lambda: None) -> Iterator[Loop]:
    yield loop
    c.here(loop.next)
    step()
    c.repeat(start)
    c.here(loop.end)


@contextmanager
def each_of(c: Compiler, *lists: Value) -> Iterator[Loop]:
    """What is compiled within this runs for each item. Several lists are gone through side by side."""
    places = [c.result(Kind.NUMBER, Op.COPY, ZERO) for _ in lists]
    items, start, end = tuple(c.scratch(each.kind) for each in lists), c.here(), Label()
    for item, each, place in zip(items, lists, places, strict=True):
        c.emit(Op.NEXT, item.at, each.at, place.at, end)
    with _looping(c, start, Loop(items, Label(), end, min(each.shape.room for each in lists))) as loop:
        yield loop


def plain_number(c: Compiler, node: ast.expr) -> int | None:
    """Its value, if it is a number or the name of one, or a sum of two."""
    match node:
        case ast.Constant(int(found)):
            return found
        case ast.Name(name) if name not in c.routine.own_names and name not in c.routine.bound:
            return fixed if isinstance(fixed := c.declared.names.get(name), int) else None
        case ast.UnaryOp(ast.USub(), inner) if (size := plain_number(c, inner)) is not None:
            return -size
        case ast.BinOp(left, ast.Add(), right):
            one, other = plain_number(c, left), plain_number(c, right)
            return None if one is None or other is None else one + other
    return None


@contextmanager
def each_in_range(c: Compiler, call: ast.Call) -> Iterator[Loop]:
    given = list(arguments(call, ("start", "stop", "step"), 1, "range(1, 7)").values())
    if call.keywords:
        raise Mistake(call, "`range` takes only numbers.", "Write it like `range(1, 7)`.")
    low, high = (ast.Constant(0), given[0]) if len(given) == 1 else given[:2]
    step = plain_number(c, given[2]) if len(given) == 3 else 1
    if not step:
        raise Mistake(call, "A range's step must be a fixed number other than 0.")
    count, last = (c.result(Kind.NUMBER, Op.COPY, number(c, end)) for end in (low, high))
    first, stop = plain_number(c, low), plain_number(c, high)
    most = RANGE_ROOM if first is None or stop is None else len(range(first, stop, step))
    start, end = c.here(), Label()
    c.emit(Op.IF_AT_MOST, *((last.at, count.at) if step > 0 else (count.at, last.at)), d=end)
    with _looping(
        c, start, Loop((count,), Label(), end, most), lambda: c.emit(Op.ADD, count.at, count.at, c.number(step))
    ) as loop:
        yield loop


@contextmanager
def _each_numbered(c: Compiler, call: ast.Call) -> Iterator[Loop]:
    given = arguments(call, ("things", "start"), 1, "for place, card in enumerate(player.hand, 1)")
    items = c.copied(several(c, given["things"]))
    count = c.result(Kind.NUMBER, Op.SUBTRACT, number(c, given["start"]) if "start" in given else ZERO, c.number(1))
    with each_of(c, items) as loop:
        c.emit(Op.ADD, count.at, count.at, c.number(1))
        yield loop._replace(items=(count, loop.item))


@contextmanager
def binding(c: Compiler, names: dict[str, Value]) -> Iterator[None]:
    routine, outer = c.routine, c.routine.bound
    routine.bound = outer | names
    try:
        yield
    finally:
        routine.bound = outer


def paired(target: ast.expr, loop: Loop) -> list[tuple[ast.Name, Value]]:
    """The names after `for`, each with what it stands for."""
    targets = target.elts if isinstance(target, ast.Tuple) else [target]
    names = [each for each in targets if isinstance(each, ast.Name)]
    if not len(names) == len(targets) == len(loop.items):
        wanted = "one name" if len(loop.items) == 1 else f"{len(loop.items)} names, with commas between"
        raise Mistake(target, f"This `for` needs {wanted}.")
    return list(zip(names, loop.items, strict=True))


def _list_in_a_list(node: ast.expr) -> Mistake:
    if isinstance(node, ast.Tuple):
        fix = "For a choice with two parts, such as three fours, ask for one part and then for the other."
        return Mistake(node, f"A list cannot hold a group such as {written(node)}.", fix)
    return Mistake(node, "A list cannot hold lists.", "Join them with `+`.")


@contextmanager
def _each_made(c: Compiler, node: ast.ListComp | ast.GeneratorExp) -> Iterator[Loop]:
    with ExitStack() as nested:
        most, end, outer = 1, None, c.routine.bound
        for part in node.generators:
            loop = nested.enter_context(each(c, part.iter, pairs=True))
            nested.enter_context(binding(c, {name.id: item for name, item in paired(part.target, loop)}))
            most, end = most * loop.most, end or loop.end
            for condition in part.ifs:
                jump_if(c, condition, False, loop.next)
        item = value(c, node.elt)
        assert end
        if item.many:
            raise _list_in_a_list(node.elt)
        c.routine.bound = outer  # whoever uses the items must not see these names
        yield Loop((item,), loop.next, end, most)


def is_call_of(c: Compiler, node: ast.expr, *names: str) -> bool:
    """Of one of these built-in functions."""
    match node:
        case ast.Call(ast.Name(name)):
            return name in names and name not in c.page.functions
    return False


@contextmanager
def each(c: Compiler, node: ast.expr, pairs: bool = False, settled: bool = False) -> Iterator[Loop]:
    """Go through whatever this names. If it is `settled`, nothing done on the way changes what is gone through."""
    if isinstance(node, ast.Call) and is_call_of(c, node, "range"):
        looping = each_in_range(c, node)
    elif isinstance(node, ast.Call) and pairs and is_call_of(c, node, "enumerate"):
        looping = _each_numbered(c, node)
    elif isinstance(node, ast.Call) and pairs and is_call_of(c, node, "zip") and node.args and not node.keywords:
        looping = each_of(c, *(c.copied(several(c, each)) for each in node.args))
    elif isinstance(node, ast.GeneratorExp) and not settled and not pairs:
        looping = _each_made(c, node)
    else:
        items = several(c, node)
        looping = each_of(c, c.copied(items) if settled and isinstance(node, ast.Name) else items)
    with looping as loop:
        yield loop


def gathered(c: Compiler, looping: Callable[[], AbstractContextManager[Loop]], pick: Callable[[Loop], Value]) -> Value:
    """A list of what `pick` makes of each item. It may jump to the loop's `next`, to leave one out."""
    emptying = c.emit(Op.COPY, ZERO, ZERO)
    with looping() as loop:
        item = pick(loop)
        items = c.scratch(item.kind, loop.most)
        emptying.a = items.at
        c.push(items, item)
    return items


def listed(c: Compiler, node: ast.expr) -> Value:
    return gathered(c, lambda: each(c, node), lambda loop: loop.item)


@compiles(ast.ListComp, ast.GeneratorExp)
def _comprehension(c: Compiler, node: ast.ListComp | ast.GeneratorExp) -> Value:
    return gathered(c, lambda: _each_made(c, node), lambda loop: loop.item)


def list_of(c: Compiler, nodes: list[ast.expr]) -> Value:
    constants = [each.value for each in nodes if isinstance(each, ast.Constant)]
    if len(constants) == len(nodes) and len({type(each) for each in constants}) <= 1:
        return c.constant(constants)
    if len(nodes) > limits.MAX_LIST:
        raise Mistake(c.node, f"A list can have at most {limits.MAX_LIST} things.")
    values, kind = [value(c, each) for each in nodes], Kind.NOTHING
    for node, found in zip(nodes, values, strict=True):
        if found.many:
            raise _list_in_a_list(node)
        if (both := joined(kind, found.kind)) is None:
            fix = 'To offer a word beside other things, write it like `or_else="Pass"`.'
            raise Mistake(node, f"{written(node)} is {found.shape}, unlike the things before it.", fix)
        kind = both
    items = c.result(kind, Op.COPY, ZERO, room=len(values))
    for found in values:
        c.push(items, found)
    return items


@compiles(ast.List, ast.Tuple)
def _list(c: Compiler, node: ast.List | ast.Tuple) -> Value:
    return list_of(c, node.elts)


def reversed_list(c: Compiler, items: Value) -> Value:
    place = c.result(Kind.NUMBER, Op.COPY, items.at)

    def from_the_end(loop: Loop) -> Value:
        c.emit(Op.SUBTRACT, place.at, place.at, c.number(1))
        return c.result(items.kind, Op.ITEM, items.at, place.at)

    return gathered(c, lambda: each_of(c, items), from_the_end)


def sliced(c: Compiler, items: Value, cut: ast.Slice) -> Value:
    if cut.step:
        raise Mistake(
            cut, "Part of a list is written like `things[1:3]`.", "To turn one round, write `reversed(things)`."
        )
    ends = []
    for end, usual in ((cut.lower, ZERO), (cut.upper, items.at)):
        ends.append(cell := c.result(Kind.NUMBER, Op.COPY, number(c, end) if end else usual).at)
        c.emit(Op.IF_AT_MOST, ZERO, cell, d=(counted := Label()))
        c.emit(Op.ADD, cell, cell, items.at)
        c.here(counted)
    place = c.result(Kind.NUMBER, Op.COPY, c.number(-1)).at

    def within(loop: Loop) -> Value:
        c.emit(Op.ADD, place, place, c.number(1))
        c.emit(Op.IF_LESS, place, ends[0], d=loop.next)
        c.emit(Op.IF_AT_MOST, ends[1], place, d=loop.end)
        return loop.item

    return gathered(c, lambda: each_of(c, items), within)


def applied(c: Compiler, function: ast.expr, item: Value) -> Value:
    """What a `lambda`, a function or the name of an attribute makes of an item."""
    subject = ast.copy_location(ast.Name(ITEM, ast.Load()), function)
    match function:
        case ast.Lambda(ast.arguments(args=[ast.arg(name)], defaults=[]), body):
            pass
        case ast.Name():
            name, body = ITEM, ast.copy_location(ast.Call(function, [subject], []), function)
        case ast.Constant(str(attribute)):
            name, body = ITEM, ast.copy_location(ast.Attribute(subject, attribute, ast.Load()), function)
        case _:
            fix = "Write it like `lambda card: card.value > 5`, or give the name of a rule."
            raise Mistake(function, f"{written(function)} does not say what to ask of each one.", fix)
    with binding(c, {name: item}):
        return value(c, body)
