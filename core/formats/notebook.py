"""A history's entries, read as what they are: designs, games, versions, results and playtests."""

import hashlib
import json
import time
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import chain, count
from typing import Any, TypeVar

from pydantic import Field

from core.analysis.playtests.noted import MAX_PLAYTESTS, Playtest
from core.engine.contract.design import Design
from core.engine.contract.game import TEACHER, Game
from core.errors import InputError
from core.formats.history import Entry, History
from core.formats.link import Scene, StoredDesign, design_to_json, read_token, write_token
from core.formats.pairing import same_rules
from core.formats.players import stored_players
from core.formats.reading import Stored, validated
from core.formats.record import MAX_NAME, GameRecord, record_from_json, record_to_json
from core.formats.versions import stored_rules
from core.words import listed

T = TypeVar("T")
MAX_NOTE = 2000
WHAT = "saved work"
CHECKUP = "Check-up"
LOCAL_KINDS = ("filed", "migrated")  # of entries that are about one browser, and go into no file
_WORTH_A_FILE = ("version", "playtest", "story", "report")
_NOUNS = {
    "version": ("version", "versions"),
    "playtest": ("real game", "real games"),
    "story": ("story", "stories"),
    "report": ("report's summary", "reports' summaries"),
    "result": ("result", "results"),
    "game": ("game", "games"),
    "design": ("earlier design", "earlier designs"),
}


def fingerprint(content: object) -> str:
    return hashlib.sha256(json.dumps(content, sort_keys=True, default=repr).encode()).hexdigest()[:12]


def _changes(design: Design) -> dict[str, Any]:
    return design.params.differences(design.game.params())


def _rules(design: Design) -> object:
    """All that tells its rules from those of the game's other designs."""
    return [design.game.text, _changes(design)] if design.game.text else _changes(design)


def design_id(design: Design) -> str:
    """The same for the same design in every browser, whatever settings a later Playbench adds."""
    bots = design.chosen or (design.game.believable_bot,) * design.params.seats
    extras = {name: value for name, value in stored_players(design).items() if name != "bots"}
    return fingerprint([_rules(design), bots, *extras.items()])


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
    note: str = ""  # why it was made
    removed: bool = False


@dataclass(frozen=True)
class Result:
    entry: Entry
    scene: Scene  # in which it was found
    title: str
    lines: Sequence[str]


@dataclass(frozen=True)
class _ReportWords:
    entry: Entry
    design: Design
    title: str
    summary: str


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
    removed: bool = False


class _StoredResult(Stored):
    scene: str  # a link's token
    title: str
    lines: list[str]


class _StoredReportWords(Stored):
    design: dict[str, Any]
    title: str
    summary: str


class _StoredFiled(Stored):
    ids: list[str]  # of the entries worth a file that are in one
    saved: float  # when the whole history was last saved from here


class _StoredPlaytest(Stored):
    design: dict[str, Any]
    playtest: dict[str, Any]


def stored_design(design: Design) -> dict[str, Any]:
    return {"game": design.game.name, "rules_version": design.game.rules_version, **design_to_json(design)}


def _game_entry(record: GameRecord, position: int, viewer: int | None) -> tuple[str, dict[str, Any]]:
    """Its kind and body."""
    kind = "story" if record.openings or record.lines else "game"
    return kind, {"record": record_to_json(record), "position": position, "viewer": viewer}


def _playtest_thing(name: str) -> str:
    return fingerprint([name, 1])


def _playtest_to_json(playtest: Playtest, design: Design) -> dict[str, Any]:
    return {"design": stored_design(design), "playtest": playtest.model_dump(mode="json", exclude_defaults=True)}


@dataclass
class Notebook:
    game: Game
    history: History = field(default_factory=History)
    _read: dict[str, Any] = field(default_factory=dict)  # by id, since reading a game replays it

    def _all(self, read: Callable[[Entry], T], *kinds: str) -> list[T]:
        """Newest first. An entry that cannot be read here stays in the history, for a Playbench that can."""
        entries = self.history.of(*kinds)
        for entry in entries:
            if entry.id not in self._read:
                self._read[entry.id] = None
                with suppress(InputError):
                    self._read[entry.id] = read(entry)
        return [found for entry in entries if (found := self._read[entry.id])]

    def read_design(self, found: dict[str, Any]) -> Design:
        return validated(_StoredDesign, found, WHAT).design(stored_rules(found, WHAT, self.game))

    def note_design(self, design: Design) -> str:
        """There may be thousands, so each holds only what differs from the written rules."""
        self.history.note("design", thing := design_id(design), stored_design(design) | {"params": _changes(design)})
        return thing

    def design(self, thing: str) -> Design | None:
        with suppress(InputError):
            return self.read_design(entry.body) if (entry := self.history.latest(thing)) else None
        return None

    def designs(self) -> list[SavedDesign]:
        return self._all(lambda entry: SavedDesign(entry, self.read_design(entry.body)), "design")

    def save_game(self, record: GameRecord, position: int, viewer: int | None, over: str = "") -> Entry:
        return self.history.add(*_game_entry(record, position, viewer), over)

    def _game(self, entry: Entry) -> SavedGame:
        stored = validated(_StoredGame, entry.body, WHAT)
        record = record_from_json(stored.record, self.game)
        viewer = stored.viewer if (stored.viewer or 0) < record.design.params.seats else None
        return SavedGame(entry, record, min(stored.position, len(record.moves)), viewer)

    def games(self) -> list[SavedGame]:
        return self._all(self._game, "game", "story")

    def _version(self, entry: Entry) -> Version:
        stored = validated(_StoredVersion, entry.body, WHAT)
        return Version(entry, self.read_design(stored.design), stored.name, stored.made, stored.note, stored.removed)

    def versions(self, removed: bool = False) -> list[Version]:
        """Newest first. Two that got one name in different browsers are told apart by a number."""
        named: dict[str, Version] = {}
        for version in sorted(self._all(self._version, "version"), key=lambda each: (each.made, each.entry.at)):
            if version.removed == removed:
                name = unused_name(version.name, named)
                named[name] = replace(version, name=name)
        return list(named.values())[::-1]

    def _write(self, design: Design, name: str, made: float, note: str, removed: bool, over: str = "") -> Entry:
        body = {"design": stored_design(design), "name": name, "made": made, "note": note.strip()[:MAX_NOTE]}
        return self.history.add("version", body | ({"removed": True} if removed else {}), over)

    def keep(self, design: Design, name: str, note: str = "") -> Version:
        """A name that another design has gets a number."""
        versions, name = self.versions(), name.strip()[:MAX_NAME]
        if same := [
            each for each in versions if (each.design, each.name) == (design, name) and note in ("", each.note)
        ]:
            return same[0]
        name = unused_name(name, [each.name for each in versions])
        return self._version(self._write(design, name, time.time(), note, False))

    def revise(self, version: Version, **changes: Any) -> None:
        """Its name, its note, or whether it is removed."""
        new = replace(version, **changes)
        others = [each.name for each in self.versions() if each.entry != version.entry]
        name = unused_name(new.name.strip()[:MAX_NAME] or version.name, others)
        self._write(new.design, name, new.made, new.note, new.removed, version.entry.id)

    def _result(self, entry: Entry) -> Result:
        stored = validated(_StoredResult, entry.body, WHAT)
        scene = read_token(stored.scene, self.game).scene
        assert scene
        return Result(entry, scene, stored.title, stored.lines or [""])

    def results(self, design: Design) -> list[Result]:
        """Those found under this design's settings, whoever was playing."""
        return [each for each in self._all(self._result, "result") if same_rules(each.scene.design, design)]

    def checkup(self, design: Design) -> Result | None:
        return next((each for each in self.results(design) if each.title == CHECKUP), None)

    def attach(self, scene: Scene, title: str, lines: Sequence[str]) -> None:
        """The same finding is kept once."""
        if lines and not self.history.latest(thing := fingerprint([_rules(scene.design), title, lines])):
            self.history.note("result", thing, {"scene": write_token(scene), "title": title, "lines": list(lines)})

    def _words(self, entry: Entry) -> _ReportWords:
        stored = validated(_StoredReportWords, entry.body, WHAT)
        return _ReportWords(entry, self.read_design(stored.design), stored.title, stored.summary)

    def _words_for(self, design: Design) -> list[_ReportWords]:
        return [each for each in self._all(self._words, "report") if same_rules(each.design, design)]

    def report_words(self, design: Design) -> tuple[str, str]:
        """The title and summary of this design's report. Summaries that were written apart follow one another."""
        found = self._words_for(design)
        summaries = dict.fromkeys(each.summary for each in found if each.summary)
        return next((each.title for each in found if each.title), ""), "\n\n".join(summaries)

    def last_reported(self, but: Design) -> Design | None:
        """The other design for which a report's words were last written."""
        worded = (each.design for each in self._all(self._words, "report") if each.title or each.summary)
        return next((design for design in worded if not same_rules(design, but)), None)

    def set_report_words(self, design: Design, title: str, summary: str) -> None:
        first, *others = [each.entry.id for each in self._words_for(design)] or [""]
        for over in others:
            self.history.add("report", {}, over)
        self.history.add("report", {"design": stored_design(design), "title": title, "summary": summary}, first)

    def _playtest(self, entry: Entry) -> SavedPlaytest:
        stored = validated(_StoredPlaytest, entry.body, WHAT)  # one that was removed has no body
        return SavedPlaytest(entry, self.read_design(stored.design), validated(Playtest, stored.playtest, WHAT))

    def playtests(self) -> list[SavedPlaytest]:
        """Oldest first. Each belongs to the versions that have its design's settings."""
        return self._all(self._playtest, "playtest")[::-1]

    def add_playtests(self, playtests: Mapping[str, Playtest], design: Design) -> int:
        """By ids, of which those that are here already are passed over. Returns how many were new."""
        saved = self.playtests()
        known = {each.entry.thing for each in saved}
        new = {thing: playtest for name, playtest in playtests.items() if (thing := fingerprint(name)) not in known}
        if len(new) + sum(same_rules(each.design, design) for each in saved) > MAX_PLAYTESTS:
            raise InputError(f"One design can have at most {MAX_PLAYTESTS} real games.")
        for thing, playtest in new.items():
            self.history.note("playtest", thing, _playtest_to_json(playtest, design))
        return len(new)

    def _note_again(self, thing: str, kind: str, body: dict[str, Any]) -> None:
        """Bring it up to date, unless it was removed."""
        before = self.history.latest(thing)
        if not before or before.body not in ({}, body):
            self.history.note(kind, thing, body)

    def note_game(self, name: str, record: GameRecord, position: int, viewer: int | None) -> None:
        """A game from a live table, which every tab of the host's notes under the same name."""
        self._note_again(fingerprint([name, 0]), *_game_entry(record, position, viewer))

    def note_playtest(self, name: str, playtest: Playtest, design: Design) -> None:
        """Of a game played in the app. What was noted under this name before stays, unless this says otherwise."""
        if before := self.playtest_named(name):
            kept = [part for part in ("minutes", "fun", "notes") if not getattr(playtest, part)]
            playtest = playtest.model_copy(update={part: getattr(before, part) for part in (*kept, "date")})
        self._note_again(_playtest_thing(name), "playtest", _playtest_to_json(playtest, design))

    def playtest_named(self, name: str) -> Playtest | None:
        return next((each.playtest for each in self.playtests() if each.entry.thing == _playtest_thing(name)), None)

    def was_removed(self, name: str) -> bool:
        """Of the playtest that was noted under this name."""
        return bool((entry := self.history.latest(_playtest_thing(name))) and entry.empty)

    def remove_playtest(self, thing: str) -> None:
        self.history.note("playtest", thing, {})

    def _readable(self) -> set[str]:
        kinds = {"version": self._version, "result": self._result, "report": self._words}
        found: list[Any] = [each for kind, read in kinds.items() for each in self._all(read, kind)]
        return {each.entry.id for each in (*found, *self.designs(), *self.games(), *self.playtests())}

    def unreadable(self) -> list[Entry]:
        """Such as those from a newer Playbench, or over this host's limits."""
        readable = self._readable()
        return [each for each in self.history.of(*_NOUNS) if each.id not in readable and not each.empty]

    def in_words(self, entries: Iterable[Entry]) -> str:
        """Such as "2 versions and 1 story"."""
        removed = {version.entry.id for version in self.versions(removed=True)}
        counts = Counter(entry.kind for entry in entries if not (entry.empty or entry.id in removed))
        return listed(f"{counts[kind]:,} {nouns[counts[kind] > 1]}" for kind, nouns in _NOUNS.items() if counts[kind])

    def _filed(self) -> _StoredFiled:
        found = self._all(lambda entry: validated(_StoredFiled, entry.body, WHAT), "filed")
        return found[0] if found else _StoredFiled(ids=[], saved=0)

    def note_filed(self, entries: Iterable[Entry], saved: float = 0) -> None:
        """That these are in a file; with `saved`, one that holds all that there was at that time."""
        before, here = self._filed(), {entry.id for entry in self.history.of(*_WORTH_A_FILE)}
        ids = here & {*before.ids, *(entry.id for entry in entries)}
        self.history.note("filed", "filed", {"ids": sorted(ids), "saved": saved or before.saved})

    def unsaved(self) -> list[Entry]:
        """The versions, playtests, stories and reports that are in no file. Newest first."""
        filed = set(self._filed().ids)
        return [entry for entry in self.history.of(*_WORTH_A_FILE) if entry.id not in filed and not entry.empty]

    def spare(self) -> list[Entry]:
        """The designs and games that were kept automatically, and are safe in the last file that was saved."""
        saved = self._filed().saved
        return [entry for entry in self.history.of("design", "game") if entry.at < saved]


def unused_name(name: str, used: Collection[str]) -> str:
    if not name:
        return next(each for n in count(len(used) + 1) if (each := f"Version {n}") not in used)
    numbered = (f"{name[: MAX_NAME - len(f' ({n})')]} ({n})" for n in count(2))
    return next(each for each in chain([name], numbered) if each not in used)
