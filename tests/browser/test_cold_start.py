"""A server whose compile cache is empty, and cannot be written."""

import psutil
import pytest
from playwright.sync_api import expect

from tests.browser.driver import DESKTOP, WAIT, Server, open_tab, visit

pytestmark = pytest.mark.deploy


def test_home_and_rules_show_while_the_opened_game_is_compiled_first(browser, tmp_path):
    (tmp_path / "file").touch()
    env = {"PLAYBENCH_COMPILE_AHEAD": "1", "PLAYBENCH_CACHE_DIR": str(tmp_path / "file/cache"), "TMPDIR": str(tmp_path)}
    page = browser.new_page(viewport=DESKTOP)

    def compiled(package):
        return list(tmp_path.glob(f"*/*/core.games.{package}.*"))

    with Server(env=env) as server:
        (compiler,) = psutil.Process(server.process.pid).children()
        expect(visit(page, server.url).get_by_text("New to a game?")).to_be_visible()
        page.goto(f"{server.url}/stressor")
        expect(page.get_by_text("Getting Stressor ready")).to_be_visible()
        open_tab(page, "Rules")
        expect(page.get_by_text("The bots", exact=True)).to_be_visible()
        assert not compiled("stressor.studies.metrics.tally")
        page.get_by_role("tab", name="Simulate").click()
        page.wait_for_selector("[data-drawn]", timeout=2 * WAIT)
        assert compiled("stressor.studies.metrics.tally")
        assert not compiled("vesuvio")
        assert "Traceback" not in server.log
    page.close()
    assert not psutil.wait_procs([compiler], 30)[1] or compiler.status() == psutil.STATUS_ZOMBIE
