"""The guests' way in, when Playbench runs on a designer's own machine: a second server, on the local network, that has
the tables they invited people to and nothing else. The designer's own address, and so their stored work, stays put."""

import os
import socket
import threading
from contextlib import suppress
from ipaddress import ip_address

import psutil
import uvicorn
from starlette.applications import Starlette
from starlette.responses import RedirectResponse
from starlette.routing import Route

from core.errors import InputError
from pages.ui.table.live.routes import MAX_REQUEST, live_routes

LINGER_SECONDS = 900
PORT_OFFSET, PORTS_TRIED = 100, 20  # the same port after a restart, since a guest's seat is kept under the address


def network_address() -> str:
    """This machine's address on a private network. Homes use 192.168, and containers mostly 172."""
    if chosen := os.environ.get("PLAYBENCH_GUEST_ADDRESS"):
        return chosen
    up = {name for name, stats in psutil.net_if_stats().items() if stats.isup}
    found = [
        ip_address(each.address)
        for name, addresses in psutil.net_if_addrs().items()
        for each in addresses
        if name in up and each.family == socket.AF_INET
    ]
    private = [str(each) for each in found if each.is_private and not (each.is_loopback or each.is_link_local)]
    if not private:
        raise InputError("This computer is on no home or office network. Join the Wi-Fi that your guests are on.")
    return min(private, key=lambda address: (not address.startswith("192.168."), address.startswith("172.")))


class Entrance:
    """It is open for as long as it leads to a table."""

    def __init__(self) -> None:
        self.codes: set[str] = set()
        self._leaving: set[str] = set()
        self._lock = threading.Lock()
        self._server: uvicorn.Server | None = None
        self._at = ("", 0)

    def open(self, app_port: int) -> str:
        """The address of the page where guests type a code."""
        with self._lock:
            if (address := network_address()) != self._at[0]:
                self._shut()
                self._listen(address, app_port + PORT_OFFSET)
            return "http://{}:{}/live/".format(*self._at)

    def _listen(self, address: str, first_port: int) -> None:
        for port in range(first_port, first_port + PORTS_TRIED):
            with suppress(OSError, OverflowError):
                listener = socket.create_server((address, port))
                break
        else:
            raise InputError(f"Playbench cannot let guests in at {address}: no port from {first_port} is free.")
        app = Starlette(routes=[Route("/", lambda request: RedirectResponse("live/")), *live_routes("", self.codes)])
        config = uvicorn.Config(app, log_config=None, access_log=False, proxy_headers=False, ws_max_size=MAX_REQUEST)
        self._server, self._at = uvicorn.Server(config), (address, port)
        threading.Thread(target=self._server.run, args=([listener],), daemon=True).start()

    def _shut(self) -> None:
        if self._server:
            self._server.should_exit = True
        self._server, self._at = None, ("", 0)

    def see_out(self, code: str) -> None:
        """A closed table's guests have a while in which to save their game."""
        if code in self.codes - self._leaving:
            self._leaving.add(code)
            timer = threading.Timer(LINGER_SECONDS, self._forget, [code])
            timer.daemon = True
            timer.start()

    def _forget(self, code: str) -> None:
        with self._lock:
            self.codes.discard(code)
            self._leaving.discard(code)
            if not self.codes:
                self._shut()


ENTRANCE = Entrance()
