"""Start the server again when a host replaces its files under it."""

import os
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path

import core

WATCH_SECONDS = 2


def _sources() -> dict[Path, int]:
    """When each file of the program last changed."""
    changed = {}
    for folder in (Path(core.__file__).parent, Path(__file__).parents[2]):
        for path in folder.rglob("*"):
            if path.suffix in (".py", ".js", ".css", ".html", ".svg"):
                with suppress(FileNotFoundError):  # an update is under way
                    changed[path] = path.stat().st_mtime_ns
    return changed


def _restart_when_updated(running: dict[Path, int]) -> None:
    """Files replaced under a running server would mix old modules with new. Start again once they have all arrived."""
    before = now = running
    while now == running or now != before:
        time.sleep(WATCH_SECONDS)
        before, now = now, _sources()
    print("Playbench was updated, and is starting again.", file=sys.stderr, flush=True)
    # The new server must not inherit the port. Closing it now would pull it from under the running event loop.
    for descriptor in range(3, 1024):
        with suppress(OSError):
            os.set_inheritable(descriptor, False)
    os.execv(sys.executable, [sys.executable, *sys.orig_argv[1:]])


def watch_for_updates() -> None:
    threading.Thread(target=_restart_when_updated, args=(_sources(),), daemon=True).start()
