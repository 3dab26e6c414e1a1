"""The compiler's progress, on a page that needs many games of a design."""

import streamlit as st

from core.engine.contract.design import Design
from core.engine.running.warming import is_on_its_way, share_compiled
from pages.ui.widgets.pieces import literal

POLL_SECONDS = 1.0


def _progress(designs: tuple[Design, ...]) -> None:
    if not any(map(is_on_its_way, designs)):
        st.rerun()
    said = f"Getting {designs[-1].game.title} ready for thousands of games. This happens once. You can play meanwhile."
    st.progress(min(map(share_compiled, designs)), literal(said))


def is_ready(*designs: Design) -> bool:
    """If not, this shows how far the compiler is, and draws the page again when it is done."""
    if waiting := any(map(is_on_its_way, designs)):
        st.fragment(_progress, run_every=POLL_SECONDS)(designs)
    return not waiting
