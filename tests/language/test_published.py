"""Pages against results that others have published, and against the built-in Stressor."""

from dataclasses import replace
from fractions import Fraction
from typing import Annotated

import numpy as np
import pytest

import core
from core.engine.contract.bots import Bot
from core.engine.contract.design import Design
from core.engine.contract.state import Moves, Player, Rules, State, move_of
from core.engine.machine.compiled import FloatRows, compiled
from core.engine.machine.pointers import reader
from core.engine.machine.records import Byte, Record, address, raw
from core.engine.playing import loops
from core.engine.playing.match import Match
from core.engine.playing.seating import Seating, named_rows
from core.language.running.records import PageRules, PageState
from core.language.templates import find_template
from tests.language.pages import choose, design, options, stored, template


def near(estimate, published):
    """Within about four standard errors."""
    return abs(estimate.value - published) <= estimate.high - estimate.low


@pytest.mark.parametrize(("players", "points"), [(2, 42), (3, 26.923)])
def test_goofspiel_at_random(players, points):
    found = core.simulate(stored("goofspiel", players=players), games=10_000).metrics["score_mean"]
    assert near(found, points) and found.high - found.low < 0.2


def test_a_blackjack_dealer_busts():
    found = core.simulate(stored("blackjack-dealer"), games=400_000).metrics["bust"]
    assert near(found, 0.2816) and found.high - found.low < 0.003


def test_kuhn_poker_in_equilibrium_costs_the_first_player_an_eighteenth():
    third = Fraction(1, 3)
    bets, calls = {"Jack": third, "Queen": 0, "King": 1}, [{"Queen": 2 * third}, {"Queen": third}]

    def cards(match):
        return tuple(seat.piles[0].pieces[0].label for seat in match.view().seats)

    def worth(match):
        if match.over:
            return match.result().score[0]
        card, (meek, bold) = cards(match)[match.actor], options(match)
        chance = bets[card] if bold == "Bet" else calls[match.actor].get(card, card == "King")
        return chance * worth(choose(match.fork(), bold)) + (1 - chance) * worth(choose(match.fork(), meek))

    deals = {cards(match): match for match in (Match(template("kuhn-poker", hands=1), seed) for seed in range(40))}
    assert len(deals) == 6 and sum(map(worth, deals.values())) / 6 == Fraction(-1, 18)
    assert near(
        core.simulate(template("kuhn-poker", "bluffer", hands=1), games=100_000).metrics["score_mean_seat_1"], -1 / 18
    )


def test_shut_the_box_under_best_play():
    """Exactly, over every position that the page can reach, with each roll turned into a choice to be averaged."""
    text = find_template("shut-the-box").text.replace("roll(6) + roll(6)", "player.choose(range(2, 13))")
    first = Match(design(text.replace("roll(6)", "player.choose(range(1, 7))")))
    one_die = choose(first.fork(), "9", "9", "8", "8", "7", "7", "11", "6", "5", "4", "4", "One die").state.place
    ways = {first.state.place: [6 - abs(total - 7) for total in range(2, 13)], one_die: [1] * 6}
    memory, known = raw(first.state)[: first.rules.state_size], {}
    rules, state, cells, moves = Rules.within(first.rules), State.within(first.state), first.state.cells, Moves.new()
    box, box_size = cells[first.rules.order :], first.rules.starts + 2

    def after_each_move():
        loops.list_moves(rules, state, moves)
        before = memory.copy()
        for move in moves.offered[: moves.length].tolist():
            memory[:] = before
            loops.make_move(rules, state, move)
            yield chance()

    def chance():
        if first.over:
            return first.state.winners
        if (place := first.state.place) not in ways:
            return max(after_each_move())
        if (key := (place, bytes(box[: cells[box_size]]))) not in known:
            known[key] = np.average(list(after_each_move()), weights=ways[place])
        return known[key]

    assert chance() == pytest.approx(0.09761, abs=5e-6)


GOAL = 100


class Holding(Record):
    at: Annotated[list[Byte], GOAL**3]  # by own score, the rival's and the pot


holding_at = reader(Holding)


@compiled
def solve_pig(wins: FloatRows, holding: Holding) -> None:
    """Value iteration, from the highest scores down. `wins` is by both scores, and then by the pot."""
    for total in range(2 * GOAL - 2, -1, -1):
        for _ in range(60):
            for own in range(max(0, total - GOAL + 1), min(total, GOAL - 1) + 1):
                rival = total - own
                for pot in range(GOAL - own - 1, -1, -1):
                    rolling = 1 - wins[rival * GOAL + own, 0]
                    for die in range(2, 7):
                        rolling += 1 if own + pot + die >= GOAL else wins[own * GOAL + rival, pot + die]
                    held = 1 - wins[rival * GOAL + own + pot, 0]
                    wins[own * GOAL + rival, pot] = max(rolling / 6, held)
                    holding.at[(own * GOAL + rival) * GOAL + pot] = held > rolling / 6


@compiled
def best_at_pig(rules: PageRules, state: PageState, player: Player, luck: int) -> int:
    own, rival, pot = (
        state.cells[rules.scores + state.actor],
        state.cells[rules.scores + 1 - state.actor],
        state.cells[1],
    )
    return move_of(1 if own + pot >= GOAL else holding_at(player.prepared).at[(own * GOAL + rival) * GOAL + pot])


@pytest.mark.parametrize("games", [100_000, pytest.param(4_000_000, marks=pytest.mark.slow)])
def test_pig_under_best_play(games):
    wins, holding, game = np.zeros((GOAL * GOAL, GOAL)), Holding.new(), stored("pig").game
    solve_pig(wins, holding)
    assert wins[0, 0] == pytest.approx(0.5306, abs=5e-5)
    table = Seating(Design.of(replace(game, bots=(*game.bots, Bot("best", "", best_at_pig))), bots="best"))
    table.seats.players[0].prepared = table.seats.players[1].prepared = address(holding)
    batches = (table.play(0, start, start + 20_000) for start in range(0, games, 20_000))
    won = sum((named_rows(game, rows).win[:, 0] > 0).sum() for rows in batches)
    assert won / games == pytest.approx(0.5306, abs=1.5 / games**0.5)


@pytest.mark.parametrize("games", [1_500, pytest.param(60_000, marks=pytest.mark.slow)])
def test_stressor_as_a_page_agrees_with_the_built_in_game(games):
    ours = core.simulate(stored("stressor", "eager"), games=games).metrics
    built_in = core.simulate(core.design("stressor", bots="eager"), games=10 * games).metrics
    for name in ("score_mean", "sleep_rate", "tie_rate", "win_share_seat_1", "margin_mean", "lead_changes_mean"):
        assert near(ours[name], built_in[name].value), name
