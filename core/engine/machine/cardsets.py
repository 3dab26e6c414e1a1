"""A set of up to 63 cards as one integer: bit n is card n. Join with `|`, share with `&`, remove with `& ~`."""

from numba.cpython.unsafe.numbers import leading_zeros, trailing_zeros

from core.engine.machine.compiled import inlined
from core.engine.machine.records import Long

Cards = Long


@inlined
def only(card: int) -> int:
    return 1 << card


@inlined
def holds(cards: int, card: int) -> bool:
    return (cards >> card) & 1 == 1


@inlined
def first(cards: int) -> int:
    return int(trailing_zeros(cards))


@inlined
def last(cards: int) -> int:
    return 63 - int(leading_zeros(cards))


@inlined
def rest(cards: int) -> int:
    """All but the first card."""
    return cards & (cards - 1)


@inlined
def count(cards: int) -> int:
    found = 0
    while cards:
        cards, found = rest(cards), found + 1
    return found


@inlined
def nth(cards: int, n: int) -> int:
    for _ in range(n):
        cards = rest(cards)
    return first(cards)


def members(cards: int) -> list[int]:
    """The cards of a set, in order. For Python code."""
    return [card for card in range(63) if int(cards) >> card & 1]
