"""Who is named for each seat and each move of a record."""

import json
from pathlib import Path

import pytest

from core.formats.names import shown_names
from core.formats.record import read_record, write_record
from core.registry import find_game


def test_version_3_of_a_record_says_who_made_each_move():
    data = (Path(__file__).parent / "samples" / "record-v3.json").read_bytes()
    record = read_record(data, find_game("worrywart"))
    assert [record.names_at(move, 0) for move in (2, 3, 4)] == [["Ann", "Bo"], ["Ann", "Bot 2"], ["Ann's bot", "Bot 2"]]
    assert read_record(write_record(record).encode(), record.design.game) == record
    assert record.playtest == json.loads(data)["playtest"]


@pytest.mark.parametrize(
    ("given", "shown"),
    [
        (("Ann", "ann "), ("Ann", "ann (2)")),
        (("Player 2", ""), ("Player 2", "Player 2 (2)")),
        (("\u202eAnn\n", "\u200b"), ("Ann", "Player 2")),
        (("Zoë", "Zoe\u0308"), ("Zoë", "Zoe\u0308 (2)")),
    ],
)
def test_no_two_seats_share_a_name_and_no_name_hides_a_character(given, shown):
    assert shown_names(given, 2) == shown
