"""Over many seeds, 95% intervals cover known exact values about 95% of the time."""

from fractions import Fraction

import pytest

import core
from core.analysis.summary import simulate
from core.engine.running.runner import Run
from core.games.worrywart.studies.metrics import exact_protagonist_turns

pytestmark = pytest.mark.slow
SEEDS = 1500
SHORT, STRESSOR = core.design("worrywart", {"turns": 12}), core.design("stressor", {"nights": 1})
EXACT = exact_protagonist_turns(SHORT.params, 12)
FIRST_TURN = float(Fraction(1921641, 4474400))
ONE_TURN = STRESSOR.changed({"players": 1, "turns": 1})


@pytest.mark.parametrize(
    ("designs", "read", "exact"),
    [
        ((SHORT,), lambda results: results.estimate("protagonist_share"), 0.25),
        ((SHORT,), lambda results: results.estimate("villain_ratio"), 3),
        ((SHORT,), lambda results: results.estimate("silent_rate"), EXACT[0]),
        ((SHORT,), lambda results: results.bins("protagonist_turns").share(4), EXACT[4]),
        (
            (SHORT, SHORT.changed({"protagonist_cards": 26})),
            lambda results: results.difference("protagonist_share"),
            0.15,
        ),
        ((ONE_TURN,), lambda results: results.estimate("score_sd"), (FIRST_TURN * (1 - FIRST_TURN)) ** 0.5),
        ((STRESSOR,), lambda results: results.estimate("sleep_turn_1"), FIRST_TURN),
    ],
    ids=["share", "ratio", "rare", "bin", "paired", "spread", "players-of-one-game"],
)
def test_intervals_cover_the_exact_value(designs, read, exact):
    # Counts are whole, so a rare share's coverage swings with the number of games (exactly 93.8% at 400). Try many.
    fewest = 3000 if designs == (ONE_TURN,) else 300
    found = [read(simulate(Run(designs, fewest + seed % 200, seed))) for seed in range(SEEDS)]
    assert 0.93 <= sum(each.low <= exact <= each.high for each in found) / SEEDS <= 0.975
