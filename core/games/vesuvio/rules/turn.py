"""The course of a game: rounds and turns."""

from core.engine.chance import derive
from core.engine.clauses.firing import renew
from core.engine.contract.events import tell
from core.engine.contract.state import NOBODY, OVER, verb_of
from core.engine.machine.compiled import compiled, inlined
from core.games.vesuvio.rules.climbing import finish_step
from core.games.vesuvio.rules.ending import end_round
from core.games.vesuvio.rules.eruption import advance_lava, wear_out_suit
from core.games.vesuvio.rules.events import PaidDebt, RoundBegan, Unfinished
from core.games.vesuvio.rules.house.answering import happen
from core.games.vesuvio.rules.house.facts import use
from core.games.vesuvio.rules.house.subjects import NOTHING, about_ap, about_debt
from core.games.vesuvio.rules.house.words import ROUND, TURN, Num, When
from core.games.vesuvio.rules.mining import finish_dig
from core.games.vesuvio.rules.pieces import pay
from core.games.vesuvio.rules.state import (
    Geologist,
    Order,
    Phase,
    Spent,
    Status,
    Stream,
    Suit,
    Verb,
    VesuvioRules,
    VesuvioState,
)


@compiled
def lateness(rules: VesuvioRules, state: VesuvioState, seat: int) -> int:
    """A seat with a lower number here moves earlier in this round (V5)."""
    me, rounds_played = state.geologists[seat], state.round_number - 1
    if rules.ordering == Order.ROTATING:
        return (seat - rounds_played) % rules.players
    if rules.ordering == Order.BACK_AND_FORTH:
        return -seat if rounds_played % 2 else seat
    if rules.ordering == Order.LAST_PLACE_FIRST:
        return state.race.scores[seat]
    if rules.ordering == Order.LOWEST_FIRST:
        return rules.board[me.square].height
    if rules.ordering == Order.RANDOM:
        return derive(derive(derive(state.chance.key, Stream.TURN_ORDER), rounds_played), seat)
    return seat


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
    if rules.ordering != Order.SEATS:
        put_in_order(rules, state)
    place = next_in_play(rules, state, 0)
    state.place_in_order = place if place < rules.players else 0
    tell(state.log, RoundBegan(state.round_number, first=state.order[state.place_in_order]))
    for seat in range(rules.players):
        renew(rules.clauses, state.firings, seat, ROUND)
    happen(rules, state, When.ROUND_STARTS, NOBODY, NOBODY, NOTHING)


@inlined
def begin_turn(rules: VesuvioRules, state: VesuvioState) -> None:
    """A turn gives the player their AP, and any debt comes off first (V5)."""
    seat = state.order[state.place_in_order]
    me = state.geologists[seat]
    state.actor = state.turn = seat
    state.has_cheered = state.just_arrived = False
    state.ap_unspent = 0
    if me.status != Status.IN_PLAY:  # the lava has just taken them
        return
    renew(rules.clauses, state.firings, seat, TURN)
    me.ap_gained = me.digs = 0
    if rules.pockets_each_turn:
        me.stones_saved = 0
    state.ap = use(rules, state, Num.ACTION_POINTS, seat, rules.action_points, NOTHING) + me.saved
    me.saved, state.turn_is_on = 0, True
    state.counts.turns += 1
    paid = min(me.debt, state.ap)
    if me.debt:
        me.debt -= paid
        pay(state, paid, Spent.MEDDLING)
        tell(state.log, PaidDebt(seat, paid, still_owed=me.debt))
    happen(rules, state, When.TURN_STARTS, seat, NOBODY, about_debt(paid))


@inlined
def end_turn(rules: VesuvioRules, state: VesuvioState) -> None:
    me, state.ap, state.turn_is_on = state.geologists[state.turn], 0, False
    if me.status == Status.IN_PLAY:
        happen(rules, state, When.TURN_ENDS, state.turn, NOBODY, about_ap(state.ap_unspent))
    if me.suit == Suit.WORKING and me.status == Status.IN_PLAY:
        wear_out_suit(rules, state, state.turn)


@inlined
def pass_turn(rules: VesuvioRules, state: VesuvioState) -> None:
    """After the eruption, the lava advances before each round, or in the other reading before each turn (V14)."""
    end_turn(rules, state)
    state.place_in_order = next_in_play(rules, state, state.place_in_order + 1)
    round_is_over = state.place_in_order == rules.players
    if round_is_over:
        end_round(rules, state)
        if state.actor == OVER:
            return
        state.round_number += 1
        begin_round(rules, state)
    is_later_round = round_is_over and state.eruption_round < state.round_number
    if state.eruption_round and (is_later_round or rules.lava_each_turn):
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
