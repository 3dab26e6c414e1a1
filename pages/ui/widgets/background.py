"""Work that starts by itself, and gives way to everything else. It stops when its page no longer asks for it."""

import math
import threading
import time
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import streamlit as st

from core.engine.running.runner import Work
from core.engine.running.tasks import Job, Kind, Task
from core.engine.sharing.pool import Priority
from pages.ui.widgets.presence import presence

FORGOTTEN_SECONDS, SLOWEST_POLL, LOOK_SECONDS = 12, 5.0, 3.0
_UNASKED = Kind("pieces of background work", lambda: math.inf, Priority.BACKGROUND)
_TURNS = {False: threading.Lock(), True: threading.Lock()}  # one light job and one heavy one, over all visitors


@dataclass(eq=False)
class Follower(Task):
    wanted: float = field(default_factory=time.monotonic)

    def is_unwanted(self) -> bool:
        """It never pauses, since it may hold a turn. A page that comes back starts it again."""
        return self.cancelled or not self.present() or time.monotonic() - self.wanted > FORGOTTEN_SECONDS


def _in_turn(job: Job, rest: float, heavy: bool) -> Job:
    def run(work: Work) -> Any:
        time.sleep(rest)
        while not _TURNS[heavy].acquire(timeout=LOOK_SECONDS):
            work.listen(0)
        try:
            work.listen(0)
            return job(work)
        finally:
            _TURNS[heavy].release()

    return run


def follow(
    followers: dict[str, Follower], name: str, request: object, job: Job, rest: float = 0.0, heavy: bool = False
) -> Follower:
    """The job under this name, which begins once its request has stood for `rest` seconds."""
    follower = followers.get(name)
    if follower is None or follower.request != request or follower.cancelled:
        if follower:
            follower.cancelled = True
        follower = followers[name] = Follower(request, presence())
        follower.start(_in_turn(job, rest, heavy), _UNASKED)
    return follower


def news(followers: Sequence[Follower]) -> list[tuple[bool, bool]]:
    return [(each.running, each.found is None) for each in followers]


def _poll(followers: Sequence[Follower], shown: list[tuple[bool, bool]]) -> None:
    for follower in followers:
        follower.wanted = time.monotonic()
    if news(followers) != shown:
        st.rerun()


def watch(followers: Sequence[Follower], shown: list[tuple[bool, bool]], every: float) -> None:
    """Draw the page again when there is other news than that which it shows. The longer the queue, the less it asks."""
    if any(running for running, _ in shown):
        queue = sum(not each.cancelled and each not in followers for each in list(_UNASKED.running))
        st.fragment(_poll, run_every=min(SLOWEST_POLL, every * (1 + queue // 2)))(followers, shown)
