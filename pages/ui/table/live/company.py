"""The people at a live table: the invitation, who sits where, and the room before the deal."""

from functools import lru_cache
from typing import Any
from urllib.parse import urlsplit

import segno

from core import limits
from core.engine.contract.design import Design
from core.engine.contract.game import ONLOOKER, TEACHER
from core.formats.record import MAX_NAME
from core.markup import Markup, tag
from core.play.live.guest import Guest
from core.play.live.room import Room
from core.words import counted
from pages.ui.table.frame import buttons, menu, quiet
from pages.ui.table.live.acts import A_BOT, NOBODY
from pages.ui.table.table import action, badge, text_field


def spaced(code: str) -> str:
    return f"{code[:3]} {code[3:]}"


@lru_cache(maxsize=64)
def invitation(base: str, code: str, tools: bool) -> Markup:
    """`base` is the address of the page where codes are typed, as the browser that asks has it."""
    link, place = base + code, urlsplit(base)
    here_only = place.hostname in ("localhost", "::1", "0.0.0.0") or (place.hostname or "").startswith("127.")
    qr = not here_only and segno.make(link, error="l").svg_inline(omitsize=True, light="#fff", title="Scan to join")
    words = [
        tag("p", "Go to ", tag("b", f"{place.netloc}{place.path}"), " and type"),
        tag("p", spaced(code), class_="code"),
    ]
    if tools:
        words += [
            tag("input", type="text", readonly=True, value=link, aria_label="The invitation's link", class_="link"),
            buttons(
                tag("button", "Copy the link", data_copy=True),
                tag("a", "Open the presentation view", href=f"{link}?present", target="_blank", rel="noopener"),
            ),
        ]
    reach = here_only and tag(
        "p",
        "This address works only on this computer. To let in others on your network, start Playbench with ",
        tag("code", "playbench --host 0.0.0.0"),
        ", open it by this computer's network address (such as http://192.168.1.20:8501), and invite "
        "from there. For friends elsewhere, invite from a hosted Playbench.",
        class_="reach",
    )
    return tag("div", qr and tag("div", Markup(qr), class_="qr"), tag("div", words), reach, class_="invitation")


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


def _seat(room: Room, guest: Guest, seat: int) -> Markup:
    table = guest.table
    sitter, free = table.member(table.state.seats.get(seat)), seat in table.free_seats
    here = sitter is not None and sitter.number in room.present
    state = "free" if free else "bot" if not sitter else "you" if sitter is guest.member else "here" if here else "away"
    name = f"Seat {seat + 1}" if free else table.shared.record.player_names[seat]
    may_sit = free and guest.member and not (table.started and guest.own_seats())
    control: Any = bool(may_sit) and quiet("Sit here", "sit", seat)
    if state == "you" and not table.started:
        control = quiet("Watch instead", "stand")
    elif guest.is_host and (table.started or not free):
        options = {NOBODY: "Free seat", A_BOT: "A bot"} | {each.number: each.name for each in table.state.members}
        chosen = sitter.number if sitter else NOBODY if free else A_BOT
        control = menu(f"Who plays seat {seat + 1}", options, chosen, data_change=f"seat:{seat}")
    return tag("li", badge(seat, name), tag("span", state, class_=f"chip {state}"), control, id=f"sitter-{seat}")


def seats(room: Room, guest: Guest, named: bool = True) -> Any:
    table = guest.table
    watchers = [
        each.name for each in table.state.members if each.number in room.present and not table.seats_of(each.number)
    ]
    who = [f"Watching ({len(watchers)}): ", [[", " * bool(n), tag("bdi", name)] for n, name in enumerate(watchers)]]
    return [
        tag("ul", [_seat(room, guest, seat) for seat in table.seats], class_="sitters"),
        tag("small", bool(watchers) and (who if named else f"{len(watchers)} watching"), class_="watchers"),
    ]


def _watchers_menu(guest: Guest) -> Markup:
    state, names = guest.table.state, guest.record.player_names
    options = {ONLOOKER: "only public cards", "auto": "what I see", TEACHER: "every card"}
    options |= {seat: f"the cards of {name}" for seat, name in enumerate(names)}
    chosen = "auto" if state.watchers_view is None else state.watchers_view
    return tag("label", "Watchers see ", menu("Watchers see", options, chosen, data_change="watchers"))


def company(room: Room, guest: Guest, base: str) -> Markup:
    """Beside a game that is under way."""
    said = guest.table.state.announcements
    hosting = guest.is_host and [
        guest.match.game.secrets and _watchers_menu(guest),
        tag("details", tag("summary", "Invite more people"), invitation(base, room.code, True), id="inviting"),
    ]
    notices = bool(said) and tag(
        "details", tag("summary", "Announcements"), tag("ul", [tag("li", each) for each in said[::-1]]), id="notices"
    )
    return tag(
        "section",
        tag("h3", "At the table"),
        seats(room, guest),
        hosting,
        notices,
        rules(guest.record.design),
        class_="company",
        id="company",
    )


def _name_box(guest: Guest, hint: str) -> Markup:
    shown = guest.name or (guest.member.name if guest.member and guest.member.name != hint else "")
    return text_field("Your name", "me", shown, MAX_NAME, hint)


def _why(guest: Guest) -> Markup:
    return tag("p", guest.message, class_="why", role="alert")


def door(room: Room, guest: Guest) -> Any:
    """For somebody who has not given their name."""
    free = len(guest.table.free_seats)
    room_left = f"{counted(free, 'seat')} free" if free else "Every seat is taken, but you can watch"
    ways = [
        bool(free) and action("Take a seat", "join", class_="main"),
        action("Watch", "watch", class_=not free and "main"),
    ]
    return tag(
        "section",
        tag("h2", f"Join {guest.match.game.title}"),
        tag("p", f"{room_left}."),
        _name_box(guest, ""),
        _why(guest),
        buttons(ways),
        class_="door",
        id="door",
    )


def lobby(room: Room, guest: Guest, base: str, presenting: bool) -> Any:
    """Before the deal."""
    title, inviting = guest.match.game.title, guest.is_host or presenting
    if guest.is_host:
        free, silent = len(guest.table.free_seats), ", but tell no story" * guest.match.game.opens_with_talk
        next_step = [
            _name_box(guest, "Host"),
            _why(guest),
            buttons(
                action("Start the game", "deal", class_="main"),
                bool(free) and tag("small", f"Bots fill the free seats{silent}."),
            ),
            tag("small", f"The table is kept until it has been idle for {counted(limits.LIVE_HOURS.most, 'hour')}."),
        ]
    else:
        next_step = [_why(guest), tag("p", "Waiting for the host to start the game…", role="status")]
    return tag(
        "div",
        inviting and tag("section", tag("h2", f"Join {title}"), invitation(base, room.code, guest.is_host)),
        tag(
            "section",
            tag("h2", "At the table" if inviting else title),
            seats(room, guest, not presenting),
            next_step,
            not presenting and rules(guest.record.design, unfolded=not guest.is_host),
        ),
        class_="lobby",
        id="lobby",
    )
