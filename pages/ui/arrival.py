"""Find the visitor's bench for a page, opening the page's link if it has one."""

from collections import defaultdict

import streamlit as st

from core.engine.contract.game import Game
from core.formats.link import TABS, Scene, meaningful, open_query
from core.formats.paper import how_it_differs
from pages.ui.bench import Bench
from pages.ui.widgets import literal


def _opened(game: Game, query: list[tuple[str, str]]) -> Bench:
    bench, opened = Bench(Scene.fresh(game), link=query), open_query(game, query)
    bench.link_problems, bench.from_link = opened.problems, opened.scene is not None
    if opened.scene:
        bench.load(opened.scene)
    return bench


def arrive(game: Game) -> Bench:
    key = f"bench:{game.name}"
    query = meaningful((name, value) for name in st.query_params for value in st.query_params.get_all(name))
    bench: Bench = st.session_state.get(key) or Bench(Scene.fresh(game))
    if len(query) == 1 and query[0][0] == "tab" and query[0][1] in TABS:  # from the home page: no design to open
        bench.update(tab=query[0][1])
        bench.kept["asked_tab"], query = query[0][1], []
        st.query_params.clear()
    if query and query != bench.link:
        bench = _opened(game, query)
    elif bench.from_link and not query:  # back from another page; a refresh must find the link again
        values = defaultdict(list)
        for name, value in bench.link:
            values[name].append(value)
        st.query_params.from_dict(values)
    st.session_state[key] = bench
    return bench


def _leave_link(bench: Bench, keep: bool) -> None:
    st.query_params.clear()
    if keep:
        bench.link, bench.link_problems, bench.from_link, bench.restored = [], [], False, True
    else:
        del st.session_state[f"bench:{bench.game.name}"]


def _reopen(bench: Bench) -> None:
    fresh = _opened(bench.game, bench.link)
    fresh.restored = fresh.kept["afresh"] = True
    st.session_state[f"bench:{bench.game.name}"] = fresh


def link_banner(bench: Bench) -> None:
    """Say what a link loaded, and what it could not."""
    if bench.link_problems:
        loaded = "The rest of the link was loaded." if bench.from_link else "Nothing was loaded from it."
        showing = "" if bench.from_link else " You are seeing your own settings."
        st.error(literal(f"{' '.join(bench.link_problems)} {loaded}{showing}"), icon=":material/link_off:")
    if bench.from_link:
        resumed = " You are back where you left it." * (bench.restored and "afresh" not in bench.kept)
        with st.container(horizontal=True, vertical_alignment="center", border=True):
            st.markdown(
                f":material/link: **From a link.** {literal(how_it_differs(bench.design))}{resumed}", width="stretch"
            )
            with st.popover("Link", size="small"):
                st.button("Open the link afresh", on_click=_reopen, args=(bench,))
                st.button("Go back to my own work", on_click=_leave_link, args=(bench, False))
                st.button("Keep this, in place of my own work", on_click=_leave_link, args=(bench, True))
