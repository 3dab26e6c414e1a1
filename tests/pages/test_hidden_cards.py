"""A table sends a seat only what that seat may see."""

import json
import re

import pytest

import core
from core.engine.playing.match import Match
from core.formats.record import GameRecord
from core.games.stressor.text.names import card_named
from core.games.stressor.text.teaching import stacked_deck
from core.play.state import A_BOT
from tests.pages.at_table import alone, do, seated, sent


@pytest.mark.parametrize("name", ["stressor", "vesuvio"])
def test_hidden_cards_are_absent_from_what_a_seat_is_sent(name):
    record = GameRecord.of(Match(core.design(name, bots="flusher" if name == "stressor" else "saboteur"), 1).finish())
    play, compared = alone(record, viewer=1), 0
    for position in range(0, len(record.moves) - 1, len(record.moves) // 12):
        do(play, "seek", position)
        real, page = play.match, json.dumps(sent(play))
        play.shared.match = real.redealt(1, 99)
        assert json.dumps(sent(play)) == page
        compared += real.view() != play.match.view()
        play.shared.match = real
    assert compared > 5


def test_a_seats_log_names_no_card_dealt_to_another():
    play = seated("stressor")
    page = do(play, "move", play.match.legal()[-1])
    assert "Player 2 is dealt a card" in page
    assert not re.search(r"Player [234] (is dealt|draws) \w+[♥♦♣♠]", page)


def test_people_who_share_a_device_hand_it_over():
    play = seated("stressor", (0, 1), players=2)
    page = do(play, "move", play.match.legal()[-1])
    assert (play.position, "Pass the device" in page, " of Spades" in page) == (0, True, False)
    assert 'data-act="move"' in do(play, "hand_over", 0)
    page = do(play, "move", play.match.legal()[-1])
    assert "Pass the device" in page
    assert not re.search(r'aria-label="\w+ of (Hearts|Diamonds|Clubs|Spades)', page)


def test_a_card_with_a_power_says_so_only_to_those_who_see_it():
    design = core.design("stressor", ideas="face-card-powers")
    script = stacked_deck(design.params, [card_named(name) for name in ("K♠", "2♥", "3♣")], [], 0)
    play = alone(GameRecord(design, frozenset([0]), script=script))
    assert re.findall(r"<li><b>(\w+.): </b>[^<]*King", do(play, "nothing")) == ["K♠"]
    assert "K♠" not in do(play, "view", 1)


def cards_up(page):
    """Those in a hand. The discards are public."""
    hands = page.partition("The discards")[0]
    return re.findall(r'aria-label="(?:\w+ of (?:Hearts|Diamonds|Clubs|Spades)|[^"]*[♥♦♣♠][^"]*)"', hands)


@pytest.mark.parametrize("act", ["step", "back", "end", "finish", "undo", "start", "go_on", "coach", "take_over"])
def test_nothing_but_the_hand_over_shows_a_hand_while_the_device_is_passed(act):
    play = seated("stressor", (0, 1), players=2)
    assert cards_up(do(play, "hand_over", 0))
    do(play, "move", play.match.legal()[-1])
    assert (play.changing_hands, cards_up(do(play, act))) == (True, [])
    assert len(play.record.moves) == 1


def test_giving_a_seat_to_a_bot_shows_the_other_hand_only_at_its_owners_tap():
    play = seated("stressor", (0, 1), players=2)
    do(play, "hand_over", 0)
    page = do(play, "seat:0", A_BOT)
    assert (play.match.actor, cards_up(page), "Pass the device" in page) == (1, [], True)
    reloaded = alone(play.record, play.position)
    assert cards_up(do(reloaded, "nothing")) == []
    assert cards_up(do(reloaded, "hand_over", 1))
