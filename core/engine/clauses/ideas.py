"""Ideas: ready-made changes that a designer adds to any design with one click, and then edits."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeVar

from core.engine.clauses.clause import Card, Clause, Counter
from core.engine.contract.params import Params
from core.errors import InputError

P = TypeVar("P", bound=Clause | Card | Counter)


def _merged(parts: Sequence[P], added: Sequence[P]) -> tuple[P, ...]:
    return tuple(({part.name.casefold(): part for part in (*parts, *added)}).values())


@dataclass(frozen=True)
class Idea:
    """A rule or a card takes the place of one with its name, so adding an idea twice is adding it once."""

    id: str
    title: str
    why: str  # what it does, and what it might mend
    settings: Mapping[str, Any] | Callable[[Any], Mapping[str, Any]] = field(default_factory=dict)  # or from params
    clauses: tuple[Clause, ...] = ()
    cards: tuple[Card, ...] = ()
    counters: tuple[Counter, ...] = ()

    def changes(self, params: Any) -> dict[str, Any]:
        changes = dict(self.settings(params) if callable(self.settings) else self.settings)
        if self.clauses:
            changes["clauses"] = _merged(params.clauses, self.clauses)
        if self.cards:
            changes["cards"] = _merged(params.cards, self.cards)
        if self.counters:
            changes["counters"] = _merged(params.counters, self.counters)
        return changes

    def is_in(self, params: Any) -> bool:
        """A rule or a new card counts however it has been edited since."""
        own = {entry.name.casefold() for entry in params.entries if not entry.written}
        settings = self.settings(params) if callable(self.settings) else self.settings
        try:
            unchanged = params.changed(settings) == params
        except InputError:
            return False
        names = [clause.name for clause in self.clauses] + [card.name for card in self.cards]
        return bool(unchanged) and all(name.casefold() in own for name in names)

    def added_to(self, params: Params) -> Params:
        return params.changed(self.changes(params))
