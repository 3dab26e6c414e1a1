"""Who may do and see what at a live table."""

import json
import random
import re
import time
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime
from types import SimpleNamespace

import pytest

import core
from core.engine.contract.game import ONLOOKER, TEACHER
from core.engine.playing.match import Match
from core.errors import InputError
from core.formats.link import Scene
from core.formats.record import GameRecord, read_record
from core.play.games import secret_deal
from core.play.host import Host
from core.play.lessons.deals import lesson_game
from core.play.state import A_BOT, HOST, NOBODY
from pages.ui.bench.playing import Playing
from tests.live.party import SHORT, Party

pytestmark = pytest.mark.usefixtures("a_fixed_deal")


def until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def test_guests_take_seats_or_watch_and_nobody_sees_a_card_before_the_deal(tmp_path):
    party = Party(tmp_path, "stressor", SHORT, ["Ann"], ["Wu"])
    assert all('class="card' not in person.page for person in party.people)
    assert "already called" in party.join(" ann ", "join").page
    assert "Type your name" in party.join("\u202e ", "watch").page
    party.players[0].do("sit", 2)
    party.host.do("deal")
    record = party.table.shared.record
    assert (record.people, record.player_names) == ({2}, ["Bot 1", "Bot 2", "Ann"])
    assert "Your turn" in party.players[0].page  # the bots have played


@pytest.mark.parametrize("game", ["stressor", "vesuvio", "worrywart"])
def test_what_each_is_sent_does_not_depend_on_what_they_may_not_know(tmp_path, game):
    party, dice = Party(tmp_path, game, {}, ["Ann", "Bo"], ["Wu"]), random.Random(1)
    party.host.do("deal")
    party.host.do("go_on")
    shared, differed = party.table.shared, 0
    for _ in range(14):
        real = shared.match
        for person in party.people:
            sent = json.dumps(person.sent)
            assert str(shared.record.seed) not in sent
            assert not any(other.token in sent for other in party.people)
            for seat in person.device.own_seats or (0, 1):  # for a watcher, every hand is dealt again in one of these
                shared.match = real.redealt(seat, 99)
                assert json.dumps(person.sent) == sent
                differed += shared.match.state.tobytes() != real.state.tobytes()
                shared.match = real
        party.to_move.do("move", dice.choice(party.to_move.offered()[:2]))
    assert differed > 50
    assert (party.bench.record, party.notebook.games()) == (None, [])


def test_only_the_seat_to_move_can_move_and_only_the_host_can_steer(party):
    (ann, bo), wu, stranger = party.players, party.watchers[0], party.arrive()
    ann.do("move", ann.offered()[-1])
    before, move = party.table.stored(), bo.offered()[-1]
    for person in (ann, wu, stranger, party.host):
        person.do("move", move)
    for act in ("step", "end", "undo", "back", "view", "watchers", "seat:1", "ask_the_class", "coach", "deal", "stand"):
        for person in (bo, wu, stranger):
            person.do(act, A_BOT)
    assert "a guest&#39;s move" in party.host.do("step")
    assert "Guests are playing" in party.host.do("end")
    after = json.loads(party.table.stored())
    assert after == json.loads(before) | {"members": after["members"]}
    with pytest.raises(InputError, match="Only the host"):
        Host(ann.room, ann.device)


def test_two_moves_at_once_or_one_sent_twice_count_once(tmp_path):
    party = Party(tmp_path, "worrywart")
    for seat in range(4):
        party.host.do(f"seat:{seat}", 0)
    party.host.do("deal")
    tabs = [party.host, party.arrive(party.host.token)]
    with ThreadPoolExecutor() as threads:
        list(threads.map(lambda tab, request: tab.send(request), tabs, [tab.request("move", 0) for tab in tabs]))
    party.host.send(step := party.host.request("step"))
    party.restart()
    party.host.send(step)
    assert party.table.shared.position == 2


def test_whatever_could_show_the_host_a_card_is_announced(party):
    ann = party.players[0]
    assert "host can see every card" in party.host.do("view", TEACHER)
    assert "The host can see every card" in ann.page
    party.host.do("view")
    party.host.do("watchers", 1)
    assert "Watchers can see the cards of Bo" in ann.page
    party.host.do("watchers", ONLOOKER)
    ann.do("move", ann.offered()[-1])
    party.host.do("undo")
    party.host.do("seat:2", 0)
    for told in ("looked at every card", "back to move 0", "took seat 3, and sees its cards", "have been shown"):
        assert told in ann.page


def test_house_rules_and_a_staged_position_give_no_stone_away_unannounced(tmp_path):
    rules = [
        {"name": f"Flat {number}", "number": number, "change": "set", "amount": 9}
        for number in ("pressure", "cheer_cost", "cheer_gift")
    ]
    starts = [{"square": 1}, {"square": 1, "stones": [{"tier": "green", "worth": 3}]}]
    changes = {"players": 2, "fixed_tiles": "1:1", "clauses": rules, "staged": [{"players": starts}]}
    party = Party(tmp_path, "vesuvio", changes, ["Ann", "Bo"], ["Wu"])
    party.host.do("deal")
    for name in ("Dig", "Cheer", "Hand over"):
        match = party.table.shared.match
        party.to_move.do("move", next(move for move in match.legal() if name in match.name_move(move, "ab")))
    told = [len(set(re.findall(r"Flat (\w+): for", person.page))) for person in party.people]
    assert told == [0, 2, 1, 0]
    assert "The host chose the starting hands" in party.players[0].page


def test_a_game_whose_end_the_host_has_seen_says_so_when_it_is_played_again(party):
    for act, value in (("seat:0", A_BOT), ("seat:1", A_BOT), ("end", None), ("start", None), ("seat:0", 1)):
        party.host.do(act, value)
    assert all(part in party.players[0].page for part in ("Your turn", "no secret"))


def test_the_host_frees_a_seat_hands_it_over_and_puts_a_bot_in(party):
    (ann, bo), (wu, xi) = party.players, party.watchers
    party.host.do("seat:0", NOBODY)
    assert "You have a seat already" in bo.do("sit", 0)
    wu.do("sit", 0)
    assert (bool(ann.offered()), bool(wu.offered())) == (False, True)
    party.host.do("seat:0", xi.device.number)
    assert party.to_move is xi
    party.host.do("seat:0", A_BOT)
    assert party.to_move is bo


def test_the_class_votes_and_sees_the_votes_beside_the_coach(tmp_path):
    party = Party(tmp_path, "vesuvio", {"players": 2, "equipment": False}, ["Ann"], ["Wu", "Xi"])
    party.host.do("deal")
    assert "Waiting for Ann to agree" in party.host.do("ask_the_class")
    assert (party.watchers[0].offered("vote"), party.watchers[0].device.eyes) == ([], ONLOOKER)
    party.players[0].do("agree")
    for watcher in party.watchers:
        for move in watcher.offered("vote")[::-1]:
            watcher.do("vote", move)
    party.players[0].do("vote", party.players[0].offered()[0])
    assert "2 votes so far" in party.host.page
    party.host.do("answer")
    until(lambda: party.table.advice)
    assert all(part in party.watchers[0].page for part in ("Coach: ", "<th>Votes", 'aria-valuetext="2 of 2"'))
    party.players[0].do("move", party.players[0].offered()[0])
    assert "Votes" not in party.watchers[0].page
    assert {person.device.eyes for person in (party.host, *party.watchers)} == {ONLOOKER}


def test_with_no_guest_playing_the_host_asks_the_class_at_once(tmp_path):
    party = Party(tmp_path, "vesuvio", watchers=["Wu"])
    assert "Ask the class" in party.host.do("deal")
    party.host.do("ask_the_class")
    assert party.watchers[0].offered("vote") == party.table.shared.match.legal()


def test_watchers_follow_the_host_through_a_lesson_and_a_rewind(party):
    record = lesson_game(core.design("stressor", SHORT))
    party.bench.start(record)
    assert ("middle of a game" in party.host.page, party.table.shared.lesson) == (True, [])
    party.host.do("go_ahead")
    while (move := party.table.shared.lesson_step.move) is None:
        party.host.do("next")
    party.host.do("move", move)
    step = f"step {party.table.shared.steps_taken + 1} of"
    assert all(part in party.players[0].page for part in (step, "no secret"))
    assert 'data-act="next"' not in party.players[0].page
    party.host.do("back")
    assert "step 1 of" in party.watchers[0].page
    party.bench.start(GameRecord.of(Match(record.design).finish()), 3, TEACHER)
    party.host.do("step")
    assert party.watchers[0].sent["position"] == 4
    party.restart()
    party.bench.deal(core.design("stressor", SHORT))
    assert (party.table.shared.record.player_names, party.to_move) == (["Ann", "Bo", "Bot 3"], party.players[0])


def test_a_cheer_asks_the_one_who_was_cheered_on_their_own_device(tmp_path):
    party = Party(tmp_path, "vesuvio", {"equipment": False}, ["Ann", "Bo", "Cy", "Di"], bots="saboteur")
    party.host.do("deal")
    match = party.table.shared.match
    while not match.name_move(move := match.bot_move(), "abcd").startswith("Cheer"):
        party.players[match.actor].do("move", move)
    cheerer = party.to_move
    cheerer.do("move", move)
    assert party.to_move is not cheerer
    assert ("Hand over" in party.to_move.page, "Hand over" in cheerer.page) == (True, False)


def test_each_narrates_only_their_own_lines_and_everyone_reads_them_as_text(tmp_path):
    party = Party(tmp_path, "worrywart", {}, ["<b>Ann", "Bo", "Cy", "Di"], ["Wu"])
    party.host.do("deal")
    party.to_move.do("move", 0)
    narrator = party.to_move
    narrator.do("type", typed={"line:1": "<script>mine", "name:0": "Renamed"})
    for other in set(party.people) - {narrator}:
        other.do("type", typed={"line:1": "not theirs"})
    page = party.watchers[0].page
    assert ("&lt;script&gt;mine" in page, "&lt;b&gt;Ann" in page, "data-field" in page) == (True, True, False)


def test_ratings_reach_the_notebook_once_and_a_rematch_keeps_the_seats(party):
    party.finish()
    notebook = party.bench.notebook
    party.players[0].do("rate", 5, typed={"review": "Ten"})
    party.players[1].do("rate", 2)
    party.watchers[0].do("rate", 1)
    party.host.do("review")
    party.host.room.wait()
    assert "Ten" in party.host.do("back") + party.host.do("end")
    party.bench.deal(core.design("stressor", SHORT | {"multiplier": 3}))
    assert "waits for Ann to finish typing" in party.host.page
    party.players[0].do("reviewed", typed={"review": "Tense"})
    ((saved,), (game,)) = party.bench.notebook.playtests(), notebook.games()
    assert (saved.playtest.fun, saved.playtest.minutes, saved.playtest.bots) == (4, 1, (2,))
    assert saved.playtest.notes.endswith("Ann (5 of 5): Tense\nBo (2 of 5)")
    assert saved.playtest.values("score") == game.record.match().result().score[:3]
    assert (party.to_move, party.table.shared.record.design.params.multiplier) == (party.players[0], 3)
    assert "under changed rules" in party.players[1].page
    party.bench.reopen(game)
    party.host.do("go_ahead")
    assert ("Tense" in party.host.page, party.players[0].device.own_seats) == (True, [0])
    with party.host.room.changing() as table:
        table.state.closed = True
    assert ("has closed" in party.players[0].do("save:record"), party.host.sent["final"]) == (True, True)
    assert read_record(party.players[0].device.file[1].encode(), notebook.game).moves == game.record.moves
    assert len(party.bench.notebook.playtests()) == 1


def test_slow_bots_reply_from_another_thread_and_can_be_cancelled(tmp_path):
    party = Party(tmp_path, "stressor", SHORT, ["Ann"], bots="search:budget=20")
    party.host.do("deal")
    ann = party.players[0]
    with ann.room.lock:
        assert "The bots are thinking" in ann.do("move", ann.offered()[-1])
        party.host.do("cancel")
    assert (party.table.shared.position, ann.room.job) == (1, None)
    party.host.do("go_on")
    until(lambda: ann.device.may_move)


def test_a_live_deal_has_more_secret_bits_than_the_generators_key(monkeypatch):
    asked = []
    monkeypatch.setattr("secrets.randbelow", lambda limit: asked.append(limit) or len(asked))
    record = secret_deal(core.design("stressor"))
    assert (asked[0] * asked[1] >= 2**64, record.seed, record.index) == (True, 1, 2)


def test_undoing_an_ending_files_one_playtest_and_everybody_can_save_the_story(tmp_path):
    party = Party(tmp_path, "worrywart", {"villains": 1, "turns": 2}, ["Ann", "Bo"], ["Wu"])
    party.host.do("deal")
    for _ in range(2):
        party.to_move.do("move", 0)
        party.finish()
        assert len(party.bench.notebook.playtests()) == 1
        party.host.do("undo")
    ((saved,), watcher) = party.bench.notebook.playtests(), party.watchers[0]
    assert saved.playtest.values("protagonist_turns") == [party.table.shared.match.view().protagonist_turns]
    watcher.do("save:story")
    assert "2. " in watcher.device.file[1]


def test_a_guest_who_joins_a_game_under_way_keeps_the_seat_and_gets_no_record_of_the_hands(party):
    design, playing = core.design("stressor", SHORT), Playing(party.notebook)
    playing.follow(design, 0, from_link=False)
    with playing.changing(design):
        playing.play.make(playing.play.match.legal()[-1:], 0)
    party.hall.admit(playing.room, design)
    party.code = playing.room.code
    host, cy = party.arrive(playing.play.token), party.join("Cy", "join")
    host.do("seat:1", cy.device.number)
    assert ("a secret" in cy.do("save:record"), "Save the game" in cy.page, cy.device.file) == (True, False, None)
    playing.deal(design)
    host.do("go_ahead")
    assert (cy.device.own_seats, cy.device.position, cy.device.table.started) == ([1], 0, True)


def test_a_playtest_is_dated_by_the_hosts_clock(party, monkeypatch):
    monkeypatch.setattr(time, "time", lambda: datetime(2030, 1, 1, 23, 30, tzinfo=UTC).timestamp())
    monkeypatch.setattr("streamlit.context", SimpleNamespace(timezone="Pacific/Auckland", timezone_offset=-780))
    party.finish()
    assert party.bench.notebook.playtests()[0].playtest.date == "2030-01-02"


def test_a_long_break_is_not_playing_time(tmp_path, monkeypatch):
    party, now = Party(tmp_path, "worrywart", {"villains": 1}, ["Ann", "Bo"]), time.time()
    monkeypatch.setattr(time, "time", lambda: now)
    party.host.do("deal")
    for minutes in (2, 90, 3):
        now += 60 * minutes
        party.to_move.do("move", 0)
    party.finish()
    assert party.bench.notebook.playtests()[0].playtest.minutes == 5


def test_a_line_of_play_that_was_dropped_stays_on_the_server_until_the_game_is_over(tmp_path):
    party = Party(tmp_path, "vesuvio", {"players": 2, "max_rounds": 20}, ["Ann", "Bo"])
    party.host.do("deal")
    ann = party.players[0]
    first, *_, last = party.to_move.offered()
    party.to_move.do("move", first)
    party.host.do("undo")
    party.to_move.do("move", last)
    for previous in (None, 1):
        assert ("secret" in ann.do("save:record", previous), ann.device.file) == (True, None)
    assert (party.bench.within(Scene.fresh(party.view.game)).record, party.notebook.games()) == (None, [])
    for act, value in (("seat:0", A_BOT), ("seat:1", A_BOT), ("end", None)):
        party.host.do(act, value)
    assert party.bench.within(Scene.fresh(party.view.game)).record == party.table.shared.record
    assert len(party.notebook.games()) == 2


def test_invite_only_adds_people_and_the_bots_chosen_after_it_are_the_ones_that_play(party):
    design, playing = core.design("stressor", SHORT), Playing(party.notebook)
    playing.follow(design, 0, from_link=False)
    room = playing.room
    playing.invite(design)
    assert (playing.room, [each.who for each in room.table.usual]) == (room, [HOST, NOBODY, NOBODY])
    playing.follow(chosen := design.seated("random"), 0, from_link=False)
    assert (room.table.started, room.table.shared.record.design) == (False, chosen)
    playing.close()
    playing.start(under_way := GameRecord(design, frozenset([0]), moves=tuple(Match(design).finish().moves[:2])), 2)
    playing.invite(design)
    assert (bool(playing.room.code), playing.record, playing.play.position) == (True, under_way, 2)
    playing.close()
    assert (playing.room.code, playing.record, playing.play.position) == ("", under_way, 2)
