"""The one list of games. A game is imported only when it is asked for, so the home page and `--help` show at once."""

import re
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any

from core.errors import InputError, unknown

if TYPE_CHECKING:
    from core.engine.contract.game import Game
    from core.formats.kinds import Kind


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
PACKAGES = (*(f"core.games.{listing.name}" for listing in LISTINGS), "core.language")  # with code to compile
SUFFIX = ".rules"
OWN = "own"  # in place of a game's name: whichever page of rules a file or link holds


def find_game(name: str, text: str = "") -> "Game":
    """A built-in game, or with its text, a designer's own. It opens no file, so the name may come from anybody."""
    if text:
        from core.language.game import game_from

        return game_from(text, name)
    if str(name).lower() not in NAMES:
        raise unknown("game", name, NAMES)
    game: Game = import_module(f"core.games.{name.lower()}").GAME
    return game


def open_game(name: str | Path) -> "Game":
    """For the command line and for programs: a game's name, or the path of a page of rules."""
    if str(name).lower() in NAMES:
        return find_game(str(name))
    if not (str(name).lower().endswith(SUFFIX) or Path(name).is_file()):
        raise InputError(f"{unknown('game', name, NAMES)} For a game of your own, give the path of its {SUFFIX} file.")
    from core.formats.reading import decode, read_file
    from core.language.game import game_from
    from core.language.mistakes import Mistake

    try:
        return game_from(decode(read_file(name)))
    except Mistake as mistake:
        raise InputError(f"{Path(name).name}, line {mistake.line}: {mistake.message}") from None


def game_of(stored: dict[str, Any], what: str) -> "Game":
    """The game that some stored JSON names, with the text that it holds."""
    from core.formats.versions import checked_version, game_named
    from core.language.limits import VERSION

    name, text = game_named(stored, what), stored.get("text", "")
    if text:
        checked_version("rules version", stored.get("rules_version", 1), VERSION)
    return find_game(name, str(text))


def game_in(data: bytes, wanted: "Kind | None" = None) -> "Game":
    """The game to read a project, a record or a design file with."""
    from core.formats.identity import heading_of_file

    return game_of(heading_of_file(data, wanted), "file")


def game_in_link(url: str, named: "Game | None" = None) -> "Game":
    """The game to read a link with. A full link to a designer's own game brings that game's name and text."""
    from core.formats.identity import heading_of_link

    if named and not (named.text and re.search(r"[?&;]d=", url)):
        return named
    return game_of(heading_of_link(url), "link")
