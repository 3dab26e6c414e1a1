"""How a bot is declared, and how a user names one: `eager:min_heart=6`."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from core.engine.sharing.memory import Need
from core.errors import InputError, quoted, unknown, whole_number
from core.limits import SEARCH_BUDGET

MAX_MIX = 16


@dataclass(frozen=True)
class Option:
    name: str
    label: str
    default: int
    low: int
    high: int


@dataclass(frozen=True, eq=False)
class Bot:
    """It has either a function that chooses, or a `mix` from which each game draws each of its seats' bots."""

    name: str
    description: str
    choose: Callable[..., int] | None = None
    options: tuple[Option, ...] = ()
    # params -> a table that it needs, whose `record` becomes `player.prepared`. It may refuse the design.
    preparation: Callable[[Any], Need] | None = None
    variant: int = 0
    slowness: float = 1.0  # time for a decision, beside the game's `probe`
    searches: bool = False
    learns: bool = False
    mix: Mapping[str, int] = field(default_factory=dict)  # cheap bots, as a user names them, and their weights

    @property
    def cheap(self) -> bool:
        return not (self.searches or self.learns or self.preparation)


@dataclass(frozen=True)
class Choice:
    """A bot with a value for each of its options."""

    bot: Bot
    values: tuple[int, ...]

    def spelled(self, in_full: bool = False) -> str:
        """The name as a user writes it. Stored forms spell out the defaults too, in case those change."""
        pairs = zip(self.bot.options, self.values, strict=True)
        options = ",".join(f"{option.name}={value}" for option, value in pairs if in_full or value != option.default)
        return f"{self.bot.name}:{options}" if options else self.bot.name


def choose_bot(bots: tuple[Bot, ...], text: str) -> Choice:
    """Read `NAME[:OPTION=VALUE,...]`."""
    name, _, written = text.partition(":")
    known = {bot.name: bot for bot in bots}
    if (bot := known.get(name.strip().lower())) is None:
        raise unknown("bot", name, known)
    options = {option.name: option for option in bot.options}
    values = {option.name: option.default for option in bot.options}
    if bot.searches:  # a host's lower limit becomes the default too
        values["budget"] = min(values["budget"], max(options["budget"].low, SEARCH_BUDGET.most))
    for pair in filter(str.strip, written.split(",")):
        key, equals, value = (part.strip() for part in pair.partition("="))
        if key not in options:
            raise unknown(f"{bot.name} option", key, options)
        if not equals:
            raise InputError(f"Write a bot's option as NAME=VALUE, not {quoted(pair)}.")
        values[key] = whole_number(f"{bot.name}'s {key}", value, options[key].low, options[key].high)
    return Choice(bot, tuple(values.values()))


def members(bots: tuple[Bot, ...], choice: Choice) -> list[Choice]:
    """The bots that may take a seat for which this one was named: those of its mix, or else itself."""
    return [choose_bot(bots, text) for text in choice.bot.mix] or [choice]


def within_limits(choice: Choice) -> Choice:
    if choice.bot.searches:
        SEARCH_BUDGET.check(choice.values[0])
    return choice
