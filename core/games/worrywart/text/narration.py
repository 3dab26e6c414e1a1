"""Worrywart in words: cards, moves and events."""

from collections.abc import Sequence

from core.engine.contract.events import Event
from core.engine.contract.game import Line, Voice
from core.engine.contract.state import split
from core.games.worrywart.rules import events
from core.games.worrywart.rules.params import WorrywartParams
from core.games.worrywart.rules.state import (
    HEARTS,
    NUMBERS_PER_SUIT,
    NUMBERS_PER_THREAD,
    Verb,
    WorrywartRules,
    WorrywartState,
)
from core.words import RANKS, counted

SUITS = "♥♦♣♠★☾▲"
SUIT_NAMES = ("Hearts", "Diamonds", "Clubs", "Spades", "Stars", "Moons", "Peaks")
WORRY_LETTERS = "ABCDEF"


def card_name(card: int) -> str:
    suit, rank = divmod(card, NUMBERS_PER_SUIT)
    return RANKS[rank % len(RANKS)] + SUITS[suit]


def card_named(name: str) -> int:
    return SUITS.index(name[-1]) * NUMBERS_PER_SUIT + RANKS.index(name[:-1])


def name_move(
    params: WorrywartParams, rules: WorrywartRules, state: WorrywartState, move: int, names: Sequence[str]
) -> str:
    verb, target = split(move)
    first, worry = (WORRY_LETTERS[thread] for thread in divmod(target, NUMBERS_PER_THREAD))
    return {
        Verb.FLIP: "Flip a card",
        Verb.TIE: f"Tie {first} to {worry}",
        Verb.SETTLE: f"Settle {worry}",
        Verb.REOPEN: f"Reopen {worry}",
        Verb.END_HAPPILY: "End happily",
        Verb.STOP: "Agree to stop",
    }[Verb(verb)]


def narrate(params: WorrywartParams, event: Event, voice: Voice) -> Line:
    who = voice.names[getattr(event, "seat", 0)]
    match event:
        case events.DealtSuit(_, suit):
            role = "the Protagonist" if suit == HEARTS else f"a Villain, who opens Worry {WORRY_LETTERS[suit - 1]}"
            return Line(f"{who} gets {SUIT_NAMES[suit]} and is {role}.", "W1")
        case events.Flipped(turn, card=card):
            prompt = params.prompt_for(*divmod(card, NUMBERS_PER_SUIT))
            told = f"Turn {turn}: the card is {card_name(card)}, so {who} narrates"
            return Line(f"{told}, to the prompt “{prompt}”.", "W10") if prompt else Line(f"{told}.", "W3")
        case events.LastCard():
            return Line(f"That is the last card: {who} tells the last line of the story.", "W11", True)
        case events.ShownMercy(turn):
            drought = counted(params.mercy, "Villain turn")
            return Line(f"Turn {turn}: after {drought}, {who} narrates with no flip.", "W9")
        case events.Reshuffled():
            return Line("The deck is empty, so all of it is shuffled again.", "W7")
        case events.LongDrought(_, turns):
            return Line(f"A long drought: {who} has now sat through {turns} Villain turns in a row.", "W3", True)
        case events.Tied(thread, later):
            return Line(f"Worries {WORRY_LETTERS[thread]} and {WORRY_LETTERS[later]} are tied together.", "W5", True)
        case events.Settled(thread):
            return Line(f"Worry {WORRY_LETTERS[thread]} is settled, with any that are tied to it.", "W5", True)
        case events.Reopened(thread):
            return Line(f"Worry {WORRY_LETTERS[thread]} is open again.", "W7", True)
        case events.EndedHappily(turns):
            sleeps = f"After {counted(turns, 'turn')}, the worrywart sleeps."
            return Line(f"Every Worry has closed happily. {sleeps}", "W6", True)
        case events.Stopped(turns):
            return Line(f"The table agrees to stop after {counted(turns, 'turn')}.", "W6", True)
    raise TypeError(f"No words for {event}")
