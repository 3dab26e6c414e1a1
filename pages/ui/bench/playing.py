"""The part of a bench that plays: its room, and the games that it leaves in the Notebook."""

import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Any

from core import limits
from core.engine.contract.design import Design
from core.engine.running.runner import Work, seconds_to_prepare
from core.errors import InputError
from core.formats.link import Scene
from core.formats.notebook import Notebook, SavedGame
from core.formats.pairing import same_rules
from core.formats.record import GameRecord, record_from_json
from core.play.device import Device
from core.play.games import begun, fitted, new_game, open_room, present
from core.play.hall import Hall
from core.play.playtests import playtest_from
from core.play.room import Job, Room
from core.play.state import A_BOT, HOST, Sitter, Sitting
from core.play.store import Store, TableLost, usual_path
from core.registry import game_of
from pages.ui.widgets.pieces import local_time

_opening = threading.Lock()


@cache
def _hall() -> Hall:
    return Hall(Store(usual_path()), lambda record: game_of(record, "live table"))


def hall() -> Hall:
    if not limits.live_tables_on():
        raise InputError("Live tables are switched off on this server.")
    with _opening:
        return _hall()


def _holds(later: GameRecord, earlier: GameRecord) -> bool:
    """Whether one record has all that the other does."""
    deal = [(each.design.params, each.seed, each.index, each.script, each.names) for each in (later, earlier)]
    said = earlier.openings.items() <= later.openings.items() and earlier.lines.items() <= later.lines.items()
    return deal[0] == deal[1] and said and later.moves[: len(earlier.moves)] == earlier.moves


@dataclass
class Playing:
    notebook: Notebook
    room: Room | None = None  # from when a game is first needed, since dealing one waits for the compiler
    play: Device | None = None  # the host's. Its token is kept by keeper.js, and never in files that people send
    hosted: str = ""  # the code and token of the live table that the browser remembers, until it is taken up
    unhosted: str = ""  # the code of one that the browser can forget
    followed: Design | None = None  # the bench's, when Play last looked
    saved: dict[str, tuple[str, object]] = field(default_factory=dict)  # by a sitting's id: its entry's, and content
    problem: str = ""
    next_deals: dict[str, int] = field(default_factory=dict)  # where Show me looks next, by moment
    worked: float = 0.0  # when a game was last saved

    @contextmanager
    def changing(self, design: Design, seed: int = 0) -> Iterator[Room]:
        """The room, which is opened with these rules if there is none yet. A refusal is kept for the page to show."""
        if not self.room:
            self.room, self.play = open_room(design, seed)
        self.save_play()
        try:
            with self.room.changing():
                yield self.room
        except InputError as error:
            self.problem = str(error)

    def start(
        self, record: GameRecord, position: int = 0, viewer: int | None = None, hint: str = "", origin: str = ""
    ) -> None:
        """Put a prepared game on the table. The one that it replaces is among the earlier games."""
        with self.changing(record.design) as room:
            present(room, record, position, viewer, hint, origin)

    def set_up(self, record: GameRecord, viewer: int | None = None) -> None:
        """A game that was set up or opened from a file, and so is kept even if no move is made."""
        self.start(record, len(record.moves), viewer)
        if self.play and self.play.record == record:
            self.play.table.state.sitting.touched = True

    def look_for(self, design: Design, label: str, find: Callable[[Work], Any], show: Callable[..., None]) -> None:
        """`show` is given the room and what was found. The table says that it is looking, and can cancel."""
        with self.changing(design) as room:
            room.start(Job(label, find, lambda found: show(room, found), lasting=True))

    def deal(self, design: Design, sitters: Sequence[Sitter] = (), seed: int | None = None) -> None:
        with self.changing(design) as room:
            seconds_to_prepare([design])  # a bot that cannot play this design says so before the table is cleared
            new_game(room, design, sitters, seed, lobby=not (room.table.started or sitters))

    def next_design(self, design: Design) -> Design:
        """These rules, with the table's bots."""
        bots = self.room and self.room.next_design
        return replace(design, chosen=bots.with_params(design.params).chosen) if bots else design

    def restart(self, design: Design) -> None:
        """Under these rules, unless the table has them already. The same seed deals the same cards."""
        if self.play and (self.play.record.design.params != design.params or self.play.record.lesson):
            self.deal(self.next_design(design), seed=None if self.play.table.state.usual else self.play.record.seed)

    def usual_record(self, design: Design, seed: int) -> GameRecord:
        """A known deal under these rules, with the usual people and bots."""
        with self.changing(design, seed) as room:
            sitters = fitted(room.table, design.params.seats)
        people = frozenset(seat for seat, each in enumerate(sitters) if each.who != A_BOT)
        return GameRecord(self.next_design(design), people, seed, names=tuple(each.name for each in sitters))

    def follow(self, design: Design, seed: int, from_link: bool) -> None:
        """The next game has the bench's rules, and its bots once they change. One that has not begun has them now."""
        before, self.followed = self.followed, design
        if self.room and before == design:
            return
        with self.changing(design, seed) as room:
            table, record = room.table, room.table.shared.record
            new_bots = before is not None and before.with_params(design.params).bots != design.bots
            room.next_design = design if new_bots else self.next_design(design)
            as_left = from_link or (before is None and any(record.names))
            unbegun = not (table.state.live or begun(table) or as_left or table.state.sitting.touched)
            waiting = before is not None and not table.started
            if (waiting or unbegun) and (new_bots or record.design.params != design.params):
                new_game(room, seed=record.seed, lobby=waiting)

    def invite(self, design: Design) -> None:
        with self.changing(design) as room:
            if not room.code:  # a double click opens one table
                seconds_to_prepare([design])
                hall().admit(room, design)

    def close(self) -> None:
        """The guests leave, and a game that has begun stays on this device."""
        assert self.room and self.play
        with self.changing(self.play.record.design) as room:
            room.table.state.closed = True
        self.catch_up()

    def catch_up(self) -> None:
        """Take up the live table of an earlier session or of another tab, and what was played at it meanwhile."""
        if self.hosted and limits.live_tables_on():
            code, _, token = self.hosted.partition(" ")
        elif self.room and self.room.code and self.play:
            code, token = self.room.code, self.play.token
        else:
            return
        self.save_play()
        try:
            room = hall().find(code, token)
            with room.changing() as table:
                if room is not self.room:
                    self.room, self.play, self.followed = room, Device(table, token), None
            self.hosted = self.unhosted = ""
            self.save_play()
            if table.state.closed:
                self._go_home(code, table.shared.record if table.started else None, table.shared.position)
        except TableLost:
            self.problem = (
                "Your live table is gone. It was idle for too long, or the server lost it. Invite opens a new one."
            )
            self._go_home(code, self.record, self.play.position if self.play else 0)
        except InputError as error:
            self.problem = str(error)  # the table may yet be there

    def _go_home(self, code: str, record: GameRecord | None, position: int) -> None:
        self.hosted, self.unhosted = "", code
        if self.room and self.room.code:
            self.room = self.play = self.followed = None
            if record:
                self.start(record, position)

    def _keep(self, sitting: Sitting, record: GameRecord, position: int, viewer: int | None, live: bool) -> None:
        entry, before = self.saved.get(sitting.id, ("", None))
        if record != before and live:
            self.notebook.note_game(sitting.id, record, position, viewer)
        elif record != before:
            entry = self.notebook.save_game(record, position, viewer, entry).id
        self.saved[sitting.id], self.worked = (entry, record), time.time() if record != before else self.worked
        if sitting.ended and (playtest := playtest_from(sitting, record, local_time(sitting.ended).date())):
            self.notebook.note_playtest(record.playtest or sitting.id, playtest, record.design)

    def save_play(self) -> None:
        """Put every game that a person has touched in the history. Doing it again adds only what is new."""
        if not self.room:
            return
        with self.room.lock:
            table, live = self.room.table, bool(self.room.code)
            if self.play:
                self.play.catch_up(table)
            for each in table.given_up():
                if self.saved.get(f"put by {each.id}") != (noted := ("", each.model_dump(exclude={"record"}))):
                    record = record_from_json(each.record, self.notebook.game)
                    position = len(record.moves) if each.position is None else each.position
                    self._keep(each, record, position, each.viewer, live)
                    self.saved[f"put by {each.id}"] = noted
            sitting, shared = table.state.sitting, table.shared
            if table.started and not table.secret and (sitting.touched or sitting.id in self.saved):
                self._keep(sitting, shared.record, shared.position, table.state.host_view, live)

    def earlier_games(self) -> list[SavedGame]:
        """Newest first, without those that a later one, or the one on the table, has the whole of."""
        later, games = [self.record] if self.record else [], []
        for saved in self.notebook.games():
            if not any(_holds(each, saved.record) for each in later):
                games.append(saved)
                later.append(saved.record)
        return games

    def reopen(self, saved: SavedGame) -> None:
        self.start(saved.record, saved.position, saved.viewer)
        self._is_saved_as(saved.entry.id, saved.record)

    def _is_saved_as(self, entry_id: str, record: GameRecord) -> None:
        if self.play and self.play.record == record and not self.play.table.state.live:
            self.saved[self.play.table.state.sitting.id] = entry_id, record

    # The rest of the bench, and its storage, know this part only through what follows.

    @property
    def withheld(self) -> bool:
        """Whether the game on the table is a live one, whose deal is still a secret."""
        return bool(self.play and self.play.table.secret)

    @property
    def record(self) -> GameRecord | None:
        return self.play.record if self.play and not self.withheld else None

    @property
    def begun(self) -> bool:
        return bool(self.play and self.record and (begun(self.play.table) or any(self.record.names)))

    @property
    def game_id(self) -> str:
        return self.play.shared.id if self.play else ""

    @property
    def entry_id(self) -> str | None:
        """Of the history's entry for the game on the table."""
        return (self.play and self.saved.get(self.play.table.state.sitting.id, ("",))[0]) or None

    @property
    def entries_in_use(self) -> set[str]:
        return {entry_id for entry_id, _ in self.saved.values()}

    @property
    def to_remember(self) -> dict[str, str | None]:
        """What keeper.js is told about the live table."""
        hosting = f"{self.room.code} {self.play.token}" if self.room and self.room.code and self.play else None
        return {"hosting": hosting, "hosted": self.hosted, "unhosted": self.unhosted}

    def load(self, scene: Scene, game_id: str = "", entry_id: str | None = None) -> None:
        """Put a scene's game on the table. `entry_id` is the history's entry for it, if it has one."""
        if not (self.room and self.room.code):
            self.save_play()
            self.room = self.play = self.followed = None
        if not (record := scene.record):
            return
        if record.lesson and same_rules(record.design, scene.design):  # the box has the designer's own words for it
            record = replace(record, design=replace(record.design, box=scene.design.box))
        self.start(record, scene.position, scene.viewer)
        if self.room and self.play and not self.room.code:
            self.play.shared.id = game_id or self.play.shared.id
            self._recall_people(self.room, record)
        if entry_id:
            self._is_saved_as(entry_id, record)

    def _recall_people(self, room: Room, record: GameRecord) -> None:
        """The usual people are those of the last game that was not a lesson, or the bots' alone. Its bots stay only
        if somebody picked them, so that a design which has gained a rule since gets learners."""
        records = [record] if record.people and not record.lesson else [each.record for each in self.notebook.games()]
        if last := next((each for each in records if each.people and not each.lesson), None):
            picked = not set(last.design.bots) <= {last.design.default_bot, last.design.game.believable_bot}
            room.next_design, room.next_seed = last.design if picked else None, min(last.seed + 1, limits.MAX_SEED)
            seats = range(last.design.params.seats)
            usual = [Sitter(HOST if seat in last.people else A_BOT, last.name_given(seat)) for seat in seats]
            room.table.state.usual = None if last is record else usual

    def within(self, scene: Scene) -> Scene:
        """The scene, with the game on the table."""
        if not (self.room and self.play):
            return scene
        with self.room.lock:
            record, viewer = self.record, self.play.table.state.host_view
            return replace(scene, record=record, position=self.play.position, viewer=viewer) if record else scene
