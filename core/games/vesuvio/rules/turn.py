"""The course of a game of Vesuvio: set-up (V3, V4), turns (V5, V6) and the end (V19, V20)."""

from core.engine.chance import add, derive, draw, draw_set, shuffle, start_pile
from core.engine.contract.state import NOBODY, OVER, Moves, checkpoint, offer, offer_each, target_of, tell, verb_of
from core.engine.machine.cardsets import count, first, holds, only, rest
from core.engine.machine.compiled import compiled, inlined
from core.games.vesuvio.rules.actions import (
    finds_stride,
    finish_dig,
    finish_step,
    hand_over,
    hinder,
    is_workable,
    keep_drawn,
    may_cheer,
    may_enter,
    may_hinder,
    may_sieve,
    sieve,
    slide,
    slide_reach,
    step_cost,
    stones_held,
)
from core.games.vesuvio.rules.eruption import advance_lava, wear_out_suit
from core.games.vesuvio.rules.state import Gear, Geologist, Happened, Phase, Status, Verb, VesuvioRules, VesuvioState

TILES, EQUIPMENT = 3, 4  # random streams; each stack's is its tier

# Set-up


@compiled
def equip(state: VesuvioState, seat: int, gear: int) -> None:
    state.geologists[seat].gear |= only(gear)
    state.gear_left &= ~only(gear)
    tell(state.log, Happened.EQUIPPED, seat, gear)


@compiled
def open_round(state: VesuvioState) -> None:
    state.round_number += 1
    tell(state.log, Happened.ROUND, NOBODY, state.round_number)


@compiled
def start_climbing(rules: VesuvioRules, state: VesuvioState) -> None:
    state.phase, state.actor, state.ap = Phase.ACT, 0, rules.action_points
    open_round(state)


@compiled
def setup(rules: VesuvioRules, state: VesuvioState) -> None:
    """V3 and V4."""
    chance, pile = state.chance, state.piles[0]  # the pile serves for the tiles and the equipment first
    start_pile(pile, derive(chance.key, TILES))
    for tile in range(5):
        add(pile, tile, rules.tile_counts[tile])
    for square in range(1, rules.square_count):
        state.tiles[square] = draw(chance, pile)
        state.layout_key ^= derive(square, state.tiles[square])
    shuffle(pile, 255, derive(chance.key, EQUIPMENT))
    for seat in range(rules.players):
        state.geologists[seat].denied = rules.denied[seat]
        for _ in range(2 * rules.equipment):
            gear = draw_set(chance, pile, 1)
            state.gear_left |= gear
            if rules.random_draft:
                equip(state, seat, first(gear))
    for tier in range(3):
        shuffle(state.piles[tier], rules.stacks[tier].stones, derive(chance.key, tier))
    state.phase = Phase.DRAFT
    if not state.gear_left:
        start_climbing(rules, state)


# The end


@compiled
def winners(rules: VesuvioRules, state: VesuvioState) -> int:
    """V19: most points among those who escaped, then fewest stones."""
    best, seats = -1000, 0
    for seat in range(rules.players):
        me = state.geologists[seat]
        standing = me.points * 1000 - stones_held(me)
        if me.status == Status.ESCAPED and standing >= best:
            best, seats = standing, only(seat) | (seats if standing == best else 0)
    return seats


@compiled
def note_standings(rules: VesuvioRules, state: VesuvioState) -> None:
    for seat in range(rules.players):
        me = state.geologists[seat]
        state.race.scores[seat] = 0 if me.status == Status.DEAD else me.points
    checkpoint(state.race, rules.players)


# Turns


@inlined
def in_play(rules: VesuvioRules, state: VesuvioState) -> int:
    seats = 0
    for seat in range(rules.players):
        seats |= (state.geologists[seat].status == Status.IN_PLAY) << seat
    return seats


@inlined
def begin_turn(rules: VesuvioRules, state: VesuvioState, seat: int) -> None:
    """V5: debt comes off first."""
    me = state.geologists[seat]
    paid = min(me.debt, rules.action_points)
    me.debt -= paid
    me.pockets_used &= not rules.pockets_each_turn
    state.actor, state.turn, state.ap = seat, seat, rules.action_points - paid
    state.has_cheered = state.just_arrived = False
    if paid and me.status == Status.IN_PLAY:
        tell(state.log, Happened.PAID_DEBT, seat, paid, me.debt)


@inlined
def pass_turn(rules: VesuvioRules, state: VesuvioState) -> None:
    """V5, V14, V19 and V20."""
    wear_out_suit(rules, state, state.turn)
    later = in_play(rules, state) & (-2 << state.turn)
    if not later:
        note_standings(rules, state)
        if not in_play(rules, state):
            state.actor = OVER
            tell(state.log, Happened.WON, NOBODY, winners(rules, state))
            return
        if not state.eruption_round and state.round_number == rules.max_rounds:
            state.actor = OVER
            tell(state.log, Happened.STALLED, NOBODY, state.total)
            return
        open_round(state)
    seat = first(later or in_play(rules, state))
    if state.eruption_round and (rules.lava_each_turn or not later):
        advance_lava(rules, state)
    begin_turn(rules, state, seat)


@inlined
def pay_for_task(rules: VesuvioRules, state: VesuvioState, me: Geologist) -> None:
    """V6: the result comes when it is paid."""
    paid = min(me.owed, state.ap)
    me.owed, state.ap = me.owed - paid, state.ap - paid
    if me.owed:
        tell(state.log, Happened.UNFINISHED, state.actor, me.task, paid, me.owed)
    elif verb_of(me.task) == Verb.STEP:
        finish_step(rules, state, me)
    else:
        finish_dig(rules, state, me)


@inlined
def run_on(rules: VesuvioRules, state: VesuvioState) -> None:
    """Do all that needs no decision."""
    while state.phase == Phase.ACT and state.actor != OVER:
        me = state.geologists[state.actor]
        if me.status == Status.IN_PLAY and state.ap:
            if not me.owed:
                return
            pay_for_task(rules, state, me)
        elif state.gifted:
            state.actor, state.ap, state.gifted, state.just_arrived = state.turn, state.cheerer_ap, False, False
        else:
            pass_turn(rules, state)


# Moves


@compiled
def offer_stones(rules: VesuvioRules, moves: Moves, verb: int, tier: int, stones: int) -> None:
    """One of each kind."""
    kind = -1
    while stones:
        if rules.stacks[tier].kind[first(stones)] != kind:
            kind = rules.stacks[tier].kind[first(stones)]
            offer(moves, verb, tier * 64 + first(stones))
        stones = rest(stones)


@compiled
def offer_actions(rules: VesuvioRules, state: VesuvioState, me: Geologist, moves: Moves) -> None:
    here = rules.board[me.square]
    if is_workable(rules, state, me.square):
        for with_pick in range(1 + holds(me.gear, Gear.MINING_PICK)):
            offer(moves, Verb.MINE, with_pick)
    for way in range(here.neighbour_count):
        square = here.neighbours[way]
        if may_enter(rules, state, me, square):
            offer(moves, Verb.STEP, square)
        if state.eruption_round and here.downhill[way]:
            for further in range(slide_reach(rules, state, me, me.square, square)):
                offer(moves, Verb.SLIDE, rules.board[square].down if further else square)
    for seat in range(rules.players):
        if may_cheer(rules, state, seat):
            offer(moves, Verb.CHEER, seat)
        if may_hinder(rules, state, seat):
            offer(moves, Verb.HINDER, seat)
        if may_sieve(rules, state, seat):
            offer(moves, Verb.SIEVE, seat)
    offer(moves, Verb.END)


@compiled
def legal(rules: VesuvioRules, state: VesuvioState, moves: Moves) -> None:
    me = state.geologists[state.actor]
    if state.phase == Phase.ACT:
        offer_actions(rules, state, me, moves)
    elif state.phase == Phase.DRAFT:
        offer_each(moves, Verb.DRAFT, state.gear_left)
    elif state.phase == Phase.DISCARD:
        offer_stones(rules, moves, Verb.DISCARD, rules.board[me.square].tier, state.drawn)
    else:
        for tier in range(3):
            offer_stones(rules, moves, Verb.GIVE, tier, me.stones[tier])


@inlined
def act(rules: VesuvioRules, state: VesuvioState, me: Geologist, move: int) -> None:
    verb, target, in_stride = verb_of(move), target_of(move), me.in_stride
    me.in_stride = state.just_arrived = False
    if verb == Verb.STEP:
        me.task, me.owed = move, step_cost(rules, state, me, me.square, target, in_stride)
        me.in_stride = finds_stride(rules, state, me, me.square, target, in_stride)
    elif verb == Verb.MINE:
        me.task, me.task_tile, me.owed = move, state.tiles[me.square], state.tiles[me.square] + target
    elif verb == Verb.SLIDE:
        slide(rules, state, me, target)
    elif verb == Verb.CHEER:
        tell(state.log, Happened.CHEERED, state.actor, target)
        state.phase, state.actor, state.has_cheered = Phase.GIVE, target, True
    elif verb == Verb.HINDER:
        hinder(state, target)
    elif verb == Verb.SIEVE:
        sieve(rules, state, target)
    else:
        tell(state.log, Happened.ENDED, state.actor, state.ap, state.gifted)
        state.ap, me.in_stride = 0, in_stride  # stopping is not an action, so the stride holds


@compiled
def apply(rules: VesuvioRules, state: VesuvioState, move: int) -> None:
    me, target = state.geologists[state.actor], target_of(move)
    if state.phase == Phase.ACT:
        act(rules, state, me, move)
    elif state.phase == Phase.GIVE:
        hand_over(rules, state, target)
    elif state.phase == Phase.DISCARD:
        state.drawn &= ~only(target & 63)
        state.discarded[target >> 6] |= only(target & 63)
        tell(state.log, Happened.DISCARDED, state.actor, target)
        keep_drawn(rules, state, me)
    else:
        equip(state, state.actor, target)
        state.actor = (2 * rules.players - count(state.gear_left)) % rules.players
        if not state.gear_left:
            start_climbing(rules, state)
    run_on(rules, state)
