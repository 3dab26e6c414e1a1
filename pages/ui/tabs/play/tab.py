"""The Play tab: ways to start a game, and the table. A move reruns the table and nothing else."""

from collections.abc import Callable
from functools import cache, partial
from itertools import count
from pathlib import Path
from typing import Any

import streamlit as st

from core.errors import InputError
from core.play.device import Device
from core.play.room import Room
from core.words import sentences
from pages.ui.bench.bench import Bench
from pages.ui.bench.keeper import autosave
from pages.ui.table.acts import Sent, handle
from pages.ui.table.draw import render, reply
from pages.ui.table.live.entrance import ENTRANCE
from pages.ui.table.live.routes import SCRIPTS, STYLES
from pages.ui.table.shortcut import ANSWERING
from pages.ui.table.table import TableView
from pages.ui.tabs.play.hosting import close_button, guests_address, invite_button, invite_if_asked
from pages.ui.tabs.play.panels import phone_menu
from pages.ui.tabs.play.starting import new_game_button, other_starts
from pages.ui.widgets.elements import component
from pages.ui.widgets.pieces import literal
from pages.ui.widgets.presence import presence

PATIENCE_SECONDS = 0.4  # a job that is done by then is shown with the reply to its click
_drawings = count()  # pages reach the browser by two ways, and one may overtake another


@cache
def _component(styles: tuple[Path, ...]) -> Any:
    return component(Path(__file__).with_name("play.js"), *SCRIPTS, *STYLES, *styles)


def _notices(bench: Bench, device: Device) -> None:
    """A refusal, and that the game on the table is not under the rules that the page describes."""
    if bench.playing.problem:
        st.warning(literal(bench.playing.problem))
        bench.playing.problem = ""
    if changes := device.record.design.changes_in_words(bench.design.params):
        with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
            st.caption(literal(f"This game goes on under its own rules: {sentences(changes)}."), width="content")
            st.button("Restart under the new rules", size="small", on_click=bench.playing.restart, args=(bench.design,))


def _page(room: Room, device: Device, view: TableView) -> dict[str, Any]:
    room.wait(PATIENCE_SECONDS)
    with room.lock:
        about = {"token": device.token, "drawing": next(_drawings), "working": bool(room.job)}
        return render(room, device, view) | reply(device) | about


def _answer(room: Room, device: Device, view: TableView, sent: Any) -> dict[str, Any]:
    handle(room, device, view, sent)
    return _page(room, device, view)


@st.fragment
def show_table(bench: Bench, view: TableView, code: str = "", heard: Callable[[str], None] = lambda act: None) -> None:
    """`heard` is told of each act, once the table has dealt with it."""
    playing, key = bench.playing, bench.key(f"table{code}")
    room, device = playing.room, playing.play
    if not (room and device and room.code == code):  # the live table has gone, and the buttons above change with it
        st.rerun()

    def sent() -> None:
        if code:
            playing.catch_up()
        elif playing.room and playing.play and key in st.session_state:  # a request can arrive after Play was left
            handle(playing.room, playing.play, view, st.session_state[key].sent)
            heard(Sent.read(st.session_state[key].sent).act)

    data: dict[str, Any] = {"code": code, "token": device.token}
    if code:
        try:
            data["base"] = guests_address(code)
        except InputError as error:
            playing.problem = str(error)
    else:
        room.attended = presence()
        ANSWERING[device.token] = st.session_state["table's shortcut"] = partial(_answer, room, device, view)
        data = _page(room, device, view)
    with st.container():
        _notices(bench, device)
    _component(view.styles)(key=key, data=data, on_sent_change=sent)
    autosave(bench, "autosave-play")


def _starts(bench: Bench, view: TableView, hosting: bool) -> None:
    new_game_button(bench)
    if hosting:
        close_button(bench)
    else:
        invite_button(bench)
    other_starts(bench, view)


def play_tab(bench: Bench, view: TableView) -> None:
    playing = bench.playing
    playing.catch_up()
    playing.follow(bench.design, bench.scene.seed, bench.from_link)
    assert playing.room
    ENTRANCE.see_out(playing.unhosted)
    styled_as = "starts-in-a-menu" if bench.browser.narrow else "starts"
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall", wrap=False, key=styled_as):
        if not bench.browser.narrow:
            _starts(bench, view, bool(playing.room.code))
        elif (menu := phone_menu(bench)).open:
            with menu, st.container(gap="xsmall", width=380, key="phone-starts"):
                _starts(bench, view, bool(playing.room.code))
        invite_if_asked(bench)
    show_table(bench, view, playing.room.code)
