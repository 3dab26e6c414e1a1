"""The answer to each fact that a house rule can ask, and with that, each number as the house rules leave it.

The subject of a number or a moment is a card, or NO_CARD, or ABORTED, or the players who are `dropping_off`.
"""

from core.engine.clauses.firing import modifiers
from core.engine.clauses.vocabulary import ABSENT
from core.engine.machine.cardsets import common, count, holds, minus, only, union
from core.engine.machine.compiled import compiled, inlined
from core.games.stressor.rules.cards import JACK, KING, NO_CARD
from core.games.stressor.rules.state import StressorRules, StressorState
from core.games.stressor.rules.vocabulary import Ask

ABORTED = -2
_SEATS = 8  # the bit at which a subject's seats start, above any card


@inlined
def dropping_off(seats: int) -> int:
    """They have scored for sleep, and are not yet counted among the sleepers."""
    return seats << _SEATS


@inlined
def who_drops_off(subject: int) -> int:
    return max(0, subject) >> _SEATS


@inlined
def of_card(rules: StressorRules, state: StressorState, which: int, card: int) -> int:
    if which == Ask.RANK:
        return rules.rank[card]
    if which == Ask.SUIT:
        return rules.suit[card]
    if which == Ask.GOOD:
        return holds(rules.good, card)
    if which == Ask.FACE_CARD:
        return JACK <= rules.rank[card] <= KING
    if which == Ask.VALUE:
        return rules.value[card]
    trait = rules.rank if which == Ask.SAME_RANK else rules.suit
    return ABSENT if state.last_laid == NO_CARD else int(trait[card] == trait[state.last_laid])


@inlined
def of_attempt(rules: StressorRules, state: StressorState, which: int, sleepers: int) -> int:
    """A house rule can send a player to sleep who has made no attempt."""
    if state.focus == NO_CARD or (sleepers and not holds(sleepers, state.actor)):
        return ABSENT
    if which == Ask.WORRIES:
        return state.worries
    if which == Ask.ROOM:
        return max(0, state.limit - state.worries)
    if which == Ask.EXCESS:
        return max(0, state.worries - state.limit)
    if which == Ask.FOCUS_VALUE:
        return rules.value[state.focus]
    return count(state.played if which == Ask.CARDS_PLAYED else common(state.played, rules.good))


@inlined
def of_table(rules: StressorRules, state: StressorState, which: int, sleepers: int) -> int:
    if which == Ask.TURN:
        return state.turn
    if which == Ask.LAST_TURN:
        return state.turn == rules.turns
    if which == Ask.NIGHT:
        return state.night + 1
    if which == Ask.LAST_NIGHT:
        return state.night == state.last_night
    return rules.players if which == Ask.PLAYERS else rules.players - count(union(state.awake, sleepers))


@inlined
def streak(state: StressorState, seat: int, slept: bool) -> int:
    """Nights in a row, up to last night, on which the player slept, or did not."""
    night = state.night
    while night and holds(state.sleepers[seat].nights_slept, night - 1) == slept:
        night -= 1
    return state.night - night


@compiled
def of_player(rules: StressorRules, state: StressorState, which: int, seat: int, sleepers: int) -> int:
    me, scores = state.sleepers[seat], state.race.scores
    if which == Ask.POINTS:
        return scores[seat]
    if which == Ask.BEHIND:
        behind = 0
        for other in range(rules.players):
            behind = max(behind, scores[other] - scores[seat])
        return behind
    if which == Ask.AWAKE:
        return holds(state.awake, seat)
    if which == Ask.FIRST_ASLEEP:
        return state.first_asleep == seat and not holds(state.awake, seat)
    if which == Ask.ALONE_AWAKE:
        return union(state.awake, sleepers) == only(seat)
    if which == Ask.TIRED:
        return holds(state.tired, seat)
    if which == Ask.CARDS_HELD:
        return count(me.hand)
    if which == Ask.GOOD_HELD:
        return count(common(me.hand, rules.good))
    if which == Ask.WORRIES_HELD:
        return count(minus(me.hand, rules.good))
    if which == Ask.TOKENS:
        return me.tokens
    if which == Ask.SETBACKS:
        return me.setbacks
    if which == Ask.NIGHTS_SLEPT:
        return count(me.nights_slept)
    return streak(state, seat, which == Ask.GOOD_STREAK)


@compiled
def fact(rules: StressorRules, state: StressorState, which: int, seat: int, subject: int) -> int:
    if which <= Ask.SAME_SUIT:
        return of_card(rules, state, which, subject)
    if which <= Ask.GOOD_PLAYED:
        return of_attempt(rules, state, which, who_drops_off(subject))
    if which <= Ask.SLEEPERS:
        return of_table(rules, state, which, who_drops_off(subject))
    return of_player(rules, state, which, seat, who_drops_off(subject))


peek, use = modifiers(fact)
