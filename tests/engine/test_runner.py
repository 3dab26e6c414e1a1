import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

import core
from core.analysis.summary import recall, simulate
from core.engine.running.pool import Lane, cores
from core.engine.running.runner import Cancelled, Run, Work
from core.errors import InputError

DESIGN = core.design("worrywart")


class Counting(Lane):
    chunks = 0

    def submit(self, *arguments):
        self.chunks += 1
        return super().submit(*arguments)


def test_cancelling_stops_between_chunks_and_keeps_nothing():
    def listen(done):
        if done:
            raise Cancelled

    run, lane = Run((DESIGN,), 10_000_000), Counting(False)
    with pytest.raises(Cancelled):
        simulate(run, Work(listen, executor=lane))
    assert (lane.chunks, recall(run)) == (cores() + 1, None)


def test_identical_requests_are_played_once():
    run, lanes = Run((DESIGN,), 100_000, 77), [Counting(False) for _ in range(3)]
    with ThreadPoolExecutor(3) as visitors:
        found = list(visitors.map(lambda lane: simulate(run, Work(executor=lane)), lanes))
    assert found[0] is found[1] is found[2]
    assert sum(lane.chunks > 0 for lane in lanes) == 1


def test_a_slider_run_goes_before_waiting_work():
    gates, order = [threading.Event() for _ in range(cores())], []
    for gate in gates:
        Lane(True).submit(gate.wait, 30)
    waiting = [Lane(urgent).submit(order.append, urgent) for urgent in (False, False, True)]
    gates[0].set()
    for future in waiting:
        future.result()
    for gate in gates:
        gate.set()
    assert order == [True, False, False]


@pytest.mark.parametrize(
    ("variable", "work"),
    [
        ("PLAYBENCH_MAX_GAMES", lambda: core.simulate(DESIGN, games=101)),
        ("PLAYBENCH_MAX_TOTAL_GAMES", lambda: core.sweep(DESIGN, {"turns": [1, 2]}, games=60)),
        ("PLAYBENCH_MAX_SWEEP_POINTS", lambda: core.sweep(DESIGN, {"turns": range(1, 12), "mercy": range(10)})),
        ("PLAYBENCH_MAX_SEARCH_BUDGET", lambda: core.design("vesuvio", bots="search:budget=101")),
    ],
)
def test_work_past_a_hosts_limit_is_refused_with_the_limit(monkeypatch, variable, work):
    monkeypatch.setenv(variable, "100")
    with pytest.raises(InputError, match=rf"the limit is 100 \({variable}\)"):
        work()
