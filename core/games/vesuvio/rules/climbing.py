"""Getting about the mountain: steps and slides."""

from core.engine.contract.events import tell
from core.engine.contract.state import NOBODY, target_of
from core.engine.machine.cardsets import EMPTY, only, with_
from core.engine.machine.compiled import compiled, inlined
from core.games.vesuvio.rules.counts import count_option
from core.games.vesuvio.rules.eruption import escape_if_home
from core.games.vesuvio.rules.events import Dropped, Pocketed, Slid, StepLost, Stepped
from core.games.vesuvio.rules.fates import is_lava
from core.games.vesuvio.rules.house.answering import happen, happen_to
from core.games.vesuvio.rules.house.facts import peek, ruled, use
from core.games.vesuvio.rules.house.subjects import NOTHING, about_square, about_step, about_stone
from core.games.vesuvio.rules.house.words import Num, When
from core.games.vesuvio.rules.notation import DIRT, RIFT
from core.games.vesuvio.rules.pieces import is_higher_tier, is_new_summit, lose_at_random, may_enter, pay, put_pawn
from core.games.vesuvio.rules.state import BASE_CAMP, Geologist, Option, Spent, Status, VesuvioRules, VesuvioState
from core.games.vesuvio.rules.stones import add_stone, size


@inlined
def tile_at(rules: VesuvioRules, state: VesuvioState, square: int) -> int:
    """Lava removes a square's tile (V15)."""
    return DIRT if is_lava(rules, state, square) else state.tiles[square]


@inlined
def is_uphill(rules: VesuvioRules, start: int, end: int) -> bool:
    """Of two neighbouring squares."""
    return rules.board[end].rank > rules.board[start].rank


@inlined
def pays_for_rift(rules: VesuvioRules, state: VesuvioState, start: int, end: int) -> bool:
    """A rift is paid for on the step off it, or in the other reading on the step onto it (V8)."""
    return tile_at(rules, state, end if rules.rift_on_entering else start) == RIFT


@inlined
def step_cost(rules: VesuvioRules, state: VesuvioState, start: int, end: int, in_stride: bool, for_real: bool) -> int:
    """A step costs what the trail or slope that it goes onto costs. A rift's cost takes the place of that (V7, V8)."""
    if pays_for_rift(rules, state, start, end):
        kind, cost = Num.RIFT_COST, rules.rift_cost
    elif rules.board[end].on_slope:
        kind, cost = Num.SLOPE_COST, rules.slope_cost
    else:
        kind, cost = Num.TRAIL_COST, rules.trail_cost
    step = about_step(start, is_uphill(rules, start, end), in_stride and kind == Num.SLOPE_COST)
    cost = ruled(rules, state, kind, state.actor, cost, step, for_real)
    return ruled(rules, state, Num.STEP_COST, state.actor, cost, step, for_real)


@inlined
def finds_stride(rules: VesuvioRules, state: VesuvioState, start: int, end: int, in_stride: bool) -> bool:
    """Slope steps in a row go in pairs, for the ice pick's sake. Is this step the first of a pair (V7)?"""
    return rules.board[end].on_slope and not in_stride and not pays_for_rift(rules, state, start, end)


@compiled
def _mark_arrival(rules: VesuvioRules, state: VesuvioState, me: Geologist, peak_before: int) -> None:
    """House rules can answer a meeting, a first visit to a tier, and the summit."""
    square, seat, company = me.square, state.actor, EMPTY
    for other in range(rules.players if square != BASE_CAMP else 0):
        rival = state.geologists[other]
        if other != seat and rival.status == Status.IN_PLAY and rival.square == square:
            company = with_(company, other)
    if company:
        happen_to(rules, state, rules.clauses.listening[When.MEETS.value], only(seat), company, NOTHING)
    if is_higher_tier(rules, square, peak_before):
        happen(rules, state, When.REACHES_TIER, seat, NOBODY, NOTHING)
    if is_new_summit(rules, square, peak_before):
        happen(rules, state, When.REACHES_TOP, seat, NOBODY, NOTHING)


@compiled
def drop_stones(rules: VesuvioRules, state: VesuvioState, me: Geologist) -> None:
    """A slide drops random stones. Big pockets save the first that would drop (V17)."""
    seat = state.actor
    drops = use(rules, state, Num.SLIDE_DROPS, seat, rules.slide_drops, NOTHING) if size(me.stones) else 0
    for _ in range(min(drops, size(me.stones))):
        if me.stones_saved < peek(rules, state, Num.STONES_SAVED, seat, 0, NOTHING):
            use(rules, state, Num.STONES_SAVED, seat, 0, NOTHING)
            me.stones_saved += 1
            tell(state.log, Pocketed(seat))
        elif size(me.stones):
            stone = lose_at_random(rules, state, seat)
            add_stone(state.lost, stone)
            tell(state.log, Dropped(seat, stone))
            happen(rules, state, When.DROPS, seat, NOBODY, about_stone(stone, DIRT))


@inlined
def arrive(rules: VesuvioRules, state: VesuvioState, me: Geologist, square: int, drops: bool) -> None:
    peak_before, state.just_arrived = me.height, True
    put_pawn(rules, state, me, square)
    if drops:
        drop_stones(rules, state, me)
    if square == BASE_CAMP:
        escape_if_home(rules, state)
    if rules.arrivals_matter:
        _mark_arrival(rules, state, me, peak_before)


@inlined
def steps_drop_stones(rules: VesuvioRules, state: VesuvioState) -> bool:
    """In the other reading, a step down onto a slope after the eruption drops stones as a slide does (V17)."""
    return rules.any_descent_drops and state.eruption_round > 0


@inlined
def finish_step(rules: VesuvioRules, state: VesuvioState, me: Geologist) -> None:
    """A step is made once it is paid for, and is lost if its square has meanwhile turned to lava (V6)."""
    square = target_of(me.task)
    if not may_enter(rules, state, me, square):
        me.in_stride = False
        tell(state.log, StepLost(state.actor, square))
        return
    uphill, on_slope = is_uphill(rules, me.square, square), rules.board[square].on_slope
    step = about_step(square, uphill, me.ends_pair)
    tell(state.log, Stepped(state.actor, square, uphill))
    if on_slope:
        count_option(state, Option.SLOPE)
    arrive(rules, state, me, square, on_slope and not uphill and steps_drop_stones(rules, state))
    happen(rules, state, When.STEPS, state.actor, NOBODY, step)


@inlined
def start_step(rules: VesuvioRules, state: VesuvioState, me: Geologist, square: int, in_stride: bool) -> None:
    me.owed = step_cost(rules, state, me.square, square, in_stride, True)
    paired = finds_stride(rules, state, me.square, square, False)
    me.in_stride, me.ends_pair = paired and not in_stride, paired and in_stride


@inlined
def slide_cost(rules: VesuvioRules, state: VesuvioState, start: int, for_real: bool) -> int:
    """A slide is paid for at once (V17)."""
    return ruled(rules, state, Num.SLIDE_COST, state.actor, rules.slide_cost, about_square(start), for_real)


@compiled
def slide_reach(rules: VesuvioRules, state: VesuvioState, start: int, onto: int) -> int:
    """How many squares a slide may go from `start` by way of `onto`, just below it.

    All must be slope squares, and a slide neither starts on a rift nor passes over one (V17).
    """
    me = state.geologists[state.actor]
    most = peek(rules, state, Num.SLIDE_REACH, state.actor, rules.slide_reach, about_square(start))
    for reach in range(most):
        blocked = tile_at(rules, state, start) == RIFT or pays_for_rift(rules, state, start, onto)
        if blocked or not rules.board[onto].on_slope or not may_enter(rules, state, me, onto):
            return reach
        start, onto = onto, rules.board[onto].down
    return most


@compiled
def slide(rules: VesuvioRules, state: VesuvioState, me: Geologist, square: int) -> None:
    """After the eruption a player may slide down a slope, and drops stones on the way (V17)."""
    cost = slide_cost(rules, state, me.square, True)
    use(rules, state, Num.SLIDE_REACH, state.actor, rules.slide_reach, NOTHING)
    pay(state, cost, Spent.SLIDING)
    count_option(state, Option.SLIDE)
    tell(state.log, Slid(state.actor, square))
    arrive(rules, state, me, square, True)
    happen(rules, state, When.SLIDES, state.actor, NOBODY, NOTHING)
