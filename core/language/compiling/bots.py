"""A designer's own bots: functions that are given a player, and return what that player chooses."""

import ast

from core.engine.contract.bots import Option
from core.engine.contract.state import MAX_MOVES
from core.language import limits
from core.language.compiling.calls import entering
from core.language.compiling.compiler import Compiler, Label
from core.language.compiling.conditions import jump_if
from core.language.compiling.expressions import jump_on, value
from core.language.compiling.layout import ZERO
from core.language.compiling.names import set_name
from core.language.compiling.values import NOTHING, Shape, Value
from core.language.compiling.vocabulary import Of, Use, builtin
from core.language.mistakes import Mistake
from core.language.reading.constants import Evaluator
from core.language.reading.page import labelled
from core.language.running.codes import Kind, Op

_OFFERED = {"words": Kind.WORD, "numbers": Kind.NUMBER, "players": Kind.PLAYER, "cards": Kind.PIECE, "piles": Kind.PILE}
OPTION_SPAN = 1000


def options_of(function: ast.FunctionDef) -> tuple[Option, ...]:
    """The numbers after the player, which whoever seats the bot may change: `holder:at=25`."""
    names, defaults = function.args.args, function.args.defaults
    if len(names) != len(defaults) + 1 or len(defaults) > limits.MAX_BOT_OPTIONS:
        problem = f"A bot is given its player, and up to {limits.MAX_BOT_OPTIONS} numbers with usual values."
        raise Mistake(function, problem, f"Write it like `def {function.name}(player, limit=20):`.")
    usual = [Evaluator({}, {}).number(each, "A bot's option") for each in defaults]
    return tuple(
        Option(
            name.arg,
            labelled(name.arg),
            value,
            min(0, 10 * value),
            max(OPTION_SPAN, min(10 * value, limits.MAX_NUMBER)),
        )
        for name, value in zip(names[1:], usual, strict=True)
    )


def _give(c: Compiler, found: Value) -> None:
    if found.is_a(Kind.PILE) and not any(each.options.kind == Kind.PILE for each in c.questions):
        found = c.contents(found)
    c.emit(Op.ANSWER, found.at, Kind.NUMBER if found.kind == Kind.TRUTH else found.kind, int(found.many))


def answer(c: Compiler, node: ast.expr | None) -> None:
    """Unlike any other value, it may be a card on one side of an `else` or an `or`, and a word on the other."""
    match node:
        case ast.IfExp(test, yes, no):
            jump_if(c, test, False, otherwise := Label())
            answer(c, yes)
            c.here(otherwise)
            answer(c, no)
        case ast.BoolOp(ast.Or(), (*earlier, last)):
            for each in earlier:
                jump_on(c, found := value(c, each), False, otherwise := Label())
                _give(c, found)
                c.here(otherwise)
            answer(c, last)
        case _:
            _give(c, value(c, node) if node else NOTHING)


def compile_bot(c: Compiler, function: ast.FunctionDef) -> tuple[Label, int]:
    """Where it starts, and the cells that take its player and its options."""
    options_of(function)
    inputs = c.reserve(1 + limits.MAX_BOT_OPTIONS)
    with entering(c, function, is_bot=True) as routine:
        for place, each in enumerate(function.args.args):
            given = Value(Shape(Kind.NUMBER if place else Kind.PLAYER), inputs + place)
            set_name(c, ast.copy_location(ast.Name(each.arg), each), given)
        c.compile_body(c, function.body)
        _give(c, NOTHING)
    return routine.start, inputs


def _asked(c: Compiler, use: Use, kind: Kind) -> tuple[Value, Value]:
    if not c.routines[c.calling[0]].is_bot:
        raise Mistake(use.node, "Only a bot is `asked` anything.", "Put `@bot` above its `def`.")
    longest = max((each.options.shape.room for each in c.questions if each.options.kind == kind), default=0)
    options, question = c.scratch(kind, min(longest, MAX_MOVES) + 1), c.result(Kind.WORD, Op.COPY, ZERO)
    c.emit(Op.ASKED, options.at, kind, question.at)
    return options, question


@builtin("words", "asked.words", "In a bot: the words on offer, if any.", Of.ASKED)
@builtin("numbers", "asked.numbers", "In a bot: the numbers on offer, if any.", Of.ASKED)
@builtin("players", "asked.players", "In a bot: the players on offer, if any.", Of.ASKED)
@builtin("cards", "asked.cards", "In a bot: the cards or dice on offer, if any.", Of.ASKED)
@builtin("piles", "asked.piles", "In a bot: the piles on offer, if any.", Of.ASKED)
def _offered(c: Compiler, use: Use) -> Value:
    return _asked(c, use, _OFFERED[use.name])[0]


@builtin("question", "asked.question", "In a bot: the words of the question, as the page has them.", Of.ASKED)
def _question(c: Compiler, use: Use) -> Value:
    return _asked(c, use, Kind.NOTHING)[1]
