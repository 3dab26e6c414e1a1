"""A live table's rules: who sits where, who sees what, and who may do what."""

import hashlib
import secrets
import time
from dataclasses import replace
from typing import Self

from core import limits
from core.analysis.coach import Advice
from core.engine.contract.design import Design
from core.engine.contract.game import ONLOOKER, TEACHER, Game
from core.errors import InputError
from core.formats.record import MAX_LINE, MAX_NAME, GameRecord, bots_in_full, record_from_json, record_to_json
from core.play.live.state import BEST_RATING, HOST, Member, Rating, Sitting, TableState
from core.play.shared import SharedMatch, StaleMove

MAX_ANNOUNCEMENTS, MAX_EARLIER = 30, 20


def key_of(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


def tidy(name: str) -> str:
    """A name on one line, with no character that could disguise it or turn the page's text round."""
    kept = "".join(letter for letter in " ".join(name.split()) if letter.isprintable() or letter == "\u200d")
    return kept[:MAX_NAME].strip()


def secret_deal(design: Design) -> GameRecord:
    return GameRecord(design, frozenset(range(design.params.seats)), secrets.randbelow(limits.MAX_SEED + 1))


class LiveTable:
    """What anyone at the table may do. The host's own powers are in `Host`."""

    def __init__(self, state: TableState, shared: SharedMatch) -> None:
        self.state, self.shared = state, shared
        self.advice: list[Advice] | None = None  # for this position

    @classmethod
    def open(cls, design: Design, token: str) -> Self:
        host = Member(number=HOST, key=key_of(token), name="Host")
        state = TableState(game=design.game.name, members=[host], watchers_view=ONLOOKER)
        return cls(state, SharedMatch(secret_deal(design)))

    @classmethod
    def restored(cls, state: TableState, game: Game) -> Self:
        record = record_from_json(state.sitting.record, game)
        record = replace(record, design=record.design.seated(state.bots))
        return cls(state, SharedMatch(record, state.position, state.line))

    def stored(self) -> str:
        state, shared = self.state, self.shared
        state.sitting.record, state.bots = record_to_json(shared.record), bots_in_full(shared.record.design)
        state.line, state.position = shared.id, shared.position
        return state.model_dump_json()

    @property
    def started(self) -> bool:
        return self.state.sitting.began is not None

    @property
    def seats(self) -> range:
        return range(self.shared.record.design.params.seats)

    @property
    def free_seats(self) -> list[int]:
        return sorted(self.shared.record.people - self.state.seats.keys())

    @property
    def guests_are_playing(self) -> bool:
        return self.started and not self.state.sitting.ended and any(each != HOST for each in self.state.seats.values())

    @property
    def bots_are_due(self) -> bool:
        """A table of bots waits to be stepped."""
        waiting = self.state.paused or self.state.closed or not self.started
        return not waiting and bool(self.shared.record.people) and self.shared.bots_move

    def member(self, number: int | None) -> Member | None:
        return next((each for each in self.state.members if each.number == number), None)

    def holder_of(self, token: str) -> Member | None:
        key = key_of(token)
        return next((each for each in self.state.members if secrets.compare_digest(each.key, key)), None)

    def seats_of(self, number: int | None) -> list[int]:
        """Only the host may have several."""
        return sorted(seat for seat, sitter in self.state.seats.items() if sitter == number)

    def eyes_of(self, number: int | None) -> int:
        """Whose cards a member may see. Somebody who has not joined sees what the watchers do."""
        state, match = self.state, self.shared.match
        if match.over or not match.game.secrets:
            return TEACHER
        if number == HOST and state.host_view is not None:
            return state.host_view
        if seats := self.seats_of(number):
            return match.actor if match.actor in seats else seats[0]
        if number == HOST:
            return ONLOOKER
        return self.eyes_of(HOST) if state.watchers_view is None else state.watchers_view

    def sees_the_turn(self, number: int | None) -> bool:
        return self.eyes_of(number) in (TEACHER, self.shared.match.actor)

    def may_move(self, number: int | None) -> bool:
        """The host may also move for a bot whose cards they can see."""
        shared = self.shared
        plays = self.state.seats.get(shared.match.actor) if shared.persons_move else HOST
        on = self.started and not (shared.match.over or self.state.closed)
        return on and number is not None and number == plays and self.sees_the_turn(number)

    def may_write(self, number: int | None, seat: int) -> bool:
        """The host speaks for seats that have nobody."""
        return self.started and number == self.state.seats.get(seat, HOST)

    def announce(self, text: str) -> None:
        self.state.latest = text
        if self.state.announcements[-1:] != [text]:
            self.state.announcements = [*self.state.announcements, text][-MAX_ANNOUNCEMENTS:]

    def join(self, token: str, name: str, present: set[int]) -> Member:
        """A full table makes room by forgetting a watcher who is not among those `present`."""
        members, name = self.state.members, tidy(name)
        if not name:
            raise InputError("Type your name first.")
        if any(each.name.casefold() == name.casefold() for each in members):
            raise InputError(f"Somebody here is already called {name}. Choose another name.")
        number = max(each.number for each in members) + 1
        if len(members) >= limits.LIVE_PEOPLE.most:
            staying = {HOST, *present, *self.state.seats.values()}
            if not (gone := next((each for each in members if each.number not in staying), None)):
                raise InputError(f"This table is full: it has room for {limits.LIVE_PEOPLE.most} people.")
            members.remove(gone)
        members.append(Member(number=number, key=key_of(token), name=name))
        return members[-1]

    def put(self, seat: int, member: Member | None) -> None:
        """Seat somebody, or free the seat. A guest gives up any other."""
        if member and member.number != HOST:
            for other in self.seats_of(member.number):
                self.put(other, None)
        self.state.seats.pop(seat, None)
        if member:
            self.state.seats[seat] = member.number
        self.shared.seat_person(seat)
        self.shared.write(f"name:{seat}", member.name if member else "")

    def put_bot(self, seat: int) -> None:
        self.state.seats.pop(seat, None)
        self.shared.seat_bot(seat)
        self.shared.write(f"name:{seat}", f"Bot {seat + 1}")

    def sit(self, member: Member, seat: int) -> None:
        """Once the cards are dealt a player cannot change seats, since that would show them two hands."""
        if seat not in self.free_seats:
            raise InputError("That seat is taken.")
        if self.started and self.seats_of(member.number):
            raise InputError("You have a seat already.")
        if self.started:
            self.announce(f"{member.name} took seat {seat + 1}.")
        else:
            self.stand(member)
        self.put(seat, member)

    def stand(self, member: Member) -> None:
        for seat in self.seats_of(member.number) if not self.started else ():
            self.put(seat, None)

    def move(self, member: Member, moves: list[int], position: int) -> None:
        if not self.may_move(member.number):
            raise StaleMove("It is not your turn.")
        seat = self.shared.match.actor
        self.shared.submit(seat, moves[0], position)
        try:
            for made, move in enumerate(moves[1:], 1):
                self.shared.submit(seat, move, position + made)
        finally:
            self.moved(paused=False)

    def moved(self, paused: bool) -> None:
        """After any change of position. A finished game is put by before another line of play replaces it."""
        state, shared = self.state, self.shared
        state.poll, state.paused, state.latest, self.advice = None, paused, "", None
        if shared.dropped and state.sitting.ended:
            self.put_by(shared.dropped[0][1])
            state.sitting = Sitting(began=time.time(), prepared=shared.match.game.secrets)
        shared.dropped.clear()
        if shared.match.over and not state.sitting.ended:
            state.sitting.ended = time.time()

    def put_by(self, record: GameRecord) -> None:
        if record.moves:
            kept = self.state.sitting.model_copy(update={"record": record_to_json(record)})
            self.state.earlier = [*self.state.earlier, kept][-MAX_EARLIER:]

    def may_vote(self, number: int | None) -> bool:
        """The moves on offer give the hand away, so only those who can see it are asked."""
        watching = number not in (None, HOST) and not self.seats_of(number)
        return self.state.poll is not None and watching and self.sees_the_turn(number)

    def vote(self, member: Member, move: int) -> None:
        poll = self.state.poll
        if poll and not poll.shown and self.may_vote(member.number) and move in self.shared.match.legal():
            poll.votes[member.number] = move

    def may_rate(self, number: int | None) -> bool:
        return bool(self.state.sitting.ended and self.seats_of(number)) and not self.state.sitting.prepared

    def rate(self, member: Member, fun: int | None = None, line: str | None = None) -> None:
        if self.may_rate(member.number):
            rating = self.state.sitting.ratings.setdefault(member.number, Rating(name=member.name))
            if fun is not None and 1 <= fun <= BEST_RATING:
                rating.fun = fun
            if line is not None:
                rating.line = line.encode(errors="replace").decode()[:MAX_LINE]
