"""The eruption, escape and death. Whoever calls these sets off the house rules that wait for them."""

from core.engine.contract.events import tell
from core.engine.machine.cardsets import EMPTY, with_
from core.engine.machine.compiled import compiled, inlined
from core.games.vesuvio.rules.events import Died, Erupted, Escaped, SuitWorked
from core.games.vesuvio.rules.house.facts import points_of, use
from core.games.vesuvio.rules.house.subjects import NOTHING
from core.games.vesuvio.rules.house.words import Num
from core.games.vesuvio.rules.state import BASE_CAMP, Status, Suit, VesuvioRules, VesuvioState


@inlined
def is_lava(rules: VesuvioRules, state: VesuvioState, square: int) -> bool:
    """Lava runs down the trail and every slope at the same rate (V15)."""
    return rules.board[square].depth <= state.lava


@inlined
def erupts(rules: VesuvioRules, state: VesuvioState) -> bool:
    """The volcano erupts the moment that the total passes the threshold (V13)."""
    if state.total <= rules.eruption_threshold or state.eruption_round:
        return False
    state.eruption_round = state.round_number
    tell(state.log, Erupted(state.total))
    return True


@compiled
def escape(rules: VesuvioRules, state: VesuvioState) -> int:
    """Once the volcano has erupted, a player in base camp has escaped (V18). Returns those who just have."""
    seats = EMPTY
    for seat in range(rules.players if state.eruption_round else 0):
        me = state.geologists[seat]
        if me.square == BASE_CAMP and me.status == Status.IN_PLAY:
            me.status, seats = Status.ESCAPED, with_(seats, seat)
            tell(state.log, Escaped(seat, points_of(me)))
    return seats


@compiled
def meet_lava(rules: VesuvioRules, state: VesuvioState, seat: int) -> None:
    """A player whom the lava reaches is dead, unless they have protection that they have not yet used (V16)."""
    me = state.geologists[seat]
    me.suit_turns = use(rules, state, Num.LAVA_TURNS, seat, 0, NOTHING) if me.suit == Suit.UNUSED else 0
    if me.suit_turns:
        me.suit = Suit.WORKING
        tell(state.log, SuitWorked(seat, me.suit_turns))
    else:
        me.status = Status.DEAD
        tell(state.log, Died(seat, me.square))


@inlined
def is_exposed(state: VesuvioState, seat: int) -> bool:
    """In play, and with no lava suit working."""
    me = state.geologists[seat]
    return me.status == Status.IN_PLAY and me.suit != Suit.WORKING


@compiled
def catch(rules: VesuvioRules, state: VesuvioState) -> int:
    """The lava reaches whoever is on it. Returns those players."""
    seats = EMPTY
    for seat in range(rules.players):
        if is_exposed(state, seat) and is_lava(rules, state, state.geologists[seat].square):
            meet_lava(rules, state, seat)
            seats = with_(seats, seat)
    return seats


@inlined
def settle(rules: VesuvioRules, state: VesuvioState) -> None:
    """Whatever follows from where the total, the pawns and the lava have been put."""
    erupts(rules, state)
    escape(rules, state)
    catch(rules, state)
