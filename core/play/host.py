"""What only the host of a table may do. Whatever could show them a hidden card is announced to their guests."""

import time
from dataclasses import replace
from functools import partial

from core.analysis.coach import Coach
from core.engine.contract.game import ONLOOKER, TEACHER
from core.errors import InputError
from core.formats.names import is_among, tidy
from core.play.device import Device, eyes_of
from core.play.playtests import figures_of
from core.play.room import Job, Room, Until
from core.play.state import A_BOT, HOST, NOBODY, Poll
from core.play.table import Table, key_of


def cards_of(table: Table, eyes: int) -> str:
    return "every card" if eyes == TEACHER else f"the cards of {table.shared.record.player_names[eyes]}"


def exposures(table: Table) -> list[str]:
    """Who can see more than a player would, or has done. Everyone is told for as long as it holds."""
    state, match, told = table.state, table.shared.match, []
    if not (state.live and match.game.secrets and table.started) or match.over:
        return []
    if table.secret or table.guests_are_playing:
        if (eyes := eyes_of(table, HOST)) != ONLOOKER and eyes not in table.seats_of(HOST):
            told.append(f"The host can see {cards_of(table, eyes)}.")
        if (eyes := eyes_of(table, None)) != ONLOOKER:
            told.append(f"Watchers can see {cards_of(table, eyes)}.")
    if not table.secret:
        return [*told, "This deal is no secret: the host can know its cards."]
    if state.sitting.peeked and not told:
        told.append("Hidden cards have been shown in this game.")
    return ["The host chose the starting hands.", *told] if match.game.sets_hands(match.design.params) else told


class Host:
    def __init__(self, room: Room, device: Device) -> None:
        if not device.is_host:
            raise InputError("Only the host can do that.")
        self.room, self.device, self.table, self.state = room, device, room.table, room.table.state

    def _exposes(self, text: str) -> None:
        self.table.announce(text)
        self.state.sitting.peeked |= self.table.started

    def rename(self, seat: int | None, name: str) -> None:
        """Name a seat that no guest has. With no seat, it is the host who is named."""
        table = self.table
        if is_among(tidy(name), (each.name for each in self.state.members[1:])):
            raise InputError(f"Somebody here is already called {tidy(name)}.")
        if seat is None:
            name = self.state.members[0].name = tidy(name) or "Host"
            seat = min(table.seats_of(HOST), default=None)
        if seat is not None and table.sitter(seat).who in (HOST, A_BOT):
            table.shared.rename(seat, name)
            self.state.sitting.touched |= table.started

    def give(self, seat: int, who: int) -> None:
        """Give a seat to a member or a bot, or free it."""
        table, member = self.table, self.table.member(who)
        if who == table.sitter(seat).who or not (member or who == A_BOT or (who == NOBODY and self.state.live)):
            return
        if table.shared.lesson:
            raise InputError("A lesson keeps its own seats. Start a new game to change them.")
        if who == HOST and self.device.eyes == TEACHER and not table.shared.record.people:
            self.state.host_view = TEACHER
        table.put(seat, who)
        self.state.poll, self.state.sitting.touched = None, self.state.sitting.touched or table.started
        if who == HOST and table.shared.match.game.secrets:
            self._exposes(f"The host took seat {seat + 1}, and sees its cards.")
        elif member:
            table.announce(f"The host gave seat {seat + 1} to {member.name}.")
        else:
            table.announce(f"The host {'put a bot in' if who == A_BOT else 'freed'} seat {seat + 1}.")
        if who == A_BOT and seat == table.shared.match.actor:
            self.state.paused = False

    def answer_claim(self, number: int, consent: bool) -> None:
        """A guest asks to come back on another device. With consent, their old one is no longer theirs."""
        claimant = next((each for each in self.room.devices if each.claims == number), None)
        if claimant and (member := self.table.member(number)):
            claimant.claims = None
            if consent:
                member.key = key_of(claimant.token)
                self.table.announce(f"The host let {member.name} back in on another device.")
            else:
                claimant.message = f"The host did not let you in as {member.name}."

    def look_as(self, viewer: int | None) -> None:
        self.state.host_view, self.state.poll, self.table.advice, self.device.holder = viewer, None, None, None
        if viewer is not None and viewer not in self.table.seats_of(HOST):
            self._exposes(f"The host looked at {cards_of(self.table, viewer)}.")
            self.state.latest = ""  # the bar already has it, from `exposures`

    def show_watchers(self, viewer: int | None) -> None:
        """This is announced, since the host could be watching on another device."""
        self.state.watchers_view, self.state.poll = viewer, None
        if (eyes := eyes_of(self.table, None)) != ONLOOKER:
            self._exposes(f"The host showed the watchers {cards_of(self.table, eyes)}.")
            self.state.latest = ""

    def seek(self, position: int) -> None:
        """Going back counts as a look at hidden cards, since the same ones will be dealt again."""
        shared, before = self.table.shared, self.table.shared.position
        shared.seek(position)
        if shared.position != before:
            self.table.moved(paused=True)
        self.state.sitting.peeked |= shared.position < before
        if shared.position < before and self.table.guests_are_playing:
            self.table.announce(
                f"The host took the game back to move {shared.position}. The same cards will come again."
            )

    def next_step(self) -> None:
        """Go on with the lesson."""
        self.table.shared.next_step()
        self.table.moved(paused=True)

    def undo(self) -> None:
        """Back to before the last move that a person made, or the last move if no person has made one."""
        shared = self.table.shared
        before = shared.last_move_by(shared.record.people)
        self.seek(shared.position - 1 if before is None else before)

    def why_not_play(self, until: Until) -> str:
        """The host may replay the record, but never choose for a guest or finish their game."""
        table, shared = self.table, self.table.shared
        if shared.match.over:
            return "The game is over."
        if (step := shared.lesson_step) and step.move is not None:
            return "Make the lesson's move yourself."
        if not shared.at_the_tip:
            return ""
        if self.device.changing_hands:
            return "Pass the device on first."
        if until == "the end" and table.guests_are_playing:
            return "Guests are playing this game."
        if table.sitter(shared.match.actor).who not in (HOST, A_BOT):
            return "It is a guest's move. If they have left, put a bot in their seat."
        return ""

    def play_on(self, until: Until, confirmed: bool = False) -> None:
        """Forward along the record. Past its end, a bot plays a person's seat only once that has been confirmed."""
        shared, plain = self.table.shared, self.table.shared.match.game.plain_move
        if why := self.why_not_play(until):
            raise InputError(why)
        for_a_person = shared.persons_move if until == "one move" else shared.record.people
        if not shared.at_the_tip:
            self.seek(shared.position + 1 if until == "one move" else len(shared.record.moves))
        elif until == "one move" and for_a_person and plain is not None and plain in shared.match.legal():
            self.device.make([plain], shared.position)
        elif for_a_person and not confirmed:
            self.device.asking = until
        else:
            self.room.play_on(until)

    def ask_the_class(self) -> None:
        """The watchers see the cards of the seat to move until the next move, once a guest who holds them agrees."""
        match = self.table.shared.match
        if self.device.changing_hands:
            raise InputError("Pass the device on first.")
        self.state.poll = Poll(agreed=not match.game.secrets or self.table.sitter(match.actor).who <= HOST)
        if self.state.poll.agreed and match.game.secrets:
            self._exposes(f"The host asked the class about {cards_of(self.table, match.actor)}.")

    def ask_the_coach(self) -> None:
        table, match = self.table, self.table.shared.match.fork()
        if table.guests_are_playing and not self.state.poll:
            table.announce("The host asked the coach.")
        keep = partial(setattr, table, "advice")
        self.room.start(Job("The coach is thinking", lambda work: Coach(match.design).advise(match), keep))

    def review(self) -> None:
        table, match = self.table, self.table.shared.match.fork()
        view = self.state.host_view
        whose = sorted(table.shared.record.people) or table.seats if view in (None, TEACHER) else [view]
        keep = partial(setattr, table, "regrets")
        self.room.start(Job("Going over the game", lambda work: Coach(match.design).review(match, whose, work), keep))

    def file_playtest(self) -> None:
        shared, sitting = self.table.shared, self.state.sitting
        if not (figures := figures_of(shared.record)):
            raise InputError("Bots made moves in every seat of this game, so it is no playtest.")
        shared.record = replace(shared.record, playtest=shared.record.playtest or sitting.id)
        sitting.playtest, sitting.ended, sitting.touched = figures, sitting.ended or time.time(), True
        self.device.message = "It is in your Notebook, as a playtest."
