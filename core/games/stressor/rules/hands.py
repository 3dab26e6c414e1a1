"""What house rules do to hands without asking anybody."""

from core.engine.chance import any_of, derive
from core.engine.contract.events import tell
from core.engine.machine.cardsets import EMPTY, common, count, holds, minus, only, union, with_, without
from core.engine.machine.compiled import compiled
from core.games.stressor.rules.dealing import next_cards
from core.games.stressor.rules.events import Discarded, Drew, Received
from core.games.stressor.rules.scoring import score
from core.games.stressor.rules.state import StressorRules, StressorState
from core.games.stressor.rules.values import highest
from core.games.stressor.rules.vocabulary import Do

BLIND_PICKS = -2  # their random stream; each night's shuffles have one from 0 up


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
def set_aside(state: StressorState, giver: int, cards: int, to: int) -> None:
    """Cards that change hands lie face down until `deliver`, so that nobody passes on what they were just passed."""
    me = state.sleepers[giver]
    me.hand, me.passing[to] = minus(me.hand, cards), union(me.passing[to], cards)


@compiled
def deliver(rules: StressorRules, state: StressorState) -> None:
    """The cards and points that are on their way arrive."""
    for seat in range(rules.players):
        me = state.sleepers[seat]
        score(state, seat, me.points_due)
        me.points_due = 0
        for to in range(rules.players):
            if me.passing[to]:
                state.sleepers[to].hand = union(state.sleepers[to].hand, me.passing[to])
                tell(state.log, Received(to, me.passing[to], seat))
                me.passing[to] = EMPTY


@compiled
def picked_blind(state: StressorState, hand: int, how_many: int) -> int:
    picked = EMPTY
    for _ in range(min(how_many, count(hand))):
        state.blind_picks += 1
        card = any_of(hand, derive(derive(state.chance.key, BLIND_PICKS), state.blind_picks))
        picked, hand = with_(picked, card), without(hand, card)
    return picked


@compiled
def are_awake(state: StressorState, which: int, seat: int, target: int) -> bool:
    """A player who is asleep neither gains nor loses cards this way."""
    between_two = which == Do.STEAL_CARDS or which == Do.SWAP_HANDS
    return holds(state.awake, target) and (holds(state.awake, seat) or not between_two)


@compiled
def move_cards(rules: StressorRules, state: StressorState, which: int, seat: int, target: int, amount: int) -> int:
    hand = state.sleepers[target].hand
    if not are_awake(state, which, seat, target):
        return 0
    if which == Do.DRAW:
        return draw_cards(state, target, amount)
    if which == Do.NEW_HAND:
        discard(state, target, hand)
        return int(draw_cards(state, target, count(hand)) > 0)
    if which == Do.SWAP_HANDS:
        set_aside(state, seat, state.sleepers[seat].hand, target)
        set_aside(state, target, hand, seat)
        deliver(rules, state)
        return 1
    if which == Do.DISCARD_BEST:
        good = common(hand, rules.good)
        cards = only(highest(rules, good)) if good else EMPTY
    else:
        cards = picked_blind(state, hand, amount)
    if which == Do.STEAL_CARDS:
        set_aside(state, target, cards, seat)
    else:
        discard(state, target, cards)
    return count(cards)
