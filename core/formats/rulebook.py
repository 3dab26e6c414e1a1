"""A design's rulebook as words: for every number of players on its box, and as its designer has reworded it."""

import hashlib
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import zip_longest
from typing import NamedTuple

from core.analysis.studies import studies_of
from core.engine.contract.booklet import Booklet, Paragraph, Step
from core.engine.contract.box import Wording, counts_in_words
from core.engine.contract.design import Design
from core.engine.contract.game import Game
from core.engine.contract.params import Params
from core.errors import InputError
from core.words import listed

GOAL = "goal"  # its id, as a paragraph that can be reworded
_NUMBER = re.compile(r"(\d+(?:\.\d+)?)")


def sentences_of(text: str) -> list[str]:
    return re.split(r"(?<=[.?!])\s+(?=[A-Z“])|(?<=[.?!]”)\s+(?=[A-Z“])", text) if text else []


def booklet_of(game: Game, params: Params) -> Booklet:
    """A game that gives no goal, steps or paragraphs has them made from its rulings."""
    given = studies_of(game).booklet(params)
    paragraphs = [each for each in given.paragraphs if each.text] or [
        Paragraph(rule.id, "How to play", rule.title, rule.text) for rule in game.rulebook(params)
    ]
    told = [(each.title, sentence) for each in paragraphs for sentence in sentences_of(each.text)]
    goal = given.goal or " ".join(sentence for _, sentence in told[:2])
    steps = given.steps or [Step(each.title, sentences_of(each.text)[0]) for each in paragraphs[:3] if each.text]
    return replace(
        given, pitch=given.pitch or "".join(sentences_of(goal)[:1]), goal=goal, steps=steps, paragraphs=paragraphs
    )


def _with_each_number(by_text: Mapping[str, list[int]]) -> str | None:
    """One sentence for several that differ only in one number: "passes 14 (2 players) or 20 (3 or 4 players)"."""
    pieces = [_NUMBER.split(text) for text in by_text]
    if len({len(each) for each in pieces}) > 1:
        return None
    differing = [place for place, column in enumerate(zip(*pieces, strict=True)) if len(set(column)) > 1]
    if len(differing) != 1 or (place := differing[0]) % 2 == 0:
        return None
    values = (
        f"{each[place]} ({counts_in_words(counts)})" for each, counts in zip(pieces, by_text.values(), strict=True)
    )
    return "".join([*pieces[0][:place], listed(values, "or"), *pieces[0][place + 1 :]])


def _alternatives(by_count: Mapping[int, str]) -> str:
    by_text: dict[str, list[int]] = {}
    for count, text in by_count.items():
        by_text.setdefault(text, []).append(count)
    if len(by_text) == 1:
        return next(iter(by_text))
    return _with_each_number(by_text) or " ".join(
        f"With {counts_in_words(counts)}: {text}" for text, counts in by_text.items() if text
    )


def _case_by_case(by_count: Mapping[int, list[str]]) -> Iterator[str]:
    """Each sentence names its own numbers of players, so that nobody need guess how far "With 2 players" reaches."""
    for column in zip_longest(*by_count.values(), fillvalue=""):
        yield _alternatives(dict(zip(by_count, column, strict=True)))


def for_every_count(by_count: Mapping[int, str]) -> str:
    """One text for several numbers of players, which names them only where they differ."""
    left = {count: sentences_of(text) for count, text in by_count.items()}
    said: list[str] = []
    for sentence in next(iter(left.values())):
        if all(sentence in each for each in left.values()):
            said += [*_case_by_case({count: each[: each.index(sentence)] for count, each in left.items()}), sentence]
            left = {count: each[each.index(sentence) + 1 :] for count, each in left.items()}
    return " ".join([*said, *_case_by_case(left)])


def _booklets(design: Design) -> dict[int, Booklet]:
    """A setting that depends on the number of players is told for each, even if the box names none."""
    varied = {count for each in getattr(design.params, "by_players", ()) for count in each.players}
    booklets = {}
    for count in sorted({*design.counts, *(() if design.box.players else varied)}):
        with suppress(InputError):
            booklets[count] = booklet_of(design.game, design.with_seats(count).params)
    return booklets or {design.params.seats: booklet_of(design.game, design.params)}


def _merged(booklets: Mapping[int, Booklet]) -> Booklet:
    """It has the components for the most players."""
    fullest = booklets[max(booklets)]
    every = {each.id: each for booklet in (fullest, *booklets.values()) for each in booklet.paragraphs}
    texts = {count: {each.id: each.text for each in booklet.paragraphs} for count, booklet in booklets.items()}
    paragraphs = [
        each._replace(text=for_every_count({count: text.get(id, "") for count, text in texts.items()}))
        for id, each in every.items()
    ]
    steps = [
        step._replace(
            text=for_every_count({n: each.steps[place].text for n, each in booklets.items() if each.steps[place:]})
        )
        for place, step in enumerate(fullest.steps)
    ]
    goal = for_every_count({count: each.goal for count, each in booklets.items()})
    return replace(fullest, goal=goal, steps=steps, paragraphs=paragraphs)


def _mark(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:8]


class Passage(NamedTuple):
    """A paragraph, with the designer's words for it if there are any."""

    usual: Paragraph
    own: Wording | None

    @property
    def text(self) -> str:
        return self.own.text if self.own else self.usual.text

    @property
    def current(self) -> str:
        """For where there is no room to flag words that are outdated: the usual ones take their place."""
        return self.usual.text if self.outdated else self.text

    @property
    def name(self) -> str:
        return ": ".join(filter(None, (self.usual.chapter, self.usual.title)))

    @property
    def outdated(self) -> bool:
        """Whether the rule has changed since the designer worded it. Words typed into a file name no rule."""
        return self.own is not None and self.own.rule not in ("", _mark(self.usual.text))


class Rulebook(NamedTuple):
    pitch: str
    goal: Passage
    components: Sequence[str]
    steps: Sequence[Step]
    passages: list[Passage]
    unused: list[Wording]  # for paragraphs that this design no longer has

    @property
    def outdated(self) -> list[Passage]:
        return [each for each in (self.goal, *self.passages) if each.outdated]


def rulebook_of(design: Design) -> Rulebook:
    booklet, own = _merged(_booklets(design)), {each.paragraph: each for each in design.box.wording}
    paragraphs = [Paragraph(GOAL, "The goal", "", booklet.goal), *booklet.paragraphs]
    goal, *passages = (Passage(each, own.pop(each.id, None)) for each in paragraphs)
    return Rulebook(
        design.box.pitch or booklet.pitch, goal, booklet.components, booklet.steps, passages, [*own.values()]
    )


def reworded(design: Design, id: str, text: str) -> Design:
    """With these words for a paragraph as its rule now stands. None, or the usual ones, undo the rewording."""
    book = rulebook_of(design)
    usual = next((each.usual.text for each in (book.goal, *book.passages) if each.usual.id == id), None)
    wording = [each.as_json for each in design.box.wording if each.paragraph != id]
    if usual is not None and " ".join(text.split()) not in ("", usual):
        wording.append({"paragraph": id, "text": text, "rule": _mark(usual)})
    return design.boxed(wording=sorted(wording, key=lambda each: each["paragraph"]))
