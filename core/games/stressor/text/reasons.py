"""What a move achieves, for the coach. It is worked out from the player's own view."""

from core.engine.contract.state import split
from core.games.stressor.rules.params import StressorParams
from core.games.stressor.rules.state import Verb
from core.games.stressor.rules.vocabulary import Do
from core.games.stressor.text.names import card_name
from core.games.stressor.view import Attempt, StressorView
from core.words import counted


def _best_focus(view: StressorView) -> int | None:
    hand = view.sleepers[view.actor].hand
    good = [card for card in view.limits if card in hand]
    return max(good, key=view.limits.__getitem__, default=None)


def _later(params: StressorParams, view: StressorView) -> str:
    """When the cards in hand can next be used, if they can."""
    if view.turn < params.turns:
        return "your next attempt"
    return "tomorrow" if params.carry_over and view.night + 1 < params.nights else ""


def _stopping(params: StressorParams, view: StressorView) -> str:
    focus, later = _best_focus(view), _later(params, view)
    if focus is None and not view.attempt:
        return "You hold no good thought, so you cannot try."
    if not later:
        return "Gives up your last chance of sleep."
    if focus is None:
        return f"Keeps your hand as it is for {later}, with no good thought in it."
    return f"Gives up this hour's points, and saves {card_name(params, focus)} for {later}."


def _focusing(params: StressorParams, view: StressorView, card: int) -> str:
    others = [view.worries[other] for other in view.sleepers[view.actor].hand if other is not None and other != card]
    limit, best, later = view.limits[card], _best_focus(view), _later(params, view)
    if best is not None and view.limits[best] > limit and later:
        return f"Makes do with a limit of {limit}, and saves {card_name(params, best)} for {later}."
    held = sum(sorted(others)[: view.to_play])
    outlook = "so you have room to spare" if held < limit else "so you need lucky draws"
    swap = " Even a failure swaps high worries for new cards." if held >= limit and view.turn < params.turns else ""
    return f"The limit is {limit} for {counted(view.to_play, 'card')}. Your other cards add {held}, {outlook}.{swap}"


def _playing(params: StressorParams, view: StressorView, attempt: Attempt, card: int) -> str:
    room, worry, later = attempt.limit - attempt.worries, view.worries[card], _later(params, view)
    cheapest = min(view.worries[other] for other in view.sleepers[view.actor].hand if other is not None)
    if worry > room:
        lost = "This attempt is lost anyway" if cheapest > room else "This gives up the attempt"
        return f"{lost}, and you swap {card_name(params, card)} for a new card{f' before {later}' if later else ''}."
    if attempt.to_play == 1:
        return "You stay within the limit, and fall asleep."
    leaves = f"leaves room for {room - worry} with {counted(attempt.to_play - 1, 'card')} to play"
    if worry == cheapest:
        return f"It adds the least, and {leaves}."
    return f"It {leaves}, and keeps your cheaper cards in hand."


def reason(params: StressorParams, view: StressorView, move: int) -> str:
    verb, card = split(move)
    match Verb(verb):
        case Verb.WAIT | Verb.ABORT:
            return _stopping(params, view)
        case Verb.FOCUS:
            return _focusing(params, view, card)
        case Verb.PLAY if view.attempt:
            return _playing(params, view, view.attempt, card)
        case Verb.KEEP_NO_MORE:
            return "A new card may be a good thought, or a lower worry."
        case Verb.USE:
            return "You use it first, and then go on with your turn."
        case Verb.DRAW:
            return "An unseen card may suit your hand better than any that is face up."
        case Verb.CHOOSE if view.errand and view.errand.effect != Do.TAKE_DISCARDS:
            focus = f", and could be a focus with a limit of {view.limits[card]}" if card in view.limits else ""
            return f"You part with a card that adds {view.worries[card]}{focus}."
        case _ if card in view.limits:
            return f"It can be your focus, with a limit of {view.limits[card]}, or be played for {view.worries[card]}."
    return f"It adds {view.worries[card]} when you play it."
