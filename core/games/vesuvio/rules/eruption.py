"""The course of the eruption: its start, the lava's advance, and the lava suit."""

from core.engine.contract.events import tell
from core.engine.contract.state import NOBODY
from core.engine.machine.cardsets import EMPTY, only, with_
from core.engine.machine.compiled import called_from_python, compiled, inlined
from core.games.vesuvio.rules.events import CutOff, LavaAdvanced, SuitSpent
from core.games.vesuvio.rules.fates import erupts, escape, is_exposed, is_lava, meet_lava
from core.games.vesuvio.rules.house.answering import follow_fates, happen
from core.games.vesuvio.rules.house.facts import ruled
from core.games.vesuvio.rules.house.subjects import NOTHING
from core.games.vesuvio.rules.house.words import Num, When
from core.games.vesuvio.rules.state import Suit, VesuvioRules, VesuvioState


@inlined
def speed_at(rules: VesuvioRules, state: VesuvioState, total: int, for_real: bool) -> int:
    """The lava advances by as many squares as the total is over the threshold, and by at least one (V14)."""
    speed = ruled(rules, state, Num.LAVA_SPEED, NOBODY, max(1, total - rules.eruption_threshold), NOTHING, for_real)
    return min(speed, rules.lava_speed_cap) if rules.lava_speed_cap else speed


@called_from_python
def lava_speed(rules: VesuvioRules, state: VesuvioState, total: int) -> int:
    """The advance to expect at this total."""
    return speed_at(rules, state, total, False)


@inlined
def escape_if_home(rules: VesuvioRules, state: VesuvioState) -> None:
    follow_fates(rules, state, escape(rules, state))


@inlined
def erupt_if_due(rules: VesuvioRules, state: VesuvioState) -> None:
    """If the actor's stones have set it off, anybody in base camp escapes at once (V13, V18)."""
    if erupts(rules, state):
        escape_if_home(rules, state)
        happen(rules, state, When.SETS_IT_OFF, state.actor, NOBODY, NOTHING)
        happen(rules, state, When.ERUPTS, NOBODY, NOBODY, NOTHING)


@compiled
def advance_lava(rules: VesuvioRules, state: VesuvioState) -> None:
    """The lava advances. It may reach a player, or run down a slope and cut the trail below them (V14 to V16)."""
    before, speed, reached = state.lava, speed_at(rules, state, state.total, True), EMPTY
    state.lava += speed
    state.counts.first_speed = state.counts.first_speed or speed
    tell(state.log, LavaAdvanced(speed, state.total))
    for seat in range(rules.players):
        if not is_exposed(state, seat):
            continue
        square = state.geologists[seat].square
        if is_lava(rules, state, square):
            meet_lava(rules, state, seat)
            reached = with_(reached, seat)
        elif before < rules.board[square].first_lava_below <= state.lava:
            tell(state.log, CutOff(seat))
    follow_fates(rules, state, reached)
    happen(rules, state, When.LAVA_ADVANCES, NOBODY, NOBODY, NOTHING)


@compiled
def wear_out_suit(rules: VesuvioRules, state: VesuvioState, seat: int) -> None:
    """A working lava suit gives out as its wearer's turn ends. A wearer who is still on lava dies (V16)."""
    me = state.geologists[seat]
    me.suit_turns -= 1
    if not me.suit_turns:
        me.suit = Suit.SPENT
        tell(state.log, SuitSpent(seat))
        if is_lava(rules, state, me.square):
            meet_lava(rules, state, seat)
            follow_fates(rules, state, only(seat))
