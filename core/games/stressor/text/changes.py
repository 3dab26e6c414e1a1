"""A change of setting in words, where its label and value would not tell a player what it means."""

from core.games.stressor.rules.cards import DECK_SIZE, JOKER, MAX_COPIES
from core.games.stressor.rules.params import StressorParams
from core.games.stressor.text.names import faces_in_words
from core.words import counted, listed

TAKING = {"any": "any card from the discards", "last_focus": "the last attempt's focus from the discards"}


def deck_in_words(params: StressorParams) -> str:
    """How an edited deck differs from the standard one; empty if it does not."""
    copies = params.copies
    having = {n: faces_in_words(f for f in range(DECK_SIZE) if copies[f] == n) for n in range(MAX_COPIES + 1)}
    added = [f"{n} each of {having[n]}" for n in range(2, MAX_COPIES + 1) if having[n]]
    added += [counted(copies[JOKER], "Joker")] if copies[JOKER] else []
    edits = {"without": having[0], "with": listed(added)}
    return ", and ".join(f"{way} {cards}" for way, cards in edits.items() if cards)


def say_change(params: StressorParams, earlier: StressorParams, name: str) -> str:
    match name:
        case "deck":
            edits = deck_in_words(params)
            return f"A deck of {len(params.faces)}, {edits}" if edits else "The standard deck"
        case "hour_points":
            return f"Sleep scores {listed(params.points_by_turn, 'or')}, by hour"
        case "market":
            return f"A market of {counted(params.market, 'face-up card')}" if params.market else "No market"
        case "turn_draw":
            return f"Each turn deals {counted(params.turn_draw, 'card')} (not {earlier.turn_draw})"
        case "rotate_first_player":
            return "The first player rotates" if params.rotate_first_player else "The same player starts every night"
        case "take_discards":
            taken = TAKING.get(params.take_discards)
            return f"A player may take {taken}" if taken else "Nobody takes from the discards"
    return ""
