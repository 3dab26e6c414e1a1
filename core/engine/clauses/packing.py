"""Pack a design's clauses into the table that its compiled rules read."""

from core.engine.clauses.clause import Clause, Condition
from core.engine.clauses.english import concerns_a_player
from core.engine.clauses.house import Entry, HouseParams
from core.engine.clauses.sense import passes
from core.engine.clauses.table import NO_FACT, ClauseTable, Row, Test
from core.engine.clauses.vocabulary import Change, Fact, Vocabulary, Whom
from core.engine.machine.cardsets import set_of

UNBOUNDED = 1 << 20


def _pack_test(test: Test, condition: Condition, fact: Fact) -> None:
    test.fact, test.low, test.high, test.step = fact.id, -UNBOUNDED, UNBOUNDED, 1
    if fact.choices:
        test.among = set_of(place for place in range(len(fact.choices)) if passes(condition, fact, place))
        test.low, test.high = 0, len(fact.choices) - 1
    elif fact.opposite:
        test.low, test.high = (1, UNBOUNDED) if condition.test == "is" else (0, 0)
    elif condition.test == "multiple_of":
        test.step = condition.value
    else:
        test.low = test.low if condition.test == "at_most" else condition.value
        test.high = test.high if condition.test == "at_least" else condition.value


def _pack_row(row: Row, clause: Clause, entry: Entry, words: Vocabulary) -> None:
    row.entry, row.written = entry.number, entry.written
    row.amount, row.die, row.chance, row.once = clause.amount, clause.die, clause.chance, bool(clause.once)
    row.per, row.every = words.fact[clause.per].id if clause.per else NO_FACT, clause.every
    if clause.number:
        row.deed, row.most = Change[clause.change.upper()], UNBOUNDED
    else:
        effect = words.effect[clause.effect]
        row.deed, row.most, row.whom = effect.id, effect.most, Whom[clause.whom.upper()]
        row.personal, row.between_two = entry.held or concerns_a_player(clause, words), effect.between_two
    row.test_count = len(clause.conditions)
    for place, condition in enumerate(clause.conditions):
        _pack_test(row.tests[place], condition, words.fact[condition.fact])


def pack(table: ClauseTable, params: HouseParams) -> None:
    """Fill in a zeroed table. A card's number is its place in `params.cards`."""
    words = params.vocabulary()
    table.standing, table.active = words.standing, words.active[0] if words.active else NO_FACT
    for number in words.numbers:
        table.low[number.id], table.high[number.id] = number.low, number.high
    for entry in params.entries:
        for place, clause in entry.rows.items():
            if not (entry.in_play and clause.simulated):
                continue
            _pack_row(table.rows[place], clause, entry, words)
            row = set_of([place])
            if entry.held:
                table.of_card[entry.place] |= row
            else:
                table.for_all |= row
            if clause.number:
                table.modifying[words.number[clause.number].id] |= row
            else:
                table.listening[words.trigger[clause.when].id] |= row
            if clause.once in words.spans:
                table.once_each[words.spans.index(clause.once)] |= row
