"""Try a page in a few hundred games, for the faults that only play shows and the lines that no game reaches."""

import ast
import time
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, cast

import numpy as np

from core.engine.contract.design import Design
from core.engine.contract.state import SLIP, State
from core.engine.playing import loops
from core.engine.playing.match import Match
from core.engine.playing.seating import Seating, named_rows
from core.formats.record import GameRecord
from core.language.compiling.program import Program
from core.language.game import made_game
from core.language.limits import MAX_CODE
from core.language.reading.page import is_text
from core.language.running.records import LINES_IN_CELL
from core.language.settings import PageParams, program_of
from core.language.showing.faults import explained

GAMES, SECONDS = 1_000, 0.5


@dataclass(frozen=True)
class Fault:
    line: int
    message: str
    record: GameRecord  # of a game that met it
    position: int  # the moves made just before


@dataclass(frozen=True)
class Trial:
    games: int
    bots: list[str]  # each filled a table
    faults: list[Fault]  # one for each line, in the order of the page
    unreached: list[int]  # empty if there are faults, since those cut games short


def fault_in(design: Design, seed: int, index: int) -> Fault | None:
    """What stopped one game of a run, if anything did. Its bots are cheap ones."""
    match, seating, program = Match(design, seed, index), Seating(design), program_of(cast(PageParams, design.params))
    while not match.over:
        move = seating.bot_move(match.state, seed, index)
        if match.design.choices[match.actor].bot.cheap:
            slip = loops.bot_move(seating.rules, State.within(match.state), seating.seats, seed, index) // SLIP
            if slip:
                mistake = explained(program, slip % MAX_CODE, slip // MAX_CODE, 0)
                return Fault(mistake.line, mistake.message, GameRecord.of(match), len(match.moves))
        match.play(move)
    if not match.state.fault:
        return None
    mistake = explained(program, match.state.place, match.state.fault, match.state.culprit)
    return Fault(mistake.line, mistake.message, GameRecord.of(match), max(0, len(match.moves) - 1))


def _statement_lines(program: Program) -> Iterator[int]:
    """Not those of bots, of the functions that only bots use, or of those that the top of the page uses."""
    left_out = (program.compiled - program.used) | program.declared.formulas
    for name, function in program.declared.page.functions.items():
        if name not in left_out:
            statements = (each for each in ast.walk(function) if isinstance(each, ast.stmt) and each is not function)
            yield from (each.lineno for each in statements if not is_text(each))


def _batches(games: int, seconds: float) -> Iterator[range]:
    """Small at first, since a game that never ends is slow."""
    deadline, start = time.monotonic() + seconds, 0
    while start < games and (start == 0 or time.monotonic() < deadline):
        yield (batch := range(start, min(games, 2 * start + 2)))
        start = batch.stop


def trial(design: Design, games: int = GAMES, seconds: float = SECONDS, seed: int = 0) -> Trial:
    """At a table of `random`, and one of each of the designer's bots. It stops early at a fault, or when time is up."""
    game = made_game(design.game.text, design.game.name, marking=True)
    marked = Design.seating(game, game.params.checked(design.params.values))
    program, bots = program_of(cast(PageParams, marked.params)), [bot.name for bot in game.bots if bot.cheap]
    seatings = {bot: Seating(marked.seated(bot)) for bot in bots}
    reached: Any = 0
    faults: dict[int, Fault] = {}
    played = 0
    for batch in _batches(max(1, games // len(bots)), seconds):
        for bot, seating in seatings.items():
            rows = named_rows(game, seating.play(seed, batch.start, batch.stop))
            reached, played = reached | np.bitwise_or.reduce(rows.reached), played + len(batch)
            for row in np.flatnonzero(rows.unfinished):
                line = program.line_at(rows.stopped_at[row])
                if line not in faults and (fault := fault_in(design.seated(bot), seed, batch[row])):
                    faults[line] = fault
        if faults:
            by_line = {fault.line: fault for fault in faults.values()}
            return Trial(played, bots, [by_line[line] for line in sorted(by_line)], [])
    lines = sorted(set(_statement_lines(program)))
    return Trial(played, bots, [], [n for n in lines if not reached[n // LINES_IN_CELL] >> n % LINES_IN_CELL & 1])
