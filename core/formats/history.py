"""All that a person has made for one game, as entries that are added and never changed, so that any two copies merge.

An id is a path of branches, each with a count: `a1b2-3.c3d4-1`. Whoever revises a thing counts up on a branch of their
own, and an entry stands in for those that it was made from. Two revisions made apart are on two branches: both stay.
"""

import secrets
import time
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import chain
from typing import Any

from core.formats.packing import pack, unpack

VERSION = 1
ID = r"^[a-z0-9]{1,40}-[0-9]{1,15}(\.[a-z0-9]{1,40}-[0-9]{1,15})*$"
_EMPTY = pack({}, VERSION)


def covers(later: str, earlier: str) -> bool:
    """Whether one id is the other, or was made from it. keeper.js has the same rule."""
    stem, _, count = earlier.rpartition("-")
    return later.startswith(f"{stem}-") and int(later[len(stem) + 1 :].partition(".")[0]) >= int(count)


@dataclass(frozen=True)
class Entry:
    id: str
    kind: str
    at: float  # seconds since 1970
    packed: str

    @property
    def thing(self) -> str:
        """What all the revisions of one thing share."""
        return self.id.partition("-")[0]

    @property
    def empty(self) -> bool:
        """It stands in for something that was removed."""
        return self.packed == _EMPTY

    @property
    def body(self) -> dict[str, Any]:
        return unpack(self.packed, "saved work", VERSION)


def _newest_first(entry: Entry) -> tuple[float, str]:
    return -entry.at, entry.id


class History:
    def __init__(self, entries: Iterable[Entry] = ()) -> None:
        self._things: dict[str, list[Entry]] = defaultdict(list)
        self._own: set[str] = set()  # the ends of the branches that were begun here
        self.unstored: dict[str, Entry] = {}  # until the browser says that it has them
        self.forgotten: set[str] = set()  # ids, until the browser says that they are gone
        self.merge(entries, stored=True)

    def __iter__(self) -> Iterator[Entry]:
        """Newest first."""
        return iter(sorted(chain(*self._things.values()), key=_newest_first))

    def of(self, *kinds: str) -> list[Entry]:
        """Newest first."""
        return sorted((each for each in chain(*self._things.values()) if each.kind in kinds), key=_newest_first)

    def latest(self, thing: str) -> Entry | None:
        return max(self._things.get(thing, ()), key=lambda entry: entry.at, default=None)

    def merge(self, entries: Iterable[Entry], stored: bool = False) -> list[Entry]:
        """Take in those that are news, and return them."""
        news = []
        for entry in entries:
            revisions = self._things[entry.thing]
            if any(covers(each.id, entry.id) for each in revisions):
                continue
            for earlier in [each for each in revisions if covers(entry.id, each.id)]:
                revisions.remove(earlier)
                self.unstored.pop(earlier.id, None)
            revisions.append(entry)
            news.append(entry)
            if not stored:
                self.unstored[entry.id] = entry
                self.forgotten.discard(entry.id)
        return news

    def forget(self, entries: Iterable[Entry]) -> None:
        """To make room, and only when a person asks."""
        for entry in entries:
            self._things[entry.thing] = [each for each in self._things[entry.thing] if each != entry]
            self.unstored.pop(entry.id, None)
            self.forgotten.add(entry.id)

    def _next_id(self, over: str) -> str:
        if over not in self._own:
            return f"{over}.{secrets.token_hex(3)}-1" if over else f"{secrets.token_hex(6)}-1"
        self._own.remove(over)
        stem, _, count = over.rpartition("-")
        return f"{stem}-{int(count) + 1}"

    def add(self, kind: str, body: Mapping[str, Any], over: str = "") -> Entry:
        """A new thing, or with `over`, the id of an entry, a revision of that one."""
        entry = Entry(self._next_id(over), kind, time.time(), pack(body, VERSION))
        self._own.add(entry.id)
        self.merge([entry])
        return entry

    def note(self, kind: str, thing: str, body: Mapping[str, Any]) -> None:
        """A thing that is named by its content, so that noting it again only makes it recent."""
        now, before = time.time(), self.latest(thing)
        count = max(int(now * 1000), int(before.id.rpartition("-")[2]) + 1 if before else 0)
        self.merge([Entry(f"{thing}-{count}", kind, now, pack(body, VERSION))])
