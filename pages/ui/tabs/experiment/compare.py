"""Compare the current design and named variants with a baseline, on the same deals."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial

import streamlit as st

from core.analysis.differences import Difference, differences, telling
from core.analysis.estimates import in_words, interval, number
from core.analysis.extras import compare_extra, extras_among, extras_of, seconds_for_extras
from core.analysis.rows import estimate_columns
from core.analysis.summary import Summary, headlines_of, recall, simulate
from core.engine.contract.design import Design
from core.engine.running.runner import Run, Work, seconds_for
from core.formats.link import MAX_VARIANTS
from core.formats.paper import FEW_CHANGES
from core.formats.record import MAX_NAME
from core.formats.sheets import write_csv
from core.markup import Markup, join, tag
from core.words import counted, listed, sentences
from pages.ui.bench.bench import Bench
from pages.ui.parts.baseline import baseline_button, changes_from
from pages.ui.widgets.elements import show_html
from pages.ui.widgets.owned import remembered
from pages.ui.widgets.pieces import blind_spots, download, figure_cell, literal, short_list, show_grid
from pages.ui.widgets.tasks import work_on


@dataclass(frozen=True)
class _Comparison:
    summary: Summary
    extras: Mapping[int, Sequence[Difference]]  # by design, but for the first


def _compared(run: Run, also: Sequence[str], work: Work) -> _Comparison:
    extras = extras_among(run.designs, also)
    steps, found = 1 + len(extras) * (len(run.designs) - 1), dict[int, list[Difference]]()
    summary = simulate(run, replace(work.part(0, steps), show=lambda partial: work.show(_Comparison(partial, {}))))
    for arm, design in enumerate(run.designs[1:], 1):
        for place, extra in enumerate(extras):
            part = work.part(1 + (arm - 1) * len(extras) + place, steps)
            figures = compare_extra(extra, run.designs[0], design, run.games, run.seed, part)
            found.setdefault(arm, []).append(Difference(extra.metric, *figures))
    return _Comparison(summary, found)


def _line(difference: Difference) -> Markup:
    metric = difference.metric
    before, after = (number(each.value, metric.unit) for each in (difference.before, difference.after))
    doubt = f"{interval(difference.change, metric.unit, True)}; {counted(difference.change.games, 'game')}"
    said = [in_words(difference.change, metric).capitalize(), tag("small", doubt)]
    return tag("li", tag("span", metric.label), tag("b", f"{before} → {after}"), tag("span", said))


def _card(name: str, comparison: _Comparison, arm: int) -> None:
    """What changed in the design, then what that changed in the game."""
    summary, design = comparison.summary, comparison.summary.run.designs[arm]
    told = [*telling(summary, arm), *comparison.extras.get(arm, ())]
    names = {each.metric.name for each in told}
    same = [design.metric(metric).label.lower() for metric in headlines_of(summary) if metric not in names]
    with st.container(border=True, gap="xsmall"):
        changes = changes_from(summary.run.designs[0], design)
        if len(changes) > FEW_CHANGES:
            st.markdown(f"**{literal(name)}.** {len(changes)} changes:")
            show_html(short_list(changes, FEW_CHANGES))
        else:
            st.markdown(f"**{literal(name)}.** {literal(sentences(changes) or 'Nothing is changed')}.")
        if told:
            show_html(tag("ul", map(_line, told), class_="figures-table differences"))
        if same:
            st.caption(literal(f"No clear change in {listed(same, 'or')}."))
        blind_spots(design)


def _every_figure(names: Sequence[str], summary: Summary) -> None:
    columns = [{each.metric: each for each in differences(summary, arm)} for arm in range(1, len(names))]
    rows = []
    for metric in dict.fromkeys(metric for column in columns for metric in column):
        cells = [
            join([number(each.after.value, metric.unit), tag("small", in_words(each.change, metric))]) if each else "–"
            for each in (column.get(metric) for column in columns)
        ]
        rows.append([metric.label, figure_cell(summary.estimate(metric.name), metric.unit), *cells])
    show_grid(["", *names], rows)

    def as_csv() -> bytes:
        figures = (estimate_columns(summary.estimates(arm)) for arm in range(len(names)))
        return write_csv(
            [{"design": n, "games": summary.games, **each} for n, each in zip(names, figures, strict=True)]
        )

    download("Download as CSV", as_csv, f"{summary.run.designs[0].game.name}-comparison.csv")


def _draw(key: str, names: Sequence[str], comparison: _Comparison) -> None:
    for arm, name in enumerate(names[1:], 1):
        _card(name, comparison, arm)
    base = comparison.summary.run.designs[0]
    st.caption(literal(f"On the same deals, with {base.table_in_words}. Small figures are each change's 95% interval."))
    with (fold := st.expander("Every figure", key=f"{key}-figures", on_change="rerun")):
        if fold.open:
            _every_figure(names, comparison.summary)


def show_comparison(bench: Bench, name: str, designs: Mapping[str, Design] | Sequence[tuple[str, Design]]) -> None:
    """Each of the named designs against the first. `name` tells this comparison from others."""
    names, tables = zip(*(designs.items() if isinstance(designs, Mapping) else designs), strict=True)
    run, place = Run(tables, bench.scene.games, bench.scene.seed), st.container()
    offered = {metric: extra.metric.label for design in tables for metric, extra in extras_of(design).items()}
    also: list[str] = []
    if offered:
        also = remembered(
            bench, f"{name}.also", also, st.pills, "Also measure, which takes longer", list(offered),
            selection_mode="multi", format_func=offered.__getitem__,
        )  # fmt: skip
    seconds = (0.0 if recall(run) else seconds_for([run])) + sum(
        2 * seconds_for_extras(design, also, run.games) for design in tables[1:]
    )
    with place:
        draw = partial(_draw, bench.key(name), names)
        work_on(bench, name, (run, names, also), partial(_compared, run, also), draw, "Compare", seconds)


def _variant_controls(bench: Bench) -> None:
    variants, key = bench.scene.variants, bench.key("variant-name")

    def keep() -> None:
        bench.keep_variant(st.session_state[key])
        st.session_state[key] = ""

    with st.container(horizontal=True, vertical_alignment="bottom"):
        st.text_input("Keep the current design as", max_chars=MAX_NAME, placeholder="A name", key=key, width=220)
        full = (
            f"Up to {MAX_VARIANTS} variants can be kept. Remove one first." if len(variants) >= MAX_VARIANTS else None
        )
        st.button("Keep variant", on_click=keep, disabled=bool(full), help=full)
        if variants:
            name = st.selectbox("Variant", list(variants), width=180, key=bench.key("variant"), filter_mode=None)
            st.button("Load", on_click=bench.adopt, args=(variants[name],))
            st.button(
                "Remove", on_click=lambda: bench.update(variants={n: d for n, d in variants.items() if n != name})
            )


def compare_section(bench: Bench) -> None:
    scene = bench.scene
    base = scene.baseline or scene.design.with_params(bench.game.params())
    is_new = scene.design not in (base, *scene.variants.values())
    others = [*[("Your design", scene.design)] * is_new, *scene.variants.items()]
    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        against = "your baseline" if scene.baseline else "the written rules"
        asked = (
            f"What your changes do, against {against}." if others else f"Change a setting, to see it against {against}."
        )
        st.markdown(asked, width="stretch")
        baseline_button(bench)
    with st.container():
        if others:
            show_comparison(bench, "compare", [("Baseline" if scene.baseline else "Written rules", base), *others])
    _variant_controls(bench)
