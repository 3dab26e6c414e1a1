"""The match that everyone at a table shares: its record, and the point in it that is on the table."""

import uuid
from collections.abc import Iterable
from dataclasses import replace

from core.errors import InputError
from core.formats.record import MAX_LINE, MAX_MOVES, MAX_NAME, GameRecord


class StaleMove(InputError):
    """A move that was meant for another position or another seat, such as one sent twice."""


class SharedMatch:
    """Under one `id` the moves only grow. A different move after a rewind starts a new id, and drops the old line."""

    def __init__(self, record: GameRecord, position: int = 0, id: str = "") -> None:
        self.id = id or uuid.uuid4().hex
        self.record, self.match = record, record.match(position)
        self.dropped: list[tuple[str, GameRecord]] = []  # with the ids that they had, until somebody stores them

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
    def lesson_step(self) -> tuple[str, int] | None:
        """What the lesson says now, and the move that it asks for."""
        lesson = self.match.game.lesson
        if not (self.record.lesson and lesson and self.position < len(lesson.steps)):
            return None
        return lesson.steps[self.position] if lesson.steps[self.position][1] in self.match.legal() else None

    @property
    def plain_step(self) -> list[int]:
        """The move, if any, that Step makes for a person without asking the record or a bot."""
        free = self.at_the_tip and self.persons_move
        return [move for move in self.match.legal() if free and move == self.match.game.plain_move]

    def last_move_by(self, seats: Iterable[int]) -> int | None:
        """The position from which one of these seats last moved."""
        actors, wanted = self.match.actors, set(seats)
        return next((before for before in reversed(range(len(actors))) if actors[before] in wanted), None)

    def submit(self, seat: int, move: int, position: int) -> None:
        """Make a seat's move. The recorded next move keeps the rest of the record, and any other branches from here."""
        if position != self.position or seat != self.match.actor:
            raise StaleMove("The game has moved on since that move was chosen.")
        if position >= MAX_MOVES:
            raise InputError(f"A game can have at most {MAX_MOVES:,} moves.")
        if (step := self.lesson_step) and step[1] != move:
            raise InputError("The lesson asks for another move.")
        recorded = self.record.moves[position : position + 1]
        self.match.play(move)
        if recorded == (move,):
            return
        if recorded:
            self.dropped.append((self.id, self.record))
            self.id = uuid.uuid4().hex
        self.record = replace(self.record, moves=tuple(self.match.moves))

    def submit_all(self, moves: Iterable[int], position: int) -> None:
        """Make a run of moves, each for whichever seat is then to move."""
        for made, move in enumerate(moves):
            self.submit(self.match.actor, move, position + made)

    def seek(self, position: int) -> None:
        position = max(0, min(position, len(self.record.moves)))
        if position < self.position:
            self.match = self.record.match(position)
        self.match.replay(self.record.moves[self.position : position])

    def undo(self) -> None:
        """Back to before the last move that a person made, or the last move if no person has made one."""
        before = self.last_move_by(self.record.people)
        self.seek(self.position - 1 if before is None else before)

    def seat_person(self, seat: int) -> None:
        self.record = replace(self.record, people=self.record.people | {seat})

    def seat_bot(self, seat: int) -> None:
        self.record = replace(self.record, people=self.record.people - {seat})

    def write(self, field: str, text: str) -> None:
        """Keep something typed: `name:SEAT`, `opening:WORRY` or `line:TURN`."""
        kind, _, number = field.partition(":")
        if not (number.isascii() and number.isdecimal() and len(number) <= 4):
            return
        text, place, record = text.encode(errors="replace").decode(), int(number), self.record
        if kind == "name" and place < (seats := record.design.params.seats):
            names = [*record.names, *[""] * seats][:seats]
            self.record = replace(record, names=(*names[:place], text[:MAX_NAME], *names[place + 1 :]))
        elif kind in ("opening", "line") and place <= max(len(record.moves), record.design.params.seats):
            texts = {n: each for n, each in (getattr(record, f"{kind}s") | {place: text[:MAX_LINE]}).items() if each}
            self.record = replace(record, openings=texts) if kind == "opening" else replace(record, lines=texts)
