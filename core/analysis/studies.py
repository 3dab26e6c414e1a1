"""A game's optional parts: what it charts, claims and prints."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Protocol

from core.analysis.charts import Chart, Source, overlaid
from core.analysis.checkup.checks import Check
from core.analysis.lab import Experiment, Extra
from core.analysis.looks import Looks
from core.analysis.merits import Merit
from core.analysis.skill import SKILL_QUESTIONS
from core.analysis.summary import Summary
from core.engine.contract.booklet import Booklet
from core.engine.contract.design import Design
from core.engine.contract.game import Game
from core.engine.contract.params import Changes, Value
from core.engine.contract.teaching import Teaching
from core.errors import InputError
from core.markup import Markup

if TYPE_CHECKING:
    from core.formats.imports.reading import Importer

Charting = Callable[[Source], list[Chart]]


class Stacks(Protocol):
    """Pieces that a designer keeps in a spreadsheet."""

    IMPORTER: "Importer[dict[str, str]]"  # reads them as settings

    def stack_rows(self, params: Any) -> list[dict[str, str | int]]: ...


@dataclass(frozen=True)
class FirstQuestion:
    """What Sweep and Seek open on."""

    vary: str  # a setting
    watch: str  # a metric that it moves
    targets: Mapping[str, tuple[float, float]]  # by metric: ranges that the written rules miss, and Seek can reach
    movable: Sequence[str] = ()  # what it may move, if not the key settings


@dataclass(frozen=True)
class Studies:
    headline_charts: Charting | None = None
    shape_charts: Charting | None = None
    board_charts: Charting | None = None  # pictures of the board, for a report
    claims: Sequence[Experiment] = ()
    skill_questions: Sequence[Experiment] = ()  # beside those that any game with a winner gets
    best_play: Sequence[Experiment] = ()  # how to play the design well, in words
    # params -> where the design rests on Playbench's guess, other plausible guesses: each in words, with its changes
    other_guesses: Callable[[Any], Mapping[str, Mapping[str, Value]]] = lambda params: {}
    checks: Sequence[Check] | None = None  # what the check-up looks for
    first_question: FirstQuestion | None = None
    extras: Sequence[Extra] = ()
    nudges: Callable[[Any], Mapping[str, Changes]] = lambda params: {}  # by label, for what is not a single value
    instruments: Sequence[str] = ()  # settings that serve measuring, which no advice should change
    kit_pages: Callable[[Design], list[Markup]] = lambda design: []  # the player aid and the score sheet come first
    booklet: Callable[[Any], Booklet] = lambda params: Booklet()  # the rules as they are told to players
    looks: Looks = field(default_factory=Looks)
    teaching: Teaching = field(default_factory=Teaching)
    merits: Sequence[Merit] = ()  # for the sell sheet, beside those that any game can have
    stacks: Stacks | None = None
    best_mean_score: Callable[[Any], float] | None = None  # params -> what a solver expects


def studies_of(game: Game) -> Studies:
    studies: Studies = game.load_studies() if game.load_studies else Studies()
    return studies


def stacks_of(game: Game) -> Stacks:
    if (found := studies_of(game).stacks) is None:
        raise InputError(f"{game.title} has no stacks to keep in a spreadsheet.")
    return found


def claims_of(design: Design) -> Sequence[Experiment]:
    return studies_of(design.game).claims


def skill_questions_of(design: Design) -> Sequence[Experiment]:
    """The questions about luck and skill that can be asked of this game."""
    if not (thinking := design.game.thinking):
        return ()
    shared = (each for each in SKILL_QUESTIONS if thinking.gauges or each.id != "decisions_that_matter")  # by the coach
    return (*shared, *studies_of(design.game).skill_questions)


def simulation_charts(summary: Summary, shape: bool = False) -> list[Chart]:
    """A game's headline or shape charts for a run's last design, over its first if there are several."""
    studies, last = studies_of(summary.run.designs[0].game), len(summary.run.designs) - 1
    if (draw := studies.shape_charts if shape else studies.headline_charts) is None:
        return []
    charts = draw(Source(summary, last))
    behind = draw(Source(summary, 0)) if last else []
    if summary.run.designs[0].game is summary.run.designs[last].game and behind:
        return [overlaid(*pair) for pair in zip(charts, behind, strict=True)]
    titled = {chart.title: chart for chart in behind}  # another text of a designer's game may have other charts
    return [overlaid(chart, titled[chart.title]) if chart.title in titled else chart for chart in charts]
