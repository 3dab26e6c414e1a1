"""Stones, and heaps of them. A stone's number tells its tier, and its place in that tier's stack as written."""

from typing import Annotated

from core.engine.machine.cardsets import Cards, count, members, nth, set_of, with_, without
from core.engine.machine.compiled import inlined
from core.engine.machine.records import Record

GREEN, ORANGE, RED = range(TIER_COUNT := 3)
STACK_SIZE = 64  # the stone numbers set aside for each tier. Stored games hold these numbers


class Heap(Record):
    """Any stones, such as a player's."""

    by_tier: Annotated[list[Cards], TIER_COUNT]


@inlined
def stone_at(tier: int, place: int) -> int:
    return tier * STACK_SIZE + place


@inlined
def tier_of(stone: int) -> int:
    return stone // STACK_SIZE


@inlined
def place_of(stone: int) -> int:
    return stone % STACK_SIZE


@inlined
def add_stone(heap: Heap, stone: int) -> None:
    heap.by_tier[tier_of(stone)] = with_(heap.by_tier[tier_of(stone)], place_of(stone))


@inlined
def remove_stone(heap: Heap, stone: int) -> None:
    heap.by_tier[tier_of(stone)] = without(heap.by_tier[tier_of(stone)], place_of(stone))


@inlined
def size(heap: Heap) -> int:
    return count(heap.by_tier[GREEN]) + count(heap.by_tier[ORANGE]) + count(heap.by_tier[RED])


@inlined
def nth_stone(heap: Heap, n: int) -> int:
    """Counted from 0, green stones first."""
    tier = GREEN
    while n >= count(heap.by_tier[tier]):
        n, tier = n - count(heap.by_tier[tier]), tier + 1
    return stone_at(tier, nth(heap.by_tier[tier], n))


def stones_in(heap: Heap) -> list[int]:
    """For Python code."""
    return [tier * STACK_SIZE + place for tier in range(TIER_COUNT) for place in members(heap.by_tier[tier])]


def set_heap(heap: Heap, stones: list[int]) -> None:
    """For Python code."""
    heap.by_tier[:] = [set_of(n % STACK_SIZE for n in stones if back_of(n) == tier) for tier in range(TIER_COUNT)]


def back_of(stone: int) -> int:
    """`tier_of`, for Python code."""
    return stone // STACK_SIZE
