"""A queue for costly pages, which go one at a time.

One page's games fill every core, and the rest of it is Python. A second would finish no sooner, and would take the GIL
from every cheap request and from the thread that sends the replies.
"""

import threading
import time
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from core.engine.sharing.host import cores

LOOK_SECONDS = 0.25
MOST_SECONDS = 0.5  # after which a page no longer keeps others out


class Turnstile:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._line: deque[threading.Event] = deque()
        self._inside: dict[threading.Event, float] = {}  # since when

    def _admit(self) -> None:
        now = time.monotonic()
        while self._line and all(now - since >= MOST_SECONDS for since in self._inside.values()):
            self._inside[first := self._line.popleft()] = now
            first.set()

    @contextmanager
    def turn(self, check: Callable[[], None]) -> Iterator[bool]:
        """Wait in line, calling `check` now and then. Gives whether a crowd is waiting behind."""
        mine = threading.Event()
        try:
            with self._lock:
                self._line.append(mine)
                self._admit()
            while not mine.wait(LOOK_SECONDS):
                check()
                with self._lock:
                    self._admit()
            yield len(self._line) >= 2 * cores()
        finally:
            with self._lock:
                if self._inside.pop(mine, None) is None:
                    self._line.remove(mine)
                self._admit()
