"""Number a page's counters, piles, pieces and words, and give all that lasts its cells."""

from dataclasses import dataclass
from typing import Any

from core.language import limits
from core.language.mistakes import Mistake
from core.language.reading.components import Component, Counter, Face, Piece, Pile, SeenBy
from core.language.reading.constants import Action
from core.language.reading.declarations import Declared
from core.language.running.codes import KNOWN, SEEN, Field, Kind
from core.language.running.records import ROLLS_SHOWN

ZERO = 0  # the address of a cell that always holds 0, which is also None and False
NOUNS = {
    Kind.NOTHING: ("nothing", "things"),
    Kind.NUMBER: ("a number", "numbers"),
    Kind.TRUTH: ("True or False", "answers"),
    Kind.WORD: ("a word", "words"),
    Kind.PLAYER: ("a player", "players"),
    Kind.PIECE: ("a card or die", "cards or dice"),
    Kind.PILE: ("a pile", "piles"),
    Kind.ACTION: ("a rule", "rules"),
}
_KINDS = {type(None): Kind.NOTHING, bool: Kind.TRUTH, int: Kind.NUMBER, str: Kind.WORD, Action: Kind.ACTION}


def kind_of(value: Any) -> Kind | None:
    return _KINDS.get(type(value))


def joined(one: Kind, other: Kind) -> Kind | None:
    """The kind that can hold both, if there is one."""
    if one == other or Kind.NOTHING in (one, other):
        return max(one, other)
    return Kind.NUMBER if {one, other} == {Kind.NUMBER, Kind.TRUTH} else None


@dataclass(frozen=True)
class Spot:
    """One counter or one pile."""

    component: Component
    seat: int | None
    key: int | str | None
    viewers: tuple[int, ...]

    @property
    def title(self) -> str:
        if isinstance(self.key, int):
            return f"{self.component.title.removesuffix('s')} {self.key}"
        return self.component.title if self.key is None else f"{self.component.title} ({self.key})"


class Layout:
    def __init__(self, declared: Declared, first_words: list[str]) -> None:
        self.declared, self.cells = declared, [0]
        self.words = {word: number for number, word in enumerate(["", *first_words])}
        self.actions = [Action(""), *map(Action, declared.page.functions)]
        self.counters: dict[int, Spot] = {}
        self.piles: dict[int, Spot] = {}
        self.first: dict[tuple[bool, str], int] = {}  # by (each, name): the number of its first counter or pile
        self.attributes: dict[str, Kind] = {}
        self.faces: list[Face] = [()]
        self.dice_faces: dict[int, int] = {}  # the number of sides of the die that each belongs to
        self._first_faces: dict[tuple[bool, tuple[Face, ...]], int] = {}
        for component in declared.components:
            self._number(component)
        self.reserve(len(self.counters))
        self.hints = {number: self._hint() for number, spot in self.counters.items() if self.is_hidden(spot.component)}
        for number, spot in self.counters.items():
            assert isinstance(spot.component, Counter)
            self.cells[number] = self.encoded(spot.component.start)
        self.rolled = self.reserve(1 + 2 * ROLLS_SHOWN)
        self.pieces: list[tuple[Piece, int]] = []  # each with its first face
        self._lay_out_pieces()
        self.lasting = len(self.cells)

    def reserve(self, cells: int) -> int:
        self.cells += [0] * cells
        return len(self.cells) - cells

    def _hint(self) -> int:
        self.cells += [1, 0]  # ends with nothing between them
        return len(self.cells) - 2

    def encoded(self, value: Any) -> int:
        if isinstance(value, str):
            return self.words.setdefault(value, len(self.words))
        return self.actions.index(value) if isinstance(value, Action) else int(value or 0)

    @property
    def worded(self) -> list[str]:
        """The attributes of cards and dice that are single words, such as a name, a suit or a face."""
        return [name for name, kind in self.attributes.items() if kind == Kind.WORD and name != "text"]

    def number_of(self, component: Component) -> int:
        return self.first[component.each, component.name]

    @staticmethod
    def is_hidden(component: Component) -> bool:
        return component.seen_by != SeenBy.EVERYBODY

    def _viewers(self, seen_by: SeenBy, owner: int) -> tuple[int, ...]:
        seats = range(self.declared.players)
        by_rule = {
            SeenBy.EVERYBODY: seats,
            SeenBy.OWNER: [owner],
            SeenBy.TEAM: self.declared.side_of(owner),
            SeenBy.OTHERS: [seat for seat in seats if seat != owner],
        }
        return tuple(by_rule.get(seen_by, ()))

    def _number(self, component: Component) -> None:
        is_pile = isinstance(component, Pile)
        spots, most = (self.piles, limits.MAX_PILES) if is_pile else (self.counters, limits.MAX_COUNTERS)
        self.first[component.each, component.name] = len(spots) + 1
        for key in component.keys or [None]:
            for seat in range(self.declared.players) if component.each else [None]:
                spots[len(spots) + 1] = Spot(component, seat, key, self._viewers(component.seen_by, seat or 0))
        if len(spots) > most:
            things = "piles" if is_pile else "counters"
            line = max(spot.component.line for spot in spots.values())
            raise Mistake(line, f"A game can have at most {most} {things}, counting each player's.")

    def _first_face(self, piece: Piece) -> int:
        if (piece.is_die, piece.faces) not in self._first_faces:
            self._first_faces[piece.is_die, piece.faces] = len(self.faces)
            for face in piece.faces:
                if piece.is_die:
                    self.dice_faces[len(self.faces)] = len(piece.faces)
                self.faces.append(face)
                self._note_attributes(face, piece.line)
        if len(self.faces) > limits.MAX_FACES + 1:
            raise Mistake(piece.line, f"A game can have at most {limits.MAX_FACES} different cards and sides of dice.")
        return self._first_faces[piece.is_die, piece.faces]

    def _note_attributes(self, face: Face, line: int) -> None:
        for name, value in face:
            earlier, kind = self.attributes.get(name, Kind.NOTHING), kind_of(value) or Kind.NOTHING
            if (both := joined(earlier, kind)) is None:
                problem = f"`{name}` is {NOUNS[kind][0]} here, but {NOUNS[earlier][0]} on another card."
                raise Mistake(line, problem, "Use one kind for all, or two names.")
            self.attributes[name] = both
            self.encoded(value)
        if len(self.attributes) > limits.MAX_ATTRIBUTES:
            raise Mistake(line, f"Cards and dice can have at most {limits.MAX_ATTRIBUTES} different things on them.")

    def _lay_out_pieces(self) -> None:
        starts, details = [0], []
        for number, spot in self.piles.items():
            assert isinstance(spot.component, Pile)
            starts.append(len(self.pieces))
            if len(self.pieces) + len(spot.component.pieces) > limits.MAX_PIECES:
                problem = f"A game can have at most {limits.MAX_PIECES} cards and dice, counting each player's."
                raise Mistake(spot.component.line, problem)
            for piece in spot.component.pieces:
                self.pieces.append((piece, self._first_face(piece)))
                details += [self.pieces[-1][1], number, 0 if spot.seat is None else spot.seat + 1]
                details += [SEEN if seat in spot.viewers else KNOWN for seat in range(self.declared.players)]
        self.order = len(self.cells)
        self.cells += range(1, len(self.pieces) + 1)
        self.starts = len(self.cells)
        self.cells += [*starts, len(self.pieces)]
        self.details = len(self.cells)
        self.cells += details

    def detail(self, piece: int, field: int) -> int:
        return self.details + (piece - 1) * (Field.KNOWLEDGE + self.declared.players) + field
