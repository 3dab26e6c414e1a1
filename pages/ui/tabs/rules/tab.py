"""The Rules tab: the designer's own rules, the rulebook, the game's components, and the box."""

import streamlit as st

from core.engine.clauses.house import HouseParams
from pages.ui.bench.bench import Bench
from pages.ui.parts.house.section import house_section
from pages.ui.parts.sections import Sections, show_section
from pages.ui.tabs.rules.box import box_section
from pages.ui.tabs.rules.rulebook import rulebook_section


def _rules(bench: Bench) -> None:
    if isinstance(bench.design.params, HouseParams):
        house_section(bench)
        st.subheader("The rulebook", anchor=False)
    rulebook_section(bench)


def rules_tab(components: Sections, bench: Bench) -> None:
    """Any section that it does not know stands for the first of the components."""
    section = bench.scene.section
    if section not in ("", "rules", "box", *components):
        section = next(iter(components), "")
    show_section(bench, {"rules": ("Rules", _rules), **components, "box": ("Box", box_section)}, section)
