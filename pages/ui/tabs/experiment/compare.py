"""Compare any of the designs with one of them, on the same deals and with the same players."""

from collections.abc import Sequence
from functools import partial

import streamlit as st

from core.analysis.comparison import Compared, compared
from core.analysis.differences import Difference, telling
from core.analysis.estimates import in_words, interval, number
from core.analysis.extras import extras_of, seconds_for_extras
from core.analysis.rows import estimate_columns
from core.analysis.summary import Summary, headlines_of, recall
from core.engine.contract.design import Design
from core.engine.running.runner import Run, seconds_for
from core.formats.link import MAX_VARIANTS
from core.formats.pairing import changes_from, on_equal_terms
from core.formats.paper import FEW_CHANGES
from core.formats.sheets import write_csv
from core.markup import Markup, tag
from core.words import counted, listed, sentences
from pages.ui.bench.bench import Bench
from pages.ui.bench.designs import IN_USE, WITHOUT_MINE, WRITTEN
from pages.ui.parts.figures import every_figure
from pages.ui.parts.versions import baseline_control, in_a_sentence, keep_form
from pages.ui.widgets.elements import show_html
from pages.ui.widgets.owned import control, remembered
from pages.ui.widgets.pieces import blind_spots, download, literal, short_list
from pages.ui.widgets.tasks import work_on


def _line(difference: Difference) -> Markup:
    metric = difference.metric
    before, after = (number(each.value, metric.unit) for each in (difference.before, difference.after))
    doubt = f"{interval(difference.change, metric.unit, True)}; {counted(difference.change.games, 'game')}"
    said = [in_words(difference.change, metric).capitalize(), tag("small", doubt)]
    return tag("li", tag("span", metric.label), tag("b", f"{before} → {after}"), tag("span", said))


def _card(bench: Bench, name: str, comparison: Compared, arm: int) -> None:
    """What changed in the design, then what that changed in the game."""
    summary, design = comparison.summary, comparison.summary.run.designs[arm]
    told = [*telling(summary, arm), *comparison.extras.get(arm, ())]
    names = {each.metric.name for each in told}
    same = [design.metric(metric).label.lower() for metric in headlines_of(summary) if metric not in names]
    with st.container(border=True, gap="xsmall"):
        changes = changes_from(summary.run.designs[0], design)
        many = len(changes) > FEW_CHANGES
        said = f"{len(changes)} changes:" if many else f"{sentences(changes) or 'Nothing is changed'}."
        with st.container(horizontal=True, vertical_alignment="center", wrap=False):
            st.markdown(f"**{literal(name)}.** {literal(said)}", width="stretch")
            if design != bench.design and name != IN_USE:
                st.button("Open", size="small", key=f"open-compared-{arm}", on_click=bench.adopt, args=(design,))
        if many:
            show_html(short_list(changes, FEW_CHANGES))
        if told:
            show_html(tag("ul", map(_line, told), class_="figures-grid differences"))
        if same:
            st.caption(literal(f"No clear change in {listed(same, 'or')}."))


def _as_csv(names: Sequence[str], summary: Summary) -> bytes:
    figures = (estimate_columns(summary.estimates(arm)) for arm in range(len(names)))
    return write_csv([{"design": n, "games": summary.games, **each} for n, each in zip(names, figures, strict=True)])


def _draw(bench: Bench, comparison: Compared) -> None:
    names = comparison.names
    for arm, name in enumerate(names[1:], 1):
        _card(bench, name, comparison, arm)
    base = comparison.summary.run.designs[0]
    st.caption(literal(f"On the same deals, with {base.table_in_words}. Small figures are each change's 95% interval."))
    blind_spots(*comparison.summary.run.designs)
    with (fold := st.expander("Every figure", key=bench.key("compare-figures"), on_change="rerun")):
        if fold.open:
            every_figure(names, comparison.summary)
            download("Download as CSV", partial(_as_csv, names, comparison.summary), f"{base.game.name}-comparison.csv")


def _show(bench: Bench, names: Sequence[str], designs: Sequence[Design]) -> None:
    """Each of the designs against the first."""
    run, place = Run(on_equal_terms(designs, bench.design), bench.scene.games, bench.scene.seed), st.container()
    offered = {metric: extra.metric.label for design in run.designs for metric, extra in extras_of(design).items()}
    also: list[str] = []
    if offered:
        also = remembered(
            bench, "compare.also", also, st.pills, "Also measure, which takes longer", list(offered),
            selection_mode="multi", format_func=offered.__getitem__,
        )  # fmt: skip
    seconds = (0.0 if recall(run) else seconds_for([run])) + sum(
        2 * seconds_for_extras(design, also, run.games) for design in run.designs[1:]
    )
    with place:
        job, draw = partial(compared, run, also, names=names), partial(_draw, bench)
        work_on(bench, "compare", (run, names, also), job, draw, "Compare", seconds)


def _choose(bench: Bench, names: Sequence[str]) -> None:
    designs = bench.designs
    bench.choose(WITHOUT_MINE, IN_USE not in names)
    bench.update(variants=dict([(name, designs[name]) for name in names if name in designs][-MAX_VARIANTS:]))


def compare_section(bench: Bench) -> None:
    designs = bench.designs
    chosen = designs.variants if bench.scene.choices.get(WITHOUT_MINE) else [IN_USE, *designs.variants]
    with st.container(horizontal=True, gap="xsmall", key="compared"):
        control(
            bench.key("compared"), chosen, partial(_choose, bench), st.multiselect, "Compare", [IN_USE, *designs],
            max_selections=MAX_VARIANTS + 1, placeholder="Choose a design", filter_mode=None,
        )  # fmt: skip
        baseline_control(bench, "With")
    base, named = designs[designs.baseline], {IN_USE: bench.design, **designs}
    # A design that is chosen twice has one card, under its own name.
    others = {named[name]: name for name in chosen if named[name] != base}
    with st.container():
        if others:
            _show(bench, [designs.baseline, *others.values()], [base, *others])
        elif chosen:
            st.markdown(literal(f"Change a setting, to see it against {in_a_sentence(designs.baseline)}."))
    with st.container():
        if bench.design != designs[WRITTEN]:
            keep_form(bench, lambda version: _choose(bench, [*chosen, version.name]))
