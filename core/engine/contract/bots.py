"""How a bot is declared, and how a user names one: `eager:min_heart=6`."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from core.engine.playing.loops import at_random
from core.engine.playing.search import search
from core.errors import InputError, quoted, unknown, whole_number
from core.limits import SEARCH_BUDGET


@dataclass(frozen=True)
class Option:
    name: str
    label: str
    default: int
    low: int
    high: int


@dataclass(frozen=True)
class Preparation:
    """Work that a bot does once for a design, such as solving it."""

    build: Callable[[Any], Any]  # params -> something with a `record`, whose address becomes `player.prepared`
    seconds: Callable[[Any], float]  # params -> about how long `build` would take now; may refuse the design


@dataclass(frozen=True)
class Bot:
    name: str
    description: str
    choose: Callable[..., int]
    options: tuple[Option, ...] = ()
    preparation: Preparation | None = None
    variant: int = 0
    slowness: float = 1.0  # time for a decision, beside the game's default bot
    heeds: Callable[[Any, Any], bool] = lambda params, clause: False  # whether its choices allow for a designer's rule
    overlooks: Callable[[Any], list[str]] = lambda params: []  # settings that they do not allow for: "the market"

    @property
    def searches(self) -> bool:
        return self.choose is search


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


def within_limits(choice: Choice) -> Choice:
    if choice.bot.searches:
        SEARCH_BUDGET.check(choice.values[0])
    return choice


RANDOM = Bot("random", "Makes any legal move, by pure chance.", at_random, slowness=2)
SEARCH = Bot(
    "search",
    "Imagines hundreds of ways the game could go on, and makes the move that does best. Strong but slow.",
    search,
    (Option("budget", "Imagined games for each decision", 300, 10, 1_000_000),),
)
