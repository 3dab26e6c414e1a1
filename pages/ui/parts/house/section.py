"""The top of the Rules tab: the designer's own rules, the ways to add one, and the ways to try them."""

import streamlit as st

from core.engine.clauses import drafting
from core.formats.kit import kit
from pages.ui.bench.bench import Bench
from pages.ui.bench.designs import WRITTEN
from pages.ui.parts.house import editing
from pages.ui.parts.house.editing import OPEN, house, opened
from pages.ui.parts.house.entries import entry_card
from pages.ui.parts.house.extras import extras
from pages.ui.parts.house.gallery import GALLERY, added_settings, gallery
from pages.ui.widgets.pieces import blind_spots, download


def _play(bench: Bench) -> None:
    bench.playing.restart(bench.design)
    bench.update(tab="play")


def _simulate(bench: Bench) -> None:
    if not bench.scene.baseline:
        bench.compare_with(WRITTEN)
    bench.update(tab="simulate", section="results")


def next_steps(bench: Bench) -> None:
    design = bench.design
    against = "the baseline that you pinned" if bench.scene.baseline else "the written rules"
    simulated = tuple(clause for clause in house(bench).clauses if clause.simulated)
    with st.container(horizontal=True, gap="xsmall"):
        if design.params.model_copy(update={"clauses": simulated}) != bench.game.params():
            st.button(
                "See what changes",
                icon=":material/bar_chart:",
                type="primary",
                help=f"Simulate it against {against}, on the same deals.",
                on_click=_simulate,
                args=(bench,),
            )
        st.button("Play it", icon=":material/play_arrow:", on_click=_play, args=(bench,))
        download("Print it", lambda: kit(bench.design), f"{bench.game.name}-kit.html", icon=":material/print:")


def _write_button(bench: Bench, label: str) -> None:
    words = house(bench).vocabulary()
    fresh = drafting.first_clause(drafting.kinds_for(words, False)[0], words, False)
    named = fresh.model_copy(update={"name": "My rule"})
    st.button(label, icon=":material/add:", on_click=editing.add, args=(bench, named))


def house_section(bench: Bench) -> None:
    """The button that adds a rule stands where the rule will appear, so that it never opens out of sight."""
    params, browsing = house(bench), opened(bench) == GALLERY
    changed, listing = params != bench.game.params(), bool(params.clauses) and not browsing
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        st.subheader("Your rules", anchor=False, width="content")
        if bench.game.ideas:
            st.button(
                "Close the ideas" if browsing else "Browse ideas",
                icon=":material/lightbulb:",
                type="secondary" if changed or browsing else "primary",
                on_click=bench.choose,
                args=(OPEN, "" if browsing else GALLERY),
            )
        if not listing:
            _write_button(bench, "Write a rule")
    if not listing:
        editing.refusal(bench, "add")
    if browsing:
        gallery(bench)
        return
    with st.container(width=820):
        for entry in params.entries:
            if not entry.held:
                entry_card(bench, entry)
        if listing:
            _write_button(bench, "Write another rule")
            editing.refusal(bench, "add")
        extras(bench)
        added_settings(bench)
        for entry in params.entries:
            if entry.held and (not entry.written or opened(bench) == entry.rule):
                entry_card(bench, entry)
        if changed:
            next_steps(bench)
            blind_spots(bench.design)
