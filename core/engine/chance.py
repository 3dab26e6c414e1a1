"""Random streams. Stored games replay through these functions, so their output must never change.

There is no generator with a position. Every random number is a hash (SplitMix64) of a key and a counter, and keys
are derived from keys: seed → game → shuffle → card. Two designs therefore meet the same order of cards wherever they
have the same shuffle, whatever else was drawn in between.
"""

from typing import Annotated

import numpy as np

from core.engine.machine.cardsets import count, first, nth, rest
from core.engine.machine.compiled import compiled, inlined
from core.engine.machine.records import Byte, Long, Record
from core.engine.machine.words import shifted_down, wrapping_product, wrapping_sum

MAX_SCRIPT = 64
MAX_PILE = 144
# SplitMix64's constants, as signed words.
_STRIDE, _FIRST_MIX, _SECOND_MIX = 0x9E3779B97F4A7C15 - 2**64, 0xBF58476D1CE4E5B9 - 2**64, 0x94D049BB133111EB - 2**64


class Chance(Record):
    """One game's luck. While the script lasts, its cards are drawn in place of random ones."""

    key: Long
    script_next: int
    script_length: int
    script: Annotated[list[Byte], MAX_SCRIPT]


class Pile(Record):
    """Face-down cards, shuffled as they are drawn: those from `taken` to `length` are still to come, in no order."""

    key: Long
    luck: Long  # for the next draw. Worked out in advance, the hash does not keep the rules waiting
    length: int
    taken: int
    cards: Annotated[list[Byte], MAX_PILE]


@inlined
def derive(key: int, counter: int) -> int:
    """A fresh key, or 64 random bits, for each counter."""
    bits = wrapping_sum(key, wrapping_product(wrapping_sum(counter, 1), _STRIDE))
    bits = wrapping_product(bits ^ shifted_down(bits, 30), _FIRST_MIX)
    bits = wrapping_product(bits ^ shifted_down(bits, 27), _SECOND_MIX)
    return bits ^ shifted_down(bits, 31)


@inlined
def below(bits: int, bound: int) -> int:
    """Random bits as a whole number from 0 up to, but not including, `bound`."""
    return ((bits & 0xFFFFFFFF) * bound) >> 32


@inlined
def happens(bits: int, probability: float) -> bool:
    return (bits & 0xFFFFFFFF) < probability * 2.0**32


@inlined
def any_of(cards: int, bits: int) -> int:
    """A random card of a set."""
    return nth(cards, below(bits, count(cards)))


@inlined
def rekey(pile: Pile, key: int) -> None:
    """Shuffle the cards that are still to come."""
    pile.key, pile.luck = key, derive(key, pile.taken)


@inlined
def start_pile(pile: Pile, key: int) -> None:
    """Empty a pile, ready for `add`. Its order will depend on the key and on the order of adding."""
    pile.length = pile.taken = 0
    rekey(pile, key)


@inlined
def add(pile: Pile, card: int, copies: int = 1) -> None:
    for place in range(pile.length, pile.length + copies):
        pile.cards[place] = card
    pile.length += copies


@compiled
def shuffle(pile: Pile, cards: int, key: int) -> None:
    """Make a pile of a set of cards."""
    start_pile(pile, key)
    length = 0
    while cards:
        pile.cards[length] = first(cards)
        cards, length = rest(cards), length + 1
    pile.length = length


@inlined
def left(pile: Pile) -> int:
    return pile.length - pile.taken


@compiled
def undrawn(pile: Pile) -> int:
    """The set of cards still in a pile."""
    cards = 0
    for place in range(pile.taken, pile.length):
        cards |= 1 << pile.cards[place]
    return cards


@compiled
def _scripted_place(chance: Chance, pile: Pile, otherwise: int) -> int:
    wanted = chance.script[chance.script_next]
    chance.script_next += 1
    for place in range(pile.taken, pile.length):
        if pile.cards[place] == wanted:
            return place
    return otherwise


@inlined
def draw(chance: Chance, pile: Pile) -> int:
    """Take the top card. A scripted card that is not in the pile gives way to a random one."""
    top = pile.taken
    place = top + below(pile.luck, pile.length - top)
    if chance.script_next < chance.script_length:
        place = _scripted_place(chance, pile, place)
    card = pile.cards[np.uint64(place)]
    pile.cards[np.uint64(place)], pile.cards[np.uint64(top)] = pile.cards[np.uint64(top)], card
    pile.taken, pile.luck = top + 1, derive(pile.key, top + 1)
    return card


@compiled
def draw_set(chance: Chance, pile: Pile, cards: int) -> int:
    """Take this many cards, as a set."""
    drawn = 0
    for _ in range(cards):
        drawn |= 1 << draw(chance, pile)
    return drawn
