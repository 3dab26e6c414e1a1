"""Games that release 2b6cf36 recorded, with house rules that are played differently now. No sample may change."""

import json
import sqlite3
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import pytest

from core.engine.playing.match import Match
from core.errors import InputError
from core.formats.link import read_link
from core.formats.project import read_project, write_project
from core.formats.record import GameRecord, read_record, record_from_json, write_record
from core.registry import find_game
from tests.live.party import hall_at

FOLDER = Path(__file__).with_name("samples") / "rules-v1"
SAMPLES = [json.loads(line) for line in (FOLDER / "games.jsonl").read_text("utf-8").splitlines()]
GAMES = {f"{each['record']['game']}: {each['kind']}": each for each in SAMPLES}
VESUVIO = find_game("vesuvio")


def ending(match):
    assert match.over
    result, seats = match.result(), match.design.params.seats
    return {"score": result.score[:seats], "win": result.win[:seats], "fired": result.fired.times[:12]}


def stored(kind):
    return record_from_json(GAMES[kind]["record"], find_game(GAMES[kind]["record"]["game"]))


@pytest.mark.parametrize("kind", GAMES)
def test_a_stored_game_replays_to_its_ending_and_its_design_takes_the_corrected_play(kind):
    record = stored(kind)
    assert ending(record.match()) == GAMES[kind]["ending"]
    assert read_record(write_record(GameRecord.of(record.match())).encode(), record.design.game) == record
    with suppress(InputError):  # a move that today's rules do not allow
        today = Match(record.design, record.seed, record.index).replay(record.moves)
        assert not today.over or ending(today) != GAMES[kind]["ending"]


def test_bots_finish_a_stored_game_by_its_own_rules_and_a_new_one_has_todays():
    record = stored("vesuvio: a price")
    finished = GameRecord.of(match := record.match(20).finish())
    assert (finished.rules_version, finished.moves[:20]) == (1, record.moves[:20])
    assert ending(finished.match()) == ending(match)
    assert json.loads(write_record(replace(record, moves=())))["rules_version"] == VESUVIO.rules_version


def test_in_a_project_file_that_is_saved_again():
    project = read_project((FOLDER / "project.json").read_bytes(), VESUVIO)
    project = read_project(write_project(project)[0], VESUVIO)
    (game,) = project.notebook.games()
    assert ending(game.record.match()) == GAMES["vesuvio: before the eruption"]["ending"]
    assert project.version("Panic").params == project.design.params == game.record.design.params


def test_in_a_link_whose_metric_has_a_new_name():
    scene = read_link((FOLDER / "link.txt").read_text("utf-8"), VESUVIO)
    assert ending(scene.record.match()) == GAMES["vesuvio: before the eruption"]["ending"]
    (metric,) = scene.choices["seek.targets"]
    assert scene.design.changed({"draft": "random"}).metric(metric).label == "Wins with the 10-foot pole"
    assert scene.choices[f"seek.target.{metric}"] == [20, 30]


def test_at_a_live_table(tmp_path):
    sqlite3.connect(path := tmp_path / "tables.sqlite3").executescript((FOLDER / "tables.sql").read_text("utf-8"))
    record = hall_at(path).find("BCDFGH", "a guest", "here").table.shared.record
    assert ending(record.match()) == GAMES["stressor: discard then draw"]["ending"]
