"""Play many games: estimate the cost, cut them into chunks, and add up what comes back."""

import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor, Future
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Any

from core import limits
from core.engine.contract.design import Design
from core.engine.contract.game import Game
from core.engine.contract.params import Params
from core.engine.playing.seating import Seating, named_rows
from core.engine.running.pool import Lane, cores
from core.engine.running.sums import Sums, play_chunk
from core.engine.running.warming import compile_for
from core.errors import whole_number

MAX_CHUNK = 20_000


class Cancelled(Exception):
    """Raised by a progress listener to stop the work."""


@dataclass(frozen=True)
class Run:
    """Games 0 to `games` - 1 of a seed, played under each of the designs."""

    designs: tuple[Design, ...]
    games: int
    seed: int = 0

    def __post_init__(self) -> None:
        whole_number("seed", self.seed, 0, limits.MAX_SEED)
        if not (isinstance(self.games, int) and self.games >= 1):
            whole_number("games", repr(self.games), 1, limits.GAMES.most)
        limits.GAMES.check(self.games)


@dataclass(frozen=True)
class Work:
    """Where chunks run, and who hears of progress. `listen` gets the share done, and stops the work by raising."""

    listen: Callable[[float], None] = lambda done: None
    show: Callable[[Any], None] = lambda partial: None  # gets results so far, in the form of the final one
    executor: Executor = field(default_factory=lambda: Lane(urgent=False))
    width: int = field(default_factory=lambda: cores() + 1)  # chunks under way at once
    chunk_seconds: float = 0.03
    local: bool = True

    def part(self, number: float, of: float) -> "Work":
        """The same, for one of several equal steps. Its partial results are not the whole's, so they go unshown."""
        return replace(self, listen=lambda done: self.listen((number + done) / of), show=lambda partial: None)


def warm_up(design: Design) -> None:
    """Compile, load or solve all that the design needs."""
    compile_for(design)
    Seating(design)
    _pace(design.game, design.params)


@lru_cache(maxsize=1024)
def _pace(game: Game, params: Params) -> tuple[float, float]:
    """Seconds and decisions for a game among the default bots, from a short trial."""
    seating = Seating(Design.seating(game, params))
    seating.play(0, 0, 1)
    began = time.thread_time(), time.perf_counter()
    rows = seating.play(0, 0, 48)
    spent = time.thread_time() - began[0] or time.perf_counter() - began[1]  # Windows counts thread time coarsely
    return spent / len(rows), float(named_rows(game, rows).decisions.mean())


def seconds_per_game(design: Design) -> float:
    """A rough figure for one thread, made without running any costly bot."""
    seconds, decisions = _pace(design.game, design.params)
    slowness = [
        choice.values[0] * decisions * 0.4 if choice.bot.searches else choice.bot.slowness for choice in design.choices
    ]
    return seconds * sum(slowness) / len(slowness)


def seconds_to_prepare(designs: Sequence[Design]) -> float:
    """Time that bots need before they can play. Refuses a design that a bot cannot handle."""
    needed = {(choice.bot.preparation, design.params) for design in designs for choice in design.choices}
    return sum(preparation.seconds(params) for preparation, params in needed if preparation)


def seconds_for(runs: Sequence[Run]) -> float:
    """About how long the runs would take here."""
    playing = sum(run.games * seconds_per_game(design) for run in runs for design in run.designs)
    return playing / cores() + seconds_to_prepare([design for run in runs for design in run.designs])


def fitting_games(designs: Sequence[Design], seconds: float, most: int) -> int:
    """A round number of games, at most `most`, that takes about this long."""
    fit = max(10, int(seconds * cores() / sum(map(seconds_per_game, designs))))
    magnitude: int = 10 ** (len(str(fit)) - 1)
    return min(most, limits.GAMES.most, fit // magnitude * magnitude)


def _chunks(runs: Sequence[Run], work: Work) -> Iterator[tuple[int, int, int]]:
    for number, run in enumerate(runs):
        for design in run.designs if work.local else ():
            warm_up(design)  # compile and solve here, so that no shared thread is held up by it
        size = min(MAX_CHUNK, max(1, int(work.chunk_seconds / sum(map(seconds_per_game, run.designs)))))
        pieces = -(-run.games // size)
        pieces = min(run.games, pieces + -pieces % cores())  # an even share for each thread
        for piece in range(pieces):
            yield number, run.games * piece // pieces, run.games * (piece + 1) // pieces


def play_runs(runs: Sequence[Run], work: Work) -> Iterator[tuple[int, Sums]]:
    """Yield (which run, its sums so far) after each chunk, in order. Leaving early drops the chunks not yet begun."""
    total = sum(run.games * len(run.designs) for run in runs)
    limits.TOTAL_GAMES.check(total)
    seconds_to_prepare([design for run in runs for design in run.designs])
    chunks, done = _chunks(runs, work), 0
    under_way: deque[tuple[int, Future[Sums]]] = deque()
    so_far: Sums | None = None
    try:
        while True:
            work.listen(done / total if total else 1.0)
            while len(under_way) < work.width and (chunk := next(chunks, None)):
                number, start, stop = chunk
                run = runs[number]
                under_way.append((number, work.executor.submit(play_chunk, run.designs, run.seed, start, stop)))
            if not under_way:
                return
            number, future = under_way.popleft()
            sums = future.result()
            done += sums.games * len(runs[number].designs)
            so_far = so_far + sums if so_far else sums
            yield number, so_far
            if so_far.games == runs[number].games:
                so_far = None
    finally:
        for _, future in under_way:
            future.cancel()
