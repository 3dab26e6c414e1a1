"""Stressor for newcomers: moments to show, and hands set up by a teacher."""

import random
from collections.abc import Sequence

from core.engine.contract.game import Moment
from core.errors import InputError
from core.games.stressor.rules.events import Aborted, Failed, Kept, Reshuffled, Slept
from core.games.stressor.rules.params import StressorParams
from core.games.stressor.text.names import card_name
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
        others_need = "The other hands and the market need" if params.market else "The other hands need"
        raise InputError(f"{others_need} {needed} cards. Choose fewer draws.")
    others = random.Random(seed).sample(spare, needed)
    return (*hand[: params.starting_hand], *others, *hand[params.starting_hand :], *draws)
