"""The rules of Worrywart, W1 to W9. People tell the story; the rules only deal, pace and remember.

Suit 0 is Hearts. Villain suit s opens Worry s - 1.
A *thread* is one or more Worries tied together, named by the lowest.
"""

from enum import IntEnum
from typing import Annotated

from core.engine.chance import Pile, add, derive, draw, left, shuffle, start_pile
from core.engine.contract.state import (
    MAX_SEATS,
    NOBODY,
    OVER,
    Moves,
    Rules,
    State,
    offer,
    offer_each,
    target_of,
    tell,
    verb_of,
)
from core.engine.machine.cardsets import Cards, first, only, rest
from core.engine.machine.compiled import compiled, inlined
from core.engine.machine.records import copy_fields
from core.games.worrywart.rules.params import WorrywartParams

HEARTS, NO_CARD = 0, -1
LONG_DROUGHT = 8
MAX_TURNS = 2000
MARKS = 10  # points along a sitting at which the Protagonist's turns are noted


class Verb(IntEnum):
    FLIP = 0
    TIE = 1  # thread × 8 + a later thread
    SETTLE = 2
    REOPEN = 3
    END_HAPPILY = 4
    STOP = 5


class Happened(IntEnum):
    DEALT_SUIT = 0
    FLIPPED = 1
    MERCY = 2
    RESHUFFLED = 3
    DROUGHT = 4
    TIED = 5
    SETTLED = 6
    REOPENED = 7
    HAPPY_ENDING = 8
    STOPPED = 9


class WorrywartRules(Rules):
    protagonist_cards: int
    villain_cards: int
    mercy: int
    turns: int
    merge_chance: float
    settle_chance: float
    reopen_chance: float
    marks: Annotated[list[int], MARKS + 1]  # the turn of each, then 0


class WorrywartState(State):
    open: Cards  # threads
    settled: Cards
    turns: int
    protagonist_turns: int
    drought: int
    longest_drought: int
    decks: int
    card: int  # suit × 32 + rank, or NO_CARD
    suit: int  # the narrator's
    agreed: bool  # on a change to the threads, in this turn
    happy: bool
    seat_of: Annotated[list[int], MAX_SEATS]  # by suit
    thread_of: Annotated[list[int], MAX_SEATS]  # by Worry
    marks_passed: int
    turns_at_mark: Annotated[list[int], MARKS]
    deck: Pile


def marks(params: WorrywartParams) -> list[int]:
    return sorted({-(-params.turns * mark // MARKS) for mark in range(1, MARKS + 1)})


def build_rules(params: WorrywartParams) -> WorrywartRules:
    rules = WorrywartRules.new()
    copy_fields(rules, params.values)
    rules.marks[: len(marks(params))] = marks(params)
    return rules


@compiled
def shuffle_deck(rules: WorrywartRules, state: WorrywartState) -> None:
    state.decks += 1
    start_pile(state.deck, derive(state.chance.key, state.decks))
    for suit in range(rules.players):
        for rank in range(rules.protagonist_cards if suit == HEARTS else rules.villain_cards):
            add(state.deck, suit * 32 + rank)


@compiled
def setup(rules: WorrywartRules, state: WorrywartState) -> None:
    """W1, W2 and W8."""
    shuffle(state.deck, only(rules.players) - 1, derive(state.chance.key, 0))
    for seat in range(rules.players):
        suit = draw(state.chance, state.deck)
        state.seat_of[suit], state.thread_of[seat] = seat, seat
        tell(state.log, Happened.DEALT_SUIT, seat, suit)
    state.open, state.card, state.agreed = only(rules.players - 1) - 1, NO_CARD, True
    state.actor = state.seat_of[HEARTS]
    shuffle_deck(rules, state)


@inlined
def next_turn(rules: WorrywartRules, state: WorrywartState) -> None:
    """W3, W7 and W9."""
    state.turns, state.agreed = state.turns + 1, False
    if rules.mercy and state.drought == rules.mercy:
        state.card, state.suit = NO_CARD, HEARTS
        tell(state.log, Happened.MERCY, state.seat_of[HEARTS], state.turns)
    else:
        if not left(state.deck):
            shuffle_deck(rules, state)
            tell(state.log, Happened.RESHUFFLED, NOBODY)
        state.card = draw(state.chance, state.deck)
        state.suit = state.card >> 5
        tell(state.log, Happened.FLIPPED, state.seat_of[state.suit], state.turns, state.card)
    state.actor = state.seat_of[state.suit]
    state.protagonist_turns += state.suit == HEARTS
    state.drought = (state.drought + 1) * (state.suit != HEARTS)
    state.longest_drought = max(state.longest_drought, state.drought)
    if state.turns == rules.marks[state.marks_passed]:
        state.turns_at_mark[state.marks_passed] = state.protagonist_turns
        state.marks_passed += 1
    if state.drought == LONG_DROUGHT:
        tell(state.log, Happened.DROUGHT, state.seat_of[HEARTS], state.drought)


@compiled
def legal(rules: WorrywartRules, state: WorrywartState, moves: Moves) -> None:
    """W5 to W7: the table may agree on any of these at any time."""
    if state.turns < MAX_TURNS:
        offer(moves, Verb.FLIP)
    offer_each(moves, Verb.SETTLE, state.open)
    offer_each(moves, Verb.REOPEN, state.settled)
    threads = state.open
    while threads:
        offer_each(moves, Verb.TIE, rest(threads) << 8 * first(threads))
        threads = rest(threads)
    if not state.open:
        offer(moves, Verb.END_HAPPILY)
    offer(moves, Verb.STOP)


@compiled
def apply(rules: WorrywartRules, state: WorrywartState, move: int) -> None:
    verb, thread = verb_of(move), target_of(move)
    state.agreed = True
    if verb == Verb.FLIP:
        next_turn(rules, state)
    elif verb == Verb.TIE:
        thread, later = thread >> 3, thread & 7
        state.open &= ~only(later)
        for worry in range(rules.players - 1):
            if state.thread_of[worry] == later:
                state.thread_of[worry] = thread
        tell(state.log, Happened.TIED, state.actor, thread, later)
    elif verb <= Verb.REOPEN:
        state.open, state.settled = state.open ^ only(thread), state.settled ^ only(thread)
        tell(state.log, Happened.SETTLED if verb == Verb.SETTLE else Happened.REOPENED, state.actor, thread)
    else:
        state.actor, state.happy = OVER, verb == Verb.END_HAPPILY
        tell(state.log, Happened.HAPPY_ENDING if state.happy else Happened.STOPPED, NOBODY, state.turns)


@compiled
def redeal(rules: WorrywartRules, state: WorrywartState, seat: int) -> None:
    """Only the order of the deck is hidden. Sorting the cards to come leaves no trace of it."""
    deck = state.deck
    deck.key = derive(state.chance.key, state.decks)
    for end in range(deck.taken + 1, deck.length):
        for place in range(end, deck.taken, -1):
            if deck.cards[place] < deck.cards[place - 1]:
                deck.cards[place], deck.cards[place - 1] = deck.cards[place - 1], deck.cards[place]
