"""Which cards the characters like, and which clauses change their routes."""

from collections.abc import Iterable
from enum import IntEnum

from core.engine.clauses.clause import Clause
from core.engine.clauses.house import Entry
from core.engine.machine.cardsets import set_of
from core.games.vesuvio.rules.house import cards
from core.games.vesuvio.rules.house.facts import PLACE_FACTS
from core.games.vesuvio.rules.house.words import Ask, Num
from core.games.vesuvio.rules.params import VesuvioParams
from core.games.vesuvio.rules.state import Tastes


class Character(IntEnum):
    PROSPECTOR = 0
    CAMPER = 1
    CLIMBER = 2
    GAMBLER = 3
    SABOTEUR = 4
    VETERAN = 5


# Each character's order of the written cards, best first.
_WISHES = {
    Character.PROSPECTOR: "ICE_PICK POLE LAVA_SUIT BIG_POCKETS MINING_PICK BRIGHT_SUIT ROPE SIEVE",
    Character.CAMPER: "MINING_PICK POLE LAVA_SUIT ICE_PICK BIG_POCKETS BRIGHT_SUIT ROPE SIEVE",
    Character.CLIMBER: "ICE_PICK LAVA_SUIT BIG_POCKETS POLE MINING_PICK BRIGHT_SUIT ROPE SIEVE",
    Character.GAMBLER: "LAVA_SUIT POLE ICE_PICK BIG_POCKETS MINING_PICK BRIGHT_SUIT ROPE SIEVE",
    Character.SABOTEUR: "SIEVE ROPE POLE ICE_PICK LAVA_SUIT BIG_POCKETS MINING_PICK BRIGHT_SUIT",
    Character.VETERAN: "LAVA_SUIT POLE ICE_PICK MINING_PICK BIG_POCKETS BRIGHT_SUIT ROPE SIEVE",
}
_UNTRIED = 4.5  # a card that is unlike any written one comes in the middle of each order

_ROUTES = (Num.STEP_COST, Num.TRAIL_COST, Num.SLOPE_COST, Num.RIFT_COST, Num.SLIDE_COST, Num.SLIDE_REACH)
_DIGS = (Num.DIG_COST, Num.DIG_STONES)


def _liking(who: Character, entry: Entry) -> float:
    """A card that changes the same number as a written one is liked as that one is."""
    wished = [getattr(cards, name).clauses[0].number for name in reversed(_WISHES[who].split())]
    clauses = _rows([entry]).values()
    return max((wished.index(each.number) + 1 if each.number in wished else _UNTRIED for each in clauses), default=0)


def _rows(entries: Iterable[Entry]) -> dict[int, Clause]:
    return {row: clause for entry in entries for row, clause in entry.rows.items() if clause.simulated}


def _is_among(clause: Clause, numbers: Iterable[Num]) -> bool:
    return any(clause.number == number.name.lower() for number in numbers)


def work_out(tastes: Tastes, p: VesuvioParams) -> None:
    for entry in p.deck:
        for who in Character:
            tastes.for_cards[who][entry.place] = _liking(who, entry)
    rows, of_place = _rows(p.using(*_ROUTES, *_DIGS)), {fact.name.lower() for fact in PLACE_FACTS}
    tastes.route_rows = set_of(row for row, clause in rows.items() if _is_among(clause, _ROUTES))
    tastes.dig_rows = set_of(row for row, clause in rows.items() if _is_among(clause, _DIGS))
    tastes.stride_rows = set_of(row for row, clause in rows.items() if Ask.IN_STRIDE.name.lower() in clause.asks)
    tastes.shifting_rows = set_of(row for row, clause in rows.items() if clause.asks - of_place)
    of_tiles = {Ask.GROUND.name.lower(), Ask.LAVA_GAP.name.lower()}
    tastes.fickle_rows = tastes.route_rows & set_of(row for row, clause in rows.items() if clause.asks & of_tiles)
