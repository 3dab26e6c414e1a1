"""Compare the current design and named variants with a baseline, on the same deals."""

from functools import partial

import streamlit as st

from core.analysis.estimates import in_words, interval, number
from core.analysis.rows import estimate_columns
from core.analysis.summary import Summary, measures, recall, simulate
from core.engine.running.runner import Run, seconds_for
from core.formats.link import MAX_VARIANTS
from core.formats.record import MAX_NAME
from core.formats.sheets import write_csv
from core.markup import Markup, join, tag
from core.words import listed
from pages.ui.bench import Bench
from pages.ui.tabs.simulate import baseline_button
from pages.ui.tasks import work_on
from pages.ui.widgets import download, figure_cell, show_grid


def _draw(names: list[str], summary: Summary) -> None:
    designs, game = summary.run.designs, summary.run.designs[0].game
    metrics = measures(designs[0])

    def cell(name: str, arm: int) -> Markup:
        metric, estimate = metrics[name], summary.estimate(name, arm)
        if not arm:
            return figure_cell(estimate, metric.unit)
        difference = summary.difference(name, arm)
        words = tag("b" if difference.above(0) or difference.below(0) else "span", in_words(difference, metric))
        detail = f"{interval(estimate, metric.unit)}; difference {interval(difference, metric.unit, True)}"
        return join([f"{number(estimate.value, metric.unit)}: ", words, tag("small", detail)])

    notes = [listed(design.changes_in_words(designs[0].params if arm else None)) for arm, design in enumerate(designs)]
    headings = [
        join([name, tag("small", f"{note or 'no changes'}; {design.table_in_words}")])
        for name, note, design in zip(names, notes, designs, strict=True)
    ]
    order = dict.fromkeys([*game.headlines, *metrics])
    st.caption(
        f"{summary.games:,} games each, on the same deals, with 95% intervals. Shares differ in percentage points."
    )
    show_grid(
        ["", *headings], [[metrics[name].label, *(cell(name, arm) for arm in range(len(designs)))] for name in order]
    )

    def rows() -> bytes:
        return write_csv(
            [
                {"design": name, "games": summary.games, **estimate_columns(summary.estimates(arm))}
                for arm, name in enumerate(names)
            ]
        )

    download("Download as CSV", rows, f"{game.name}-comparison.csv")


def _variant_controls(bench: Bench) -> None:
    variants, key = bench.scene.variants, bench.key("variant-name")

    def keep() -> None:
        bench.keep_variant(st.session_state[key])
        st.session_state[key] = ""

    with st.container(horizontal=True, vertical_alignment="bottom"):
        st.text_input("Keep the current design as", max_chars=MAX_NAME, placeholder="A name", key=key, width=240)
        full = (
            f"Up to {MAX_VARIANTS} variants can be kept. Remove one first." if len(variants) >= MAX_VARIANTS else None
        )
        st.button("Keep variant", on_click=keep, disabled=bool(full), help=full)
        if variants:
            name = st.selectbox("Variant", list(variants), width=200, key=bench.key("variant"), filter_mode=None)
            st.button("Load", on_click=bench.adopt, args=(variants[name],))
            st.button(
                "Remove", on_click=lambda: bench.update(variants={n: d for n, d in variants.items() if n != name})
            )


def compare_section(bench: Bench) -> None:
    scene = bench.scene
    with st.container(horizontal=True, horizontal_alignment="distribute", vertical_alignment="center"):
        against = "your baseline" if scene.baseline else "the written rules"
        st.markdown(
            f"Did your change help? The current design, and any variants you keep, against {against}.", width="stretch"
        )
        baseline_button(bench)
    _variant_controls(bench)
    base = scene.baseline or scene.design.with_params(bench.game.params())
    run = Run((base, scene.design, *scene.variants.values()), scene.games, scene.seed)
    names = ["Baseline" if scene.baseline else "Written rules", "Current design", *scene.variants]
    seconds = 0.0 if recall(run) else seconds_for([run])
    work_on(bench, "compare", (run, names), partial(simulate, run), partial(_draw, names), "Compare", seconds)
