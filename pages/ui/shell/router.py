"""The list of pages, and the guard that sends every request through it."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path
from typing import NoReturn

import streamlit as st

from core.language.names import is_name
from core.registry import LISTINGS

HERE = Path(__file__).parent
_routing: ContextVar[str | None] = ContextVar("routing", default=None)  # the address of the page that is running
_ICON = (HERE / "icon.svg").read_text(encoding="utf-8")  # a Material one would come from another host
_STYLE = f"<style>{(HERE / 'page.css').read_text(encoding='utf-8')}</style>"


def page_file(name: str) -> Path:
    return HERE.parents[1] / f"{name}.py"


def _own_games() -> set[str]:
    """The names of the designer's games that this session has been to. Each is the address of a page."""
    names: set[str] = st.session_state.setdefault("own games", set())
    if is_name(asked := (st.context.url or "").rpartition("/")[2]):
        names.add(asked)
    return names


def _own_page(name: str) -> st.Page:
    return st.Page(page_file("own"), title="Your game", url_path=name, visibility="hidden")


def open_game(name: str, tab: str) -> NoReturn:
    if is_name(name):
        _own_games().add(name)
    st.switch_page(_own_page(name) if is_name(name) else page_file(name), query_params={"tab": tab})


def route() -> None:
    st.set_page_config(layout="wide", page_icon=_ICON)
    pages = [st.Page(page_file("home"), title="Playbench", icon=":material/casino:", default=True)]
    pages += [st.Page(page_file(game.name), title=game.title, icon=f":material/{game.icon}:") for game in LISTINGS]
    pages += [
        st.Page(page_file(game.name), title=game.title, url_path=typed, visibility="hidden")
        for game in LISTINGS
        for typed in (game.name.title(), game.name.upper())
    ]
    page = st.navigation([*pages, *map(_own_page, sorted(_own_games()))], position="top")
    st.html(_STYLE)
    token = _routing.set(page.url_path)
    try:
        page.run()
    finally:
        _routing.reset(token)


@contextmanager
def through_router() -> Iterator[str]:
    """Gives the page's address. Run as a plain script, as in tests, Streamlit may run a page without `app.py`."""
    if (address := _routing.get()) is None:
        route()
        st.stop()
    yield address
