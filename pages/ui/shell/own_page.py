"""A designer's own game has the page that every game has, with one more tab."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from pages.ui.bench.arrival import arrival_problems
from pages.ui.bench.bench import Bench
from pages.ui.games.own.table import table_of
from pages.ui.games.own.write_tab import write_tab
from pages.ui.games.own.writing import Writing, blank_game, keep_typing, writing_at
from pages.ui.shell.game_page import Tabs, game_page
from pages.ui.shell.router import open_game, page_file


def _not_here(bench: Bench) -> None:
    arrival_problems(bench)
    st.info(
        "This browser does not have this game. A game is kept in the browser where it was written. "
        "To bring it here, use the link or a file from Share and save there."
    )
    st.page_link(page_file("home"), label="Go to your games", icon=":material/home:")
    st.stop()


def _write(writing: Writing, bench: Bench) -> None:
    if copy := write_tab(writing):
        open_game(copy, "write")


def _as_last_working(writing: Writing, draw: Callable[[Bench], None], bench: Bench) -> None:
    with st.container():
        if writing.mistake:
            shown = " This tab shows the last rules that worked." if writing.has_rules else ""
            st.warning(f"Line {writing.mistake.line} needs mending, under Write.{shown}")
    if writing.has_rules:
        draw(bench)


def _with_writing(bench: Bench, tabs: Tabs) -> Tabs:
    writing = writing_at(bench)
    if writing.typed is None:
        _not_here(bench)
    st.set_page_config(page_title=bench.game.title)
    usual = {name: partial(_as_last_working, writing, draw) for name, draw in tabs.items()}
    return {"write": partial(_write, writing), **usual}


def own_page(name: str) -> None:
    keep_typing(writing_at(game_page(table_of(blank_game(name)), own_tabs=_with_writing)))
