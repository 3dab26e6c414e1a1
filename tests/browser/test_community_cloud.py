"""`streamlit run app.py` as Community Cloud runs it: with its options, in a frame, and updated in place."""

import shutil

import pytest
from playwright.sync_api import expect

import core
from tests.browser.driver import ROOT, WAIT, Server, open_tab, position, press, table_root, visit
from tests.browser.test_own import begin
from tests.browser.test_serving import nginx

pytestmark = pytest.mark.deploy
FORCED = {
    "STREAMLIT_CLIENT_SHOW_ERROR_DETAILS": "stacktrace",
    "STREAMLIT_RUNNER_FAST_RERUNS": "true",
    "STREAMLIT_SERVER_RUN_ON_SAVE": "true",
}
FRAMING = """
location /~/+/ {
    proxy_pass http://127.0.0.1:8501/;
    proxy_http_version 1.1;
    proxy_set_header Host $http_host;
    proxy_set_header Upgrade $http_upgrade;
    proxy_set_header Connection "upgrade";
}
location / {
    default_type text/html;
    return 200 '<iframe src="/~/+$request_uri" style="width:100%;height:100vh;border:0"></iframe>';
}
"""
STREAMLITS_OWN = """
location ~ ^/([^/]*|(_stcore|static|component|media)/.*)$ {
    proxy_pass http://127.0.0.1:8501;
    proxy_http_version 1.1;
    proxy_set_header Host $http_host;
    proxy_set_header Upgrade $http_upgrade;
    proxy_set_header Connection "upgrade";
}
location / {
    return 404;
}
"""


def test_charts_the_editor_and_play_need_only_streamlits_own_addresses(browser, visitor):
    with Server(env=FORCED, script=ROOT / "app.py") as server, nginx(server.port, STREAMLITS_OWN) as proxy:
        page, refused = visitor(), []
        page.on("response", lambda response: response.status == 404 and refused.append(response.url))
        visit(page, f"{proxy}/worrywart")
        expect(page.locator(".chart").first).to_be_visible()
        begin(page, proxy)
        press(page, table_root(page).get_by_role("button", name="Hold"))
        assert position(page) > 0
        ours = [url for url in refused if "/_stcore/" not in url]  # Streamlit tries its own under the page's too
        assert ours == [f"{proxy}/live/own-table"]
        open_tab(page, "Play")
        page.get_by_role("button", name="Invite").click()
        expect(page.get_by_text("Live tables need another host")).to_be_visible()
        assert "Traceback" not in server.log


def test_links_charts_and_uploads_in_a_frame(browser, visitor):
    with Server(env=FORCED, script=ROOT / "app.py") as server, nginx(server.port, FRAMING) as outer:

        def opened(link, way_in=None):
            page = visitor()
            page.goto(link)
            app = page.frame_locator("iframe").first
            if way_in:
                app.get_by_role("button", name=way_in).click()
            expect(app.locator(".chart").first).to_be_visible(timeout=WAIT)
            return app

        sender = opened(core.link(core.design("worrywart", {"mercy": 2}), base_url=outer, tab="simulate", games=300))
        sender.get_by_role("button", name="Share and save").click()
        design = {"name": "d.toml", "mimeType": "text/plain", "buffer": b'game = "worrywart"\n[params]\nturns = 37'}
        code = sender.get_by_test_id("stCode").first
        before = code.text_content()
        sender.locator("input[type=file]").first.set_input_files(design)
        expect(code).not_to_have_text(before)
        link = code.text_content().strip()
        assert link.startswith(f"{outer}/worrywart?d=")
        assert core.design("worrywart", link=link) == core.design("worrywart", {"turns": 37})
        app = opened(link, "See the figures")
        expect(app.get_by_text("From a link.")).to_be_visible()
        app.get_by_role("tab", name="Play").click()
        app.get_by_role("button", name="Invite").click()
        (guest := visitor()).goto(app.get_by_label("The invitation's link").input_value())
        expect(guest.get_by_text("Join Worrywart")).to_be_visible()
        assert "Traceback" not in server.log


def test_a_fault_shows_no_traceback_and_a_push_restarts_the_server(browser, visitor, tmp_path):
    for folder in ("core", "pages", ".streamlit"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    shutil.copy(ROOT / "app.py", tmp_path)
    home = tmp_path / "pages/home.py"
    home.write_text("raise RuntimeError('a private detail')")
    with Server(env=FORCED, script=tmp_path / "app.py", cwd=tmp_path) as server:
        page = visitor()
        page.goto(server.url)
        expect(page.get_by_text("Something went wrong on our side")).to_be_visible()
        expect(page.get_by_test_id("stException")).to_have_count(0)
        assert "a private detail" in server.log
        with (tmp_path / "core/registry.py").open("a") as registry:
            registry.write("\nPUSHED = 'Both halves of the push'\n")
        home.write_text("import streamlit as st\nfrom core.registry import PUSHED\nst.title(PUSHED)")
        with page.expect_websocket(timeout=WAIT):  # the page finds the new server
            pass
        page.reload()
        expect(page.get_by_text("Both halves of the push")).to_be_visible()
