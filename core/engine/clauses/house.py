"""The settings of a game that takes house rules."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from functools import cache, lru_cache
from typing import Any, Self

from pydantic import model_validator

from core.engine.clauses import by_players as varying
from core.engine.clauses import idling, sense
from core.engine.clauses.by_players import ByPlayers
from core.engine.clauses.clause import (
    MAX_CARDS,
    MAX_CLAUSES,
    MAX_COUNTERS,
    Card,
    Clause,
    Counter,
    key_of,
)
from core.engine.clauses.english import capital
from core.engine.clauses.entry import Entry as Entry
from core.engine.clauses.entry import dials_of
from core.engine.clauses.vocabulary import Number, Vocabulary
from core.engine.contract.params import Dial, Params
from core.engine.contract.parts import Part
from core.errors import InputError
from core.words import counted, listed


@contextmanager
def _about(name: str) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise InputError(f"“{name}”: {error}") from None


@cache
def numbers_among(params: type[Params]) -> dict[str, Number]:
    """By the names of their settings."""
    fields = params.model_fields.items()
    return {name: each for name, field in fields for each in field.metadata if isinstance(each, Number)}


@lru_cache(maxsize=64)
def _at_their_values(params: type[Params], values: tuple[int, ...]) -> tuple[Number, ...]:
    numbers = zip(numbers_among(params).items(), values, strict=True)
    return tuple(replace(number, usual=value, setting=params.named(name).label) for (name, number), value in numbers)


class HouseParams(Params):
    """A game with an editable deck gives `cards` its written deck as the default."""

    clauses: tuple[Clause, ...] = ()
    cards: tuple[Card, ...] = ()
    counters: tuple[Counter, ...] = ()
    by_players: tuple[ByPlayers, ...] = ()

    def vocabulary(self) -> Vocabulary:
        """A game that takes counters returns its words `with_counters`."""
        return Vocabulary()

    @property
    def setting_numbers(self) -> tuple[Number, ...]:
        """The settings that a rule can modify too. Each is declared as `Annotated[int, Number(...)] = setting(...)`."""
        return _at_their_values(type(self), tuple(getattr(self, name) for name in numbers_among(type(self))))

    def lacking(self) -> dict[str, str]:
        """The numbers, moments, facts and effects that this design leaves nothing to work on, each with the reason."""
        return idling.lacking_in_any_game(self.vocabulary(), self.in_play)

    @property
    def in_play(self) -> list[Clause]:
        return [each for entry in self.entries if entry.in_play for each in entry.rows.values() if each.simulated]

    @classmethod
    def following(cls, values: Mapping[str, Any], changes: Mapping[str, Any]) -> dict[str, Any]:
        return varying.following(super().following(values, changes), changes, cls.settings())

    @model_validator(mode="before")
    @classmethod
    def _for_these_players(cls, values: Any) -> Any:
        return (
            varying.applied(values, cls.settings()) if isinstance(values, dict) and "by_players" in values else values
        )

    @model_validator(mode="after")
    def _lists_make_sense(self) -> Self:
        varying.check(self.by_players, self.settings())
        if len(self.counters) > MAX_COUNTERS:
            raise InputError(f"A design can have {MAX_COUNTERS} counters, and that makes {len(self.counters)}.")
        if self.counters and not self.vocabulary().counters:
            raise InputError("This game has no rules that could use a counter.")
        if len({key_of(counter.name) for counter in self.counters}) < len(self.counters):
            raise InputError("Two counters have one name. Give each a name of its own.")
        return self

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

    def why_idle(self, entry: Entry) -> list[str]:
        """Why each of its rules that can do nothing cannot."""
        words, lacking = self.vocabulary(), self.lacking()
        return [
            why for each in entry.rows.values() if each.simulated and (why := idling.why_idle(each, words, lacking))
        ]

    def idle_warnings(self) -> list[str]:
        return [
            f"{'“' if len(entry.rows) == 1 else 'An ability of “'}{entry.name}” does nothing: {why}."
            for entry in self.own_entries
            for why in self.why_idle(entry)
        ]

    def warnings(self) -> list[str]:
        words = self.vocabulary()
        found = list(idling.doubts_together(self.clauses, words))
        for entry in self.own_entries:
            clauses = [clause for clause in entry.rows.values() if clause.simulated]
            found += [f"“{entry.name}”: {text}" for text in idling.doubts_together(clauses, words)]
        return found + self.idle_warnings()

    def describe(self, part: Part) -> str:
        if isinstance(part, ByPlayers):
            return f"{part.in_words(self.named(part.setting))}. Any other number of players takes the nearest."
        if isinstance(part, Counter):
            whose = "Each player has a" if part.of == "player" else "The table has one"
            return f"{whose} {part.name} counter, which starts at 0 and which everybody can see."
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
                details.append(f"{copies} in the deck, not {were}" if old else f"{copies} in the deck")
            changes += [f"{capital(called)} ({'; '.join(details)})"] if details else []
        order = [name for name, entry in now.items() if name in before and not entry.held]
        if order != [name for name in before if name in order]:
            changes.append("House rules in the order " + listed(f"“{name}”" for name in order))
        return changes + self._other_changes(other)

    def _other_changes(self, other: "HouseParams") -> list[str]:
        names, varied = {each.name for each in self.counters}, {each.setting for each in self.by_players}
        return [
            *(f"No {each.name} counter" for each in other.counters if each.name not in names),
            *(
                f"A {each.name} counter for {'each player' if each.of == 'player' else 'the table'}"
                for each in self.counters
                if each not in other.counters
            ),
            *(each.in_words(self.named(each.setting)) for each in self.by_players if each not in other.by_players),
            *(
                f"{self.named(each.setting).label}: the same for any number of players"
                for each in other.by_players
                if each.setting not in varied
            ),
        ]

    def dials(self) -> Iterator[Dial]:
        yield from super().dials()
        for place, part in enumerate(self.by_players):
            whole = self.named(part.setting)
            for index, (players, value) in enumerate(zip(part.players, part.values, strict=True)):
                name, label = f"{whole.name}.for_{players}", f"{whole.label} for {counted(players, 'player')}"
                one = replace(whole, name=name, label=label, default=type(whole.default)(value), key=False)
                yield Dial(one, ("by_players", place, "values", index))
        words = self.vocabulary()
        for entry in self.entries:
            yield from dials_of(entry, words)
