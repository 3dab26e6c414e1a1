"""Keeping count for the metrics. The rules call these as things happen, and nothing here affects play."""

from math import ceil

from core.engine.chance import left
from core.engine.machine.cardsets import with_
from core.engine.machine.compiled import compiled, inlined
from core.games.vesuvio.rules.notation import MAX_STONES, MAX_WORTH
from core.games.vesuvio.rules.state import SQUARES_IN_SET, Geologist, VesuvioRules, VesuvioState
from core.games.vesuvio.rules.stones import TIER_COUNT, stone_at, tier_of

# A stand-off lasts at least this many rounds, and long enough for each player to get this many AP.
STANDOFF_ROUNDS, STANDOFF_AP = 5, 20


@inlined
def count_visit(state: VesuvioState, me: Geologist, square: int, is_new_peak: bool) -> None:
    counts, (part, place) = state.counts, divmod(square, SQUARES_IN_SET)
    counts.visited[part] = with_(counts.visited[part], place)
    if is_new_peak:
        me.latest_progress = state.round_number


@inlined
def count_stone(rules: VesuvioRules, state: VesuvioState, me: Geologist, stone: int, mine: int) -> None:
    """A stone is kept, and is about to go on the total."""
    state.counts.stones_to_erupt += state.total <= rules.eruption_threshold
    state.counts.kept_by_tier[tier_of(stone)] += 1
    state.counts.kept_by_mine[mine] += 1
    me.latest_progress = state.round_number


@inlined
def count_option(state: VesuvioState, option: int) -> None:
    state.counts.options_used = with_(state.counts.options_used, option)


@inlined
def count_choice(state: VesuvioState) -> None:
    """The actor had more than one move to choose from, so the turn is not a forced one."""
    counts = state.counts
    if not state.gifted:
        counts.free_turns += counts.latest_free_turn != counts.turns
        counts.latest_free_turn = counts.turns


@compiled
def _most_to_dig(rules: VesuvioRules, state: VesuvioState, tier: int) -> int:
    """The most that this tier's mines could still add to the total."""
    pile, stones, most = state.piles[tier], 0, 0
    for square in range(rules.square_count):
        if rules.board[square].tier == tier:
            digs = rules.mine_uses - state.digs[square] if rules.mine_uses else MAX_STONES
            stones += digs * rules.mines[state.tiles[square]].stones
    if rules.counts_stones:
        return min(stones, left(pile))
    for worth in range(MAX_WORTH, 0, -1):
        for place in range(pile.taken, pile.length):
            if stones and rules.worth[stone_at(tier, pile.cards[place])] == worth:
                stones, most = stones - 1, most + worth
    return most


@inlined
def count_round(rules: VesuvioRules, state: VesuvioState) -> None:
    """Note a stand-off: round after round with no digging and no climbing, although digging could end the wait."""
    quiet = state.round_number
    for seat in range(rules.players):
        quiet = min(quiet, state.round_number - state.geologists[seat].latest_progress)
    if quiet < STANDOFF_ROUNDS or state.eruption_round:
        return
    if quiet == max(STANDOFF_ROUNDS, ceil(STANDOFF_AP / rules.action_points)):
        most = state.total
        for tier in range(TIER_COUNT):
            most += _most_to_dig(rules, state, tier)
        state.counts.standoff = state.counts.standoff or most > rules.eruption_threshold
