"""Pig's rules change twice, and what was stored under the first version still plays as it did."""

from dataclasses import replace
from typing import Literal

import pytest

from core.engine.contract.design import Design
from core.engine.contract.game import Upgrade
from core.engine.contract.params import Params, setting
from core.engine.playing.match import Match
from core.errors import InputError
from core.formats.design_file import read_design, write_design
from core.formats.link import Scene, read_token, write_token
from core.formats.record import GameRecord, read_record, write_record
from tests.games.pig import GAME as FIRST


class SecondParams(Params):
    """The goal has a new name, it must be passed and not just reached, and nobody plays alone."""

    players: int = setting(2, "Players", "How many play.", rule="P1", group="Pig", low=2, high=4)
    target: int = setting(50, "Target", "The score that wins.", rule="P2", group="Pig", low=5, high=99)
    winning: Literal["pass", "reach"] = setting("pass", "Winning", "What it takes.", rule="P2", group="Pig")


def second_rules(params):
    return FIRST.build_rules(FIRST.params(players=params.players, goal=params.target + (params.winning == "pass")))


def to_second(old):
    return {"players": old.get("players", 2), "target": old.get("goal", 50), "winning": "reach"}


def other_dice(moves):
    if moves:
        raise InputError("the dice fall differently.")
    return moves


SECOND = replace(FIRST, params=SecondParams, build_rules=second_rules, upgrades=(Upgrade(to_second),))
THIRD = replace(SECOND, upgrades=(*SECOND.upgrades, Upgrade(dict, other_dice)))
OLD = Design.of(FIRST, {"goal": 10})


@pytest.fixture(scope="module")
def won_exactly():
    """A game that the second version's default would not have ended."""
    matches = (Match(OLD, 0, index).finish() for index in range(100))
    return GameRecord.of(next(match for match in matches if max(match.state.race.scores) == 10))


def test_an_old_record_replays_under_the_old_behaviour(won_exactly):
    record = read_record(write_record(won_exactly).encode(), SECOND)
    assert record.design.params == SecondParams(target=10, winning="reach")
    assert record.match().over
    assert not replace(record, design=Design.of(SECOND, {"target": 10})).match().over


def test_what_was_upgraded_is_stored_under_the_new_version(won_exactly):
    record = read_record(write_record(won_exactly).encode(), SECOND)
    assert read_record(write_record(record).encode(), SECOND) == record
    with pytest.raises(InputError, match="newer Playbench: its rules version is '2'"):
        read_record(write_record(record).encode(), FIRST)


def test_every_design_in_an_old_link_is_upgraded(won_exactly):
    old = Scene(OLD, 100, baseline=Design.of(FIRST), variants={"long": OLD.changed({"goal": 90})}, record=won_exactly)
    scene = read_token(write_token(old), SECOND).scene
    designs = (scene.design, scene.baseline, scene.variants["long"], scene.record.design)
    assert [(each.params.target, each.params.winning) for each in designs] == [(n, "reach") for n in (10, 50, 90, 10)]


def test_an_old_design_file_passes_through_every_upgrade_and_a_new_one_through_none():
    assert read_design(write_design(OLD).encode(), THIRD).params == SecondParams(target=10, winning="reach")
    assert read_design(b'game = "pig"', THIRD).params.winning == "reach"
    assert read_design(b'game = "pig"\nrules_version = 3', THIRD).params.winning == "pass"


def test_what_cannot_be_mapped_is_refused(won_exactly):
    with pytest.raises(InputError, match=r"version 1 of the rules of Pig.*to version 2: players must be .* from 2"):
        read_design(write_design(OLD.changed({"players": 1})).encode(), SECOND)
    with pytest.raises(InputError, match="to version 3: the dice fall differently"):
        read_record(write_record(won_exactly).encode(), THIRD)
