"""The first screen, and the check-up as it arrives."""

import pytest
from playwright.sync_api import expect

from core.registry import NAMES
from tests.browser.driver import PHONE, WAIT, Server, slider, visit

LAPTOP = {"width": 1366, "height": 768}


@pytest.mark.slow
@pytest.mark.parametrize("viewport", [PHONE, LAPTOP], ids=["phone", "laptop"])
@pytest.mark.parametrize("name", NAMES)
def test_the_check_up_and_the_first_chart_share_the_first_screen(server, visitor, name, viewport):
    page = visit(visitor(viewport), f"{server.url}/{name}")
    expect(page.locator(".st-key-problems button").first).to_be_in_viewport(ratio=1, timeout=WAIT)
    expect(page.locator(".chart").first).to_be_in_viewport(ratio=0.98)


@pytest.mark.slow
def test_learners_follow_by_themselves_for_the_design_that_is_left_standing(visitor):
    with Server(env={"PLAYBENCH_MAX_BACKGROUND_SECONDS": "600"}) as server:
        page = visit(visitor(), f"{server.url}/stressor")
        for _ in range(3):
            slider(page, "Limit multiplier").press("ArrowLeft")
        expect(page.get_by_text("Learners are looking")).to_be_visible(timeout=WAIT)
        expect(page.get_by_text("Learners are looking")).to_be_hidden(timeout=WAIT)
        page.get_by_role("button", name="Many turns offer no choice").click()
        page.get_by_role("button", name="Details").click()
        expect(page.get_by_text("Among players who know the game (learner bots)")).to_be_visible()
        assert "Traceback" not in server.log
