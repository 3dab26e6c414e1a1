"""Claims and studies: small experiments that a game declares, run under the current design."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

from core import limits
from core.analysis.charts import Chart
from core.analysis.estimates import Estimate
from core.analysis.summary import Summary, Term, simulate
from core.analysis.tournament import Standings, rotations, tournament
from core.engine.contract.design import Design
from core.engine.contract.metrics import Metric
from core.engine.running.runner import Run, Work

Verdict = Literal["holds", "fails", "unclear"]
SEARCH_DISCOUNT = 150  # a table with a search bot plays this many times fewer games


@dataclass(frozen=True)
class Evidence:
    """What an experiment found."""

    text: str
    estimate: Estimate | None = None  # the figure that the verdict rests on
    charts: Sequence[Chart] = ()
    bots: str = ""
    verdict: Verdict = "unclear"
    untested: str = ""  # a word or two on why no number of games could give a verdict, such as "What-if"


def does_not_apply(why: str) -> Evidence:
    """The design leaves nothing to test."""
    return Evidence(why, untested="Does not apply")


@dataclass(frozen=True)
class Lab:
    design: Design
    games: int = 20_000
    seed: int = 0
    work: Work = field(default_factory=Work)

    def sample(self, one_in: int) -> int:
        """How many games to use where each costs `one_in` ordinary ones."""
        return min(max(10, self.games // one_in), limits.GAMES.most)

    def _games_for(self, designs: Sequence[Design]) -> int:
        searching = any(choice.bot.searches for design in designs for choice in design.choices)
        return self.sample(SEARCH_DISCOUNT) if searching else self.games

    def run(self, *designs: Design) -> Summary:
        return simulate(Run(designs, self._games_for(designs), self.seed), self.work)

    def contest(self, design: Design, *entrants: str) -> Standings:
        return tournament(design, entrants, self._games_for(rotations(design, entrants)), self.seed, self.work)

    def each(self, count: int) -> Iterable[int]:
        """Count through steps of work, reporting progress."""
        for number in range(count):
            self.work.listen(number / count)
            yield number


@dataclass(frozen=True)
class Experiment:
    """A claim, if somebody made it, or else a plain question."""

    id: str
    text: str
    method: str
    test: Callable[[Lab], Evidence]
    whose: str = ""


@dataclass(frozen=True)
class Finding:
    experiment: Experiment
    evidence: Evidence


@dataclass(frozen=True)
class Extra:
    """A figure that needs games of its own: a weighted sum of metrics over some seatings of the design."""

    metric: Metric
    applies: Callable[[Design], bool]
    tables: Callable[[Design], Sequence[Design]]
    terms: Callable[[Design], Sequence[Term]]


def exceeds(estimate: Estimate, bar: float) -> Verdict:
    """Only an interval wholly on one side of the bar settles anything."""
    return (
        "holds" if estimate.above(bar) else "fails" if estimate.high is not None and estimate.high <= bar else "unclear"
    )


def stays_under(estimate: Estimate, bar: float) -> Verdict:
    return (
        "holds" if estimate.below(bar) else "fails" if estimate.low is not None and estimate.low >= bar else "unclear"
    )


def all_of(verdicts: Iterable[Verdict]) -> Verdict:
    found = set(verdicts)
    return "fails" if "fails" in found else "holds" if found == {"holds"} else "unclear"


def run_experiments(experiments: Sequence[Experiment], lab: Lab) -> list[Finding]:
    Run((lab.design,), lab.games, lab.seed)  # refuses a bad seed or number of games at once
    findings = []
    for number, experiment in enumerate(experiments):
        findings.append(
            Finding(experiment, experiment.test(replace(lab, work=lab.work.part(number, len(experiments)))))
        )
        lab.work.show(list(findings))
    return findings
