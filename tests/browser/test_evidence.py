"""Real games, spreadsheets and the report, on a phone."""

import pytest
from playwright.sync_api import expect

import core
from core.formats.link import Scene, write_link
from tests.browser.driver import PHONE, ROOT, WAIT, saved, settle, visit

pytestmark = pytest.mark.slow
SHEETS = ROOT / "tests/formats/samples/sheets"


def at(page, server, tab, section, game="vesuvio", changes=None):
    return visit(page, write_link(Scene(core.design(game, changes), 500, 0, tab, section), server.url))


def test_a_game_is_entered_once_despite_a_slip_and_a_double_tap_and_outlasts_a_reload(hosted, visitor):
    page = at(visitor(PHONE), hosted, "notebook", "playtests")
    form = page.get_by_test_id("stForm")
    form.get_by_label("Seat 1").fill("9", timeout=WAIT)
    form.get_by_label("Seat 2").fill("4")
    form.get_by_text("Died").nth(2).tap()
    form.get_by_role("button", name="Add this game").tap()
    expect(form.get_by_text("Seat 4 has no score")).to_be_visible()
    for typed in ("3.5", "3,5"):
        form.get_by_label("Seat 4").clear()
        form.get_by_label("Seat 4").press_sequentially(typed)
        form.get_by_role("button", name="Add this game").tap()
        expect(form.get_by_text("Needs a whole number")).to_be_visible()
        expect(form.get_by_label("Seat 4")).to_have_value("3.5")
    form.get_by_label("Seat 4").fill("6")
    form.get_by_role("button", name="Add this game").dblclick()
    expect(page.get_by_text("Added. Scores 9, 4, 0 (died), 6")).to_be_visible(timeout=WAIT)
    settle(page)
    expect(form.get_by_label("Seat 1")).to_have_value("")
    saved(page)
    page.reload()
    expect(page.get_by_text("1 game cannot tell the two apart")).to_be_visible(timeout=WAIT)


def test_stones_change_only_when_the_preview_is_agreed(server, visitor):
    page = at(visitor(PHONE), server, "components", "stones")
    page.locator("input[type=file]").set_input_files(SHEETS / "stacks-removed-tab-beats-live-tab.xlsx")
    expect(page.get_by_text("could each be meant")).to_be_visible()
    page.get_by_text("Deck", exact=True).tap()
    expect(page.get_by_text("Found 29 stones.")).to_be_visible()
    page.get_by_label("Role of Value").select_option("ignore")
    expect(page.get_by_text("No column is headed value.")).to_be_visible()
    page.get_by_label("Role of Value").select_option("value")
    page.get_by_label("Read row 6").uncheck()
    expect(page.get_by_text("Found 28 stones.")).to_be_visible()
    page.get_by_label("Read row 6").check()
    expect(page.get_by_text("The written rules, gaps filled in.")).to_be_visible()
    page.get_by_role("button", name="Use 29 stones").tap()
    expect(page.get_by_text("The design has the file's 29 stones")).to_be_visible()
    expect(page.get_by_text("The written rules, gaps filled in.")).to_have_count(0)


def test_a_report_is_made_from_the_share_panel_and_stands_alone_on_a_phone(server, visitor, browser, tmp_path):
    page = at(visitor(PHONE), server, "rules", "", "worrywart", {"mercy": 3})
    page.get_by_role("button", name="Share and save").tap()
    page.get_by_role("button", name="Report").tap()
    expect(page.get_by_test_id("stPopoverBody")).to_have_count(0)
    page.get_by_label("Title").fill("A little mercy")
    page.get_by_role("button", name="Prepare the report").tap()
    get = page.get_by_role("button", name="Download the report")
    expect(get).to_be_visible(timeout=WAIT)
    with page.expect_download() as download:
        get.tap()
    download.value.save_as(tmp_path / "report.html")
    with browser.new_context(viewport=PHONE, offline=True) as context:
        alone = context.new_page()
        alone.goto((tmp_path / "report.html").as_uri())
        expect(alone.get_by_role("heading", level=1).first).to_have_text("A little mercy")
        expect(alone.locator("figure .chart g .bars").first).to_be_visible()
        assert alone.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
