"""What is counted in a sitting of Worrywart, and the exact figures to set beside it."""

from math import comb
from typing import Annotated

from core.engine.contract.metrics import SHARE, Histogram, Metric
from core.engine.contract.state import Result
from core.engine.machine.compiled import compiled
from core.games.worrywart.rules.params import WorrywartParams
from core.games.worrywart.rules.turn import MARKS, WorrywartRules, WorrywartState


class WorrywartResult(Result):
    turns: int
    protagonist_turns: int
    villain_turns: int
    longest_drought: int
    silent: int
    happy: int
    turns_at_mark: Annotated[list[int], MARKS]


@compiled
def tally(rules: WorrywartRules, state: WorrywartState, result: WorrywartResult) -> None:
    result.turns, result.protagonist_turns = state.turns, state.protagonist_turns
    result.villain_turns, result.silent = state.turns - state.protagonist_turns, state.protagonist_turns == 0
    result.longest_drought, result.happy = state.longest_drought, state.happy
    for mark in range(MARKS):
        result.turns_at_mark[mark] = state.turns_at_mark[mark]


def metrics(params: WorrywartParams) -> list[Metric]:
    drought = "The longest run of Villain turns in a sitting."
    return [
        Metric("protagonist_share", "Protagonist's share of turns", SHARE, "protagonist_turns", "turns"),
        Metric("villain_ratio", "Villain turns to each of theirs", "turns", "villain_turns", "protagonist_turns"),
        Metric("longest_drought_mean", "Longest drought", "turns", "longest_drought", "played", help=drought),
        Metric("silent_rate", "Protagonist never speaks", SHARE, "silent", "played"),
        Metric("happy_ending_rate", "Happy endings (story model)", SHARE, "happy", "played", help="A what-if."),
    ]


HISTOGRAMS = (
    Histogram("protagonist_turns", "protagonist_turns", outcome="happy"),
    Histogram("longest_drought", "longest_drought"),
    Histogram("happy", "happy"),
    *(Histogram(f"mark_{mark}", f"turns_at_mark.{mark}") for mark in range(MARKS)),
)


def exact_protagonist_turns(params: WorrywartParams, turns: int) -> dict[int, float]:
    """The chance of each number of Protagonist turns without mercy: whole decks, plus a hypergeometric remainder."""
    hearts, others = params.protagonist_cards, params.villains * params.villain_cards
    decks, extra = divmod(turns, hearts + others)
    return {
        decks * hearts + drawn: comb(hearts, drawn) * comb(others, extra - drawn) / comb(hearts + others, extra)
        for drawn in range(max(0, extra - others), min(hearts, extra) + 1)
    }
