"""Calls: of the page's own functions, of cards' effects, and of what is built in."""

import ast
from collections.abc import Iterator
from contextlib import contextmanager

from core.language import limits
from core.language.compiling.compiler import Compiler, Label, Routine
from core.language.compiling.expressions import compiles, value
from core.language.compiling.layout import ZERO
from core.language.compiling.names import fixed, look_up, no_such_part, piece_attribute, set_name, unknown_name
from core.language.compiling.values import NOTHING, Value
from core.language.compiling.vocabulary import BUILTINS, Of, Use, holder_of
from core.language.mistakes import Mistake, written
from core.language.reading.arguments import arguments, arguments_of_rule
from core.language.reading.components import MAKERS
from core.language.reading.constants import Action
from core.language.running.codes import Kind, Op

RETURNED = "what it returns"  # kept like one of the function's names


def names_set_in(*statements: ast.AST) -> set[str]:
    """Not counting those of a `for` within brackets, which last no further."""
    nodes = [node for statement in statements for node in ast.walk(statement)]
    inner = {name for node in nodes if isinstance(node, ast.comprehension) for name in ast.walk(node.target)}
    return {n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store) and n not in inner}


@contextmanager
def entering(c: Compiler, function: ast.FunctionDef, is_bot: bool = False) -> Iterator[Routine]:
    outer, given = c.routine, {each.arg for each in function.args.args}
    routine = Routine(function.name, is_bot, way_back=c.reserve(1), own_names=given | names_set_in(function))
    c.routine = c.routines[function.name] = routine
    c.calling.append(function.name)
    try:
        with c.at(function):
            c.here(routine.start)
            for name in sorted(routine.own_names):
                if (function.name, name) in c.known.doubtful:
                    c.emit(Op.COPY, c.slot((function.name, name, "is set")).at, ZERO)
            yield routine
    finally:
        c.routine = outer
        c.calling.pop()


def give_back(c: Compiler, found: Value) -> None:
    c.keep((c.routine.name, RETURNED), found, f"What `{c.routine.name}` returns")
    c.emit(Op.RETURN, c.routine.way_back)


def _compile_function(c: Compiler, function: ast.FunctionDef) -> None:
    with entering(c, function):
        for each in function.args.args:
            key = function.name, each.arg
            set_name(c, ast.copy_location(ast.Name(each.arg), each), c.slot(key))
        c.compile_body(c, function.body)
        give_back(c, NOTHING)


def call_function(c: Compiler, name: str, given: dict[str, Value]) -> Value:
    """`given` has every argument but those left to their defaults."""
    function = c.page.functions[name]
    if name in c.calling:
        fix = "Use `while` to do something again."
        raise Mistake(c.node, f"`{name}` is already under way here, and a rule cannot start itself.", fix)
    if len(c.calling) >= limits.MAX_CALLS:
        raise Mistake(c.node, f"Rules can use each other at most {limits.MAX_CALLS} deep.")
    names = [each.arg for each in function.args.args]
    for each, usual in zip(reversed(names), reversed(function.args.defaults), strict=False):
        if each not in given:
            outer, c.routine.own_names = c.routine.own_names, set()  # a default knows only the top of the page
            try:
                given[each] = value(c, usual)
            finally:
                c.routine.own_names = outer
    for each in names:
        c.keep((name, each), given[each], f"The `{each}` of `{name}`")
    if name not in c.routines:
        _compile_function(c, function)
    routine = c.routines[name]
    c.emit(Op.CALL, routine.way_back, c=len(routine.code), d=routine.start)
    returned = c.slot((name, RETURNED))
    return NOTHING if returned.is_a(Kind.NOTHING) else c.copied(returned)


def _call_effect(c: Compiler, call: ast.Call, piece: Value, attribute: str) -> Value:
    """A card that has no such effect does nothing."""
    effect, past = piece_attribute(c, piece, attribute), Label()
    values = {node: value(c, node) for node in (*call.args, *(each.value for each in call.keywords))}
    c.keep(call, NOTHING, "This")
    effects = (found for face in c.layout.faces for name, found in face if name == attribute)
    for action in dict.fromkeys(each for each in effects if isinstance(each, Action)):
        c.emit(Op.IF_UNEQUAL, effect.at, c.constant(action).at, d=(other := Label()))
        as_written = ast.copy_location(ast.Call(ast.Name(action.name), call.args, call.keywords), call)
        rule = c.page.functions[action.name]
        try:
            given = {name: values[node] for name, node in arguments_of_rule(as_written, rule).items()}
        except Mistake:
            fix = f"Every `{attribute}` must take the same things in its brackets."
            raise Mistake(rule, f"`{action.name}` does not fit {written(call)}.", fix) from None
        c.keep(call, call_function(c, action.name, given), f"What `{action.name}` returns")
        c.emit(Op.JUMP, d=past)
        c.here(other)
    c.here(past)
    return c.slot(call)


def _call_builtin(c: Compiler, call: ast.Call, holder: Of, name: str, subject: Value = NOTHING) -> Value:
    found = BUILTINS[holder][name]
    if not found.is_call:
        raise Mistake(call, f"`{name}` takes no brackets.", f"Write it like `{found.example}`.")
    return found.compile(c, Use(call, found.example, subject)) or NOTHING


@compiles(ast.Call)
def _call(c: Compiler, call: ast.Call) -> Value:
    match call.func:
        case ast.Name(name) if name in c.page.functions:
            given = arguments_of_rule(call, c.page.functions[name])
            return call_function(c, name, {each: value(c, node) for each, node in given.items()})
        case ast.Name(name) if name in BUILTINS[Of.NOTHING]:
            return _call_builtin(c, call, Of.NOTHING, name)
        case ast.Name(name) if name in MAKERS:
            raise Mistake(call, f"`{name}()` belongs at the top of the page.", "Move this above `def play():`.")
        case ast.Name(name) if name in c.page.bots:
            raise Mistake(
                call, f"`{name}` is a bot, which only a seat can use.", "Put what they share in a plain `def`."
            )
        case ast.Name(name) if name in c.routine.own_names or name in c.declared.names:
            raise Mistake(call, f"`{name}` is not a rule, so it takes no brackets.", "To multiply, write `*`.")
        case ast.Name() as unknown:
            raise unknown_name(c, unknown, set())
        case ast.Attribute(holder, "get") if isinstance(pairs := fixed(c, holder), dict):
            given = arguments(call, ("key", "otherwise"), 1, "JUMPS.get(place, place)")
            return look_up(c, pairs, given["key"], given.get("otherwise", ast.Constant(None)))
        case ast.Attribute(holder, "keys" | "values" | "items" as part) if isinstance(pairs := fixed(c, holder), dict):
            if part == "items":
                raise Mistake(call, "Go through its keys instead.", f"Write `for key in {ast.unparse(holder)}:`.")
            return c.constant(list(getattr(pairs, part)()))
        case ast.Attribute(ast.Name("table" | "each" | "asked")):
            raise Mistake(call, f"{written(call.func)} is {value(c, call.func).shape}, so it takes no brackets.")
        case ast.Attribute(holder, name) as method:
            subject = value(c, holder)
            if (kind := holder_of(subject)) and name in BUILTINS[kind]:
                return _call_builtin(c, call, kind, name, subject)
            if kind == Of.PIECE and c.layout.attributes.get(name) == Kind.ACTION:
                return _call_effect(c, call, subject, name)
            if (kind == Of.PIECE and name in c.layout.attributes) or (kind == Of.PLAYER and name in c.declared.each):
                raise Mistake(call, f"`{name}` takes no brackets.", "Remove them.")
            raise no_such_part(c, method, subject)
    raise Mistake(call, f"{written(call.func)} is not a rule, so it takes no brackets.", "To multiply, write `*`.")
