"""The line between a browser and a live table: a WebSocket that takes requests, and pushes each new page."""

import asyncio
import json
import re
import secrets
import threading
from contextlib import suppress
from functools import cache
from importlib import import_module
from typing import Any

from starlette.concurrency import run_in_threadpool
from starlette.websockets import WebSocket, WebSocketDisconnect

from core import limits
from core.errors import InputError
from core.play.live.guest import Guest
from core.play.live.hall import Hall
from core.play.live.room import Room
from core.play.live.store import Store, usual_path
from core.registry import find_game
from pages.ui.table.live.acts import handle
from pages.ui.table.live.draw import likeness, notice, render
from pages.ui.table.table import TableView

HEARTBEAT_SECONDS = 10  # a browser that hears nothing for twice this connects again
MAX_REQUEST = 65_536  # characters
MAX_TABS = 10  # of one person at one table, counting lines that have died unnoticed
DEVICES_EACH = 2  # a table takes this many connections for each person that it has room for
_opening = threading.Lock()
_TOKEN = re.compile(r"[\w-]{32,64}", re.ASCII)
_BASE = re.compile(r"https?://([\w.-]+|\[[\da-f:]+\])(:\d{1,5})?(/[!-~]{0,200})?/", re.ASCII)


@cache
def _hall() -> Hall:
    return Hall(Store(usual_path()), find_game)


def hall() -> Hall:
    if not limits.live_tables_on():
        raise InputError("Live tables are switched off on this server.")
    with _opening:
        return _hall()


class Line(Guest):
    """A connected guest, and the page that is next to go to them. A slow line skips pages."""

    def __init__(self, room: Room, hello: dict[str, Any], loop: asyncio.AbstractEventLoop) -> None:
        self.presenting = bool(hello.get("presenting"))
        super().__init__(room.table, secrets.token_hex() if self.presenting else str(hello["token"]))
        self.base, self.loop = hello["base"], loop
        self.view: TableView = import_module(f"pages.ui.games.{self.match.game.name}").TABLE
        self.page, self.ready = "", asyncio.Event()


def _wake(lines: list[Line]) -> None:
    for line in lines:
        line.ready.set()


def _show(room: Room) -> None:
    lines = [guest for guest in room.guests if isinstance(guest, Line)]
    pages: dict[object, dict[str, Any]] = {}
    changed = []
    for line in lines:
        if (key := (likeness(line), line.presenting and line.base)) not in pages:
            pages[key] = render(room, line, line.view, line.base, line.presenting)
        if (page := json.dumps(pages[key] | {"answered": line.answered})) != line.page:
            line.page = page
            changed.append(line)
    if changed:
        changed[0].loop.call_soon_threadsafe(_wake, changed)


def _enter(hello: Any, address: str, loop: asyncio.AbstractEventLoop) -> tuple[Room, Line]:
    code, token, base = (hello.get(name) if isinstance(hello, dict) else None for name in ("code", "token", "base"))
    if not (isinstance(code, str) and _TOKEN.fullmatch(str(token)) and _BASE.fullmatch(str(base))):
        raise InputError("This page could not reach the table. Reload it.")
    room = hall().find(code, str(token), address)
    with room.changing():
        line = Line(room, hello, loop)
        own = sum(guest.token == line.token for guest in room.guests)
        if own >= MAX_TABS or (not line.member and len(room.guests) >= DEVICES_EACH * limits.LIVE_PEOPLE.most):
            raise InputError("This table has all the devices that it can take.")
        room.show = _show
        room.guests.append(line)
    return room, line


def _leave(room: Room, line: Line) -> None:
    with room.changing(line):
        room.guests.remove(line)


async def _hear(socket: WebSocket) -> Any:
    """Nothing, for what no browser of ours would send."""
    with suppress(KeyError, ValueError, RecursionError):  # not text, or not JSON
        text = await socket.receive_text()
        return json.loads(text) if len(text) <= MAX_REQUEST else None
    return None


async def _push(socket: WebSocket, line: Line) -> None:
    with suppress(WebSocketDisconnect, RuntimeError):  # it has closed, which `serve` will hear
        while True:
            try:
                await asyncio.wait_for(line.ready.wait(), HEARTBEAT_SECONDS)
            except TimeoutError:
                await socket.send_text("null")
            else:
                line.ready.clear()
                await socket.send_text(line.page)


async def serve(socket: WebSocket) -> None:
    """The browser says which table it wants and who it is, and then sends requests."""
    await socket.accept()
    with suppress(WebSocketDisconnect, TimeoutError):
        hello = await asyncio.wait_for(_hear(socket), 2 * HEARTBEAT_SECONDS)
        try:
            address = socket.client.host if socket.client else ""
            room, line = await run_in_threadpool(_enter, hello, address, asyncio.get_running_loop())
        except InputError as error:
            await socket.send_json(notice(str(error)))
            return await socket.close()
        pushing = asyncio.create_task(_push(socket, line))
        try:
            while True:
                await run_in_threadpool(handle, room, line, line.view, await _hear(socket))
        finally:
            pushing.cancel()
            await run_in_threadpool(_leave, room, line)
    return None
