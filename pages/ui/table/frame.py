"""What surrounds every game's table, on a device of its own or at a live table: the timeline and the moves."""

from collections.abc import Mapping
from typing import Any

from core.markup import Markup, tag
from core.play.shared import SharedMatch
from pages.ui.table.log import log, news, spoken
from pages.ui.table.table import Drawn, Sight, action, refusing

_ICONS = {
    "start": "M5 5h2v14H5zM19 5v14L8 12z",
    "back": "M16 5v14L6 12z",
    "step": "M8 5v14l10-7z",
    "end": "M17 5h2v14h-2zM5 5v14l11-7z",
}
_SPEEDS = {"1800": "Slow", "800": "Steady", "200": "Fast"}


def menu(label: str, options: Mapping[Any, str], chosen: Any, **more: Any) -> Markup:
    items = [tag("option", text, value=key, selected=key == chosen) for key, text in options.items()]
    return tag("select", items, aria_label=label, **more)


def transport(shared: SharedMatch, more: Any = None, no_step: str = "", no_end: str = "") -> Markup:
    """`no_step` and `no_end` say why those buttons cannot be used."""
    at_start = "This is the start of the game." * (not shared.position)
    stuck = "The game is over." if shared.match.over else "Make the lesson's move yourself." * bool(shared.lesson_step)

    def button(act: str, label: str, why: str, text: str = "") -> Markup:
        icon = tag("svg", tag("path", d=_ICONS[act]), viewBox="0 0 24 24", aria_hidden="true")
        use = refusing(why) if why else {"data_act": act, "title": label}
        return tag("button", icon, text, aria_label=label, **use)

    total = len(shared.record.moves)
    slider = tag(
        "input", type="range", min=0, max=total, value=shared.position, data_change="seek", aria_label="Timeline"
    )
    return tag(
        "div",
        button("start", "Back to the start", at_start),
        button("back", "Back one move", at_start),
        button("step", "Step", stuck or no_step, "Step"),
        button("end", "Play to the end", stuck or no_end),
        tag("button", "Autoplay", class_="autoplay", aria_pressed="false"),
        menu("Autoplay speed", _SPEEDS, "800", class_="speed"),
        tag("label", slider, tag("span", f"Move {shared.position} of {total}"), class_="timeline"),
        more,
        class_="transport",
        id="transport",
        role="group",
        aria_label="Timeline",
    )


def buttons(*each: Any) -> Markup:
    return tag("div", each, class_="buttons")


def quiet(label: str, act: str, value: int | None = None) -> Markup:
    return action(label, act, value, class_="quiet")


def working(label: str, done: float, may_cancel: bool = True) -> Markup:
    progress = f" {done:.0%}" * bool(done)
    return tag("div", tag("span", f"{label}…{progress}"), may_cancel and quiet("Cancel", "cancel"), class_="working")


def game_over(sight: Sight, drawn: Drawn) -> Any:
    match, ranked = sight.device.match, sorted(enumerate(drawn.scores), key=lambda each: -each[1])
    scores = [tag("span", sight.badge(seat), f": {score}") for seat, score in ranked]
    return [
        tag("h3", "Game over"),
        tag("p", match.lines(len(match.moves), sight.voice)[-1].text),
        len(scores) > 1 and tag("p", scores, class_="scores"),
    ]


def offers(sight: Sight, drawn: Drawn) -> Any:
    """What the seat to move has to decide, and its moves."""
    moves = [sight.button(move) for move in sight.moves] if drawn.buttons is None else drawn.buttons
    barred = [tag("button", name, **refusing(why)) for name, why in drawn.unavailable.items()]
    heading = bool(drawn.prompt) and tag("h3", sight.badge(sight.device.match.actor), f" {drawn.prompt}")
    return [heading, drawn.note, buttons(moves, barred)]


def _lesson(shared: SharedMatch) -> Markup | None:
    """The closing words stay until the learner has made a move of their own."""
    lesson, step = shared.match.game.lesson, shared.lesson_step
    if not (shared.record.lesson and lesson) or shared.match.over or not (step or shared.position == len(lesson.steps)):
        return None
    progress = f"Lesson, step {shared.position + 1} of {len(lesson.steps)}" if step else "Lesson complete"
    return tag("div", tag("b", progress), tag("p", step[0] if step else lesson.closing), class_="lesson", role="status")


def decision(sight: Sight, content: Any, kind: str = "") -> Markup:
    """The part that stays in view: what has just happened, whose turn it is, and what can be done."""
    return tag(
        "section",
        _lesson(sight.device.shared) or news(sight),
        tag("p", sight.device.message, class_="why", role="alert"),
        tag("div", content, class_="choices", id=f"choices-{kind}"),
        class_=f"decision {kind}",
        id="decision",
        aria_label="Moves",
        tabindex=-1,
    )


def page(
    sight: Sight, drawn: Drawn, above: Any, deciding: Markup, beside: Any = None, after: Any = None
) -> dict[str, Any]:
    """All that the browser is sent."""
    shared = sight.device.shared
    side = [
        drawn.status and tag("section", drawn.status, class_="status"),
        deciding,
        beside,
        drawn.tall and log(sight),
        tag("section", drawn.details, class_="details", id="details"),
        after,
    ]
    main = tag("div", tag("div", drawn.stage, class_="stage"), not drawn.tall and log(sight), class_="main-side")
    layout = tag("div", main, tag("div", side, class_="side"), class_="layout", id="layout")
    return {
        "html": str(tag("div", above, layout, class_=f"table {shared.match.game.name}")),
        "spoken": spoken(sight),
        "game": shared.id,
        "position": shared.position,
        "eyes": sight.eyes,
        "pauses": shared.match.over or (shared.at_the_tip and shared.persons_move) or shared.lesson_step is not None,
    }
