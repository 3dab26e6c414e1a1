"""The live tables' addresses. A guest's page is plain HTML, outside Streamlit: it has no autosave, link or download."""

from functools import cache
from importlib import import_module
from pathlib import Path
from string import Template
from urllib.parse import quote

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import HTMLResponse, RedirectResponse, Response
from starlette.routing import BaseRoute, Route, WebSocketRoute
from starlette.websockets import WebSocket

HERE = Path(__file__).parent
PLAY = HERE.parent
SCRIPTS = (PLAY / "table.js", PLAY / "vendor" / "idiomorph-0.8.0.min.js", HERE / "line.js")
STYLES = (PLAY / "table.css", HERE / "live.css")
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


async def _socket(socket: WebSocket) -> None:
    line = await run_in_threadpool(import_module, "pages.ui.table.live.line")  # slow at first, and reads limits
    await line.serve(socket)


def live_routes(base: str) -> list[BaseRoute]:
    return [
        WebSocketRoute(f"{base}/live/socket", _socket),
        Route(f"{base}/live", lambda request: RedirectResponse("live/")),
        Route(f"{base}/live/", _page),
        Route(f"{base}/live/{{code}}", _page),
    ]
