"""Versions: what is newer than this Playbench is refused, and what is older is carried forward."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Any

from core.engine.contract.correction import corrections_since
from core.engine.contract.game import Game, Upgrade
from core.engine.contract.params import Params
from core.errors import InputError, quoted


def checked_version(what: str, found: object, newest: int) -> int:
    if not isinstance(found, int) or isinstance(found, bool) or found < 1:
        raise InputError(f"The {what} must be a whole number from 1 up, with no quotes or point, not {quoted(found)}.")
    if found > newest:
        raise InputError(
            f"This was made by a newer Playbench: its {what} is {quoted(found)}, and this one knows up to {newest}. "
            "Update Playbench to open it."
        )
    return found


def _renamed(found: Any, names: Mapping[str, str]) -> Any:
    """The key of a remembered control may hold a name too, between dots."""
    if isinstance(found, dict):
        return {_renamed(key, names): _renamed(value, names) for key, value in found.items()}
    if isinstance(found, list):
        return [_renamed(each, names) for each in found]
    return ".".join(names.get(part, part) for part in found.split(".")) if isinstance(found, str) else found


@dataclass(frozen=True)
class StoredRules:
    """The version of a game's rules that something was stored under."""

    game: Game
    version: int
    what: str  # such as "link"

    def with_text(self, text: object) -> "StoredRules":
        """What is stored of a designer's own game holds the text that it was made under."""
        if not isinstance(text, str):
            raise InputError(f"The {self.what} is damaged: its rules are not text.")
        try:
            return replace(self, game=self.game.rewritten(text)) if text else self
        except InputError as error:
            raise InputError(f"The rules in this {self.what} cannot be used. {error}") from None

    @contextmanager
    def _upgrades(self) -> Iterator[Sequence[Upgrade]]:
        upgrades = self.game.upgrades[self.version - 1 :]
        try:
            yield upgrades
        except InputError as error:
            if not upgrades:
                raise
            raise InputError(
                f"This {self.what} was made under version {self.version} of the rules of {self.game.title}, "
                f"and cannot be carried over to version {self.game.rules_version}: {error}"
            ) from None

    def params(self, stored: Mapping[str, Any], by_hand: bool = False) -> Params:
        """Today's settings that play the game that the stored ones did.

        In a file written `by_hand`, one setting carries along those that follow it and were left out.
        """
        values = dict(stored)
        with self._upgrades() as upgrades:
            for upgrade in upgrades:
                values = upgrade.settings(values)
            return self.game.params().changed(values) if by_hand else self.game.params.checked(values)

    @property
    def played_under(self) -> int:
        """The version, if a game that was recorded under it must be replayed by it; otherwise 0."""
        return self.version if corrections_since(self.game, self.version) else 0

    def names(self, stored: Any) -> Any:
        """JSON with today's name for each metric that has been renamed."""
        for correction in corrections_since(self.game, self.version):
            stored = _renamed(stored, correction.metrics)
        return stored

    def moves(self, stored: list[int]) -> tuple[int, ...]:
        with self._upgrades() as upgrades:
            for upgrade in upgrades:
                stored = upgrade.moves(stored)
            return tuple(stored)


def stored_text(game: Game) -> dict[str, str]:
    return {"text": game.text} if game.text else {}


def game_named(stored: Mapping[str, Any], what: str) -> str:
    if "game" not in stored:
        raise InputError(f"This {what} does not say which game it is for.")
    return str(stored["game"]).strip().lower()


def stored_rules(stored: Mapping[str, Any], what: str, game: Game) -> StoredRules:
    """Check that something stored is for this game, and for rules that this Playbench knows."""
    if (name := game_named(stored, what)) != game.name:
        other = name.title() if re.fullmatch("[a-z]{1,40}", name) else quoted(name)
        raise InputError(f"This {what} is for {other}, not {game.title}.")
    version = checked_version("rules version", stored.get("rules_version", 1), game.rules_version)
    return StoredRules(game, version, what).with_text(stored.get("text", ""))
