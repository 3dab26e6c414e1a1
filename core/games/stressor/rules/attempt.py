"""An attempt to sleep, S4 to S9."""

from core.engine.contract.events import tell
from core.engine.machine.cardsets import EMPTY, count, holds, union, with_, without
from core.engine.machine.compiled import called_from_python, inlined
from core.games.stressor.rules.dealing import deal_to
from core.games.stressor.rules.events import Aborted, Failed, Focused, Played, Replaced, Slept, WentBust
from core.games.stressor.rules.state import Phase, StressorRules, StressorState


@called_from_python
def limit_with(rules: StressorRules, state: StressorState, focus: int) -> int:
    """The limit is a multiple of the focus, plus any bonus for being tired (S6)."""
    return rules.limit[focus] + (rules.tired_bonus if holds(state.tired, state.actor) else 0)


@inlined
def cards_to_play(rules: StressorRules, hand: int) -> int:
    """A player must play as many cards as their hand holds (S5)."""
    return count(hand) - 1 if rules.focus_counts else count(hand)


@inlined
def replace(state: StressorState, card: int) -> None:
    """Each card that is laid down is replaced from the deck at once (S4, S5)."""
    me = state.sleepers[state.actor]
    me.hand = without(me.hand, card)
    tell(state.log, Replaced(state.actor, deal_to(state, state.actor)))


@inlined
def lay_focus(rules: StressorRules, state: StressorState, card: int) -> None:
    """To try to sleep, a player lays down one good thought as their focus (S4)."""
    state.phase, state.focus, state.worries, state.flushing = Phase.ATTEMPT, card, 0, False
    state.limit = limit_with(rules, state, card)
    state.to_play = cards_to_play(rules, state.sleepers[state.actor].hand)
    tell(state.log, Focused(state.actor, card, state.limit, state.to_play))
    replace(state, card)


@inlined
def clear_attempt(state: StressorState) -> None:
    """After an attempt, the focus and the cards played are discarded (S8)."""
    state.discards = union(state.discards, with_(state.played, state.focus))
    state.played = EMPTY
    state.counts.flushes += state.flushing


@inlined
def abort(state: StressorState) -> None:
    """A player may give up after any replacement but the last (S7)."""
    state.counts.aborts += 1
    tell(state.log, Aborted(state.actor))
    clear_attempt(state)


@inlined
def fail(state: StressorState) -> None:
    """A player whose worries are over the limit stays awake, and keeps their hand (S8)."""
    state.counts.failures += 1
    if state.to_play:
        tell(state.log, WentBust(state.actor, state.worries, state.limit))
    else:
        tell(state.log, Failed(state.actor, state.worries, state.limit))


@inlined
def fall_asleep(rules: StressorRules, state: StressorState) -> None:
    """A sleeper scores the hour's points, discards their hand and sits out the night (S9)."""
    me, points = state.sleepers[state.actor], rules.points[state.turn - 1]
    me.points[state.night] += points
    state.race.scores[state.actor] += points
    state.discards, me.hand = union(state.discards, me.hand), EMPTY
    state.awake, me.nights_slept = without(state.awake, state.actor), with_(me.nights_slept, state.night)
    me.nights_slept_on_turn[state.turn - 1] = with_(me.nights_slept_on_turn[state.turn - 1], state.night)
    tell(state.log, Slept(state.actor, state.worries, state.limit, points))


@inlined
def play_card(rules: StressorRules, state: StressorState, card: int) -> bool:
    """After their last card, a player within the limit falls asleep (S5, S6). Says whether the attempt is over."""
    state.flushing = state.worries > state.limit
    state.played = with_(state.played, card)
    state.worries += rules.worry[card]
    state.to_play -= 1
    tell(state.log, Played(state.actor, card, state.worries, state.limit))
    replace(state, card)
    over_limit = state.worries > state.limit
    if state.to_play and not (rules.bust_ends_attempt and over_limit):
        return False
    if over_limit:
        fail(state)
    else:
        fall_asleep(rules, state)
    clear_attempt(state)
    return True
