"""Compile ahead of time."""

from core.engine.compiled import entry_point, python_entries
from core.engine.design import Design
from core.engine.game import Game
from core.engine.runner import warm_up


def compile_everything(game: Game) -> None:
    """The rules, every bot, and each other compiled function that Python code calls."""
    warm_up(Design.of(game))
    for part in ("claims", "studies"):
        game.part(part)
    for function in [*(bot.choose for bot in game.bots), *python_entries("core.engine", game.module)]:
        entry_point(function)
