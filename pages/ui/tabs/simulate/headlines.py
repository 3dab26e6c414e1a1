"""The headline figures above Simulate's charts. Each is one number and its change, and opens on the rest."""

from core.analysis.checkup.results import FIRST_GAMES, KNOWING, Checkup
from core.analysis.estimates import Estimate, in_words, interval, number
from core.analysis.summary import Summary, headlines_of, holding_back, measures
from core.engine.contract.metrics import STALL_RATE, Metric
from core.markup import Markup, join, tag
from core.words import counted, listed
from pages.ui.parts.settling import FIRST_LOOK

USUAL_HEADLINES = 4  # for a game that names none


def _other_players(summary: Summary, metric: Metric, checkup: Checkup | None) -> Estimate | None:
    """The figure among players who know the game, if the usual bots are playing and the check-up's learners differ."""
    design = summary.run.designs[-1]
    if checkup is None or set(design.bots) != {design.game.believable_bot}:
        return None
    return checkup.once_known(metric.name, summary.estimate(metric.name, len(summary.run.designs) - 1))


def _tile(summary: Summary, metric: Metric, pinned: bool, checkup: Checkup | None) -> Markup:
    arm, stalls = len(summary.run.designs) - 1, metric.name == STALL_RATE
    estimate = summary.estimate(metric.name, arm)
    change = summary.difference(metric.name, arm) if pinned else None
    known = _other_players(summary, metric, checkup)
    more = [
        metric.help,
        f"95% interval: {interval(estimate, metric.unit)}, from {counted(estimate.games, 'game')}",
        change and f"The change: {interval(change, metric.unit, True)}",
        known and f"Among {KNOWING}: {interval(known, metric.unit)}, from {counted(known.games, 'game')} of learners",
    ]
    headline = tag(
        "summary",
        tag("span", metric.label),
        tag("b", number(estimate.value, metric.unit), known and tag("i", f" in {FIRST_GAMES}")),
        known and tag("span", tag("strong", number(known.value, metric.unit)), " once players know it", class_="known"),
        change and tag("em", in_words(change, metric).capitalize()),
        stalls and tag("em", "Left out of the other figures"),
    )
    rest = [tag("small", line) for line in more if line]
    return tag("details", headline, rest, data_name=metric.name, class_="warning" if stalls else None)


def who_plays(summary: Summary, provisional: bool) -> str:
    """With all that the figures leave out: the page says this once."""
    if provisional:
        return FIRST_LOOK
    design = summary.run.designs[-1]
    bot, who = design.choices[0].bot, design.table_in_words
    if len(set(design.bots)) == 1 and bot.mix:
        who = f"mixed bots, drawn from {listed(dict.fromkeys(name.partition(':')[0] for name in bot.mix))}"
    elif len(set(design.bots)) == 1 and bot.learns:
        who = "learners, who practised these very rules"
    played = f"{counted(summary.games, 'game')}. Seed {summary.run.seed}, with {who}. Bots are not people."
    return " ".join([played, *holding_back(summary, len(summary.run.designs) - 1), *design.blind_spots])


def headlines(
    summary: Summary, pinned: bool, checkup: Checkup | None, provisional: bool, rough: bool = False
) -> Markup:
    """`provisional` figures are not yet from the design's own bots, and `rough` ones are from only a few games."""
    metrics = measures(summary.run.designs[-1])
    names = headlines_of(summary) or list(metrics)[:USUAL_HEADLINES]
    who = tag("p", who_plays(summary, provisional), class_="first-look" if provisional or rough else None)
    return join([[_tile(summary, metrics[name], pinned, checkup) for name in names], who])
