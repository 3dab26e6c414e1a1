"""Which moves a player may make, and making one."""

from core.engine.clauses.firing import is_endless
from core.engine.contract.events import tell
from core.engine.contract.state import NOBODY, OVER, Moves, offer, offer_each, target_of, verb_of
from core.engine.machine.cardsets import first, rest
from core.engine.machine.compiled import called_from_python, compiled, inlined
from core.engine.machine.pointers import scratch
from core.games.vesuvio.rules.climbing import slide, slide_cost, slide_reach, start_step, step_cost
from core.games.vesuvio.rules.counts import count_choice
from core.games.vesuvio.rules.events import DraggedOn, Stopped
from core.games.vesuvio.rules.house.answering import happen
from core.games.vesuvio.rules.house.subjects import NOTHING
from core.games.vesuvio.rules.house.words import When
from core.games.vesuvio.rules.meddling import (
    cheer,
    hand_over,
    hinder,
    hinder_cost,
    may_cheer,
    may_hinder,
    may_sieve,
    sieve,
    sieve_cost,
)
from core.games.vesuvio.rules.mining import dig_cost, discard, has_pick, is_workable
from core.games.vesuvio.rules.pieces import may_enter, pay
from core.games.vesuvio.rules.setup import pick
from core.games.vesuvio.rules.special import may_take_special, special_cost, take_special
from core.games.vesuvio.rules.state import Geologist, Phase, Spent, Verb, VesuvioRules, VesuvioState
from core.games.vesuvio.rules.stones import Heap, nth_stone, size
from core.games.vesuvio.rules.turn import run_on

new_moves = scratch(Moves)


@compiled
def offer_stones(rules: VesuvioRules, moves: Moves, verb: int, stones: Heap) -> None:
    """One of each kind."""
    kind = NOBODY
    for n in range(size(stones)):
        stone = nth_stone(stones, n)
        if rules.kind[stone] != kind:
            kind = rules.kind[stone]
            offer(moves, verb, stone)


@compiled
def offer_actions(rules: VesuvioRules, state: VesuvioState, me: Geologist, moves: Moves) -> None:
    """A player with AP may dig, climb, slide, cheer, hinder, use the sieve, or stop (V5 to V12, V17)."""
    here = rules.board[me.square]
    if is_workable(rules, state, me.square):
        offer(moves, Verb.MINE, False)
        if has_pick(rules, state):
            offer(moves, Verb.MINE, True)
    for n in range(here.neighbour_count):
        square, is_below = here.neighbours[n], n >= here.above_count
        if may_enter(rules, state, me, square):
            offer(moves, Verb.STEP, square)
        if state.eruption_round and is_below and state.ap >= slide_cost(rules, state, me.square, False):
            for _ in range(slide_reach(rules, state, me.square, square)):
                offer(moves, Verb.SLIDE, square)
                square = rules.board[square].down
    for seat in range(rules.players):
        if may_cheer(rules, state, seat):
            offer(moves, Verb.CHEER, seat)
        if may_hinder(rules, state, seat):
            offer(moves, Verb.HINDER, seat)
        if may_sieve(rules, state, seat):
            offer(moves, Verb.SIEVE, seat)
    specials = rules.specials
    while specials:
        if may_take_special(rules, state, first(specials)):
            offer(moves, Verb.SPECIAL, first(specials))
        specials = rest(specials)
    offer(moves, Verb.END)


@compiled
def legal(rules: VesuvioRules, state: VesuvioState, moves: Moves) -> None:
    me = state.geologists[state.actor]
    if state.phase == Phase.ACT:
        offer_actions(rules, state, me, moves)
    elif state.phase == Phase.DRAFT:
        offer_each(moves, Verb.DRAFT, state.gear_left)
    elif state.phase == Phase.DISCARD:
        offer_stones(rules, moves, Verb.DISCARD, state.drawn)
    else:
        offer_stones(rules, moves, Verb.GIVE, me.stones)


@called_from_python
def cost_of(rules: VesuvioRules, state: VesuvioState, move: int) -> int:
    """What a move on offer would cost. A Cheer's cost is not known until the stone is handed over."""
    me, verb, target = state.geologists[state.actor], verb_of(move), target_of(move)
    if verb == Verb.STEP:
        return step_cost(rules, state, me.square, target, me.in_stride, False)
    if verb == Verb.MINE:
        return dig_cost(rules, state, me.square, bool(target), False)
    if verb == Verb.SLIDE:
        return slide_cost(rules, state, me.square, False)
    if verb == Verb.HINDER:
        return hinder_cost(rules, state, False)
    if verb == Verb.SIEVE:
        return sieve_cost(rules, state, False)
    return special_cost(rules, state, False) if verb == Verb.SPECIAL else 0


@compiled
def could_act(rules: VesuvioRules, state: VesuvioState, me: Geologist) -> bool:
    """Whether there is any move but to stop."""
    moves = new_moves()
    moves.length = 0
    offer_actions(rules, state, me, moves)
    return moves.length > 1


@compiled
def stop(rules: VesuvioRules, state: VesuvioState, me: Geologist) -> None:
    """Unspent AP are lost, or in the other reading saved for the next turn (V5). Gifted AP are always lost (V11)."""
    if not state.eruption_round or could_act(rules, state, me):
        count_choice(state)
    tell(state.log, Stopped(state.actor, state.ap, state.gifted))
    if not state.gifted:
        state.turn_is_on, state.ap_unspent = False, state.ap
        happen(rules, state, When.STOPS, state.actor, NOBODY, NOTHING)
    if rules.saves_ap and not state.gifted:
        me.saved, state.ap = me.saved + state.ap, 0
    else:
        pay(state, state.ap, Spent.UNSPENT)


@inlined
def act(rules: VesuvioRules, state: VesuvioState, me: Geologist, move: int) -> None:
    """Take an action. Any but a slope step breaks a pair of slope steps (V7), and any ends the chance to hinder."""
    verb, target, in_stride = verb_of(move), target_of(move), me.in_stride
    me.in_stride = state.just_arrived = False
    count_choice(state)
    if verb == Verb.STEP:
        me.task = move
        start_step(rules, state, me, target, in_stride)
    elif verb == Verb.MINE:
        me.task, me.mine = move, state.tiles[me.square]
        me.owed = dig_cost(rules, state, me.square, bool(target), True)
    elif verb == Verb.SLIDE:
        slide(rules, state, me, target)
    elif verb == Verb.CHEER:
        cheer(state, target)
    elif verb == Verb.HINDER:
        hinder(rules, state, target)
    elif verb == Verb.SIEVE:
        sieve(rules, state, target)
    else:
        take_special(rules, state, target)


@compiled
def apply(rules: VesuvioRules, state: VesuvioState, move: int) -> None:
    me, target = state.geologists[state.actor], target_of(move)
    if state.phase == Phase.ACT:
        if verb_of(move) == Verb.END:
            stop(rules, state, me)
        else:
            act(rules, state, me, move)
    elif state.phase == Phase.GIVE:
        hand_over(rules, state, target)
    elif state.phase == Phase.DISCARD:
        discard(rules, state, me, target)
    else:
        pick(rules, state, target)
    run_on(rules, state)
    if is_endless(rules.clauses, state.actor, state.moves_made):
        state.actor, state.stalled = OVER, True
        tell(state.log, DraggedOn(state.moves_made + 1))
