"""What is counted in a sitting of Worrywart, and the exact figures to set beside it."""

from math import comb
from typing import Annotated

from core.engine.contract.metrics import SHARE, Histogram, Metric
from core.engine.contract.pace import Doing, minutes_metric
from core.engine.contract.state import MAX_SEATS, NONE, Result
from core.engine.machine.compiled import compiled
from core.games.worrywart.rules.params import WorrywartParams
from core.games.worrywart.rules.state import HEARTS, MARKS, WorrywartRules, WorrywartState
from core.games.worrywart.rules.turn import silence


class WorrywartResult(Result):
    turns: int
    protagonist_turns: int
    villain_turns: int
    longest_drought: int
    silent: int
    happy: int
    last_card: int
    longest_silence: int  # anybody's
    longest_run: int
    villain_silences: int  # the sum of their longest
    silence_of: Annotated[list[int], MAX_SEATS]  # the longest, by suit; NONE for a suit not in play
    run_of: Annotated[list[int], MAX_SEATS]
    turns_at_mark: Annotated[list[int], MARKS]


@compiled
def tally(rules: WorrywartRules, state: WorrywartState, result: WorrywartResult) -> None:
    result.turns, result.protagonist_turns = state.turns, state.protagonist_turns
    result.villain_turns, result.silent = state.turns - state.protagonist_turns, state.protagonist_turns == 0
    for suit in range(rules.players):
        result.silence_of[suit] = max(state.speakers[suit].longest_silence, silence(state, suit))
        result.run_of[suit] = state.speakers[suit].longest_run
        result.longest_silence = max(result.longest_silence, result.silence_of[suit])
        result.longest_run = max(result.longest_run, result.run_of[suit])
        result.villain_silences += result.silence_of[suit] * (suit != HEARTS)
    for suit in range(rules.players, MAX_SEATS):
        result.silence_of[suit] = result.run_of[suit] = NONE
    result.longest_drought, result.happy = result.silence_of[HEARTS], state.happy
    for mark in range(MARKS):
        result.turns_at_mark[mark] = state.turns_at_mark[mark] if mark < state.marks_passed else NONE
    result.last_card = state.last_card


def _longest(name: str, label: str, column: str, help: str = "") -> Metric:
    return Metric(name, label, "turns", column, "played", words=("longer", "shorter"), help=help)


TIMING = (
    Doing("the opening Worries", "played", 120),
    Doing("a Villain's line", "villain_turns", 20),
    Doing("the Protagonist's line", "protagonist_turns", 30),
)


def metrics(params: WorrywartParams) -> list[Metric]:
    drought = "The longest run of Villain turns in a sitting."
    villains = range(1, params.seats)
    ending = [
        _longest("turns_mean", "Length of the story", "turns"),
        Metric("last_card_rate", "Stories that the last card ends", SHARE, "last_card", "played"),
    ]
    return [
        Metric("protagonist_share", "Protagonist's share of turns", SHARE, "protagonist_turns", "turns"),
        Metric("villain_ratio", "Villain turns to each of theirs", "turns", "villain_turns", "protagonist_turns"),
        Metric("longest_drought_mean", "Longest drought", "turns", "longest_drought", "played", help=drought),
        Metric("silent_rate", "Protagonist never speaks", SHARE, "silent", "played"),
        Metric("happy_ending_rate", "Happy endings (story model)", SHARE, "happy", "played", help="A what-if."),
        _longest("longest_silence_mean", "Anybody's longest silence", "longest_silence", "Turns without speaking."),
        Metric(
            "villain_silence_mean",
            "A Villain's longest silence",
            "turns",
            "villain_silences",
            "played",
            scale=1 / params.villains,
        ),
        _longest("longest_run_mean", "Anybody's longest run", "longest_run", "Turns in a row by one player."),
        *(
            _longest(f"longest_silence_villain_{n}", f"Villain {n}'s longest silence", f"silence_of.{n}")
            for n in villains
        ),
        _longest("longest_run_protagonist", "Protagonist's longest run", f"run_of.{HEARTS}"),
        *(_longest(f"longest_run_villain_{n}", f"Villain {n}'s longest run", f"run_of.{n}") for n in villains),
        *(ending if params.ending else ()),
        minutes_metric(TIMING),
    ]


HISTOGRAMS = (
    Histogram("protagonist_turns", "protagonist_turns", outcome="happy"),
    Histogram("longest_drought", "longest_drought"),
    Histogram("longest_silence", "silence_of"),
    Histogram("longest_run", "run_of"),
    Histogram("happy", "happy"),
    *(Histogram(f"mark_{mark}", f"turns_at_mark.{mark}") for mark in range(MARKS)),
)


def exact_protagonist_turns(params: WorrywartParams, turns: int) -> dict[int, float]:
    """The chance of each number of Protagonist turns, as written: whole decks, plus a hypergeometric remainder."""
    hearts, others = params.protagonist_cards, params.villains * params.villain_cards
    decks, extra = divmod(turns, hearts + others)
    return {
        decks * hearts + drawn: comb(hearts, drawn) * comb(others, extra - drawn) / comb(hearts + others, extra)
        for drawn in range(max(0, extra - others), min(hearts, extra) + 1)
    }
