"""Stressor for newcomers: a guided first game, moments to show, and hands set up by a teacher."""

import random
from collections.abc import Sequence

from core.engine.contract.game import Lesson, Moment
from core.engine.contract.state import joined
from core.errors import InputError
from core.games.stressor.rules.events import Aborted, Failed, Kept, Reshuffled, Slept
from core.games.stressor.rules.params import StressorParams
from core.games.stressor.rules.state import Verb
from core.games.stressor.text.names import card_name, card_named
from core.words import counted


def _never_reshuffles(p: StressorParams) -> str:
    if p.clauses or p.market:
        return ""
    most = p.players * (p.starting_hand + sum(p.turn_draw + 1 + plays for plays in p.plays_by_turn))
    return f"a night can use at most {most} of the {len(p.faces)} cards" if most <= len(p.faces) else ""


MOMENTS = (
    Moment("Falling asleep", Slept),
    Moment("An aborted attempt", Aborted),
    Moment("A failed attempt", Failed, "flusher"),
    Moment(
        "A card carried over",
        Kept,
        "eager:min_heart=8",
        lambda p: "no card is carried over" if not p.carry_over else "there is one night" if p.nights == 1 else "",
    ),
    Moment("A reshuffle", Reshuffled, "flusher", _never_reshuffles),
)


def _step(text: str, verb: Verb, card: str = "A♥") -> tuple[str, int]:
    return text, joined(verb, card_named(card))


_DRAWS = "7♥ 3♣ K♠ 2♥ 9♦ Q♣ 5♠   J♣ 8♠ 9♣ A♥ Q♦ 10♠ 9♥   4♦ 2♣ 6♠ 5♥ 8♦ J♠"  # night by night

# fmt: off
LESSON = Lesson(
    changes={"players": 1, "nights": 3},
    script=tuple(map(card_named, _DRAWS.split())),
    steps=(
        _step("It is 10 pm and you want to sleep. Hearts are good thoughts, and every other card is a worry. "
              "Tap 7♥ to focus on it.", Verb.FOCUS, "7♥"),
        _step("Your limit is twice the focus: 14. You must now play three cards, drawing a new one after each. "
              "A good thought counts 0, so play 2♥.", Verb.PLAY, "2♥"),
        _step("Two cards to go, and no worries yet. Play your lowest worry, 3♣.", Verb.PLAY, "3♣"),
        _step("One more. A face card counts 10, and the meter has room for 11. Play 9♦.", Verb.PLAY, "9♦"),
        _step("Asleep at 10 pm: 4 points! Later turns score 3, 2 and 1. Night 2 deals you no good thought, so all you "
              "can do is wait.", Verb.WAIT),
        _step("Midnight brings a Heart, but an Ace gives a limit of only 2. Focus on it anyway, and see what comes.",
              Verb.FOCUS, "A♥"),
        _step("Every card you hold would pass the limit. Abort: you lose the focus, but keep your hand.", Verb.ABORT),
        _step("It is 2 am. Your hand grows every turn, and so does the number of cards to play. Wait.", Verb.WAIT),
        _step("At last a 9♥, but six cards under a limit of 18 is a long shot with this hand. Wait, and save it.",
              Verb.WAIT),
        _step("A sleepless night scores nothing, but you may keep one card for tomorrow. Keep 9♥.", Verb.KEEP, "9♥"),
    ),
    closing="That is the whole game. You begin the last night holding 9♥: see if you can get to sleep on your own.",
)
# fmt: on


def stacked_deck(params: StressorParams, hand: Sequence[int], draws: Sequence[int], seed: int) -> tuple[int, ...]:
    """A script that gives seat 1 this hand on its first turn, and puts these cards next in the deck."""
    size = params.starting_hand + params.turn_draw
    if len(hand) != size:
        raise InputError(f"Choose {counted(size, 'card')} for the hand, counting the first turn's deal.")
    chosen = [*hand, *draws]
    if twice := [card for card in chosen if chosen.count(card) > 1]:
        raise InputError(f"{card_name(params, twice[0])} is chosen twice, and the deck has only one.")
    spare = [card for card in params.faces if card not in chosen]
    needed = params.starting_hand * (params.players - 1) + params.market
    if needed > len(spare):
        raise InputError(
            f"The other hands{' and the market' * bool(params.market)} need {needed} cards. Choose fewer draws."
        )
    others = random.Random(seed).sample(spare, needed)
    return (*hand[: params.starting_hand], *others, *hand[params.starting_hand :], *draws)
