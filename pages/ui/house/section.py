"""The top of the Rules tab: the designer's own rules, the ways to add one, and the ways to try them."""

import streamlit as st

from core.engine.clauses import drafting
from core.formats.paper import kit
from pages.ui.bench import Bench
from pages.ui.house import editing
from pages.ui.house.editing import OPEN, house, opened
from pages.ui.house.entries import entry_card
from pages.ui.house.gallery import GALLERY, added_settings, gallery
from pages.ui.play.starting import usual_record
from pages.ui.widgets import blind_spots


def _play(bench: Bench) -> None:
    if bench.play and bench.play.record.design.params != bench.design.params:
        bench.start(usual_record(bench))
    bench.update(tab="play")


def _simulate(bench: Bench) -> None:
    baseline = bench.scene.baseline or bench.design.with_params(bench.game.params())
    bench.update(tab="simulate", section="results", baseline=baseline)


def _next_steps(bench: Bench) -> None:
    design = bench.design
    against = "the baseline that you pinned" if bench.scene.baseline else "the written rules"
    with st.container(horizontal=True, gap="xsmall"):
        explained = f"Simulate it against {against}, on the same deals."
        st.button(
            "See what changes",
            icon=":material/bar_chart:",
            type="primary",
            help=explained,
            on_click=_simulate,
            args=(bench,),
        )
        st.button("Play it", icon=":material/play_arrow:", on_click=_play, args=(bench,))
        st.download_button(
            "Print it", lambda: kit(design), f"{bench.game.name}-kit.html", icon=":material/print:", on_click="ignore"
        )
    blind_spots(design)


def house_section(bench: Bench) -> None:
    params, browsing = house(bench), opened(bench) == GALLERY
    words, changed = params.vocabulary(), params != bench.game.params()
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
        fresh = drafting.first_clause(drafting.kinds_for(words, False)[0], words, False)
        st.button(
            "Write a rule",
            icon=":material/add:",
            on_click=editing.add,
            args=(bench, fresh.model_copy(update={"name": "My rule"})),
        )
    editing.refusal(bench, "add")
    if browsing:
        gallery(bench)
        return
    with st.container(width=820):
        added_settings(bench)
        for entry in params.entries:
            if not entry.written or opened(bench) == entry.rule:
                entry_card(bench, entry)
        if changed:
            _next_steps(bench)
