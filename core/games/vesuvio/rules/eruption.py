"""The eruption and the lava: V13 to V16, and V18."""

from core.engine.contract.state import NOBODY, tell
from core.engine.machine.cardsets import holds
from core.engine.machine.compiled import compiled, inlined
from core.games.vesuvio.rules.state import BASE_CAMP, Gear, Happened, Status, Suit, VesuvioRules, VesuvioState


@inlined
def is_lava(rules: VesuvioRules, state: VesuvioState, square: int) -> bool:
    """V15."""
    return rules.board[square].depth <= state.lava


@inlined
def capped(rules: VesuvioRules, speed: int) -> int:
    return min(speed, rules.lava_speed_cap) if rules.lava_speed_cap else speed


@inlined
def lava_speed(rules: VesuvioRules, state: VesuvioState) -> int:
    """V14."""
    return capped(rules, state.total - rules.eruption_threshold)


@inlined
def escape_if_home(state: VesuvioState, seat: int) -> None:
    """V18."""
    me = state.geologists[seat]
    if me.square == BASE_CAMP and state.eruption_round:
        me.status = Status.ESCAPED
        tell(state.log, Happened.ESCAPED, seat, me.points)


@compiled
def add_to_total(rules: VesuvioRules, state: VesuvioState, amount: int) -> None:
    """V13."""
    state.total += amount
    if state.total > rules.eruption_threshold and not state.eruption_round:
        state.eruption_round = state.round_number
        tell(state.log, Happened.ERUPTED, NOBODY, state.total)
        for seat in range(rules.players):
            escape_if_home(state, seat)


@compiled
def burn(state: VesuvioState, seat: int) -> None:
    state.geologists[seat].status = Status.DEAD
    tell(state.log, Happened.DIED, seat, state.geologists[seat].square)


@compiled
def advance_lava(rules: VesuvioRules, state: VesuvioState) -> None:
    """V14 to V16."""
    speed = lava_speed(rules, state)
    state.lava, state.first_speed = state.lava + speed, state.first_speed or speed
    tell(state.log, Happened.LAVA, NOBODY, speed, state.total)
    for seat in range(rules.players):
        me = state.geologists[seat]
        if me.status != Status.IN_PLAY or me.suit == Suit.WORKING:
            continue
        if not is_lava(rules, state, me.square):
            if state.lava - speed < rules.board[me.square].first_lava_below <= state.lava:
                tell(state.log, Happened.CUT_OFF, seat)
        elif holds(me.gear, Gear.LAVA_SUIT) and me.suit == Suit.UNUSED:
            me.suit = Suit.WORKING
            tell(state.log, Happened.SUIT_WORKED, seat)
        else:
            burn(state, seat)


@compiled
def wear_out_suit(rules: VesuvioRules, state: VesuvioState, seat: int) -> None:
    """V16, at the end of the wearer's own turn."""
    me = state.geologists[seat]
    if me.suit == Suit.WORKING and me.status == Status.IN_PLAY:
        me.suit = Suit.SPENT
        tell(state.log, Happened.SUIT_SPENT, seat)
        if is_lava(rules, state, me.square):
            burn(state, seat)
