"""The `solver` bot: look each move up in the solver's tables, and make the best."""

from typing import Annotated

import numpy as np

from core.engine.contract.state import Player, move_of, target_of, verb_of
from core.engine.machine.cardsets import common, count, first, holds, rest, with_, without
from core.engine.machine.compiled import compiled, inlined
from core.engine.machine.pointers import reader
from core.engine.machine.records import Address, Long, Record
from core.games.stressor.bots.cheap import DUMP_FROM, flush
from core.games.stressor.bots.picking import cheapest_as_printed
from core.games.stressor.rules.cards import MAX_CARDS
from core.games.stressor.rules.dealing import face_up_cards
from core.games.stressor.rules.params import MAX_NIGHTS, MAX_TURNS
from core.games.stressor.rules.state import Phase, StressorRules, StressorState, Verb
from core.games.stressor.rules.values import focuses, limit_with, usual_plays

MAX_KINDS, MAX_HAND = 22, 11
# The bot's tables hold 16-bit steps, for -1 to 20 units: moves closer than a step count as equal.
STEPS_PER_UNIT = 3000


class TurnTables(Record):
    """Where each table starts in `Policy.values`."""

    stop: Long  # by hand: ending the turn awake
    attempt: Annotated[list[Long], MAX_HAND + 1]  # by cards to play, then hand before the draw, then room
    width: Annotated[list[Long], MAX_HAND + 1]


class MoodTables(Record):
    turns: Annotated[list[TurnTables], MAX_TURNS]


class NightTables(Record):
    keep: Annotated[list[Long], 3]  # by number of cards kept, then those cards
    moods: Annotated[list[MoodTables], 2]  # rested, tired


class Policy(Record):
    values: Address
    value_count: Long
    unit: float  # in points: 1, or more where an hour scores more than usual
    kind_of: Annotated[list[int], MAX_CARDS]
    term: Annotated[list[Annotated[list[int], MAX_KINDS]], MAX_HAND]  # what a kind in each place adds to a hand's rank
    nights: Annotated[list[NightTables], MAX_NIGHTS]


class Step(Record):
    value: Annotated[int, np.uint16]


policy_at, step_at = reader(Policy), reader(Step)


@compiled
def look_up(policy: Policy, place: int) -> int:
    if not 0 <= place < policy.value_count:
        raise IndexError("outside the solver's tables")
    return step_at(policy.values + 2 * place).value


@compiled
def rank(rules: StressorRules, policy: Policy, hand: int) -> int:
    total, place = 0, 0
    while hand:
        card = cheapest_as_printed(rules, hand)
        total, place, hand = total + policy.term[place][policy.kind_of[card]], place + 1, without(hand, card)
    return total


@inlined
def this_turn(rules: StressorRules, state: StressorState, policy: Policy) -> TurnTables:
    tired = int(holds(state.tired, state.actor) and rules.tired_bonus > 0)
    return policy.nights[state.night].moods[tired].turns[state.turn - 1]


@inlined
def room_after(rules: StressorRules, state: StressorState, card: int) -> int:
    """Under the limit, once the card is played or made the focus."""
    if state.phase == Phase.ATTEMPT:
        return state.limit - state.worries - rules.worry[card]
    return limit_with(rules, state, card)


@compiled
def stopping(rules: StressorRules, state: StressorState, policy: Policy, hand: int) -> int:
    """The worth of waiting or aborting with this hand."""
    return look_up(policy, this_turn(rules, state, policy).stop + rank(rules, policy, hand))


@compiled
def laying(rules: StressorRules, state: StressorState, policy: Policy, hand: int, card: int) -> int:
    """The worth of playing a card from this hand, or making it the focus."""
    tables = this_turn(rules, state, policy)
    to_play = state.to_play - 1 if state.phase == Phase.ATTEMPT else usual_plays(rules, hand)
    width = tables.width[to_play]
    column = min(max(room_after(rules, state, card) + 1, 0), width - 1)
    return look_up(policy, tables.attempt[to_play] + rank(rules, policy, without(hand, card)) * width + column)


@compiled
def taking(rules: StressorRules, state: StressorState, policy: Policy, card: int) -> int:
    hand = with_(state.sleepers[state.actor].hand, card)
    best, good = stopping(rules, state, policy, hand), common(hand, rules.good)
    while good:
        best, good = max(best, laying(rules, state, policy, hand, first(good))), rest(good)
    return best


@compiled
def starting_with(rules: StressorRules, state: StressorState, policy: Policy, kept: int) -> int:
    return look_up(policy, policy.nights[state.night].keep[count(kept)] + rank(rules, policy, kept))


@compiled
def keeping(rules: StressorRules, state: StressorState, policy: Policy, card: int) -> int:
    """The worth of keeping a card: alone, or with the best other if one more may be kept."""
    me = state.sleepers[state.actor]
    kept, others = with_(me.kept, card), without(me.hand, card)
    best = starting_with(rules, state, policy, kept)
    while others and count(kept) < rules.carry_over:
        best, others = max(best, starting_with(rules, state, policy, with_(kept, first(others)))), rest(others)
    return best


@compiled
def worth(rules: StressorRules, state: StressorState, policy: Policy, move: int) -> int:
    """What the rest of the game is worth after a move, in steps. Only differences between moves mean anything."""
    verb, card, me = verb_of(move), target_of(move), state.sleepers[state.actor]
    if verb in (Verb.FOCUS, Verb.PLAY):
        return laying(rules, state, policy, me.hand, card)
    if verb == Verb.TAKE:
        return taking(rules, state, policy, card)
    if verb == Verb.KEEP:
        return keeping(rules, state, policy, card)
    if verb == Verb.KEEP_NO_MORE:
        return starting_with(rules, state, policy, me.kept)
    return stopping(rules, state, policy, me.hand)


@compiled
def best_of_turn(rules: StressorRules, state: StressorState, policy: Policy) -> int:
    """The best move in or before an attempt. Going on within the limit wins a tie."""
    hand, attempting = state.sleepers[state.actor].hand, state.phase == Phase.ATTEMPT
    stop = move_of(Verb.ABORT if attempting else Verb.WAIT)
    best, found, cards = stopping(rules, state, policy, hand), stop, hand if attempting else common(hand, rules.good)
    while cards:
        card = cheapest_as_printed(rules, cards)
        value = laying(rules, state, policy, hand, card)
        if value > best or (value == best and found == stop and room_after(rules, state, card) >= 0):
            best, found = value, move_of(Verb.PLAY if attempting else Verb.FOCUS, card)
        cards = without(cards, card)
    return found


@compiled
def drawing(rules: StressorRules, state: StressorState, policy: Policy) -> int:
    """The mean worth of one card from a full deck."""
    total = 0
    for place in range(rules.full_deck.length):
        total += taking(rules, state, policy, rules.full_deck.cards[place])
    return total // rules.full_deck.length


@inlined
def in_the_tables(rules: StressorRules, state: StressorState) -> bool:
    """House rules can bring about choices, hands and attempts that the tables do not have."""
    me = state.sleepers[state.actor]
    if state.phase == Phase.CARRY:
        return count(me.kept) < rules.carry_over
    usual_hand = rules.starting_hand + state.turn - (state.phase == Phase.TAKE or state.phase == Phase.PICK)
    if state.phase == Phase.ERRAND or count(me.hand) != usual_hand:
        return False
    if state.phase == Phase.DECIDE:
        return focuses(rules, state, me.hand) == common(me.hand, rules.good)
    return state.phase != Phase.ATTEMPT or state.to_play <= usual_plays(rules, me.hand)


@compiled
def solver(rules: StressorRules, state: StressorState, player: Player, luck: int) -> int:
    """Where the tables have no answer, it plays as `flusher` does."""
    if not in_the_tables(rules, state):
        return flush(rules, state, DUMP_FROM)
    policy, found = policy_at(player.prepared), move_of(Verb.KEEP_NO_MORE)
    if state.phase == Phase.CARRY:
        verb, cards, best = Verb.KEEP, state.sleepers[state.actor].hand, worth(rules, state, policy, found)
    elif state.phase == Phase.TAKE:
        verb, cards, best = Verb.TAKE, state.offered, -1
    elif state.phase == Phase.PICK:
        verb, cards, best, found = (
            Verb.TAKE,
            face_up_cards(rules, state),
            drawing(rules, state, policy),
            move_of(Verb.DRAW),
        )
    else:
        return best_of_turn(rules, state, policy)
    while cards:
        move, cards = move_of(verb, first(cards)), rest(cards)
        value = worth(rules, state, policy, move)
        if value > best:
            best, found = value, move
    return found
