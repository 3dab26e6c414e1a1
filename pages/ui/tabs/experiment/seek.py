"""Set targets, and get a few designs that try to meet them."""

from functools import partial
from typing import cast

import streamlit as st

from core import limits
from core.analysis.estimates import number, rounded
from core.analysis.extras import any_measure, every_measure, seconds_for_extras
from core.analysis.nudges import Nudge, sweepable
from core.analysis.seek import CONFIRMING, FINALISTS, Proposal, Sought, Target, check_seek, seek
from core.analysis.skill import SKILL_EDGE
from core.analysis.summary import simulate
from core.engine.contract.design import Design
from core.engine.contract.metrics import SHARE, Metric
from core.engine.running.runner import Run, seconds_for
from core.formats.pairing import same_rules
from core.markup import tag
from core.words import counted, sentences
from pages.ui.bench.bench import Bench
from pages.ui.tabs.experiment.asking import games_control, open_on_a_question, variable, worth_moving
from pages.ui.widgets.owned import remembered
from pages.ui.widgets.pieces import blind_spots, figure_cell, literal, show_grid
from pages.ui.widgets.tasks import urgently, work_on

_STATUS = {"met": "✓ Met", "borderline": "≈ Borderline", "unmet": "✗ Unmet"}


def _target_control(bench: Bench, metric: Metric) -> Target:
    name = f"seek.target.{metric.name}"
    if metric.unit == SHARE:
        usual = (60, 80) if metric.top else (20, 100) if metric is SKILL_EDGE.metric else (0, 5)
        low, high = remembered(bench, name, usual, st.slider, metric.label, 0, 100, format="%d%%")
        return Target(metric.name, low / 100, high / 100)
    written = Run((Design.of(bench.game).without_learners(),), min(500, limits.GAMES.most))
    typical = round(simulate(written, urgently()).estimate(metric.name).value or 5)
    above, most = (typical + 1.0, typical + 3.0), max(10.0, 4.0 * typical)
    ends = remembered(bench, name, above, st.slider, metric.label, 0.0, most, step=0.5, format="%.1f")
    return Target(metric.name, *ends)


def _proposal(bench: Bench, design: Design, place: int, proposal: Proposal) -> None:
    with st.container(border=True, gap="xsmall"):
        with st.container(horizontal=True, vertical_alignment="center", wrap=False):
            changes = sentences(proposal.design.changes_in_words(design.params)) or "Change nothing"
            st.markdown(f"**{literal(changes)}**", width="stretch")
            in_use, adopt = same_rules(proposal.design, bench.design), partial(bench.use, proposal.design.params)
            st.button("In use" if in_use else "Adopt", key=f"adopt-{place}", on_click=adopt, disabled=in_use)
        if proposal.stalls:
            stalls = rounded(proposal.stalls.value, SHARE)
            st.markdown(f":orange[{stalls} of its games stall, so it meets nothing. These figures leave them out.]")
        rows = []
        for target, estimate, status in proposal.outcomes:
            metric = any_measure(design, target.metric)
            aim = f"{number(target.low, metric.unit)} to {number(target.high, metric.unit)}"
            figure = [figure_cell(estimate, metric.unit), tag("small", counted(estimate.games, "game"))]
            rows.append(([metric.label, tag("small", f"Target: {aim}")], figure, _STATUS[status]))
        show_grid(("Figure", "On fresh deals", ""), rows)


def _free_next(bench: Bench, design: Design, movable: list[str], nudges: list[Nudge]) -> None:
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        st.markdown(
            "What would bring it closer:" if nudges else "No other single change helps much: widen a target.",
            width="content",
        )
        for place, nudge in enumerate(nudges):
            if (name := sweepable(design, nudge.changes)) and name not in movable:
                label, act = (
                    f"Let “{design.params.adjusting(name).label}” move too",
                    partial(bench.choose, "seek.movable", [*movable, name]),
                )
            else:
                label, act = f"Try the nearest with: {nudge.label}", partial(bench.use, nudge.design.params)
            st.button(literal(label), size="small", key=f"free-{place}", on_click=act)


def _draw(bench: Bench, design: Design, movable: list[str], found: Sought) -> None:
    if not found.met:
        st.warning("No design found meets every target for certain. These came nearest.")
        if found.free_next is not None:
            _free_next(bench, design, movable, found.free_next)
    for place, proposal in enumerate(found.proposals):
        _proposal(bench, design, place, proposal)
    st.caption(
        f"Played by {design.table_in_words}. Seek prefers small changes. Borderline: the figure is in range, but its "
        "95% interval is not wholly inside."
    )
    blind_spots(design)


def _starting_design(bench: Bench) -> Design:
    """While one of its proposals is in use, the last search stands, so that the others can be tried in turn."""
    task = bench.tasks.get("seek")
    proposed = [each.design for each in task.found.proposals] if task and task.found else []
    if task and any(same_rules(each, bench.design) and each.bots == bench.design.bots for each in proposed):
        assert isinstance(task.request, tuple)
        return cast(Design, task.request[0])
    return bench.design


def seek_section(bench: Bench) -> None:
    design, seed = _starting_design(bench), bench.scene.seed
    metrics, settings = every_measure(design), variable(design)
    open_on_a_question(bench, "seek")
    grid = st.grid(2, min_column_width=260, gap="medium")
    with grid.container():
        usual = list(bench.game.headlines[:2]) or list(metrics)[:1]
        names = remembered(
            bench, "seek.targets", usual, st.multiselect, "Targets", list(metrics),
            format_func=lambda name: metrics[name].label,
        )  # fmt: skip
        targets = [_target_control(bench, metrics[name]) for name in names]
    with grid.container():
        movable = remembered(
            bench, "seek.movable", worth_moving(design), st.multiselect, "Settings that may move", list(settings),
            format_func=lambda name: settings[name].label,
        )  # fmt: skip
        most = limits.SWEEP_POINTS.most
        trials = remembered(bench, "seek.trials", min(60, most), st.number_input, "Designs to try", 1, most, step=10)
        games = games_control(bench, "Games for each", "seek")
    check_seek(design, targets, movable, trials, games)
    each = seconds_for([Run((design,), games)]) + seconds_for_extras(design, names, games)
    request = (design, targets, movable, trials, games, seed)
    draw, seconds = partial(_draw, bench, design, movable), 2 + each * (trials + FINALISTS * CONFIRMING) * 1.5
    work_on(bench, "seek", request, partial(seek, *request), draw, "Seek", seconds)
