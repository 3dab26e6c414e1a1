"""Vesuvio's own questions about luck and skill."""

from dataclasses import replace
from typing import cast

from core.analysis.charts import ORANGE, Chart, bars
from core.analysis.estimates import Estimate, in_full
from core.analysis.lab import Evidence, Experiment, Lab, does_not_apply, stays_under
from core.analysis.summary import Summary
from core.engine.contract.metrics import SHARE
from core.games.vesuvio.rules.params import VesuvioParams
from core.games.vesuvio.studies.metrics import CARD_GAP, card_metrics
from core.games.vesuvio.studies.verdicts import SEARCH, among, by_consensus, if_it_erupts

FAIR_GAP = 0.05
_OPTIONS = {"slopes": "Slopes", "red": "The red tier", "cheer": "Cheer", "hinder": "Hinder"}


def card_wins(summary: Summary) -> dict[str, Estimate]:
    """How often each card's holder wins, best first, by the card's name."""
    params = cast(VesuvioParams, summary.run.designs[0].params)
    cards = zip(params.deck, card_metrics(params), strict=True)
    wins = {card.name: summary.estimate(metric.name) for card, metric in cards}
    return dict(sorted(wins.items(), key=lambda pair: -(pair[1].value or 0)))


def _card_chart(players: str, wins: dict[str, Estimate]) -> Chart:
    series = bars("Wins", {card[:1].upper() + card[1:]: share for card, share in wins.items()})
    average = sum(each.value or 0 for each in wins.values()) / len(wins)
    return Chart(f"Which card wins among {players}?", "", "Wins", [series], guide=(average, "average"), sideways=True)


def equipment_worth(lab: Lab) -> Evidence:
    params = cast(VesuvioParams, lab.design.params)
    if len(params.deck) < 2 or params.staged:
        return does_not_apply("There are no equipment cards to deal and compare.")
    dealt = replace(lab, design=lab.design.changed({"draft": "random"}))
    tables = among(dealt, "mixed", SEARCH, "gambler", "saboteur")
    wins = {players: card_wins(summary) for players, summary in tables.items()}
    gaps = {players: summary.estimate(CARD_GAP.name) for players, summary in tables.items()}
    first, *others = tables
    best, *_, worst = wins[first]
    # Another table names another best card only if it is clearly better there.
    rivals = [
        f" Among {players}, the best is the {card}."
        for players in others
        if wins[players][card := next(iter(wins[players]))].above(wins[players][best].high or 1)
    ]
    found = Evidence(
        f"Among {first}, the best card is the {best}: its holder wins {in_full(wins[first][best], SHARE)}, and leads "
        f"the worst card, the {worst}, by {in_full(gaps[first], SHARE, True)}.{''.join(rivals)}",
        gaps[first],
        [_card_chart(players, wins[players]) for players in (first, others[0])],
    )
    return by_consensus(found, {players: stays_under(gap, FAIR_GAP) for players, gap in gaps.items()})


def denied_options(lab: Lab) -> Evidence:
    seats = lab.design.params.seats
    seat = min(2, seats)
    free = lab.design.changed({"handicap": "none", "handicap_seat": seat})
    free = free.seated(["search" if each == seat else "mixed" for each in range(1, seats + 1)])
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
        f"search in seat {seat}, among mixed bots",
    )


QUESTIONS = (
    Experiment(
        "equipment_worth",
        "What is each equipment card worth?",
        "The cards are dealt at random, since a draft would hand the best to seat 1.",
        if_it_erupts(equipment_worth),
    ),
    Experiment(
        "denied_options",
        "What does a seat lose without one option?",
        "One seat plays the same deals with every option, and then without each in turn.",
        if_it_erupts(denied_options),
    ),
)
