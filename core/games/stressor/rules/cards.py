"""How cards are numbered: the four Aces first, then the Twos, and so on, each in the order ♥ ♦ ♣ ♠."""

SUIT_COUNT, RANK_COUNT = 4, 13
DECK_SIZE = SUIT_COUNT * RANK_COUNT
ACE, JACK = 0, 10  # ranks


def card_of(rank: int, suit: int) -> int:
    return rank * SUIT_COUNT + suit


def rank_of(card: int) -> int:
    return card // SUIT_COUNT


def suit_of(card: int) -> int:
    return card % SUIT_COUNT
