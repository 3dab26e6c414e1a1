"""Replace all that a seat cannot see with a guess that owes nothing to the truth."""

from typing import Annotated

from core.engine.chance import below, derive
from core.engine.machine.cardsets import holds, only
from core.engine.machine.compiled import compiled
from core.engine.machine.pointers import scratch
from core.engine.machine.records import Record
from core.language.limits import MAX_PIECES
from core.language.running.codes import Deed, Kind
from core.language.running.pieces import FACE, KNOWLEDGE, PILE, bottom_of, detail, pile_of, size_of
from core.language.running.records import DEFERRED_SIZE, PageRules, PageState

PIECES, DICE, COUNTERS = -1, -2, -3  # streams, apart from those of the rolls and shuffles to come


class Exchange(Record):
    replacement: Annotated[list[int], MAX_PIECES + 1]
    pool: Annotated[list[int], MAX_PIECES]
    column: Annotated[list[int], MAX_PIECES + 1]


new_exchange = scratch(Exchange)


@compiled
def _drop_other_parts(rules: PageRules, state: PageState, seat: int) -> None:
    """Those who have already chosen within `together()` will choose again."""
    cells, kept = state.cells, 0
    for number in range(cells[rules.deferred]):
        entry = rules.deferred + 1 + DEFERRED_SIZE * number
        if cells[entry] == seat + 1 or cells[entry] == state.part:
            for field in range(DEFERRED_SIZE):
                cells[rules.deferred + 1 + DEFERRED_SIZE * kept + field] = cells[entry + field]
            kept += 1
    cells[rules.deferred] = kept
    state.waiting = state.acting & ~only(state.part - 1) & ~(only(seat) & ~state.waiting)


@compiled
def _plan(rules: PageRules, state: PageState, seat: int, exchange: Exchange) -> None:
    """Deal the pieces of each mix, taken in the order of their numbers, to its places, in the order that they lie."""
    cells, key = state.cells, derive(state.chance.key, PIECES)
    for piece in range(rules.piece_count + 1):
        unknown = piece > 0 and cells[detail(rules, piece, KNOWLEDGE + seat)] > 0
        exchange.replacement[piece] = 0 if unknown else piece
    for start in range(rules.piece_count):
        if exchange.replacement[cells[rules.order + start]]:
            continue
        mix, left = cells[detail(rules, cells[rules.order + start], KNOWLEDGE + seat)], 0
        for piece in range(1, rules.piece_count + 1):
            if cells[detail(rules, piece, KNOWLEDGE + seat)] == mix:
                exchange.pool[left], left = piece, left + 1
        for place in range(start, rules.piece_count):
            piece = cells[rules.order + place]
            if cells[detail(rules, piece, KNOWLEDGE + seat)] == mix:
                drawn, left = below(derive(key, place), left), left - 1
                exchange.replacement[piece], exchange.pool[drawn] = exchange.pool[drawn], exchange.pool[left]


@compiled
def _exchange_lasting(rules: PageRules, state: PageState, seat: int, exchange: Exchange, offset: int) -> None:
    """In the cells from `offset` on. Who knows what, and whose it was, stay with the place."""
    cells, key = state.cells, derive(state.chance.key, DICE)
    for address in range(offset + rules.order, offset + rules.order + rules.piece_count):
        cells[address] = exchange.replacement[cells[address]]
    for field in range(PILE, KNOWLEDGE + rules.players):
        for piece in range(1, rules.piece_count + 1):
            exchange.column[exchange.replacement[piece]] = cells[offset + detail(rules, piece, field)]
        for piece in range(1, rules.piece_count + 1):
            cells[offset + detail(rules, piece, field)] = exchange.column[piece]
    for piece in range(1, rules.piece_count + 1):
        die = rules.pieces[piece]
        if die.sides and cells[detail(rules, piece, KNOWLEDGE + seat)] > 0:
            cells[offset + detail(rules, piece, FACE)] = die.face + below(derive(key, piece), die.sides)
    for counter in range(1, rules.counter_count + 1):
        if rules.counters[counter].kind == Kind.PIECE:
            cells[offset + counter] = exchange.replacement[cells[offset + counter]]


@compiled
def _exchange_names(rules: PageRules, state: PageState, exchange: Exchange) -> None:
    """A name that holds a hidden card now holds whichever took its place."""
    cells = state.cells
    for number in range(rules.holder_count):
        holder = rules.holders[number]
        start, length = (holder + 0, 1) if holder > 0 else (1 - holder, cells[-holder] + 0)
        for address in range(start, start + length):
            cells[address] = exchange.replacement[cells[address]]
    for number in range(cells[rules.deferred] if state.part else 0):
        entry = rules.deferred + 1 + DEFERRED_SIZE * number
        if cells[entry + 2] == Deed.TURN_UP:  # the side must be one of the new die's
            cells[entry + 4] = cells[detail(rules, exchange.replacement[cells[entry + 3]], FACE)]
        if Deed.MOVE <= cells[entry + 2] <= Deed.SHOW:
            cells[entry + 3] = exchange.replacement[cells[entry + 3]]
        elif cells[entry + 2] == Deed.SET and rules.counters[cells[entry + 3]].kind == Kind.PIECE:
            cells[entry + 4] = exchange.replacement[cells[entry + 4]]


@compiled
def _guess_counter(rules: PageRules, state: PageState, seat: int, counter: int) -> int:
    """One of the values that it was chosen or rolled from; failing that, the seat's own; failing that, its first."""
    cells, rule, luck = state.cells, rules.counters[counter], derive(derive(state.chance.key, COUNTERS), counter)
    low, high = cells[rule.hint], cells[rule.hint + 1]
    if rule.kind == Kind.PIECE:
        if not cells[counter]:
            return 0
        pile = pile_of(rules, state, cells[counter])
        return cells[bottom_of(rules, state, pile) + below(luck, size_of(rules, state, pile))]
    if low <= high:
        drawn = low + below(luck, high - low + 1)
        return cells[drawn] if rule.kind == Kind.WORD else drawn
    if rule.first and holds(rules.counters[rule.first + seat].viewers, seat):
        return cells[rule.first + seat]
    return rule.start


@compiled
def redeal(rules: PageRules, state: PageState, seat: int) -> None:
    if state.part:
        _drop_other_parts(rules, state, seat)
    if not rules.secrets:
        return
    exchange = new_exchange()
    _plan(rules, state, seat, exchange)
    _exchange_lasting(rules, state, seat, exchange, 0)
    if state.part:
        _exchange_lasting(rules, state, seat, exchange, rules.saved)
    _exchange_names(rules, state, exchange)
    for counter in range(1, rules.counter_count + 1):
        if not holds(rules.counters[counter].viewers, seat):
            state.cells[counter] = _guess_counter(rules, state, seat, counter)
            if state.part:
                state.cells[rules.saved + counter] = state.cells[counter]
