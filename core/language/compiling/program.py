"""Compile a page under one choice of its settings, and pack the outcome into the interpreter's record."""

import ast
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from core.engine.contract.game import ONLOOKER
from core.engine.contract.learning import MAX_KINDS
from core.language import limits
from core.language.compiling import bots, choices, features, statements, telling, turns
from core.language.compiling.checks import check_no_rule_starts_itself, check_spelling, check_unused_rules
from core.language.compiling.compiler import Compiler, Instruction, Label, Phrase, Question
from core.language.compiling.layout import Layout, Spot
from core.language.compiling.names import kind_held
from core.language.compiling.secrets import check_secrets
from core.language.compiling.values import Known
from core.language.mistakes import Mistake
from core.language.reading.components import Counter, Pile, SeenBy
from core.language.reading.declarations import Declared, declare, refill_of
from core.language.reading.page import Page
from core.language.running.codes import Kind, Op
from core.language.running.records import ALL_HEAR, DEFERRED_SIZE, LINE_CELLS, PageRules, PageState

MOST_PASSES = 30
DEEDS_IN_A_PART = 20  # on average, beside two for each card and die


@dataclass(frozen=True, eq=False)
class Program:
    """A compiled page, with all that it takes to put its positions and events into words."""

    layout: Layout
    code: list[Instruction]
    questions: list[Question]
    phrases: dict[ast.AST, Phrase]
    kinds: dict[int, Kind]  # of what each counter holds
    measures: dict[str, Kind]  # by label. NOTHING is for one that counts times
    watched: list[str]
    words: list[str]
    counts_rounds: bool
    keeps_score: bool
    used: frozenset[str]  # the functions that the game itself can reach
    compiled: frozenset[str]  # and with those, the ones that only bots can
    facts: list[features.Feature]
    traits: list[features.Feature]
    fields: dict[str, Any]  # of the record, that are single numbers or plain lists

    @property
    def declared(self) -> Declared:
        return self.layout.declared

    @cached_property
    def has_secrets(self) -> bool:
        """Whether one seat can know what another does not, with any number of players."""
        private = any(each.seen_by not in (SeenBy.EVERYBODY, SeenBy.NOBODY) for each in self.declared.components)
        unheard = any(each.secret for each in self.questions) or self.declared.page.calls("together", "look")
        return private or bool(unheard)

    def seen_as(self, viewer: int) -> int:
        """Where no seat has secrets, a table shows the teacher's view to all. So that must leave cards face down."""
        return viewer if self.has_secrets else ONLOOKER

    @property
    def can_be_lost(self) -> bool:
        return self.declared.cooperative or bool(self.declared.page.calls("lose"))

    def question_at(self, place: int) -> Question:
        number = self.code[place].d
        assert isinstance(number, int)
        return self.questions[number]

    def line_at(self, place: int) -> int:
        return int(getattr(self.code[place].node, "lineno", 1))


def _one_pass(
    declared: Declared, known: Known, marking: bool
) -> tuple[Compiler, frozenset[str], list[tuple[Label, int]]]:
    c = Compiler(Layout(declared, choices.watched_words(declared.page)), known, marking, statements.body)
    c.measure_labels = telling.measure_labels(c.page)
    c.measure_cells = c.reserve(2 * len(c.measure_labels))
    c.reached = c.reserve(LINE_CELLS) if marking else 0
    with statements.noting_mistakes(c):
        turns.compile_game(c)
    used, entries = frozenset(c.routines), []
    for function in c.page.bots.values():
        with statements.noting_mistakes(c):
            entries.append(bots.compile_bot(c, function))
    return c, used, entries


def _joined(c: Compiler) -> list[Instruction]:
    code: list[Instruction] = []
    for routine in c.routines.values():
        for label in routine.labels:
            label.place += len(code)
        code += routine.code
    return code


def _fields(c: Compiler, code: list[Instruction], entries: list[tuple[Label, int]], watched: int) -> dict[str, Any]:
    layout, declared, together = c.layout, c.declared, any(each.op == Op.TOGETHER for each in code)
    room = DEEDS_IN_A_PART * declared.players + 2 * len(layout.pieces) if together else 0
    return {
        **{name: getattr(layout, name) for name in ("rolled", "order", "starts", "details", "lasting")},
        "settings": [declared.names[name] for name in c.page.settings],
        "lowest_wins": declared.lowest_wins,
        "teams": [_set_of(declared.side_of(seat)) for seat in range(declared.players)],
        "secrets": any(map(layout.is_hidden, declared.components)),
        "counts_rounds": c.counts_rounds,
        "tallies": _set_of(n for n, label in enumerate(c.measure_labels) if not c.measures.get(label)),
        "scores": layout.number_of(declared.each["score"]),
        "out": layout.number_of(declared.each["out"]),
        "measures": c.measure_cells,
        "reached": c.reached,
        "uses": c.reserve(2 * watched),
        "saved": c.reserve(layout.lasting if together else 0),
        "deferred": c.reserve(1 + DEFERRED_SIZE * room),
        "deferred_room": room,
        "counter_count": len(layout.counters),
        "pile_count": len(layout.piles),
        "piece_count": len(layout.pieces),
        "measure_count": len(c.measure_labels),
        "watched_count": watched,
        "holder_count": len(c.holders),
        "holders": c.holders,
        "bots": [label.place for label, _ in entries],
        "bot_inputs": [inputs for _, inputs in entries],
    }


def _settled(declared: Declared, marking: bool) -> tuple[Compiler, frozenset[str], list[tuple[Label, int]]]:
    """Compile again until a pass learns nothing new about the kinds of the page's names."""
    known = Known()
    for _ in range(MOST_PASSES):
        known.changed = False
        c, used, entries = _one_pass(declared, known, marking)
        if not known.changed:
            if c.mistakes:
                raise c.mistakes[0]
            return c, used, entries
    raise Mistake(c.node, "Too many names here start as None, and get their kind from one another.")


def compile_page(page: Page, settings: Mapping[str, int], marking: bool = False) -> Program:
    """With `marking`, a game's result says which lines it reached."""
    try:
        check_no_rule_starts_itself(page)
        c, used, entries = _settled(declare(page, settings), marking)
        check_unused_rules(c)
        check_spelling(c)
        check_secrets(c)
    except RecursionError:
        raise Mistake(page.functions["play"], "The rules are nested too deeply.", "Split the longest lines.") from None
    layout, code, watched = c.layout, _joined(c), choices.watched_words(page)
    kinds = {
        n: kind_held(c, spot.component) for n, spot in layout.counters.items() if isinstance(spot.component, Counter)
    }
    for question in c.questions:
        layout.encoded(question.as_written)
    named = {node.attr for node in ast.walk(page.tree) if isinstance(node, ast.Attribute)}
    named |= {"out"} if "drop_out" in named else set()
    changed = {number for number, spot in layout.counters.items() if spot.component.name in named}
    return Program(
        layout,
        code,
        c.questions,
        c.phrases,
        kinds,
        {label: c.measures.get(label, Kind.NOTHING) for label in c.measure_labels},
        watched,
        list(layout.words),
        c.counts_rounds,
        "score" in named,
        used,
        frozenset(c.routines),
        features.facts(layout, kinds, c.questions, changed),
        features.traits(layout, kinds, c.questions),
        _fields(c, code, entries, len(watched)),
    )


def _set_of(numbers: Iterable[int]) -> int:
    return sum(1 << number for number in numbers)


def _sight(layout: Layout, spot: Spot) -> tuple[int, int]:
    """The seats that may look, and the audience of an event about it."""
    return _set_of(spot.viewers), _set_of(spot.viewers) if layout.is_hidden(spot.component) else ALL_HEAR


def _counter(program: Program, number: int, spot: Spot) -> tuple[int, ...]:
    layout, counter = program.layout, spot.component
    assert isinstance(counter, Counter)
    ends = layout.encoded(counter.start), counter.low, counter.high, counter.loop
    first = 0 if spot.seat is None else number - spot.seat
    return program.kinds[number], *ends, *_sight(layout, spot), first, layout.hints.get(number, 0)


def _pile(layout: Layout, spot: Spot) -> tuple[int, ...]:
    assert isinstance(spot.component, Pile)
    source = refill_of(layout.declared, spot.component)
    refill = layout.number_of(source) + ((spot.seat or 0) if source.each else 0) if source else 0
    return 0 if spot.seat is None else spot.seat + 1, *_sight(layout, spot), refill


def _questions(program: Program) -> list[tuple[int, ...]]:
    """The learner tells apart each question's way out, and each of its words."""
    rows, first_kind = list[tuple[int, ...]](), 0
    for each in program.questions:
        kinds = min(max(each.options.shape.room, len(program.watched)), 8) if each.options.kind == Kind.WORD else 1
        asked = each.options.kind, each.options.at, each.way_out, each.secret, program.layout.words[each.as_written]
        rows.append((*asked, first_kind, max(1, kinds), features.mentioned_in(each)))
        first_kind = (first_kind + kinds + bool(each.way_out)) % MAX_KINDS
    return rows


def packed(program: Program) -> PageRules:
    layout, rules = program.layout, PageRules.new()
    faces = [dict(face) for face in layout.faces]
    spare = [0] * (limits.MAX_ATTRIBUTES - len(layout.attributes))
    fields = program.fields | {
        "cell_count": len(layout.cells),
        "state_size": PageState.layout.fields["cells"][1] + 4 * len(layout.cells),  # type: ignore[index]
        "opening": layout.cells,
        "fact_count": len(program.facts),
        "trait_count": len(program.traits),
        "facts": [tuple(each) for each in program.facts],
        "traits": [tuple(each) for each in program.traits],
        "questions": _questions(program),
        "counters": [(0,) * 9, *(_counter(program, number, spot) for number, spot in layout.counters.items())],
        "piles": [(0,) * 4, *(_pile(layout, spot) for spot in layout.piles.values())],
        "pieces": [(0, 0), *((face, len(piece.faces) if piece.is_die else 0) for piece, face in layout.pieces)],
        "faces": [([*(layout.encoded(face.get(name)) for name in layout.attributes), *spare],) for face in faces],
        "code": [(i.op, i.a, i.b, i.c, i.d.place if isinstance(i.d, Label) else i.d) for i in program.code],
    }
    record = np.asarray(rules)
    for name, content in fields.items():
        if not isinstance(content, list):
            record[name] = content
        elif content:
            record[name][: len(content)] = content
    return rules
