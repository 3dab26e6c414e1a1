"""The WebSocket between a browser and a live table. It takes requests, and pushes each new page."""

import asyncio
import json
import re
import secrets
from collections import defaultdict
from contextlib import suppress
from importlib import import_module
from typing import Any

from starlette.concurrency import run_in_threadpool
from starlette.websockets import WebSocket, WebSocketDisconnect

from core import limits
from core.engine.contract.game import Game
from core.errors import InputError
from core.play.device import Device
from core.play.room import Room
from pages.ui.bench.playing import hall
from pages.ui.table.acts import handle
from pages.ui.table.draw import likeness, notice, render, reply
from pages.ui.table.live.routes import joined
from pages.ui.table.table import TableView

HEARTBEAT_SECONDS = 10  # a browser that hears nothing for twice this connects again
MAX_TABS = 10  # of one person at one table, counting connections that have died unnoticed
DEVICES_EACH = 2  # a table takes this many connections for each person that it has room for
_TOKEN = re.compile(r"[\w-]{32,64}", re.ASCII)
_BASE = re.compile(r"https?://([\w.-]+|\[[\da-f:]+\])(:\d{1,5})?(/[!-~]{0,200})?/", re.ASCII)


def view_of(game: Game) -> TableView:
    module = import_module(f"pages.ui.games.{'own.table' if game.text else game.name}")
    view: TableView = module.table_of(game) if game.text else module.TABLE
    return view


class Remote(Device):
    """A connected device, and the page that is next to go to them. A slow one skips pages."""

    def __init__(self, room: Room, hello: dict[str, Any], loop: asyncio.AbstractEventLoop) -> None:
        self.presenting = bool(hello.get("presenting"))
        super().__init__(room.table, secrets.token_hex() if self.presenting else str(hello["token"]))
        self.base, self.loop, self.view = hello["base"], loop, view_of(self.match.game)
        self.page, self.ready = "", asyncio.Event()


def _wake(remotes: list[Remote]) -> None:
    for remote in remotes:
        remote.ready.set()


def _show(room: Room) -> None:
    pages: dict[object, dict[str, Any]] = {}
    changed = defaultdict(list)
    for remote in (device for device in room.devices if isinstance(device, Remote)):
        if (key := remote.base if remote.presenting else likeness(remote)) not in pages:
            pages[key] = render(room, remote, remote.view, remote.base, remote.presenting)
        if (page := json.dumps(pages[key] | reply(remote))) != remote.page:
            remote.page = page
            changed[remote.loop].append(remote)
    for loop, remotes in changed.items():
        loop.call_soon_threadsafe(_wake, remotes)


def _enter(hello: Any, address: str, among: set[str] | None, loop: asyncio.AbstractEventLoop) -> tuple[Room, Remote]:
    code, token, base = (hello.get(name) if isinstance(hello, dict) else None for name in ("code", "token", "base"))
    if not (isinstance(code, str) and _TOKEN.fullmatch(str(token)) and _BASE.fullmatch(str(base))):
        raise InputError("This page could not reach the table. Reload it.")
    room = hall().find(code, str(token), address, among)
    with room.changing():
        remote = Remote(room, hello, loop)
        own = sum(device.token == remote.token for device in room.devices)
        if own >= MAX_TABS or (not remote.member and len(room.devices) >= DEVICES_EACH * limits.LIVE_PEOPLE.most):
            raise InputError("This table has all the devices that it can take.")
        room.show = _show
        room.devices.append(remote)
    return room, remote


def _leave(room: Room, remote: Remote) -> None:
    with room.changing(remote):
        room.devices.remove(remote)


async def _hear(socket: WebSocket) -> Any:
    """The next message, or None if it is not JSON."""
    with suppress(KeyError, ValueError, RecursionError):  # not text, or not JSON
        return json.loads(await socket.receive_text())
    return None


async def _push(socket: WebSocket, remote: Remote) -> None:
    with suppress(WebSocketDisconnect, RuntimeError):  # it has closed, which `serve` will hear
        await socket.send_json({"styles": joined(*remote.view.styles)})
        while True:
            try:
                await asyncio.wait_for(remote.ready.wait(), HEARTBEAT_SECONDS)
            except TimeoutError:
                await socket.send_text("null")
            else:
                remote.ready.clear()
                await socket.send_text(remote.page)


async def serve(socket: WebSocket, address: str, among: set[str] | None) -> None:
    """The browser says which table it wants and who it is, and then sends requests."""
    await socket.accept()
    with suppress(WebSocketDisconnect, TimeoutError):
        hello = await asyncio.wait_for(_hear(socket), 2 * HEARTBEAT_SECONDS)
        try:
            room, remote = await run_in_threadpool(_enter, hello, address, among, asyncio.get_running_loop())
        except InputError as error:
            await socket.send_json(notice(str(error)))
            return await socket.close()
        pushing = asyncio.create_task(_push(socket, remote))
        try:
            while True:
                await run_in_threadpool(handle, room, remote, remote.view, await _hear(socket))
        finally:
            pushing.cancel()
            await run_in_threadpool(_leave, room, remote)
    return None
