"""A page's cards, piles, counters and values, in words."""

import ast
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache

from core.language.compiling.compiler import Phrase
from core.language.compiling.layout import Spot
from core.language.compiling.program import Program
from core.language.reading.components import Plain
from core.language.reading.constants import Action
from core.language.reading.page import labelled
from core.language.running.codes import Kind
from core.language.showing.rulebook import filled_in
from core.words import listed

SYMBOLS = {"clubs": "♣", "diamonds": "♦", "hearts": "♥", "spades": "♠"}
_PLACES = ("pile", "deck", "hand", "trick", "market", "row", "bag", "box", "cup", "pot", "stock", "supply", "discards")


@dataclass(frozen=True)
class PieceView:
    """The face of a card, or the side that a die shows."""

    label: str  # tells it from every other: "Q♥", "red 7", "Thief"
    attributes: dict[str, int | str]  # all that the page gave it, but for its text and effects
    text: str  # its `text`, or else the words of its effects
    sides: int  # 0 for a card


def _name(face: Mapping[str, Plain]) -> tuple[str, set[str]]:
    """What it is usually called, and the attributes that this has used."""
    if face.get("name"):
        return str(face["name"]), {"name"}
    if face.get("rank") and (symbol := SYMBOLS.get(str(face.get("suit")).lower())):
        return f"{face['rank']}{symbol}", {"rank", "suit"}
    used = [name for name, value in face.items() if isinstance(value, str) and name != "text"]
    used.sort(key=lambda name: name == "face")  # "green Brain"
    used += [name for name in ("value", *face) if type(face.get(name)) is int][:1]
    return " ".join(str(face[name]) for name in used), set(used)


def _detail(name: str, value: Plain) -> str:
    if isinstance(value, Action):
        return labelled(value.name).lower()
    if isinstance(value, bool):
        return labelled(name).lower() if value else ""
    return str(value) if name == "value" or isinstance(value, str) else f"({labelled(name).lower()} {value})"


@lru_cache(maxsize=64)
def faces_of(program: Program) -> list[PieceView]:
    """By their numbers."""
    faces = [{name: value for name, value in face if value is not None} for face in program.layout.faces]
    names, functions, views = [_name(face) for face in faces], program.declared.page.functions, []
    sharing = Counter(name for name, _ in names)
    alike = Counter((name, *pair) for (name, _), face in zip(names, faces, strict=True) for pair in face.items())
    for number, (face, (name, used)) in enumerate(zip(faces, names, strict=True)):
        apart = [
            _detail(*pair)
            for pair in face.items()
            if pair[0] not in {*used, "text"} and alike[name, *pair] < sharing[name]
        ]
        effects = (ast.get_docstring(functions[each.name]) or "" for each in face.values() if isinstance(each, Action))
        text = filled_in(str(face.get("text") or " ".join(effects)), program.declared.names | face)
        attributes = {key: value for key, value in face.items() if isinstance(value, int | str) and key != "text"}
        label = " ".join(filter(None, (name, *apart))) or "a blank card"
        views.append(PieceView(label, attributes, text, program.layout.dice_faces.get(number, 0)))
    return views


def pile_name(spot: Spot) -> str:
    """ "deck", but "bids pile"."""
    is_place = spot.key is not None or spot.title.rpartition(" ")[2] in _PLACES
    return spot.title if is_place else f"{spot.title} pile"


def whose(spot: Spot, title: str, names: Sequence[str]) -> str:
    if spot.seat is None and isinstance(spot.key, int):
        return title
    return f"the {title}" if spot.seat is None else f"{names[spot.seat]}'s {title}"


def in_words(program: Program, kind: Kind, value: int, names: Sequence[str]) -> str:
    """A piece is given by its face."""
    if kind == Kind.NUMBER:
        return str(value)
    if kind == Kind.TRUTH:
        return "yes" if value else "no"
    if not value:
        return "nobody" if kind == Kind.PLAYER else "none"
    match kind:
        case Kind.PLAYER:
            return names[value - 1]
        case Kind.PIECE:
            return faces_of(program)[value].label
        case Kind.PILE:
            return whose(spot := program.layout.piles[value], pile_name(spot), names)
        case Kind.ACTION:
            return labelled(program.layout.actions[value].name)
    return program.words[value]


def spoken(program: Program, phrase: Phrase, numbers: Iterator[int], names: Sequence[str]) -> str:
    """`numbers` has each of its values in turn, and for a list, its length and then its items."""
    said = []
    for part in phrase:
        if isinstance(part, str):
            said.append(part)
        else:
            items = [next(numbers, 0) for _ in range(next(numbers, 0) if part.many else 1)]
            said.append(listed(in_words(program, part.kind, item, names) for item in items) or "none")
    return " ".join("".join(said).split())


def sentence(text: str) -> str:
    return text if text.endswith((".", "!", "?")) else f"{text}."


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]
