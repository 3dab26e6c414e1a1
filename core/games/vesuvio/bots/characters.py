"""Vesuvio's characters. They share one way of thinking: go to the mine that pays best, and leave in time."""

from core.engine.chance import left
from core.engine.contract.state import NOBODY, Player, move_of
from core.engine.machine.cardsets import count, first, holds, rest
from core.engine.machine.compiled import compiled, inlined
from core.games.vesuvio.bots.planning import (
    ANY_TIER,
    NEAR_HOME,
    Notes,
    allowance,
    follow,
    notes_at,
    plan_escape,
    plan_mining,
    surveyed,
)
from core.games.vesuvio.bots.plodder import part_with_worst
from core.games.vesuvio.bots.routes import FAR, CostMap, Legs, actors_spot
from core.games.vesuvio.bots.tastes import Character
from core.games.vesuvio.rules.eruption import lava_speed
from core.games.vesuvio.rules.house.facts import peek
from core.games.vesuvio.rules.house.subjects import NOTHING
from core.games.vesuvio.rules.house.words import Num
from core.games.vesuvio.rules.meddling import hinder_cost, may_cheer, may_hinder, may_sieve, sieve_cost
from core.games.vesuvio.rules.mining import dig_cost, has_pick, is_workable, stones_from
from core.games.vesuvio.rules.pieces import may_enter
from core.games.vesuvio.rules.state import (
    BASE_CAMP,
    Geologist,
    Phase,
    Status,
    Suit,
    Verb,
    VesuvioRules,
    VesuvioState,
)
from core.games.vesuvio.rules.stones import GREEN, TIER_COUNT, nth_stone, size, tier_of

SMALL_HAUL = 4  # points that a character hopes to dig beyond its share of the threshold
STONE_IN_AP = 4  # the most that a saboteur will pay to steal one
CAMPERS_CAUTION = 1  # the lava's speed for which a camper plans its way home
SAFE_LEAD = 4  # points, with which a veteran stops digging
RIVALS_HAUL = 3  # points that a veteran expects the others to add to the total while it runs


@compiled
def favourite_card(rules: VesuvioRules, state: VesuvioState, who: int) -> int:
    """A second copy of a card is worth nothing."""
    cards, best, found = state.gear_left, 0.0, NOBODY
    while cards:
        card, cards = first(cards), rest(cards)
        worth = 0.0 if holds(state.geologists[state.actor].gear, card) else rules.tastes.for_cards[who][card]
        if found == NOBODY or worth > best:
            best, found = worth, card
    return found


@compiled
def dig(rules: VesuvioRules, state: VesuvioState, me: Geologist) -> int:
    """With the mining pick, if the better stone is worth about what the extra AP would have dug."""
    if not has_pick(rules, state):
        return move_of(Verb.MINE, False)
    tier, stones = rules.board[me.square].tier, stones_from(rules, state, me.square, state.tiles[me.square], False)
    plain, picking = dig_cost(rules, state, me.square, False, False), dig_cost(rules, state, me.square, True, False)
    pays = rules.stacks[tier].pick_gain * min(plain, 3) >= 0.75 * (picking - plain)
    return move_of(Verb.MINE, pays and left(state.piles[tier]) > stones)


@inlined
def spare_ap(rules: VesuvioRules, state: VesuvioState, legs: Legs, way_home: CostMap) -> int:
    spent = allowance(rules, state) - state.ap + state.geologists[state.actor].debt
    return -way_home.cost[actors_spot(state, legs)] - spent


@compiled
def has_time_to_dig(rules: VesuvioRules, state: VesuvioState, notes: Notes, legs: Legs, rivals_haul: int) -> bool:
    """Whether the actor could dig once more and still slide home, with the lava that much faster."""
    me = state.geologists[state.actor]
    stones = stones_from(rules, state, me.square, state.tiles[me.square], False)
    haul = rules.stacks[rules.board[me.square].tier].average * stones
    speed = lava_speed(rules, state, state.total + int(haul + 0.5) + rivals_haul)
    dash = notes.cost_maps[plan_escape(rules, state, notes, legs, speed, True)]
    safe_turns = peek(rules, state, Num.LAVA_TURNS, state.actor, 0, NOTHING) if me.suit == Suit.UNUSED else 0
    spare = spare_ap(rules, state, legs, dash) + safe_turns * allowance(rules, state)
    return spare >= dig_cost(rules, state, me.square, False, False)


@compiled
def lead_over_rivals(rules: VesuvioRules, state: VesuvioState) -> float:
    """The actor's points, less the best living rival's. A stone that is face down counts as its tier's average."""
    best = 0.0
    for seat in range(rules.players):
        rival = state.geologists[seat]
        if seat == state.actor or rival.status == Status.DEAD:
            continue
        guess = 0.0
        for tier in range(TIER_COUNT):
            guess += count(rival.stones.by_tier[tier]) * rules.stacks[tier].average
        best = max(best, rival.stones_worth if rival.status == Status.ESCAPED else guess)
    return state.geologists[state.actor].stones_worth - best


@compiled
def digs_on(rules: VesuvioRules, state: VesuvioState, notes: Notes, legs: Legs, who: int) -> bool:
    """Whether to dig once more, although the volcano has erupted."""
    careful = who == Character.VETERAN
    if not (careful or who == Character.GAMBLER) or not is_workable(rules, state, state.geologists[state.actor].square):
        return False
    if careful and lead_over_rivals(rules, state) >= SAFE_LEAD:
        return False
    return has_time_to_dig(rules, state, notes, legs, RIVALS_HAUL if careful else 0)


@compiled
def flee(rules: VesuvioRules, state: VesuvioState, notes: Notes, legs: Legs) -> int:
    """Walk if there is time, since a slide drops a stone. Allow for others digging on and speeding up the lava."""
    me = state.geologists[state.actor]
    if me.square <= rules.foothills and rules.board[me.square].first_lava_below > state.lava:
        below = rules.board[me.square].down
        return move_of(Verb.STEP, below) if may_enter(rules, state, me, below) else move_of(Verb.END)
    can_save = max(0, peek(rules, state, Num.STONES_SAVED, state.actor, 0, NOTHING) - me.stones_saved)
    if min(size(me.stones), peek(rules, state, Num.SLIDE_DROPS, state.actor, rules.slide_drops, NOTHING)) > can_save:
        walk = notes.cost_maps[plan_escape(rules, state, notes, legs, lava_speed(rules, state, state.total + 1), False)]
        if spare_ap(rules, state, legs, walk) >= 0:
            return follow(rules, state, legs, walk, False)
    dash = notes.cost_maps[plan_escape(rules, state, notes, legs, lava_speed(rules, state, state.total), True)]
    return follow(rules, state, legs, dash, True)


@compiled
def best_cheer(rules: VesuvioRules, state: VesuvioState, better_than: float, start: int) -> int:
    """Before the eruption, cheer whoever's poorest stone looks best, if it looks better than this. Or NOBODY.

    Among equals it is the first, counting round the table from `start`.
    """
    found = NOBODY
    for place in range(0 if state.eruption_round else rules.players):
        seat = (start + place) % rules.players
        if may_cheer(rules, state, seat):
            poorest = rules.stacks[tier_of(nth_stone(state.geologists[seat].stones, 0))].average
            if poorest > better_than:
                better_than, found = poorest, move_of(Verb.CHEER, seat)
    return found


@compiled
def mischief(rules: VesuvioRules, state: VesuvioState, start: int) -> int:
    """Rob or hinder whoever is here if the price is right, or else cheer anybody. Or NOBODY."""
    harm = peek(rules, state, Num.HINDER_DEBT, state.actor, rules.hinder_debt, NOTHING)
    for place in range(rules.players):
        seat = (start + place) % rules.players
        if may_sieve(rules, state, seat) and sieve_cost(rules, state, False) <= STONE_IN_AP:
            return move_of(Verb.SIEVE, seat)
        if may_hinder(rules, state, seat) and hinder_cost(rules, state, False) <= harm:
            return move_of(Verb.HINDER, seat)
    return best_cheer(rules, state, -1.0, start)


@compiled
def character(rules: VesuvioRules, state: VesuvioState, player: Player, luck: int) -> int:
    who = player.variant
    if state.phase == Phase.DRAFT:
        return move_of(Verb.DRAFT, favourite_card(rules, state, who))
    if state.phase != Phase.ACT:
        return part_with_worst(rules, state)
    move = mischief(rules, state, state.actor if player.options[0] else 0) if who == Character.SABOTEUR else NOBODY
    if who == Character.VETERAN:
        move = best_cheer(rules, state, rules.stacks[GREEN].average, state.actor)
    if move != NOBODY:
        return move

    me, notes = state.geologists[state.actor], notes_at(player.notes)
    legs = notes.surveys.kept[surveyed(rules, state, notes)]
    if state.eruption_round:
        return move_of(Verb.MINE) if digs_on(rules, state, notes, legs, who) else flee(rules, state, notes, legs)
    if me.holds_back:
        return move_of(Verb.END)

    share = rules.eruption_threshold / (rules.players + 1)
    haul = float(player.options[0]) if who == Character.CAMPER else SMALL_HAUL + share
    if who == Character.CAMPER and me.stones_worth >= haul:
        home = notes.cost_maps[plan_escape(rules, state, notes, legs, CAMPERS_CAUTION, False)]
        return move_of(Verb.END) if me.square == BASE_CAMP else follow(rules, state, legs, home, False)
    tier = player.options[0] - 1 if who == Character.CLIMBER else NEAR_HOME if who == Character.VETERAN else ANY_TIER
    mines = notes.cost_maps[plan_mining(rules, state, notes, legs, haul, tier)]
    if mines.stay[me.square] <= mines.cost[actors_spot(state, legs)] < FAR:
        return dig(rules, state, me)
    return follow(rules, state, legs, mines, False)
