"""The compiled loops that play any game: one move, one game, many games."""

from collections.abc import Callable
from functools import cache
from typing import Annotated, TypeVar

from core.engine.chance import below, derive
from core.engine.contract.bots import MAX_MIX
from core.engine.contract.events import Journal
from core.engine.contract.state import MAX_RECORD, MAX_SEATS, OVER, Moves, Player, Result, Rules, State
from core.engine.machine.compiled import Ints, Rows, called_from_python, compiled, inlined
from core.engine.machine.pointers import address_of, call, copy_bytes, reader, scratch
from core.engine.machine.records import Address, Byte, Record
from core.engine.machine.signals import must_stop

R = TypeVar("R", bound=Rules)
S = TypeVar("S", bound=State)
NOBODY_SEATED = 0
DEAL, BOTS, CAST = range(3)  # a game's streams, kept apart so that no bot, and no draw of one, can change a shuffle


class Mix(Record):
    """The bots from which a seat's is drawn."""

    total: int
    up_to: Annotated[list[int], MAX_MIX]  # the running total of the weights
    fits: int  # if not 0, the players are a learner's fits, and take the games in turn
    players: Annotated[list[Player], MAX_MIX]


class Seats(Record):
    players: Annotated[list[Player], MAX_SEATS]
    mixes: Annotated[list[Address], MAX_SEATS]  # of a Mix, for a seat whose player is drawn afresh in each game
    signal: Address


class Space(Record):
    """Enough for any game's state or result."""

    space: Annotated[list[Byte], MAX_RECORD]


new_space, new_moves, new_seats = scratch(Space), scratch(Moves), scratch(Seats)
state_at, result_at, mix_at, seats_at = reader(State), reader(Result), reader(Mix), reader(Seats)


@called_from_python
def stream(seed: int, index: int, which: int) -> int:
    """The key of one stream of game `index`."""
    return derive(derive(derive(0, seed), index), which)


@called_from_python
def drawn(mix: Mix, key: int, seat: int) -> int:
    """Which of the mix's bots takes this seat."""
    ticket, place = below(derive(key, seat), mix.total), 0
    while ticket >= mix.up_to[place]:
        place += 1
    return place


@compiled
def cast(rules: Rules, seats: Seats, key: int, index: int, seated: Seats) -> bool:
    """Fill `seated` with the players of game `index`, and say whether another game's could differ."""
    varies = False
    for seat in range(rules.players):
        if seats.mixes[seat]:
            mix, varies = mix_at(seats.mixes[seat]), True
            seated.players[seat] = mix.players[index % mix.fits if mix.fits else drawn(mix, key, seat)]
            if mix.fits:
                seated.players[seat].variant = derive(key, seat)
        else:
            seated.players[seat] = seats.players[seat]
    return varies


@called_from_python
def set_up(rules: Rules, state: State) -> None:
    call(rules.setup, (rules, state))


@inlined
def deal(rules: Rules, state: State, key: int) -> None:
    copy_bytes(address_of(state), rules.blank, rules.state_size)
    state.chance.key = key
    set_up(rules, state)


@inlined
def ask(rules: R, state: S, player: Player, key: int) -> int:
    """The bot's move. Its luck depends only on the key and the move's number."""
    return call(player.decide, (rules, state, player, derive(key, state.moves_made)))


@cache
def advancing(game_apply: Callable[[R, S, int], None]) -> Callable[[R, S, int, int, int], None]:
    """What `Rules.advance` points to. With the loop around the game's own code, a move costs one call and not two."""

    def advance(rules: R, state: S, move: int, seated: int, key: int) -> None:
        while True:
            game_apply(rules, state, move)
            state.moves_made += 1
            if seated == NOBODY_SEATED or state.actor == OVER:
                return
            move = ask(rules, state, seats_at(seated).players[state.actor], key)

    advance.__module__ = game_apply.__module__
    advance.__annotations__ |= dict(zip(("rules", "state"), game_apply.__annotations__.values(), strict=False))
    return compiled(advance)


@inlined
def one_move(rules: R, state: S, move: int) -> None:
    call(rules.advance, (rules, state, move, NOBODY_SEATED, 0))


@inlined
def play_on(rules: Rules, state: State, move: int, seated: Seats, key: int) -> None:
    """Make a move, and let the seated bots finish the game."""
    call(rules.advance, (rules, state, move, address_of(seated), key))


@called_from_python
def make_move(rules: Rules, state: State, move: int) -> None:
    one_move(rules, state, move)


@called_from_python
def list_moves(rules: Rules, state: State, moves: Moves) -> None:
    moves.length = 0
    if state.actor != OVER:
        call(rules.legal, (rules, state, moves))


@called_from_python
def write_result(rules: Rules, state: State, address: int) -> None:
    copy_bytes(address, rules.blank, rules.result_size)
    result = result_at(address)
    call(rules.tally, (rules, state, result))
    result.played, result.decisions = 1, state.moves_made


@called_from_python
def forget(rules: Rules, state: State, seat: int, key: int) -> None:
    """Replace all that `seat` cannot see, future shuffles and scripted draws included, with a fresh guess."""
    state.chance.key, state.chance.script_length, state.log.journal = key, 0, 0
    call(rules.redeal, (rules, state, seat))


@called_from_python
def bot_move(rules: Rules, state: State, seats: Seats, seed: int, index: int) -> int:
    seated = new_seats()
    cast(rules, seats, stream(seed, index, CAST), index, seated)
    return ask(rules, state, seated.players[state.actor], stream(seed, index, BOTS))


@called_from_python
def play_games(rules: Rules, seats: Seats, seed: int, start: int, rows: Rows) -> None:
    """Fill each row with the result of one game, from game `start` on."""
    state, seated, varies = state_at(address_of(new_space())), new_seats(), True
    for row in range(len(rows)):
        if must_stop(seats.signal):
            return
        varies = varies and cast(rules, seats, stream(seed, start + row, CAST), start + row, seated)
        deal(rules, state, stream(seed, start + row, DEAL))
        key = stream(seed, start + row, BOTS)
        if state.actor != OVER:
            play_on(rules, state, ask(rules, state, seated.players[state.actor], key), seated, key)
        write_result(rules, state, rows.ctypes.data + row * rules.result_size)


@called_from_python
def find_event(
    rules: Rules, seats: Seats, seed: int, start: int, stop: int, kind: int, journal: Journal, found: Ints
) -> bool:
    """Look for a game with an event of this kind. `found` gets its index and the moves made before the event."""
    state, seated = state_at(address_of(new_space())), new_seats()
    for index in range(start, stop):
        if must_stop(seats.signal):
            return False
        cast(rules, seats, stream(seed, index, CAST), index, seated)
        deal(rules, state, stream(seed, index, DEAL))
        key = stream(seed, index, BOTS)
        while state.actor != OVER:
            state.log.journal, journal.length = address_of(journal), 0
            make_move(rules, state, ask(rules, state, seated.players[state.actor], key))
            for place in range(journal.length):
                if journal.entries[place].kind == kind:
                    found[0], found[1] = index, state.moves_made - 1
                    return True
    return False


@compiled
def at_random(rules: Rules, state: State, player: Player, luck: int) -> int:
    moves = new_moves()
    list_moves(rules, state, moves)
    return moves.offered[below(luck, moves.length)]
