"""The compiled half of the game contract: the records that a game extends, and the helpers its rules call.

A game supplies five compiled functions over its own subclasses of `Rules`, `State` and `Result`:

    setup(rules, state)             deal a new game into a zeroed state
    legal(rules, state, moves)      `offer` each move that `state.actor` may make
    apply(rules, state, move)       make a legal move, and run on to the next decision or to OVER
    redeal(rules, state, seat)      deal again, from the fresh `state.chance`, all that the seat cannot see
    tally(rules, state, result)     describe a finished game in a zeroed result

A bot is `choose(rules, state, player, luck) -> move`.
"""

from typing import Annotated

from core.engine.chance import Chance
from core.engine.contract.events import Log
from core.engine.machine.cardsets import EMPTY, count, first, holds, only, rest, union
from core.engine.machine.compiled import compiled, inlined
from core.engine.machine.records import Address, Byte, Long, Record

MAX_SEATS = 7
MAX_MOVES = 192
MAX_RECORD = 65_536  # bytes in a game's State or Result
SLIP = 1 << 24  # above every move. A bot that fails adds a multiple, for `apply` to count; a table plays on
OVER = -1  # `state.actor` once the game has ended
NOBODY = -1
NONE = -1  # in a Result: nothing to count
WHOLE_WIN = 420  # divides evenly among up to MAX_SEATS winners
_LOWEST = -(2**31)


class Rules(Record):
    """A design in numbers, which no game changes. The engine fills in these fields."""

    players: int
    state_size: int  # a game may set it, if it uses only the start of its State
    result_size: int
    blank: Address  # zeroes
    setup: Address
    legal: Address
    advance: Address  # `apply`, within the engine's loop
    redeal: Address
    tally: Address


class Race(Record):
    """Who led at each checkpoint. The metrics of a game's shape come from it."""

    scores: Annotated[list[int], MAX_SEATS]
    worst_gap: Annotated[list[int], MAX_SEATS]
    leaders: int  # a set of one seat: the last to lead alone
    checkpoints: int
    lead_changes: int
    led_since: int
    lowest_wins: bool  # a game's `setup` says so


class State(Record):
    actor: int  # the seat to move, or OVER
    moves_made: int
    chance: Chance
    log: Log
    race: Race


class Result(Record):
    """One game as a row of int32 counts. `counted` is 0 for a game that has no scores, such as a stall."""

    played: int
    decisions: int
    counted: int
    players: int
    score: Annotated[list[int], MAX_SEATS]
    win: Annotated[list[int], MAX_SEATS]
    tied: int
    length: int
    contested: int  # 1 if several played and somebody won; otherwise the fields below are 0
    margin: int
    lead_changes: int
    settled: int  # the checkpoint from which the winner never lost the lead
    contested_length: int
    comeback: int


class Moves(Record):
    length: int
    offered: Annotated[list[int], MAX_MOVES]


class NotePad(Record):
    """Space in which a bot may remember what it worked out. That must never change a choice.

    The bots at a table that share a function share a pad, so it must hold nothing that is private to a seat.
    """

    space: Annotated[list[Byte], 240_000]


class Player(Record):
    """A seated bot."""

    decide: Address
    prepared: Address  # whatever the bot prepared for this design
    options: Annotated[list[int], 4]
    variant: Long  # tells apart bots that share one function
    notes: Address  # of a NotePad


@inlined
def move_of(verb: int, target: int = 0) -> int:
    """A move's number. Stored games hold these, so a released verb keeps its number."""
    return verb * 256 + target


@inlined
def verb_of(move: int) -> int:
    return move >> 8


@inlined
def target_of(move: int) -> int:
    return move & 255


def split(move: int) -> tuple[int, int]:
    """A move's verb and target. For Python code."""
    return divmod(move, 256)


def joined(verb: int, target: int = 0) -> int:
    """`move_of`, for Python code."""
    return verb * 256 + target


@inlined
def offer(moves: Moves, verb: int, target: int = 0) -> None:
    moves.offered[moves.length] = move_of(verb, target)
    moves.length += 1


@compiled
def offer_each(moves: Moves, verb: int, targets: int) -> None:
    while targets:
        offer(moves, verb, first(targets))
        targets = rest(targets)


@inlined
def standing(race: Race, seat: int) -> int:
    """A seat's score, turned so that more is better."""
    return -race.scores[seat] if race.lowest_wins else race.scores[seat]


@inlined
def leaders(race: Race, players: int) -> int:
    """The set of seats with the best score."""
    best, seats = standing(race, 0), EMPTY
    for seat in range(players):
        best = max(best, standing(race, seat))
    for seat in range(players):
        seats = union(seats, (standing(race, seat) == best) * only(seat))
    return seats


@compiled
def checkpoint(race: Race, players: int) -> None:
    """Note the standings in `race.scores` at the end of a night or round. A shared lead is not a change of lead."""
    ahead = leaders(race, players)
    best = standing(race, first(ahead))
    for seat in range(players):
        race.worst_gap[seat] = max(race.worst_gap[seat], best - standing(race, seat))
    race.checkpoints += 1
    if count(ahead) == 1 and ahead != race.leaders:
        race.lead_changes += race.leaders != EMPTY
        race.leaders, race.led_since = ahead, race.checkpoints


@compiled
def declare(race: Race, result: Result, players: int, winners: int) -> None:
    """Fill in the shared part of a result from the last checkpoint. `winners` is a set of seats."""
    result.counted, result.players, result.length = 1, players, race.checkpoints
    sharing, best, runner_up, comeback = 0, 0, _LOWEST, 0
    for seat in range(players):
        result.score[seat] = race.scores[seat]
        if holds(winners, seat):
            sharing, best, comeback = sharing + 1, standing(race, seat), max(comeback, race.worst_gap[seat])
        else:
            runner_up = max(runner_up, standing(race, seat))
    for seat in range(players):
        if holds(winners, seat):
            result.win[seat] = WHOLE_WIN // sharing
    result.tied = sharing > 1
    if sharing and players > 1:
        result.contested, result.contested_length, result.comeback = 1, race.checkpoints, comeback
        result.margin = 0 if sharing > 1 else best - runner_up
        result.lead_changes = race.lead_changes
        result.settled = race.led_since if winners == race.leaders else race.checkpoints
