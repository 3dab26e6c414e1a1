"""Errands: effects of house rules that wait for a player to choose cards. They interrupt play, oldest first.

Any later effect on cards waits its turn behind them, so that "discard, then draw" happens in that order.
"""

from core.engine.contract.events import tell
from core.engine.contract.state import OVER
from core.engine.machine.cardsets import EMPTY, count, holds, minus, only, with_
from core.engine.machine.compiled import compiled, inlined
from core.games.stressor.rules.cards import NO_CARD
from core.games.stressor.rules.dealing import take_from_discards
from core.games.stressor.rules.events import SetAside, Stalled, TookFaceUp
from core.games.stressor.rules.hands import are_awake, deliver, discard, draw_cards, move_cards, set_aside
from core.games.stressor.rules.state import MAX_ERRANDS, Phase, StressorRules, StressorState
from core.games.stressor.rules.vocabulary import Do


@inlined
def stall(state: StressorState) -> None:
    """A game that house rules drag out ends with no winner (S16)."""
    state.stalled, state.phase, state.actor, state.errand_count = True, Phase.CARRY, OVER, 0
    tell(state.log, Stalled(state.moves_made + 1))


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


@inlined
def chooser(effect: int, seat: int, target: int) -> int:
    return target if Do.DISCARD <= effect <= Do.TAKE_DISCARDS else seat


@compiled
def set_errand(rules: StressorRules, state: StressorState, effect: int, seat: int, to: int, how_many: int) -> int:
    """Says how many cards it is for. Behind another kind of errand, it is too soon to know how many there will be."""
    known = effect <= Do.TAKE_DISCARDS
    for place in range(state.errand_count):
        known = known and state.errands[place].effect == effect
    if known:
        how_many = min(how_many, count(choosable(rules, state, effect, seat, to)))
    if not how_many or not (effect == Do.DISCARD or are_awake(state, effect, seat, to)):
        return 0
    if state.errand_count == MAX_ERRANDS:
        state.stalled = True
        return 0
    errand = state.errands[state.errand_count]
    errand.effect, errand.seat, errand.to, errand.cards, errand.owed = effect, seat, to, how_many, 0
    state.errand_count += 1
    return how_many


@compiled
def interrupt(rules: StressorRules, state: StressorState) -> None:
    """Work through the errands until one needs a card chosen. Cards that were passed arrive when all have passed."""
    while state.errand_count:
        errand, effect = state.errands[0], state.errands[0].effect
        if effect > Do.TAKE_DISCARDS:
            move_cards(rules, state, effect, errand.seat, errand.to, errand.cards)
        elif errand.cards and options(rules, state):
            state.interrupted_phase, state.interrupted_actor = state.phase, state.actor
            state.phase, state.actor = Phase.ERRAND, errand.seat
            return
        state.errand_count -= 1
        for place in range(state.errand_count):
            state.errands[place] = state.errands[place + 1]
        if not state.errand_count or state.errands[0].effect != effect:
            deliver(rules, state)


@compiled
def choose(rules: StressorRules, state: StressorState, card: int) -> None:
    """Use the chosen card, and go back to what was interrupted."""
    errand, seat = state.errands[0], state.actor
    if seat == state.interrupted_actor and count(options(rules, state)) > 1:
        state.had_a_choice = True
    if errand.effect == Do.TAKE_DISCARDS:
        take_from_discards(state, card)
        state.sleepers[seat].hand = with_(state.sleepers[seat].hand, card)
        tell(state.log, TookFaceUp(seat, card, from_market=False))
    elif errand.to != seat:
        set_aside(state, seat, only(card), errand.to)
    else:
        discard(state, seat, only(card))
    errand.cards -= 1
    if errand.effect == Do.SWAP:
        errand.owed += 1
        if not (errand.cards and state.sleepers[seat].hand):
            errand.cards = 0
            draw_cards(state, seat, errand.owed)
    state.phase, state.actor = state.interrupted_phase, state.interrupted_actor


@compiled
def run_errands(rules: StressorRules, state: StressorState, card: int) -> None:
    """With the card that the actor has chosen, or with NO_CARD to start."""
    seat, to = state.errands[0].seat, state.errands[0].to
    if state.stalled:
        stall(state)
    elif card == NO_CARD:
        interrupt(rules, state)
    else:
        choose(rules, state, card)
        interrupt(rules, state)
        if holds(state.sleepers[seat].passing[to], card):
            tell(state.log, SetAside(seat, card, to))
