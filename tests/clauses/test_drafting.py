"""Whatever is chosen from the editor's menus, the clause makes sense."""

import random

import pytest

from core.engine.clauses import drafting, sense
from core.engine.clauses.english import sentence
from core.engine.clauses.house import HouseParams
from core.engine.contract.design import Design
from tests.games import pig
from tests.games.random_clauses import random_clause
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
