"""A tab's choice of sections. The choice is part of the scene, so a link restores it."""

from collections.abc import Mapping

import streamlit as st

from pages.ui.bench import Bench
from pages.ui.owned import control


def choose_section(bench: Bench, sections: Mapping[str, str]) -> str:
    """`sections` has a label for each name."""
    current = bench.scene.section if bench.scene.section in sections else next(iter(sections))
    if len(sections) > 1:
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
