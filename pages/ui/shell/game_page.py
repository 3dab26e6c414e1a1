"""A game's page: its settings in the sidebar, and five tabs beside them. Only the open tab runs."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from core.engine.clauses.house import HouseParams
from core.engine.running.warming import is_on_its_way
from core.errors import InputError
from core.formats.cover import byline
from core.formats.link import WELCOME
from core.formats.paper import how_it_differs, in_brief
from core.formats.rulebook import rulebook_of
from core.words import listed
from pages.ui.bench.arrival import arrival_problems, arrive, link_menu
from pages.ui.bench.bench import Bench
from pages.ui.bench.keeper import keep
from pages.ui.bench.pacing import keep_pace
from pages.ui.bench.saving import open_arriving_file, save_prompt
from pages.ui.parts.controls import key_sliders, sidebar
from pages.ui.parts.results import attach_results
from pages.ui.parts.sections import Sections
from pages.ui.shell.share import share_panel
from pages.ui.shell.welcome.filing import take_in_reply
from pages.ui.shell.welcome.page import way_back, welcome_page
from pages.ui.table.table import TableView
from pages.ui.tabs.experiment.tab import experiment_tab
from pages.ui.tabs.notebook.tab import notebook_tab
from pages.ui.tabs.play.tab import play_tab
from pages.ui.tabs.rules.tab import rules_tab
from pages.ui.tabs.simulate.tab import simulate_tab
from pages.ui.widgets.compiling import is_ready
from pages.ui.widgets.downloads import deliver
from pages.ui.widgets.owned import catch_up, control
from pages.ui.widgets.pieces import literal
from pages.ui.widgets.presence import presence
from pages.ui.widgets.tasks import in_the_page

FITS_THE_LINE = 70  # characters, on a phone
Tabs = dict[str, Callable[[Bench], None]]  # what draws each, by its name


def _design_line(bench: Bench) -> None:
    """What the design is, and the way back from it. On a phone, Play has it only if there is something to say."""
    changed, narrow = bench.design.params != bench.game.params(), bench.browser.narrow
    if narrow and bench.scene.tab in ("write", "play") and not (changed or bench.draft or bench.from_link):
        return
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall", wrap=False, key="design-line"):
        differs = literal(in_brief(bench.design))
        cut = bench.from_link or len(how_it_differs(bench.design)) > FITS_THE_LINE
        in_full = "\n".join(f"- {literal(each)}" for each in bench.design.changes_in_words() if cut) or None
        if bench.from_link:
            resumed = " You are back where you left it." if bench.arrival.resumed else ""
            st.markdown(f":material/link: **From a link.** {differs}{resumed}", width="stretch", help=in_full)
            link_menu(bench)
        else:
            credit = f"{literal(whose)}. " if (whose := byline(bench.design)) and not (narrow and changed) else ""
            st.caption(credit + differs, width="stretch", help=in_full)
        for step, label, possible in (
            ("undo", "Undo change", bench.steps.past or bench.draft),
            ("redo", "Redo", bench.steps.future),
        ):
            icon, act = f":material/{step}:", getattr(bench, step)
            st.button(label, icon=icon, size="small", key=step, on_click=act, disabled=not possible)


def _warnings(bench: Bench) -> None:
    """These come and go as a slider moves, so they stand below the sliders, where they cannot push them about."""
    if bench.problem:
        said = f"{bench.problem} Until then, this page shows the last settings that worked."
        st.container(key="in-error").error(literal(said))
    params = bench.design.params
    under_their_rules = params.idle_warnings() if isinstance(params, HouseParams) and bench.scene.tab == "rules" else []
    for warning in params.warnings():
        if warning not in under_their_rules:
            st.warning(literal(warning), icon=":material/warning:")
    if bench.design.box.wording and (names := [f"“{each.name}”" for each in rulebook_of(bench.design).outdated]):
        st.warning(literal(f"The rule has changed beneath your words for {listed(names)}. Check them under Rules."))


def _guarded(bench: Bench, draw: Callable[[], None]) -> None:
    try:
        draw()
    except InputError as error:
        st.error(literal(bench.labelled(error)))
    except Exception:
        keep(bench)  # a fault of ours must not cost them their last change
        raise


def _tab(bench: Bench, draw: Callable[[Bench], None]) -> None:
    """What only some tabs show stands below the row of tabs, which must not move from under a second tap."""
    with st.container(gap="xsmall", key="above-the-tab"):
        if bench.browser.narrow:
            _design_line(bench)
        key_sliders(bench)
        save_prompt(bench)
        _warnings(bench)
    tab, design = bench.scene.tab, bench.design
    needs_figures = tab in ("experiment", "notebook") or (tab, bench.scene.section) == ("rules", "box")
    if needs_figures and not is_ready(design.without_learners()):
        return
    with in_the_page(bench):
        if (needs_figures or tab != "rules") and not is_on_its_way(design.without_learners()):
            keep_pace(bench)
        draw(bench)


def game_page(
    table: TableView,
    components: Sections | None = None,
    own_tabs: Callable[[Bench, Tabs], Tabs] = lambda bench, usual: usual,
) -> Bench:
    """`components` are the game's own editors, which become sections of Rules. `own_tabs` is the first to be given
    the bench, and says which tabs it has."""
    game, open_bench = table.game, arrive(table.game)
    presence()  # tasks that paused while the line was down go on
    top = st.container(gap="xxsmall")
    heading = top.container(horizontal=True, vertical_alignment="center", wrap=False)
    title = heading.empty()
    title.title(literal(st.session_state.get(f"{game.name}:title", game.title)), anchor=False, width="stretch")
    notices = top.container(gap="xsmall")
    tabs: Tabs = {
        "play": lambda bench: play_tab(bench, table),
        "simulate": simulate_tab,
        "experiment": experiment_tab,
        "rules": partial(rules_tab, components or {}),
        "notebook": notebook_tab,
    }
    with notices:
        bench = open_bench()
        tabs = own_tabs(bench, tabs)
        open_arriving_file(bench)
    if bench.scene.tab == WELCOME:
        title.empty()
        with notices:
            arrival_problems(bench)
        _guarded(bench, partial(welcome_page, bench, table))
        return bench
    if bench.scene.tab not in tabs:
        bench.update(tab="rules")
    st.session_state[bench.key("title")] = bench.design.title  # so that it does not flicker while the next run opens
    title.title(literal(bench.design.title), anchor=False, width="stretch")
    st.set_page_config(initial_sidebar_state="collapsed" if bench.scene.tab in ("write", "play") else "auto")
    attach_results(bench)  # before the Notebook shows them, and again for those that this run finds
    with notices:
        if not bench.browser.narrow:
            _design_line(bench)
        arrival_problems(bench)
        _guarded(bench, partial(take_in_reply, bench))
        way_back(bench)

    labels, opened = [name.title() for name in tabs], bench.scene.tab
    drawn = control(bench.key("tab"), opened.title(), lambda label: bench.update(tab=label.lower()), st.tabs, labels)
    sidebar(bench, bool(components))
    with dict(zip(tabs, drawn, strict=True))[opened]:
        _guarded(bench, partial(_tab, bench, tabs[opened]))
    with heading:
        share_panel(bench)
    catch_up()
    attach_results(bench)
    with notices:
        _guarded(bench, deliver)
    keep(bench)
    return bench
