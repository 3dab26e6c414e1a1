"""An edited deck, points by hour, face-up cards, and what the solver says of each."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import core
from core.analysis.coach import Coach, best_bot
from core.engine.contract.design import SET_WAYS, Design
from core.engine.playing.match import Match
from core.errors import InputError
from core.formats.kit import kit
from core.games.stressor import GAME
from core.games.stressor.text.names import card_name, card_named
from tests.games.random_clauses import with_random_clauses
from tests.games.strategies import play, wander
from tests.games.stressor.test_rules import dealt, hand, offered

SMALL = Design.of(GAME, {"turns": 2, "nights": 2, "players": 3})


def test_a_deck_has_one_spelling_and_is_said_in_words():
    design = Design.of(GAME, {"deck": " Spades:0; j:0, a♥ : 3,Jokers:2,", "players": 2})
    assert design == design.changed({"deck": design.params.deck})
    assert (
        "A deck of 40, without the Spades and the Jacks, and with 3 each of A♥ and 2 Jokers"
        in design.changes_in_words()
    )
    assert "Use a deck of 40, without the Spades" in kit(design)


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"deck": "ZZ:1"}, "'ZZ' is not a card"),
        ({"deck": "KS"}, "deck must be standard, or"),
        ({"deck": "KS:5"}, "from 0 to 4"),
        ({"deck": "hearts:2"}, "At most 11 Jokers and extra copies"),
        ({"deck": "clubs:0,spades:0,diamonds:0"}, "could need 24 cards, and the deck has 13"),
        ({"hour_points": "21"}, "from 0 to 20"),
        ({"hour_points": "1,2,3,4,5,6,7"}, "can have 6 numbers"),
    ],
)
def test_what_cannot_be_played_is_refused(changes, cause):
    with pytest.raises(InputError, match=cause):
        Design.of(GAME, changes)


def test_a_joker_is_a_good_thought_and_a_copy_is_its_card():
    design = Design.of(GAME, {"deck": "joker:1,KS:2", "players": 1})
    match = Match(design, script=[52, 53, card_named("K♠"), 0])
    assert offered(match) == ["Focus on Joker (limit 20)", "Wait"]
    assert offered(play(match, "Focus on Joker")).count("Play K♠ (+10)") == 2


def test_points_by_hour():
    assert Design.of(GAME, {"hour_points": "9, 5"}).params.points_by_turn == [9, 5, 5, 5]
    assert Design.of(GAME).changed({"hour_points.2": 7}).params.hour_points == "4,7,2,1"
    match = play(dealt("9♥ 2♥ 3♥ 4♥", hour_points="0"), "Focus on 9♥", "Play 2♥", "Play 3♥", "Play 4♥")
    assert (match.view().sleepers[0].points[0], match.view().sleepers[0].tired) == (0, False)


def test_s14_the_market_is_refilled_at_once():
    match = dealt("2♠ 3♠  9♥ K♣  4♣ 5♣", market=2)
    assert offered(match) == ["Take 9♥", "Take K♣", "Draw from the deck"]
    play(match, "Take 9♥", "Wait", "Draw")
    assert hand(match) == {"2♠", "3♠", "9♥", "5♣"}
    assert [card_name(match.design.params, card) for card in match.view().market] == ["4♣", "K♣"]


@pytest.mark.parametrize(("which", "cards"), [("any", ["Take 2♠", "Take 9♥"]), ("last_focus", ["Take 9♥"])])
def test_s15_taking_a_discard(which, cards):
    match = play(dealt("9♥ 2♠ 3♠", take_discards=which), "Focus on 9♥", "Play 2♠", "Abort")
    assert offered(match) == [*cards, "Draw from the deck"]
    assert ("9♥" in hand(play(match, "Take 9♥")), len(match.view().discards)) == (True, 1)


@pytest.mark.parametrize("idea", GAME.ideas, ids=lambda idea: idea.id)
def test_an_idea_fits_a_crowded_table_changes_play_and_is_played_by_every_bot(idea):
    Design.of(GAME, {"players": 6, "starting_hand": 3}).with_idea(idea.id)
    small = SMALL.changed({"turns": 3})
    design = small.with_idea(idea.id)
    assert (
        core.simulate(design, games=200).metrics["score_mean"] != core.simulate(small, games=200).metrics["score_mean"]
    )
    for bot in ("eager", "flusher", "solver", "search:budget=10", "random"):
        assert Match(design.seated(bot)).finish().over  # a match refuses an illegal move


@given(seed=st.integers(0, 10**9), market=st.integers(0, 2))
@settings(max_examples=15)
def test_the_solver_bot_and_the_reasons_cope_with_any_rules(seed, market):
    design = with_random_clauses(SMALL.changed({"market": market}), seed).seated("solver")
    for match in wander(design, seed, 80):
        if not match.over:
            assert match.bot_move() in match.legal()
            view = match.view(match.actor)
            assert all(GAME.thinking.reason(design.params, view, move) for move in match.legal())


def test_the_solver_says_what_it_does_not_cover():
    design = SMALL.with_idea("market").with_idea("failure-penalty")
    with pytest.raises(InputError, match="does not cover “Tossing and turning” or the market"):
        core.solve(design)
    assert design.seated("solver").blind_spots == [SET_WAYS]
    assert (best_bot(design), Coach(design).styles) == ("search", ("learner",))
    assert best_bot(SMALL.with_idea("thinner-deck").with_idea("steeper-points")) == "solver"
