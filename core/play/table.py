"""A table's rules: who sits where, and what happens when a move is made. `device.py` says who sees what."""

import hashlib
import secrets
import time
from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import Self

from core import limits
from core.analysis.coach import Advice, Regret
from core.engine.contract.game import Game
from core.errors import InputError
from core.formats.names import is_among, tidy
from core.formats.record import GameRecord, bots_in_full, record_from_json, record_to_json
from core.play.playtests import figures_of
from core.play.shared import SharedMatch
from core.play.state import A_BOT, HOST, NOBODY, Member, Sitter, Sitting, TableState

MAX_ANNOUNCEMENTS, MAX_EARLIER = 30, 20
BREAK_SECONDS = 600  # with no move


def key_of(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


class Table:
    def __init__(self, state: TableState, shared: SharedMatch) -> None:
        self.state, self.shared = state, shared
        self.hint = ""  # about this position
        self.advice: list[Advice] | None = None  # for this position
        self.regrets: list[Regret] | None = None  # for this line of play

    @classmethod
    def restored(cls, state: TableState, game: Game) -> Self:
        record = record_from_json(state.sitting.record, game)
        record = replace(record, design=record.design.seated(state.bots))
        table = cls(state, SharedMatch(record, state.position, state.line))
        state.sitting.passed_round |= table.started and len(table.seats_of(HOST)) > 1  # version 1 did not store it
        return table

    def stored(self) -> str:
        state, shared = self.state, self.shared
        state.sitting.record, state.bots = record_to_json(shared.record), bots_in_full(shared.record.design)
        state.line, state.position = shared.id, shared.position
        return state.model_dump_json()

    @property
    def started(self) -> bool:
        return self.state.sitting.began is not None

    def secret_from(self, who: int | None) -> bool:
        """Whether the deal, and so the record, must be kept from a member."""
        known = self.state.sitting.prepared and (who == HOST or self.shared.finished)
        return not (known or self.state.sitting.ended or self.state.closed)

    @property
    def secret(self) -> bool:
        return self.secret_from(HOST)

    @property
    def seats(self) -> range:
        return range(self.shared.record.design.params.seats)

    def sitter(self, seat: int) -> Sitter:
        record = self.shared.record
        return Sitter(self.state.seats.get(seat, NOBODY if seat in record.people else A_BOT), record.name_given(seat))

    @property
    def usual(self) -> list[Sitter]:
        """Who will sit where in the next game."""
        return self.state.usual or [self.sitter(seat) for seat in self.seats]

    def seats_of(self, who: int | None) -> list[int]:
        """A guest has one seat at most. The host, the bots and nobody may have several."""
        return [seat for seat in self.seats if self.sitter(seat).who == who]

    @property
    def guests_are_playing(self) -> bool:
        return self.started and not self.shared.finished and any(who != HOST for who in self.state.seats.values())

    @property
    def bots_are_due(self) -> bool:
        """Bots reply by themselves only to people. A game of bots alone waits to be stepped."""
        waiting = self.state.paused or self.state.closed or not self.started or self.shared.lesson
        return not waiting and bool(self.shared.record.people) and self.shared.bots_move

    def member(self, number: int | None) -> Member | None:
        return next((each for each in self.state.members if each.number == number), None)

    def holder_of(self, token: str) -> Member | None:
        key = key_of(token)
        return next((each for each in self.state.members if secrets.compare_digest(each.key, key)), None)

    def announce(self, text: str) -> None:
        if self.state.live:
            self.state.latest = text
            if self.state.announcements[-1:] != [text]:
                self.state.announcements = [*self.state.announcements, text][-MAX_ANNOUNCEMENTS:]

    def _seated(self) -> set[int]:
        return {*self.state.seats.values(), *(sitter.who for sitter in self.usual)}

    def join(self, token: str, name: str, present: Collection[int]) -> Member:
        """A full table makes room by forgetting a watcher who is not among those `present`."""
        members, name = self.state.members, tidy(name)
        if not name:
            raise InputError("Type your name first.")
        unnamed = [usual for seat in self.seats for usual in (f"Bot {seat + 1}", f"Player {seat + 1}")]
        if is_among(name, [*(each.name for each in members), *unnamed]):
            raise InputError(f"Somebody here is already called {name}. Choose another name.")
        rated = [number for each in (*self.state.earlier, self.state.sitting) for number in each.ratings]
        number = max([*rated, *(each.number for each in members)]) + 1
        if len(members) >= limits.LIVE_PEOPLE.most:
            staying = {HOST, *present, *self._seated()}
            if not (gone := next((each for each in members if each.number not in staying), None)):
                raise InputError(f"This table is full: it has room for {limits.LIVE_PEOPLE.most} people.")
            members.remove(gone)
        members.append(Member(number=number, key=key_of(token), name=name))
        return members[-1]

    def leave(self, member: Member) -> None:
        """Once the cards are dealt their seat waits for them, since whoever took it would see their hand."""
        self.stand(member)
        if member.number in self._seated():
            member.key = ""
            self.announce(f"{member.name} has left.")
        else:
            self.state.members.remove(member)

    def put(self, seat: int, who: int, name: str | None = None) -> None:
        """Give a seat to a member or a bot, or free it. A guest gives up any other."""
        state, member = self.state, self.member(who)
        if member and who != HOST:
            name = member.name
            for other in self.seats_of(who):
                self.put(other, NOBODY)
        elif name is None and member:
            name = member.name if state.live and not self.seats_of(HOST) else ""
        elif name is None:
            name = f"Bot {seat + 1}" if who == A_BOT and (state.live or self.sitter(seat).name) else ""
        state.seats.pop(seat, None)
        if member:
            state.seats[seat] = who
        self.shared.seat(seat, name, who != A_BOT, self.started)
        state.sitting.passed_round |= self.started and len(self.seats_of(HOST)) > 1

    def sit(self, member: Member, seat: int) -> None:
        """Once the cards are dealt a player cannot change seats, since that would show them two hands."""
        if seat not in self.seats_of(NOBODY):
            raise InputError("That seat is taken.")
        if self.started and self.seats_of(member.number):
            raise InputError("You have a seat already.")
        at_the_host = [sitter.name for sitter in self.usual if sitter.who == HOST]
        if member.number != HOST and is_among(member.name, at_the_host):  # as when an earlier table has closed
            raise InputError(f"{member.name} has a seat on the host's device. If that is you, ask the host for it.")
        if self.started:
            self.announce(f"{member.name} took seat {seat + 1}.")
        self.stand(member)
        self.put(seat, member.number)

    def stand(self, member: Member) -> None:
        for seat in self.seats_of(member.number) if not self.started else ():
            self.put(seat, NOBODY)

    def play(self, moves: Sequence[int], by_bot: bool = False) -> None:
        """A line of play that these moves replace is kept among the earlier games."""
        shared, sitting = self.shared, self.state.sitting
        line, before, now = shared.id, shared.record, time.time()
        if (pause := now - (sitting.moved or sitting.began or now)) >= BREAK_SECONDS and not shared.finished:
            sitting.breaks += pause
        sitting.moved = now
        try:
            for move in moves:
                shared.submit(move, by_bot)
        finally:
            if shared.id != line:
                self.keep_copy(before)
            sitting.touched |= not by_bot or shared.record != before
            self.moved(paused=False)
        if shared.match.over and shared.record != before:
            self._ended()

    def _ended(self) -> None:
        """An ending shows every card, so only the first counts. With nothing hidden, a later one replaces it."""
        shared, sitting = self.shared, self.state.sitting
        if shared.record.people:
            shared.record = replace(shared.record, playtest=shared.record.playtest or sitting.id)
        if not (sitting.ended and shared.match.game.secrets):
            sitting.ended = time.time()
            if not sitting.prepared:
                sitting.playtest = figures_of(shared.record)

    def moved(self, paused: bool) -> None:
        """Clear what was about the last position."""
        self.state.poll, self.state.paused, self.state.latest = None, paused, ""
        self.advice, self.hint = None, ""

    def keep_copy(self, record: GameRecord) -> None:
        """Keep a line of play that is being replaced among the earlier games."""
        self.regrets = None
        if record.moves:
            self.put_by(Sitting(prepared=True), record)

    def put_by(self, sitting: Sitting, record: GameRecord) -> None:
        sitting.record = record_to_json(record)
        self.state.earlier = [*self.state.earlier, sitting][-MAX_EARLIER:]

    def given_up(self, who: int | None = HOST) -> list[Sitting]:
        """The earlier games, but for lines of play that would give away the deal of this one."""
        record = self.shared.record
        hidden = (record.seed, record.index) if self.secret_from(who) else None
        return [each for each in self.state.earlier if (each.record["seed"], each.record["index"]) != hidden]
