"""Luck and skill, for any game with a winner."""

import random
from dataclasses import replace
from statistics import fmean

from core.analysis.charts import ORANGE, Chart, bars
from core.analysis.coach import Coach, best_bot, choices_in
from core.analysis.estimates import in_full, number, of_sample
from core.analysis.lab import Evidence, Experiment, Extra, Lab
from core.analysis.summary import Term
from core.engine.contract.design import Design
from core.engine.contract.metrics import SHARE, Metric
from core.engine.playing.match import Match
from core.errors import InputError
from core.limits import SEARCH_BUDGET
from core.words import listed

STRONG_BUDGET = 100  # a third of search's usual, since it plays many games


def strong_bot(design: Design) -> str:
    best = best_bot(design)
    return f"{best}:budget={max(10, min(STRONG_BUDGET, SEARCH_BUDGET.most))}" if best == "search" else best


def challenges(design: Design, bot: str) -> list[Design]:
    """The bot in each seat in turn, among those who are seated."""
    return [design.seated([*design.bots[:seat], bot, *design.bots[seat + 1 :]]) for seat in range(design.params.seats)]


def edge_terms(design: Design) -> list[Term]:
    """Over `challenges`: the challenger's share of wins, minus the average rival's."""
    seats = design.params.seats
    return [
        ((1 if seat == arm else -1 / (seats - 1)) / seats, arm, f"win_share_seat_{seat + 1}")
        for arm in range(seats)
        for seat in range(seats)
    ]


SKILL_EDGE = Extra(
    Metric(
        "skill_edge",
        "Edge of skill",
        SHARE,
        "",
        "",
        help="The strongest bot takes each seat in turn. This is its share of wins minus the average rival's.",
    ),
    lambda design: design.game.thinking is not None and design.params.seats > 1,
    lambda design: challenges(design, strong_bot(design)),
    edge_terms,
)


def ladder(lab: Lab) -> Evidence:
    simple, best = lab.design.game.bots[0].name, best_bot(lab.design)
    others = [simple] * max(1, lab.design.params.seats - 1)
    rungs = list(dict.fromkeys(["random", simple, best]))  # in a designer's game, the simple bot may be random
    contests = {bot: lab.contest(lab.design, bot, *others) for bot in rungs if bot != simple}
    even = lab.run(lab.design.seated(simple))
    seats = range(1, lab.design.params.seats + 1)
    fair = even.combine([(1 / len(seats), 0, f"win_share_seat_{seat}") for seat in seats], share=True)
    wins = {bot: fair if bot == simple else contests[bot].figure(bot) for bot in rungs}
    winning = Chart("Does skill win games?", "", "Share of games won", [bars("Wins", wins)])
    who = f"{listed(rungs)}, each among {simple} bots"
    if not contests[best].has_scores:
        said = " ".join(f"{bot} wins {in_full(share, SHARE)}." for bot, share in wins.items())
        return Evidence(said, wins[best], [winning], who)
    scores = {
        bot: even.estimate("score_mean") if bot == simple else contests[bot].figure(bot, "score_mean") for bot in rungs
    }
    return Evidence(
        " ".join(f"{bot} scores {in_full(score, 'points')}." for bot, score in scores.items()),
        scores[best],
        [
            Chart("Does skill raise the score?", "", "Average score", [bars("Score", scores, ORANGE)], "points"),
            winning,
        ],
        who,
    )


def head_to_head(lab: Lab) -> Evidence:
    simple, best = lab.design.game.bots[0].name, best_bot(lab.design)
    try:
        pair = lab.design.with_seats(2)
    except InputError as error:
        return Evidence(str(error))
    standings = lab.contest(pair, best, simple)
    return Evidence(
        f"One against one, {best} wins {in_full(standings.figure(best), SHARE)}.",
        standings.figure(best),
        [replace(standings.charts()[0], title="How often does best play beat simple play?")],
        f"{best} against {simple}",
    )


def _matters(coach: Coach, match: Match, obvious: int, key: int, bar: float) -> bool:
    """Whether the best move clearly gains on the obvious one, on other guesses than those that picked it."""
    if (best := coach.extremes(match, key, 100)[0]) == obvious:
        return False
    gain = of_sample(coach.gaps(match, best, obvious, key + 1, 400))
    return gain.above(0) and (gain.value or 0) >= bar


def decisions_that_matter(lab: Lab) -> Evidence:
    thinking = lab.design.game.thinking
    assert thinking
    design = lab.design.seated(thinking.styles[0])
    coach, picker, shares, counts = Coach(design), random.Random(lab.seed), [], []
    for index in lab.each(lab.sample(400)):
        choices = list(choices_in(Match(design, lab.seed, index).finish()))
        if sample := picker.sample(choices, min(6, len(choices))):
            shares.append(fmean(_matters(coach, *choice, 2 * index, thinking.matters) for choice in sample))
            counts.append(shares[-1] * len(choices))
    share, gauge = of_sample(shares, SHARE), coach.gauges[0]
    size = number(thinking.matters, gauge.unit, True).lstrip("+")
    return Evidence(
        f"A game has {in_full(of_sample(counts), 'decisions')} that matter. That is {in_full(share, SHARE)} of those "
        "with more than one legal move. In each, the best move beats the obvious one by at least "
        f"{size} {'percentage points' if gauge.unit == SHARE else gauge.unit} in {gauge.label.lower()}.",
        share,
        bots=design.table_in_words,
    )


SKILL_QUESTIONS = (
    Experiment(
        "ladder",
        "How much does skill count?",
        "Each bot takes every seat in turn among simple bots, on the same deals.",
        ladder,
    ),
    Experiment(
        "head_to_head",
        "How often does the best bot beat the simple one?",
        "Two players swap seats on the same deals. A shared win counts half.",
        head_to_head,
    ),
    Experiment(
        "decisions_that_matter",
        "How many decisions matter?",
        "The obvious move is a sensible bot's. At six decisions a game, the coach picks the best move, then measures "
        "its gain on fresh guesses.",
        decisions_that_matter,
    ),
)
