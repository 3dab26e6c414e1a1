"""Finding the way by true AP cost, for bots and for a player who taps a square.

A *spot* is a square and whether the ice pick is in stride there. A *chart* gives each spot a cost to go.
"""

from collections import defaultdict
from heapq import heappop, heappush
from typing import Annotated

import numpy as np

from core.engine.cardsets import holds
from core.engine.compiled import compiled, inlined
from core.engine.contract import move_of
from core.engine.records import Long, Record, Short
from core.games.vesuvio.actions import finds_stride, is_denied, may_enter, slide_reach, step_cost
from core.games.vesuvio.state import BASE_CAMP, MAX_SQUARES, Gear, Geologist, Verb, VesuvioRules, VesuvioState

FAR = 30_000
MAX_LEGS = 576


class Leg(Record):
    start: Short
    end: Short
    cost: Short
    move: Short


class Legs(Record):
    """Every step that one geologist could take, lava or not, and then every slide."""

    steps: int
    length: int
    legs: Annotated[list[Leg], MAX_LEGS]


class Chart(Record):
    key: Long  # of all that it was worked out from
    cost: Annotated[list[Short], 2 * MAX_SQUARES]  # by spot


class Floors(Record):
    """By square: the least that a route may cost from the moment of leaving it. This is how lava sets deadlines."""

    floor: Annotated[list[Short], MAX_SQUARES]


@inlined
def spot(square: int, in_stride: bool) -> int:
    return 2 * square + in_stride


@inlined
def _add_leg(legs: Legs, start: int, end: int, cost: int, move: int) -> None:
    leg = legs.legs[legs.length]
    leg.start, leg.end, leg.cost, leg.move = start, end, cost, move
    legs.length += 1


@compiled
def survey(rules: VesuvioRules, state: VesuvioState, me: Geologist, legs: Legs) -> None:
    legs.length = 0
    for verb in (Verb.STEP.value, Verb.SLIDE.value):
        legs.steps = legs.length
        for index in range(rules.way_count if verb == Verb.STEP else rules.way_count // 2):
            start, end = rules.ways[index].start, rules.ways[index].end
            if is_denied(rules, me, end) or (verb == Verb.SLIDE and not rules.board[end].on_slope):
                continue
            for stride in range(1 + (holds(me.gear, Gear.ICE_PICK) & rules.board[start].on_slope)):
                here = spot(start, stride == 1)
                if verb == Verb.STEP:
                    there = spot(end, finds_stride(rules, state, me, start, end, stride == 1))
                    _add_leg(legs, here, there, step_cost(rules, state, me, start, end, stride == 1), move_of(verb, end))
                else:
                    for further in range(slide_reach(rules, state, me, start, end)):
                        square = rules.board[end].down if further else end
                        _add_leg(legs, here, spot(square, False), 1, move_of(verb, square))


@compiled
def spread(legs: Legs, with_slides: bool, floors: Floors, chart: Chart) -> None:
    """Lower each spot's cost to that of its best route to a spot that already has one."""
    changed = True
    while changed:
        changed = False
        for index in range(legs.length if with_slides else legs.steps):
            leg = legs.legs[index]
            cost = leg.cost + max(chart.cost[leg.end], floors.floor[leg.start >> 1])
            changed |= cost < chart.cost[leg.start]
            chart.cost[leg.start] = min(cost, chart.cost[leg.start])


@compiled
def best_leg(legs: Legs, with_slides: bool, chart: Chart, start: int) -> int:
    """The first leg of the best route from a spot, or -1."""
    best, found = FAR, -1
    for index in range(legs.length if with_slides else legs.steps):
        leg = legs.legs[index]
        if leg.start == start and leg.cost + chart.cost[leg.end] < best:
            best, found = leg.cost + chart.cost[leg.end], index
    return found


def walks(rules: VesuvioRules, state: VesuvioState) -> dict[int, tuple[int, list[int]]]:
    """For each square that the actor could walk to as the lava stands now: the AP, and the squares on the way."""
    me, legs = state.geologists[state.actor], Legs.new()
    survey(rules, state, me, legs)
    onward = defaultdict(list)
    for start, end, cost, _ in np.asarray(legs.legs[: legs.steps]).tolist():
        if may_enter(rules, state, me, end // 2) and not (state.eruption_round and start == BASE_CAMP):
            onward[start].append((end, cost))
    found: dict[int, tuple[int, list[int]]] = {}
    frontier: list[tuple[int, int, list[int]]] = [(0, 2 * int(me.square) + bool(me.in_stride), [])]
    while frontier:
        spent, here, path = heappop(frontier)
        found.setdefault(here // 2, (spent, path))
        for there, cost in onward.pop(here, ()):
            heappush(frontier, (spent + cost, there, [*path, there // 2]))
    return {square: walk for square, walk in found.items() if square != me.square}
