"""All that one viewer may see of a position, as plain data."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

import numpy as np

from core.engine.contract.game import TEACHER
from core.engine.contract.state import OVER, Moves, split
from core.engine.machine.records import clone
from core.language.compiling.compiler import Question
from core.language.compiling.layout import Spot
from core.language.compiling.program import Program
from core.language.reading.components import Counter, Pile
from core.language.running import verbs
from core.language.running.codes import SEEN, Field, Kind
from core.language.running.deeds import NO_PART
from core.language.running.records import PageRules, PageState
from core.language.showing.faults import explained
from core.language.showing.rulebook import rule_at
from core.language.showing.words import PieceView, capital, faces_of, in_words

HIDDEN_PIECE = "a hidden card"


@dataclass(frozen=True)
class Seat:
    """A player, where words name one."""

    seat: int


Words = tuple[str | Seat, ...]  # `said` puts the players' names in


def said(words: Words, names: Sequence[str]) -> str:
    return "".join(part if isinstance(part, str) else names[part.seat] for part in words)


@dataclass(frozen=True)
class CounterView:
    title: str
    kind: str  # number, truth, word, player or piece; or nothing, for a marker that the page never sets
    value: int | None  # of a number or a truth, or a player's seat. None if it is hidden or empty
    words: Words  # the value in words; "?" if it is hidden
    hidden: bool
    high: int | None  # if the page gave it a ceiling
    piece: PieceView | None = None


@dataclass(frozen=True)
class PileView:
    number: int
    title: str
    pieces: tuple[PieceView | None, ...]  # from the bottom up; None for one that is face down to this viewer
    seen_by: str  # everybody, owner, team, others or nobody
    of_dice: bool


@dataclass(frozen=True)
class Area:
    """What is the table's, or one player's."""

    counters: list[CounterView] = field(default_factory=list)
    piles: list[PileView] = field(default_factory=list)


@dataclass(frozen=True)
class SeatView(Area):
    score: int | None = None  # None if it is hidden, or the page keeps no score
    out: bool = False
    team: int | None = None  # from 1


@dataclass(frozen=True)
class TrackView:
    title: str
    last: int  # the spaces are 0 to this
    loop: bool
    spaces: dict[int, str]  # the special ones
    pawns: dict[int | None, int]  # the space of each seat's, or under None, of the table's own


@dataclass(frozen=True)
class OptionView:
    move: int
    kind: str  # word, number, truth, player, piece or pile; or way_out, for "Pass" and "Done"
    words: Words
    seat: int | None = None  # the player that it is
    pile: int | None = None  # the number of the pile that it is, or lies in
    places: tuple[int, ...] = ()  # in that pile: the piece, and any that look the same, for which it also stands


@dataclass(frozen=True)
class QuestionView:
    seat: int
    words: Words  # may be empty
    rule: str  # its id in the rulebook
    line: int
    together: bool
    options: list[OptionView]  # empty for a viewer who may not know them
    picked: list[tuple[int, int]]  # while several are picked: the pile and place of each so far


@dataclass(frozen=True)
class PageView:
    actor: int
    round: int  # 0 if the page counts none
    table: Area
    seats: list[SeatView]
    tracks: list[TrackView]
    rolled: list[tuple[int, int]]  # the sides and value of the latest `roll`s
    question: QuestionView | None
    winners: list[int]
    fault: tuple[int, str] | None  # the line and the message, if the game could not go on


_MARK = "\x00"  # which no page can contain
_MARKED_NAMES = [f"{_MARK}{seat}{_MARK}" for seat in range(10)]


def _words(text: str) -> Words:
    return tuple(Seat(int(part)) if place % 2 else part for place, part in enumerate(text.split(_MARK)) if part)


class _Sight:
    def __init__(self, program: Program, rules: PageRules, state: PageState, viewer: int) -> None:
        self.program, self.layout, self.viewer = program, program.layout, viewer
        if state.part and viewer not in (TEACHER, state.part - 1):
            state = clone(state)
            state.fault = 0
            verbs.rewind_to_own_part(rules, state, viewer + 1 if viewer >= 0 else NO_PART)
        self.cells: list[int] = np.asarray(state.cells)[: rules.cell_count].tolist()

    def may_see(self, spot: Spot) -> bool:
        return self.viewer == TEACHER or self.viewer in spot.viewers or not self.layout.is_hidden(spot.component)

    def detail(self, piece: int, field: int) -> int:
        return self.cells[self.layout.detail(piece, field)]

    def face(self, piece: int) -> PieceView | None:
        seen = self.viewer >= 0 and self.detail(piece, Field.KNOWLEDGE + self.viewer) == SEEN
        shown = all(self.detail(piece, Field.KNOWLEDGE + seat) == SEEN for seat in range(self.program.declared.players))
        pile = self.layout.piles[self.detail(piece, Field.PILE)]
        is_public = shown and len(pile.viewers) < self.program.declared.players  # so it was revealed
        return (
            faces_of(self.program)[self.detail(piece, Field.FACE)] if seen or is_public or self.may_see(pile) else None
        )

    def pieces_in(self, pile: int) -> list[int]:
        start, end = self.cells[self.layout.starts + pile : self.layout.starts + pile + 2]
        return self.cells[self.layout.order + start : self.layout.order + end]

    def where(self, piece: int) -> tuple[int, int]:
        pile = self.detail(piece, Field.PILE)
        return pile, self.pieces_in(pile).index(piece)

    def items(self, at: int) -> list[int]:
        return self.cells[at + 1 : at + 1 + self.cells[at]]

    def in_words(self, kind: Kind, value: int) -> Words:
        if kind == Kind.PIECE and value:
            return (face.label if (face := self.face(value)) else HIDDEN_PIECE,)
        return _words(in_words(self.program, kind, value, _MARKED_NAMES))

    def counter(self, number: int, spot: Spot) -> CounterView:
        kind, value, counter = self.program.kinds[number], self.cells[number], spot.component
        assert isinstance(counter, Counter)
        title, high = capital(spot.title), None if counter.high == Counter.high else counter.high
        if not self.may_see(spot):
            return CounterView(title, kind.name.lower(), None, ("?",), True, high)
        plain = value if kind in (Kind.NUMBER, Kind.TRUTH) else value - 1 if kind == Kind.PLAYER and value else None
        piece = self.face(value) if kind == Kind.PIECE and value else None
        return CounterView(title, kind.name.lower(), plain, self.in_words(kind, value), False, high, piece)

    def holds_dice(self, pile: int) -> bool:
        """By what it starts with, or else by what the game has, so that it tells nothing of what is hidden."""
        declared = self.layout.piles[pile].component
        assert isinstance(declared, Pile)
        return all(piece.is_die for piece in declared.pieces or [piece for piece, _ in self.layout.pieces])

    def pile(self, number: int, spot: Spot) -> PileView:
        pieces = tuple(map(self.face, self.pieces_in(number)))
        return PileView(number, capital(spot.title), pieces, spot.component.seen_by.value, self.holds_dice(number))

    def area(self, seat: int | None) -> tuple[list[CounterView], list[PileView]]:
        counters = [
            self.counter(number, spot)
            for number, spot in self.layout.counters.items()
            if spot.seat == seat and isinstance(spot.component, Counter) and not spot.component.is_track
            if seat is None or spot.component.name not in ("score", "out")
        ]
        return counters, [self.pile(number, spot) for number, spot in self.layout.piles.items() if spot.seat == seat]

    def seat(self, seat: int) -> SeatView:
        declared = self.program.declared
        score, out = (self.layout.number_of(declared.each[name]) + seat for name in ("score", "out"))
        shown = self.program.keeps_score and self.may_see(self.layout.counters[score])
        team = 1 + seat % declared.teams if declared.has_teams else None
        return SeatView(*self.area(seat), self.cells[score] if shown else None, bool(self.cells[out]), team)

    def tracks(self) -> Iterator[TrackView]:
        for each in self.program.declared.components:
            if isinstance(each, Counter) and each.is_track:
                pawns = {spot.seat: self.cells[n] for n, spot in self.layout.counters.items() if spot.component is each}
                yield TrackView(capital(each.title), each.high, each.loop, dict(each.spaces), pawns)

    def option(self, move: int, question: Question, picked: list[int]) -> OptionView:
        place = split(move)[0]
        options, kind = self.items(question.options.at), question.options.kind
        if place == len(options):
            return OptionView(move, "way_out", self.in_words(Kind.WORD, self.cells[question.way_out]))
        value, name = options[place], kind.name.lower()
        if kind != Kind.PIECE:
            seat, pile = value - 1 if kind == Kind.PLAYER else None, value if kind == Kind.PILE else None
            parts = (
                (part,) if isinstance(part, str) else self.in_words(part.kind, self.items(part.at)[place])
                for part in question.label
            )
            return OptionView(move, name, sum(parts, ()) or self.in_words(kind, value), seat, pile)
        (pile, own), face = self.where(value), self.face(value)
        alike = [
            other
            for other, piece in enumerate(self.pieces_in(pile))
            if face and self.face(piece) is face and piece not in (*options, *picked)
        ]
        words: Words = (face.label if face else f"Hidden {'die' if self.holds_dice(pile) else 'card'} {own + 1}",)
        if len({self.detail(each, Field.PILE) for each in options}) > 1:
            words += (" from ", *self.in_words(Kind.PILE, pile))
        return OptionView(move, name, words, None, pile, (own, *alike))

    def question(self, rules: PageRules, state: PageState) -> QuestionView:
        question, line = self.program.question_at(state.place), self.program.line_at(state.place)
        moves, together = Moves.new(), bool(state.part)
        about = rule_at(self.program.declared.page, line), line, together
        if self.program.has_secrets and self.viewer not in (TEACHER, state.actor):
            return QuestionView(int(state.actor), _words(question.as_written), *about, [], [])
        verbs.list_options(rules, state, moves)
        picked = self.items(question.picked.at) if question.picked else []
        words: list[str | Seat] = []
        for part in question.phrase:
            if isinstance(part, str):
                words.append(part)
                continue
            for place, item in enumerate(self.items(part.at) if part.many else [self.cells[part.at]]):
                words += [", ", *self.in_words(part.kind, item)] if place else self.in_words(part.kind, item)
        options = [self.option(int(move), question, picked) for move in moves.offered[: moves.length]]
        return QuestionView(int(state.actor), tuple(words), *about, options, [self.where(each) for each in picked])


def view(program: Program, rules: PageRules, state: PageState, viewer: int) -> PageView:
    sight, seats = _Sight(program, rules, state, program.seen_as(viewer)), range(program.declared.players)
    rolled = sight.cells[program.layout.rolled + 1 :][: 2 * sight.cells[program.layout.rolled]]
    fault = explained(program, state.place, state.fault, state.culprit) if state.fault else None
    return PageView(
        actor=int(state.actor),
        round=int(state.rounds),
        table=Area(*sight.area(None)),
        seats=[sight.seat(seat) for seat in seats],
        tracks=list(sight.tracks()),
        rolled=list(zip(rolled[::2], rolled[1::2], strict=True)),
        question=None if state.actor == OVER else sight.question(rules, state),
        winners=[seat for seat in seats if state.winners >> seat & 1],
        fault=(fault.line, fault.message) if fault else None,
    )


def name_move(program: Program, rules: PageRules, state: PageState, move: int, names: Sequence[str]) -> str:
    """As the actor sees it."""
    sight = _Sight(program, rules, state, int(state.actor))
    return said(sight.option(move, program.question_at(state.place), []).words, names)
