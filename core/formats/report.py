"""A design against its baseline, as one HTML file."""

from core.analysis.estimates import Estimate, in_words, interval, number
from core.analysis.studies import simulation_charts
from core.analysis.summary import Summary, measures
from core.formats.paper import document, how_it_differs, table
from core.formats.plots import plot, plot_scripts
from core.markup import Markup, join, tag
from core.words import listed


def _cell(estimate: Estimate, unit: str, signed: bool = False) -> Markup:
    return join([number(estimate.value, unit, signed), tag("br"), tag("small", interval(estimate, unit, signed))])


def report(summary: Summary) -> str:
    """For a run of a baseline and then a design."""
    baseline, design = summary.run.designs
    changes, metrics = design.changes_in_words(baseline.params), measures(design)
    rows = [
        (
            metrics[name].label,
            *(_cell(summary.estimate(name, arm), metrics[name].unit) for arm in (0, 1)),
            _cell(difference, metrics[name].unit, True),
            in_words(difference, metrics[name]),
        )
        for name, difference in summary.differences().items()
    ]
    method = (
        f"Both were played on the same {summary.games:,} deals (seed {summary.run.seed}): the baseline with "
        f"{baseline.table_in_words}, this design with {design.table_in_words}. Small figures and whiskers are 95% "
        "intervals, and a difference in shares is in percentage points. Bots are not people: try it at a table too."
    )
    first = tag(
        "section",
        tag("h1", f"{design.game.title}: what the change does"),
        tag("p", tag("b", "The change. "), f"{listed(changes)}." if changes else "No setting differs."),
        tag("p", tag("b", "The baseline. "), how_it_differs(baseline)),
        tag("p", tag("small", method)),
        tag("div", [plot(chart) for chart in simulation_charts(summary)], class_="charts"),
        tag("h3", "Every figure"),
        tag("div", table(("", "Baseline", "This design", "Difference", "In words"), rows), class_="figures"),
    )
    return document(f"{design.game.title}: report", first, plot_scripts())
