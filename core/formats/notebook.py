"""A history's entries, read as what they are: designs, games and named versions."""

import hashlib
import json
import time
from collections.abc import Callable, Collection, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import chain, count
from typing import Any, TypeVar

from pydantic import Field

from core.analysis.playtests.noted import MAX_PLAYTESTS, Playtest
from core.engine.contract.design import Design
from core.engine.contract.game import TEACHER, Game
from core.errors import InputError
from core.formats.history import Entry, History
from core.formats.link import StoredDesign, design_to_json
from core.formats.reading import Stored, validated
from core.formats.record import MAX_NAME, GameRecord, record_from_json, record_to_json
from core.formats.versions import stored_rules

T = TypeVar("T")
MAX_NOTE = 2000
WHAT = "saved work"


def fingerprint(content: object) -> str:
    return hashlib.sha256(json.dumps(content, sort_keys=True, default=repr).encode()).hexdigest()[:12]


def design_id(design: Design) -> str:
    """The same for the same design in every browser, whatever settings a later Playbench adds."""
    usual = design.game.params().values
    return fingerprint([{k: v for k, v in design.params.values.items() if v != usual.get(k)}, design.bots])


@dataclass(frozen=True)
class SavedDesign:
    entry: Entry
    design: Design


@dataclass(frozen=True)
class SavedGame:
    entry: Entry
    record: GameRecord
    position: int
    viewer: int | None


@dataclass(frozen=True)
class Version:
    entry: Entry
    design: Design
    name: str
    made: float
    note: str = ""  # why


@dataclass(frozen=True)
class SavedPlaytest:
    entry: Entry
    design: Design
    playtest: Playtest


class _StoredDesign(StoredDesign):
    game: str
    rules_version: int


class _StoredGame(Stored):
    record: dict[str, Any]
    position: int = Field(ge=0)
    viewer: int | None = Field(ge=TEACHER)


class _StoredVersion(Stored):
    design: dict[str, Any]
    name: str = Field(max_length=MAX_NAME)
    made: float = Field(ge=0, lt=1e11)
    note: str = Field("", max_length=MAX_NOTE)


class _StoredPlaytest(Stored):
    design: dict[str, Any]
    playtest: dict[str, Any]


def _design_to_json(design: Design) -> dict[str, Any]:
    return {"game": design.game.name, "rules_version": design.game.rules_version, **design_to_json(design)}


@dataclass
class Notebook:
    game: Game
    history: History = field(default_factory=History)
    _read: dict[str, Any] = field(default_factory=dict)  # by id, since reading a game replays it

    def _all(self, kind: str, read: Callable[[Entry], T]) -> list[T]:
        """Newest first. An entry that cannot be read here stays in the history, for a Playbench that can."""
        entries = self.history.of(kind)
        for entry in entries:
            if entry.id not in self._read:
                self._read[entry.id] = None
                with suppress(InputError):
                    self._read[entry.id] = read(entry)
        return [found for entry in entries if (found := self._read[entry.id])]

    def _design(self, found: dict[str, Any]) -> Design:
        return validated(_StoredDesign, found, WHAT).design(stored_rules(found, WHAT, self.game))

    def note_design(self, design: Design) -> str:
        self.history.note("design", thing := design_id(design), _design_to_json(design))
        return thing

    def design(self, thing: str) -> Design | None:
        with suppress(InputError):
            return self._design(entry.body) if (entry := self.history.latest(thing)) else None
        return None

    def designs(self) -> list[SavedDesign]:
        return self._all("design", lambda entry: SavedDesign(entry, self._design(entry.body)))

    def save_game(self, record: GameRecord, position: int, viewer: int | None, over: str = "") -> Entry:
        body = {"record": record_to_json(record), "position": position, "viewer": viewer}
        return self.history.add("game", body, over)

    def _game(self, entry: Entry) -> SavedGame:
        stored = validated(_StoredGame, entry.body, WHAT)
        record = record_from_json(stored.record, self.game)
        viewer = stored.viewer if (stored.viewer or 0) < record.design.params.seats else None
        return SavedGame(entry, record, min(stored.position, len(record.moves)), viewer)

    def games(self) -> list[SavedGame]:
        return self._all("game", self._game)

    def _version(self, entry: Entry) -> Version:
        stored = validated(_StoredVersion, entry.body, WHAT)
        return Version(entry, self._design(stored.design), stored.name, stored.made, stored.note)

    def versions(self) -> list[Version]:
        return sorted(self._all("version", self._version), key=lambda version: -version.made)

    def keep(self, design: Design, name: str, note: str = "") -> Version:
        """A name that another design has gets a number."""
        versions, name = self.versions(), name.strip()[:MAX_NAME]
        if same := [
            each for each in versions if (each.design, each.name) == (design, name) and note in ("", each.note)
        ]:
            return same[0]
        name = unused_name(name, [each.name for each in versions])
        body = {"design": _design_to_json(design), "name": name, "made": time.time(), "note": note[:MAX_NOTE]}
        return self._version(self.history.add("version", body))

    def _playtest(self, entry: Entry) -> SavedPlaytest:
        stored = validated(_StoredPlaytest, entry.body, WHAT)  # one that was removed has no body
        return SavedPlaytest(entry, self._design(stored.design), validated(Playtest, stored.playtest, WHAT))

    def playtests(self) -> list[SavedPlaytest]:
        """Oldest first. Each belongs to the versions that have its design's settings."""
        return self._all("playtest", self._playtest)[::-1]

    def add_playtests(self, playtests: Mapping[str, Playtest], design: Design) -> int:
        """By ids, of which those that are here already are passed over. Returns how many were new."""
        saved = self.playtests()
        known = {each.entry.thing for each in saved}
        new = {thing: playtest for name, playtest in playtests.items() if (thing := fingerprint(name)) not in known}
        if len(new) + sum(each.design.params == design.params for each in saved) > MAX_PLAYTESTS:
            raise InputError(f"One design can have at most {MAX_PLAYTESTS} real games.")
        for thing, playtest in new.items():
            stored = playtest.model_dump(mode="json", exclude_defaults=True)
            self.history.note("playtest", thing, {"design": _design_to_json(design), "playtest": stored})
        return len(new)

    def remove_playtest(self, thing: str) -> None:
        self.history.note("playtest", thing, {})


def unused_name(name: str, used: Collection[str]) -> str:
    if not name:
        return next(each for n in count(len(used) + 1) if (each := f"Version {n}") not in used)
    numbered = (f"{name[: MAX_NAME - len(f' ({n})')]} ({n})" for n in count(2))
    return next(each for each in chain([name], numbered) if each not in used)
