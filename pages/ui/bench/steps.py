"""Undo and Redo. A step is the id of a design in the history, so the steps are small enough to store with each desk."""

from dataclasses import dataclass, field

from core.engine.contract.design import Design
from core.formats.notebook import Notebook, design_id

MOST_STEPS = 100


@dataclass
class Steps:
    notebook: Notebook
    past: list[str] = field(default_factory=list)
    future: list[str] = field(default_factory=list)

    def _noted(self, design: Design) -> str:
        thing = design_id(design)
        return thing if self.notebook.history.latest(thing) else self.notebook.note_design(design)

    def take(self, current: Design, new: Design) -> None:
        self.past, self.future = [*self.past, self._noted(current)][-MOST_STEPS:], []
        self.notebook.note_design(new)

    def _move(self, current: Design, source: list[str], other: list[str]) -> Design:
        if source and (design := self.notebook.design(source.pop())):
            other.append(self._noted(current))
            return design
        return current

    def back(self, current: Design) -> Design:
        return self._move(current, self.past, self.future)

    def forward(self, current: Design) -> Design:
        return self._move(current, self.future, self.past)
