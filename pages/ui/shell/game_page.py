"""A game's page: its rules in the sidebar, and tabs beside them. Only the open tab runs."""

import time
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext

import streamlit as st

from core.engine.contract.design import Design
from core.engine.machine import ahead
from core.engine.running.warming import compile_for, is_compiled
from core.errors import InputError
from core.formats.paper import how_it_differs, in_brief
from pages.ui.bench.arrival import arrive, link_menu, link_problems
from pages.ui.bench.bench import Bench
from pages.ui.bench.keeper import keep
from pages.ui.bench.results import attach_results
from pages.ui.bench.saving import save_prompt
from pages.ui.parts.claims import claims_tab
from pages.ui.parts.controls import sidebar
from pages.ui.shell.share import share_panel
from pages.ui.table.table import TableView
from pages.ui.tabs.experiment.tab import experiment_tab
from pages.ui.tabs.notebook.tab import notebook_tab
from pages.ui.tabs.play.tab import play_tab
from pages.ui.tabs.rules.tab import rules_tab
from pages.ui.tabs.simulate.tab import simulate_tab
from pages.ui.widgets.owned import catch_up, control
from pages.ui.widgets.pieces import literal
from pages.ui.widgets.tasks import in_the_page, look_for_a_newer_run, stop_if_superseded

FITS_THE_LINE = 70  # characters, on a phone


def _getting_ready(design: Design) -> AbstractContextManager[object]:
    if is_compiled(design):
        return nullcontext()
    return st.spinner(f"Getting {design.game.title} ready. This happens once. You can read the Rules meanwhile.")


def _get_ready(design: Design) -> None:
    with _getting_ready(design):
        while not is_compiled(design) and ahead.hurry(design.game.module):
            look_for_a_newer_run()
            time.sleep(0.2)
        compile_for(design)


def _design_line(bench: Bench) -> None:
    """What the design is, and the way back from it."""
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall", wrap=False, key="design-line"):
        differs = literal(in_brief(bench.design))
        cut = bench.from_link or len(how_it_differs(bench.design)) > FITS_THE_LINE
        in_full = "\n".join(f"- {literal(each)}" for each in bench.design.changes_in_words() if cut) or None
        if bench.from_link:
            resumed = " You are back where you left it." * bench.arrival.resumed
            st.markdown(f":material/link: **From a link.** {differs}{resumed}", width="stretch", help=in_full)
            link_menu(bench)
        else:
            crowded = bench.browser.narrow and bench.design.params != bench.game.params()
            st.caption(f"By {literal(bench.game.credit)}. " * (not crowded) + differs, width="stretch", help=in_full)
        for step, label, possible in (
            ("undo", "Undo change", bench.past or bench.draft),
            ("redo", "Redo", bench.future),
        ):
            icon, act = f":material/{step}:", getattr(bench, step)
            st.button(label, icon=icon, size="small", key=step, on_click=act, disabled=not possible)


def _notices(bench: Bench) -> None:
    link_problems(bench)
    save_prompt(bench)
    if bench.notice:
        st.warning(literal(bench.notice))
    if bench.problem:
        st.container(key="in-error").error(
            literal(f"{bench.problem} Until then, this page shows the last settings that worked.")
        )
    for warning in bench.design.params.warnings():
        st.warning(literal(warning), icon=":material/warning:")


def game_page(table: TableView, **more_tabs: Callable[[Bench], None]) -> None:
    game, open_bench = table.game, arrive(table.game)
    top = st.container(gap="xxsmall")
    heading = top.container(horizontal=True, vertical_alignment="center", wrap=False)
    heading.title(game.title, anchor=False, width="stretch")
    notices = top.container(gap="xsmall")
    ahead.hurry(game.module)
    with notices, _getting_ready(Design.of(game)):  # a link's game is replayed as it is read
        bench = open_bench()
    stop_if_superseded(bench)
    attach_results(bench)  # before the Notebook shows them, and again for those that this run finds
    with notices:
        _design_line(bench)
        _notices(bench)

    tabs: dict[str, Callable[[Bench], None]] = {"play": lambda bench: play_tab(bench, table)}
    tabs |= {
        "simulate": simulate_tab,
        "experiment": experiment_tab,
        "claims": claims_tab,
        "rules": rules_tab,
        **more_tabs,
        "notebook": notebook_tab,
    }
    if (bench.scene.tab, bench.scene.section) == ("experiment", "playtests"):  # as released links have it
        bench.update(section="")
        bench.update(tab="notebook", section="playtests")
    if bench.scene.tab not in tabs:
        bench.update(tab="simulate")
    labels, opened = [name.title() for name in tabs], bench.scene.tab.title()
    drawn = control(bench.key("tab"), opened, lambda label: bench.update(tab=label.lower()), st.tabs, labels)
    containers = dict(zip(tabs, drawn, strict=True))
    sidebar(bench)
    with containers[bench.scene.tab]:
        if bench.scene.tab != "rules":
            _get_ready(bench.design)
        try:
            with in_the_page():
                tabs[bench.scene.tab](bench)
        except InputError as error:
            st.error(literal(bench.labelled(error)))
        except Exception:
            keep(bench)  # a fault of ours must not cost them their last change
            raise
    with heading:
        share_panel(bench)
    catch_up()
    attach_results(bench)
    keep(bench)
