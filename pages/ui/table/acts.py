"""What each click at a table does. The sender's token is checked for every one."""

from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from core.engine.contract.game import ONLOOKER, TEACHER
from core.errors import InputError
from core.formats.names import MAX_NAME, is_among, tidy
from core.formats.record import record_from_json, write_record
from core.play.device import Device
from core.play.games import deal, new_game
from core.play.host import Host
from core.play.room import Room
from core.play.shared import StaleMove
from core.play.state import HOST, NOBODY, Member
from pages.ui.table.coach import has_coach
from pages.ui.table.table import TableView


@dataclass(frozen=True)
class Sent:
    """A request from the browser, which repeats it until it is answered."""

    act: str
    value: int | None
    serial: int
    game: str  # the id of the match that it was meant for, and the position
    position: int
    typed: dict[str, str]  # by field: text that the server has not confirmed

    @classmethod
    def read(cls, found: Any) -> "Sent":
        def field(name: str, kind: type, otherwise: Any) -> Any:
            return found[name] if isinstance(found, dict) and isinstance(found.get(name), kind) else otherwise

        return cls(
            field("act", str, ""),
            field("value", int, None),
            field("serial", int, 0),
            field("game", str, ""),
            field("position", int, -1),
            {name: str(text).encode(errors="replace").decode() for name, text in field("typed", dict, {}).items()},
        )


def _write(room: Room, device: Device, view: TableView, typed: dict[str, str]) -> None:
    authors = view.authors(device.match) if typed else {}
    named = {"me": None} | {f"name:{seat}": seat for seat in device.table.seats}
    for field, text in typed.items():
        if field == "me":
            device.name = text[:MAX_NAME]
        if field in named and device.is_host:
            Host(room, device).rename(named[field], text)
        elif field == "review":
            device.rate(line=text)
        elif field in authors and device.may_write(authors[field]):
            device.shared.write(field, text)
            device.table.state.sitting.touched = True


def _make(device: Device, view: TableView, moves: list[int], position: int) -> None:
    """A new line of play does not inherit what was said in the old one after this point."""
    line, said = device.shared.id, () if device.shared.at_the_tip else view.authors(device.match)
    device.make(moves, position)
    if device.shared.id != line:
        device.shared.keep_only(said)


def _save(device: Device, view: TableView, what: str, previous: bool) -> None:
    """Send the device this game or the one before, as a file. A story ends at the position on the table."""
    table, record = device.table, device.record
    if previous and (earlier := table.given_up(device.number)):
        record = record_from_json(earlier[-1].record, view.game)
    elif what == "story":
        record = replace(record, moves=record.moves[: device.position])
    elif table.secret_from(device.number):
        raise InputError("The deal is a secret until the game is over.")
    if what == "story" and view.story:
        device.file = f"{view.game.name}-story.txt", view.story(record)
    elif what == "record":
        device.file = f"{view.game.name}-game.json", write_record(record)


def _as_host(room: Room, host: Host, sent: Sent) -> None:
    table, shared, device, value = host.table, host.table.shared, host.device, sent.value
    act, _, seat = sent.act.partition(":")
    playing, current = table.started and not shared.match.over, sent.position == shared.position
    coached = playing and device.sees_the_turn and has_coach(shared.match.game)
    match act:
        case "deal":
            deal(table)
        case "seat" if seat in map(str, table.seats) and value is not None:
            host.give(int(seat), value)
        case "take_over" if current and shared.bots_move:
            host.give(shared.match.actor, HOST)
            device.holder = shared.match.actor
        case "let_in" | "keep_out" if value is not None:
            host.answer_claim(value, act == "let_in")
        case "view" if table.started and (value in (None, TEACHER) or value in table.seats):
            host.look_as(value)
        case "watchers" if table.started and (value in (None, TEACHER, ONLOOKER) or value in table.seats):
            host.show_watchers(value)
        case "step" | "end" if playing and not (room.job and act == "step"):
            host.play_on("one move" if act == "step" else "the end")
        case "stand_in" | "finish" if playing and current:
            host.play_on("one move" if act == "stand_in" else "the end", confirmed=True)
        case "next" if current:
            host.next_step()
        case "go_on":
            table.state.paused = False
        case "start" | "back" | "seek":
            host.seek({"start": 0, "back": shared.position - 1}.get(act, value or 0))
        case "undo" if current:
            host.undo()
        case "ask_the_class" if playing and current:
            host.ask_the_class()
        case "stop_asking":
            table.state.poll = None
        case "answer" if table.state.poll and table.state.poll.agreed:
            table.state.poll.shown = True
            if has_coach(shared.match.game) and not table.advice:
                host.ask_the_coach()
        case "coach" if coached and current:
            host.ask_the_coach()
        case "review" if shared.match.over and has_coach(shared.match.game):
            host.review()
        case "playtest" if shared.match.over:
            host.file_playtest()
        case "rematch" if shared.match.over:
            new_game(room)
        case "go_ahead":
            room.go_ahead()
        case "hold_off":
            room.on_hold = None
        case "cancel":
            room.cancel()


def _as_member(room: Room, device: Device, member: Member, view: TableView, sent: Sent) -> None:
    table, value, current = device.table, sent.value, sent.position == device.position
    own_turn = current and device.match.actor in device.own_seats
    match sent.act:
        case "move" if value is not None:
            _make(device, view, [value], sent.position)
        case "tap" if current and value is not None and (moves := view.tap(device, value)):
            _make(device, view, moves, sent.position)
        case "hand_over" if own_turn and value == device.match.actor:
            device.holder = value
        case "sit" if value is not None:
            table.sit(member, value)
        case "stand":
            table.stand(member)
        case "leave" if not device.is_host:
            table.leave(member)
        case "agree" if own_turn and table.state.poll:
            table.state.poll.agreed = table.state.sitting.peeked = True
        case "refuse" if own_turn:
            table.state.poll = None
        case "vote" if current and value is not None:
            device.vote(value)
        case "rate":
            device.rate(fun=value)
        case "reviewed":
            device.reviewing = False
        case "log":
            device.whole_log = True
        case _ if device.is_host:
            _as_host(room, Host(room, device), sent)


def _as_stranger(room: Room, device: Device, act: str) -> None:
    """Somebody who gives a guest's name may be that guest on another device, and can ask the host to say so."""
    table = device.table
    namesake = next((each for each in table.state.members[1:] if is_among(tidy(device.name), [each.name])), None)
    if act == "claim" and namesake:
        if any(each.claims == namesake.number for each in room.devices if each is not device):
            raise InputError(f"Another device is already asking to be {namesake.name}.")
        device.claims = namesake.number
    elif act in ("join", "watch"):
        device.asking, device.claims = "claim" if namesake else "", None
        member = table.join(device.token, device.name, room.present)
        if act == "join" and (free := table.seats_of(NOBODY)):
            table.sit(member, free[0])


def handle(room: Room, device: Device, view: TableView, found: Any) -> None:
    """Do what the browser asks, once. It is answered only when the change has been stored."""
    sent = Sent.read(found)
    with room.changing(device) as table, suppress(StaleMove):
        device.catch_up(table)
        member, repeated = device.member, 0 < sent.serial <= device.answered
        device.answered = max(sent.serial, device.answered)
        if (
            repeated
            or sent.act == "poll"
            or sent.game != table.shared.id
            or (member and 0 < sent.serial == member.serial)
        ):
            return
        device.message, device.asking, device.file = "", "", None
        if not table.state.closed:
            _write(room, device, view, sent.typed)
        if member and sent.act.startswith("save:"):
            _save(device, view, sent.act.removeprefix("save:"), previous=bool(sent.value))
        elif member and not table.state.closed:
            member.serial = sent.serial
            _as_member(room, device, member, view, sent)
        elif not table.state.closed:
            _as_stranger(room, device, sent.act)
