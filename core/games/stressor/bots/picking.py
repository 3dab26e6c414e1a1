"""Picking a card by what it is really worth, house rules included."""

from core.engine.machine.cardsets import common, first, minus, rest
from core.engine.machine.compiled import compiled, inlined
from core.games.stressor.rules.state import StressorRules, StressorState
from core.games.stressor.rules.values import highest, limit_with, lowest, worry_of
from core.games.stressor.rules.vocabulary import Num


@inlined
def cheapest_as_printed(rules: StressorRules, cards: int) -> int:
    """The lowest good thought, or else the lowest worry."""
    return lowest(rules, common(cards, rules.good) or cards)


@compiled
def with_powers(rules: StressorRules, state: StressorState, best: int, powered: int, sign: int) -> int:
    """A card with a power takes the best one's place if it adds more (sign 1) or less (sign -1)."""
    most = sign * worry_of(rules, state, best)
    while powered:
        card, powered = first(powered), rest(powered)
        worry = sign * worry_of(rules, state, card)
        if worry > most:
            best, most = card, worry
    return best


@inlined
def cheapest(rules: StressorRules, state: StressorState, cards: int) -> int:
    """The card that adds least."""
    powered = common(cards, rules.powered)
    best = cheapest_as_printed(rules, minus(cards, powered) or cards)
    return with_powers(rules, state, best, powered, -1) if powered else best


@inlined
def dearest(rules: StressorRules, state: StressorState, cards: int) -> int:
    """The card that adds most; among good thoughts, the highest."""
    powered = common(cards, rules.powered)
    plain = minus(cards, powered) or cards
    best = highest(rules, minus(plain, rules.good) or plain)
    return with_powers(rules, state, best, powered, 1) if powered else best


@compiled
def by_limit(rules: StressorRules, state: StressorState, cards: int) -> int:
    best, most = first(cards), -1
    while cards:
        card, cards = first(cards), rest(cards)
        limit = limit_with(rules, state, card)
        if limit >= most:
            best, most = card, limit
    return best


@inlined
def best_focus(rules: StressorRules, state: StressorState, cards: int) -> int:
    """Of cards that can be the focus, the one that gives the highest limit."""
    modifying = rules.clauses.modifying
    if rest(cards) and (modifying[Num.LIMIT.value] or modifying[Num.WORRY_AS_FOCUS.value]):
        return by_limit(rules, state, cards)
    return highest(rules, cards)


@compiled
def least_useful(rules: StressorRules, state: StressorState, cards: int) -> int:
    """The dearest worry, or else the lowest good thought."""
    worries = minus(cards, rules.good)
    return dearest(rules, state, worries) if worries else lowest(rules, cards)


@compiled
def most_useful(rules: StressorRules, state: StressorState, cards: int) -> int:
    """The best good thought, or else the cheapest worry."""
    good = common(cards, rules.good)
    return best_focus(rules, state, good) if good else cheapest(rules, state, cards)
