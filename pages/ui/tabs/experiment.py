"""The Experiment tab: did my change help, and what should I try next?"""

from pages.ui.bench import Bench
from pages.ui.tabs.claims import skill_section
from pages.ui.tabs.compare import compare_section
from pages.ui.tabs.playtests import playtests_section
from pages.ui.tabs.sections import choose_section
from pages.ui.tabs.seek import seek_section
from pages.ui.tabs.sweep import ranking_section, sweep_section
from pages.ui.tabs.tournament import tournament_section

_SECTIONS = {
    "compare": ("Compare", compare_section),
    "sweep": ("Sweep", sweep_section),
    "ranking": ("What matters", ranking_section),
    "seek": ("Seek", seek_section),
    "tournament": ("Tournament", tournament_section),
    "skill": ("Luck and skill", skill_section),
    "playtests": ("Real playtests", playtests_section),
}
_NEED_A_WINNER = ("tournament", "skill")


def experiment_tab(bench: Bench) -> None:
    offered = {
        name: label for name, (label, _) in _SECTIONS.items() if bench.game.thinking or name not in _NEED_A_WINNER
    }
    _SECTIONS[choose_section(bench, offered)][1](bench)
