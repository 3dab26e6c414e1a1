import os

import pytest

from tests.browser.driver import DESKTOP, PHONE, Server, chromium, find_chromium
from tests.browser.line import EXPIRING, Line

SHORT_DELAY = 0.02


def require(found, what):
    if not found:
        (pytest.fail if os.environ.get("PLAYBENCH_SKIP_NOTHING") else pytest.skip)(f"{what} is not installed")
    return found


@pytest.fixture(scope="session")
def browser():
    require(find_chromium(), "Chromium (put it on PATH, or in PLAYBENCH_CHROMIUM)")
    with chromium() as browser:
        yield browser


@pytest.fixture(scope="session")
def upstream(browser):
    with Server(env=EXPIRING) as server:
        yield server
    assert "Traceback" not in server.log


@pytest.fixture(scope="session")
def server(upstream):
    """The server, as the browser reaches it: through a line with some delay."""
    with Line(upstream.port, SHORT_DELAY) as line:
        yield line


@pytest.fixture
def hosted(server):
    """The same, with a round trip of 300 ms."""
    server.delay = 0.15
    yield server
    server.delay = SHORT_DELAY


@pytest.fixture
def visitor(browser):
    """Makes pages, each with storage of its own. No script may fail, and nothing may be asked of another host."""
    contexts, problems = [], []

    def visitor(viewport=DESKTOP):
        context = browser.new_context(viewport=viewport, reduced_motion="reduce", has_touch=viewport == PHONE)
        contexts.append(context)
        context.on("weberror", lambda error: problems.append(error.error))
        context.on("request", lambda request: "//127.0.0.1:" in request.url or problems.append(request.url))
        return context.new_page()

    yield visitor
    for context in contexts:
        context.close()
    assert problems == []
