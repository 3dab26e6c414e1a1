"""Find the visitor's bench for a page. The address decides: a link has a bench apart from their own work."""

import time
from collections.abc import Callable

import streamlit as st

from core.engine.contract.game import Game
from core.formats.link import TABS, WELCOME, Scene, meaningful, open_query, view_named
from core.formats.notebook import Notebook
from pages.ui.bench.bench import Bench
from pages.ui.bench.designs import WRITTEN
from pages.ui.bench.desk import open_desk, take_in_autosave
from pages.ui.bench.keeper import Told, ask
from pages.ui.bench.visit import Arrival
from pages.ui.widgets.owned import take_over
from pages.ui.widgets.pieces import literal


def _opened(notebook: Notebook, query: list[tuple[str, str]], told: Told) -> Bench:
    opened = open_query(notebook.game, query)
    arrival = Arrival(query, opened.problems, from_link=opened.scene is not None, page=told.page or "")
    arrival.returned = opened.returned
    arrival.welcomed = opened.scene if opened.scene and opened.scene.tab == WELCOME else None
    bench = Bench(Scene.fresh(notebook.game), notebook, arrival, told.browser)
    bench.history.merge(told.entries, stored=True)
    if opened.scene:
        bench.load(opened.scene)
    desk = told.link_desk if opened.scene else told.own_desk
    arrival.resumed = bool(desk and open_desk(bench, desk))
    for text in told.autosaves:
        arrival.resumed |= take_in_autosave(bench, text, resume=not (arrival.resumed or opened.scene))
    if told.link_autosave:
        arrival.resumed |= take_in_autosave(bench, told.link_autosave, resume=not arrival.resumed)
    arrival.resumed &= not told.controls  # they never left
    bench.playing.hosted = told.hosted or ""
    take_over(told.controls)
    return bench


def arrive(game: Game) -> Callable[[], Bench]:
    """Ask the browser, if need be. What is returned opens the bench, which can wait until the game is compiled."""
    key = f"bench:{game.name}"
    query = meaningful((name, value) for name in st.query_params for value in st.query_params.get_all(name))
    own_tabs = [[("tab", tab)] for tab in TABS if tab != WELCOME]
    asked_tab = query.pop()[1] if query in own_tabs else ""
    held: Bench | None = st.session_state.get(key)
    current = held if held and held.arrival.query == query else None
    for task in held.tasks.values() if held and not current else ():
        task.cancel()
    told = ask(game, query, needed=not current)

    def bench() -> Bench:
        found = st.session_state[key] = current or _opened(held.notebook if held else Notebook(game), query, told)
        tab, section = view_named(asked_tab)
        if asked_tab not in ("", found.arrival.tab):
            found.update(tab=tab, **{"section": section} if section else {})
        elif tab not in ("", found.scene.tab):  # they have moved on, and a reload must not take them back
            st.query_params.clear()
        found.arrival.tab = asked_tab
        return found

    return bench


def _make_own(bench: Bench) -> None:
    st.query_params.clear()
    bench.arrival, bench.worked = Arrival(), time.time()
    kept = [version.design for version in bench.notebook.versions()]
    for name, design in bench.designs.items():
        if design not in (*kept, bench.designs[WRITTEN]):
            bench.notebook.keep(design, name)


def _reopen(bench: Bench) -> None:
    if scene := open_query(bench.game, bench.arrival.query).scene:
        bench.playing.save_play()
        bench.adopt(scene.design)
        bench.load(scene)
        bench.arrival.resumed = False


def arrival_problems(bench: Bench) -> None:
    if bench.arrival.notice:
        st.warning(literal(bench.arrival.notice))
    if problems := bench.arrival.problems:
        loaded = "The rest of the link was loaded." if bench.from_link else "Nothing was loaded from it."
        showing = "" if bench.from_link else " You are seeing your own settings."
        st.error(literal(f"{' '.join(problems)} {loaded}{showing}"), icon=":material/link_off:")


def link_menu(bench: Bench) -> None:
    with st.popover("Link", size="small"):
        st.button("Open the link afresh", on_click=_reopen, args=(bench,))
        st.button("Go back to my own work", on_click=st.query_params.clear)
        st.button("Go on with this as my own work", on_click=_make_own, args=(bench,))
        st.caption("Whichever you choose, the designs and games that you made stay in the Notebook.")
