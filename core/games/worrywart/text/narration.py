"""Worrywart in words: cards, moves and events."""

from collections.abc import Sequence

from core.engine.contract.events import Numbered
from core.engine.contract.game import Line, Voice
from core.engine.contract.state import split
from core.games.worrywart.rules.params import WorrywartParams
from core.games.worrywart.rules.turn import HEARTS, Happened, Verb, WorrywartRules, WorrywartState
from core.words import RANKS, counted

SUITS = "♥♦♣♠★☾▲"
SUIT_NAMES = ("Hearts", "Diamonds", "Clubs", "Spades", "Stars", "Moons", "Peaks")
WORRY_LETTERS = "ABCDEF"


def card_name(card: int) -> str:
    return RANKS[card % 32 % 13] + SUITS[card // 32]


def name_move(
    params: WorrywartParams, rules: WorrywartRules, state: WorrywartState, move: int, names: Sequence[str]
) -> str:
    verb, target = split(move)
    first, worry = WORRY_LETTERS[target >> 3], WORRY_LETTERS[target & 7]
    return {
        Verb.FLIP: "Flip a card",
        Verb.TIE: f"Tie {first} to {worry}",
        Verb.SETTLE: f"Settle {worry}",
        Verb.REOPEN: f"Reopen {worry}",
        Verb.END_HAPPILY: "End happily",
        Verb.STOP: "Agree to stop",
    }[Verb(verb)]


def narrate(params: WorrywartParams, event: Numbered, voice: Voice) -> Line:
    _, seat, a, b, _ = event
    who = voice.names[seat]
    match Happened(event.kind):
        case Happened.DEALT_SUIT:
            role = "the Protagonist" if a == HEARTS else f"a Villain, who opens Worry {WORRY_LETTERS[a - 1]}"
            return Line(f"{who} gets {SUIT_NAMES[a]} and is {role}.", "W1")
        case Happened.FLIPPED:
            return Line(f"Turn {a}: the card is {card_name(b)}, so {who} narrates.", "W3")
        case Happened.MERCY:
            return Line(f"Turn {a}: after {counted(params.mercy, 'Villain turn')}, {who} narrates with no flip.", "W9")
        case Happened.RESHUFFLED:
            return Line("The deck is empty, so all of it is shuffled again.", "W7")
        case Happened.DROUGHT:
            return Line(f"A long drought: {who} has now sat through {a} Villain turns in a row.", "W3", True)
        case Happened.TIED:
            return Line(f"Worries {WORRY_LETTERS[a]} and {WORRY_LETTERS[b]} are tied together.", "W5", True)
        case Happened.SETTLED:
            return Line(f"Worry {WORRY_LETTERS[a]} is settled, with any that are tied to it.", "W5", True)
        case Happened.REOPENED:
            return Line(f"Worry {WORRY_LETTERS[a]} is open again.", "W7", True)
        case Happened.HAPPY_ENDING:
            return Line(
                f"Every Worry has closed happily. After {counted(a, 'turn')}, the worrywart sleeps.", "W6", True
            )
        case Happened.STOPPED:
            return Line(f"The table agrees to stop after {counted(a, 'turn')}.", "W6", True)
