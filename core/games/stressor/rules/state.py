"""Stressor's records: a design in numbers, and a position."""

from enum import IntEnum
from typing import Annotated

from core.engine.chance import Pile
from core.engine.clauses.packing import pack
from core.engine.clauses.records import HouseRules, HouseState
from core.engine.contract.building import copy_settings
from core.engine.machine.cardsets import Cards, Seats, set_of
from core.engine.machine.records import Address, Byte, Long, Record
from core.games.stressor.rules.cards import MAX_CARDS, rank_of, suit_of
from core.games.stressor.rules.params import MAX_NIGHTS, MAX_PLAYERS, MAX_TURNS, StressorParams

MAX_ERRANDS = 96  # choices that house rules can leave waiting at once
ByCard = Annotated[list[int], MAX_CARDS]


class Phase(IntEnum):
    """What the actor must decide, or else the step that the rules take next."""

    DECIDE = 0  # wait, or lay down a focus
    ATTEMPT = 1  # play a card, or abort
    TAKE = 2  # keep one of the cards just dealt
    CARRY = 3  # choose cards for the next night
    PICK = 4  # take a face-up card, or be dealt one
    ERRAND = 5  # choose a card for a house rule; the last of the decisions
    JUDGE = 6
    END_TURN = 7
    NEXT_TURN = 8
    DEAL = 9
    DAWN = 10
    NEXT_KEEPER = 11


class Verb(IntEnum):
    WAIT = 0
    FOCUS = 1
    PLAY = 2
    ABORT = 3
    TAKE = 4
    KEEP = 5
    KEEP_NO_MORE = 6
    DRAW = 7  # pass over the face-up cards
    CHOOSE = 8  # for an errand
    USE = 9  # the house rules that are optional


class StressorRules(HouseRules):
    run_errands: Address  # the engine fills it in
    full_deck: Pile
    good: Cards
    powered: Cards  # whose worry a house rule may change
    acting: Cards  # whose play may set off a house rule
    nights: int
    turns: int
    starting_hand: int
    carry_over: int
    tired_bonus: int
    turn_draw: int
    market: int
    may_take_any_discard: bool
    may_take_last_focus: bool
    focus_counts: bool
    bust_ends_attempt: bool
    rotate_first_player: bool
    values_rise: bool  # no card is worth less than one with a lower number
    points: Annotated[list[int], MAX_TURNS]  # for falling asleep on each turn
    rank: ByCard
    suit: ByCard
    value: ByCard
    worry: ByCard  # the value, or 0 for a good thought
    limit: ByCard  # with this card as the focus


class Sleeper(Record):
    hand: Cards
    kept: Cards
    passing: Annotated[list[Cards], MAX_PLAYERS]  # set aside for each other player
    points_due: int  # on their way from another player
    nights_slept: Long  # a set
    nights_slept_on_turn: Annotated[list[int], MAX_TURNS]  # a set for each turn
    points: Annotated[list[int], MAX_NIGHTS]
    sleep_points: int  # scored for falling asleep tonight
    setbacks: int  # attempts failed or aborted tonight
    tokens: int
    limit_shift: int  # until morning


class Errand(Record):
    """A house rule's effect that waits for a player to choose cards, or behind one that does."""

    effect: Byte
    seat: Byte
    to: Byte  # the seat that is passed the cards
    cards: Byte  # still to choose
    owed: Byte  # new cards, for those swapped so far


class Counts(Record):
    """What the whole table has done so far. Only the metrics read it."""

    turns: int
    forced_turns: int
    turns_with_focus: int
    chosen_waits: int
    attempts: int
    successes: int
    aborts: int
    flushes: int  # attempts in which a card was played after the limit was passed
    chances_to_keep: int
    keeps: int


class StressorState(HouseState):
    phase: int
    stalled: bool
    night: int  # from 0
    last_night: int
    turn: int  # from 1
    first_seat: int
    first_asleep: int  # a seat, or NOBODY
    awake: Seats
    tired: Seats  # after a sleepless night
    dozing_off: Seats  # asleep, but yet to discard their hands
    sent_to_sleep: Seats  # by a house rule, and not yet answered by those for falling asleep
    missing_a_turn: Seats
    waiting: Seats  # still to take this turn, or to choose cards to keep
    # The cards that are in nobody's hand:
    reshuffles: int
    blind_picks: int
    deck: Pile
    skipped: Cards  # kept from last night, so not really in the deck
    discards: Cards
    market: Cards
    offered: Cards
    last_focus: int  # of the latest attempt to end, or NO_CARD
    # The turn:
    had_a_choice: bool
    may_try_again: bool
    second_attempt: bool
    may_keep: int
    # The attempt:
    focus: int  # NO_CARD unless one is under way
    last_laid: int
    played: Cards
    limit: int
    worries: int
    to_play: int
    flushing: bool
    # Errands, the first of which has interrupted play:
    errand_count: int
    interrupted_phase: int
    interrupted_actor: int
    errands: Annotated[list[Errand], MAX_ERRANDS]
    sleepers: Annotated[list[Sleeper], MAX_PLAYERS]
    counts: Counts


def build_rules(params: StressorParams) -> StressorRules:
    rules, faces = StressorRules.new(), params.faces
    by_hand = ("multiplier", "good_suits", "ace_value", "face_value", "deck", "hour_points", "take_discards")
    copy_settings(rules, params, by_hand)
    pack(rules.clauses, params)
    rules.may_take_any_discard = params.take_discards == "any"
    rules.may_take_last_focus = params.take_discards == "last_focus"
    rules.points[: params.turns] = params.points_by_turn
    rules.full_deck.cards[: len(faces)], rules.full_deck.length = list(faces), len(faces)
    rules.good = set_of(filter(params.is_good, faces))
    rules.powered = set_of(params.touched_by("card_worry"))
    rules.acting = set_of(params.touched_by("plays"))
    values = [params.value_of(card) for card in faces]
    rules.values_rise = values == sorted(values)
    for (card, face), value in zip(faces.items(), values, strict=True):
        rules.rank[card], rules.suit[card], rules.value[card] = rank_of(face), suit_of(face), value
        rules.worry[card], rules.limit[card] = 0 if params.is_good(card) else value, params.limit_for(value)
    return rules
