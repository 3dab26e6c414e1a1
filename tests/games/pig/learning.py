"""Pig with a learner, which has no advisers."""

from dataclasses import replace

from core.authoring import LEARNER, Learning, Moves, Sight, compiled
from tests.games.pig import GAME
from tests.games.pig.state import PigRules, PigState


@compiled
def observe(rules: PigRules, state: PigState, moves: Moves, sight: Sight) -> None:
    sight.facts[0] = state.at_stake
    sight.facts[1] = state.race.scores[state.actor]
    sight.facts[2] = state.race.scores[(state.actor + 1) % rules.players]


PIG = replace(GAME, bots=(*GAME.bots, LEARNER), learning=Learning(observe, lambda params: (3, 0)))
