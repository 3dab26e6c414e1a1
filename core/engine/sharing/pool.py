"""The process's one pool of threads, through which all long compiled work goes, a piece at a time.

Only as many pieces run as there are cores. Compiled loops watch a `Signal`, so that even one long game stops when it is
cancelled, and steps aside for a slider or for another visitor's turn.
"""

import ctypes
import heapq
import itertools
import os
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, Future, wait
from contextlib import contextmanager
from contextvars import ContextVar
from enum import IntEnum
from functools import cache, partial
from typing import Any, TypeVar

from core.engine.machine.compiled import loaded
from core.engine.machine.signals import Signal
from core.engine.sharing.host import cores

T = TypeVar("T")
SLICE_SECONDS = 0.2  # how long a piece may keep its equals waiting, and how often a waiting caller looks up
PAGE_SECONDS = 2.0  # how long a page has a core kept free for it; after that it may be waiting for long work itself


class Cancelled(Exception):
    """The work was stopped. A progress listener raises this to stop it."""


class Priority(IntEnum):
    """A job goes by its priority while it is young. After that it is LONG, and all long jobs take turns."""

    SLIDER = 0  # a page is waiting for it
    ASKED = 1  # somebody pressed a button
    BACKGROUND = 2  # nobody asked
    LONG = 3


YOUNG_SECONDS = {Priority.SLIDER: 6.0, Priority.ASKED: 2.0, Priority.BACKGROUND: 2.0}  # of time on the cores


class _Piece(Future[Any]):
    def __init__(self, lane: "Lane", work: Callable[[], Any]) -> None:
        super().__init__()
        self.lane, self.work = lane, work
        self.signal: Signal | None = None  # that its compiled loop is watching
        self.stopping, self.since = False, 0.0
        self.resumed = threading.Event()

    def nudge(self) -> None:
        if (signal := self.signal) is not None:
            signal.raised = True

    def cancel(self) -> bool:
        """Unlike other futures, one that has begun stops too."""
        self.stopping = True
        self.nudge()
        return super().cancel()


_here = threading.local()  # .piece, in a thread of a pool


class Pool:
    """A piece that steps aside keeps its thread, so another is started; that one ends when the piece takes over."""

    def __init__(self, threads: int) -> None:
        self._changed = threading.Condition()
        self._waiting: list[tuple[int, int, _Piece]] = []
        self._running: set[_Piece] = set()
        self.pages: dict[object, float] = {}  # that are being drawn, and since when
        self._tickets, self._threads, self._closed = itertools.count(), threads, False
        for _ in range(threads):
            self._hire()

    def _hire(self) -> None:
        threading.Thread(target=self._work, name="playbench-worker", daemon=True).start()

    def _work(self) -> None:
        while self._work_one():
            pass

    def _work_one(self) -> bool:
        with self._changed:
            while not self._waiting or self._kept_for_pages(self._waiting[0][0], len(self._running)):
                if self._closed and not self._waiting:
                    return False
                self._changed.wait(SLICE_SECONDS if self._waiting else None)
            self._running.add(piece := heapq.heappop(self._waiting)[-1])
            piece.since = time.monotonic()
        if piece.running():
            piece.resumed.set()
            return False
        if not piece.set_running_or_notify_cancel():
            self._leave(piece)
            return True
        _here.piece = piece
        try:
            finish = partial(piece.set_result, piece.work())
        except Exception as error:
            finish = partial(piece.set_exception, error)
        del _here.piece, piece.work
        self._leave(piece)  # first, so that the caller's next piece finds this core free
        finish()
        return True

    def _leave(self, piece: _Piece) -> None:
        with self._changed:
            self._running.discard(piece)
            piece.lane.seconds += time.monotonic() - piece.since

    def has_pages(self) -> bool:
        return any(time.monotonic() - since < PAGE_SECONDS for since in list(self.pages.values()))

    def _kept_for_pages(self, rank: int, others_running: int) -> bool:
        """A page's Python needs a core too, so work that nobody is waiting for leaves it the last one."""
        return rank > Priority.ASKED and others_running + 1 >= self._threads and self.has_pages()

    def _in_the_way(self, piece: _Piece) -> bool:
        spent = time.monotonic() - piece.since
        mine = piece.lane.rank_after(spent)
        if piece.lane.paused or self._kept_for_pages(mine, len(self._running) - 1):
            return True
        idle = self._threads - len(self._running) - self._kept_for_pages(mine, self._threads)
        if len(self._waiting) <= max(0, idle):
            return False
        first = self._waiting[0][0]
        return first < mine or (first == mine and spent > SLICE_SECONDS)

    def nudge(self) -> None:
        """Ask the pieces that keep others waiting to step aside."""
        with self._changed:
            self._changed.notify()
            for piece in filter(self._in_the_way, self._running):
                piece.nudge()

    def put(self, piece: _Piece) -> None:
        with self._changed:
            piece.resumed.clear()
            heapq.heappush(self._waiting, (piece.lane.rank, next(self._tickets), piece))
            self.nudge()

    def step_aside(self, piece: _Piece) -> None:
        with self._changed:
            if not self._in_the_way(piece):
                return
            self._leave(piece)
            if not (paused := piece.lane.paused):
                self.put(piece)
        self._hire()
        if paused:
            while piece.lane.paused and not piece.stopping:
                time.sleep(SLICE_SECONDS)
            self.put(piece)
        piece.resumed.wait()

    def close(self) -> None:
        with self._changed:
            self._closed = True
            self._changed.notify_all()


_making = threading.Lock()


@cache
def _shared_pool(process: int) -> Pool:
    """A forked process inherits no threads, and so needs a pool of its own."""
    return Pool(cores())


class Lane(Executor):
    """One job's way into a pool. The queue stays short because each job keeps only a few pieces in it."""

    def __init__(self, priority: Priority = Priority.ASKED, pool: Pool | None = None) -> None:
        with _making:
            self.priority, self.pool = priority, pool or _shared_pool(os.getpid())
        self.seconds = 0.0  # that its pieces have run for
        self.paused = False

    @property
    def rank(self) -> int:
        return self.rank_after(0)

    def rank_after(self, more_seconds: float) -> int:
        young = self.seconds + more_seconds < YOUNG_SECONDS.get(self.priority, 0)
        return self.priority if young else Priority.LONG

    def pause(self) -> None:
        """Take its pieces off the cores, until `paused` is cleared."""
        self.paused = True
        self.pool.nudge()

    def let_pages_go_first(self) -> None:
        """The Python between a job's pieces holds the GIL, and so slows any page that is being drawn."""
        deadline = time.monotonic() + SLICE_SECONDS
        while self.rank > Priority.ASKED and self.pool.has_pages() and time.monotonic() < deadline:
            time.sleep(0.02)

    def submit(self, fn: Callable[..., T], /, *args: Any, **kwargs: Any) -> Future[T]:
        self.pool.put(piece := _Piece(self, lambda: fn(*args, **kwargs)))
        return piece


_caller: ContextVar[tuple[Lane, Callable[[], None]]] = ContextVar("caller")


@contextmanager
def on_behalf_of(lane: Lane, check: Callable[[], None]) -> Iterator[None]:
    """Within the block, `on_a_core` goes through this lane, and every wait calls `check`, which stops it by raising."""
    token = _caller.set((lane, check))
    try:
        yield
    finally:
        _caller.reset(token)


@contextmanager
def drawing_a_page(check: Callable[[], None]) -> Iterator[None]:
    lane = Lane(Priority.SLIDER)
    lane.pool.pages[lane] = time.monotonic()
    lane.pool.nudge()
    try:
        with on_behalf_of(lane, check):
            yield
    finally:
        del lane.pool.pages[lane]
        lane.pool.nudge()


def current_lane() -> Lane:
    """That of the job or page which this thread is working for. Whoever else calls is waiting for the answer."""
    return caller[0] if (caller := _caller.get(None)) else Lane(Priority.SLIDER)


def look_up() -> None:
    """For Python code that loops or waits: step aside if others should go first, and raise if the work is to stop."""
    if (piece := getattr(_here, "piece", None)) is not None:
        if not piece.stopping:
            piece.lane.pool.step_aside(piece)
        if piece.stopping:
            raise Cancelled
    elif caller := _caller.get(None):
        caller[1]()


def outcome(future: Future[T], check: Callable[[], None] = look_up) -> T:
    """Wait for a piece. Whatever ends the wait, Ctrl-C included, stops the piece."""
    try:
        while not wait([future], SLICE_SECONDS).done:
            check()
            if isinstance(future, _Piece):
                future.lane.pool.nudge()
        return future.result()
    except BaseException:
        future.cancel()
        raise
    finally:
        del future  # an error's traceback would hold the piece that holds the error, and all that both refer to


def side_by_side(*calls: Callable[[], T]) -> list[T]:
    """Run short functions in the pool, and wait for them. In the pool already, just run them."""
    look_up()
    if hasattr(_here, "piece"):
        return [call() for call in calls]
    lane = current_lane()
    pieces = [lane.submit(call) for call in calls]
    try:
        return [outcome(piece) for piece in pieces]
    finally:
        for piece in pieces:
            piece.cancel()


def on_a_core(function: Callable[..., T], *arguments: Any) -> T:
    return side_by_side(partial(function, *arguments))[0]


def _attend(reply: Any) -> None:
    piece = _here.piece
    piece.signal.raised = False
    try:
        look_up()
    except Cancelled:
        piece.signal.raised = True
    reply[0] = piece.stopping


_ATTEND = ctypes.CFUNCTYPE(None, ctypes.POINTER(ctypes.c_int64))(_attend)


def watching(signal: Signal, loop: Callable[..., T], *arguments: Any) -> T:
    """Run a compiled loop that watches this signal, on a core."""
    loop = loaded(loop)  # here, since a wait for the compiler must not hold a core

    def run() -> T:
        piece = _here.piece
        piece.signal, signal.attend = signal, ctypes.cast(_ATTEND, ctypes.c_void_p).value or 0
        signal.raised = False
        try:
            look_up()
            found = loop(*arguments)
        finally:
            piece.signal = None
        if piece.stopping:
            raise Cancelled  # the loop left early, so what it found is not whole
        return found

    return on_a_core(run)
