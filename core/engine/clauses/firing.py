"""What a game's compiled rules call to obey its clauses. The game supplies two compiled functions:

    fact(rules, state, which, seat, subject) -> the fact's value
    effect(rules, state, which, seat, target, amount, subject) -> how much of the amount could be done

    peek, use = modifiers(fact)
    happen = triggers(fact, effect)
    is_open, take = actions(fact)               # if players can choose to set a clause off
    situation = situations(fact)                # if bots remember what they worked out

`subject` is whatever the game passed along with the number or trigger, such as the card played. An effect never
calls `happen`, so no clause sets off another. Clauses apply in the order listed, house rules before cards.
"""

from collections import defaultdict
from collections.abc import Callable
from functools import cache
from typing import Any, TypeVar

from core.engine.chance import below, derive
from core.engine.clauses.house import HouseParams
from core.engine.clauses.table import (
    MAX_ENTRIES,
    NO_FACT,
    ClauseTable,
    Counts,
    Fired,
    Firings,
    HouseRules,
    HouseState,
    Modified,
    Row,
    Test,
)
from core.engine.clauses.vocabulary import Change, Shared, Whom
from core.engine.contract.events import tell
from core.engine.contract.state import NOBODY
from core.engine.machine.cardsets import EMPTY, common, first, holds, minus, rest, union, with_
from core.engine.machine.compiled import compiled, inlined
from core.engine.machine.pointers import call

R = TypeVar("R", bound=HouseRules)
S = TypeVar("S", bound=HouseState)
F = TypeVar("F", bound=Callable[..., Any])
Facts = Callable[[R, S, int, int, int], int]
Effects = Callable[[R, S, int, int, int, int, int], int]
Modifier = Callable[[R, S, int, int, int, int], int]

LUCK = -7  # the random stream of clauses; a game numbers its own from 0 up

_by_address: dict[type, dict[str, Callable[..., Any]]] = defaultdict(dict)


def clause_functions(state: type) -> dict[str, Callable[..., Any]]:
    """A game's functions that work through its clauses, by the fields of `HouseRules` that hold their addresses.

    They take in all its facts and effects. Called by name, they would be compiled again within every caller.
    """
    return _by_address[state]


def idle_functions(params: HouseParams) -> list[str]:
    """Those of them that no clause of this design can call, and that it therefore need not wait to compile."""
    clauses = [clause for entry in params.entries for clause in entry.rows.values()]
    called = {"modify": any(clause.number for clause in clauses), "fire": any(clause.when for clause in clauses)}
    called["may_take"] = any(clause.when and params.vocabulary().trigger[clause.when].chosen for clause in clauses)
    return [field for field, needed in called.items() if not needed]


@inlined
def hold(table: ClauseTable, firings: Firings, seat: int, card: int) -> None:
    """From now on, the card's clauses work for this seat."""
    firings.held[seat] = union(firings.held[seat], table.of_card[card])


@inlined
def renew(table: ClauseTable, firings: Firings, seat: int, span: int) -> None:
    """A turn or a night starts, so what works once in each may work again: for the seat, and for the whole table."""
    if table.once_each[span]:
        firings.spent[seat] = minus(firings.spent[seat], table.once_each[span])
        firings.spent[NOBODY] = minus(firings.spent[NOBODY], table.once_each[span])


@inlined
def in_force(table: ClauseTable, firings: Firings, seat: int) -> int:
    """The rows that work for a seat just now."""
    return minus(union(table.for_all, firings.held[seat]), firings.spent[seat])


@inlined
def count_firings(firings: Firings, counts: Counts) -> None:
    for entry in range(MAX_ENTRIES if firings.any_yet else 0):
        counts.ever[entry], counts.times[entry] = firings.times[entry] > 0, firings.times[entry]


@inlined
def _roll(firings: Firings, key: int, place: int, sides: int) -> int:
    """Each row rolls on a stream of its own, so that it disturbs neither the cards nor another row."""
    firings.rolls[place] += 1
    return 1 + below(derive(derive(derive(key, LUCK), place), firings.rolls[place]), sides)


@inlined
def _note_firing(firings: Firings, row: Row, place: int, seat: int) -> None:
    if row.once:
        firings.spent[seat] = with_(firings.spent[seat], place)
    if not row.written:
        firings.times[row.entry] += 1
        firings.any_yet = True


@inlined
def _seat_after(seat: int, steps: int, players: int) -> int:
    return seat + steps if seat + steps < players else seat + steps - players


@inlined
def _changed(change: int, value: int, amount: int) -> int:
    if change == Change.MORE:
        return value + amount
    if change == Change.LESS:
        return value - amount
    if change == Change.TIMES:
        return value * amount
    return value // amount if change == Change.DIVIDED else amount


@inlined
def _passes(test: Test, value: int) -> bool:
    if not test.low <= value <= test.high or (test.among and not holds(test.among, value)):
        return False
    return test.step == 1 or value % test.step == 0


def _in_game_of(fact: Callable[..., int]) -> Callable[[F], F]:
    """Make a function that game's own, with its records in the signature."""

    def adopt(function: F) -> F:
        function.__annotations__ |= {name: fact.__annotations__[name] for name in ("rules", "state")}
        return function

    return adopt


@cache
def _readers(fact: Facts[R, S]) -> tuple[Facts[R, S], Callable[..., bool], Callable[..., int]]:
    own = _in_game_of(fact)

    @compiled
    @own
    def read(rules: R, state: S, which: int, seat: int, subject: int) -> int:
        """Players who tie share the lead or last place. When all are level, nobody has either."""
        if which < Shared.SEAT:
            return fact(rules, state, which, seat, subject)
        if which == Shared.SEAT:
            return seat + 1
        mine, ahead, behind = fact(rules, state, rules.clauses.standing, seat, subject), False, False
        for other in range(rules.players):
            theirs = fact(rules, state, rules.clauses.standing, other, subject)
            ahead, behind = ahead or mine > theirs, behind or mine < theirs
        return int(ahead and not behind if which == Shared.LEADING else behind and not ahead)

    @inlined
    @own
    def applies(rules: R, state: S, place: int, seat: int, subject: int, for_real: bool) -> bool:
        row = rules.clauses.rows[place]
        for index in range(row.test_count):
            test = row.tests[index]
            if not _passes(test, read(rules, state, test.fact, seat, subject)):
                return False
        return (
            row.chance == 100 or (_roll(state.firings, state.chance.key, place, 100) if for_real else 50) <= row.chance
        )

    @inlined
    @own
    def amount_of(rules: R, state: S, place: int, seat: int, subject: int, for_real: bool) -> int:
        row = rules.clauses.rows[place]
        amount = row.amount
        if row.die:
            amount = _roll(state.firings, state.chance.key, place, amount) if for_real else (amount + 1) // 2
        if row.per != NO_FACT:
            amount *= max(0, read(rules, state, row.per, seat, subject)) // row.every
        return min(amount, row.most)

    return read, applies, amount_of


def modifiers(fact: Facts[R, S]) -> tuple[Modifier[R, S], Modifier[R, S]]:
    """`peek` and `use`, each (rules, state, number, seat, usual, subject) -> the number as the clauses leave it."""
    own, (_, applies, amount_of) = _in_game_of(fact), _readers(fact)

    @compiled
    @own
    def modified(rules: R, state: S, rows: int, which: int, seat: int, usual: int, subject: int, real: int) -> int:
        for_real = real != 0
        value, low, high = usual, min(usual, rules.clauses.low[which]), max(usual, rules.clauses.high[which])
        while rows:
            place, rows = first(rows), rest(rows)
            if applies(rules, state, place, seat, subject, for_real):
                row, was = rules.clauses.rows[place], value
                amount = amount_of(rules, state, place, seat, subject, for_real)
                value = min(max(_changed(row.deed, value, amount), low), high)
                if for_real and value != was:
                    _note_firing(state.firings, row, place, seat)
                    if not row.written:
                        tell(state.log, Modified(place, seat, was, value))
        return value

    @inlined
    @own
    def peek(rules: R, state: S, which: int, seat: int, usual: int, subject: int) -> int:
        """Changes nothing and foresees no luck: a die shows its middle, and a chance of half or more comes off."""
        rows = rules.clauses.modifying[which]
        rows = common(rows, in_force(rules.clauses, state.firings, seat)) if rows else EMPTY
        return call(rules.modify, (rules, state, rows, which, seat, usual, subject, 0)) if rows else usual

    @inlined
    @own
    def use(rules: R, state: S, which: int, seat: int, usual: int, subject: int) -> int:
        """For where the number takes effect: rolls the dice, and logs and counts each clause that changes it."""
        rows = rules.clauses.modifying[which]
        rows = common(rows, in_force(rules.clauses, state.firings, seat)) if rows else EMPTY
        return call(rules.modify, (rules, state, rows, which, seat, usual, subject, 1)) if rows else usual

    _by_address[fact.__annotations__["state"]]["modify"] = modified
    return peek, use


def triggers(fact: Facts[R, S], effect: Effects[R, S]) -> Callable[[R, S, int, int, int, int], None]:
    """`happen(rules, state, trigger, seat, other, subject)`. The seat is NOBODY at a trigger of the whole table."""
    own, (read, applies, amount_of) = _in_game_of(fact), _readers(fact)

    @compiled
    @own
    def touched(rules: R, state: S, whom: int, seat: int, other: int, subject: int) -> int:
        seats, active = EMPTY, rules.clauses.active
        for step in range(rules.players):
            target = _seat_after(seat, rules.players - step if whom == Whom.PREVIOUS else step, rules.players)
            if whom == Whom.NEXT or whom == Whom.PREVIOUS:
                chosen = step > 0 and not seats and (active == NO_FACT or read(rules, state, active, target, 0) > 0)
            elif whom == Whom.LEADER or whom == Whom.LAST:
                standing = Shared.LEADING if whom == Whom.LEADER else Shared.TRAILING
                chosen = read(rules, state, standing, target, subject) > 0
            else:
                chosen = target == other if whom == Whom.OTHER else step > 0 or whom == Whom.EVERYONE
            seats = with_(seats, target) if chosen else seats
        return seats

    @compiled
    @own
    def fire(rules: R, state: S, place: int, seat: int, other: int, subject: int) -> None:
        row, done = rules.clauses.rows[place], False
        targets = EMPTY if row.whom == Whom.SELF else touched(rules, state, row.whom, seat, other, subject)
        for step in range(1 if row.whom == Whom.SELF else rules.players):
            target = _seat_after(seat, step, rules.players)
            if row.whom == Whom.SELF or (holds(targets, target) and not (row.between_two and target == seat)):
                amount = amount_of(rules, state, place, seat if row.between_two else target, subject, True)
                amount = effect(rules, state, row.deed, seat, target, amount, subject) if amount else 0
                if amount and not row.written:
                    tell(state.log, Fired(place, seat, target, amount))
                done = done or amount > 0
        if done:
            _note_firing(state.firings, row, place, seat)

    @compiled
    @own
    def try_rows(rules: R, state: S, rows: int, seat: int, other: int, subject: int) -> None:
        while rows:
            place, rows = first(rows), rest(rows)
            in_turn = seat == NOBODY and rules.clauses.rows[place].personal
            for player in range(0 if in_turn else seat, rules.players if in_turn else seat + 1):
                if holds(in_force(rules.clauses, state.firings, player), place) and applies(
                    rules, state, place, player, subject, True
                ):
                    fire(rules, state, place, player, other, subject)

    @inlined
    @own
    def happen(rules: R, state: S, which: int, seat: int, other: int, subject: int) -> None:
        if rules.clauses.listening[which]:
            call(rules.fire, (rules, state, rules.clauses.listening[which], seat, other, subject))

    _by_address[fact.__annotations__["state"]]["fire"] = try_rows
    return happen


def actions(fact: Facts[R, S]) -> tuple[Callable[[R, S, int, int], bool], Callable[[R, S, int, int], None]]:
    """`is_open` and `take`, each (rules, state, rows, seat), for rows that a player sets off by making a move."""
    own, (read, _, _) = _in_game_of(fact), _readers(fact)

    @compiled
    @own
    def is_open(rules: R, state: S, rows: int, seat: int) -> bool:
        """Whether any of the rows is in force and has its conditions met."""
        rows = common(rows, in_force(rules.clauses, state.firings, seat))
        while rows:
            row, rows, met = rules.clauses.rows[first(rows)], rest(rows), 0
            for index in range(row.test_count):
                met += _passes(row.tests[index], read(rules, state, row.tests[index].fact, seat, 0))
            if met == row.test_count:
                return True
        return False

    @inlined
    @own
    def take(rules: R, state: S, rows: int, seat: int) -> None:
        call(rules.fire, (rules, state, rows, seat, NOBODY, 0))

    return is_open, take


def actions_by_address(
    fact: Facts[R, S],
) -> tuple[Callable[[R, S, int, int], bool], Callable[[R, S, int, int], None]]:
    """The same, for a game whose written rules ask no facts, so that they need not compile any.

    Its Rules record needs a field `may_take: Address`.
    """
    own, (check, take) = _in_game_of(fact), actions(fact)

    @compiled
    @own
    def may_take(rules: R, state: S, rows: int, seat: int) -> int:
        return int(check(rules, state, rows, seat))

    @inlined
    @own
    def is_open(rules: Any, state: S, rows: int, seat: int) -> bool:
        return call(rules.may_take, (rules, state, rows, seat)) != 0

    _by_address[fact.__annotations__["state"]]["may_take"] = may_take
    return is_open, take


def situations(fact: Facts[R, S]) -> Callable[[R, S, int, int, int], int]:
    """`situation(rules, state, rows, seat, ignored)`: a key for how the rows stand, but for a set of ignored facts."""
    own, (read, _, _) = _in_game_of(fact), _readers(fact)

    @compiled
    @own
    def situation(rules: R, state: S, rows: int, seat: int, ignored: int) -> int:
        key = 0
        while rows:
            row, rows = rules.clauses.rows[first(rows)], rest(rows)
            for index in range(row.test_count):
                test = row.tests[index]
                if test.fact >= Shared.SEAT or not holds(ignored, test.fact):
                    key = derive(key, _passes(test, read(rules, state, test.fact, seat, 0)))
            if row.per >= Shared.SEAT or (row.per != NO_FACT and not holds(ignored, row.per)):
                key = derive(key, read(rules, state, row.per, seat, 0) // row.every)
        return key

    return situation
