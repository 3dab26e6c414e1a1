"""The app in Chromium, beside a bare Streamlit page with the same theme and options."""

import argparse
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

import psutil
from playwright.sync_api import Browser, Locator, Page

from tests.browser.driver import DESKTOP, WAIT, Server, chromium, open_tab, slider, table_root, visit

BARE = Path(__file__).with_name("bare_page.py")
ROUNDS, STARTS = 9, 3
AS_SHIPPED = {"PLAYBENCH_COMPILE_AHEAD": "1"}  # the tests turn the background compiler off
SLIDERS = {"stressor": "Limit multiplier", "vesuvio": "Eruption threshold", "worrywart": "Turns in a sitting"}
# Each of these reads something that changes only once the page has been redrawn, or null while it is half done.
OUR_CHARTS = "document.querySelector('.pb-plots').dataset.drawn"
BARE_CHARTS = """(() => { const seen = [...document.querySelectorAll('.js-plotly-plot')]
        .map((plot) => plot._fullLayout?.meta);
    return seen.length === 4 && seen.every((value) => value === seen[0]) ? seen[0] : null })()"""
BARE_BUTTON = "document.querySelector('[data-testid=stMarkdown]').textContent"
OUR_TABLE = "window.tableRoot.dataset.position"
TABLE_IS_DRAWN = """[...document.querySelectorAll("[class*=-table] *")]
    .some((host) => host.shadowRoot?.querySelector("[data-replies]"))"""
_WATCH = """() => { const read = () => READ, before = read();
    window.took = new Promise((done, fail) => {
        setTimeout(() => fail(new Error("The page never changed.")), 30000);
        addEventListener('pointerup', () => { const began = performance.now();
            const look = () => read() && read() !== before
                ? done(performance.now() - began) : requestAnimationFrame(look);
            look() }, { once: true, capture: true }) }) }"""


def watch(page: Page, read: str) -> None:
    """Time, inside the page, from the mouse's next release to the frame that shows the change."""
    page.evaluate(_WATCH.replace("READ", read))


def come_to(page: Page) -> None:
    """Chromium draws a tab in the background only once a second."""
    page.bring_to_front()
    page.wait_for_timeout(500)


def time_press(page: Page, target: Locator, read: str) -> float:
    come_to(page)
    watch(page, read)
    box = target.bounding_box()
    assert box
    page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2, delay=30)
    return float(page.evaluate("window.took"))


def time_slide(page: Page, label: str, read: str) -> float:
    """Drag the thumb up a step, to a value that has not been simulated yet."""
    control = slider(page, label)
    track = control.locator("xpath=ancestor::*[@data-testid='stSlider']").bounding_box()
    thumb = control.locator("xpath=../..").bounding_box()
    assert track and thumb
    low, high, step = (float(control.get_attribute(name) or 1) for name in ("min", "max", "step"))
    x, y = thumb["x"] + thumb["width"] / 2, thumb["y"] + thumb["height"] / 2
    come_to(page)
    page.mouse.move(x, y)
    page.mouse.down()
    watch(page, read)
    page.mouse.move(x + max(1.5, (track["width"] - 12) * step / (high - low)), y)
    page.mouse.up()
    return float(page.evaluate("window.took"))


def at_rest(server: Server) -> None:
    """Wait out the check-up that a slider starts, or it would slow the bare page too."""
    while psutil.Process(server.process.pid).cpu_percent(0.4) > 10:
        pass


def report(what: str, pairs: list[tuple[float, float]], target: str) -> None:
    ours, bare = (median(side) for side in zip(*pairs, strict=True))
    print(
        f"{what}: {ours:,.0f} ms against {bare:,.0f} ms, {median(a / b for a, b in pairs):.2f}x (target {target})",
        flush=True,
    )


def redraws(browser: Browser) -> None:
    with Server(env={"PLAYBENCH_MAX_BACKGROUND_SECONDS": "1"}) as server, Server(script=BARE) as bare_server:
        for game, label in SLIDERS.items():
            context = browser.new_context(viewport=DESKTOP)
            ours, bare = (
                visit(context.new_page(), f"{server.url}/{game}"),
                visit(context.new_page(), f"{bare_server.url}?warm"),
            )
            ours.wait_for_function(OUR_CHARTS, timeout=WAIT)
            bare.wait_for_function(BARE_CHARTS, timeout=WAIT)
            slides = []
            for _ in range(ROUNDS):
                at_rest(server)
                theirs = time_slide(bare, "Value", BARE_CHARTS)
                slides.append((time_slide(ours, label, OUR_CHARTS), theirs))
            report(f"{game}, slider to all charts", slides, "1.5x")
            open_tab(ours, "Play")
            visit(bare, f"{bare_server.url}?button")
            table_root(ours).evaluate("root => window.tableRoot = root")
            ours.get_by_text("Who plays", exact=True).click()
            for menu in ours.get_by_label("Who plays seat").all():  # or Step would ask before it moved for a person
                menu.select_option("A bot")
                at_rest(server)
            steps = [page.get_by_role("button", name="Step", exact=True).first for page in (ours, bare)]
            pairs = [
                (time_press(ours, steps[0], OUR_TABLE), time_press(bare, steps[1], BARE_BUTTON))
                for _ in range(2 * ROUNDS)
            ]
            report(f"{game}, a step in Play", pairs, "2x")
            context.close()


def time_start(browser: Browser, server: Server, path: str, ready: str) -> float:
    """From starting the server until the page has something, in a browser that has seen neither."""
    page, began = browser.new_page(viewport=DESKTOP), time.perf_counter()
    with server:
        page.goto(server.url + path)
        page.wait_for_function(ready, timeout=WAIT)
        took = time.perf_counter() - began
        page.close()
    return 1000 * took


def has(selector: str) -> str:
    return f"document.querySelector('{selector}')"


def starts(browser: Browser) -> None:
    for game in SLIDERS:
        for what, path, ready in (("its table", "?tab=play", TABLE_IS_DRAWN), ("its charts", "", has("[data-drawn]"))):
            pairs = [
                (
                    time_start(browser, Server(env=AS_SHIPPED), f"/{game}{path}", ready),
                    time_start(browser, Server(script=BARE), "?button", has(".stButton")),
                )
                for _ in range(STARTS)
            ]
            report(f"{game}, from the start to {what}, beside a bare button", pairs, "3x")


def cold_starts(browser: Browser) -> None:
    """Vesuvio, which takes longest to compile."""

    def cold(path: str, ready: str) -> float:
        with tempfile.TemporaryDirectory() as empty:
            return time_start(browser, Server(env=AS_SHIPPED | {"PLAYBENCH_CACHE_DIR": empty}), path, ready)

    for what, path, ready, target in (
        ("its table", "/vesuvio?tab=play", TABLE_IS_DRAWN, "1.5x"),
        ("its first charts", "/vesuvio", has("[data-drawn]"), "2.5x"),
    ):
        pairs = [(cold(path, ready), time_start(browser, Server(env=AS_SHIPPED), path, ready)) for _ in range(STARTS)]
        report(f"vesuvio, from an empty compile cache to {what}, beside a warm start", pairs, target)


PARTS = {"redraws": redraws, "starts": starts, "cold": cold_starts}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help=f"any of {', '.join(PARTS)}; by default, all")
    parts = parser.parse_args().parts or PARTS
    subprocess.run([sys.executable, "-m", "core.cli", "compile"], check=True, capture_output=True)
    with chromium() as chrome:
        for part in parts:
            PARTS[part](chrome)
