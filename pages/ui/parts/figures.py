"""Every figure of a run, as a grid."""

from collections.abc import Sequence

from core.analysis.estimates import in_words, interval
from core.analysis.summary import Summary, headlines_of, measures
from core.engine.contract.metrics import Metric
from core.markup import tag
from core.words import counted
from pages.ui.widgets.pieces import figure_cell, show_grid


def _cell(summary: Summary, metric: Metric, arm: int) -> list[object]:
    estimate = summary.estimate(metric.name, arm)
    cell: list[object] = [figure_cell(estimate, metric.unit), tag("small", counted(estimate.games, "game"))]
    if arm:
        change = summary.difference(metric.name, arm)
        cell += [in_words(change, metric).capitalize(), tag("small", interval(change, metric.unit, True))]
    return cell


def every_figure(names: Sequence[str], summary: Summary) -> None:
    """A column for each design, with its change from the first. The headlines come first."""
    metrics = {name: metric for design in summary.run.designs for name, metric in measures(design).items()}
    rows = [
        [[metric.label, tag("small", metric.help)], *(_cell(summary, metric, arm) for arm in range(len(names)))]
        for metric in map(metrics.__getitem__, dict.fromkeys([*headlines_of(summary), *metrics]))
    ]
    show_grid(["Figure, with its 95% interval", *names], rows)
