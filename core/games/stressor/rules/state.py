"""Stressor's records: a design in numbers, and a position."""

from enum import IntEnum
from typing import Annotated

from core.engine.chance import Pile
from core.engine.contract.building import copy_settings
from core.engine.contract.state import Rules, State
from core.engine.machine.cardsets import Cards, Seats, set_of
from core.engine.machine.records import Long, Record
from core.games.stressor.rules.cards import DECK_SIZE
from core.games.stressor.rules.params import MAX_NIGHTS, MAX_PLAYERS, MAX_TURNS, StressorParams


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
    values_rise: bool  # no card is worth less than one with a lower number
    points: Annotated[list[int], MAX_TURNS]  # for falling asleep on each turn
    value: Annotated[list[int], DECK_SIZE]
    worry: Annotated[list[int], DECK_SIZE]  # the value, or 0 for a good thought
    limit: Annotated[list[int], DECK_SIZE]  # with this card as the focus


class Sleeper(Record):
    hand: Cards
    kept: Cards
    nights_slept: Long  # a set
    nights_slept_on_turn: Annotated[list[int], MAX_TURNS]  # a set for each turn
    points: Annotated[list[int], MAX_NIGHTS]


class Counts(Record):
    """What the whole table has done so far. Only the metrics read it."""

    waits: int
    waits_without_focus: int  # the player held no good thought
    aborts: int
    failures: int
    flushes: int  # attempts in which a card was played after the limit was passed
    chances_to_keep: int
    keeps: int


class StressorState(State):
    phase: int
    night: int  # from 0
    turn: int  # from 1
    first_seat: int
    awake: Seats
    tired: Seats  # after a sleepless night
    waiting: Seats  # still to take this turn, or to choose cards to keep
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
    flushing: bool
    sleepers: Annotated[list[Sleeper], MAX_PLAYERS]
    counts: Counts


def build_rules(params: StressorParams) -> StressorRules:
    rules, cards = StressorRules.new(), range(DECK_SIZE)
    copy_settings(rules, params, by_hand=("multiplier", "good_suits", "ace_value", "face_value"))
    rules.full_deck.cards[:DECK_SIZE], rules.full_deck.length = cards, DECK_SIZE
    rules.good = set_of(filter(params.is_good, cards))
    rules.points[: params.turns] = params.points_by_turn
    rules.value[:] = values = [params.value_of(card) for card in cards]
    rules.values_rise = values == sorted(values)
    rules.worry[:] = [0 if params.is_good(card) else values[card] for card in cards]
    rules.limit[:] = [params.limit_for(value) for value in values]
    return rules
