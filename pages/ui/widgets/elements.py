"""The elements of a page that we write ourselves: components, and plain HTML.

Streamlit's front end keeps each element of 10 kB or more for two runs, and the server sends only the hash of one that
the browser said it had. On a slow line the browser may have dropped it by then, and the page stops with "Connection
error". So an element that comes back, as charts do when a slider returns, carries a stamp that makes it a new one.
"""

import json
import secrets
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

import streamlit as st

from core.markup import Markup
from pages.ui.widgets.served import served

_LOADER = Path(__file__).with_name("loader.js").read_text(encoding="utf-8")
_SMALL = 2_000  # characters, which stay under 10 kB in any script


def _stamp(key: str, data: Mapping[str, Any]) -> str:
    """The same for as long as a component stays on the page unchanged, since the browser then keeps it."""
    content, stamps = hash(json.dumps(data)), st.session_state.setdefault("stamps", {})
    if key not in st.session_state or stamps.get(key, (None, ""))[0] != content:
        stamps[key] = content, secrets.token_hex(4)
    return str(stamps[key][1])


def component(script: Path, *more: Path, isolated: bool = True) -> Callable[..., Any]:
    """A component from a script, the style sheet beside it if there is one, and more of either. Streamlit would send
    them again with each change of the data, so it is given only a loader, and the browser fetches them once."""
    files = [script, *filter(Path.exists, [script.with_suffix(".css")]), *more]
    kinds = [chosen for kind in (".js", ".css") if (chosen := [file for file in files if file.suffix == kind])]

    def mount(key: str, data: Mapping[str, Any], **callbacks: Any) -> Any:
        # Declared at each use, because the registry belongs to the running app and not to this module.
        draw = st.components.v2.component(f"playbench_{script.stem}", js=_LOADER, isolate_styles=isolated)
        sources = [served(*chosen) for chosen in kinds]
        # In a list, since Streamlit would import pandas to look through a dict for data frames.
        return draw(key=key, data=[{**data, "stamp": _stamp(key, data), "sources": sources}], **callbacks)

    return mount


def show_html(markup: Markup) -> None:
    """The stamp is a comment, which never reaches the document, so what a reader has unfolded stays open."""
    st.html(f"{markup}<!-- {secrets.token_hex(4)} -->" if len(markup) > _SMALL else markup)
