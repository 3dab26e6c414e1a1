"""One visitor's work on one game. It lives in their session, and nowhere else on the server."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from core.api import games_for
from core.engine.contract.design import Design
from core.engine.contract.game import Game
from core.engine.contract.params import Params
from core.engine.running.runner import Run
from core.errors import InputError
from core.formats.link import Scene
from core.formats.record import GameRecord
from core.play.device import Device


@dataclass
class Bench:
    scene: Scene  # but for its game in progress, which is `play`
    play: Device | None = None
    previous: Device | None = None  # the game that `play` replaced
    draft: dict[str, Any] | None = None  # settings that do not work together yet
    problem: str = ""  # why not
    link: list[tuple[str, str]] = field(default_factory=list)  # the query that this bench was opened from
    link_problems: list[str] = field(default_factory=list)
    from_link: bool = False
    restored: bool = False  # from the browser's storage
    notice: str = ""
    kept: dict[str, Any] = field(default_factory=dict)  # by the tabs, between reruns

    @property
    def design(self) -> Design:
        return self.scene.design

    @property
    def game(self) -> Game:
        return self.design.game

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

    def update(self, **changes: Any) -> None:
        self.scene = replace(self.scene, **changes)

    def adopt(self, design: Design) -> None:
        """Switch to a design. A table that gains or loses a search bot gets a number of games that fits it."""
        if games_for([design], None) != games_for([self.design], None):
            self.update(games=games_for([design], None))
        self.update(design=design)
        self.draft, self.problem = None, ""

    def use(self, params: Params) -> None:
        self.adopt(self.design.with_params(params))

    def change(self, changes: Mapping[str, Any]) -> None:
        """Settings that do not work together stay on the controls, so that another control can put them right."""
        values = self.game.params.following(self.values, changes)
        try:
            self.use(self.game.params.checked(values))
        except InputError as error:
            self.draft, self.problem = values, str(error)

    def seat(self, bots: Sequence[str]) -> None:
        draft, problem = self.draft, self.problem
        self.adopt(self.design.seated(bots))
        self.draft, self.problem = draft, problem

    def start(self, record: GameRecord, position: int = 0, viewer: int | None = None) -> Device:
        """Put a game on the table, and keep the one that it replaces."""
        if self.play and self.play.begun:
            self.previous = self.play
        self.play = Device(record, position, viewer)
        return self.play

    def load(self, scene: Scene) -> None:
        self.scene, self.draft, self.problem = replace(scene, record=None), None, ""
        self.play = Device(scene.record, scene.position, scene.viewer) if scene.record else None

    def whole_scene(self, play: Device | None) -> Scene:
        return (
            replace(self.scene, record=play.record, position=play.position, viewer=play.viewer) if play else self.scene
        )
