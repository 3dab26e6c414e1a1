"""A live table as one device sees it. Nothing else about the game is ever sent to a browser."""

from collections import Counter
from typing import Any
from zlib import crc32

from core.engine.contract.game import TEACHER
from core.formats.record import MAX_LINE
from core.markup import Markup, tag
from core.play.live.guest import Guest
from core.play.live.host import Host, exposures
from core.play.live.room import Room
from core.play.live.state import BEST_RATING, Poll, Rating
from core.words import counted
from pages.ui.table.coach import advice_panel, has_coach
from pages.ui.table.frame import buttons, decision, game_over, menu, offers, page, quiet, transport, working
from pages.ui.table.live.acts import A_BOT
from pages.ui.table.live.company import company, door, lobby, spaced
from pages.ui.table.table import Drawn, Sight, TableView, action, meter, text_field


def notice(text: str) -> dict[str, Any]:
    """A last word, after which the browser stops connecting."""
    again = tag("a", "Type another code", href="./", class_="guests-only")
    return _plain(tag("section", tag("p", text, role="alert"), again, class_="door"), "") | {"final": True}


def _plain(content: Any, game: str) -> dict[str, Any]:
    html = str(tag("div", content, class_="table live"))
    return {"html": html, "spoken": "", "game": game, "position": 0, "pauses": True}


def _bar(room: Room, guest: Guest) -> Markup:
    table = guest.table
    told = [*(tag("b", each) for each in exposures(table)), tag("span", table.state.latest)]
    name = tag("span", f"{guest.match.game.title} · table {spaced(room.code)}", class_="chip")
    return tag("p", name, told, class_="bar", id="bar", role="status")


def _transport(guest: Guest, sight: Sight) -> Markup:
    host = Host(guest.table, guest.token)
    views = {"auto": f"View: {'my own' if guest.own_seats() else 'public'} cards", TEACHER: "View: all (announced)"}
    options = views | {seat: f"View: {name} (announced)" for seat, name in enumerate(sight.names)}
    chosen = "auto" if host.state.host_view is None else host.state.host_view
    whose = guest.match.game.secrets and menu("Whose view", options, chosen, data_change="view")
    return transport(guest.shared, whose, host.why_not_play("one move"), host.why_not_play("the end"))


def _turn(room: Room, guest: Guest, sight: Sight, drawn: Drawn) -> Any:
    table, actor = guest.table, guest.match.actor
    if sight.moves:
        return [actor in guest.own_seats() and tag("p", "Your turn", class_="yours"), offers(sight, drawn)]
    if actor in table.free_seats:
        sit = guest.member and not guest.own_seats() and action("Take this seat", "sit", actor, class_="main")
        return [tag("h3", f"Seat {actor + 1} is free, and it is its turn"), sit]
    away = guest.shared.persons_move and table.state.seats[actor] not in room.present
    waits = guest.shared.bots_move and guest.record.people and not (table.bots_are_due or guest.is_host)
    doing = "is to move, but is away" if away else "is to move, when the host goes on" if waits else drawn.doing
    return tag("h3", sight.badge(actor), f" {doing}")


def _host_helps(room: Room, guest: Guest) -> Markup:
    table, shared = guest.table, guest.shared
    sees = not shared.match.over and table.sees_the_turn(guest.number)
    may_ask = (sees or not table.guests_are_playing) and len(shared.match.legal()) > 1
    watched = any(not table.seats_of(number) and number != guest.number for number in room.present)
    waits = shared.bots_move and not room.job
    away = shared.persons_move and table.state.seats.get(shared.match.actor) not in room.present
    onward = ("Let the bots play", "go_on") if shared.record.people else ("Next move", "step")
    voting = table.state.poll and not table.state.poll.shown
    return buttons(
        waits and action(*onward, class_="quiet" if voting else "main"),
        away and quiet("Put a bot in", f"seat:{shared.match.actor}", A_BOT),
        may_ask and watched and not table.state.poll and quiet("Ask the class", "ask_the_class"),
        sees and has_coach(shared.match.game) and not table.advice and quiet("Ask the coach", "coach"),
        bool(shared.position) and quiet("↶ Undo", "undo"),
    )


def _move_names(guest: Guest, sight: Sight) -> dict[int, str]:
    """Only for those who can see the cards of the seat to move."""
    assert guest.table.sees_the_turn(guest.number)
    return {move: guest.match.name_move(move, sight.names) for move in guest.match.legal()}


def _poll(guest: Guest, sight: Sight, poll: Poll) -> Any:
    question, count = tag("h3", "What would you play?"), counted(len(poll.votes), "vote")
    if poll.shown or not guest.table.sees_the_turn(guest.number):
        return None
    if guest.is_host:
        return buttons(
            tag("b", f"What would you play? {count} so far."), action("Show the answer", "answer", class_="main")
        )
    if not guest.table.may_vote(guest.number):
        return not guest.member and [question, tag("p", f"Vote on your own device. {count} so far.")]
    mine = poll.votes.get(guest.member.number) if guest.member else None
    choices = [
        action(name, "vote", move, aria_pressed=str(move == mine).lower())
        for move, name in _move_names(guest, sight).items()
    ]
    return [question, buttons(choices)]


def _answer(guest: Guest, sight: Sight) -> Markup | None:
    """The votes, beside the coach's answer. Until they are shown, only the host has the coach."""
    table, poll = guest.table, guest.table.state.poll
    shown = poll is not None and poll.shown
    if not (shown or (guest.is_host and table.advice)) or not table.sees_the_turn(guest.number):
        return None
    names, votes = _move_names(guest, sight), Counter(poll.votes.values()) if poll and shown else None
    cells = votes is not None and {
        move: [votes[move], meter(votes[move], votes.total(), f"Votes for {name}")] for move, name in names.items()
    }
    if table.advice:
        return advice_panel(guest.match.design, table.advice, names, cells or None)
    rows = [tag("tr", tag("th", names[move]), tag("td", cell)) for move, cell in (cells or {}).items()]
    return tag(
        "section", tag("table", tag("tr", tag("th", "Move"), tag("th", "Votes")), rows), class_="coach", id="coach"
    )


def _rating(guest: Guest) -> Any:
    sitting = guest.table.state.sitting
    mine = sitting.ratings.get(guest.member.number, Rating(name="")) if guest.member else Rating(name="")
    stars = [
        action(
            "★" if fun <= (mine.fun or 0) else "☆",
            "rate",
            fun,
            aria_label=f"{fun} of {BEST_RATING}",
            aria_pressed=str(fun == mine.fun).lower(),
        )
        for fun in range(1, BEST_RATING + 1)
    ]
    asked = guest.table.may_rate(guest.number) and [
        tag("div", tag("b", "How much fun was it?"), tag("span", stars, class_="stars"), class_="buttons"),
        text_field("A line for the host", "review", mine.line, MAX_LINE, "What worked, and what did not?"),
        bool(mine.fun or mine.line) and tag("small", "Saved. Thank you!"),
    ]
    heard = [
        tag("li", tag("bdi", each.name), f" {'★' * (each.fun or 0)} ", tag("span", each.line, class_="typed"))
        for each in sitting.ratings.values()
    ]
    kept = bool(guest.record.people) and not sitting.prepared and "This game is in your notebook as a playtest."
    return tag("div", asked, guest.is_host and [tag("ul", heard), tag("small", kept)], class_="rating", id="rating")


def _game(room: Room, guest: Guest, view: TableView, base: str, presenting: bool) -> dict[str, Any]:
    sight, table, poll = Sight.of(guest), guest.table, guest.table.state.poll
    drawn = view.draw(sight)
    content = [
        game_over(sight, drawn) if guest.match.over else _turn(room, guest, sight, drawn),
        table.state.sitting.ended and _rating(guest),
        poll and _poll(guest, sight, poll),
        guest.is_host and _host_helps(room, guest),
        room.job and working(room.job.label, 0, guest.is_host),
    ]
    above = [_bar(room, guest), guest.is_host and _transport(guest, sight)]
    after = not presenting and company(room, guest, base)
    yours = guest.match.actor in guest.own_seats() or bool(poll and not poll.shown and table.may_vote(guest.number))
    return page(sight, drawn, above, decision(sight, content), _answer(guest, sight), after) | {"yours": yours}


def likeness(guest: Guest) -> object:
    """Watchers for whom this is equal are sent the same page, which is drawn once."""
    poll = guest.table.state.poll
    if guest.is_host or guest.own_seats():
        return guest
    vote = poll.votes.get(guest.member.number) if poll and guest.member else None
    return bool(guest.member) or guest.name, vote, guest.whole_log, guest.message


def render(room: Room, guest: Guest, view: TableView, base: str, presenting: bool) -> dict[str, Any]:
    table = guest.table
    if table.state.closed:
        return notice("The host has closed this table. Thank you for playing!")
    if not (guest.member or presenting):
        drawn = _plain(door(room, guest), table.shared.id)
    elif not table.started:
        drawn = _plain(lobby(room, guest, base, presenting), table.shared.id)
    else:
        drawn = _game(room, guest, view, base, presenting)
    if guest.is_host:  # when this changes, the host's page has something new for the notebook
        ended = [(each.id, each.ratings, each.record.get("lines")) for each in Host(table, guest.token).sittings()]
        drawn["results"] = crc32(repr(ended).encode()) * bool(ended)
    elif not presenting:
        drawn["announced"] = "".join(table.state.announcements[-1:])
    return drawn | {"title": guest.match.game.title}
