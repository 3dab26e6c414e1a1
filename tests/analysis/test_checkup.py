"""The check-up finds faults that were planted, and nothing in designs that are healthy."""

import json

import pytest

import core
from core.analysis.checkup.examination import examine
from core.analysis.checkup.remedies import checkup, suggest
from core.analysis.summary import simulate
from core.cli import main
from core.engine.playing.match import Match
from core.engine.running.runner import Run, Work

SLOW = pytest.mark.slow
LIVELY_STRESSOR = {"multiplier": 1.0, "turn_draw": 2}


def problems(game, changes=None, games=200, seed=0, learners=False):
    return {each.id: each for each in examine(core.design(game, changes), Work(), seed, games, learners).problems}


@pytest.mark.parametrize(
    ("game", "planted", "control", "id"),
    [
        ("vesuvio", {"mine_uses": 1, "eruption_threshold": 85, "max_rounds": 20}, {}, "stalls"),
        ("vesuvio", {"lava_timing": "turn", "action_points": 1, "eruption_threshold": 45}, {}, "deadly"),
        ("vesuvio", {"lava_speed_cap": 1}, {"lava_timing": "turn"}, "harmless"),
        ("vesuvio", {}, {"mines_1": 0, "mines_4": 0}, "dominant_mine"),
        ("vesuvio", {}, {"slopes": "none", "eruption_threshold": 40}, "unused_board"),
        ("stressor", {"multiplier": 0.5, "turns": 1}, {}, "deadly"),
        ("stressor", {"multiplier": 5, "good_suits": 3}, {}, "harmless"),
        ("stressor", {"nights": 1}, {}, "ties"),
        ("stressor", {}, LIVELY_STRESSOR, "forced_turns"),
        ("worrywart", {"protagonist_cards": 3}, {"mercy": 4}, "long_silence"),
        ("worrywart", {"villain_cards": 1, "protagonist_cards": 26}, {}, "long_run"),
        ("worrywart", {"turns": 3}, {}, "left_out"),
    ],
)
def test_a_planted_fault_is_found_at_every_table_and_not_in_a_control(game, planted, control, id):
    assert problems(game, planted)[id].holds_for == "all"
    assert id not in problems(game, control)


@pytest.mark.parametrize(
    ("planted", "control", "id"),
    [
        ({"eruption_threshold": 3, "slopes": "none"}, {"draft": "random", "turn_order": "random"}, "seat_advantage"),
        ({"lava_timing": "turn"}, {"equipment": False}, "dominant_card"),
        ({"lava_speed_cap": 1}, {"players": 1}, "dominant_strategy"),
    ],
)
def test_an_unfair_edge_is_found_and_not_in_a_control(planted, control, id):
    assert id in problems("vesuvio", planted, 600)
    assert id not in problems("vesuvio", control, 600)


@SLOW
@pytest.mark.parametrize(
    ("game", "planted", "control", "id"),
    [
        ("stressor", {"nights": 1, "turns": 1}, {**LIVELY_STRESSOR, "nights": 14, "carry_over": 2}, "mostly_luck"),
        ("vesuvio", {"hinder_cost": 8}, {"hinder": False}, "idle_option"),
    ],
)
def test_what_only_strong_play_can_show(game, planted, control, id):
    assert id not in problems(game, planted, 2000)
    assert id in problems(game, planted, 2000, learners=True)
    assert id not in problems(game, control, 2000, learners=True)


@SLOW
def test_a_stand_off_among_strong_players_is_a_finding():
    blame = {"name": "Blame", "when": "sets_it_off", "effect": "lose_points", "amount": 20}
    tempting_to_wait = {"players": 2, "eruption_threshold": 8, "clauses": [blame]}
    assert problems("vesuvio", tempting_to_wait, 2000, learners=True)["standoff"].table.startswith("search")
    assert "standoff" not in problems("vesuvio", {"eruption_threshold": 5}, 2000, learners=True)


def test_what_is_true_at_every_table_comes_before_what_one_bot_does():
    found = problems("vesuvio", games=600)
    assert next(iter(found)) == "dominant_mine"
    assert (found["harmless"].holds_for, found["harmless"].table) == ("some", "prospector")
    assert len(found["dominant_mine"].by_guess) == 3
    assert not found["dominant_mine"].gone_with
    assert not problems("vesuvio", {"slopes": "3-20:2"})["dominant_mine"].by_guess


@pytest.mark.parametrize("games", [1, 5, 30])
def test_noise_is_never_a_finding(games):
    for seed in range(12):
        assert not problems("stressor", LIVELY_STRESSOR, games, seed)


def test_a_suggestion_helps_on_other_deals_and_its_game_shows_the_problem():
    found = examine(core.design("vesuvio", {"lava_speed_cap": 1}), Work(), 0, 200, learners=False)
    problem = next(each for each in found.problems if each.id == "harmless")
    suggestions = suggest(found, problem, Work())
    assert 1 <= len(suggestions) <= 2
    table = found.design.seated(problem.table)
    for each in suggestions:
        assert simulate(Run((table, table.changed(each.changes)), 300, 99)).difference("survival_rate").below(0)
    index = problem.reading.example.find(Work())
    assert Match(table, 0, index).finish().result().survivors == 4


def test_a_house_rule_is_judged_like_any_other():
    race = core.design("stressor").with_idea("first-asleep")
    found = examine(race, Work(), 0, 400, learners=False)
    assert (found.findings[0].id, found.findings[0].holds_for) == ("seat_advantage", "all")
    changes = [each.changes for each in suggest(found, found.findings[0], Work())]
    assert changes == [{"rotate_first_player": True}, {"first_asleep.on": False}]
    assert "idle_option" not in [each.id for each in found.problems]

    never = examine(race.changed({"first_asleep.chance": 0}), Work(), 0, 1000, learners=False)
    assert "“First asleep” hardly ever fires" in [each.headline for each in never.findings]


def test_a_healthy_design_gets_a_clean_bill(capsys):
    assert checkup(core.design("worrywart", preset="merciful"), Work()).findings == []
    assert main(["checkup", "worrywart", "--preset", "merciful"]) == 0
    assert "No problem found" in capsys.readouterr().out


def test_the_command_gives_findings_as_json(capsys):
    assert main(["checkup", "worrywart", "--json"]) == 0
    (finding,) = json.loads(capsys.readouterr().out)["findings"]
    assert (finding["id"], finding["holds_for"]) == ("long_silence", "all")
    assert finding["figure"]["low"] > finding["threshold"]
    assert finding["suggestions"][0]["changes"] == {"mercy": 6}
