"""Invite and Close table, and the address at which guests find the table."""

from pathlib import Path
from urllib.parse import urlsplit

import streamlit as st

from core import limits
from core.errors import InputError
from pages.ui.bench.bench import Bench
from pages.ui.table.live.entrance import ENTRANCE
from pages.ui.table.live.routes import is_loopback
from pages.ui.tabs.play.panels import close_panel, panel, start_button
from pages.ui.widgets.elements import component

NEEDS_ANOTHER_HOST = (
    "Live tables need another host: this one does not let their address through. "
    "Run Playbench on your own computer, or on a server of your own, and invite from there."
)
_probe = component(Path(__file__).with_name("probe.js"))


def guests_address(code: str = "") -> str:
    """On the designer's own machine, guests come in through an entrance. Elsewhere it is empty: they use the app's."""
    here = urlsplit(st.context.url or "").hostname or ""
    proxied = "x-forwarded-for" in st.context.headers
    if proxied or not (is_loopback(here) and is_loopback(st.context.ip_address or "localhost")):
        return ""
    ENTRANCE.codes.update([code] if code else [])
    return ENTRANCE.open(st.get_option("server.port"))


def _ask_to_invite(bench: Bench) -> None:
    st.session_state[bench.key("inviting")] = True


def invite_button(bench: Bench) -> None:
    if limits.live_tables_on():
        tip = "Let friends or a class join this table on their own devices."
        start_button(bench, "Invite", "group_add", _ask_to_invite, tip)


def invite_if_asked(bench: Bench) -> None:
    """The browser first tries the live tables' address, which some hosts refuse."""

    def probed() -> None:
        if not st.session_state.pop(bench.key("inviting"), False) or "probe" not in st.session_state:
            return
        try:
            if st.session_state["probe"].answer != "open":
                raise InputError(NEEDS_ANOTHER_HOST)
            guests_address()
        except InputError as error:
            bench.playing.problem = str(error)
        else:
            bench.playing.invite(bench.design)

    if st.session_state.get(bench.key("inviting")):
        _probe(key="probe", data={}, on_answer_change=probed)


def close_button(bench: Bench) -> None:
    if (closing := panel(bench, "close", "Close table", "logout")).open:
        with closing, st.container(width=300):
            st.caption("Everyone leaves, and the code stops working. The game stays on this device.")
            if st.button("Close it for everyone", type="primary"):
                bench.playing.close()
                close_panel(bench, "close")
