"""Every figure of a run, as a grid."""

from collections.abc import Iterator, Sequence

from core.analysis.estimates import in_words, interval, number
from core.analysis.summary import Summary, headlines_of, measures
from core.engine.contract.metrics import Metric
from core.markup import tag
from core.words import counted
from pages.ui.widgets.pieces import show_grid


def _cells(summary: Summary, metric: Metric, arm: int) -> Iterator[list[object]]:
    estimate = summary.estimate(metric.name, arm)
    doubt = f"{interval(estimate, metric.unit)}; {counted(estimate.games, 'game')}"
    yield [number(estimate.value, metric.unit), tag("small", doubt)]
    if arm:
        change = summary.difference(metric.name, arm)
        yield [in_words(change, metric).capitalize(), tag("small", interval(change, metric.unit, True))]


def every_figure(names: Sequence[str], summary: Summary) -> None:
    """A column for each design, and one for its change from the first. The headlines come first."""
    metrics = {name: metric for design in summary.run.designs for name, metric in measures(design).items()}
    rows = []
    for metric in map(metrics.__getitem__, dict.fromkeys([*headlines_of(summary), *metrics])):
        cells = (cell for arm in range(len(names)) for cell in _cells(summary, metric, arm))
        rows.append([[metric.label, tag("small", metric.help)], *cells])
    headings = (heading for name in names[1:] for heading in (name, "Change"))
    show_grid(["Figure, with its 95% interval", names[0], *headings], rows)
