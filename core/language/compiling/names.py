"""Names, and what a dot or square brackets reach from them: counters, piles, attributes and items."""

import ast
from typing import Any

from core.language.compiling.compiler import Compiler, Label
from core.language.compiling.expressions import as_list, compiles, number, single, value, wrong_kind
from core.language.compiling.layout import NOUNS, ZERO, joined, kind_of
from core.language.compiling.sequences import each_of, sliced
from core.language.compiling.values import Shape, Value
from core.language.compiling.vocabulary import BUILTINS, Of, Use, holder_of
from core.language.mistakes import Mistake, did_you_mean, written
from core.language.reading.components import Component, Counter, Pile
from core.language.reading.constants import Action
from core.language.reading.declarations import FIXED_NAMES
from core.language.running.codes import Fault, Kind, Op

_USUAL_NAMES = {"true": "True", "false": "False", "none": "None", "everyone": "everybody", "print": "say"}
_USUAL_NAMES |= {
    "set": "different",
    "random": "at_random",
    "randint": "roll",
    "input": "player.choose",
    "self": "player",
}
_NOT_NEEDED = ("int", "bool", "str", "tuple")


def unknown_name(c: Compiler, node: ast.Name, own: set[str]) -> Mistake:
    name, problem = node.id, f"`{node.id}` is not known here."
    if name in c.declared.table or name in c.declared.each:
        return Mistake(node, problem, f"Write `{'table' if name in c.declared.table else 'player'}.{name}`.")
    if name in _USUAL_NAMES:
        return Mistake(node, problem, f"Write `{_USUAL_NAMES[name]}`.")
    if name in _NOT_NEEDED:
        return Mistake(node, problem, "Leave it out: it is not needed.")
    if name == "player":
        return Mistake(node, problem, "Put it in this rule's brackets, or start with `for player in everybody:`.")
    known = [*own, *c.declared.names, *c.page.functions, *BUILTINS[Of.NOTHING], "table"]
    fix = did_you_mean(name, known, "Set it on an earlier line.")
    return Mistake(node, problem, f'If it is a word, write `"{name}"`. {fix}' if name.istitle() else fix)


def is_local(c: Compiler, name: str) -> bool:
    return name in c.routine.bound or name in c.routine.own_names


def fixed(c: Compiler, node: ast.expr) -> Any:
    """What the top of the page gave this name, if that is what it is."""
    return c.declared.names.get(node.id) if isinstance(node, ast.Name) and not is_local(c, node.id) else None


def _local(c: Compiler, node: ast.Name) -> Value:
    routine, key = c.routine, (c.routine.name, node.id)
    if node.id not in routine.surely_set:
        if node.id in routine.forgotten:
            fix = "Keep it in a counter or marker, such as `player.bid`, or work it out after `together()`."
            raise Mistake(node, f"`{node.id}` is set within `together()`, so it lasts for one player only.", fix)
        if key not in c.known.shapes:
            raise Mistake(node, f"`{node.id}` is used before it is set.", "Set it on an earlier line.")
        c.known.note(c.known.doubtful, key)
        c.fail_unless(Op.IF_UNEQUAL, c.slot((*key, "is set")).at, ZERO, Fault.NOT_SET)
    return c.slot(key)


@compiles(ast.Name)
def _name(c: Compiler, node: ast.Name) -> Value:
    name = node.id
    if name in c.routine.bound:
        return c.routine.bound[name]
    if name in c.routine.own_names:
        return _local(c, node)
    if name in c.declared.names:
        found = c.declared.names[name]
        return c.constant(list(found) if isinstance(found, dict) else found)
    if name in c.page.functions:
        return c.constant(Action(name))
    if found := BUILTINS[Of.NOTHING].get(name):
        return _builtin(c, node, name, Of.NOTHING, None)
    if name in FIXED_NAMES:
        raise Mistake(
            node, f"`{name}` cannot stand alone.", "Write it like `table.pot`, or `for player in everybody:`."
        )
    raise unknown_name(c, node, c.routine.own_names)


def _builtin(c: Compiler, node: ast.expr, name: str, holder: Of, subject: Value | None) -> Value:
    found = BUILTINS[holder][name]
    if found.is_call:
        raise Mistake(node, f"`{name}` needs brackets after it.", f"Write it like `{found.example}`.")
    answer = found.compile(c, Use(node, found.example, subject) if subject else Use(node, found.example))
    assert answer
    return answer


def set_name(c: Compiler, node: ast.Name, found: Value) -> None:
    name, routine = node.id, c.routine
    if name == "_":
        return
    if name in c.declared.names or name in FIXED_NAMES:
        fix = f"Use another name. For something that changes and lasts, declare `table.{name.lower()} = counter()`."
        raise Mistake(node, f"`{name}` is fixed for the whole game.", fix)
    c.keep((routine.name, name), found, f"`{name}`")
    routine.surely_set.add(name)
    if (routine.name, name) in c.known.doubtful:
        c.emit(Op.COPY, c.slot((routine.name, name, "is set")).at, c.number(1))


def component_at(c: Compiler, node: ast.expr) -> Component | None:
    """The counter or pile that this names, such as `table.pot`, `rival.hand` or `player.goods["wood"]`."""
    match node:
        case ast.Subscript(ast.Attribute() as group) if (found := component_at(c, group)) and found.keys:
            return found
        case ast.Attribute(ast.Name("table"), name):
            if name not in c.declared.table:
                fix = f"Write `player.{name}`." if name in c.declared.each else ""
                fix = fix or did_you_mean(name, c.declared.table, f"Declare it at the top: `table.{name} = counter()`.")
                raise Mistake(node, f"The table has no `{name}`.", fix)
            return c.declared.table[name]
        case ast.Attribute(ast.Name("each"), name):
            fix = f"Write `for player in everybody:`, and under it `player.{name}`."
            raise Mistake(node, "`each` is for the top of the page, and for dealing.", fix)
        case ast.Attribute(_, name):
            return c.declared.each.get(name)
    return None


def key_place(c: Compiler, keys: list[Any], node: ast.expr, missing: Label | None = None) -> int:
    """Which of the keys this is. If none, jump to `missing`, or else stop the game."""
    known = c.constant(keys)
    if isinstance(node, ast.Constant) and node.value not in keys and not missing:
        raise Mistake(node, f"There is no {written(node)} here.", did_you_mean(str(node.value), map(str, keys)))
    place = c.result(Kind.NUMBER, Op.FIND, known.at, single(c, node, known.kind).at if keys else ZERO).at
    if missing:
        c.emit(Op.IF_LESS, place, ZERO, d=missing)
    else:
        c.fail_unless(Op.IF_AT_MOST, ZERO, place, Fault.NO_KEY)
    return place


def number_of(c: Compiler, component: Component, node: ast.expr, owner: Value | None = None) -> int:
    """A cell that holds the number of this counter or pile; for several of a kind with no key, that of the first."""
    holder = node.value if isinstance(node, ast.Subscript) else node
    assert isinstance(holder, ast.Attribute)
    first = c.layout.number_of(component)
    if component.each:
        found = c.result(Kind.NUMBER, Op.PLACE, first, (owner or single(c, holder.value, Kind.PLAYER)).at).at
    else:
        found = c.number(first)
    if not isinstance(node, ast.Subscript):
        return found
    stride = c.number(c.declared.players if component.each else 1)
    offset = c.result(Kind.NUMBER, Op.MULTIPLY, key_place(c, list(component.keys), node.slice), stride)
    return c.result(Kind.NUMBER, Op.ADD, found, offset.at).at


def counter_key(c: Compiler, counter: Counter) -> object:
    """Under which the kind of thing that it holds is known."""
    key = "each" if counter.each else "table", ".", counter.name
    c.known.shapes.setdefault(key, Shape(kind_of(counter.start) or Kind.NOTHING))
    c.known.lines.setdefault(key, counter.line)
    return key


def kind_held(c: Compiler, counter: Counter) -> Kind:
    return c.known.shapes[counter_key(c, counter)].kind


def _component(c: Compiler, component: Component, node: ast.expr, owner: Value | None = None) -> Value:
    kind = kind_held(c, component) if isinstance(component, Counter) else Kind.PILE
    if isinstance(component, Counter) and not component.keys:
        first = c.layout.number_of(component)
        return c.result(kind, Op.GET, first, owner.at) if owner else c.result(kind, Op.COPY, first)

    def at(cell: int) -> Value:
        return Value(Shape(kind), cell) if isinstance(component, Pile) else c.result(kind, Op.LOAD, cell)

    first = number_of(c, component, node, owner)
    if isinstance(node, ast.Subscript) or not component.keys:
        return at(first)
    items, stride = c.result(kind, Op.COPY, ZERO, room=len(component.keys)), c.declared.players if owner else 1
    with each_of(c, c.constant([stride * place for place in range(len(component.keys))])) as loop:
        c.push(items, at(c.result(Kind.NUMBER, Op.ADD, first, loop.item.at).at))
    return items


def piece_attribute(c: Compiler, piece: Value, name: str) -> Value:
    if name not in c.layout.attributes:
        known = [*c.layout.attributes, *BUILTINS[Of.PIECE]]
        raise Mistake(c.node, f"No card or die has a `{name}`.", did_you_mean(name, known))
    return c.result(c.layout.attributes[name], Op.ATTRIBUTE, piece.at, list(c.layout.attributes).index(name))


def no_such_part(c: Compiler, node: ast.Attribute, subject: Value) -> Mistake:
    holder, name = holder_of(subject), node.attr
    if subject.is_a(Kind.NOTHING):
        return wrong_kind(node.value, subject, "a player, a card or a pile")
    problem = f"{written(node.value)} is {subject.shape}, which has no `{name}`."
    if holder == Of.PLAYER:
        fix = (
            f"Write `table.{name}`."
            if name in c.declared.table
            else f"Declare it at the top: `each.{name} = counter()`."
        )
        return Mistake(
            node, f"A player has no `{name}`.", did_you_mean(name, [*c.declared.each, *BUILTINS[holder]], fix)
        )
    if holder == Of.PILE and name in ("draw", "pop", "take", "add", "append", "remove", "discard"):
        return Mistake(node, problem, "Write it like `table.deck.deal(player.hand)` or `card.move(table.discards)`.")
    if holder == Of.PILE and name in c.layout.attributes:
        return Mistake(node, problem, f"Say which card, such as `{ast.unparse(node.value)[:40]}.top.{name}`.")
    if holder == Of.LIST and (name in c.layout.attributes or name in c.declared.each or name in BUILTINS[Of.PLAYER]):
        return Mistake(node, problem, "Go through them with `for`, or take the first with `[0]`.")
    if holder in (Of.PILE, Of.LIST) and name in ("size", "length", "empty"):
        return Mistake(node, problem, f"Write `len({ast.unparse(node.value)[:40]})`.")
    known = [*BUILTINS[holder], *(c.layout.attributes if holder == Of.PIECE else ())] if holder else []
    return Mistake(node, problem, did_you_mean(name, known))


@compiles(ast.Attribute)
def _attribute(c: Compiler, node: ast.Attribute) -> Value:
    name = node.attr
    if isinstance(node.value, ast.Name) and node.value.id in ("table", "each") and (found := component_at(c, node)):
        return _component(c, found, node)
    if isinstance(node.value, ast.Name) and node.value.id == "asked" and not is_local(c, "asked"):
        if name not in BUILTINS[Of.ASKED]:
            raise Mistake(node, f"`asked` has no `{name}`.", did_you_mean(name, BUILTINS[Of.ASKED]))
        return _builtin(c, node, name, Of.ASKED, None)
    subject = value(c, node.value)
    holder = holder_of(subject)
    if holder == Of.PLAYER and name in c.declared.each:
        return _component(c, c.declared.each[name], node, subject)
    if holder and name in BUILTINS[holder]:
        return _builtin(c, node, name, holder, subject)
    if holder == Of.PIECE:
        return piece_attribute(c, subject, name)
    raise no_such_part(c, node, subject)


def look_up(c: Compiler, pairs: dict[Any, Any], key: ast.expr, otherwise: ast.expr | None = None) -> Value:
    values, missing, past = c.constant(list(pairs.values())), Label(), Label()
    spare = value(c, otherwise) if otherwise else None
    kind = joined(values.kind, spare.kind) if spare else values.kind
    if kind is None or (spare and spare.many):
        assert otherwise and spare
        raise wrong_kind(otherwise, spare, NOUNS[values.kind][0])
    found = c.result(kind, Op.ITEM, values.at, key_place(c, list(pairs), key, missing if spare else None))
    if spare:
        c.emit(Op.JUMP, d=past)
        c.here(missing)
        c.copy(found, spare)
        c.here(past)
    return found


def _row(c: Compiler, rows: dict[Any, list[Any]], node: ast.Subscript) -> Value:
    """One of the lists within a list that the top of the page fixed."""
    place, lists = key_place(c, list(rows), node.slice), [c.constant(row) for row in rows.values()]
    found = c.scratch(c.constant([row[0] for row in rows.values() if row]).kind, max(map(len, rows.values())))
    for each, row in enumerate(lists):
        c.emit(Op.IF_UNEQUAL, place, c.number(each), d=(other := Label()))
        c.copy(found, row)
        c.here(other)
    return found


@compiles(ast.Subscript)
def _item(c: Compiler, node: ast.Subscript) -> Value:
    if (component := component_at(c, node)) and not isinstance(node.slice, ast.Slice):
        return _component(c, component, node)
    if isinstance(pairs := fixed(c, node.value), dict | list) and not isinstance(node.slice, ast.Slice):
        rows = pairs if isinstance(pairs, dict) else dict(enumerate(pairs))
        if rows and all(isinstance(row, list) for row in rows.values()):
            return _row(c, rows, node)
    if isinstance(pairs, dict):
        return look_up(c, pairs, node.slice)
    items = as_list(c, node.value, value(c, node.value))
    if isinstance(node.slice, ast.Slice):
        return sliced(c, items, node.slice)
    return c.result(items.kind, Op.ITEM, items.at, number(c, node.slice))
