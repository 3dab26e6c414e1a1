import pytest

import core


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
        ("stressor", {"rotate_first_player": True}, "The first player rotates: on"),
        ("worrywart", {"mercy": 4}, "The Protagonist waits at most 4 turns"),
    ],
)
def test_a_change_is_said_without_notation(game, changes, words):
    assert core.design(game, changes).changes_in_words() == [words]
