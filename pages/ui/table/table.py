"""What a game's table provides, and the pieces that it builds with."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from core.engine.contract.game import TEACHER, Game, Voice
from core.engine.playing.match import Match
from core.formats.names import MAX_NAME
from core.formats.record import GameRecord
from core.formats.seats import badge
from core.markup import Markup, tag
from core.play.device import Device
from pages.ui.bench.bench import Bench


@dataclass(frozen=True)
class Sight:
    """What a table is drawn from. `view` is already without what the viewer may not see."""

    device: Device
    eyes: int
    view: Any
    names: Sequence[str]
    moves: Mapping[int, str]  # the moves on offer, with their names; none unless the viewer may make them

    @classmethod
    def of(cls, device: Device) -> "Sight":
        match, names, eyes = device.match, device.record.player_names, device.eyes
        step = device.shared.lesson_step
        reading = device.shared.lesson and (not step or step.move is None)
        offered = match.legal() if device.may_move and not reading else []
        moves = {move: match.name_move(move, names) for move in offered}
        return cls(device, eyes, match.view(eyes), names, moves)

    @property
    def record(self) -> GameRecord:
        """For its names and story. Its seed and moves are as secret as the cards."""
        return self.device.record

    @property
    def params(self) -> Any:
        return self.record.design.params

    @property
    def voice(self) -> Voice:
        return Voice(self.names, self.eyes)

    def sees(self, seat: int) -> bool:
        return self.eyes in (TEACHER, seat)

    def clicking(self, move: int) -> dict[str, Any]:
        """The attributes of something that makes this move. In a lesson, other moves say why not."""
        step = self.device.shared.lesson_step
        if step and step.move is not None and step.move != move:
            return refusing(f"The lesson asks for another move: {self.moves[step.move]}.")
        return {"data_act": "move", "data_value": move, "data_hint": bool(step)}

    def button(self, move: int, label: Any = None, **more: Any) -> Markup:
        return tag("button", label or self.moves[move], **self.clicking(move), **more)

    def badge(self, seat: int) -> Markup:
        return badge(seat, self.names[seat])


def text_field(label: Any, field: str, value: str, longest: int, hint: str, place: str = "box") -> Markup:
    """What is typed here reaches the server by itself. Two boxes for one field need a `place` each."""
    kind = {"data_field": field, "maxlength": longest, "placeholder": hint, "autocomplete": "off"}
    if longest > MAX_NAME:
        box = tag("textarea", value, rows=2, enterkeyhint="done", **kind)
    else:
        box = tag("input", type="text", value=value, **kind)
    return tag("label", tag("span", label), box, id=f"{place}-{field}")


def refusing(why: str) -> dict[str, Any]:
    """The attributes of something that cannot be used now, and says why when it is tried."""
    return {"aria_disabled": "true", "data_why": why, "title": why}


def action(label: Any, act: str, value: int | None = None, **more: Any) -> Markup:
    return tag("button", label, data_act=act, data_value=value, **more)


@dataclass(frozen=True)
class Drawn:
    """A position, in the parts that the frame arranges for the width of the screen.

    Whatever in the stage has the attribute `data_concern` is kept in view, together with the moves.
    """

    stage: Any
    status: Any = None  # goes above the moves
    prompt: str = ""  # what the actor has to decide
    doing: str = "is to move"  # the same, for those who can only wait
    note: Any = None  # goes between that and the moves
    buttons: Any = None  # in place of a plain button for each move
    unavailable: Mapping[str, str] = field(default_factory=dict)  # a move's name, and why not
    details: Any = None  # go below the moves
    scores: Sequence[int] = ()  # by seat, to be shown once the game is over
    tall: bool = False  # the stage leaves no room for the log below it


def _plainly(sight: Sight) -> Drawn:
    """For a game with no table of its own: the seats, the moves and the log."""
    actor = sight.device.match.actor
    seats = [
        tag("div", sight.badge(seat), class_="seat", aria_current=seat == actor and "true")
        for seat in range(len(sight.names))
    ]
    return Drawn(tag("div", seats, class_="seats"), prompt="is to move.")


@dataclass(frozen=True, eq=False)
class TableView:
    game: Game
    draw: Callable[[Sight], Drawn] = _plainly
    styles: tuple[Path, ...] = ()
    tap: Callable[[Device, int], list[int]] = lambda device, target: []  # the moves that a tap on the table makes
    authors: Callable[[Match], Mapping[str, int]] = lambda match: {}  # the seat that speaks each field of the story
    story: Callable[[GameRecord], str] | None = None  # as a text file
    extra_controls: Callable[[Bench], None] = lambda bench: None
    onward: Callable[[Device], Markup] | None = None  # for a link's receiver: what follows a game, in place of tools


def quiet(label: str, act: str, value: int | None = None) -> Markup:
    return action(label, act, value, class_="quiet")


def buttons(*each: Any) -> Markup:
    return tag("div", each, class_="buttons")


def menu(label: str, options: Mapping[Any, str], chosen: Any, **more: Any) -> Markup:
    items = [tag("option", text, value=key, selected=key == chosen) for key, text in options.items()]
    return tag("select", items, aria_label=label, **more)


def meter(value: int, limit: int, label: str) -> Markup:
    """A bar that fills toward a limit, and is striped once past it."""
    fill = tag("div", style=f"width:{100 * min(1, value / limit) if limit else 100 * bool(value):.0f}%")
    figures = {
        "aria_valuenow": value,
        "aria_valuemin": 0,
        "aria_valuemax": max(value, limit),
        "aria_valuetext": f"{value} of {limit}",
    }
    return tag(
        "div", fill, class_="meter over" if value > limit else "meter", role="meter", aria_label=label, **figures
    )
