"""The Notebook tab: every design that was replaced, and whatever was set aside."""

from functools import partial

import streamlit as st

from core.formats.paper import how_it_differs
from pages.ui.bench import Bench
from pages.ui.desk import SET_ASIDE
from pages.ui.tabs.playtests import playtests_section
from pages.ui.widgets import download, literal, when


def notebook_tab(bench: Bench) -> None:
    earlier = {saved.entry.thing: saved for saved in bench.notebook.designs() if saved.design != bench.design}
    st.markdown("Every design that you have tried is kept in this browser. Earlier games are under Play.")
    if earlier:
        labels = {
            thing: f"{when(saved.entry.at)} · {how_it_differs(saved.design)} Played by {saved.design.table_in_words}."
            for thing, saved in earlier.items()
        }
        thing = st.selectbox("Earlier designs", list(earlier), format_func=labels.__getitem__)
        st.button("Go back to this design", on_click=bench.adopt, args=(earlier[thing].design,))
    for entry in bench.history.of(SET_ASIDE):
        label = literal(f"Saved work that could not be opened, {when(entry.at)}")
        download(label, partial(str, entry.body["text"]), f"{bench.game.name}-{entry.thing}.txt")
    playtests_section(bench)
