"""What people claimed of a game, and the questions about luck and skill, which look the same."""

from collections import Counter
from collections.abc import Sequence
from functools import partial

import streamlit as st

from core import limits
from core.analysis.lab import Evidence, Experiment, Finding, Lab, run_experiments
from core.analysis.studies import claims_of, skill_questions_of, studies_of
from core.engine.contract.design import Design
from core.engine.running.runner import Run, Work, seconds_for
from pages.ui.bench.bench import Bench
from pages.ui.parts.watching import show_watchable
from pages.ui.widgets.pieces import literal
from pages.ui.widgets.tasks import work_on

GAMES = 20_000
# A claim may be bad news, so a verdict's colour says nothing of good or bad.
_BADGES = {
    "Holds": ":blue-badge[:material/check: Holds]",
    "Fails": ":violet-badge[:material/close: Fails]",
}


def _verdict(evidence: Evidence) -> str:
    return evidence.untested or evidence.verdict.capitalize()


def _evidence(bench: Bench, finding: Finding) -> None:
    asked, found = finding.experiment, finding.evidence
    words, charts = (st.container(), st.container()) if len(found.charts) != 1 else st.columns(2)
    with words:
        st.markdown(literal(found.text))
        if found.bots:
            st.caption(literal(f"{asked.method} Bots: {found.bots}."))
    if found.charts:
        with charts:
            show_watchable(bench, f"finding-{asked.id}", found.charts)


def _claim(experiment: Experiment, verdict: str) -> str:
    badge = _BADGES.get(verdict, f":gray-badge[{verdict}]")
    return f"{badge} **{literal(experiment.text)}** :gray[{experiment.whose}]"


def _scorecard(bench: Bench, findings: list[Finding]) -> None:
    """The count, then a line for each claim, which opens on its evidence."""
    counts = Counter(_verdict(finding.evidence) for finding in findings)
    order = [verdict for verdict in dict.fromkeys(["Holds", "Fails", "Unclear", *counts]) if counts[verdict]]
    st.subheader(" · ".join(f"{verdict}: {counts[verdict]}" for verdict in order), anchor=False)
    with st.container(gap="xxsmall"):
        for finding in findings:
            label, key = _claim(finding.experiment, _verdict(finding.evidence)), f"claim-{finding.experiment.id}"
            with (fold := st.expander(label, key=bench.key(key), on_change="rerun")):
                if fold.open:
                    _evidence(bench, finding)


def _answers(bench: Bench, findings: list[Finding]) -> None:
    if len(findings) > 1 and len({finding.evidence.text for finding in findings}) == 1:  # one reason for no answer
        st.markdown(literal(findings[0].evidence.text))
        return
    for finding in findings:
        with st.container(border=True, gap="xsmall"):
            st.markdown(f"**{literal(finding.experiment.text)}**")
            _evidence(bench, finding)


def _experiments(bench: Bench, name: str, experiments: Sequence[Experiment], button: str) -> None:
    design, seed = Design.seating(bench.game, bench.design.params), bench.scene.seed
    games, claimed = min(GAMES, limits.GAMES.most), any(each.whose for each in experiments)
    slow = bench.game.thinking is not None  # these seat the solver or search bots
    seconds = None if slow else seconds_for([Run((design,), games)]) * len(experiments)

    def job(work: Work) -> list[Finding]:
        return run_experiments(experiments, Lab(design, games, seed, work))

    work_on(bench, name, (design, seed), job, partial(_scorecard if claimed else _answers, bench), button, seconds)
    if name not in bench.tasks:
        lines = (_claim(each, "Not tested yet") if claimed else literal(each.text) for each in experiments)
        st.markdown("\n\n".join(lines))


def claims_section(bench: Bench) -> None:
    st.markdown("What people said about this game, tested under your settings. Open a claim to see how.")
    _experiments(bench, "claims", claims_of(bench.design), "Test the claims")


def best_play_section(bench: Bench) -> None:
    _experiments(bench, "best-play", studies_of(bench.game).best_play, "Show best play")


def skill_section(bench: Bench) -> None:
    _experiments(bench, "skill", skill_questions_of(bench.design), "Measure luck and skill")
