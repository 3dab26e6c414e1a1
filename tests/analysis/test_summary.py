"""Estimates, against the same figures worked out plainly from every game."""

import numpy as np
import pytest
from scipy import stats

import core
from core.analysis.estimates import Estimate, critical, in_words, of_sample
from core.analysis.studies import simulation_charts
from core.analysis.summary import simulate
from core.engine.contract.metrics import SHARE
from core.engine.playing.match import Match
from core.engine.playing.seating import Seating, named_rows
from core.engine.running.runner import Run
from core.registry import NAMES

STRESSOR, VESUVIO = core.design("stressor"), core.design("vesuvio", bots="plodder")


def every_game(design, games):
    return named_rows(design.game, Seating(design).play(0, 0, games))


def test_a_mean_takes_the_game_as_its_unit():
    means = every_game(STRESSOR, 500).score[:, :4].mean(axis=1)
    found = core.simulate(STRESSOR, games=500).metrics["score_mean"]
    assert (found.low, found.high) == pytest.approx(stats.ttest_1samp(means, 0).confidence_interval())


def test_a_difference_is_paired():
    base, variant = (
        every_game(each, 500).score[:, :4].mean(axis=1) for each in (STRESSOR, STRESSOR.changed({"multiplier": 2.25}))
    )
    found = core.compare(STRESSOR, {"multiplier": 2.25}, games=500).metrics["score_mean"]
    assert (found.low, found.high) == pytest.approx(stats.ttest_rel(variant, base).confidence_interval())


def test_a_spread_and_a_pooled_ratio():
    scores = every_game(STRESSOR, 500).score[:, :4]
    assert core.simulate(STRESSOR, games=500).metrics["score_sd"].value == pytest.approx(scores.std())
    sittings = every_game(core.design("worrywart", {"turns": 5}), 500)
    ratio = core.simulate(core.design("worrywart", {"turns": 5}), games=500).metrics["villain_ratio"]
    assert ratio.value == pytest.approx(sittings.villain_turns.sum() / sittings.protagonist_turns.sum())


@pytest.mark.parametrize("name", NAMES)
def test_a_design_compared_with_itself_differs_by_exactly_zero(name):
    differences = core.compare(name, {}, games=777).metrics.values()
    assert {(each.low, each.value, each.high) for each in differences} == {(0, 0, 0)}


def test_never_seen_is_not_impossible():
    never = of_sample([0] * 100, SHARE)
    assert (never.low, never.high) == pytest.approx((0, 0.038), abs=0.001)


@pytest.mark.parametrize("units", [2, 12, 31, 5000])
def test_students_t(units):
    assert critical(units) == pytest.approx(stats.t.ppf(0.975, units - 1), abs=2e-4)


def test_differences_in_words():
    metric = VESUVIO.metric("eruption_round_mean")
    said = [in_words(Estimate(*numbers, 9), metric) for numbers in ((1.4, 1, 2), (-2, -3, -1), (1, -1, 3), (0, 0, 0))]
    assert said == ["1.40 rounds later", "2.00 rounds earlier", "too small to tell", "no difference"]


def test_histograms_count_every_player_and_know_a_game_for_each_bin():
    summary, games = simulate(Run((VESUVIO,), 800)), every_game(VESUVIO, 800)
    fates, heights = summary.bins("fate"), summary.bins("survival_by_height")
    assert [fates.count(n) for n in fates.span] == list(np.bincount(games.fate.ravel()))
    assert all(n in Match(VESUVIO, 0, fates.example(n)).finish().result().fate for n in fates.filled)
    height = heights.quantile(0.5)
    assert heights.outcome(height).value == pytest.approx(games.escaped[games.height == height].mean())
    assert fates.share(0).high - fates.share(0).low > 1.5 * 2 * 1.96 * np.sqrt(
        0.35 * 0.65 / 3200
    )  # deaths come together
    assert summary.bins("visited").share(1).value == 1


def test_notable_games_are_what_they_are_called():
    summary, games = simulate(Run((VESUVIO,), 800)), every_game(VESUVIO, 800)
    found = {notable.label: games[summary.notable(notable)] for notable in VESUVIO.game.notables}
    assert (found["A wipe-out"].survivors, found["The closest finish"].margin) == (0, 0)
    assert found["The biggest comeback"].comeback == games.comeback.max()


def test_the_shape_of_a_game_from_its_score_sheet():
    for index in range(40):
        match = Match(STRESSOR, 0, index).finish()
        totals = np.cumsum([sleeper.points for sleeper in match.view().sleepers], axis=1).T
        leads = [(night, row.argmax()) for night, row in enumerate(totals, 1) if (row == row.max()).sum() == 1]
        changes = [
            night for (night, seat), (_, before) in zip(leads, [(0, -1), *leads], strict=False) if seat != before
        ]
        result = match.result()
        assert (result.lead_changes, result.margin) == (max(0, len(changes) - 1), np.diff(np.sort(totals[-1]))[-1])
        assert result.settled == (7 if result.tied else changes[-1])


def test_per_game_rows_add_up_to_the_metrics():
    found = core.simulate(VESUVIO, games=300)
    table = found.per_game()
    assert (len(table), table.decisions.sum()) == (300, found.decisions)
    assert table.survival_rate.mean() == pytest.approx(found.metrics["survival_rate"].value)


def test_with_no_eruption_the_charts_say_why():
    charts = simulation_charts(simulate(Run((VESUVIO.changed({"eruption_threshold": 150}),), 20)))
    assert all(chart.empty and chart.if_empty for chart in charts)
    assert "never erupted" in charts[0].if_empty
