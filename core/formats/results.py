"""What each experiment found, in a few lines that are kept with the version that it was run on."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any

from core.analysis.comparison import Compared
from core.analysis.differences import telling
from core.analysis.estimates import Estimate, interval, number
from core.analysis.extras import any_measure, every_measure
from core.analysis.lab import Finding
from core.analysis.nudges import Effect
from core.analysis.playtests.evidence import Evidence
from core.analysis.seek import Sought
from core.analysis.summary import Summary, headlines_of, measures
from core.analysis.sweep import Point
from core.analysis.tournament import Standings
from core.engine.contract.metrics import SHARE, Metric
from core.engine.contract.params import shown
from core.formats.link import Scene
from core.formats.pairing import changes_from
from core.words import counted, listed, sentences

Lines = Iterator[str]  # a title, and then what was found
MOST_EFFECTS = 10


def _figure(estimate: Estimate, unit: str, signed: bool = False) -> str:
    doubt = f"{interval(estimate, unit, signed)}; {counted(estimate.games, 'game')}"
    return f"{number(estimate.value, unit, signed)} ({doubt})"


def watched(scene: Scene, metrics: Mapping[str, Metric]) -> Metric:
    first, *_ = *scene.design.game.headlines, *metrics
    return metrics.get(str(scene.choices.get("metric"))) or metrics[first]


def _simulated(scene: Scene, summary: Summary) -> Lines:
    yield f"Headline figures, with {scene.design.table_in_words}"
    for metric in map(scene.design.metric, headlines_of(summary)):
        yield f"{metric.label}: {_figure(summary.estimate(metric.name, len(summary.run.designs) - 1), metric.unit)}"


def _compared(scene: Scene, comparison: Compared) -> Lines:
    base, *others = comparison.summary.run.designs
    yield f"Compared with “{comparison.names[0]}”, with {base.table_in_words}"
    for arm, design in enumerate(others, 1):
        told = [
            f"{each.metric.label} {_figure(each.change, each.metric.unit, True)}"
            for each in telling(comparison.summary, arm)
        ]
        yield f"{sentences(changes_from(base, design)) or 'No change'}: {listed(told) or 'no clear difference'}"


def _swept(scene: Scene, points: list[Point]) -> Lines:
    metric, labels = watched(scene, every_measure(scene.design)), scene.design.params.adjustable
    varied = listed(labels[name].label for name in points[0].changes)
    yield f"Sweep of {varied}: {metric.label}, with {scene.design.table_in_words}"
    for point in points:
        if metric.name in point.metrics:
            yield f"At {listed(map(shown, point.changes.values()))}: {_figure(point.metrics[metric.name], metric.unit)}"


def _ranked(scene: Scene, effects: list[Effect]) -> Lines:
    metric = watched(scene, measures(scene.design))
    yield f"What matters for {metric.label}, with {scene.design.table_in_words}"
    moved = {each.label: each.differences[metric.name] for each in effects if metric.name in each.differences}
    for label in sorted(moved, key=lambda label: -abs(moved[label].value or 0))[:MOST_EFFECTS]:
        yield f"{label}: {_figure(moved[label], metric.unit, True)}"


def _sought(scene: Scene, found: Sought) -> Lines:
    yield f"Seek, with {scene.design.table_in_words}"
    for proposal in found.proposals:
        outcomes = []
        for target, estimate, status in proposal.outcomes:
            metric = any_measure(scene.design, target.metric)
            outcomes.append(f"{metric.label} {_figure(estimate, metric.unit)}, {status}")
        changes = sentences(proposal.design.changes_in_words(scene.design.params)) or "Change nothing"
        yield f"{changes}: {'; '.join(outcomes)}"


def _standings(scene: Scene, standings: Standings) -> Lines:
    yield from ("Tournament", standings.verdict)
    yield from (f"{bot} wins {_figure(share, SHARE)}" for bot, share in standings.figures().items())


def _answers(title: str) -> Callable[[Scene, list[Finding]], Lines]:
    def lines(scene: Scene, findings: list[Finding]) -> Lines:
        yield title
        for asked, found in ((each.experiment, each.evidence) for each in findings):
            verdict = f" {found.untested or found.verdict.capitalize()}." if asked.whose else ""
            yield f"{asked.text}{verdict} {found.text} Bots: {found.bots or 'none'}."

    return lines


def _weighed(scene: Scene, found: Evidence) -> Lines:
    yield from ("Real games against the bots", found.headline, *(f"{each.topic}. {each.text}" for each in found.checks))


IN_WORDS: dict[str, Callable[[Scene, Any], Lines]] = {
    "simulate": _simulated,
    "compare": _compared,
    "sweep": _swept,
    "ranking": _ranked,
    "seek": _sought,
    "tournament": _standings,
    "claims": _answers("Claims"),
    "skill": _answers("Luck and skill"),
    "best-play": _answers("Best play"),
    "playtest checks": _weighed,
}
