"""The gallery of ideas, and those among them that are settings once they have been added."""

import streamlit as st

from core.engine.clauses.ideas import Idea
from core.words import sentences
from pages.ui.bench.bench import Bench
from pages.ui.parts.controls import components_button, is_notation, setting_control
from pages.ui.parts.house import editing
from pages.ui.parts.house.editing import OPEN, house, opened
from pages.ui.parts.house.entries import edit_button, heading

GALLERY = "gallery"


def _add(bench: Bench, idea: Idea) -> None:
    if editing.attempt(bench, idea.id, lambda: idea.changes(house(bench))):
        bench.choose(OPEN, "")


def gallery(bench: Bench) -> None:
    grid = st.grid(3, min_column_width=270)
    for idea in bench.game.ideas:
        with grid.container(border=True, gap="xsmall", height="stretch"):
            heading(idea.title, idea.why)
            added = idea.is_in(house(bench))
            label, icon = ("Added", "check") if added else ("Add", "add")
            st.button(
                label,
                icon=f":material/{icon}:",
                size="small",
                key=f"idea-{idea.id}",
                disabled=added,
                on_click=_add,
                args=(bench, idea),
            )
            editing.refusal(bench, idea.id)


def _settings_card(bench: Bench, idea: Idea) -> None:
    params, usual = house(bench), bench.game.params()
    undoing = {name: usual.value(name) for name in idea.changes(params)}
    with st.container(border=True, gap="xsmall"):
        changes = bench.design.changes_in_words(
            params.model_copy(update={name: getattr(usual, name) for name in undoing})
        )
        heading(idea.title, f"{sentences(changes) or 'As written'}.")
        with st.container(horizontal=True, gap="xsmall"):
            is_open = edit_button(bench, idea.id, bench.key(idea.id))

            def remove() -> None:
                if editing.attempt(bench, f"added {idea.id}", lambda: undoing):
                    bench.choose(OPEN, "")

            st.button("Remove", icon=":material/delete:", size="small", key=f"remove-{idea.id}", on_click=remove)
        editing.refusal(bench, f"added {idea.id}")
        settings = [params.settings().get(name) for name in undoing] if is_open else []
        for setting in filter(None, settings):
            if not is_notation(setting):
                setting_control(bench, setting, "idea")
        if any(not setting or is_notation(setting) for setting in settings):
            components_button(bench, idea.id)


def added_settings(bench: Bench) -> None:
    for idea in bench.game.ideas:
        if not (idea.clauses or idea.cards) and (opened(bench) == idea.id or idea.is_in(house(bench))):
            _settings_card(bench, idea)
