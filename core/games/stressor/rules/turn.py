"""The rules of Stressor, S1 to S13."""

from math import floor

from core.engine.chance import derive, draw, draw_set, left, shuffle, undrawn
from core.engine.contract.state import NOBODY, OVER, Moves, checkpoint, offer, offer_each, target_of, tell, verb_of
from core.engine.machine.cardsets import count, first, holds, only, rest
from core.engine.machine.compiled import called_from_python, compiled, inlined
from core.engine.machine.records import copy_fields
from core.games.stressor.rules.params import StressorParams
from core.games.stressor.rules.state import Happened, Phase, StressorRules, StressorState, Verb


def build_rules(params: StressorParams) -> StressorRules:
    """S1 and S6: what each card is worth."""
    rules = StressorRules.new()
    copy_fields(rules, params.values)
    rules.full_deck.cards[:52], rules.full_deck.length = range(52), 52
    for card in range(52):
        rank, suit = divmod(card, 4)
        value = params.ace_value if rank == 0 else params.face_value if rank >= 10 else rank + 1
        good = suit < params.good_suits
        rules.good |= good << card
        rules.value[card], rules.worry[card] = value, 0 if good else value
        rules.limit[card] = floor(params.multiplier * value)
        rules.cheapness[card] = (value + (0 if good else 16)) * 256 + card
    return rules


# Dealing


@inlined
def shuffle_key(state: StressorState) -> int:
    return derive(derive(state.chance.key, state.night), state.reshuffles)


@compiled
def reshuffle(state: StressorState) -> None:
    """S10."""
    tell(state.log, Happened.RESHUFFLED, NOBODY, count(state.discards))
    state.reshuffles += 1
    shuffle(state.deck, state.discards, shuffle_key(state))
    state.discards = state.skipped = 0


@inlined
def next_card(state: StressorState) -> int:
    """Each night shuffles all 52 cards and skips the kept ones, so that keeping a card does not reorder the rest."""
    while True:
        if not left(state.deck):
            reshuffle(state)
        card = draw(state.chance, state.deck)
        if not holds(state.skipped, card):
            return card


@inlined
def deal_to(state: StressorState, seat: int, why: int) -> None:
    card = next_card(state)
    state.sleepers[seat].hand |= only(card)
    tell(state.log, why, seat, card)


# Nights and turns


@compiled
def begin_night(rules: StressorRules, state: StressorState) -> None:
    """S2, S11 and S13."""
    state.first_seat = state.night % rules.players if rules.rotate_first_player else 0
    state.turn = state.waiting = state.reshuffles = state.discards = state.skipped = 0
    tell(state.log, Happened.NIGHT, state.first_seat, state.night)
    for seat in range(rules.players):
        sleeper = state.sleepers[seat]
        sleeper.tired, sleeper.asleep = state.night > 0 and not sleeper.asleep, False
        sleeper.hand, sleeper.kept = sleeper.kept, 0
        state.skipped |= sleeper.hand
    state.deck = rules.full_deck
    state.deck.key = shuffle_key(state)
    for seat in range(rules.players):
        for _ in range(rules.starting_hand - count(state.sleepers[seat].hand)):
            card = next_card(state)
            state.sleepers[seat].hand |= only(card)


@inlined
def seat_in_order(rules: StressorRules, state: StressorState, place: int) -> int:
    seat = state.first_seat + place
    return seat if seat < rules.players else seat - rules.players


@compiled
def still_awake(rules: StressorRules, state: StressorState) -> int:
    places = 0
    for place in range(rules.players):
        places |= (not state.sleepers[seat_in_order(rules, state, place)].asleep) << place
    return places


@inlined
def call_next(rules: StressorRules, state: StressorState) -> None:
    state.actor = seat_in_order(rules, state, first(state.waiting))
    state.waiting = rest(state.waiting)


@compiled
def winners(rules: StressorRules, state: StressorState) -> int:
    """S12."""
    best, seats = 0, 0
    for seat in range(rules.players):
        best = max(best, state.race.scores[seat])
    for seat in range(rules.players):
        seats |= (state.race.scores[seat] == best) << seat
    return seats


@compiled
def end_night(rules: StressorRules, state: StressorState) -> None:
    """S11: the sleepless may keep cards, except after the last night."""
    checkpoint(state.race, rules.players)
    state.phase, state.waiting = Phase.CARRY, 0
    for place in range(rules.players):
        seat = seat_in_order(rules, state, place)
        if not state.sleepers[seat].asleep:
            tell(state.log, Happened.SLEEPLESS, seat)
            state.waiting |= (rules.carry_over > 0) << place
    if state.night + 1 == rules.nights:
        state.actor = OVER
        tell(state.log, Happened.WON, NOBODY, winners(rules, state), state.race.scores[first(winners(rules, state))])


@inlined
def deal_turn_card(rules: StressorRules, state: StressorState) -> None:
    """S3."""
    if rules.turn_draw == 1:
        state.phase = Phase.DECIDE
        deal_to(state, state.actor, Happened.DEALT)
    else:
        state.phase = Phase.TAKE
        for _ in range(rules.turn_draw):
            state.offered |= only(next_card(state))
        tell(state.log, Happened.OFFERED, state.actor)


@inlined
def move_on(rules: StressorRules, state: StressorState) -> None:
    """To the next player awake; failing that the next turn; failing that the next night."""
    while not state.waiting:
        if state.phase == Phase.CARRY:
            state.night, state.phase = state.night + 1, Phase.DECIDE
            begin_night(rules, state)
        state.waiting = still_awake(rules, state)
        if state.waiting and state.turn < rules.turns:
            state.turn += 1
            tell(state.log, Happened.TURN, NOBODY, state.turn)
        else:
            end_night(rules, state)
            if state.actor == OVER:
                return
    call_next(rules, state)
    if state.phase != Phase.CARRY:
        deal_turn_card(rules, state)


# An attempt to sleep


@called_from_python
def limit_with(rules: StressorRules, state: StressorState, focus: int) -> int:
    """S6."""
    return rules.limit[focus] + (rules.tired_bonus if state.sleepers[state.actor].tired else 0)


@inlined
def cards_to_play(rules: StressorRules, state: StressorState) -> int:
    """S5: as many as the hand holds."""
    return rules.starting_hand + state.turn - rules.focus_counts


@inlined
def lay_focus(rules: StressorRules, state: StressorState, card: int) -> None:
    """S4."""
    state.sleepers[state.actor].hand &= ~only(card)
    state.phase, state.focus, state.worries = Phase.ATTEMPT, card, 0
    state.limit, state.to_play = limit_with(rules, state, card), cards_to_play(rules, state)
    tell(state.log, Happened.FOCUSED, state.actor, card, state.limit, state.to_play)
    deal_to(state, state.actor, Happened.REPLACED)


@inlined
def clear_attempt(state: StressorState) -> None:
    """S8."""
    state.discards |= state.played | only(state.focus)
    state.played = 0


@inlined
def fall_asleep(rules: StressorRules, state: StressorState) -> None:
    """S9."""
    sleeper, points = state.sleepers[state.actor], rules.turns + 1 - state.turn
    state.discards |= sleeper.hand
    sleeper.hand, sleeper.asleep, sleeper.points[state.night] = 0, True, points
    state.race.scores[state.actor] += points
    tell(state.log, Happened.SLEPT, state.actor, state.worries, state.limit, points)


@inlined
def play_card(rules: StressorRules, state: StressorState, card: int) -> bool:
    """S5 to S7. Says whether the attempt is over."""
    state.sleepers[state.actor].hand &= ~only(card)
    state.played |= only(card)
    state.worries += rules.worry[card]
    state.to_play -= 1
    tell(state.log, Happened.PLAYED, state.actor, card, state.worries, state.limit)
    deal_to(state, state.actor, Happened.REPLACED)
    over_limit = state.worries > state.limit
    if state.to_play and not (rules.bust_ends_attempt and over_limit):
        return False
    if over_limit:
        tell(state.log, Happened.BUST if state.to_play else Happened.FAILED, state.actor, state.worries, state.limit)
    else:
        fall_asleep(rules, state)
    clear_attempt(state)
    return True


# The contract


@compiled
def setup(rules: StressorRules, state: StressorState) -> None:
    begin_night(rules, state)
    move_on(rules, state)


@compiled
def legal(rules: StressorRules, state: StressorState, moves: Moves) -> None:
    hand = state.sleepers[state.actor].hand
    if state.phase == Phase.DECIDE:
        offer_each(moves, Verb.FOCUS, hand & rules.good)
        offer(moves, Verb.WAIT)
    elif state.phase == Phase.ATTEMPT:
        offer_each(moves, Verb.PLAY, hand)
        offer(moves, Verb.ABORT)
    elif state.phase == Phase.TAKE:
        offer_each(moves, Verb.TAKE, state.offered)
    else:
        offer_each(moves, Verb.KEEP, hand)
        offer(moves, Verb.KEEP_NO_MORE)


@compiled
def apply(rules: StressorRules, state: StressorState, move: int) -> None:
    verb, card, seat = verb_of(move), target_of(move), state.actor
    sleeper, done = state.sleepers[seat], True
    if verb == Verb.PLAY:
        done = play_card(rules, state, card)
    elif verb == Verb.FOCUS:
        lay_focus(rules, state, card)
        done = False
    elif verb == Verb.WAIT:
        tell(state.log, Happened.WAITED, seat)
    elif verb == Verb.ABORT:
        tell(state.log, Happened.ABORTED, seat, state.worries, state.limit)
        clear_attempt(state)
    elif verb == Verb.TAKE:
        sleeper.hand |= only(card)
        state.discards |= state.offered & ~only(card)
        state.phase, state.offered, done = Phase.DECIDE, 0, False
        tell(state.log, Happened.TOOK, seat, card)
    elif verb == Verb.KEEP:
        sleeper.hand &= ~only(card)
        sleeper.kept |= only(card)
        tell(state.log, Happened.KEPT, seat, card)
        done = count(sleeper.kept) == rules.carry_over
    else:
        tell(state.log, Happened.KEPT_NONE, seat, count(sleeper.kept))
    if done:
        move_on(rules, state)


@called_from_python
def in_deck(state: StressorState) -> int:
    return undrawn(state.deck) & ~state.skipped


@compiled
def as_many_as(state: StressorState, cards: int) -> int:
    return draw_set(state.chance, state.deck, count(cards))


@compiled
def redeal(rules: StressorRules, state: StressorState, seat: int) -> None:
    """S13: the deck and the other hands are hidden."""
    hidden = in_deck(state) | (state.offered if state.actor != seat else 0)
    for other in range(rules.players):
        if other != seat:
            hidden |= state.sleepers[other].hand | state.sleepers[other].kept
    shuffle(state.deck, hidden, shuffle_key(state))
    state.skipped = 0
    if state.actor != seat:
        state.offered = as_many_as(state, state.offered)
    for other in range(rules.players):
        if other != seat:
            sleeper = state.sleepers[other]
            sleeper.hand, sleeper.kept = as_many_as(state, sleeper.hand), as_many_as(state, sleeper.kept)
