"""Vesuvio's characters. They share one way of thinking: go to the mine that pays best, and leave in time."""

from enum import IntEnum

from core.engine.chance import left
from core.engine.contract.state import NOBODY, Player, move_of
from core.engine.machine.cardsets import holds
from core.engine.machine.compiled import compiled, inlined
from core.games.vesuvio.bots.planning import ANY_TIER, Notes, follow, notes_at, plan_escape, plan_mining, surveyed
from core.games.vesuvio.bots.plodder import part_with_worst
from core.games.vesuvio.bots.routes import FAR, CostMap, Legs, actors_spot
from core.games.vesuvio.rules.climbing import may_enter
from core.games.vesuvio.rules.eruption import lava_speed
from core.games.vesuvio.rules.meddling import may_cheer, may_hinder, may_sieve
from core.games.vesuvio.rules.mining import dig_cost, has_pick, is_workable
from core.games.vesuvio.rules.state import (
    BASE_CAMP,
    GEAR_COUNT,
    Gear,
    Geologist,
    Phase,
    Suit,
    Verb,
    VesuvioRules,
    VesuvioState,
)
from core.games.vesuvio.rules.stones import nth_stone, size, tier_of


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
SMALL_HAUL = 4  # points that a character hopes to dig beyond its share of the threshold
CAMPERS_CAUTION = 1  # the lava's speed for which a camper plans its way home


@compiled
def dig(rules: VesuvioRules, state: VesuvioState, me: Geologist) -> int:
    """With the mining pick, if the better stone is worth about what the extra AP would have dug."""
    if not has_pick(rules, state, me):
        return move_of(Verb.MINE, False)
    tier, mine = rules.board[me.square].tier, rules.mines[state.tiles[me.square]]
    plain, picking = dig_cost(rules, state, me.square, False), dig_cost(rules, state, me.square, True)
    pays = rules.stacks[tier].pick_gain * min(plain, 3) >= 0.75 * (picking - plain)
    return move_of(Verb.MINE, pays and left(state.piles[tier]) > mine.stones)


@inlined
def spare_ap(rules: VesuvioRules, state: VesuvioState, legs: Legs, way_home: CostMap) -> int:
    spent = rules.action_points - state.ap + state.geologists[state.actor].debt
    return -way_home.cost[actors_spot(state, legs)] - spent


@compiled
def has_time_to_dig(rules: VesuvioRules, state: VesuvioState, notes: Notes, legs: Legs) -> bool:
    """Whether the actor could dig once more and still slide home, with the lava that much faster."""
    me = state.geologists[state.actor]
    haul = rules.stacks[rules.board[me.square].tier].average * rules.mines[state.tiles[me.square]].stones
    dash = notes.cost_maps[
        plan_escape(rules, state, notes, legs, lava_speed(rules, state.total + int(haul + 0.5)), True)
    ]
    suit = rules.action_points * (holds(me.gear, Gear.LAVA_SUIT) and me.suit == Suit.UNUSED)
    return spare_ap(rules, state, legs, dash) + suit >= dig_cost(rules, state, me.square, False)


@compiled
def flee(rules: VesuvioRules, state: VesuvioState, notes: Notes, legs: Legs) -> int:
    """Walk if there is time, since a slide drops a stone. Allow for others digging on and speeding up the lava."""
    me = state.geologists[state.actor]
    if me.square <= rules.foothills and rules.board[me.square].first_lava_below > state.lava:
        below = rules.board[me.square].down
        return move_of(Verb.STEP, below) if may_enter(rules, state, me, below) else move_of(Verb.END)
    if size(me.stones) and rules.slide_drops and (me.pockets_used or not holds(me.gear, Gear.BIG_POCKETS)):
        walk = notes.cost_maps[plan_escape(rules, state, notes, legs, lava_speed(rules, state.total + 1), False)]
        if spare_ap(rules, state, legs, walk) >= 0:
            return follow(rules, state, legs, walk, False)
    dash = notes.cost_maps[plan_escape(rules, state, notes, legs, lava_speed(rules, state.total), True)]
    return follow(rules, state, legs, dash, True)


@compiled
def mischief(rules: VesuvioRules, state: VesuvioState) -> int:
    """Rob or hinder whoever is here. Failing that, cheer whoever's poorest stone is likely to be best. Or NOBODY."""
    best, found = -1.0, NOBODY
    for seat in range(rules.players):
        if may_sieve(rules, state, seat):
            return move_of(Verb.SIEVE, seat)
        if may_hinder(rules, state, seat):
            return move_of(Verb.HINDER, seat)
        if not state.eruption_round and may_cheer(rules, state, seat):
            poorest = rules.stacks[tier_of(nth_stone(state.geologists[seat].stones, 0))].average
            if poorest > best:
                best, found = poorest, move_of(Verb.CHEER, seat)
    return found


@compiled
def character(rules: VesuvioRules, state: VesuvioState, player: Player, luck: int) -> int:
    who = player.variant
    if state.phase == Phase.DRAFT:
        wish = GEAR_COUNT * who
        while not holds(state.gear_left, WISHES[wish]):
            wish += 1
        return move_of(Verb.DRAFT, WISHES[wish])
    if state.phase != Phase.ACT:
        return part_with_worst(rules, state)
    move = mischief(rules, state) if who == Character.SABOTEUR else NOBODY
    if move != NOBODY:
        return move

    me, notes = state.geologists[state.actor], notes_at(player.notes)
    legs = notes.surveys[surveyed(rules, state, notes)]
    if state.eruption_round:
        gambles = who == Character.GAMBLER and is_workable(rules, state, me.square)
        if gambles and has_time_to_dig(rules, state, notes, legs):
            return move_of(Verb.MINE)
        return flee(rules, state, notes, legs)

    share = rules.eruption_threshold / (rules.players + 1)
    haul = float(player.options[0]) if who == Character.CAMPER else SMALL_HAUL + share
    if who == Character.CAMPER and me.points >= haul:
        home = notes.cost_maps[plan_escape(rules, state, notes, legs, CAMPERS_CAUTION, False)]
        return move_of(Verb.END) if me.square == BASE_CAMP else follow(rules, state, legs, home, False)
    tier = player.options[0] - 1 if who == Character.CLIMBER else ANY_TIER
    mines = notes.cost_maps[plan_mining(rules, state, notes, legs, haul, tier)]
    if mines.stay[me.square] <= mines.cost[actors_spot(state, legs)] < FAR:
        return dig(rules, state, me)
    return follow(rules, state, legs, mines, False)
