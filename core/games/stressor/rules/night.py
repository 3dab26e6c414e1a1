"""How a night and its hours begin and end, and who goes next."""

from core.engine.clauses.firing import renew
from core.engine.contract.events import tell
from core.engine.contract.state import NOBODY, OVER, checkpoint, leaders
from core.engine.machine.cardsets import EMPTY, count, first, first_n, minus, union, with_, without
from core.engine.machine.compiled import compiled, inlined
from core.games.stressor.rules.cards import NO_CARD
from core.games.stressor.rules.dealing import deal_to, fill_market, shuffle_for_the_night
from core.games.stressor.rules.effects import happen, happen_to
from core.games.stressor.rules.events import HourStruck, Kept, KeptNoMore, NightBegan, StayedAwake, Won
from core.games.stressor.rules.facts import use
from core.games.stressor.rules.state import Phase, StressorRules, StressorState
from core.games.stressor.rules.vocabulary import Num, Span, When


@inlined
def first_in_order(state: StressorState, seats: int) -> int:
    """Players go in seat order, from the night's first player (S3, S13)."""
    return first(minus(seats, first_n(state.first_seat)) or seats)


@inlined
def call_next(state: StressorState) -> None:
    state.actor = first_in_order(state, state.waiting)
    state.waiting = without(state.waiting, state.actor)


@compiled
def begin_night(rules: StressorRules, state: StressorState) -> None:
    """Everybody wakes, picks up any cards that they kept, and fills their hand (S2, S11)."""
    tell(state.log, NightBegan(state.night))
    state.phase, state.turn, state.first_asleep = Phase.NEXT_TURN, 0, NOBODY
    state.first_seat = state.night % rules.players if rules.rotate_first_player else 0
    state.tired, state.awake = state.awake, first_n(rules.players)
    kept = EMPTY
    for seat in range(rules.players):
        me = state.sleepers[seat]
        me.hand, me.kept, me.setbacks, kept = me.kept, EMPTY, 0, union(kept, me.kept)
        renew(rules.clauses, state.firings, seat, Span.NIGHT)
    shuffle_for_the_night(rules, state, kept)
    for seat in range(rules.players):
        size = use(rules, state, Num.STARTING_HAND, seat, rules.starting_hand, NO_CARD)
        for _ in range(size - count(state.sleepers[seat].hand)):
            deal_to(state, seat)
    if rules.market:
        fill_market(rules, state)
    happen(rules, state, When.NIGHT_STARTS, NOBODY, NOBODY, NO_CARD)


@inlined
def begin_hour(rules: StressorRules, state: StressorState) -> None:
    """At each hour, every player still awake has a turn (S2, S3)."""
    state.turn, state.waiting = state.turn + 1, state.awake
    tell(state.log, HourStruck(state.turn))
    happen(rules, state, When.HOUR_STRIKES, NOBODY, NOBODY, NO_CARD)


@compiled
def end_night(rules: StressorRules, state: StressorState) -> None:
    """Players still awake at 6 am score nothing (S9)."""
    state.phase, sleepless = Phase.DAWN, state.awake
    for seat in range(rules.players):
        state.sleepers[seat].limit_shift = 0
    while sleepless:
        seat = first_in_order(state, sleepless)
        tell(state.log, StayedAwake(seat))
        sleepless = without(sleepless, seat)
    happen_to(rules, state, rules.clauses.listening[When.STAYS_AWAKE.value], state.awake, EMPTY, NO_CARD)
    happen(rules, state, When.NIGHT_ENDS, NOBODY, NOBODY, NO_CARD)


@compiled
def dawn(rules: StressorRules, state: StressorState) -> None:
    """After the last night, most points wins and a tie is shared (S12). After any other, cards may be kept (S11)."""
    if state.night < state.last_night:
        checkpoint(state.race, rules.players)
        state.phase, state.waiting = Phase.NEXT_KEEPER, state.awake
        return
    state.phase, state.actor = Phase.CARRY, OVER
    happen(rules, state, When.GAME_ENDS, NOBODY, NOBODY, NO_CARD)
    checkpoint(state.race, rules.players)
    winners = leaders(state.race, rules.players)
    tell(state.log, Won(winners, state.race.scores[first(winners)]))


@inlined
def next_keeper(rules: StressorRules, state: StressorState) -> None:
    """Each sleepless player chooses in turn, and then the next night begins (S11)."""
    if state.waiting:
        call_next(state)
        state.may_keep = use(rules, state, Num.CARDS_KEPT, state.actor, rules.carry_over, NO_CARD)
        if state.may_keep and state.sleepers[state.actor].hand:
            state.phase = Phase.CARRY
            state.counts.chances_to_keep += 1
    else:
        state.night += 1
        begin_night(rules, state)


@inlined
def keep(state: StressorState, card: int) -> None:
    """A sleepless player keeps cards from their final hand (S11)."""
    me = state.sleepers[state.actor]
    state.counts.keeps += me.kept == EMPTY
    me.hand, me.kept = without(me.hand, card), with_(me.kept, card)
    tell(state.log, Kept(state.actor, card))
    if count(me.kept) == state.may_keep or not me.hand:
        state.phase = Phase.NEXT_KEEPER


@inlined
def keep_no_more(state: StressorState) -> None:
    tell(state.log, KeptNoMore(state.actor, count(state.sleepers[state.actor].kept)))
    state.phase = Phase.NEXT_KEEPER
