"""The games. Each folder here is one game, imported only when it is asked for."""

from pkgutil import iter_modules
from typing import TYPE_CHECKING

from core.errors import unknown

if TYPE_CHECKING:
    from core.engine.game import Game

NAMES = tuple(module.name for module in iter_modules(__path__) if module.ispkg)


def find_game(name: str) -> "Game":
    from core.engine.game import game_in

    if str(name).lower() not in NAMES:
        raise unknown("game", name, NAMES)
    return game_in(f"{__name__}.{name.lower()}")
