"""Vesuvio's characters. They share one way of thinking: go to the mine that pays best, and leave in time."""

from enum import IntEnum
from typing import Annotated

from core.engine.chance import derive, left
from core.engine.contract.state import NOBODY, Notebook, Player, move_of, target_of
from core.engine.machine.cardsets import count, holds
from core.engine.machine.compiled import compiled, inlined
from core.engine.machine.pointers import reader, scratch
from core.engine.machine.records import Record
from core.games.vesuvio.bots.plodder import part_with_worst
from core.games.vesuvio.bots.routes import FAR, CostMap, Floors, Legs, best_move, spot, spread, survey
from core.games.vesuvio.rules.actions import (
    is_denied,
    is_workable,
    may_cheer,
    may_enter,
    may_hinder,
    may_sieve,
    stones_from,
    stones_held,
)
from core.games.vesuvio.rules.eruption import capped, lava_speed
from core.games.vesuvio.rules.state import (
    BASE_CAMP,
    DIRT,
    RIFT,
    Gear,
    Geologist,
    Phase,
    Suit,
    Verb,
    VesuvioRules,
    VesuvioState,
)
from core.games.vesuvio.rules.turn import in_play


class Character(IntEnum):
    PROSPECTOR = 0
    CAMPER = 1
    CLIMBER = 2
    GAMBLER = 3
    SABOTEUR = 4


_WISHES = {
    Character.PROSPECTOR: "ICE_PICK POLE LAVA_SUIT BIG_POCKETS MINING_PICK BRIGHT_SUIT ROPE SIEVE",
    Character.CAMPER: "MINING_PICK POLE LAVA_SUIT ICE_PICK BIG_POCKETS BRIGHT_SUIT ROPE SIEVE",
    Character.CLIMBER: "ICE_PICK LAVA_SUIT BIG_POCKETS POLE MINING_PICK BRIGHT_SUIT ROPE SIEVE",
    Character.GAMBLER: "LAVA_SUIT POLE ICE_PICK BIG_POCKETS MINING_PICK BRIGHT_SUIT ROPE SIEVE",
    Character.SABOTEUR: "SIEVE ROPE POLE ICE_PICK LAVA_SUIT BIG_POCKETS MINING_PICK BRIGHT_SUIT",
}
WISHES = tuple(Gear[name].value for wishes in _WISHES.values() for name in wishes.split())
COST_MAPS = 128
LAST_RESORT = 5000  # AP added to a mine that is not to a character's taste


class Notes(Record):
    """Each part has a key made of all that it was worked out from, so remembering it never changes a choice."""

    legs: Annotated[list[Legs], 8]  # for each kind of walker
    cost_maps: Annotated[list[CostMap], COST_MAPS]  # look-ahead meets the same few situations again and again


class Costs(Record):
    cost: Annotated[list[int], 15]  # by tier, then tile


assert Notes.layout.itemsize <= Notebook.layout.itemsize
notes_at, new_floors, new_costs = reader(Notes), scratch(Floors), scratch(Costs)


@compiled
def plan_escape(
    rules: VesuvioRules, state: VesuvioState, notes: Notes, legs: Legs, speed: int, with_slides: bool
) -> int:
    """Chart the way home with the lava at this speed, and say which chart it is.

    Minus a spot's cost is the AP to spare there, counted from the start of the turn.
    """
    pace = capped(rules, speed) * (count(in_play(rules, state)) if rules.lava_each_turn else 1)
    grace = state.geologists[state.actor].suit == Suit.WORKING
    key = derive(legs.key, (state.lava << 20) + 4 * pace + 2 * grace + with_slides)
    cost_map = notes.cost_maps[key & (COST_MAPS - 1)]
    if cost_map.key != key:
        cost_map.key, floors, per_square = key, new_floors(), 1 / pace
        for square in range(rules.square_count):
            turns = int((min(rules.board[square].depth, 999) - state.lava + pace - 0.5) * per_square)
            floors.floor[2 * square] = floors.floor[2 * square + 1] = -rules.action_points * max(turns, grace)
            cost_map.cost[2 * square] = cost_map.cost[2 * square + 1] = FAR
        cost_map.cost[BASE_CAMP] = -FAR
        spread(legs, with_slides, floors, cost_map)
    return key & (COST_MAPS - 1)


@compiled
def price_mines(rules: VesuvioRules, state: VesuvioState, player: Player, costs: Costs) -> None:
    """The AP that it would take to dig a good haul from each tile in each tier."""
    haul = 4 + rules.eruption_threshold / (rules.players + 1)
    if player.variant == Character.CAMPER:
        haul = player.options[0]
    for tier in range(3):
        distaste = LAST_RESORT * abs(tier + 1 - player.options[0]) * (player.variant == Character.CLIMBER)
        for tile in range(5):
            cost = int(min(haul * tile / (stones_from(tile) * rules.stacks[tier].average + 0.01), 2000)) + distaste
            costs.cost[5 * tier + tile] = cost if tile != DIRT and tile != RIFT and left(state.piles[tier]) else FAR


@compiled
def plan_mining(rules: VesuvioRules, state: VesuvioState, player: Player, notes: Notes, legs: Legs) -> int:
    """Chart the way to the mine at which walking there and digging a good haul takes the fewest AP."""
    stocked = (left(state.piles[0]) > 0) + 2 * (left(state.piles[1]) > 0) + 4 * (left(state.piles[2]) > 0)
    key = derive(legs.key, -1 - stocked - 8 * player.variant - 64 * player.options[0])
    cost_map = notes.cost_maps[key & (COST_MAPS - 1)]
    if cost_map.key != key:
        cost_map.key, me, floors, costs = key, state.geologists[state.actor], new_floors(), new_costs()
        price_mines(rules, state, player, costs)
        for square in range(rules.square_count):
            cost = costs.cost[5 * rules.board[square].tier + state.tiles[square]]
            cost = FAR if is_denied(rules, me, square) else cost
            cost_map.stay[square] = cost_map.cost[2 * square] = cost_map.cost[2 * square + 1] = cost
            floors.floor[2 * square] = floors.floor[2 * square + 1] = -FAR
        spread(legs, False, floors, cost_map)
    return key & (COST_MAPS - 1)


@compiled
def follow(rules: VesuvioRules, state: VesuvioState, legs: Legs, cost_map: CostMap, with_slides: bool) -> int:
    """The next move of a charted route. With lava in the way, there is nothing to do but stop."""
    me = state.geologists[state.actor]
    move = best_move(legs, with_slides, cost_map, spot(me.square, me.in_stride))
    return move if may_enter(rules, state, me, target_of(move)) else move_of(Verb.END)


@compiled
def dig(rules: VesuvioRules, state: VesuvioState, me: Geologist) -> int:
    """With the mining pick, where the better stone is worth the extra AP."""
    tier, mine = rules.board[me.square].tier, state.tiles[me.square]
    pays = rules.stacks[tier].pick_gain * min(mine, 3) >= 0.75 and left(state.piles[tier]) > stones_from(mine)
    return move_of(Verb.MINE, holds(me.gear, Gear.MINING_PICK) & pays)


@inlined
def spare_ap(rules: VesuvioRules, state: VesuvioState, me: Geologist, cost_map: CostMap) -> int:
    return state.ap - rules.action_points - me.debt - cost_map.cost[spot(me.square, me.in_stride)]


@compiled
def flee(rules: VesuvioRules, state: VesuvioState, player: Player, notes: Notes, legs: Legs) -> int:
    """Walk if there is time, since a slide drops a stone. Allow for others digging on and speeding up the lava."""
    me, speed = state.geologists[state.actor], lava_speed(rules, state)
    if player.variant == Character.GAMBLER and is_workable(rules, state, me.square):
        faster = speed + int(
            rules.stacks[rules.board[me.square].tier].average * stones_from(state.tiles[me.square]) + 0.5
        )
        dash = notes.cost_maps[plan_escape(rules, state, notes, legs, faster, True)]
        suit = rules.action_points * (holds(me.gear, Gear.LAVA_SUIT) & (me.suit == Suit.UNUSED))
        if spare_ap(rules, state, me, dash) + suit >= state.tiles[me.square]:
            return move_of(Verb.MINE)
    if me.square <= rules.foothills and rules.board[me.square].first_lava_below > state.lava:
        down = move_of(Verb.STEP, me.square - 1)
        return down if may_enter(rules, state, me, me.square - 1) else move_of(Verb.END)
    if stones_held(me) and (me.pockets_used or not holds(me.gear, Gear.BIG_POCKETS)):
        walk = notes.cost_maps[plan_escape(rules, state, notes, legs, speed + 1, False)]
        if spare_ap(rules, state, me, walk) >= 0:
            return follow(rules, state, legs, walk, False)
    return follow(rules, state, legs, notes.cost_maps[plan_escape(rules, state, notes, legs, speed, True)], True)


@compiled
def mischief(rules: VesuvioRules, state: VesuvioState) -> int:
    """Rob or hinder whoever is here. Failing that, cheer whoever's poorest stone is likely to be best. Or NOBODY."""
    best, found = -1.0, NOBODY
    for seat in range(rules.players):
        if may_sieve(rules, state, seat):
            return move_of(Verb.SIEVE, seat)
        if may_hinder(rules, state, seat):
            return move_of(Verb.HINDER, seat)
        if may_cheer(rules, state, seat) and not state.eruption_round:
            stones = state.geologists[seat].stones
            poorest = rules.stacks[0 if stones[0] else 1 if stones[1] else 2].average
            if poorest > best:
                best, found = poorest, move_of(Verb.CHEER, seat)
    return found


@compiled
def character(rules: VesuvioRules, state: VesuvioState, player: Player, luck: int) -> int:
    if state.phase == Phase.DRAFT:
        wish = 8 * player.variant
        while not holds(state.gear_left, WISHES[wish]):
            wish += 1
        return move_of(Verb.DRAFT, WISHES[wish])
    if state.phase != Phase.ACT:
        return part_with_worst(rules, state)
    move = mischief(rules, state) if player.variant == Character.SABOTEUR else NOBODY
    if move != NOBODY:
        return move

    me, notes = state.geologists[state.actor], notes_at(player.notes)
    walker = holds(me.gear, Gear.ICE_PICK) + 2 * holds(me.gear, Gear.POLE) + 4 * me.denied
    legs, key = notes.legs[walker % 4 + 4 * (me.denied > 0)], derive(state.layout_key, walker)
    if legs.key != key:
        legs.key, lava, state.lava = key, state.lava, 0  # survey the bare mountain; the charts allow for lava
        survey(rules, state, me, legs)
        state.lava = lava
    if state.eruption_round:
        return flee(rules, state, player, notes, legs)
    if player.variant == Character.CAMPER and me.points >= player.options[0]:
        home = notes.cost_maps[plan_escape(rules, state, notes, legs, 1, False)]
        return move_of(Verb.END) if me.square == BASE_CAMP else follow(rules, state, legs, home, False)
    mines = notes.cost_maps[plan_mining(rules, state, player, notes, legs)]
    if mines.stay[me.square] <= mines.cost[spot(me.square, me.in_stride)] < FAR:
        return dig(rules, state, me)
    return follow(rules, state, legs, mines, False)
