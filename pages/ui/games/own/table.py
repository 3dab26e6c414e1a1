"""The table of any page of rules, drawn from what the page declares."""

from typing import Any

from core.engine.contract.game import Game
from core.language.showing.drawing import STYLES, Drawing
from core.language.showing.view import PageView, QuestionView, said
from core.markup import tag
from pages.ui.table.table import Drawn, Sight, TableView


def _how(view: PageView, question: QuestionView) -> str:
    """A word on choosing, where the buttons do not show all that can be chosen."""
    piles = {pile.number: pile for area in (view.table, *view.seats) for pile in area.piles}
    tapped = [piles[each.pile] for each in question.options if each.places and each.pile is not None]
    thing = "die" if all(pile.of_dice for pile in tapped) else "card"
    tap = f"Tap {'another' if question.picked else 'a'} {thing}." if tapped else ""
    return f"{tap} Everybody chooses at once, in secret." if question.together else tap


def _fault(view: PageView) -> Any:
    if not view.fault:
        return None
    line, message = view.fault
    words = [tag("code", part) if place % 2 else part for place, part in enumerate(message.split("`"))]
    return tag("p", tag("b", f"The game stopped at line {line} of its rules. "), words, class_="fault", role="alert")


def _draw(sight: Sight) -> Drawn:
    view: PageView = sight.view
    question, own_seats = view.question, sight.device.own_seats
    own_seat = sight.eyes if sight.eyes >= 0 else own_seats[0] if len(own_seats) == 1 else None
    drawing = Drawing(sight.params, view, sight.names, own_seat, sight.clicking if sight.moves else None)
    line = view.fault[0] if view.fault else question and question.line  # which the editor points at
    stage = [_fault(view), drawing.cloth(data_line=line)]
    if not question:
        return Drawn(stage, scores=[each.score for each in view.seats if each.score is not None])
    asked, how = said(question.words, sight.names), _how(view, question)
    return Drawn(
        stage,
        prompt=f"· {asked}" if asked else "is to choose.",
        doing="is choosing",
        note=bool(how) and tag("p", tag("small", how)),
        buttons=[sight.button(each.move) for each in question.options if sight.moves and not each.places],
    )


def table_of(game: Game) -> TableView:
    """It serves every text of the game."""
    return TableView(game, _draw, (STYLES,))
