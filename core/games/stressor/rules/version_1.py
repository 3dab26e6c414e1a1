"""How Stressor played house rules under version 1 of its rules. Only a game that was recorded then is played so."""

from core.engine.clauses.version_1 import replaying
from core.engine.contract.correction import Correction
from core.engine.machine.cardsets import EMPTY, common, count, minus, only, without
from core.engine.machine.compiled import compiled
from core.engine.machine.pointers import call
from core.games.stressor.rules.cards import NO_CARD
from core.games.stressor.rules.effects import effect as todays_effect
from core.games.stressor.rules.errands import choosable, choose, chooser, interrupt, set_errand
from core.games.stressor.rules.facts import ABORTED, who_drops_off
from core.games.stressor.rules.facts import fact as todays_fact
from core.games.stressor.rules.hands import deliver, move_cards
from core.games.stressor.rules.night import first_in_order
from core.games.stressor.rules.scoring import score
from core.games.stressor.rules.state import StressorRules, StressorState
from core.games.stressor.rules.vocabulary import Ask, Do, When

MAX_ERRANDS = 16


@compiled
def fact(rules: StressorRules, state: StressorState, which: int, seat: int, subject: int) -> int:
    """A player who fell asleep was already counted as asleep, and what did not exist was 0."""
    if which == Ask.FIRST_ASLEEP:
        return int(state.first_asleep == seat)
    return max(0, todays_fact(rules, state, which, seat, NO_CARD if who_drops_off(subject) else subject))


@compiled
def effect(
    rules: StressorRules, state: StressorState, which: int, seat: int, target: int, amount: int, subject: int
) -> int:
    """Whatever changed hands arrived at once, and nothing waited behind an errand."""
    if which == Do.GIVE_POINTS or which == Do.STEAL_POINTS:
        payer, paid = (seat, target) if which == Do.GIVE_POINTS else (target, seat)
        return score(state, paid, -score(state, payer, -amount))
    if Do.PASS_WORRIES <= which <= Do.TAKE_DISCARDS:
        seat = chooser(which, seat, target)
        amount = min(amount, count(choosable(rules, state, which, seat, target)))
        return set_errand(rules, state, which, seat, target, amount) if state.errand_count < MAX_ERRANDS else 0
    if Do.DRAW <= which <= Do.SWAP_HANDS:
        amount = move_cards(rules, state, which, seat, target, amount)
        deliver(rules, state)
        return amount
    return todays_effect(rules, state, which, seat, target, amount, subject)


@compiled
def run_errands(rules: StressorRules, state: StressorState, card: int) -> None:
    if card != NO_CARD:
        choose(rules, state, card)
        deliver(rules, state)
    interrupt(rules, state)


@compiled
def answer(rules: StressorRules, state: StressorState, rows: int, seats: int, others: int, subject: int) -> None:
    """Players came one by one, no effect set off a rule, and an abort was never over the limit."""
    listening = rules.clauses.listening
    rows = minus(rows, listening[When.FAILS.value]) if subject == ABORTED else rows
    last = common(rows, listening[When.FALLS_SHORT.value])
    if not seats:
        call(rules.fire, (rules, state, rows, EMPTY, others, subject))
    while seats:
        seat = first_in_order(state, seats)
        call(rules.fire, (rules, state, minus(rows, last), only(seat), others, subject))
        call(rules.fire, (rules, state, last, only(seat), others, subject))
        seats = without(seats, seat)
    state.sent_to_sleep = EMPTY


UPGRADE = Correction(dict, replay=replaying(fact, effect=effect, answer=answer, run_errands=run_errands))
