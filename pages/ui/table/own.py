"""The table of a device that has a match to itself."""

from typing import Any

from core.engine.contract.game import TEACHER
from core.markup import Markup, tag
from core.play.device import Device
from pages.ui.table.coach import advice_panel, has_coach, review_panel
from pages.ui.table.frame import buttons, decision, game_over, menu, offers, page, quiet, transport, working
from pages.ui.table.table import Drawn, Sight, TableView, action


def _transport(device: Device, sight: Sight) -> Markup:
    views = {"auto": "View: whoever plays", TEACHER: "View: teacher, all cards up"}
    views |= {seat: f"View: {name}" for seat, name in enumerate(sight.names)}
    chosen = "auto" if device.viewer is None else device.viewer
    wait = "Pass the device on first." * device.changing_hands
    whose = device.match.game.secrets and menu("Whose view", views, chosen, data_change="view")
    return transport(device.shared, whose, wait * device.shared.at_the_tip, wait)


def _hand_over(sight: Sight, actor: int) -> Any:
    return [
        tag("h3", "Pass the device to ", sight.badge(actor)),
        tag("p", "All private cards are hidden until they are ready."),
        action(["I am ", tag("bdi", sight.names[actor]), ": show my cards"], "hand_over", actor, class_="main"),
    ]


def _choices(device: Device, sight: Sight, drawn: Drawn) -> Any:
    shared, actor, people = device.shared, device.match.actor, device.record.people
    coached, undo = has_coach(device.match.game), bool(device.position) and quiet("↶ Undo", "undo")
    if device.match.over:
        review = coached and device.regrets is None and action("Which decisions cost most?", "review")
        note = bool(people) and not device.record.lesson and quiet("Add to my playtests", "playtest")
        return [game_over(sight, drawn), buttons(review, note, undo)]
    take_over = shared.bots_move and quiet("Take over this seat", "take_over")
    go_on = shared.bots_move and bool(people) and action("Let the bots play", "go_on", class_="main")
    if not sight.moves:
        step = quiet("One move", "step") if go_on else action("Next move", "step", class_="main")
        return [tag("h3", sight.badge(actor), f" {drawn.doing}"), buttons(go_on, step, take_over, undo)]
    can_be_spared = shared.persons_move and not device.record.lesson and (len(people) > 1 or sight.eyes == TEACHER)
    helps = buttons(
        go_on or (shared.bots_move and action("Next move", "step", class_="main")),
        coached and not device.advice and quiet("Ask the coach", "coach"),
        undo,
        take_over,
        can_be_spared and quiet("Give this seat to a bot", "give_back"),
    )
    return [offers(sight, drawn), helps]


def render(device: Device, table: TableView, done: float = 0.0) -> dict[str, Any]:
    """`done` is the share of the device's job that is done."""
    sight = Sight.of(device)
    drawn, busy = table.draw(sight), device.job and working(device.job.label, done)
    if device.changing_hands:
        deciding = decision(sight, [_hand_over(sight, device.match.actor), busy], "hand-over")
    else:
        deciding = decision(sight, [_choices(device, sight, drawn), busy])
    beside = None
    if device.advice and sight.moves:
        beside = advice_panel(device.match.design, device.advice, sight.moves)
    elif device.match.over and device.regrets is not None:
        beside = review_panel(sight, device.regrets)
    above = [_transport(device, sight), bool(device.origin) and tag("p", device.origin, class_="origin")]
    return page(sight, drawn, above, deciding, beside) | {"answered": device.answered, "working": bool(device.job)}
