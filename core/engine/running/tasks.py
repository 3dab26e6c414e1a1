"""Long work on a thread of its own: counted, behind every slider, and stopped within a moment wherever it has got to.

Start one with `Task(request).start(job, EXPERIMENTS)`. Any thread may then read its fields, or cancel it.
"""

import logging
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any, Self

from core import limits
from core.engine.running.runner import Work
from core.engine.sharing.pool import Cancelled, Lane, Priority, on_behalf_of
from core.errors import InputError

ABANDONED_SECONDS = 15  # long enough for a phone to reconnect
LOOK_SECONDS = 0.1

Job = Callable[[Work], Any]


@dataclass(frozen=True)
class Kind:
    """Each kind is counted apart, so that long experiments cannot keep anybody from playing."""

    plural: str
    most: Callable[[], float]
    priority: Priority = Priority.ASKED
    running: list["Task"] = field(default_factory=list)


EXPERIMENTS = Kind("long experiments", lambda: limits.TASKS.most)
TABLES = Kind("tables at which bots are thinking", lambda: 4 * limits.TASKS.most)
_counting = threading.Lock()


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

    def start(self, job: Job, kind: Kind) -> Self:
        with _counting:
            if (others := sum(not each.cancelled for each in kind.running)) >= kind.most():
                self.error = f"The server is busy with {others} {kind.plural}, its limit. Try again in a minute."
                self._ended.set()
                return self
            kind.running.append(self)
        self.running = True
        threading.Thread(target=self._run, args=(job, kind), name="playbench-task", daemon=True).start()
        return self

    def cancel(self) -> None:
        """A task that has ended keeps its result."""
        self.cancelled = self.cancelled or self.running

    def wait(self, seconds: float | None = None) -> bool:
        """Whether it has ended by then."""
        return self._ended.wait(seconds)

    def is_unwanted(self) -> bool:
        return self.cancelled

    def _check(self, lane: Lane) -> None:
        left = time.monotonic()
        while not self.is_unwanted() and not self.present():
            if time.monotonic() - left > ABANDONED_SECONDS:
                raise Cancelled
            lane.pause()
            time.sleep(LOOK_SECONDS)
        if self.is_unwanted():
            raise Cancelled
        lane.paused = False

    def _run(self, job: Job, kind: Kind) -> None:
        lane = Lane(kind.priority)

        def listen(done: float) -> None:
            self.done = max(self.done, min(done, 1.0))
            self._check(lane)
            lane.let_pages_go_first()

        work = Work(listen, lambda so_far: setattr(self, "found", so_far), lane)
        try:
            with on_behalf_of(lane, lambda: listen(0)):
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
