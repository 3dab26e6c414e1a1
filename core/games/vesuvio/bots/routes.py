"""Finding the way by true AP cost, for bots and for a player who taps a square.

A *spot* is a square and whether the ice pick is in stride there. A *chart* gives each spot a cost to go.
"""

from collections import defaultdict
from heapq import heappop, heappush
from typing import Annotated

import numpy as np

from core.engine.contract.state import move_of, split
from core.engine.machine.cardsets import holds
from core.engine.machine.compiled import called_from_python, compiled, inlined
from core.engine.machine.records import Long, Record, Short
from core.games.vesuvio.rules.actions import finds_stride, is_denied, may_enter, slide_reach, step_cost
from core.games.vesuvio.rules.state import BASE_CAMP, MAX_SQUARES, Gear, Geologist, Verb, VesuvioRules, VesuvioState

FAR = 30_000
MAX_LEGS = 576
Unsigned = Annotated[int, np.uint16]


class Leg(Record):
    start: Unsigned
    end: Unsigned
    cost: Annotated[list[Unsigned], 2]  # to one who will not slide, and to one who will
    move: Short


class Legs(Record):
    """Every step and slide that one geologist could make, in the order of `rules.ways`: downhill ones, then uphill."""

    key: Long  # of all that they were worked out from
    bounds: Annotated[list[int], 3]  # where each direction's legs start, and where the last end
    first: Annotated[list[Annotated[list[Short], MAX_SQUARES]], 2]  # by direction and square
    legs: Annotated[list[Leg], MAX_LEGS]


class CostMap(Record):
    key: Long  # of all that it was worked out from
    cost: Annotated[list[Short], 2 * MAX_SQUARES]  # by spot
    stay: Annotated[list[Short], MAX_SQUARES]  # by square: the cost of going no further


class Floors(Record):
    """By spot: the least that a route may cost from the moment of leaving it. This is how lava sets deadlines."""

    floor: Annotated[list[Short], 2 * MAX_SQUARES]


@inlined
def spot(square: int, in_stride: bool) -> int:
    return 2 * square + in_stride


@inlined
def _write(leg: Leg, start: int, end: int, cost: int, verb: int) -> None:
    leg.start, leg.end, leg.move = start, end, move_of(verb, end >> 1)
    leg.cost[0], leg.cost[1] = 2 * FAR if verb == Verb.SLIDE else cost, cost


@called_from_python
def survey(rules: VesuvioRules, state: VesuvioState, me: Geologist, legs: Legs) -> None:
    length, has_pick = 0, holds(me.gear, Gear.ICE_PICK)
    for index in range(rules.way_count):
        way = rules.ways[index]
        start, end, downhill = way.start, way.end, way.downhill
        if way.first_from_here:
            legs.first[1 - downhill][start] = length
        for stride in range(0 if is_denied(rules, me, end) else 1 + (has_pick & rules.board[start].on_slope)):
            here, there = spot(start, stride == 1), spot(end, finds_stride(rules, state, me, start, end, stride == 1))
            _write(legs.legs[length], here, there, step_cost(rules, state, me, start, end, stride == 1), Verb.STEP)
            length += 1
            if downhill & rules.board[end].on_slope:
                for further in range(slide_reach(rules, state, me, start, end)):
                    square = rules.board[end].down if further else end
                    _write(legs.legs[length], here, spot(square, False), 1, Verb.SLIDE)
                    length += 1
        if downhill:
            legs.bounds[1] = length
    legs.bounds[2] = length


@compiled
def spread(legs: Legs, with_slides: bool, floors: Floors, cost_map: CostMap) -> None:
    """Lower each spot's cost to that of its best route. One sweep settles all routes in one direction."""
    sweeps, changed = 0, True
    while changed or sweeps < 2:
        changed = False
        for index in range(np.uint64(legs.bounds[sweeps & 1]), np.uint64(legs.bounds[(sweeps & 1) + 1])):
            leg = legs.legs[index]
            cost = leg.cost[int(with_slides)] + max(cost_map.cost[leg.end], floors.floor[leg.start])
            if cost < cost_map.cost[leg.start]:
                cost_map.cost[leg.start], changed = cost, True
        sweeps += 1


@compiled
def best_move(legs: Legs, with_slides: bool, cost_map: CostMap, start: int) -> int:
    """The first move of the best route from a spot, or END if there is none."""
    best, found = FAR, move_of(Verb.END)
    for direction in range(2):
        for index in range(legs.first[direction][start >> 1], legs.bounds[direction + 1]):
            leg = legs.legs[index]
            if leg.start >> 1 != start >> 1:
                break
            cost = leg.cost[int(with_slides)] + cost_map.cost[leg.end]
            if leg.start == start and cost < best:
                best, found = cost, leg.move
    return found


def walks(rules: VesuvioRules, state: VesuvioState) -> dict[int, tuple[int, list[int]]]:
    """For each square that the actor could walk to as the lava stands now: the AP, and the squares on the way."""
    me, legs = state.geologists[state.actor], Legs.new()
    survey(rules, state, me, legs)
    onward = defaultdict(list)
    open_squares = {square for square in range(rules.square_count) if may_enter(rules, state, me, square)}
    out_of_play = BASE_CAMP if state.eruption_round else None
    for start, end, (cost, _), move in np.asarray(legs.legs[: legs.bounds[2]]).tolist():
        if split(move)[0] == Verb.STEP and end // 2 in open_squares and start != out_of_play:
            onward[start].append((end, int(cost)))
    found: dict[int, tuple[int, list[int]]] = {}
    frontier: list[tuple[int, int, list[int]]] = [(0, 2 * int(me.square) + bool(me.in_stride), [])]
    while frontier:
        spent, here, path = heappop(frontier)
        found.setdefault(here // 2, (spent, path))
        for there, cost in onward.pop(here, ()):
            heappush(frontier, (spent + cost, there, [*path, there // 2]))
    return {square: walk for square, walk in found.items() if square != me.square}
