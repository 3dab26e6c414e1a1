"""Compile before the first game, or ahead of time."""

from collections.abc import Callable
from typing import Any

from core.engine.contract.design import Design
from core.engine.contract.game import Game
from core.engine.machine.compiled import entry_point, is_ready, python_entries
from core.engine.playing.loops import play_games
from core.engine.playing.seating import VERBS
from core.engine.running.sums import SUMMING


def _needed(design: Design) -> list[Callable[..., Any]]:
    rules = [getattr(design.game, verb) for verb in VERBS]
    return [play_games, *SUMMING, *rules, *(choice.bot.choose for choice in design.choices)]


def is_compiled(design: Design) -> bool:
    """Whether the design can be simulated without a wait for the compiler."""
    return all(map(is_ready, _needed(design)))


def compile_for(design: Design) -> None:
    for function in _needed(design):
        entry_point(function)


def compile_everything(game: Game) -> None:
    """The rules, every bot, and each other compiled function that Python code calls."""
    for bot in game.bots:
        compile_for(Design.of(game, bots=bot.name))
    if game.load_studies:
        game.load_studies()  # importing them declares their compiled functions
    for function in python_entries("core.engine", game.module):
        entry_point(function)
