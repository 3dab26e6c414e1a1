"""The case for a change: all that a report measures about a design and the one that came before it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from core.analysis.charts import Chart, Series, Source
from core.analysis.checkup.checks import Reading
from core.analysis.checkup.examination import Examination, examine
from core.analysis.checkup.remedies import afterwards
from core.analysis.checkup.results import Checkup, Problem
from core.analysis.differences import Difference, differences
from core.analysis.playtests.evidence import Evidence, weigh_playtests
from core.analysis.playtests.noted import Playtest
from core.analysis.studies import simulation_charts, studies_of
from core.analysis.summary import Summary, simulate
from core.engine.contract.design import Design
from core.engine.running.runner import Run, Work

Fate = Literal["gone", "unclear", "remains", "borderline", "new"]


@dataclass(frozen=True)
class Outcome:
    """What the change did to one problem."""

    problem: Problem  # as it stands after the change, if it does
    fate: Fate
    before: Reading | None  # both at the table where the problem shows; None if it could not be read there
    after: Reading | None


@dataclass(frozen=True)
class RealGames:
    games: Sequence[Playtest]
    evidence: Evidence


@dataclass(frozen=True)
class Case:
    """Each pair is before, then after. Where nothing has changed, the summary has only the one design."""

    summary: Summary
    checkups: Sequence[Checkup]  # none for a game that has no check-up
    outcomes: Sequence[Outcome]
    playtests: Sequence[RealGames | None]

    @property
    def design(self) -> Design:
        return self.summary.run.designs[-1]

    @property
    def compares(self) -> bool:
        return len(self.summary.run.designs) > 1

    @property
    def differences(self) -> list[Difference]:
        """Every figure, the headlines first."""
        return differences(self.summary, int(self.compares))

    @property
    def charts(self) -> list[Chart]:
        """Those with axes, each with both designs."""
        charts = [*simulation_charts(self.summary), *simulation_charts(self.summary, shape=True)]
        pictured = {pair[0].title for pair in self.pictures}
        return [_before_and_after(chart) for chart in charts if chart.title not in pictured and not chart.empty]

    @property
    def pictures(self) -> list[tuple[Chart, Chart]]:
        """The board and its heat maps, which cannot be laid one over the other."""
        studies = studies_of(self.summary.run.designs[0].game)
        drawings = [draw for draw in (studies.board_charts, studies.headline_charts, studies.shape_charts) if draw]
        arms = (0, int(self.compares))
        before, after = ([chart for draw in drawings for chart in draw(Source(self.summary, arm))] for arm in arms)
        return [pair for pair in zip(before, after, strict=True) if pair[0].picture or pair[1].picture]


def _before_and_after(chart: Chart) -> Chart:
    def named(series: Series) -> str:
        if series.baseline or series.style == "exact" or not any(each.baseline for each in chart.series):
            return series.name.replace("Baseline", "Before")
        return "After" if series.name == "This design" else f"After: {series.name.lower()}"

    return replace(chart, series=[replace(each, name=named(each)) for each in chart.series])


def _identity(problem: Problem) -> str:
    """An edge that passes to another seat or card is the same problem."""
    return problem.id if problem.check.needs == "any" else problem.key


def _moved(old: Reading | None, new: Reading | None) -> bool:
    """A figure near its threshold can cross it by chance, and that neither makes a problem nor mends one."""
    if not old or not new:
        return True
    lower, higher = sorted((old.estimate, new.estimate), key=lambda each: each.value or 0)
    return lower.high is None or higher.above(lower.high)


def _for_the_same_counts(before: Design, after: Design) -> tuple[Design, Design]:
    """Those that the later design is meant for, as far as the earlier can be played at them."""
    shared = [count for count in after.counts if count in before.playable_counts()]
    return before.meant_for(shared) if after.box.players or before.box.players else before, after


def _read_again(problem: Problem, found: Checkup, work: Work) -> Reading | None:
    """Another design's problem, read in this one at the same table and count. None if it was not examined there."""
    if problem.table not in found.headlines or problem.design.params.seats not in found.design.counts:
        return None
    return afterwards(problem, Examination(found.design, found.games, found.seed, work))


def _outcomes(before: Checkup, after: Checkup, work: Work) -> list[Outcome]:
    earlier, later = ({_identity(each): each for each in found.problems} for found in (before, after))
    outcomes = []
    for identity, problem in (earlier | later).items():
        old, new = (
            problem.reading if problems.get(identity) is problem else _read_again(problem, found, work)
            for problems, found in ((earlier, before), (later, after))
        )
        fate: Fate = "remains" if identity in earlier else "new" if _moved(old, new) else "borderline"
        if identity not in later:
            vanished = new is None and problem.check.alone and after.learners == "played"
            fate = "gone" if vanished or (new and new.excess <= 0 and _moved(old, new)) else "unclear"
        outcomes.append(Outcome(problem, fate, old, new))
    return outcomes


def build_case(run: Run, playtests: Sequence[Sequence[Playtest]], work: Work, learners: bool = True) -> Case:
    """For a run of the earlier design and then the later, with the real games of each."""
    before, after = run.designs
    unchanged = (before.game, before.params, before.bots) == (after.game, after.params, after.bots)
    summary = simulate(replace(run, designs=(after,)) if unchanged else run, work.part(0, 8))
    checkups, outcomes = [], []
    if studies_of(after.game).checks and unchanged:
        checkups = [examine(after, work.part(0.2, 1.4), run.seed, learners=learners)]
        outcomes = [Outcome(each, "remains", None, each.reading) for each in checkups[0].problems]
    elif studies_of(after.game).checks:
        checkups = [
            examine(design, work.part(0.4 + arm, 2.8), run.seed, learners=learners)
            for arm, design in enumerate(_for_the_same_counts(*run.designs))
        ]
        outcomes = _outcomes(checkups[0], checkups[1], replace(work, listen=lambda done: work.listen(0.86)))
    real = [
        RealGames(games, weigh_playtests(replace(run, designs=(design,)), games, work.part(14 + arm, 16)))
        if games
        else None
        for arm, (design, games) in enumerate(zip(run.designs, playtests, strict=True))
    ]
    return Case(summary, checkups, outcomes, real)
