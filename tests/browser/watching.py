"""What a page shows of the bench and what its browser has stored, and the mishaps that a visit can meet."""

import json
import time
from contextlib import contextmanager

from playwright.sync_api import expect

import core
from core.analysis.estimates import number
from core.analysis.summary import simulate
from core.engine.running.runner import Run, Work
from core.formats.history import Entry, History
from core.formats.link import Scene, read_token, write_token
from core.formats.notebook import Notebook
from core.formats.paper import in_brief
from tests.browser.driver import PHONE, WAIT, settle
from tests.browser.line import SESSION_SECONDS

GAMES = 300
A_THUMB = 16  # pixels, within which a press leaves a slider where it is


def eventually(page, check, seconds=30):
    """Try a check until it passes."""
    deadline = time.monotonic() + seconds
    while True:
        try:
            return check()
        except AssertionError:
            if time.monotonic() > deadline:
                raise
            page.wait_for_timeout(200)


def with_old_autosave(page, game, text):
    """As if Playbench 0.1 had been used in this browser."""
    page.context.add_init_script(
        f"try {{ localStorage[{json.dumps(f'playbench / {game}')}] ??= {json.dumps(text)} }} catch {{}}"
    )
    return page


def own_work(page, url, game, changes=None, bots=(), **scene):
    """Open a visitor's own bench, with few games to simulate."""
    with_old_autosave(page, game, write_token(Scene(core.design(game, changes, bots=bots), GAMES, **scene)))
    page.goto(f"{url}/{game}")
    settle(page)
    return page


def header(page):
    return page.locator(".st-key-design-line")


def shows(page, design):
    """The header describes this design, and any figures are its own and do not look out of date."""
    on_a_phones_table = page.viewport_size == PHONE and page.get_by_role("tab", name="Play", selected=True).count()
    if on_a_phones_table and design.params == design.game.params():
        expect(header(page)).to_have_count(0)
    else:
        expect(header(page)).to_contain_text(in_brief(design))
    expect(page.locator("html")).not_to_have_attribute("data-outdated", "")
    if page.get_by_role("tab", name="Simulate", selected=True).count():
        summary = simulate(Run((design,), GAMES), Work())
        figures = [number(summary.estimate(name).value, design.metric(name).unit) for name in design.game.headlines]
        expect(page.locator(".pb-tiles b")).to_have_text(figures)


def stored_notebook(page, game):
    stored = page.evaluate("({ ...localStorage })")
    entries = [Entry(**json.loads(text)) for name, text in stored.items() if f" {game.name} entry " in name]
    return Notebook(game, History(entries))


def stored_scene(page, game):
    """Where a reload would open."""
    return read_token(json.loads(page.evaluate(f"sessionStorage['playbench / {game.name} desk']"))["scene"], game).scene


@contextmanager
def new_session(*pages):
    """The block loses the session. Then wait until each page has another, with no reload."""
    before = [page.evaluate("playbenchKeeper.session") for page in pages]
    yield
    for page, session in zip(pages, before, strict=True):
        page.wait_for_function("old => (playbenchKeeper.data?.session ?? old) !== old", arg=session, timeout=WAIT)


def expire(line, *pages):
    with new_session(*pages), line.cut():
        pages[0].wait_for_timeout(1000 * SESSION_SECONDS + 1000)


def restart(server, *pages):
    with new_session(*pages):
        server.stop()
        server.start()


def touch(page, target, **options):
    """With a finger on a phone, and otherwise with the mouse."""
    (target.tap if page.evaluate("navigator.maxTouchPoints") else target.click)(**options)


def drag_to(page, slider, share):
    """Drag a slider with a finger, or click its track, this far along. Returns the value that it then has."""
    track = slider.locator("xpath=ancestor::*[@data-orientation][1]")
    track.evaluate("track => track.scrollIntoView({ block: 'center' })")
    low, high, step, before = (float(slider.get_attribute(name)) for name in ("min", "max", "step", "value"))
    box = track.bounding_box()
    start, end = (
        {"x": box["x"] + 1 + (box["width"] - 2) * along, "y": box["y"] + box["height"] / 2}
        for along in ((before - low) / (high - low), share)
    )
    if page.evaluate("navigator.maxTouchPoints"):
        finger = page.context.new_cdp_session(page)
        for kind, point in (("touchStart", start), ("touchMove", end)):
            finger.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [point]})
        page.wait_for_timeout(100)  # or it is a fling, and Chromium spends the next tap on stopping that
        finger.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        finger.detach()
    else:
        page.mouse.click(**end)
    value = float(slider.input_value())
    assert abs(value - low - (high - low) * share) <= max(step, (high - low) * A_THUMB / box["width"]), "it missed"
    return value
