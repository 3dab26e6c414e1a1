"""What the server does beside running pages: its own addresses, its start, and its answer to a fault.

A host's secrets become environment variables only when `lifespan` begins, so import nothing here that reads a limit.
"""

import gc
import os
import sys
import threading
import time
import webbrowser
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, nullcontext, suppress
from pathlib import Path

import streamlit as st
from starlette.routing import BaseRoute

import core
from core.engine.machine.ahead import compiling
from core.engine.sharing.heap import return_memory_promptly
from core.registry import LISTINGS
from pages.ui.table.live.routes import live_routes

BASE_PATH = f"/{st.get_option('server.baseUrlPath').strip('/')}".rstrip("/")
WATCH_SECONDS, COLLECT_SECONDS = 2, 60


ROUTES: list[BaseRoute] = live_routes(BASE_PATH)


def apologise(error: Exception) -> bool:
    """Stands in for a traceback, which some hosts show whatever the configuration says. The log still gets it."""
    st.error("Something went wrong on our side. Your work is kept in this browser: reload the page to go on.")
    return True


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
    os.closerange(3, 1024)  # or the new server would inherit the port, and find it taken
    os.execv(sys.executable, [sys.executable, *sys.orig_argv[1:]])


def _collect_seldom() -> None:
    """A full collection stops every page for a moment. Left to Python, a crowd would set one off every few seconds."""
    gc.set_threshold(20_000)
    while True:
        time.sleep(COLLECT_SECONDS)
        if any(gc.get_count()[1:]):  # there has been work since the last
            gc.collect()


def _open_browser() -> None:
    host = st.get_option("server.address")
    host = "localhost" if host in (None, "0.0.0.0", "::") else host
    webbrowser.open(f"http://{host}:{st.get_option('server.port')}{BASE_PATH}/")


@asynccontextmanager
async def lifespan(app: st.App) -> AsyncIterator[None]:
    return_memory_promptly()
    threading.Thread(target=_collect_seldom, daemon=True).start()
    if st.get_option("server.runOnSave"):  # Community Cloud always sets it
        threading.Thread(target=_restart_when_updated, args=(_sources(),), daemon=True).start()
    if not st.get_option("server.headless"):  # Streamlit does this only for a plain script
        threading.Timer(0.2, _open_browser).start()
    games = [f"core.games.{listing.name}" for listing in LISTINGS]
    with compiling(games) if os.environ.get("PLAYBENCH_COMPILE_AHEAD") != "0" else nullcontext():
        yield
