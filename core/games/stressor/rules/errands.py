"""Errands: effects of house rules that wait for a player to choose cards. They interrupt play, oldest first."""

from core.engine.contract.events import tell
from core.engine.machine.cardsets import EMPTY, count, holds, minus, only, union, with_
from core.engine.machine.compiled import compiled, inlined
from core.games.stressor.rules.dealing import next_cards, take_from_discards
from core.games.stressor.rules.events import Discarded, Drew, Received, TookFaceUp
from core.games.stressor.rules.state import MAX_ERRANDS, Phase, StressorRules, StressorState
from core.games.stressor.rules.vocabulary import Do


@compiled
def draw_cards(state: StressorState, seat: int, how_many: int) -> int:
    """Says how many there were to draw."""
    cards, me = next_cards(state, how_many), state.sleepers[seat]
    if cards:
        me.hand = union(me.hand, cards)
        tell(state.log, Drew(seat, cards))
    return count(cards)


@compiled
def discard(state: StressorState, seat: int, cards: int) -> None:
    if cards:
        state.sleepers[seat].hand = minus(state.sleepers[seat].hand, cards)
        state.discards = union(state.discards, cards)
        tell(state.log, Discarded(seat, cards))


@compiled
def hand_over(state: StressorState, giver: int, cards: int, to: int) -> None:
    if cards:
        state.sleepers[giver].hand = minus(state.sleepers[giver].hand, cards)
        state.sleepers[to].hand = union(state.sleepers[to].hand, cards)
        tell(state.log, Received(to, cards, giver))


@inlined
def choosable(rules: StressorRules, state: StressorState, effect: int, seat: int, to: int) -> int:
    """The cards that an errand can use. Only a player who is awake can gain any."""
    if effect != Do.DISCARD and not holds(state.awake, to):
        return EMPTY
    if effect == Do.TAKE_DISCARDS:
        return state.discards
    hand = state.sleepers[seat].hand
    return minus(hand, rules.good) if effect == Do.PASS_WORRIES else hand


@inlined
def options(rules: StressorRules, state: StressorState) -> int:
    """The cards to choose from, for the errand in hand."""
    errand = state.errands[0]
    return choosable(rules, state, errand.effect, errand.seat, errand.to)


@compiled
def set_errand(rules: StressorRules, state: StressorState, effect: int, seat: int, to: int, how_many: int) -> int:
    """Says how many cards there are to choose."""
    how_many = min(how_many, count(choosable(rules, state, effect, seat, to)))
    if not how_many or state.errand_count == MAX_ERRANDS:
        return 0
    errand = state.errands[state.errand_count]
    errand.effect, errand.seat, errand.to, errand.cards, errand.owed = effect, seat, to, how_many, 0
    state.errand_count += 1
    return how_many


@compiled
def interrupt(rules: StressorRules, state: StressorState) -> None:
    """Ask for a card for the oldest errand, after dropping those that are done or can no longer be."""
    while state.errand_count and not (state.errands[0].cards and options(rules, state)):
        state.errand_count -= 1
        for place in range(state.errand_count):
            state.errands[place] = state.errands[place + 1]
    if state.errand_count:
        state.interrupted_phase, state.interrupted_actor = state.phase, state.actor
        state.phase, state.actor = Phase.ERRAND, state.errands[0].seat


@compiled
def run_errand(rules: StressorRules, state: StressorState, card: int) -> None:
    """Use the chosen card, and go back to what was interrupted."""
    errand, seat = state.errands[0], state.actor
    if seat == state.interrupted_actor and count(options(rules, state)) > 1:
        state.had_a_choice = True
    if errand.effect == Do.TAKE_DISCARDS:
        take_from_discards(state, card)
        state.sleepers[seat].hand = with_(state.sleepers[seat].hand, card)
        tell(state.log, TookFaceUp(seat, card, from_market=False))
    elif errand.to != seat:
        hand_over(state, seat, only(card), errand.to)
    else:
        discard(state, seat, only(card))
    errand.cards -= 1
    if errand.effect == Do.SWAP:
        errand.owed += 1
        if not (errand.cards and state.sleepers[seat].hand):
            errand.cards = 0
            draw_cards(state, seat, errand.owed)
    state.phase, state.actor = state.interrupted_phase, state.interrupted_actor
