"""The list of pages, and the guard that sends every request through it."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path

import streamlit as st

from core.registry import LISTINGS

HERE = Path(__file__).parent
_routing = ContextVar("routing", default=False)
_ICON = (HERE / "icon.svg").read_text(encoding="utf-8")  # a Material one would come from another host
_STYLE = f"<style>{(HERE / 'page.css').read_text(encoding='utf-8')}</style>"


def page_file(name: str) -> Path:
    return HERE.parents[1] / f"{name}.py"


def route() -> None:
    st.set_page_config(layout="wide", page_icon=_ICON)
    pages = [st.Page(page_file("home"), title="Playbench", icon=":material/casino:", default=True)]
    pages += [st.Page(page_file(game.name), title=game.title, icon=f":material/{game.icon}:") for game in LISTINGS]
    pages += [
        st.Page(page_file(game.name), title=game.title, url_path=typed, visibility="hidden")
        for game in LISTINGS
        for typed in (game.name.title(), game.name.upper())
    ]
    page = st.navigation(pages, position="top")
    st.html(_STYLE)
    token = _routing.set(True)
    try:
        page.run()
    finally:
        _routing.reset(token)


@contextmanager
def through_router() -> Iterator[None]:
    """Run as a plain script, as in tests, Streamlit may run a page of the `pages` folder without `app.py`."""
    if not _routing.get():
        route()
        st.stop()
    yield
