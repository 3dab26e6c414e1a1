"""A house rule or a kind of card in its place in a design, and the numbers in it that can be set like settings."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from core.engine.clauses import sense
from core.engine.clauses.clause import (
    MAX_CARD_CLAUSES,
    MAX_CLAUSES,
    MAX_COPIES,
    MAX_EVERY,
    RANKINGS,
    Card,
    Clause,
    key_of,
)
from core.engine.clauses.english import THEY, capital, card_text, fact_words, marked_sentence
from core.engine.clauses.vocabulary import Vocabulary
from core.engine.contract.params import Dial, Path, Setting

GROUP = "Your rules"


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
    if clause.reaches:
        yield _dial(
            entry, which, "reaches", "the counter reaches", clause.reaches, path, range(1, max(50, clause.reaches) + 1)
        )
    if clause.per:
        yield _dial(entry, which, "every", "for every how many", clause.every, path, range(1, MAX_EVERY + 1))
    for place, condition in enumerate(clause.conditions):
        if (fact := words.fact[condition.fact]).numeric and condition.test not in RANKINGS:
            span = range(min(fact.low, condition.value), max(fact.high, condition.value) + 1)
            label = "if " + fact_words(fact, THEY)
            dial = _dial(entry, which, f"if_{place + 1}", label, condition.value, path, span)
            yield dial._replace(path=(*path, "conditions", place, "value"))


def dials_of(entry: Entry, words: Vocabulary) -> Iterator[Dial]:
    if isinstance(entry.part, Clause):
        path: Path = ("clauses", entry.place)
        yield _dial(entry, "", "on", "on or off", entry.part.on, path)
        yield from _clause_dials(entry, "", entry.part, path, words)
        return
    path = ("cards", entry.place)
    yield _dial(entry, "", "copies", "copies", entry.part.copies, path, range(MAX_COPIES + 1))
    for place, clause in enumerate(entry.part.clauses):
        which = f"{place + 1}." if place else ""
        yield from _clause_dials(entry, which, clause, (*path, "clauses", place), words)
