"""Lessons that are made for a design."""

from dataclasses import replace

import pytest

import core
from core.analysis.studies import studies_of
from core.engine.contract.design import Design
from core.formats.record import GameRecord, record_from_json, record_to_json
from core.formats.rulebook import reworded, rulebook_of
from core.language.game import game_from
from core.language.templates import TEMPLATES
from core.play.lessons.deals import lesson_game
from core.play.lessons.steps import steps_of
from core.play.lessons.topics import voice_of
from core.play.shared import SharedMatch
from core.registry import NAMES

MAIN_RULES = {
    "stressor": ["The cards", "Lay down a focus", "Play your cards", "Falling asleep", "Winning"],
    "vesuvio": ["Action points", "Climb", "Dig", "The lava", "Escape", "Winning"],
    "worrywart": ["Roles", "Flip", "Speak", "Tie and settle", "Sweet dreams"],
}


def told(record):
    return {step.topic.title: step for step in steps_of(record) if step.topic}


@pytest.mark.parametrize("name", NAMES)
def test_the_main_rules_come_up_in_order_in_a_short_lesson(name):
    record = lesson_game(core.design(name))
    assert [title for title in told(record) if title in MAIN_RULES[name]] == MAIN_RULES[name]
    assert not any(step.topic.designers for step in told(record).values())
    assert len(steps_of(record)) <= 32
    for step in steps_of(record)[:-1]:
        only_to_read = not step.topic and step.move is None
        assert not only_to_read or len(record.match().lines(step.position, voice_of(record))) > 1


@pytest.mark.parametrize("name", NAMES)
def test_a_game_teaches_only_paragraphs_that_its_rulebook_has(name):
    design = core.design(name)
    teaching = studies_of(design.game).teaching
    named = {*teaching.first, *teaching.examples, *(id for ids in teaching.topics.values() for id in ids)}
    there = {each.usual.id for each in rulebook_of(design).passages}
    assert named - there <= {"counters", "prompts", "special", "W9"}  # which only some designs have


def test_a_house_rule_is_explained_at_the_move_where_it_first_acts_on_the_learner():
    record = lesson_game(core.design("stressor", ideas=["first-asleep", "failure-penalty"]))
    step, match = told(record)["First asleep"], record.match()
    assert (step.topic.designers, step.happened) == (True, "First asleep: Ada gains 2 points.")
    lines = [[line.text for line in match.lines(move, voice_of(record))] for move in range(step.position + 1)]
    assert [step.happened in each for each in lines] == [False] * step.position + [True]
    assert step.position < len(record.moves) / 4
    assert not any("did not come up" in each.happened for each in steps_of(record))


def test_a_rare_rule_is_hunted_for_and_one_that_never_comes_up_is_still_told():
    rule = core.design("stressor", ideas=["first-asleep"]).params.values["clauses"][0]
    rare = core.design("stressor", {"nights": 1, "clauses": [rule | {"chance": 1}]})
    assert told(lesson_game(rare))["First asleep"].happened.startswith("First asleep: ")
    without = replace(lesson_game(rare), index=10**6, moves=())
    assert "did not come up" in told(SharedMatch(without).record)["First asleep"].happened


def test_a_lesson_has_the_designs_numbers_and_the_designers_words():
    design = reworded(core.design("stressor", {"multiplier": 3}), "play", "Keep on laying cards.")
    steps = told(lesson_game(design))
    assert "3 times its value" in steps["Lay down a focus"].topic.text
    assert steps["Lay down a focus"].topic.designers
    assert steps["Play your cards"].topic.text == "Keep on laying cards."


@pytest.mark.parametrize("template", TEMPLATES, ids=lambda each: each.name)
def test_a_page_of_rules_is_taught_by_its_docstrings(template):
    game = game_from(template.text)
    record = lesson_game(Design.of(game))
    steps = steps_of(record)
    said = {step.topic.title for step in steps if step.topic} | {topic.title for topic in steps[-1].unmet}
    assert {
        each.usual.title for each in rulebook_of(record.design).passages if each.usual.chapter == "How to play"
    } <= said
    assert len(steps[-1].unmet) <= 1
    assert any(step.move is not None for step in steps)
    assert steps_of(record_from_json(record_to_json(record), game)) == steps


def test_a_lesson_that_an_earlier_release_stored_part_way_goes_on():
    old = GameRecord(core.design("stressor", {"players": 1, "nights": 3}), frozenset([0]), script=(6, 28), lesson=True)
    old = replace(old, moves=(old.match().legal()[0],))
    shared = SharedMatch(old, 1)
    assert (shared.record.moves[:1], shared.position, shared.teaching) == (old.moves, 1, True)
