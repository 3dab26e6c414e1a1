"""Reading a position for a clause: its facts, its conditions and its amount, and with those, each modified number.

These serve every game, and reach its `fact` by address. `then` is the position on which a clause is judged. `state` is
the game itself, where the rolls and the places are counted.
"""

from core.engine.chance import below, derive
from core.engine.clauses.records import (
    NO_FACT,
    Firings,
    HouseRules,
    HouseState,
    Modified,
    PackedClauses,
    Row,
    Test,
)
from core.engine.clauses.vocabulary import ABSENT, Change, Shared
from core.engine.contract.events import tell
from core.engine.contract.state import NOBODY
from core.engine.machine.cardsets import common, count, first, holds, minus, rest, union, with_
from core.engine.machine.compiled import compiled, inlined
from core.engine.machine.pointers import call

LUCK = -7  # the random stream of clauses; a game numbers its own from 0 up


@inlined
def in_force(packed: PackedClauses, firings: Firings, seat: int) -> int:
    """The rows that work for a seat just now."""
    return minus(union(packed.for_all, firings.held[seat]), firings.spent[seat])


@compiled
def roll(state: HouseState, place: int, sides: int) -> int:
    """Each row rolls on a stream of its own, so that it disturbs neither the cards nor another row."""
    state.firings.rolls[place] += 1
    return 1 + below(derive(derive(derive(state.chance.key, LUCK), place), state.firings.rolls[place]), sides)


@inlined
def note_firing(firings: Firings, row: Row, place: int, seat: int) -> None:
    if row.once:
        firings.spent[seat] = with_(firings.spent[seat], place)
    if not row.written:
        firings.times[row.entry] += 1
        firings.any_yet = True


@inlined
def owner_of(packed: PackedClauses, counter: int, seat: int) -> int:
    """Whose count a rule means: the player's, or NOBODY's if the counter is the whole table's."""
    return seat if holds(packed.players_counters, counter) else NOBODY


@inlined
def _value(rules: HouseRules, then: HouseState, which: int, seat: int, subject: int) -> int:
    if which < Shared.SEAT:
        return call(rules.fact, (rules, then, which, seat, subject))
    counter = which - Shared.COUNTER
    return then.firings.counters[counter][owner_of(rules.clauses, counter, seat)]


@compiled
def _rank(rules: HouseRules, then: HouseState, which: int, seat: int, subject: int, sign: int, out: int) -> int:
    """1 for the most (sign 1) or the fewest (sign -1). Rivals of whom the fact `out` is true do not count.

    Players who tie share the better place. When all are level, nobody has a place.
    """
    mine, better, worse = sign * _value(rules, then, which, seat, subject), 0, 0
    for other in range(rules.players):
        if other != seat and (out == NO_FACT or not _value(rules, then, out, other, subject)):
            theirs = sign * _value(rules, then, which, other, subject)
            better, worse = better + (theirs > mine), worse + (theirs < mine)
    return 1 + better if better or worse else ABSENT


@inlined
def read(rules: HouseRules, then: HouseState, which: int, seat: int, subject: int) -> int:
    if which == Shared.SEAT:
        return seat + 1
    if which == Shared.LEADING or which == Shared.TRAILING:
        sign = 1 if which == Shared.LEADING else -1
        return int(_rank(rules, then, rules.clauses.standing, seat, subject, sign, NO_FACT) == 1)
    return _value(rules, then, which, seat, subject)


@inlined
def _passes(test: Test, value: int) -> bool:
    """No test is passed by ABSENT, which is below every `low`."""
    if not test.low <= value <= test.high or (test.among and not holds(test.among, value)):
        return False
    return test.step == 1 or value % test.step == 0


@inlined
def _holds(rules: HouseRules, then: HouseState, test: Test, seat: int, subject: int) -> bool:
    if test.ranked:
        return _passes(test, _rank(rules, then, test.fact, seat, subject, test.ranked, rules.clauses.out))
    return _passes(test, read(rules, then, test.fact, seat, subject))


@compiled
def meets(rules: HouseRules, then: HouseState, place: int, seat: int, subject: int) -> bool:
    """Whether the row's conditions hold, apart from the player's place in a race."""
    row = rules.clauses.rows[place]
    for index in range(row.test_count):  # noqa: SIM110  # numba has no generators
        if not _holds(rules, then, row.tests[index], seat, subject):
            return False
    return True


@inlined
def takes_a_place(state: HouseState, then: HouseState, row: Row, place: int, seat: int) -> bool:
    """Enter a player who has just done what a row races for. Each has one place, and those who come together share."""
    before = then.firings.placed[place]
    state.firings.placed[place] = with_(state.firings.placed[place], seat)
    return not holds(before, seat) and holds(row.places, count(before))


@inlined
def comes_off(state: HouseState, row: Row, place: int, for_real: bool) -> bool:
    return row.chance == 100 or (roll(state, place, 100) if for_real else 50) <= row.chance


@compiled
def amount_of(
    rules: HouseRules, state: HouseState, then: HouseState, place: int, seat: int, subject: int, for_real: bool
) -> int:
    row = rules.clauses.rows[place]
    amount = row.amount
    if row.die:
        amount = roll(state, place, amount) if for_real else (amount + 1) // 2
    if row.per != NO_FACT:
        amount *= max(0, _value(rules, then, row.per, seat, subject)) // row.every
    return min(amount, row.most)


@inlined
def _changed(change: int, value: int, amount: int) -> int:
    if change == Change.MORE:
        return value + amount
    if change == Change.LESS:
        return value - amount
    if change == Change.TIMES:
        return value * amount
    return value // amount if change == Change.DIVIDED else amount


@compiled
def modify(
    rules: HouseRules, state: HouseState, rows: int, which: int, seat: int, usual: int, subject: int, real: int
) -> int:
    """A number as these rows leave it."""
    for_real = real != 0
    value, low, high = usual, min(usual, rules.clauses.low[which]), max(usual, rules.clauses.high[which])
    while rows:
        place, rows = first(rows), rest(rows)
        row, was = rules.clauses.rows[place], value
        if (row.test_count and not meets(rules, state, place, seat, subject)) or not comes_off(
            state, row, place, for_real
        ):
            continue
        amount = amount_of(rules, state, state, place, seat, subject, for_real)
        value = min(max(_changed(row.deed, value, amount), low), high)
        if for_real and value != was:
            note_firing(state.firings, row, place, seat)
            if not row.written:
                tell(state.log, Modified(place, seat, was, value))
    return value


@compiled
def may_take(rules: HouseRules, state: HouseState, rows: int, seat: int) -> int:
    """Whether any of the rows is in force and has its conditions met."""
    rows = common(rows, in_force(rules.clauses, state.firings, seat))
    while rows and not meets(rules, state, first(rows), seat, 0):
        rows = rest(rows)
    return int(rows != 0)


@compiled
def situation(rules: HouseRules, state: HouseState, rows: int, seat: int, ignored: int) -> int:
    """A key for how the rows' conditions and counts stand, but for a set of ignored facts."""
    key = 0
    while rows:
        row, rows = rules.clauses.rows[first(rows)], rest(rows)
        for index in range(row.test_count):
            test = row.tests[index]
            if test.fact >= Shared.SEAT or not holds(ignored, test.fact):
                key = derive(key, _holds(rules, state, test, seat, 0))
        if row.per >= Shared.SEAT or (row.per != NO_FACT and not holds(ignored, row.per)):
            key = derive(key, _value(rules, state, row.per, seat, 0) // row.every)
    return key
