"""Long work on a thread of its own: counted, behind every slider, and stopped within a moment wherever it has got to.

Start one with `Task(request).start(job, EXPERIMENTS)`. Any thread may then read its fields, or cancel it.
"""

import logging
import math
import threading
import time
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any, Self

from core import limits
from core.engine.running.runner import Work
from core.engine.sharing.host import cores
from core.engine.sharing.pool import Cancelled, Lane, Priority, on_behalf_of
from core.errors import InputError

ABANDONED_SECONDS = 15  # long enough for a phone to reconnect
LOOK_SECONDS = 0.2

_counting = threading.Lock()


@dataclass(frozen=True)
class Kind:
    """Each kind is counted and queued apart, so that long experiments cannot keep anybody from playing."""

    plural: str
    most: Callable[[], float] = lambda: math.inf
    priority: Priority = Priority.ASKED
    turn_seconds: float = 0  # for how long one keeps the next waiting, over all visitors
    unasked: bool = False  # none begins while the server is crowded. One that paused could hold what others need
    running: list["Task"] = field(default_factory=list)  # those in the queue too
    queue: deque[threading.Event] = field(default_factory=deque)
    _admitted: dict[threading.Event, float] = field(default_factory=dict)  # and when

    def _admit(self) -> None:
        if self.unasked and is_crowded():
            return
        with _counting:
            now = time.monotonic()
            while self.queue and all(now - since >= self.turn_seconds for since in self._admitted.values()):
                self._admitted[first := self.queue.popleft()] = now
                first.set()

    @contextmanager
    def turn(self, check: Callable[[], None]) -> Iterator[None]:
        """Wait in the queue, calling `check` now and then. It gives up the place by raising."""
        self.queue.append(mine := threading.Event())
        try:
            self._admit()
            while not mine.wait(LOOK_SECONDS):
                check()
                self._admit()
            yield
        finally:
            with _counting:
                if self._admitted.pop(mine, None) is None:
                    self.queue.remove(mine)
            self._admit()


# One page's games fill every core, and the rest of it is Python. A second page would finish no sooner, and would take
# the GIL from every cheap request.
PAGES = Kind("costly pages", priority=Priority.SLIDER, turn_seconds=0.5)
EXPERIMENTS = Kind("long experiments", lambda: limits.TASKS.most)
TABLES = Kind("tables at which bots are thinking", lambda: 4 * limits.TASKS.most)
_unasked = partial(Kind, turn_seconds=math.inf, unasked=True)
SETTLING = _unasked("figures that are settling")
UNASKED = _unasked("light jobs that nobody asked for", priority=Priority.BACKGROUND)
UNASKED_HEAVY = _unasked("heavy jobs that nobody asked for", priority=Priority.BACKGROUND)


def is_crowded() -> bool:
    return len(PAGES.queue) >= 2 * cores()


@dataclass(eq=False)
class Task:
    request: object = None  # all that the result depends on
    present: Callable[[], bool] = lambda: True  # whether anybody is there. While not, it pauses, and in the end stops
    found: Any = None  # the result, or as much as there is of it
    done: float = 0.0
    running: bool = False
    cancelled: bool = False
    error: str = ""
    _ended: threading.Event = field(default_factory=threading.Event, repr=False)

    def start(self, job: Callable[[Work], Any], kind: Kind, rest: float = 0) -> Self:
        """The job begins after `rest` seconds, so that one that is soon superseded costs nothing."""
        with _counting:
            if (others := sum(not each.cancelled for each in kind.running)) >= kind.most():
                self.error = f"The server is busy with {others} {kind.plural}, its limit. Try again in a minute."
                self._ended.set()
                return self
            kind.running.append(self)
        self.running = True
        threading.Thread(target=self._run, args=(job, kind, rest), name="playbench-task", daemon=True).start()
        return self

    def cancel(self) -> None:
        """A task that has ended keeps its result."""
        self.cancelled = self.cancelled or self.running

    def wait(self, seconds: float | None = None) -> bool:
        """Whether it has ended by then."""
        return self._ended.wait(seconds)

    def _check(self, lane: Lane, kind: Kind) -> None:
        left = time.monotonic()
        while not self.cancelled and not self.present():
            if kind.turn_seconds or time.monotonic() - left > ABANDONED_SECONDS:  # a pause would hold up the queue
                raise Cancelled
            lane.pause()
            time.sleep(LOOK_SECONDS)
        if self.cancelled:
            raise Cancelled
        lane.paused = False

    def _run(self, job: Callable[[Work], Any], kind: Kind, rest: float) -> None:
        lane = Lane(kind.priority)

        def listen(done: float = 0) -> None:
            self.done = max(self.done, min(done, 1.0))
            self._check(lane, kind)
            lane.let_pages_go_first()

        work = Work(listen, lambda so_far: setattr(self, "found", so_far), lane)
        try:
            time.sleep(rest)
            with kind.turn(lambda: self._check(lane, kind)), on_behalf_of(lane, listen):
                listen()
                self.found = job(replace(work, width=1) if kind.priority == Priority.BACKGROUND else work)
        except Cancelled:
            self.cancelled = True
        except InputError as error:
            self.error = str(error)
        except Exception:
            logging.getLogger(__name__).exception("A task failed")
            self.error = "Something went wrong. The server's log has the details."
        finally:
            with _counting:
                kind.running.remove(self)
            self.running = False
            self._ended.set()
