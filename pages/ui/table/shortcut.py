"""A quicker way to a table that has no guests.

Streamlit renders the whole page several times at each rerun, and only then shows the table. So the browser first posts
its request here and shows the page, and then sends the same request through Streamlit, which saves the game. A table
acts on a request once. Where a host refuses this address, the second alone does the work.
"""

from collections.abc import Callable
from typing import Any
from weakref import WeakValueDictionary

from starlette.concurrency import run_in_threadpool
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from pages.ui.table.live.routes import MAX_REQUEST

#: What answers a request with the table's next page, by the host's secret token. Each lasts as long as its session.
ANSWERING: WeakValueDictionary[str, Callable[[Any], dict[str, Any]]] = WeakValueDictionary()


async def _answer(request: Request) -> Response:
    if not (answer := ANSWERING.get(request.headers.get("x-table-token", ""))):
        return Response(status_code=404)
    if int(request.headers.get("content-length", MAX_REQUEST)) >= MAX_REQUEST:
        return Response(status_code=413)
    try:
        sent = await request.json()
    except (ClientDisconnect, ValueError, RecursionError):
        return Response(status_code=400)
    return JSONResponse(await run_in_threadpool(answer, sent))


def shortcut_route(base: str) -> Route:
    return Route(f"{base}/live/own-table", _answer, methods=["POST"])
