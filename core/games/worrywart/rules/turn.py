"""The rules of Worrywart, W1 to W11. People tell the story; the rules only deal, pace and remember."""

from core.engine.chance import add, derive, draw, left, rekey, shuffle, start_pile
from core.engine.contract.events import tell
from core.engine.contract.state import OVER, Moves, offer, offer_each, target_of, verb_of
from core.engine.machine.cardsets import first_n, holds, with_, without
from core.engine.machine.compiled import compiled, inlined
from core.games.worrywart.rules.events import (
    DealtSuit,
    EndedHappily,
    Flipped,
    LastCard,
    LongDrought,
    Reopened,
    Reshuffled,
    Settled,
    ShownMercy,
    Stopped,
    Tied,
)
from core.games.worrywart.rules.state import (
    HEARTS,
    LONG_DROUGHT,
    MAX_TURNS,
    NO_CARD,
    Verb,
    WorrywartRules,
    WorrywartState,
    card_of,
    earlier_of,
    later_of,
    pair_of,
    rank_of,
    suit_of,
)


@compiled
def shuffle_deck(rules: WorrywartRules, state: WorrywartState) -> None:
    """The deck has one suit for each player, and is always shuffled whole (W3, W7, W8)."""
    state.decks += 1
    start_pile(state.deck, derive(state.chance.key, state.decks))
    for suit in range(rules.players):
        for rank in range(rules.protagonist_cards if suit == HEARTS else rules.villain_cards):
            add(state.deck, card_of(suit, rank))


@compiled
def setup(rules: WorrywartRules, state: WorrywartState) -> None:
    """Each player gets a suit at random, and each Villain opens a Worry (W1, W2)."""
    shuffle(state.deck, first_n(rules.players), derive(state.chance.key, 0))
    for seat in range(rules.players):
        suit = draw(state.chance, state.deck)
        state.seat_of[suit] = seat
        tell(state.log, DealtSuit(seat, suit))
    for worry in range(rules.villains):
        state.thread_of[worry] = worry
    state.open, state.card, state.agreed = first_n(rules.villains), NO_CARD, True
    state.actor = state.seat_of[HEARTS]
    shuffle_deck(rules, state)


@inlined
def silence(state: WorrywartState, suit: int) -> int:
    """Turns since this suit's player last narrated. The Protagonist's silence is a *drought*."""
    return state.turns - state.speakers[suit].last_turn


@inlined
def give_turn(rules: WorrywartRules, state: WorrywartState, suit: int) -> None:
    """Make this suit's player the narrator, and note the pacing."""
    speaker = state.speakers[suit]
    speaker.longest_silence = max(speaker.longest_silence, silence(state, suit))
    state.run = 1 + state.run * (suit == state.suit)
    speaker.longest_run = max(speaker.longest_run, state.run)
    state.turns += 1
    state.suit, state.actor, state.agreed, speaker.last_turn = suit, state.seat_of[suit], False, state.turns
    state.protagonist_turns += suit == HEARTS
    if state.turns == rules.marks[state.marks_passed]:
        state.turns_at_mark[state.marks_passed] = state.protagonist_turns
        state.marks_passed += 1


@inlined
def show_mercy(rules: WorrywartRules, state: WorrywartState) -> None:
    """After too many Villain turns in a row, the Protagonist goes without a flip (W9)."""
    state.card = NO_CARD
    give_turn(rules, state, HEARTS)
    tell(state.log, ShownMercy(state.turns, state.actor))


@inlined
def ends_the_story(rules: WorrywartRules, state: WorrywartState) -> bool:
    """The designer may name a card whose narrator tells the last line (W11)."""
    in_suit = holds(rules.ending_suits, state.suit)
    return in_suit and rank_of(state.card) == rules.ending_rank and state.turns >= rules.ending_from


@inlined
def flip(rules: WorrywartRules, state: WorrywartState) -> None:
    """Whoever has the suit of the top card narrates, even twice running (W3)."""
    if not left(state.deck):
        shuffle_deck(rules, state)
        tell(state.log, Reshuffled())
    state.card = draw(state.chance, state.deck)
    give_turn(rules, state, suit_of(state.card))
    tell(state.log, Flipped(state.turns, state.actor, state.suit, state.card))
    if ends_the_story(rules, state):
        state.last_card = True
        tell(state.log, LastCard(state.actor))
    if silence(state, HEARTS) == LONG_DROUGHT:
        tell(state.log, LongDrought(state.seat_of[HEARTS], LONG_DROUGHT))


@inlined
def tie(rules: WorrywartRules, state: WorrywartState, thread: int, later: int) -> None:
    """Worries that are tied together are settled together (W5)."""
    state.open = without(state.open, later)
    for worry in range(rules.villains):
        if state.thread_of[worry] == later:
            state.thread_of[worry] = thread
    tell(state.log, Tied(thread, later))


@inlined
def settle(state: WorrywartState, thread: int) -> None:
    """The Protagonist may settle a Worry (W5)."""
    state.open, state.settled = without(state.open, thread), with_(state.settled, thread)
    tell(state.log, Settled(thread))


@inlined
def reopen(state: WorrywartState, thread: int) -> None:
    """The table may reopen a settled Worry (W7)."""
    state.open, state.settled = with_(state.open, thread), without(state.settled, thread)
    tell(state.log, Reopened(thread))


@inlined
def end(state: WorrywartState, happily: bool) -> None:
    """The game ends when the table agrees that every Worry has closed happily, or agrees to stop (W6)."""
    state.actor, state.happy = OVER, happily
    if happily:
        tell(state.log, EndedHappily(state.turns))
    else:
        tell(state.log, Stopped(state.turns))


@compiled
def legal(rules: WorrywartRules, state: WorrywartState, moves: Moves) -> None:
    """The table may agree at any time to tie, settle or reopen a Worry, or to stop (W5 to W7)."""
    if state.turns < MAX_TURNS and not state.last_card:
        offer(moves, Verb.FLIP)
    offer_each(moves, Verb.SETTLE, state.open)
    offer_each(moves, Verb.REOPEN, state.settled)
    for thread in range(rules.villains):
        for later in range(thread + 1, rules.villains):
            if holds(state.open, thread) and holds(state.open, later):
                offer(moves, Verb.TIE, pair_of(thread, later))
    if not state.open:
        offer(moves, Verb.END_HAPPILY)
    offer(moves, Verb.STOP)


@compiled
def apply(rules: WorrywartRules, state: WorrywartState, move: int) -> None:
    verb, target = verb_of(move), target_of(move)
    state.agreed = True
    if verb == Verb.FLIP:
        if rules.mercy and silence(state, HEARTS) == rules.mercy:
            show_mercy(rules, state)
        else:
            flip(rules, state)
    elif verb == Verb.TIE:
        tie(rules, state, earlier_of(target), later_of(target))
    elif verb == Verb.SETTLE:
        settle(state, target)
    elif verb == Verb.REOPEN:
        reopen(state, target)
    else:
        end(state, verb == Verb.END_HAPPILY)


@compiled
def redeal(rules: WorrywartRules, state: WorrywartState, seat: int) -> None:
    """Only the order of the deck is hidden. Sorting the cards to come leaves no trace of it."""
    deck = state.deck
    rekey(deck, derive(state.chance.key, state.decks))
    for unsorted in range(deck.taken + 1, deck.length):
        for place in range(unsorted, deck.taken, -1):
            if deck.cards[place] < deck.cards[place - 1]:
                deck.cards[place], deck.cards[place - 1] = deck.cards[place - 1], deck.cards[place]
