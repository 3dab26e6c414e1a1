"""Figures from separate implementations of the same rules."""

import json
from fractions import Fraction
from pathlib import Path

import pytest

import core

REFERENCE = json.loads(Path(__file__).with_name("reference.json").read_text())
FIRST_TURN, ONE_NIGHT, SEVEN_NIGHTS, WITH_BUSTS = REFERENCE["exact"].values()


def standard_error(estimate):
    return (estimate.high - estimate.low) / 2 / 1.96


@pytest.mark.parametrize("case", REFERENCE["simulated"], ids=lambda case: f"{case['game']} {case['set']}")
def test_simulated_figures(case):
    found = core.simulate(core.design(case["game"], case["set"], bots=case["bot"] or ()), games=40_000).metrics
    for name, expected in case["metrics"].items():
        allowed = 4 * standard_error(found[name]) + expected["tolerance"]
        assert found[name].value == pytest.approx(expected["value"], abs=allowed), name


def test_first_turn_sleep_is_the_exact_fraction():
    found = core.simulate(core.design("stressor", {"players": 1, "nights": 1}), games=400_000).metrics["sleep_turn_1"]
    assert found.value == pytest.approx(float(Fraction(FIRST_TURN)), abs=4 * standard_error(found))


@pytest.mark.parametrize(
    ("changes", "expected"), [({"nights": 1}, ONE_NIGHT), ({}, SEVEN_NIGHTS), ({"bust_ends_attempt": True}, WITH_BUSTS)]
)
def test_the_solver_matches_the_exact_values(changes, expected):
    assert core.solve(core.design("stressor", changes)).expected_score == pytest.approx(expected, abs=1e-6)


def test_the_solver_bot_on_the_real_deck():
    found = core.simulate(core.design("stressor", {"players": 1}, bots="solver"), games=60_000).metrics
    assert found["score_mean"].low >= 16.9
    assert found["sleep_after_sleepless"].low > found["sleep_after_slept"].high + 0.1
