"""How well the bots play, and whether the presets keep their promises."""

from functools import cache

import pytest

import core
from core.analysis.tournament import tournament
from core.engine.running.runner import Work

pytestmark = pytest.mark.slow


def share_of_wins(design, bot, deals):
    others = [design.game.bots[0].name] * (design.params.seats - 1)
    return tournament(design, [bot, *others], deals, 0, Work()).figure(bot)


@cache
def figures(game, preset, bot, games):
    return core.simulate(core.design(game, preset=preset, bots=bot), games=games, seed=2026).metrics


def test_search_wins_at_vesuvio_and_more_with_a_larger_budget():
    small, usual = (share_of_wins(core.design("vesuvio"), bot, 1200) for bot in ("search:budget=20", "search"))
    assert usual.low >= 0.4
    assert usual.low > small.high


@pytest.mark.parametrize(("preset", "games"), [("written", 1500), ("rebalanced", 1500), ("second-edition", 600)])
def test_the_mixed_table_is_within_eight_points_of_search(preset, games):
    mixed, search = figures("vesuvio", preset, "mixed", 50_000), figures("vesuvio", preset, "search", games)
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
    written, found = (figures("vesuvio", preset, "search", 1500) for preset in ("written", "rebalanced"))
    assert found["stones_red"].low > 5 * written["stones_red"].high  # docs/findings.md: it just misses its 20%
    assert 0.5 <= found["survival_rate"].low < found["survival_rate"].high <= 0.85
    assert found["stall_rate"].value < 0.01
    assert found["seat_gap"].low <= 0.05  # 1,500 games can only show that a wider gap is not evident
    mixed = tournament(design, ["prospector", "camper", "climber", "gambler", "saboteur"], 4000, 0, Work())
    assert max(each.high for each in mixed.figures().values()) <= 0.4


@pytest.mark.parametrize(("bot", "games"), [("mixed", 50_000), ("search:budget=100", 3000)])
def test_vesuvios_second_edition(bot, games):
    found = figures("vesuvio", "second-edition", bot, games)
    assert found["card_gap"].value < 0.1
    assert max(found[f"stones_mine_{mine}"].high for mine in (1, 2, 4)) <= 0.65
    assert found["unused_share"].high < 0.5
    assert found["seat_gap"].high <= 0.06
    assert 0.55 <= found["survival_rate"].low < found["survival_rate"].high <= 0.85
    assert (found["stall_rate"].value, found["standoff_rate"].value) == (0, 0)


@pytest.mark.parametrize(("bot", "games"), [("mixed", 50_000), ("search:budget=100", 200)])
def test_stressors_second_edition(bot, games):
    written, found = (figures("stressor", preset, bot, games) for preset in ("written", "second-edition"))
    assert found["fired_pass_a_worry"].low > 0.95
    assert found["forced_share"].high < written["forced_share"].low
    assert found["sleep_rate"].high <= 0.7


def test_skill_wins_stressors_second_edition():
    duel = core.design("stressor", {"players": 2}, preset="second-edition")
    assert tournament(duel, ["search", "flusher"], 500, 2026, Work()).figure("search").low >= 0.65
