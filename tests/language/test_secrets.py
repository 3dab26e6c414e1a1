"""What a seat may not see is absent from its view, its log, its bots and its guesses."""

import pytest

import core
from core.engine.contract.game import ONLOOKER
from core.engine.playing.match import Match
from tests.language.pages import choose, design, log, options, page, start, stored

TOP = """
table.deck = pile(cards(value=range(1, 7)), seen_by=NOBODY)
table.open = pile()
table.pot = counter()
each.hand = pile(seen_by=OWNER)
each.down = pile(seen_by=NOBODY)
each.cup = pile(dice(1), seen_by=OWNER)
each.bid = counter(seen_by=OWNER)
each.sign = marker(seen_by=OWNER)
"""
DEAL = "ann, bo = everybody\ntable.deck.deal(each.hand, 2)\n"


def labels(pile):
    return tuple(piece and piece.label for piece in pile.pieces)


def guesses(match, read):
    return {read(match.redealt(match.actor, key)) for key in range(60)}


def endings(match):
    """Ann's score in the games that Bo might imagine."""
    return [choose(match.redealt(1, key), "Go").result().score[0] for key in range(40)]


@pytest.mark.parametrize(
    ("secret", "scored", "one", "other"),
    [
        ("card = ann.pick(ann.hand)", "card.value", "6", "4"),
        ("ann.pick(ann.hand).move(ann.down)", "ann.down.top.value", "6", "4"),
        ("ann.bid = ann.choose(range(3))", "ann.bid", "0", "2"),
        ('ann.sign = ann.choose("Rock", "Paper")', 'ann.sign == "Rock"', "Rock", "Paper"),
    ],
)
def test_a_secret_choice_leaves_no_trace(secret, scored, one, other):
    body = f'{DEAL}{secret}\nbo.choose("Go")\nann.score = {scored}'
    first, second = (choose(start(body, TOP), name) for name in (one, other))
    for viewer in (1, ONLOOKER):
        assert first.view(viewer) == second.view(viewer) and log(first, viewer) == log(second, viewer)
    assert log(first, 0) != log(second, 0)
    assert set(endings(first)) == set(endings(second)) and len(set(endings(first))) > 1


def test_a_guess_changes_only_what_was_shuffled_and_not_seen_since():
    body = "ann, bo = everybody\ntable.deck.deal(ann.down)\ntable.deck.shuffle()\ntable.deck.deal(each.hand)\n"
    match = start(body + "bo.look(table.deck.top)\nbo.choose(1)", TOP)
    real = match.view()
    seen = {*labels(real.seats[1].piles[0]), labels(real.table.piles[0])[-1]}
    assert guesses(match, lambda guess: labels(guess.view().seats[0].piles[1])) == {("6",)}
    assert guesses(match, lambda guess: labels(guess.view().seats[0].piles[0])[0]) == set("12345") - seen
    assert labels(match.view(1).table.piles[0])[-1] in seen and not any(labels(match.view(0).table.piles[0]))


def test_hidden_dice_and_rolls_are_rolled_again():
    for secret, scored in (("ann.cup.roll()", "sum(ann.cup)"), ("ann.bid = roll(6)", "ann.bid")):
        games = [start(f'{DEAL}{secret}\nbo.choose("Go")\nann.score = {scored}', TOP, seed=seed) for seed in range(5)]
        assert all(game.view(1) == games[0].view(1) and log(game, 1) == log(games[0], 1) for game in games)
        assert all(endings(game) == endings(games[0]) for game in games) and len(set(endings(games[0]))) == 6


def test_a_card_taken_blind_is_neither_named_nor_foreseen():
    games = [start(DEAL + "bo.score = bo.pick(ann.hand).move(bo.hand).value", TOP, seed=seed) for seed in range(20)]
    assert {(*options(game), *game.legal()) for game in games} == {("Hidden card 1", "Hidden card 2", 0, 256)}
    assert {choose(game, "Hidden card 1").result().score[1] for game in games} == {4, 6}


def test_together_nobody_sees_anything_until_all_have_chosen():
    body = (
        "for p in together():\n    table.pot += p.choose(range(1 + table.pot, 4))\n    p.pick(p.hand).move(p.left.hand)"
    )
    first, second = choose(start(DEAL + body, TOP), "1", "6"), choose(start(DEAL + body, TOP), "3", "4")
    assert first.view(1) == second.view(1) and log(first, 1) == log(second, 1) and options(second) == ["1", "2", "3"]
    assert first.view(ONLOOKER) == second.view(ONLOOKER) and second.view(0).table.counters[0].value == 3
    assert first.redealt(1, 5).view() == second.redealt(1, 5).view()
    assert choose(second.redealt(1, 5), "2", "5").actor == 0  # who chooses again
    end = choose(second, "2", "5").view()
    assert end.table.counters[0].value == 5 and [labels(seat.piles[0]) for seat in end.seats] == [
        ("6", "5"),
        ("3", "4"),
    ]


def test_face_down_cards_stay_down_where_the_whole_table_shares_one_view():
    top = "table.deck = pile(cards(value=[7, 8]), seen_by=NOBODY)\ntable.box = pile(seen_by=NOBODY)"
    match = start("table.deck.deal(table.box)\neverybody[0].choose(1)", top)
    assert not match.game.secrets and [labels(pile) for pile in match.view().table.piles] == [(None,), (None,)]
    assert log(match) == ["From the deck, a card goes to the box."]
    assert design(page("pass", "players = setting(1, 1, 3)\neach.hand = pile(seen_by=OWNER)")).game.secrets


def test_a_bot_that_peeks_sees_only_a_guess():
    body = "table.deck.shuffle()\np = everybody[0]\np.score = p.choose(range(1, 7)) == table.deck.top.value"
    text = page(body, TOP, "@bot\ndef cheat(player):\n    return table.deck.top.value")
    for bot, games in (("cheat", 3000), ("search:budget=30", 300)):
        found = core.simulate(design(text, bot), games=games).metrics["score_mean_seat_1"]
        assert abs(found.value - 1 / 6) < found.high - found.low


@pytest.mark.parametrize("bot", ["search:budget=30", "learner"])
def test_the_second_bidder_at_goofspiel_cannot_answer_the_first(bot):
    game = Match(stored("goofspiel", bot, ranks=4))
    assert len({choose(game.fork(), name).bot_move() for name in options(game)}) == 1
