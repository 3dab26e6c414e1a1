"""Charts under a finger."""

import pytest
from playwright.sync_api import expect

import core
from core.formats.link import Scene, write_link
from tests.browser.driver import PHONE, WAIT, settle, table_root, visit

pytestmark = pytest.mark.slow


def test_a_tap_reads_a_bar_and_only_the_tips_button_opens_its_game(server, visitor):
    page = visit(visitor(PHONE), f"{server.url}/stressor?tab=simulate")
    bar, tip = page.locator("[data-pick]").nth(8), page.locator(".pb-tip")
    bar.dispatch_event("pointerdown", {"pointerType": "touch"})  # as a swipe begins
    expect(tip).to_be_hidden()
    for _ in range(2):
        bar.tap()
        page.mouse.move(0, 0)  # a touch screen may have a mouse too, resting elsewhere
        settle(page)
        expect(tip).to_contain_text("95% interval")
    tip.get_by_role("button", name="Watch such a game").tap()
    expect(table_root(page)).to_have_attribute("data-position", "0", timeout=WAIT)


def test_a_heat_map_has_figures_in_every_column_or_in_none(server, visitor):
    choices = {"sweep.vary": ["eruption_threshold", "action_points"], "sweep.games": 100}
    scene = Scene(core.design("vesuvio"), 100, 0, "experiment", "sweep", choices=choices)
    page = visit(visitor(PHONE), write_link(scene, server.url))
    expect(page.locator(".cells > .shaded")).to_have_count(56, timeout=WAIT)
    seen = []
    for width in range(300, 420, 3):
        page.set_viewport_size(PHONE | {"width": width})
        seen.append({span.bounding_box()["width"] > 0 for span in page.locator(".shaded span").all()[:7]})
    assert all(len(each) == 1 for each in seen) and seen[0] != seen[-1]
