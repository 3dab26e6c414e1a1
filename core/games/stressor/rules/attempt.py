"""An attempt to sleep, S4 to S9. `use` and `happen` are where a designer's own rules come in."""

from core.engine.contract.events import tell
from core.engine.contract.state import NOBODY
from core.engine.machine.cardsets import EMPTY, holds, only, union, with_, without
from core.engine.machine.compiled import inlined
from core.games.stressor.rules.cards import NO_CARD
from core.games.stressor.rules.dealing import deal_to
from core.games.stressor.rules.effects import happen, happen_to
from core.games.stressor.rules.events import Aborted, Failed, Focused, Played, Replaced, Slept, WentBust
from core.games.stressor.rules.facts import ABORTED, dropping_off, use
from core.games.stressor.rules.scoring import fall_asleep
from core.games.stressor.rules.state import Phase, StressorRules, StressorState
from core.games.stressor.rules.values import usual_plays, with_bonuses
from core.games.stressor.rules.vocabulary import Num, When


@inlined
def replace(rules: StressorRules, state: StressorState, card: int) -> None:
    """Each card that is laid down is replaced from the deck at once (S4, S5)."""
    seat, me = state.actor, state.sleepers[state.actor]
    me.hand = without(me.hand, card)
    for _ in range(use(rules, state, Num.REPLACEMENTS, seat, 1, card)):
        new = deal_to(state, seat)
        if new != NO_CARD:
            tell(state.log, Replaced(seat, new))


@inlined
def lay_focus(rules: StressorRules, state: StressorState, card: int) -> None:
    """To try to sleep, a player lays down one good thought as their focus. It sets the limit (S4, S6)."""
    seat = state.actor
    limit = rules.limit[card] if holds(rules.good, card) else use(rules, state, Num.WORRY_AS_FOCUS, seat, 0, card)
    state.limit = use(rules, state, Num.LIMIT, seat, with_bonuses(rules, state, limit), card)
    state.to_play = use(rules, state, Num.CARDS_TO_PLAY, seat, usual_plays(rules, state.sleepers[seat].hand), NO_CARD)
    state.focus, state.worries, state.flushing, state.had_a_choice = card, 0, False, True
    state.counts.attempts += 1
    state.counts.turns_with_focus += not state.second_attempt
    tell(state.log, Focused(seat, card, state.limit, state.to_play))
    replace(rules, state, card)
    happen(rules, state, When.FOCUSES, seat, NOBODY, card)
    state.phase, state.last_laid = Phase.JUDGE, card


@inlined
def play_card(rules: StressorRules, state: StressorState, card: int) -> None:
    """Cards are played one at a time, and their worries add up (S5, S6)."""
    seat, worry = state.actor, rules.worry[card]
    if holds(rules.powered, card):
        worry = use(rules, state, Num.CARD_WORRY, seat, worry, card)
    state.flushing, state.worries = state.worries > state.limit, state.worries + worry
    state.played, state.to_play = with_(state.played, card), state.to_play - 1
    tell(state.log, Played(seat, card, state.worries, state.limit))
    replace(rules, state, card)
    if holds(rules.acting, card):
        happen(rules, state, When.PLAYS, seat, NOBODY, card)
    state.phase, state.last_laid = Phase.JUDGE, card


@inlined
def discard_attempt(state: StressorState) -> None:
    """After an attempt, the focus and the cards played are discarded (S8)."""
    state.discards, state.last_focus = union(state.discards, with_(state.played, state.focus)), state.focus
    state.counts.flushes += state.flushing


@inlined
def close_attempt(state: StressorState) -> None:
    """Until this, house rules can still ask about the attempt."""
    state.phase, state.focus, state.last_laid, state.played = Phase.END_TURN, NO_CARD, NO_CARD, EMPTY


@inlined
def fall_short(rules: StressorRules, state: StressorState, aborted: bool) -> None:
    """A player who fails or aborts stays awake, and keeps their hand (S8). An abort too can end over the limit."""
    listening = rules.clauses.listening
    rows = union(listening[When.FALLS_SHORT.value], listening[When.ABORTS.value] if aborted else EMPTY)
    rows = union(rows, listening[When.FAILS.value] if state.worries > state.limit else EMPTY)
    state.sleepers[state.actor].setbacks += 1
    discard_attempt(state)
    happen_to(rules, state, rows, only(state.actor), EMPTY, ABORTED if aborted else NO_CARD)
    close_attempt(state)


@inlined
def succeed(rules: StressorRules, state: StressorState) -> None:
    """A player within the limit falls asleep, unless a house rule has already sent them to sleep (S6, S9)."""
    seat = state.actor
    state.counts.successes += 1
    discard_attempt(state)
    if holds(state.awake, seat):
        tell(state.log, Slept(seat, state.worries, state.limit, fall_asleep(rules, state, seat)))
        happen(rules, state, When.FALLS_ASLEEP, seat, NOBODY, dropping_off(only(seat)))
    close_attempt(state)


@inlined
def abort(rules: StressorRules, state: StressorState) -> None:
    """A player may give up after any replacement but the last (S7)."""
    state.counts.aborts += 1
    tell(state.log, Aborted(state.actor))
    fall_short(rules, state, True)


@inlined
def judge(rules: StressorRules, state: StressorState) -> None:
    """An attempt is settled after its last card, or by one reading as soon as it passes the limit (S6, S7)."""
    seat, awake, over_limit = state.actor, holds(state.awake, state.actor), state.worries > state.limit
    more_to_play = state.to_play > 0 and state.sleepers[seat].hand != EMPTY
    if awake and more_to_play and not (over_limit and rules.bust_ends_attempt):
        state.phase = Phase.ATTEMPT
    elif awake and over_limit:
        if more_to_play:
            tell(state.log, WentBust(seat, state.worries, state.limit))
        else:
            tell(state.log, Failed(seat, state.worries, state.limit))
        fall_short(rules, state, False)
    else:
        succeed(rules, state)
