"""A set of up to 63 cards, seats or squares as one integer: bit n is member n. Each function returns a new set."""

from collections.abc import Iterable

from core.engine.machine.compiled import inlined
from core.engine.machine.records import Long
from core.engine.machine.words import leading_zeros, ones, trailing_zeros

Cards = Long
Seats = Long
EMPTY = 0


@inlined
def only(card: int) -> int:
    return 1 << card


@inlined
def first_n(n: int) -> int:
    """The set of 0 to n - 1, such as every seat at the table."""
    return (1 << n) - 1


@inlined
def with_(cards: int, card: int) -> int:
    return cards | 1 << card


@inlined
def without(cards: int, card: int) -> int:
    return cards & ~(1 << card)


@inlined
def union(cards: int, others: int) -> int:
    return cards | others


@inlined
def common(cards: int, others: int) -> int:
    return cards & others


@inlined
def minus(cards: int, others: int) -> int:
    return cards & ~others


@inlined
def holds(cards: int, card: int) -> bool:
    return (cards >> card) & 1 == 1


@inlined
def first(cards: int) -> int:
    return trailing_zeros(cards)


@inlined
def last(cards: int) -> int:
    return 63 - leading_zeros(cards)


@inlined
def rest(cards: int) -> int:
    """All but the first card."""
    return cards & (cards - 1)


@inlined
def count(cards: int) -> int:
    return ones(cards)


@inlined
def nth(cards: int, n: int) -> int:
    for _ in range(n):
        cards = rest(cards)
    return first(cards)


def set_of(cards: Iterable[int]) -> int:
    """The set of these cards. For Python code."""
    return sum(1 << card for card in set(cards))


def members(cards: int) -> list[int]:
    """The cards of a set, in order. For Python code."""
    return [card for card, bit in enumerate(reversed(f"{cards:b}")) if bit == "1"]
