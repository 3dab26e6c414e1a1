"""The Experiment tab: did my change help, what should I try next, and does skill count?"""

from core.analysis.studies import studies_of
from pages.ui.bench.bench import Bench
from pages.ui.parts.claims import best_play_section, skill_section
from pages.ui.parts.sections import Questions, choose_section, one_at_a_time
from pages.ui.tabs.experiment.compare import compare_section
from pages.ui.tabs.experiment.ranking import ranking_section
from pages.ui.tabs.experiment.seek import seek_section
from pages.ui.tabs.experiment.sweep import sweep_section
from pages.ui.tabs.experiment.tournament import tournament_section

_VIEWS = {"compare": "Compare", "tune": "Find a change", "strategy": "Luck and skill"}
_QUESTIONS: dict[str, Questions] = {
    "tune": {
        "ranking": ("What matters: which settings move the game most?", ranking_section),
        "sweep": ("Sweep: what happens across a range of values?", sweep_section),
        "seek": ("Seek: what would give me the figures that I want?", seek_section),
    },
    "strategy": {
        "best-play": ("How would the best player play?", best_play_section),
        "tournament": ("Tournament: does one way of playing beat the rest?", tournament_section),
        "skill": ("How much do the players' choices count?", skill_section),
    },
}


def experiment_tab(bench: Bench) -> None:
    section = bench.scene.section
    view = next((view for view, questions in _QUESTIONS.items() if section in questions), section)
    offered = {name: label for name, label in _VIEWS.items() if bench.game.thinking or name != "strategy"}
    if (view := choose_section(bench, offered, view)) == "compare":
        compare_section(bench)
    else:
        solved = bool(studies_of(bench.game).best_play)
        one_at_a_time(
            bench, view, {name: each for name, each in _QUESTIONS[view].items() if solved or name != "best-play"}
        )
