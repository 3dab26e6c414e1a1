"""A tab's choice of sections. The choice is part of the scene, so a link restores it."""

from collections.abc import Callable, Mapping

import streamlit as st

from pages.ui.bench.bench import Bench
from pages.ui.widgets.owned import control

Sections = Mapping[str, tuple[str, Callable[[Bench], None]]]  # by name: a label, and what draws it


def choose_section(bench: Bench, labels: Mapping[str, str], current: str) -> str:
    current = current if current in labels else next(iter(labels))
    if len(labels) > 1:
        control(
            bench.key(f"{bench.scene.tab}-section"), current, lambda name: bench.update(section=name),
            st.pills, "Section", list(labels), format_func=labels.get, required=True, label_visibility="collapsed",
        )  # fmt: skip
    return current


def show_section(bench: Bench, sections: Sections, current: str) -> None:
    _, draw = sections[choose_section(bench, {name: label for name, (label, _) in sections.items()}, current)]
    draw(bench)
