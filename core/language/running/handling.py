"""Instructions that handle players, piles and pieces. Each checks that it was given a real one."""

from core.engine.machine.cardsets import holds
from core.engine.machine.compiled import compiled, inlined
from core.language.running import pieces
from core.language.running.codes import Among, Deed, Fault, Op
from core.language.running.deeds import do
from core.language.running.lists import append
from core.language.running.pieces import address_in_order, bottom_of, face_of, pile_of, sees, size_of, top_of
from core.language.running.records import Instruction, PageRules, PageState, fail


@inlined
def is_real(state: PageState, value: int, most: int, fault: int) -> bool:
    if 1 <= value <= most:
        return True
    fail(state, fault, 0)
    return False


@compiled
def _seated(rules: PageRules, state: PageState, to: int, player: int, among: int) -> None:
    state.cells[to] = 0
    for step in range(rules.players):
        seat = (player - 1 + step) % rules.players
        allied = holds(rules.teams[player - 1], seat)
        if among != Among.ALL and state.cells[rules.out + seat]:
            continue
        if (
            among <= Among.REMAINING
            or (among == Among.OTHERS and step > 0)
            or (among == Among.RIVALS and not allied)
            or (among == Among.TEAMMATES and allied and step > 0)
        ):
            append(state, to, seat + 1)


@compiled
def _neighbour(rules: PageRules, state: PageState, player: int, leftward: int) -> int:
    for step in range(1, rules.players):
        seat = (player - 1 + (step if leftward else rules.players - step)) % rules.players
        if not state.cells[rules.out + seat]:
            return seat + 1
    return player


@compiled
def _deal(rules: PageRules, state: PageState, source: int, to: int, under: int) -> int:
    refill = rules.piles[source].refill
    if refill and not size_of(rules, state, source) and size_of(rules, state, refill):
        while size_of(rules, state, refill) and not state.fault:
            do(rules, state, Deed.MOVE, top_of(rules, state, refill), source, 0)
        do(rules, state, Deed.SHUFFLE, source, 1, 0)
    piece = top_of(rules, state, source)
    if piece:
        do(rules, state, Deed.MOVE_UNDER if under else Deed.MOVE, piece, to, 0)
    else:
        fail(state, Fault.EMPTY_PILE, source)
    return piece


@compiled
def _offer(rules: PageRules, state: PageState, options: int, seat: int) -> None:
    """Put the options in the order in which they lie, with one of each that look alike.

    Another player shuffles the cards that they hold before one is taken blind.
    """
    cells, length, shuffled = state.cells, state.cells[options], 0
    for place in range(1, length + 1):
        piece = cells[options + place]
        if not is_real(state, piece, rules.piece_count, Fault.NO_PIECE):
            return
        pile = pile_of(rules, state, piece)
        owner = rules.piles[pile].owner
        held = owner != 0 and holds(rules.piles[pile].viewers, owner - 1)
        if held and pile != shuffled and not sees(rules, state, seat, piece):
            do(rules, state, Deed.SHUFFLE, pile, 0, 0)
            shuffled = pile
    for place in range(1, length + 1):  # each piece gives way to its address, to be sorted by
        address, hole = address_in_order(rules, state, cells[options + place]), place
        while hole > 1 and cells[options + hole - 1] > address:
            cells[options + hole] = cells[options + hole - 1]
            hole -= 1
        cells[options + hole] = address
    cells[options] = 0
    for place in range(1, length + 1):
        piece = cells[cells[options + place]]
        cells[options + place], repeated = piece, False
        for earlier in range(1, cells[options] + 1):
            other = cells[options + earlier]
            alike = face_of(rules, state, other) == face_of(rules, state, piece)
            if alike and pile_of(rules, state, other) == pile_of(rules, state, piece):
                in_sight = sees(rules, state, seat, piece) and sees(rules, state, seat, other)
                repeated = repeated or in_sight or other == piece
        if not repeated:
            append(state, options, piece)
    state.steps_left -= length * length // 2


@compiled
def _turn_die(rules: PageRules, state: PageState, op: int, die: int, wanted: int, attribute: int) -> None:
    rule = rules.pieces[die]
    if not rule.sides:
        fail(state, Fault.NOT_A_DIE, 0)
    elif op == Op.THROW:
        do(rules, state, Deed.TURN_UP, die, rule.face + pieces.roll(state, rule.sides) - 1, 1)
    else:
        for face in range(rule.face, rule.face + rule.sides):
            if rules.faces[face].attributes[attribute] == wanted:
                do(rules, state, Deed.TURN_UP, die, face, 0)
                return
        fail(state, Fault.NO_SIDE, 0)


@compiled
def handle(rules: PageRules, state: PageState, instruction: Instruction) -> None:
    cells, op = state.cells, instruction.op
    a, b, c, d = 0 + instruction.a, 0 + instruction.b, 0 + instruction.c, 0 + instruction.d  # as signed numbers
    if op == Op.SEATED or op == Op.NEIGHBOUR:
        if not is_real(state, cells[b], rules.players, Fault.NO_PLAYER):
            return
        if op == Op.SEATED:
            _seated(rules, state, a, cells[b], c)
        else:
            cells[a] = _neighbour(rules, state, cells[b], c)
    elif op == Op.CONTENTS or op == Op.SIZE or op == Op.TOP or op == Op.DEAL:
        pile = cells[b]
        if not is_real(state, pile, rules.pile_count, Fault.NO_PILE):
            return
        if op == Op.CONTENTS:
            bottom, cells[a] = bottom_of(rules, state, pile), size_of(rules, state, pile)
            state.steps_left -= cells[a] // 4
            for place in range(cells[a]):
                cells[a + 1 + place] = cells[bottom + place]
        elif op == Op.SIZE:
            cells[a] = size_of(rules, state, pile)
        elif op == Op.TOP:
            cells[a] = top_of(rules, state, pile)
        elif is_real(state, cells[c], rules.pile_count, Fault.NO_PILE):
            cells[a] = _deal(rules, state, pile, cells[c], d)
    elif op == Op.FIELD:
        if is_real(state, cells[b], rules.piece_count, Fault.NO_PIECE):
            cells[a] = cells[pieces.detail(rules, cells[b], c)]
    elif op == Op.SHUFFLE:
        if is_real(state, cells[a], rules.pile_count, Fault.NO_PILE):
            do(rules, state, Deed.SHUFFLE, cells[a], 1, 0)
    elif op == Op.OFFER:
        if is_real(state, cells[b], rules.players, Fault.NO_PLAYER):
            _offer(rules, state, a, cells[b] - 1)
    elif not is_real(state, cells[a], rules.piece_count, Fault.NO_PIECE):
        return
    elif op == Op.MOVE:
        if is_real(state, cells[b], rules.pile_count, Fault.NO_PILE):
            do(rules, state, Deed.MOVE_UNDER if c else Deed.MOVE, cells[a], cells[b], 1 - d)
    elif op == Op.SHOW:
        do(rules, state, Deed.SHOW, cells[a], cells[b], 0)
    else:
        _turn_die(rules, state, op, cells[a], cells[b], c)
