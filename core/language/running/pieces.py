"""Where cards and dice lie, and what each seat knows of them."""

from core.engine.chance import below, derive
from core.engine.machine.cardsets import holds, only
from core.engine.machine.compiled import compiled, inlined
from core.language.running.codes import KNOWN, SEEN, Deed, Field
from core.language.running.records import ALL_HEAR, PageRules, PageState, report

FACE, PILE, OWNER, KNOWLEDGE = (field.value for field in Field)
TWO_PILES = 256  # an event names two piles as one number


@inlined
def detail(rules: PageRules, piece: int, field: int) -> int:
    """The address of one of a piece's cells."""
    return rules.details + (piece - 1) * (KNOWLEDGE + rules.players) + field


@inlined
def pile_of(rules: PageRules, state: PageState, piece: int) -> int:
    return state.cells[detail(rules, piece, PILE)]


@inlined
def face_of(rules: PageRules, state: PageState, piece: int) -> int:
    return state.cells[detail(rules, piece, FACE)]


@inlined
def sees(rules: PageRules, state: PageState, seat: int, piece: int) -> bool:
    return state.cells[detail(rules, piece, KNOWLEDGE + seat)] == SEEN


@inlined
def bottom_of(rules: PageRules, state: PageState, pile: int) -> int:
    """The address of a pile's bottom piece. That of the next pile is just past its top."""
    return rules.order + state.cells[rules.starts + pile]


@inlined
def size_of(rules: PageRules, state: PageState, pile: int) -> int:
    return bottom_of(rules, state, pile + 1) - bottom_of(rules, state, pile)


@inlined
def top_of(rules: PageRules, state: PageState, pile: int) -> int:
    return state.cells[bottom_of(rules, state, pile + 1) - 1] if size_of(rules, state, pile) else 0


@compiled
def address_in_order(rules: PageRules, state: PageState, piece: int) -> int:
    address = bottom_of(rules, state, pile_of(rules, state, piece) + 1) - 1
    while state.cells[address] != piece:
        address -= 1
    return address


@compiled
def witnesses(rules: PageRules, state: PageState, piece: int) -> int:
    """Who sees the piece, as an event's audience."""
    audience = rules.piles[pile_of(rules, state, piece)].audience
    for seat in range(rules.players):
        if sees(rules, state, seat, piece):
            audience |= only(seat)
    return audience


@compiled
def mix(rules: PageRules, state: PageState, pile: int, watching: int) -> None:
    """All but the seats that are `watching` lose track of which piece of the pile is which.

    If the pile has pieces of several earlier mixes, those become one. That forgets a little, and gives nothing away.
    """
    cells, bottom, end = state.cells, bottom_of(rules, state, pile), bottom_of(rules, state, pile + 1)
    for seat in range(rules.players):
        if holds(watching, seat) or holds(rules.piles[pile].viewers, seat):
            continue
        joined = 0
        for address in range(bottom, end):
            earlier = cells[detail(rules, cells[address], KNOWLEDGE + seat)]
            if earlier > 0 and not joined:
                joined = earlier
            elif earlier > 0 and earlier != joined:
                state.steps_left -= rules.piece_count
                for piece in range(1, rules.piece_count + 1):
                    if cells[detail(rules, piece, KNOWLEDGE + seat)] == earlier:
                        cells[detail(rules, piece, KNOWLEDGE + seat)] = joined
        if not joined:
            state.mixes += 1
            joined = state.mixes
        for address in range(bottom, end):
            cells[detail(rules, cells[address], KNOWLEDGE + seat)] = joined
        state.steps_left -= end - bottom


@compiled
def shuffle(rules: PageRules, state: PageState, pile: int) -> None:
    """Each shuffle has a stream of its own. Rolls have the even counters."""
    cells, bottom, key = state.cells, bottom_of(rules, state, pile), derive(state.chance.key, 2 * state.shuffles + 1)
    state.shuffles += 1
    state.steps_left -= size_of(rules, state, pile)
    for place in range(1, size_of(rules, state, pile)):
        other = bottom + below(derive(key, place), place + 1)
        cells[bottom + place], cells[other] = cells[other], cells[bottom + place]
    mix(rules, state, pile, 0)


@inlined
def roll(state: PageState, sides: int) -> int:
    state.rolls += 1
    return 1 + below(derive(state.chance.key, 2 * state.rolls), sides)


@compiled
def _relocate(rules: PageRules, state: PageState, piece: int, to: int, under: bool) -> None:
    cells, source, address = state.cells, pile_of(rules, state, piece), address_in_order(rules, state, piece)
    target = bottom_of(rules, state, to if under else to + 1)
    if target > address:
        target -= 1
        for place in range(address, target):
            cells[place] = cells[place + 1]
    else:
        for place in range(address, target, -1):
            cells[place] = cells[place - 1]
    cells[target], cells[detail(rules, piece, PILE)] = piece, to
    for pile in range(min(source, to) + 1, max(source, to) + 1):
        cells[rules.starts + pile] += 1 if to < source else -1
    state.steps_left -= (abs(target - address) + abs(to - source)) // 4


@compiled
def move(rules: PageRules, state: PageState, piece: int, to: int, under: bool) -> None:
    cells, source, pile = state.cells, pile_of(rules, state, piece), rules.piles[to]
    audience = witnesses(rules, state, piece) if state.log.journal else 0
    _relocate(rules, state, piece, to, under)
    if pile.owner:
        cells[detail(rules, piece, OWNER)] = pile.owner
    for seat in range(rules.players):
        knowledge = detail(rules, piece, KNOWLEDGE + seat)
        if holds(pile.viewers, seat):
            cells[knowledge] = SEEN
        elif cells[knowledge] == SEEN:
            cells[knowledge] = KNOWN
    report(state, Deed.MOVE.value, face_of(rules, state, piece), source * TWO_PILES + to, audience | pile.audience)


@compiled
def turn_up(rules: PageRules, state: PageState, die: int, face: int, rolled: int) -> None:
    pile = pile_of(rules, state, die)
    state.cells[detail(rules, die, FACE)] = face
    for seat in range(rules.players):
        knowledge = detail(rules, die, KNOWLEDGE + seat)
        if not holds(rules.piles[pile].viewers, seat) and state.cells[knowledge] <= 0:
            state.mixes += 1
            state.cells[knowledge] = state.mixes
    report(state, Deed.TURN_UP.value, face, rolled * TWO_PILES + pile, rules.piles[pile].audience)


@compiled
def show(rules: PageRules, state: PageState, piece: int, player: int) -> None:
    for seat in range(rules.players):
        if player == 0 or player == seat + 1:
            state.cells[detail(rules, piece, KNOWLEDGE + seat)] = SEEN
    audience = witnesses(rules, state, piece) if player else ALL_HEAR
    where = player * TWO_PILES + pile_of(rules, state, piece)
    report(state, Deed.SHOW.value, face_of(rules, state, piece), where, audience)
