"""Worrywart's records, and how its cards and moves are numbered.

Suit 0 is Hearts, and Villain suit s opens Worry s - 1.
A *thread* is one or more Worries tied together, named by the first of them.
"""

from enum import IntEnum
from math import ceil
from typing import Annotated

from core.engine.chance import Pile
from core.engine.contract.building import copy_settings
from core.engine.contract.state import MAX_SEATS, Rules, State
from core.engine.machine.cardsets import Cards, set_of
from core.engine.machine.compiled import inlined
from core.engine.machine.records import Record
from core.games.worrywart.rules.params import RANK_NAMES, WorrywartParams

HEARTS, NO_CARD = 0, -1
LONG_DROUGHT = 8  # Villain turns in a row that the narration remarks on
MAX_TURNS = 2000
MARKS = 10  # points along a sitting at which the Protagonist's turns are noted
NUMBERS_PER_SUIT, NUMBERS_PER_THREAD = 32, 8  # stored games depend on both


class Verb(IntEnum):
    FLIP = 0
    TIE = 1  # its target is a `pair_of` threads
    SETTLE = 2
    REOPEN = 3
    END_HAPPILY = 4
    STOP = 5


@inlined
def card_of(suit: int, rank: int) -> int:
    return suit * NUMBERS_PER_SUIT + rank


@inlined
def suit_of(card: int) -> int:
    return card // NUMBERS_PER_SUIT


@inlined
def rank_of(card: int) -> int:
    """A suit of more than 13 starts again from the Ace."""
    return card % NUMBERS_PER_SUIT % len(RANK_NAMES)


@inlined
def pair_of(thread: int, later: int) -> int:
    return thread * NUMBERS_PER_THREAD + later


@inlined
def earlier_of(pair: int) -> int:
    return pair // NUMBERS_PER_THREAD


@inlined
def later_of(pair: int) -> int:
    return pair % NUMBERS_PER_THREAD


class WorrywartRules(Rules):
    villains: int
    protagonist_cards: int
    villain_cards: int
    mercy: int
    turns: int
    ending_suits: Cards
    ending_rank: int
    ending_from: int
    merge_chance: float
    settle_chance: float
    reopen_chance: float
    marks: Annotated[list[int], MARKS + 1]  # the turn of each, then 0


class Speaker(Record):
    """The player of one suit."""

    last_turn: int  # on which they narrated; 0 if they have not
    longest_silence: int  # of those that have ended
    longest_run: int


class WorrywartState(State):
    open: Cards  # threads
    settled: Cards
    turns: int
    protagonist_turns: int
    run: int  # turns in a row by the narrator
    decks: int
    card: int  # or NO_CARD
    suit: int  # the narrator's
    agreed: bool  # on a change to the threads, in this turn
    happy: bool
    last_card: bool  # has been flipped
    seat_of: Annotated[list[int], MAX_SEATS]  # by suit
    speakers: Annotated[list[Speaker], MAX_SEATS]  # by suit
    thread_of: Annotated[list[int], MAX_SEATS]  # by Worry
    marks_passed: int
    turns_at_mark: Annotated[list[int], MARKS]
    deck: Pile


def marks(params: WorrywartParams) -> list[int]:
    return sorted({ceil(params.turns * mark / MARKS) for mark in range(1, MARKS + 1)})


def build_rules(params: WorrywartParams) -> WorrywartRules:
    rules = WorrywartRules.new()
    copy_settings(rules, params, by_hand=("ending_rank", "ending_suit"))
    if ending := params.ending:
        suits = {"protagonist": [HEARTS], "villain": range(1, params.seats), "anybody": range(params.seats)}
        rules.ending_suits, rules.ending_rank = set_of(suits[ending.role]), RANK_NAMES.index(ending.rank)
    rules.marks[: len(marks(params))] = marks(params)
    return rules
