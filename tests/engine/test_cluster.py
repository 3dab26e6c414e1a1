"""Sweeps on a Dask cluster of this machine's own."""

import pytest
from distributed import Client, LocalCluster

import core
from core.errors import InputError
from tests.browser.driver import free_port
from tests.language.pages import template

pytestmark = pytest.mark.deploy
VARY = {"turns": [10, 0, 30, 60], "mercy": [0, 3]}


def test_a_cluster_gives_identical_results_even_when_it_loses_a_worker():
    expected = core.sweep("worrywart", VARY, games=150_000)
    options = {"host": "127.0.0.1", "dashboard_address": None, "scheduler_kwargs": {"dashboard": False}}
    with LocalCluster(n_workers=2, threads_per_worker=1, **options) as cluster, Client(cluster) as client:
        victim, killed = next(iter(cluster.workers.values())), []

        def lose_a_worker(done):
            if done > 0.1 and not killed:
                killed.append(victim.worker_address)
                victim.process.process.kill()

        found = core.sweep(
            "worrywart", VARY, games=150_000, scheduler=cluster.scheduler_address, progress=lose_a_worker
        )
        assert killed[0] not in client.nthreads()
    assert found == expected


def test_workers_compile_a_page_of_rules_for_themselves():
    design, vary = template("pig", "holder"), {"goal": [20, 40]}
    options = {"host": "127.0.0.1", "dashboard_address": None, "scheduler_kwargs": {"dashboard": False}}
    with LocalCluster(n_workers=1, threads_per_worker=1, **options) as cluster:
        found = core.sweep(design, vary, games=500, scheduler=cluster.scheduler_address)
    assert found == core.sweep(design, vary, games=500)


def test_a_scheduler_that_does_not_answer(monkeypatch):
    monkeypatch.setattr("core.engine.running.cluster.CONNECT_SECONDS", 0.3)
    with pytest.raises(InputError, match="No Dask scheduler answered"):
        core.sweep("worrywart", VARY, scheduler=f"tcp://127.0.0.1:{free_port()}")
