"""What one player can do to another: Cheer, Hinder and the sieve."""

from core.engine.contract.events import tell
from core.engine.machine.compiled import compiled, inlined
from core.games.vesuvio.rules.counts import count_option
from core.games.vesuvio.rules.events import Cheered, Gave, Hindered, Sieved
from core.games.vesuvio.rules.house.answering import happen
from core.games.vesuvio.rules.house.facts import peek, ruled, use
from core.games.vesuvio.rules.house.subjects import NOTHING, about_stone
from core.games.vesuvio.rules.house.words import Num, When
from core.games.vesuvio.rules.notation import DIRT
from core.games.vesuvio.rules.pieces import gain, lose, lose_at_random, pay
from core.games.vesuvio.rules.state import (
    BASE_CAMP,
    Denied,
    Option,
    Phase,
    Spent,
    Status,
    VesuvioRules,
    VesuvioState,
)
from core.games.vesuvio.rules.stones import size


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
    subject, wearer = about_stone(stone, DIRT), state.turn if rules.cheerer_wears_suit else state.actor
    cost = use(rules, state, Num.CHEER_COST, state.turn, rules.cheer_cost * value, subject)
    gift = use(rules, state, Num.CHEER_GIFT, state.actor, rules.cheer_gift * value, subject)
    gift += use(rules, state, Num.CHEER_BONUS, wearer, 0, NOTHING)
    cheerer.debt += max(0, cost - state.ap)
    pay(state, min(cost, state.ap), Spent.MEDDLING)
    state.phase, state.gifted, state.cheerer_ap, state.ap = Phase.ACT, True, state.ap, gift
    tell(state.log, Gave(state.actor, stone, state.turn, gift, cost))
    happen(rules, state, When.CHEERS, state.turn, state.actor, subject)
    happen(rules, state, When.IS_CHEERED, state.actor, state.turn, subject)


@inlined
def has_landed_on(rules: VesuvioRules, state: VesuvioState, seat: int) -> bool:
    """Hinder and the sieve must come straight after landing on the other's square, outside base camp (V12)."""
    me, other = state.geologists[state.actor], state.geologists[seat]
    if not (rules.hinder and state.just_arrived) or me.denied == Denied.HINDER or me.square == BASE_CAMP:
        return False
    return seat != state.actor and other.status == Status.IN_PLAY and other.square == me.square


@inlined
def hinder_cost(rules: VesuvioRules, state: VesuvioState, for_real: bool) -> int:
    return ruled(rules, state, Num.HINDER_COST, state.actor, rules.hinder_cost, NOTHING, for_real)


@inlined
def sieve_cost(rules: VesuvioRules, state: VesuvioState, for_real: bool) -> int:
    return ruled(rules, state, Num.SIEVE_COST, state.actor, rules.sieve_cost, NOTHING, for_real)


@inlined
def may_hinder(rules: VesuvioRules, state: VesuvioState, seat: int) -> bool:
    return has_landed_on(rules, state, seat) and state.ap >= hinder_cost(rules, state, False)


@inlined
def may_sieve(rules: VesuvioRules, state: VesuvioState, seat: int) -> bool:
    if not has_landed_on(rules, state, seat) or not peek(rules, state, Num.SIEVE_STONES, state.actor, 0, NOTHING):
        return False
    return state.ap >= sieve_cost(rules, state, False) and size(state.geologists[seat].stones) > 0


@compiled
def hinder(rules: VesuvioRules, state: VesuvioState, seat: int) -> None:
    """Pay AP to put the other player in debt (V12)."""
    pay(state, hinder_cost(rules, state, True), Spent.MEDDLING)
    debt = use(rules, state, Num.HINDER_DEBT, state.actor, rules.hinder_debt, NOTHING)
    debt = use(rules, state, Num.HINDER_SUFFERED, seat, debt, NOTHING)
    state.geologists[seat].debt += debt
    count_option(state, Option.HINDER)
    tell(state.log, Hindered(state.actor, seat, debt))
    happen(rules, state, When.HINDERS, state.actor, seat, NOTHING)
    happen(rules, state, When.IS_HINDERED, seat, state.actor, NOTHING)


@compiled
def sieve(rules: VesuvioRules, state: VesuvioState, seat: int) -> None:
    """Instead of hindering, the sieve's holder may pay AP to take one of the other's stones at random (V12)."""
    stones = use(rules, state, Num.SIEVE_STONES, state.actor, 0, NOTHING)
    pay(state, sieve_cost(rules, state, True), Spent.MEDDLING)
    count_option(state, Option.SIEVE)
    for _ in range(stones):
        if size(state.geologists[seat].stones):
            stone = lose_at_random(rules, state, seat)
            gain(rules, state.geologists[state.actor], stone)
            tell(state.log, Sieved(state.actor, seat, stone))
            happen(rules, state, When.SIEVES, state.actor, seat, about_stone(stone, DIRT))
