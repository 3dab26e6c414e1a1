"""The match that everyone at a table shares: its record, and the point in it that is on the table."""

import uuid
from collections.abc import Container, Iterable
from dataclasses import replace

from core.engine.contract.game import Voice
from core.errors import InputError
from core.formats.names import MAX_NAME
from core.formats.record import MAX_LINE, MAX_MOVES, GameRecord
from core.play.lessons.steps import Step, steps_of


class StaleMove(InputError):
    """A move that was meant for another position or another seat, such as one sent twice."""


class SharedMatch:
    """Moves are only added under one `id`. A different move after a rewind starts a new line of play, with a new id."""

    def __init__(self, record: GameRecord, position: int = 0, id: str = "") -> None:
        self.id, self.match = id or uuid.uuid4().hex, record.match()
        if record.lesson:  # in 0.2.0, a lesson was stored only as far as it had been played
            record = replace(record, moves=tuple(self.match.finish().moves))
        self.record, self.lesson = record, steps_of(record) if record.lesson else []
        self._read = 0  # of the lesson's steps at this position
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
        return sum(step.position < self.position for step in self.lesson) + self._read

    @property
    def lesson_step(self) -> Step | None:
        """What the lesson says now, and the move that it asks for."""
        return next((step for step in self.lesson[self.steps_taken :] if step.position == self.position), None)

    @property
    def teaching(self) -> bool:
        """Whether a lesson is under way, and has not reached its closing words."""
        return self.steps_taken < len(self.lesson) - 1

    def next_step(self) -> None:
        """Go to the lesson's next step, unless it waits for a move."""
        step = self.lesson_step
        if not self.teaching or (step and step.move is not None):
            return
        following = self.lesson[self.steps_taken + bool(step)]
        if following.position == self.position:
            self._read += 1
        else:
            self.seek(following.position)

    def voice_at(self, step: int, eyes: int) -> Voice:
        """Tells a move under the names of those who then had the seats."""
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
        recorded = self.record.moves[position : position + 1]
        if self.lesson and recorded != (move,):
            raise InputError("The lesson asks for another move.")
        self.match.play(move)
        self._read = 0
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
        if position != self.position:
            self._read = 0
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
        """Drop the story's other lines."""
        lines = {turn: text for turn, text in self.record.lines.items() if f"line:{turn}" in fields}
        self.record = replace(self.record, lines=lines)
