"""Vesuvio's reference bot, and the small choices that every bot makes alike."""

from core.engine.chance import any_of
from core.engine.contract.state import Player, move_of
from core.engine.machine.compiled import compiled
from core.games.vesuvio.rules.mining import is_workable
from core.games.vesuvio.rules.pieces import may_enter, worst_stone
from core.games.vesuvio.rules.state import Phase, Verb, VesuvioRules, VesuvioState


@compiled
def part_with_worst(rules: VesuvioRules, state: VesuvioState) -> int:
    """Hand over or discard the stone of least value."""
    if state.phase == Phase.GIVE:
        return move_of(Verb.GIVE, worst_stone(rules, state.geologists[state.actor].stones))
    return move_of(Verb.DISCARD, worst_stone(rules, state.drawn))


@compiled
def plodder(rules: VesuvioRules, state: VesuvioState, player: Player, luck: int) -> int:
    if state.phase == Phase.DRAFT:
        return move_of(Verb.DRAFT, any_of(state.gear_left, luck))
    if state.phase != Phase.ACT:
        return part_with_worst(rules, state)
    me = state.geologists[state.actor]
    if not state.eruption_round and is_workable(rules, state, me.square):
        return move_of(Verb.MINE)
    square = rules.board[me.square].down if state.eruption_round else rules.board[me.square].up
    if square != me.square and may_enter(rules, state, me, square):
        return move_of(Verb.STEP, square)
    return move_of(Verb.END)
