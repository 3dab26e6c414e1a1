"""Work that starts by itself, and gives way to everything else. It stops when its page no longer asks for it."""

import logging
import threading
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

import streamlit as st

from core.engine.running.runner import Cancelled, Work
from core.errors import InputError

FORGOTTEN_SECONDS = 8
_TURNS = {False: threading.Lock(), True: threading.Lock()}  # one light job and one heavy one, over all visitors


@dataclass
class Follower:
    request: object  # all that the result depends on
    found: Any = None  # the result, or as much as there is of it
    running: bool = True
    cancelled: bool = False
    error: str = ""
    wanted: float = field(default_factory=time.monotonic)

    def _listen(self, done: float = 0.0) -> None:
        if self.cancelled or time.monotonic() - self.wanted > FORGOTTEN_SECONDS:
            raise Cancelled

    def work(self, job: Callable[[Work], Any], rest: float, heavy: bool) -> None:
        try:
            time.sleep(rest)
            while not _TURNS[heavy].acquire(timeout=0.2):
                self._listen()
            try:
                self._listen()
                self.found = job(Work(self._listen, lambda partial: setattr(self, "found", partial), width=1))
            finally:
                _TURNS[heavy].release()
        except Cancelled:
            self.cancelled = True
        except InputError as error:
            self.error = str(error)
        except Exception:
            logging.getLogger(__name__).exception("Background work failed")
            self.error = "Something went wrong. The server's log has the details."
        finally:
            self.running = False


def follow(
    followers: dict[str, Follower],
    name: str,
    request: object,
    job: Callable[[Work], Any],
    rest: float = 0.0,
    heavy: bool = False,
) -> Follower:
    """The job under this name, which begins once its request has stood for `rest` seconds."""
    follower = followers.get(name)
    if follower is None or follower.request != request or follower.cancelled:
        if follower:
            follower.cancelled = True
        follower = followers[name] = Follower(request)
        threading.Thread(target=follower.work, args=(job, rest, heavy), name="playbench-follower", daemon=True).start()
    return follower


def news(followers: Sequence[Follower]) -> list[tuple[bool, bool]]:
    return [(each.running, each.found is None) for each in followers]


def _poll(followers: Sequence[Follower], shown: list[tuple[bool, bool]]) -> None:
    for follower in followers:
        follower.wanted = time.monotonic()
    if news(followers) != shown:
        st.rerun()


def watch(followers: Sequence[Follower], shown: list[tuple[bool, bool]], every: float) -> None:
    """Draw the page again when there is other news than that which it shows."""
    if any(running for running, _ in shown):
        st.fragment(_poll, run_every=every)(followers, shown)
