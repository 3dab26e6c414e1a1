"""The live tables' addresses. A guest's page is plain HTML, outside Streamlit: it has no autosave, link or download."""

from contextlib import suppress
from functools import cache
from importlib import import_module
from ipaddress import IPv6Address, ip_address
from pathlib import Path
from string import Template
from urllib.parse import quote, urlsplit

from starlette.concurrency import run_in_threadpool
from starlette.requests import HTTPConnection, Request
from starlette.responses import HTMLResponse, RedirectResponse, Response
from starlette.routing import BaseRoute, Route, WebSocketRoute
from starlette.types import Receive, Scope, Send
from starlette.websockets import WebSocket

MAX_REQUEST = 65_536  # bytes
HERE = Path(__file__).parent
PLAY = HERE.parent
SCRIPTS = (PLAY / "table.js", PLAY / "vendor" / "idiomorph-0.8.0.min.js", HERE / "line.js")
STYLES = (PLAY / "table.css", PLAY / "company.css")
_HEADERS = {"Referrer-Policy": "no-referrer", "X-Robots-Tag": "noindex", "Cache-Control": "no-cache"}


def joined(*files: Path) -> str:
    return "\n".join(file.read_text(encoding="utf-8") for file in files)


@cache
def _html() -> str:
    return Template(joined(HERE / "guest.html")).substitute(
        styles=joined(*STYLES, HERE / "guest.css"),
        scripts=joined(*SCRIPTS, HERE / "guest.js"),
        icon=quote(joined(HERE.parents[1] / "shell" / "icon.svg")),
    )


def _page(request: Request) -> Response:
    """The same for every code, so that it tells nobody which codes exist."""
    return HTMLResponse(_html(), headers=_HEADERS)


def is_loopback(address: str) -> bool:
    """A server that listens on both kinds of address sees 127.0.0.1 as ::ffff:127.0.0.1."""
    with suppress(ValueError):
        found = ip_address(address)
        return ((isinstance(found, IPv6Address) and found.ipv4_mapped) or found).is_loopback
    return address.rstrip(".").rpartition(".")[2] == "localhost"


def visitor_address(connection: HTTPConnection) -> str:
    """A proxy on this machine is believed about who its client is."""
    peer = connection.client.host if connection.client else ""
    forwarded = connection.headers.get("x-forwarded-for", "").rpartition(",")[2].strip()
    return forwarded if forwarded and is_loopback(peer) else peer


def _from_our_page(socket: WebSocket) -> bool:
    """Every browser says which site's page opens a socket. Other programs say nothing, and could say anything."""
    ours = (socket.headers.get(name) for name in ("host", "x-forwarded-host"))
    return (origin := socket.headers.get("origin")) is None or urlsplit(origin).netloc in ours


class _Socket:
    def __init__(self, among: set[str] | None) -> None:
        self.among = among

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if not _from_our_page(socket := WebSocket(scope, receive, send)):
            return await socket.close()
        # ASGI has no limit for one route, and Streamlit's own needs 200 MB. A test pins this way into uvicorn.
        with suppress(AttributeError):
            receive.__self__.conn.max_message_size = MAX_REQUEST  # type: ignore[attr-defined]
        line = await run_in_threadpool(import_module, "pages.ui.table.live.line")  # slow at first, and reads limits
        await line.serve(socket, visitor_address(socket), self.among)
        return None


def live_routes(base: str, among: set[str] | None = None) -> list[BaseRoute]:
    """`among` has the codes of the only tables that these routes lead to."""
    return [
        WebSocketRoute(f"{base}/live/socket", _Socket(among)),
        Route(f"{base}/live", lambda request: RedirectResponse("live/")),
        Route(f"{base}/live/", _page),
        Route(f"{base}/live/{{code}}", _page),
    ]
