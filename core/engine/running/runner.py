"""Play many games: estimate the cost, cut them into chunks, and add up what comes back."""

import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor, Future
from dataclasses import dataclass, field, replace
from functools import lru_cache, partial
from itertools import islice
from statistics import fmean, median
from typing import Any, NamedTuple, TypeVar

from core import limits
from core.engine.contract.bots import Choice, members
from core.engine.contract.box import Box
from core.engine.contract.design import Design, at_one_pace, with_like_players
from core.engine.contract.game import Game
from core.engine.contract.params import Params
from core.engine.playing.fitting import Fit, fits_of, fitted, is_fitted
from core.engine.playing.seating import Seating, named_rows, needs_of
from core.engine.running.sums import Sums, bytes_of, play_chunk
from core.engine.running.warming import load
from core.engine.sharing import memory
from core.engine.sharing.host import cores
from core.engine.sharing.pool import Cancelled as Cancelled
from core.engine.sharing.pool import Lane, Priority, current_lane, on_a_core, outcome
from core.errors import whole_number

T = TypeVar("T")
MAX_CHUNK = 20_000
TRIALS, TRIAL_GAMES = 3, 16
FIT_SECONDS, FIT_GAMES = 1.3, 10_000  # roughly what one fit costs, on one core


@dataclass(frozen=True)
class Run:
    """So many games of a seed, played under each of the designs. If one defaults to learners, all do."""

    designs: tuple[Design, ...]
    games: int
    seed: int = 0
    start: int = 0  # the index of the first game

    def __post_init__(self) -> None:
        object.__setattr__(self, "designs", at_one_pace(with_like_players(self.designs)))
        whole_number("seed", self.seed, 0, limits.MAX_SEED)
        if not (isinstance(self.games, int) and self.games >= 1):
            whole_number("games", repr(self.games), 1, limits.GAMES.most)
        limits.GAMES.check(self.games)

    @property
    def unlabelled(self) -> "Run":
        """Without the designs' boxes, which change no game."""
        return replace(self, designs=tuple(replace(design, box=Box()) for design in self.designs))


@dataclass(frozen=True)
class Work:
    """Where chunks run, and who hears of progress. `listen` gets the share done, and stops the work by raising."""

    listen: Callable[[float], None] = lambda done: None
    show: Callable[[Any], None] = lambda so_far: None  # gets results so far, in the form of the final one
    executor: Executor = field(default_factory=current_lane)
    width: int = field(default_factory=lambda: cores() + 1)  # chunks under way at once
    chunk_seconds: float = 0.05
    local: bool = True

    @property
    def rank(self) -> int:
        """Work of a lower rank gets the cores first. That whose visitor has left ranks last."""
        lane = self.executor
        return lane.rank + len(Priority) * lane.paused if isinstance(lane, Lane) else Priority.LONG

    def part(self, number: float, of: float) -> "Work":
        """The same, for one of several equal steps. Its partial results are not the whole's, so they go unshown."""
        return replace(self, listen=lambda done: self.listen((number + done) / of), show=lambda so_far: None)


def warm_up(*designs: Design) -> list[object]:
    """Compile, load or solve all that the designs need. Their bots' tables last for as long as the answer is held."""
    for design in designs:
        load(design)
        _pace(design.game, design.params)
    return memory.obtain(needs, "Solving this design") if (needs := needs_of(designs)) else []


def _trials(seating: Seating) -> tuple[float, float]:
    seconds, decisions = [], 0.0
    for trial in range(TRIALS):
        began = time.thread_time(), time.perf_counter()
        rows = seating.play(0, trial * TRIAL_GAMES, (trial + 1) * TRIAL_GAMES)
        worked, passed = time.thread_time() - began[0], time.perf_counter() - began[1]
        # Work cannot outlast the time that passed. Windows' thread clock says 0 or a whole tick of 15.6 ms.
        seconds.append(min(worked, passed) or passed)
        decisions += float(named_rows(seating.design.game, rows).decisions.mean())
    return median(seconds) / TRIAL_GAMES, decisions / TRIALS


@lru_cache(maxsize=1024)
def _pace(game: Game, params: Params) -> tuple[float, float]:
    """Seconds and decisions for a game among the game's probes, from the middle one of a few short trials."""
    probes = Design(game, params, (game.probe,) * params.seats)
    load(probes)
    return on_a_core(_trials, Seating(probes))


def _slowness(game: Game, choice: Choice, decisions: float) -> float:
    if choice.bot.searches:
        return choice.values[0] * decisions * 0.4
    return fmean([member.bot.slowness for member in members(game.bots, choice)], list(choice.bot.mix.values()) or [1])


def seconds_per_game(design: Design) -> float:
    """A rough figure for one thread, made without running any costly bot."""
    seconds, decisions = _pace(design.game, design.params)
    return seconds * fmean(_slowness(design.game, choice, decisions) for choice in design.choices)


def seconds_to_prepare(designs: Sequence[Design]) -> float:
    """Time that bots need before they can play. Refuses a design that a bot cannot handle."""
    return memory.seconds_to_obtain(needs_of(designs))


def fits_to_make(runs: Sequence[Run]) -> list[Fit]:
    games = {run: range(run.start, run.start + run.games) for run in runs}
    fits = (fit for run in runs for design in run.designs for fit in fits_of(design, run.seed, games[run]))
    return [fit for fit in dict.fromkeys(fits) if not is_fitted(fit)]


def seconds_for(runs: Sequence[Run]) -> float:
    """About how long the runs would take here."""
    playing = sum(run.games * seconds_per_game(design) for run in runs for design in run.designs)
    playing += FIT_SECONDS * len(fits_to_make(runs))
    return playing / cores() + seconds_to_prepare([design for run in runs for design in run.designs])


def fitting_games(designs: Sequence[Design], seconds: float, most: int) -> int:
    """A round number of games, at most `most`, that takes about this long."""
    fit = max(10, int(seconds * cores() / sum(map(seconds_per_game, designs))))
    magnitude: int = 10 ** (len(str(fit)) - 1)
    return min(most, limits.GAMES.most, fit // magnitude * magnitude)


class _Piece(NamedTuple):
    run: int | None  # None for a fit
    games: int
    future: Future[Any]


def _holding(tables: list[object], play: Callable[..., T], *arguments: Any) -> T:
    return play(*arguments)


def _fit(fit: Fit) -> None:
    fitted(fit)


def _submitted(runs: Sequence[Run], work: Work, play: Callable[..., T]) -> Iterator[_Piece]:
    """Submit each chunk in turn, after the fits that it needs. A cluster's workers make those for themselves."""
    for number, run in enumerate(runs):
        # Here, so that no core waits for it. Each chunk holds the tables until it has been played.
        tables = warm_up(*run.designs) if work.local else []
        for fit in fits_to_make([run]) if work.local else ():
            yield _Piece(None, FIT_GAMES, work.executor.submit(_fit, fit))
        size = min(MAX_CHUNK, max(1, int(work.chunk_seconds / sum(map(seconds_per_game, run.designs)))))
        pieces = -(-run.games // size)
        pieces = min(run.games, pieces + -pieces % cores())  # an even share for each thread
        for piece in range(pieces):
            start, stop = (run.start + run.games * edge // pieces for edge in (piece, piece + 1))
            future = work.executor.submit(_holding, tables, play, run.designs, run.seed, start, stop)
            yield _Piece(number, (stop - start) * len(run.designs), future)
        del tables


def play_chunks(runs: Sequence[Run], work: Work, play: Callable[..., T]) -> Iterator[tuple[int, T]]:
    """Yield (which run, `play(designs, seed, start, stop)`) for each chunk, in order. Leaving early stops the rest."""
    total = sum(run.games * len(run.designs) for run in runs)
    limits.TOTAL_GAMES.check(total)
    needs_of([design for run in runs for design in run.designs])  # a bot that will refuse a design does so at once
    total += FIT_GAMES * len(fits_to_make(runs)) if work.local else 0
    chunks, done = _submitted(runs, work, play), 0
    under_way: deque[_Piece] = deque()
    try:
        while True:
            work.listen(min(done / total, 1.0) if total else 1.0)
            under_way += islice(chunks, work.width - len(under_way))
            if not under_way:
                return
            number, games, future = under_way.popleft()
            found = outcome(future, partial(work.listen, min(done / total, 1.0)))
            done += games
            if number is not None:
                yield number, found
    finally:
        for *_, future in under_way:
            future.cancel()


def play_runs(runs: Sequence[Run], work: Work) -> Iterator[tuple[int, Sums]]:
    """Yield (which run, its sums so far) after each chunk."""
    so_far: Sums | None = None
    size = 3 * (work.width + 1) * bytes_of(runs[0].designs) if runs else 0
    with memory.reserved(size, "Playing so many tables side by side"):
        for number, sums in play_chunks(runs, work, play_chunk):
            so_far = so_far + sums if so_far else sums
            yield number, so_far
            if so_far.games == runs[number].games:
                so_far = None
