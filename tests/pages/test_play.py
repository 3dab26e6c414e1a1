"""The table's behaviour, and what it sends to the browser."""

import json
import re
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import core
from core.engine.contract.game import TEACHER, Voice
from core.engine.playing.match import Match
from core.formats.link import Scene
from core.formats.notebook import Notebook
from core.formats.record import GameRecord
from core.games.stressor.text.names import card_named
from core.games.stressor.text.teaching import stacked_deck
from core.play.device import Device
from pages.ui.bench.bench import Bench
from pages.ui.games import stressor, vesuvio, worrywart
from pages.ui.table.acts import handle
from pages.ui.table.own import render
from pages.ui.tabs.play.starting import begin
from pages.ui.widgets.pieces import literal
from tests.games.strategies import designs

TABLES = {module.TABLE.game.name: module.TABLE for module in (stressor, vesuvio, worrywart)}


def seated(name, people=(0,), **changes):
    return Device(GameRecord(core.design(name, changes), frozenset(people), seed=5))


def do(play, act, value=None, **more):
    table = TABLES[play.match.game.name]
    handle(play, table, {"act": act, "value": value, "position": play.position} | more)
    if job := play.job:
        play.job = None
        job.now()
    return render(play, table)["html"]


@pytest.mark.parametrize("name", TABLES)
@given(data=st.data())
@settings(max_examples=8)
def test_whatever_is_on_offer_works_and_every_legal_move_is_on_offer(name, data):
    design, dice = data.draw(designs(TABLES[name].game)), data.draw(st.randoms(use_true_random=True))
    play = Device(GameRecord(design, frozenset([0]), dice.randrange(99)), viewer=TEACHER)
    page = do(play, "nothing")
    for _ in range(30):
        offers = re.findall(r'data-act="(\w+)"(?: data-value="(\d+)")?', page)
        assert {int(value) for act, value in offers if act == "move"} == set(play.match.legal())
        act, value = dice.choice([offer for offer in offers if offer[0] not in ("coach", "review", "end")])
        page = do(play, act, int(value) if value else None)
        assert play.message == ""


@pytest.mark.parametrize("name", ["stressor", "vesuvio"])
def test_hidden_cards_are_absent_from_what_a_seat_is_sent(name):
    record = GameRecord.of(Match(core.design(name, bots="flusher" if name == "stressor" else "saboteur"), 1).finish())
    play, compared = Device(record, viewer=1), 0
    for position in range(0, len(record.moves) - 1, 4):
        play.seek(position)
        other = Device(record, position, 1, play.id)
        other.shared.match = other.match.redealt(1, 99)
        assert json.dumps(render(other, TABLES[name])) == json.dumps(render(play, TABLES[name]))
        compared += other.match.view() != play.match.view()
    assert compared > 5


def test_a_seats_log_names_no_card_dealt_to_another():
    play = seated("stressor")
    page = do(play, "move", play.match.legal()[-1])
    assert "Player 2 is dealt a card" in page
    assert not re.search(r"Player [234] (is dealt|draws) \w+[♥♦♣♠]", page)


def test_undo_then_redo_deals_the_same_cards():
    play = seated("stressor")
    move = play.match.legal()[-1]
    after = do(play, "move", move)
    assert play.position > 1  # the bots have replied
    do(play, "undo")
    assert (play.position, do(play, "move", move)) == (0, after)


def test_taking_over_a_seat_branches_the_game():
    play = Device(GameRecord.of(Match(core.design("vesuvio")).finish()), 9)
    recorded, actor = play.record.moves, play.match.actor
    do(play, "take_over")
    do(play, "move", next(move for move in play.match.legal() if move != recorded[9]))
    assert (play.record.people, play.record.moves[:9], play.match.actor) == ({actor}, recorded[:9], actor)
    assert play.record.moves[9] != recorded[9]


def test_people_who_share_a_device_hand_it_over():
    play = seated("stressor", (0, 1), players=2)
    page = do(play, "move", play.match.legal()[-1])
    assert (play.position, "Pass the device" in page, " of Spades" in page) == (0, True, False)
    assert 'data-act="move"' in do(play, "hand_over", 0)
    page = do(play, "move", play.match.legal()[-1])
    assert "Pass the device" in page
    assert not re.search(r'aria-label="\w+ of (Hearts|Diamonds|Clubs|Spades)', page)


def test_a_double_click_makes_one_move():
    play = seated("worrywart", range(4))
    for _ in range(2):
        do(play, "move", 0, position=0)
    assert play.position == 1


def test_a_tap_shows_the_route_and_a_second_walks_it_for_one_turn():
    play = seated("vesuvio", players=1, equipment=False, rifts=0)
    assert "Square 22: 8 AP" in do(play, "tap", 22)
    do(play, "tap", 22)
    assert (play.match.view().geologists[0].square, play.match.view().round, play.position) == (35, 2, 4)


@pytest.mark.parametrize(("effect", "square"), [("move_up", 3), ("erupt", 1), ("gain_points", 35)])
def test_a_walk_stops_where_a_house_rule_upsets_it(effect, square):
    rule = {"name": "Upset", "when": "steps", "effect": effect, "amount": 2 if effect == "move_up" else 1}
    play = seated("vesuvio", players=1, equipment=False, rifts=0, clauses=[rule])
    for _ in range(2):
        do(play, "tap", 22)
    assert (play.match.view().geologists[0].square, play.message) == (square, "")


def test_vesuvio_shows_the_points_that_settle_the_order_and_every_final_score():
    design = core.design("vesuvio", {"players": 2}, ideas=["last-place-first", "first-out-bonus"])
    play = Device(GameRecord.of(whole := Match(design).finish()), viewer=0)
    while not any(said := play.match.view().said):
        page = do(play, "step")
    assert all(f"Player {seat + 1} (said {points})" in page for seat, points in enumerate(said))
    page = do(play, "end")
    scores = re.findall(r"</span>: (\d+)</span>", page.partition('class="scores"')[2])
    assert list(map(int, scores)) == sorted(whole.result().score[:2], reverse=True)
    assert not re.search("Erupting|next lava|Order:", page)


def test_a_card_with_a_power_says_so_only_to_those_who_see_it():
    design = core.design("stressor", ideas="face-card-powers")
    script = stacked_deck(design.params, [card_named(name) for name in ("K♠", "2♥", "3♣")], [], 0)
    play = Device(GameRecord(design, frozenset([0]), script=script))
    assert re.findall(r"<li><b>(\w+.): </b>[^<]*King", do(play, "nothing")) == ["K♠"]
    assert "K♠" not in do(play, "view", 1)


def test_a_bot_among_people_only_flips_since_the_rest_is_for_the_table_to_agree():
    play = seated("worrywart", turns=5, settle_chance=1)
    while play.position < 40:
        do(play, "step")
    assert set(play.record.moves) == {worrywart.FLIP}


def test_the_coach_and_the_review_appear():
    play = seated("vesuvio", players=2)
    assert "Chance to escape" in do(play, "coach")
    do(play, "end")
    assert "Which decisions cost most?" not in do(play, "review")


def test_a_lesson_takes_only_its_own_move():
    lesson = stressor.TABLE.game.lesson
    play = Device(replace(seated("stressor", **lesson.changes).record, script=lesson.script, lesson=True))
    do(play, "move", play.match.legal()[-1])
    do(play, "step")
    assert play.position == 0
    assert "step 2 of" in do(play, "move", lesson.steps[0][1])


def cards_up(page):
    """Those in a hand. The discards are public."""
    hands = page.partition("The discards")[0]
    return re.findall(r'aria-label="(?:\w+ of (?:Hearts|Diamonds|Clubs|Spades)|[^"]*[♥♦♣♠][^"]*)"', hands)


@pytest.mark.parametrize("act", ["step", "back", "end", "undo", "start", "go_on", "coach", "give_back", "take_over"])
def test_nothing_but_the_hand_over_shows_a_hand_while_the_device_is_passed(act):
    play = seated("stressor", (0, 1), players=2)
    assert cards_up(do(play, "hand_over", 0))
    do(play, "move", play.match.legal()[-1])
    assert (play.changing_hands, cards_up(do(play, act))) == (True, [])
    assert len(play.record.moves) == 1


def test_a_repeated_or_misdirected_request_does_nothing():
    play = seated("worrywart", range(4))
    for more in ({"serial": 7}, {"serial": 7}, {"serial": 8, "game": "another"}):
        do(play, "step", **more)
    assert play.position == 1


def test_a_person_sees_that_they_fell_asleep_and_then_what_the_bots_did():
    games = (Match(core.design("stressor"), seed).finish() for seed in range(99))
    whole = next(match for match in games if any("Player 1 falls" in line.text for line in told(match, 4)))
    play = Device(replace(GameRecord.of(whole), people=frozenset([0])), 3)
    page = do(play, "move", whole.moves[3])
    assert (play.position, "Let the bots play" in page) == (4, True)
    assert "Player 1 falls asleep" in news(page)
    page = do(play, "go_on")
    assert play.position > 8
    assert re.search("Player 1 falls asleep.*Player 2.*Night 2 begins", news(page))


def told(match, step):
    return match.lines(step, Voice(GameRecord.of(match).player_names))


def news(page):
    return re.search(r'class="news".*?</ol>', page)[0]


def test_the_log_says_what_it_leaves_out_and_shows_it():
    play = seated("stressor")
    page = do(play, "end")
    assert (f"Show the {play.position - 40} earlier moves" in page, "Night 1 begins" in page) == (True, False)
    assert "Night 1 begins" in do(play, "log")


def test_a_seat_that_was_taken_over_can_be_given_back():
    play = Device(GameRecord.of(Match(core.design("stressor")).finish()), 9)
    whole = play.record
    assert "Give this seat to a bot" in do(play, "take_over")
    do(play, "give_back")
    assert play.record == whole


def test_another_move_after_a_rewind_keeps_the_old_line_under_the_old_id():
    play = seated("worrywart", range(4))
    flip, *_, stop = play.match.legal()
    for _ in range(3):
        do(play, "move", flip)
    old = (play.id, play.record)
    do(play, "seek", 1)
    do(play, "move", flip)
    assert (play.id, play.record, play.dropped) == (*old, [])
    do(play, "move", stop)
    assert (play.dropped, play.id != old[0], play.record.moves) == ([old], True, (flip, flip, stop))


def test_an_earlier_line_is_corrected_in_place():
    play = seated("worrywart", range(4))
    for _ in range(3):
        page = do(play, "step")
    assert {'data-field="line:1"', 'data-field="opening:2"'} <= set(re.findall(r'data-field="[^"]*"', page))
    do(play, "type", typed={"line:1": "Better"})
    assert (play.position, play.record.lines) == (3, {1: "Better"})


def test_slow_work_waits_as_a_job_that_can_be_cancelled():
    play = Device(GameRecord(core.design("stressor", bots="search"), frozenset([0])))
    handle(play, stressor.TABLE, {"act": "end"})
    assert 'data-act="cancel"' in render(play, stressor.TABLE)["html"]
    handle(play, stressor.TABLE, {"act": "cancel"})
    assert (play.job, play.position) == (None, 0)


def test_a_bot_protagonist_waits_for_the_worries():
    design = core.design("worrywart")
    bench, villain = Bench(Scene.fresh(design.game), Notebook(design.game)), Match(design).view().seat_of[1]
    begin(bench, GameRecord(design, frozenset([villain])))
    assert 'data-field="opening:0"' in do(bench.playing.play, "type", typed={"opening:0": "Moths"})
    do(bench.playing.play, "go_on")
    assert (bench.playing.play.position > 0, bench.playing.play.record.openings) == (True, {0: "Moths"})


def test_a_lessons_banner_ends_with_the_lesson():
    lesson = stressor.TABLE.game.lesson
    play = Device(replace(seated("stressor", **lesson.changes).record, script=lesson.script, lesson=True))
    pages = [do(play, "move", move) for _, move in lesson.steps]
    assert "Lesson complete" in pages[-1]
    assert 'class="lesson"' not in do(play, "step") + do(play, "end")


def test_markdown_is_disarmed():
    assert literal("**a** [b](c) <i> $x$ snake_case") == r"\*\*a\*\* \[b\](c) \<i\> \$x\$ snake_case"
    assert ":smile:" not in literal(":smile:")
