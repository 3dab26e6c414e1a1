"""Run a page from one decision to the next. The compiler fixes every address, and the rest is checked here."""

from core.engine.contract.state import MAX_MOVES, OVER, checkpoint, standing
from core.engine.machine.cardsets import first, holds
from core.engine.machine.compiled import compiled, inlined
from core.language.limits import MAX_DECISIONS, MAX_NUMBER
from core.language.running import deeds, pieces
from core.language.running.codes import Deed, Fault, Kind, Op
from core.language.running.handling import handle, is_real
from core.language.running.lists import append, next_group, work_on_lists
from core.language.running.records import Instruction, PageRules, PageState, fail, report


@inlined
def option_count(rules: PageRules, state: PageState, question: int) -> int:
    asked = rules.questions[question]
    return state.cells[asked.options] + (1 if state.cells[asked.way_out] else 0)


@compiled
def note_standings(rules: PageRules, state: PageState) -> None:
    """A team's total stands at its first seat. Its other seats get the worst total, so that they never lead."""
    scores, worst = state.race.scores, 0
    for seat in range(rules.players):
        scores[seat] = 0
        for ally in range(rules.players):
            if holds(rules.teams[seat], ally):
                scores[seat] += state.cells[rules.scores + ally]
        if standing(state.race, seat) < standing(state.race, worst):
            worst = seat
    for seat in range(rules.players):
        if first(rules.teams[seat]) != seat:
            scores[seat] = scores[worst]
    checkpoint(state.race, rules.players)


@compiled
def _power(state: PageState, base: int, exponent: int) -> int:
    if exponent < 0:
        fail(state, Fault.NEGATIVE_POWER, 0)
    power = 1
    for _ in range(exponent if exponent < 40 else 40 + exponent % 2):
        if abs(power) <= MAX_NUMBER:
            power *= base
    return power


@compiled
def _seldom(rules: PageRules, state: PageState, instruction: Instruction) -> bool:
    """The instructions that are no part of a tight loop. Says whether to jump."""
    cells, op = state.cells, instruction.op
    a, b, c = 0 + instruction.a, 0 + instruction.b, 0 + instruction.c  # as signed numbers
    if op == Op.GROUP:
        return not next_group(state, a, b, c)
    if op == Op.PART:
        cells[a] = deeds.next_part(rules, state)
        return cells[a] == 0
    if op <= Op.COVER:
        work_on_lists(state, instruction)
    elif op <= Op.OFFER:
        handle(rules, state, instruction)
    elif op == Op.HINT:
        deeds.do(rules, state, Deed.HINT, cells[a], cells[b], cells[c])
    elif op == Op.TELL:
        deeds.do(rules, state, a, cells[b], 0, 0)
    elif op == Op.MEASURE:
        if abs(cells[a] + cells[b]) > MAX_NUMBER:
            fail(state, Fault.TOO_LARGE, 0)
        cells[a] += cells[b]
        cells[a + 1] += 1
    elif op == Op.ASKED:
        cells[a] = 0
        if state.pondering:
            asked = rules.questions[state.pondering - 1]
            cells[c] = asked.word
            for place in range(cells[asked.options] if asked.kind == b else 0):
                append(state, a, cells[asked.options + 1 + place])
            if b == Kind.WORD and cells[asked.way_out]:
                append(state, a, cells[asked.way_out])
    elif op == Op.FAIL:
        fail(state, a, cells[b])
    elif state.pondering:
        fail(state, Fault.BOT_ASKS, 0)
    elif op == Op.TOGETHER:
        deeds.begin_together(rules, state, a)
    elif state.part:
        fail(state, Fault.NOT_TOGETHER, 0)
    else:
        for place in range(1, cells[a] + 1):
            if is_real(state, cells[a + place], rules.players, Fault.NO_PLAYER):
                state.winners |= rules.teams[cells[a + place] - 1]
        if not state.fault:
            state.actor = OVER
            note_standings(rules, state)
            report(state, Deed.WIN.value, state.winners, 0, 0)
    return False


@inlined
def _ask(rules: PageRules, state: PageState, player: int, question: int) -> None:
    options = option_count(rules, state, question)
    if not is_real(state, player, rules.players, Fault.NO_PLAYER):
        return
    if state.pondering:
        fail(state, Fault.BOT_ASKS, 0)
    elif state.part and state.part != player:
        fail(state, Fault.NOT_THEIR_PART, 0)
    elif options == 0 or options > MAX_MOVES:
        fail(state, Fault.TOO_MANY_OPTIONS if options else Fault.NO_OPTIONS, options)
    elif state.moves_made >= MAX_DECISIONS:
        fail(state, Fault.TOO_MANY_DECISIONS, 0)
    else:
        state.actor = player - 1


@compiled
def run(rules: PageRules, state: PageState, start: int) -> None:
    """It stops with `state.place` at a question, at a bot's answer, or where the game ended."""
    cells, place = state.cells, start
    while True:
        instruction = rules.code[place]
        op, a, b, c = instruction.op, instruction.a, instruction.b, instruction.c
        state.place = place
        place += 1
        if op == Op.COPY:
            cells[a] = cells[b]
        elif op == Op.ADD or op == Op.SUBTRACT or op == Op.MULTIPLY or op == Op.POWER:
            if op == Op.ADD:
                value = cells[b] + cells[c]
            elif op == Op.SUBTRACT:
                value = cells[b] - cells[c]
            else:
                value = cells[b] * cells[c] if op == Op.MULTIPLY else _power(state, cells[b], cells[c])
            if abs(value) > MAX_NUMBER or state.fault:
                fail(state, Fault.TOO_LARGE, 0)
                return
            cells[a] = value
        elif op == Op.DIVIDE or op == Op.REMAINDER:
            if cells[c] == 0:
                fail(state, Fault.BY_ZERO, 0)
                return
            cells[a] = cells[b] // cells[c] if op == Op.DIVIDE else cells[b] % cells[c]
        elif op == Op.JUMP:
            place = instruction.d
        elif op == Op.IF_EQUAL:
            if cells[a] == cells[b]:
                place = instruction.d
        elif op == Op.IF_UNEQUAL:
            if cells[a] != cells[b]:
                place = instruction.d
        elif op == Op.IF_LESS:
            if cells[a] < cells[b]:
                place = instruction.d
        elif op == Op.IF_AT_MOST:
            if cells[a] <= cells[b]:
                place = instruction.d
        elif op == Op.REPEAT or op == Op.CALL:
            if op == Op.CALL:
                cells[a] = place
            state.steps_left -= c
            if state.steps_left < 0:
                fail(state, Fault.ENDLESS, 0)
                return
            place = instruction.d
        elif op == Op.RETURN:
            place = cells[a]
        elif op == Op.PLACE or op == Op.GET:
            if not is_real(state, cells[c], rules.players, Fault.NO_PLAYER):
                return
            cells[a] = cells[c] - 1 + b if op == Op.PLACE else cells[cells[c] - 1 + b]
        elif op == Op.LOAD:
            cells[a] = cells[cells[b]]
        elif op == Op.SET or op == Op.GAIN:
            if state.part:
                deeds.do(rules, state, Deed.SET if op == Op.SET else Deed.GAIN, cells[a], cells[b], 0)
            else:
                deeds.set_counter(rules, state, cells[a], cells[b] + (cells[cells[a]] if op == Op.GAIN else 0))
            if state.fault:
                return
        elif op == Op.ROLL:
            sides = cells[b]
            if not is_real(state, sides, MAX_NUMBER, Fault.NO_SIDES):
                return
            cells[a] = pieces.roll(state, sides)
            if state.part and not c:
                deeds.do(rules, state, Deed.ROLL, sides, cells[a], 0)
                if state.fault:
                    return
            elif not c:
                deeds.note_roll(rules, state, sides, cells[a])
        elif op == Op.NEXT:
            if cells[c] < cells[b]:
                cells[c] += 1
                cells[a] = cells[cells[c] + b]
            else:
                place = instruction.d
        elif op == Op.PUSH:
            if cells[a] >= c:
                fail(state, Fault.LONG_LIST, c)
                return
            append(state, a, cells[b])
        elif op == Op.ITEM:
            if not -cells[b] <= cells[c] < cells[b]:
                fail(state, Fault.NO_ITEM, cells[c])
                return
            cells[a] = cells[cells[c] + (cells[b] if cells[c] < 0 else 0) + 1 + b]
        elif op == Op.ATTRIBUTE:
            if not is_real(state, cells[b], rules.piece_count, Fault.NO_PIECE):
                return
            cells[a] = rules.faces[pieces.face_of(rules, state, cells[b])].attributes[c]
        elif op == Op.ASK:
            _ask(rules, state, cells[c], instruction.d)
            return
        elif op == Op.ANSWER:
            return
        elif op == Op.ROUND:
            if state.rounds:
                note_standings(rules, state)
            state.rounds += 1
            report(state, Deed.ROUND.value, state.rounds, 0, 0)
        elif op == Op.TURN:
            report(state, Deed.TURN.value, cells[a], 0, 0)
        elif op == Op.MARK:
            cells[a] |= 1 << (0 + b)
        else:
            if _seldom(rules, state, instruction):
                place = instruction.d
            if state.steps_left < 0 and state.actor != OVER:
                fail(state, Fault.ENDLESS, 0)
            if state.actor == OVER:
                return
