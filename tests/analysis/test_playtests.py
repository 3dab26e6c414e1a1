"""Real games beside simulated ones: true differences are found, and false alarms are as rare as is claimed."""

from functools import cache

import numpy as np
import pytest

import core
from core.analysis.playtests.chance import run_tests
from core.analysis.playtests.evidence import simulated_figures, weigh_playtests
from core.analysis.playtests.noted import Playtest, playtest_of
from core.engine.playing.match import Match
from core.engine.running.runner import Run, Work
from core.formats.imports.playtests import PlaytestImporter
from core.formats.imports.questions import Choices
from core.formats.imports.reading import read_import

VESUVIO = core.design("vesuvio", bots="prospector")


@cache
def figures(seed, design=VESUVIO, games=4000):
    return simulated_figures(Run((design,), games, seed), Work())


def played(start, games, design=VESUVIO, pool=4000):
    """Other deals than those that they are compared with, standing in for real games."""
    found = {name: rows[start : start + games].astype(int).tolist() for name, rows in figures(1, design, pool).items()}
    return [Playtest(figures={name: rows[game] for name, rows in found.items()}) for game in range(games)]


def as_they_are(games):
    return games


def with_the_dead_left_blank(games):
    lines = ["game,score 1,score 2,score 3,score 4"]
    for number, game in enumerate(games, 1):
        cells = ["" if dead else score for score, dead in zip(game.figures["score"], game.figures["died"], strict=True)]
        lines.append(",".join(map(str, [number, *cells])))
    if not any(line.partition(",")[2].strip(",") for line in lines[1:]):  # only wipe-outs: an empty sheet
        return []
    return read_import("\n".join(lines).encode(), PlaytestImporter(VESUVIO), Choices(blanks="zero")).taken()


def from_best_to_worst(games):
    return [Playtest(figures={"score": sorted(game.figures["score"])[::-1]}, in_seat_order=False) for game in games]


def false_alarms(noting, games, trials, pool=4000):
    samples = (noting(played(trial * games, games, pool=pool)) for trial in range(trials))
    found = (run_tests(VESUVIO.game.observables, figures(0, games=pool), real, samples=400) for real in samples)
    return sum(any(test.differs for test in tests) for tests in found)


@pytest.mark.parametrize("noting", [as_they_are, with_the_dead_left_blank, from_best_to_worst])
def test_false_alarms_are_rare(noting):
    assert false_alarms(noting, 20, 100) <= 11  # at one in twenty, more than this has a chance of 0.4%


@pytest.mark.slow
@pytest.mark.parametrize("games", [1, 3, 10, 30])
@pytest.mark.parametrize("noting", [as_they_are, with_the_dead_left_blank])
def test_false_alarms_come_one_time_in_twenty_at_most(noting, games):
    assert false_alarms(noting, games, 1000, pool=40_000) <= 69  # more has a chance of 0.4%


def weighed(real, games=1000):
    return weigh_playtests(Run((VESUVIO,), games), real, Work())


def differences(real):
    tests = run_tests(VESUVIO.game.observables, figures(0), real)
    return {(test.observable.name, test.aspect) for test in tests if test.differs}


def test_seats_spread_and_deaths_are_each_found_where_the_average_is_usual():
    usual = played(0, 40)
    seated = [Playtest(figures={"score": sorted(game.figures["score"])}) for game in usual]
    assert differences(seated) == {("score", "seats")}
    level = np.diff(np.round(np.arange(161) * figures(0)["score"].mean())).astype(int).reshape(40, 4).tolist()
    assert differences([Playtest(figures={"score": row}, in_seat_order=False) for row in level]) == {
        ("score", "spread")
    }
    assert differences([Playtest(figures=game.figures | {"died": (0, 1, 0, 0)}) for game in usual]) == {
        ("died", "average")
    }


def test_a_seat_that_always_wins_is_named_and_what_was_not_tested_is_said():
    found = weighed([Playtest(figures={"score": (1, 2, 5, 13)})] * 30, 300)
    assert "seats" in found.headline
    assert "Seat 4 had the top score in 30 of 30 games" in next(
        each.text for each in found.checks if each.topic == "Seats"
    )
    real = found.charts[0].series[1]
    assert {score: share.value for score, share in real.points.items()} == dict.fromkeys((1, 2, 5, 13), 0.25)
    assert "Not tested: deaths (not noted) and eruption round (not noted)." in found.remarks


def test_one_usual_game_proves_nothing():
    found = weighed([Playtest(figures={"score": (9, 4, 0, 6)}, fun=4, minutes=30)], 300)
    assert found.headline.startswith("1 game cannot tell the two apart")
    assert "cannot rule out" in found.resemblance
    assert [each.at_or_below.value < 1 for each in found.placings] == [True] * 4


@pytest.mark.parametrize("bot", ["plodder", "gambler"])
def test_people_who_play_like_a_bot_resemble_it(bot):
    assert weighed(played(0, 60, VESUVIO.seated(bot), 100), 500).closest == (bot,) * 4


def test_a_game_finished_in_the_app_is_a_playtest():
    match = Match(VESUVIO, 1, 0).finish()
    playtest = playtest_of(match, {0, 2})
    assert (playtest.figures, playtest.bots) == (played(0, 1)[0].figures, (1, 3))
    assert Playtest.model_validate(playtest.model_dump(mode="json", exclude_defaults=True)) == playtest
