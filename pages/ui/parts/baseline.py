"""The design that others are played against."""

import streamlit as st

from core.engine.contract.design import Design
from core.formats.paper import FEW_CHANGES
from core.words import sentences
from pages.ui.bench.bench import Bench
from pages.ui.widgets.pieces import literal


def changes_from(base: Design, design: Design) -> list[str]:
    """In the settings, and in who plays."""
    seats = min(len(base.bots), len(design.bots))
    reseated = base.bots[:seats] != design.bots[:seats]
    bots = f"Played by {design.table_in_words} (not {base.table_in_words})"
    return [*design.changes_in_words(base.params), *[bots] * reseated]


def baseline_button(bench: Bench) -> None:
    pin, unpin = ("Pin", "Unpin") if bench.browser.narrow else ("Pin as baseline", "Unpin the baseline")
    if bench.scene.baseline:
        st.button(unpin, icon=":material/keep_off:", size="small", on_click=lambda: bench.update(baseline=None))
    else:
        st.button(
            pin,
            icon=":material/keep:",
            size="small",
            help="Then every change is played against these settings, on the same deals.",
            on_click=lambda: bench.update(baseline=bench.design),
        )


def baseline_caption(bench: Bench) -> None:
    if baseline := bench.scene.baseline:
        changes = changes_from(baseline, bench.design)
        if len(changes) > FEW_CHANGES:
            in_full = "\n".join(f"- {literal(each)}" for each in changes)
            st.caption(f"Against the baseline: {len(changes)} changes.", help=in_full, width="content")
        else:
            said = f"Against the baseline: {sentences(changes)}." if changes else "Pinned. Now move a slider."
            st.caption(literal(said))
