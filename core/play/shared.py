"""The match that everyone at a table shares: its record, and the point in it that is on the table."""

import uuid
from collections.abc import Container, Iterable
from dataclasses import replace

from core.engine.contract.game import Lesson, Voice
from core.errors import InputError
from core.formats.names import MAX_NAME
from core.formats.record import MAX_LINE, MAX_MOVES, GameRecord


class StaleMove(InputError):
    """A move that was meant for another position or another seat, such as one sent twice."""


class SharedMatch:
    """Under one `id` the moves only grow. A different move after a rewind starts a new line of play, with a new id."""

    def __init__(self, record: GameRecord, position: int = 0, id: str = "", lesson: Lesson | None = None) -> None:
        self.id, self.record, self.match = id or uuid.uuid4().hex, record, record.match()
        self.lesson = lesson or (record.design.game.lesson if record.lesson else None)
        self.finished = self.match.over  # at the record's last move, wherever the table is now
        self.seek(position)

    @property
    def position(self) -> int:
        return len(self.match.moves)

    @property
    def at_the_tip(self) -> bool:
        """Whether the record has no further move."""
        return self.position == len(self.record.moves)

    @property
    def persons_move(self) -> bool:
        return self.match.actor in self.record.people

    @property
    def bots_move(self) -> bool:
        return not self.match.over and not self.persons_move

    @property
    def steps_taken(self) -> int:
        """A lesson has a step for each move of a person's. Bots move in between."""
        return sum(seat in self.record.people for seat in self.match.actors)

    @property
    def lesson_step(self) -> tuple[str, int] | None:
        """What the lesson says now, and the move that it asks for."""
        steps = self.lesson.steps[self.steps_taken :] if self.lesson and self.persons_move else ()
        return steps[0] if steps and steps[0][1] in self.match.legal() else None

    def voice_at(self, step: int, eyes: int) -> Voice:
        """For telling a move under the names of those who then had the seats."""
        return Voice(self.record.names_at(step, self.match.actors[step - 1] if step else 0), eyes)

    def last_move_by(self, seats: Iterable[int]) -> int | None:
        """The position from which one of these seats last moved."""
        actors, wanted = self.match.actors, set(seats)
        return next((before for before in reversed(range(len(actors))) if actors[before] in wanted), None)

    def submit(self, move: int, by_bot: bool = False) -> None:
        """The recorded next move keeps the rest of the record, and any other move takes its place."""
        position, standing_in = self.position, by_bot and self.persons_move
        if position >= MAX_MOVES:
            raise InputError(f"A game can have at most {MAX_MOVES:,} moves.")
        if (step := self.lesson_step) and step[1] != move:
            raise InputError("The lesson asks for another move.")
        recorded = self.record.moves[position : position + 1]
        self.match.play(move)
        if recorded == (move,):
            return
        if recorded:
            self._branch(position)
        stand_ins = self.record.stand_ins | {self.position} if standing_in else self.record.stand_ins
        self.record = replace(self.record, moves=tuple(self.match.moves), stand_ins=stand_ins)
        self.finished = self.match.over

    def _branch(self, position: int) -> None:
        """From here on, the moves are made by those who have the seats now."""
        stints = tuple(each._replace(until=min(each.until, position)) for each in self.record.stints)
        stand_ins = frozenset(move for move in self.record.stand_ins if move <= position)
        self.id, self.record = uuid.uuid4().hex, replace(self.record, stints=stints, stand_ins=stand_ins)

    def seek(self, position: int) -> None:
        position = max(0, min(position, len(self.record.moves)))
        if position < self.position:
            self.match = self.record.match(position)
        self.match.replay(self.record.moves[self.position : position])

    def seat(self, seat: int, name: str, person: bool, under_way: bool) -> None:
        """In a game that is under way, the moves so far stay with whoever made them."""
        record, made = self.record, len(self.record.moves)
        stints, before = list(record.stints), record.stint_at(seat, made)._replace(until=made)
        if (before.name, before.person) == (name, person):
            stints = [each for each in stints if each != before]
        elif under_way and before not in stints:
            stints.append(before)
        people = record.people | {seat} if person else record.people - {seat}
        self.record = replace(record, people=people, stints=tuple(stints))
        self.rename(seat, name)

    def rename(self, seat: int, name: str) -> None:
        names = [self.record.name_given(each) for each in range(self.record.design.params.seats)]
        names[seat] = name[:MAX_NAME]
        self.record = replace(self.record, names=tuple(names) if any(names) else ())

    def write(self, field: str, text: str) -> None:
        """Keep a part of the story: `opening:NUMBER` or `line:TURN`."""
        kind, _, number = field.partition(":")
        record = self.record
        texts = (record.openings if kind == "opening" else record.lines) | {int(number): text[:MAX_LINE]}
        texts = {place: each for place, each in texts.items() if each}
        self.record = replace(record, openings=texts) if kind == "opening" else replace(record, lines=texts)

    def keep_only(self, fields: Container[str]) -> None:
        lines = {turn: text for turn, text in self.record.lines.items() if f"line:{turn}" in fields}
        self.record = replace(self.record, lines=lines)
