"""What matters, and the figures that need games of their own."""

import pytest

import core
from core.analysis import nudges
from core.analysis.nudges import plan_nudges, rank_nudges, ranking_chart, seconds_to_rank
from core.analysis.sweep import spaced
from core.engine.playing import fitting
from core.engine.running.runner import Work
from core.errors import InputError


def test_the_reading_that_matters_most():
    design = core.design("stressor", bots="eager")
    chart = ranking_chart(design, rank_nudges(design, True, 3000, 0, Work()), "score_mean", True)
    label, effect = next(iter(chart.series[0].points.items()))
    assert (label, effect.value) == ("The focus counts as a card played: on", pytest.approx(2.55, abs=0.1))


def test_no_limit_is_nudged_to_a_mild_one_and_stacks_and_slopes_are_nudged_too():
    changes = [each.changes for each in plan_nudges(core.design("vesuvio"))]
    assert [each for each in changes if "mine_uses" in each] == [{"mine_uses": 5}]
    assert {"green", "orange", "red", "slopes", "tier_lengths.1"} <= {name for each in changes for name in each}
    tight = plan_nudges(core.design("vesuvio", {"mine_uses": 1}))
    assert [each.changes for each in tight if "mine_uses" in each.changes] == [{"mine_uses": 2}]


def test_an_option_that_the_seated_bot_never_uses_is_measured_with_one_that_does():
    effects = rank_nudges(core.design("vesuvio", bots="prospector"), True, 40, 0, Work())
    (cheer,) = (each for each in effects if "cheer_range" in each.nudge.changes)
    assert cheer.bot
    assert cheer.differences["score_mean"].value


@pytest.mark.parametrize(("span", "most"), [(60, 9), (150, 9), (7, 3), (59, 9), (1, 9), (0, 9), (12, 2)])
def test_a_sweep_has_both_of_its_ends(span, most):
    values = spaced(range(span + 1), most)
    assert (values[0], values[-1]) == (0, span)
    assert values == sorted(set(values))
    assert len(values) <= most


def test_the_edge_of_skill_can_be_compared_and_swept():
    design = core.design("stressor", {"players": 2, "turns": 2, "nights": 2})
    found = core.compare(design, {"nights": 14}, games=4000, also=["skill_edge"])
    assert found.base["skill_edge"].above(0)
    assert found.metrics["skill_edge"].above(0)
    alone, pair = core.sweep(design, {"players": [1, 2]}, games=4000, also=["skill_edge"]).points
    assert (alone.metrics["skill_edge"].value, pair.metrics["skill_edge"]) == (None, found.base["skill_edge"])
    with pytest.raises(InputError, match="skill_edge"):
        core.compare(design, {}, games=10, also=["skill_egde"])


def test_the_gap_between_cards_is_always_that_of_a_random_deal():
    dealt = core.simulate(core.design("vesuvio", {"draft": "random"}), games=500).metrics
    wins = [each.value for name, each in dealt.items() if name.startswith("win_share_with_")]
    assert dealt["card_gap"].value == pytest.approx(max(wins) - min(wins))
    assert core.compare("vesuvio", {}, games=500, also=["card_gap"]).base["card_gap"] == dealt["card_gap"]


def test_every_bar_has_the_designs_own_bots_and_the_wait_counts_the_learners_practice():
    written, ruled = core.design("vesuvio"), core.design("vesuvio", ideas="first-out-bonus")
    fitting.forget_fits()
    nudge = next(each for each in plan_nudges(written) if each.design.learns)
    nudges._effect(written, nudge, 20, 0, Work())
    assert not any(map(fitting.is_fitted, fitting.fits_of(nudge.design, 0)))
    assert seconds_to_rank(ruled, False, 20, 0) > 20 * seconds_to_rank(written, False, 20, 0)
