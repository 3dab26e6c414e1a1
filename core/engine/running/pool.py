"""The process's one pool of threads. Slider runs go first; other work takes its turn, a chunk at a time."""

import itertools
import os
import threading
from collections.abc import Callable
from concurrent.futures import Executor, Future
from functools import cache
from queue import PriorityQueue
from typing import Any, TypeVar

from core.errors import whole_number

T = TypeVar("T")
MAX_THREADS = 256


@cache
def cores() -> int:
    available = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return whole_number("PLAYBENCH_THREADS", os.environ.get("PLAYBENCH_THREADS", available), 1, MAX_THREADS)


_queue: PriorityQueue[tuple[bool, int, Future[Any], Callable[[], Any]]] = PriorityQueue()
_tickets = itertools.count()
_threads: list[threading.Thread] = []
_starting = threading.Lock()


def _work_one() -> None:
    _, _, future, work = _queue.get()
    if future.set_running_or_notify_cancel():
        try:
            future.set_result(work())
        except Exception as error:
            future.set_exception(error)


def _work() -> None:
    while True:
        _work_one()


class Lane(Executor):
    """A way into the pool. The queue stays short because each caller keeps only a few chunks in it."""

    def __init__(self, urgent: bool) -> None:
        self._patient = not urgent

    def submit(self, fn: Callable[..., T], /, *args: Any, **kwargs: Any) -> Future[T]:
        with _starting:
            while len(_threads) < cores():
                _threads.append(threading.Thread(target=_work, name="playbench-worker", daemon=True))
                _threads[-1].start()
        future: Future[T] = Future()
        _queue.put((self._patient, next(_tickets), future, lambda: fn(*args, **kwargs)))
        return future
