"""Cold starts, restarts, links, and a real nginx in front."""

import re
import shutil
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

import pytest
from playwright.sync_api import expect

import core
from tests.browser.conftest import require
from tests.browser.driver import (
    ROOT,
    Server,
    free_port,
    open_tab,
    position,
    press,
    saved,
    settle,
    slider,
    table_root,
    visit,
)


def first_move(page):
    press(page, page.locator("[data-act=move]").first)
    return position(page)


@pytest.mark.deploy
def test_a_games_address_as_a_cold_servers_first_request_and_a_restart(browser, visitor):
    with Server(env={"NUMBA_THREADING_LAYER": "workqueue"}) as server:
        page = visit(visitor(), f"{server.url}/stressor")
        expect(page.locator(".chart").first).to_be_visible()
        expect(page.get_by_role("link", name="Vesuvio")).to_be_visible()
        open_tab(page, "Play")
        moves = first_move(page)
        slider(page, "Limit multiplier").press("ArrowRight")
        expect(page.get_by_role("button", name="Restart under the new rules")).to_be_visible()
        assert position(page) == moves
        saved(page)
        server.stop()
        server.start()
        page.reload()
        expect(table_root(page)).to_have_attribute("data-position", str(moves))
        open_tab(page, "Simulate")
        chart, charts = page.locator(".chart").first, page.locator(".pb-plots")
        before = chart.get_attribute("aria-label")
        charts.evaluate("element => element.marked = true")
        slider(page, "Limit multiplier").press("ArrowRight")
        expect(chart).not_to_have_attribute("aria-label", before)
        assert charts.evaluate("element => element.marked")  # updated in place
        assert "Traceback" not in server.log


@pytest.mark.slow
def test_a_bar_opens_its_game_and_a_link_never_overwrites_ones_own(server, visitor):
    page = visit(visitor(), f"{server.url}/vesuvio")
    (bar := page.locator("[data-pick]").nth(2)).hover()
    expect(page.locator(".pb-tip")).to_contain_text("95% interval")
    bar.click()
    expect(table_root(page)).to_have_attribute("data-position", "0")
    press(page, page.get_by_role("button", name="To the latest move"))
    own = position(page)
    saved(page)
    visit(page, core.link(core.design("vesuvio", {"players": 2}), base_url=server.url, tab="play"))
    expect(page.get_by_text("From a link.")).to_be_visible()
    assert first_move(page) != own
    saved(page)
    page.goto(f"{server.url}/vesuvio")
    expect(table_root(page)).to_have_attribute("data-position", str(own))


@pytest.mark.slow
def test_a_folded_group_opens_keeps_the_focus_and_counts_its_changes(server, visitor):
    page = visit(visitor(), f"{server.url}/vesuvio?tab=rules")
    title = page.locator("summary p", has_text="The mountain")
    title.click()
    rifts = slider(page, "Rifts")
    rifts.focus()
    # The group's own top: while it unfolds, the focus can scroll its title away.
    below_the_preset = """title => title.closest('details').getBoundingClientRect().y
        - document.querySelector('.stSelectbox').getBoundingClientRect().y"""
    place = title.evaluate(below_the_preset)
    for value in ("6", "7"):
        page.keyboard.press("ArrowRight")
        expect(page.get_by_text(f"Rifts {value} (not 5)")).to_be_visible()
    assert title.evaluate(below_the_preset) == pytest.approx(place, abs=1)
    expect(rifts).to_have_accessible_name(re.compile(r"^Rifts \(changed\)"))
    title.click()
    expect(rifts).to_have_count(0)
    assert title.evaluate("element => getComputedStyle(element, '::after').content") == '"1 changed"'


@pytest.mark.slow
def test_a_script_that_cannot_be_loaded_is_fetched_again(server, visitor):
    page = visitor()
    page.route("**/plot-*.js*", lambda route: route.abort())
    visit(page, f"{server.url}/worrywart")
    expect(page.locator(".chart")).to_have_count(0)
    page.unroute_all()
    expect(page.locator(".chart").first).to_be_visible()


@contextmanager
def nginx(upstream, block=None):
    """By default, runs the location block of docs/hosting.md, as it is written there."""
    program = require(shutil.which("nginx") or shutil.which("/usr/sbin/nginx"), "nginx")
    block = block or (ROOT / "docs/hosting.md").read_text("utf-8").split("```nginx")[1].split("```")[0]
    port = free_port()
    with tempfile.TemporaryDirectory() as folder:
        paths = " ".join(f"{kind}_temp_path {folder};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
        site = f"server {{ listen 127.0.0.1:{port}; {block.replace('8501', str(upstream))} }}"
        config = Path(folder, "nginx.conf")
        config.write_text(
            f"daemon off; master_process off; pid {folder}/pid; events {{}} http {{ access_log off; {paths} {site} }}"
        )
        with subprocess.Popen([program, "-c", config, "-e", f"{folder}/errors"]) as process:
            try:
                yield f"http://127.0.0.1:{port}"
            finally:
                process.terminate()


@pytest.mark.deploy
def test_links_and_uploads_behind_nginx_under_a_prefix(browser, visitor):
    with Server("/playbench") as server, nginx(server.port) as proxy:
        sender = visitor()
        design = core.design("vesuvio", {"action_points": 5})
        visit(sender, core.link(design, base_url=f"{proxy}/playbench", tab="simulate", games=300))
        expect(sender.locator(".chart").first).to_be_visible()
        sender.get_by_role("button", name="Share and save").click()
        sender.locator("input[type=file]").set_input_files(ROOT / "tests/formats/samples/design-v1.toml")
        expect(sender.get_by_text("Eruption threshold 30 (not 20)")).to_be_visible()
        sender.get_by_text("Link to this view").click()
        expect(sender.get_by_text("opens what you see")).to_be_visible()
        settle(sender)
        expect(sender.get_by_text("works only on this computer")).to_be_visible()
        link = sender.get_by_test_id("stCode").inner_text().strip()
        assert link.startswith(f"{proxy}/playbench/vesuvio?d=3.")
        receiver = visit(visitor(), f"{link}&utm_source=chat")
        expect(receiver.locator(".pb-tiles")).to_have_text(sender.locator(".pb-tiles").text_content())
        expect(receiver.locator(".chart").first).to_be_visible()
