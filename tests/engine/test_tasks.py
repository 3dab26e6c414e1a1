import threading
import time

import pytest

from core.engine.running import tasks
from core.engine.running.tasks import EXPERIMENTS, TABLES, Task
from core.engine.sharing.pool import look_up, on_a_core
from core.errors import InputError

PATIENCE = 30


class Counter:
    """A job of one endless piece, in the pool."""

    def __init__(self):
        self.count = 0

    def __call__(self, work):
        on_a_core(self._count)

    def _count(self):
        while True:
            look_up()
            self.count += 1
            time.sleep(0.001)

    def becomes(self, moving):
        for _ in range(10 * PATIENCE):
            before = self.count
            time.sleep(0.1)
            if (self.count > before) == moving:
                return True
        return False


def test_work_pauses_while_its_visitor_is_away_and_stops_if_they_stay_away(monkeypatch):
    here, job = threading.Event(), Counter()
    here.set()
    task = Task(present=here.is_set).start(job, EXPERIMENTS)
    assert job.becomes(moving=True)
    here.clear()
    assert job.becomes(moving=False)
    here.set()
    assert job.becomes(moving=True)
    monkeypatch.setattr(tasks, "ABANDONED_SECONDS", 0)
    here.clear()
    assert task.wait(PATIENCE)
    assert (task.cancelled, job.becomes(moving=False)) == (True, True)


def test_tasks_are_counted_and_experiments_leave_tables_their_places(monkeypatch):
    monkeypatch.setenv("PLAYBENCH_MAX_TASKS", "1")
    first, second = (Task().start(Counter(), EXPERIMENTS) for _ in range(2))
    table = Task().start(lambda work: on_a_core(int, "7"), TABLES)
    assert (first.running, second.running, "busy with 1 long experiments" in second.error) == (True, False, True)
    assert table.wait(PATIENCE) and table.found == 7
    first.cancel()
    third = Task().start(lambda work: 8, EXPERIMENTS)
    assert third.wait(PATIENCE) and third.found == 8
    assert first.wait(PATIENCE) and first.cancelled


@pytest.mark.parametrize(("error", "said"), [(InputError("No seats."), "No seats."), (KeyError(5), "Something went")])
def test_a_failure_is_reported_in_plain_words(error, said):
    def fail():
        raise error

    task = Task().start(lambda work: on_a_core(fail), EXPERIMENTS)
    assert task.wait(PATIENCE) and task.error.startswith(said)
