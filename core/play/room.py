"""A table in use, with the devices round it. Changes are made one at a time, stored, and only then shown."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from typing import Any, Literal

from core.engine.contract.design import Design
from core.engine.running.runner import Work
from core.engine.running.tasks import TABLES, Task
from core.errors import InputError
from core.play.device import Device
from core.play.store import Row, StorageError
from core.play.table import Table

Until = Literal["one move", "a person's turn", "the end"]


@dataclass(frozen=True)
class Job:
    """Work that may take a while. It runs on a copy of the match, so any thread can do it or give it up."""

    label: str  # what the table says meanwhile
    run: Callable[[Work], Any]
    finish: Callable[[Any], None]  # takes what `run` found, under the room's lock
    quick: bool = False  # over in a few milliseconds, and so not worth counting or cancelling
    lasting: bool = False  # it is not about the position, and goes on when that changes


class Room:
    """Until it has a `row`, it is only in memory, and only the host's device is at it."""

    def __init__(self, source: Table | Row) -> None:
        self._table = source if isinstance(source, Table) else None
        self.row = source if isinstance(source, Row) else None
        self.lock = threading.RLock()
        self.devices: list[Device] = []  # connected now
        self.show: Callable[[Room], None] = lambda room: None  # called after each change, under the lock
        self.attended: Callable[[], bool] = lambda: True  # whether the host's page is still there
        self.next_design: Design | None = None  # if it is not that of the game on the table
        self.next_seed = 0
        self.on_hold: Callable[[], None] | None = None  # starts another game, once the host has confirmed it
        self.held_for_reviews = False  # `on_hold` waits only for reviews, and runs when they are written
        self.job: Job | None = None  # under way in another thread
        self._job_for: object = None
        self._task = Task()
        self._idle = threading.Event()
        self._idle.set()

    @property
    def table(self) -> Table:
        """Use it only under the lock."""
        if self._table is None:
            assert self.row
            self._table = self.row.read()
        return self._table

    @property
    def code(self) -> str:
        return self.row.code if self.row else ""

    @property
    def present(self) -> set[int]:
        return {device.number for device in self.devices if device.number is not None}

    @property
    def reviewers(self) -> list[str]:
        """The guests who are typing a line for the host."""
        return sorted(
            {each.member.name for each in self.devices if each.member and each.reviewing and not each.is_host}
        )

    @property
    def done(self) -> float:
        return self._task.done

    def wait(self, seconds: float | None = None) -> None:
        """Wait until no job is under way, for at most this long."""
        self._idle.wait(seconds)

    @contextmanager
    def changing(self, by: Device | None = None) -> Iterator[Table]:
        """A change that cannot be stored is taken back. A refusal goes to the device that asked, if one did."""
        with self.lock:
            refusal = None
            try:
                yield self.table
            except InputError as error:
                refusal = error
            try:
                self._go_on()
                if self.row:
                    self.row.write(self.table)
            except StorageError as error:
                self._table, self.on_hold, refusal = None, None, error
                self._drop_job()
            for device in self.devices:
                device.catch_up(self.table)
            if by and refusal:
                by.message, refusal = str(refusal), None
            self.show(self)
            if not self.job:
                self._idle.set()
        if refusal:
            raise refusal

    def when_free(self, start: Callable[[], None]) -> None:
        """Start another game now, unless guests are playing or typing a review. Then the host is asked."""
        self.on_hold, self.held_for_reviews = start, not self.table.guests_are_playing
        if self.held_for_reviews and not self.reviewers:
            self.go_ahead()

    def go_ahead(self) -> None:
        start, self.on_hold = self.on_hold, None
        if start:
            start()

    def _standing(self) -> object:
        """What a job was started for. If this changes, its result is of no use."""
        shared = self.table.shared
        return shared.id, shared.position, shared.record.people, self.table.state.closed

    def _go_on(self) -> None:
        """Give up a job that the table has left behind, or that nobody waits for, and let the bots reply."""
        if not self.devices or (self.job and not self.job.lasting and self._job_for != self._standing()):
            self._drop_job()
        try:
            if self.held_for_reviews and not self.reviewers:
                self.go_ahead()
            if self.table.bots_are_due and self.devices and not self.job:
                self.play_on("a person's turn")
        except InputError as error:
            self.cancel(str(error))

    def play_on(self, until: Until) -> None:
        """Follow the record while it lasts, and then let the bot in each seat choose."""
        table, match, record = self.table, self.table.shared.match.fork(), self.table.shared.record
        start = len(match.moves)

        def choice() -> int:
            plain, among_people = match.game.plain_move, record.people and until != "the end"
            return plain if among_people and plain is not None and plain in match.legal() else match.bot_move()

        def run(work: Work) -> list[int]:
            while not match.over and not (until == "a person's turn" and match.actor in record.people):
                work.listen(0)
                made = len(match.moves)
                match.play(record.moves[made] if made < len(record.moves) else choice())
                if until == "one move":
                    break
            return match.moves[start:]

        def finish(moves: list[int]) -> None:
            if until == "the end" and record.people:
                table.keep_copy(table.shared.record)
            table.play(moves, by_bot=True)
            table.state.paused = until == "one move"

        quick = all(each.bot.cheap for each in record.design.choices)
        label = "Playing to the end" if until == "the end" else "The bots are thinking"
        self.start(Job(label, run, finish, quick or (until == "one move" and start < len(record.moves))))

    def cancel(self, reason: str = "") -> None:
        self._drop_job()
        self.table.state.paused, self.table.hint = True, reason

    def _drop_job(self) -> None:
        self.job = None
        self._task.cancel()

    def start(self, job: Job) -> None:
        self._drop_job()
        if job.quick:
            job.finish(job.run(Work()))
            return
        self._idle.clear()
        task = Task(job, lambda: bool(self.row) or self.attended()).start(job.run, TABLES)
        self.job, self._job_for, self._task = job, self._standing(), task
        threading.Thread(target=self._finish, args=(job, task), daemon=True).start()

    def _finish(self, job: Job, task: Task) -> None:
        task.wait()
        with suppress(InputError), self.changing():
            if self.job is job and (task.error or task.cancelled):
                self.cancel(task.error or "The server stopped that work.")
            elif self.job is job:
                self.job = None
                job.finish(task.found)
