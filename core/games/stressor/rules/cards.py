"""How cards are numbered, and how an edited deck and its points are written down.

A *face* is what a card shows: the four Aces first, then the Twos, and so on, each in the order ♥ ♦ ♣ ♠, then the Joker.
A standard card's number is its face. Jokers and further copies are numbered from 52 on.
"""

import re
from collections.abc import Mapping
from functools import lru_cache

from core.errors import InputError, quoted, whole_number
from core.words import RANKS

SUIT_NAMES = ("Hearts", "Diamonds", "Clubs", "Spades")
SUITS, SUIT_LETTERS = "♥♦♣♠", "HDCS"
SUIT_COUNT = len(SUITS)
DECK_SIZE = JOKER = SUIT_COUNT * len(RANKS)  # of the standard deck, and the face after its last
ACE, JACK, KING = 0, 10, 12  # ranks
NO_CARD, MAX_CARDS, MAX_COPIES, MAX_POINTS = -1, 63, 4, 20
MAX_ADDED = MAX_CARDS - DECK_SIZE

STANDARD, USUAL = "standard", "usual"
DECK_FORM = "standard, or cards, ranks and suits with their copies, such as KS:0,J:0,hearts:1,joker:2"
POINTS_FORM = "usual, or the points for each turn, such as 8,4,2,1"


def card_of(rank: int, suit: int) -> int:
    return rank * SUIT_COUNT + suit


def rank_of(face: int) -> int:
    """A Joker's rank comes after the King's."""
    return face // SUIT_COUNT


def suit_of(face: int) -> int:
    """A Joker's suit comes after Spades."""
    return SUIT_COUNT if face == JOKER else face % SUIT_COUNT


def usual_copies(face: int) -> int:
    return int(face != JOKER)


def _spelled(face: int) -> str:
    return "joker" if face == JOKER else RANKS[rank_of(face)] + SUIT_LETTERS[suit_of(face)]


def _faces_called(name: str) -> list[int]:
    wanted = name.upper().translate(str.maketrans(SUITS, SUIT_LETTERS, " \ufe0f"))
    faces = [
        face
        for face in range(DECK_SIZE)
        if wanted in (_spelled(face), RANKS[rank_of(face)], SUIT_NAMES[suit_of(face)].upper())
    ]
    if not faces and wanted not in ("JOKER", "JOKERS"):
        raise InputError(f"deck: {quoted(name)} is not a card. Write {DECK_FORM}.")
    return faces or [JOKER]


@lru_cache(maxsize=256)
def read_deck(text: str) -> tuple[int, ...]:
    """The copies of each face. A later entry overrules an earlier one."""
    copies = [usual_copies(face) for face in range(JOKER + 1)]
    for entry in () if text.strip().lower() == STANDARD else filter(str.strip, re.split("[,;]", text)):
        name, colon, number = entry.partition(":")
        if not colon:
            raise InputError(f"deck must be {DECK_FORM}, not {quoted(text)}.")
        for face in _faces_called(name.strip()):
            copies[face] = whole_number(f"deck: the copies of {quoted(name)}", number.strip(), 0, MAX_COPIES)
    if (added := sum(max(0, n - usual_copies(face)) for face, n in enumerate(copies))) > MAX_ADDED:
        raise InputError(
            f"At most {MAX_ADDED} Jokers and extra copies can be added to the deck, and that makes {added}."
        )
    return tuple(copies)


def write_deck(copies: Mapping[int, int]) -> str:
    changed = [f"{_spelled(face)}:{n}" for face, n in sorted(copies.items()) if n != usual_copies(face)]
    return ",".join(changed) or STANDARD


@lru_cache(maxsize=256)
def numbered(deck: str) -> Mapping[int, int]:
    """The face of each card in a deck, by the card's number."""
    copies = read_deck(deck)
    added = [face for face, n in enumerate(copies) for _ in range(n - usual_copies(face))]
    return {face: face for face in range(DECK_SIZE) if copies[face]} | dict(enumerate(added, DECK_SIZE))


def read_points(text: str) -> list[int]:
    """The list is empty for the usual points."""
    numbers = () if text.strip().lower() == USUAL else re.findall(r"[^,;\s]+", text)
    return [whole_number("Each of hour_points", number, 0, MAX_POINTS) for number in numbers]


def write_points(points: list[int]) -> str:
    return ",".join(map(str, points)) or USUAL
