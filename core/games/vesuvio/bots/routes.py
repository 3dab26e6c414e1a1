"""Finding the way by true AP cost, for bots and for a player who taps a square.

A *spot* is a square, and whether one stands there in the middle of a pair of slope steps. A *leg* is one step or slide
from spot to spot. A *cost map* gives each spot the cost of the best route from there.
"""

from collections import defaultdict
from heapq import heappop, heappush
from typing import Annotated, NamedTuple

import numpy as np

from core.engine.clauses.firing import in_force
from core.engine.contract.state import move_of, split
from core.engine.machine.cardsets import EMPTY, common
from core.engine.machine.compiled import Ints, called_from_python, compiled, inlined
from core.engine.machine.pointers import address_of, copy_bytes
from core.engine.machine.records import Index, Long, Record, Short
from core.games.vesuvio.rules.climbing import (
    finds_stride,
    slide_cost,
    slide_reach,
    step_cost,
    steps_drop_stones,
)
from core.games.vesuvio.rules.notation import MAX_SQUARES, RIFT
from core.games.vesuvio.rules.pieces import is_denied, may_enter
from core.games.vesuvio.rules.state import BASE_CAMP, MAX_WAYS, Verb, VesuvioRules, VesuvioState, Way

FAR = 30_000  # the cost of a route that does not exist
MAX_SPOTS = 2 * MAX_SQUARES
MAX_LEGS = 672  # on the largest mountain, with the longest slides
DOWN, UP = range(2)
NOWHERE = -1


class Leg(Record):
    start: Index
    end: Index
    cost: Annotated[list[Index], 2]  # to one who will not drop stones, and to one who will
    move: Short


class Legs(Record):
    """Every step and slide that one geologist could make, in the order of `rules.ways`: downhill ones, then uphill."""

    key: Long  # of all that they were worked out from
    pairs: bool  # whether the second step of a pair costs this geologist anything different
    bounds: Annotated[list[int], 3]  # where each direction's legs start, and where the last end
    first: Annotated[list[Annotated[list[Short], MAX_SQUARES]], 2]  # by direction and square
    of_way: Annotated[list[Index], MAX_WAYS + 1]  # where each way's legs start
    legs: Annotated[list[Leg], MAX_LEGS]


_LEGS_SIZE, _LEG_SIZE = Legs.layout.itemsize, Leg.layout.itemsize


class CostMap(Record):
    key: Long  # of all that it was worked out from
    cost: Annotated[list[Short], MAX_SPOTS]
    stay: Annotated[list[Short], MAX_SQUARES]  # by square: the cost of going no further


class Floors(Record):
    """By spot: the least that a route may cost from the moment of leaving it. This is how lava sets deadlines."""

    floor: Annotated[list[Short], MAX_SPOTS]


class Walk(NamedTuple):
    cost: int
    squares: list[int]


@inlined
def spot(square: int, in_stride: bool) -> int:
    return 2 * square + in_stride


@inlined
def square_of(spot: int) -> int:
    return spot // 2


@called_from_python
def actors_spot(state: VesuvioState, legs: Legs) -> int:
    me = state.geologists[state.actor]
    return spot(me.square, me.in_stride and legs.pairs)


@inlined
def _write(leg: Leg, start: int, end: int, cost: int, verb: int, drops_stones: bool) -> None:
    leg.start, leg.end, leg.move = start, end, move_of(verb, square_of(end))
    leg.cost[0], leg.cost[1] = 2 * FAR if drops_stones else cost, cost


@compiled
def _add_slides(rules: VesuvioRules, state: VesuvioState, legs: Legs, length: int, here: int, onto: int) -> int:
    cost = slide_cost(rules, state, square_of(here), False)
    reach = slide_reach(rules, state, square_of(here), onto) if cost <= rules.action_points else 0
    for index in range(length, length + reach):
        _write(legs.legs[index], here, spot(onto, False), cost, Verb.SLIDE, True)
        onto = rules.board[onto].down
    return length + reach


@compiled
def _add_legs(rules: VesuvioRules, state: VesuvioState, legs: Legs, length: int, way: Way) -> int:
    """List the legs that begin with one step, from place `length` on, and say where they end."""
    start, end, pairs = way.start, way.end, legs.pairs
    down_a_slope = way.downhill and rules.board[end].on_slope
    denied = is_denied(rules, state.geologists[state.actor], end)
    for stride in range(0 if denied else 1 + (pairs and rules.board[start].on_slope)):
        in_stride = stride == 1
        here, cost = spot(start, in_stride), step_cost(rules, state, start, end, in_stride, False)
        there = spot(end, pairs and finds_stride(rules, state, start, end, in_stride))
        _write(legs.legs[length], here, there, cost, Verb.STEP, down_a_slope and steps_drop_stones(rules, state))
        length += 1
        if down_a_slope:
            length = _add_slides(rules, state, legs, length, here, end)
    return length


@called_from_python
def survey(rules: VesuvioRules, state: VesuvioState, legs: Legs) -> None:
    """List the actor's legs."""
    legs.pairs = common(rules.tastes.stride_rows, in_force(rules.clauses, state.firings, state.actor)) != EMPTY
    for index in range(rules.way_count):
        way, length = rules.ways[index], legs.of_way[index]
        if way.first_from_here:
            legs.first[DOWN if way.downhill else UP][way.start] = length
        legs.of_way[index + 1] = _add_legs(rules, state, legs, length, way)
        if way.downhill:
            legs.bounds[UP] = legs.of_way[index + 1]
    legs.bounds[UP + 1] = legs.of_way[rules.way_count]


@inlined
def copy_survey(rules: VesuvioRules, legs: Legs, source: Legs) -> None:
    unused = MAX_LEGS - source.of_way[rules.way_count]
    copy_bytes(address_of(legs), address_of(source), _LEGS_SIZE - unused * _LEG_SIZE)


@inlined
def _survey_again(rules: VesuvioRules, state: VesuvioState, legs: Legs, index: int) -> None:
    """One way's legs keep their places, and a slide that is now blocked is priced out."""
    for blocked in range(_add_legs(rules, state, legs, legs.of_way[index], rules.ways[index]), legs.of_way[index + 1]):
        legs.legs[blocked].cost[0] = legs.legs[blocked].cost[1] = 2 * FAR


@inlined
def add_rifts(rules: VesuvioRules, state: VesuvioState, legs: Legs) -> None:
    """Bring a survey of the mountain without its tiles up to date."""
    rift_on_a_slope = False
    for square in range(rules.square_count):
        rift_on_a_slope |= rules.board[square].on_slope & (state.tiles[square] == RIFT)
    for index in range(np.uint64(rules.way_count)):
        way = rules.ways[index]
        touches = (state.tiles[way.start] == RIFT) | (state.tiles[way.end] == RIFT) & rules.rift_on_entering
        if touches | rift_on_a_slope & way.downhill & rules.board[way.end].on_slope:
            _survey_again(rules, state, legs, index)


@compiled
def spread(legs: Legs, may_drop: bool, floors: Floors, cost_map: CostMap) -> None:
    """Lower each spot's cost to that of its best route.

    One sweep settles all routes in one direction. The next goes back from the last spot that it changed.
    """
    sweeps, changed = 0, NOWHERE
    while changed != NOWHERE or sweeps < 2:
        direction = sweeps % 2
        start = legs.first[direction][square_of(changed)] if sweeps >= 2 else 0
        start, changed = max(start, legs.bounds[direction]), NOWHERE
        for index in range(np.uint64(start), np.uint64(legs.bounds[direction + 1])):
            leg = legs.legs[index]
            cost = leg.cost[int(may_drop)] + max(cost_map.cost[leg.end], floors.floor[leg.start])
            if cost < cost_map.cost[leg.start]:
                cost_map.cost[leg.start], changed = cost, leg.start
        sweeps += 1


@compiled
def best_move(legs: Legs, may_drop: bool, cost_map: CostMap, start: int) -> int:
    """The first move of the best route from a spot, or END if there is none."""
    best, found = FAR, move_of(Verb.END)
    for direction in range(UP + 1):
        for index in range(legs.first[direction][square_of(start)], legs.bounds[direction + 1]):
            leg = legs.legs[index]
            if square_of(leg.start) != square_of(start):
                break
            cost = leg.cost[int(may_drop)] + cost_map.cost[leg.end]
            if leg.start == start and cost < best:
                best, found = cost, leg.move
    return found


@called_from_python
def _mark_open(rules: VesuvioRules, state: VesuvioState, is_open: Ints) -> None:
    for square in range(rules.square_count):
        is_open[square] = may_enter(rules, state, state.geologists[state.actor], square)


def walks(rules: VesuvioRules, state: VesuvioState) -> dict[int, Walk]:
    """The cheapest walk to each square that the actor could reach, as the lava stands."""
    standing_on, legs, is_open = int(state.geologists[state.actor].square), Legs.new(), np.zeros(MAX_SQUARES, np.int64)
    survey(rules, state, legs)
    _mark_open(rules, state, is_open)
    onward = defaultdict(list)
    for start, end, (_, cost), move in np.asarray(legs.legs[: legs.bounds[-1]]).tolist():
        verb, square = split(move)
        if verb == Verb.STEP and is_open[square]:
            onward[start].append((end, square, int(cost)))
    if state.eruption_round:  # whoever reaches base camp is out of play
        onward.pop(BASE_CAMP, None)
    found: dict[int, Walk] = {}
    frontier = [(0, actors_spot(state, legs), [standing_on])]
    while frontier:
        spent, here, path = heappop(frontier)
        found.setdefault(path[-1], Walk(spent, path[1:]))
        for there, square, cost in onward.pop(here, ()):
            heappush(frontier, (spent + cost, there, [*path, square]))
    return {square: walk for square, walk in found.items() if square != standing_on}
