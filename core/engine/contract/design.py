"""A design: a game, its settings, a bot for each seat, and what its box would say."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from typing import Any, Self

from core.engine.clauses.reporting import firing_metrics, own_entries, own_rulings, unplayed
from core.engine.contract.bots import Choice, choose_bot, within_limits
from core.engine.contract.box import Box, counts_in_words, read_counts
from core.engine.contract.game import Game, Preset, Ruling
from core.engine.contract.metrics import Metric
from core.engine.contract.pace import MINUTES, USUAL_TIMING, Pace, at_pace, minutes_metric
from core.engine.contract.params import Params, shown
from core.engine.contract.state import MAX_SEATS
from core.errors import InputError, unknown
from core.words import listed

WRITTEN = "written"
SET_WAYS = "Only learners change their play to suit your rules. Other bots carry on as before."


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
    chosen: tuple[str, ...] = ()  # a bot for each seat; or none, for whichever bot suits the settings
    box: Box = field(default_factory=Box)
    pace: Pace = field(default=Pace(), compare=False)  # of whoever is looking: the same design has many

    @classmethod
    def of(cls, game: Game, changes: Mapping[str, Any] | None = None, bots: str | Iterable[str] = ()) -> Self:
        """The written rules with some changes."""
        return cls.seating(game, game.params().changed(changes or {})).seated(bots)

    @classmethod
    def seating(cls, game: Game, params: Params) -> Self:
        return cls(game, params)

    @cached_property
    def has_own_rules(self) -> bool:
        """Whether a rule, card or game of the designer's own is in play, which no bot of ours was written for."""
        return bool(self.game.text) or any(entry.simulated for entry in own_entries(self.params))

    @property
    def default_bot(self) -> str:
        """A learner where there are rules to learn. Otherwise the game's mix, which is instant, or its first bot."""
        bots = self.game.bots
        learners = [bot for bot in bots if bot.learns and self.has_own_rules]
        return (learners or [bot for bot in bots if bot.mix] or bots)[0].name

    @cached_property
    def bots(self) -> tuple[str, ...]:
        return self.chosen or (self.default_bot,) * self.params.seats

    def by_default(self) -> Self:
        return replace(self, chosen=())

    def without_learners(self) -> Self:
        """With the usual bot in their seats, for a first look."""
        usual = self.game.believable_bot
        return (
            self.seated(usual if each.bot.learns else each.spelled() for each in self.choices) if self.learns else self
        )

    def seated(self, bots: str | Iterable[str]) -> Self:
        """With other bots: one fills every seat, several name the seats in order, none changes nothing."""
        names = tuple(bot_name(self.game, text) for text in ([bots] if isinstance(bots, str) else bots))
        seats = self.params.seats
        if len(names) not in (0, 1, seats):
            raise InputError(f"{len(names)} bots were named for {seats} seats. Name one bot, or one for each seat.")
        return replace(self, chosen=names * seats if len(names) == 1 else names or self.chosen)

    def with_params(self, params: Params) -> Self:
        """With other settings. A new seat gets the bot that all others have, or else the default.

        Those of another text of a designer's game bring that text, and the default bots if it lacks a chosen one.
        """
        if (game := params.own_game or self.game) is not self.game:
            moved = replace(self, game=game).with_params(params)
            with suppress(InputError):
                return moved.seated(moved.chosen)
            return moved.by_default()
        if not self.chosen:
            return replace(self, params=params)
        newcomer = self.bots[0] if len(set(self.bots)) == 1 else replace(self, params=params).default_bot
        return replace(self, params=params, chosen=(self.bots + (newcomer,) * params.seats)[: params.seats])

    def rewritten(self, text: str) -> Self:
        """With another page of rules. A changed setting stays so, unless the page refuses it or changes its default."""
        params, usual = self.game.rewritten(text).params(), self.game.params()
        for name, value in self.params.differences(usual).items():
            with suppress(InputError):
                if params.named(name).default == usual.value(name):
                    params = params.changed({name: value})
        return self.with_params(params)

    def with_preset(self, name: str) -> Self:
        design, players = self.with_params(preset_params(self.game, name)), presets(self.game)[name].players
        return design.meant_for(players) if players else design

    @property
    def title(self) -> str:
        return self.box.name or self.game.title

    def boxed(self, /, **parts: Any) -> Self:
        """With other words on its box."""
        return replace(self, box=Box.checked(self.box.as_json | parts))

    def meant_for(self, players: str | Sequence[int]) -> Self:
        """With other counts on its box, such as "2-4"."""
        return self.boxed(players=players)

    @property
    def counts(self) -> tuple[int, ...]:
        """The numbers of players that it is meant for."""
        return read_counts(self.box.players) or (self.params.seats,)

    def with_seats(self, count: int) -> Self:
        try:
            return self if count == self.params.seats else self.changed(self.params.for_seats(count))
        except InputError as error:
            raise InputError(f"This design cannot be played with {counts_in_words([count])}: {error}") from None

    def at_each_count(self) -> dict[int, Self]:
        """The count that it is set to comes first, if it is meant for that."""
        return {n: self.with_seats(n) for n in sorted(self.counts, key=lambda count: count != self.params.seats)}

    def playable_counts(self) -> Iterator[int]:
        for count in range(1, MAX_SEATS + 1):
            with suppress(InputError):
                yield self.with_seats(count).params.seats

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
        set_ways = any(not (choice.bot.learns or choice.bot.searches) for choice in self.choices)
        can_learn = any(bot.learns for bot in self.game.bots) and not self.game.text
        return [*([SET_WAYS] if self.has_own_rules and set_ways and can_learn else []), *unplayed(self.params)]

    @property
    def choices(self) -> list[Choice]:
        return [choose_bot(self.game.bots, text) for text in self.bots]

    @property
    def learns(self) -> bool:
        return any(choice.bot.learns for choice in self.choices)

    @cached_property
    def metrics(self) -> dict[str, Metric]:
        found = {each.name: each for each in (*self.game.metrics(self.params), *firing_metrics(self.params))}
        return found | {MINUTES: at_pace(found.get(MINUTES) or minutes_metric(USUAL_TIMING), self.pace)}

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


def at_one_pace(designs: Sequence[Design]) -> tuple[Design, ...]:
    """Designs that are set side by side take the pace that rests on the most timed games."""
    pace = max((each.pace for each in designs), key=lambda each: each.games, default=Pace())
    return tuple(each if each.pace == pace else replace(each, pace=pace) for each in designs)


def with_like_players(designs: Sequence[Design]) -> tuple[Design, ...]:
    """Designs that are set side by side: if one has learners by default, so has each whose bots nobody chose."""
    learner = next((each.default_bot for each in designs if not each.chosen and each.learns), "")
    return tuple(each.seated(learner) if learner and not (each.chosen or each.learns) else each for each in designs)
