"""One visitor's work on one game, as their session holds it. The browser has the lasting copy: see keeper.py."""

import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any

from core.analysis.checkup.results import Checkup
from core.analysis.playtests.noted import Playtest
from core.analysis.summary import measures
from core.api import games_for
from core.engine.contract.design import Design
from core.engine.contract.game import Game
from core.engine.contract.params import Params
from core.engine.running.runner import Run
from core.errors import InputError
from core.formats.history import History
from core.formats.link import MAX_VARIANTS, Scene
from core.formats.notebook import Notebook, Version, design_id, unused_name
from core.labels import with_labels
from pages.ui.bench.playing import Playing
from pages.ui.widgets.background import Follower

if TYPE_CHECKING:
    from pages.ui.widgets.tasks import Drawn

UNDO_STEPS = 100


@dataclass
class Arrival:
    """How the visitor came."""

    query: list[tuple[str, str]] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)
    from_link: bool = False
    resumed: bool = False  # they had been on this link before, in this tab
    tab: str = ""  # that the address names, and nothing else, as the home page's links do


@dataclass
class Browser:
    """What the visitor's browser has told of itself."""

    address: str = "http://localhost:8501"  # of the app
    narrow: bool = False  # the sidebar covers the page
    trouble: str = ""  # with its storage: "full" or "blocked"
    heard: int = 0  # the number of its last message


@dataclass
class Bench:
    scene: Scene  # but for its game in progress, which is `play`
    notebook: Notebook
    arrival: Arrival = field(default_factory=Arrival)
    browser: Browser = field(default_factory=Browser)
    playing: Playing = field(init=False)
    past: list[str] = field(default_factory=list)  # the ids of the designs that Undo goes back through
    future: list[str] = field(default_factory=list)
    draft: dict[str, Any] | None = None  # settings that do not work together yet
    problem: str = ""  # why not
    worked: float = 0.0  # when something was last made here
    notice: str = ""
    tasks: dict[str, "Drawn"] = field(default_factory=dict)
    followers: dict[str, Follower] = field(default_factory=dict)
    checkup: Checkup | None = None  # the last that was shown
    strong_asked: object = None  # the check-up to which a click added strong play
    uploads: dict[str, str | InputError] = field(default_factory=dict)  # what came of each
    prompting: bool = False  # to save a file
    prompt_at: int = 1  # things that are in no file
    closing: str = ""  # a panel that has done its job

    def __post_init__(self) -> None:
        self.playing = Playing(self.notebook)

    @property
    def design(self) -> Design:
        return self.scene.design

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

    @property
    def run(self) -> Run:
        """What Simulate plays: the design, after the baseline if one is pinned."""
        scene = self.scene
        return Run((scene.baseline, scene.design) if scene.baseline else (scene.design,), scene.games, scene.seed)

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
            if section:
                self.choose(f"{tab}.section", section)
            changes.setdefault("section", str(self.scene.choices.get(f"{changes['tab']}.section", ""))[:40])
        if changes.keys() - {"tab", "section"}:
            self.worked = time.time()
        self.scene = replace(self.scene, **changes)

    def _switch(self, design: Design) -> None:
        """Unless a number of games was asked for, a table that gains or loses a search bot gets one that fits it."""
        if self.scene.games == games_for([self.design], None) and not self.scene.choices.get("games.typed"):
            self.update(games=games_for([design], None))
        self.update(design=design)
        self.draft, self.problem = None, ""

    def _noted(self) -> str:
        """The id of the design, which is in the history from here on."""
        thing = design_id(self.design)
        return thing if self.history.latest(thing) else self.notebook.note_design(self.design)

    def adopt(self, design: Design) -> None:
        """Every change of design comes through here, so each can be undone, and each design stays in the history."""
        if design != self.design:
            self.past, self.future = [*self.past, self._noted()][-UNDO_STEPS:], []
            self.notebook.note_design(design)
        self._switch(design)

    def _step(self, source: list[str], other: list[str]) -> None:
        if source and (design := self.notebook.design(source.pop())):
            other.append(self._noted())
            self._switch(design)

    def undo(self) -> None:
        if self.draft:
            self._switch(self.design)
        else:
            self._step(self.past, self.future)

    def redo(self) -> None:
        self._step(self.future, self.past)

    def use(self, params: Params) -> None:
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

    def seat(self, bots: Sequence[str]) -> None:
        draft, problem = self.draft, self.problem
        self.adopt(self.design.seated(bots))
        self.draft, self.problem = draft, problem

    def keep_version(self, name: str, note: str = "") -> Version:
        self.worked = time.time()
        return self.notebook.keep(self.design, name, note)

    def keep_variant(self, name: str) -> None:
        """Keep the design as a version in the notebook, and compare it while there is room."""
        variants = self.scene.variants
        if self.design in variants.values() and name.strip() in ("", *variants):
            return
        if (name := name.strip()) in variants:
            name = unused_name(name, variants)
        version = self.keep_version(name)
        if len(variants) < MAX_VARIANTS:
            self.update(variants=variants | {version.name: version.design})

    def add_playtests(self, playtests: Mapping[str, Playtest], design: Design) -> int:
        """By ids, so that adding one twice adds it once. Returns how many were new."""
        self.worked = time.time()
        return self.notebook.add_playtests(playtests, design)

    def load(self, scene: Scene, game_id: str = "", entry_id: str | None = None) -> None:
        self.scene, self.draft, self.problem = replace(scene, record=None), None, ""
        self.playing.load(scene, game_id, entry_id)
