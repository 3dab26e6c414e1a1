"""Statements: setting things, `if`, loops and `return`."""

import ast
from collections.abc import Iterator
from contextlib import contextmanager

from core.language.compiling import bots, turns
from core.language.compiling.arithmetic import combined
from core.language.compiling.calls import give_back, names_set_in
from core.language.compiling.compiler import Compiler, Label, TooBig
from core.language.compiling.conditions import jump_if
from core.language.compiling.expressions import several, value
from core.language.compiling.names import component_at, counter_key, kind_held, number_of, set_name
from core.language.compiling.sequences import each, is_call_of, paired
from core.language.compiling.values import NOTHING, Value
from core.language.mistakes import Mistake, written
from core.language.reading.components import Counter, Pile
from core.language.reading.page import is_text
from core.language.running.codes import Fault, Kind, Op
from core.language.running.records import LINES_IN_CELL


@contextmanager
def noting_mistakes(c: Compiler) -> Iterator[None]:
    """Go on after one, since a later line may tell the kind of a name, and so show that it was none."""
    try:
        yield
    except TooBig:
        raise
    except Mistake as mistake:
        c.mistakes.append(mistake)


def body(c: Compiler, statements: list[ast.stmt]) -> None:
    for statement in statements:
        borrowed = len(c.routine.borrowed)
        with c.at(statement), noting_mistakes(c):
            if not is_text(statement):
                _mark(c, statement)
                _statement(c, statement)
        c.give_back(borrowed)


def _mark(c: Compiler, statement: ast.stmt) -> None:
    if c.marking:
        c.emit(Op.MARK, c.reached + statement.lineno // LINES_IN_CELL, statement.lineno % LINES_IN_CELL)


def _statement(c: Compiler, statement: ast.stmt) -> None:
    match statement:
        case ast.Expr(ast.Call() as call):
            value(c, call)
        case ast.Expr(ast.Compare(ops=[ast.Eq()])):
            raise Mistake(
                statement, "This line compares two things, and does nothing.", "To set something, write one `=`."
            )
        case ast.Expr(inner):
            is_rule = value(c, inner).is_a(Kind.ACTION)
            fix = "Put brackets after it." if is_rule else "To change something, write it like `player.score += 1`."
            raise Mistake(statement, f"{written(inner)} does nothing by itself.", fix)
        case ast.Assign(targets, source):
            _assign(c, targets, source)
        case ast.AugAssign():
            _change(c, statement)
        case ast.If():
            _if(c, statement)
        case ast.While():
            _while(c, statement)
        case ast.For():
            _for(c, statement)
        case ast.Return(answer):
            if None in c.routine.loops:
                raise Mistake(statement, "`together()` cannot be left before all have had their go.", "Use `continue`.")
            if c.routine.is_bot:
                bots.answer(c, answer)
            else:
                give_back(c, value(c, answer) if answer else NOTHING)
        case ast.Break() | ast.Continue():
            word = type(statement).__name__.lower()
            if not c.routine.loops:
                raise Mistake(
                    statement, f"`{word}` belongs under a `for` or a `while`.", "To leave a rule, write `return`."
                )
            if c.routine.loops[-2:-1] == [None] and word == "break":
                raise Mistake(statement, "`together()` cannot be left before all have had their go.", "Use `continue`.")
            loop = c.routine.loops[-1]
            assert loop
            c.emit(Op.JUMP, d=loop[word == "break"])
    if isinstance(statement, ast.Return | ast.Break | ast.Continue):
        c.routine.surely_set = set(c.routine.own_names)  # nothing after it is reached from here


def _counter_at(c: Compiler, target: ast.expr) -> Counter:
    component = component_at(c, target)
    if isinstance(component, Counter) and bool(component.keys) == isinstance(target, ast.Subscript):
        return component
    if isinstance(component, Counter):
        fix = f"Say which, such as `{ast.unparse(target)[:40]}[{component.keys[0]!r}]`."
        raise Mistake(target, f"{written(target)} is several counters.", fix)
    if isinstance(component, Pile):
        raise Mistake(target, f"{written(target)} is a pile.", "Cards get there by `.deal(...)` or `.move(...)`.")
    value(c, target)  # an unknown name has a better message of its own
    fix = "Only a counter, a marker or a name can. A die is turned with `.turn_to(6)`."
    raise Mistake(target, f"{written(target)} cannot be changed.", fix)


def _hush(c: Compiler, target: ast.expr, source: ast.expr) -> None:
    if (component := component_at(c, target)) and c.layout.is_hidden(component):
        c.hushed |= set(ast.walk(source))


def _set_counter(c: Compiler, counter: Counter, cell: int, found: Value) -> None:
    if found.many or found.kind in (Kind.PILE, Kind.ACTION):
        raise Mistake(
            c.node, f"`{counter.name}` cannot hold {found.shape}.", "It holds one number, word, player or card."
        )
    if not c.widen(key := counter_key(c, counter), found.shape):
        problem = f"`{counter.name}` holds {c.known.shapes[key]} (line {c.known.lines[key]}), not {found.shape}."
        fix = "Declare it as `marker()`." if type(counter.start) is int else "Declare another marker for this."
        raise Mistake(c.node, problem, fix)
    c.emit(Op.SET, cell, found.at)


def _store(c: Compiler, target: ast.expr, found: Value, source: ast.expr) -> None:
    if isinstance(target, ast.Name):
        set_name(c, target, found)
        return
    counter = _counter_at(c, target)
    _set_counter(c, counter, cell := number_of(c, counter, target), found)
    if source in c.hints:
        c.emit(Op.HINT, cell, *c.hints[source])


def _assign(c: Compiler, targets: list[ast.expr], source: ast.expr) -> None:
    if not isinstance(first := targets[0], ast.Tuple | ast.List):
        for target in targets:
            _hush(c, target, source)
        found = value(c, source)
        for target in targets:
            _store(c, target, found, source)
        return
    if len(targets) > 1:
        raise Mistake(source, "This sets too much at once.", "Split it into several lines.")
    if isinstance(source, ast.Tuple) and len(source.elts) == len(first.elts):
        for target, each_source in zip(first.elts, source.elts, strict=True):
            _hush(c, target, each_source)
        values = [c.copied(value(c, each)) for each in source.elts]
    else:
        items = several(c, source)
        c.fail_unless(Op.IF_EQUAL, items.at, c.number(len(first.elts)), Fault.WRONG_LENGTH, items.at)
        values = [c.result(items.kind, Op.ITEM, items.at, c.number(place)) for place in range(len(first.elts))]
    for target, found in zip(first.elts, values, strict=True):
        _store(c, target, found, source)


def _change(c: Compiler, statement: ast.AugAssign) -> None:
    target, op, source = statement.target, statement.op, statement.value
    if isinstance(target, ast.Name):
        if target.id in c.declared.names or (c.routine.name, target.id) not in c.known.shapes:
            c.routine.own_names.discard(target.id)  # so that the message says what it is, or what may have been meant
        set_name(c, target, combined(c, target, value(c, target), op, source, value(c, source)))
        return
    counter = _counter_at(c, target)
    _hush(c, target, source)
    cell, kind = number_of(c, counter, target), kind_held(c, counter)
    adding, start = isinstance(op, ast.Add | ast.Sub) and kind == Kind.NUMBER, len(c.routine.code)
    before, amount = c.result(kind, Op.LOAD, cell), value(c, source)
    if not adding:
        _set_counter(c, counter, cell, combined(c, target, before, op, source, amount))
    elif any(each.op == Op.CALL for each in c.routine.code[start:]):  # which may have changed the counter
        after = combined(c, target, before, op, source, amount)
        c.emit(Op.GAIN, cell, c.result(kind, Op.SUBTRACT, after.at, c.result(kind, Op.LOAD, cell).at).at)
    else:  # as a gain, so that those who act together can each add to one counter
        c.emit(Op.GAIN, cell, combined(c, target, c.constant(0), op, source, amount).at)


def _if(c: Compiler, statement: ast.If) -> None:
    routine, past, before = c.routine, Label(), set(c.routine.surely_set)
    rest: list[ast.stmt] = [statement]
    after = set(routine.own_names)
    while len(rest) == 1 and isinstance(branch := rest[0], ast.If):
        otherwise = Label()
        with c.at(branch), noting_mistakes(c):
            if branch is not statement:
                _mark(c, branch)
            jump_if(c, branch.test, False, otherwise)
        body(c, branch.body)
        if rest := branch.orelse:
            c.emit(Op.JUMP, d=past)
        c.here(otherwise)
        after, routine.surely_set = after & routine.surely_set, set(before)
    body(c, rest)
    routine.surely_set &= after
    c.here(past)


def _loop_body(c: Compiler, statements: list[ast.stmt], next: Label, end: Label, before: set[str]) -> None:
    c.routine.loops.append((next, end))
    body(c, statements)
    c.routine.loops.pop()
    c.routine.surely_set = before


def _while(c: Compiler, statement: ast.While) -> None:
    start, again, end = c.here(), Label(), Label()
    with noting_mistakes(c):
        jump_if(c, statement.test, False, end)
    _loop_body(c, statement.body, again, end, set(c.routine.surely_set))
    c.here(again)
    c.repeat(start)
    c.here(end)


def _for(c: Compiler, statement: ast.For) -> None:
    routine, source = c.routine, statement.iter
    together, special = is_call_of(c, source, "together"), is_call_of(c, source, *turns.LOOPS)
    with turns.loop(c, source) if special else each(c, source, pairs=True, settled=True) as loop:
        if together:
            routine.forgotten |= (wiped := names_set_in(statement))
            routine.surely_set -= wiped
            routine.loops.append(None)
        before = set(routine.surely_set)
        with noting_mistakes(c):
            for name, item in paired(statement.target, loop):
                set_name(c, name, item)
        _loop_body(c, statement.body, loop.next, loop.end, before)
        if together:
            routine.loops.pop()
