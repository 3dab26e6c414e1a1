"""What there is to teach of a design, and where in a game each rule first matters."""

from collections.abc import Iterator
from typing import NamedTuple

from core.analysis.studies import studies_of
from core.engine.clauses.records import Fired, Modified
from core.engine.clauses.reporting import own_entries, own_rulings
from core.engine.contract.design import Design
from core.engine.contract.game import TEACHER, Voice
from core.engine.contract.state import NOBODY
from core.engine.playing.match import Match
from core.formats.record import GameRecord
from core.formats.rulebook import Passage, rulebook_of


class Topic(NamedTuple):
    title: str
    text: str
    designers: bool = False  # the designer added or changed it


class Occasion(NamedTuple):
    """A rule at work."""

    move: int  # counted from 1, where 0 is the deal
    line: int  # among those that tell of the move
    said: str
    theirs: bool  # it is about the learner, or about everybody
    chosen: bool  # it is the learner's move itself, and not something that came of it


def _words(passage: Passage) -> str:
    return passage.usual.text if passage.outdated else passage.text


def voice_of(record: GameRecord) -> Voice:
    return Voice(record.player_names, min(record.people) if len(record.people) == 1 else TEACHER)


class Syllabus:
    """The words are the rulebook's, for the number who are playing."""

    def __init__(self, design: Design) -> None:
        game, params, seats = design.game, design.params, [design.params.seats]
        book, teaching = rulebook_of(design.meant_for(seats)), studies_of(game).teaching
        written = Design.seating(game, game.params())
        written = written.with_seats(params.seats) if params.seats in written.playable_counts() else written
        usual = {each.usual.id: each.usual.text for each in rulebook_of(written).passages}
        known = {rule.id: Topic(rule.title, rule.text) for rule in game.rulebook(params)} | {
            each.usual.id: Topic(
                each.usual.title or each.usual.chapter,
                _words(each),
                not game.text and each.usual.text != usual.get(each.usual.id),
            )
            for each in book.passages
        }
        own = {rule.id: Topic(rule.title, rule.text, True) for rule in own_rulings(params)}
        entries, ruled = own_entries(params), [rule.id for rule in game.rulebook(params)]
        brought_up = [id for ids in teaching.topics.values() for id in ids] or ruled
        self.in_the_book = {each.usual.id for each in book.passages}
        self.goal, self.teaching = _words(book.goal), teaching
        self.own = [entry.rule for entry in entries if entry.simulated]
        self.first = [id for id in teaching.first if id in known]
        self.first += [entry.rule for entry in entries if not (entry.simulated or entry.held)]
        self.topics = {
            id: (known | own)[id] for id in (*self.first, *brought_up, *self.own) if id in known or id in own
        }

    def _occasions(self, match: Match, record: GameRecord) -> Iterator[tuple[str, Occasion]]:
        voice = voice_of(record)
        for move in range(len(match.events)):
            chosen = move > 0 and match.actors[move - 1] in record.people
            for place, (event, line) in enumerate(zip(match.heard(move, voice), match.lines(move, voice), strict=True)):
                is_clause = isinstance(event, Fired | Modified)
                by_rule = is_clause or not self.teaching.topics
                theirs = getattr(event, "seat", NOBODY) in (NOBODY, *record.people)
                for id in [line.rule] if by_rule else self.teaching.topics.get(type(event), ()):
                    yield id, Occasion(move, place, line.text, theirs, chosen and not is_clause)
                chosen = chosen and is_clause

    def occasions(self, match: Match, record: GameRecord) -> dict[str, Occasion]:
        """For each topic that comes up: when it first concerns the learner, or else when it is first seen."""
        found: dict[str, Occasion] = {}
        for id, occasion in self._occasions(match, record):
            if id in self.topics and id not in self.first and (id not in found or occasion.theirs > found[id].theirs):
                found[id] = occasion
        return found
