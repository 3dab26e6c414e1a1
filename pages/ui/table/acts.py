"""What each click on a device's own table does."""

from dataclasses import dataclass
from typing import Any

from core.engine.contract.game import TEACHER
from core.errors import InputError
from core.play.device import Device
from core.play.shared import StaleMove
from pages.ui.table.table import TableView


@dataclass(frozen=True)
class Sent:
    """A request from the browser, which repeats it until it is answered."""

    act: str
    value: int | None
    serial: int
    game: str  # the id of the match that it was meant for, and the position
    position: int
    typed: dict[str, str]  # by field: text that the server has not confirmed

    @classmethod
    def read(cls, found: Any) -> "Sent":
        def field(name: str, kind: type, otherwise: Any) -> Any:
            return found[name] if isinstance(found, dict) and isinstance(found.get(name), kind) else otherwise

        return cls(
            field("act", str, ""),
            field("value", int, None),
            field("serial", int, 0),
            field("game", str, ""),
            field("position", int, -1),
            {name: str(text) for name, text in field("typed", dict, {}).items()},
        )


def _do(device: Device, table: TableView, sent: Sent) -> None:
    value, over = sent.value, device.match.over
    current = sent.position == device.position
    mine = current and device.may_move()
    match sent.act:
        case "move" if mine and value is not None:
            device.make([value], sent.position)
        case "tap" if mine and value is not None and (moves := table.tap(device, value)):
            device.make(moves, sent.position)
        case "step" if moves := device.shared.plain_step:
            device.make(moves, device.position)
        case "step" if not over:
            device.play_on("one move")
        case "go_on":
            device.let_bots_play()
        case "end" if not over:
            device.play_on("the end")
        case "start":
            device.seek(0)
        case "back":
            device.seek(device.position - 1)
        case "seek" if value is not None:
            device.seek(value)
        case "undo" if current:
            device.undo()
        case "view" if value is None or TEACHER <= value < device.record.design.params.seats:
            device.look_as(value)
        case "hand_over" if current and value is not None:
            device.hand_over(value)
        case "take_over" if current and device.shared.bots_move:
            device.take_over()
        case "give_back" if mine and device.shared.persons_move:
            device.give_back()
        case "coach" if mine:
            device.ask_the_coach()
        case "review" if over:
            device.review()
        case "cancel":
            device.job = None
        case "log":
            device.whole_log = True


def handle(device: Device, table: TableView, found: Any) -> None:
    """Do what the browser asks, once. Slow work is left in `device.job`."""
    sent = Sent.read(found)
    if sent.game not in ("", device.id) or 0 < sent.serial <= device.answered:
        return
    device.answered = sent.serial or device.answered
    for field, text in sent.typed.items():
        device.write(field, text)
    device.touched |= sent.act in ("step", "end", "go_on")
    try:
        _do(device, table, sent)
    except StaleMove:
        pass
    except InputError as error:
        device.message = str(error)
