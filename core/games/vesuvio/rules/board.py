"""Build the mountain and the stacks from a design: V1, V2 and the depths of V15."""

from dataclasses import dataclass, field
from functools import lru_cache
from graphlib import TopologicalSorter
from itertools import pairwise
from statistics import fmean

from core.engine.machine.records import copy_fields
from core.games.vesuvio.rules.notation import TIERS, Kind
from core.games.vesuvio.rules.params import VesuvioParams
from core.games.vesuvio.rules.state import BASE_CAMP, NEVER, Denied, Stack, VesuvioRules


@dataclass
class Place:
    name: str
    height: int
    tier: int
    on_slope: bool = False
    depth: int = NEVER
    above: list[int] = field(default_factory=list)  # the first of each is along its own trail or slope
    below: list[int] = field(default_factory=list)


@lru_cache(maxsize=64)
def mountain(params: VesuvioParams) -> list[Place]:
    """Every square, by number."""
    tiers = [0, *(tier for tier, length in enumerate(params.tiers) for _ in range(length))]
    places = [Place(f"square {n}" if n else "base camp", n, tier) for n, tier in enumerate(tiers)]
    paths = [list(range(len(places)))]
    for letter, (foot, head, squares) in zip("ABCDEF", params.slope_list, strict=False):
        paths.append([foot, *range(len(places), len(places) + squares), head])
        for step in range(1, squares + 1):
            height = foot + (head - foot) * step // (squares + 1)
            places.append(Place(f"slope {letter}{step}", height, tiers[height], on_slope=True))
    for lower, upper in (pair for path in paths for pair in pairwise(path)):
        places[lower].above.append(upper)
        places[upper].below.append(lower)
    for square in _from_the_top(places):
        if square != BASE_CAMP:
            places[square].depth = 1 + min((places[upper].depth for upper in places[square].above), default=0)
    return places


def _from_the_top(places: list[Place]) -> list[int]:
    return list(TopologicalSorter({square: place.above for square, place in enumerate(places)}).static_order())


@lru_cache(maxsize=64)
def stone_kinds(params: VesuvioParams) -> dict[int, Kind]:
    """Each stone's kind, with a name for certain."""
    return {
        tier * 64 + place: kind._replace(name=kind.called(TIERS[tier]))
        for tier, stack in enumerate(params.stacks)
        for place, kind in enumerate(kind for kind in stack for _ in range(kind.copies))
    }


def _fill_stack(stack: Stack, kinds: list[Kind]) -> None:
    worths = [kind.worth for kind in kinds for _ in range(kind.copies)]
    stack.stones = (1 << len(worths)) - 1
    stack.worth[: len(worths)] = worths
    stack.kind[: len(worths)] = [number for number, kind in enumerate(kinds) for _ in range(kind.copies)]
    if any(worths):
        stack.average = fmean(worths)
        better_of_two = sum((2 * place + 1) * worth for place, worth in enumerate(sorted(worths))) / len(worths) ** 2
        stack.pick_gain = better_of_two / stack.average - 1


def build_rules(params: VesuvioParams) -> VesuvioRules:
    rules, places = VesuvioRules.new(), mountain(params)
    copy_fields(rules, params.values)
    rules.rift_on_entering = params.rift_charged == "entering"
    rules.lava_each_turn = params.lava_timing == "turn"
    rules.random_draft = params.draft == "random"
    rules.cheer_same_square = params.cheer_range == "same_square"
    rules.cheerer_wears_suit = params.bright_suit == "cheerer"
    rules.pockets_each_turn = params.big_pockets == "turn"
    rules.counts_stones = params.eruption_counts == "stones"
    rules.denied[params.handicap_seat - 1] = Denied[params.handicap.upper()]
    rules.tile_counts[:] = [params.dirt, params.mines_1, params.mines_2, params.rifts, params.mines_4]
    rules.square_count = len(places)
    rules.foothills = min(((foot + head) // 2 for foot, head, _ in params.slope_list), default=params.top)

    for number, place in enumerate(places):
        square, neighbours = rules.board[number], place.above + place.below
        square.depth, square.tier, square.height, square.on_slope = (
            place.depth,
            place.tier,
            place.height,
            place.on_slope,
        )
        square.up, square.down = [*place.above, number][0], [*place.below, number][0]
        square.neighbour_count = len(neighbours)
        square.neighbours[: len(neighbours)] = neighbours
        square.downhill[len(place.above) : len(neighbours)] = [1] * len(place.below)
        square.first_lava_below = min(lower.depth for lower in places[: 1 if place.on_slope else max(number, 1)])

    order = _from_the_top(places)
    ways = [(start, end, True, n == 0) for start in reversed(order) for n, end in enumerate(places[start].below)]
    ways += [(start, end, False, n == 0) for start in order for n, end in enumerate(places[start].above)]
    rules.way_count = len(ways)
    rules.ways[: len(ways)] = ways  # type: ignore[assignment]
    for tier, kinds in enumerate(params.stacks):
        _fill_stack(rules.stacks[tier], kinds)
    return rules
