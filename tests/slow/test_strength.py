"""How well the bots play, and whether the rebalanced presets keep their promises."""

import pytest

import core
from core.analysis.tournament import tournament
from core.engine.running.runner import Work

pytestmark = pytest.mark.slow


def share_of_wins(design, bot, deals):
    others = [design.game.bots[0].name] * (design.params.seats - 1)
    return tournament(design, [bot, *others], deals, 0, Work()).figure(bot)


def test_search_wins_at_vesuvio_and_more_with_a_larger_budget():
    small, usual = (share_of_wins(core.design("vesuvio"), bot, 1200) for bot in ("search:budget=20", "search"))
    assert usual.low >= 0.4
    assert usual.low > small.high


@pytest.mark.parametrize("changes", [{}, {"action_points": 3}, {"eruption_threshold": 26, "draft": "random"}])
def test_the_mixed_table_is_within_eight_points_of_search(changes):
    design = core.design("vesuvio", changes)
    mixed = core.simulate(design.seated("mixed"), games=20_000, seed=7).metrics
    search = core.simulate(design.seated("search:budget=100"), games=2000, seed=7).metrics
    for name in ("survival_rate", *(f"win_share_seat_{seat}" for seat in (1, 2, 3, 4))):
        assert mixed[name].value == pytest.approx(search[name].value, abs=0.08), name


def test_search_beats_eager_at_stressor_and_more_with_a_larger_budget():
    solo = core.design("stressor", {"players": 1})
    eager, small, usual = (
        core.simulate(solo.seated(bot), games=1500).metrics["score_mean"]
        for bot in ("eager", "search:budget=10", "search")
    )
    assert usual.low > max(small.high, eager.high)


def test_rebalanced_stressor():
    written, design = core.design("stressor"), core.design("stressor", preset="rebalanced")
    before, after = (share_of_wins(each.changed({"players": 2}), "solver", 10_000) for each in (written, design))
    assert after.low > before.high + 0.03
    eager, best = (core.simulate(design.seated(bot)).metrics for bot in ("eager", "solver"))
    assert eager["sleep_after_sleepless"].low > eager["sleep_after_slept"].high + 0.05
    assert max(eager["sleep_rate"].high, best["sleep_rate"].high) <= 0.7


def test_rebalanced_vesuvio():
    design = core.design("vesuvio", preset="rebalanced")
    found = core.simulate(design.seated("search"), games=400, seed=99).metrics
    assert found["stones_red"].low >= 0.2
    assert 0.5 <= found["survival_rate"].low < found["survival_rate"].high <= 0.85
    assert found["stall_rate"].value < 0.01
    assert found["seat_gap"].low <= 0.05  # 400 games can only show that a wider gap is not evident
    mixed = tournament(design, ["prospector", "camper", "climber", "gambler", "saboteur"], 4000, 0, Work())
    assert max(each.high for each in mixed.figures().values()) <= 0.4
