"""All that a designer can say about Stressor. `facts.py` answers the facts, and `effects.py` does the effects."""

from functools import lru_cache

from core.engine.clauses.vocabulary import PLACES, Effect, Fact, Number, Trigger, Vocabulary, topic
from core.games.stressor.rules.cards import MAX_POINTS
from core.games.stressor.rules.idle import FUTILE, SETTLED
from core.games.stressor.rules.vocabulary import MAX_TOKENS, RANK_WORDS, SUIT_WORDS, Ask, Do, Num, Span, When

# What a number or a moment offers, and a fact or an effect may need:
CARD = "card"  # one card is in question
ATTEMPT = "attempt"  # an attempt is under way, or has just ended
UNDER_WAY = "under way"  # it has not ended
SETBACK = "setback"  # it has ended without sleep
HOURS = "hours"  # there is still time to sleep
HANDS = "hands"  # cards are still in play

_WORRY, _GOOD = "worry|worries", "good thought"
_TURN = (HOURS, HANDS)
_FALLING_SHORT = (ATTEMPT, SETBACK, *_TURN)
_NOT_YET = "A player who is just falling asleep still counts as awake."


# fmt: off
def _numbers(top_value: int, top_limit: int) -> tuple[Number, ...]:
    """Those that are no setting. `params.py` declares the rest."""
    return (
        Number(Num.LIMIT, "the limit", high=99, top=top_limit, offers=(CARD,), plain="the limit is {n}",
               narrowed={"rank": "with {x} as the focus, the limit is {n}",
                         "suit": "with a focus that is {x}, the limit is {n}",
                         "face_card": "with a face card as the focus, the limit is {n}"}),
        Number(Num.CARD_WORRY, "what a card adds to the worries", high=40, top=top_value, offers=(CARD, ATTEMPT),
               plain="a card adds {n} to the worries",
               narrowed={"rank": "{x} adds {n} to the worries", "suit": "a card that is {x} adds {n} to the worries",
                         "face_card": "a face card adds {n} to the worries"}),
        Number(Num.CARDS_TO_PLAY, "the number of cards to play in an attempt", low=1, high=12, top=6),
        Number(Num.SLEEP_POINTS, "the score for falling asleep", "point", high=2 * MAX_POINTS, top=6, offers=(ATTEMPT,),
               rolled=True, plain="falling asleep scores {n}"),
        Number(Num.WORRY_AS_FOCUS, "the limit with a worry as the focus", high=40, offers=(CARD,), changes=("set",),
               says={"set": "a worry can be the focus, with a limit of {n}"}),
        Number(Num.REPLACEMENTS, "the number of cards drawn after laying one down", high=3, top=1,
               offers=(CARD, ATTEMPT), rolled=True),
    )


_TRIGGERS = (
    *topic(
        "An attempt",
        Trigger(When.FALLS_ASLEEP, "{who} fall[s] asleep", (ATTEMPT, *_TURN)),
        Trigger(When.PLAYS, "{who} play[s] a card", (CARD, ATTEMPT, UNDER_WAY, *_TURN)),
        Trigger(When.FOCUSES, "{who} lay[s] down a focus", (CARD, ATTEMPT, UNDER_WAY, *_TURN)),
        Trigger(When.FALLS_SHORT, "{who} fail[s] or abort[s] an attempt", _FALLING_SHORT),
        Trigger(When.FAILS, "{who} end[s] an attempt over the limit", _FALLING_SHORT),
        Trigger(When.ABORTS, "{who} abort[s] an attempt", _FALLING_SHORT),
    ),
    *topic(
        "A turn",
        Trigger(When.USES_BEFORE, "{who} choose[s] to use this before waiting or trying", _TURN, chosen=True),
        Trigger(When.USES_DURING, "{who} choose[s] to use this during an attempt", (ATTEMPT, UNDER_WAY, *_TURN),
                chosen=True),
        Trigger(When.WAITS, "{who} wait[s]", _TURN),
        Trigger(When.TURN_STARTS, "{their} turn starts", _TURN),
        Trigger(When.GETS_CARD, "{who} get[s] the turn's card", (CARD, *_TURN)),
        Trigger(When.TURN_ENDS, "{their} turn ends", _TURN),
    ),
    *topic(
        "The night",
        Trigger(When.STAYS_AWAKE, "{who} [are|is] still awake at 6 am", (HANDS,)),
        Trigger(When.HOUR_STRIKES, "a new hour begins", _TURN),
        Trigger(When.NIGHT_STARTS, "a night starts", (HANDS,)),
        Trigger(When.NIGHT_ENDS, "a night ends", (HANDS,)),
        Trigger(When.GAME_ENDS, "the game ends", final=True),
    ),
)
_EFFECTS = (
    *topic(
        "Points and tokens",
        Effect(Do.GAIN_POINTS, "{who} gain[s] {n}", "point", in_any_order=True),
        Effect(Do.LOSE_POINTS, "{who} lose[s] {n}", "point", in_any_order=True),
        Effect(Do.GIVE_POINTS, "{who} give[s] {n} to {whom}", "point", hands_over=True),
        Effect(Do.STEAL_POINTS, "{who} take[s] {n} from {whom}", "point", hands_over=True),
        Effect(Do.GAIN_TOKENS, "{who} gain[s] {n}", "token", in_any_order=True),
        Effect(Do.LOSE_TOKENS, "{who} lose[s] {n}", "token", in_any_order=True),
    ),
    *topic(
        "Cards",
        Effect(Do.PASS_WORRIES, "{who} pass[es] {n} of their choice to {whom}", _WORRY, 5, HANDS, active_only=True,
               in_any_order=True),
        Effect(Do.PASS_CARDS, "{who} pass[es] {n} of their choice to {whom}", "card", 5, HANDS, active_only=True,
               in_any_order=True),
        Effect(Do.DISCARD, "{who} discard[s] {n} of their choice", "card", 5, HANDS, in_any_order=True),
        Effect(Do.SWAP, "{who} discard[s] {n} of their choice and draw[s] as many", "card", 5, HANDS),
        Effect(Do.TAKE_DISCARDS, "{who} take[s] {n} of their choice from the discards", "card", 5, HANDS,
               active_only=True),
        Effect(Do.DRAW, "{who} draw[s] {n}", "card", 5, HANDS, active_only=True),
        Effect(Do.DISCARD_AT_RANDOM, "{who} discard[s] {n} at random", "card", 5, HANDS, in_any_order=True),
        Effect(Do.DISCARD_BEST, "{who} discard[s] their highest good thought", needs=HANDS, in_any_order=True),
        Effect(Do.STEAL_CARDS, "{who} take[s] {n} at random from {whom}", "card", 5, HANDS, hands_over=True),
        Effect(Do.NEW_HAND, "{who} discard[s] their hand and draw[s] as many cards", needs=HANDS),
        Effect(Do.SWAP_HANDS, "{who} swap[s] hands with {whom}", needs=HANDS, active_only=True),
    ),
    *topic(
        "An attempt",
        Effect(Do.RAISE_LIMIT, "{their} limit rises by {n} until the next morning", needs=HANDS, in_any_order=True),
        Effect(Do.LOWER_LIMIT, "{their} limit falls by {n} until the next morning", needs=HANDS, in_any_order=True),
        Effect(Do.CALM, "the attempt's worries fall by {n}", needs=UNDER_WAY),
        Effect(Do.FRET, "the attempt's worries rise by {n}", needs=UNDER_WAY),
        Effect(Do.PLAY_FEWER, "the attempt needs {n} fewer", "card", 5, UNDER_WAY),
        Effect(Do.PLAY_MORE, "the attempt needs {n} more", "card", 5, UNDER_WAY),
        Effect(Do.TRY_AGAIN, "the player may make a second attempt this turn", needs=SETBACK),
    ),
    *topic(
        "The night",
        Effect(Do.MISS_TURN, "{who} miss[es] their next turn", needs=HANDS, in_any_order=True),
        Effect(Do.FALL_ASLEEP, "{who} fall[s] asleep at once", needs=HOURS),
        Effect(Do.WAKE, "{who} wake[s] up, give[s] back the score for sleep and draw[s] a new hand", needs=HOURS),
        Effect(Do.GO_FIRST, "{who} go[es] first for the rest of the night", needs=HANDS),
        Effect(Do.END_GAME, "this night is the last", needs=HANDS, in_any_order=True),
    ),
)


def _held(ask: Ask, unit: str, secret: bool) -> Fact:
    return Fact(ask, "{who} hold[s] {x}", unit=unit, high=15, each="{n} that {who} hold[s]", ranked=True, secret=secret)


def _facts(players: int, turns: int, nights: int) -> tuple[Fact, ...]:
    card = topic(
        "The card",
        Fact(Ask.RANK, "the card is {x}", choices=RANK_WORDS, needs=CARD, gap="… (a rank)"),
        Fact(Ask.SUIT, "the card is {x}", choices=SUIT_WORDS, needs=CARD, gap="… (a suit)"),
        Fact(Ask.GOOD, "the card is a good thought", "the card is a worry", needs=CARD),
        Fact(Ask.FACE_CARD, "the card is a face card", "the card is not a face card", needs=CARD),
        Fact(Ask.VALUE, "the card's value is {x}", unit="pip", low=1, high=15, each="{n} of the card's value",
             needs=CARD),
        Fact(Ask.SAME_RANK, "the card has the rank of the one laid down before",
             "the card does not have the rank of the one laid down before", needs=CARD),
        Fact(Ask.SAME_SUIT, "the card has the suit of the one laid down before",
             "the card does not have the suit of the one laid down before", needs=CARD),
    )
    attempt = topic(
        "The attempt",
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
    )
    night = topic(
        "The night",
        Fact(Ask.TURN, "the night has had {x}, counting this one", unit="turn", low=1, high=turns,
             each="{n} of the night so far"),
        Fact(Ask.LAST_TURN, "it is the night's last turn", "it is not the night's last turn"),
        Fact(Ask.NIGHT, "the game has had {x}, counting this one", unit="night", low=1, high=nights,
             each="{n} of the game so far"),
        Fact(Ask.LAST_NIGHT, "it is the last night", "it is not the last night"),
        Fact(Ask.SLEEPERS, "the table has {x} already asleep", unit="player", high=players, each="{n} already asleep",
             note=_NOT_YET),
    )
    holdings = topic(
        "Points and cards",
        Fact(Ask.POINTS, "{who} [have|has] {x}", unit="point", high=200, each="{n} that {who} [have|has]", ranked=True),
        Fact(Ask.BEHIND, "{who} [are|is] {x} behind the leader", unit="point",
             each="{n} that {who} [are|is] behind the leader"),
        _held(Ask.CARDS_HELD, "card", secret=False),
        _held(Ask.GOOD_HELD, _GOOD, secret=True),
        _held(Ask.WORRIES_HELD, _WORRY, secret=True),
        Fact(Ask.TOKENS, "{who} [have|has] {x}", unit="token", high=MAX_TOKENS, each="{n} that {who} [have|has]",
             ranked=True),
    )
    sleep = topic(
        "Sleep",
        Fact(Ask.AWAKE, "{who} [are|is] awake", "{who} [are|is] asleep"),
        Fact(Ask.FIRST_ASLEEP, "{who} [are|is] the first asleep tonight",
             "{who} [are|is] not the first asleep tonight"),
        Fact(Ask.ALONE_AWAKE, "{who} [are|is] the only one awake", "{who} [are|is] not the only one awake",
             note=_NOT_YET),
        Fact(Ask.TIRED, "{who} [are|is] tired from a sleepless night", "{who} [are|is] not tired"),
        Fact(Ask.SETBACKS, "{who} [have|has] failed or aborted {x} tonight", unit="attempt", high=2 * turns,
             each="{n} that {who} [have|has] failed or aborted tonight", ranked=True),
        Fact(Ask.NIGHTS_SLEPT, "{who} [have|has] slept on {x}", unit="night", high=nights,
             each="{n} that {who} [have|has] slept", ranked=True),
        Fact(Ask.GOOD_STREAK, "{who} slept on {x} in a row before tonight", unit="night", high=nights - 1,
             each="{n} in a row that {who} slept before tonight", ranked=True),
        Fact(Ask.BAD_STREAK, "{who} lay awake for {x} in a row before tonight", unit="night", high=nights - 1,
             each="{n} in a row that {who} lay awake before tonight", ranked=True),
    )
    seats = Fact(Ask.PLAYERS, "the game has {x}", unit="player", low=1, high=6, each="{n} in the game", topic=PLACES)
    return (*card, *attempt, *night, *holdings, *sleep, seats)
# fmt: on


@lru_cache(maxsize=32)
def vocabulary(
    settings: tuple[Number, ...], players: int, turns: int, nights: int, top_value: int, top_limit: int
) -> Vocabulary:
    return Vocabulary(
        tuple(sorted((*settings, *_numbers(top_value, top_limit)), key=lambda number: number.id)),
        _TRIGGERS,
        _facts(players, turns, nights),
        _EFFECTS,
        seats=players,
        standing=Ask.POINTS,
        active=(Ask.AWAKE, "still awake"),
        spans=tuple(span.name.lower() for span in Span),
        counters_offer=_TURN,
        settled=SETTLED,
        futile=FUTILE,
    )
