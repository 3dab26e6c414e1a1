"""What a live table keeps through a restart, a damaged file and a new release."""

import sqlite3
import time
from contextlib import closing
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import Mock

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import core
from core.errors import InputError
from core.play.device import Device
from core.play.games import open_room, present
from core.play.hall import NoSuchTable
from core.play.lessons.deals import lesson_game
from core.play.store import VERSION, Store, TableLost
from core.play.table import key_of
from pages.ui.shell import housekeeping
from tests.games.strategies import designs
from tests.live.party import VIEWS, Party, Person, hall_at

pytestmark = pytest.mark.usefixtures("a_fixed_deal")


def test_a_restart_loses_nothing_and_everyone_has_their_seat(party):
    party.players[0].do("move", party.players[0].offered()[-1])
    party.host.do("watchers", 1)
    pages = [person.page for person in party.people]
    party.restart()
    assert [person.page for person in party.people] == pages


@pytest.mark.parametrize("game", VIEWS)
@given(data=st.data())
@settings(max_examples=3)
def test_any_settings_and_house_rules_keep_their_secrets_and_come_back_after_a_restart(tmp_path_factory, game, data):
    design = data.draw(designs(VIEWS[game].game))
    bots = design.game.believable_bot  # learners, which changed rules get, would move later, from another thread
    party = Party(tmp_path_factory.mktemp("tables"), game, design.params.values, ["Ann"], bots=bots)
    party.host.do("deal")
    party.host.do("go_on")
    ann = party.players[0]
    for _ in range(4):
        ann.do("move", *ann.offered()[:1])
    page, real = ann.page, party.table.shared.match
    party.table.shared.match = real if real.over else real.redealt(0, 99)
    assert ann.page == page
    party.restart()
    assert (ann.page, party.table.shared.record.design.params) == (page, design.params)
    assert party.table.shared.position


def test_a_move_that_cannot_be_stored_is_not_made(party):
    ann = party.players[0]
    party.hall.store._database.execute("PRAGMA query_only = ON")
    assert "cannot store" in ann.do("move", ann.offered()[-1])
    assert party.table.shared.position == 0


def test_the_limits_hold_and_an_idle_table_expires(party, monkeypatch):
    monkeypatch.setenv("PLAYBENCH_MAX_LIVE_PEOPLE", "5")
    monkeypatch.setenv("PLAYBENCH_MAX_LIVE_TABLES", "1")
    assert "This table is full" in party.join("Late", "watch").page
    party.host.room.devices.remove(party.watchers[0].device)
    assert party.join("L" * 99, "watch").device.member.name == "L" * 30
    with pytest.raises(InputError, match="its limit"):
        party.hall.admit(open_room(design := core.design("stressor"))[0], design)
    later = time.time() + 49 * 3600
    monkeypatch.setattr(time, "time", lambda: later)
    with pytest.raises(NoSuchTable, match="48 idle hours"):
        party.hall.find(party.code, party.host.token, "here")
    party.hall.store.expire()
    assert not any(b"Ann" in file.read_bytes() for file in party.path.parent.iterdir())
    party.hall.admit(open_room(design)[0], design)


@pytest.mark.parametrize("version", range(1, VERSION + 1))
def test_each_version_of_the_file_opens_and_a_newer_one_is_refused(tmp_path, version):
    database = sqlite3.connect(path := tmp_path / "tables.sqlite3")
    database.executescript((Path(__file__).parent / f"tables-v{version}.sql").read_text(encoding="utf-8"))
    table = hall_at(path).find("BCDFGH", "sample-guest").table
    assert (table.holder_of("sample-guest").name, table.usual[0], table.shared.position) == ("Ann", (1, "Ann"), 1)
    database.execute(f"PRAGMA user_version = {VERSION + 1}")
    with pytest.raises(InputError, match="newer Playbench"):
        Store(path)


def test_a_host_who_had_two_seats_in_version_1_can_play_both(tmp_path):
    sample = (Path(__file__).parent / "tables-v1.sql").read_text(encoding="utf-8")
    with closing(sqlite3.connect(path := tmp_path / "tables.sqlite3")) as database:
        database.executescript(sample.replace('"seats":{"0":1,"1":2}', '"seats":{"0":0,"1":0}'))
        database.execute("UPDATE tables SET state = json_set(state, '$.members[0].key', ?)", [key_of("sample-host")])
        database.commit()
    room = hall_at(path).find("BCDFGH", "sample-host")
    host = Person(SimpleNamespace(view=VIEWS["stressor"]), "sample-host", room, Device(room.table, "sample-host"))
    assert (host.offered(), host.offered("hand_over")) == ([], [1])
    host.do("hand_over", 1)
    assert host.offered()


def test_the_server_expires_tables_that_nobody_opens(party, monkeypatch):
    monkeypatch.setenv("PLAYBENCH_DATA_DIR", str(party.path.parent))
    assert any(b"Ann" in file.read_bytes() for file in party.path.parent.iterdir())
    party.hall.store._database.execute("UPDATE tables SET changed = 0")
    monkeypatch.setattr(housekeeping, "gc", Mock(get_count=lambda: (0, 0, 0)))
    monkeypatch.setattr(housekeeping, "time", Mock(sleep=Mock(side_effect=[None, SystemExit])))
    with pytest.raises(SystemExit):
        housekeeping._tidy()
    assert not any(b"Ann" in file.read_bytes() for file in party.path.parent.iterdir())


@pytest.mark.parametrize(
    "damage", ["CAST(x'ff' || state AS TEXT)", "substr(state, 1, 99)", "replace(state, 'seed', 'x')"]
)
def test_a_damaged_row_stops_no_other_table_and_is_not_quoted(party, damage):
    other = Party(party.path.parent, "worrywart", players=["Cy"])
    party.hall.store._database.execute(f"UPDATE tables SET state = {damage} WHERE code = ?", [party.code])
    party.hall.store.expire()
    other.restart()
    assert "Cy" in other.host.do("deal")
    with pytest.raises(TableLost) as refusal:
        party.restart()
    assert str(refusal.value) == "This table was damaged on the server's disk. The host can open a new one."


def test_a_lesson_outlasts_a_restart(tmp_path):
    party = Party(tmp_path, "worrywart", watchers=["Wu"])
    with party.host.room.changing():
        present(party.host.room, lesson_game(core.design("worrywart")))
    party.restart()
    assert "The goal" in party.watchers[0].page
    assert "step 2 of" in party.host.do("next")
