"""Live tables from separate browsers, with the server killed in the middle."""

import html
import json
import re
import sqlite3
from contextlib import closing

import pytest
from playwright.sync_api import expect

from core.engine.contract.game import ONLOOKER, TEACHER, Voice
from core.formats.record import record_from_json
from core.registry import find_game
from tests.browser.driver import PHONE, ROOT, WAIT, Server, open_tab, position, press, settle, slider, table_root, visit
from tests.browser.line import Line
from tests.browser.test_serving import nginx

SHORT = {
    "stressor": "players=3&nights=1&turns=3",
    "vesuvio": "players=3&eruption_threshold=5&max_rounds=20",
    "worrywart": "villains=2",
}


def button(page, name):
    return table_root(page).get_by_role("button", name=name)


def invite(page, address):
    """The host's page opens a table. Returns the invitation's link."""
    visit(page, address).get_by_role("button", name="Invite").click()
    return page.get_by_label("The invitation's link").input_value(timeout=WAIT)


class Guest:
    """A phone, and all that it has been sent."""

    def __init__(self, page, link, name, way):
        self.page, self.heard = page, []
        page.on("websocket", lambda socket: socket.on("framereceived", lambda text: self.heard.append(text)))
        self.heard.append(page.goto(link).text())
        page.on("request", lambda request: request.url == link or self.heard.append(f"asked for {request.url}"))
        page.get_by_label("Your name").fill(name)
        press(page, button(page, way))

    @property
    def pages(self):
        return [found for text in self.heard if text.startswith("{") and (found := json.loads(text))]


def stored(folder):
    with closing(sqlite3.connect(folder / "tables.sqlite3")) as database:
        return json.loads(database.execute("SELECT state FROM tables").fetchone()[0])


def next_move(game, folder):
    """The default bot's choice, so that the game comes to an end. A story is cut short."""
    match = record_from_json(stored(folder)["sitting"]["record"], game).match()
    if match.over:
        return match, None
    return match, match.bot_move() if game.secrets else match.legal()[-1 if len(match.moves) > 5 else 0]


def secrets_from(record, eyes):
    """By position: what the narration would by then have told a teacher, and has not told these eyes."""
    match, names = record.match(), record.player_names
    hidden, told = set(), set()
    for step in range(len(record.moves)):
        hidden |= {line.text for line in match.lines(step, Voice(names, TEACHER))}
        told |= {line.text for line in match.lines(step, Voice(names, eyes))}
        yield hidden - told


@pytest.mark.parametrize(
    "name", ["stressor", *(pytest.param(name, marks=pytest.mark.slow) for name in ("vesuvio", "worrywart"))]
)
def test_a_game_is_played_to_its_end_through_a_restart_and_keeps_its_secrets(visitor, tmp_path, name):
    game = find_game(name)
    with Server(env={"PLAYBENCH_DATA_DIR": str(tmp_path)}, script=ROOT / "app.py") as server:
        link = invite(host := visitor(), f"{server.url}/{name}?{SHORT[name]}&tab=play")
        expect(host.get_by_text("works only on this computer")).to_be_visible()
        players = [Guest(visitor(PHONE), link, who, "Take a seat") for who in ("<i>Ann</i>", "Bo")]
        watcher = Guest(visitor(PHONE), link, "Wu", "Watch")
        if not game.secrets:
            press(host, button(host, "Sit here"))
        press(host, button(host, "Start the game"))
        made = 0
        while (turn := next_move(game, tmp_path))[1] is not None:
            match, move = turn
            page = players[match.actor].page if match.actor < 2 else host
            expect(table_root(page)).to_have_attribute("data-position", str(len(match.moves)))
            assert page is host or page.title().startswith("● Your turn")
            if made == 1:
                table_root(host).evaluate("table => { window.tableBefore = table }")
                session = host.evaluate("playbenchKeeper.session")
                server.stop()
                server.start()
                host.wait_for_function(
                    "old => (playbenchKeeper.data?.session ?? old) != old", arg=session, timeout=WAIT
                )
                settle(host)
                assert host.evaluate("tableBefore.isConnected")  # with whatever was typed at it
                page.reload()
            if not game.secrets and match.moves:
                page.get_by_label("the line").fill(f"Line {made}")
            press(page, page.locator(f'[data-act=move][data-value="{move}"]'))
            made += 1
        assert made > 1
        for guest in (*players, watcher):
            expect(guest.page.get_by_text("Game over")).to_be_visible()
            assert guest.page.locator("i", has_text="Ann").count() == 0
        assert game.secrets or "Line 1" in watcher.page.locator(".canon").inner_text()

        record = record_from_json(stored(tmp_path)["sitting"]["record"], game)
        for eyes, guest in zip((0, 1, ONLOOKER), (*players, watcher), strict=True):
            assert not re.search(f"{record.seed}|asked for|playbench-record", "".join(guest.heard))
            unknown = list(secrets_from(record, eyes))
            assert bool(unknown[-1]) == game.secrets or name == "vesuvio"  # there, nobody may have dug
            for sent in guest.pages:
                if sent["position"] < len(record.moves):
                    words = html.unescape(sent["html"] + sent["spoken"])
                    assert [line for line in unknown[sent["position"]] if line in words] == []

        players[1].page.get_by_label("A line for the host").fill("Too *short*")
        press(players[1].page, button(players[1].page, "4 of 5"))
        expect(host.locator(".rating")).to_contain_text("Too *short*", timeout=WAIT)
        host.reload()
        expect(host.locator(".rating")).to_contain_text("Too *short*", timeout=WAIT)
        settle(host)
        host.get_by_role("button", name="Close table").click()
        host.get_by_role("button", name="Close it for everyone").click()
        expect(watcher.page.get_by_text("closed this table")).to_be_visible()
        expect(host.get_by_role("button", name="Invite")).to_be_visible()
        host.get_by_role("button", name="Earlier games").click()
        expect(host.get_by_text(f"{len(record.moves)} moves")).to_be_visible()
        host.keyboard.press("Escape")
        open_tab(host, "Notebook")
        for label in ("Real playtests", "The games so far"):
            host.get_by_text(label, exact=True).click()
        expect(host.get_by_text("Too *short*")).to_be_visible()
    assert "Traceback" not in server.log


@pytest.mark.deploy
def test_a_class_follows_the_host_behind_nginx_until_the_disk_is_lost(visitor, tmp_path):
    with Server("/playbench", {"PLAYBENCH_DATA_DIR": str(tmp_path)}) as server, nginx(server.port) as proxy:
        link = invite(host := visitor(), f"{proxy}/playbench/stressor?tab=play")
        home = visit(visitor(PHONE), f"{proxy}/playbench/")
        with home.context.expect_page() as opened:
            home.get_by_role("link", name="Join a live table").click()
        pupil = opened.value
        pupil.get_by_label("code").fill(f"{link[-6:-3]} {link[-3:]}".lower())
        pupil.keyboard.press("Enter")
        pupil.get_by_label("Your name").fill("Wu")
        press(pupil, button(pupil, "Watch"))
        (projector := visitor()).goto(f"{link}?present")
        host.get_by_role("button", name="Lesson").click()
        for page in (pupil, projector):
            expect(page.locator(".lesson")).to_contain_text("step 1 of")
        host.get_by_role("button", name="Show me").click()
        host.get_by_role("button", name="Falling asleep").click()
        expect(pupil.locator(".bar")).to_contain_text("comes with the next move")
        press(host, button(host, "Back one move"))
        press(host, button(host, "Ask the class"))
        press(pupil, pupil.locator("[data-act=vote]").first)
        press(host, button(host, "Show the answer"))
        expect(projector.locator(".coach")).to_contain_text("Coach: ", timeout=WAIT)
        assert position(projector) == position(host)

        server.stop()
        for file in tmp_path.iterdir():
            file.unlink()
        server.start()
        expect(pupil.get_by_text("the table is gone")).to_be_visible()
        expect(host.get_by_text("Your live table is gone")).to_be_visible(timeout=WAIT)
    assert "Traceback" not in server.log


@pytest.mark.slow
def test_a_line_and_a_double_tap_on_a_dead_connection_count_once_and_a_rematch_follows(visitor, tmp_path):
    with Server(env={"PLAYBENCH_DATA_DIR": str(tmp_path)}) as server, Line(server.port) as line:
        link = invite(host := visitor(), f"{server.url}/worrywart?villains=1&tab=play")
        guests = [Guest(visitor(PHONE), link.replace(server.url, line.url), who, "Take a seat") for who in "AB"]
        press(host, button(host, "Start the game"))

        def narrator():
            return guests[next_move(find_game("worrywart"), tmp_path)[0].actor].page

        press(narrator(), button(narrator(), "Flip a card"))
        expect(button(page := narrator(), "Flip a card")).to_be_visible()
        line.go_dead()
        page.get_by_label("the line").fill("Typed in the dark")
        button(page, "Flip a card").dblclick()
        with line.cut():
            expect(page.get_by_text("Reconnecting")).to_be_visible()
            expect(host.locator(".chip.away")).to_have_count(2)
        expect(host.locator(".felt")).to_contain_text("Typed in the dark")
        expect(host.locator(".chip.here")).to_have_count(2)
        assert position(host) == 2

        slider(host, "Mercy").press("ArrowRight")
        expect(host.get_by_text("keeps its own rules until a rematch")).to_be_visible()
        for label in ("Rematch", "Deal the rematch"):
            host.get_by_role("button", name=label).first.click()
        expect(page.locator(".bar")).to_contain_text("under changed rules")
        assert (position(page), page.locator(".chip.you").count()) == (0, 1)
    assert "Traceback" not in server.log


@pytest.mark.slow
@pytest.mark.parametrize("reloads", [False, True])
def test_a_game_that_ends_while_the_host_is_away_from_play_reaches_the_notebook(visitor, tmp_path, reloads):
    with Server(env={"PLAYBENCH_DATA_DIR": str(tmp_path)}) as server:
        link = invite(host := visitor(), f"{server.url}/stressor?players=2&nights=1&turns=3&tab=play")
        guest = Guest(visitor(PHONE), link, "Ann", "Take a seat").page
        press(host, button(host, "Start the game"))
        open_tab(host, "Rules")
        while (move := next_move(find_game("stressor"), tmp_path)[1]) is not None:
            press(guest, guest.locator(f'[data-act=move][data-value="{move}"]'))
        guest.get_by_label("A line for the host").fill("Over too soon")
        press(guest, button(guest, "4 of 5"))
        if reloads:
            host.reload()
            expect(host.get_by_role("tab", name="Rules")).to_have_attribute("aria-selected", "true", timeout=WAIT)
        open_tab(host, "Notebook")
        for label in ("Real playtests", "The games so far"):
            host.get_by_text(label, exact=True).click()
        expect(host.get_by_text("Over too soon")).to_have_count(1)
    assert "Traceback" not in server.log


@pytest.mark.slow
def test_tabs_that_were_already_open_host_the_same_table_and_never_put_an_old_one_back(visitor, tmp_path):
    with Server(env={"PLAYBENCH_DATA_DIR": str(tmp_path)}) as server:
        first, address = visitor(), f"{server.url}/stressor?tab=play"
        second = visit(first.context.new_page(), address)
        link = invite(first, address)
        expect(second.get_by_label("The invitation's link")).to_have_value(link, timeout=WAIT)
        open_tab(second, "Rules")
        for label in ("Close table", "Close it for everyone", "Invite"):
            first.get_by_role("button", name=label).first.click()
            settle(first)
        later = first.get_by_label("The invitation's link").input_value(timeout=WAIT)
        assert later != link
        open_tab(second, "Experiment")
        open_tab(second, "Play")
        first.reload()
        for page in (first, second):
            expect(page.get_by_label("The invitation's link")).to_have_value(later, timeout=WAIT)
    assert "Traceback" not in server.log


@pytest.mark.slow
def test_a_server_can_switch_live_tables_off(visitor):
    with Server(env={"PLAYBENCH_LIVE_TABLES": "off"}) as server:
        page = visit(visitor(), f"{server.url}/worrywart")
        open_tab(page, "Play")
        assert page.get_by_role("button", name="Invite").count() == 0
        page.goto(f"{server.url}/live/BCDFGH")
        expect(page.get_by_text("switched off")).to_be_visible()
