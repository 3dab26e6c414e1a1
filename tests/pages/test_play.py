"""Making moves at a table, and getting help with them."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import core
from core.engine.contract.game import TEACHER
from core.engine.playing.match import Match
from core.formats.record import GameRecord
from core.play.lessons.deals import lesson_game
from core.play.state import A_BOT, HOST, Sitter
from pages.ui.games import worrywart
from tests.games.strategies import designs
from tests.live.party import VIEWS as TABLES
from tests.pages.at_table import alone, ask, do, seated, sent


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


def test_a_repeated_or_misdirected_request_does_nothing():
    play = seated("worrywart", range(4))
    for more in ({"serial": 7}, {"serial": 7}, {"serial": 8, "game": "another"}):
        do(play, "step", **more)
    assert play.position == 1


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
