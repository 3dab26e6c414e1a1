"""How a game declares what its check-up looks for."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from typing import Any, Literal, NamedTuple

from core.analysis.charts import Chart, Source
from core.analysis.estimates import Estimate, rounded
from core.analysis.examples import Example
from core.analysis.summary import Summary, played
from core.engine.contract.design import Design
from core.engine.contract.metrics import SHARE
from core.engine.contract.params import Changes
from core.engine.running.runner import Run, Work

Remedy = Changes | str  # the latter is the id of one of the game's ideas
Remedies = Callable[[Any, str], Iterable[Remedy]]  # (params, subject) -> changes worth measuring, gentlest first
DOMINANT_STRATEGY = "dominant_strategy"  # the id of the check that ranks above all
FEWEST_GAMES = 20  # with fewer, games that happen to agree give an interval of no width
SURE = 1.5  # times the reach of a 95% interval: about three standard errors, since a check-up reads many figures


@dataclass(frozen=True)
class Reading:
    """One figure at one table, beside the level at which it is a problem."""

    subject: str  # tells apart the readings of one check: a seat, a card, a kind of mine
    headline: str  # the problem in a few words
    detail: str  # what follows the headline and a colon, with {} for the figure
    estimate: Estimate
    bar: float
    over: bool = True  # whether the problem is a figure above the bar, or below it
    unit: str = SHARE
    signed: bool = False  # the figure is a difference
    example: Example | None = None
    aside: str = ""  # a sentence for whoever asks for the details
    in_example: str = ""  # whom to watch there
    sure: float = SURE

    @property
    def excess(self) -> float:
        """How far the figure is on the wrong side of the bar."""
        assert self.estimate.value is not None
        return (self.estimate.value - self.bar) * (1 if self.over else -1)

    @property
    def doubt(self) -> float:
        """How far noise could have carried it that way."""
        end = self.estimate.low if self.over else self.estimate.high
        return (
            float("inf") if end is None or self.estimate.value is None else self.sure * abs(self.estimate.value - end)
        )

    @property
    def clear(self) -> bool:
        return self.estimate.games >= FEWEST_GAMES and self.excess > self.doubt

    @property
    def figure(self) -> str:
        return rounded(self.estimate.value, self.unit, self.signed)

    @property
    def sentence(self) -> str:
        return self.detail.replace("{}", self.figure)


@dataclass(frozen=True)
class Probe:
    """A design at one table of bots. It plays what a check asks for, once."""

    design: Design
    games: int
    seed: int
    work: Work
    kept: dict[Run, Summary] = field(default_factory=dict)

    def at(self, design: Design) -> "Probe":
        return replace(self, design=design)

    def play(self, *designs: Design) -> Summary:
        """The designs share the games between them."""
        run = Run(designs, max(2, self.games // len(designs)), self.seed)
        if run not in self.kept:
            self.kept[run] = played(run, self.work)
        return self.kept[run]

    @property
    def source(self) -> Source:
        return Source(self.play(self.design))

    def read(self, metric: str, headline: str, detail: str, bar: float, over: bool = True) -> list[Reading]:
        """A reading of one metric, if the design has it."""
        if metric not in (source := self.source).known:
            return []
        estimate, example = source.summary.estimate(metric), source.example(metric, over)
        return [Reading(metric, headline, detail, estimate, bar, over, source.known[metric].unit, example=example)]


@dataclass(frozen=True)
class Check:
    id: str
    threshold: str  # what counts as this problem, in a sentence
    gravity: int  # from 1 to 11, for ranking
    read: Callable[[Probe], Iterable[Reading]]
    remedies: Remedies = lambda params, subject: ()
    chart: Callable[[Probe], Chart] | None = None
    # Where it must show. The usual bots leave an option alone because they are written to, so some checks ask for more.
    needs: Literal["any", "learners", "every"] = "any"
    alone: bool = False  # it reads one learner at the usual table, and not a table of one bot
    opposite: str = ""  # the id of a graver problem that pulls the other way, and with which it is never listed

    def readings(self, probe: Probe) -> dict[str, Reading]:
        """By subject, without those that no game gave a figure for.

        Learners' intervals come from a few fits, and so reach three standard errors already.
        """
        found = (each for each in self.read(probe) if each.estimate.value is not None)
        return {each.subject: replace(each, sure=1) if probe.design.learns else each for each in found}


class Habit(NamedTuple):
    """A kind of move that a player may come to make far more often than is usual."""

    words: str  # as advice: "Cheer whenever you can"
    verb: int
    stages: tuple[int, ...] = ()  # as the game's `observe` gives them; by default all
    waiting: bool = False  # it puts off the end of the game
