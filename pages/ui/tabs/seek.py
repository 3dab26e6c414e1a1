"""Set targets, and get a few designs that try to meet them."""

from functools import partial

import streamlit as st

from core import limits
from core.analysis.estimates import number
from core.analysis.seek import CONFIRMING, FINALISTS, Proposal, Target, check_seek, seek
from core.analysis.summary import measure, measures, simulate
from core.engine.contract.design import Design
from core.engine.contract.metrics import SHARE, Metric
from core.engine.running.runner import Run, seconds_for
from core.words import listed
from pages.ui.bench import Bench
from pages.ui.owned import remembered
from pages.ui.tabs.sweep import games_control
from pages.ui.tasks import urgently, work_on
from pages.ui.widgets import figure_cell, literal, show_grid

_STATUS = {"met": "✓ Met", "borderline": "≈ Borderline", "unmet": "✗ Unmet"}


def _target_control(bench: Bench, metric: Metric) -> Target:
    name = f"seek.target.{metric.name}"
    if metric.unit == SHARE:
        usual = (60, 80) if metric.top else (0, 5)
        low, high = remembered(bench, name, usual, st.slider, metric.label, 0, 100, format="%d%%")
        return Target(metric.name, low / 100, high / 100)
    written = Run((Design.of(bench.game),), min(500, limits.GAMES.most))
    typical = round(simulate(written, urgently()).estimate(metric.name).value or 5)
    above, most = (typical + 1.0, typical + 3.0), max(10.0, 4.0 * typical)
    ends = remembered(bench, name, above, st.slider, metric.label, 0.0, most, step=0.5, format="%.1f")
    return Target(metric.name, *ends)


def _draw(bench: Bench, design: Design, proposals: list[Proposal]) -> None:
    if not any(all(status == "met" for *_, status in proposal.outcomes) for proposal in proposals):
        st.warning("No design found meets every target for certain. These came nearest.")
    for place, proposal in enumerate(proposals):
        with st.container(border=True):
            with st.container(horizontal=True, vertical_alignment="center"):
                changes = listed(proposal.design.changes_in_words(design.params)) or "Change nothing"
                st.markdown(f"**{literal(changes)}**", width="stretch")
                own = proposal.design.params.differences(design.params)
                st.button("Adopt", key=f"adopt-{place}", on_click=bench.change, args=(own,))
            rows = []
            for target, estimate, status in proposal.outcomes:
                metric = measure(design, target.metric)
                aim = f"{number(target.low, metric.unit)} to {number(target.high, metric.unit)}"
                rows.append(
                    (metric.label, aim, figure_cell(estimate, metric.unit), f"{estimate.games:,}", _STATUS[status])
                )
            show_grid(("Figure", "Target", "On fresh deals", "Games", ""), rows)
    st.caption("Borderline: the figure is in range, but its 95% interval is not wholly inside.")


def seek_section(bench: Bench) -> None:
    design, seed, metrics = bench.design, bench.scene.seed, measures(bench.design)
    settings = {name: setting for name, setting in design.params.settings().items() if setting.options}
    st.markdown("Say what you want, and what may change. Seek prefers small changes, and checks each on fresh deals.")
    grid = st.grid(2, min_column_width=260, gap="medium")
    with grid.container():
        names = remembered(
            bench, "seek.targets", list(bench.game.headlines[:2]), st.multiselect, "Targets", list(metrics),
            format_func=lambda name: metrics[name].label,
        )  # fmt: skip
        targets = [_target_control(bench, metrics[name]) for name in names]
    with grid.container():
        usual = [name for name, setting in settings.items() if setting.key and setting.numeric]
        movable = remembered(
            bench, "seek.movable", usual, st.multiselect, "Settings that may move", list(settings),
            format_func=lambda name: settings[name].label,
        )  # fmt: skip
        most = limits.SWEEP_POINTS.most
        trials = remembered(bench, "seek.trials", min(60, most), st.number_input, "Designs to try", 1, most, step=10)
        games = games_control(bench, "Games for each", "seek")
    check_seek(design, targets, movable, trials, games)
    seconds = 2 + seconds_for([Run((design,), games)]) * (trials + FINALISTS * CONFIRMING) * 1.5
    request = (design, targets, movable, trials, games, seed)
    work_on(bench, "seek", request, partial(seek, *request), partial(_draw, bench, design), "Seek", seconds)
