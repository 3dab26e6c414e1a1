"""Live tables from separate browsers, with the server killed in the middle."""

import html
import json
import re
import sqlite3
import subprocess
from contextlib import closing

import pytest
from playwright.sync_api import expect
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

import core
from core.engine.contract.game import ONLOOKER, TEACHER, Voice
from core.formats.record import record_from_json
from core.play.games import open_room
from core.registry import find_game
from pages.ui.table.live.routes import MAX_REQUEST
from tests.browser.driver import PHONE, ROOT, WAIT, Server, open_tab, position, press, settle, slider, table_root, visit
from tests.browser.line import Line
from tests.browser.test_serving import nginx
from tests.live.party import hall_at

SHORT = {
    "stressor": "players=3&nights=1&turns=3",
    "vesuvio": "players=3&eruption_threshold=12&max_rounds=20&fixed_tiles=1:1",
    "worrywart": "villains=2",
}
IS_ON_TOP = """element => {
    const { x, y, width, height } = element.getBoundingClientRect();
    return element.getRootNode().elementFromPoint(x + width / 2, y + height / 2) === element;
}"""


def button(page, name):
    return table_root(page).get_by_role("button", name=name)


def invite(page, address):
    """The host's page opens a table, at which they will only watch. Returns the invitation's link."""
    visit(page, address).get_by_role("button", name="Invite").click()
    link = page.get_by_label("The invitation's link").input_value(timeout=WAIT)
    press(page, button(page, "Watch instead"))
    return link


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
        return [found for text in self.heard if text.startswith("{") and "html" in (found := json.loads(text))]


def stored(folder):
    with closing(sqlite3.connect(folder / "tables.sqlite3")) as database:
        return json.loads(database.execute("SELECT state FROM tables").fetchone()[0])


def next_move(game, folder):
    """A dig, which gives a stone to hide, or else the default bot's choice. A story is cut short."""
    match = record_from_json(stored(folder)["sitting"]["record"], game).match()
    if match.over:
        return match, None
    digs = [move for move in match.legal() if match.name_move(move, "abc").startswith("Dig")]
    return match, [*digs, match.bot_move()][0] if game.secrets else match.legal()[-1 if len(match.moves) > 5 else 0]


def secrets_from(record, eyes):
    """By position: what the narration would by then have told a teacher, and has not told these eyes."""
    match, names = record.match(), record.player_names
    hidden, told = set(), set()
    for step in range(len(record.moves)):
        hidden |= {line.text for line in match.lines(step, Voice(names, TEACHER))}
        told |= {line.text for line in match.lines(step, Voice(names, eyes))}
        yield hidden - told


@pytest.mark.slow
@pytest.mark.parametrize("name", SHORT)
def test_a_game_is_played_to_its_end_through_a_restart_and_keeps_its_secrets(visitor, tmp_path, name):
    game = find_game(name)
    with Server(env={"PLAYBENCH_DATA_DIR": str(tmp_path)}, script=ROOT / "app.py") as server:
        link = invite(host := visitor(), f"{server.url}/{name}?{SHORT[name]}&tab=play")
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
            assert bool(unknown[-1]) == game.secrets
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
        expect(table_root(host)).to_have_attribute("data-position", str(len(record.moves)))
        with watcher.page.expect_download() as download:
            button(watcher.page, "Save the game").click()
        assert json.loads(download.value.path().read_text("utf-8"))["moves"] == list(record.moves)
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
        expect(pupil.locator(".why")).to_contain_text("comes with the next move")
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
        code = invite(host := visitor(), f"{server.url}/worrywart?villains=1&tab=play")[-6:]
        guests = [Guest(visitor(PHONE), f"{line.url}/live/{code}", who, "Take a seat") for who in "AB"]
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
        expect(host.get_by_text("goes on under its own rules")).to_be_visible()
        for label in ("Restart under the new rules", "End it, and go on"):
            host.get_by_role("button", name=label).click()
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


@pytest.mark.deploy
def test_on_ones_own_machine_invite_lets_guests_reach_that_table_and_nothing_else(browser, visitor, tmp_path):
    env = {"PLAYBENCH_DATA_DIR": str(tmp_path), "PLAYBENCH_GUEST_ADDRESS": "127.0.0.2"}
    with Server(env=env) as server, browser.new_context(viewport=PHONE) as phone:
        hall_at(tmp_path / "tables.sqlite3").admit(other := open_room(design := core.design("worrywart"))[0], design)
        link = invite(host := visitor(), address := f"{server.url}/worrywart?tab=play")
        entrance = link.partition("/live/")[0]
        assert (entrance.startswith("http://127.0.0.2:"), host.url) == (True, address)
        guest = phone.new_page()
        assert {guest.goto(f"{entrance}/{path}").status for path in ("worrywart", "_stcore/health")} == {404}
        guest.goto(f"{entrance}/live/{other.code}")
        expect(guest.get_by_text("no table with this code")).to_be_visible()
        guest.goto(entrance)
        guest.get_by_label("code").fill(f"Come and play! {link}?from=chat")
        guest.keyboard.press("Enter")
        guest.get_by_label("Your name").fill("Ann")
        press(guest, button(guest, "Take a seat"))
        expect(host.locator(".sitters")).to_contain_text("Ann")

        socket = f"ws{server.url[4:]}/live/socket"
        with pytest.raises(InvalidStatus, match="403"):
            connect(socket, origin="http://127.0.0.3", proxy=None)
        # Streamlit's server takes 200 MB. The smaller limit is set in uvicorn by a way that it does not document.
        with connect(socket, origin=server.url, proxy=None) as line, pytest.raises(ConnectionClosed, match="1009"):
            line.send("x" * (MAX_REQUEST + 1))
            line.recv(30)

        second = subprocess.run(server.command, env=server.env, cwd=ROOT, capture_output=True, text=True, timeout=120)
        assert f"already running, at {server.url}/" in second.stdout + second.stderr
        for label in ("Close table", "Close it for everyone"):
            host.get_by_role("button", name=label).first.click()
        expect(guest.get_by_text("closed this table")).to_be_visible()
    assert "Traceback" not in server.log


@pytest.mark.slow
def test_play_needs_no_address_of_ours_and_invite_then_asks_for_another_host(server, visitor):
    page, heard = visitor(), []
    page.route("**/live/**", lambda route: route.abort())
    page.add_init_script("""window.WebSocket = class extends WebSocket {
        constructor(url, ...more) { super(String(url).replace("/live/socket", "/live/refused/socket"), ...more) } }""")
    page.on("websocket", lambda socket: socket.on("framereceived", lambda frame: heard.append(frame)))
    visit(page, f"{server.url}/worrywart?tab=play")
    press(page, button(page, "Flip a card"))
    assert [part for part in (b"Idiomorph", b".transport {") if any(part in frame for frame in heard)] == []
    page.get_by_role("button", name="Invite").click()
    expect(page.get_by_text("Live tables need another host")).to_be_visible()
    press(page, button(page, "Flip a card"))


@pytest.mark.slow
def test_a_server_can_switch_live_tables_off(visitor):
    with Server(env={"PLAYBENCH_LIVE_TABLES": "off"}) as server:
        page = visit(visitor(), f"{server.url}/worrywart")
        open_tab(page, "Play")
        assert page.get_by_role("button", name="Invite").count() == 0
        page.goto(f"{server.url}/live/BCDFGH")
        expect(page.get_by_text("switched off")).to_be_visible()


@pytest.mark.slow
@pytest.mark.parametrize("screen", [PHONE, {"width": 1366, "height": 768}], ids=["phone", "laptop"])
def test_invite_in_the_middle_of_a_game_shows_the_invitation_and_a_guest_does_not_fold_it(server, visitor, screen):
    page = visit(visitor(screen), f"{server.url}/vesuvio?tab=play")
    press(page, button(page, "Ice pick"))
    if screen == PHONE:
        page.get_by_role("button", name="Start or invite").click()
    page.get_by_role("button", name=re.compile("Invite$")).click()
    link = page.get_by_label("The invitation's link")
    expect(link).to_be_in_viewport(timeout=WAIT)
    assert button(page, "Copy the link").evaluate(IS_ON_TOP)
    Guest(visitor(PHONE), link.input_value(), "Ana", "Watch")
    expect(table_root(page).get_by_text("Watching (1)")).to_be_attached()
    expect(link).to_be_visible()
