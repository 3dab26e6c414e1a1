"""A compiled page, a position in it, and a finished game, as the records that the interpreter works in."""

from typing import Annotated, NamedTuple

from core.engine.contract.events import event, tell
from core.engine.contract.learning import MAX_FACTS, MAX_TRAITS
from core.engine.contract.state import MAX_SEATS, OVER, Result, Rules, State
from core.engine.machine.compiled import compiled, inlined
from core.engine.machine.records import Index, Long, Record
from core.language import limits
from core.language.running.codes import Deed

ROLLS_SHOWN = 8
WATCHED_WORDS = 12  # options whose use is counted
LINES_IN_CELL = 30
LINE_CELLS = limits.MAX_LINES // LINES_IN_CELL + 1
DEFERRED_SIZE = 6  # the cells of one deed that waits for the end of `together()`: seat, place, deed, a, b, c


class Instruction(Record):
    op: Index
    a: Index
    b: Index
    c: Index
    d: Index


class CounterRule(Record):
    """Counter n is cell n."""

    kind: int
    start: int
    low: int
    high: int
    wraps: int
    viewers: int  # a set of seats
    audience: int  # the same, or ALL_HEAR
    first: int  # the same counter of seat 1, or 0 for one of the table's
    hint: int  # of a hidden counter: the address of the two ends of what it was chosen from


class PileRule(Record):
    owner: int
    viewers: int
    audience: int
    refill: int  # the pile that is shuffled into this one when it runs out


class PieceRule(Record):
    face: int  # its first
    sides: int  # 0 for a card


class Face(Record):
    attributes: Annotated[list[int], limits.MAX_ATTRIBUTES]


class Question(Record):
    kind: int
    options: int  # the address of the list
    way_out: int  # the address of a further option, such as "Pass", which is offered unless it is None
    secret: int
    word: int  # its text, for a bot
    first_kind: int  # among the learner's kinds of move
    kinds: int
    mentioned: int  # the address of a number in the question


class Feature(Record):
    look: int
    place: int  # a counter or a pile; for each player's, that of seat 1
    seat: int  # counted from the actor's; -1 for the table's
    attribute: int


class PageRules(Rules):
    settings: Annotated[list[int], limits.MAX_SETTINGS]  # from which a view finds its program
    lowest_wins: bool
    teams: Annotated[list[int], MAX_SEATS]  # the set of seats on each seat's side
    secrets: int
    counts_rounds: int
    tallies: int  # the set of measures that count how often something happens
    # Addresses. All that lasts is in the cells below `lasting`, which `together()` copies to `saved`.
    scores: int
    out: int
    rolled: int  # how many, and then the sides and value of each
    order: int  # every piece, pile after pile, each from the bottom up
    starts: int  # where each pile starts in that order
    details: int  # each piece's `Field`s
    lasting: int
    saved: int
    deferred: int  # a list of deeds
    deferred_room: int
    measures: int
    uses: int  # for each watched word, how often it was offered and how often taken
    reached: int
    # How many there are.
    cell_count: int
    counter_count: int
    pile_count: int
    piece_count: int
    measure_count: int
    watched_count: int
    holder_count: int
    fact_count: int
    trait_count: int

    bots: Annotated[list[int], limits.MAX_BOTS]  # where each starts
    bot_inputs: Annotated[list[int], limits.MAX_BOTS]  # the address of its player, and then of its options
    facts: Annotated[list[Feature], MAX_FACTS]
    traits: Annotated[list[Feature], MAX_TRAITS]
    holders: Annotated[list[int], limits.MAX_HOLDERS]  # the address of each name that holds a piece; negated, of a list
    questions: Annotated[list[Question], limits.MAX_QUESTIONS]
    counters: Annotated[list[CounterRule], limits.MAX_COUNTERS + 1]
    piles: Annotated[list[PileRule], limits.MAX_PILES + 1]
    pieces: Annotated[list[PieceRule], limits.MAX_PIECES + 1]
    faces: Annotated[list[Face], limits.MAX_FACES + 1]
    opening: Annotated[list[int], limits.MAX_CELLS]  # the cells before the game
    code: Annotated[list[Instruction], limits.MAX_CODE]


class PageState(State):
    """Only the first `rules.cell_count` cells are used, and only those are copied."""

    place: int  # in the code
    steps_left: int  # until the next decision
    steps_taken: int
    fault: int
    culprit: int  # the pile or the number that the fault is about
    winners: int
    rounds: int
    rolls: int
    shuffles: int
    mixes: int
    stale_rolls: int  # 1 once somebody has chosen since the last roll
    part: int  # the player who is acting within `together()`
    acting: int  # the set of seats that act in it
    waiting: int  # and of those that have yet to
    pondering: int  # in a bot's copy: 1 more than the number of the question
    cells: Annotated[list[int], limits.MAX_CELLS]


class Effort(Record):
    """Where a designer's bot counts its steps, if it is given one as what it `prepared`."""

    steps: Long


class PageResult(Result):
    """A field that ends in `_bin` is for a histogram: see `verbs.bin_of`."""

    unfinished: int
    faulted: int
    fault: int
    stopped_at: int  # the place in the code
    won: int
    allies: Annotated[list[int], MAX_SEATS]  # how many seats each one's side has
    score_bin: Annotated[list[int], MAX_SEATS]
    length_bin: int
    margin_bin: int
    lead_changes_bin: int
    settled_bin: int
    comeback_bin: int
    measure_sum: Annotated[list[int], limits.MAX_MEASURES]
    measure_count: Annotated[list[int], limits.MAX_MEASURES]
    measure_bin: Annotated[list[int], limits.MAX_MEASURES]
    word_offered: Annotated[list[int], WATCHED_WORDS]
    word_taken: Annotated[list[int], WATCHED_WORDS]
    reached: Annotated[list[int], LINE_CELLS]


ALL_HEAR = 255  # as an audience: every seat, and onlookers too


@event
class Told(NamedTuple):
    """`showing.narration` says what a, b and c are for each deed."""

    deed: int
    place: int
    a: int
    b: int
    c: int


@inlined
def report(state: PageState, deed: int, a: int, b: int, c: int) -> None:
    """What is done within `together()` is told when it takes effect."""
    if state.log.journal and not state.part:
        tell(state.log, Told(deed, state.place, a, b, c))


@compiled
def fail(state: PageState, fault: int, culprit: int) -> None:
    if not state.fault:
        state.fault, state.culprit, state.actor = fault, culprit, OVER
        tell(state.log, Told(Deed.FAIL.value, state.place, fault, culprit, 0))
