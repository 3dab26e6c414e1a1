"""Taking turns on the cores, and stopping. An endless game would run for hours, so a failure here is a time-out."""

import threading
import time
from concurrent.futures import wait
from contextlib import closing

import pytest

from core.engine.contract.design import Design
from core.engine.playing.match import Match
from core.engine.playing.seating import Seating
from core.engine.sharing import host
from core.engine.sharing import pool as pools
from core.engine.sharing.pool import Cancelled, Lane, Pool, Priority, on_behalf_of, outcome
from tests.games.pig import GAME

PATIENCE = 30


@pytest.fixture
def pool():
    with closing(Pool(1)) as pool:
        yield pool


def searchers(budget):
    seating = Seating(Design.of(GAME, {"goal": 100, "players": 4}, "search"))
    seating.play(0, 0, 0)
    for player in seating.seats.players:
        player.options[0] = budget
    return seating


def begun(lane, seating):
    """One game, once it is under way."""
    started = threading.Event()
    game = lane.submit(lambda: started.set() or seating.play(0, 0, 1))
    started.wait(PATIENCE)
    return game


def test_waiting_work_goes_by_priority(pool):
    gate, order = threading.Event(), []
    Lane(Priority.SLIDER, pool).submit(gate.wait, PATIENCE)
    waiting = [Lane(priority, pool).submit(order.append, priority) for priority in reversed(Priority)]
    gate.set()
    for future in waiting:
        future.result()
    assert order == list(Priority)


@pytest.mark.parametrize("priority", [Priority.SLIDER, Priority.ASKED])
def test_an_endless_game_steps_aside_for_others_and_stops_when_cancelled(pool, priority):
    endless, looks = begun(Lane(Priority.ASKED, pool), searchers(2**31 - 1)), iter(range(10 * PATIENCE))
    assert outcome(Lane(priority, pool).submit(lambda: "answered"), lambda: next(looks)) == "answered"
    assert not endless.done()
    endless.cancel()
    assert isinstance(endless.exception(PATIENCE), Cancelled)


def test_long_work_leaves_a_core_for_a_page_that_is_being_drawn(pool, monkeypatch):
    monkeypatch.setattr("core.engine.sharing.pool.PAGE_SECONDS", PATIENCE)
    pool.pages["page"] = time.monotonic()
    long = Lane(Priority.LONG, pool).submit(int)
    assert Lane(Priority.ASKED, pool).submit(int).result(PATIENCE) == 0
    assert not long.done()
    pool.pages.clear()
    assert long.result(PATIENCE) == 0


def test_stepping_aside_changes_no_result(pool, monkeypatch):
    expected = searchers(300).play(0, 0, 1)
    seating, lane, answered = searchers(300), Lane(Priority.BACKGROUND, pool), []

    def attend():
        """The compiled loop is part of the way through its game, and a slider asks for the only core."""
        piece = pools._here.piece
        if len(answered) < 20 and piece.signal is not None:
            slider = Lane(Priority.SLIDER, pool).submit(int)
            look_up()
            answered.append(slider.done() or bool(wait([slider], 1).done))
            piece.nudge()  # so that the loop looks up again, further on

    look_up = pools.look_up
    monkeypatch.setattr(pools, "look_up", attend)
    assert (lane.submit(seating.play, 0, 0, 1).result(PATIENCE) == expected).all()
    assert answered == [True] * 20


@pytest.mark.parametrize("stop", [Cancelled, KeyboardInterrupt])
def test_one_endless_decision_at_a_table_can_be_stopped(pool, stop):
    seating, lane, looks = searchers(2**31 - 1), Lane(pool=pool), []
    match = Match(seating.design)
    while len(match.legal()) == 1:
        match.play(match.legal()[0])
    match.seating = seating

    def check():
        looks.append(None)
        if len(looks) > 1:
            raise stop

    with on_behalf_of(lane, check), pytest.raises(stop):
        match.bot_move()
    assert Lane(Priority.BACKGROUND, pool).submit(lambda: "free").result(PATIENCE) == "free"


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        ({"cpu.max": "max 100000"}, 16),
        ({"cpu.max": "7800 100000"}, 1),
        ({"pod/cpu.max": "250000 100000", "pod/app/cpu.max": "max 100000"}, 3),
        ({"cpu/cpu.cfs_quota_us": "200000", "cpu/cpu.cfs_period_us": "100000"}, 2),
        ({"cpu/cpu.cfs_quota_us": "-1", "cpu/cpu.cfs_period_us": "100000"}, 16),
    ],
)
def test_threads_follow_a_containers_quota(container, monkeypatch, files, expected):
    container(files)
    monkeypatch.delenv("PLAYBENCH_THREADS", raising=False)
    monkeypatch.setattr("os.sched_getaffinity", lambda process: range(16), raising=False)
    assert host.cores.__wrapped__() == expected
