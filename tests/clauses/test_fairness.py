"""A rule that names no seat gives no seat an edge in a game that had none."""

import random
from dataclasses import replace

import numpy as np
import pytest

from core.engine.clauses.clause import Clause
from core.engine.contract.design import Design
from core.engine.playing.seating import Seating, named_rows
from core.errors import InputError
from core.registry import find_game
from tests.games.random_clauses import random_clause

GAMES, MOST_ERRORS = 1000, 4.5  # standard errors, which chance passes once in 150,000 tries
BY_LOT = {"name": "Lots", "when": "night_starts", "effect": "go_first"}
LEVEL = {  # games whose order of play is drawn by lot, with a bot, and the moments that several players share
    "stressor": (
        {"nights": 3, "clauses": [BY_LOT]},
        "eager",
        "hour_strikes night_starts night_ends stays_awake game_ends",
    ),
    "vesuvio": (
        {"turn_order": "random", "draft": "random", "max_rounds": 12},
        "veteran",
        "game_starts round_starts round_ends erupts escapes dies game_ends",
    ),
}
BY_SEAT = {"seat", "seats_before"}


def edge(name, clauses):
    """The furthest that a seat's wins or points lie from the table's average, in standard errors."""
    settings, bot, _ = LEVEL[name]
    design = Design.of(find_game(name), settings | {"clauses": [*settings.get("clauses", ()), *clauses]}, bot)
    games = named_rows(design.game, Seating(design).play(1, 0, GAMES))
    seats = [column[:, : design.params.seats] for column in (games.win, games.score)]
    gaps = np.hstack([each - each.mean(axis=1, keepdims=True) for each in seats])
    return float(np.max(np.abs(gaps.mean(axis=0)) / (gaps.std(axis=0) / GAMES**0.5 + 1e-9)))


def generated(name, seed):
    """Two rules, of which the first is at a moment that several players share."""
    dice, words = random.Random(seed), find_game(name).params().vocabulary()
    for keys in (LEVEL[name][2].split(), words.trigger):
        menu, clause = replace(words, triggers=tuple(words.trigger[key] for key in keys)), Clause()
        while not clause.when or clause.asks & BY_SEAT or not clause.amount:
            clause = random_clause(dice, menu, f"Rule {dice.randrange(10**6)}")
        yield clause


@pytest.mark.parametrize("name", LEVEL)
@pytest.mark.parametrize("seeds", [range(8), pytest.param(range(8, 300), marks=pytest.mark.slow)], ids=["some", "many"])
def test_a_generated_rule_favours_no_seat(name, seeds):
    edges = {}
    for seed in seeds:
        try:
            edges[seed] = edge(name, list(generated(name, seed)))
        except InputError:
            continue
    assert len(edges) > 0.7 * len(seeds)
    assert {seed: found for seed, found in edges.items() if found > MOST_ERRORS} == {}


@pytest.mark.parametrize(
    ("name", "when", "effect", "more"),
    [
        ("stressor", "night_ends", "steal_points", {"whom": "leader", "amount": 5}),
        ("stressor", "stays_awake", "give_points", {"whom": "next", "amount": 20}),
        ("stressor", "night_starts", "steal_cards", {"whom": "next", "amount": 5}),
        ("vesuvio", "round_ends", "give_best", {"whom": "next", "amount": 5}),
        ("vesuvio", "game_starts", "draw", {"amount": 5}),
    ],
)
def test_players_who_want_the_same_thing_have_equal_chances(name, when, effect, more):
    assert edge(name, [{"name": "Rule", "when": when, "effect": effect, **more}]) < MOST_ERRORS


@pytest.mark.parametrize("name", LEVEL)
def test_an_edge_is_noticed(name):
    first_seat = [{"fact": "seat", "value": 1}]
    rule = {"name": "Rule", "when": "game_ends", "effect": "gain_points", "amount": 3, "conditions": first_seat}
    assert edge(name, [rule]) > MOST_ERRORS
