"""The list of pages, and the guard that sends every request through it."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from pathlib import Path

import streamlit as st

HERE = Path(__file__).parent
_routing = ContextVar("routing", default=False)
_ICON = (HERE / "covers" / "icon.svg").read_text(encoding="utf-8")  # a Material one would come from another host
_STYLE = f"<style>{(HERE / 'page.css').read_text(encoding='utf-8')}</style>"


@dataclass(frozen=True)
class Listing:
    name: str
    icon: str
    pitch: str
    question: str

    @property
    def title(self) -> str:
        return self.name.title()

    @property
    def cover(self) -> str:
        return (HERE / "covers" / f"{self.name}.svg").read_text(encoding="utf-8")


GAMES = (
    Listing("worrywart", "forum", "Tell a story together, paced by cards.", "Does the Protagonist get a word in?"),
    Listing("stressor", "bedtime", "Push your luck to fall asleep.", "Does a bad night make the next easier?"),
    Listing("vesuvio", "volcano", "Mine a volcano, and outrun the lava.", "Is the summit worth the climb?"),
)


def page_file(name: str) -> Path:
    return HERE.parent / f"{name}.py"


def route() -> None:
    st.set_page_config(layout="wide", page_icon=_ICON, initial_sidebar_state="auto")
    pages = [st.Page(page_file("home"), title="Playbench", icon=":material/casino:", default=True)]
    pages += [st.Page(page_file(game.name), title=game.title, icon=f":material/{game.icon}:") for game in GAMES]
    page = st.navigation(pages, position="top")
    st.html(_STYLE)
    token = _routing.set(True)
    try:
        page.run()
    finally:
        _routing.reset(token)


@contextmanager
def through_router() -> Iterator[None]:
    """When a page's address is a server's first request, Streamlit runs that page without `app.py`."""
    if not _routing.get():
        route()
        st.stop()
    yield
