"""One visitor's work on one game, as their session holds it. The browser has the lasting copy: see keeper.py."""

import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from core.analysis.playtests.noted import Playtest
from core.analysis.summary import measures
from core.api import games_for
from core.engine.contract.design import Design
from core.engine.contract.game import Game
from core.engine.contract.pace import Pace
from core.engine.contract.params import Params
from core.errors import InputError
from core.formats.history import History
from core.formats.link import Scene
from core.formats.notebook import Notebook, Version
from core.formats.pairing import same_rules
from core.labels import with_labels
from pages.ui.bench.designs import BASELINE_NAME, Designs
from pages.ui.bench.playing import Playing
from pages.ui.bench.steps import Steps
from pages.ui.bench.visit import Arrival, Browser
from pages.ui.widgets.tasks import PageTask


@dataclass
class Bench:
    scene: Scene  # but for its game in progress, which `playing` has
    notebook: Notebook
    arrival: Arrival = field(default_factory=Arrival)
    browser: Browser = field(default_factory=Browser)
    playing: Playing = field(init=False)
    steps: Steps = field(init=False)
    tasks: dict[str, PageTask] = field(default_factory=dict)
    draft: dict[str, Any] | None = None  # settings that do not work together yet
    problem: str = ""  # why not
    uploads: dict[str, str | InputError] = field(default_factory=dict)  # what came of each, while that is still true
    worked: float = 0.0  # when something was last made here
    closing: str = ""  # a panel that has done its job
    pace: tuple[list[str], Pace] = field(default_factory=lambda: ([], Pace()))  # the timed games' ids, and their pace

    def __post_init__(self) -> None:
        self.playing, self.steps = Playing(self.notebook), Steps(self.notebook)

    @property
    def design(self) -> Design:
        return self.scene.design

    @property
    def designs(self) -> Designs:
        return Designs(self.notebook, self.scene)

    @property
    def game(self) -> Game:
        return self.design.game

    @property
    def history(self) -> History:
        return self.notebook.history

    @property
    def from_link(self) -> bool:
        return self.arrival.from_link

    @property
    def values(self) -> dict[str, Any]:
        """What the controls show."""
        return self.draft or self.design.params.values

    def key(self, name: str) -> str:
        return f"{self.game.name}:{name}"

    def labelled(self, message: object) -> str:
        """With settings and figures named as they are on the page."""
        labels = {name: metric.label for name, metric in measures(self.design).items()}
        labels |= {name: setting.label for name, setting in self.design.params.adjustable.items()}
        return with_labels(str(message), labels)

    def choose(self, name: str, value: Any) -> None:
        """Set a remembered control."""
        self.scene = replace(self.scene, choices=self.scene.choices | {name: value})

    def update(self, **changes: Any) -> None:
        """Change anything of the scene but its design. A tab opens at the section where it was left."""
        tab, section = self.scene.tab, self.scene.section
        if changes.get("tab", tab) != tab:
            if section or f"{tab}.section" in self.scene.choices:
                self.choose(f"{tab}.section", section)
            changes.setdefault("section", str(self.scene.choices.get(f"{changes['tab']}.section", ""))[:40])
        if changes.keys() - {"tab", "section"}:
            self.worked = time.time()
        if changes.keys() & {"tab", "section", "design"}:
            self.uploads.clear()
        self.scene = replace(self.scene, **changes)

    def load(self, scene: Scene, game_id: str = "", entry_id: str | None = None) -> None:
        self.scene, self.draft, self.problem = replace(scene, record=None), None, ""
        self.playing.load(scene, game_id, entry_id)

    def _switch(self, design: Design) -> None:
        """Work for the design before stops. Unless a number of games was typed, one is chosen that suits the bots."""
        for task in self.tasks.values():
            if design != self.design and (task.asked or not same_rules(design, self.design)):
                task.cancel()
        if self.scene.games == games_for([self.design], None) and not self.scene.choices.get("games.typed"):
            self.update(games=games_for([design], None))
        self.update(design=replace(design, pace=self.design.pace))
        self.draft, self.problem = None, ""

    def adopt(self, design: Design, step: bool = True) -> None:
        """Every change of design comes through here, so each can be undone, and each design stays in the history.
        Without `step` it is part of the change before, as one word that is typed is part of a sentence."""
        if step and design != self.design:
            self.steps.take(self.design, design)
        self._switch(design)

    def undo(self) -> None:
        self._switch(self.design if self.draft else self.steps.back(self.design))

    def redo(self) -> None:
        self._switch(self.steps.forward(self.design))

    def use(self, params: Params) -> None:
        """These settings and no others, with the bots that are seated."""
        self.adopt(self.design.with_params(params))

    def change(self, changes: Mapping[str, Any]) -> None:
        """Settings that do not work together stay on the controls, so that another control can put them right."""
        if any("." in name for name in changes):  # numbers within a setting
            changes = self.design.params.changed(changes).differences(self.design.params)
        values = self.game.params.following(self.values, changes)
        try:
            self.use(self.game.params.checked(values))
        except InputError as error:
            self.draft, self.problem = values, self.labelled(error)

    def relabel(self, design: Design) -> None:
        """A change of anything but settings, which leaves any settings that are in error on their controls."""
        draft, problem = self.draft, self.problem
        self.adopt(design)
        self.draft, self.problem = draft, problem

    def seat(self, bots: Sequence[str]) -> None:
        """With none, whichever suit the design."""
        self.relabel(self.design.by_default().seated(bots))

    def keep_version(self, name: str, note: str = "") -> Version:
        self.worked = time.time()
        return self.notebook.keep(self.design, name, note)

    def compare_with(self, name: str | None) -> None:
        """Make one of `designs` the baseline."""
        self.update(baseline=self.designs.get(name or ""))
        self.choose(BASELINE_NAME, name)

    def add_playtests(self, playtests: Mapping[str, Playtest], design: Design) -> int:
        """By ids, so that adding one twice adds it once. Returns how many were new."""
        self.worked = time.time()
        return self.notebook.add_playtests(playtests, design)
