"""Write a rulebook's sentences so that a designer's rules are part of them.

A game says each thing in a sentence of its own, and names the numbers, moments and effects that the sentence is about.
A house rule then does one of four things to it:

    the cost of a rift is 1 less           its number changes, and the rule is not mentioned
    the lava advances 1 to 6 squares       the rule takes its place
    on a slope, a step costs 1 more        it becomes "Normally, ...", and the rule follows
    when a player escapes, they gain 3     the rule follows it, and any sentence that the effect makes untrue says so
"""

from collections.abc import Iterable, Sequence
from enum import IntEnum

from core.engine.clauses.clause import Card, Clause
from core.engine.clauses.english import capital, sentence
from core.engine.clauses.house import Entry, HouseParams
from core.engine.contract.booklet import Paragraph
from core.words import listed


def _lowered(text: str) -> str:
    return text[:1].lower() + text[1:]


def _always(clause: Clause) -> bool:
    return not clause.conditions and clause.chance == 100 and not clause.once


def _is_plain(entry: Entry, clause: Clause) -> bool:
    return _always(clause) and not (entry.held or clause.die or clause.per)


def _changed(value: int, clause: Clause) -> int:
    by = clause.amount
    results = {"more": value + by, "less": value - by, "set": by, "times": value * by, "divided": value // max(by, 1)}
    return results[clause.change]


def lead_in(entry: Entry) -> str:
    """A rule's name, as it stands before the rule."""
    return capital(entry.name) + ("." if ":" in entry.name else ":")


def paragraph(id: str, chapter: str, title: str, *sentences: object) -> Paragraph:
    """Anything but text is left out, so that a sentence can be written as `condition and "..."`."""
    return Paragraph(id, chapter, title, " ".join(each for each in sentences if each and isinstance(each, str)))


class Amender:
    """Tells each house rule once, at the first sentence that is about it. So ask in the order of the book."""

    def __init__(self, params: HouseParams) -> None:
        self._params, self._words = params, params.vocabulary()
        working = [each for each in params.own_entries if each.held or not params.why_idle(each)]
        self._rules = [(entry, clause) for entry in working for clause in entry.rows.values() if clause.simulated]
        self._untold = [entry for entry in working if not entry.held]
        self._in_a_number: set[int] = set()

    def about(self, words: Sequence[IntEnum]) -> list[tuple[Entry, Clause]]:
        """The designer's rules that have any of these numbers, moments or effects, each with its rule or card."""

        def ids(clause: Clause) -> list[int]:
            if clause.number:
                return [self._words.number[clause.number].id]
            return [self._words.trigger[clause.when].id, self._words.effect[clause.effect].id]

        # By identity, since a number and a moment may have the same value.
        return [(entry, each) for entry, each in self._rules if any(id is word for id in ids(each) for word in words)]

    def has(self, *words: IntEnum) -> bool:
        return bool(self.about(words))

    def has_exceptions(self, *numbers: IntEnum) -> bool:
        """Whether any of these numbers has a rule that `number` cannot work in."""
        return not all(_is_plain(entry, clause) for entry, clause in self.about(numbers))

    def number(self, word: IntEnum, usual: int) -> int:
        """What the house rules make of a number for everybody, always. Those that are in it need no telling."""
        value = usual
        for entry, clause in self.about([word]):
            if not _is_plain(entry, clause):
                break
            number = self._words.number[clause.number]
            value = min(max(_changed(value, clause), min(usual, number.low)), max(usual, number.high))
            self._in_a_number.add(entry.number)
            self._untold = [each for each in self._untold if each != entry]
        return value

    def _told(self, entry: Entry, adds: bool = False) -> str:
        assert isinstance(entry.part, Clause)
        self._untold.remove(entry)
        text = sentence(entry.part, self._words)
        return f"{lead_in(entry)} {'On top of that, ' + _lowered(text) if adds else text}"

    def says(self, text: str, *about: IntEnum, unless: Sequence[IntEnum] = ()) -> str:
        """A sentence, then the house rules at its moments and on its numbers. It must state nothing but those numbers.

        `unless` has the effects that could make it untrue, and any numbers that do so but are stated elsewhere.
        """
        here, against = (
            [(entry, each) for entry, each in self.about(words) if entry.number not in self._in_a_number]
            for words in (about, unless)
        )
        against += [(entry, each) for entry, each in here if each.number]
        telling = {entry.number: entry for entry, _ in here if entry in self._untold}
        always = [(entry, each) for entry, each in here if each.number and _always(each) and not entry.held]
        replaced = any(each.change == "set" for _, each in always)
        adding = {entry.number for entry, each in always if each.change != "set" and entry.number in telling}
        exceptions = [entry for entry, _ in against if entry.number not in adding]
        names = dict.fromkeys(f"“{capital(entry.name)}”" for entry in exceptions if entry.number not in telling)
        if text and exceptions:
            pointer = f" (but see {listed(names)})" if names else ""
            text = f"Normally, {_lowered(text.removesuffix('.'))}{pointer}."
        told = [self._told(entry, number in adding) for number, entry in telling.items()]
        return " ".join(filter(None, ["" if replaced else text, *told]))

    def at(self, *words: IntEnum) -> str:
        """The house rules at these moments, or on numbers that the written rules do not mention."""
        return self.says("", *words)

    def card(self, card: Card) -> str:
        return " ".join(sentence(each, self._words, held=True) for each in card.clauses if each.on) or "No effect."

    def counters(self) -> str:
        """To go where the game is set up."""
        return " ".join(self._params.describe(each) for each in self._params.counters)

    def at_counters(self) -> str:
        """The rules that a counter sets off."""
        entries = [
            entry for entry, each in self._rules if each.when and self._words.trigger[each.when].counter is not None
        ]
        return " ".join(self._told(entry) for entry in entries if entry in self._untold)

    def the_rest(self, chapter: str) -> Iterable[Paragraph]:
        """Rules in the designer's own words, which belong to no sentence. Ask for these last."""
        for entry in self._untold:
            assert isinstance(entry.part, Clause)
            yield Paragraph(f"rule-{entry.key}", chapter, capital(entry.name), sentence(entry.part, self._words))
