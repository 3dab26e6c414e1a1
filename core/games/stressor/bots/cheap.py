"""Stressor's rule-of-thumb bots."""

from core.engine.contract.state import Player, move_of
from core.engine.machine.cardsets import common, first, last, minus, rest, without
from core.engine.machine.compiled import compiled, inlined
from core.games.stressor.rules.attempt import cards_to_play, limit_with
from core.games.stressor.rules.state import Phase, StressorRules, StressorState, Verb

LUCKY_DRAW = 3  # the worry that a hopeful player expects to draw


@inlined
def lowest(rules: StressorRules, cards: int) -> int:
    best = first(cards)
    if not rules.values_rise:
        while cards:
            if rules.value[first(cards)] < rules.value[best]:
                best = first(cards)
            cards = rest(cards)
    return best


@inlined
def highest(rules: StressorRules, cards: int) -> int:
    best = last(cards)
    if not rules.values_rise:
        while cards:
            if rules.value[first(cards)] >= rules.value[best]:
                best = first(cards)
            cards = rest(cards)
    return best


@inlined
def cheapest(rules: StressorRules, cards: int) -> int:
    """The lowest good thought, or else the lowest worry."""
    return lowest(rules, common(cards, rules.good) or cards)


@inlined
def dearest(rules: StressorRules, cards: int) -> int:
    """The highest worry, or else the highest good thought."""
    return highest(rules, minus(cards, rules.good) or cards)


@inlined
def least_useful(rules: StressorRules, cards: int) -> int:
    """The highest worry, or else the lowest good thought."""
    return dearest(rules, cards) if minus(cards, rules.good) else lowest(rules, cards)


@inlined
def most_useful(rules: StressorRules, cards: int) -> int:
    """The highest good thought, or else the lowest worry."""
    good = common(cards, rules.good)
    return highest(rules, good) if good else lowest(rules, cards)


@compiled
def eager(rules: StressorRules, state: StressorState, player: Player, luck: int) -> int:
    min_heart, from_turn = player.options[0], player.options[1]
    hand = state.sleepers[state.actor].hand
    good = common(hand, rules.good)
    if state.phase == Phase.ATTEMPT:
        card = cheapest(rules, hand)
        return move_of(Verb.ABORT) if state.worries + rules.worry[card] > state.limit else move_of(Verb.PLAY, card)
    if state.phase == Phase.DECIDE:
        if good and state.turn >= from_turn and rules.value[highest(rules, good)] >= min_heart:
            return move_of(Verb.FOCUS, highest(rules, good))
        return move_of(Verb.WAIT)
    if state.phase == Phase.CARRY:
        return move_of(Verb.KEEP, highest(rules, good)) if good else move_of(Verb.KEEP_NO_MORE)
    return move_of(Verb.TAKE, most_useful(rules, state.offered))


@compiled
def likely_worries(rules: StressorRules, hand: int, cards: int) -> int:
    """A hopeful guess at playing this many cards: the cheapest in hand, or a lucky draw where those are dear."""
    total = 0
    for played in range(cards):
        if hand and (played == 0 or rules.worry[cheapest(rules, hand)] <= LUCKY_DRAW):
            card = cheapest(rules, hand)
            total, hand = total + rules.worry[card], without(hand, card)
        else:
            total += LUCKY_DRAW
    return total


@compiled
def flusher(rules: StressorRules, state: StressorState, player: Player, luck: int) -> int:
    """Like `eager`, but once an attempt looks lost it plays its highest worries, to start the next one clean."""
    hand, dump_from = state.sleepers[state.actor].hand, player.options[0]
    good = common(hand, rules.good)
    if state.phase == Phase.DECIDE:
        if not good:
            return move_of(Verb.WAIT)
        best = highest(rules, good)
        worries = likely_worries(rules, without(hand, best), cards_to_play(rules, hand))
        hopeless = worries > 2 * limit_with(rules, state, best)
        return move_of(Verb.FOCUS, lowest(rules, good) if hopeless else best)
    if state.phase == Phase.ATTEMPT:
        card, room = cheapest(rules, hand), state.limit - state.worries
        hopeless = state.turn < rules.turns and likely_worries(rules, hand, state.to_play) > 2 * room + 2
        if rules.worry[card] <= room and not hopeless:
            return move_of(Verb.PLAY, card)
        card = dearest(rules, hand)
        return move_of(Verb.PLAY, card) if rules.worry[card] >= dump_from else move_of(Verb.ABORT)
    return eager(rules, state, player, luck)
