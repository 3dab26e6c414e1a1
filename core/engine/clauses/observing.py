"""What a learner is told of a designer's counters and cards, after the game's own facts."""

from core.engine.clauses.clause import MAX_CARDS, MAX_COUNTERS
from core.engine.clauses.house import HouseParams
from core.engine.clauses.judging import owner_of
from core.engine.clauses.records import Firings, PackedClauses
from core.engine.contract.learning import Sight
from core.engine.machine.cardsets import common
from core.engine.machine.compiled import compiled


def house_facts(params: HouseParams) -> int:
    """How many of the facts below are worth a learner's time."""
    if any(entry.held for entry in params.own_entries):
        return MAX_COUNTERS + len(params.cards)
    return len(params.counters)


@compiled
def observe_house(clauses: PackedClauses, firings: Firings, seat: int, sight: Sight, start: int) -> None:
    """Each counter as it stands for the seat, and then whether they hold each card."""
    for counter in range(MAX_COUNTERS):
        sight.facts[start + counter] = firings.counters[counter][owner_of(clauses, counter, seat)]
    for card in range(MAX_CARDS):
        sight.facts[start + MAX_COUNTERS + card] = 1.0 if common(clauses.of_card[card], firings.held[seat]) else 0.0
