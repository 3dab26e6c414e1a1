"""Ctrl-C ends the program at once and quietly.

As a `KeyboardInterrupt` it could land inside an import or the compiler, which print it, or swallow it and go on.
"""

import os
import signal
from collections.abc import Callable, Iterator
from contextlib import contextmanager

_tidying: list[Callable[[], object]] = []


def _leave(number: int, frame: object) -> None:
    try:
        for tidy in reversed(_tidying):
            tidy()
    finally:
        os._exit(128 + number)


def leave_when_interrupted() -> None:
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, _leave)


@contextmanager
def tidied_by(tidy: Callable[[], object]) -> Iterator[None]:
    """Call `tidy` when the block ends, even if the program ends within it."""
    _tidying.append(tidy)
    try:
        yield
    finally:
        tidy()
        _tidying.remove(tidy)
