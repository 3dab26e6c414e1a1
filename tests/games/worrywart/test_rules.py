"""W1 to W9, with scripted cards."""

from collections import Counter
from dataclasses import replace
from itertools import combinations

import pytest

import core
from core.engine.contract.design import Design
from core.engine.contract.game import Voice
from core.engine.playing.match import Match
from core.errors import InputError
from core.formats.record import GameRecord
from core.games.worrywart import GAME
from core.games.worrywart.studies.metrics import exact_protagonist_turns
from core.games.worrywart.studies.story import story
from tests.games.strategies import find_move, play


def table(*suits, **changes):
    """Seat n has suit n, and the flips show these suits."""
    design = Design.of(GAME, changes)
    return Match(design, script=[*range(design.params.seats), *(suit * 32 + n for n, suit in enumerate(suits))])


def narrators(match, turns):
    return [play(match, "Flip").actor for _ in range(turns)]


def test_w1_w8_each_player_gets_one_suit_at_random():
    deals = [Match(Design.of(GAME, {"villains": 6}), index=index).view().seat_of for index in range(80)]
    assert all(sorted(deal) == list(range(7)) for deal in deals)
    assert {deal[0] for deal in deals} == set(range(7))


def test_w2_each_villain_opens_a_worry_and_that_is_no_turn():
    view = table().view()
    assert ([thread.worries for thread in view.threads], view.turns) == ([[0], [1], [2]], 0)


def test_w3_the_suit_narrates_even_twice_running():
    assert narrators(table(2, 2, 0, 3), 4) == [2, 2, 0, 3]


def test_w5_w6_tie_settle_and_end_happily():
    match = play(table(0), "Flip", "Tie B to C", "Tie A to B")
    assert [thread.worries for thread in match.view().threads] == [[0, 1, 2]]
    with pytest.raises(AssertionError):
        find_move(match, "End happily")
    assert play(match, "Settle A", "End happily").result().happy == 1
    assert play(table(), "Agree to stop").result().happy == 0


def test_w7_the_deck_is_reshuffled_whole_and_a_worry_can_reopen():
    match = table()
    assert [Counter(narrators(match, 52)) for _ in range(2)] == [dict.fromkeys(range(4), 13)] * 2
    assert not play(match, "Settle B", "Reopen B").view().threads[1].settled


def test_w9_mercy_takes_no_card():
    match = table(1, 2, 3, mercy=2)
    assert narrators(match, 4) == [1, 2, 0, 3]
    assert match.view().deck == 49


@pytest.mark.parametrize("bot", ["narrator", "random"])
def test_pacing_covers_every_turn_even_after_a_happy_ending(bot):
    design = Design.of(GAME, {"settle_chance": 1, "turns": 52}, bot)
    assert {Match(design, index=index).finish().result().turns for index in range(20)} == {52}
    share = core.simulate(design, games=100).metrics["protagonist_share"]
    assert (share.low, share.value, share.high) == (0.25, 0.25, 0.25)


def test_the_exact_distribution_is_brute_force():
    params = Design.of(GAME, {"villains": 2, "villain_cards": 3, "protagonist_cards": 2}).params
    hands = Counter(2 + sum(card < 2 for card in cards) for cards in combinations(range(8), 3))
    assert exact_protagonist_turns(params, 11) == pytest.approx({n: count / 56 for n, count in hands.items()})


def test_no_protagonist_turn_gives_null():
    design = core.design("worrywart", {"turns": 1, "protagonist_cards": 1, "villains": 6})
    assert core.simulate(design, games=1).metrics["villain_ratio"].value is None


def test_the_story_reads_as_it_was_typed():
    record = GameRecord.of(play(table(1, 0), "Flip", "Flip", "Settle A"))
    told = story(replace(record, names=("*Ann*",), openings={0: "<b>owls</b>!"}, lines={2: "[a](b) 🦉"}))
    assert "A. <b>owls</b>!" in told
    assert "1. Player 2: (spoken)\n\n2. *Ann*: [a](b) 🦉\n\n[Worry A is settled" in told


def test_chances_must_be_chances():
    with pytest.raises(InputError, match="merge_chance must be a number from 0 to 1"):
        Design.of(GAME, {"merge_chance": "nan"})


def test_each_players_longest_silence_and_run_include_the_first_and_the_last():
    match = table(1, 1, 0, 2, 2, 2, 0, 0)
    narrators(match, 8)
    result = play(match, "Agree to stop").result()
    assert (result.silence_of[:4], result.longest_silence, result.longest_drought) == ([3, 6, 3, 8], 8, 3)
    assert (result.run_of[:4], result.longest_run) == ([2, 2, 3, 0], 3)


def test_w10_a_prompt_goes_with_its_rank_and_a_roles_own_comes_first():
    prompts = [{"rank": "Ace", "text": "A noise"}, {"rank": 2, "text": "A smell"}]
    match = table(1, 0, 2, prompts=[*prompts, {"rank": "2", "role": "protagonist", "text": "A <b>hope</b>"}])
    said = [play(match, "Flip").lines(turn + 1, Voice("ABCD"))[0].text.partition(" narrates")[2] for turn in range(3)]
    assert said == [", to the prompt “A noise”.", ", to the prompt “A <b>hope</b>”.", "."]
    assert "2 of Hearts: “A <b>hope</b>”" in match.design.rulebook[-1].text
    with pytest.raises(InputError, match="two prompts for the Ace"):
        table(prompts=prompts[:1] * 2)


@pytest.mark.parametrize(
    ("changes", "sentence", "ends"),
    [
        ({}, "any 2 of Hearts is flipped,", False),
        ({"ending_suit": "a_villain"}, "any 2 of a Villain's suit is flipped,", True),
        ({"ending_suit": "any", "ending_from": 2}, "any 2 is flipped on turn 2 or later,", True),
        ({"ending_suit": "any", "ending_from": 3}, "any 2 is flipped on turn 3 or later,", False),
    ],
)
def test_w11_no_card_is_flipped_after_the_last(changes, sentence, ends):
    match = play(table(0, 3, ending_rank=2, **changes), "Flip", "Flip")
    assert sentence in match.design.rulebook[-1].text
    assert ("Flip a card" not in [match.name_move(move, "ABCD") for move in match.legal()]) == ends


def test_one_last_card_in_52_comes_halfway_through_the_deck():
    found = core.simulate(Design.of(GAME, {"ending_rank": "king", "turns": 60}), games=20_000).metrics
    assert found["turns_mean"].low < 26.5 < found["turns_mean"].high
    assert found["last_card_rate"].value == 1


def test_a_card_that_is_not_in_the_deck_gets_a_warning():
    design = Design.of(GAME, {"ending_rank": "king", "protagonist_cards": 12})
    assert design.params.warnings() == ["The deck has no King of Hearts, so it never ends the story."]
