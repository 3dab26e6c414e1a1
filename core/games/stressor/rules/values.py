"""What cards are worth to the player to move. Nothing here changes the game, so bots and views may ask."""

from core.engine.machine.cardsets import EMPTY, common, count, first, holds, last, minus, rest, union, with_
from core.engine.machine.compiled import called_from_python, compiled, inlined
from core.games.stressor.rules.cards import NO_CARD
from core.games.stressor.rules.facts import peek
from core.games.stressor.rules.state import StressorRules, StressorState
from core.games.stressor.rules.vocabulary import Num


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


@called_from_python
def worry_of(rules: StressorRules, state: StressorState, card: int) -> int:
    """A worry adds its value, and a good thought adds 0 (S6)."""
    if holds(rules.powered, card):
        return peek(rules, state, Num.CARD_WORRY, state.actor, rules.worry[card], card)
    return rules.worry[card]


@compiled
def worries_as_focus(rules: StressorRules, state: StressorState, worries: int) -> int:
    allowed = EMPTY
    while worries:
        card, worries = first(worries), rest(worries)
        if peek(rules, state, Num.WORRY_AS_FOCUS, state.actor, 0, card):
            allowed = with_(allowed, card)
    return allowed


@called_from_python
def focuses(rules: StressorRules, state: StressorState, cards: int) -> int:
    """The focus must be a good thought, unless a house rule gives a worry a limit (S4)."""
    good = common(cards, rules.good)
    if rules.clauses.modifying[Num.WORRY_AS_FOCUS.value]:
        return union(good, worries_as_focus(rules, state, minus(cards, good)))
    return good


@inlined
def with_bonuses(rules: StressorRules, state: StressorState, limit: int) -> int:
    """House rules may add to the limit, as for being tired (S6)."""
    tired_bonus = rules.tired_bonus if holds(state.tired, state.actor) else 0
    return max(0, limit + tired_bonus + state.sleepers[state.actor].limit_shift)


@called_from_python
def limit_with(rules: StressorRules, state: StressorState, focus: int) -> int:
    """The limit is a multiple of the focus (S6)."""
    limit = (
        rules.limit[focus]
        if holds(rules.good, focus)
        else peek(rules, state, Num.WORRY_AS_FOCUS, state.actor, 0, focus)
    )
    return peek(rules, state, Num.LIMIT, state.actor, with_bonuses(rules, state, limit), focus)


@called_from_python
def usual_plays(rules: StressorRules, hand: int) -> int:
    """A player must play as many cards as their hand holds (S5)."""
    return max(0, count(hand) - 1) if rules.focus_counts else count(hand)


@called_from_python
def cards_to_play(rules: StressorRules, state: StressorState, hand: int) -> int:
    return peek(rules, state, Num.CARDS_TO_PLAY, state.actor, usual_plays(rules, hand), NO_CARD)
