"""Results and check-ups join the versions that they were found for."""

from core.analysis.checkup.examination import recall_checkup
from core.analysis.checkup.results import Checkup
from core.analysis.studies import studies_of
from core.engine.contract.design import Design
from core.formats.link import Scene
from core.formats.notebook import CHECKUP
from core.formats.results import IN_WORDS
from core.words import counted
from pages.ui.bench.bench import Bench


def has_checkup(design: Design) -> bool:
    return studies_of(design.game).checks is not None


def attach_checkup(bench: Bench, design: Design, found: Checkup) -> None:
    """One that has had learners is not given up for one that has not."""
    kept = bench.notebook.checkup(design)
    summary = f"{counted(len(found.problems), 'problem')} among {found.tables_in_words}."
    lines = [summary, *(each.text for each in found.problems)]
    if found.guesses_tried and (not kept or (found.learners == "played" and found.seed == kept.scene.seed)):
        scene = Scene(design, bench.scene.games, found.seed)
        bench.notebook.attach(scene, CHECKUP, lines if found.problems else [found.clean_bill])


def attach_results(bench: Bench) -> None:
    """A result waits in the session until its design is kept as a version."""
    kept = {version.design.params for version in bench.notebook.versions()}
    for name, task in bench.tasks.items():
        whole = task.found and not (task.running or task.cancelled or task.error)
        if name in IN_WORDS and whole and task.scene and task.scene.design.params in kept:
            title, *lines = IN_WORDS[name](task.scene, task.found)
            bench.notebook.attach(task.scene, title, lines)
            task.scene = None
    if bench.design.params in kept and (found := recall_checkup(bench.design, bench.scene.seed)):
        attach_checkup(bench, bench.design, found)
