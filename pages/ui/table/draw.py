"""A table as one device sees it. Nothing else about the game is ever sent to a guest's browser."""

from typing import Any
from zlib import crc32

from core.markup import Markup, tag
from core.play.device import Device
from core.play.host import Host, exposures
from core.play.room import Room
from core.play.state import A_BOT, HOST, NOBODY
from core.words import listed
from pages.ui.table.coach import has_coach, review_panel
from pages.ui.table.company import claims, company, door, invitation, inviting, keeping, lobby, spaced
from pages.ui.table.frame import decision, game_over, layout, offers, transport
from pages.ui.table.lesson import lesson_move
from pages.ui.table.log import spoken
from pages.ui.table.opinions import answer, rating, voting
from pages.ui.table.table import Drawn, Sight, TableView, action, buttons, quiet


def _plain(content: Any, game: str = "") -> dict[str, Any]:
    return {"html": str(tag("div", content, class_="table")), "spoken": "", "game": game, "position": 0, "pauses": True}


def notice(text: str, more: Any = None, game: str = "") -> dict[str, Any]:
    """A page with only a message. Unless there is `more` to do, the browser stops connecting."""
    again = tag("a", "Type another code", href="./", class_="guests-only")
    return _plain(tag("section", tag("p", text, role="alert"), more, again, class_="door"), game) | {"final": not more}


def _bar(room: Room, device: Device) -> Markup:
    table = device.table
    name = bool(room.code) and tag("span", f"{device.match.game.title} · table {spaced(room.code)}", class_="chip")
    said = [tag("span", each) for each in (table.state.sitting.origin, table.state.latest) if each]
    return tag("p", name, [tag("b", each) for each in exposures(table)], said, class_="bar", id="bar", role="status")


def _turn(room: Room, sight: Sight, drawn: Drawn) -> Any:
    device, table, actor = sight.device, sight.device.table, sight.device.match.actor
    who = table.sitter(actor).who
    if device.changing_hands:
        return [
            tag("h3", "Pass the device to ", sight.badge(actor)),
            tag("p", "All private cards are hidden until they are ready."),
            action(["I am ", tag("bdi", sight.names[actor]), ": show my cards"], "hand_over", actor, class_="main"),
        ]
    if sight.moves:
        return [
            table.state.live and who == device.number and tag("p", "Your turn", class_="yours"),
            offers(sight, drawn),
        ]
    if who == NOBODY:
        sit = device.member and not device.own_seats and action("Take this seat", "sit", actor, class_="main")
        return [tag("h3", f"Seat {actor + 1} is free, and it is its turn"), sit]
    waits = who == A_BOT and device.record.people and not (table.bots_are_due or device.is_host)
    doing = "is to move, when the host goes on" if waits else drawn.doing
    return tag(
        "h3", sight.badge(actor), " is to move, but is away" if who not in {A_BOT, *room.present} else f" {doing}"
    )


def _now(room: Room, sight: Sight, drawn: Drawn) -> Any:
    return game_over(sight, drawn) if sight.device.match.over else _turn(room, sight, drawn)


def _question(room: Room, sight: Sight) -> Markup | None:
    """What the host must confirm, in place of the moves."""
    asking, no = sight.device.asking, quiet("No", "nothing")
    if room.on_hold and room.held_for_reviews:
        said = f"The next game waits for {listed(room.reviewers)} to finish typing a line for you."
        ways = [action("Start it now", "go_ahead"), quiet("Stay with this game", "hold_off")]
    elif room.on_hold:
        said = "Your guests are in the middle of a game. Putting on another ends it."
        ways = [action("End it, and go on", "go_ahead"), action("Let them play on", "hold_off", class_="main")]
    elif asking == "one move":
        said = f"This move is for {sight.names[sight.device.match.actor]} to make."
        ways = [action("Let a bot make it", "stand_in"), no]
    elif asking == "the end":
        said = "Bots would play the people's seats to the end. The game as it stands is kept among your earlier games."
        ways = [action("Let bots finish it", "finish"), no]
    else:
        return None
    return tag("div", tag("p", said), buttons(ways), class_="question", id="question", role="alert")


def _helps(room: Room, device: Device, view: TableView) -> Markup:
    """What the host can do beside the moves."""
    table, shared, poll = device.table, device.shared, device.table.state.poll
    coached, undo = has_coach(shared.match.game), bool(shared.position) and quiet("↶ Undo", "undo")
    if shared.match.over and view.onward:
        return view.onward(device)
    if shared.match.over:
        filed = table.state.sitting.playtest and not table.state.sitting.prepared
        may_file = bool(shared.record.people) and not (filed or shared.lesson)
        return buttons(
            action("New game" if table.state.usual else "Rematch", "rematch", class_="main"),
            coached and table.regrets is None and quiet("Which decisions cost most?", "review"),
            may_file and quiet("Add to my playtests", "playtest"),
            undo,
            filed and tag("small", "This game is in your Notebook as a playtest."),
        )
    who, watched = table.sitter(shared.match.actor).who, any(not table.seats_of(n) for n in room.present - {HOST})
    onward = ("Let the bots play", "go_on") if shared.record.people else ("Next move", "step")
    return buttons(
        who == A_BOT and not room.job and action(*onward, class_="quiet" if poll else "main"),
        who not in {A_BOT, *room.present} and quiet("Put a bot in", f"seat:{shared.match.actor}", A_BOT),
        watched and not poll and quiet("Ask the class", "ask_the_class"),
        device.sees_the_turn and coached and not table.advice and quiet("Ask the coach", "coach"),
        undo,
        who == A_BOT and not (table.guests_are_playing or shared.lesson) and quiet("Take over this seat", "take_over"),
    )


def _working(room: Room, device: Device) -> Markup | None:
    progress = f" {room.done:.0%}" if room.done and not room.code else ""
    cancel = device.is_host and quiet("Cancel", "cancel")
    return tag("div", tag("span", f"{room.job.label}…{progress}"), cancel, class_="working") if room.job else None


def _game(room: Room, device: Device, view: TableView, base: str, presenting: bool) -> dict[str, Any]:
    sight, table, shared, poll = Sight.of(device), device.table, device.shared, device.table.state.poll
    drawn, hosting = view.draw(sight), device.is_host
    content = [
        hosting and [claims(room), _question(room, sight)],
        lesson_move(sight, drawn) if shared.teaching else _now(room, sight, drawn),
        (shared.finished or device.reviewing) and rating(sight, bool(room.on_hold)),
        poll and voting(sight, poll),
        hosting and not (device.changing_hands or shared.teaching) and _helps(room, device, view),
        shared.match.over and not shared.lesson and keeping(device, view),
        _working(room, device),
        answer(sight),
        hosting and table.regrets is not None and review_panel(sight, table.regrets),
    ]
    after = invitation(base, room.code, False) if presenting else company(room, device, view)
    parts = [
        _bar(room, device),
        hosting and bool(room.code) and inviting(room, base),
        hosting and not view.onward and transport(Host(room, device), sight),
        layout(sight, drawn, decision(sight, content), after),
    ]
    page = {
        "html": str(tag("div", parts, class_=f"table {shared.match.game.name}")),
        "spoken": spoken(sight),
        "game": shared.id,
        "position": shared.position,
        "eyes": sight.eyes,
        "pauses": shared.match.over or (shared.at_the_tip and shared.persons_move) or shared.lesson_step is not None,
    }
    return page | {"yours": shared.match.actor in device.own_seats or device.may_vote} if room.code else page


def likeness(device: Device) -> object:
    """A key that is equal for watchers who get the same page, so that it is drawn once for all of them."""
    poll = device.table.state.poll
    if device.is_host or device.own_seats or not device.member:
        return device
    return poll and poll.votes.get(device.member.number), device.whole_log, device.message


def render(room: Room, device: Device, view: TableView, base: str = "", presenting: bool = False) -> dict[str, Any]:
    """`base` is the address of the page where guests type a code."""
    table, state = device.table, device.table.state
    if state.closed:
        more = not device.is_host and keeping(device, view)
        page = notice("The host has closed this table. Thank you for playing!", more, table.shared.id)
    elif not (device.member or presenting):
        page = _plain(door(device), table.shared.id)
    elif not table.started:
        page = _plain(lobby(room, device, view, base, presenting), table.shared.id)
    else:
        page = _game(room, device, view, base, presenting)
    if device.is_host and room.code:  # when this changes, the host's page has something new for the Notebook
        story = state.sitting.ended and (device.shared.id, device.record.lines)
        sitting = state.sitting.model_dump(include={"id", "ended", "playtest", "ratings"})
        page["results"] = crc32(repr((sitting, story, len(state.earlier))).encode())
    elif not presenting:
        page["announced"] = "".join(state.announcements[-1:])
    return page | {"title": device.match.game.title}


def reply(device: Device) -> dict[str, Any]:
    """What goes with a page to this device alone."""
    return {"answered": device.answered, "file": device.file}
