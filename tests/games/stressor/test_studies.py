"""Best play in words, the coach's reasons, and the claims whose answers are known."""

import pytest

import core
from core.analysis.coach import Coach
from core.analysis.lab import Lab
from core.engine.contract.design import Design
from core.games.stressor import GAME
from core.games.stressor.studies import best_play, claims
from core.games.stressor.text.reasons import reason
from tests.games.strategies import find_move, play
from tests.games.stressor.test_rules import dealt

SMALL = Design.of(GAME, {"players": 1, "turns": 3, "nights": 3})


def test_the_rules_of_thumb_add_up_to_the_solvers_edge():
    found = best_play.rules_of_thumb(Lab(SMALL, 8000))
    eager = core.simulate(SMALL.seated("eager"), games=20_000).metrics["score_mean"].value
    edge = core.solve(SMALL).expected_score - eager
    assert found.estimate.value == pytest.approx(edge, abs=0.2)  # the real deck is not independent
    assert f"1. {best_play.FLUSH.rule}" in found.text


def test_best_play_follows_the_design():
    assert "usually wait at 3:20 am with" in best_play.try_or_wait(Lab(SMALL, 8000)).text
    nothing_kept = Lab(SMALL.changed({"carry_over": 0}), 4000)
    assert best_play.try_or_wait(nothing_kept).text == "Try to sleep whenever you hold a good thought."
    assert best_play.SAVE.rule not in best_play.rules_of_thumb(nothing_kept).text


def test_a_design_too_large_to_solve_says_so():
    assert "too large to solve" in best_play.try_or_wait(Lab(SMALL.changed({"turns": 6}))).text


def test_the_coach_gives_this_attempts_odds_apart_from_the_nights():
    match = dealt("2♥ K♠ 9♥", players=1, turns=3, nights=3)
    figures = {each.move: each.figures for each in Coach(match.design).advise(match)}
    _, attempt, tonight, tomorrow = figures[find_move(match, "Focus on 2♥")]
    assert (attempt.high < tonight.low, tomorrow.value) == (True, None)
    assert figures[find_move(match, "Wait")][1].value == 0


@pytest.mark.parametrize(
    ("before", "move", "words"),
    [
        ((), "Focus on 2♥", "limit of 4, and saves 9♥ for your next attempt"),
        ((), "Focus on 9♥", "The limit is 18 for 3 cards. Your other cards add 10"),
        (("Wait",) * 3, "Wait", "saves 9♥ for tomorrow"),
        (("Focus on 2♥",), "Play K♠", "gives up the attempt, and you swap K♠"),
        (("Focus on 9♥",), "Play 2♥", "room for 18 with 2 cards"),
        (("Wait",) * 4, "Keep 9♥", "limit of 18"),
    ],
)
def test_reasons(before, move, words):
    match = play(dealt("2♥ K♠ 9♥ Q♠ J♠ 8♠"), *before)
    assert words in reason(match.design.params, match.view(0), find_move(match, move))


def test_attempts_get_harder_while_hearts_get_likelier():
    found = claims.harder_later(Lab(Design.of(GAME)))
    works, holds, _ = ([each.value for each in series.points.values()] for series in found.charts[0].series)
    assert (found.verdict, holds) == ("holds", sorted(holds))
    assert (works[0], works[-1]) == pytest.approx((0.73, 0.62), abs=0.01)


def test_best_play_waits_only_to_save_a_heart_for_tomorrow():
    found = claims.waiting_can_pay(Lab(SMALL, 4000))
    assert found.verdict == "fails"
    assert found.charts[0].series[0].points["As designed"].above(0.01)


def test_mostly_luck_is_judged_against_every_opponent():
    found = claims.mostly_luck(Lab(SMALL, 2000))
    beginner, practised = found.charts[0].series[0].points.values()
    assert (found.verdict, beginner.low > practised.high) == ("holds", True)


@pytest.mark.parametrize("claim", ["harder_later", "failure_devastates", "waiting_can_pay", "eleven_is_ordinary"])
def test_no_verdict_without_anything_behind_it(claim):
    found = getattr(claims, claim)(Lab(SMALL.changed({"turns": 1})))
    assert (found.verdict, found.untested) == ("unclear", "Does not apply")
