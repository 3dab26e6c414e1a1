"""The panels above the table. On a phone they are sections of one menu, so that the table comes first."""

from collections.abc import Callable
from typing import Any

import streamlit as st

from pages.ui.bench.bench import Bench


def phone_menu(bench: Bench) -> Any:
    """page.css puts its button in the page's top bar. It closes when anything in it has done its job."""
    if bench.closing:
        st.session_state[bench.key("phone-menu")], bench.closing = False, ""
    return st.popover("Start or invite", key=bench.key("phone-menu"), on_change="rerun", size="small")


def panel(bench: Bench, name: str, label: str, icon: str) -> Any:
    """Its content runs only while it is open."""
    if bench.closing == name:
        st.session_state[bench.key(name)], bench.closing = False, ""
    if _in_the_menu(bench):
        return st.expander(label, icon=f":material/{icon}:", key=bench.key(name), on_change="rerun")
    return st.popover(label, icon=f":material/{icon}:", key=bench.key(name), on_change="rerun", size="small")


def close_panel(bench: Bench, name: str) -> None:
    bench.closing = name
    st.rerun()


def start_button(bench: Bench, label: str, icon: str, act: Callable[[Bench], None], tip: str | None = None) -> None:
    """For what needs no panel."""

    def pressed() -> None:
        bench.closing = "phone-menu"
        act(bench)

    look: dict[str, Any] = {"width": "stretch"} if _in_the_menu(bench) else {"size": "small", "help": tip}
    st.button(label, icon=f":material/{icon}:", on_click=pressed, **look)


def _in_the_menu(bench: Bench) -> bool:
    return bench.browser.narrow and bench.scene.tab == "play"
