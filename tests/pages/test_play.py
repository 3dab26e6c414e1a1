"""The table's behaviour, and what it sends to the browser."""

import json
import re
from dataclasses import replace
from itertools import groupby, pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import core
from core.analysis.playtests.evidence import weigh_playtests
from core.analysis.playtests.noted import playtest_of
from core.engine.contract.game import TEACHER, Voice
from core.engine.playing.match import Match
from core.engine.running.runner import Run, Work
from core.formats.notebook import Notebook
from core.formats.record import GameRecord
from core.games.stressor.text.names import card_named
from core.games.stressor.text.teaching import stacked_deck
from core.play.lessons.deals import lesson_game
from core.play.recap import recap
from core.play.shared import SharedMatch
from core.play.state import A_BOT, HOST, Sitter
from pages.ui.bench.playing import Playing
from pages.ui.games import worrywart
from pages.ui.table.acts import handle
from pages.ui.table.draw import render
from pages.ui.widgets.pieces import literal
from tests.games.strategies import designs
from tests.live.party import VIEWS as TABLES


def alone(record, position=0, viewer=None):
    """The host's device, in a room with no guests. `playing` is the part of their bench that has it."""
    playing = Playing(Notebook(record.design.game))
    playing.start(record, position, viewer)
    playing.play.playing = playing
    return playing.play


def seated(name, people=(0,), **changes):
    return alone(GameRecord(core.design(name, changes), frozenset(people), seed=5))


def sent(play):
    return render(play.playing.room, play, TABLES[play.match.game.name])


def ask(play, act, value=None, **more):
    request = {"act": act, "value": value, "position": play.position, "game": play.shared.id} | more
    handle(play.playing.room, play, TABLES[play.match.game.name], request)


def do(play, act, value=None, **more):
    ask(play, act, value, **more)
    play.playing.room.wait()
    play.playing.save_play()
    return sent(play)["html"]


@pytest.mark.parametrize("name", TABLES)
@given(data=st.data())
@settings(max_examples=3)
def test_whatever_is_on_offer_works_and_every_legal_move_is_on_offer(name, data):
    design, dice = data.draw(designs(TABLES[name].game)), data.draw(st.randoms(use_true_random=True))
    design = design.without_learners()
    play = alone(GameRecord(design, frozenset([0]), dice.randrange(99)), viewer=TEACHER)
    page = do(play, "nothing")
    for _ in range(30):
        offers = re.findall(r'data-act="([\w:]+)"(?: data-value="(\d+)")?', page)
        assert {int(value) for act, value in offers if act == "move"} == set(play.match.legal()) or play.changing_hands
        act, value = dice.choice([offer for offer in offers if offer[0] not in ("coach", "review", "end", "playtest")])
        page = do(play, act, int(value) if value else None)
        assert play.message == ""
        if act == "rematch":  # which hides the bots' cards again, and so their moves
            page = do(play, "view", TEACHER)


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


def test_undo_then_redo_deals_the_same_cards():
    play = seated("stressor")
    move = play.match.legal()[-1]
    after = do(play, "move", move)
    assert play.position > 1  # the bots have replied
    do(play, "undo")
    assert (play.position, do(play, "move", move)) == (0, after)


def test_taking_over_a_seat_branches_the_game():
    play = alone(GameRecord.of(Match(core.design("vesuvio")).finish()), 9)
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
    play = alone(GameRecord.of(whole := Match(design).finish()), viewer=0)
    while not any(said := play.match.view().said):
        page = do(play, "step")
    assert all(f"Player {seat + 1} (said {points})" in page for seat, points in enumerate(said))
    page = do(play, "finish")
    scores = re.findall(r"</span>: (\d+)</span>", page.partition('class="scores"')[2])
    assert list(map(int, scores)) == sorted(whole.result().score[:2], reverse=True)
    assert not re.search("Erupting|next lava|Order:", page)


def test_a_card_with_a_power_says_so_only_to_those_who_see_it():
    design = core.design("stressor", ideas="face-card-powers")
    script = stacked_deck(design.params, [card_named(name) for name in ("K♠", "2♥", "3♣")], [], 0)
    play = alone(GameRecord(design, frozenset([0]), script=script))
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
    do(play, "finish")
    assert "Which decisions cost most?" not in do(play, "review")


def test_the_coach_has_a_reason_for_every_move_of_vesuvio():
    named = set()
    for seed in range(6):
        if {"Discard", "Hand", "End"} <= named:
            break
        match = Match(design := core.design("vesuvio", bots=["saboteur", "prospector"] * 2), seed)
        while not match.over:
            for move in match.legal():
                name, reason = (
                    match.name_move(move, "abcd"),
                    design.game.thinking.reason(design.params, match.view(match.actor), move),
                )
                assert reason
                if name.startswith(("Discard", "Hand over")):
                    assert re.search(r"\((\d+)\)", name)[1] == re.search(r"give up (\d+) point", reason)[1]
                named.add(name.split()[0])
            picks = [move for move in match.legal() if "with the pick" in match.name_move(move, "abcd")]
            match.play([*picks, match.bot_move()][0])
    assert {"Discard", "Hand", "End"} <= named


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


def test_a_repeated_or_misdirected_request_does_nothing():
    play = seated("worrywart", range(4))
    for more in ({"serial": 7}, {"serial": 7}, {"serial": 8, "game": "another"}):
        do(play, "step", **more)
    assert play.position == 1


def test_a_person_sees_that_they_fell_asleep_and_then_what_the_bots_did():
    games = (Match(core.design("stressor"), seed).finish() for seed in range(99))
    whole = next(match for match in games if any("Player 1 falls" in line.text for line in told(match, 4)))
    play = alone(replace(GameRecord.of(whole), people=frozenset([0])), 3)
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
    page = do(play, "finish")
    assert (f"Show the {play.position - 40} earlier moves" in page, "Night 1 begins" in page) == (True, False)
    assert "Night 1 begins" in do(play, "log")


def test_a_seat_that_was_taken_over_can_be_given_back():
    play = alone(GameRecord.of(Match(core.design("stressor")).finish()), 9)
    whole = play.record
    assert "Take over" not in do(play, "take_over")
    do(play, f"seat:{play.match.actor}", A_BOT)
    assert play.record == whole


def test_another_move_after_a_rewind_keeps_the_old_line_under_the_old_id():
    play = seated("worrywart", range(4))
    flip, *_, stop = play.match.legal()
    for _ in range(3):
        do(play, "move", flip)
    old = (play.shared.id, play.record)
    do(play, "seek", 1)
    do(play, "move", flip)
    assert (play.shared.id, play.record, play.playing.earlier_games()) == (*old, [])
    do(play, "move", stop)
    assert [each.record.moves for each in play.playing.earlier_games()] == [old[1].moves]
    assert (play.shared.id != old[0], play.record.moves) == (True, (flip, flip, stop))


def test_an_earlier_line_is_corrected_in_place():
    play = seated("worrywart", range(4))
    for _ in range(3):
        page = do(play, "step")
    assert {'data-field="line:1"', 'data-field="opening:2"'} <= set(re.findall(r'data-field="[^"]*"', page))
    do(play, "type", typed={"line:1": "Better"})
    assert (play.position, play.record.lines) == (3, {1: "Better"})


def test_slow_work_waits_as_a_job_that_can_be_cancelled():
    play = alone(GameRecord(core.design("stressor", bots="search"), frozenset([0])))
    with play.playing.room.lock:
        ask(play, "finish")
        assert 'data-act="cancel"' in sent(play)["html"]
        ask(play, "cancel")
    assert (play.playing.room.job, play.position) == (None, 0)


def test_a_bot_protagonist_waits_for_the_worries():
    design, play = core.design("worrywart"), seated("worrywart")
    villain = Match(design).view().seat_of[1]
    play.playing.deal(design, [Sitter(HOST if seat == villain else A_BOT) for seat in range(4)], 0)
    assert 'data-field="opening:0"' in do(play, "type", typed={"opening:0": "Moths"})
    assert play.position == 0
    do(play, "go_on")
    assert (play.position > 0, play.record.openings) == (True, {0: "Moths"})


def test_giving_a_seat_to_a_bot_shows_the_other_hand_only_at_its_owners_tap():
    play = seated("stressor", (0, 1), players=2)
    do(play, "hand_over", 0)
    page = do(play, "seat:0", A_BOT)
    assert (play.match.actor, cards_up(page), "Pass the device" in page) == (1, [], True)
    reloaded = alone(play.record, play.position)
    assert cards_up(do(reloaded, "nothing")) == []
    assert cards_up(do(reloaded, "hand_over", 1))


def test_bots_play_a_persons_seat_only_when_asked_twice_and_that_is_no_playtest():
    play = seated("stressor", nights=1, turns=3)
    do(play, "move", play.match.legal()[-1])
    before = play.record
    do(play, "start")
    do(play, "end")
    assert (play.position, play.record) == (len(before.moves), before)
    assert "Let a bot make it" in do(play, "step")
    assert ("Let bots finish it" in do(play, "end"), play.record) == (True, before)
    assert "Player 1&#39;s bot" in do(play, "finish")
    assert "no playtest" in do(play, "playtest")
    assert before.moves in [each.record.moves for each in play.playing.notebook.games()]
    assert play.playing.notebook.playtests() == []


def test_a_takeover_does_not_rewrite_who_did_what():
    play = alone(GameRecord(core.design("stressor", {"nights": 1}), frozenset([0]), 5, names=("Ann",)))
    do(play, "move", play.match.legal()[-1])
    page = do(play, "seat:0", A_BOT)
    assert ("Ann is dealt" in page, "Bot 1 is dealt" in page) == (True, False)
    do(play, "end")
    do(play, "back")
    do(play, "take_over")
    do(play, "end")
    assert "no playtest" in do(play, "playtest")


def test_another_ending_replaces_the_playtest_even_after_the_game_is_opened_again():
    play = seated("worrywart", range(4))
    stop = play.match.legal()[-1]
    for act, value in (("step", None), ("move", stop), ("playtest", None), ("undo", None), ("move", 0)):
        do(play, act, value)
    do(play, "move", stop)
    do(play, "playtest")
    for saved in play.playing.notebook.games():
        play.playing.reopen(saved)
        assert "It is in your Notebook" in do(play, "playtest")
    assert (len(play.playing.notebook.games()), len(play.playing.notebook.playtests())) == (2, 1)


def test_a_short_story_is_set_beside_simulated_ones_of_its_own_length():
    design, real = core.design("worrywart"), []
    for seed, turns in enumerate((0, 5, 6, 8, 8, 60)):
        match = Match(design, seed).replay([worrywart.FLIP] * turns)
        real.append(playtest_of(match.replay(match.legal()[-1:]), range(4)))
    checks = weigh_playtests(Run((design,), 2000), real, Work()).checks
    assert (len(checks), [check.text for check in checks if check.differs], real[0].figures) == (4, [], {})
    rigged = [each.model_copy(update={"figures": each.figures | {"protagonist_turns": (5,)}}) for each in real[1:4]]
    assert any(check.differs for check in weigh_playtests(Run((design,), 2000), rigged, Work()).checks)


def test_the_story_goes_as_far_as_the_table_and_a_new_line_of_play_starts_blank():
    play = seated("worrywart", range(4))
    settle, stop = play.match.legal()[1], play.match.legal()[-1]
    for turn in (1, 2):
        do(play, "step")
        do(play, "type", typed={f"line:{turn}": f"Said {turn}!"})
    do(play, "move", stop)
    do(play, "undo")
    do(play, "save:story", typed={"opening:0": "Typed at the click"})
    assert [part in play.file[1] for part in ("Said 2!", "Typed at the click", "stop", "\\")] == [
        True,
        True,
        False,
        False,
    ]
    do(play, "back")
    do(play, "move", settle)
    assert play.record.lines == {1: "Said 1!"}


@pytest.mark.parametrize("name", TABLES)
def test_every_lesson_completes_and_the_people_are_back_after_it(name):
    play, design = seated(name), core.design(name)
    sitters = [Sitter(HOST, "Ann"), Sitter(A_BOT), Sitter(HOST, "Cy"), Sitter(A_BOT)]
    play.playing.deal(design, sitters, 3)
    play.playing.start(lesson_game(design))
    page = do(play, "nothing")
    for number, step in enumerate(play.shared.lesson[:-1], 1):
        assert f"step {number} of" in page
        offered = set(re.findall(r'data-act="(next|move)"(?: data-value="(\d+)")?', page))
        assert offered == {("next", "") if step.move is None else ("move", str(step.move))}
        if step.move is not None:
            for act, value in (
                ("next", None),
                ("step", None),
                *(("move", m) for m in {*play.match.legal()} - {step.move}),
            ):
                do(play, act, value)
            assert play.position == step.position
        page = do(play, "next") if step.move is None else do(play, "move", step.move)
    assert "Lesson complete" in page
    assert play.playing.notebook.playtests() == []
    play.playing.restart(design)
    assert (play.table.usual, play.record.lesson) == (sitters, False)


def test_the_summary_of_rivals_turns_tells_every_cheer_and_hinder_whole():
    kinds = set()
    for seed in range(4):
        whole = Match(core.design("vesuvio", bots="saboteur"), seed).finish()
        shared = SharedMatch(replace(GameRecord.of(whole), people=frozenset([0])))
        own = [step for step, seat in enumerate(whole.actors, 1) if seat == 0]
        for first, following in pairwise(own):
            shared.seek(following - 1)
            happened = [
                line.text
                for step in range(first, following)
                for line in shared.match.lines(step, shared.voice_at(step, 0))
            ]
            meddling = [text for text in happened if re.search("cheers|hands over|hinders", text)]
            summary = [line.text for line in recap(shared, first, 0)]
            assert [text for text in summary if text in meddling] == meddling
            kinds |= {text.split()[2] for text in meddling}
    assert kinds == {"cheers", "hands", "hinders"}


def test_the_summary_tells_how_a_short_turn_began():
    whole = Match(core.design("vesuvio", {"players": 2, "action_points": 2, "equipment": False}), 1).finish()
    turns = [list(moves) for _, moves in groupby(range(1, len(whole.moves) + 1), lambda step: whole.actors[step - 1])]
    short = next(moves for moves in turns[1:] if len(moves) == 2)
    shared = SharedMatch(GameRecord.of(whole), short[-1])
    assert told(whole, short[0])[0].text in [line.text for line in recap(shared, short[0] - 1, TEACHER)]


def test_a_hostile_name_stays_text_and_turns_nothing_round():
    names = ("דנה", "<img src=x>", "\u202eAnn", "דנה")
    page = do(alone(GameRecord(core.design("stressor"), frozenset([0]), names=names)), "nothing")
    assert ("<img" in page, "\u202e" in page, "\u2068דנה\u2069 is dealt" in page, "(4)" in page) == (
        False,
        False,
        True,
        True,
    )


def test_markdown_is_disarmed():
    assert literal("**a** [b](c) <i> $x$ snake_case") == r"\*\*a\*\* \[b\](c) \<i\> \$x\$ snake_case"
    assert ":smile:" not in literal(":smile:")
