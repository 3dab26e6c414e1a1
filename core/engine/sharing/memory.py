"""The process's one memory budget. Work that needs much reserves it first, and waits or is refused if it does not fit.

What is in use is measured and not added up, so visitors' sessions, results, machine code and the background compiler
all count. Large tables are shared by all who need them, and kept for a while afterwards unless the room is wanted.
"""

import gc
import os
import threading
import time
from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import cache
from typing import Any
from weakref import WeakValueDictionary

import psutil
from cachetools.func import ttl_cache

from core.engine.machine import ahead
from core.engine.sharing.heap import give_back
from core.engine.sharing.host import MB, memory_limit
from core.engine.sharing.pool import look_up
from core.errors import InputError

HEADROOM = 60 * MB  # left for all that is too small to reserve
TOO_SMALL = 8 * MB
MOST_KEPT, KEPT_SECONDS = 500 * MB, 60.0  # of tables that nobody is using
GRACE_SECONDS = 0.5  # a table is safe for this long, so that it lasts from one move of a game to the next
PATIENCE_SECONDS = 120.0
LOOK_SECONDS, TIDY_SECONDS, COLLECT_SECONDS = 0.2, 5.0, 20.0


@dataclass(frozen=True)
class Need:
    """A large table, which is made once for all who ask for an equal key."""

    key: Hashable
    make: Callable[[], Any]
    size: int  # bytes, for as long as it lives
    working: int  # more bytes, while it is made
    seconds: float  # roughly, to make it


_lock = threading.Lock()
_alive: WeakValueDictionary[Hashable, Any] = WeakValueDictionary()
_kept: dict[Hashable, tuple[Any, float]] = {}  # each table and when it was last asked for, oldest first
_sizes: dict[Hashable, int] = {}
_making: set[Hashable] = set()
_reserved: list[int] = []


def in_use() -> int:
    used = int(psutil.Process().memory_info().rss)
    with suppress(psutil.Error):  # it has just finished
        used += sum(psutil.Process(compiler).memory_info().rss for compiler in ahead.processes())
    return used


def _room() -> int:
    free = min(memory_limit() - in_use(), int(psutil.virtual_memory().available))
    return free - HEADROOM - sum(_reserved)


def _tables() -> int:
    return sum(_sizes[key] for key in list(_alive))


def _drop_oldest(seconds: float, but: Sequence[Hashable] = ()) -> bool:
    """Stop keeping one table that has not been asked for in this long. It lives on while anybody is using it."""
    stale = [key for key, (_, asked) in _kept.items() if time.monotonic() - asked >= seconds and key not in but]
    if stale:
        del _kept[stale[0]]
    return bool(stale)


def _admit(size: int, what: str, but: Sequence[Hashable] = ()) -> bool:
    """Reserve memory if room can be made. Raise if waiting would not help."""
    if size > _room():
        give_back()
    while size > _room() and _drop_oldest(GRACE_SECONDS, but):
        give_back()
    if size <= (room := _room()):
        _reserved.append(size)
        return True
    others = _tables() - sum(_sizes[key] for key in but if key in _alive)
    if size > room + others + 2 * sum(_reserved) and not ahead.processes():  # what is reserved may be in use as well
        raise InputError(
            f"{what} needs {size // MB:,} MB of memory, and only {max(0, room + others) // MB:,} MB of the "
            f"{memory_limit() // MB:,} MB here can be made free."
        )
    return False


@ttl_cache(ttl=COLLECT_SECONDS)
def _collect_now_and_then() -> None:
    """A cancelled job's traceback may be all that holds a table. Collecting stops every page, so waiters share it."""
    gc.collect()


def _in_turn(attempt: Callable[[], bool], what: str) -> None:
    began = time.monotonic()
    while True:
        with _lock:
            if attempt():
                return
        waited = time.monotonic() - began
        if waited > PATIENCE_SECONDS:
            raise InputError(f"{what} needs memory that other people's work is using. Try again in a few minutes.")
        if waited > 2 * GRACE_SECONDS and not _making:
            _collect_now_and_then()
        look_up()
        time.sleep(LOOK_SECONDS)


@contextmanager
def reserved(size: int, what: str) -> Iterator[None]:
    """Room for work that will take this many bytes. `what` begins a sentence: "A table of 1,000 games"."""
    if size < TOO_SMALL:
        yield
        return
    _in_turn(lambda: _admit(size, what), what)
    try:
        yield
    finally:
        with _lock:
            _reserved.remove(size)


def _keep(need: Need, table: Any) -> None:
    _kept.pop(need.key, None)
    _alive[need.key], _kept[need.key], _sizes[need.key] = table, (table, time.monotonic()), need.size
    while sum(_sizes[key] for key in _kept) > MOST_KEPT and _drop_oldest(0, [need.key]):
        pass


def obtain(needs: Sequence[Need], what: str) -> list[Any]:
    """The tables, which last while the caller holds them. Room is found for all at once, so none pushes out another."""
    wanted, size = {need.key: need for need in needs}, 0
    found: dict[Hashable, Any] = {}

    def attempt() -> bool:
        nonlocal size
        there = {key: table for key in wanted if (table := _alive.get(key)) is not None}
        missing = [need for key, need in wanted.items() if key not in there]
        size = sum(need.size for need in missing) + max((need.working for need in missing), default=0)
        if _making & wanted.keys() or (missing and not _admit(size, what, list(wanted))):
            return False
        _making.update(need.key for need in missing)
        for key, table in there.items():
            _keep(wanted[key], found.setdefault(key, table))
        return True

    _in_turn(attempt, what)
    if missing := [need for key, need in wanted.items() if key not in found]:
        try:
            for need in missing:
                found[need.key] = need.make()
                with _lock:
                    _keep(need, found[need.key])
        finally:
            give_back()
            with _lock:
                _making.difference_update(need.key for need in missing)
                _reserved.remove(size)
        keep_tidy()
    return [found[need.key] for need in needs]


def seconds_to_obtain(needs: Sequence[Need]) -> float:
    """Roughly; 0 once they are made. A wait for room has no end in sight, and counts as a minute."""
    with _lock:
        missing = {need.key: need for need in needs if need.key not in _alive}.values()
        largest = max((need.size + need.working for need in missing), default=0)
        waits = largest and largest > _room() + sum(_sizes[key] for key in _kept) * (not _reserved)
    return sum(need.seconds for need in missing) + 60 * bool(waits)


def tidy() -> None:
    """Let go of tables that have been idle for long, and of any others if visitors have come to need the room."""
    with _lock:
        while _drop_oldest(KEPT_SECONDS if _room() >= 0 else GRACE_SECONDS):
            pass
        for key in _sizes.keys() - _alive.keys():
            del _sizes[key]
    give_back()


@cache
def _tidier(process: int) -> None:
    def for_ever() -> None:
        while True:
            time.sleep(TIDY_SECONDS)
            tidy()

    threading.Thread(target=for_ever, name="playbench-tidier", daemon=True).start()


def keep_tidy() -> None:
    _tidier(os.getpid())
