"""Keeping the design as a version, and choosing one as the baseline: the design that others are played against."""

from collections.abc import Callable

import streamlit as st

from core.engine.contract.design import Design
from core.formats.notebook import MAX_NOTE, Version, unused_name
from core.formats.pairing import on_equal_terms
from core.formats.record import MAX_NAME
from pages.ui.bench.bench import Bench
from pages.ui.bench.designs import BASELINE_NAME, IN_USE, WRITTEN
from pages.ui.widgets.owned import control
from pages.ui.widgets.pieces import literal

KEPT = "versions.kept"  # a count that names the form, so that it empties only when this tab has kept a version


def in_a_sentence(name: str) -> str:
    return name.lower() if name in (WRITTEN, IN_USE) else f"“{name}”"


def against_the_baseline(bench: Bench) -> tuple[Design, ...]:
    """The baseline, or the written rules if there is none, and then the design in use."""
    designs = bench.designs
    return on_equal_terms((designs[designs.baseline], bench.design), bench.design)


def pin(bench: Bench) -> None:
    """Make the design in use the baseline. Unless it is in the list already, it is kept as a version."""
    if not bench.designs.name_of(bench.design):
        bench.keep_version("")
    name = bench.designs.name_of(bench.design)
    bench.compare_with(name)
    if name == WRITTEN:  # "The written rules" follow a change of bots, but a pin keeps its own, to compare the bots
        bench.choose(BASELINE_NAME, "The written rules, as pinned")


def baseline_control(bench: Bench, label: str) -> None:
    designs = bench.designs
    shown = (bench.key("baseline"), designs.baseline, bench.compare_with, st.selectbox, label, list(designs))
    control(*shown, filter_mode=None)


def keep_form(bench: Bench, kept: Callable[[Version], None] = lambda version: None) -> None:
    """Once it is shown for a design it stays, with what is typed in it, whatever another tab keeps meanwhile."""
    versions, count, shown = bench.notebook.versions(), bench.scene.choices.get(KEPT), bench.key("naming")
    same = next((each for each in versions if each.design == bench.design), None)
    if same and st.session_state.get(shown) != (bench.design, count, bench.worked):
        st.caption(literal(f"You are on “{same.name}”. Change something, and you can keep another version."))
        return
    st.session_state[shown] = bench.design, count, bench.worked
    number = count + 1 if isinstance(count, int) else 1
    keys = [bench.key(f"version-{number}-{field}") for field in ("name", "note")]

    def keep() -> None:
        name, note = (st.session_state[key] for key in keys)
        if bench.scene.choices.get(KEPT) == count:  # or it is a second tap
            bench.choose(KEPT, number)
            kept(bench.keep_version(name, note))

    with st.form(bench.key("keep-version")), st.container(horizontal=True, vertical_alignment="bottom", gap="xsmall"):
        usual = unused_name("", [each.name for each in versions])
        st.text_input("Keep this design as", max_chars=MAX_NAME, placeholder=usual, key=keys[0], width=200)
        st.text_input("Why", max_chars=MAX_NOTE, placeholder="What you hope it does", key=keys[1])
        st.form_submit_button("Keep version", type="primary", on_click=keep, disabled=bool(bench.draft))
