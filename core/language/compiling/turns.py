"""The order of play and the players: turns, rounds, acting at once, dropping out, and how the game ends."""

import ast
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager

from core.language.compiling.calls import call_function
from core.language.compiling.compiler import Compiler, Label
from core.language.compiling.counting import best_of, only_after_for
from core.language.compiling.expressions import number, single, some
from core.language.compiling.layout import ZERO
from core.language.compiling.sequences import Loop, each_of
from core.language.compiling.values import NUMERIC, Value
from core.language.compiling.vocabulary import BUILTINS, Of, Use, builtin
from core.language.mistakes import Mistake
from core.language.reading.arguments import called
from core.language.running.codes import Among, Kind, Op


def seated(c: Compiler, among: Among, first: int | None = None) -> Value:
    return c.result(Kind.PLAYER, Op.SEATED, c.number(1) if first is None else first, among, c.declared.players)


def _first(c: Compiler, use: Use) -> int | None:
    given = use.given("first", needed=0)
    return single(c, given["first"], Kind.PLAYER).at if given else None


def _counter(c: Compiler, name: str) -> int:
    return c.layout.number_of(c.declared.each[name])


@contextmanager
def _once_round(c: Compiler, order: Value) -> Iterator[Loop]:
    with each_of(c, order) as loop:
        c.emit(Op.IF_UNEQUAL, c.result(Kind.TRUTH, Op.GET, _counter(c, "out"), loop.item.at).at, ZERO, d=loop.next)
        c.emit(Op.TURN, loop.item.at)
        yield loop


@contextmanager
def _round_after_round(c: Compiler, end: Label, count: int, last: int | None = None) -> Iterator[None]:
    """Only the outermost such loop counts towards a game's length."""
    is_last, outermost = c.result(Kind.TRUTH, Op.COPY, ZERO).at, not c.last_rounds
    start = c.here()
    if last is not None:
        c.emit(Op.IF_AT_MOST, last, count, d=end)
    if outermost:
        c.emit(Op.ROUND)
        c.counts_rounds = True
    c.last_rounds.append(is_last)
    try:
        yield
    finally:
        c.last_rounds.pop()
    c.emit(Op.IF_UNEQUAL, is_last, ZERO, d=end)
    c.repeat(start)
    c.here(end)


@contextmanager
def _turns(c: Compiler, use: Use) -> Iterator[Loop]:
    order, end = seated(c, Among.ALL, _first(c, use)), Label()
    with _round_after_round(c, end, ZERO):
        with _once_round(c, order) as loop:
            yield loop._replace(end=end)
        with each_of(c, order) as others:  # go on if anybody is still in
            is_out = c.result(Kind.TRUTH, Op.GET, _counter(c, "out"), others.item.at)
            c.emit(Op.IF_EQUAL, is_out.at, ZERO, d=(again := Label()))
        c.emit(Op.JUMP, d=end)
        c.here(again)


@contextmanager
def _rounds(c: Compiler, use: Use) -> Iterator[Loop]:
    given = use.given("how_many", needed=0)
    last = c.result(Kind.NUMBER, Op.COPY, number(c, given["how_many"])).at if given else None
    loop = Loop((c.result(Kind.NUMBER, Op.COPY, ZERO),), Label(), Label(), 0)
    with _round_after_round(c, loop.end, loop.item.at, last):
        c.emit(Op.ADD, loop.item.at, loop.item.at, c.number(1))
        yield loop
        c.here(loop.next)


@contextmanager
def _together(c: Compiler, use: Use) -> Iterator[Loop]:
    given = use.given("players", needed=0)
    c.emit(Op.TOGETHER, (some(c, given["players"], Kind.PLAYER) if given else seated(c, Among.REMAINING)).at)
    loop, start = Loop((c.scratch(Kind.PLAYER),), Label(), Label(), 0), c.here()
    c.emit(Op.PART, loop.item.at, d=loop.end)
    yield loop
    c.here(loop.next)
    c.repeat(start)
    c.here(loop.end)


def _around(c: Compiler, use: Use) -> AbstractContextManager[Loop]:
    return _once_round(c, seated(c, Among.ALL, _first(c, use)))


LOOPS = {"turns": _turns, "rounds": _rounds, "together": _together, "around": _around}


def loop(c: Compiler, call: ast.expr) -> AbstractContextManager[Loop]:
    return LOOPS[called(call)](c, Use(call, BUILTINS[Of.NOTHING][called(call)].example))


for _word in (
    builtin("together", "for player in together():", "All at once, in secret. It takes effect when all have chosen."),
    builtin("rounds", "for round in rounds(5):", "Rounds 1 to 5. `rounds()` goes on until something ends it."),
    builtin("turns", "for player in turns():", "Round and round the table. `turns(first)` starts with that player."),
):
    _word(only_after_for)


@builtin("around", "for player in around(first):", "Once round the table, starting with that player.")
def _around_as_list(c: Compiler, use: Use) -> Value:
    return seated(c, Among.REMAINING, _first(c, use))


@builtin("finish_round", "finish_round()", "Makes this the last round of the `turns()` or `rounds()` under way.")
def _finish_round(c: Compiler, use: Use) -> None:
    use.given()
    if not c.last_rounds:
        raise Mistake(use.node, "No round is under way here.", "Use it under `for player in turns():`.")
    c.emit(Op.COPY, c.last_rounds[-1], c.number(1))


@builtin("everybody", "everybody", "All the players, in seat order. `everybody[0]` is the first.")
def _everybody(c: Compiler, use: Use) -> Value:
    seats = c.constant(list(range(1, c.declared.players + 1)))
    return Value(seats.shape._replace(kind=Kind.PLAYER), seats.at)


@builtin("remaining", "remaining", "The players who have not dropped out.")
def _remaining(c: Compiler, use: Use) -> Value:
    return seated(c, Among.REMAINING)


@builtin("others", "player.others", "The other players still in, from the player's left.", Of.PLAYER)
@builtin("rivals", "player.rivals", "Those still in who are not on the player's team.", Of.PLAYER)
@builtin("teammates", "player.teammates", "The others still in on the player's team.", Of.PLAYER)
def _company(c: Compiler, use: Use) -> Value:
    return seated(c, Among[use.name.upper()], use.subject.at)


@builtin("left", "player.left", "The next player still in.", Of.PLAYER)
@builtin("right", "player.right", "The player before, of those still in.", Of.PLAYER)
def _neighbour(c: Compiler, use: Use) -> Value:
    return c.result(Kind.PLAYER, Op.NEIGHBOUR, use.subject.at, int(use.name == "left"))


@builtin("seat", "player.seat", "1 for the first player, 2 for the second, and so on.", Of.PLAYER)
def _seat(c: Compiler, use: Use) -> Value:
    return c.result(Kind.NUMBER, Op.PLACE, 1, use.subject.at)


@builtin("team", "player.team", "The number of the player's team. Teams sit alternately.", Of.PLAYER)
def _team(c: Compiler, use: Use) -> Value:
    return _team_of(c, use.subject)


def _team_of(c: Compiler, player: Value) -> Value:
    teams = c.constant([1 + seat % c.declared.teams for seat in range(c.declared.players)])
    return c.result(Kind.NUMBER, Op.ITEM, teams.at, c.result(Kind.NUMBER, Op.PLACE, 0, player.at).at)


@builtin("drop_out", "player.drop_out()", "The player takes no more turns, and `player.out` is True.", Of.PLAYER)
@builtin("come_back", "player.come_back()", "A player who dropped out is in again.", Of.PLAYER)
def _out_or_in(c: Compiler, use: Use) -> None:
    use.given()
    cell = c.result(Kind.NUMBER, Op.PLACE, _counter(c, "out"), use.subject.at)
    c.emit(Op.SET, cell.at, c.number(int(use.name == "drop_out")))


@builtin("win", "win(player)", "Ends the game. That player wins, with their team; or give a list of winners.")
def _win(c: Compiler, use: Use) -> None:
    given = use.given("player", needed=0 if c.declared.teams == 1 else 1)
    c.emit(Op.WIN, (some(c, given["player"], Kind.PLAYER) if given else _everybody(c, use)).at)


@builtin("lose", "lose()", "Ends the game, and nobody wins. `lose(player)` lets all of that player's rivals win.")
def _lose(c: Compiler, use: Use) -> None:
    given = use.given("player", needed=0)
    c.emit(Op.WIN, seated(c, Among.RIVALS, single(c, given["player"], Kind.PLAYER).at).at if given else ZERO)


@builtin("end_game", "end_game()", "Ends the game at once, and the best score wins.")
def _end_game(c: Compiler, use: Use) -> None:
    use.given()
    c.emit(Op.JUMP, d=c.ending)


def _team_score(c: Compiler, player: Value) -> Value:
    total, team = c.result(Kind.NUMBER, Op.COPY, ZERO), _team_of(c, player)
    with each_of(c, seated(c, Among.ALL)) as loop:
        c.emit(Op.IF_UNEQUAL, _team_of(c, loop.item).at, team.at, d=loop.next)
        c.emit(Op.ADD, total.at, total.at, c.result(Kind.NUMBER, Op.GET, _counter(c, "score"), loop.item.at).at)
    return total


def _tie_break(c: Compiler, player: Value) -> Value:
    function = c.page.functions["tie_break"]
    with c.at(function):
        if len(function.args.args) != 1:
            raise Mistake(function, "A tie-break is about one player.", "Write `def tie_break(player):`.")
        found = call_function(c, "tie_break", {function.args.args[0].arg: player})
        if found.kind not in NUMERIC:
            raise Mistake(
                function, "A tie-break must return a number, and the highest wins.", "Add `return player.coins`."
            )
    return found


def compile_game(c: Compiler) -> None:
    """Play, and if nobody has won by the end, the best score does. Against the game, that is a loss."""
    play = c.page.functions["play"]
    if play.args.args:
        raise Mistake(play, "`play` takes nothing in its brackets.", "Write `def play():`.")
    call_function(c, "play", {})
    c.here(c.ending)
    if c.declared.cooperative:
        c.emit(Op.WIN, ZERO)
        return
    winners = best_of(c, seated(c, Among.ALL), lambda player: _team_score(c, player), not c.declared.lowest_wins)
    if "tie_break" in c.page.functions:
        winners = best_of(c, winners, lambda player: _tie_break(c, player), True)
    c.emit(Op.WIN, winners.at)
