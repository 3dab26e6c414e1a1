"""Watch one seat play, and count what it does and what that sets off."""

from typing import Annotated

from core.engine.contract.events import Journal
from core.engine.contract.learning import MAX_STAGES
from core.engine.contract.state import OVER, Rules, State, verb_of
from core.engine.machine.cardsets import EMPTY, holds, with_
from core.engine.machine.compiled import Ints, Rows, called_from_python, compiled
from core.engine.machine.pointers import address_of, call, reader
from core.engine.machine.records import Address, Long, Record
from core.engine.machine.signals import must_stop
from core.engine.playing.loops import (
    BOTS,
    CAST,
    DEAL,
    Seats,
    ask,
    cast,
    deal,
    list_moves,
    new_moves,
    new_seats,
    new_space,
    one_move,
    result_at,
    state_at,
    stream,
    write_result,
)
from core.engine.playing.policy import new_sight

MAX_VERBS = 16  # that are told apart; later ones count with the last
ByVerb = Annotated[list[int], MAX_VERBS]


class Conduct(Record):
    """One seat's game. A choice is a decision with moves of more than one verb."""

    win: int
    fired: int  # times that the watched clauses worked for the seat
    fired_by: ByVerb  # the same, by the seat's latest move
    offered: Annotated[list[ByVerb], MAX_STAGES]  # choices that had such a move
    taken: Annotated[list[ByVerb], MAX_STAGES]


class Watch(Record):
    seat: int
    clauses: Long  # a set of rows
    kinds: Annotated[list[Long], 2]  # of the events that tell of a clause, each starting with its row and its seat
    observe: Address
    journal: Journal


conduct_at = reader(Conduct)
_CONDUCT_SIZE = Conduct.layout.itemsize


@compiled
def _note_choice(rules: Rules, state: State, watch: Watch, verb: int, conduct: Conduct) -> None:
    moves, sight, verbs = new_moves(), new_sight(), EMPTY
    list_moves(rules, state, moves)
    for place in range(moves.length):
        verbs = with_(verbs, min(verb_of(moves.offered[place]), MAX_VERBS - 1))
    if verbs == with_(EMPTY, verb):
        return
    sight.stage = 0
    call(watch.observe, (rules, state, moves, sight))
    conduct.taken[sight.stage][verb] += 1
    for each in range(MAX_VERBS):
        conduct.offered[sight.stage][each] += holds(verbs, each)


@compiled
def _firings(watch: Watch) -> int:
    found = 0
    for place in range(watch.journal.length):
        entry = watch.journal.entries[place]
        if entry.kind == watch.kinds[0] or entry.kind == watch.kinds[1]:
            found += entry.numbers[1] == watch.seat and holds(watch.clauses, entry.numbers[0])
    return found


@called_from_python
def watch_games(rules: Rules, seats: Seats, watch: Watch, seed: int, games: Ints, rows: Rows) -> None:
    """Fill each zeroed row with a Conduct, from the game of that index."""
    state, result, seated = state_at(address_of(new_space())), result_at(address_of(new_space())), new_seats()
    for row in range(len(games)):
        if must_stop(seats.signal):
            return
        index, conduct = games[row], conduct_at(rows.ctypes.data + row * _CONDUCT_SIZE)
        cast(rules, seats, stream(seed, index, CAST), index, seated)
        deal(rules, state, stream(seed, index, DEAL))
        key, verb = stream(seed, index, BOTS), 0
        while state.actor != OVER:
            move = ask(rules, state, seated.players[state.actor], key)
            if state.actor == watch.seat:
                verb = min(verb_of(move), MAX_VERBS - 1)
                _note_choice(rules, state, watch, verb, conduct)
            state.log.journal, watch.journal.length = address_of(watch.journal), 0
            one_move(rules, state, move)
            state.log.journal, fired = 0, _firings(watch)
            conduct.fired += fired
            conduct.fired_by[verb] += fired
        write_result(rules, state, address_of(result))
        conduct.win = result.win[watch.seat]
