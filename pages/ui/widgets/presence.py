"""Whether a visitor is still there, for work that outlasts the run of the page that started it."""

import threading
from collections.abc import Callable

import streamlit as st


@st.cache_resource(scope="session", on_release=threading.Event.clear, show_spinner=False)
def _connection() -> threading.Event:
    """Streamlit releases a session's resources when it disconnects. The run after a reconnection sets this again."""
    connected: threading.Event = st.session_state.setdefault("connected", threading.Event())
    connected.set()
    return connected


def presence() -> Callable[[], bool]:
    """A test of whether this visitor's page is connected, which any thread may make."""
    return _connection().is_set
