"""What surrounds every game's table: the timeline, the moves, and the layout of the whole."""

from typing import Any

from core.engine.clauses.reporting import counters_of
from core.engine.contract.game import TEACHER
from core.markup import Markup, tag
from core.play.host import Host
from pages.ui.table.lesson import lesson_panel
from pages.ui.table.log import log, news
from pages.ui.table.table import Drawn, Sight, buttons, menu, refusing

_ICONS = {
    "start": "M5 5h2v14H5zM19 5v14L8 12z",
    "back": "M16 5v14L6 12z",
    "step": "M8 5v14l10-7z",
    "end": "M17 5h2v14h-2zM5 5v14l11-7z",
}
_SPEEDS = {"1800": "Slow", "800": "Steady", "200": "Fast"}


def transport(host: Host, sight: Sight) -> Markup:
    shared, total = host.table.shared, len(host.table.shared.record.moves)
    at_start = "" if shared.position else "This is the start of the game."

    def button(act: str, label: str, why: str, text: str = "") -> Markup:
        icon = tag("svg", tag("path", d=_ICONS[act]), viewBox="0 0 24 24", aria_hidden="true")
        use = refusing(why) if why else {"data_act": act, "title": label}
        return tag("button", icon, text, aria_label=label, **use)

    told = " (announced)" if host.state.live else ""
    views = {"auto": "View: as a player", TEACHER: f"View: all cards up{told}"}
    views |= {seat: f"View: {name}{told}" for seat, name in enumerate(sight.names)}
    chosen = "auto" if host.state.host_view is None else host.state.host_view
    slider = tag(
        "input", type="range", min=0, max=total, value=shared.position, data_change="seek", aria_label="Timeline"
    )
    return tag(
        "div",
        button("start", "Back to the start", at_start),
        button("back", "Back one move", at_start),
        button("step", "Step", host.why_not_play("one move"), "Step"),
        button("end", "Play to the end" if shared.at_the_tip else "To the latest move", host.why_not_play("the end")),
        tag("button", "Autoplay", class_="autoplay", aria_pressed="false"),
        menu("Autoplay speed", _SPEEDS, "800", class_="speed"),
        tag("label", slider, tag("span", f"Move {shared.position} of {total}"), class_="timeline"),
        shared.match.game.secrets and menu("Whose view", views, chosen, data_change="view"),
        class_="transport",
        id="transport",
        role="group",
        aria_label="Timeline",
    )


def game_over(sight: Sight, drawn: Drawn) -> Any:
    match = sight.device.match
    ranked = sorted(enumerate(drawn.scores), key=lambda each: each[1], reverse=not match.state.race.lowest_wins)
    scores = [tag("span", sight.badge(seat), f": {score}") for seat, score in ranked]
    return [
        tag("h3", "Game over"),
        [tag("p", line.text) for line in match.lines(len(match.moves), sight.voice)[-1:]],
        len(scores) > 1 and tag("p", scores, class_="scores"),
    ]


def offers(sight: Sight, drawn: Drawn) -> Any:
    """What the seat to move has to decide, and its moves."""
    moves = [sight.button(move) for move in sight.moves] if drawn.buttons is None else drawn.buttons
    barred = [tag("button", name, **refusing(why)) for name, why in drawn.unavailable.items()]
    heading = bool(drawn.prompt) and tag("h3", sight.badge(sight.device.match.actor), f" {drawn.prompt}")
    return [heading, drawn.note, buttons(moves, barred)]


def decision(sight: Sight, content: Any) -> Markup:
    """The part that stays in view: what has just happened, whose turn it is, and what can be done."""
    device = sight.device
    kind = "hand-over" if device.changing_hands else ""
    return tag(
        "section",
        lesson_panel(sight) or news(sight),
        tag("p", device.message or device.table.hint, class_="why", role="alert"),
        tag("div", content, class_="choices", id=f"choices-{kind}"),
        class_=f"decision {kind}",
        id="decision",
        aria_label="Moves",
        tabindex=-1,
    )


def _counters(sight: Sight) -> Markup | None:
    """The counters of house rules, which are public."""
    chips = [
        tag("span", seat is not None and [sight.badge(seat), " "], tag("bdi", name), f": {value}", class_="chip")
        for name, seat, value in counters_of(sight.params, sight.device.match.state)
    ]
    return buttons(chips) if chips else None


def layout(sight: Sight, drawn: Drawn, deciding: Markup, after: Any) -> Markup:
    side = [
        drawn.status and tag("section", drawn.status, class_="status"),
        deciding,
        drawn.tall and log(sight),
        tag("section", _counters(sight), drawn.details, class_="details", id="details"),
        after,
    ]
    main = tag("div", tag("div", drawn.stage, class_="stage"), not drawn.tall and log(sight), class_="main-side")
    return tag("div", main, tag("div", side, class_="side"), class_="layout", id="layout")
