"""What a designer's rules can say about Stressor. `facts.py` answers the facts, and `effects.py` does the effects."""

from enum import IntEnum, auto
from functools import lru_cache

from core.engine.clauses.vocabulary import Effect, Fact, Number, Trigger, Vocabulary
from core.games.stressor.rules.cards import MAX_POINTS

MAX_SCORE, MAX_TOKENS = 999, 99
RANK_WORDS = (
    "an Ace",
    "a 2",
    "a 3",
    "a 4",
    "a 5",
    "a 6",
    "a 7",
    "an 8",
    "a 9",
    "a 10",
    "a Jack",
    "a Queen",
    "a King",
    "a Joker",
)
SUIT_WORDS = ("a Heart", "a Diamond", "a Club", "a Spade", "of no suit")

# What a number or a moment offers, and a fact or an effect may need:
CARD = "card"  # one card is in question
ATTEMPT = "attempt"  # an attempt is under way, or has just ended
UNDER_WAY = "under way"  # it has not ended
SETBACK = "setback"  # it has ended without sleep
HOURS = "hours"  # there is still time to sleep
HANDS = "hands"  # cards are still in play


class Span(IntEnum):
    TURN = 0
    NIGHT = 1


class Num(IntEnum):
    LIMIT = 0
    CARD_WORRY = auto()
    CARDS_TO_PLAY = auto()
    SLEEP_POINTS = auto()
    WORRY_AS_FOCUS = auto()
    STARTING_HAND = auto()
    CARDS_DEALT = auto()
    REPLACEMENTS = auto()
    CARDS_KEPT = auto()


class When(IntEnum):
    FALLS_ASLEEP = 0
    PLAYS = auto()
    FOCUSES = auto()
    WAITS = auto()
    FALLS_SHORT = auto()
    FAILS = auto()
    ABORTS = auto()
    STAYS_AWAKE = auto()
    TURN_STARTS = auto()
    GETS_CARD = auto()
    TURN_ENDS = auto()
    HOUR_STRIKES = auto()
    NIGHT_STARTS = auto()
    NIGHT_ENDS = auto()
    GAME_ENDS = auto()
    USES_BEFORE = auto()
    USES_DURING = auto()


class Ask(IntEnum):
    RANK = 0
    SUIT = auto()
    GOOD = auto()
    FACE_CARD = auto()
    VALUE = auto()
    SAME_RANK = auto()
    SAME_SUIT = auto()  # the last about a card
    WORRIES = auto()
    ROOM = auto()
    EXCESS = auto()
    FOCUS_VALUE = auto()
    CARDS_PLAYED = auto()
    GOOD_PLAYED = auto()  # the last about an attempt
    TURN = auto()
    LAST_TURN = auto()
    NIGHT = auto()
    LAST_NIGHT = auto()
    SLEEPERS = auto()  # the last about the whole table
    POINTS = auto()
    BEHIND = auto()
    AWAKE = auto()
    FIRST_ASLEEP = auto()
    ALONE_AWAKE = auto()
    TIRED = auto()
    CARDS_HELD = auto()
    GOOD_HELD = auto()
    WORRIES_HELD = auto()
    TOKENS = auto()
    SETBACKS = auto()
    NIGHTS_SLEPT = auto()
    GOOD_STREAK = auto()
    BAD_STREAK = auto()


class Do(IntEnum):
    GAIN_POINTS = 0
    LOSE_POINTS = auto()
    GIVE_POINTS = auto()
    STEAL_POINTS = auto()
    GAIN_TOKENS = auto()
    LOSE_TOKENS = auto()  # the last that counts something
    PASS_WORRIES = auto()
    PASS_CARDS = auto()
    DISCARD = auto()
    SWAP = auto()
    TAKE_DISCARDS = auto()  # the last that leaves a player a choice
    DRAW = auto()
    DISCARD_AT_RANDOM = auto()
    DISCARD_BEST = auto()
    STEAL_CARDS = auto()
    NEW_HAND = auto()
    SWAP_HANDS = auto()  # the last that moves cards
    RAISE_LIMIT = auto()
    LOWER_LIMIT = auto()
    CALM = auto()
    FRET = auto()
    PLAY_FEWER = auto()
    PLAY_MORE = auto()  # the last that makes an attempt easier or harder
    TRY_AGAIN = auto()
    MISS_TURN = auto()
    FALL_ASLEEP = auto()
    WAKE = auto()
    GO_FIRST = auto()
    END_GAME = auto()


_WORRY, _GOOD = "worry|worries", "good thought"
_TURN = (HOURS, HANDS)
_FALLING_SHORT = (ATTEMPT, SETBACK, *_TURN)

# fmt: off
NUMBERS = (
    Number(Num.LIMIT, "the limit", high=99, offers=(CARD,), plain="the limit is {n}",
           narrowed={"rank": "with {x} as the focus, the limit is {n}",
                     "suit": "with a focus that is {x}, the limit is {n}",
                     "face_card": "with a face card as the focus, the limit is {n}"}),
    Number(Num.CARD_WORRY, "what a card adds to the worries", high=40, offers=(CARD, ATTEMPT),
           plain="a card adds {n} to the worries",
           narrowed={"rank": "{x} adds {n} to the worries", "suit": "a card that is {x} adds {n} to the worries",
                     "face_card": "a face card adds {n} to the worries"}),
    Number(Num.CARDS_TO_PLAY, "the number of cards to play in an attempt", low=1, high=12),
    Number(Num.SLEEP_POINTS, "the score for falling asleep", "point", high=2 * MAX_POINTS, offers=(ATTEMPT,),
           rolled=True, plain="falling asleep scores {n}"),
    Number(Num.WORRY_AS_FOCUS, "the limit with a worry as the focus", high=40, offers=(CARD,), changes=("set",),
           says={"set": "a worry can be the focus, with a limit of {n}"}),
    Number(Num.STARTING_HAND, "the starting hand", "card", high=8, rolled=True),
    Number(Num.CARDS_DEALT, "the number of cards dealt on a turn (keep one)", high=5, rolled=True),
    Number(Num.REPLACEMENTS, "the number of cards drawn after laying one down", high=3, offers=(CARD, ATTEMPT),
           rolled=True),
    Number(Num.CARDS_KEPT, "the most that a sleepless player may keep", "card", high=5, rolled=True),
)
TRIGGERS = (
    Trigger(When.FALLS_ASLEEP, "{who} fall[s] asleep", (ATTEMPT, *_TURN)),
    Trigger(When.PLAYS, "{who} play[s] a card", (CARD, ATTEMPT, UNDER_WAY, *_TURN)),
    Trigger(When.FOCUSES, "{who} lay[s] down a focus", (CARD, ATTEMPT, UNDER_WAY, *_TURN)),
    Trigger(When.USES_BEFORE, "{who} choose[s] to use this before waiting or trying", _TURN, chosen=True),
    Trigger(When.USES_DURING, "{who} choose[s] to use this during an attempt", (ATTEMPT, UNDER_WAY, *_TURN),
            chosen=True),
    Trigger(When.WAITS, "{who} wait[s]", _TURN),
    Trigger(When.FALLS_SHORT, "{who} fail[s] or abort[s] an attempt", _FALLING_SHORT),
    Trigger(When.FAILS, "{who} end[s] an attempt over the limit", _FALLING_SHORT),
    Trigger(When.ABORTS, "{who} abort[s] an attempt", _FALLING_SHORT),
    Trigger(When.STAYS_AWAKE, "{who} [are|is] still awake at 6 am", (HANDS,)),
    Trigger(When.TURN_STARTS, "{their} turn starts", _TURN),
    Trigger(When.GETS_CARD, "{who} get[s] the turn's card", (CARD, *_TURN)),
    Trigger(When.TURN_ENDS, "{their} turn ends", _TURN),
    Trigger(When.HOUR_STRIKES, "a new hour begins", _TURN),
    Trigger(When.NIGHT_STARTS, "a night starts", (HANDS,)),
    Trigger(When.NIGHT_ENDS, "a night ends", (HANDS,)),
    Trigger(When.GAME_ENDS, "the game ends"),
)
EFFECTS = (
    Effect(Do.GAIN_POINTS, "{who} gain[s] {n}", "point"),
    Effect(Do.LOSE_POINTS, "{who} lose[s] {n}", "point"),
    Effect(Do.GIVE_POINTS, "{who} give[s] {n} to {whom}", "point"),
    Effect(Do.STEAL_POINTS, "{who} take[s] {n} from {whom}", "point"),
    Effect(Do.GAIN_TOKENS, "{who} gain[s] {n}", "token"),
    Effect(Do.LOSE_TOKENS, "{who} lose[s] {n}", "token"),
    Effect(Do.PASS_WORRIES, "{who} pass[es] {n} of their choice to {whom}", _WORRY, 5, HANDS),
    Effect(Do.PASS_CARDS, "{who} pass[es] {n} of their choice to {whom}", "card", 5, HANDS),
    Effect(Do.DISCARD, "{who} discard[s] {n} of their choice", "card", 5, HANDS),
    Effect(Do.SWAP, "{who} discard[s] {n} of their choice and draw[s] as many", "card", 5, HANDS),
    Effect(Do.TAKE_DISCARDS, "{who} take[s] {n} of their choice from the discards", "card", 5, HANDS),
    Effect(Do.DRAW, "{who} draw[s] {n}", "card", 5, HANDS),
    Effect(Do.DISCARD_AT_RANDOM, "{who} discard[s] {n} at random", "card", 5, HANDS),
    Effect(Do.DISCARD_BEST, "{who} discard[s] their highest good thought", needs=HANDS),
    Effect(Do.STEAL_CARDS, "{who} take[s] {n} at random from {whom}", "card", 5, HANDS),
    Effect(Do.NEW_HAND, "{who} discard[s] their hand and draw[s] as many cards", needs=HANDS),
    Effect(Do.SWAP_HANDS, "{who} swap[s] hands with {whom}", needs=HANDS),
    Effect(Do.RAISE_LIMIT, "{their} limit rises by {n} until the next morning", needs=HANDS),
    Effect(Do.LOWER_LIMIT, "{their} limit falls by {n} until the next morning", needs=HANDS),
    Effect(Do.CALM, "the attempt's worries fall by {n}", needs=UNDER_WAY),
    Effect(Do.FRET, "the attempt's worries rise by {n}", needs=UNDER_WAY),
    Effect(Do.PLAY_FEWER, "the attempt needs {n} fewer", "card", 5, UNDER_WAY),
    Effect(Do.PLAY_MORE, "the attempt needs {n} more", "card", 5, UNDER_WAY),
    Effect(Do.TRY_AGAIN, "the player may make a second attempt this turn", needs=SETBACK),
    Effect(Do.MISS_TURN, "{who} miss[es] their next turn", needs=HANDS),
    Effect(Do.FALL_ASLEEP, "{who} fall[s] asleep at once", needs=HOURS),
    Effect(Do.WAKE, "{who} wake[s] up, give[s] back the score for sleep and draw[s] a new hand", needs=HOURS),
    Effect(Do.GO_FIRST, "{who} go[es] first for the rest of the night", needs=HANDS),
    Effect(Do.END_GAME, "this night is the last", needs=HANDS),
)


def _facts(players: int, turns: int, nights: int) -> tuple[Fact, ...]:
    return (
        Fact(Ask.RANK, "the card is {x}", choices=RANK_WORDS, needs=CARD),
        Fact(Ask.SUIT, "the card is {x}", choices=SUIT_WORDS, needs=CARD),
        Fact(Ask.GOOD, "the card is a good thought", "the card is a worry", needs=CARD),
        Fact(Ask.FACE_CARD, "the card is a face card", "the card is not a face card", needs=CARD),
        Fact(Ask.VALUE, "the card's value is {x}", unit="pip", low=1, high=15, each="{n} of the card's value",
             needs=CARD),
        Fact(Ask.SAME_RANK, "the card has the rank of the one laid down before",
             "the card does not have the rank of the one laid down before", needs=CARD),
        Fact(Ask.SAME_SUIT, "the card has the suit of the one laid down before",
             "the card does not have the suit of the one laid down before", needs=CARD),
        Fact(Ask.WORRIES, "the attempt's worries are {x}", high=99, needs=ATTEMPT),
        Fact(Ask.ROOM, "the room under the limit is {x}", unit="pip", high=99, each="{n} of room under the limit",
             needs=ATTEMPT),
        Fact(Ask.EXCESS, "the attempt is over the limit by {x}", unit="pip", high=99, each="{n} over the limit",
             needs=ATTEMPT),
        Fact(Ask.FOCUS_VALUE, "the focus is worth {x}", unit="pip", low=1, high=15, each="{n} of the focus's value",
             needs=ATTEMPT),
        Fact(Ask.CARDS_PLAYED, "the attempt has had {x} played", unit="card", high=12, each="{n} played",
             needs=ATTEMPT),
        Fact(Ask.GOOD_PLAYED, "the attempt has had {x} played", unit=_GOOD, high=12, each="{n} played", needs=ATTEMPT),
        Fact(Ask.TURN, "the night has had {x}, counting this one", unit="turn", low=1, high=turns,
             each="{n} of the night so far"),
        Fact(Ask.LAST_TURN, "it is the night's last turn", "it is not the night's last turn"),
        Fact(Ask.NIGHT, "the game has had {x}, counting this one", unit="night", low=1, high=nights,
             each="{n} of the game so far"),
        Fact(Ask.LAST_NIGHT, "it is the last night", "it is not the last night"),
        Fact(Ask.SLEEPERS, "the table has {x} asleep", unit="player", high=players, each="{n} asleep"),
        Fact(Ask.POINTS, "{who} [have|has] {x}", unit="point", high=200, each="{n} that {who} [have|has]"),
        Fact(Ask.BEHIND, "{who} [are|is] {x} behind the leader", unit="point",
             each="{n} that {who} [are|is] behind the leader"),
        Fact(Ask.AWAKE, "{who} [are|is] awake", "{who} [are|is] asleep"),
        Fact(Ask.FIRST_ASLEEP, "{who} [are|is] the first asleep tonight",
             "{who} [are|is] not the first asleep tonight"),
        Fact(Ask.ALONE_AWAKE, "{who} [are|is] the only one awake", "{who} [are|is] not the only one awake"),
        Fact(Ask.TIRED, "{who} [are|is] tired from a sleepless night", "{who} [are|is] not tired"),
        Fact(Ask.CARDS_HELD, "{who} hold[s] {x}", unit="card", high=15, each="{n} that {who} hold[s]"),
        Fact(Ask.GOOD_HELD, "{who} hold[s] {x}", unit=_GOOD, high=15, each="{n} that {who} hold[s]"),
        Fact(Ask.WORRIES_HELD, "{who} hold[s] {x}", unit=_WORRY, high=15, each="{n} that {who} hold[s]"),
        Fact(Ask.TOKENS, "{who} [have|has] {x}", unit="token", high=MAX_TOKENS, each="{n} that {who} [have|has]"),
        Fact(Ask.SETBACKS, "{who} [have|has] failed or aborted {x} tonight", unit="attempt", high=2 * turns,
             each="{n} that {who} [have|has] failed or aborted tonight"),
        Fact(Ask.NIGHTS_SLEPT, "{who} [have|has] slept on {x}", unit="night", high=nights,
             each="{n} that {who} [have|has] slept"),
        Fact(Ask.GOOD_STREAK, "{who} slept on {x} in a row before tonight", unit="night", high=nights - 1,
             each="{n} in a row that {who} slept before tonight"),
        Fact(Ask.BAD_STREAK, "{who} lay awake for {x} in a row before tonight", unit="night", high=nights - 1,
             each="{n} in a row that {who} lay awake before tonight"),
    )
# fmt: on


@lru_cache(maxsize=32)
def vocabulary(players: int, turns: int, nights: int) -> Vocabulary:
    return Vocabulary(
        NUMBERS,
        TRIGGERS,
        _facts(players, turns, nights),
        EFFECTS,
        seats=players,
        standing=Ask.POINTS,
        active=(Ask.AWAKE, "still awake"),
        spans=tuple(span.name.lower() for span in Span),
    )
