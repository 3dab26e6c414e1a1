"""What begins when the server starts.

A host's secrets become environment variables only when `lifespan` begins, so import nothing here that reads a limit.
"""

import os
import threading
import webbrowser
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, nullcontext
from importlib import import_module

import streamlit as st

from core.engine.machine.ahead import compiling
from core.registry import PACKAGES
from pages.ui.shell.housekeeping import keep_house
from pages.ui.shell.updates import watch_for_updates

BASE_PATH = f"/{st.get_option('server.baseUrlPath').strip('/')}".rstrip("/")
NEEDED_BY_EVERY_GAME = "core.analysis.summary"  # with numba and scipy, which take a second to import


def _open_browser() -> None:
    host = st.get_option("server.address")
    host = "localhost" if host in (None, "0.0.0.0", "::") else host
    webbrowser.open(f"http://{host}:{st.get_option('server.port')}{BASE_PATH}/")


@asynccontextmanager
async def lifespan(app: st.App) -> AsyncIterator[None]:
    keep_house()
    threading.Thread(target=import_module, args=[NEEDED_BY_EVERY_GAME], daemon=True).start()  # while a browser starts
    if st.get_option("server.runOnSave"):  # Community Cloud always sets it
        watch_for_updates()
    if not st.get_option("server.headless"):  # Streamlit does this only for a plain script
        threading.Timer(0.2, _open_browser).start()
    with compiling(PACKAGES) if os.environ.get("PLAYBENCH_COMPILE_AHEAD") != "0" else nullcontext():
        yield
