"""Every live table on this server: giving a room its code, and finding one by its code."""

import secrets
import threading
from weakref import WeakValueDictionary

from cachetools import TTLCache

from core import limits
from core.engine.contract.design import Design
from core.errors import InputError
from core.play.games import let_guests_in
from core.play.room import Room
from core.play.store import GameOf, Row, Store, TableLost
from core.play.table import key_of

LETTERS, CODE_LENGTH = "BCDFGHJKMNPQRSTVWXZ23456789", 6  # none that look alike, and no vowel to spell a word with
WRONG_CODES, WRONG_CODE_SECONDS = 10, 60  # from one address


class NoSuchTable(TableLost):
    def __init__(self) -> None:
        super().__init__(
            "There is no table with this code. If the code is right, the table is gone: it expires after "
            f"{limits.LIVE_HOURS.most} idle hours, and some servers lose their tables when they restart. "
            "The host can open a new one."
        )


class Hall:
    """A table is in memory only while somebody is using it."""

    def __init__(self, store: Store, game_of: GameOf) -> None:
        self.store, self._game_of = store, game_of
        self._lock = threading.Lock()
        self._rooms: WeakValueDictionary[str, Room] = WeakValueDictionary()
        self._wrong: TTLCache[str, set[str]] = TTLCache(10_000, WRONG_CODE_SECONDS)

    def admit(self, room: Room, design: Design) -> None:
        """Give a room in memory a code and a row, so that guests can join it. If that fails it stays as it was."""
        with room.lock, self._lock:
            if self.store.count_open() >= (most := limits.LIVE_TABLES.most):
                raise InputError(f"This server has {most} live tables open, which is its limit. Try again later.")
            code = ""
            while not code or self.store.read(code):
                code = "".join(secrets.choice(LETTERS) for _ in range(CODE_LENGTH))
            room.table.state.earlier = []
            (row := Row(self.store, code, self._game_of)).write(room.table)
            room.row, room.devices, self._rooms[code] = row, [], room  # from now on, devices come by the live line
        with room.changing():
            let_guests_in(room, design)

    def find(self, code: str, token: str, address: str | None = None, among: set[str] | None = None) -> Room:
        """Somebody who has joined always gets in. Others get few guesses from one address, and none without one.
        `among` has the only codes that may be found this way."""
        code = "".join(filter(str.isalnum, code[:40])).upper()
        with self._lock:
            room = self._rooms.get(code)  # held before the row is read, since a room in use may be about to write
            state = self.store.read(code) if among is None or code in among else None
            if not (state and any(each.key == key_of(token) for each in state.members)):
                if address is None:
                    raise NoSuchTable
                if len(self._wrong.get(address, ())) >= WRONG_CODES:
                    raise InputError("Too many wrong codes have come from this network. Try again in a minute.")
                if not state:
                    self._wrong.setdefault(address, set()).add(code)  # in place, so the minute runs from the first
                    raise NoSuchTable
            row = Row(self.store, code, self._game_of, state.model_dump_json())
            return self._rooms.setdefault(code, room or Room(row))
