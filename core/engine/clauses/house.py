"""The settings of a game that takes house rules."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple, Self

from pydantic import model_validator

from core.engine.clauses import sense
from core.engine.clauses.clause import MAX_CARD_CLAUSES, MAX_CARDS, MAX_CLAUSES, MAX_COPIES, MAX_EVERY, Card, Clause
from core.engine.clauses.english import THEY, capital, card_text, fact_words, marked_sentence
from core.engine.clauses.vocabulary import Vocabulary
from core.engine.contract.params import Dial, Params, Path, Setting
from core.engine.contract.parts import Part
from core.errors import InputError
from core.words import listed

GROUP = "Your rules"


def key_of(name: str) -> str:
    return re.sub(r"[\W_]+", "_", name.casefold()).strip("_")


class Entry(NamedTuple):
    """A house rule or a kind of card: one name, one place in the rulebook, and one count of firings."""

    number: int  # cards come after all the places for house rules
    part: Clause | Card
    written: bool = False  # a card as the author wrote it, whatever its copies

    @property
    def name(self) -> str:
        return self.part.name

    @property
    def key(self) -> str:
        """Its name in metrics and on the command line."""
        return key_of(self.name) or self.rule.lower()

    @property
    def held(self) -> bool:
        return isinstance(self.part, Card)

    @property
    def place(self) -> int:
        """In its own list."""
        return self.number - MAX_CLAUSES * self.held

    @property
    def rule(self) -> str:
        return f"{'C' if self.held else 'H'}{self.place + 1}"

    @property
    def in_play(self) -> bool:
        return self.part.copies > 0 if isinstance(self.part, Card) else self.part.on

    @property
    def rows(self) -> dict[int, Clause]:
        """Its clauses, by their rows in the compiled table."""
        if isinstance(self.part, Clause):
            return {self.number: self.part}
        return dict(enumerate(self.part.clauses, MAX_CLAUSES + self.place * MAX_CARD_CLAUSES))

    @property
    def simulated(self) -> bool:
        return self.in_play and any(clause.simulated for clause in self.rows.values())

    def text(self, words: Vocabulary) -> str:
        return card_text(self.part, words) if isinstance(self.part, Card) else marked_sentence(self.part, words)


@contextmanager
def _about(name: str) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise InputError(f"“{name}”: {error}") from None


class HouseParams(Params):
    """A game with an editable deck gives `cards` its written deck as the default."""

    clauses: tuple[Clause, ...] = ()
    cards: tuple[Card, ...] = ()

    def vocabulary(self) -> Vocabulary:
        return Vocabulary()

    @property
    def entries(self) -> list[Entry]:
        written = {(card.name, card.clauses) for card in type(self).model_fields["cards"].default}
        cards = enumerate(self.cards, MAX_CLAUSES)
        return [
            *(Entry(number, clause) for number, clause in enumerate(self.clauses)),
            *(Entry(number, card, (card.name, card.clauses) in written) for number, card in cards),
        ]

    @property
    def own_entries(self) -> list[Entry]:
        """Those in play that the designer wrote or changed."""
        return [entry for entry in self.entries if entry.in_play and not entry.written]

    @model_validator(mode="after")
    def _rules_make_sense(self) -> Self:
        if not self.model_fields_set & {"clauses", "cards"}:
            return self
        words, named = self.vocabulary(), set[str]()
        if len(self.clauses) > MAX_CLAUSES:
            raise InputError(f"A design can have {MAX_CLAUSES} house rules, and that makes {len(self.clauses)}.")
        if self.cards and not words.card:
            raise InputError("This game has no cards to invent. Give a rank or a suit a power with a house rule.")
        if len(self.cards) > MAX_CARDS:
            raise InputError(f"The deck can have {MAX_CARDS} kinds of card, and that makes {len(self.cards)}.")
        for entry in self.entries:
            if not entry.name:
                raise InputError(f"{'Card' if entry.held else 'House rule'} {entry.place + 1} needs a name.")
            if {entry.key, entry.name} & named:
                raise InputError(f"The name “{entry.name}” is taken. Give each rule and card a name of its own.")
            named |= {entry.key, entry.name}
            with _about(entry.name):
                for clause in () if entry.written else entry.rows.values():
                    sense.check_clause(clause, words, entry.held)
                sense.check_together(list(entry.rows.values()), words)
        sense.check_together(self.clauses, words)
        return self

    def warnings(self) -> list[str]:
        words = self.vocabulary()
        found = list(sense.doubts_together(self.clauses, words))
        for entry in self.own_entries:
            clauses = [clause for clause in entry.rows.values() if clause.simulated]
            found += [f"“{entry.name}”: {text}" for text in sense.doubts_together(clauses, words)]
            found += [f"“{entry.name}” does nothing: {why}." for each in clauses if (why := sense.doubt(each, words))]
        return found

    def describe(self, part: Part) -> str:
        return Entry(0, part).text(self.vocabulary()) if isinstance(part, Clause | Card) else ""

    def list_changes(self, other: Params) -> list[str]:
        assert isinstance(other, HouseParams)
        words, changes = self.vocabulary(), []
        now, before = ({entry.name: entry for entry in side.entries if entry.in_play} for side in (self, other))
        for name, entry in (before | now).items():
            called = f"{words.card if entry.held else 'house rule'} “{name}”"
            if name not in now:
                changes.append(f"No {called}")
                continue
            old, details = before.get(name), []
            if not old or list(old.rows.values()) != list(entry.rows.values()):
                details.append(entry.text(words).removesuffix("."))
            copies, were = (getattr(each and each.part, "copies", 1) for each in (entry, old))
            if copies != were:
                details.append(f"{copies} in the deck" + f", not {were}" * bool(old))
            changes += [f"{capital(called)} ({'; '.join(details)})"] if details else []
        order = [name for name, entry in now.items() if name in before and not entry.held]
        if order != [name for name in before if name in order]:
            changes.append("House rules in the order " + listed(f"“{name}”" for name in order))
        return changes

    def dials(self) -> Iterator[Dial]:
        yield from super().dials()
        words = self.vocabulary()
        for entry in self.entries:
            if isinstance(entry.part, Clause):
                path: Path = ("clauses", entry.place)
                yield _dial(entry, "", "on", "on or off", entry.part.on, path)
                yield from _clause_dials(entry, "", entry.part, path, words)
                continue
            path = ("cards", entry.place)
            yield _dial(entry, "", "copies", "copies", entry.part.copies, path, range(MAX_COPIES + 1))
            for place, clause in enumerate(entry.part.clauses):
                which = f"{place + 1}." if place else ""
                yield from _clause_dials(entry, which, clause, (*path, "clauses", place), words)


def _dial(entry: Entry, which: str, field: str, label: str, value: Any, path: Path, span: range | None = None) -> Dial:
    bounds: dict[str, Any] = {"low": span[0], "high": span[-1]} if span else {}
    label = f"{capital(entry.name)}{f' (rule {which[:-1]})' if which else ''}: {label}"
    setting = Setting(f"{entry.key}.{which}{field}", value, label, "", entry.rule, GROUP, role="house", **bounds)
    return Dial(setting, (*path, field))


def _clause_dials(entry: Entry, which: str, clause: Clause, path: Path, words: Vocabulary) -> Iterator[Dial]:
    if clause.text:
        return
    if len(span := sense.amounts(clause, words)) > 1:
        yield _dial(entry, which, "amount", "sides of the die" if clause.die else "amount", clause.amount, path, span)
    if sense.may_be_lucky(clause, words):
        yield _dial(entry, which, "chance", "chance (%)", clause.chance, path, range(101))
    if clause.per:
        yield _dial(entry, which, "every", "for every how many", clause.every, path, range(1, MAX_EVERY + 1))
    for place, condition in enumerate(clause.conditions):
        if (fact := words.fact[condition.fact]).numeric:
            span = range(min(fact.low, condition.value), max(fact.high, condition.value) + 1)
            label = "if " + fact_words(fact, THEY)
            dial = _dial(entry, which, f"if_{place + 1}", label, condition.value, path, span)
            yield dial._replace(path=(*path, "conditions", place, "value"))
