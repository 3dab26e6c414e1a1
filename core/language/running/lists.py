"""Instructions that work on whole lists. Each counts its steps."""

from core.engine.machine.cardsets import count, holds
from core.engine.machine.compiled import compiled, inlined
from core.language.limits import MAX_GROUPED
from core.language.running.codes import Fault, Grouping, Op
from core.language.running.records import Instruction, PageState, fail

TRIED, COVERED, FEWEST, MOST, PICKED = (cell.value for cell in Grouping)


@inlined
def append(state: PageState, to: int, value: int) -> None:
    """For a list that is known to have room."""
    state.cells[to] += 1
    state.cells[to + state.cells[to]] = value


@compiled
def find(state: PageState, items: int, value: int) -> int:
    state.steps_left -= state.cells[items]
    for place in range(state.cells[items]):
        if state.cells[items + 1 + place] == value:
            return place
    return -1


@compiled
def _occurrences(state: PageState, items: int, value: int) -> int:
    state.steps_left -= state.cells[items]
    found = 0
    for place in range(1, state.cells[items] + 1):
        if state.cells[items + place] == value:
            found += 1
    return found


@compiled
def _pattern(state: PageState, op: int, items: int, size: int) -> int:
    """The longest run, the biggest set, or the number of sets of this size."""
    found = 0
    for place in range(state.cells[items]):
        value = state.cells[items + 1 + place]
        if find(state, items, value) < place:
            continue
        if op == Op.BIGGEST_SET:
            found = max(found, _occurrences(state, items, value))
        elif op == Op.SETS:
            found += _occurrences(state, items, value) // size
        elif find(state, items, value - 1) < 0:
            length = 1
            while find(state, items, value + length) >= 0:
                length += 1
            found = max(found, length)
    return found


@compiled
def _sort(state: PageState, items: int, keys: int) -> None:
    """Equals keep their order."""
    cells = state.cells
    for place in range(2, min(cells[items], cells[keys]) + 1):
        item, key, hole = cells[items + place], cells[keys + place], place
        while hole > 1 and cells[keys + hole - 1] > key:
            cells[items + hole], cells[keys + hole] = cells[items + hole - 1], cells[keys + hole - 1]
            hole -= 1
        cells[items + hole], cells[keys + hole] = item, key
        state.steps_left -= 1 + place - hole


@compiled
def _compare(state: PageState, one: int, other: int) -> int:
    cells = state.cells
    state.steps_left -= cells[one]
    for place in range(1, min(cells[one], cells[other]) + 1):
        if cells[one + place] != cells[other + place]:
            return -1 if cells[one + place] < cells[other + place] else 1
    return max(-1, min(1, cells[one] - cells[other]))


@compiled
def next_group(state: PageState, group: int, candidates: int, work: int) -> bool:
    """Those picked already, with the next set of candidates that could show a further one to be possible."""
    cells = state.cells
    picked, tried = cells[work + PICKED], 0 + cells[work + TRIED]
    fewest, most = cells[work + FEWEST] - cells[picked], cells[work + MOST] - cells[picked]
    if cells[candidates] > MAX_GROUPED:
        fail(state, Fault.TOO_MANY_TO_GROUP, cells[candidates])
        return False
    end = 1 << cells[candidates]
    while most > 0 and state.steps_left > 0:
        tried += 1
        while tried < end and count(tried) > most:
            tried += tried & -tried
        if tried >= end or cells[work + COVERED] == end - 1:
            return False
        state.steps_left -= 1
        if count(tried) >= fewest and tried & ~cells[work + COVERED]:
            cells[work + TRIED] = tried
            for place in range(cells[picked] + 1):
                cells[group + place] = cells[picked + place]
            for place in range(cells[candidates]):
                if holds(tried, place):
                    append(state, group, cells[candidates + 1 + place])
            state.steps_left -= cells[candidates]
            return True
    return False


@compiled
def work_on_lists(state: PageState, instruction: Instruction) -> None:
    cells, op = state.cells, instruction.op
    a, b, c = 0 + instruction.a, 0 + instruction.b, 0 + instruction.c  # as signed numbers
    if op == Op.COPY_LIST:
        if cells[b] > c:
            fail(state, Fault.LONG_LIST, c)
            return
        state.steps_left -= cells[b] // 4
        for place in range(cells[b] + 1):
            cells[a + place] = cells[b + place]
    elif op == Op.FIND:
        cells[a] = find(state, b, cells[c])
    elif op == Op.REMOVE:
        if not 0 <= cells[b] < cells[a]:
            fail(state, Fault.NO_KEY, 0)
            return
        for address in range(a + 1 + cells[b], a + cells[a]):
            cells[address] = cells[address + 1]
        cells[a] -= 1
    elif op == Op.SORT:
        _sort(state, a, b)
    elif op == Op.COMPARE:
        cells[a] = _compare(state, b, c)
    elif op == Op.DISTINCT:
        length, cells[a] = cells[a], 0
        for place in range(1, length + 1):
            if find(state, a, cells[a + place]) < 0:
                append(state, a, cells[a + place])
    elif op == Op.COVER:
        cells[c + COVERED] |= cells[c + TRIED]
    elif op == Op.COVERED:
        cells[a] = 0
        for place in range(cells[b]):
            if holds(cells[c + COVERED], place):
                append(state, a, cells[b + 1 + place])
    elif op == Op.SETS and cells[c] < 1:
        fail(state, Fault.BY_ZERO, 0)
    else:
        cells[a] = _pattern(state, op, b, cells[c])
