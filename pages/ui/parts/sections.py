"""A tab's choice of sections. The choice is part of the scene, so a link restores it."""

from collections.abc import Callable, Mapping

import streamlit as st

from pages.ui.bench.bench import Bench
from pages.ui.widgets.owned import control

Questions = Mapping[str, tuple[str, Callable[[Bench], None]]]  # by a section's name: what it asks, and what draws it


def choose_section(bench: Bench, sections: Mapping[str, str], current: str) -> str:
    """`sections` has a label for each name."""
    current = current if current in sections else next(iter(sections))
    control(
        bench.key(f"{bench.scene.tab}-section"),
        current,
        lambda name: bench.update(section=name),
        st.pills,
        "Section",
        list(sections),
        format_func=sections.__getitem__,
        required=True,
        label_visibility="collapsed",
    )
    return current


def one_at_a_time(bench: Bench, view: str, questions: Questions) -> None:
    """Folded questions, of which only the open one runs. With all of them shut, the section is the view's name."""
    opened = bench.scene.section
    with st.container(gap="xsmall"):
        for name, (question, draw) in questions.items():
            key, then = bench.key(f"question-{name}-with-{opened}"), view if name == opened else name
            with st.expander(
                f"**{question}**", name == opened, key=key, on_change=bench.update, kwargs={"section": then}
            ):
                if name == opened:
                    draw(bench)
