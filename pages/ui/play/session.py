"""A game on the table: its record, the point that is shown, and whose eyes it is seen through."""

from dataclasses import replace

from core.analysis.coach import Advice, Regret
from core.engine.contract.game import ONLOOKER, TEACHER
from core.errors import InputError
from core.formats.record import MAX_LINE, MAX_MOVES, MAX_NAME, GameRecord


class Play:
    def __init__(self, record: GameRecord, position: int = 0, viewer: int | None = None) -> None:
        self.record, self.match = record, record.match(position)
        self.viewer = viewer  # None follows whichever person is to move
        self.holder: int | None = None  # the person who has the device
        self.fresh_from = 0  # the log marks what happened from this step on
        self.selected: int | None = None  # something on the table that was tapped
        self.advice: list[Advice] | None = None
        self.regrets: list[Regret] | None = None
        self.message = ""

    @property
    def position(self) -> int:
        return len(self.match.moves)

    @property
    def begun(self) -> bool:
        record = self.record
        return bool(record.moves or record.openings or record.script or any(record.names))

    @property
    def persons_move(self) -> bool:
        return self.match.actor in self.record.people

    @property
    def lesson_step(self) -> tuple[str, int] | None:
        """What the lesson says now, and the move that it asks for."""
        lesson = self.match.game.lesson
        if not (self.record.lesson and lesson and self.position < len(lesson.steps)):
            return None
        return lesson.steps[self.position] if lesson.steps[self.position][1] in self.match.legal() else None

    def eyes(self) -> int:
        """Whose cards may be shown. Where several people share a device, nobody's until it has been handed over."""
        if self.viewer is not None:
            return self.viewer
        people = self.record.people
        if not people or self.match.over:
            return TEACHER
        if len(people) == 1:
            return min(people)
        return (
            ONLOOKER if self.holder is None or (self.persons_move and self.match.actor != self.holder) else self.holder
        )

    def _moved(self) -> None:
        self.selected, self.advice, self.message = None, None, ""

    def seek(self, position: int) -> None:
        position = max(0, min(position, len(self.record.moves)))
        if position < self.position:
            self.match = self.record.match(position)
        self.match.replay(self.record.moves[self.position : position])
        self.fresh_from = position
        self._moved()

    def make(self, move: int) -> None:
        """The recorded next move keeps the rest of the record. Any other branches from here."""
        if self.position >= MAX_MOVES:
            raise InputError(f"A game can have at most {MAX_MOVES:,} moves.")
        recorded = self.record.moves[self.position : self.position + 1]
        self.match.play(move)
        if recorded != (move,):
            self.record, self.regrets = replace(self.record, moves=tuple(self.match.moves)), None
        self._moved()

    def step(self) -> None:
        """The next move of the record, or else the bot's."""
        if not self.match.over:
            ahead = self.record.moves[self.position : self.position + 1]
            self.make(ahead[0] if ahead else self.match.bot_move())

    def let_bots_play(self) -> None:
        """Up to the next person's move. A table of bots waits to be stepped."""
        while self.record.people and not self.match.over and not self.persons_move:
            self.step()

    def finish(self) -> None:
        while not self.match.over:
            self.step()

    def undo(self) -> None:
        """Back to before the last move that a person made, or the last move if nobody is playing."""
        by_people = [step for step, seat in enumerate(self.match.actors) if seat in self.record.people]
        self.seek(by_people[-1] if by_people else self.position - 1)

    def take_over(self) -> None:
        self.record = replace(self.record, people=self.record.people | {self.match.actor})
        self.holder, self.viewer = self.match.actor, TEACHER if self.eyes() == TEACHER else None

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
