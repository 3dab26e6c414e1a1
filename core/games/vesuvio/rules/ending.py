"""The end of a round and of the game: standings, scores and the winner."""

from core.engine.contract.events import tell
from core.engine.contract.state import NOBODY, OVER, checkpoint
from core.engine.machine.cardsets import EMPTY, only, with_
from core.engine.machine.compiled import compiled, inlined
from core.games.vesuvio.rules.counts import count_round
from core.games.vesuvio.rules.events import Scored, Stalled, Won
from core.games.vesuvio.rules.house.answering import happen
from core.games.vesuvio.rules.house.facts import use
from core.games.vesuvio.rules.house.subjects import NOTHING, about_stone
from core.games.vesuvio.rules.house.words import Num, When
from core.games.vesuvio.rules.notation import DIRT
from core.games.vesuvio.rules.pieces import note_standings
from core.games.vesuvio.rules.state import Status, VesuvioRules, VesuvioState
from core.games.vesuvio.rules.stones import nth_stone, size

ALL = 100  # per cent


@inlined
def players_in_play(rules: VesuvioRules, state: VesuvioState) -> int:
    """A player is in play until dead or escaped (V1)."""
    players = 0
    for seat in range(rules.players):
        players += state.geologists[seat].status == Status.IN_PLAY
    return players


@compiled
def final_score(rules: VesuvioRules, state: VesuvioState, seat: int) -> int:
    """A player scores what their stones are worth, and the dead score nothing (V16, V19). Clauses can alter both."""
    me = state.geologists[seat]
    share = use(rules, state, Num.DEAD_SHARE, seat, 0, NOTHING) if me.status == Status.DEAD else ALL
    carried = me.stones_worth + me.bonus
    for n in range(size(me.stones) if share and rules.clauses.modifying[Num.STONE_SCORE.value] else 0):
        stone = nth_stone(me.stones, n)
        worth = rules.worth[stone]
        carried += use(rules, state, Num.STONE_SCORE, seat, worth, about_stone(stone, DIRT)) - worth
    score = max(0, carried * share // ALL + me.banked)
    return use(rules, state, Num.SCORE, seat, score, NOTHING) if share or score else 0


@compiled
def winners(rules: VesuvioRules, state: VesuvioState) -> int:
    """Of those who escaped, most points wins, and then fewest stones. A further tie is shared (V19).

    A dead player whom a house rule has left with points can win too.
    """
    seats, most_points, fewest_stones = EMPTY, 0, 0
    for seat in range(rules.players):
        me = state.geologists[seat]
        if me.status != Status.ESCAPED and not me.score:
            continue
        stones = size(me.stones)
        if seats == EMPTY or me.score > most_points or (me.score == most_points and stones < fewest_stones):
            seats, most_points, fewest_stones = only(seat), me.score, stones
        elif me.score == most_points and stones == fewest_stones:
            seats = with_(seats, seat)
    return seats


@compiled
def end_game(rules: VesuvioRules, state: VesuvioState) -> None:
    state.actor = OVER
    happen(rules, state, When.GAME_ENDS, NOBODY, NOBODY, NOTHING)
    for seat in range(rules.players):
        me = state.geologists[seat]
        me.score = final_score(rules, state, seat)
        if me.score != (me.stones_worth if me.status == Status.ESCAPED else 0):
            tell(state.log, Scored(seat, me.score))
    for seat in range(rules.players):
        state.race.scores[seat] = state.geologists[seat].score
    tell(state.log, Won(winners(rules, state)))


@inlined
def end_round(rules: VesuvioRules, state: VesuvioState) -> None:
    """The game ends when nobody is in play (V19), or stalls if its last round brings no eruption (V20)."""
    note_standings(rules, state)
    happen(rules, state, When.ROUND_ENDS, NOBODY, NOBODY, NOTHING)
    count_round(rules, state)
    if not players_in_play(rules, state):
        end_game(rules, state)
    elif not state.eruption_round and state.round_number >= state.last_round:
        state.actor, state.stalled = OVER, True
        tell(state.log, Stalled(state.total))
    checkpoint(state.race, rules.players)
