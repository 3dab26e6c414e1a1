"""Equipment cards in words."""

from core.games.vesuvio.rules.house.words import Num, When
from core.games.vesuvio.rules.params import VesuvioParams
from core.games.vesuvio.rules.state import HOUSE_ACTION
from core.words import listed


def card_name(params: VesuvioParams, card: int) -> str:
    return params.cards[card].name


def gear_text(params: VesuvioParams, card: int) -> str:
    """What the card does, under these settings."""
    return params.describe(params.cards[card])


def giver_of(params: VesuvioParams, power: Num, otherwise: str) -> str:
    """The name of the card that gives this power, if only one does."""
    givers = params.using(power)
    return givers[0].name if len(givers) == 1 and givers[0].held else otherwise


def special_name(params: VesuvioParams, action: int) -> str:
    """To follow "use"."""
    if action != HOUSE_ACTION:
        return f"the {card_name(params, action)}"
    return listed(f"“{entry.name}”" for entry in params.using(When.SPECIAL_ACTION) if not entry.held)
