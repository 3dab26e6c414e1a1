"""One device's view of a shared match: whose eyes it shows, what is selected, and the advice that was asked for."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from core.analysis.coach import Advice, Coach, Regret
from core.engine.contract.game import ONLOOKER, TEACHER, Voice
from core.engine.playing.match import Match
from core.errors import InputError
from core.formats.record import GameRecord
from core.play.jobs import Job, Until, coaching, playing_on
from core.play.recap import outcome
from core.play.shared import SharedMatch


class Viewer:
    """What any device keeps beside the match."""

    def __init__(self, shared: SharedMatch) -> None:
        self.shared = shared
        self.selected: int | None = None  # something on the table that was tapped
        self.message = ""
        self.whole_log = False
        self.answered = 0  # the serial number of the browser's last request

    @property
    def match(self) -> Match:
        return self.shared.match

    @property
    def record(self) -> GameRecord:
        return self.shared.record

    @property
    def position(self) -> int:
        return self.shared.position

    def eyes(self) -> int:
        """Whose cards may be shown."""
        raise NotImplementedError

    def own_seats(self) -> Collection[int]:
        """The seats of whoever is looking."""
        raise NotImplementedError

    def may_move(self) -> bool:
        raise NotImplementedError

    def may_write(self, seat: int) -> bool:
        """Whether this device may type what a seat says."""
        raise NotImplementedError

    @property
    def news_from(self) -> int:
        """The first move that is news to whoever is looking: their own last one, or else the latest."""
        if not (seats := self.own_seats()):
            return self.position
        before = self.shared.last_move_by(seats)
        return 0 if before is None else before + 1


class Device(Viewer):
    """A device that has a match to itself, and is passed round if several people play."""

    def __init__(self, record: GameRecord, position: int = 0, viewer: int | None = None, id: str = "") -> None:
        super().__init__(SharedMatch(record, position, id))
        self.viewer = viewer  # None follows whichever person is to move
        self.holder: int | None = None  # the person who has the device
        self.touched = False  # by a person
        self.origin = ""  # where the game came from, in words
        self.advice: list[Advice] | None = None
        self.regrets: list[Regret] | None = None
        self.job: Job | None = None  # asked for, and not done yet

    @property
    def id(self) -> str:
        return self.shared.id

    @property
    def dropped(self) -> list[tuple[str, GameRecord]]:
        return self.shared.dropped

    @property
    def begun(self) -> bool:
        record = self.record
        arranged = record.script or record.design.params.starts_midway
        return bool(record.moves or record.openings or arranged or any(record.names))

    def eyes(self) -> int:
        """Where several people share the device, nobody's cards show until it has been handed over."""
        people = self.record.people
        if not self.match.game.secrets:
            return TEACHER
        if self.viewer is not None:
            return self.viewer
        if not people or self.match.over:
            return TEACHER
        if len(people) == 1:
            return min(people)
        return ONLOOKER if self.holder is None else self.holder

    def own_seats(self) -> Collection[int]:
        return {self.eyes()} & self.record.people or self.record.people

    def may_move(self) -> bool:
        return not self.match.over and self.eyes() in (TEACHER, self.match.actor)

    def may_write(self, seat: int) -> bool:
        return True

    @property
    def changing_hands(self) -> bool:
        return self.eyes() == ONLOOKER and self.shared.persons_move

    def _moved(self) -> None:
        """Once the table has asked for the device to be passed on, nobody is known to hold it."""
        self.selected, self.advice, self.job, self.message = None, None, None, ""
        if self.match.over or (self.shared.persons_move and self.match.actor != self.holder):
            self.holder = None

    def make(self, moves: Sequence[int], position: int) -> None:
        """Make a person's moves. The bots reply, unless there is a result for the person to see first."""
        seat, was = self.match.actor, self.id
        for made, move in enumerate(moves):
            self.shared.submit(seat, move, position + made)
        self.touched, self.regrets = True, self.regrets if was == self.id else None
        self._moved()
        if not any(line.major for line in outcome(self.match, self.position, Voice(self.record.player_names))):
            self.let_bots_play()

    def play_on(self, until: Until) -> None:
        if self.shared.lesson_step:
            raise InputError("Make the lesson's move yourself.")
        if self.changing_hands and (until == "the end" or self.shared.at_the_tip):
            raise InputError("Pass the device on first.")
        job = playing_on(self.shared, until)

        def finish(moves: list[int]) -> None:
            job.finish(moves)
            self._moved()

        self.job = replace(job, finish=finish)
        if job.quick:
            self.job.now()

    def let_bots_play(self) -> None:
        """Up to the next person's move. A table of bots waits to be stepped."""
        if self.record.people and self.shared.bots_move:
            self.play_on("a person's turn")

    def seek(self, position: int) -> None:
        self.shared.seek(position)
        self._moved()

    def undo(self) -> None:
        self.shared.undo()
        self._moved()

    def look_as(self, viewer: int | None) -> None:
        self.viewer, self.holder, self.advice, self.regrets, self.job = viewer, None, None, None, None

    def hand_over(self, seat: int) -> None:
        if self.changing_hands and seat == self.match.actor:
            self.holder = seat

    def take_over(self) -> None:
        """A person takes the seat that is to move."""
        self.viewer = TEACHER if self.eyes() == TEACHER else None
        self.shared.seat_person(self.match.actor)
        self.holder, self.touched, self.job = self.match.actor, True, None

    def give_back(self) -> None:
        """The bot has the seat that is to move."""
        self.shared.seat_bot(self.match.actor)
        self.holder = None
        self._moved()
        self.let_bots_play()

    def write(self, field: str, text: str) -> None:
        self.shared.write(field, text)
        self.touched = True

    def ask_the_coach(self) -> None:
        self.job = coaching(self.shared, lambda advice: setattr(self, "advice", advice))

    def review(self) -> None:
        match, eyes = self.match.fork(), self.eyes()
        whose = [eyes] if eyes != TEACHER else sorted(self.record.people) or range(match.design.params.seats)
        self.job = Job(
            "Going over the game",
            lambda work: Coach(match.design).review(match, whose, work),
            lambda regrets: setattr(self, "regrets", regrets),
        )
