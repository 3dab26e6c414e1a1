"""The solver and the deck-knowing search, against plain brute force."""

from collections import Counter
from functools import cache
from itertools import combinations, product
from math import floor, prod

import pytest

import core
from core.engine.contract.design import Design
from core.engine.playing.match import Match
from core.errors import InputError
from core.games.stressor import GAME
from core.games.stressor.bots.foresight import SAVED, fate_of_night
from core.games.stressor.rules.state import Phase
from tests.games.strategies import wander


def brute_force(p):
    """Expectimax, straight from the rules. A card is (good, value)."""
    values = [p.ace_value, *range(2, 11), *[p.face_value] * 4]
    cards = [(face % 4 < p.good_suits, values[face // 4]) for face, n in enumerate(p.copies) for _ in range(n)]
    deck = {card: n / len(cards) for card, n in Counter(cards).items()}
    points = range(p.turns, 0, -1) if p.hour_points == "usual" else [int(n) for n in p.hour_points.split(",")]

    def adding(hand, card):
        return tuple(sorted((*hand, card)))

    def without(hand, card):
        return hand[: hand.index(card)] + hand[hand.index(card) + 1 :]

    @cache
    def night(n, hand, tired):
        if n == p.nights:
            return 0
        if len(hand) < p.starting_hand:
            return sum(chance * night(n, adding(hand, card), tired) for card, chance in deck.items())
        return turn(n, 1, hand, tired)

    @cache
    def turn(n, t, hand, tired):
        if t > p.turns:
            return max(
                night(n + 1, kept, True) for size in range(p.carry_over + 1) for kept in combinations(hand, size)
            )
        return sum(
            prod(deck[card] for card in cards) * max(decide(n, t, adding(hand, card), tired) for card in cards)
            for cards in product(deck, repeat=p.turn_draw)
        )

    @cache
    def decide(n, t, hand, tired):
        tries = [
            replace(
                n,
                t,
                without(hand, card),
                tired,
                len(hand) - p.focus_counts,
                floor(p.multiplier * card[1]) + tired * p.tired_bonus,
            )
            for card in hand
            if card[0]
        ]
        return max([turn(n, t + 1, hand, tired), *tries])

    @cache
    def replace(n, t, hand, tired, left, room):
        if left == 0 and room >= 0:
            return points[t - 1] + night(n + 1, (), False)
        total = 0
        for drawn, chance in deck.items():
            full = adding(hand, drawn)
            options = [turn(n, t + 1, full, tired)]
            if left and not (p.bust_ends_attempt and room < 0):
                options += [
                    replace(n, t, without(full, c), tired, left - 1, max(-1, room - (0 if c[0] else c[1])))
                    for c in full
                ]
            total += chance * max(options)
        return total

    return night(0, (), False)


@pytest.mark.parametrize(
    "changes",
    [
        {"turns": 2, "nights": 2, "multiplier": 1},
        {"nights": 3, "tired_bonus": 4, "multiplier": 0.75},
        {"turn_draw": 2, "nights": 2, "bust_ends_attempt": True},
        {"starting_hand": 2, "carry_over": 2, "nights": 2, "focus_counts": True, "multiplier": 0.5},
        {"good_suits": 3, "ace_value": 15, "face_value": 1, "carry_over": 0, "multiplier": 5},
        {"deck": "J:0,5:0,joker:2,3C:3", "hour_points": "20,3", "turns": 2, "nights": 2, "multiplier": 1},
    ],
)
def test_the_solver_equals_brute_force(changes):
    design = Design.of(GAME, {"players": 1, "starting_hand": 1, "turns": 1, "nights": 1} | changes)
    exact = brute_force(design.params)
    assert core.solve(design).expected_score == pytest.approx(exact, abs=1e-9)
    played = {bot: core.simulate(design.seated(bot), games=20_000).metrics["score_mean"] for bot in ("solver", "eager")}
    assert played["solver"].high >= played["eager"].low
    assert played["solver"].value == pytest.approx(exact, rel=0.06)  # the real deck is not independent


def test_the_solver_bot_makes_legal_moves_and_ignores_hidden_cards():
    design = Design.of(GAME, {"turns": 2, "turn_draw": 2, "carry_over": 2, "tired_bonus": 2}, "solver")
    for match in wander(design, 1, 400):
        if not match.over:
            assert match.redealt(match.actor, 5).bot_move() == match.bot_move() in match.legal()


def test_a_design_too_large_to_solve_offers_search():
    with pytest.raises(InputError, match=r"too large to solve.*search"):
        core.solve(core.design("stressor", {"turns": 6, "players": 1}))


@pytest.mark.parametrize("changes", [{}, {"bust_ends_attempt": True}, {"turn_draw": 2}])
def test_knowing_the_deck_agrees_with_trying_everything(changes):
    def savable(match):
        if match.over or match.state.phase == Phase.CARRY:
            return match.state.race.scores[0] > 0
        return any(savable(match.fork().replay([move])) for move in match.legal())

    design = Design.of(GAME, {"players": 1, "nights": 1, "turns": 2, "starting_hand": 1, "multiplier": 1} | changes)
    fates = [(fate_of_night(match) == SAVED, savable(match)) for match in (Match(design, index=n) for n in range(150))]
    assert set(fates) == {(True, True), (False, False)}
