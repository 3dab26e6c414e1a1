"""The headline figures above Simulate's charts."""

from core.analysis.checkup.examination import checks_of
from core.analysis.checkup.results import Checkup
from core.analysis.estimates import in_words, interval, number, rounded
from core.analysis.summary import Summary, headlines_of
from core.engine.contract.metrics import SHARE, STALL_RATE, Metric
from core.markup import Markup, join, tag
from core.words import counted, listed


def _across_tables(metric: Metric, value: float | None, checkup: Checkup | None) -> str:
    if checkup is None or value is None:
        return "\N{NO-BREAK SPACE}"
    values = [*checkup.across_tables(metric.name), value]
    low, high = (rounded(end, SHARE if metric.unit == SHARE else "") for end in (min(values), max(values)))
    return f"{low} at every table" if low == high else f"{low} to {high} across tables"


def _tile(summary: Summary, metric: Metric, pinned: bool, checkup: Checkup | None) -> Markup:
    arm = len(summary.run.designs) - 1
    estimate, stalls, lines = summary.estimate(metric.name, arm), metric.name == STALL_RATE, []
    if pinned:
        difference = summary.difference(metric.name, arm)
        lines += [tag("em", in_words(difference, metric).capitalize(), title=interval(difference, metric.unit, True))]
    if stalls:
        lines += [tag("span", "Left out of the other figures")]
    elif len(checks_of(summary.run.designs[arm]).tables) > 1:
        lines += [tag("span", _across_tables(metric, estimate.value, checkup))]
    figure = tag("p", tag("b", number(estimate.value, metric.unit)), " ", tag("small", interval(estimate, metric.unit)))
    return tag("div", metric.label, figure, lines, title=metric.help or None, class_="warning" if stalls else None)


def headlines(summary: Summary, pinned: bool, checkup: Checkup | None) -> Markup:
    """Who is playing, then a tile for each headline."""
    design = summary.run.designs[-1]
    mix, who = design.choices[0].bot.mix, design.table_in_words
    if mix and len(set(design.bots)) == 1:
        styles = dict.fromkeys(name.partition(":")[0] for name in mix)
        who = f"mixed bots, drawn for each game from {listed(styles)}"
    played = f": {who}. {counted(summary.games, 'game')}, with 95% intervals. "
    if set(design.bots) == {design.game.bots[0].name} != {design.game.believable_bot}:
        played += f"One simple bot can mislead: try {design.game.believable_bot}, in the sidebar. "
    tiles = [_tile(summary, design.metric(name), pinned, checkup) for name in headlines_of(summary)]
    return join([tag("p", tag("strong", "Who is playing"), played, " ".join(design.blind_spots)), tiles])
