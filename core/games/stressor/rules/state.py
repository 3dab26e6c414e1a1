"""Stressor's vocabulary. A card is rank × 4 + suit, with Aces rank 0 and Hearts suit 0."""

from enum import IntEnum
from typing import Annotated

from core.engine.chance import Pile
from core.engine.contract.state import Result, Rules, State
from core.engine.machine.cardsets import Cards
from core.engine.machine.records import Record

MAX_PLAYERS, MAX_TURNS = 6, 6


class Phase(IntEnum):
    DECIDE = 0  # wait, or lay down a focus
    ATTEMPT = 1  # play a card, or abort
    TAKE = 2  # keep one of the cards just dealt
    CARRY = 3  # choose cards for the next night


class Verb(IntEnum):
    WAIT = 0
    FOCUS = 1
    PLAY = 2
    ABORT = 3
    TAKE = 4
    KEEP = 5
    KEEP_NO_MORE = 6


class Happened(IntEnum):
    NIGHT = 0
    TURN = 1
    DEALT = 2
    OFFERED = 3
    TOOK = 4
    WAITED = 5
    FOCUSED = 6
    PLAYED = 7
    REPLACED = 8
    ABORTED = 9
    FAILED = 10
    BUST = 11
    SLEPT = 12
    RESHUFFLED = 13
    SLEEPLESS = 14
    KEPT = 15
    KEPT_NONE = 16
    WON = 17


class StressorRules(Rules):
    full_deck: Pile
    good: Cards
    nights: int
    turns: int
    starting_hand: int
    carry_over: int
    tired_bonus: int
    turn_draw: int
    focus_counts: bool
    bust_ends_attempt: bool
    rotate_first_player: bool
    value: Annotated[list[int], 52]
    worry: Annotated[list[int], 52]  # the value, or 0 for a good thought
    limit: Annotated[list[int], 52]  # with this card as the focus
    cheapness: Annotated[list[int], 52]  # sorts good thoughts before worries, lowest first; the card is its low byte


class Sleeper(Record):
    hand: Cards
    kept: Cards
    asleep: bool
    tired: bool  # after a sleepless night
    points: Annotated[list[int], 14]  # by night


class StressorState(State):
    phase: int
    night: int  # from 0
    turn: int  # from 1
    first_seat: int
    waiting: int  # seats still to come in this turn, or in the choice of cards to keep, counted from the first seat
    reshuffles: int
    deck: Pile
    skipped: Cards  # kept from last night, so not really in the deck
    discards: Cards
    offered: Cards
    played: Cards
    focus: int
    limit: int
    worries: int
    to_play: int
    sleepers: Annotated[list[Sleeper], MAX_PLAYERS]


class StressorResult(Result):
    score_squares: int
    final_score: Annotated[list[int], MAX_PLAYERS]  # NONE for an empty seat
    nights_slept: Annotated[list[int], MAX_PLAYERS]  # a bit for each night
    night_points: Annotated[list[int], 14]  # seat 1's
    nights: int  # that seat 1 slept
    player_nights: int
    sleepless: int
    sleeps: int
    sleeps_on_turn: Annotated[list[int], MAX_TURNS]
    after_sleepless: int
    sleeps_after_sleepless: int
    after_slept: int
    sleeps_after_slept: int
    night_pairs: int
    alternations: int
    neighbour_slept: int  # nights on which seat 1 slept
    sleeps_if_neighbour_slept: int  # and seat 2 did
    neighbour_awake: int
    sleeps_if_neighbour_awake: int
