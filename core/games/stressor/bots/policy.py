"""The `solver` bot: look each move up in the solver's tables, and make the best."""

from typing import Annotated

import numpy as np

from core.engine.contract.state import Player, move_of, target_of, verb_of
from core.engine.machine.cardsets import common, count, first, holds, rest, with_, without
from core.engine.machine.compiled import compiled, inlined
from core.engine.machine.pointers import reader
from core.engine.machine.records import Address, Long, Record
from core.games.stressor.bots.cheap import cheapest
from core.games.stressor.rules.attempt import cards_to_play, limit_with
from core.games.stressor.rules.cards import DECK_SIZE
from core.games.stressor.rules.params import MAX_NIGHTS, MAX_TURNS
from core.games.stressor.rules.state import Phase, StressorRules, StressorState, Verb

MAX_KINDS, MAX_HAND = 22, 11
# The bot's tables hold 16-bit steps, for -1 to 20 points: moves closer than a step count as equal.
STEPS_PER_POINT = 3000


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
    kind_of: Annotated[list[int], DECK_SIZE]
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
        card = cheapest(rules, hand)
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
    to_play = state.to_play - 1 if state.phase == Phase.ATTEMPT else cards_to_play(rules, hand)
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
        card = cheapest(rules, cards)
        value = laying(rules, state, policy, hand, card)
        if value > best or (value == best and found == stop and room_after(rules, state, card) >= 0):
            best, found = value, move_of(Verb.PLAY if attempting else Verb.FOCUS, card)
        cards = without(cards, card)
    return found


@compiled
def solver(rules: StressorRules, state: StressorState, player: Player, luck: int) -> int:
    policy, found = policy_at(player.prepared), move_of(Verb.KEEP_NO_MORE)
    if state.phase == Phase.CARRY:
        verb, cards, best = Verb.KEEP, state.sleepers[state.actor].hand, worth(rules, state, policy, found)
    elif state.phase == Phase.TAKE:
        verb, cards, best = Verb.TAKE, state.offered, -1
    else:
        return best_of_turn(rules, state, policy)
    while cards:
        move, cards = move_of(verb, first(cards)), rest(cards)
        value = worth(rules, state, policy, move)
        if value > best:
            best, found = value, move
    return found
