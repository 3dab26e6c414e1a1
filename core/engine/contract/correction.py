"""An upgrade that corrects how a game is played. Stored designs take the new play, and stored games keep the old."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from core.engine.contract.game import Game, Upgrade


@dataclass(frozen=True, kw_only=True)
class Correction(Upgrade):
    replay: Callable[[Any, Any], None]  # (a copy of the rules, params): make the copy play as the version before did
    metrics: Mapping[str, str] = field(default_factory=dict)  # new names, by the old ones


def corrections_since(game: Game, version: int) -> list[Correction]:
    return [each for each in game.upgrades[version - 1 :] if isinstance(each, Correction)]
