"""What a geologist can do, what it costs, and what comes of it: V6 to V12, and V17."""

from core.engine.chance import below, derive, draw_set, left
from core.engine.contract.state import target_of, tell
from core.engine.machine.cardsets import count, first, holds, nth, only, rest
from core.engine.machine.compiled import called_from_python, compiled, inlined
from core.games.vesuvio.rules.eruption import add_to_total, escape_if_home, is_lava
from core.games.vesuvio.rules.state import (
    BASE_CAMP,
    DIRT,
    RED,
    RIFT,
    Denied,
    Gear,
    Geologist,
    Happened,
    Phase,
    Status,
    Suit,
    VesuvioRules,
    VesuvioState,
)

LOSSES = 16  # the first of the random streams for stones lost, one for each seat

# Stones


@inlined
def worth(rules: VesuvioRules, stone: int) -> int:
    return rules.stacks[stone >> 6].worth[stone & 63]


@compiled
def stones_held(me: Geologist) -> int:
    return count(me.stones[0]) + count(me.stones[1]) + count(me.stones[2])


@compiled
def gain(rules: VesuvioRules, me: Geologist, stone: int) -> None:
    me.stones[stone >> 6] |= only(stone & 63)
    me.points += worth(rules, stone)


@compiled
def lose(rules: VesuvioRules, me: Geologist, stone: int) -> None:
    me.stones[stone >> 6] &= ~only(stone & 63)
    me.points -= worth(rules, stone)


@compiled
def lose_at_random(rules: VesuvioRules, state: VesuvioState, seat: int) -> int:
    me, tier = state.geologists[seat], 0
    place = below(derive(derive(state.chance.key, LOSSES + seat), me.losses), stones_held(me))
    while place >= count(me.stones[tier]):
        place, tier = place - count(me.stones[tier]), tier + 1
    stone = tier * 64 + nth(me.stones[tier], place)
    me.losses += 1
    lose(rules, me, stone)
    return stone


# Climbing


@inlined
def tile_at(rules: VesuvioRules, state: VesuvioState, square: int) -> int:
    """V15: lava removes the tile."""
    return DIRT if is_lava(rules, state, square) else state.tiles[square]


@inlined
def is_denied(rules: VesuvioRules, me: Geologist, square: int) -> bool:
    place = rules.board[square]
    return ((me.denied == Denied.SLOPES) & place.on_slope) | ((me.denied == Denied.RED) & (place.tier == RED))


@called_from_python
def may_enter(rules: VesuvioRules, state: VesuvioState, me: Geologist, square: int) -> bool:
    """V15 and V16."""
    return (not is_lava(rules, state, square) or me.suit == Suit.WORKING) and not is_denied(rules, me, square)


@inlined
def pays_for_rift(rules: VesuvioRules, state: VesuvioState, start: int, end: int) -> bool:
    return tile_at(rules, state, end if rules.rift_on_entering else start) == RIFT


@called_from_python
def step_cost(rules: VesuvioRules, state: VesuvioState, me: Geologist, start: int, end: int, in_stride: bool) -> int:
    """V7 and V8."""
    if pays_for_rift(rules, state, start, end):
        return rules.rift_cost - holds(me.gear, Gear.POLE)
    return 2 if rules.board[end].on_slope and not in_stride else 1


@inlined
def finds_stride(
    rules: VesuvioRules, state: VesuvioState, me: Geologist, start: int, end: int, in_stride: bool
) -> bool:
    """V7: whether this step is the first of an ice pick's pair."""
    full_price = holds(me.gear, Gear.ICE_PICK) and rules.board[end].on_slope and not in_stride
    return full_price and not pays_for_rift(rules, state, start, end)


@inlined
def arrive(rules: VesuvioRules, state: VesuvioState, me: Geologist, square: int) -> None:
    me.square, me.height, state.just_arrived = square, max(me.height, rules.board[square].height), True
    state.visited[square // 30] |= 1 << (square % 30)
    escape_if_home(state, state.actor)


@inlined
def finish_step(rules: VesuvioRules, state: VesuvioState, me: Geologist) -> None:
    """V6."""
    square = target_of(me.task)
    if may_enter(rules, state, me, square):
        tell(state.log, Happened.STEPPED, state.actor, square, me.square)
        arrive(rules, state, me, square)
    else:
        me.in_stride = False
        tell(state.log, Happened.STEP_LOST, state.actor, square)


@compiled
def slide_reach(rules: VesuvioRules, state: VesuvioState, me: Geologist, start: int, onto: int) -> int:
    """V17: how many squares, 0 to 2, a slide may go from `start` by way of its downhill neighbour `onto`."""
    for reach in range(2):
        blocked = tile_at(rules, state, start) == RIFT or pays_for_rift(rules, state, start, onto)
        if blocked or not rules.board[onto].on_slope or not may_enter(rules, state, me, onto):
            return reach
        start, onto = onto, rules.board[onto].down
    return 2


@compiled
def slide(rules: VesuvioRules, state: VesuvioState, me: Geologist, square: int) -> None:
    """V17."""
    state.ap -= 1
    tell(state.log, Happened.SLID, state.actor, square)
    if stones_held(me) and holds(me.gear, Gear.BIG_POCKETS) and not me.pockets_used:
        me.pockets_used = True
        tell(state.log, Happened.POCKETED, state.actor)
    elif stones_held(me):
        stone = lose_at_random(rules, state, state.actor)
        state.dropped[stone >> 6] |= only(stone & 63)
        tell(state.log, Happened.DROPPED, state.actor, stone)
    arrive(rules, state, me, square)


# Mining


@inlined
def is_workable(rules: VesuvioRules, state: VesuvioState, square: int) -> bool:
    """V9."""
    tile = tile_at(rules, state, square)
    return (tile != DIRT) & (tile != RIFT) & (left(state.piles[rules.board[square].tier]) > 0)


@inlined
def stones_from(mine: int) -> int:
    return 2 if mine == 4 else 1


@compiled
def keep_drawn(rules: VesuvioRules, state: VesuvioState, me: Geologist) -> None:
    """V10 and V13. Any surplus must be discarded first."""
    state.phase = Phase.DISCARD if count(state.drawn) > stones_from(me.task_tile) else Phase.ACT
    if state.phase == Phase.DISCARD:
        return
    tier, added = rules.board[me.square].tier, 0
    while state.drawn:
        stone, state.drawn = tier * 64 + first(state.drawn), rest(state.drawn)
        gain(rules, me, stone)
        state.kept_by_tier[tier] += 1
        state.kept_by_mine[me.task_tile] += 1
        added += 1 if rules.counts_stones else worth(rules, stone)
        tell(state.log, Happened.KEPT, state.actor, stone, state.total + added)
    add_to_total(rules, state, added)


@inlined
def finish_dig(rules: VesuvioRules, state: VesuvioState, me: Geologist) -> None:
    """V9 and V10."""
    tier = rules.board[me.square].tier
    wanted = stones_from(me.task_tile) + target_of(me.task) + (rules.two_mine_choice and me.task_tile == 2)
    state.drawn = draw_set(state.chance, state.piles[tier], min(wanted, left(state.piles[tier])))
    state.red_before_eruption += tier == RED and state.drawn != 0 and not state.eruption_round
    tell(state.log, Happened.DUG, state.actor, count(state.drawn), tier, target_of(me.task))
    state.digs[me.square] += 1
    if state.digs[me.square] == rules.mine_uses:
        state.tiles[me.square], state.layout_key = DIRT, derive(state.layout_key, me.square)
        tell(state.log, Happened.MINE_SPENT, state.actor, me.square)
    keep_drawn(rules, state, me)


# Other players


@compiled
def may_cheer(rules: VesuvioRules, state: VesuvioState, seat: int) -> bool:
    """V11."""
    me, other = state.geologists[state.actor], state.geologists[seat]
    if not rules.cheer or state.gifted or state.has_cheered or me.denied == Denied.CHEER or seat == state.actor:
        return False
    in_range = me.square == other.square or not rules.cheer_same_square
    on_mountain = (me.square != BASE_CAMP) & (other.square != BASE_CAMP) & (other.status == Status.IN_PLAY)
    return in_range & on_mountain & (stones_held(other) > 0)


@compiled
def hand_over(rules: VesuvioRules, state: VesuvioState, stone: int) -> None:
    """V11: the stone changes hands, and its value in AP goes the other way."""
    cheered, cheerer, value = state.geologists[state.actor], state.geologists[state.turn], worth(rules, stone)
    lose(rules, cheered, stone)
    gain(rules, cheerer, stone)
    cost = value - value // 3 if holds(cheerer.gear, Gear.ROPE) else value
    cheerer.debt += max(0, cost - state.ap)
    state.cheerer_ap = max(0, state.ap - cost)
    state.ap = value + holds(cheerer.gear if rules.cheerer_wears_suit else cheered.gear, Gear.BRIGHT_SUIT)
    state.phase, state.gifted = Phase.ACT, True
    tell(state.log, Happened.GAVE, state.actor, stone * 4 + state.turn, state.ap, cost)


@compiled
def may_hinder(rules: VesuvioRules, state: VesuvioState, seat: int) -> bool:
    """V12."""
    me, other = state.geologists[state.actor], state.geologists[seat]
    together = (seat != state.actor) & (other.status == Status.IN_PLAY) & (other.square == me.square)
    return rules.hinder & state.just_arrived & together & (me.square != BASE_CAMP) & (me.denied != Denied.HINDER)


@compiled
def may_sieve(rules: VesuvioRules, state: VesuvioState, seat: int) -> bool:
    able = holds(state.geologists[state.actor].gear, Gear.SIEVE) & (state.ap >= 2)
    return able & may_hinder(rules, state, seat) & (stones_held(state.geologists[seat]) > 0)


@compiled
def hinder(state: VesuvioState, seat: int) -> None:
    state.ap -= 1
    state.geologists[seat].debt += 2
    tell(state.log, Happened.HINDERED, state.actor, seat)


@compiled
def sieve(rules: VesuvioRules, state: VesuvioState, seat: int) -> None:
    state.ap -= 2
    stone = lose_at_random(rules, state, seat)
    gain(rules, state.geologists[state.actor], stone)
    tell(state.log, Happened.SIEVED, state.actor, seat, stone)
