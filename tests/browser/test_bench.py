"""Controls, stored work and addresses, on a slow line that can be cut."""

import json
from itertools import product

import pytest
from playwright.sync_api import expect

import core
from core.formats.link import Scene, write_token
from core.formats.notebook import Notebook
from core.formats.project import read_project
from core.registry import find_game
from tests.browser.driver import PHONE, open_tab, position, press, settle, slider, table_root, visit
from tests.browser.watching import (
    drag_to,
    eventually,
    expire,
    header,
    own_work,
    shows,
    stored_notebook,
    stored_scene,
    with_old_autosave,
)

WORRYWART = find_game("worrywart")


@pytest.mark.slow
def test_two_sliders_in_quick_succession_both_count(hosted, visitor):
    page = own_work(visitor(), hosted.url, "vesuvio")
    for pair, gap in enumerate([100, 200, 300] * 3):
        threshold = drag_to(page, slider(page, "Eruption threshold"), 0.1 + 0.04 * pair)
        page.wait_for_timeout(gap)
        points = drag_to(page, slider(page, "Action points"), 0.4 + 0.3 * (pair % 2))
        settle(page)
        shows(page, core.design("vesuvio", {"eruption_threshold": threshold, "action_points": points}))
        assert float(slider(page, "Eruption threshold").input_value()) == threshold


@pytest.mark.slow
def test_a_change_that_crosses_a_reset_counts_and_figures_fade_until_they_are_current(hosted, visitor):
    page = own_work(visitor(), hosted.url, "worrywart", {"turns": 40, "mercy": 2})
    expect(slider(page, "Mercy")).to_have_value("2")
    expect(page.locator(".chart").first).to_be_visible()
    hosted.delay = 1.5
    page.get_by_role("button", name="Reset").click()
    slider(page, "Mercy").press("ArrowRight")
    assert slider(page, "Turns in a sitting").input_value() == "40"  # the answer to Reset is still on its way
    expect(page.locator(".pb-plots").first).to_have_css("opacity", "0.4")
    hosted.delay = 0.15
    shows(page, core.design("worrywart", {"mercy": 3}))
    expect(slider(page, "Mercy")).to_have_value("3")
    expect(slider(page, "Turns in a sitting")).to_have_value("30")
    expect(page.locator(".pb-plots").first).to_have_css("opacity", "1")


@pytest.mark.slow
def test_a_page_outlives_its_session_with_its_table_text_and_downloads(server, visitor):
    page = own_work(visitor(PHONE), server.url, "worrywart", {"turns": 12}, tab="play")
    flip = table_root(page).get_by_role("button", name="Flip a card")
    press(page, flip)
    settle(page)
    server.go_dead()
    page.get_by_label("the line").fill("Typed on a dead line")
    flip.tap()
    expire(server, page)
    expect(table_root(page)).to_have_attribute("data-position", "2")
    shows(page, core.design("worrywart", {"turns": 12}))
    with page.expect_download() as download:
        page.get_by_role("button", name="Story").tap()
    assert "Typed on a dead line" in download.value.path().read_text("utf-8")


@pytest.mark.slow
def test_a_click_in_an_older_tab_overwrites_nothing(server, visitor):
    older = own_work(visitor(), server.url, "worrywart", tab="play")
    newer = visit(older.context.new_page(), f"{server.url}/worrywart")
    for _ in range(2):
        press(newer, table_root(newer).get_by_role("button", name="Flip a card"))
    slider(newer, "Mercy").press("ArrowRight")
    shows(newer, core.design("worrywart", {"mercy": 1}))
    settle(newer)
    open_tab(older, "Rules")
    third = visit(older.context.new_page(), f"{server.url}/worrywart")
    shows(third, core.design("worrywart", {"mercy": 1}))
    assert position(third) == 2
    open_tab(older, "Play")
    expect(older.get_by_role("button", name="Earlier games")).to_be_visible()


@pytest.mark.slow
def test_typing_down_a_column_of_stones_keeps_every_value_and_row_though_the_session_is_lost(hosted, visitor):
    page = own_work(visitor(), hosted.url, "vesuvio", tab="rules")
    page.get_by_test_id("stSidebar").get_by_text("Stones", exact=True).click()
    page.get_by_role("button", name="Open its editor").click()
    grid = page.locator("[class*=st-key-vesuvio-stacks-] canvas").first
    grid.scroll_into_view_if_needed()
    page.wait_for_timeout(500)
    box = grid.bounding_box()
    page.mouse.click(box["x"] + box["width"] - 30, box["y"] + 52)

    def type_down(counts):
        for count in counts:
            page.keyboard.press(count)
            expect(page.locator(".gdg-input")).to_be_focused()
            page.keyboard.press("Enter")
            page.wait_for_timeout(900)

    def stored(**stacks):
        assert stored_scene(page, find_game("vesuvio")).design == core.design("vesuvio", stacks)

    type_down("509")
    eventually(page, lambda: stored(green="5x0,9x3"))
    hosted.go_dead()
    type_down("4")
    expire(hosted, page)
    eventually(page, lambda: stored(green="5x0,9x3", orange="4x0,5x1,6x2,3x3"))
    assert grid.bounding_box()["height"] == box["height"]


BLOCKED = "for (const name of ['localStorage', 'sessionStorage']) Object.defineProperty(window, name, { get() { throw new DOMException('No', 'SecurityError') } })"  # noqa: E501
FULL = "for (let size = 2 ** 22, n = 0; size >= 1; ) try { localStorage['filler' + n++] = 'x'.repeat(size) } catch { size /= 2 }"  # noqa: E501


@pytest.mark.slow
@pytest.mark.parametrize(("trouble", "script"), [("blocked", BLOCKED), ("full", FULL)], ids=["blocked", "full"])
def test_storage_that_fails_says_so_and_the_work_still_outlasts_a_session(server, visitor, trouble, script):
    page = visitor()
    page.add_init_script(script)
    visit(page, f"{server.url}/worrywart?tab=rules")
    slider(page, "Mercy").press("ArrowRight")
    expect(page.get_by_text(f"storage is {trouble}")).to_be_visible()
    settle(page)
    expire(server, page)
    shows(page, core.design("worrywart", {"mercy": 1}))
    page.get_by_role("button", name="Undo change").click()
    shows(page, core.design("worrywart"))


@pytest.mark.slow
def test_a_long_history_opens_and_once_saved_can_make_room(server, visitor):
    notebook = Notebook(WORRYWART)
    for turns, mercy in product(range(1, 501), range(10)):
        notebook.note_design(core.design("worrywart", {"turns": turns, "mercy": mercy}))
    page = visitor()
    page.goto(f"{server.url}/_stcore/health")
    stored = {f"playbench / worrywart entry {entry.id}": json.dumps(vars(entry)) for entry in notebook.history}
    page.evaluate("stored => void Object.assign(localStorage, stored)", stored)
    page.evaluate(FULL)
    visit(page, f"{server.url}/worrywart?tab=notebook")
    page.get_by_role("button", name="Keep version").click()
    expect(page.get_by_text("storage is full")).to_be_visible()
    with page.expect_download() as download:
        page.get_by_role("button", name="Save", exact=True).click()
    page.get_by_text("History", exact=True).click()
    page.get_by_role("button", name="Make room").click()
    expect(page.get_by_text("storage is full")).to_have_count(0)
    kept, saved = stored_notebook(page, WORRYWART), read_project(download.value.path().read_bytes(), WORRYWART).notebook
    assert [(len(each.designs()), len(each.versions())) for each in (kept, saved)] == [(0, 1), (5000, 1)]


@pytest.mark.slow
def test_an_old_autosave_that_cannot_be_read_is_set_aside(server, visitor):
    damaged = write_token(Scene(core.design("worrywart"), 10))[:-3]
    page = visit(with_old_autosave(visitor(), "worrywart", damaged), f"{server.url}/worrywart?tab=notebook")
    expect(page.get_by_text("set aside")).to_be_visible()
    page.get_by_text("History", exact=True).click()
    with page.expect_download() as download:
        page.get_by_role("button", name="could not be opened").click()
    assert download.value.path().read_text() == damaged
    assert len(stored_notebook(page, WORRYWART).history.of("set aside")) == 1


@pytest.mark.slow
def test_back_retraces_the_addresses_and_a_capital_letter_is_forgiven(server, visitor):
    link = f"{server.url}/Worrywart?villains=2&games=10&tab=rules"
    page = visit(
        with_old_autosave(visitor(), "stressor", write_token(Scene(core.design("stressor"), 10, tab="rules"))), link
    )
    shows(page, core.design("worrywart", {"villains": 2}))
    for title in ("Stressor", "Worrywart"):
        page.get_by_role("link", name=title).click()
        expect(page.get_by_role("heading", name=title, exact=True)).to_be_visible()
        settle(page)
    for address, title in ((f"{server.url}/stressor", "Stressor"), (link, "Worrywart")):
        page.go_back()
        expect(page.get_by_role("heading", name=title, exact=True)).to_be_visible()
        settle(page)
        assert page.url == address
    expect(header(page)).to_contain_text("From a link.")
    shows(page, core.design("worrywart", {"villains": 2}))


@pytest.mark.slow
def test_a_link_made_inside_another_page_leads_to_the_app(server, upstream, visitor):
    page = visitor()
    frame = f'<iframe src="{server.url}/worrywart?embed=true&tab=rules" style="width:99vw;height:95vh"></iframe>'
    page.goto(f"{upstream.url}/_stcore/health")  # any page of another origin
    page.set_content(frame)
    app = page.frame_locator("iframe")
    app.get_by_role("button", name="Share and save").click()
    expect(app.get_by_test_id("stCode")).to_contain_text(f"{server.url}/worrywart?d=")


@pytest.mark.slow
def test_a_version_goes_from_one_phone_to_another_in_a_file(hosted, visitor):
    page = own_work(visitor(PHONE), hosted.url, "worrywart", {"mercy": 6}, tab="notebook")
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    expect(page.get_by_role("tab", name="Notebook")).to_be_in_viewport(ratio=0.9)
    page.get_by_label("Why").fill("<b>Too long</b> a wait")
    page.get_by_role("button", name="Keep version").tap()
    expect(page.locator(".version")).to_contain_text("No problem found")
    with page.expect_download() as download:
        page.locator(".st-key-save-prompt").get_by_role("button", name="Save").tap()
    expect(page.get_by_text("Only this browser")).to_have_count(0)
    page.get_by_role("button", name="Share and save").tap()
    panel = page.get_by_test_id("stPopoverBody")
    for name in ("Copy link", "Save", "Upload"):
        expect(panel.get_by_role("button", name=name).first).to_be_in_viewport(ratio=1)
    expect(panel).not_to_contain_text("QR code")
    panel.get_by_role("button", name="Copy link").tap()
    expect(panel.get_by_text("Copied")).to_be_visible()
    design = core.design("worrywart", {"mercy": 6})
    assert core.design("worrywart", link=page.evaluate("navigator.clipboard.readText()")) == design

    other = visit(visitor(PHONE), f"{hosted.url}/worrywart?tab=notebook")
    other.get_by_role("button", name="Share and save").tap()
    other.locator("input[type=file]").set_input_files(download.value.path())
    expect(other.get_by_text("Added 1 version")).to_be_visible()
    settle(other)
    other.reload()
    expect(other.locator(".version")).to_contain_text("<b>Too long</b> a wait")
    shows(other, design)
