"""Dice, cards, piles and tracks."""

import ast
from contextlib import nullcontext

from core.language.compiling.compiler import Compiler, Label
from core.language.compiling.expressions import number, several, single, some, value
from core.language.compiling.layout import ZERO
from core.language.compiling.names import look_up
from core.language.compiling.sequences import each_in_range, each_of
from core.language.compiling.turns import seated
from core.language.compiling.values import Value
from core.language.compiling.vocabulary import Of, Use, builtin
from core.language.limits import MAX_NUMBER
from core.language.mistakes import Mistake, did_you_mean, written
from core.language.reading.components import Counter, Pile
from core.language.reading.page import words_in
from core.language.running.codes import Among, Fault, Field, Kind, Op


@builtin("roll", "roll(6)", "Rolls one die with that many sides, and gives the number.")
def _roll(c: Compiler, use: Use) -> Value:
    if len(use.call.args) > 1:
        raise Mistake(use.node, "`roll` rolls one die.", "For two, write `roll(6) + roll(6)`.")
    given = use.given("sides", needed=0)
    sides = number(c, given["sides"]) if given else c.number(6)
    if secret := use.node in c.hushed:
        c.hints[use.node] = c.number(1), sides
    return c.result(Kind.NUMBER, Op.ROLL, sides, int(secret))


@builtin("at_random", "at_random(player.hand)", "One of the cards, players, words or numbers, by pure chance.")
def _at_random(c: Compiler, use: Use) -> Value:
    items = several(c, node := use.only("things"))
    c.fail_unless(Op.IF_UNEQUAL, items.at, ZERO, Fault.EMPTY_LIST)
    place = c.result(Kind.NUMBER, Op.ROLL, items.at, 1)
    c.emit(Op.SUBTRACT, place.at, place.at, c.number(1))
    note_hint(c, use.call, items, node)
    return c.result(items.kind, Op.ITEM, items.at, place.at)


def note_hint(c: Compiler, call: ast.Call, options: Value, source: ast.AST) -> None:
    """For a hidden counter: the ends between which a guess at it should lie. For words, those of a list of them."""
    if call not in c.hushed or options.kind not in (Kind.NUMBER, Kind.PLAYER, Kind.WORD, Kind.TRUTH):
        return
    if options.kind == Kind.WORD:
        named = c.declared.names.get(getattr(source, "id", ""))
        words = [
            each for each in (named if isinstance(named, list | dict) else words_in(source)) if isinstance(each, str)
        ]
        at = c.constant(words).at
        c.hints[call] = c.number(at + 1), c.number(at + len(words))
        return
    low, high = (c.result(Kind.NUMBER, Op.COPY, c.number(end)) for end in (MAX_NUMBER, -MAX_NUMBER))
    with each_of(c, options) as loop:
        for end, sides in ((low, (low.at, loop.item.at)), (high, (loop.item.at, high.at))):
            c.emit(Op.IF_AT_MOST, *sides, d=(past := Label()))
            c.copy(end, loop.item)
            c.here(past)
    c.hints[call] = low.at, high.at


def _pieces(c: Compiler, use: Use) -> Value:
    if use.subject.is_a(Kind.PILE):
        return c.contents(use.subject)
    if use.subject.kind not in (Kind.PIECE, Kind.NOTHING):
        raise Mistake(use.node, f"Only cards and dice can `{use.name}`, and this is {use.subject.shape}.")
    return use.subject


@builtin("roll", "table.dice.roll()", "Rolls a die, or all the dice of a pile or a list.", Of.PIECE, Of.PILE, Of.LIST)
def _throw(c: Compiler, use: Use) -> Value:
    use.given()
    if not c.layout.dice_faces:
        raise Mistake(use.node, "This game has no dice to roll.", "Declare some: `table.dice = dice(5)`.")
    if use.subject.is_a(Kind.PIECE):
        c.emit(Op.THROW, use.subject.at)
    else:
        with each_of(c, _pieces(c, use)) as loop:
            c.emit(Op.THROW, loop.item.at)
    return use.subject


@builtin("turn_to", "die.turn_to(6)", "Turns a die to that side.", Of.PIECE)
def _turn_to(c: Compiler, use: Use) -> None:
    side = value(c, node := use.only("side"))
    attribute = "face" if side.is_a(Kind.WORD) else "value"
    if not side.is_a(c.layout.attributes.get(attribute, Kind.PILE)) or not c.layout.dice_faces:
        raise Mistake(node, f"No die has a side like {written(node)}.")
    c.emit(Op.TURN_TO, use.subject.at, side.at, list(c.layout.attributes).index(attribute))


@builtin("shuffle", "table.deck.shuffle()", "Shuffles a pile.", Of.PILE)
def _shuffle(c: Compiler, use: Use) -> None:
    use.given()
    c.emit(Op.SHUFFLE, use.subject.at)


@builtin("top", "table.deck.top", "The card that was put there last, or None if there is none.", Of.PILE)
def _top(c: Compiler, use: Use) -> Value:
    return c.result(Kind.PIECE, Op.TOP, use.subject.at)


@builtin("bottom", "table.trick.bottom", "The card that was put there first, or None if there is none.", Of.PILE)
def _bottom(c: Compiler, use: Use) -> Value:
    items, found, past = c.contents(use.subject), c.result(Kind.PIECE, Op.COPY, ZERO), Label()
    c.emit(Op.NEXT, found.at, items.at, c.result(Kind.NUMBER, Op.COPY, ZERO).at, past)
    c.here(past)
    return found


@builtin("owner", "card.owner", "The player who has the card, or who had it last.", Of.PIECE)
def _owner(c: Compiler, use: Use) -> Value:
    return c.result(Kind.PLAYER, Op.FIELD, use.subject.at, Field.OWNER)


@builtin("pile", "card.pile", "The pile that the card is in.", Of.PIECE)
def _pile(c: Compiler, use: Use) -> Value:
    return c.result(Kind.PILE, Op.FIELD, use.subject.at, Field.PILE)


@builtin(
    "move", "card.move(table.discards)", "Puts a card, or a whole pile or list, on a pile.", Of.PIECE, Of.PILE, Of.LIST
)
@builtin(
    "move_under", "card.move_under(table.deck)", "The same, to the bottom of the pile.", Of.PIECE, Of.PILE, Of.LIST
)
def _move(c: Compiler, use: Use) -> Value:
    under, to = int(use.name == "move_under"), single(c, use.only("to"), Kind.PILE)
    if not use.subject.is_a(Kind.PIECE):
        with each_of(c, moved := _pieces(c, use)) as loop:
            c.emit(Op.MOVE, loop.item.at, to.at, under, int(use.subject.is_a(Kind.PILE)))
        return moved
    tops = [
        each for each in c.routine.code[-20:] if each.op == Op.TOP and each.node is getattr(use.call.func, "value", 0)
    ]
    if tops:  # moving a pile's top card is dealing it, which refills the pile or says that it is empty
        c.emit(Op.DEAL, use.subject.at, tops[-1].b, to.at, under)
    else:
        c.emit(Op.MOVE, use.subject.at, to.at, under)
    return use.subject


@builtin(
    "deal", "table.deck.deal(player.hand, 2)", "Moves top cards, and gives the last. `each.hand` deals to all.", Of.PILE
)
def _deal(c: Compiler, use: Use) -> Value:
    given, dealt = use.given("to", "how_many", needed=1), c.result(Kind.PIECE, Op.COPY, ZERO)
    times = ast.copy_location(ast.Call(ast.Name("range"), [given.get("how_many", ast.Constant(1))], []), use.node)
    match given["to"]:
        case ast.Attribute(ast.Name("each"), name):
            piles = {each.name: each for each in c.declared.each.values() if isinstance(each, Pile) and not each.keys}
            if name not in piles:
                fix = did_you_mean(name, piles, f"Declare it at the top: `each.{name} = pile()`.")
                raise Mistake(use.node, f"Players have no pile called `{name}`.", fix)
            with each_in_range(c, times), each_of(c, seated(c, Among.REMAINING)) as loop:
                to = c.result(Kind.PILE, Op.PLACE, c.layout.number_of(piles[name]), loop.item.at)
                c.emit(Op.DEAL, dealt.at, use.subject.at, to.at)
        case node:
            to = single(c, node, Kind.PILE)
            with each_in_range(c, times) if "how_many" in given else nullcontext():
                c.emit(Op.DEAL, dealt.at, use.subject.at, to.at)
    return dealt


def show(c: Compiler, pieces: Value, to: int = ZERO) -> None:
    with each_of(c, pieces) as loop:
        c.emit(Op.SHOW, loop.item.at, to)


@builtin("reveal", "reveal(player.hand)", "Shows a card or a pile to everybody, where it lies.")
def _reveal(c: Compiler, use: Use) -> None:
    show(c, some(c, use.only("cards"), Kind.PIECE))


@builtin("look", "player.look(rival.hand)", "Shows a card or a pile to this player alone.", Of.PLAYER)
def _look(c: Compiler, use: Use) -> None:
    show(c, some(c, use.only("cards"), Kind.PIECE), c.result(Kind.PLAYER, Op.PLACE, 1, use.subject.at).at)


@builtin("space", "space(player.place)", "The name of that space of the track, or None for a plain one.")
def _space(c: Compiler, use: Use) -> Value:
    node = use.only("place")
    tracks = [each for each in c.declared.components if isinstance(each, Counter) and each.is_track]
    named = [each for each in tracks if any(getattr(part, "attr", "") == each.name for part in ast.walk(node))]
    if len(found := named or tracks) != 1:
        fix = "Name one, like `space(player.place)`." if tracks else "Declare one: `each.place = track(30)`."
        raise Mistake(node, "It is not clear which track this is on." if tracks else "This game has no track.", fix)
    return look_up(c, {-1: "", **found[0].spaces}, node, ast.Constant(None))
