"""Putting a game on the table: a new deal for the usual people, or a prepared one, such as a lesson."""

import secrets
import time
from collections.abc import Sequence

from core import limits
from core.engine.contract.design import Design
from core.engine.contract.game import ONLOOKER
from core.formats.record import GameRecord
from core.play.device import Device
from core.play.room import Room
from core.play.shared import SharedMatch
from core.play.state import A_BOT, HOST, NOBODY, Member, Sitter, Sitting, TableState
from core.play.table import Table, key_of
from core.words import sentences


def open_room(design: Design, seed: int = 0) -> tuple[Room, Device]:
    """A room in memory, and the host's device. With hidden cards they have one seat, and otherwise all."""
    token, seats = secrets.token_urlsafe(24), range(design.params.seats)
    people = seats[:1] if design.game.secrets else seats
    state = TableState(
        game=design.game.name,
        members=[Member(number=HOST, key=key_of(token), name="Host")],
        live=False,
        sitting=Sitting(began=time.time(), touched=False, prepared=True),
        seats=dict.fromkeys(people, HOST),
    )
    room = Room(Table(state, SharedMatch(GameRecord(design, frozenset(people), seed))))
    room.devices.append(Device(room.table, token))
    room.next_seed = min(seed + 1, limits.MAX_SEED)
    return room, room.devices[0]


def secret_deal(design: Design) -> GameRecord:
    """The generator's key has 64 bits and a seed only 53, so the game's index is secret too."""
    seed, index = (secrets.randbelow(limits.MAX_SEED + 1) for _ in range(2))
    return GameRecord(design, seed=seed, index=index)


def fitted(table: Table, seats: int) -> list[Sitter]:
    """The usual people, in this many seats. One whose seat is gone moves to a bot's, or to a free one."""
    usual = table.usual
    only_people = len(usual) > 1 and all(each.who == HOST for each in usual)
    newcomer = Sitter(NOBODY if table.state.live else HOST if only_people else A_BOT)
    sitters, displaced = [*usual, *[newcomer] * seats][:seats], [each for each in usual[seats:] if each.who >= HOST]
    return [displaced.pop(0) if displaced and each.who < HOST else each for each in sitters]


def _clear(room: Room, shared: SharedMatch, sitting: Sitting) -> None:
    table, state = room.table, room.table.state
    if state.sitting.touched:
        state.sitting.position, state.sitting.viewer = table.shared.position, state.host_view
        table.put_by(state.sitting, table.shared.record)
    table.shared, table.regrets = shared, None
    state.sitting, state.seats, state.host_view, state.watchers_view = sitting, {}, None, ONLOOKER
    table.moved(paused=True)
    room.cancel()


def deal(table: Table) -> None:
    """Begin the game, with bots in the free seats."""
    if not table.started:
        for seat in table.seats_of(NOBODY):
            table.put(seat, A_BOT)
        table.state.sitting.began, table.state.sitting.passed_round = time.time(), len(table.seats_of(HOST)) > 1
        table.moved(paused=table.shared.match.game.opens_with_talk)


def new_game(
    room: Room,
    design: Design | None = None,
    sitters: Sequence[Sitter] = (),
    seed: int | None = None,
    lobby: bool = False,
) -> None:
    """At a live table the deal is secret, and waits for the host if a seat is free."""

    def start() -> None:
        table, state, old = room.table, room.table.state, room.table.shared.record.design
        chosen = room.next_design = design or room.next_design or old
        seated, played = sitters or fitted(table, chosen.params.seats), table.started and not state.usual
        record = GameRecord(chosen, seed=room.next_seed if seed is None else seed)
        room.next_seed = min(record.seed + 1, limits.MAX_SEED)
        sitting = Sitting(touched=False, prepared=not state.live)
        _clear(room, SharedMatch(secret_deal(chosen) if state.live else record), sitting)
        state.usual = None
        for seat, (who, name) in enumerate(seated):
            table.put(seat, who if who < HOST or table.member(who) else NOBODY, name if who != A_BOT else name or None)
        sitting.touched = bool(sitters) and not state.live and any(each.name for each in sitters)
        if not (lobby or table.seats_of(NOBODY)):
            deal(table)
        if played and not lobby:
            changes = sentences(chosen.changes_in_words(old.params))
            table.announce(f"A new game, under changed rules: {changes}." if changes else "A new game.")

    room.when_free(start)


def _sitting_of(table: Table, record: GameRecord) -> Sitting:
    """A game that ended at this table comes back with its ratings."""
    for each in table.state.earlier:
        if each.ended and (each.record.get("playtest"), each.record["moves"]) == (record.playtest, list(record.moves)):
            table.state.earlier.remove(each)
            return each
    return Sitting(began=time.time(), touched=False, prepared=True)


def present(
    room: Room,
    record: GameRecord,
    position: int = 0,
    viewer: int | None = None,
    hint: str = "",
    origin: str = "",
) -> None:
    """Put a prepared game on the table. Guests who played in it have their seats, and the host has the rest."""

    def start() -> None:
        table, state, usual = room.table, room.table.state, room.table.usual
        sitting = _sitting_of(table, record)
        sitting.origin = origin
        _clear(room, SharedMatch(record, position), sitting)
        guests = {each.name: each.who for each in usual if each.who > HOST and not record.lesson}
        state.seats = {seat: guests.pop(record.name_given(seat), HOST) for seat in sorted(record.people)}
        before = {each.seat for each in record.stints if each.person}
        sitting.passed_round = bool(table.seats_of(HOST)) and len({*table.seats_of(HOST), *before}) > 1
        named = state.live or any(each.name for each in usual)
        state.usual = usual if named or record.lesson or not record.people else None
        state.host_view, table.hint = viewer, hint
        if not table.guests_are_playing and (record.lesson or viewer is not None or not record.people):
            state.watchers_view = None
        table.announce(f"The host put {'the lesson' if record.lesson else 'a game'} on the table.")

    room.when_free(start)


def let_guests_in(room: Room, design: Design) -> None:
    """A game that has begun stays on the table. Otherwise the host keeps their own seat, and any that are named."""
    table, state = room.table, room.table.state
    state.live, room.next_design, own = True, design, table.seats_of(HOST)
    sitters = fitted(table, design.params.seats)
    first = next((seat for seat, each in enumerate(sitters) if each.who == HOST), None)
    kept = [
        each if each.who == HOST and (each.name or seat == first) else Sitter(NOBODY)
        for seat, each in enumerate(sitters)
    ]
    if first is not None:
        host = state.members[0]
        host.name = kept[first].name or host.name
        kept[first] = Sitter(HOST, host.name)
    if not begun(table):
        new_game(room, design, kept, lobby=True)
        return
    state.usual = state.usual and kept
    if state.host_view is not None or table.shared.record.lesson or not own:
        state.watchers_view = None


def begun(table: Table) -> bool:
    """Whether the game has a move, a story or a prepared start, which a new deal would lose."""
    record = table.shared.record
    set_up = (
        record.script or record.lesson or (record.design.params.starts_midway and table.state.host_view is not None)
    )
    return bool(record.moves or record.openings or set_up)
