"""Vesuvio's own questions about luck and skill."""

from typing import cast

from core.analysis.charts import ORANGE, Chart, bars
from core.analysis.estimates import in_full
from core.analysis.lab import Evidence, Experiment, Lab, stays_under
from core.engine.contract.metrics import SHARE
from core.games.vesuvio.rules.params import VesuvioParams
from core.games.vesuvio.studies.metrics import card_metrics

FAIR_GAP = 0.05
_OPTIONS = {"slopes": "Slopes", "red": "The red tier", "cheer": "Cheer", "hinder": "Hinder"}


def equipment_worth(lab: Lab) -> Evidence:
    params = cast(VesuvioParams, lab.design.params)
    if len(params.deck) < 2 or params.staged:
        return Evidence("There are no equipment cards to deal and compare.")
    summary = lab.run(lab.design.changed({"draft": "random"}).seated("saboteur"))
    wins = {
        card.name: summary.estimate(each.name) for card, each in zip(params.deck, card_metrics(params), strict=True)
    }
    order, gap = sorted(wins, key=lambda card: -(wins[card].value or 0)), summary.estimate("card_gap")
    series = bars("Wins", {card: wins[card] for card in order})
    average = sum(each.value or 0 for each in wins.values()) / len(wins)
    return Evidence(
        f"The best card, the {order[0]}, leads the worst, the {order[-1]}, by {in_full(gap, SHARE, True)} of wins.",
        gap,
        [
            Chart(
                "How often does each card's holder win?",
                "",
                "Wins",
                [series],
                guide=(average, "average"),
                sideways=True,
            )
        ],
        "saboteur, which has a use for every card",
        stays_under(gap, FAIR_GAP),
    )


def denied_options(lab: Lab) -> Evidence:
    seats = lab.design.params.seats
    seat = min(2, seats)
    free = lab.design.changed({"handicap": "none", "handicap_seat": seat})
    free = free.seated(["search" if each == seat else "prospector" for each in range(1, seats + 1)])
    summary = lab.run(free, *(free.changed({"handicap": option}) for option in _OPTIONS))
    wins, points = (
        {label: summary.difference(f"{metric}_seat_{seat}", arm) for arm, label in enumerate(_OPTIONS.values(), 1)}
        for metric in ("win_share", "score_mean")
    )
    worst = min(points, key=lambda label: points[label].value or 0)
    return Evidence(
        f"{worst} would be missed most: the score changes by {in_full(points[worst], 'points', True)}.",
        points[worst],
        [
            Chart(
                "What does losing an option do to the score?",
                "Denied",
                "Change in score",
                [bars("Score", points, ORANGE)],
                "points",
                signed=True,
            ),
            Chart(
                "What does it do to the chance of winning?",
                "Denied",
                "Change in wins",
                [bars("Wins", wins)],
                signed=True,
            ),
        ],
        f"search in seat {seat}, among prospectors",
    )


QUESTIONS = (
    Experiment(
        "equipment_worth",
        "What is each equipment card worth?",
        "The cards are dealt at random, since a draft would hand the best to seat 1.",
        equipment_worth,
    ),
    Experiment(
        "denied_options",
        "What does a seat lose without one option?",
        "One seat plays the same deals with every option, and then without each in turn.",
        denied_options,
    ),
)
