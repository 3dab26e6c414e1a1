"""A live table in use: its changes are made one at a time, stored, and only then shown."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace

from core.engine.contract.game import Game
from core.engine.running.tasks import TABLES, Task
from core.errors import InputError
from core.play.jobs import Job, Until, coaching, playing_on
from core.play.live.guest import Guest
from core.play.live.state import read_state
from core.play.live.store import StorageError, Store
from core.play.live.table import LiveTable


class Room:
    def __init__(self, code: str, stored: str, store: Store, find_game: Callable[[str], Game]) -> None:
        self.code, self._stored, self._store, self._find_game = code, stored, store, find_game
        self.lock = threading.RLock()
        self.guests: list[Guest] = []  # connected now
        self.show: Callable[[Room], None] = lambda room: None  # called after each change, under the lock
        self.job: Job | None = None  # under way in another thread
        self._job_for: object = None
        self._task = Task()
        self._table: LiveTable | None = None

    @property
    def table(self) -> LiveTable:
        """Use it only under the lock."""
        if self._table is None:
            state = read_state(self._stored)
            self._table = LiveTable.restored(state, self._find_game(state.game))
        return self._table

    @property
    def present(self) -> set[int]:
        return {guest.number for guest in self.guests if guest.number is not None}

    @contextmanager
    def changing(self, by: Guest | None = None) -> Iterator[LiveTable]:
        """A change that cannot be stored is taken back. A refusal goes to the guest who asked, if one did."""
        with self.lock:
            refusal = None
            try:
                yield self.table
            except InputError as error:
                refusal = error
            try:
                self._go_on()
                if (stored := self.table.stored()) != self._stored:
                    self._store.write(self.code, stored, self.table.state.closed)
                    self._stored = stored
            except StorageError as error:
                self._table = None
                self._drop_job()
                refusal = error
            for guest in self.guests:
                guest.catch_up(self.table)
            if by and refusal:
                by.message, refusal = str(refusal), None
            self.show(self)
        if refusal:
            raise refusal

    def _standing(self) -> object:
        shared = self.table.shared
        return shared.id, shared.position, shared.record.people, self.table.state.closed

    def _go_on(self) -> None:
        """Give up a job that the table has left behind, or that nobody waits for, and let the bots reply."""
        if self._job_for != self._standing() or not self.guests:
            self._drop_job()
        if self.table.bots_are_due and self.guests and not self.job:
            self.play_on("a person's turn")

    def play_on(self, until: Until) -> None:
        job = playing_on(self.table.shared, until)

        def finish(moves: list[int]) -> None:
            job.finish(moves)
            self.table.moved(paused=until == "one move")
            self.table.state.sitting.prepared |= until == "the end"

        self._start(replace(job, finish=finish))

    def ask_the_coach(self) -> None:
        self._start(coaching(self.table.shared, lambda advice: setattr(self.table, "advice", advice)))

    def cancel(self) -> None:
        self._drop_job()
        self.table.state.paused = True

    def _drop_job(self) -> None:
        self.job = None
        self._task.cancel()

    def _start(self, job: Job) -> None:
        self._drop_job()
        if job.quick:
            job.now()
        else:
            self.job, self._job_for, self._task = job, self._standing(), Task().start(job.run, TABLES)
            threading.Thread(target=self._finish, args=(job, self._task), daemon=True).start()

    def _finish(self, job: Job, task: Task) -> None:
        task.wait()
        with suppress(InputError), self.changing() as table:
            if self.job is job:
                self.job = None
                if task.error or task.cancelled:
                    table.announce(task.error or "The server stopped that work.")
                    self.cancel()
                else:
                    job.finish(task.found)
