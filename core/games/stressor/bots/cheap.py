"""Stressor's rule-of-thumb bots."""

from core.engine.contract.state import Player, move_of, target_of, verb_of
from core.engine.machine.cardsets import common, without
from core.engine.machine.compiled import compiled, inlined
from core.games.stressor.bots.picking import best_focus, cheapest, dearest, least_useful, most_useful
from core.games.stressor.rules.dealing import face_up_cards
from core.games.stressor.rules.errands import options
from core.games.stressor.rules.optional import may_use_rule
from core.games.stressor.rules.state import Phase, StressorRules, StressorState, Verb
from core.games.stressor.rules.values import cards_to_play, focuses, limit_with, lowest, worry_of
from core.games.stressor.rules.vocabulary import Do

LUCKY_DRAW = 3  # the worry that a hopeful player expects to draw
DUMP_FROM = 5  # the lowest worry that `flusher` dumps, unless it is told otherwise


@compiled
def choose_card(rules: StressorRules, state: StressorState) -> int:
    """Outside an attempt: gain the most useful card, and part with the least useful."""
    if state.phase == Phase.CARRY:
        good = common(state.sleepers[state.actor].hand, rules.good)
        return move_of(Verb.KEEP, best_focus(rules, state, good)) if good else move_of(Verb.KEEP_NO_MORE)
    if state.phase == Phase.TAKE:
        return move_of(Verb.TAKE, most_useful(rules, state, state.offered))
    if state.phase == Phase.PICK:
        card = most_useful(rules, state, face_up_cards(rules, state))
        return move_of(Verb.TAKE, card) if worry_of(rules, state, card) <= LUCKY_DRAW else move_of(Verb.DRAW)
    if state.errands[0].effect == Do.TAKE_DISCARDS:
        return move_of(Verb.CHOOSE, most_useful(rules, state, options(rules, state)))
    return move_of(Verb.CHOOSE, least_useful(rules, state, options(rules, state)))


@inlined
def or_a_way_out(rules: StressorRules, state: StressorState, move: int) -> int:
    """Rather than wait, abort or pass the limit, use a house rule that is optional."""
    if state.phase > Phase.ATTEMPT or not may_use_rule(rules, state):
        return move
    verb = verb_of(move)
    fine = verb == Verb.FOCUS or (
        verb == Verb.PLAY and state.worries + worry_of(rules, state, target_of(move)) <= state.limit
    )
    return move if fine else move_of(Verb.USE)


@inlined
def try_eagerly(rules: StressorRules, state: StressorState, min_heart: int, from_turn: int) -> int:
    hand = state.sleepers[state.actor].hand
    if state.phase == Phase.ATTEMPT:
        card = cheapest(rules, state, hand)
        too_much = state.worries + worry_of(rules, state, card) > state.limit
        return move_of(Verb.ABORT) if too_much else move_of(Verb.PLAY, card)
    if state.phase == Phase.DECIDE:
        good = focuses(rules, state, hand)
        if not good or state.turn < from_turn:
            return move_of(Verb.WAIT)
        card = best_focus(rules, state, good)
        return move_of(Verb.FOCUS, card) if rules.value[card] >= min_heart else move_of(Verb.WAIT)
    return choose_card(rules, state)


@compiled
def eager(rules: StressorRules, state: StressorState, player: Player, luck: int) -> int:
    return or_a_way_out(rules, state, try_eagerly(rules, state, player.options[0], player.options[1]))


@compiled
def likely_worries(rules: StressorRules, state: StressorState, hand: int, cards: int) -> int:
    """A hopeful guess at playing this many cards: the cheapest in hand, or a lucky draw where those are dear."""
    total, played = 0, 0
    while hand and played < cards:
        card = cheapest(rules, state, hand)
        worry = worry_of(rules, state, card)
        if played and worry > LUCKY_DRAW:
            break
        total, played, hand = total + worry, played + 1, without(hand, card)
    return total + (cards - played) * LUCKY_DRAW


@inlined
def flush(rules: StressorRules, state: StressorState, dump_from: int) -> int:
    """Like `eager`, but once an attempt looks lost it plays its highest worries, to start the next one clean."""
    hand = state.sleepers[state.actor].hand
    if state.phase == Phase.DECIDE:
        good = focuses(rules, state, hand)
        if not good:
            return move_of(Verb.WAIT)
        best = best_focus(rules, state, good)
        worries = likely_worries(rules, state, without(hand, best), cards_to_play(rules, state, hand))
        hopeless = worries > 2 * limit_with(rules, state, best)
        return move_of(Verb.FOCUS, lowest(rules, good) if hopeless else best)
    if state.phase == Phase.ATTEMPT:
        card, room = cheapest(rules, state, hand), state.limit - state.worries
        hopeless = state.turn < rules.turns and likely_worries(rules, state, hand, state.to_play) > 2 * room + 2
        if worry_of(rules, state, card) <= room and not hopeless:
            return move_of(Verb.PLAY, card)
        card = dearest(rules, state, hand)
        return move_of(Verb.PLAY, card) if worry_of(rules, state, card) >= dump_from else move_of(Verb.ABORT)
    return choose_card(rules, state)


@compiled
def flusher(rules: StressorRules, state: StressorState, player: Player, luck: int) -> int:
    return or_a_way_out(rules, state, flush(rules, state, player.options[0]))
