"""Writing a game in the browser."""

import re

import pytest
from playwright.sync_api import expect

from core.language.templates import find_template
from tests.browser.driver import PHONE, ROOT, WAIT, Server, open_tab, position, press, settle, table_root, visit
from tests.browser.test_live import Guest, button, invite

PIG = find_template("pig").text
ONE_CARD = '''"""One card"""
table.deck = pile(card("Otter"), card("Heron"), seen_by=NOBODY)
each.hand = pile(seen_by=OWNER)
def play():
    table.deck.deal(each.hand)
    for player in around():
        player.choose("Wave", "Nod")
'''


def begin(page, url, family="Push your luck"):
    visit(page, url).get_by_role("button", name="Make your own game").click()
    page.get_by_role("button", name=family).dblclick()
    return ready(page)


def ready(page):
    expect(page.locator(".pb-editor .status")).to_contain_text("Ready to play", timeout=40000)
    return page


def line(page, text):
    return page.locator(".cm-line", has_text=text).first


def type_after(page, text, typed):
    line(page, text).click()
    page.keyboard.press("End")
    page.keyboard.type(typed)


def stored(page):
    return page.evaluate(
        "Object.keys(localStorage).filter(k => k.endsWith(' page')).map(k => JSON.parse(localStorage[k]))"
    )


def test_a_first_game_is_changed_mended_played_and_sent(server, visitor):
    page = begin(visitor(), server.url)
    assert [each["text"] for each in stored(page)] == [PIG]
    type_after(page, '"""Pig', "let")
    expect(page.locator("h1")).to_have_text("Piglet")
    type_after(page, "table.pot = 0", " + gaol")
    expect(page.locator(".cm-line.wrong")).to_contain_text("gaol")
    press(page, table_root(page).get_by_role("button", name="Hold"))
    page.get_by_role("button", name="Use goal").click()
    expect(table_root(ready(page)).locator(".token")).to_have_text(re.compile(r"^1\d\d$"))
    expect(page.locator(".cm-line.waiting")).to_contain_text("player.choose")

    page.get_by_role("button", name="Share and save").click()
    welcome = (shown := page.locator("code", has_text="?d=")).inner_text()
    page.get_by_text("Link to this view").click()
    expect(shown).not_to_have_text(welcome)
    link = shown.inner_text()
    friend = ready(visit(visitor(PHONE), link))
    assert stored(friend) == []
    friend.get_by_role("button", name="Edit a copy of my own").click()
    expect(friend.get_by_role("button", name="Insert")).to_be_visible()
    assert [each["text"] for each in stored(friend)] == [each["text"] for each in stored(page)]


@pytest.mark.slow
def test_no_keystroke_is_lost_to_a_reload_a_second_tab_undo_or_a_restart(visitor):
    with Server() as server:
        page = begin(visitor(), server.url)
        type_after(page, "table.pot = counter()", " # one")
        page.reload()
        expect(line(ready(page), "table.pot = counter()")).to_contain_text("# one")
        other = ready(visit(page.context.new_page(), page.url))
        type_after(other, "# one", " two")
        expect(line(page, "# one")).to_contain_text("# one two")
        other.close()

        server.stop()
        type_after(page, '"""Pig', "let")
        server.start()
        expect(page.locator("h1")).to_have_text("Piglet", timeout=WAIT)
        type_after(page, "table.pot = 0", " +")
        expect(page.locator(".cm-line.wrong")).to_be_visible()
        page.get_by_role("button", name="Undo change").click()
        expect(page.locator("h1")).to_have_text("Pig")
        page.get_by_role("button", name="Bring it back").click()
        wanted = (
            PIG.replace("Pig", "Piglet").replace("counter()", "counter() # one two").replace("pot = 0", "pot = 0 +")
        )
        assert [each["text"] for each in stored(page)] == [wanted]
        assert "Traceback" not in server.log


@pytest.mark.slow
def test_cards_are_pasted_and_a_fault_opens_its_game(hosted, visitor):
    page = begin(visitor(), hosted.url)
    page.get_by_role("button", name="Cards", exact=True).click()
    page.get_by_label("paste them here").fill("Name\tCost\tCopies\nMill\t2\t2\nCastle\tfive\t1\nInn\t1\t1")
    page.get_by_role("button", name="Put them in").click()
    expect(page.locator("dialog .problem")).to_contain_text("Row 3")
    page.get_by_label("paste them here").fill("Name\tCost\tCopies\nMill\t2\t2\nCastle\t5\t1")
    page.get_by_role("button", name="Put them in").dblclick()
    expect(line(page, "Castle")).to_contain_text('card("Castle", cost=5),')
    line(page, "table.pot = 0").click()
    page.get_by_role("button", name="Insert").click()
    page.get_by_role("button", name="Draw a card").click()
    page.locator(".cm-content").press("End")
    page.keyboard.type(" # typed meanwhile")
    page.get_by_role("button", name="Show me that game").click()
    expect(table_root(page)).to_contain_text("goes wrong")
    assert position(page) and "# typed meanwhile\n" in stored(page)[0]["text"]
    press(page, table_root(page).get_by_role("button", name="Step"))
    expect(table_root(page).locator(".fault")).to_contain_text("which is empty")


@pytest.mark.slow
def test_games_are_renamed_copied_saved_deleted_and_opened(server, visitor, tmp_path):
    page = visit(begin(visitor(), server.url), server.url)
    page.get_by_role("button", name="Rename Pig").click()
    page.keyboard.type("<b>Hog</b>\n")
    page.get_by_role("button", name="Copy <b>Hog</b>").dblclick()
    expect(page.locator(".pb-shelf .title")).to_have_text(["<b>Hog</b> 2", "<b>Hog</b>"])
    with page.expect_download() as download:
        page.get_by_role("button", name="Save <b>Hog</b> 2").click()
    download.value.save_as(saved := tmp_path / download.value.suggested_filename)
    assert (saved.name, saved.read_text()) == ("b-hog-b-2.rules", PIG.replace("Pig", "<b>Hog</b> 2"))
    page.get_by_role("button", name="Delete <b>Hog</b> 2").dblclick()
    expect(page.locator(".pb-shelf .title")).to_have_count(1)
    page.get_by_role("button", name="Undo").click()
    expect(page.locator(".pb-shelf .title")).to_have_count(2)

    elsewhere = visit(visitor(), page.locator(".pb-shelf .title").first.evaluate("link => link.href"))
    expect(elsewhere.get_by_text("This browser does not have this game")).to_be_visible()
    elsewhere.get_by_role("link", name="Go to your games").click()
    settle(elsewhere)
    with elsewhere.expect_file_chooser() as chooser:
        elsewhere.get_by_role("button", name="Open a file").click()
    saved.write_text(saved.read_text().replace("    ", "\t"))
    chooser.value.set_files(saved)
    expect(ready(elsewhere).locator("h1")).to_have_text("<b>Hog</b> 2")
    assert stored(elsewhere)[0]["text"] == PIG.replace("Pig", "<b>Hog</b> 2")
    open_tab(elsewhere, "Play")
    expect(table_root(elsewhere).get_by_role("button", name="Roll")).to_be_visible()


@pytest.mark.slow
def test_a_guest_plays_a_page_at_a_live_table_through_a_restart_and_it_becomes_a_playtest(visitor, tmp_path):
    with Server(env={"PLAYBENCH_DATA_DIR": str(tmp_path)}, script=ROOT / "app.py") as server:
        host = begin(visitor(), server.url, "Bet and bluff")
        host.locator(".cm-content").fill(ONE_CARD)
        expect(host.locator("h1")).to_have_text("One card")
        link = invite(host, host.url)
        guests = [Guest(visitor(PHONE), link, name, "Take a seat") for name in ("Ann", "Bo")]
        press(host, button(host, "Start the game"))
        for guest, own, other in zip(guests, ("Heron", "Otter"), ("Otter", "Heron"), strict=True):
            expect(table_root(guest.page).locator(".own")).to_contain_text(own)
            assert other not in "".join(guest.heard)
        press(guests[0].page, button(guests[0].page, "Wave"))
        server.stop()
        server.start()
        host.reload()  # which opens the guests' port again
        expect(table_root(host)).to_have_attribute("data-position", "1", timeout=WAIT)
        guests[1].page.reload()
        press(guests[1].page, button(guests[1].page, "Wave"))
        expect(guests[0].page.get_by_text("Game over")).to_be_visible(timeout=WAIT)
        expect(table_root(host)).to_contain_text("Game over", timeout=WAIT)
        settle(host)
        open_tab(host, "Notebook")
        for label in ("Real playtests", "The games so far"):
            host.get_by_text(label, exact=True).click()
        expect(host.get_by_role("tabpanel", name="Notebook")).to_contain_text("Ann")
        assert "Traceback" not in server.log
