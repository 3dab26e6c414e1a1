"""Whether a visitor is still there, for work that outlasts the run of the page that started it."""

from collections.abc import Callable

from streamlit import runtime
from streamlit.runtime.scriptrunner import get_script_run_ctx


def presence() -> Callable[[], bool]:
    """A test of whether this visitor's page is connected, which any thread may make."""
    session = context.session_id if (context := get_script_run_ctx()) else ""
    return lambda: not runtime.exists() or runtime.get_instance().is_active_session(session)
