"""Points, and falling asleep."""

from core.engine.contract.state import NOBODY
from core.engine.machine.cardsets import only, with_, without
from core.engine.machine.compiled import inlined
from core.games.stressor.rules.facts import dropping_off, use
from core.games.stressor.rules.state import StressorRules, StressorState
from core.games.stressor.rules.vocabulary import MAX_SCORE, Num


@inlined
def score(state: StressorState, seat: int, points: int) -> int:
    """No score goes below 0 (S12). Says by how much it changed."""
    before = state.race.scores[seat]
    change = min(max(before + points, 0), MAX_SCORE) - before
    state.race.scores[seat] += change
    state.sleepers[seat].points[state.night] += change
    return change


@inlined
def fall_asleep(rules: StressorRules, state: StressorState, seat: int) -> int:
    """A sleeper scores the hour's points and sits out the night (S9). Says what they scored."""
    me, hour = state.sleepers[seat], state.turn - 1
    state.awake, state.dozing_off = without(state.awake, seat), with_(state.dozing_off, seat)
    state.first_asleep = seat if state.first_asleep == NOBODY else state.first_asleep
    me.nights_slept = with_(me.nights_slept, state.night)
    me.nights_slept_on_turn[hour] = with_(me.nights_slept_on_turn[hour], state.night)
    points = use(rules, state, Num.SLEEP_POINTS, seat, rules.points[hour], dropping_off(only(seat)))
    me.sleep_points = score(state, seat, points)
    return me.sleep_points
