"""What a lesson says at the table."""

from typing import Any

from core.markup import Markup, tag
from core.play.lessons.steps import Step
from pages.ui.table.table import Drawn, Sight, action, buttons, meter


def _closing(step: Step) -> Markup:
    rules = [tag("p", tag("b", f"{topic.title}. "), topic.text) for topic in step.unmet]
    rest = bool(rules) and tag("details", tag("summary", "Rules that did not come up"), rules)
    return tag("div", tag("b", "Lesson complete"), tag("p", "You are ready to play."), rest, class_="lesson")


def lesson_panel(sight: Sight) -> Markup | None:
    """Between its steps, as after a move on the timeline, it has only its progress to show."""
    shared = sight.device.shared
    if not shared.lesson:
        return None
    step = shared.lesson_step or Step(shared.position)
    if not shared.teaching:
        return _closing(step)
    done, topic = shared.steps_taken, step.topic
    told = f"{'Later: ' if step.happened else 'A little later…'}{step.happened}" if step.later else step.happened
    along = all(map(sight.sees, shared.record.people))  # its words name the learner's cards
    return tag(
        "div",
        meter(done, len(shared.lesson) - 1, "The lesson so far"),
        tag("small", f"Lesson, step {done + 1} of {len(shared.lesson) - 1}"),
        along and bool(told) and tag("p", told, class_="happened"),
        topic and [tag("b", topic.title), topic.designers and tag("span", "In this edition", class_="chip")],
        topic and tag("p", topic.text),
        along and bool(step.example) and tag("p", tag("i", step.example)),
        class_="lesson",
        id=f"lesson-{done}",
        role="status",
        tabindex=0,
    )


def lesson_move(sight: Sight, drawn: Drawn) -> Any:
    """The one way on, in place of all the moves."""
    step = sight.device.shared.lesson_step
    if not step or step.move is None:
        return sight.device.is_host and buttons(action("Next", "next", class_="main"))
    return step.move in sight.moves and [
        bool(drawn.prompt) and tag("h3", sight.badge(sight.device.match.actor), f" {drawn.prompt}"),
        buttons(sight.button(step.move, f"Your move: {sight.moves[step.move]}")),
    ]
