"""The cost maps by which the characters find a mine and the way home, kept in their notes for reuse."""

from typing import Annotated

from core.engine.chance import derive, left
from core.engine.clauses.firing import in_force
from core.engine.contract.state import NotePad, move_of, target_of, verb_of
from core.engine.machine.cardsets import common
from core.engine.machine.compiled import compiled, inlined, vectorised
from core.engine.machine.pointers import address_of, copy_bytes, reader, scratch
from core.engine.machine.records import Byte, Record
from core.games.vesuvio.bots.routes import (
    FAR,
    CostMap,
    Floors,
    Legs,
    actors_spot,
    add_rifts,
    best_move,
    copy_survey,
    spot,
    spread,
    survey,
)
from core.games.vesuvio.rules.climbing import slide_cost, steps_drop_stones
from core.games.vesuvio.rules.ending import players_in_play
from core.games.vesuvio.rules.house.facts import PLACE_FACT_SET, peek, situation
from core.games.vesuvio.rules.house.subjects import NOTHING
from core.games.vesuvio.rules.house.words import Num
from core.games.vesuvio.rules.mining import dig_cost, stones_from
from core.games.vesuvio.rules.notation import DIRT, MAX_PLAYERS
from core.games.vesuvio.rules.pieces import is_denied, may_enter
from core.games.vesuvio.rules.state import BASE_CAMP, Suit, Verb, VesuvioRules, VesuvioState
from core.games.vesuvio.rules.stones import GREEN, ORANGE, RED

SURVEYS, COST_MAPS = 8, 128
ANY_TIER, NEAR_HOME = -1, 3  # what a character may want, besides one tier
WAY_HOME = 5 / 8  # AP for each square of height, which is less than walking since slopes help
HOPELESS = 2000  # the most AP that digging a haul is reckoned to take
LAST_RESORT = 5000  # AP added to a mine for each tier between it and the one that a character wants
DEEPEST = 999  # deeper than any square


class Surveys(Record):
    kept: Annotated[list[Legs], SURVEYS]
    newest: int


class Notes(Record):
    """Each part has a key made of all that it was worked out from, so remembering it never changes a choice."""

    surveys: Surveys
    untiled: Surveys  # of the mountain with no tiles, which serve game after game
    latest_survey: Annotated[list[Byte], MAX_PLAYERS]  # by seat
    cost_maps: Annotated[list[CostMap], COST_MAPS]  # look-ahead meets the same few situations again and again


assert Notes.layout.itemsize <= NotePad.layout.itemsize
notes_at, new_floors, new_state = reader(Notes), scratch(Floors), scratch(VesuvioState)


@inlined
def _with_clauses(rules: VesuvioRules, state: VesuvioState, key: int, rows: int) -> int:
    """A key that also tells which of these clauses work for the actor, and how their conditions stand."""
    rows = common(rows, in_force(rules.clauses, state.firings, state.actor))
    shifting = common(rows, rules.tastes.shifting_rows)
    return derive(key + situation(rules, state, shifting, state.actor, PLACE_FACT_SET) if shifting else key, rows)


@inlined
def allowance(rules: VesuvioRules, state: VesuvioState) -> int:
    """The AP that the actor expects in each turn."""
    return peek(rules, state, Num.ACTION_POINTS, state.actor, rules.action_points, NOTHING)


@inlined
def _place_of(surveys: Surveys, key: int) -> int:
    """Of the survey with this key, or else of the oldest, which is to give way to it."""
    for place in range(SURVEYS):
        if surveys.kept[place].key == key:
            return place
    surveys.newest = (surveys.newest + 1) % SURVEYS
    return surveys.newest


@compiled
def _find_survey(rules: VesuvioRules, state: VesuvioState, notes: Notes, walker: int) -> int:
    place, key = _place_of(notes.surveys, walker + state.layout_key), walker + state.layout_key
    if notes.surveys.kept[place].key == key:
        return place
    bare = new_state()  # the cost maps allow for lava, so one survey of the mountain without it serves all game
    copy_bytes(address_of(bare), address_of(state), rules.state_size)
    bare.lava = 0
    if rules.tastes.fickle_rows:
        survey(rules, bare, notes.surveys.kept[place])
    else:
        untiled = notes.untiled.kept[_place_of(notes.untiled, walker)]
        if untiled.key != walker:
            untiled.key, blank = walker, new_state()
            copy_bytes(address_of(blank), address_of(bare), rules.state_size)
            for square in range(rules.square_count):
                blank.tiles[square] = DIRT
            survey(rules, blank, untiled)
        copy_survey(rules, notes.surveys.kept[place], untiled)
        add_rifts(rules, bare, notes.surveys.kept[place])
    notes.surveys.kept[place].key = key
    return place


@inlined
def surveyed(rules: VesuvioRules, state: VesuvioState, notes: Notes) -> int:
    """Which of the surveys holds the actor's legs."""
    limits = 2 * state.geologists[state.actor].denied + steps_drop_stones(rules, state)
    walker = _with_clauses(rules, state, limits, rules.tastes.route_rows)
    if notes.surveys.kept[notes.latest_survey[state.actor]].key != walker + state.layout_key:
        notes.latest_survey[state.actor] = _find_survey(rules, state, notes, walker)
    return notes.latest_survey[state.actor]


@vectorised
@compiled
def plan_escape(rules: VesuvioRules, state: VesuvioState, notes: Notes, legs: Legs, speed: int, may_drop: bool) -> int:
    """Map the way home with the lava at this speed, and say which map it is.

    Each spot's cost is negative by the AP that could be spared there, counted from the start of the turn.
    """
    pace = speed * (players_in_play(rules, state) if rules.lava_each_turn else 1)
    me, ap = state.geologists[state.actor], allowance(rules, state)
    grace = me.suit_turns if me.suit == Suit.WORKING else 0
    key = derive(derive(derive(legs.key, state.lava), pace), 16 * ap + 2 * grace + may_drop)
    cost_map = notes.cost_maps[key % COST_MAPS]
    if cost_map.key != key:
        cost_map.key, floors, rounds_a_square = key, new_floors(), 1 / pace
        for square in range(rules.square_count):
            # The lava's distance in rounds, rounded up. This is quicker than dividing whole numbers.
            turns = int((min(rules.board[square].depth, DEEPEST) - state.lava + pace - 0.5) * rounds_a_square)
            plain, in_stride = spot(square, False), spot(square, True)
            floors.floor[plain] = floors.floor[in_stride] = -ap * max(turns, grace)
            cost_map.cost[plain] = cost_map.cost[in_stride] = FAR
        cost_map.cost[BASE_CAMP] = -FAR
        spread(legs, may_drop, floors, cost_map)
    return key % COST_MAPS


@inlined
def _price(rules: VesuvioRules, state: VesuvioState, square: int, haul: float, wanted_tier: int) -> int:
    """The AP that it would take to dig so many points on a square."""
    me, tier, tile = state.geologists[state.actor], rules.board[square].tier, state.tiles[square]
    if not rules.mines[tile].cost or not left(state.piles[tier]) or is_denied(rules, me, square):
        return FAR
    points = stones_from(rules, state, square, tile, False) * rules.stacks[tier].average + 0.01  # never quite nothing
    if wanted_tier == NEAR_HOME:
        distaste = int(WAY_HOME * rules.board[square].height)
    else:
        distaste = 0 if wanted_tier == ANY_TIER else LAST_RESORT * abs(tier - wanted_tier)
    return int(min(haul * dig_cost(rules, state, square, False, False) / points, HOPELESS)) + distaste


@compiled
def plan_mining(rules: VesuvioRules, state: VesuvioState, notes: Notes, legs: Legs, haul: float, tier: int) -> int:
    """Map the way to the mine at which walking there and digging the haul takes fewest AP, and say which map it is."""
    piles = state.piles
    stocked = (left(piles[GREEN]) > 0) + 2 * (left(piles[ORANGE]) > 0) + 4 * (left(piles[RED]) > 0)
    key = derive(derive(legs.key, -1 - stocked - 8 * (tier - ANY_TIER)), int(1000 * haul))
    if rules.tastes.dig_rows:
        key = _with_clauses(rules, state, key, rules.tastes.dig_rows)
    cost_map = notes.cost_maps[key % COST_MAPS]
    if cost_map.key != key:
        cost_map.key, floors = key, new_floors()
        for square in range(rules.square_count):
            cost = _price(rules, state, square, haul, tier)
            plain, in_stride = spot(square, False), spot(square, True)
            cost_map.stay[square] = cost_map.cost[plain] = cost_map.cost[in_stride] = cost
            floors.floor[plain] = floors.floor[in_stride] = -FAR
        spread(legs, False, floors, cost_map)
    return key % COST_MAPS


@compiled
def follow(rules: VesuvioRules, state: VesuvioState, legs: Legs, cost_map: CostMap, may_drop: bool) -> int:
    """The next move of a mapped route. With lava in the way, or too few AP to slide, stop."""
    me, move = state.geologists[state.actor], best_move(legs, may_drop, cost_map, actors_spot(state, legs))
    if verb_of(move) == Verb.SLIDE and state.ap < slide_cost(rules, state, me.square, False):
        return move_of(Verb.END)
    return move if may_enter(rules, state, me, target_of(move)) else move_of(Verb.END)
