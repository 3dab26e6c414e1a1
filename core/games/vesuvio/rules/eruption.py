"""The eruption, the lava and the escape."""

from core.engine.contract.events import tell
from core.engine.machine.cardsets import holds
from core.engine.machine.compiled import called_from_python, compiled, inlined
from core.games.vesuvio.rules.events import CutOff, Died, Erupted, Escaped, LavaAdvanced, SuitSpent, SuitWorked
from core.games.vesuvio.rules.state import BASE_CAMP, Gear, Status, Suit, VesuvioRules, VesuvioState


@inlined
def is_lava(rules: VesuvioRules, state: VesuvioState, square: int) -> bool:
    """Lava runs down the trail and every slope at the same rate (V15)."""
    return rules.board[square].depth <= state.lava


@called_from_python
def lava_speed(rules: VesuvioRules, total: int) -> int:
    """The lava advances by as many squares as the total is over the threshold (V14)."""
    excess = max(0, total - rules.eruption_threshold)
    return min(excess, rules.lava_speed_cap) if rules.lava_speed_cap else excess


@inlined
def escape_if_home(state: VesuvioState, seat: int) -> None:
    """Once the volcano has erupted, a player in base camp has escaped (V18)."""
    me = state.geologists[seat]
    if me.square == BASE_CAMP and state.eruption_round:
        me.status = Status.ESCAPED
        tell(state.log, Escaped(seat, me.points))


@inlined
def erupt_if_due(rules: VesuvioRules, state: VesuvioState) -> None:
    """The volcano erupts the moment that the total passes the threshold (V13)."""
    if state.total > rules.eruption_threshold and not state.eruption_round:
        state.eruption_round = state.round_number
        tell(state.log, Erupted(state.total))
        for seat in range(rules.players):
            escape_if_home(state, seat)


@compiled
def burn(state: VesuvioState, seat: int) -> None:
    """A player whom the lava reaches is dead (V16)."""
    state.geologists[seat].status = Status.DEAD
    tell(state.log, Died(seat, state.geologists[seat].square))


@compiled
def advance_lava(rules: VesuvioRules, state: VesuvioState) -> None:
    """The lava advances, and burns whoever it reaches unless an unused lava suit saves them (V14, V16)."""
    before, speed = state.lava, lava_speed(rules, state.total)
    state.lava += speed
    state.counts.first_speed = state.counts.first_speed or speed
    tell(state.log, LavaAdvanced(speed, state.total))
    for seat in range(rules.players):
        me = state.geologists[seat]
        if me.status != Status.IN_PLAY or me.suit == Suit.WORKING:
            continue
        if not is_lava(rules, state, me.square):
            if before < rules.board[me.square].first_lava_below <= state.lava:
                tell(state.log, CutOff(seat))
        elif holds(me.gear, Gear.LAVA_SUIT) and me.suit == Suit.UNUSED:
            me.suit = Suit.WORKING
            tell(state.log, SuitWorked(seat))
        else:
            burn(state, seat)


@inlined
def wear_out_suit(rules: VesuvioRules, state: VesuvioState, seat: int) -> None:
    """A working lava suit gives out as its wearer's turn ends. A wearer who is still on lava dies (V16)."""
    me = state.geologists[seat]
    if me.suit == Suit.WORKING and me.status == Status.IN_PLAY:
        me.suit = Suit.SPENT
        tell(state.log, SuitSpent(seat))
        if is_lava(rules, state, me.square):
            burn(state, seat)
