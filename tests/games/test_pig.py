"""A fourth game gets the shared tools with no change to shared code."""

import core
from core.analysis.tournament import tournament
from core.engine.contract.design import Design
from core.engine.running.runner import Work
from tests.games.pig import GAME

PIG = Design.of(GAME)


def test_simulate_finds_the_first_players_edge():
    assert core.simulate(PIG, games=5000).metrics["win_share_seat_1"].low > 0.5


def test_compare_and_sweep():
    assert core.compare(PIG, {"goal": 100}, games=2000).metrics["score_mean"].low > 30
    scores = [point.metrics["score_mean"].value for point in core.sweep(PIG, {"goal": [10, 40, 70]}, games=500).points]
    assert scores == sorted(scores)


def test_search_beats_the_simple_bot():
    assert tournament(PIG, ["search", "holder"], 300, 0, Work()).figure("search").low > 0.5
