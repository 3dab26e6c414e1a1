"""The Claims tab, and the questions about luck and skill, which look the same."""

from collections.abc import Sequence

import streamlit as st

from core import limits
from core.analysis.lab import Experiment, Finding, Lab, run_experiments
from core.analysis.studies import claims_of, skill_questions_of, studies_of
from core.engine.contract.design import Design
from core.engine.running.runner import Run, Work, seconds_for
from pages.ui.bench import Bench
from pages.ui.plot import show_charts
from pages.ui.tasks import work_on
from pages.ui.widgets import literal

GAMES = 20_000
_BADGES = {
    "holds": ":green-badge[:material/check: Holds]",
    "fails": ":red-badge[:material/close: Fails]",
    "unclear": ":gray-badge[:material/question_mark: Unclear]",
}


def _heading(experiment: Experiment, badge: str = "") -> None:
    whose = f" :gray[— {experiment.whose}]" if experiment.whose else ""
    st.markdown(f"{badge if experiment.whose else ''} **{literal(experiment.text)}**{whose}")


def _draw(findings: list[Finding]) -> None:
    for finding in findings:
        asked, found = finding.experiment, finding.evidence
        with st.container(border=True):
            words, charts = (st.container(), st.container()) if len(found.charts) != 1 else st.columns(2)
            with words:
                _heading(asked, f":gray-badge[{found.untested}]" if found.untested else _BADGES[found.verdict])
                st.markdown(literal(found.text))
                st.caption(literal(f"{asked.method} Bots: {found.bots or 'none'}."))
            if found.charts:
                with charts:
                    show_charts(f"finding-{asked.id}", found.charts)


def _experiments(bench: Bench, name: str, experiments: Sequence[Experiment], button: str) -> None:
    design, seed, games = (
        Design.seating(bench.game, bench.design.params),
        bench.scene.seed,
        min(GAMES, limits.GAMES.most),
    )
    slow = bench.game.thinking is not None  # these seat the solver or search bots
    seconds = None if slow else seconds_for([Run((design,), games)]) * len(experiments)

    def job(work: Work) -> list[Finding]:
        return run_experiments(experiments, Lab(design, games, seed, work))

    work_on(bench, name, (design, seed), job, _draw, button, seconds)
    if name not in bench.tasks:
        for experiment in experiments:
            _heading(experiment, ":gray-badge[Not tested yet]")


def claims_tab(bench: Bench) -> None:
    st.markdown(
        "What people said about this game, tested under your settings. What counts as holding is Playbench's "
        "choice, stated for each."
    )
    _experiments(bench, "claims", claims_of(bench.design), "Test the claims")


def skill_section(bench: Bench) -> None:
    if best_play := studies_of(bench.game).best_play:
        st.markdown("How would the best player play, under your settings?")
        _experiments(bench, "best-play", best_play, "Show best play")
    st.markdown("How much do the players' choices count, under your settings?")
    _experiments(bench, "skill", skill_questions_of(bench.design), "Measure luck and skill")
