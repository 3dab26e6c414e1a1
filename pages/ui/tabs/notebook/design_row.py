"""A design that is not the one in use, with the button that opens it."""

import streamlit as st

from core.engine.contract.design import Design
from core.formats.pairing import same_rules
from core.markup import join, tag
from pages.ui.bench.bench import Bench
from pages.ui.widgets.elements import show_html
from pages.ui.widgets.pieces import short_list


def design_row(bench: Bench, design: Design, key: str, detail: str) -> None:
    """It goes by the name of its version, if it has one."""
    named = [f"“{each.name}”" for each in bench.notebook.versions() if same_rules(each.design, design)]
    with st.container(horizontal=True, wrap=False):
        st.button("Open", size="small", key=key, on_click=bench.adopt, args=(design,))
        lines = named[:1] or design.changes_in_words() or ["The written rules"]
        show_html(tag("div", join([tag("small", detail), short_list(lines, 2)]), class_="design-row"))
