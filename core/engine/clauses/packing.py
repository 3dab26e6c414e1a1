"""Pack a design's clauses into the table that its compiled rules read."""

from core.engine.clauses.clause import Clause, Condition
from core.engine.clauses.english import concerns_a_player
from core.engine.clauses.house import Entry, HouseParams
from core.engine.clauses.records import LONGEST_GAME, NO_FACT, PackedClauses, Row, Test
from core.engine.clauses.sense import passes
from core.engine.clauses.vocabulary import Change, Fact, Vocabulary, Whom
from core.engine.machine.cardsets import set_of

UNBOUNDED = 1 << 20


def _pack_test(test: Test, condition: Condition, fact: Fact) -> None:
    test.fact, test.low, test.high, test.step = fact.id, 0, UNBOUNDED, 1
    if fact.choices:
        test.among, test.high = _chosen(condition, fact), len(fact.choices) - 1
        test.high = test.high if test.among else -1  # every choice is ruled out
    elif fact.opposite:
        test.low, test.high = (1, UNBOUNDED) if condition.test == "is" else (0, 0)
    elif condition.test == "multiple_of":
        test.step = condition.value
    else:
        test.low = test.low if condition.test == "at_most" else condition.value
        test.high = test.high if condition.test == "at_least" else condition.value
        test.ranked = {"most": 1, "fewest": -1}.get(condition.test, 0)


def _chosen(condition: Condition, fact: Fact) -> int:
    return set_of(place for place in range(len(fact.choices)) if passes(condition, fact, place))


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
        row.by_lot, row.hands_over, row.counter = not effect.in_any_order, effect.hands_over, effect.counter or 0
        row.awaited, row.reaches = words.trigger[clause.when].counter or 0, clause.reaches
    for condition in clause.conditions:
        if (fact := words.fact[condition.fact]).is_a_race:
            row.places = _chosen(condition, fact)
        else:
            _pack_test(row.tests[row.test_count], condition, fact)
            row.test_count += 1


def _list_row(packed: PackedClauses, row: int, clause: Clause, words: Vocabulary) -> None:
    """Put a row, given as a set, among those of its number or moment, and of the spans that renew it."""
    if clause.number:
        packed.modifying[words.number[clause.number].id] |= row
    elif clause.reaches:
        packed.reaching |= row
    else:
        packed.listening[words.trigger[clause.when].id] |= row
        if words.trigger[clause.when].chosen:
            packed.renewing[0] |= row
    for place, span in enumerate(words.spans):
        if clause.once == span:
            packed.once_each[place] |= row
        if f"place_this_{span}" in clause.asks:
            packed.raced_each[place] |= row
        packed.renewing[place] |= packed.once_each[place] | packed.raced_each[place]


def pack(packed: PackedClauses, params: HouseParams) -> None:
    """Fill in a zeroed table. A card's number is its place in `params.cards`."""
    words = params.vocabulary()
    packed.standing, packed.active = words.standing, words.active[0] if words.active else NO_FACT
    packed.out, packed.longest_game = NO_FACT if words.out is None else words.out, LONGEST_GAME
    packed.renewed_together = set_of(range(params.seats))
    packed.players_counters = set_of(place for place, each in enumerate(params.counters) if each.of == "player")
    for number in words.numbers:
        packed.low[number.id], packed.high[number.id] = number.low, number.high
    for entry in params.entries:
        for place, clause in entry.rows.items():
            if not (entry.in_play and clause.simulated):
                continue
            _pack_row(packed.rows[place], clause, entry, words)
            row = set_of([place])
            if entry.held:
                packed.of_card[entry.place] |= row
            else:
                packed.for_all |= row
            _list_row(packed, row, clause, words)
