"""Counting and comparing many things: sums, the highest, sets, runs and majorities."""

import ast
from collections.abc import Callable

from core.language.compiling.compiler import Compiler, Label
from core.language.compiling.conditions import truth
from core.language.compiling.expressions import as_list, jump_on, number, several, value, wrong_kind
from core.language.compiling.layout import NOUNS, ZERO, joined
from core.language.compiling.names import piece_attribute
from core.language.compiling.sequences import Loop, applied, each, each_of, gathered, list_of, listed, reversed_list
from core.language.compiling.values import NUMERIC, Value
from core.language.compiling.vocabulary import BUILTINS, Of, Use, builtin
from core.language.mistakes import Mistake, written
from core.language.running.codes import Fault, Kind, Op

Key = Callable[[Value], Value]


def _worth(c: Compiler, item: Value) -> Value:
    """Where a number is needed of many things, a card stands for its value and a player for their score."""
    if item.is_a(Kind.PIECE):
        return piece_attribute(c, item, "value")
    if item.is_a(Kind.PLAYER):
        return c.result(Kind.NUMBER, Op.GET, c.layout.number_of(c.declared.each["score"]), item.at)
    return item


def _key(c: Compiler, key: ast.expr | None, lists: bool = False) -> Key:
    def numeric(item: Value) -> Value:
        found = applied(c, key, item) if key else _worth(c, item)
        if found.kind not in (*NUMERIC, *(() if key else [Kind.NOTHING])) or (found.many and not lists):
            fix = "Say which number to go by, such as `lambda card: card.cost`."
            raise Mistake(c.node, f"{written(c.node)} needs a number for each one, and gets {found.shape}.", fix)
        return found

    return numeric


def _mapped(c: Compiler, items: Value, key: Key) -> Value:
    return gathered(c, lambda: each_of(c, items), lambda loop: key(loop.item))


def best_of(c: Compiler, items: Value, key: Key, highest: bool) -> Value:
    """All that share the best key, in their order."""
    found, better, equal = c.result(items.kind, Op.COPY, ZERO, room=items.shape.room), Label(), Label()
    with each_of(c, items) as loop:
        own = key(loop.item)
        best = c.scratch(own.kind, own.shape.room if own.many else None)
        c.emit(Op.IF_EQUAL, found.at, ZERO, d=better)
        one, other = (c.result(Kind.NUMBER, Op.COMPARE, own.at, best.at).at, ZERO) if own.many else (own.at, best.at)
        c.emit(Op.IF_LESS, *((one, other) if highest else (other, one)), d=loop.next)
        c.emit(Op.IF_EQUAL, one, other, d=equal)
        c.here(better)
        c.copy(best, own)
        c.emit(Op.COPY, found.at, ZERO)
        c.here(equal)
        c.push(found, loop.item)
    return found


@builtin("highest", 'highest(everybody, "coins")', "A list of all who have the most. Further keys break ties.")
@builtin("lowest", 'lowest(everybody, "coins")', "A list of all who have the least. Further keys break ties.")
def _all_best(c: Compiler, use: Use) -> Value:
    if not use.call.args or any(each.arg != "key" for each in use.call.keywords):
        use.given("things", "key", needed=1)
    things, *keys = [*use.call.args, *(each.value for each in use.call.keywords)]
    items = several(c, things)
    for key in (*keys,) or (None,):
        items = best_of(c, items, _key(c, key, lists=True), use.name == "highest")
    return items


@builtin("max", "max(player.hand)", "The highest of some numbers, or the first highest card. `key=` says by what.")
@builtin("min", "min(player.hand)", "The lowest of some numbers, or the first lowest card. `key=` says by what.")
def _one_best(c: Compiler, use: Use) -> Value:
    things = use.call.args
    named = ast.copy_location(ast.Call(use.call.func, things[:1], use.call.keywords), use.call)
    given = Use(named, use.example).given("things", "key", "default", needed=1)
    items = list_of(c, things) if len(things) > 1 else several(c, given["things"])
    spare = value(c, given["default"]) if "default" in given else None
    best = best_of(c, items, _key(c, given.get("key"), lists=True), use.name == "max")
    if spare is None:
        c.fail_unless(Op.IF_UNEQUAL, best.at, ZERO, Fault.EMPTY_LIST)
        return c.result(best.kind, Op.ITEM, best.at, ZERO)
    if (kind := joined(best.kind, spare.kind)) is None or spare.many:
        raise wrong_kind(given["default"], spare, NOUNS[best.kind][0])
    found = c.result(kind, Op.COPY, spare.at)
    c.emit(Op.IF_EQUAL, best.at, ZERO, d=(past := Label()))
    c.emit(Op.ITEM, found.at, best.at, ZERO)
    c.here(past)
    return found


@builtin("len", "len(player.hand)", "How many things a pile or a list has.")
def _len(c: Compiler, use: Use) -> Value:
    found = value(c, node := use.only("things"))
    return c.result(
        Kind.NUMBER, *((Op.SIZE, found.at) if found.is_a(Kind.PILE) else (Op.COPY, as_list(c, node, found).at))
    )


@builtin("sum", "sum(card.cost for card in player.hand)", "Adds them up. `sum(player.hand)` adds the cards' values.")
def _sum(c: Compiler, use: Use) -> Value:
    total = c.result(Kind.NUMBER, Op.COPY, ZERO)
    with each(c, use.only("things")) as loop:
        c.emit(Op.ADD, total.at, total.at, _key(c, None)(loop.item).at)
    return total


@builtin("any", "any(card.value == 7 for card in player.hand)", "Whether it is true of at least one.")
@builtin("all", "all(rival.out for rival in everybody)", "Whether it is true of every one.")
def _any_or_all(c: Compiler, use: Use) -> Value:
    settling = use.name == "any"
    answer, settled = c.result(Kind.TRUTH, Op.COPY, c.number(int(settling))), Label()
    with each(c, use.only("things")) as loop:
        jump_on(c, loop.item, settling, settled)
    c.emit(Op.COPY, answer.at, c.number(int(not settling)))
    c.here(settled)
    return answer


@builtin("abs", "abs(one - other)", "A number without its minus sign.")
def _abs(c: Compiler, use: Use) -> Value:
    size = c.result(Kind.NUMBER, Op.COPY, number(c, use.only("number")))
    c.emit(Op.IF_AT_MOST, ZERO, size.at, d=(past := Label()))
    c.emit(Op.SUBTRACT, size.at, ZERO, size.at)
    c.here(past)
    return size


@builtin("range", "range(1, 7)", "The numbers from 1 up to, but not including, 7. `range(3)` is 0, 1 and 2.")
def _range(c: Compiler, use: Use) -> Value:
    return listed(c, use.call)


@builtin("list", "list(player.hand)", "A list of the things as they are now.")
def _list(c: Compiler, use: Use) -> Value:
    return c.copied(several(c, use.only("things")))


@builtin("enumerate", "for place, card in enumerate(table.row, 1):", "Counts the things as it goes through them.")
@builtin("zip", "for player, card in zip(everybody, table.row):", "Goes through two lists side by side.")
def only_after_for(c: Compiler, use: Use) -> None:
    raise Mistake(use.node, f"`{use.name}` can only follow `for`.", f"Write it like `{use.example}`")


@builtin("reversed", "reversed(everybody)", "The same things, last first.")
def _reversed(c: Compiler, use: Use) -> Value:
    return reversed_list(c, several(c, use.only("things")))


def _in_order(c: Compiler, things: Value, given: dict[str, ast.expr]) -> Value:
    items, key = c.copied(things), _key(c, given.get("key"))
    sign = c.result(Kind.NUMBER, Op.COPY, c.number(1))
    if "reverse" in given:
        c.emit(Op.IF_EQUAL, truth(c, given["reverse"]).at, ZERO, d=(past := Label()))
        c.emit(Op.COPY, sign.at, c.number(-1))
        c.here(past)
    c.emit(
        Op.SORT, items.at, _mapped(c, items, lambda item: c.result(Kind.NUMBER, Op.MULTIPLY, key(item).at, sign.at)).at
    )
    return items


@builtin("sorted", "sorted(player.hand)", "A list from lowest to highest. It takes `key=` and `reverse=True`.")
def _sorted(c: Compiler, use: Use) -> Value:
    given = use.given("things", "key", "reverse", needed=1)
    return _in_order(c, several(c, given["things"]), given)


def _compared(c: Compiler, given: dict[str, ast.expr]) -> Value:
    """What each thing is told apart by: the key, a card's value, or else itself."""
    items = several(c, given["things"])
    if "key" not in given:
        return _mapped(c, items, lambda item: _worth(c, item)) if items.kind == Kind.PIECE else c.copied(items)

    def key(item: Value) -> Value:
        if (found := applied(c, given["key"], item)).many:
            raise wrong_kind(given["key"], found, "a number or a word")
        return found

    return _mapped(c, items, key)


@builtin("different", 'different(player.hand, "suit")', "A list of the different suits. With no key, the values.")
def _different(c: Compiler, use: Use) -> Value:
    c.emit(Op.DISTINCT, (items := _compared(c, use.given("things", "key", needed=1))).at)
    return items


@builtin("biggest_set", "biggest_set(table.dice)", 'The most that have one value; or with a key, such as "suit".')
@builtin("longest_run", "longest_run(player.hand)", "The most values in a row, such as 3 for 4, 5, 6.")
def _pattern(c: Compiler, use: Use) -> Value:
    items = _compared(c, use.given("things", "key", needed=1))
    if use.name == "longest_run" and items.kind not in (*NUMERIC, Kind.NOTHING):
        raise Mistake(use.node, f"Only numbers make a run, and these are {NOUNS[items.kind][1]}.")
    return c.result(Kind.NUMBER, Op[use.name.upper()], items.at)


@builtin("sets_of", "sets_of(2, player.hand)", "How many pairs of one value there are. It takes a key too.")
def _sets_of(c: Compiler, use: Use) -> Value:
    given = use.given("size", "things", "key", needed=2)
    size = number(c, given["size"])
    return c.result(Kind.NUMBER, Op.SETS, _compared(c, given).at, size)


def _subject(c: Compiler, use: Use) -> Value:
    return use.subject if use.subject.many else c.contents(use.subject)


def _skip_unless_worded(c: Compiler, piece: Value, word: Value, skip: Label) -> None:
    """No card has None on it, though any may lack an attribute."""
    found = Label()
    c.emit(Op.IF_EQUAL, word.at, ZERO, d=skip)
    for name in c.layout.worded:
        c.emit(Op.IF_EQUAL, piece_attribute(c, piece, name).at, word.at, d=found)
    c.emit(Op.JUMP, d=skip)
    c.here(found)


def _matching(c: Compiler, use: Use) -> Value:
    items, call = _subject(c, use), use.call
    if len(call.args) + bool(call.keywords) != 1:
        raise Mistake(call, f"`{use.name}` needs to know what to look for.", f"Write it like `{use.example}`.")
    wanted: list[tuple[ast.expr | None, ast.expr, Value]] = [(None, node, value(c, node)) for node in call.args]
    wanted += [(ast.copy_location(ast.Constant(k.arg), call), k.value, value(c, k.value)) for k in call.keywords]

    def matches(loop: Loop) -> Value:
        for attribute, node, sought in wanted:
            own = applied(c, attribute, loop.item) if attribute else loop.item
            if not attribute and own.kind == Kind.PIECE and sought.is_a(Kind.WORD) and c.layout.worded:
                _skip_unless_worded(c, own, sought, loop.next)
                continue
            if not attribute and own.kind == Kind.PIECE and sought.kind in NUMERIC:
                own = _worth(c, own)
            if own.many or sought.many or joined(own.kind, sought.kind) is None:
                raise Mistake(
                    node, f"{written(node)} is {sought.shape}, not {own.shape}.", f"Write it like `{use.example}`."
                )
            c.emit(Op.IF_UNEQUAL, own.at, sought.at, d=loop.next)
        return loop.item

    return gathered(c, lambda: each_of(c, items), matches)


@builtin("having", 'player.hand.having(suit="Hearts")', "A list of those that match.", Of.PILE, Of.LIST)
def _having(c: Compiler, use: Use) -> Value:
    return _matching(c, use)


@builtin("count", 'player.hand.count(suit="Hearts")', "How many match. `.count(6)` counts the sixes.", Of.PILE, Of.LIST)
def _count(c: Compiler, use: Use) -> Value:
    return c.result(Kind.NUMBER, Op.COPY, _matching(c, use).at)


def _place_of(c: Compiler, use: Use, items: Value) -> Value:
    sought = value(c, node := use.only("thing"))
    if sought.many or joined(items.kind, sought.kind) is None:
        raise wrong_kind(node, sought, NOUNS[items.kind][0])
    place = c.result(Kind.NUMBER, Op.FIND, items.at, sought.at)
    c.fail_unless(Op.IF_AT_MOST, ZERO, place.at, Fault.NO_KEY)
    return place


@builtin("index", "table.row.index(card)", "Its place, counting from 0.", Of.PILE, Of.LIST)
def _index(c: Compiler, use: Use) -> Value:
    return _place_of(c, use, _subject(c, use))


def _check_unshared(c: Compiler, use: Use, name: str) -> None:
    """A second name gets a copy of a list, where in Python it would share the list. So neither may change it."""
    function = (c.page.functions | c.page.bots)[c.routine.name]
    for node in ast.walk(function):
        match node:
            case ast.Assign([ast.Name(one)], ast.Name(other)) if (
                name in (one, other) and other not in BUILTINS[Of.NOTHING]
            ):
                raise Mistake(
                    use.node, f"`{one}` and `{other}` are one list.", f"Make a copy: `{one} = list({other})`."
                )
    if name in (each.arg for each in function.args.args):
        raise Mistake(
            use.node, f"`{name}` was given to this rule, which cannot change it.", "Return a new list instead."
        )


def _own_list(c: Compiler, use: Use) -> tuple[str, str]:
    match use.call.func:
        case ast.Attribute(ast.Name(name)) if name in c.routine.own_names and name not in c.routine.bound:
            _check_unshared(c, use, name)
            return c.routine.name, name
    fix = "Give it a name first, like `order = list(everybody)`."
    raise Mistake(use.node, "Only a list that this rule has named can be changed.", fix)


@builtin("append", 'options.append("Pass")', "Adds one to the end of a list that this rule has named.", Of.LIST)
def _append(c: Compiler, use: Use) -> None:
    key, item = _own_list(c, use), value(c, node := use.only("thing"))
    if item.many or not c.widen(key, item.shape._replace(many=True, room=use.subject.shape.room + 1)):
        raise wrong_kind(node, item, NOUNS[use.subject.kind][0])
    c.push(c.slot(key), item)


@builtin("sort", "player.taken.sort()", "Puts it in order. It takes `key=` and `reverse=True`.", Of.PILE, Of.LIST)
def _sort(c: Compiler, use: Use) -> None:
    items = _in_order(c, _subject(c, use), use.given("key", "reverse", needed=0))
    if use.subject.many:
        c.copy(c.slot(_own_list(c, use)), items)
        return
    with each_of(c, items) as loop:
        c.emit(Op.MOVE, loop.item.at, use.subject.at)


@builtin("remove", "bidders.remove(player)", "Takes one out of a list that this rule has named.", Of.LIST)
def _remove(c: Compiler, use: Use) -> None:
    _own_list(c, use)
    c.emit(Op.REMOVE, use.subject.at, _place_of(c, use, use.subject).at)
