"""One device at a table: whose cards it may show, and what it may do."""

from collections.abc import Sequence

from core.analysis.playtests.noted import MAX_FUN
from core.engine.contract.game import ONLOOKER, TEACHER
from core.engine.playing.match import Match
from core.formats.record import MAX_LINE, GameRecord
from core.play.recap import outcome
from core.play.shared import SharedMatch, StaleMove
from core.play.state import HOST, Member, Rating
from core.play.table import Table


def eyes_of(table: Table, number: int | None, holder: int | None = None) -> int:
    """Whose cards a member may see. Somebody who has not joined sees what the watchers do."""
    state, match, seats = table.state, table.shared.match, table.seats_of(number)
    chosen = state.host_view if number == HOST else None if seats else state.watchers_view
    if match.over or not match.game.secrets or chosen == TEACHER:
        return TEACHER
    passed_round = number == HOST and state.sitting.passed_round
    if number == HOST and state.sitting.prepared and not (table.shared.record.people or passed_round):
        return TEACHER if chosen is None else chosen
    if state.poll and state.poll.agreed and not seats:
        return match.actor
    if chosen is not None:
        return chosen
    if passed_round:
        return holder if holder is not None and holder in seats else ONLOOKER
    if seats:
        return seats[0]
    return ONLOOKER if number == HOST else eyes_of(table, HOST)


class Device:
    """Only its token says whose it is, so a member who has left or changed phones loses the seat at once."""

    def __init__(self, table: Table, token: str) -> None:
        self.token = token
        self.member: Member | None = None
        self.holder: int | None = None  # where several people share it: the seat that last tapped "I am ..."
        self.selected: int | None = None  # something on the table that was tapped
        self.message = ""
        self.asking = ""  # an act that waits for the person to confirm it
        self.file: tuple[str, str] | None = None  # the name and text of a download, in answer to the last request
        self.whole_log = False
        self.answered = 0  # the serial number of the browser's last request
        self.name = ""  # as typed so far, before joining
        self.claims: int | None = None  # the member that it has asked the host to let it be
        self.reviewing = False  # a line for the host is being typed
        self._shown = ("", "", 0)
        self.catch_up(table)

    def catch_up(self, table: Table) -> None:
        """Forget what belonged to an earlier position. When it is another person's move, nobody holds the device."""
        self.table, self.member = table, table.holder_of(self.token)
        now = (table.state.sitting.id, self.shared.id, self.position)
        if now[0] != self._shown[0]:
            self.holder, self.reviewing = None, False
        if now != self._shown:
            self._shown, self.selected, self.message, self.asking = now, None, "", ""
        another_is_to_move = self.match.actor in self.own_seats and self.match.actor != self.holder
        if self.match.over or another_is_to_move or self.holder not in self.own_seats:
            self.holder = None

    @property
    def shared(self) -> SharedMatch:
        return self.table.shared

    @property
    def match(self) -> Match:
        return self.shared.match

    @property
    def record(self) -> GameRecord:
        return self.shared.record

    @property
    def position(self) -> int:
        return self.shared.position

    @property
    def number(self) -> int | None:
        return self.member.number if self.member else None

    @property
    def is_host(self) -> bool:
        return self.number == HOST

    @property
    def own_seats(self) -> list[int]:
        return self.table.seats_of(self.number)

    @property
    def eyes(self) -> int:
        return eyes_of(self.table, self.number, self.holder)

    @property
    def sees_the_turn(self) -> bool:
        return not self.match.over and self.eyes in (TEACHER, self.match.actor)

    @property
    def changing_hands(self) -> bool:
        return self.eyes == ONLOOKER and self.match.actor in self.own_seats

    @property
    def may_move(self) -> bool:
        """The host may also move for a bot whose cards they can see."""
        theirs = self.match.actor in self.own_seats or (self.is_host and self.shared.bots_move)
        return theirs and self.sees_the_turn and self.table.started and not self.table.state.closed

    def may_write(self, seat: int) -> bool:
        """Whether this device may type what a seat says. The host speaks for seats that have nobody."""
        return self.table.started and self.number == self.table.state.seats.get(seat, HOST)

    @property
    def may_vote(self) -> bool:
        poll, watching = self.table.state.poll, self.member and not (self.is_host or self.own_seats)
        return bool(poll and poll.agreed and not poll.shown and watching)

    @property
    def may_rate(self) -> bool:
        sitting = self.table.state.sitting
        return bool(sitting.ended and self.own_seats) and not sitting.prepared

    @property
    def news_from(self) -> int:
        """The first move that is news to whoever is looking: their own last one, or else the latest."""
        if not (seats := {self.eyes} & set(self.own_seats) or self.own_seats):
            return self.position
        before = self.shared.last_move_by(seats)
        return 0 if before is None else before + 1

    def make(self, moves: Sequence[int], position: int) -> None:
        """With no guest to keep waiting, the bots pause after a major result, so that the person sees it."""
        if position != self.position or not self.may_move:
            raise StaleMove("The game has moved on since that move was chosen.")
        self.table.play(moves)
        if not self.shared.lesson_step:
            self.shared.next_step()
        results = outcome(self.shared, self.position, TEACHER)
        self.table.state.paused = not self.table.guests_are_playing and any(line.major for line in results)

    def vote(self, move: int) -> None:
        if (poll := self.table.state.poll) and self.member and self.may_vote and move in self.match.legal():
            poll.votes[self.member.number] = move

    def rate(self, fun: int | None = None, line: str | None = None) -> None:
        if self.member and self.may_rate:
            rating = self.table.state.sitting.ratings.setdefault(self.member.number, Rating(name=self.member.name))
            if fun is not None and 1 <= fun <= MAX_FUN:
                rating.fun = fun
            if line is not None:
                rating.line, self.reviewing = line[:MAX_LINE], bool(line)
