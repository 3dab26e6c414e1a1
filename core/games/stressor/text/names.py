"""What Stressor's cards and hours are called."""

from collections.abc import Iterable

from core.games.stressor.rules.cards import DECK_SIZE, JOKER, SUIT_NAMES, SUITS, card_of, rank_of, suit_of
from core.games.stressor.rules.params import StressorParams
from core.words import RANKS, listed

_RANK_NAMES = ("Aces", *(f"{number}s" for number in range(2, 11)), "Jacks", "Queens", "Kings")
#: The faces in each rank and in each suit.
RANK_GROUPS = {name: [face for face in range(DECK_SIZE) if rank_of(face) == n] for n, name in enumerate(_RANK_NAMES)}
SUIT_GROUPS = {name: [face for face in range(DECK_SIZE) if suit_of(face) == n] for n, name in enumerate(SUIT_NAMES)}


def face_name(face: int) -> str:
    return "Joker" if face == JOKER else RANKS[rank_of(face)] + SUITS[suit_of(face)]


def card_name(params: StressorParams, card: int) -> str:
    return face_name(params.faces[card])


def card_named(name: str) -> int:
    """A card of the standard deck."""
    return card_of(RANKS.index(name[:-1]), SUITS.index(name[-1]))


def faces_in_words(faces: Iterable[int]) -> str:
    """Whole suits and ranks by name: "the Spades, the Jacks and 2♥"."""
    wanted, named, covered = set(faces), [], set[int]()
    for name, group in (SUIT_GROUPS | RANK_GROUPS).items():
        if wanted >= set(group) and not covered >= set(group):
            named.append(f"the {name}")
            covered |= set(group)
    return listed([*named, *map(face_name, sorted(wanted - covered))])


def hour(turn: int, turns: int) -> str:
    """When a turn begins. The turns share the eight hours from 10 pm to 6 am."""
    hours, minutes = divmod((22 * 60 + (turn - 1) * 480 // turns) % 1440, 60)
    if (hours, minutes) == (0, 0):
        return "midnight"
    return f"{hours % 12 or 12}{f':{minutes:02}' if minutes else ''} {'pm' if hours >= 12 else 'am'}"
