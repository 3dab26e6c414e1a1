"""Whatever is chosen from the editor's menus, the clause makes sense."""

import random

import pytest

from core.engine.clauses import drafting, menus, sense
from core.engine.clauses.clause import Clause
from core.engine.clauses.english import sentence
from core.engine.clauses.house import HouseParams
from core.engine.contract.design import Design
from core.registry import find_game
from tests.games import pig
from tests.games.random_clauses import random_clause, with_random_clauses
from tests.games.strategies import GAMES


@pytest.mark.parametrize("game", [game for game in GAMES if issubclass(game.params, HouseParams)], ids=repr)
@pytest.mark.parametrize("held", [False, True])
def test_every_choice_from_a_menu_leaves_a_sound_clause(game, held):
    words, dice = game.params().vocabulary(), random.Random(0)
    clauses = [drafting.first_clause(kind, words, held) for kind in drafting.kinds_for(words, held)]
    for _ in range(30 if words.numbers else 0):
        clause = random_clause(dice, words)
        clause = clause.model_copy(update={"conditions": clause.conditions[:1]})
        field, menu = (
            ("number", drafting.numbers_for(words, held)) if clause.number else ("when", drafting.triggers_for(words))
        )
        clauses += [drafting.revised(clause, words, **{field: key}) for key in menu]
    for clause in clauses:
        sense.check_clause(clause, words, held)
        assert sentence(clause, words, held).endswith(".")


def test_a_new_moment_keeps_what_still_makes_sense():
    params = Design.of(pig.GAME).with_idea("lucky-six").changed({"lucky_six.amount": 9}).params
    words = params.vocabulary()
    moved = drafting.revised(params.clauses[0], words, when="banks")
    assert sentence(moved, words) == "When a player banks, they gain 9 points."
    assert drafting.revised(moved, words, effect="raise_goal").amount == 3
    assert drafting.free_name(params, "lucky SIX") == "lucky SIX 2"


def every_menu(clause, words, held):
    yield from (
        menus.counts(clause, words, held),
        *(menus.conditions(clause, words, held, each) for each in clause.conditions),
    )
    if clause.number:
        yield menus.numbers(words, held)
    else:
        yield from (menus.moments(words, held), menus.effects(clause, words, held), menus.whom(clause, words, held))


@pytest.mark.parametrize("name", ["stressor", "vesuvio"])
def test_the_menus_hold_any_rule_as_it_is_and_no_two_options_read_alike(name):
    for seed in range(40):
        params = with_random_clauses(Design.of(find_game(name)), seed).params
        words = params.vocabulary()
        for held, clause in ((entry.held, each) for entry in params.entries for each in entry.rows.values()):
            assert drafting.revised(clause, words, **dict(clause)) == clause
            offered = list(every_menu(clause, words, held))
            assert all(len({option.label for option in menu.values()}) == len(menu) for menu in offered)
            chosen = {clause.number or clause.when, clause.effect, clause.per, *map(menus.option_of, clause.conditions)}
            assert chosen <= {key for menu in offered for key in menu}


def test_what_can_never_matter_is_not_offered_and_gives_way():
    words = find_game("vesuvio").params().vocabulary()
    clause = Clause(when="turn_starts", effect="gain_ap", conditions=[{"fact": "ap"}, {"fact": "stones"}])
    moved = drafting.revised(clause, words, when="game_ends")
    assert sentence(moved, words) == "When the game ends, for each player, if they hold no stones, they gain 1 point."
    assert "gain_ap" not in menus.effects(moved, words, False)
    assert "ap" not in menus.conditions(moved, words, False, moved.conditions[0])
    assert "self" not in menus.whom(drafting.revised(clause, words, when="escapes"), words, False)
