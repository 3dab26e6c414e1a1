"""The game contract's functions, for any page. A move is its option's place in the list, with a tag for the learner."""

from core.engine.chance import below, derive
from core.engine.contract.events import tell
from core.engine.contract.state import MAX_SEATS, NONE, SLIP, WHOLE_WIN, Moves, Player, declare, move_of, offer, verb_of
from core.engine.machine.cardsets import count, first, holds, only
from core.engine.machine.compiled import called_from_python, compiled, inlined
from core.engine.machine.pointers import address_of, copy_bytes, reader, scratch
from core.engine.playing.loops import result_at
from core.language import limits
from core.language.running import deeds, pieces
from core.language.running.codes import Deed, Fault, Kind, Op
from core.language.running.guessing import redeal
from core.language.running.interpreter import option_count, run
from core.language.running.lists import find
from core.language.running.records import (
    ALL_HEAR,
    LINE_CELLS,
    Effort,
    PageResult,
    PageRules,
    PageState,
    Told,
    fail,
)

EXACT_BELOW, BINS_IN_DECADE, ZERO_BIN = 200, 180, 740
new_state, effort_at = scratch(PageState), reader(Effort)


@inlined
def question_of(rules: PageRules, state: PageState) -> int:
    return rules.code[state.place].d


@inlined
def _run_on(rules: PageRules, state: PageState, start: int) -> None:
    state.steps_left = allowed = min(limits.MAX_MOVE_STEPS, limits.MAX_STEPS - state.steps_taken)
    run(rules, state, start)
    state.steps_taken += allowed - state.steps_left


@compiled
def setup(rules: PageRules, state: PageState) -> None:
    for address in range(rules.cell_count):
        state.cells[address] = rules.opening[address]
    state.race.lowest_wins = rules.lowest_wins
    _run_on(rules, state, 0)


@inlined
def tag_of(rules: PageRules, state: PageState, place: int) -> int:
    """What an option is, in a byte that means the same from one decision to the next."""
    asked = rules.questions[question_of(rules, state)]
    if place == state.cells[asked.options]:
        return 0
    value = state.cells[asked.options + 1 + place]
    if asked.kind == Kind.PIECE:
        return pieces.face_of(rules, state, value) & 255 if pieces.sees(rules, state, state.actor, value) else 0
    if asked.kind == Kind.PLAYER:
        return 1 + (value - 1 - state.actor) % rules.players
    return value & 255


@compiled
def legal(rules: PageRules, state: PageState, moves: Moves) -> None:
    for place in range(option_count(rules, state, question_of(rules, state))):
        offer(moves, place, tag_of(rules, state, place))


@inlined
def _count_use(rules: PageRules, state: PageState, word: int, taken: bool) -> None:
    if 0 < word <= rules.watched_count:
        state.cells[rules.uses + 2 * word - 2] += 1
        state.cells[rules.uses + 2 * word - 1] += 1 if taken else 0


@compiled
def _tell_choice(rules: PageRules, state: PageState, chosen: int, declined: bool) -> None:
    asked, value = rules.questions[question_of(rules, state)], chosen
    audience = only(state.actor) if state.part or asked.secret else ALL_HEAR
    if declined:
        value = state.cells[asked.way_out]
    elif asked.kind == Kind.PIECE:
        value, audience = pieces.face_of(rules, state, chosen), audience & pieces.witnesses(rules, state, chosen)
    tell(
        state.log,
        Told(Deed.DECLINE.value if declined else Deed.CHOOSE.value, state.place, state.actor, value, audience),
    )


@compiled
def apply(rules: PageRules, state: PageState, move: int) -> None:
    if move >= SLIP:
        state.place = move // SLIP % limits.MAX_CODE
        fail(state, move // SLIP // limits.MAX_CODE, 0)
        return
    cells, asked, place = state.cells, rules.questions[question_of(rules, state)], verb_of(move)
    declined = place >= cells[asked.options]
    chosen = 0 if declined else cells[asked.options + 1 + place]
    if option_count(rules, state, question_of(rules, state)) > 1:
        _count_use(rules, state, cells[asked.way_out], declined)
        for other in range(cells[asked.options] if asked.kind == Kind.WORD else 0):
            _count_use(rules, state, cells[asked.options + 1 + other], other == place)
    if state.log.journal:
        _tell_choice(rules, state, chosen, declined)
    if asked.kind == Kind.PIECE and chosen and pieces.sees(rules, state, state.actor, chosen):
        deeds.do(rules, state, Deed.MIX, pieces.pile_of(rules, state, chosen), 0, 0)
    cells[rules.code[state.place].a], state.stale_rolls = chosen, 1
    if not state.fault:
        _run_on(rules, state, state.place + 1)


@compiled
def bin_of(value: int) -> int:
    """A histogram's bin for any number: a small one has its own, and a large one is cut to its first digits."""
    size, decades = abs(value), 0
    while size >= EXACT_BELOW:
        size, decades = size // 10, decades + 1
    place = min(size + decades * BINS_IN_DECADE, ZERO_BIN)
    return ZERO_BIN + (place if value >= 0 else -place)


def lowest_in(bin: int) -> int:
    """The number nearest to 0 that falls in a bin."""
    place = abs(bin - ZERO_BIN)
    decades = max(0, (place - EXACT_BELOW) // BINS_IN_DECADE + 1)
    size: int = (place - decades * BINS_IN_DECADE) * 10**decades
    return size if bin >= ZERO_BIN else -size


@compiled
def _describe_shape(rules: PageRules, state: PageState, result: PageResult) -> None:
    """`declare` reads the standings, in which a team's later seats take no part."""
    captains = 0
    for seat in range(rules.players):
        if holds(state.winners, seat) and first(rules.teams[seat]) == seat:
            captains |= only(seat)
    declare(state.race, result_at(address_of(result)), rules.players, captains)
    if count(rules.teams[0]) == rules.players:
        result.contested = result.contested_length = result.margin = result.comeback = 0
        result.lead_changes = result.settled = 0
    if not rules.counts_rounds:
        result.length = state.moves_made
    result.length_bin, result.margin_bin = bin_of(result.length), bin_of(result.margin)
    result.lead_changes_bin, result.settled_bin = bin_of(result.lead_changes), bin_of(result.settled)
    result.comeback_bin = bin_of(result.comeback)


@compiled
def tally(rules: PageRules, state: PageState, result: PageResult) -> None:
    cells = state.cells
    for number in range(LINE_CELLS if rules.reached else 0):
        result.reached[number] = cells[rules.reached + number]
    if state.fault:
        result.unfinished, result.faulted, result.stopped_at = 1, state.fault > Fault.TOO_MANY_DECISIONS, state.place
        result.fault = state.fault
        return
    _describe_shape(rules, state, result)
    result.won = state.winners != 0
    for seat in range(MAX_SEATS):
        result.score_bin[seat] = bin_of(cells[rules.scores + seat]) if seat < rules.players else NONE
    for seat in range(rules.players):
        result.score[seat], result.allies[seat] = cells[rules.scores + seat], count(rules.teams[seat])
        result.win[seat] = WHOLE_WIN // count(state.winners) if holds(state.winners, seat) else 0
    for number in range(rules.measure_count):
        total, times = cells[rules.measures + 2 * number], cells[rules.measures + 2 * number + 1]
        result.measure_sum[number], result.measure_count[number] = total, times
        if holds(rules.tallies, number):
            result.measure_bin[number] = bin_of(times)
        else:
            result.measure_bin[number] = bin_of((2 * total + times) // (2 * times)) if times else NONE
    for number in range(rules.watched_count):
        result.word_offered[number] = cells[rules.uses + 2 * number]
        result.word_taken[number] = cells[rules.uses + 2 * number + 1]


@compiled
def _answered(rules: PageRules, state: PageState, question: int) -> int:
    """The place of the option that a bot's answer names, or -1. From a list, the first that is on offer."""
    cells, asked, answer = state.cells, rules.questions[question], rules.code[state.place]
    listed, way_out = answer.c == 1, cells[asked.options] if cells[asked.way_out] else -1
    for number in range(cells[answer.a] if listed else 1):
        value = cells[answer.a + 1 + number] if listed else cells[answer.a]
        if answer.b == Kind.WORD and value and value == cells[asked.way_out]:
            return way_out
        if answer.b != asked.kind:
            continue
        if find(state, asked.options, value) >= 0:
            return find(state, asked.options, value)
        for place in range(cells[asked.options] if asked.kind == Kind.PIECE and value > 0 else 0):
            if pieces.face_of(rules, state, cells[asked.options + 1 + place]) == pieces.face_of(rules, state, value):
                return place
    return way_out if listed else -1


@compiled
def own_bot(rules: PageRules, state: PageState, player: Player, luck: int) -> int:
    """A designer's bot thinks in a copy of the game in which all that its seat cannot see is a guess."""
    guess, question, inputs = new_state(), question_of(rules, state), rules.bot_inputs[player.variant]
    copy_bytes(address_of(guess), address_of(state), rules.state_size)
    guess.chance.key, guess.log.journal = derive(luck, 0), 0
    if rules.secrets:
        redeal(rules, guess, state.actor)
    guess.pondering, guess.part, guess.steps_left = question + 1, 0, limits.MAX_BOT_STEPS
    guess.cells[inputs] = state.actor + 1
    for number in range(limits.MAX_BOT_OPTIONS):
        guess.cells[inputs + 1 + number] = player.options[number]
    run(rules, guess, rules.bots[player.variant])
    if player.prepared:
        effort_at(player.prepared).steps += limits.MAX_BOT_STEPS - guess.steps_left
    options = option_count(rules, state, question)
    answered = not guess.fault and rules.code[guess.place].op == Op.ANSWER
    place = _answered(rules, guess, question) if answered else -1
    if not 0 <= place < options:
        place = below(luck, options)
    slip = SLIP * (guess.fault * limits.MAX_CODE + guess.place) if guess.fault else 0
    return move_of(place, tag_of(rules, state, place)) + slip


@called_from_python
def rewind_to_own_part(rules: PageRules, state: PageState, player: int) -> None:
    """For a view from within `together()`: the position with nothing but what this player did."""
    deeds.replay_parts(rules, state, player)


@called_from_python
def list_options(rules: PageRules, state: PageState, moves: Moves) -> None:
    legal(rules, state, moves)
