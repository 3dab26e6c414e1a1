"""Stressor's rule-of-thumb bots."""

from core.engine.contract.state import Player, move_of
from core.engine.machine.cardsets import first, only, rest
from core.engine.machine.compiled import compiled, inlined
from core.games.stressor.rules.state import Phase, StressorRules, StressorState, Verb
from core.games.stressor.rules.turn import cards_to_play, limit_with


@inlined
def cheapest(rules: StressorRules, cards: int) -> int:
    """The lowest good thought, or else the lowest worry."""
    best = 1 << 30
    while cards:
        best, cards = min(best, rules.cheapness[first(cards)]), rest(cards)
    return best & 255


@inlined
def dearest(rules: StressorRules, cards: int) -> int:
    """The highest worry, or else the highest good thought."""
    best = 0
    while cards:
        best, cards = max(best, rules.cheapness[first(cards)]), rest(cards)
    return best & 255


@inlined
def least_useful(rules: StressorRules, cards: int) -> int:
    return dearest(rules, cards) if cards & ~rules.good else cheapest(rules, cards)


@compiled
def eager(rules: StressorRules, state: StressorState, player: Player, luck: int) -> int:
    min_heart, from_turn = player.options[0], player.options[1]
    hand = state.sleepers[state.actor].hand
    good = hand & rules.good
    if state.phase == Phase.ATTEMPT:
        card = cheapest(rules, hand)
        return move_of(Verb.ABORT) if state.worries + rules.worry[card] > state.limit else move_of(Verb.PLAY, card)
    if state.phase == Phase.DECIDE:
        if good and state.turn >= from_turn and rules.value[dearest(rules, good)] >= min_heart:
            return move_of(Verb.FOCUS, dearest(rules, good))
        return move_of(Verb.WAIT)
    if state.phase == Phase.CARRY:
        return move_of(Verb.KEEP, dearest(rules, good)) if good else move_of(Verb.KEEP_NO_MORE)
    good = state.offered & rules.good
    return move_of(Verb.TAKE, dearest(rules, good) if good else cheapest(rules, state.offered))


@compiled
def likely_worries(rules: StressorRules, hand: int, cards: int) -> int:
    """A hopeful guess at playing this many cards: the cheapest in hand, or a lucky draw where those are dear."""
    lucky_draw, total = 3, 0
    for played in range(cards):
        worry = rules.worry[cheapest(rules, hand)] if hand else lucky_draw
        if played == 0 or worry <= lucky_draw:
            total, hand = total + worry, hand & ~only(cheapest(rules, hand) & 63)
        else:
            total += lucky_draw
    return total


@compiled
def flusher(rules: StressorRules, state: StressorState, player: Player, luck: int) -> int:
    """Like `eager`, but once an attempt looks lost it plays its highest worries, to start the next one clean."""
    hand, dump_from = state.sleepers[state.actor].hand, player.options[0]
    good = hand & rules.good
    if state.phase == Phase.DECIDE:
        if not good:
            return move_of(Verb.WAIT)
        best = dearest(rules, good)
        hopeless = likely_worries(rules, hand & ~only(best), cards_to_play(rules, state)) > 2 * limit_with(
            rules, state, best
        )
        return move_of(Verb.FOCUS, cheapest(rules, good) if hopeless else best)
    if state.phase == Phase.ATTEMPT:
        card, room = cheapest(rules, hand), state.limit - state.worries
        hopeless = state.turn < rules.turns and likely_worries(rules, hand, state.to_play) > 2 * room + 2
        if rules.worry[card] <= room and not hopeless:
            return move_of(Verb.PLAY, card)
        card = dearest(rules, hand)
        return move_of(Verb.PLAY, card) if rules.worry[card] >= dump_from else move_of(Verb.ABORT)
    return eager(rules, state, player, luck)
