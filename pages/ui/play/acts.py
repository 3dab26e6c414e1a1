"""What each click on the table does."""

from collections.abc import Sequence
from typing import Any

from core.analysis.coach import Coach
from core.engine.contract.game import TEACHER
from core.engine.running.runner import Work
from core.errors import InputError
from pages.ui.play.frame import may_move
from pages.ui.play.session import Play
from pages.ui.play.table import TableView


def _make(play: Play, moves: Sequence[int]) -> None:
    """Make a person's moves, for as long as the turn is theirs, and let the bots reply."""
    actor, start = play.match.actor, play.position
    for move in moves:
        if (step := play.lesson_step) and step[1] != move:
            raise InputError("The lesson asks for another move.")
        play.make(move)
    if moves:
        play.holder, play.fresh_from = actor if actor in play.record.people else play.holder, start + 1
        play.let_bots_play()


def _step(play: Play, table: TableView) -> None:
    play.fresh_from = play.position + 1
    at_the_tip = play.position == len(play.record.moves)
    if at_the_tip and play.persons_move and table.obvious_move in play.match.legal():
        play.make(table.obvious_move)
    else:
        play.step()


def _review(play: Play) -> None:
    eyes, seats = play.eyes(), range(play.record.design.params.seats)
    whose = [eyes] if eyes != TEACHER else sorted(play.record.people) or seats
    play.regrets = Coach(play.record.design).review(play.match, whose, Work())


def _do(play: Play, table: TableView, act: str, value: int | None) -> None:
    free, mine = not play.lesson_step and not play.match.over, may_move(play, table)
    match act:
        case "move" if mine and value is not None:
            _make(play, [value])
        case "tap" if mine and value is not None:
            _make(play, table.tap(play, value))
        case "step" if free:
            _step(play, table)
        case "end" if free:
            play.finish()
            play.fresh_from = play.position
        case "start":
            play.seek(0)
        case "back":
            play.seek(play.position - 1)
        case "seek" if value is not None:
            play.seek(value)
        case "undo":
            play.undo()
        case "view" if value is None or TEACHER <= value < play.record.design.params.seats:
            play.viewer, play.regrets = value, None
        case "hand_over":
            play.holder = play.match.actor
        case "take_over" if not play.match.over:
            play.take_over()
        case "coach" if mine:
            play.advice = Coach(play.record.design).advise(play.match)
        case "review" if play.match.over:
            _review(play)


def handle(play: Play, table: TableView, sent: Any) -> None:
    """`sent` has an act, its value, the position that it was meant for, and any text typed since the last."""
    if not isinstance(sent, dict):
        return
    for field, text in sent["typed"].items() if isinstance(sent.get("typed"), dict) else ():
        play.write(str(field), str(text))
    act, value = str(sent.get("act")), sent.get("value")
    if act in ("move", "tap") and sent.get("position") != play.position:
        return  # a second click, made before the first was answered
    try:
        _do(play, table, act, value if isinstance(value, int) else None)
    except InputError as error:
        play.message = str(error)
