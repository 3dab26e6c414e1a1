"""The Notebook tab: named versions, real playtests, the report, and all that was kept without being asked for."""

from functools import partial

import streamlit as st

from core.words import counted
from pages.ui.bench.bench import Bench
from pages.ui.bench.desk import SET_ASIDE
from pages.ui.parts.sections import show_section
from pages.ui.tabs.notebook.design_row import design_row
from pages.ui.tabs.notebook.playtests import playtests_section
from pages.ui.tabs.notebook.report import report_section
from pages.ui.tabs.notebook.versions import versions_section
from pages.ui.widgets.pieces import download, literal, when

A_PAGE = 10


def _earlier_designs(bench: Bench) -> None:
    earlier = [saved for saved in bench.notebook.designs() if saved.design != bench.design]
    st.markdown("Every design that you try is kept here, newest first. Earlier games are under Play.")
    page = st.pagination(-(-len(earlier) // A_PAGE), key=bench.key("history-page")) if len(earlier) > A_PAGE else 1
    for saved in earlier[(page - 1) * A_PAGE :][:A_PAGE]:
        detail = f"{when(saved.entry.at)} · {saved.design.table_in_words}"
        design_row(bench, saved.design, f"design-{saved.entry.id}", detail)


def _make_room(bench: Bench) -> None:
    in_use = {*bench.steps.past, *bench.steps.future, *bench.playing.entries_in_use}
    if spare := [entry for entry in bench.notebook.spare() if not in_use & {entry.id, entry.thing}]:
        st.button("Make room", on_click=bench.history.forget, args=(spare,))
        st.caption(
            f"This clears {bench.notebook.in_words(spare)} from this browser. They are in the file that you last "
            "saved. Versions, playtests and stories stay."
        )
    else:
        st.caption("Once you have saved a file, the earlier designs and games in it can be cleared from here.")


def _history_section(bench: Bench) -> None:
    notebook = bench.notebook
    if bench.browser.trouble == "full":
        _make_room(bench)
    for entry in bench.history.of(SET_ASIDE):
        label = f"Saved work that could not be opened, {when(entry.at)}"
        download(
            label, partial(lambda entry: str(entry.body.get("text")), entry), f"{bench.game.name}-{entry.thing}.txt"
        )
    for version in notebook.versions(removed=True):
        with st.container(horizontal=True, vertical_alignment="center", wrap=False):
            put_back = partial(notebook.revise, version, removed=False)
            st.button("Put back", size="small", key=f"back-{version.entry.id}", on_click=put_back)
            st.markdown(f"{literal(f'“{version.name}”')} :gray[was removed on {when(version.entry.at)}]")
    _earlier_designs(bench)
    if unreadable := notebook.unreadable():
        st.caption(f"{counted(len(unreadable), 'more item')} cannot be read by this Playbench. Save keeps those too.")


def notebook_tab(bench: Bench) -> None:
    bench.playing.catch_up()  # guests may have finished and rated a game meanwhile
    sections = {
        "versions": ("Versions", versions_section),
        "playtests": ("Playtests" if bench.browser.narrow else "Real playtests", playtests_section),
        "report": ("Report", report_section),
        "history": ("History", _history_section),
    }
    show_section(bench, sections, bench.scene.section)
