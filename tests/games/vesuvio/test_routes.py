"""The bots' short cut, of adding each game's rifts to one survey, changes none of their moves."""

import numpy as np
import pytest

from core.engine.contract.design import Design
from core.engine.contract.state import Rules
from core.engine.machine.records import clone
from core.engine.playing.seating import Seating, rules_for
from core.games.vesuvio import GAME

LADEN = {"fact": "stones", "test": "at_least", "value": 3}
HEAVY = {"name": "Heavy", "number": "step_cost", "change": "more", "conditions": [LADEN]}
ROUGH = {"rifts": 18, "slopes": "2-9:3,6-20:5,14-33:4", "slide_reach": 3}


@pytest.mark.parametrize(
    "changes",
    [
        {},
        {"rift_charged": "entering"},
        {"stones_drop_on": "any_descent"},
        {"handicap": "slopes"},
        {"clauses": [HEAVY]},
    ],
    ids=str,
)
def test_a_patched_survey_plays_as_a_fresh_one(changes):
    design = Design.of(GAME, ROUGH | changes, "mixed")
    thorough, rules = Seating(design), clone(rules_for(GAME, design.params))
    assert not rules.tastes.fickle_rows
    rules.tastes.fickle_rows, thorough.rules = 1, Rules.within(rules)
    assert np.array_equal(Seating(design).play(0, 0, 500), thorough.play(0, 0, 500))
