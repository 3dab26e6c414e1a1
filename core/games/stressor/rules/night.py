"""How a night begins and ends, and who goes next."""

from core.engine.contract.events import tell
from core.engine.contract.state import OVER, checkpoint, leaders
from core.engine.machine.cardsets import EMPTY, count, first, first_n, minus, union, with_, without
from core.engine.machine.compiled import compiled, inlined
from core.games.stressor.rules.dealing import deal_to, shuffle_for_the_night
from core.games.stressor.rules.events import Kept, NightBegan, StayedAwake, Won
from core.games.stressor.rules.state import Phase, StressorRules, StressorState


@inlined
def first_in_order(state: StressorState, seats: int) -> int:
    """Players go in seat order, from the night's first player (S3, S13)."""
    return first(minus(seats, first_n(state.first_seat)) or seats)


@compiled
def begin_night(rules: StressorRules, state: StressorState) -> None:
    """Everybody wakes, picks up any cards that they kept, and fills their hand (S2, S11)."""
    tell(state.log, NightBegan(state.night))
    state.phase, state.turn = Phase.DECIDE, 0
    state.first_seat = state.night % rules.players if rules.rotate_first_player else 0
    state.tired, state.awake = state.awake, first_n(rules.players)
    kept = EMPTY
    for seat in range(rules.players):
        sleeper = state.sleepers[seat]
        sleeper.hand, sleeper.kept, kept = sleeper.kept, EMPTY, union(kept, sleeper.kept)
    shuffle_for_the_night(rules, state, kept)
    for seat in range(rules.players):
        for _ in range(rules.starting_hand - count(state.sleepers[seat].hand)):
            deal_to(state, seat)


@compiled
def end_game(rules: StressorRules, state: StressorState) -> None:
    """Most points wins, and a tie is shared (S12)."""
    winners, state.actor = leaders(state.race, rules.players), OVER
    tell(state.log, Won(winners, state.race.scores[first(winners)]))


@compiled
def end_night(rules: StressorRules, state: StressorState) -> None:
    """Players still awake score nothing, but may keep cards unless the game is over (S9, S11)."""
    sleepless = state.awake
    while sleepless:
        seat = first_in_order(state, sleepless)
        tell(state.log, StayedAwake(seat))
        sleepless = without(sleepless, seat)
    checkpoint(state.race, rules.players)
    state.phase, state.waiting = Phase.CARRY, state.awake if rules.carry_over else EMPTY
    if state.night + 1 == rules.nights:
        end_game(rules, state)
    else:
        state.counts.chances_to_keep += count(state.waiting)


@inlined
def keep(rules: StressorRules, state: StressorState, card: int) -> bool:
    """A sleepless player keeps cards from their final hand (S11). Says whether they have all that they may keep."""
    me = state.sleepers[state.actor]
    state.counts.keeps += me.kept == EMPTY
    me.hand, me.kept = without(me.hand, card), with_(me.kept, card)
    tell(state.log, Kept(state.actor, card))
    return count(me.kept) == rules.carry_over
