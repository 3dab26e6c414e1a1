"""The `solver` bot: look each move up in the solver's tables, and make the best."""

from typing import Annotated

import numpy as np

from core.engine.contract.state import Player, move_of
from core.engine.machine.cardsets import count, first, holds, only, rest
from core.engine.machine.compiled import compiled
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
        total, place, hand = total + policy.term[place][policy.kind_of[card]], place + 1, hand & ~only(card)
    return total


@compiled
def best_of_turn(rules: StressorRules, state: StressorState, policy: Policy, hand: int) -> int:
    """The best move with this hand, in or before an attempt, as value × 65536 + move. Going on wins a tie."""
    tired = int(holds(state.tired, state.actor) and rules.tired_bonus > 0)
    tables = policy.nights[state.night].moods[tired].turns[state.turn - 1]
    attempting = state.phase == Phase.ATTEMPT
    best = look_up(policy, tables.stop + rank(rules, policy, hand)) << 16
    stop = move_of(Verb.ABORT if attempting else Verb.WAIT)
    to_play = state.to_play - 1 if attempting else cards_to_play(rules, hand)
    cards, width, found = hand if attempting else hand & rules.good, tables.width[to_play], stop
    while cards:
        card = cheapest(rules, cards)
        room = state.limit - state.worries - rules.worry[card] if attempting else limit_with(rules, state, card)
        column = min(max(room + 1, 0), width - 1)
        value = (
            look_up(policy, tables.attempt[to_play] + rank(rules, policy, hand & ~only(card)) * width + column) << 16
        )
        if value > best or (value == best and found == stop and room >= 0):
            best, found = value, move_of(Verb.PLAY if attempting else Verb.FOCUS, card)
        cards &= ~only(card)
    return best + found


@compiled
def keeping(rules: StressorRules, state: StressorState, policy: Policy, kept: int) -> int:
    return look_up(policy, policy.nights[state.night].keep[count(kept)] + rank(rules, policy, kept))


@compiled
def best_keep(rules: StressorRules, state: StressorState, policy: Policy) -> int:
    """Try each card alone, and with each later card if two may be kept."""
    sleeper = state.sleepers[state.actor]
    best, found, cards = keeping(rules, state, policy, sleeper.kept), move_of(Verb.KEEP_NO_MORE), sleeper.hand
    while cards:
        kept, others = sleeper.kept | only(first(cards)), rest(cards)
        value = keeping(rules, state, policy, kept)
        while others and count(kept) < rules.carry_over:
            value, others = max(value, keeping(rules, state, policy, kept | only(first(others)))), rest(others)
        if value > best:
            best, found = value, move_of(Verb.KEEP, first(cards))
        cards = rest(cards)
    return found


@compiled
def solver(rules: StressorRules, state: StressorState, player: Player, luck: int) -> int:
    policy, hand = policy_at(player.prepared), state.sleepers[state.actor].hand
    if state.phase == Phase.CARRY:
        return best_keep(rules, state, policy)
    if state.phase != Phase.TAKE:
        return best_of_turn(rules, state, policy, hand) & 0xFFFF
    best, found, cards = -1, 0, state.offered
    while cards:
        value = best_of_turn(rules, state, policy, hand | only(first(cards))) >> 16
        if value > best:
            best, found = value, first(cards)
        cards = rest(cards)
    return move_of(Verb.TAKE, found)
