"""S1 to S13 and the worked examples, with scripted cards."""

import pytest

from core.engine.contract.design import Design
from core.engine.contract.game import ONLOOKER, Voice
from core.engine.playing.match import Match
from core.errors import InputError
from core.games.stressor import GAME
from core.games.stressor.rules.events import Reshuffled
from core.games.stressor.rules.state import Phase
from core.games.stressor.text.names import card_named, face_name
from core.games.stressor.text.teaching import stacked_deck
from tests.games.strategies import play


def dealt(cards, bot="eager", **changes):
    return Match(Design.of(GAME, {"players": 1} | changes, bot), script=[card_named(card) for card in cards.split()])


def hand(match, seat=0):
    return {face_name(card) for card in match.view().sleepers[seat].hand}


def offered(match):
    return [match.name_move(move, ["P1", "P2"]) for move in match.legal()]


def test_example_1_asleep_at_ten():
    match = play(dealt("7♥ 3♣ K♠ 2♥ 9♦ Q♣ 5♠"), "Focus on 7♥ (limit 14)", "Play 2♥", "Play 3♣")
    assert (match.view().attempt.worries, match.view().attempt.to_play) == (3, 1)
    assert play(match, "Play 9♦").view().sleepers[0].points[0] == 4


@pytest.mark.parametrize(("last", "points"), [("9♦", 4), ("10♦", 0)])
def test_example_2_the_limit_is_inclusive(last, points):
    match = play(dealt(f"7♥ 3♣ 2♠ {last} K♣ Q♣ J♣ 8♠"), "Focus on 7♥", "Play 3♣", "Play 2♠", f"Play {last}")
    assert match.view().sleepers[0].points[0] == points
    assert points or hand(match) == {"K♣", "Q♣", "J♣", "8♠"}  # three cards, and midnight's


def test_example_3_an_abort_keeps_the_hand():
    match = play(dealt("K♠ Q♠ J♠ A♥ 9♣ 8♣"), "Wait", "Focus on A♥", "Abort")
    assert hand(match) == {"K♠", "Q♠", "J♠", "9♣", "8♣"}  # four cards, and 2 am's
    assert match.view().discards == [card_named("A♥")]


def test_s1_values_and_good_suits():
    match = dealt("A♦ K♥ Q♣ 2♠", good_suits=2, ace_value=11, face_value=7, multiplier=1.25)
    assert offered(match) == ["Focus on A♦ (limit 13)", "Focus on K♥ (limit 8)", "Wait"]
    assert offered(play(match, "Focus on K♥")) == ["Play A♦ (+0)", "Play 2♠ (+2)", "Play Q♣ (+7)", "Abort the attempt"]


def test_s2_s3_hands_are_filled_then_each_is_dealt_in_seat_order():
    match = dealt("2♠ 3♠ 4♠ 5♠ 6♠ 7♠", players=2)
    assert (hand(match, 0), hand(match, 1), offered(match)) == ({"2♠", "3♠", "6♠"}, {"4♠", "5♠"}, ["Wait"])
    assert hand(play(match, "Wait"), 1) == {"4♠", "5♠", "7♠"}


def test_s3_turn_draw_keeps_one_and_discards_the_rest():
    match = play(dealt("2♠ 3♠ 4♠ 5♥ 6♠", turn_draw=3), "Take 5♥")
    assert (hand(match), [face_name(card) for card in match.view().discards]) == ({"2♠", "3♠", "5♥"}, ["4♠", "6♠"])


@pytest.mark.parametrize(("waits", "focus_counts", "cards"), [(0, False, 3), (3, False, 6), (0, True, 2)])
def test_s5_as_many_cards_as_the_hand_holds(waits, focus_counts, cards):
    match = play(dealt("9♥ 2♠ 3♠ 4♠ 5♠ 6♠", focus_counts=focus_counts), *["Wait"] * waits, "Focus on 9♥")
    assert match.view().attempt.to_play == cards


@pytest.mark.parametrize("bust_ends", [False, True])
def test_s7_passing_the_limit(bust_ends):
    match = play(dealt("2♥ K♠ Q♠ J♠ 3♣ 4♣", bust_ends_attempt=bust_ends), "Focus on 2♥", "Play K♠")
    assert (match.view().attempt is None) == bust_ends
    assert "3♣" in hand(match)


def test_s9_a_sleeper_scores_by_turn_and_sits_out():
    match = dealt("9♥ 2♥ K♠ Q♠ 3♥ J♠ 4♥ 5♥ 6♥ 7♥ 8♥ 10♥", players=2)
    play(match, "Wait", "Wait", "Focus on 9♥", "Play 2♥", "Play 3♥", "Play 4♥", "Play 5♥")
    assert (match.view().sleepers[0].points[0], hand(match), len(match.view().discards)) == (3, set(), 9)
    assert match.actor == play(match, "Wait").actor == 1


def test_s10_a_reshuffle_leaves_out_the_attempt_under_way():
    reshuffles = 0
    for index in range(30):
        match = Match(Design.of(GAME, {"players": 6}, "flusher"), index=index)
        while not match.over:
            discards = int(match.state.discards).bit_count()
            match.play(match.bot_move())
            for event in match.events[-1]:
                if isinstance(event, Reshuffled) and match.view().attempt:
                    reshuffles += 1
                    assert (event.how_many, match.view().deck) == (discards, discards - 1)
    assert reshuffles > 10


def test_s11_a_kept_card_takes_the_place_of_a_dealt_one():
    match = play(dealt("9♥ 2♠ 3♠  9♥ 4♣ 5♣", turns=1, nights=2, tired_bonus=3), "Wait", "Keep 9♥")
    assert hand(match) == {"9♥", "4♣", "5♣"}  # the deck's 9♥ is skipped
    assert offered(match)[0] == "Focus on 9♥ (limit 21)"
    assert play(match, "Wait").over  # nobody chooses after the last night


def test_s11_two_cards_or_none():
    assert hand(play(dealt("9♥ 2♠ 3♠ 4♣", turns=1, carry_over=2), "Wait", "Keep 9♥", "Keep 2♠")) == {"9♥", "2♠", "4♣"}
    assert play(dealt("", turns=1, carry_over=0), "Wait").view().night == 1


def test_s12_a_tie_is_shared():
    result = play(dealt("", players=3, turns=1, nights=1), "Wait", "Wait", "Wait").result()
    assert (result.win[:3], result.tied) == ([140] * 3, 1)


@pytest.mark.parametrize(("rotate", "first"), [(False, 0), (True, 1)])
def test_s13_who_starts(rotate, first):
    assert play(dealt("", players=2, turns=1, carry_over=0, rotate_first_player=rotate), "Wait", "Wait").actor == first


def test_s13_hands_are_private():
    match = dealt("2♠ 3♠ 4♠ 5♠ 6♠", players=2)
    assert match.view(1).sleepers[0].hand == [None] * 3
    assert [match.lines(0, Voice(["A", "B"], viewer))[-1].text for viewer in (0, 1, ONLOOKER)] == [
        "A is dealt 6♠.",
        *["A is dealt a card."] * 2,
    ]


def test_neither_a_bot_nor_a_kept_card_changes_a_shuffle():
    def second_night(bot):
        match = Match(Design.of(GAME, {}, bot), seed=3)
        while match.view().night == 0:
            match.play(match.bot_move())
        return list(match.state.deck.cards[:5])  # at least five are dealt, however many were kept

    assert second_night("eager") == second_night("flusher") == second_night("random")


def test_a_deck_that_is_too_small_names_the_sliders():
    with pytest.raises(InputError, match="Lower players, starting_hand or turns"):
        Design.of(GAME, {"players": 6, "turns": 6})


def test_a_teacher_sets_up_a_hand():
    design = Design.of(GAME)
    script = stacked_deck(design.params, [card_named(c) for c in ("7♥", "3♣", "K♠")], [card_named("2♥")], 0)
    assert hand(play(Match(design, script=script), "Focus on 7♥")) == {"3♣", "K♠", "2♥"}
    with pytest.raises(InputError, match="A♥ is chosen twice"):
        stacked_deck(design.params, [0, 1, 2], [0], 0)


def test_eager_aborts_rather_than_pass_the_limit_and_keeps_no_worry():
    match = dealt("2♥ 3♥ K♠ Q♠ J♠", turns=1)
    names = []
    while match.view().night == 0:
        names.append(match.name_move(move := match.bot_move(), ["P1"]))
        match.play(move)
    assert names == ["Focus on 3♥ (limit 6)", "Play 2♥ (+0)", "Abort the attempt", "Keep nothing"]
    assert match.view().phase == Phase.DECIDE


def test_choices_are_counted():
    match = dealt("2♠ K♠ Q♠ 2♥ 3♥ 4♥ J♠ 10♠ 9♠ 8♠ 7♠ 6♠ 5♠ 4♠ 3♠", nights=2)
    play(match, "Wait", "Wait", "Focus on 2♥", "Abort", "Focus on 3♥", "Play K♠", "Play Q♠", "Abort", "Keep 4♥")
    while not match.over:
        play(match, "Wait")
    result = match.result()
    assert (result.turns, result.forced_turns, result.turns_with_focus, result.chosen_waits) == (8, 1, 7, 5)
    assert (result.attempts, result.aborts, result.flushes, result.chances_to_keep, result.keeps) == (2, 2, 1, 1, 1)
