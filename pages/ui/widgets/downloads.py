"""Files for the visitor.

`st.download_button` makes its file outside the page's runs, and so races the run that a text box starts when it loses
the focus. Here a click is an ordinary event, which arrives after what was typed. The file is made at the end of that
run, and sent to the browser, which says when it has it.
"""

import base64
import mimetypes
import secrets
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import streamlit as st

from pages.ui.widgets.elements import component

_mount = component(Path(__file__).with_suffix(".js"))


@dataclass(frozen=True)
class Parcel:
    files: Mapping[str, str | bytes]  # by name
    received: Callable[[], object] = lambda: None


def _ordered() -> dict[str, Callable[[], Parcel]]:
    """By their buttons' keys."""
    return st.session_state.setdefault("parcels ordered", {})  # type: ignore[no-any-return]


def _order(key: str, make: Callable[[], Parcel]) -> None:
    _ordered()[key] = make
    st.rerun()  # the whole page, even from within a fragment


def parcel_button(label: str, key: str, make: Callable[[], Parcel], **looks: Any) -> None:
    if key in _ordered():
        _ordered()[key] = make  # the click brought that of the run before, which knows nothing of what came with it
    looks.setdefault("icon", ":material/download:")
    st.button(label, key=key, on_click=_order, args=(key, make), **looks)


def _for_the_browser(name: str, content: str | bytes) -> dict[str, str]:
    data = content.encode(errors="replace") if isinstance(content, str) else content
    kind = mimetypes.guess_type(name)[0] or "application/octet-stream"
    return {"name": name, "type": kind, "data": base64.b64encode(data).decode()}


def deliver() -> None:
    """The page calls this when all else is drawn. A parcel is offered until the browser says that it has it."""
    sent: dict[str, Parcel] = st.session_state.setdefault("parcels sent", {})
    ordered = _ordered()
    for key, make in list(ordered.items()):
        try:
            sent[secrets.token_hex(4)] = make()
        except Exception:  # but a newer run, which stops this one, still finds the order
            del ordered[key]
            raise
        del ordered[key]

    def received() -> None:
        for name in st.session_state["parcels"].received or ():
            if parcel := sent.pop(name, None):
                parcel.received()

    if sent:
        parcels = {name: [_for_the_browser(*file) for file in each.files.items()] for name, each in sent.items()}
        _mount(key="parcels", data={"parcels": parcels}, on_received_change=received)
