import gc
import os
import tempfile

# Before numba is imported. Servers and commands that the tests start inherit it.
os.environ["NUMBA_BOUNDSCHECK"] = "1"
os.environ["PLAYBENCH_MAX_BACKGROUND_SECONDS"] = "1"  # strong play joins a check-up only when a test asks

import pytest
from hypothesis import HealthCheck, settings

from core.engine.playing import fitting
from core.engine.running import tasks

settings.register_profile(
    "quick", derandomize=True, deadline=None, database=None, max_examples=20, suppress_health_check=list(HealthCheck)
)
settings.load_profile("quick")

_data = tempfile.TemporaryDirectory()  # for live tables
os.environ["PLAYBENCH_DATA_DIR"] = _data.name
os.environ["PLAYBENCH_GUEST_ADDRESS"] = "127.0.0.1"  # no test listens on a real network


@pytest.fixture(autouse=True)
def no_work_outlives_its_test():
    """A page starts a check-up unasked, which would go on taking a core from the next tests."""
    yield
    for kind in (tasks.UNASKED, tasks.UNASKED_HEAVY, tasks.SETTLING):
        for task in list(kind.running):
            task.cancel()


@pytest.fixture(autouse=True)
def short_practice(request, monkeypatch):
    """Learners practise for a twentieth of the usual time, except in the slow tests, which measure their strength."""
    if request.node.get_closest_marker("slow"):
        fitting.forget_fits()
    else:
        monkeypatch.setattr(fitting, "WORK", fitting.WORK // 20)


def pytest_collection_finish():
    """The collector would spend a tenth of the run looking again and again at what the imports made."""
    gc.freeze()
    gc.set_threshold(20_000)
