"""Pig with a learner, which has no advisers."""

from dataclasses import replace

from core.engine.contract.learning import Learning, Sight
from core.engine.contract.state import Moves
from core.engine.machine.compiled import compiled
from core.engine.playing.bots import LEARNER
from tests.games.pig import GAME
from tests.games.pig.state import PigRules, PigState


@compiled
def observe(rules: PigRules, state: PigState, moves: Moves, sight: Sight) -> None:
    sight.facts[0] = state.at_stake
    sight.facts[1] = state.race.scores[state.actor]
    sight.facts[2] = state.race.scores[(state.actor + 1) % rules.players]


PIG = replace(GAME, bots=(*GAME.bots, LEARNER), learning=Learning(observe, lambda params: (3, 0)))
