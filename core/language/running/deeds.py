"""Every change to what lasts goes through `do`, so that `together()` can hold it back.

Each player's part of `together()` starts from the position as it was before any of them. What they do is noted and
then undone, and all of it takes effect, in order, once the last has chosen. So there is nothing for a later one to see.
"""

from core.engine.machine.cardsets import first, only, rest
from core.engine.machine.compiled import compiled, inlined
from core.language.limits import MAX_NUMBER
from core.language.running import pieces
from core.language.running.codes import Deed, Fault, Kind
from core.language.running.records import DEFERRED_SIZE, ROLLS_SHOWN, PageRules, PageState, fail, report

NO_PART = -1  # as the player whose part to replay


@compiled
def _report_piece_held(rules: PageRules, state: PageState, counter: int, piece: int) -> None:
    face = pieces.face_of(rules, state, piece) if piece else 0
    report(state, Deed.SET.value, counter, face, pieces.witnesses(rules, state, piece) if piece else 0)


@inlined
def set_counter(rules: PageRules, state: PageState, counter: int, wanted: int) -> None:
    rule, before, value = rules.counters[counter], state.cells[counter], wanted
    if value < rule.low or value > rule.high:
        if abs(value) > MAX_NUMBER:
            fail(state, Fault.TOO_LARGE, 0)
        around = rule.low + (value - rule.low) % (rule.high - rule.low + 1)
        value = around if rule.wraps else max(rule.low, min(rule.high, value))
    state.cells[counter] = value
    if rule.hint:
        state.cells[rule.hint], state.cells[rule.hint + 1] = 1, 0
    if state.log.journal and value != before:
        if rule.kind == Kind.PIECE:
            _report_piece_held(rules, state, counter, value)
        else:
            report(state, Deed.SET.value, counter, value, before)


@inlined
def note_roll(rules: PageRules, state: PageState, sides: int, value: int) -> None:
    cells, shown = state.cells, 0 if state.stale_rolls else state.cells[rules.rolled] % ROLLS_SHOWN
    cells[rules.rolled], state.stale_rolls = shown + 1, 0
    cells[rules.rolled + 1 + 2 * shown], cells[rules.rolled + 2 + 2 * shown] = sides, value
    report(state, Deed.ROLL.value, sides, value, 0)


@compiled
def take_effect(rules: PageRules, state: PageState, deed: int, a: int, b: int, c: int) -> None:
    if deed == Deed.SET or deed == Deed.GAIN:
        set_counter(rules, state, a, b if deed == Deed.SET else state.cells[a] + b)
    elif deed == Deed.HINT:
        hint = rules.counters[a].hint
        if hint:
            state.cells[hint], state.cells[hint + 1] = b, c
    elif deed == Deed.ROLL:
        note_roll(rules, state, a, b)
    elif deed == Deed.MOVE or deed == Deed.MOVE_UNDER:
        if c:  # which piece it was depended on what they are, so those who see neither pile cannot tell
            pieces.mix(rules, state, pieces.pile_of(rules, state, a), rules.piles[b].viewers)
        pieces.move(rules, state, a, b, deed == Deed.MOVE_UNDER)
    elif deed == Deed.SHUFFLE:
        pieces.shuffle(rules, state, a)
        if b:
            report(state, deed, a, 0, 0)
    elif deed == Deed.MIX:
        pieces.mix(rules, state, a, 0)
    elif deed == Deed.TURN_UP:
        pieces.turn_up(rules, state, a, b, c)
    elif deed == Deed.SHOW:
        pieces.show(rules, state, a, b)
    else:
        report(state, deed, a, b, c)


@compiled
def _defer(rules: PageRules, state: PageState, deed: int, a: int, b: int, c: int) -> None:
    cells, pile = state.cells, 0
    if deed == Deed.SHUFFLE:
        pile = a
    elif deed == Deed.MOVE or deed == Deed.MOVE_UNDER or deed == Deed.TURN_UP:
        pile = pieces.pile_of(rules, state, a)
    if pile and rules.piles[pile].owner != state.part:
        fail(state, Fault.NOT_THEIR_PILE, pile)
    elif cells[rules.deferred] == rules.deferred_room:
        fail(state, Fault.BUSY_TOGETHER, rules.deferred_room)
    else:
        entry = rules.deferred + 1 + DEFERRED_SIZE * cells[rules.deferred]
        cells[entry], cells[entry + 1], cells[entry + 2] = state.part, state.place, deed
        cells[entry + 3], cells[entry + 4], cells[entry + 5] = a, b, c
        cells[rules.deferred] += 1


@compiled
def do(rules: PageRules, state: PageState, deed: int, a: int, b: int, c: int) -> None:
    if state.part:
        _defer(rules, state, deed, a, b, c)
    if not state.fault:
        take_effect(rules, state, deed, a, b, c)


@compiled
def begin_together(rules: PageRules, state: PageState, players: int) -> None:
    cells = state.cells
    if state.part:
        fail(state, Fault.NOT_TOGETHER, 0)
        return
    state.waiting, cells[rules.deferred] = 0, 0
    for place in range(1, cells[players] + 1):
        if cells[players + place] > 0:
            state.waiting |= only(cells[players + place] - 1)
    state.acting = state.waiting
    for address in range(rules.lasting):
        cells[rules.saved + address] = cells[address]


@compiled
def replay_parts(rules: PageRules, state: PageState, player: int) -> None:
    """Go back to before `together()`, and let what one player did take effect; or with None, what all did."""
    cells, place = state.cells, state.place
    for address in range(rules.lasting):
        cells[address] = cells[rules.saved + address]
    state.steps_left -= rules.lasting // 4
    for number in range(cells[rules.deferred]):
        entry = rules.deferred + 1 + DEFERRED_SIZE * number
        if (player == 0 or cells[entry] == player) and not state.fault:
            state.place = cells[entry + 1]
            take_effect(rules, state, cells[entry + 2], cells[entry + 3], cells[entry + 4], cells[entry + 5])
    if not state.fault:
        state.place = place


@compiled
def next_part(rules: PageRules, state: PageState) -> int:
    """The next player to act, or None once all have."""
    started, state.part, state.stale_rolls = state.part, 0, 1
    if started:
        replay_parts(rules, state, NO_PART if state.waiting else 0)
    if state.waiting:
        state.part, state.waiting = first(state.waiting) + 1, rest(state.waiting)
    return state.part
