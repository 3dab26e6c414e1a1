"""A turn of Stressor: the moves that are open, what each does, and the steps between one decision and the next."""

from core.engine.clauses.firing import is_endless, renew
from core.engine.contract.events import tell
from core.engine.contract.state import NOBODY, Moves, offer, offer_each, target_of, verb_of
from core.engine.machine.cardsets import EMPTY, common, count, first, holds, rest, union, with_, without
from core.engine.machine.compiled import compiled, inlined
from core.engine.machine.pointers import call
from core.games.stressor.rules.attempt import abort, judge, lay_focus, play_card
from core.games.stressor.rules.cards import NO_CARD
from core.games.stressor.rules.dealing import deal_to, face_up_cards, fill_market, next_cards, take_from_discards
from core.games.stressor.rules.effects import happen
from core.games.stressor.rules.errands import options, stall
from core.games.stressor.rules.events import Dealt, MissedTurn, Offered, Took, TookFaceUp, Waited
from core.games.stressor.rules.facts import use
from core.games.stressor.rules.night import (
    begin_hour,
    begin_night,
    call_next,
    dawn,
    end_night,
    keep,
    keep_no_more,
    next_keeper,
)
from core.games.stressor.rules.optional import may_use_rule, use_rule
from core.games.stressor.rules.state import Phase, StressorRules, StressorState, Verb
from core.games.stressor.rules.values import focuses
from core.games.stressor.rules.vocabulary import Num, Span, When


@inlined
def begin_turn(rules: StressorRules, state: StressorState) -> None:
    seat = state.actor
    state.counts.turns += 1
    if holds(state.missing_a_turn, seat):
        state.missing_a_turn = without(state.missing_a_turn, seat)
        state.counts.forced_turns += 1
        tell(state.log, MissedTurn(seat))
    else:
        state.phase, state.had_a_choice, state.second_attempt = Phase.DEAL, False, False
        renew(rules.clauses, state.firings, seat, Span.TURN)
        happen(rules, state, When.TURN_STARTS, seat, NOBODY, NO_CARD)


@inlined
def got_card(rules: StressorRules, state: StressorState, card: int) -> None:
    """With the turn's card in hand, the player either waits or tries to sleep (S3)."""
    if card != NO_CARD:
        happen(rules, state, When.GETS_CARD, state.actor, NOBODY, card)
    state.phase = Phase.DECIDE if holds(state.awake, state.actor) else Phase.END_TURN


@inlined
def deal(rules: StressorRules, state: StressorState) -> None:
    """A player is dealt one card, or by a house rule several to choose from (S3)."""
    how_many = use(rules, state, Num.CARDS_DEALT, state.actor, rules.turn_draw, NO_CARD)
    card = deal_to(state, state.actor) if how_many == 1 else NO_CARD
    state.offered = next_cards(state, how_many) if how_many > 1 else EMPTY
    if state.offered:
        state.phase = Phase.TAKE
        tell(state.log, Offered(state.actor, count(state.offered)))
        return
    if card != NO_CARD:
        tell(state.log, Dealt(state.actor, card))
    got_card(rules, state, card)


@inlined
def offer_or_deal(rules: StressorRules, state: StressorState) -> None:
    """Where cards lie face up, a player may take one in place of the deal (S14, S15)."""
    if not holds(state.awake, state.actor):
        state.phase = Phase.END_TURN
    elif face_up_cards(rules, state):
        state.phase, state.had_a_choice = Phase.PICK, True
    else:
        deal(rules, state)


@compiled
def take(rules: StressorRules, state: StressorState, card: int) -> None:
    """The player takes a face-up card, or keeps one of those dealt and discards the others (S3, S14, S15)."""
    seat, me = state.actor, state.sleepers[state.actor]
    me.hand, state.had_a_choice = with_(me.hand, card), True
    if state.offered:
        state.discards, state.offered = union(state.discards, without(state.offered, card)), EMPTY
        tell(state.log, Took(seat, card))
    else:
        tell(state.log, TookFaceUp(seat, card, from_market=holds(state.market, card)))
        take_from_discards(state, card)
        state.market = without(state.market, card)
        fill_market(rules, state)
    got_card(rules, state, card)


@inlined
def wait(rules: StressorRules, state: StressorState) -> None:
    """A player need not try to sleep, and cannot without a focus (S3, S4)."""
    state.had_a_choice = state.had_a_choice or may_use_rule(rules, state)
    state.phase = Phase.END_TURN
    tell(state.log, Waited(state.actor))
    if not state.second_attempt:
        by_choice = focuses(rules, state, state.sleepers[state.actor].hand) != EMPTY
        state.had_a_choice = state.had_a_choice or by_choice
        state.counts.turns_with_focus += by_choice
        state.counts.chosen_waits += by_choice
        happen(rules, state, When.WAITS, state.actor, NOBODY, NO_CARD)


@inlined
def end_turn(rules: StressorRules, state: StressorState) -> None:
    """A turn has one attempt, unless a house rule grants a second."""
    if state.may_try_again and holds(state.awake, state.actor):
        state.phase, state.second_attempt = Phase.DECIDE, True
    else:
        state.phase = Phase.NEXT_TURN
        state.counts.forced_turns += not state.had_a_choice
        happen(rules, state, When.TURN_ENDS, state.actor, NOBODY, NO_CARD)
    state.may_try_again = False


@inlined
def next_turn(rules: StressorRules, state: StressorState) -> None:
    """Sleepers discard their hands. Play passes to the next player awake, or the next hour, or morning (S2, S3, S9)."""
    while state.dozing_off:
        sleeper, state.dozing_off = state.sleepers[first(state.dozing_off)], rest(state.dozing_off)
        state.discards, sleeper.hand = union(state.discards, sleeper.hand), EMPTY
    state.waiting = common(state.waiting, state.awake)
    if state.waiting:
        call_next(state)
        begin_turn(rules, state)
    elif state.awake and state.turn < rules.turns:
        begin_hour(rules, state)
    else:
        end_night(rules, state)


@inlined
def due(state: StressorState, step: int) -> bool:
    return state.phase == step and not state.errand_count


@inlined
def move_on(rules: StressorRules, state: StressorState) -> None:
    """Take each step that needs no decision, until somebody has one to make."""
    while True:
        if state.errand_count and state.phase != Phase.ERRAND:
            call(rules.run_errands, (rules, state, NO_CARD))
        if state.phase == Phase.JUDGE:
            judge(rules, state)
        if state.phase <= Phase.ERRAND:
            return
        if due(state, Phase.END_TURN):
            end_turn(rules, state)
        if due(state, Phase.NEXT_TURN):
            next_turn(rules, state)
        if due(state, Phase.DEAL):
            offer_or_deal(rules, state)
        elif due(state, Phase.DAWN):
            dawn(rules, state)
        elif due(state, Phase.NEXT_KEEPER):
            next_keeper(rules, state)


@compiled
def setup(rules: StressorRules, state: StressorState) -> None:
    state.last_night, state.focus, state.last_laid = rules.nights - 1, NO_CARD, NO_CARD
    begin_night(rules, state)
    move_on(rules, state)


@compiled
def legal(rules: StressorRules, state: StressorState, moves: Moves) -> None:
    hand = state.sleepers[state.actor].hand
    if state.phase == Phase.DECIDE:
        offer_each(moves, Verb.FOCUS, focuses(rules, state, hand))
        offer(moves, Verb.WAIT)
    elif state.phase == Phase.ATTEMPT:
        offer_each(moves, Verb.PLAY, hand)
        offer(moves, Verb.ABORT)
    elif state.phase == Phase.TAKE:
        offer_each(moves, Verb.TAKE, state.offered)
    elif state.phase == Phase.PICK:
        offer_each(moves, Verb.TAKE, face_up_cards(rules, state))
        offer(moves, Verb.DRAW)
    elif state.phase == Phase.ERRAND:
        offer_each(moves, Verb.CHOOSE, options(rules, state))
    else:
        offer_each(moves, Verb.KEEP, hand)
        offer(moves, Verb.KEEP_NO_MORE)
    if state.phase <= Phase.ATTEMPT and may_use_rule(rules, state):
        offer(moves, Verb.USE)


@compiled
def apply(rules: StressorRules, state: StressorState, move: int) -> None:
    verb, card = verb_of(move), target_of(move)
    if verb == Verb.PLAY:
        play_card(rules, state, card)
    elif verb == Verb.FOCUS:
        lay_focus(rules, state, card)
    elif verb == Verb.WAIT:
        wait(rules, state)
    elif verb == Verb.ABORT:
        abort(rules, state)
    elif verb == Verb.TAKE:
        take(rules, state, card)
    elif verb == Verb.DRAW:
        deal(rules, state)
    elif verb == Verb.CHOOSE:
        call(rules.run_errands, (rules, state, card))
    elif verb == Verb.KEEP:
        keep(state, card)
    elif verb == Verb.USE:
        use_rule(rules, state)
    else:
        keep_no_more(state)
    move_on(rules, state)
    if is_endless(rules.clauses, state.actor, state.moves_made):
        stall(state)
