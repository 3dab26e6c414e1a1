"""What somebody in a hurry does at the bench, and whether it does what they meant."""

import pytest
from playwright.sync_api import expect

import core
from core.formats.link import Scene, write_token
from core.formats.project import read_project
from core.registry import find_game
from tests.browser.driver import PHONE, WAIT, Server, open_tab, settle, slider, table_root, visit
from tests.browser.line import Line
from tests.browser.watching import drag_to, own_work, shows


def downloaded(page, button):
    with page.expect_download() as download:
        button.click()
    return download.value.path().read_bytes()


def linked(page, server, design, tab, section="", **more):
    token = write_token(Scene(design, 1000, 0, tab, section, **more))
    return visit(page, f"{server.url}/{design.game.name}?d={token}")


@pytest.mark.deploy
def test_a_download_holds_what_was_typed_just_before_the_click(hosted, visitor):
    page = visitor()
    page.add_init_script("navigator.storage.persist = async () => (window.askedToKeep = true)")
    own_work(page, hosted.url, "worrywart", {"mercy": 3}, tab="notebook")
    page.get_by_role("button", name="Keep version").click()
    page.get_by_role("button", name="Edit").click()
    page.get_by_test_id("stPopoverBody").get_by_label("Why").press_sequentially("At once")
    saved = downloaded(page, page.locator(".st-key-save-prompt").get_by_role("button", name="Save"))
    assert [each.note for each in read_project(saved, find_game("worrywart")).notebook.versions()] == ["At once"]
    expect(page.locator(".st-key-save-prompt")).to_have_count(0)
    assert page.evaluate("askedToKeep")


@pytest.mark.slow
def test_a_report_and_a_kit_hold_what_was_typed_just_before_the_click(hosted, visitor):
    design = core.design("stressor", {"nights": 1, "players": 2, "clauses": [{"name": "Talk", "text": "Chat."}]})
    page = linked(visitor(), hosted, design, "rules", choices={"house.open": design.params.entries[0].rule})
    for number in range(3):
        page.locator("textarea").fill(f"Whisper {number} times.")
        assert f"Whisper {number}".encode() in downloaded(page, page.get_by_role("button", name="Print it"))
    page = linked(page, hosted, core.design("worrywart", {"mercy": 3}), "notebook", "report")
    page.get_by_role("button", name="Prepare the report").click()
    (button := page.get_by_role("button", name="Download the report")).wait_for(timeout=WAIT)
    for number in range(3):
        page.get_by_label("Summary").fill(f"Summary {number}.")
        assert f"Summary {number}.".encode() in downloaded(page, button)


@pytest.mark.slow
def test_what_is_being_typed_outlasts_a_version_that_another_tab_keeps(server, visitor):
    page = own_work(visitor(), server.url, "worrywart", {"mercy": 3}, tab="notebook")
    other = visit(page.context.new_page(), f"{server.url}/worrywart")
    page.get_by_label("Keep this design as").fill("Mine")
    page.get_by_label("Why").fill("Half a thou")
    other.get_by_role("button", name="Keep version").click()
    expect(page.locator(".version-name")).to_contain_text("Version 1")
    page.get_by_label("Why").press_sequentially("ght")
    page.get_by_role("button", name="Keep version").dblclick()
    expect(page.locator(".version-name b")).to_have_text(["Mine", "Version 1"])
    expect(page.locator(".version").first).to_contain_text("Half a thought")


@pytest.mark.slow
def test_the_sidebar_folds_for_play_even_after_it_was_opened_there(server, visitor):
    page = visit(visitor(), f"{server.url}/worrywart?tab=play")
    reset = page.get_by_role("button", name="Reset")
    for _ in range(2):
        expect(reset).not_to_be_in_viewport()
        page.get_by_test_id("stExpandSidebarButton").click()
        table_root(page).get_by_role("button", name="Flip a card").click()
        expect(reset).to_be_in_viewport()
        open_tab(page, "Rules")
        expect(reset).to_be_in_viewport()
        open_tab(page, "Play")


WATCH_TOP = """element => {
  window.tops = new Set();
  const look = () => (tops.add(Math.round(document.querySelector(element).getBoundingClientRect().top)), requestAnimationFrame(look));
  look();
}"""  # noqa: E501


@pytest.mark.slow
def test_on_a_phone_a_slider_stays_under_the_finger_though_it_solves_the_open_problem(server, visitor):
    page = own_work(visitor(PHONE), server.url, "worrywart")
    page.get_by_role("button", name="kept waiting").tap()
    expect(page.get_by_role("button", name="Try it").first).to_be_visible()
    drag_to(page, mercy := page.locator(".st-key-key-sliders").get_by_role("slider", name="Mercy"), 1)
    settle(page)
    page.evaluate(WATCH_TOP, ".st-key-key-sliders")
    drag_to(page, mercy, 0.3)
    expect(page.get_by_text("A clean bill")).to_be_visible()
    assert len(page.evaluate("[...tops]")) == 1


def click_on(page, shape, down=0.5):
    shape.scroll_into_view_if_needed()
    box = shape.bounding_box()
    page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] * down, delay=50)


@pytest.mark.slow
def test_a_click_on_a_bar_counts_where_a_line_crosses_it_and_however_short_it_is(server, visitor):
    page = visitor()
    for place in (3, 5, 8):
        linked(page, server, core.design("worrywart", {"turns": 30 + place}), "simulate")
        click_on(page, page.locator(".chart").first.locator("circle").nth(place))
        expect(page.get_by_text("This game is from the bar")).to_be_visible()
    for place in range(0, 16, 3):
        linked(page, server, core.design("vesuvio"), "experiment", "ranking", choices={"ranking.games": 20 + place})
        if (button := page.get_by_role("button", name="Rank them")).count():
            button.click()
            expect(page.get_by_role("button", name="Cancel")).to_be_visible()
        expect(page.get_by_role("button", name="Cancel")).to_have_count(0, timeout=WAIT)
        click_on(page, page.locator(".chart path.bars").nth(place))
        expect(page.get_by_text("Settings to vary").or_(page.locator(".st-key-compared"))).to_be_visible()


@pytest.mark.slow
def test_a_tap_on_a_heat_map_picks_the_point_that_adopt_gives(server, visitor):
    choices = {"sweep.vary": ["villains", "mercy"], "sweep.range.mercy": [1, 4]}
    page = linked(visitor(PHONE), server, core.design("worrywart"), "experiment", "sweep", choices=choices)
    (cells := page.locator(".chart .cells")).scroll_into_view_if_needed()
    box = cells.bounding_box()
    page.touchscreen.tap(box["x"] + box["width"] * 4.5 / 6, box["y"] + box["height"] * 1.5 / 4)
    page.get_by_role("button", name="Adopt").tap()
    shows(page, core.design("worrywart", {"villains": 5, "mercy": 3}))


@pytest.mark.slow
def test_work_goes_on_after_a_cut_line_is_mended(visitor):
    design = core.design("worrywart", {"turns": 500})
    with Server() as server, Line(server.port) as line:  # the shared server would forget the session within a second
        page = visit(visitor(), f"{line.url}/worrywart?d={write_token(Scene(design, 5_000_000))}")
        page.get_by_role("button", name="Play 5,000,000 games").click()
        expect(progress := page.get_by_text("Working: ")).to_be_visible()
        with line.cut():
            page.wait_for_timeout(500)
        page.wait_for_timeout(3000)
        expect(progress).not_to_have_text(progress.inner_text())
        slider(page, "Mercy").press("ArrowRight")
        expect(progress).to_have_count(0)
