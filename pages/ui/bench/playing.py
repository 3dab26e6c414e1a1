"""The part of a bench that plays: the game on the table, the live table that it hosts, and the games before them."""

import time
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

from core.formats.link import Scene
from core.formats.notebook import Notebook, SavedGame
from core.formats.record import GameRecord
from core.play.device import Device

if TYPE_CHECKING:
    from core.engine.running.tasks import Task
    from pages.ui.tabs.play.hosting import Hosting


@dataclass
class Playing:
    notebook: Notebook
    play: Device | None = None
    hosting: "Hosting | None" = None  # a live table, which Play shows in place of `play`
    hosted: str = ""  # the code and token of the live table that the browser remembers, until it is taken up
    unhosted: str = ""  # the code of one that the browser can forget
    saved: dict[str, tuple[str, GameRecord]] = field(default_factory=dict)  # by a game's id: its entry's, and content
    table_task: "Task | None" = None
    play_problem: str = ""
    next_deals: dict[str, int] = field(default_factory=dict)  # where Show me looks next, by moment
    worked: float = 0.0  # when a game was last saved

    def _save(self, game_id: str, record: GameRecord, position: int, viewer: int | None) -> None:
        over, before = self.saved.get(game_id, ("", None))
        if record != before:
            self.saved[game_id] = self.notebook.save_game(record, position, viewer, over).id, record
            self.worked = time.time()

    def save_play(self) -> None:
        """Put the game on the table in the history, if a person has touched it, with any line that a rewind dropped."""
        if play := self.play:
            while play.dropped:
                game_id, record = play.dropped.pop(0)
                self._save(game_id, record, len(record.moves), play.viewer)
            if play.touched or play.id in self.saved:
                self._save(play.id, play.record, play.position, play.viewer)

    def start(self, record: GameRecord, position: int = 0, viewer: int | None = None) -> Device:
        """Put a game on the table. The one that it replaces is among the earlier games."""
        self.save_play()
        self.play = Device(record, position, viewer)
        return self.play

    def earlier_games(self) -> list[SavedGame]:
        """Newest first, without the one on the table."""
        return [saved for saved in self.notebook.games() if saved.entry.id != self.entry_id]

    def reopen(self, saved: SavedGame) -> None:
        play = self.start(saved.record, saved.position, saved.viewer)
        self.saved[play.id] = saved.entry.id, saved.record

    # The rest of the bench, and its storage, know this part only through what follows.

    @property
    def begun(self) -> bool:
        return bool(self.play and self.play.begun)

    @property
    def record(self) -> GameRecord | None:
        return self.play.record if self.play else None

    @property
    def game_id(self) -> str:
        return self.play.id if self.play else ""

    @property
    def entry_id(self) -> str | None:
        """Of the history's entry for the game on the table."""
        return self.saved[self.game_id][0] if self.game_id in self.saved else None

    @property
    def entries_in_use(self) -> set[str]:
        return {entry_id for entry_id, _ in self.saved.values()}

    @property
    def to_remember(self) -> dict[str, str | None]:
        """What keeper.js is told about the live table."""
        hosting = f"{self.hosting.room.code} {self.hosting.token}" if self.hosting else None
        return {"hosting": hosting, "hosted": self.hosted, "unhosted": self.unhosted}

    def load(self, scene: Scene, game_id: str = "", entry_id: str | None = None) -> None:
        """Put a scene's game on the table. `entry_id` is the history's entry for it, if it has one."""
        self.play = Device(scene.record, scene.position, scene.viewer, game_id) if scene.record else None
        if self.play and entry_id:
            self.saved[self.play.id] = entry_id, self.play.record

    def within(self, scene: Scene) -> Scene:
        """The scene, with the game on the table."""
        play = self.play
        return replace(scene, record=play.record, position=play.position, viewer=play.viewer) if play else scene
