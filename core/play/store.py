"""Live tables on disk: one SQLite file, with one row for each table."""

import os
import sqlite3
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from platformdirs import user_data_path
from pydantic import ValidationError

from core import limits
from core.engine.contract.game import Game
from core.errors import InputError
from core.play.state import TableState
from core.play.table import Table

VERSION = 2
_SCHEMA = f"""
PRAGMA journal_mode = WAL;
PRAGMA secure_delete = ON;
CREATE TABLE IF NOT EXISTS tables (
    code TEXT PRIMARY KEY,
    changed REAL NOT NULL,
    closed INTEGER NOT NULL,
    state TEXT NOT NULL
);
PRAGMA user_version = {VERSION};
"""
GameOf = Callable[[dict[str, Any]], Game]  # from a stored record, which may carry the game's own rules


class StorageError(InputError):
    def __init__(self, cause: object) -> None:
        super().__init__(f"The server cannot store live tables, so nothing was changed. Its reason: {cause}.")


class TableLost(InputError):
    """There is no such table, or it is damaged."""


_DAMAGED = "This table was damaged on the server's disk. The host can open a new one."


def usual_path() -> Path:
    return Path(os.environ.get("PLAYBENCH_DATA_DIR") or user_data_path("playbench")) / "tables.sqlite3"


class Store:
    """A write has reached the disk when its call returns. A damaged row stops no other table."""

    def __init__(self, path: Path) -> None:
        self._lock = threading.Lock()
        try:
            path.parent.mkdir(0o700, parents=True, exist_ok=True)
            path.touch(0o600)  # it holds every table's seed
            self._database = sqlite3.connect(path, isolation_level=None, check_same_thread=False)
            self._database.text_factory = bytes  # or SQLite's message about a damaged row would quote it
            if self._run("PRAGMA user_version")[0][0] > VERSION:
                raise StorageError("the file is from a newer Playbench")
            self._database.executescript(_SCHEMA)
        except (OSError, sqlite3.Error) as error:
            raise StorageError(getattr(error, "strerror", error)) from error

    def _run(self, sql: str, *values: object) -> list[Any]:
        try:
            with self._lock:
                return self._database.execute(sql, values).fetchall()
        except sqlite3.OperationalError as error:
            raise StorageError(error) from error
        except sqlite3.DatabaseError as error:
            raise TableLost(_DAMAGED) from error

    def _oldest_kept(self) -> float:
        return time.time() - 3600 * limits.LIVE_HOURS.most

    def expire(self) -> None:
        """Delete idle tables, and every trace of them in the write-ahead log."""
        for (row,) in self._run("SELECT rowid FROM tables WHERE changed < ?", self._oldest_kept()):
            with suppress(TableLost):
                self._run("DELETE FROM tables WHERE rowid = ?", row)
        self._run("PRAGMA wal_checkpoint(TRUNCATE)")

    def count_open(self) -> int:
        return int(
            self._run("SELECT count(*) FROM tables WHERE NOT closed AND changed >= ?", self._oldest_kept())[0][0]
        )

    def read(self, code: str) -> TableState | None:
        for (state,) in self._run(
            "SELECT state FROM tables WHERE code = ? AND changed >= ?", code, self._oldest_kept()
        ):
            try:
                return TableState.model_validate_json(state)
            except ValidationError:
                raise TableLost(_DAMAGED) from None
        return None

    def write(self, code: str, state: str, closed: bool = False) -> None:
        self._run("INSERT OR REPLACE INTO tables VALUES (?, ?, ?, ?)", code, time.time(), closed, state)


@dataclass
class Row:
    """One table's place in the store."""

    store: Store
    code: str
    game_of: GameOf
    written: str = ""

    def read(self) -> Table:
        state = TableState.model_validate_json(self.written)
        try:
            return Table.restored(state, self.game_of(state.sitting.record))
        except InputError:
            raise TableLost(_DAMAGED) from None  # the cause could name a card

    def write(self, table: Table) -> None:
        if (stored := table.stored()) != self.written:
            self.store.write(self.code, stored, table.state.closed)
            self.written = stored
