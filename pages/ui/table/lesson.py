"""What a lesson says at the table."""

from core.markup import Markup, tag
from core.play.lessons.steps import Step
from pages.ui.table.table import Sight, action, buttons


def _closing(step: Step) -> Markup:
    rules = [tag("p", tag("b", f"{topic.title}. "), topic.text) for topic in step.unmet]
    rest = bool(rules) and tag("details", tag("summary", "Rules that did not come up"), rules)
    return tag("div", tag("b", "Lesson complete"), tag("p", "You are ready to play."), rest, class_="lesson")


def lesson_panel(sight: Sight) -> Markup | None:
    """Off its steps, as after a move on the timeline, it only offers the way on."""
    device, shared = sight.device, sight.device.shared
    if not shared.lesson:
        return None
    step = shared.lesson_step or Step(shared.position)
    if not shared.teaching:
        return _closing(step)
    done, topic = shared.steps_taken, step.topic
    told = f"{'Later: ' if step.happened else 'A little later…'}{step.happened}" if step.later else step.happened
    asked = step.move is not None and shared.match.name_move(step.move, sight.names)
    words = tag(
        "div",
        tag("progress", value=done, max=len(shared.lesson) - 1, aria_hidden="true"),
        tag("small", f"Lesson, step {done + 1} of {len(shared.lesson) - 1}"),
        bool(told) and tag("p", told, class_="happened"),
        topic and [tag("b", topic.title), topic.designers and tag("span", "In this edition", class_="chip")],
        topic and tag("p", topic.text),
        bool(step.example) and tag("p", tag("i", step.example)),
        device.sees_the_turn and asked and tag("p", "Your move: ", tag("b", asked), class_="asked"),
        class_="lesson",
        id=f"lesson-{done}",
        role="status",
    )
    return words + (buttons(action("Next", "next", class_="main")) if device.is_host and not asked else Markup())
