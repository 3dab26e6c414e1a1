"""The dice game Pig, added by following docs/adding-a-game.md.

Roll to build up points, and hold to bank them. A 1 loses them.
"""

from core.engine.chance import below, derive
from core.engine.contract.bots import RANDOM, SEARCH, Bot, Option
from core.engine.contract.game import Game, Line, Thinking
from core.engine.contract.metrics import SCORE_MEAN, seat_metrics
from core.engine.contract.params import Params, setting
from core.engine.contract.state import (
    OVER,
    Moves,
    Player,
    Result,
    Rules,
    State,
    checkpoint,
    declare,
    move_of,
    offer,
    tell,
    verb_of,
)
from core.engine.machine.compiled import compiled
from core.engine.machine.records import plain

ROLL, HOLD = 0, 1  # verbs, and kinds of event too


class PigParams(Params):
    players: int = setting(2, "Players", "How many play.", rule="P1", group="Pig", low=1, high=4)
    goal: int = setting(50, "Goal", "The score that wins.", rule="P2", group="Pig", low=5, high=100)


class PigRules(Rules):
    goal: int


class PigState(State):
    at_stake: int
    rolls: int


def build_rules(params: PigParams) -> PigRules:
    rules = PigRules.new()
    rules.goal = params.goal
    return rules


@compiled
def setup(rules: PigRules, state: PigState) -> None:
    state.actor = 0


@compiled
def legal(rules: PigRules, state: PigState, moves: Moves) -> None:
    offer(moves, ROLL)
    if state.at_stake:
        offer(moves, HOLD)


@compiled
def apply(rules: PigRules, state: PigState, move: int) -> None:
    seat = state.actor
    if verb_of(move) == ROLL:
        die = 1 + below(derive(state.chance.key, state.rolls), 6)
        state.rolls, state.at_stake = state.rolls + 1, 0 if die == 1 else state.at_stake + die
        tell(state.log, ROLL, seat, die)
    else:
        tell(state.log, HOLD, seat, state.at_stake)
        state.race.scores[seat], state.at_stake = state.race.scores[seat] + state.at_stake, 0
        checkpoint(state.race, rules.players)
    if not state.at_stake:
        state.actor = OVER if state.race.scores[seat] >= rules.goal else (seat + 1) % rules.players


@compiled
def redeal(rules: PigRules, state: PigState, seat: int) -> None:
    """Only future rolls are hidden, and the engine has already replaced the key that they come from."""


@compiled
def tally(rules: PigRules, state: PigState, result: Result) -> None:
    declare(state.race, result, rules.players, state.race.leaders)


@compiled
def holder(rules: PigRules, state: PigState, player: Player, luck: int) -> int:
    enough = min(player.options[0], rules.goal - state.race.scores[state.actor])
    return move_of(HOLD if state.at_stake >= enough else ROLL)


GAME = Game(
    name="pig",
    title="Pig",
    module=__name__,
    rules_version=1,
    params=PigParams,
    state=PigState,
    result=Result,
    build_rules=build_rules,
    setup=setup,
    legal=legal,
    apply=apply,
    redeal=redeal,
    tally=tally,
    view=lambda rules, state, viewer: (plain(state).race.scores, int(state.at_stake), int(state.actor)),
    narrate=lambda params, event, voice: Line(
        f"{voice.names[event.seat]} {('rolls', 'banks')[event.kind]} {event.a}.", "P1"
    ),
    name_move=lambda params, rules, state, move, names: "Hold" if move else "Roll",
    bots=(Bot("holder", "Holds at a set number.", holder, (Option("at", "Holds at", 10, 1, 100),)), SEARCH, RANDOM),
    thinking=Thinking(("holder", "holder:at=20"), point_worth=0.0),
    metrics=lambda params: [SCORE_MEAN, *seat_metrics(params.players)],
)
