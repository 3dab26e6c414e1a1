"""What the people at a table think: the class's votes beside the coach's answer, and ratings after the game."""

from collections import Counter
from typing import Any

from core.analysis.playtests.noted import MAX_FUN
from core.formats.record import MAX_LINE
from core.markup import Markup, tag
from core.play.state import Poll, Rating
from core.words import counted
from pages.ui.table.coach import advice_panel
from pages.ui.table.table import Sight, action, buttons, meter, quiet, text_field


def _move_names(sight: Sight) -> dict[int, str]:
    """Only for those who see the hand, since its moves give it away."""
    assert sight.device.sees_the_turn
    return {move: sight.device.match.name_move(move, sight.names) for move in sight.device.match.legal()}


def voting(sight: Sight, poll: Poll) -> Any:
    device, actor = sight.device, sight.device.match.actor
    question, count = tag("h3", "What would you play?"), counted(len(poll.votes), "vote")
    if device.is_host:
        said = f"What would you play? {count} so far." if poll.agreed else f"Waiting for {sight.names[actor]} to agree."
        answer = poll.agreed and action("Show the answer", "answer", class_="main")
        elsewhere = not device.sees_the_turn and tag("small", "The answer is on the watchers' screens.")
        return buttons(elsewhere if poll.shown else [tag("b", said), answer], quiet("Stop asking", "stop_asking"))
    if not poll.agreed:
        asked = tag("b", "The host would like to ask the class about your move.")
        return actor in device.own_seats and buttons(asked, quiet("Show them my cards", "agree"), quiet("No", "refuse"))
    if not (device.may_vote and device.member):
        return not (device.member or poll.shown) and [question, tag("p", f"Vote on your own device. {count} so far.")]
    mine = poll.votes.get(device.member.number)
    names = _move_names(sight).items()
    return [
        question,
        buttons([action(name, "vote", move, aria_pressed=str(move == mine).lower()) for move, name in names]),
    ]


def answer(sight: Sight) -> Markup | None:
    """The votes, beside the coach's answer. Until they are shown, only the host has the coach."""
    device, table, poll = sight.device, sight.device.table, sight.device.table.state.poll
    shown = poll is not None and poll.shown
    if not (shown or (device.is_host and table.advice)) or not device.sees_the_turn:
        return None
    names, votes = _move_names(sight), Counter(poll.votes.values()) if poll and shown else None
    cells = votes is not None and {
        move: [votes[move], meter(votes[move], votes.total(), f"Votes for {name}")] for move, name in names.items()
    }
    if table.advice:
        return advice_panel(device.match.design, table.advice, names, cells or None)
    rows = [tag("tr", tag("th", names[move]), tag("td", cell)) for move, cell in (cells or {}).items()]
    return tag(
        "section", tag("table", tag("tr", tag("th", "Move"), tag("th", "Votes")), rows), class_="coach", id="coach"
    )


def rating(sight: Sight, awaited: bool) -> Any:
    """`awaited` says that the next game waits for the lines that are being typed."""
    device, sitting = sight.device, sight.device.table.state.sitting
    mine = (device.member and sitting.ratings.get(device.member.number)) or Rating(name="")
    stars = [
        action(
            "★" if fun <= (mine.fun or 0) else "☆",
            "rate",
            fun,
            aria_label=f"{fun} of {MAX_FUN}",
            aria_pressed=str(fun == mine.fun).lower(),
        )
        for fun in range(1, MAX_FUN + 1)
    ]
    writing = [
        action("Done", "reviewed", class_="main"),
        awaited and tag("b", "The next game starts when you are done."),
    ]
    asked = device.may_rate and [
        tag("div", tag("b", "How much fun was it?"), tag("span", stars, class_="stars"), class_="buttons"),
        text_field("A line for the host", "review", mine.line, MAX_LINE, "What worked, and what did not?"),
        buttons(writing if device.reviewing else bool(mine.fun or mine.line) and tag("small", "Saved. Thank you!")),
    ]
    heard = [
        tag("li", tag("bdi", each.name), f" {'★' * (each.fun or 0)} ", tag("span", each.line, class_="typed"))
        for each in sitting.ratings.values()
    ]
    return tag("div", asked, device.is_host and tag("ul", heard), class_="rating", id="rating")
