import itertools
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

import core
from core.analysis.summary import recall, simulate
from core.engine.running import runner
from core.engine.running.runner import Cancelled, Run, Work
from core.engine.sharing.host import cores
from core.engine.sharing.pool import Lane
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

    run, lane = Run((DESIGN,), 10_000_000), Counting()
    with pytest.raises(Cancelled):
        simulate(run, Work(listen, executor=lane))
    assert (lane.chunks, recall(run)) == (cores() + 1, None)


def test_identical_requests_are_played_once():
    run, lanes = Run((DESIGN,), 100_000, 77), [Counting() for _ in range(3)]
    with ThreadPoolExecutor(3) as visitors:
        found = list(visitors.map(lambda lane: simulate(run, Work(executor=lane)), lanes))
    assert found[0].sums is found[1].sums is found[2].sums
    assert sum(lane.chunks > 0 for lane in lanes) == 1


@pytest.mark.parametrize("ticks_at", range(6))
def test_a_tick_of_a_coarse_thread_clock_is_not_taken_for_work(monkeypatch, ticks_at):
    """Trials take a millisecond each, by a clock that is read twice for each."""
    thread, wall = itertools.count(), itertools.count()
    monkeypatch.setattr(time, "thread_time", lambda: 0.0156 * (next(thread) > ticks_at))
    monkeypatch.setattr(time, "perf_counter", lambda: 0.001 * next(wall))
    assert runner._pace.__wrapped__(DESIGN.game, DESIGN.params)[0] == pytest.approx(0.001 / runner.TRIAL_GAMES)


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
