"""What one player can do to another: Cheer, Hinder and the sieve."""

from core.engine.contract.events import tell
from core.engine.machine.cardsets import holds
from core.engine.machine.compiled import called_from_python, compiled, inlined
from core.games.vesuvio.rules.counts import count_option
from core.games.vesuvio.rules.events import Cheered, Gave, Hindered, Sieved
from core.games.vesuvio.rules.pieces import gain, lose, lose_at_random, pay
from core.games.vesuvio.rules.state import (
    BASE_CAMP,
    Denied,
    Gear,
    Option,
    Phase,
    Spent,
    Status,
    VesuvioRules,
    VesuvioState,
)
from core.games.vesuvio.rules.stones import size

ROPE_SAVES_ONE_IN, BRIGHT_SUIT_ADDS = 3, 1  # AP


@inlined
def may_cheer(rules: VesuvioRules, state: VesuvioState, seat: int) -> bool:
    """Once a turn, and not with gifted AP, you may cheer a player who holds a stone. Neither may be in camp (V11)."""
    me, other = state.geologists[state.actor], state.geologists[seat]
    if not rules.cheer or state.gifted or state.has_cheered or me.denied == Denied.CHEER or seat == state.actor:
        return False
    in_range = me.square == other.square or not rules.cheer_same_square
    on_mountain = me.square != BASE_CAMP and other.square != BASE_CAMP and other.status == Status.IN_PLAY
    return in_range and on_mountain and size(other.stones) > 0


@compiled
def cheer(state: VesuvioState, seat: int) -> None:
    """The cheered player must pick a stone to hand over (V11)."""
    tell(state.log, Cheered(state.actor, seat))
    count_option(state, Option.CHEER)
    state.phase, state.actor, state.has_cheered = Phase.GIVE, seat, True


@compiled
def hand_over(rules: VesuvioRules, state: VesuvioState, stone: int) -> None:
    """The cheerer takes the stone and loses its value in AP. The giver gains as many, to spend at once (V11)."""
    giver, cheerer, value = state.geologists[state.actor], state.geologists[state.turn], rules.worth[stone]
    lose(rules, giver, stone)
    gain(rules, cheerer, stone)
    cost, gift = rules.cheer_cost * value, rules.cheer_gift * value
    if holds(cheerer.gear, Gear.ROPE):
        cost = max(0, cost - value // ROPE_SAVES_ONE_IN)
    if holds(cheerer.gear if rules.cheerer_wears_suit else giver.gear, Gear.BRIGHT_SUIT):
        gift += BRIGHT_SUIT_ADDS
    cheerer.debt += max(0, cost - state.ap)
    pay(state, min(cost, state.ap), Spent.MEDDLING)
    state.phase, state.gifted, state.cheerer_ap, state.ap = Phase.ACT, True, state.ap, gift
    tell(state.log, Gave(state.actor, stone, state.turn, gift, cost))


@inlined
def has_landed_on(rules: VesuvioRules, state: VesuvioState, seat: int) -> bool:
    """Hinder and the sieve must come straight after landing on the other's square, outside base camp (V12)."""
    me, other = state.geologists[state.actor], state.geologists[seat]
    if not (rules.hinder and state.just_arrived) or me.denied == Denied.HINDER or me.square == BASE_CAMP:
        return False
    return seat != state.actor and other.status == Status.IN_PLAY and other.square == me.square


@called_from_python
def hinder_cost(rules: VesuvioRules, state: VesuvioState) -> int:
    return rules.hinder_cost


@called_from_python
def sieve_cost(rules: VesuvioRules, state: VesuvioState) -> int:
    return rules.sieve_cost


@inlined
def may_hinder(rules: VesuvioRules, state: VesuvioState, seat: int) -> bool:
    return has_landed_on(rules, state, seat) and state.ap >= hinder_cost(rules, state)


@inlined
def may_sieve(rules: VesuvioRules, state: VesuvioState, seat: int) -> bool:
    if not has_landed_on(rules, state, seat) or not holds(state.geologists[state.actor].gear, Gear.SIEVE):
        return False
    return state.ap >= sieve_cost(rules, state) and size(state.geologists[seat].stones) > 0


@compiled
def hinder(rules: VesuvioRules, state: VesuvioState, seat: int) -> None:
    """Pay AP to put the other player in debt (V12)."""
    pay(state, hinder_cost(rules, state), Spent.MEDDLING)
    state.geologists[seat].debt += rules.hinder_debt
    count_option(state, Option.HINDER)
    tell(state.log, Hindered(state.actor, seat, rules.hinder_debt))


@compiled
def sieve(rules: VesuvioRules, state: VesuvioState, seat: int) -> None:
    """Instead of hindering, the sieve's holder may pay AP to take one of the other's stones at random (V12)."""
    pay(state, sieve_cost(rules, state), Spent.MEDDLING)
    stone = lose_at_random(rules, state, seat)
    gain(rules, state.geologists[state.actor], stone)
    count_option(state, Option.SIEVE)
    tell(state.log, Sieved(state.actor, seat, stone))
