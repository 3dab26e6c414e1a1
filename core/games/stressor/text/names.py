"""What Stressor's cards and hours are called."""

from core.games.stressor.rules.cards import card_of, rank_of, suit_of
from core.words import RANKS

SUITS = "♥♦♣♠"
SUIT_NAMES = ("Hearts", "Diamonds", "Clubs", "Spades")


def card_name(card: int) -> str:
    return RANKS[rank_of(card)] + SUITS[suit_of(card)]


def card_named(name: str) -> int:
    return card_of(RANKS.index(name[:-1]), SUITS.index(name[-1]))


def hour(turn: int, turns: int) -> str:
    """When a turn begins. The turns share the eight hours from 10 pm to 6 am."""
    hours, minutes = divmod((22 * 60 + (turn - 1) * 480 // turns) % 1440, 60)
    if (hours, minutes) == (0, 0):
        return "midnight"
    return f"{hours % 12 or 12}{f':{minutes:02}' if minutes else ''} {'pm' if hours >= 12 else 'am'}"
