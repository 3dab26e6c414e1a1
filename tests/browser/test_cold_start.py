"""A server whose compile cache is empty, and cannot be written."""

import time

import psutil
import pytest
from playwright.sync_api import expect

from tests.browser.driver import DESKTOP, WAIT, Server, open_tab, position, press, table_root, visit
from tests.browser.watching import eventually

pytestmark = pytest.mark.deploy


def compiler_of(server):
    children = psutil.Process(server.process.pid).children()
    assert children
    return children[0]


def test_a_compiler_whose_server_dies_at_once_compiles_nothing(tmp_path):
    with Server(env={"PLAYBENCH_COMPILE_AHEAD": "1", "PLAYBENCH_CACHE_DIR": str(tmp_path)}) as server:
        while not (children := psutil.Process(server.process.pid).children()):
            time.sleep(0.05)
    _, still_there = psutil.wait_procs(children, 15)
    for compiler in still_there:
        compiler.kill()
    assert not list(tmp_path.rglob("core.*"))


def test_a_game_is_played_and_sampled_while_it_is_compiled_first(browser, tmp_path):
    (tmp_path / "file").touch()
    env = {"PLAYBENCH_COMPILE_AHEAD": "1", "PLAYBENCH_CACHE_DIR": str(tmp_path / "file/cache"), "TMPDIR": str(tmp_path)}
    page = browser.new_page(viewport=DESKTOP)

    def compiled(package):
        return list(tmp_path.glob(f"*/*/core.games.{package}.*"))

    with Server(env=env) as server:
        expect(visit(page, server.url).get_by_text("New to a game?")).to_be_visible()
        page.goto(f"{server.url}/stressor")
        (compiler := eventually(page, lambda: compiler_of(server))).suspend()
        expect(page.get_by_text("Getting Stressor ready")).to_be_visible()
        expect(page.get_by_text("a first look from only")).to_be_visible()
        page.wait_for_selector("[data-drawn]")
        for tab in ("Rules", "Notebook", "Experiment", "Play"):
            open_tab(page, tab)
        press(page, table_root(page).get_by_role("button", name="Wait").first)
        assert position(page) > 0
        assert not compiled("stressor.studies.metrics.tally")
        compiler.resume()
        page.get_by_role("tab", name="Simulate").click()
        expect(page.get_by_text("20,000 games. Seed 0")).to_be_visible(timeout=2 * WAIT)
        assert compiled("stressor.studies.metrics.tally")
        assert not compiled("vesuvio")
        assert "Traceback" not in server.log
    page.close()
    assert not psutil.wait_procs([compiler], 30)[1] or compiler.status() == psutil.STATUS_ZOMBIE
