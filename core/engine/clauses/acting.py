"""Carrying out the clauses of one moment: all are judged on the position as it stood, and then act in the order listed.

These serve every game, and reach its `effect` by address. `seats` are the players whose moment it is, and EMPTY at a
moment of the whole table. `others` are those whom it also involves, such as the player who was hindered.
"""

from typing import Annotated

from core.engine.clauses.clause import MAX_COUNTERS, MAX_VALUE
from core.engine.clauses.judging import (
    amount_of,
    comes_off,
    in_force,
    meets,
    note_firing,
    owner_of,
    read,
    roll,
    takes_a_place,
)
from core.engine.clauses.records import NO_FACT, Fired, HouseRules, HouseState, Row
from core.engine.clauses.vocabulary import DELIVER, Count, Shared, Whom
from core.engine.contract.events import tell
from core.engine.contract.state import MAX_RECORD, MAX_SEATS, NOBODY
from core.engine.machine.cardsets import EMPTY, first, first_n, holds, only, rest, with_
from core.engine.machine.compiled import compiled, inlined
from core.engine.machine.pointers import address_of, call, copy_bytes, reader, scratch
from core.engine.machine.records import Byte, Record

LONGEST_CHAIN = 20  # of rules that set one another off at one moment


class Snapshot(Record):
    space: Annotated[list[Byte], MAX_RECORD]


_new_snapshot, _state_at = scratch(Snapshot), reader(HouseState)


@inlined
def _seat_after(seat: int, steps: int, players: int) -> int:
    return seat + steps if seat + steps < players else seat + steps - players


@compiled
def _touched(rules: HouseRules, then: HouseState, whom: int, seat: int, others: int, subject: int) -> int:
    if whom == Whom.OTHER:
        return others
    seats, active = EMPTY, rules.clauses.active
    for step in range(rules.players):
        target = _seat_after(seat, rules.players - step if whom == Whom.PREVIOUS else step, rules.players)
        if whom == Whom.NEXT or whom == Whom.PREVIOUS:
            chosen = step > 0 and not seats and (active == NO_FACT or read(rules, then, active, target, subject) > 0)
        elif whom == Whom.LEADER or whom == Whom.LAST:
            standing = Shared.LEADING if whom == Whom.LEADER else Shared.TRAILING
            chosen = read(rules, then, standing, target, subject) > 0
        else:
            chosen = step > 0 or whom == Whom.EVERYONE
        seats = with_(seats, target) if chosen else seats
    return seats


@inlined
def _count(rules: HouseRules, state: HouseState, row: Row, place: int, seat: int, target: int, amount: int) -> int:
    """Change one of the designer's counters, and say by how much."""
    counts, owner = state.firings.counters[row.counter], owner_of(rules.clauses, row.counter, target)
    was = counts[owner]
    now = (
        min(was + amount, MAX_VALUE) if row.deed == Count.UP else max(was - amount, 0) if row.deed == Count.DOWN else 0
    )
    if now != was:
        counts[owner], state.firings.counted = now, rules.clauses.reaching != EMPTY
        tell(state.log, Fired(place, seat, target, abs(now - was), now))
    return abs(now - was)


@compiled
def _act(
    rules: HouseRules, state: HouseState, then: HouseState, place: int, seat: int, others: int, subject: int
) -> None:
    """One row, for one player or for NOBODY."""
    row, done = rules.clauses.rows[place], False
    if not meets(rules, then, place, seat, subject) or (
        row.places and not takes_a_place(state, then, row, place, seat)
    ):
        return
    if not holds(in_force(rules.clauses, then.firings, seat), place) or not comes_off(state, row, place, True):
        return
    targets = EMPTY if row.whom == Whom.SELF else _touched(rules, then, row.whom, seat, others, subject)
    for step in range(1 if row.whom == Whom.SELF else rules.players):
        target = _seat_after(seat, step, rules.players)
        if row.whom != Whom.SELF and (not holds(targets, target) or (row.between_two and target == seat)):
            continue
        amount = amount_of(rules, state, then, place, seat if row.between_two else target, subject, True)
        if amount and row.deed >= Count.UP:
            amount = _count(rules, state, row, place, seat, target, amount)
        elif amount:
            amount = call(rules.effect, (rules, state, row.deed, seat, target, amount, subject))
            if amount and not row.written:
                tell(state.log, Fired(place, seat, target, amount, 0))
        done = done or amount > 0
    if done:
        note_firing(state.firings, row, place, seat)


@compiled
def carry_out(
    rules: HouseRules, state: HouseState, then: HouseState, rows: int, seats: int, others: int, subject: int
) -> None:
    """Where it could matter who acts first, such as for the last card of a deck, the players draw lots."""
    while rows:
        place, rows = first(rows), rest(rows)
        row = rules.clauses.rows[place]
        if not seats and not row.personal:
            _act(rules, state, then, place, NOBODY, others, subject)
            continue
        players = seats or first_n(rules.players)
        start = roll(state, place, rules.players) - 1 if row.by_lot and rest(players) else 0
        for step in range(rules.players):
            seat = _seat_after(start, step, rules.players)
            if holds(players, seat):
                _act(rules, state, then, place, seat, others, subject)
        if row.hands_over:
            call(rules.effect, (rules, state, DELIVER, NOBODY, NOBODY, 0, subject))


@compiled
def fire(rules: HouseRules, state: HouseState, rows: int, seats: int, others: int, subject: int) -> None:
    then = _state_at(address_of(_new_snapshot()))
    copy_bytes(address_of(then), address_of(state), rules.state_size)
    carry_out(rules, state, then, rows, seats, others, subject)


@inlined
def _has_reached(then: HouseState, row: Row, owner: int) -> bool:
    firings = then.firings
    return firings.answered[row.awaited][owner] < row.reaches <= firings.counters[row.awaited][owner]


@compiled
def reach(rules: HouseRules, state: HouseState, subject: int) -> None:
    """Set off the rows whose counters have risen to their numbers since they were last looked at."""
    then, firings, rows = _state_at(address_of(_new_snapshot())), state.firings, rules.clauses.reaching
    copy_bytes(address_of(then), address_of(state), rules.state_size)
    firings.counted = False
    for counter in range(MAX_COUNTERS):
        for owner in range(MAX_SEATS + 1):
            firings.answered[counter][owner] = firings.counters[counter][owner]
    while rows:
        place, rows, seats = first(rows), rest(rows), EMPTY
        row = rules.clauses.rows[place]
        for seat in range(rules.players):
            seats = with_(seats, seat) if _has_reached(then, row, seat) else seats
        if seats or _has_reached(then, row, NOBODY):
            carry_out(rules, state, then, only(place), seats, EMPTY, subject)


@compiled
def answer(rules: HouseRules, state: HouseState, rows: int, seats: int, others: int, subject: int) -> None:
    """For a game in which an effect can bring about no moment but a counter's."""
    call(rules.fire, (rules, state, rows, seats, others, subject))
    for _ in range(LONGEST_CHAIN):
        if state.firings.counted:
            call(rules.reach, (rules, state, 0))
