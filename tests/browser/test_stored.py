"""What an earlier visit left in the browser's storage opens."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.driver import WAIT, visit

SAMPLES = Path(__file__).parents[1] / "formats/samples"


@pytest.mark.slow
def test_a_page_of_version_1_is_on_the_shelf_and_opens(server, visitor):
    page, stored = visit(visitor(), server.url), (SAMPLES / "page-v1.json").read_text("utf-8")
    page.evaluate("(stored) => localStorage.setItem('playbench / own-fair-day-0badcafe page', stored)", stored)
    visit(page, server.url).get_by_text("Fair Day").first.click()
    expect(page.get_by_role("heading", name="Fair Day", level=1)).to_be_visible(timeout=WAIT)
