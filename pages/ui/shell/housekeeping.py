"""What the server tidies up every minute, whether or not anybody visits."""

import gc
import threading
import time
from contextlib import suppress

from core.engine.sharing.heap import return_memory_promptly

TIDY_SECONDS = 60


def _expire_tables() -> None:
    from core.errors import InputError
    from core.play.store import Store, usual_path

    if usual_path().exists():
        with suppress(InputError):  # whoever next uses a table is told
            Store(usual_path()).expire()


def _tidy() -> None:
    """A full collection stops every page for a moment. Left to Python, a crowd would set one off every few seconds."""
    gc.set_threshold(20_000)
    while True:
        time.sleep(TIDY_SECONDS)
        _expire_tables()
        if any(gc.get_count()[1:]):  # there has been work since the last
            gc.collect()


def keep_house() -> None:
    return_memory_promptly()
    threading.Thread(target=_tidy, daemon=True).start()
