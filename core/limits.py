"""How much work one request may ask for. A host changes a limit with its environment variable."""

import os
from dataclasses import dataclass

from core.errors import InputError, whole_number

MAX_SEED = 2**53 - 1  # the largest integer that survives a browser


@dataclass(frozen=True)
class Limit:
    variable: str
    default: int
    what: str

    @property
    def most(self) -> int:
        return whole_number(self.variable, os.environ.get(self.variable, self.default), 1, 10**15)

    def check(self, amount: int) -> None:
        """Refuse `amount` if it is over the limit."""
        if amount > self.most:
            raise InputError(f"That asks for {amount:,} {self.what}; the limit is {self.most:,} ({self.variable}).")


GAMES = Limit("PLAYBENCH_MAX_GAMES", 10_000_000, "games in one run")
TOTAL_GAMES = Limit("PLAYBENCH_MAX_TOTAL_GAMES", 200_000_000, "games in one experiment")
SWEEP_POINTS = Limit("PLAYBENCH_MAX_SWEEP_POINTS", 1_000, "designs in one sweep or seek")
SEARCH_BUDGET = Limit("PLAYBENCH_MAX_SEARCH_BUDGET", 10_000, "playouts for each decision (budget)")
SOLVER_MB = Limit("PLAYBENCH_MAX_SOLVER_MB", 240, "MB of solver tables")
UPLOAD_KB = Limit("PLAYBENCH_MAX_UPLOAD_KB", 1_000, "kB in one file")
TASKS = Limit("PLAYBENCH_MAX_TASKS", 8, "long experiments at once")
BACKGROUND_SECONDS = Limit("PLAYBENCH_MAX_BACKGROUND_SECONDS", 60, "seconds of a check-up that start unasked")
LIVE_TABLES = Limit("PLAYBENCH_MAX_LIVE_TABLES", 200, "open live tables")
LIVE_PEOPLE = Limit("PLAYBENCH_MAX_LIVE_PEOPLE", 60, "people at one live table")
LIVE_HOURS = Limit("PLAYBENCH_LIVE_IDLE_HOURS", 48, "idle hours for a live table")

ALL = (
    GAMES,
    TOTAL_GAMES,
    SWEEP_POINTS,
    SEARCH_BUDGET,
    SOLVER_MB,
    UPLOAD_KB,
    TASKS,
    BACKGROUND_SECONDS,
    LIVE_TABLES,
    LIVE_PEOPLE,
    LIVE_HOURS,
)


def live_tables_on() -> bool:
    return os.environ.get("PLAYBENCH_LIVE_TABLES", "on").strip().lower() not in ("off", "0", "no", "false")
