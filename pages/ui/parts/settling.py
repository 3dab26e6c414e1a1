"""Figures that need learners: a first look by the usual bots at once, and then the real ones."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

from core.engine.contract.design import Design
from core.engine.running.runner import Work
from pages.ui.bench.bench import Bench
from pages.ui.widgets.tasks import settling, urgently

T = TypeVar("T")
FIRST_LOOK = "A first look, by bots that do not know your rules. Learners are practising…"


def measured(bench: Bench, name: str, measure: Callable[[Design, int, Work], T]) -> tuple[T, bool]:
    """What `measure` finds for the design, and whether that is only the first look."""
    design, seed = bench.design, bench.scene.seed
    if design.learns:
        task = settling(bench, name, (design, seed), partial(measure, design, seed))
        if not (task.shown[0] or task.error):
            return task.found, False
    return measure(design.without_learners(), seed, urgently()), design.learns
