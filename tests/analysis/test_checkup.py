"""The check-up finds faults that were planted, and nothing in designs that are healthy."""

import json
import re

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
DEADLY_FOR_TWO = [
    {"setting": setting, "players": [2, 3], "values": values}
    for setting, values in (
        ("lava_timing", ["turn", "round"]),
        ("action_points", [1, 4]),
        ("eruption_threshold", [45, 20]),
    )
]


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
def test_what_only_learners_can_show(game, planted, control, id):
    assert id not in problems(game, planted, 2000)
    assert id in problems(game, planted, 2000, learners=True)
    assert id not in problems(game, control, 2000, learners=True)


def test_a_finding_is_one_sentence_and_says_whether_it_rests_on_a_guess():
    found = problems("vesuvio", games=600)
    assert next(iter(found)) == "dominant_mine"
    assert re.fullmatch(r"Only 1 AP mines matter: \d+% of stones come from 1 AP mines\.", found["dominant_mine"].text)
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


def test_a_habit_that_a_rule_pays_for_comes_first_and_is_cured():
    patience = {"name": "Patience", "when": "waits", "effect": "gain_points", "amount": 2}
    found = checkup(core.design("stressor", {"nights": 2, "clauses": [patience]}), Work(), 0, 200)
    first, second, *_ = found.findings
    assert first.text.startswith("Wait whenever you can: Patience makes that win ")
    assert first.scope == f"Wins {first.reading.figure} of games"
    assert (first.id, first.suggestions[0].cures, second.suggestions) == ("dominant_strategy", True, None)
    gone, _ = examine(found.design.changed(first.suggestions[0].changes), Work(), 0, 200).since(found)
    assert gone[0].id == "dominant_strategy"
    assert found.once_known("sleep_rate", found.headlines["mixed"]["sleep_rate"]).value < 0.3


def test_each_count_is_examined_and_a_finding_lists_those_at_which_it_holds(capsys):
    by_players = json.dumps(DEADLY_FOR_TWO)
    line = ["checkup", "vesuvio", "--set", f"by_players={by_players}", "--quick", "--games", "300", "--json"]
    assert main([*line, "--players", "2-4"]) == 0
    found = {each["id"]: each for each in json.loads(capsys.readouterr().out)["findings"]}
    assert (found["deadly"]["players"], found["dominant_mine"]["players"]) == ([2], [2, 3, 4])
    assert "with 2 players" in found["deadly"]["text"]
    assert main([*line, "--players", "2-5"]) == 2
    assert "cannot be played with 5 players" in capsys.readouterr().err


def test_a_rule_for_two_players_is_idle_only_in_a_design_that_is_not_meant_for_two():
    rule = {"name": "Duel", "when": "digs", "effect": "gain_points", "conditions": [{"fact": "players", "value": 2}]}
    design = core.design("vesuvio", {"clauses": [rule]})
    found = [examine(design.meant_for(counts), Work(), 0, 1000, learners=False) for counts in ("", "2,4", "3-4")]
    assert [any("Duel" in each.headline for each in one.problems) for one in found] == [False, False, True]


def test_harmless_and_too_deadly_never_stand_together():
    cap = {"setting": "lava_speed_cap", "players": [2, 4], "values": [0, 1]}
    design = core.design("vesuvio", {"by_players": [cap, *DEADLY_FOR_TWO]}).meant_for("2,4")
    found = {each.id: each for each in examine(design, Work(), 0, 300, learners=False).problems}
    assert ("harmless" in found, found["deadly"].opposite.id) == (False, "harmless")


@SLOW
def test_following_the_first_suggestion_again_and_again_never_comes_back_and_a_cure_is_one():
    design, seen = core.design("vesuvio", {"lava_timing": "turn", "lava_speed_cap": 6}), []
    for _ in range(4):
        assert design not in seen
        seen.append(design)
        found = examine(design, Work(), 0, 300, learners=False)
        if not (found.problems and (suggestions := suggest(found, found.problems[0], Work()))):
            break
        design = design.changed(suggestions[0].changes)
        gone, new = examine(design, Work(), 0, 300, learners=False).since(found)
        assert not suggestions[0].cures or gone[0].id == found.problems[0].id
        assert all(each.check.gravity < found.problems[0].check.gravity for each in new)
        assert {each.headline for each in new} <= set(suggestions[0].side_effects)
    assert len(seen) > 1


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
