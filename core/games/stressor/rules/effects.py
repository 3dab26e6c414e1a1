"""What each effect of a house rule does. Each says how much of its amount could be done."""

from core.engine.clauses.acting import LONGEST_CHAIN
from core.engine.clauses.firing import for_triggers, shared_moments, triggers
from core.engine.clauses.vocabulary import DELIVER
from core.engine.contract.events import tell
from core.engine.contract.state import OVER
from core.engine.machine.cardsets import EMPTY, holds, with_, without
from core.engine.machine.compiled import compiled, inlined
from core.engine.machine.pointers import call
from core.games.stressor.rules.cards import NO_CARD
from core.games.stressor.rules.errands import chooser, run_errands, set_errand
from core.games.stressor.rules.events import DriftedOff
from core.games.stressor.rules.facts import dropping_off, fact
from core.games.stressor.rules.hands import deliver, discard, draw_cards, move_cards
from core.games.stressor.rules.scoring import fall_asleep, score
from core.games.stressor.rules.state import Phase, StressorRules, StressorState
from core.games.stressor.rules.vocabulary import MAX_TOKENS, Do, When


@compiled
def count_up(state: StressorState, which: int, seat: int, target: int, amount: int) -> int:
    """Points and tokens."""
    if which == Do.GAIN_POINTS:
        return score(state, target, amount)
    if which == Do.LOSE_POINTS:
        return -score(state, target, -amount)
    if which == Do.GIVE_POINTS or which == Do.STEAL_POINTS:
        payer, paid = (seat, target) if which == Do.GIVE_POINTS else (target, seat)
        amount = -score(state, payer, -amount)
        state.sleepers[paid].points_due += amount
        return amount
    holder = state.sleepers[target]
    change = min(amount, MAX_TOKENS - holder.tokens) if which == Do.GAIN_TOKENS else -min(amount, holder.tokens)
    holder.tokens += change
    return abs(change)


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
    """Who takes the turns to come, and how many there are. Nobody sleeps or wakes outside the night's hours."""
    in_the_hours = state.turn > 0 and state.phase != Phase.DAWN
    if which == Do.TRY_AGAIN and not (state.may_try_again or state.second_attempt):
        state.may_try_again = True
    elif which == Do.MISS_TURN and not holds(state.missing_a_turn, target):
        state.missing_a_turn = with_(state.missing_a_turn, target)
    elif which == Do.FALL_ASLEEP and in_the_hours and holds(state.awake, target):
        state.sent_to_sleep = with_(state.sent_to_sleep, target)
        tell(state.log, DriftedOff(target, fall_asleep(rules, state, target)))
    elif which == Do.WAKE and in_the_hours and not holds(state.awake, target):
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
    rules: StressorRules, state: StressorState, which: int, seat: int, target: int, amount: int, subject: int
) -> int:
    if which == DELIVER:
        deliver(rules, state)
        return 0
    if which <= Do.LOSE_TOKENS:
        return count_up(state, which, seat, target, amount)
    if state.actor == OVER:
        return 0
    if which <= Do.TAKE_DISCARDS or (which <= Do.SWAP_HANDS and state.errand_count):
        return set_errand(rules, state, which, chooser(which, seat, target), target, amount)
    if which <= Do.SWAP_HANDS:
        return move_cards(rules, state, which, seat, target, amount)
    if which <= Do.PLAY_MORE:
        return tilt_attempt(state, which, target, amount)
    return int(change_course(rules, state, which, target))


@compiled
def answer(rules: StressorRules, state: StressorState, rows: int, seats: int, others: int, subject: int) -> None:
    """A moment's rules, and then those for whoever they sent to sleep and for any counter that they raised."""
    call(rules.fire, (rules, state, rows, seats, others, subject))
    for _ in range(LONGEST_CHAIN):
        sleepers, state.sent_to_sleep = state.sent_to_sleep, EMPTY
        if sleepers:
            rows = rules.clauses.listening[When.FALLS_ASLEEP.value]
            call(rules.fire, (rules, state, rows, sleepers, EMPTY, dropping_off(sleepers)))
        elif state.firings.counted:
            call(rules.reach, (rules, state, NO_CARD))
        else:
            return
    state.sent_to_sleep = EMPTY


happen, happen_to = triggers(fact, effect, answer), shared_moments(fact)
for_triggers(run_errands=run_errands)
