"""Live tables on disk: one SQLite file, with one row for each table."""

import os
import sqlite3
import threading
import time
from pathlib import Path
from typing import Any

from platformdirs import user_data_path

from core import limits
from core.errors import InputError

VERSION = 1
_SCHEMA = f"""
PRAGMA journal_mode = WAL;
CREATE TABLE IF NOT EXISTS tables (
    code TEXT PRIMARY KEY,
    changed REAL NOT NULL,
    closed INTEGER NOT NULL,
    state TEXT NOT NULL
);
PRAGMA user_version = {VERSION};
"""


class StorageError(InputError):
    def __init__(self, cause: object) -> None:
        super().__init__(f"The server cannot store live tables, so nothing was changed. Its reason: {cause}.")


def usual_path() -> Path:
    return Path(os.environ.get("PLAYBENCH_DATA_DIR") or user_data_path("playbench")) / "tables.sqlite3"


class Store:
    """A write has reached the disk when its call returns."""

    def __init__(self, path: Path) -> None:
        self._lock = threading.Lock()
        try:
            path.parent.mkdir(0o700, parents=True, exist_ok=True)
            path.touch(0o600)  # it holds every table's seed
            self._database = sqlite3.connect(path, isolation_level=None, check_same_thread=False)
            if self._run("PRAGMA user_version")[0][0] > VERSION:
                raise StorageError("the file is from a newer Playbench")
            self._database.executescript(_SCHEMA)
        except (OSError, sqlite3.Error) as error:
            raise StorageError(getattr(error, "strerror", error)) from error

    def _run(self, sql: str, *values: object) -> list[Any]:
        try:
            with self._lock:
                return self._database.execute(sql, values).fetchall()
        except sqlite3.Error as error:
            raise StorageError(error) from error

    def expire(self) -> None:
        self._run("DELETE FROM tables WHERE changed < ?", time.time() - 3600 * limits.LIVE_HOURS.most)

    def count_open(self) -> int:
        return int(self._run("SELECT count(*) FROM tables WHERE NOT closed")[0][0])

    def read(self, code: str) -> str | None:
        return next((state for (state,) in self._run("SELECT state FROM tables WHERE code = ?", code)), None)

    def write(self, code: str, state: str, closed: bool = False) -> None:
        self._run("INSERT OR REPLACE INTO tables VALUES (?, ?, ?, ?)", code, time.time(), closed, state)
