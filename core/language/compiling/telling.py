"""What a page tells people: sentences for the log, the words of a question, and figures to measure."""

import ast
import re
from contextlib import nullcontext

from core.language import limits
from core.language.compiling.compiler import Compiler, Label, Phrase
from core.language.compiling.expressions import value, wrong_kind
from core.language.compiling.layout import ZERO, joined
from core.language.compiling.sequences import each_of
from core.language.compiling.values import NUMERIC, Value
from core.language.compiling.vocabulary import Use, builtin
from core.language.mistakes import Mistake, written
from core.language.reading.page import Page
from core.language.running.codes import Deed, Field, Kind, Op


def phrase(c: Compiler, node: ast.expr) -> Phrase:
    match node:
        case ast.Constant(str(text)) if found := re.search(r"\{[\w.]+\}", text):
            raise Mistake(node, f"`{found[0][:40]}` would be shown as it is.", "Put an `f` before the quotation mark.")
        case ast.Constant(str(text)):
            parts: Phrase = (text,)
        case ast.JoinedStr(values):
            parts = tuple(
                c.copied(value(c, each.value)) if isinstance(each, ast.FormattedValue) else str(ast.literal_eval(each))
                for each in values
            )
        case _ if (word := value(c, node)).is_a(Kind.WORD):
            parts = (word,)
        case _:
            raise Mistake(
                node, f"{written(node)} is not words.", 'Write it like `"Play a card"` or `f"{player} scores"`.'
            )
    if sum(len(part) for part in parts if isinstance(part, str)) > limits.MAX_TEXT:
        raise Mistake(node, f"Words in quotation marks can have at most {limits.MAX_TEXT} letters.")
    return parts


def _tell(c: Compiler, item: Value) -> None:
    c.emit(Op.TELL, Deed.VALUE, item.at)


def say(c: Compiler, node: ast.AST, parts: Phrase) -> None:
    """A list is told as its length and then its items, and a piece as its face."""
    c.phrases[node] = parts
    for part in parts:
        if isinstance(part, str):
            continue
        if part.many:
            _tell(c, part)
        with each_of(c, part) if part.many else nullcontext() as loop:
            item = loop.item if loop else part
            if item.kind == Kind.PIECE:
                piece, item, none = item, c.result(Kind.NUMBER, Op.COPY, ZERO), Label()
                c.emit(Op.IF_EQUAL, piece.at, ZERO, d=none)
                c.emit(Op.SHOW, piece.at, ZERO)
                c.emit(Op.FIELD, item.at, piece.at, Field.FACE)
                c.here(none)
            _tell(c, item)
    c.emit(Op.TELL, Deed.SAY)


@builtin("say", 'say(f"{player} is bust.")', "Adds a sentence to the log. All hear it, and see any card that it names.")
def _say(c: Compiler, use: Use) -> None:
    say(c, use.node, phrase(c, use.only("words")))


def measure_labels(page: Page) -> list[str]:
    labels: dict[str, None] = {}
    for call in page.calls("measure") if "measure" not in page.functions else ():
        match call.args:
            case [ast.Constant(str(label)), *_] if 0 < len(label.strip()) <= 60:
                labels[label] = None
            case _:
                fix = 'Write it like `measure("Turn score", table.pot)`.'
                raise Mistake(call, "A measure needs a label of up to 60 letters, in quotation marks.", fix)
        if len(labels) > limits.MAX_MEASURES:
            raise Mistake(call, f"A page can have at most {limits.MAX_MEASURES} different measures.")
    return list(labels)


@builtin(
    "measure", 'measure("Turn score", table.pot)', "Makes a figure and a chart. With no value, it counts the times."
)
def _measure(c: Compiler, use: Use) -> None:
    given = use.given("label", "value", needed=1)
    if c.routine.is_bot:
        raise Mistake(use.node, "A bot cannot measure anything.", "Move this line into the rules.")
    label, found = ast.literal_eval(given["label"]), value(c, given["value"]) if "value" in given else None
    if found and not found.is_a(*NUMERIC):
        raise wrong_kind(given["value"], found, "a number")
    kind = found.kind if found else Kind.NOTHING
    earlier = c.measures.get(label, kind)
    if (kind == Kind.NOTHING) != (earlier == Kind.NOTHING):
        raise Mistake(use.node, f"“{label}” is measured both with a value and without one.", "Use two labels.")
    c.measures[label] = joined(kind, earlier) or kind
    c.emit(Op.MEASURE, c.measure_cells + 2 * c.measure_labels.index(label), found.at if found else ZERO)
