"""Each game played to its end by clicking, with a refresh in the middle."""

import pytest
from playwright.sync_api import expect

import core
from core.formats.link import Scene, write_link
from core.formats.record import GameRecord
from tests.browser.driver import PHONE, WAIT, Server, position, press, saved, settle, table_root, visit
from tests.browser.line import Line
from tests.browser.watching import new_session

ODD = ["<img src=x onerror=alert(1)>", "**Zoë** :smile: 🦉", "a  &amp; `b` [c](d)"]


def button(page, name):
    return table_root(page).get_by_role("button", name=name)


def let_bots_finish(page):
    for name in ("Play to the end", "Let bots finish it"):
        press(page, button(page, name))


def refresh(page):
    before = position(page)
    saved(page)
    page.reload()
    expect(table_root(page)).to_have_attribute("data-position", str(before))
    settle(page)


def click_to_the_end(page, choose):
    for clicks in range(200):
        if table_root(page).get_by_text("Game over").count():
            assert clicks > 3
            return
        if clicks == 3:
            refresh(page)
        press(page, choose().first)
    raise AssertionError("The game did not end")


def test_stressor_on_a_phone(server, visitor):
    page = visit(visitor(PHONE), f"{server.url}/stressor?nights=2&turns=3&tab=play")
    assert page.get_by_role("img", name="A hidden card").count() == 6
    button(page, "Try to sleep").click(force=True)
    expect(page.locator(".why")).to_contain_text("needs a good thought")
    click_to_the_end(page, lambda: page.locator("[data-act=move], [data-act=go_on]"))
    assert page.evaluate("document.querySelector('[data-testid=stMain]').scrollWidth") <= PHONE["width"]


@pytest.mark.slow
def test_vesuvio_by_its_lesson(server, visitor):
    page = visit(visitor(), f"{server.url}/vesuvio?tab=play")
    page.get_by_role("button", name="Lesson").click()
    expect(page.locator(".lesson")).to_contain_text("step 1 of")

    while not page.get_by_text("Lesson complete").count():
        press(page, page.locator("[data-hint], [data-act=next]").last)
    expect(page.locator(".decision")).to_contain_text(" win")


@pytest.mark.slow
def test_worrywart_keeps_text_exactly_as_typed(server, visitor):
    page = visit(visitor(PHONE), f"{server.url}/worrywart?tab=play")
    for field in page.locator("[data-field^=name]").all():
        field.fill(ODD[0])
    page.get_by_label("Worry A").fill(ODD[1])
    press(page, button(page, "Flip a card"))
    page.get_by_label("the line").fill(ODD[2])
    press(page, button(page, "Flip a card"))
    press(page, button(page, "Settle B"))
    press(page, button(page, "Undo"))
    refresh(page)
    shown = [page.locator(where).first.inner_text() for where in (".turn bdi", ".thread .typed", ".canon .typed")]
    assert [shown[0][: len(ODD[0])], *shown[1:]] == ODD  # a name that two seats have gets a number
    page.locator(".canon summary").nth(1).click()
    page.get_by_label("Correct turn 1").fill("Corrected")
    assert table_root(page).locator("img").count() == 0
    for name in ("Tie A to B", "Tie A to C", "Settle A", "End happily"):
        press(page, button(page, name))
    expect(page.get_by_text("Sweet dreams")).to_be_visible()
    with page.expect_download() as download:
        button(page, "Save the story").click()
    story = download.value.path().read_text("utf-8")
    assert all(part in story for part in (ODD[1], "Corrected", "the worrywart sleeps"))


@pytest.mark.slow
def test_the_timeline_the_keyboard_and_autoplay(server, visitor):
    page = visit(visitor(), f"{server.url}/vesuvio?players=2&tab=play")
    let_bots_finish(page)
    end = position(page)
    page.keyboard.press("ArrowLeft")
    expect(table_root(page)).to_have_attribute("data-position", str(end - 1))
    page.get_by_role("slider", name="Timeline").fill(str(end - 3))
    expect(table_root(page)).to_have_attribute("data-position", str(end - 3))
    page.get_by_label("Autoplay speed").select_option("Fast")
    button(page, "Autoplay").click()
    expect(table_root(page).get_by_text("Game over")).to_be_visible()


def twice(page, target, gap):
    """Two presses on one spot of the screen, whatever is there by the second."""
    target.click(trial=True)
    box = target.bounding_box()
    for _ in range(2):
        page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        page.wait_for_timeout(gap)
    page.wait_for_selector(".frame:not([aria-busy], .settling)")


@pytest.mark.slow
def test_a_double_tap_or_a_second_enter_acts_once(server, visitor):
    page = visit(visitor(PHONE), f"{server.url}/worrywart?tab=play")
    for flips, gap in enumerate((0, 120), 1):
        twice(page, button(page, "Flip a card"), gap)
        assert position(page) == flips

    record = GameRecord(core.design("vesuvio", {"players": 2}), frozenset([0, 1]))
    visit(page, write_link(Scene(record.design, 100, tab="play", record=record), server.url))
    twice(page, button(page, "show my cards"), 120)
    assert position(page) == 0
    page.locator("[data-act=move]").first.focus()
    for _ in range(2):
        page.keyboard.press("Enter")
        page.wait_for_selector(".frame:not([aria-busy], .settling)")
    assert position(page) == 1
    expect(page.get_by_text("Pass the device")).to_be_visible()

    visit(page, f"{server.url}/vesuvio?players=1&equipment=false&rifts=0&tab=play")
    press(page, button(page, "Square 22,"))
    twice(page, button(page, "Go").and_(page.locator("button")), 150)
    assert position(page) == 4


@pytest.mark.parametrize("screen", [PHONE, {"width": 1366, "height": 768}], ids=["phone", "laptop"])
@pytest.mark.parametrize("game", ["stressor?", "vesuvio?equipment=false&", "worrywart?"])
@pytest.mark.slow
def test_the_moves_and_what_they_concern_are_in_view_together(server, visitor, game, screen):
    page = visit(visitor(screen), f"{server.url}/{game}tab=play")
    for _ in range(4):
        concern, moves = (page.locator(part).bounding_box() for part in ("[data-concern]", ".decision"))
        for box in (concern, moves):
            assert 50 < box["y"] < box["y"] + box["height"] < screen["height"] + 1
        assert screen != PHONE or concern["y"] + concern["height"] < moves["y"] + 1
        page.wait_for_selector(".frame:not(.settling)")  # or Playwright would scroll in search of the button
        press(page, page.locator("[data-act=move], [data-act=go_on]").first)


def clear_of_the_moves(page, part):
    box, moves = page.locator(part).bounding_box(), page.locator(".decision").bounding_box()
    return box["y"] > 50 and box["y"] + box["height"] < moves["y"] + 1


@pytest.mark.slow
def test_on_a_phone_the_table_comes_first_and_neither_the_draft_nor_the_coach_covers_it(server, visitor):
    page = visit(visitor(PHONE), f"{server.url}/vesuvio?tab=play")
    tabs, table = page.get_by_role("tablist").bounding_box(), table_root(page).bounding_box()
    assert table["y"] - (tabs["y"] + tabs["height"]) < 30
    assert clear_of_the_moves(page, ".mountain")
    page.get_by_role("button", name="Start or invite").click()
    page.get_by_role("button", name="Lesson").click()
    expect(page.get_by_text("Earlier games")).to_be_hidden()
    while not page.locator("[data-hint]").count():
        press(page, button(page, "Next"))
    assert clear_of_the_moves(page, ".mountain")

    visit(page, f"{server.url}/stressor?tab=play")
    press(page, button(page, "Ask the coach"))
    expect(page.get_by_text("Coach: ")).to_be_in_viewport(ratio=1)
    assert clear_of_the_moves(page, ".in-reach")


@pytest.mark.slow
def test_a_line_and_a_move_made_while_the_server_is_away_arrive_when_it_is_back(visitor):
    with Server() as server, Line(server.port) as line:
        page = visit(visitor(PHONE), f"{line.url}/worrywart?tab=play")
        press(page, button(page, "Flip a card"))
        saved(page)
        page.wait_for_selector(".frame:not(.settling)")
        server.stop()
        page.get_by_label("the line").fill("Typed in the dark")
        button(page, "Flip a card").dispatch_event("click")  # Streamlit may have put up a dialog
        expect(page.get_by_text("No answer from the server yet")).to_be_visible()
        server.start()
        expect(table_root(page)).to_have_attribute("data-position", "2", timeout=WAIT)
        expect(page.locator(".canon")).to_contain_text("Typed in the dark")
        expect(page.locator(".trouble")).to_be_hidden()


@pytest.mark.slow
def test_a_move_that_only_the_shortcut_has_shown_outlasts_the_server(visitor):
    deaf = []

    def carry(socket):
        far = socket.connect_to_server()
        socket.on_message(lambda message: deaf or far.send(message))

    with Server() as server:
        (page := visitor()).route_web_socket("**/stream", carry)
        visit(page, f"{server.url}/worrywart?tab=play")
        press(page, button(page, "Flip a card"))
        saved(page)
        deaf.append(True)
        page.get_by_label("the line").fill("Shown, and not yet saved")
        button(page, "Flip a card").click()
        expect(table_root(page)).to_have_attribute("data-position", "2")
        stranger = page.request.post(f"{server.url}/live/own-table", data={}, headers={"X-Table-Token": "x" * 32})
        assert (stranger.status, stranger.text()) == (404, "")
        server.stop()
        deaf.clear()
        with new_session(page):
            server.start()
        saved(page)
        page.reload()
        expect(table_root(page)).to_have_attribute("data-position", "2")
        expect(page.locator(".canon")).to_contain_text("Shown, and not yet saved")


@pytest.mark.slow
def test_a_second_tap_counts_as_soon_as_the_route_is_shown(server, visitor):
    held = None

    def carry(socket):
        far = socket.connect_to_server()
        socket.on_message(lambda message: far.send(message) if held is None else held.append((far, message)))

    (page := visitor()).route_web_socket("**/stream", carry)
    visit(page, f"{server.url}/vesuvio?equipment=false&tab=play")
    square, held = page.locator("[data-act=tap][data-value='2']").first, []
    with page.expect_response("**/own-table"):
        square.click()
    page.wait_for_timeout(300)
    square.click()
    waiting, held = held, None
    for far, message in waiting:
        far.send(message)
    expect(table_root(page)).not_to_have_attribute("data-position", "0")


@pytest.mark.slow
def test_earlier_games_keep_a_game_that_was_replaced_and_a_line_that_was_dropped(server, visitor):
    page = visit(visitor(), f"{server.url}/worrywart?tab=play")
    for name in ("Step", "Step", "Step", "Back one move", "Back one move", "Settle A"):
        press(page, button(page, name))
    for _ in range(2):
        page.get_by_role("button", name="Lesson").click()
        settle(page)
        expect(page.locator(".table:has(.lesson):not(:has(.working))")).to_be_visible(timeout=WAIT)
    page.get_by_role("button", name="Earlier games").click()
    expect(page.get_by_text("· 2 moves")).to_be_visible()
    page.get_by_role("button", name="Open", exact=True).last.click()
    expect(table_root(page)).to_have_attribute("data-position", "3")


@pytest.mark.slow
def test_slow_bots_can_be_cancelled_and_a_finished_game_becomes_a_playtest(server, visitor):
    def opened(bots):
        record = GameRecord(core.design("stressor", bots=bots), frozenset([0]))
        return visit(visitor(), write_link(Scene(core.design("stressor"), 100, tab="play", record=record), server.url))

    page = opened("search:budget=10000")
    press(page, button(page, "Play to the end"))
    button(page, "Let bots finish it").click()
    press(page, button(page, "Cancel"))
    assert (position(page), page.locator(".working").count()) == (0, 0)

    page = visit(page, f"{server.url}/stressor?nights=1&turns=4&tab=play")
    click_to_the_end(page, lambda: page.locator("[data-act=move], [data-act=go_on]"))
    press(page, button(page, "Add to my playtests"))
    expect(page.locator(".why")).to_contain_text("It is in your Notebook")


@pytest.mark.slow
def test_set_up_a_hand_keeps_its_picks(server, visitor):
    page = visit(visitor(), f"{server.url}/stressor?tab=play")
    for card in ("5♥", "2♣", "K♠"):
        page.get_by_role("button", name="Set up a hand").click()
        page.get_by_role("combobox", name="cards at 10 pm").fill(card)
        page.get_by_role("option", name=card).click()
        page.locator("h1").click()
        settle(page)
    page.get_by_role("button", name="Set up a hand").click()
    page.get_by_role("button", name="Deal this").click()
    for card in ("5♥", "2♣", "K♠"):
        expect(page.locator(".in-reach").get_by_role("button", name=card)).to_be_visible()
