"""Why a game could not go on, in a designer's words."""

import ast

from core.engine.contract.state import MAX_MOVES
from core.language import limits
from core.language.compiling.program import Program
from core.language.mistakes import Mistake, written
from core.language.running.codes import Fault
from core.language.showing.words import pile_name

_CHECK_FIRST = "Check for that first, with an `if`."
_ENDING = "See that something always brings it to an end, such as `win(player)` or `break`."
# `{it}` is the part of the line that failed, and `{culprit}` a number or a pile.
_WORDS: dict[Fault, tuple[str, str]] = {
    Fault.ENDLESS: ("This goes on and on, and the game never ends.", _ENDING),
    Fault.TOO_MANY_DECISIONS: (f"The game has not ended after {limits.MAX_DECISIONS:,} choices.", _ENDING),
    Fault.TOO_LARGE: (f"A number has gone past {limits.MAX_NUMBER:,}.", "Give it a ceiling, with `min(...)`."),
    Fault.BY_ZERO: ("{it} divides by 0.", _CHECK_FIRST),
    Fault.NEGATIVE_POWER: ("{it} has a power below 0.", _CHECK_FIRST),
    Fault.NO_PLAYER: ("{it} needs a player, but there is none.", _CHECK_FIRST),
    Fault.NO_PIECE: ("{it} needs a card or die, but there is none. A pile may be empty.", _CHECK_FIRST),
    Fault.NO_PILE: ("{it} needs a pile, but there is none.", _CHECK_FIRST),
    Fault.NO_ITEM: (
        "{it} asks for a place that the list does not have.",
        "Places count from 0. Check its `len` first.",
    ),
    Fault.NO_KEY: ("{it} looks for something that is not there.", "Check for it first, with `in`."),
    Fault.NO_SIDES: ("{it} rolls a die with no sides.", _CHECK_FIRST),
    Fault.NO_SIDE: ("{it} asks for a side that the die does not have.", _CHECK_FIRST),
    Fault.NOT_A_DIE: ("{it} treats a card as a die.", "Keep cards and dice in different piles."),
    Fault.NOT_SET: ("{it} has not been set, because the line that sets it was skipped.", "Give it a value earlier."),
    Fault.EMPTY_PILE: (
        "A card is drawn from {culprit}, which is empty.",
        "Check first, like `if table.deck:`, or declare the pile with `refill_from=table.discards`.",
    ),
    Fault.EMPTY_LIST: ("{it} has nothing to choose among.", _CHECK_FIRST),
    Fault.LONG_LIST: ("A list has grown too long.", "Keep cards in a pile, and totals in a counter."),
    Fault.WRONG_LENGTH: ("The list does not have one thing for each name.", "Check its `len` first."),
    Fault.NO_OPTIONS: ("The player must choose, but has no options.", 'Check first, or add `or_else="Pass"`.'),
    Fault.TOO_MANY_OPTIONS: (f"A choice can have at most {MAX_MOVES} options.", "Split it into two choices."),
    Fault.TOO_MANY_TO_GROUP: (f"`such_that` can try at most {limits.MAX_GROUPED} cards.", "Narrow them with `where=`."),
    Fault.NOT_THEIR_PILE: (
        "Within `together()`, a player can move, roll or shuffle only what is in their own piles, not {culprit}.",
        "Deal before `together()`, or keep the choice in a marker and act on it afterwards.",
    ),
    Fault.NOT_THEIR_PART: (
        "Within `together()`, only the player whose go it is can choose.",
        "Ask the others afterwards.",
    ),
    Fault.NOT_TOGETHER: ("This cannot happen within `together()`.", "Move it after the loop."),
    Fault.BUSY_TOGETHER: ("Too much happens within `together()`.", "Move all but the choices after the loop."),
    Fault.BOT_ASKS: (
        "A bot has reached a rule that asks for a choice or ends the game.",
        "Let it only look and count.",
    ),
}


def explained(program: Program, place: int, fault: int, culprit: int) -> Mistake:
    problem, fix = _WORDS[Fault(fault)]
    node, pile = program.code[place].node, "a pile"
    if fault in (Fault.EMPTY_PILE, Fault.NOT_THEIR_PILE) and (spot := program.layout.piles.get(culprit)):
        pile = f"the {pile_name(spot)}" if spot.seat is None else f"seat {spot.seat + 1}'s {pile_name(spot)}"
    it = written(node) if isinstance(node, ast.expr) else "This line"
    return Mistake(program.line_at(place), problem.format(it=it, culprit=pile), fix)
