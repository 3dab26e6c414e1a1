"""Start the app on loopback and drive it in Chromium. The benchmarks use this too."""

import os
import shutil
import socket
import subprocess
import sys
import tempfile
import time
import urllib.request
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Self

from playwright.sync_api import Browser, Locator, Page, ViewportSize, expect, sync_playwright

ROOT = Path(__file__).parents[2]
DESKTOP, PHONE = ViewportSize(width=1400, height=950), ViewportSize(width=390, height=844)
WAIT = 120_000  # a first visit may have to compile
_QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--disable-gpu",
]
_USUAL = {"PLAYBENCH_COMPILE_AHEAD": "0", "PLAYBENCH_GUEST_ADDRESS": "127.0.0.1"}
_DIRECT = urllib.request.build_opener(urllib.request.ProxyHandler({}))
expect.set_options(timeout=30_000)


def find_chromium() -> str | None:
    names = ("chromium", "chromium-browser", "google-chrome")
    return os.environ.get("PLAYBENCH_CHROMIUM") or next(filter(None, map(shutil.which, names)), None)


def free_port() -> int:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return int(probe.getsockname()[1])


class Server:
    """`playbench`, or `streamlit run` on another script."""

    def __init__(
        self,
        base_path: str = "",
        env: dict[str, str] | None = None,
        script: Path | None = None,
        python: str = sys.executable,
        cwd: Path = ROOT,
    ) -> None:
        self.port, self.env, self.cwd = free_port(), os.environ | _USUAL | (env or {}), cwd
        self.url = f"http://127.0.0.1:{self.port}{base_path}"
        self.command = [python, "-m", "core.cli", "--no-browser", f"--port={self.port}", f"--base-path={base_path}"]
        if script:
            self.command = [python, "-m", "streamlit", "run", str(script), f"--server.port={self.port}"]
            self.command += ["--server.address=127.0.0.1", "--server.headless=true", "--browser.gatherUsageStats=false"]
        self._log = tempfile.TemporaryFile()  # noqa: SIM115

    def start(self) -> Self:
        self.process = subprocess.Popen(self.command, env=self.env, cwd=self.cwd, stdout=self._log, stderr=self._log)
        for _ in range(2400):
            try:
                _DIRECT.open(f"{self.url}/_stcore/health", timeout=5).close()
                return self
            except OSError:
                if self.process.poll() is not None:
                    break
                time.sleep(0.025)
        self.stop()
        raise RuntimeError(f"The server did not start:\n{self.log}")

    def stop(self) -> None:
        self.process.kill()
        self.process.wait()

    @property
    def log(self) -> str:
        self._log.seek(0)
        return self._log.read().decode()

    def __enter__(self) -> Self:
        return self.start()

    def __exit__(self, *_: object) -> None:
        self.stop()


@contextmanager
def chromium() -> Iterator[Browser]:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_chromium(), args=_QUIET)
        yield browser
        browser.close()


def settle(page: Page) -> None:
    """Wait until the page has stopped running."""
    page.wait_for_selector("h1", timeout=WAIT)
    for _ in range(2):
        page.wait_for_timeout(250)
        page.wait_for_selector('[data-testid="stApp"][data-test-script-state="notRunning"]', timeout=WAIT)


def visit(page: Page, url: str) -> Page:
    page.goto(url)
    settle(page)
    return page


def table_root(page: Page) -> Locator:
    return page.locator("[data-replies]")


def press(page: Page, target: Locator) -> None:
    """Click something on the table, and wait for the reply."""
    replies = str(table_root(page).get_attribute("data-replies"))
    target.click()
    expect(table_root(page)).not_to_have_attribute("data-replies", replies, timeout=WAIT)


def position(page: Page) -> int:
    return int(table_root(page).get_attribute("data-position") or 0)


def slider(page: Page, label: str) -> Locator:
    return page.get_by_test_id("stSidebar").get_by_role("slider", name=label)


def open_tab(page: Page, name: str) -> None:
    page.get_by_role("tab", name=name).click()
    settle(page)


def saved(page: Page) -> None:
    """Wait for the autosave, which arrives just after the table."""
    expect(page.locator("[data-replies][aria-busy]")).to_have_count(0, timeout=WAIT)
    page.wait_for_selector('[data-testid="stApp"][data-test-script-state="notRunning"]', timeout=WAIT)
    page.evaluate("new Promise((done) => setTimeout(() => requestAnimationFrame(done), 200))")
