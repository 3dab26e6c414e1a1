"""The deck: shuffling, drawing, and what is hidden."""

from core.engine.chance import derive, draw, draw_set, left, rekey, shuffle, undrawn
from core.engine.contract.events import tell
from core.engine.machine.cardsets import EMPTY, count, holds, minus, union, with_, without
from core.engine.machine.compiled import called_from_python, compiled, inlined
from core.games.stressor.rules.cards import NO_CARD
from core.games.stressor.rules.events import Reshuffled, TurnedUp
from core.games.stressor.rules.state import StressorRules, StressorState


@inlined
def shuffle_key(state: StressorState) -> int:
    return derive(derive(state.chance.key, state.night), state.reshuffles)


@inlined
def shuffle_for_the_night(rules: StressorRules, state: StressorState, kept: int) -> None:
    """Each night, every card that nobody kept is shuffled (S2).

    The kept cards are shuffled in too, and skipped when they come up, so keeping one does not reorder the rest.
    """
    state.reshuffles, state.skipped, state.last_focus = 0, kept, NO_CARD
    state.discards = state.market = EMPTY
    state.deck = rules.full_deck
    rekey(state.deck, shuffle_key(state))


@compiled
def reshuffle(state: StressorState) -> None:
    """When the deck runs out, the discards are shuffled into a new one (S10)."""
    tell(state.log, Reshuffled(count(state.discards)))
    state.reshuffles += 1
    shuffle(state.deck, state.discards, shuffle_key(state))
    state.discards = state.skipped = EMPTY
    state.last_focus = NO_CARD


@inlined
def next_card(state: StressorState) -> int:
    """With no deck and no discards, there is no card to draw (S10)."""
    while left(state.deck) or state.discards:
        if not left(state.deck):
            reshuffle(state)
        card = draw(state.chance, state.deck)
        if not holds(state.skipped, card):
            return card
    return NO_CARD


@inlined
def deal_to(state: StressorState, seat: int) -> int:
    """Put the next card into a hand, and say which it was."""
    card, sleeper = next_card(state), state.sleepers[seat]
    if card != NO_CARD:
        sleeper.hand = with_(sleeper.hand, card)
    return card


@compiled
def next_cards(state: StressorState, how_many: int) -> int:
    cards = EMPTY
    for _ in range(how_many):
        card = next_card(state)
        if card != NO_CARD:
            cards = with_(cards, card)
    return cards


@compiled
def fill_market(rules: StressorRules, state: StressorState) -> None:
    """The market is kept full from the deck (S14)."""
    new = next_cards(state, rules.market - count(state.market))
    if new:
        state.market = union(state.market, new)
        tell(state.log, TurnedUp(new))


@inlined
def face_up_cards(rules: StressorRules, state: StressorState) -> int:
    """By house rules, a player may take a card from the market or the discards (S14, S15)."""
    if rules.may_take_any_discard:
        return union(state.market, state.discards)
    if rules.may_take_last_focus and state.last_focus != NO_CARD:
        return with_(state.market, state.last_focus)
    return state.market


@compiled
def take_from_discards(state: StressorState, card: int) -> None:
    state.discards = without(state.discards, card)
    if card == state.last_focus:
        state.last_focus = NO_CARD


@called_from_python
def in_deck(state: StressorState) -> int:
    return minus(undrawn(state.deck), state.skipped)


@compiled
def as_many_as(state: StressorState, cards: int) -> int:
    return draw_set(state.chance, state.deck, count(cards))


@compiled
def redeal(rules: StressorRules, state: StressorState, seat: int) -> None:
    """The deck and the other players' cards are hidden (S13)."""
    hidden = in_deck(state) if state.actor == seat else union(in_deck(state), state.offered)
    for other in range(rules.players):
        if other != seat:
            hidden = union(hidden, union(state.sleepers[other].hand, state.sleepers[other].kept))
            for to in range(rules.players if state.errand_count else 0):
                hidden = union(hidden, state.sleepers[other].passing[to])
    shuffle(state.deck, hidden, shuffle_key(state))
    state.skipped = EMPTY
    if state.actor != seat:
        state.offered = as_many_as(state, state.offered)
    for other in range(rules.players):
        if other != seat:
            sleeper = state.sleepers[other]
            sleeper.hand, sleeper.kept = as_many_as(state, sleeper.hand), as_many_as(state, sleeper.kept)
            for to in range(rules.players if state.errand_count else 0):
                sleeper.passing[to] = as_many_as(state, sleeper.passing[to])
