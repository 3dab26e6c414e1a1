"""Play solo games, and note at each choice what the solver thinks of the obvious move, which is `eager`'s."""

from typing import Annotated, Any, cast

import numpy as np

from core.engine.chance import derive
from core.engine.contract.design import Design
from core.engine.contract.state import OVER, Player, move_of
from core.engine.machine.cardsets import common, without
from core.engine.machine.compiled import called_from_python, compiled, loaded
from core.engine.machine.pointers import call
from core.engine.machine.records import Record
from core.engine.playing.loops import one_move
from core.engine.playing.seating import Seating, rules_for
from core.games.stressor.bots.cheap import eager
from core.games.stressor.bots.policy import STEPS_PER_UNIT, Policy, policy_at, solver, worth
from core.games.stressor.rules.params import MAX_NIGHTS, MAX_TURNS
from core.games.stressor.rules.state import Phase, StressorRules, StressorState, Verb
from core.games.stressor.rules.values import highest

BATCH = 50  # games
MOST_MOVES = MAX_NIGHTS * MAX_TURNS * 14  # in a solo game


class Choice(Record):
    game: int
    night: int
    turn: int
    phase: int
    obvious: int  # a move
    best: int
    loss: float  # in points, by making the obvious move
    best_focus: int  # the value of the best good thought in hand, before an attempt; otherwise 0
    gain: float  # in points, by trying rather than waiting


class Sheet(Record):
    blank: StressorState
    state: StressorState
    length: int
    choices: Annotated[list[Choice], BATCH * MOST_MOVES]


@compiled
def gain_by_trying(rules: StressorRules, state: StressorState, policy: Policy, good: int) -> float:
    best = 0
    while good:
        card = highest(rules, good)
        best, good = max(best, worth(rules, state, policy, move_of(Verb.FOCUS, card))), without(good, card)
    return (best - worth(rules, state, policy, move_of(Verb.WAIT))) * policy.unit / STEPS_PER_UNIT


@called_from_python
def note_games(
    rules: StressorRules, simple: Player, best: Player, obviously: bool, seed: int, start: int, sheet: Sheet
) -> None:
    policy, state, sheet.length = policy_at(best.prepared), sheet.state, 0
    for game in range(start, start + BATCH):
        sheet.state = sheet.blank
        state.chance.key = derive(seed, game)
        call(rules.setup, (rules, state))
        while state.actor != OVER:
            choice, good = sheet.choices[sheet.length], common(state.sleepers[0].hand, rules.good)
            choice.game, choice.night, choice.turn, choice.phase = game, state.night, state.turn, state.phase
            choice.obvious, choice.best = eager(rules, state, simple, 0), solver(rules, state, best, 0)
            lost = worth(rules, state, policy, choice.best) - worth(rules, state, policy, choice.obvious)
            choice.loss, choice.best_focus = lost * policy.unit / STEPS_PER_UNIT, 0
            if state.phase == Phase.DECIDE and good:
                choice.best_focus = rules.value[highest(rules, good)]
                choice.gain = gain_by_trying(rules, state, policy, good)
            sheet.length += 1
            one_move(rules, state, choice.obvious if obviously else choice.best)


class Survey:
    def __init__(self, design: Design, seed: int) -> None:
        solo = design.changed({"players": 1})
        self._simple, self._best = Seating(solo.seated("eager")), Seating(solo.seated("solver"))
        self._rules, self._seed, self._sheet = cast(StressorRules, rules_for(solo.game, solo.params)), seed, Sheet.new()

    def batch(self, number: int, obviously: bool) -> np.ndarray[Any, Any]:
        """The `Choice`s in BATCH games, played with the obvious moves or with the best."""
        simple, best, sheet = self._simple.seats.players[0], self._best.seats.players[0], self._sheet
        loaded(note_games)(self._rules, simple, best, obviously, self._seed, number * BATCH, sheet)
        return np.array(sheet.choices[: sheet.length])
