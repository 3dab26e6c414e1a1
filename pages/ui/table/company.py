"""The people at a table: the invitation, who sits where, and the lobby before the deal."""

from contextlib import suppress
from functools import lru_cache
from ipaddress import ip_address
from typing import Any
from urllib.parse import urlsplit

from core import limits
from core.engine.contract.design import Design
from core.engine.contract.game import ONLOOKER, TEACHER
from core.formats.names import MAX_NAME, tidy
from core.formats.qr import qr_code
from core.formats.seats import badge
from core.markup import Markup, tag
from core.play.device import Device
from core.play.room import Room
from core.play.state import A_BOT, HOST, NOBODY
from core.words import counted
from pages.ui.table.live.routes import is_loopback
from pages.ui.table.table import TableView, action, buttons, menu, quiet, text_field


def spaced(code: str) -> str:
    return f"{code[:3]} {code[3:]}"


def _reach(host: str) -> str:
    if is_loopback(host):
        return "This address works only on this computer."
    with suppress(ValueError):
        if ip_address(host).is_private:
            return "Guests must be on the same Wi-Fi or network. If they cannot get in, allow Python in your firewall."
    return ""


@lru_cache(maxsize=64)
def invitation(base: str, code: str, tools: bool) -> Markup:
    """`base` is the address of the page where codes are typed, as the browser that asks has it."""
    link, place = base + code, urlsplit(base)
    qr = qr_code(link).svg_inline(omitsize=True, light="#fff", title="Scan to join")
    words = [
        tag("p", "Go to ", tag("b", f"{place.netloc}{place.path}"), " and type"),
        tag("p", spaced(code), class_="code"),
    ]
    if tools:
        words += [
            tag("small", _reach(place.hostname or "")),
            tag("input", type="text", readonly=True, value=link, aria_label="The invitation's link", class_="link"),
            buttons(
                tag("button", "Copy the link", data_copy=True),
                tag("a", "Open the presentation view", href=f"{link}?present", target="_blank", rel="noopener"),
            ),
        ]
    return tag("div", tag("div", Markup(qr), class_="qr"), tag("div", words), class_="invitation")


@lru_cache(maxsize=32)
def rules(design: Design, unfolded: bool = False) -> Any:
    """The rulebook, after what has been changed in it."""
    changes = [tag("li", change) for change in design.changes_in_words()]
    title = tag("summary", f"{counted(len(changes), 'rule')} changed at this table")
    book = [tag("p", tag("b", f"{rule.title}. "), rule.text) for rule in design.rulebook]
    return [
        bool(changes) and tag("details", title, tag("ul", changes), class_="rulebook", id="changes", open=unfolded),
        tag("details", tag("summary", "The rules"), book, class_="rulebook", id="rulebook"),
    ]


def keeping(device: Device, view: TableView) -> Markup | None:
    """Everybody who has joined can save the game, and the one before it."""
    table, each = device.table, []
    if view.story and table.started:
        each.append(quiet("Save the story", "save:story"))
    if table.started and not table.secret_from(device.number):
        each.append(quiet("Save the game", "save:record"))
    if not device.is_host and table.given_up(device.number) and not device.match.over:
        label, act = ("Save the last story", "save:story") if view.story else ("Save the last game", "save:record")
        each.append(quiet(label, act, 1))
    return buttons(each) if each and device.member else None


def claims(room: Room) -> Any:
    """Asks the host about each guest who wants to come back on another device."""
    return [
        tag(
            "div",
            tag("p", "Somebody on another device says that they are ", tag("bdi", member.name), "."),
            buttons(action("Let them in", "let_in", member.number), quiet("No", "keep_out", member.number)),
            class_="question",
            role="alert",
        )
        for device in room.devices
        if (member := room.table.member(device.claims))
    ]


def _seat(room: Room, device: Device, seat: int) -> Markup:
    table, who = device.table, device.table.sitter(seat).who
    live, control = table.state.live, Markup()
    state = {NOBODY: "free", A_BOT: "bot", device.number: "you"}.get(who, "here" if who in room.present else "away")
    if state == "you" and not table.started:
        control = quiet("Watch instead", "stand")
    elif device.is_host and (table.started or who != NOBODY):
        options = {A_BOT: "A bot", HOST: "At this device" if live else "A person"}
        if live:
            options |= {each.number: each.name for each in table.state.members[1:]} | {NOBODY: "Free seat"}
        control = menu(f"Who plays seat {seat + 1}", options, who, data_change=f"seat:{seat}")
    elif who == NOBODY and device.member and not (table.started and device.own_seats):
        control = quiet("Sit here", "sit", seat)
    name = badge(seat, f"Seat {seat + 1}" if who == NOBODY else device.record.player_names[seat])
    return tag("li", name, live and tag("span", state, class_=f"chip {state}"), control, id=f"sitter-{seat}")


def _seats(room: Room, device: Device, named: bool = True) -> Any:
    table = device.table
    watchers = [each for each in table.state.members if each.number in room.present and not table.seats_of(each.number)]
    kept = {sitter.who for sitter in table.usual}
    names = [
        [n > 0 and ", ", tag("bdi", each.name), each.number in kept and " (seat kept)"]
        for n, each in enumerate(watchers)
    ]
    said = [f"Watching ({len(watchers)}): ", names] if named else f"{len(watchers)} watching"
    return [
        tag("ul", [_seat(room, device, seat) for seat in table.seats], class_="sitters"),
        table.state.live and bool(watchers) and tag("small", said, class_="watchers"),
    ]


def _watchers_menu(device: Device) -> Markup:
    state, names = device.table.state, device.record.player_names
    options = {ONLOOKER: "only public cards", "auto": "what I see", TEACHER: "every card"}
    options |= {seat: f"the cards of {name}" for seat, name in enumerate(names)}
    chosen = "auto" if state.watchers_view is None else state.watchers_view
    return tag("label", "Watchers see ", menu("Watchers see", options, chosen, data_change="watchers"))


def inviting(room: Room, base: str) -> Markup:
    """For the host, above a game that is under way. It starts unfolded if nobody has come yet."""
    alone = len(room.table.state.members) == 1
    return tag("details", tag("summary", "Invite people"), invitation(base, room.code, True), id="inviting", open=alone)


def company(room: Room, device: Device, view: TableView) -> Markup:
    """Who is at the table, beside a game that is under way. With no guests it is folded away."""
    said, keep = device.table.state.announcements, not device.match.over and keeping(device, view)
    if not room.code:
        return tag("section", tag("details", tag("summary", "Who plays"), _seats(room, device)), keep, class_="company")
    notices = tag("details", tag("summary", "Announcements"), tag("ul", [tag("li", each) for each in said[::-1]]))
    return tag(
        "section",
        tag("h3", "At the table"),
        _seats(room, device),
        device.is_host and device.match.game.secrets and _watchers_menu(device),
        bool(said) and tag("div", notices, id="notices"),
        rules(device.record.design),
        keep,
        not device.is_host and buttons(quiet("Leave the table", "leave")),
        class_="company",
        id="company",
    )


def _name_box(device: Device, hint: str) -> Markup:
    shown = device.name or (device.member.name if device.member and device.member.name != hint else "")
    return text_field("Your name", "me", shown, MAX_NAME, hint)


def _why(device: Device) -> Markup:
    return tag("p", device.message, class_="why", role="alert")


def door(device: Device) -> Any:
    """The page of somebody who has not joined yet."""
    free = len(device.table.seats_of(NOBODY))
    ways = [
        bool(free) and action("Take a seat", "join", class_="main"),
        action("Watch", "watch", class_=not free and "main"),
    ]
    return tag(
        "section",
        tag("h2", f"Join {device.match.game.title}"),
        tag("p", f"{counted(free, 'seat')} free." if free else "Every seat is taken, but you can watch."),
        _name_box(device, ""),
        _why(device),
        buttons(ways),
        device.asking == "claim" and action(["I am ", tag("bdi", tidy(device.name)), ": ask to come back"], "claim"),
        device.claims is not None and tag("p", "Waiting for the host to let you in…", role="status"),
        class_="door",
        id="door",
    )


def lobby(room: Room, device: Device, view: TableView, base: str, presenting: bool) -> Any:
    """The page before the deal."""
    game, inviting = device.match.game, device.is_host or presenting
    if device.is_host:
        bots = "Bots fill the free seats, but tell no story." if game.opens_with_talk else "Bots fill the free seats."
        next_step = [
            claims(room),
            _name_box(device, "Host"),
            _why(device),
            buttons(
                action("Start the game", "deal", class_="main"),
                bool(device.table.seats_of(NOBODY)) and tag("small", bots),
            ),
            tag("small", f"The table is kept until it has been idle for {counted(limits.LIVE_HOURS.most, 'hour')}."),
        ]
    else:
        next_step = [_why(device), tag("p", "Waiting for the host to start the game…", role="status")]
    leave = device.member and not device.is_host and buttons(quiet("Leave the table", "leave"))
    return tag(
        "div",
        inviting and tag("section", tag("h2", f"Join {game.title}"), invitation(base, room.code, device.is_host)),
        tag(
            "section",
            tag("h2", "At the table" if inviting else game.title),
            _seats(room, device, not presenting),
            next_step,
            not presenting and [rules(device.record.design, not device.is_host), keeping(device, view), leave],
        ),
        class_="lobby",
        id="lobby",
    )
