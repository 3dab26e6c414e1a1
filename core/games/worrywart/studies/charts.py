"""Worrywart's charts."""

from typing import cast

from core.analysis.charts import GREEN, PURPLE, SKY, Chart, Label, Series, Source, exactly
from core.analysis.estimates import Estimate
from core.games.worrywart.rules.params import WorrywartParams
from core.games.worrywart.rules.state import marks
from core.games.worrywart.studies.metrics import exact_protagonist_turns


def spread_by_length(source: Source) -> Chart:
    params = cast(WorrywartParams, source.design.params)
    points: dict[Label, Estimate] = {}
    for mark, turns in enumerate(marks(params)):
        bins = source.summary.bins(f"mark_{mark}", source.arm)
        if sittings := sum(map(bins.count, bins.filled)):  # those that lasted so long
            mean = sum(value * bins.count(value) for value in bins.filled) / sittings
            points[turns] = Estimate(mean / turns, bins.quantile(0.025) / turns, bins.quantile(0.975) / turns, sittings)
    return Chart(
        "How far off can a short sitting be?",
        "Turns played",
        "Protagonist's share of turns",
        [Series("Average", points, "line")],
        note="Here the band is the spread of play, not doubt about the average: it holds 95% of sittings.",
        spread=True,
    )


def _by_player(source: Source, title: str, protagonist: str, villain: str, tone: int) -> Chart:
    villains = {f"Villain {n}": f"{villain}_{n}" for n in range(1, source.design.params.seats)}
    turns = source.metrics("Turns", {"Protagonist": protagonist} | villains, tone)
    return Chart(title, "", "Turns, in an average sitting", [turns], "turns")


def silences(source: Source) -> Chart:
    title = "What is each player's longest silence?"
    return _by_player(source, title, "longest_drought_mean", "longest_silence_villain", PURPLE)


def runs(source: Source) -> Chart:
    title = "What is each player's longest run?"
    return _by_player(source, title, "longest_run_protagonist", "longest_run_villain", SKY)


def protagonist_turns(source: Source) -> Chart:
    params = cast(WorrywartParams, source.design.params)
    turns, exact = [source.histogram("protagonist_turns", "Simulated")], not (params.mercy or params.ending)
    if exact:
        chances = exact_protagonist_turns(params, params.turns)
        turns.append(exactly("Exact", {count: chance for count, chance in chances.items() if chance > 1e-6}))
    return Chart(
        "How many turns does the Protagonist get?",
        f"Protagonist turns out of {'at most ' if params.ending else ''}{params.turns}",
        "Share of sittings",
        turns,
        note="" if exact else "The exact distribution is drawn only without mercy or a last card.",
    )


def headline_charts(source: Source) -> list[Chart]:
    return [
        protagonist_turns(source),
        Chart(
            "How long can the Protagonist be kept waiting?",
            "Longest run of Villain turns",
            "Share of sittings",
            [source.histogram("longest_drought", "Sittings", tone=PURPLE)],
        ),
        silences(source),
        runs(source),
        spread_by_length(source),
        Chart(
            "What if: how often would the story end happily?",
            "Protagonist turns in the sitting",
            "Happy endings",
            [source.outcomes("protagonist_turns", "Happy endings", GREEN)],
            note="This is the story model. Its three chances are guesses about people, not rules.",
            if_empty="Too few sittings to say.",
        ),
    ]
