import pytest

import core
from core.analysis.seek import Target, seek
from core.engine.running.runner import Work

WORRYWART = core.design("worrywart")


def test_seek_meets_a_target_with_a_small_change_on_fresh_deals():
    found = seek(
        WORRYWART, [Target("protagonist_share", 0.30, 0.34)], ["protagonist_cards", "turns"], 30, 500, 0, Work()
    )
    best = found.proposals[0]
    ((_, estimate, status),) = best.outcomes
    assert (list(best.changes), status, estimate.games) == (["protagonist_cards"], "met", 2000)
    assert estimate != core.simulate(best.design, games=2000).metrics["protagonist_share"]
    assert found.free_next is None


def test_seek_says_when_a_target_is_unmet_and_what_to_free():
    found = seek(WORRYWART, [Target("longest_drought_mean", 3, 7)], ["settle_chance"], 30, 200, 0, Work())
    assert {proposal.outcomes[0][2] for proposal in found.proposals} == {"unmet"}
    assert len(found.free_next) == 2
    for nudge in found.free_next:
        assert core.simulate(nudge.design, games=500, seed=9).metrics["longest_drought_mean"].value < 8


@pytest.mark.slow
@pytest.mark.parametrize(
    ("seed", "trials", "games"),
    [(0, 50, 1000), *((seed, 80, 2500) for seed in (0, 1, 2, 5))],  # the latter as `tune` does
)
def test_seek_finds_a_narrow_region_and_its_proposals_differ(seed, trials, games):
    targets = [Target("eruption_round_mean", 7, 9), Target("survival_rate", 0.6, 0.8)]
    movable = ["eruption_threshold", "action_points"]
    proposals = seek(core.design("vesuvio"), targets, movable, trials, games, seed, Work()).proposals
    assert proposals[0].met
    places = [(each.design.params.eruption_threshold, each.design.params.action_points) for each in proposals]
    assert all(abs(a - c) > 15 or b != d for n, (a, b) in enumerate(places) for c, d in places[:n])


def test_a_design_that_stalls_meets_nothing():
    design = core.design("vesuvio", {"mine_uses": 1, "eruption_threshold": 85})
    (proposal,) = seek(design, [Target("survival_rate", 0, 1)], ["hinder"], 1, 100, 0, Work()).proposals
    assert proposal.stalls.value > 0.2
    assert proposal.outcomes[0][2] == "unmet"
