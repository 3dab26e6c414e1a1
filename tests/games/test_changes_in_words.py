import pytest

import core
from core.engine.contract.design import preset_params
from core.formats.paper import how_it_differs, in_brief


@pytest.mark.parametrize(
    ("game", "changes", "words"),
    [
        ("vesuvio", {"mine_uses": 2}, "2 digs empty a mine"),
        ("vesuvio", {"slopes": "3-9:2,8-17:4"}, "Slopes run from 3 to 9 in 2 squares and from 8 to 17 in 4 squares"),
        ("vesuvio", {"green": "5x1"}, "The green stack has 5 stones worth 5 in all (not 15 stones worth 10 in all)"),
        ("vesuvio", {"hinder_cost": 2}, "Hindering costs 2 AP (not 1)"),
        ("vesuvio", {"handicap": "slopes"}, "Seat 1 may not use slopes"),
        ("vesuvio", {"cheer_range": "same_square"}, "A Cheer works only on the same square"),
        ("vesuvio", {"cheer": False}, "No Cheer"),
        ("vesuvio", {"eruption_threshold": 30}, "Eruption threshold 30 (not 20)"),
        ("stressor", {"rotate_first_player": True}, "The first player rotates"),
        ("stressor", {"turn_draw": 2}, "Each turn deals 2 cards (not 1)"),
        ("vesuvio", {"pick_cost": 0}, "Digging with the mining pick costs no extra AP (not 1)"),
        ("worrywart", {"mercy": 4}, "The Protagonist waits at most 4 turns"),
    ],
)
def test_a_change_is_said_without_notation(game, changes, words):
    assert core.design(game, changes).changes_in_words() == [words]


def test_several_changes_are_sentences():
    design = core.design("vesuvio", {"eruption_threshold": 30, "mine_uses": 1})
    said = "Changed from the written rules: Eruption threshold 30 (not 20). One dig empties a mine."
    assert how_it_differs(design) == in_brief(design) == said


def test_a_design_near_a_long_preset_is_told_from_that_preset():
    written = core.design("vesuvio")
    second = written.with_params(preset_params(written.game, "second-edition"))
    count = len(second.changes_in_words())
    assert in_brief(second) == f"Second edition: {count} changes from the written rules."
    said = "Second edition, changed: Players 3 (not 4). The lava moves at most 5 squares at once."
    assert in_brief(second.changed({"players": 3})) == said
