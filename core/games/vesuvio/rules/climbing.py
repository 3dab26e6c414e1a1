"""Getting about the mountain: steps and slides."""

from core.engine.contract.events import tell
from core.engine.contract.state import target_of
from core.engine.machine.cardsets import holds
from core.engine.machine.compiled import called_from_python, compiled, inlined
from core.games.vesuvio.rules.counts import count_option, count_visit
from core.games.vesuvio.rules.eruption import escape_if_home, is_lava
from core.games.vesuvio.rules.events import Dropped, Pocketed, Slid, StepLost, Stepped
from core.games.vesuvio.rules.notation import DIRT, RIFT
from core.games.vesuvio.rules.pieces import lose_at_random, pay
from core.games.vesuvio.rules.state import Denied, Gear, Geologist, Option, Spent, Suit, VesuvioRules, VesuvioState
from core.games.vesuvio.rules.stones import RED, add_stone, size

POLE_SAVES = ICE_PICK_SAVES = 1  # AP


@inlined
def tile_at(rules: VesuvioRules, state: VesuvioState, square: int) -> int:
    """Lava removes a square's tile (V15)."""
    return DIRT if is_lava(rules, state, square) else state.tiles[square]


@inlined
def is_uphill(rules: VesuvioRules, start: int, end: int) -> bool:
    """Of two neighbouring squares."""
    return rules.board[end].rank > rules.board[start].rank


@inlined
def is_denied(rules: VesuvioRules, me: Geologist, square: int) -> bool:
    """A handicap can bar a seat from the slopes or from the red tier (V5)."""
    place = rules.board[square]
    return (me.denied == Denied.SLOPES and place.on_slope) or (me.denied == Denied.RED and place.tier == RED)


@called_from_python
def may_enter(rules: VesuvioRules, state: VesuvioState, me: Geologist, square: int) -> bool:
    """Nobody steps onto lava, unless their lava suit is working (V15, V16)."""
    return (not is_lava(rules, state, square) or me.suit == Suit.WORKING) and not is_denied(rules, me, square)


@inlined
def pays_for_rift(rules: VesuvioRules, state: VesuvioState, start: int, end: int) -> bool:
    """A rift is paid for on the step off it, or in the other reading on the step onto it (V8)."""
    return tile_at(rules, state, end if rules.rift_on_entering else start) == RIFT


@called_from_python
def step_cost(rules: VesuvioRules, state: VesuvioState, start: int, end: int, in_stride: bool) -> int:
    """A step costs what the trail or slope that it goes onto costs. A rift's cost takes the place of that (V7, V8)."""
    me = state.geologists[state.actor]
    if pays_for_rift(rules, state, start, end):
        return rules.rift_cost - POLE_SAVES * holds(me.gear, Gear.POLE)
    if rules.board[end].on_slope:
        return max(1, rules.slope_cost - ICE_PICK_SAVES * (in_stride and holds(me.gear, Gear.ICE_PICK)))
    return rules.trail_cost


@inlined
def finds_stride(rules: VesuvioRules, state: VesuvioState, start: int, end: int, in_stride: bool) -> bool:
    """Slope steps in a row go in pairs, for the ice pick's sake. Is this step the first of a pair (V7)?"""
    return rules.board[end].on_slope and not in_stride and not pays_for_rift(rules, state, start, end)


@inlined
def arrive(rules: VesuvioRules, state: VesuvioState, me: Geologist, square: int) -> None:
    me.square, state.just_arrived = square, True
    count_visit(rules, state, me)
    escape_if_home(state, state.actor)


@compiled
def drop_stones(rules: VesuvioRules, state: VesuvioState, me: Geologist) -> None:
    """A slide drops random stones. Big pockets save the first that would drop (V17)."""
    for _ in range(min(rules.slide_drops, size(me.stones))):
        if holds(me.gear, Gear.BIG_POCKETS) and not me.pockets_used:
            me.pockets_used = True
            tell(state.log, Pocketed(state.actor))
        else:
            stone = lose_at_random(rules, state, state.actor)
            add_stone(state.lost, stone)
            tell(state.log, Dropped(state.actor, stone))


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
    uphill = is_uphill(rules, me.square, square)
    tell(state.log, Stepped(state.actor, square, uphill))
    if rules.board[square].on_slope:
        count_option(state, Option.SLOPE)
        if steps_drop_stones(rules, state) and not uphill:
            drop_stones(rules, state, me)
    arrive(rules, state, me, square)


@called_from_python
def slide_cost(rules: VesuvioRules, state: VesuvioState, start: int) -> int:
    """A slide is paid for at once (V17)."""
    return rules.slide_cost


@compiled
def slide_reach(rules: VesuvioRules, state: VesuvioState, start: int, onto: int) -> int:
    """How many squares a slide may go from `start` by way of `onto`, just below it.

    All must be slope squares, and a slide neither starts on a rift nor passes over one (V17).
    """
    me = state.geologists[state.actor]
    for reach in range(rules.slide_reach):
        blocked = tile_at(rules, state, start) == RIFT or pays_for_rift(rules, state, start, onto)
        if blocked or not rules.board[onto].on_slope or not may_enter(rules, state, me, onto):
            return reach
        start, onto = onto, rules.board[onto].down
    return rules.slide_reach


@compiled
def slide(rules: VesuvioRules, state: VesuvioState, me: Geologist, square: int) -> None:
    """After the eruption a player may slide down a slope, and drops stones on the way (V17)."""
    pay(state, slide_cost(rules, state, me.square), Spent.SLIDING)
    count_option(state, Option.SLIDE)
    tell(state.log, Slid(state.actor, square))
    drop_stones(rules, state, me)
    arrive(rules, state, me, square)
