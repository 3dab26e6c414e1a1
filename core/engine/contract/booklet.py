"""A game told to its players: what its rulebook, its sell sheet and a link's welcome are made from."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple


class Paragraph(NamedTuple):
    id: str  # a designer's own words are stored under it, so a released one keeps its id
    chapter: str
    title: str
    text: str


class Step(NamedTuple):
    title: str
    text: str


@dataclass(frozen=True)
class Booklet:
    """For one design. Whatever is left empty is made from the game's rulings: see `core.formats.rulebook`."""

    pitch: str = ""  # one line, for a design that has none of its own
    goal: str = ""  # two sentences
    components: Sequence[str] = ()
    steps: Sequence[Step] = ()  # three, which tell the whole game in brief
    paragraphs: Sequence[Paragraph] = ()  # in the order of play: setting up, a turn, the end
