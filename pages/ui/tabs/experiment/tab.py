"""The Experiment tab: did my change help, what should I try next, does skill count, and was the author right?"""

from functools import partial

import streamlit as st

from core.analysis.studies import studies_of
from pages.ui.bench.bench import Bench
from pages.ui.parts.sections import Sections, show_section
from pages.ui.tabs.experiment.claims import best_play_section, claims_section, skill_section
from pages.ui.tabs.experiment.compare import compare_section
from pages.ui.tabs.experiment.ranking import ranking_section
from pages.ui.tabs.experiment.seek import seek_section
from pages.ui.tabs.experiment.sweep import sweep_section
from pages.ui.tabs.experiment.tournament import tournament_section

_TUNING: Sections = {
    "ranking": ("What matters: which settings move the game most?", ranking_section),
    "sweep": ("Sweep: what happens across a range of values?", sweep_section),
    "seek": ("Seek: what would give me the figures that I want?", seek_section),
}
_BEST_PLAY: Sections = {"best-play": ("How would the best player play?", best_play_section)}
_STRATEGY: Sections = {
    "tournament": ("Tournament: does one way of playing beat the rest?", tournament_section),
    "skill": ("How much do the players' choices count?", skill_section),
}


def _one_at_a_time(view: str, questions: Sections, bench: Bench) -> None:
    """Folded questions, of which only the open one runs. With all of them shut, the section is the view's name."""
    opened = bench.scene.section
    with st.container(gap="xsmall"):
        for name, (question, draw) in questions.items():
            key, then = bench.key(f"question-{name}-with-{opened}"), {"section": view if name == opened else name}
            with st.expander(f"**{question}**", name == opened, key=key, on_change=bench.update, kwargs=then):
                if name == opened:
                    draw(bench)


def experiment_tab(bench: Bench) -> None:
    studies, section = studies_of(bench.game), bench.scene.section
    strategy = {**_BEST_PLAY, **_STRATEGY} if studies.best_play else _STRATEGY
    views: Sections = {
        "compare": ("Compare", compare_section),
        "tune": ("Find a change", partial(_one_at_a_time, "tune", _TUNING)),
        "strategy": (
            "Skill" if bench.browser.narrow else "Luck and skill",
            partial(_one_at_a_time, "strategy", strategy),
        ),
        "claims": ("Claims", claims_section),
    }
    offered = {"strategy": bench.game.thinking, "claims": studies.claims}
    view = "tune" if section in _TUNING else "strategy" if section in strategy else section
    show_section(bench, {name: each for name, each in views.items() if offered.get(name, True)}, view)
