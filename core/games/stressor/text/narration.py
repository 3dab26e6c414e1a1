"""Stressor in words: cards, moves and events."""

from collections.abc import Sequence

from core.engine.contract.events import Numbered
from core.engine.contract.game import Line, Voice
from core.engine.contract.state import split
from core.engine.machine.cardsets import members
from core.games.stressor.rules.params import StressorParams
from core.games.stressor.rules.state import Happened, StressorRules, StressorState, Verb
from core.games.stressor.rules.turn import limit_with
from core.games.stressor.studies.metrics import hour
from core.words import RANKS, counted, listed

SUITS = "♥♦♣♠"
SUIT_NAMES = ("Hearts", "Diamonds", "Clubs", "Spades")


def card_name(card: int) -> str:
    return RANKS[card // 4] + SUITS[card % 4]


def card_named(name: str) -> int:
    return RANKS.index(name[:-1]) * 4 + SUITS.index(name[-1])


def name_move(
    params: StressorParams, rules: StressorRules, state: StressorState, move: int, names: Sequence[str]
) -> str:
    verb, card = split(move)
    return {
        Verb.WAIT: "Wait",
        Verb.FOCUS: f"Focus on {card_name(card)} (limit {limit_with(rules, state, card)})",
        Verb.PLAY: f"Play {card_name(card)} (+{rules.worry[card]})",
        Verb.ABORT: "Abort the attempt",
        Verb.TAKE: f"Take {card_name(card)}",
        Verb.KEEP: f"Keep {card_name(card)}",
        Verb.KEEP_NO_MORE: "Keep no more" if state.sleepers[state.actor].kept else "Keep nothing",
    }[Verb(verb)]


def narrate(params: StressorParams, event: Numbered, voice: Voice) -> Line:
    _, seat, a, b, c = event
    who = voice.names[seat]
    card = card_name(a % 52)
    secret = card if voice.sees(seat) else "a card"
    match Happened(event.kind):
        case Happened.NIGHT:
            hands = counted(params.starting_hand, "card")
            return Line(f"Night {a + 1} begins. The deck is shuffled and each hand is filled to {hands}.", "S2", True)
        case Happened.TURN:
            return Line(f"It is {hour(a, params.turns)}. Sleep now is worth {counted(params.turns + 1 - a)}.", "S9")
        case Happened.DEALT:
            return Line(f"{who} is dealt {secret}.", "S3")
        case Happened.OFFERED:
            return Line(f"{who} is dealt {params.turn_draw} cards to choose from.", "S3")
        case Happened.TOOK:
            return Line(f"{who} takes {secret} and discards the rest.", "S3")
        case Happened.WAITED:
            return Line(f"{who} waits.", "S3")
        case Happened.FOCUSED:
            return Line(f"{who} focuses on {card}: {counted(c, 'card')} to play, with a limit of {b}.", "S4")
        case Happened.PLAYED:
            return Line(f"{who} plays {card}. Worries: {b} against a limit of {c}.", "S5")
        case Happened.REPLACED:
            return Line(f"{who} draws {secret} in its place.", "S5")
        case Happened.ABORTED:
            return Line(f"{who} aborts the attempt, and discards the focus and the cards played.", "S7")
        case Happened.BUST:
            return Line(f"{who} has passed the limit, {a} against {b}, which ends the attempt.", "S7")
        case Happened.FAILED:
            return Line(f"{who} is still awake: worries of {a} are over the limit of {b}.", "S8")
        case Happened.SLEPT:
            return Line(f"{who} falls asleep, with worries of {a} against {b}, and scores {counted(c)}.", "S6", True)
        case Happened.RESHUFFLED:
            return Line(f"The deck is empty, so the {a} discards are shuffled into a new one.", "S10")
        case Happened.SLEEPLESS:
            return Line(f"It is 6 am, and {who} has not slept: no points.", "S9")
        case Happened.KEPT:
            return Line(f"{who} keeps {secret} for the next night.", "S11")
        case Happened.KEPT_NONE:
            return Line(f"{who} keeps {'no more' if a else 'nothing'} for the next night.", "S11")
        case Happened.WON:
            best = [voice.names[winner] for winner in members(a)]
            return Line(
                f"{listed(best)} {'wins' if len(best) == 1 else 'share the win'} with {counted(b)}.", "S12", True
            )
