"""The memory budget, on a pretend machine whose only memory in use is its tables."""

import threading
from concurrent.futures import ThreadPoolExecutor
from weakref import WeakValueDictionary

import numpy as np
import pytest

import core
from core.analysis.rows import per_game_csv
from core.engine.playing.match import Match
from core.engine.running.runner import Run, Work
from core.engine.sharing import host, memory
from core.engine.sharing.host import MB
from core.engine.sharing.memory import Need, obtain, reserved
from core.engine.sharing.pool import Cancelled, Lane, on_behalf_of
from core.errors import InputError
from core.games.stressor.bots import solver

SMALL = core.design("stressor", {"turns": 1, "nights": 2}, bots="solver")


class Table:
    pass


@pytest.fixture(autouse=True)
def machine(monkeypatch):
    """250 MB to spend."""
    for name, fresh in {"_alive": WeakValueDictionary(), "_kept": {}, "_sizes": {}, "in_use": memory._tables}.items():
        monkeypatch.setattr(memory, name, fresh)
    for name in ("HEADROOM", "GRACE_SECONDS"):
        monkeypatch.setattr(memory, name, 0)
    monkeypatch.setattr(memory, "LOOK_SECONDS", 0.01)
    monkeypatch.setattr(memory.gc, "collect", int)
    monkeypatch.setenv("PLAYBENCH_MEMORY_MB", "250")


@pytest.fixture
def made():
    return []


@pytest.fixture
def get(made):
    def get(*names):
        needs = [Need(name, lambda name=name: made.append(name) or Table(), 100 * MB, 20 * MB, 1) for name in names]
        return obtain(needs, "This")

    return get


def waiting(get, name, threads):
    """Ask in another thread, and return once it has had to wait."""
    waited = threading.Event()

    def ask():
        with on_behalf_of(Lane(), waited.set):
            return get(name)

    future = threads.submit(ask)
    assert waited.wait(30)
    return future


def test_the_table_idle_for_longest_makes_room(get, made):
    for name in "ABACAB":
        get(name)
    assert made == list("ABCB")


def test_a_table_in_use_counts_and_others_wait_their_turn(get, made):
    held = get("A", "B")
    with ThreadPoolExecutor(1) as threads:
        third = waiting(get, "C", threads)
        assert (made, get("A")) == (["A", "B"], held[:1])
        del held
        assert third.result(30)
    assert made == list("ABC")


def test_a_wait_for_room_can_be_cancelled_and_does_not_last_for_ever(get, monkeypatch):
    def cancel():
        raise Cancelled

    with reserved(200 * MB, "That"):
        with on_behalf_of(Lane(), cancel), pytest.raises(Cancelled):
            get("A")
        monkeypatch.setattr(memory, "PATIENCE_SECONDS", 0)
        with pytest.raises(InputError, match="other people's work is using"):
            get("A")
    assert get("A")


def test_what_can_never_fit_is_refused_at_once_with_the_figures(get, made):
    with pytest.raises(InputError, match="This needs 320 MB of memory, and only 250 MB of the 250 MB"):
        get("A", "B", "C")
    assert not made


def test_idle_tables_are_let_go(get, monkeypatch):
    get("A")
    memory.tidy()
    assert memory.in_use() == 100 * MB
    monkeypatch.setattr(memory, "KEPT_SECONDS", 0)
    memory.tidy()
    assert memory.in_use() == 0


def test_a_match_holds_no_table_between_moves(monkeypatch):
    match = Match(SMALL)
    match.play(match.bot_move())
    assert memory.in_use() > 0
    monkeypatch.setattr(memory, "KEPT_SECONDS", 0)
    memory.tidy()
    assert memory.in_use() == 0
    assert match.finish().moves == Match(SMALL).finish().moves


def test_a_match_that_waits_for_room_holds_up_no_other(monkeypatch):
    monkeypatch.setattr(memory, "PATIENCE_SECONDS", 30)
    with ThreadPoolExecutor(2) as threads, reserved(250 * MB, "That"):
        stuck = waiting(lambda match: match.bot_move(), Match(SMALL), threads)
        cheap = Match(SMALL.seated("eager"))
        assert threads.submit(cheap.bot_move).result(20) in cheap.legal()
        assert not stuck.done()
    assert stuck.result() in cheap.legal()


def test_a_comparison_solves_each_design_once_even_if_only_one_could_be_kept(monkeypatch):
    solved, solve = [], solver._Induction.solve
    monkeypatch.setattr(solver._Induction, "solve", lambda self: solved.append(self.params) or solve(self))
    monkeypatch.setattr(memory, "MOST_KEPT", 0)
    core.compare(SMALL.changed({"tired_bonus": 2}), {"tired_bonus": 4}, games=45_000)
    assert [params.tired_bonus for params in sorted(solved, key=lambda params: params.tired_bonus)] == [2, 4]


def test_a_solve_can_be_cancelled_part_way_and_leaves_nothing_behind():
    looks = []

    def check():
        looks.append(None)
        if len(looks) == 6:
            raise Cancelled

    with on_behalf_of(Lane(), check), pytest.raises(Cancelled):
        core.solve(SMALL)
    assert (memory.in_use(), memory._reserved, memory._making) == (0, [], set())


def test_rows_take_four_bytes_a_figure_and_too_many_are_refused_with_a_way_out():
    found = core.simulate("worrywart", games=100)
    assert {kind.itemsize for kind in found.per_game().dtypes} == {4}
    object.__setattr__(found, "_run", Run(found._run.designs, 10_000_000))
    with pytest.raises(InputError, match=r"A table of 10,000,000 games, which `playbench export .* needs [\d,]+ MB"):
        found.per_game()


def test_csv_comes_in_pieces_that_make_one_table():
    found = core.simulate("worrywart", games=100)
    pieces = list(per_game_csv(found._run, Work(chunk_seconds=1e-5)))
    header, *lines = "".join(pieces).splitlines()
    assert (len(pieces) > 1, header.split(",")) == (True, list(found.per_game()))
    assert np.allclose(np.genfromtxt(lines, delimiter=","), found.per_game(), equal_nan=True)


@pytest.mark.parametrize(
    "files",
    [
        {"memory.max": 690 * MB},
        {"pod/memory.max": 690 * MB, "pod/app/memory.max": "max"},
        {"memory/memory.limit_in_bytes": 2**63 - 4096, "memory/pod/app/memory.limit_in_bytes": 690 * MB},
    ],
)
def test_the_budget_follows_a_containers_limit(container, files):
    container(files)
    assert host._memory_quota.__wrapped__() == 690 * MB
