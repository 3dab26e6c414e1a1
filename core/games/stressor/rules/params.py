"""Stressor's settings."""

from math import floor
from typing import Self

from pydantic import model_validator

from core.engine.contract.params import Params, setting
from core.errors import InputError
from core.games.stressor.rules.cards import ACE, DECK_SIZE, JACK, rank_of, suit_of

MAX_PLAYERS, MAX_NIGHTS, MAX_TURNS = 6, 14, 6
TABLE, SLEEP, CARDS, READINGS, HOUSE = "The table", "Falling asleep", "Card values", "Other readings", "House rules"


class StressorParams(Params):
    # fmt: off
    multiplier: float = setting(
        2.0, "Limit multiplier", "Worries may add up to this many times the focus, rounded down.",
        rule="S6", group=SLEEP, low=0.5, high=5.0, step=0.25, key=True)
    starting_hand: int = setting(
        2, "Starting hand", "Cards in hand when a night begins. A bigger hand also means more cards to play.",
        rule="S2", group=SLEEP, low=1, high=5, key=True)
    carry_over: int = setting(
        1, "Cards carried over", "The most cards that a sleepless player may keep for the next night.",
        rule="S11", group=SLEEP, low=0, high=2)
    players: int = setting(
        4, "Players", "The post is for 2 to 6. Playing alone was a commenter's idea.",
        rule="S1", group=TABLE, low=1, high=MAX_PLAYERS)
    nights: int = setting(7, "Nights", "Nights in a game.", rule="S2", group=TABLE, low=1, high=MAX_NIGHTS)
    turns: int = setting(
        4, "Turns a night", "Chances to fall asleep between 10 pm and 6 am.",
        rule="S2", group=TABLE, low=1, high=MAX_TURNS)
    good_suits: int = setting(
        1, "Good suits", "Suits that are good thoughts: Hearts, then Diamonds, then Clubs.",
        rule="S1", group=CARDS, low=1, high=3)
    ace_value: int = setting(1, "Ace value", "What an Ace counts.", rule="S1", group=CARDS, low=1, high=15)
    face_value: int = setting(
        10, "Face card value", "What a Jack, Queen or King counts.", rule="S1", group=CARDS, low=1, high=15)
    focus_counts: bool = setting(
        False, "The focus counts as a card played",
        "The post can be read either way. On, each attempt is one card shorter, which makes sleep much easier.",
        rule="S5", group=READINGS, role="reading", key=True)
    bust_ends_attempt: bool = setting(
        False, "Passing the limit ends the attempt", "Off, a player over the limit may go on dumping worries.",
        rule="S7", group=READINGS, role="reading")
    rotate_first_player: bool = setting(
        False, "The first player rotates", "On, each night starts one seat further on.",
        rule="S13", group=READINGS, role="reading")
    tired_bonus: int = setting(
        0, "Tired bonus", "Added to the limit on the night after a sleepless one.",
        rule="S6", group=HOUSE, low=0, high=10, role="house")
    turn_draw: int = setting(
        1, "Cards dealt each turn", "With more than one, the player keeps one and discards the others.",
        rule="S3", group=HOUSE, low=1, high=3, role="house")
    # fmt: on

    def is_good(self, card: int) -> bool:
        """Hearts are good thoughts, and the rest are worries (S1)."""
        return suit_of(card) < self.good_suits

    def value_of(self, card: int) -> int:
        """Aces and face cards have set values, and the rest count their number (S1)."""
        rank = rank_of(card)
        return self.ace_value if rank == ACE else self.face_value if rank >= JACK else rank + 1

    def limit_for(self, value: int) -> int:
        """The limit is a multiple of the focus, rounded down (S6)."""
        return floor(self.multiplier * value)

    @property
    def points_by_turn(self) -> list[int]:
        """Sleep on the last turn scores 1, and each earlier turn scores 1 more (S9)."""
        return list(range(self.turns, 0, -1))

    @property
    def plays_by_turn(self) -> list[int]:
        """The cards to play after the focus. The hand grows by one each turn (S3, S5)."""
        return [self.starting_hand + turn - self.focus_counts for turn in range(1, self.turns + 1)]

    @model_validator(mode="after")
    def _fits_the_deck(self) -> Self:
        if self.carry_over > self.starting_hand:
            raise InputError(
                f"carry_over ({self.carry_over}) cannot be more than starting_hand ({self.starting_hand})."
            )
        needed = (self.players + 1) * (self.starting_hand + self.turns) + 1
        if needed > DECK_SIZE:
            raise InputError(
                f"The hands and the table could need {needed} cards, and the deck has {DECK_SIZE}. "
                "Lower players, starting_hand or turns."
            )
        return self
