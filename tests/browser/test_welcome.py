"""The round trip on a phone: receive a link, learn, play, send a note back, and open that as the designer."""

import random

import pytest
from playwright.sync_api import expect

import core
from core.engine.contract.design import Design
from core.formats.link import WELCOME, Scene, read_link, write_link
from core.language.game import game_from
from core.language.templates import find_template
from core.registry import find_game
from tests.browser.driver import PHONE, WAIT, position, press, saved, table_root, visit
from tests.browser.watching import own_work, shows

pytestmark = pytest.mark.slow
NOTE = "<b>Tense</b> to the *end*"


def with_house_rules():
    design = core.design("stressor", {"nights": 2, "players": 3}, ideas=["pass-a-worry", "first-asleep"])
    return design.boxed(name="Night Owls", author="R. Stone", contact="r@example.org", players="2-4")


def from_a_template():
    text = find_template("drafting").text.replace("Market Day", "Fair Day")
    return Design.of(game_from(text)).boxed(author="R. Stone")


DESIGNS = {
    "house": with_house_rules,
    "story": lambda: core.design("worrywart", {"mercy": 3}),
    "template": from_a_template,
    "board": lambda: core.design(
        "vesuvio", {"players": 2, "eruption_threshold": 5, "max_rounds": 5}, ideas=["lava-by-die"], bots="mixed"
    ),
}


def tap(page, name):
    page.get_by_role("button", name=name).first.tap()


def play_to_the_end(page):
    dice, send = random.Random(1), table_root(page).get_by_role("button", name="Send a note")
    for _ in range(400):
        if send.count():
            return
        onward = page.locator("[data-act=go_on], [data-act=move]:text('Agree to stop'):visible")
        moves = onward if onward.count() and position(page) > 5 else page.locator("[data-act=move]:visible")
        if moves.count():
            press(page, moves.nth(dice.randrange(moves.count())))
        elif onward.count():
            press(page, onward.first)
        else:
            page.wait_for_timeout(200)


@pytest.mark.parametrize("kind", DESIGNS)
def test_a_link_is_learnt_played_and_sent_back(server, visitor, kind):
    design, page = DESIGNS[kind](), visitor(PHONE)
    link = write_link(Scene(design, 300, tab=WELCOME), server.url)
    page.goto(link)
    expect(page.get_by_role("heading", name=design.title, exact=True)).to_be_visible(timeout=WAIT)
    expect(page.locator("figure")).to_be_visible(timeout=WAIT)
    expect(page.locator(".facts")).not_to_contain_text("…")
    for name in ("Learn it", "Play it", "See the figures"):
        expect(page.get_by_role("button", name=name)).to_be_in_viewport(ratio=1)

    tap(page, "Learn it")
    expect(page.locator(".lesson")).to_contain_text("step 1 of", timeout=WAIT)
    while not page.get_by_text("Lesson complete").count():
        press(page, page.locator("[data-hint], [data-act=next]").last)
    tap(page, "Play it")
    expect(page.get_by_role("button", name="New game")).to_be_visible(timeout=WAIT)
    play_to_the_end(page)

    tap(page, "Send a note")
    page.get_by_test_id("stFeedback").get_by_role("radio").nth(3).tap()
    page.get_by_label("Your name").fill("Zoë")
    page.get_by_label("What worked").fill(NOTE)
    tap(page, "Make the link")
    back = page.get_by_test_id("stCode").inner_text().strip()
    saved(page)
    page.reload()
    expect(page.get_by_test_id("stCode")).to_have_text(back)
    stored = page.evaluate("Object.keys(localStorage)")
    assert not [name for name in stored if name.endswith((" desk", " page"))]

    designer = visit(visitor(PHONE), back)
    expect(designer.get_by_text("It is filed as a playtest")).to_be_visible(timeout=WAIT)
    expect(designer.locator("blockquote")).to_have_text(NOTE)
    saved(designer)
    again = visit(designer.context.new_page(), back)
    expect(again.get_by_text("It was filed before")).to_be_visible()
    again.get_by_text("The games so far").tap()
    expect(again.get_by_text("Fun 4 of 5")).to_have_count(1)
    expect(again.get_by_text("Fun 4 of 5")).to_contain_text("minute")


def test_the_receivers_own_work_is_left_alone(server, visitor):
    page = own_work(visitor(), server.url, "worrywart", {"mercy": 6})
    desk = "Object.entries(localStorage).filter(([name]) => name.endsWith(' desk'))"
    saved(page)
    page.get_by_role("button", name="Share and save").click()
    link = page.get_by_test_id("stCode").inner_text().strip()
    assert read_link(link, find_game("worrywart")).tab == WELCOME
    page.get_by_text("Link to this view").click()
    expect(page.get_by_test_id("stCode")).not_to_have_text(link)
    before = page.evaluate(desk)

    page.goto(core.link(core.design("worrywart", {"mercy": 2}), base_url=server.url, games=300))
    page.get_by_role("button", name="Learn it").dblclick()
    expect(page.locator(".lesson")).to_contain_text("step 1 of")
    while not position(page):
        press(page, page.locator("[data-hint], [data-act=next]").last)
    words = page.locator(".lesson").inner_text()
    saved(page)
    page.reload()
    expect(page.locator(".lesson")).to_have_text(words, use_inner_text=True)
    page.get_by_role("button", name="Worrywart").click()
    page.get_by_role("button", name="See the figures").click()
    expect(page.get_by_text("From a link.")).to_be_visible()
    expect(page.locator(".pb-tiles")).to_be_visible()
    page.get_by_role("button", name="Back to the welcome").click()
    page.get_by_role("button", name="Play it").click()
    page.get_by_role("button", name="New game").click()
    page.get_by_role("button", name="2 of us").click()
    expect(page.get_by_role("button", name="2 of us")).to_be_hidden()
    page.get_by_role("button", name="Note").click()
    expect(page.get_by_label("What worked")).to_be_visible()
    saved(page)
    assert page.evaluate(desk) == before
    shows(visit(page, f"{server.url}/worrywart"), core.design("worrywart", {"mercy": 6}))
