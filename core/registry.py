"""The one list of games. A game is imported only when it is asked for, so the home page and `--help` show at once."""

from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

from core.errors import unknown

if TYPE_CHECKING:
    from core.engine.contract.game import Game


@dataclass(frozen=True)
class Listing:
    name: str  # of its folder in core/games, and of its script in pages
    icon: str  # a Material symbol
    pitch: str
    question: str

    @property
    def title(self) -> str:
        return self.name.title()

    @property
    def cover(self) -> str:
        return (Path(__file__).with_name("games") / self.name / "cover.svg").read_text(encoding="utf-8")


LISTINGS = (
    Listing("worrywart", "forum", "Tell a story together, paced by cards.", "Does the Protagonist get a word in?"),
    Listing("stressor", "bedtime", "Push your luck to fall asleep.", "Does a bad night make the next easier?"),
    Listing("vesuvio", "volcano", "Mine a volcano, and outrun the lava.", "Is the summit worth the climb?"),
)
NAMES = tuple(sorted(listing.name for listing in LISTINGS))


def find_game(name: str) -> "Game":
    if str(name).lower() not in NAMES:
        raise unknown("game", name, NAMES)
    game: Game = import_module(f"core.games.{name.lower()}").GAME
    return game
