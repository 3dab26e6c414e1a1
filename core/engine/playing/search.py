"""Look-ahead for any game: guess the hidden cards, play on with cheap bots, and see how it went."""

from typing import Annotated

from core.engine.chance import below, derive
from core.engine.contract.state import MAX_MOVES, WHOLE_WIN, Player, Rules, State
from core.engine.machine.compiled import Rows, called_from_python, compiled
from core.engine.machine.pointers import address_of, copy_bytes, reader, scratch
from core.engine.machine.records import Record
from core.engine.machine.signals import must_stop
from core.engine.playing.loops import (
    BOTS,
    CAST,
    DEAL,
    Seats,
    ask,
    cast,
    forget,
    list_moves,
    new_moves,
    new_seats,
    new_space,
    play_on,
    result_at,
    state_at,
    write_result,
)

MAX_STYLES = 8


class Lineup(Record):
    """Who plays out: `rivals` take the other seats, and the seat that is thinking tries each of the `styles`."""

    point_worth: float  # what a point is worth beside a win
    style_count: int
    styles: Annotated[list[Player], MAX_STYLES]
    rivals: Seats


class Plan(Record):
    """A move, and the style in which to go on after it."""

    move: int
    style: int
    reward: float


class Plans(Record):
    length: int
    plans: Annotated[list[Plan], MAX_MOVES + MAX_STYLES]


lineup_at, new_plans = reader(Lineup), scratch(Plans)


@compiled
def play_out(rules: Rules, start: State, lineup: Lineup, move: int, style: int, key: int, result: int) -> None:
    """Play one imagined game to its end, and write its result at an address."""
    state, seat = state_at(address_of(new_space())), start.actor
    copy_bytes(address_of(state), address_of(start), rules.state_size)
    forget(rules, state, seat, derive(key, DEAL))
    luck, seated = derive(key, BOTS), new_seats()
    cast(rules, lineup.rivals, derive(key, CAST), 0, seated)
    seated.players[seat] = lineup.styles[style]
    play_on(rules, state, move, seated, luck)
    write_result(rules, state, result)


@called_from_python
def play_outs(rules: Rules, state: State, lineup: Lineup, move: int, style: int, key: int, rows: Rows) -> None:
    """Fill each row with one imagined game. With the same key, every move meets the same guesses."""
    for row in range(len(rows)):
        if must_stop(lineup.rivals.signal):
            return
        play_out(rules, state, lineup, move, style, derive(key, row), rows.ctypes.data + row * rules.result_size)


@compiled
def _propose(plans: Plans, move: int, style: int) -> None:
    plan = plans.plans[plans.length]
    plan.move, plan.style, plan.reward = move, style, 0.0
    plans.length += 1


@compiled
def _keep_better_half(plans: Plans) -> None:
    """Among equals the earlier plan stays, so the first style's move is the default."""
    kept = (plans.length + 1) // 2
    while plans.length > kept:
        worst = 0
        for index in range(plans.length):
            if plans.plans[index].reward <= plans.plans[worst].reward:
                worst = index
        plans.length -= 1
        for index in range(worst, plans.length):
            plans.plans[index] = plans.plans[index + 1]


@compiled
def _agreed(plans: Plans) -> bool:
    differing = 0
    for index in range(plans.length):
        differing += plans.plans[index].move != plans.plans[0].move
    return differing == 0


@compiled
def search(rules: Rules, state: State, player: Player, luck: int) -> int:
    """Successive halving over plans: each style's own move, and each other move followed by the first style."""
    lineup, budget, seat = lineup_at(player.prepared), player.options[0], state.actor
    moves, plans, result = new_moves(), new_plans(), result_at(address_of(new_space()))
    list_moves(rules, state, moves)
    if moves.length == 1:
        return moves.offered[0]
    plans.length = 0
    for style in range(lineup.style_count):
        _propose(plans, ask(rules, state, lineup.styles[style], luck), style)
    start = below(luck, moves.length)  # or ties would always go against the same seat, the first in the list
    for index in range(start, start + moves.length):
        if moves.offered[index % moves.length] != plans.plans[0].move:
            _propose(plans, moves.offered[index % moves.length], 0)

    rounds, guesses = 1, 0
    while 1 << rounds < plans.length:
        rounds += 1
    while not _agreed(plans):
        for _ in range(max(1, budget // (rounds * plans.length))):
            guesses += 1
            for index in range(plans.length):
                if must_stop(lineup.rivals.signal):
                    return plans.plans[0].move
                plan = plans.plans[index]
                play_out(rules, state, lineup, plan.move, plan.style, derive(luck, -guesses), address_of(result))
                plan.reward += result.win[seat] / WHOLE_WIN + lineup.point_worth * result.score[seat]
        _keep_better_half(plans)
    return plans.plans[0].move
