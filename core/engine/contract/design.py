"""A design: a game, its settings, and a bot for each seat."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import Any, Self

from core.engine.clauses.reporting import blind_spots, firing_metrics, own_rulings
from core.engine.contract.bots import Choice, choose_bot, members, within_limits
from core.engine.contract.game import Game, Preset, Ruling
from core.engine.contract.metrics import Metric
from core.engine.contract.params import Params, shown
from core.errors import InputError, unknown
from core.words import listed

WRITTEN = "written"


def presets(game: Game) -> dict[str, Preset]:
    return {WRITTEN: Preset("The rules as the author posted them, with the gaps filled in.", {}), **game.presets}


def preset_title(name: str) -> str:
    return name.replace("-", " ").capitalize()


@lru_cache(maxsize=256)
def preset_params(game: Game, name: str) -> Params:
    if name not in presets(game):
        raise unknown("preset", name, presets(game))
    return game.params.checked(presets(game)[name].changes)


def bot_name(game: Game, text: str, in_full: bool = False) -> str:
    """A bot as a user named it, checked and in its one spelling."""
    return within_limits(choose_bot(game.bots, text)).spelled(in_full)


@dataclass(frozen=True)
class Design:
    game: Game
    params: Params
    bots: tuple[str, ...]

    @classmethod
    def of(cls, game: Game, changes: Mapping[str, Any] | None = None, bots: str | Iterable[str] = ()) -> Self:
        """The written rules with some changes."""
        return cls.seating(game, game.params().changed(changes or {})).seated(bots)

    @classmethod
    def seating(cls, game: Game, params: Params) -> Self:
        return cls(game, params, (game.bots[0].name,) * params.seats)

    def seated(self, bots: str | Iterable[str]) -> Self:
        """With other bots: one fills every seat, several name the seats in order, none changes nothing."""
        names = tuple(bot_name(self.game, text) for text in ([bots] if isinstance(bots, str) else bots))
        seats = self.params.seats
        if len(names) not in (0, 1, seats):
            raise InputError(f"{len(names)} bots were named for {seats} seats. Name one bot, or one for each seat.")
        return replace(self, bots=names * seats if len(names) == 1 else names or self.bots)

    def with_params(self, params: Params) -> Self:
        """With other settings. A new seat gets the bot that all others have, or else the default."""
        newcomer = self.bots[0] if len(set(self.bots)) == 1 else self.game.bots[0].name
        return replace(self, params=params, bots=(self.bots + (newcomer,) * params.seats)[: params.seats])

    def changed(self, changes: Mapping[str, Any]) -> Self:
        return self.with_params(self.params.changed(changes))

    def with_idea(self, id: str) -> Self:
        ideas = {idea.id: idea for idea in self.game.ideas}
        if (idea := ideas.get(id.strip().lower().replace("_", "-"))) is None:
            raise unknown("idea", id, ideas)
        return self.with_params(idea.added_to(self.params))

    @property
    def rulebook(self) -> list[Ruling]:
        """The game's rules under these settings, then the designer's own."""
        return [*self.game.rulebook(self.params), *own_rulings(self.params)]

    @property
    def blind_spots(self) -> list[str]:
        """What these bots' figures leave out, as sentences to show beside them."""
        return blind_spots(self.params, [each.bot for seat in self.choices for each in members(self.game.bots, seat)])

    @property
    def choices(self) -> list[Choice]:
        return [choose_bot(self.game.bots, text) for text in self.bots]

    @property
    def learns(self) -> bool:
        return any(choice.bot.learns for choice in self.choices)

    @cached_property
    def metrics(self) -> dict[str, Metric]:
        return {metric.name: metric for metric in (*self.game.metrics(self.params), *firing_metrics(self.params))}

    def metric(self, name: str) -> Metric:
        if name not in self.metrics:
            raise unknown("metric", name, self.metrics)
        return self.metrics[name]

    @property
    def table_in_words(self) -> str:
        return f"{self.bots[0]} in every seat" if len(set(self.bots)) == 1 else listed(self.bots)

    def changes_in_words(self, other: Params | None = None) -> list[str]:
        """How the settings differ from `other`, by default the written rules. Each change is a sentence of its own."""
        other = other or self.game.params()
        names = [name for name in self.params.differences(other) if name in self.params.settings()]
        return [*(self._change_in_words(name, other) for name in names), *self.params.list_changes(other)]

    def _change_in_words(self, name: str, earlier: Params) -> str:
        if said := self.game.say_change(self.params, earlier, name):
            return said
        label, value = self.params.named(name).label, self.params.values[name]
        if isinstance(value, bool):
            return f"{label}: {shown(value)}"
        return f"{label} {shown(value)} (not {shown(earlier.values[name])})"
