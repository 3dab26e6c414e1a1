"""The course of a game: rounds, turns and the end."""

from core.engine.chance import derive
from core.engine.contract.events import tell
from core.engine.contract.state import OVER, checkpoint, verb_of
from core.engine.machine.cardsets import EMPTY, only, with_
from core.engine.machine.compiled import compiled, inlined
from core.games.vesuvio.rules.climbing import finish_step
from core.games.vesuvio.rules.counts import count_round
from core.games.vesuvio.rules.eruption import advance_lava, wear_out_suit
from core.games.vesuvio.rules.events import PaidDebt, RoundBegan, Stalled, Unfinished, Won
from core.games.vesuvio.rules.mining import finish_dig
from core.games.vesuvio.rules.pieces import pay
from core.games.vesuvio.rules.state import (
    Geologist,
    Order,
    Phase,
    Spent,
    Status,
    Stream,
    Verb,
    VesuvioRules,
    VesuvioState,
)
from core.games.vesuvio.rules.stones import size

# The end


@inlined
def players_in_play(rules: VesuvioRules, state: VesuvioState) -> int:
    """A player is in play until dead or escaped (V1)."""
    players = 0
    for seat in range(rules.players):
        players += state.geologists[seat].status == Status.IN_PLAY
    return players


@compiled
def winners(rules: VesuvioRules, state: VesuvioState) -> int:
    """Of those who escaped, most points wins, and then fewest stones. A further tie is shared (V19)."""
    seats, most_points, fewest_stones = EMPTY, 0, 0
    for seat in range(rules.players):
        if state.geologists[seat].status != Status.ESCAPED:
            continue
        points, stones = state.race.scores[seat], size(state.geologists[seat].stones)
        if seats == EMPTY or points > most_points or (points == most_points and stones < fewest_stones):
            seats, most_points, fewest_stones = only(seat), points, stones
        elif points == most_points and stones == fewest_stones:
            seats = with_(seats, seat)
    return seats


@inlined
def end_round(rules: VesuvioRules, state: VesuvioState) -> None:
    """The game ends when nobody is in play (V19), or stalls if its last round brings no eruption (V20)."""
    for seat in range(rules.players):
        me = state.geologists[seat]
        state.race.scores[seat] = 0 if me.status == Status.DEAD else me.points
    checkpoint(state.race, rules.players)
    count_round(rules, state)
    if not players_in_play(rules, state):
        state.actor = OVER
        tell(state.log, Won(winners(rules, state)))
    elif not state.eruption_round and state.round_number >= state.last_round:
        state.actor = OVER
        tell(state.log, Stalled(state.total))


# Rounds and turns


@compiled
def lateness(rules: VesuvioRules, state: VesuvioState, seat: int) -> int:
    """Under a house order of play, a seat with a lower number here moves earlier in this round (V5)."""
    me, rounds_played = state.geologists[seat], state.round_number - 1
    if rules.ordering == Order.ROTATING:
        return (seat - rounds_played) % rules.players
    if rules.ordering == Order.BACK_AND_FORTH:
        return -seat if rounds_played % 2 else seat
    if rules.ordering == Order.LAST_PLACE_FIRST:
        return state.race.scores[seat]
    if rules.ordering == Order.LOWEST_FIRST:
        return rules.board[me.square].height
    return derive(derive(derive(state.chance.key, Stream.TURN_ORDER), rounds_played), seat)


@compiled
def put_in_order(rules: VesuvioRules, state: VesuvioState) -> None:
    """Sort the seats by `lateness`. Those that tie stay in seat order."""
    for seat in range(rules.players):
        place = seat
        while place and lateness(rules, state, state.order[place - 1]) > lateness(rules, state, seat):
            state.order[place], place = state.order[place - 1], place - 1
        state.order[place] = seat


@inlined
def next_in_play(rules: VesuvioRules, state: VesuvioState, place: int) -> int:
    """The first place in the round's order, from this one on, whose player is in play; or the round's end."""
    while place < rules.players and state.geologists[state.order[place]].status != Status.IN_PLAY:
        place += 1
    return place


@inlined
def begin_round(rules: VesuvioRules, state: VesuvioState) -> None:
    """A round is one turn for each player in play, in seat order unless a house rule changes it (V5)."""
    state.round_number += 1
    if rules.ordering != Order.SEATS:
        put_in_order(rules, state)
    state.place_in_order = next_in_play(rules, state, 0)
    tell(state.log, RoundBegan(state.round_number, first=state.order[state.place_in_order]))


@inlined
def begin_turn(rules: VesuvioRules, state: VesuvioState) -> None:
    """A turn gives the player their AP, and any debt comes off first (V5)."""
    seat = state.order[state.place_in_order]
    me = state.geologists[seat]
    state.actor = state.turn = seat
    state.has_cheered = state.just_arrived = False
    if me.status != Status.IN_PLAY:  # the lava has just taken them
        return
    state.ap, me.saved = rules.action_points + me.saved, 0
    state.counts.turns += 1
    if rules.pockets_each_turn:
        me.pockets_used = False
    if me.debt:
        paid = min(me.debt, state.ap)
        me.debt -= paid
        pay(state, paid, Spent.MEDDLING)
        tell(state.log, PaidDebt(seat, paid, still_owed=me.debt))


@inlined
def pass_turn(rules: VesuvioRules, state: VesuvioState) -> None:
    """After the eruption, the lava advances before each round, or in the other reading before each turn (V14)."""
    wear_out_suit(rules, state, state.turn)
    state.place_in_order = next_in_play(rules, state, state.place_in_order + 1)
    round_is_over = state.place_in_order == rules.players
    if round_is_over:
        end_round(rules, state)
        if state.actor == OVER:
            return
        begin_round(rules, state)
    if state.eruption_round and (round_is_over or rules.lava_each_turn):
        advance_lava(rules, state)
    begin_turn(rules, state)


@inlined
def pay_for_task(rules: VesuvioRules, state: VesuvioState, me: Geologist) -> None:
    """A climb or dig may cost more AP than are left. Its result comes once the rest is paid (V6)."""
    paid, is_step = min(me.owed, state.ap), verb_of(me.task) == Verb.STEP
    me.owed -= paid
    pay(state, paid, Spent.WALKING if is_step else Spent.DIGGING)
    if me.owed:
        tell(state.log, Unfinished(state.actor, me.task, paid, still_owed=me.owed))
    elif is_step:
        finish_step(rules, state, me)
    else:
        finish_dig(rules, state, me)


@inlined
def run_on(rules: VesuvioRules, state: VesuvioState) -> None:
    """Do all that needs no decision: pay for a task, return to the cheerer after a gift, or pass the turn."""
    while state.phase == Phase.ACT and state.actor != OVER:
        me = state.geologists[state.actor]
        if me.status == Status.IN_PLAY and state.ap:
            if not me.owed:
                return
            pay_for_task(rules, state, me)
        elif state.gifted:
            state.actor, state.ap = state.turn, state.cheerer_ap
            state.gifted = state.just_arrived = False
        else:
            pass_turn(rules, state)
