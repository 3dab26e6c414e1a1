"""What each effect of a house rule does. Each says how much of its amount could be done."""

from core.engine.chance import any_of, derive
from core.engine.clauses.firing import triggers
from core.engine.contract.events import tell
from core.engine.machine.cardsets import EMPTY, common, count, holds, only, with_, without
from core.engine.machine.compiled import compiled, inlined
from core.games.stressor.rules.cards import NO_CARD
from core.games.stressor.rules.errands import discard, draw_cards, hand_over, set_errand
from core.games.stressor.rules.events import DriftedOff
from core.games.stressor.rules.facts import fact
from core.games.stressor.rules.scoring import fall_asleep, score
from core.games.stressor.rules.state import StressorRules, StressorState
from core.games.stressor.rules.values import highest
from core.games.stressor.rules.vocabulary import MAX_TOKENS, Do

BLIND_PICKS = -2  # their random stream; each night's shuffles have one from 0 up


@compiled
def count_up(state: StressorState, which: int, seat: int, target: int, amount: int) -> int:
    """Points and tokens."""
    if which == Do.GAIN_POINTS:
        return score(state, target, amount)
    if which == Do.LOSE_POINTS:
        return -score(state, target, -amount)
    if which == Do.GIVE_POINTS:
        return score(state, target, -score(state, seat, -amount))
    if which == Do.STEAL_POINTS:
        return score(state, seat, -score(state, target, -amount))
    holder = state.sleepers[target]
    change = min(amount, MAX_TOKENS - holder.tokens) if which == Do.GAIN_TOKENS else -min(amount, holder.tokens)
    holder.tokens += change
    return abs(change)


@compiled
def picked_blind(state: StressorState, hand: int, how_many: int) -> int:
    picked = EMPTY
    for _ in range(min(how_many, count(hand))):
        state.blind_picks += 1
        card = any_of(hand, derive(derive(state.chance.key, BLIND_PICKS), state.blind_picks))
        picked, hand = with_(picked, card), without(hand, card)
    return picked


@compiled
def move_cards(rules: StressorRules, state: StressorState, which: int, seat: int, target: int, amount: int) -> int:
    """A player who is asleep neither gains nor loses cards this way."""
    hand, between_two = state.sleepers[target].hand, which in (Do.STEAL_CARDS, Do.SWAP_HANDS)
    if not holds(state.awake, target) or (between_two and not holds(state.awake, seat)):
        return 0
    if which == Do.DRAW:
        return draw_cards(state, target, amount)
    if which == Do.NEW_HAND:
        discard(state, target, hand)
        return draw_cards(state, target, count(hand)) > 0
    if which == Do.SWAP_HANDS:
        hand_over(state, seat, state.sleepers[seat].hand, target)
        hand_over(state, target, hand, seat)
        return 1
    if which == Do.DISCARD_BEST:
        good = common(hand, rules.good)
        cards = only(highest(rules, good)) if good else EMPTY
    else:
        cards = picked_blind(state, hand, amount)
    if which == Do.STEAL_CARDS:
        hand_over(state, target, cards, seat)
    else:
        discard(state, target, cards)
    return count(cards)


@inlined
def tilt_attempt(state: StressorState, which: int, target: int, amount: int) -> int:
    """No limit, total of worries or number of cards goes below 0."""
    if which in (Do.RAISE_LIMIT, Do.LOWER_LIMIT):
        shift = amount if which == Do.RAISE_LIMIT else -amount
        state.sleepers[target].limit_shift += shift
        if state.focus != NO_CARD and target == state.actor:
            state.limit = max(0, state.limit + shift)
    elif which == Do.CALM:
        amount = min(amount, state.worries)
        state.worries -= amount
    elif which == Do.FRET:
        state.worries += amount
    elif which == Do.PLAY_FEWER:
        amount = min(amount, state.to_play)
        state.to_play -= amount
    else:
        state.to_play += amount
    return amount


@inlined
def wake(rules: StressorRules, state: StressorState, seat: int) -> None:
    """The night no longer counts as slept. The player joins in again from the next hour."""
    me = state.sleepers[seat]
    score(state, seat, -me.sleep_points)
    state.awake, state.dozing_off = with_(state.awake, seat), without(state.dozing_off, seat)
    me.nights_slept = without(me.nights_slept, state.night)
    for hour in range(rules.turns):
        me.nights_slept_on_turn[hour] = without(me.nights_slept_on_turn[hour], state.night)
    discard(state, seat, me.hand)
    draw_cards(state, seat, rules.starting_hand)


@compiled
def change_course(rules: StressorRules, state: StressorState, which: int, target: int) -> bool:
    """Who takes the turns to come, and how many there are."""
    if which == Do.TRY_AGAIN and not (state.may_try_again or state.second_attempt):
        state.may_try_again = True
    elif which == Do.MISS_TURN and not holds(state.missing_a_turn, target):
        state.missing_a_turn = with_(state.missing_a_turn, target)
    elif which == Do.FALL_ASLEEP and holds(state.awake, target):
        tell(state.log, DriftedOff(target, fall_asleep(rules, state, target)))
    elif which == Do.WAKE and not holds(state.awake, target):
        wake(rules, state, target)
    elif which == Do.GO_FIRST and state.first_seat != target:
        state.first_seat = target
    elif which == Do.END_GAME and state.last_night != state.night:
        state.last_night = state.night
    else:
        return False
    return True


@compiled
def effect(
    rules: StressorRules, state: StressorState, which: int, seat: int, target: int, amount: int, card: int
) -> int:
    if which <= Do.LOSE_TOKENS:
        return count_up(state, which, seat, target, amount)
    if which <= Do.TAKE_DISCARDS:
        chooser = seat if which in (Do.PASS_WORRIES, Do.PASS_CARDS) else target
        return set_errand(rules, state, which, chooser, target, amount)
    if which <= Do.SWAP_HANDS:
        return move_cards(rules, state, which, seat, target, amount)
    if which <= Do.PLAY_MORE:
        return tilt_attempt(state, which, target, amount)
    return change_course(rules, state, which, target)


happen = triggers(fact, effect)
