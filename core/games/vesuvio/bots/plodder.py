"""Vesuvio's reference bot, and the small choices that every bot makes alike."""

from core.engine.chance import any_of
from core.engine.contract.state import Player, move_of
from core.engine.machine.cardsets import first, rest
from core.engine.machine.compiled import compiled
from core.games.vesuvio.rules.actions import is_workable, may_enter, worth
from core.games.vesuvio.rules.state import Phase, Verb, VesuvioRules, VesuvioState


@compiled
def part_with_worst(rules: VesuvioRules, state: VesuvioState) -> int:
    """Hand over or discard the stone of least value."""
    me, giving, least, found = state.geologists[state.actor], state.phase == Phase.GIVE, 1000, 0
    for tier in range(3):
        stones = me.stones[tier] if giving else state.drawn * (rules.board[me.square].tier == tier)
        while stones:
            stone, stones = tier * 64 + first(stones), rest(stones)
            if worth(rules, stone) < least:
                least, found = worth(rules, stone), stone
    return move_of(Verb.GIVE if giving else Verb.DISCARD, found)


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
