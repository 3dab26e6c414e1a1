"""A game's page: its rules in the sidebar, and tabs beside them. Only the open tab runs."""

from collections.abc import Callable

import streamlit as st

from core.engine.contract.design import Design
from core.engine.running.warming import compile_for, is_compiled
from core.errors import InputError
from core.formats.paper import how_it_differs
from pages.ui.arrival import arrive, link_banner
from pages.ui.bench import Bench
from pages.ui.controls import sidebar
from pages.ui.keeper import autosave
from pages.ui.play.panel import play_tab
from pages.ui.play.table import TableView
from pages.ui.share import share_panel
from pages.ui.tabs.claims import claims_tab
from pages.ui.tabs.experiment import experiment_tab
from pages.ui.tabs.rules import rules_tab
from pages.ui.tabs.simulate import simulate_tab
from pages.ui.tasks import stop_if_superseded
from pages.ui.widgets import bound, literal


def _get_ready(design: Design) -> None:
    if not is_compiled(design):
        with st.spinner(f"Getting {design.game.title} ready. This happens once, and takes up to half a minute."):
            compile_for(design)


def _notices(bench: Bench) -> None:
    link_banner(bench)
    if bench.notice:
        st.warning(literal(bench.notice))
    if bench.problem:
        st.error(literal(f"{bench.problem} Until then, this page shows the last settings that worked."))
    for warning in bench.design.params.warnings():
        st.warning(literal(warning), icon=":material/warning:")


def game_page(table: TableView, **more_tabs: Callable[[Bench], None]) -> None:
    game, top = table.game, st.container(gap="xxsmall")
    heading = top.container(horizontal=True, vertical_alignment="center", wrap=False)
    heading.title(game.title, anchor=False, width="stretch")
    notices = top.container(gap="xsmall")
    with notices:
        _get_ready(Design.of(game))  # before a link is read, since that replays its game
        bench = arrive(game)
        _get_ready(bench.design)
    stop_if_superseded(bench)
    with notices:
        if not bench.from_link:
            st.caption(literal(f"By {game.credit}. {how_it_differs(bench.design)}"))
        _notices(bench)

    tabs: dict[str, Callable[[Bench], None]] = {"play": lambda bench: play_tab(bench, table)}
    tabs |= {
        "simulate": simulate_tab,
        "experiment": experiment_tab,
        "claims": claims_tab,
        "rules": rules_tab,
        **more_tabs,
    }
    if bench.scene.tab not in tabs:
        bench.update(tab="simulate")
    binding = bound(
        bench.key("tab"), bench.scene.tab.title(), lambda label: bench.update(tab=label.lower(), section="")
    )
    containers = dict(zip(tabs, st.tabs([name.title() for name in tabs], **binding), strict=True))
    sidebar(bench)
    with containers[bench.scene.tab]:
        try:
            tabs[bench.scene.tab](bench)
        except InputError as error:
            st.error(literal(error))
    with heading:
        share_panel(bench)
    autosave(bench)
