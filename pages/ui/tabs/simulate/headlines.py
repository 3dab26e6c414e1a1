"""The headline figures above Simulate's charts. Each is one number and its change, and opens on the rest."""

from core.analysis.checkup.results import Checkup
from core.analysis.estimates import in_words, interval, number, rounded
from core.analysis.summary import Summary, headlines_of, measures
from core.engine.contract.metrics import SHARE, STALL_RATE, Metric
from core.markup import Markup, join, tag
from core.words import counted, listed

USUAL_HEADLINES = 4  # for a game that names none


def _across_tables(metric: Metric, value: float | None, checkup: Checkup | None) -> str | None:
    if checkup is None or value is None or len(others := checkup.across_tables(metric.name)) < 2:
        return None
    low, high = (rounded(end([*others, value]), SHARE if metric.unit == SHARE else "") for end in (min, max))
    return f"{low} whichever bots play" if low == high else f"{low} to {high}, depending on which bots play"


def _tile(summary: Summary, metric: Metric, pinned: bool, checkup: Checkup | None) -> Markup:
    arm, stalls = len(summary.run.designs) - 1, metric.name == STALL_RATE
    estimate = summary.estimate(metric.name, arm)
    change = summary.difference(metric.name, arm) if pinned else None
    more = [
        metric.help,
        f"95% interval: {interval(estimate, metric.unit)}, from {counted(estimate.games, 'game')}",
        change and f"The change: {interval(change, metric.unit, True)}",
        _across_tables(metric, estimate.value, checkup),
    ]
    headline = tag(
        "summary",
        tag("span", metric.label),
        tag("b", number(estimate.value, metric.unit)),
        change and tag("em", in_words(change, metric).capitalize()),
        stalls and tag("em", "Left out of the other figures"),
    )
    rest = [tag("small", line) for line in more if line]
    return tag("details", headline, rest, data_name=metric.name, class_="warning" if stalls else None)


def who_plays(summary: Summary) -> str:
    """With all that the figures leave out: the page says this once."""
    design = summary.run.designs[-1]
    mix, who, game = design.choices[0].bot.mix, design.table_in_words, design.game
    if mix and len(set(design.bots)) == 1:
        who = f"mixed bots, drawn from {listed(dict.fromkeys(name.partition(':')[0] for name in mix))}"
    caveat = "Bots are not people."
    if set(design.bots) == {game.bots[0].name} != {game.believable_bot}:
        caveat = f"One simple bot can mislead: try {game.believable_bot}, in the settings."
    return " ".join(
        [f"{counted(summary.games, 'game')}. Seed {summary.run.seed}, with {who}.", caveat, *design.blind_spots]
    )


def headlines(summary: Summary, pinned: bool, checkup: Checkup | None) -> Markup:
    metrics = measures(summary.run.designs[-1])
    names = headlines_of(summary) or list(metrics)[:USUAL_HEADLINES]
    return join([[_tile(summary, metrics[name], pinned, checkup) for name in names], tag("p", who_plays(summary))])
