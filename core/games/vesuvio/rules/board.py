"""The mountain and the stones that a design describes."""

from dataclasses import dataclass, field
from functools import lru_cache
from graphlib import TopologicalSorter
from itertools import pairwise
from typing import NamedTuple

from core.games.vesuvio.rules.notation import TIERS
from core.games.vesuvio.rules.settings import VesuvioSettings
from core.games.vesuvio.rules.state import BASE_CAMP, NEVER
from core.games.vesuvio.rules.stones import STACK_SIZE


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
def mountain(params: VesuvioSettings) -> list[Place]:
    """Every square, by number: the trail through its three tiers (V1), and the slopes between its squares (V2).

    A square's depth is its fewest downhill steps from the crater (V15).
    """
    tiers = [0, *(tier for tier, length in enumerate(params.tiers) for _ in range(length))]
    places = [Place(f"square {n}" if n else "base camp", n, tier) for n, tier in enumerate(tiers)]
    paths, labels = [list(range(len(places)))], params.labels
    for foot, head, squares in params.slope_list:
        paths.append([foot, *range(len(places), len(places) + squares), head])
        for step in range(1, squares + 1):
            height = foot + (head - foot) * step // (squares + 1)
            places.append(Place(f"slope {labels[len(places)]}", height, tiers[height], on_slope=True))
    for lower, upper in (pair for path in paths for pair in pairwise(path)):
        places[lower].above.append(upper)
        places[upper].below.append(lower)
    for square in from_the_top(places):
        if square != BASE_CAMP:
            places[square].depth = 1 + min((places[upper].depth for upper in places[square].above), default=0)
    return places


def from_the_top(places: list[Place]) -> list[int]:
    return list(TopologicalSorter({square: place.above for square, place in enumerate(places)}).static_order())


class Face(NamedTuple):
    tier: int
    worth: int
    name: str
    kind: int  # the first stone of its kind


@lru_cache(maxsize=64)
def stone_kinds(params: VesuvioSettings) -> dict[int, Face]:
    """What each stone is, by its number (V3)."""
    faces: dict[int, Face] = {}
    for tier, stack in enumerate(params.stacks):
        stone = tier * STACK_SIZE
        for kind in stack:
            face = Face(tier, kind.worth, kind.called(TIERS[tier]), stone)
            faces |= dict.fromkeys(range(stone, stone + kind.copies), face)
            stone += kind.copies
    return faces
