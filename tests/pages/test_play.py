"""The table's behaviour, and what it sends to the browser."""

import json
import re
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import core
from core.engine.contract.game import TEACHER
from core.engine.playing.match import Match
from core.formats.record import GameRecord
from pages.ui.games import stressor, vesuvio, worrywart
from pages.ui.play.acts import handle
from pages.ui.play.frame import render
from pages.ui.play.session import Play
from pages.ui.widgets import literal
from tests.games.strategies import designs

TABLES = {module.TABLE.game.name: module.TABLE for module in (stressor, vesuvio, worrywart)}


def seated(name, people=(0,), **changes):
    return Play(GameRecord(core.design(name, changes), frozenset(people), seed=5))


def do(play, act, value=None, **more):
    table = TABLES[play.match.game.name]
    handle(play, table, {"act": act, "value": value, "position": play.position} | more)
    return render(play, table)["html"]


@pytest.mark.parametrize("name", TABLES)
@given(data=st.data())
@settings(max_examples=8)
def test_whatever_is_on_offer_works_and_every_legal_move_is_on_offer(name, data):
    design, dice = data.draw(designs(TABLES[name].game)), data.draw(st.randoms(use_true_random=True))
    play = Play(GameRecord(design, frozenset([0]), dice.randrange(99)), viewer=TEACHER)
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
    play, compared = Play(record, viewer=1), 0
    for position in range(0, len(record.moves) - 1, 4):
        play.seek(position)
        other = Play(record, position, 1)
        other.match, other.fresh_from = other.match.redealt(1, 99), position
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
    play = Play(GameRecord.of(Match(core.design("vesuvio")).finish()), 9)
    recorded, actor = play.record.moves, play.match.actor
    do(play, "take_over")
    do(play, "move", next(move for move in play.match.legal() if move != recorded[9]))
    assert (play.record.people, play.record.moves[:9], play.match.actor) == ({actor}, recorded[:9], actor)
    assert play.record.moves[9] != recorded[9]


def test_people_who_share_a_device_hand_it_over():
    play = seated("stressor", (0, 1), players=2)
    page = do(play, "move", play.match.legal()[-1])
    assert (play.position, "Pass the device" in page, " of Spades" in page) == (0, True, False)
    assert 'data-act="move"' in do(play, "hand_over")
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


def test_the_coach_and_the_review_appear():
    play = seated("vesuvio", players=2)
    assert "Chance to escape" in do(play, "coach")
    do(play, "end")
    assert "Which decisions cost most?" not in do(play, "review")


def test_a_lesson_takes_only_its_own_move():
    lesson = stressor.TABLE.game.lesson
    play = Play(replace(seated("stressor", **lesson.changes).record, script=lesson.script, lesson=True))
    do(play, "move", play.match.legal()[-1])
    do(play, "step")
    assert play.position == 0
    assert "step 2 of" in do(play, "move", lesson.steps[0][1])


def test_markdown_is_disarmed():
    assert literal("**a** [b](c) <i> $x$ snake_case") == r"\*\*a\*\* \[b\](c) \<i\> \$x\$ snake_case"
    assert ":smile:" not in literal(":smile:")
