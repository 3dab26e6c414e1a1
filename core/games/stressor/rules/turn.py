"""A turn of Stressor: the moves that are open, and what each does."""

from core.engine.contract.events import tell
from core.engine.contract.state import OVER, Moves, offer, offer_each, target_of, verb_of
from core.engine.machine.cardsets import EMPTY, common, count, union, with_, without
from core.engine.machine.compiled import compiled, inlined
from core.games.stressor.rules.attempt import abort, lay_focus, play_card
from core.games.stressor.rules.dealing import deal_to, next_card
from core.games.stressor.rules.events import Dealt, HourStruck, KeptNoMore, Offered, Took, Waited
from core.games.stressor.rules.night import begin_night, end_night, first_in_order, keep
from core.games.stressor.rules.state import Phase, StressorRules, StressorState, Verb


@inlined
def begin_turn(rules: StressorRules, state: StressorState) -> None:
    """A player is dealt one card, or by a house rule several to choose from (S3)."""
    if rules.turn_draw == 1:
        state.phase = Phase.DECIDE
        tell(state.log, Dealt(state.actor, deal_to(state, state.actor)))
    else:
        state.phase = Phase.TAKE
        for _ in range(rules.turn_draw):
            state.offered = with_(state.offered, next_card(state))
        tell(state.log, Offered(state.actor, count(state.offered)))


@inlined
def take(state: StressorState, card: int) -> None:
    """The player keeps one of the cards dealt, and discards the others (S3)."""
    me = state.sleepers[state.actor]
    me.hand = with_(me.hand, card)
    state.discards = union(state.discards, without(state.offered, card))
    state.phase, state.offered = Phase.DECIDE, EMPTY
    tell(state.log, Took(state.actor, card))


@inlined
def wait(rules: StressorRules, state: StressorState) -> None:
    """A player need not try to sleep, and cannot without a good thought (S3, S4)."""
    state.counts.waits += 1
    state.counts.waits_without_focus += not common(state.sleepers[state.actor].hand, rules.good)
    tell(state.log, Waited(state.actor))


@inlined
def move_on(rules: StressorRules, state: StressorState) -> None:
    """Play passes to the next player awake, then to the next hour, then to the next night (S2, S3)."""
    while not state.waiting:
        if state.phase == Phase.CARRY:
            state.night += 1
            begin_night(rules, state)
        if state.awake and state.turn < rules.turns:
            state.turn, state.waiting = state.turn + 1, state.awake
            tell(state.log, HourStruck(state.turn))
        else:
            end_night(rules, state)
            if state.actor == OVER:
                return
    state.actor = first_in_order(state, state.waiting)
    state.waiting = without(state.waiting, state.actor)
    if state.phase != Phase.CARRY:
        begin_turn(rules, state)


@compiled
def setup(rules: StressorRules, state: StressorState) -> None:
    begin_night(rules, state)
    move_on(rules, state)


@compiled
def legal(rules: StressorRules, state: StressorState, moves: Moves) -> None:
    hand = state.sleepers[state.actor].hand
    if state.phase == Phase.DECIDE:
        offer_each(moves, Verb.FOCUS, common(hand, rules.good))
        offer(moves, Verb.WAIT)
    elif state.phase == Phase.ATTEMPT:
        offer_each(moves, Verb.PLAY, hand)
        offer(moves, Verb.ABORT)
    elif state.phase == Phase.TAKE:
        offer_each(moves, Verb.TAKE, state.offered)
    else:
        offer_each(moves, Verb.KEEP, hand)
        offer(moves, Verb.KEEP_NO_MORE)


@compiled
def apply(rules: StressorRules, state: StressorState, move: int) -> None:
    verb, card, turn_over = verb_of(move), target_of(move), True
    if verb == Verb.PLAY:
        turn_over = play_card(rules, state, card)
    elif verb == Verb.FOCUS:
        lay_focus(rules, state, card)
        turn_over = False
    elif verb == Verb.WAIT:
        wait(rules, state)
    elif verb == Verb.ABORT:
        abort(state)
    elif verb == Verb.TAKE:
        take(state, card)
        turn_over = False
    elif verb == Verb.KEEP:
        turn_over = keep(rules, state, card)
    else:
        tell(state.log, KeptNoMore(state.actor, count(state.sleepers[state.actor].kept)))
    if turn_over:
        move_on(rules, state)
