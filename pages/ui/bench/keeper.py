"""The server's half of the browser's storage. A session begins by asking what is there, and then sends what it adds."""

import itertools
import secrets
import time
import zlib
from contextlib import suppress
from pathlib import Path
from typing import Any, Literal

import streamlit as st
from pydantic import BaseModel, Field, ValidationError

from core.engine.contract.game import Game
from core.formats.history import ID, Entry
from pages.ui.bench.bench import Bench
from pages.ui.bench.desk import write_desk
from pages.ui.bench.visit import Browser
from pages.ui.widgets.elements import component
from pages.ui.widgets.owned import numbers_shown, on_the_page

ANSWER_SECONDS = 30
HERE = Path(__file__).parent
_mount = component(HERE / "keeper.js", HERE / "storage.js", HERE.parent / "widgets" / "whole_numbers.js")
_serials = itertools.count()


class _StoredEntry(BaseModel):
    id: str = Field(pattern=ID)
    kind: str
    at: float = Field(ge=0, lt=1e11)
    packed: str


class Told(BaseModel):
    """A message from keeper.js."""

    number: int = 0
    address: str = Browser.address
    narrow: bool = False
    trouble: Literal["", "full", "blocked"] = ""
    stored: list[str] = []  # the ids of entries that need not be sent again
    gone: list[str] = []  # and of those that need not be forgotten again
    texts: list[str] = []  # entries that the server lacks
    hosted: str | None = None  # the code and token of a live table that the server has not taken up
    # Only in answer to `ask`:
    slot: str = ""
    own_desk: str | None = None
    link_desk: str | None = None
    autosaves: list[str] = []
    link_autosave: str | None = None
    page: str | None = None  # of a designer's own game
    controls: dict[str, tuple[str, Any]] = {}

    @property
    def browser(self) -> Browser:
        return Browser(self.address, self.narrow, self.trouble, self.number)

    @property
    def entries(self) -> list[Entry]:
        """A damaged one is left where it is."""
        found = []
        for text in self.texts:
            with suppress(ValidationError):
                found.append(Entry(**dict(_StoredEntry.model_validate_json(text))))
        return found


def slot_of(query: list[tuple[str, str]]) -> str:
    """Work on a link has a desk of its own, in that tab only."""
    return f" link {zlib.crc32(repr(query).encode()):x}" if query else ""


def ask(game: Game, query: list[tuple[str, str]], needed: bool) -> Told:
    """What the browser holds. The run does not end while it waits, so a page that has outlived its session stays as it
    is, with all that was typed. The answer starts another run."""
    key, slot = f"keeper-{game.name}", slot_of(query)
    told: Told | None = st.session_state.get(f"{key} told")
    waiting = needed and st.context.url is not None and not (told and told.slot == slot)

    def answered() -> None:
        st.session_state[f"{key} told"] = Told.model_validate(st.session_state[key].told)

    data = {"role": "ask", "game": game.name, "slot": slot, "asking": waiting and next(_serials) + 1}
    _mount(key=key, data=data | {"session": _session()}, on_told_change=answered)
    if waiting:
        for _ in range(ANSWER_SECONDS * 100):
            time.sleep(0.01)
            st.session_state.get(key)  # where Streamlit stops a run
        st.stop()
    if told and not needed:
        del st.session_state[f"{key} told"]
    return told or Told()


def _session() -> str:
    return str(st.session_state.setdefault("session", secrets.token_hex(4)))


def _heard(bench: Bench, key: str) -> None:
    told, before = Told.model_validate(st.session_state[key].told), bench.browser
    bench.browser = told.browser
    for entry_id in told.stored:
        bench.history.unstored.pop(entry_id, None)
    bench.history.forgotten -= set(told.gone)
    news = bench.history.merge(told.entries, stored=True)
    bench.playing.hosted = told.hosted or bench.playing.hosted
    if news or told.hosted or (before.narrow, before.trouble) != (told.narrow, told.trouble):
        st.rerun()


def autosave(bench: Bench, key: str) -> None:
    """A fragment that changes the bench calls this last, with a key of its own that begins with "autosave"."""
    bench.playing.save_play()
    data = {
        "role": "listen" if key == "autosave" else "save",
        "game": bench.game.name,
        "slot": slot_of(bench.arrival.query) if bench.from_link else "",
        "session": _session(),
        "serial": next(_serials),
        "entries": [vars(entry) for entry in bench.history.unstored.values()],
        "forgotten": sorted(bench.history.forgotten),
        "desk": write_desk(bench),
        **bench.playing.to_remember,
        "precious": bool(bench.notebook.unsaved() or (bench.worked and not bench.from_link)),
        "controls": on_the_page(),
        "numbers": numbers_shown(),
        "browser": vars(bench.browser),
    }
    _mount(key=key, data=data, on_told_change=lambda: _heard(bench, key))


@st.fragment(run_every=3600)
def keep(bench: Bench) -> None:
    """The page calls this last. A page with a timed fragment runs again as soon as it has reconnected."""
    autosave(bench, "autosave")
