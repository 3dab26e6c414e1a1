"""What each click at a live table does. The sender's token is checked for every one."""

from contextlib import suppress
from typing import Any

from core.engine.contract.game import ONLOOKER, TEACHER
from core.errors import InputError
from core.formats.record import MAX_NAME
from core.play.jobs import Until
from core.play.live.guest import Guest
from core.play.live.host import Host
from core.play.live.room import Room
from core.play.live.state import Member
from core.play.shared import StaleMove
from pages.ui.table.acts import Sent
from pages.ui.table.coach import has_coach
from pages.ui.table.table import TableView

A_BOT, NOBODY = -1, -2  # in a seat's menu, beside the members' numbers


def _write(guest: Guest, view: TableView, typed: dict[str, str]) -> None:
    table, authors = guest.table, view.authors(guest.match) if typed else {}
    for field, text in typed.items():
        if field == "me":
            guest.name = text[:MAX_NAME]
            if guest.is_host:
                Host(table, guest.token).rename(text)
        elif field == "review" and guest.member:
            table.rate(guest.member, line=text)
        elif field in authors and guest.may_write(authors[field]):
            table.shared.write(field, text)


def _play_on(room: Room, host: Host, until: Until) -> None:
    if why := host.why_not_play(until):
        raise InputError(why)
    room.play_on(until)


def _as_host(room: Room, host: Host, sent: Sent) -> None:
    table, shared, value = host.table, host.table.shared, sent.value
    act, _, seat = sent.act.partition(":")
    playing, current = table.started and not shared.match.over, sent.position == shared.position
    coached = playing and table.sees_the_turn(host.member.number) and has_coach(shared.match.game)
    match act:
        case "deal":
            host.deal()
        case "seat" if seat in map(str, table.seats) and value == A_BOT:
            host.give_to_bot(int(seat))
        case "seat" if seat in map(str, table.seats) and (value == NOBODY or table.member(value)):
            host.give(int(seat), table.member(value))
        case "view" if table.started and (value in (None, TEACHER) or value in table.seats):
            host.look_as(value)
        case "watchers" if table.started and (value in (None, TEACHER, ONLOOKER) or value in table.seats):
            host.show_watchers(value)
        case "step" if playing and shared.plain_step and table.may_move(host.member.number):
            table.move(host.member, shared.plain_step, shared.position)
        case "step" if playing and not room.job:
            _play_on(room, host, "one move")
        case "end" if playing:
            _play_on(room, host, "the end")
        case "go_on":
            table.state.paused = False
        case "start" | "back" | "seek":
            host.seek({"start": 0, "back": shared.position - 1}.get(act, value or 0))
        case "undo" if current:
            host.undo()
        case "ask_the_class" if playing and current:
            host.ask_the_class()
        case "answer" if table.state.poll:
            table.state.poll.shown = True
            if coached and not table.advice:
                room.ask_the_coach()
        case "coach" if coached and current:
            if table.guests_are_playing:
                table.announce("The host asked the coach.")
            room.ask_the_coach()
        case "cancel":
            room.cancel()


def _as_member(room: Room, guest: Guest, member: Member, view: TableView, sent: Sent) -> None:
    table, value, current = guest.table, sent.value, sent.position == guest.position
    match sent.act:
        case "move" if value is not None:
            table.move(member, [value], sent.position)
        case "tap" if current and value is not None and (moves := view.tap(guest, value)):
            table.move(member, moves, sent.position)
        case "sit" if value is not None:
            table.sit(member, value)
        case "stand":
            table.stand(member)
        case "vote" if current and value is not None:
            table.vote(member, value)
        case "rate":
            table.rate(member, fun=value)
        case "log":
            guest.whole_log = True
        case _ if guest.is_host:
            _as_host(room, Host(table, guest.token), sent)


def handle(room: Room, guest: Guest, view: TableView, found: Any) -> None:
    """Do what the browser asks, once. It is answered only when the change has been stored."""
    sent = Sent.read(found)
    with room.changing(guest) as table, suppress(StaleMove):
        guest.catch_up(table)
        guest.answered, guest.message, member = sent.serial, "", guest.member
        if table.state.closed or sent.game != table.shared.id or (member and 0 < sent.serial == member.serial):
            return
        _write(guest, view, sent.typed)
        if member:
            member.serial = sent.serial
            _as_member(room, guest, member, view, sent)
        elif sent.act in ("join", "watch"):
            member = table.join(guest.token, guest.name, room.present)
            if sent.act == "join" and table.free_seats:
                table.sit(member, table.free_seats[0])
