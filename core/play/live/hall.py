"""Every live table on this server: opening one, and finding one by its code."""

import secrets
import threading
from collections.abc import Callable
from weakref import WeakValueDictionary

from cachetools import TTLCache

from core import limits
from core.engine.contract.design import Design
from core.engine.contract.game import Game
from core.errors import InputError
from core.play.live.room import Room
from core.play.live.state import read_state
from core.play.live.store import Store
from core.play.live.table import LiveTable, key_of

LETTERS, CODE_LENGTH = "BCDFGHJKMNPQRSTVWXZ23456789", 6  # none that look alike, and no vowel to spell a word with
WRONG_CODES, WRONG_CODE_SECONDS = 10, 60  # from one address


class NoSuchTable(InputError):
    def __init__(self) -> None:
        super().__init__(
            "There is no table with this code. If the code is right, the table is gone: it expires after "
            f"{limits.LIVE_HOURS.most} idle hours, and some servers lose their tables when they restart. "
            "The host can open a new one."
        )


class Hall:
    """A table is in memory only while somebody is using it."""

    def __init__(self, store: Store, find_game: Callable[[str], Game]) -> None:
        self._store, self._find_game = store, find_game
        self._lock = threading.Lock()
        self._rooms: WeakValueDictionary[str, Room] = WeakValueDictionary()
        self._wrong: TTLCache[str, set[str]] = TTLCache(10_000, WRONG_CODE_SECONDS)

    def open(self, design: Design) -> tuple[str, str]:
        """A new table's code, and its host's token."""
        token = secrets.token_urlsafe(24)
        stored = LiveTable.open(design, token).stored()
        with self._lock:
            self._store.expire()
            if self._store.count_open() >= (most := limits.LIVE_TABLES.most):
                raise InputError(f"This server has {most} live tables open, which is its limit. Try again later.")
            code = ""
            while not code or self._store.read(code):
                code = "".join(secrets.choice(LETTERS) for _ in range(CODE_LENGTH))
            self._store.write(code, stored)
        return code, token

    def find(self, code: str, token: str, address: str | None = None) -> Room:
        """Somebody who has joined always gets in. Others get few guesses from one address, and none without one."""
        code = "".join(filter(str.isalnum, code[:40])).upper()
        with self._lock:
            self._store.expire()
            room = self._rooms.get(code)  # held before the row is read, since a room in use may be about to write
            stored = self._store.read(code)
            if not (stored and any(each.key == key_of(token) for each in read_state(stored).members)):
                if address is None:
                    raise NoSuchTable
                tried = self._wrong.get(address, set())
                if len(tried) >= WRONG_CODES:
                    raise InputError("Too many wrong codes have come from this network. Try again in a minute.")
                if not stored:
                    self._wrong[address] = tried | {code}
                    raise NoSuchTable
            return self._rooms.setdefault(code, room or Room(code, stored, self._store, self._find_game))
