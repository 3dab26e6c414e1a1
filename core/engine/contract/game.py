"""The Python half of the game contract: everything that shared code may ask of a game."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from importlib import import_module
from typing import Any, Literal, NamedTuple

import numpy as np

from core.engine.clauses.ideas import Idea
from core.engine.contract.bots import MAX_MIX, Bot, choose_bot
from core.engine.contract.events import Event
from core.engine.contract.learning import Learning
from core.engine.contract.metrics import Histogram, Metric, Notable
from core.engine.contract.params import Params
from core.engine.contract.state import Result, Rules, State
from core.errors import InputError

TEACHER, ONLOOKER = -1, -2  # viewers that are not seats: one sees every card, the other only public ones

Mark = Literal["written", "settled", "inferred", "house", "designer"]
MARKS: dict[Mark, str] = {
    "written": "The author's post says so.",
    "settled": "The post gives the rule, and Playbench settled its details.",
    "inferred": "The post is silent or has two readings. This is Playbench's guess.",
    "house": "Playbench's own addition.",
    "designer": "Added by whoever made this design.",
}


class Ruling(NamedTuple):
    id: str
    mark: Mark
    title: str
    text: str


class Line(NamedTuple):
    """An event in a plain sentence, with the id of its rule."""

    text: str
    rule: str
    major: bool = False


@dataclass(frozen=True)
class Voice:
    """Whom the narration names, and who is listening."""

    names: Sequence[str]
    viewer: int = TEACHER

    def sees(self, *seats: int) -> bool:
        return self.viewer == TEACHER or self.viewer in seats


@dataclass(frozen=True)
class Preset:
    description: str
    changes: Mapping[str, Any]
    players: str = ""  # the counts that it is meant for, such as "2-4"


@dataclass(frozen=True)
class Upgrade:
    """Carries what was stored under one version of the rules to the next. It raises `InputError` where it cannot."""

    settings: Callable[[dict[str, Any]], dict[str, Any]]  # old settings -> new ones that play the same game
    moves: Callable[[list[int]], list[int]] = list  # if their numbers changed


@dataclass(frozen=True)
class Moment:
    """A rule that a teacher can ask to see happen."""

    label: str
    event: type[Event]
    bot: str = ""  # a bot that is likely to bring it about
    impossible: Callable[[Any], str] = lambda params: ""  # params -> why it cannot happen, if it cannot


@dataclass(frozen=True)
class Gauge:
    """One of the coach's figures: a number for each imagined game, from its result, the position and the seat.

    It is NaN for a game to which the figure does not apply.
    """

    label: str
    unit: str
    read: Callable[[Any, Any, int], np.ndarray[Any, Any]]


@dataclass(frozen=True)
class Observable:
    """Something that people can note down at a real table."""

    name: str
    label: str
    read: Callable[[Any, Any], np.ndarray[Any, Any]]  # (results, params) -> a row of values for each game that has any
    per_player: bool = False
    over: str = ""  # the setting, and result, that gives the length of game over which it is counted


DIED = "died"  # the name of an observable that is 1 for each player who died, and 0 for the others
SCORES = Observable("score", "Score", lambda games, params: games.score[games.counted == 1, : params.seats], True)


@dataclass(frozen=True)
class Thinking:
    """How `search` and the coach look ahead."""

    styles: tuple[str, ...]  # cheap bots; the first is the default
    rival: str  # the cheap bot, or mix, that the other seats are imagined to be
    point_worth: float  # what a point is worth beside a win
    gauges: tuple[Gauge, ...] = ()  # the coach ranks moves by the first
    matters: float = 0.05  # the gap in that gauge at which a decision matters
    best: str = "search"  # the strongest bot
    best_suits: Callable[[Any], bool] = lambda params: True  # whether that bot allows for all of these settings
    plans: Mapping[str, str] = field(default_factory=dict)  # each style in words, to follow "you will"
    reason: Callable[[Any, Any, int], str] = lambda params, view, move: ""  # what a move achieves, from the seat's view


@dataclass(frozen=True, eq=False, repr=False)
class Game:
    """A game. Its module holds it as `GAME`."""

    name: str
    title: str
    module: str
    params: type[Params]
    state: type[State]
    result: type[Result]
    build_rules: Callable[[Any], Rules]
    setup: Callable[..., None]
    legal: Callable[..., None]
    apply: Callable[..., None]
    redeal: Callable[..., None]
    tally: Callable[..., None]
    view: Callable[[Any, Any, int], Any]  # (rules, state, viewer) -> all that the viewer may see, and no more
    narrate: Callable[[Any, Any, Voice], Line]  # (params, event, voice)
    name_move: Callable[[Any, Any, Any, int, Sequence[str]], str]  # (params, rules, state, move, names)
    bots: tuple[Bot, ...]  # by default the mix plays, if there is one, or else the first
    probe: str  # the cheap bot whose speed is measured, to estimate what work will cost
    metrics: Callable[[Any], Sequence[Metric]]
    histograms: tuple[Histogram, ...] = ()
    # (params, the events of one move, voice) -> those to narrate, for a game that joins some or keeps some quiet
    retell: Callable[[Any, list[Any], Voice], list[Any]] = lambda params, events, voice: events
    thinking: Thinking | None = None
    learning: Learning | None = None  # what the `learner` bot needs
    secrets: bool = True  # whether seats have anything to hide from each other
    sets_hands: Callable[[Any], bool] = lambda params: False  # whether the settings name cards that players start with
    plain_move: int | None = None  # where any other needs the table's consent: Step's move, and a bot's among people
    opens_with_talk: bool = False  # so that no bot makes the first move unasked
    default_games: int = 20_000
    headlines: tuple[str, ...] = ()  # metric names
    observables: tuple[Observable, ...] = ()
    notables: tuple[Notable, ...] = ()
    presets: Mapping[str, Preset] = field(default_factory=dict)
    ideas: tuple[Idea, ...] = ()
    rulebook: Callable[[Any], Sequence[Ruling]] = lambda params: ()
    # (params, earlier params, a setting that differs) -> the change in words; or "", if its label and value will do
    say_change: Callable[[Any, Any, str], str] = lambda params, earlier, name: ""
    moments: tuple[Moment, ...] = ()
    upgrades: tuple[Upgrade, ...] = ()  # add one whenever stored settings or moves would play differently
    credit: str = ""
    source: str = ""
    text: str = ""  # of a designer's own game: its page of rules. Its name stays the same while this changes
    load_studies: Callable[[], Any] | None = None  # for the layers above, which alone know what it gives

    def __post_init__(self) -> None:
        mixed = [name for bot in self.bots for name in bot.mix]
        single = [*mixed, *(self.thinking.styles if self.thinking else ())]
        single += [*self.learning.advisers, *self.learning.voters] if self.learning else []
        for name in (self.probe, *single, *([self.thinking.rival] if self.thinking else ())):
            bot = choose_bot(self.bots, name).bot
            if not bot.cheap or (bot.mix and name in single):
                raise TypeError(f"{self.title}: {name} is not a cheap bot, as the probe, mixes and advice need")
        if any(bot.learns for bot in self.bots) and not self.learning:
            raise TypeError(f"{self.title}: a learner needs the game's `learning`")
        if any(len(bot.mix) > MAX_MIX or min(bot.mix.values(), default=1) < 1 for bot in self.bots):
            raise TypeError(f"{self.title}: a mix has at most {MAX_MIX} bots, each with a weight of 1 or more")

    @property
    def believable_bot(self) -> str:
        """The cheap bot whose table is most like people's."""
        return min(self.bots, key=lambda bot: (not bot.mix, not bot.cheap)).name

    @property
    def rules_version(self) -> int:
        return 1 + len(self.upgrades)

    def rewritten(self, text: str) -> "Game":
        """The same game, with another page of rules."""
        raise InputError(f"{self.title} is built in, and has no page of rules.")

    def __repr__(self) -> str:
        return f"<{self.title}>"

    def __reduce__(self) -> tuple[Any, ...]:
        return game_in, (self.module,)


def game_in(module: str) -> Game:
    game: Game = import_module(module).GAME
    return game
