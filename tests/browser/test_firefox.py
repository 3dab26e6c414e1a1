"""A smoke test in Firefox. Playwright drives only its own build, so this speaks WebDriver BiDi to Debian's."""

import json
import shutil
import subprocess
import time

import pytest
from websockets.sync.client import connect

from tests.browser.conftest import require
from tests.browser.line import SESSION_SECONDS

pytestmark = pytest.mark.deploy
ARROW_RIGHT = "\ue014"
TABLE = "[...document.querySelectorAll('*')].map(e => e.shadowRoot?.querySelector('[data-replies]')).find(Boolean)"
HEADER = "document.querySelector('.st-key-design-line')?.textContent"


class Firefox:
    def __init__(self, socket):
        self.socket, self.sent = socket, 0
        self.call("session.new", capabilities={})
        self.context = self.call("browsingContext.create", type="tab")["context"]
        self.call("browsingContext.setViewport", context=self.context, viewport={"width": 1366, "height": 768})

    def call(self, method, **params):
        self.sent += 1
        self.socket.send(json.dumps({"id": self.sent, "method": method, "params": params}))
        while (reply := json.loads(self.socket.recv(120))).get("id") != self.sent:
            pass
        assert reply["type"] == "success", reply
        return reply["result"]

    def go(self, url):
        self.call("browsingContext.navigate", context=self.context, url=url, wait="interactive")

    def until(self, expression):
        """The expression's value, once it has one."""
        for _ in range(600):
            found = self.call(
                "script.evaluate", expression=expression, target={"context": self.context}, awaitPromise=False
            )
            if (result := found.get("result", {})).get("value"):
                return result
            time.sleep(0.2)
        raise AssertionError(f"Never true: {expression}")

    def perform(self, kind, *actions):
        self.call(
            "input.performActions", context=self.context, actions=[{"type": kind, "id": kind, "actions": actions}]
        )

    def click(self, expression):
        self.until(f"({expression}).scrollIntoView({{ block: 'center' }}) ?? true")
        origin = {"type": "element", "element": {"sharedId": self.until(expression)["sharedId"]}}
        presses = [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        self.perform("pointer", {"type": "pointerMove", "x": 0, "y": 0, "origin": origin}, *presses)


@pytest.fixture
def firefox(tmp_path):
    program = require(shutil.which("firefox-esr"), "Firefox (firefox-esr)")
    (tmp_path / "user.js").write_text('user_pref("network.dns.disabled", true);')  # it can reach no other host
    command = [program, "--headless", "--no-remote", "--profile", tmp_path, "--remote-debugging-port", "0"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, stdout=subprocess.DEVNULL, text=True) as process:
        try:
            address = next(line for line in process.stderr if "BiDi listening" in line).split()[-1]
            with connect(f"{address}/session", proxy=None) as socket:
                yield Firefox(socket)
        finally:
            process.terminate()


def test_firefox_tunes_plays_and_remembers(firefox, hosted):
    firefox.go(f"{hosted.url}/worrywart")
    firefox.until("!!document.querySelector('.chart')")
    before = firefox.until("document.querySelector('.pb-tiles').textContent")["value"]
    firefox.until("document.querySelector('.stSidebar input[type=range]').focus() ?? true")
    firefox.perform("key", *({"type": kind, "value": ARROW_RIGHT} for kind in ("keyDown", "keyUp") * 3))
    firefox.until(f"{HEADER}.includes('33')")
    firefox.until(f"document.querySelector('.pb-tiles').textContent !== {json.dumps(before)}")

    firefox.click("document.querySelector('[role=tab]')")
    firefox.click(f"{TABLE}.querySelector('[data-act=move]')")
    firefox.until(f"{TABLE}.dataset.position === '1'")
    time.sleep(1)
    with hosted.cut():
        time.sleep(SESSION_SECONDS + 1)
    firefox.click(f"{TABLE}.querySelector('[data-act=move]')")
    firefox.until(f"{TABLE}.dataset.position === '2' && !{TABLE}.hasAttribute('aria-busy')")  # shown, and saved
    time.sleep(1)
    firefox.go(f"{hosted.url}/worrywart")
    firefox.until(f"{TABLE}.dataset.position === '2' && {HEADER}.includes('33')")
