"""What only the host of a live table may do. Whatever could show them a hidden card is announced."""

import time

from core.engine.contract.design import Design
from core.engine.contract.game import ONLOOKER, TEACHER
from core.errors import InputError
from core.formats.record import GameRecord
from core.play.jobs import Until
from core.play.live.state import HOST, Member, Poll, Sitting
from core.play.live.table import LiveTable, secret_deal, tidy
from core.play.shared import SharedMatch
from core.words import sentences


def cards_of(table: LiveTable, eyes: int) -> str:
    return "every card" if eyes == TEACHER else f"the cards of {table.shared.record.player_names[eyes]}"


def exposures(table: LiveTable) -> list[str]:
    """Who can see more than a player would, or has done. Everyone is told for as long as it holds."""
    state, match = table.state, table.shared.match
    if not (match.game.secrets and table.started) or match.over:
        return []
    known = ["This deal is no secret: the host can know its cards."] * bool(
        state.sitting.prepared or state.sitting.ended
    )
    if known and not table.guests_are_playing:
        return known
    told = []
    if (eyes := table.eyes_of(HOST)) != ONLOOKER and eyes not in table.seats_of(HOST):
        told.append(f"The host can see {cards_of(table, eyes)}.")
    if (eyes := table.eyes_of(None)) != ONLOOKER:
        told.append(f"Watchers can see {cards_of(table, eyes)}.")
    staged = ["The host chose the starting hands."] * (not known and match.game.sets_hands(match.design.params))
    return staged + (told + known or ["Hidden cards have been shown in this game."] * state.sitting.peeked)


class Host:
    def __init__(self, table: LiveTable, token: str) -> None:
        member = table.holder_of(token)
        if not member or member.number != HOST:
            raise InputError("Only the host can do that.")
        self.table, self.state, self.member = table, table.state, member

    def _exposes(self, text: str) -> None:
        self.table.announce(text)
        self.state.sitting.peeked |= self.table.started and not self.state.sitting.ended

    def rename(self, name: str) -> None:
        self.member.name = tidy(name) or "Host"
        for seat in self.table.seats_of(HOST):
            self.table.put(seat, self.member)

    def deal(self) -> None:
        """Bots fill the free seats."""
        if not self.table.started:
            for seat in self.table.free_seats:
                self.table.put_bot(seat)
            self.state.sitting.began = time.time()
            self.table.moved(paused=self.table.shared.match.game.opens_with_talk)

    def give(self, seat: int, member: Member | None) -> None:
        """Hand a seat to somebody, or free it."""
        self.table.put(seat, member)
        if member is self.member and self.table.shared.match.game.secrets:
            self._exposes(f"The host took seat {seat + 1}, and sees its cards.")
        else:
            self.table.announce(
                f"The host gave seat {seat + 1} to {member.name}." if member else f"The host freed seat {seat + 1}."
            )

    def give_to_bot(self, seat: int) -> None:
        self.table.put_bot(seat)
        self.table.announce(f"The host put a bot in seat {seat + 1}.")
        self.state.paused = False

    def look_as(self, viewer: int | None) -> None:
        self.state.host_view, self.state.poll, self.table.advice = viewer, None, None
        if viewer is not None and viewer not in self.table.seats_of(HOST):
            self._exposes(f"The host looked at {cards_of(self.table, viewer)}.")
            self.state.latest = ""  # `exposures` says it

    def show_watchers(self, viewer: int | None) -> None:
        """The host could be one of them, on another device."""
        self.state.watchers_view, self.state.poll = viewer, None
        if (eyes := self.table.eyes_of(None)) != ONLOOKER:
            self._exposes(f"The host showed the watchers {cards_of(self.table, eyes)}.")
            self.state.latest = ""

    def seek(self, position: int) -> None:
        shared = self.table.shared
        before = shared.position
        shared.seek(position)
        self._went_from(before)

    def undo(self) -> None:
        before = self.table.shared.position
        self.table.shared.undo()
        self._went_from(before)

    def _went_from(self, before: int) -> None:
        """Going back deals the same cards again, and they have been seen."""
        position = self.table.shared.position
        if position != before:
            self.table.moved(paused=True)
        self.state.sitting.peeked |= position < before
        if position < before and self.table.guests_are_playing:
            self.table.announce(f"The host took the game back to move {position}. The same cards will come again.")

    def why_not_play(self, until: Until) -> str:
        """The host may replay the record, but never choose for a guest or finish their game."""
        table, shared = self.table, self.table.shared
        if shared.lesson_step:
            return "Make the lesson's move yourself."
        if until == "the end":
            return "Guests are playing this game." * table.guests_are_playing
        theirs = shared.at_the_tip and self.state.seats.get(shared.match.actor, HOST) != HOST
        return "It is a guest's move. If they have left, put a bot in their seat." * theirs

    def ask_the_class(self) -> None:
        """While guests are playing, the host must already have chosen to look at the cards in question."""
        table = self.table
        if not table.sees_the_turn(HOST):
            if table.guests_are_playing:
                raise InputError("First choose a view that shows the cards of the seat to move.")
            self.look_as(TEACHER)
        if not table.sees_the_turn(None):
            self.show_watchers(table.shared.match.actor)
        self.state.poll = Poll()

    def _replace_game(self, shared: SharedMatch, sitting: Sitting) -> None:
        self.table.put_by(self.table.shared.record)
        self.table.shared, self.state.sitting, self.state.seats = shared, sitting, {}
        self.table.moved(paused=True)

    def rematch(self, design: Design) -> None:
        """A fresh, secret deal. If everyone can keep their seat it starts at once."""
        table, old, was = self.table, self.table.shared.record.design, self.state.sitting
        sitters = {seat: table.member(number) for seat, number in self.state.seats.items()}
        self._replace_game(SharedMatch(secret_deal(design)), Sitting())
        self.state.host_view, self.state.watchers_view = None, ONLOOKER
        for seat, sitter in sitters.items():
            if seat in table.seats and not (was.prepared and sitter is self.member):
                table.put(seat, sitter)
        changes = "" if was.prepared else sentences(design.changes_in_words(old.params))
        if was.began and not was.prepared and design.params.seats == old.params.seats:
            self.deal()
        table.announce(f"A new game, under changed rules: {changes}." if changes else "A new game.")

    def present(self, record: GameRecord, position: int, viewer: int | None, hint: str = "") -> None:
        """Put a game of the host's own on the table. The host has its people's seats, and everyone else watches."""
        self._replace_game(SharedMatch(record, position), Sitting(began=time.time(), prepared=True))
        self.state.seats = dict.fromkeys(record.people, HOST)
        self.state.host_view = viewer if viewer is not None or record.people else TEACHER
        self.state.watchers_view = None
        self.table.announce(hint or f"The host put {'the lesson' if record.lesson else 'a game'} on the table.")

    def close(self) -> None:
        if not self.state.closed:
            self.table.put_by(self.table.shared.record)
            self.state.closed = True

    def sittings(self) -> list[Sitting]:
        """The games that are over or were given up. The record of one under way stays on the server."""
        current = self.state.sitting.ended and not self.state.closed
        return [*self.state.earlier, *[self.state.sitting] * bool(current)]
