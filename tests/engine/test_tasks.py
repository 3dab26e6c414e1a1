import math
import threading
import time

import pytest

from core.engine.running import tasks
from core.engine.running.tasks import EXPERIMENTS, TABLES, Kind, Task
from core.engine.sharing.host import cores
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


def test_work_that_nobody_asked_for_does_not_begin_while_pages_queue():
    unasked, asked = Counter(), Counter()
    tasks.PAGES.queue.extend(threading.Event() for _ in range(2 * cores()))
    try:
        running = Task().start(unasked, tasks.SETTLING), Task().start(asked, EXPERIMENTS)
        assert (asked.becomes(moving=True), unasked.becomes(moving=False), unasked.count) == (True, True, 0)
    finally:
        tasks.PAGES.queue.clear()
    assert unasked.becomes(moving=True)
    for task in running:
        task.cancel()
        assert task.wait(PATIENCE)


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


def test_a_kind_that_takes_turns_goes_in_order_and_passes_over_those_who_left():
    kind, order, gone = Kind("jobs", turn_seconds=math.inf), [], threading.Event()
    with kind.turn(print):
        waiting = []
        for name in "ABC":
            present = (lambda: not gone.is_set()) if name == "B" else (lambda: True)
            waiting.append(Task(present=present).start(lambda work, name=name: order.append(name), kind))
            while len(kind.queue) < len(waiting):
                time.sleep(0.001)
        gone.set()
        assert waiting[1].wait(PATIENCE) and waiting[1].cancelled
        assert order == []
    assert waiting[2].wait(PATIENCE) and order == ["A", "C"]


def test_a_slow_page_soon_stops_keeping_others_out():
    kind = Kind("pages", turn_seconds=0.01)
    with kind.turn(print):
        task = Task().start(lambda work: "in", kind)
        assert task.wait(PATIENCE) and task.found == "in"
