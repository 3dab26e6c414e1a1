"""Design files and game records."""

import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import core
from core.errors import InputError
from core.formats.design_file import read_design, write_design
from core.formats.record import read_record, write_record
from core.registry import NAMES, find_game
from tests.games.strategies import designs

VESUVIO, WORRYWART = find_game("vesuvio"), find_game("worrywart")
SAMPLES = Path(__file__).with_name("samples")
DESIGN, RECORD = (SAMPLES / "design-v1.toml").read_text("utf-8"), (SAMPLES / "record-v1.json").read_text("utf-8")


def test_the_frozen_version_1_design():
    design = read_design(DESIGN.encode(), VESUVIO)
    assert (design.params.eruption_threshold, design.params.red, design.bots) == (
        30,
        "8x4,2x9:Perle, rosée",
        ("climber:tier=2", "gambler"),
    )


def test_the_frozen_version_2_design_with_a_rule_a_deck_and_a_staged_position():
    params = read_design((SAMPLES / "design-v2-vesuvio.toml").read_bytes(), VESUVIO).params
    assert [entry.name for entry in params.own_entries] == ["First out", "lava suit", "dynamite"]
    assert (params.mine_2_cost, params.deck_size, len(params.fixed)) == (1, 9, 3)
    assert (params.staged[0].to_move, params.staged[0].players[0].cards) == (2, ("dynamite",))


def test_the_frozen_version_1_record():
    record = read_record(RECORD.encode(), WORRYWART)
    view = record.match().view()
    assert (record.names[0], record.openings[0], record.lines[3]) == (
        "Zoë",
        "The llamas are out.",
        "Gran loves llamas! 🦙",
    )
    assert (view.turns, view.protagonist_turns, view.happy, record.people) == (6, 3, True, {0, 1, 2, 3})
    assert read_record(write_record(record).encode(), WORRYWART) == record


@pytest.mark.parametrize("name", NAMES)
@given(data=st.data())
def test_a_design_file_round_trips(name, data):
    design = data.draw(designs(find_game(name)))
    assert read_design(write_design(design).encode(), design.game) == design


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"])
def test_any_encoding_and_line_ending(encoding):
    assert read_design(DESIGN.replace("\n", "\r\n").encode(encoding), VESUVIO) == read_design(DESIGN.encode(), VESUVIO)


def test_a_design_file_or_record_that_was_cut_short_anywhere_is_named_as_that():
    design = write_design(read_design((SAMPLES / "design-v2-vesuvio.toml").read_bytes(), VESUVIO))
    for read, text, game in ((read_design, design, VESUVIO), (read_record, RECORD, WORRYWART)):
        ends = {place + 1 for place, letter in enumerate(text[:-3]) if letter == "\n"}
        for end in ends | set(range(30, len(text) - 3, 53)):
            with pytest.raises(InputError, match="cut short"):
                read(text[:end].encode(), game)


def test_a_released_design_file_is_known_to_be_cut_in_a_comment_but_may_be_shortened_by_hand():
    for end in ("[params]", "Geologists"):
        with pytest.raises(InputError, match="cut short"):
            read_design(DESIGN.partition(end)[0].encode(), VESUVIO)
    for rest in ("", "# lava_timing = 1", "\n# My own remark"):
        assert read_design((DESIGN.partition("lava_timing =")[0] + rest).encode(), VESUVIO).params.players == 2


def test_a_design_typed_by_hand():
    assert read_design(b'Game = "Stressor"\n[Params]\nMultiplier = "2,5"', find_game("stressor")) == core.design(
        "stressor", {"multiplier": 2.5}
    )


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (DESIGN.replace("\nversion = 1", "\nversion = 4"), "newer Playbench"),
        (DESIGN.replace("= 30", "= 30,5"), r"at line \d+"),
        (DESIGN.replace("= 30", "= true"), "eruption_threshold must be a whole number"),
        (DESIGN.replace("rifts", "rfits"), "Did you mean 'rifts'"),
        ('game = "stressor"', "is for Stressor, not Vesuvio"),
        ('game = "vesuvio"\nplayers = 2', r"below the line \[params\]"),
        (DESIGN.replace("= 30", "=\xa030"), "no-break spaces"),
        ("", "does not say which game"),
        ("a = " + "[" * 50_000, "nested too deeply"),
        ("#" * 1_000_001, "the limit is 1,000"),
    ],
    ids=range(10),
)
def test_a_bad_design_file_names_the_cause(text, message):
    with pytest.raises(InputError, match=message):
        read_design(text.encode(), VESUVIO)


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"version": 4}, "newer Playbench"),
        ({"moves": [0, 0, 999]}, "Move 3 cannot be played"),
        ({"seats": ["person"]}, "names 1 seats"),
        ({"version": "1"}, "with no quotes"),
        ({"params": {"turns": None}}, "at 'params.turns': a setting must be a number"),
        ({"seed": -1}, "damaged at 'seed'"),
        ({"lines": {"1": "\ud800"}}, "damaged at 'lines"),
        ({"format": "other"}, "not a Playbench game record"),
    ],
)
def test_a_bad_record_names_the_cause(changes, message):
    with pytest.raises(InputError, match=message):
        read_record(json.dumps(json.loads(RECORD) | changes).encode(), WORRYWART)


@pytest.mark.parametrize(
    ("text", "message"), [("\n", "is empty"), (f"```json\n{RECORD}```", "chat has added")], ids=range(2)
)
def test_an_empty_record_or_one_pasted_from_a_chat_names_the_cause(text, message):
    with pytest.raises(InputError, match=message):
        read_record(text.encode(), WORRYWART)


def test_a_person_is_read_in_any_case():
    assert read_record(RECORD.replace('"person"', '" Person"').encode(), WORRYWART) == read_record(
        RECORD.encode(), WORRYWART
    )
