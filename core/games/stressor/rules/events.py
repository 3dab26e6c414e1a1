"""All that can happen in a game of Stressor, for the narration to put into words."""

from typing import NamedTuple

from core.engine.contract.events import event


@event
class NightBegan(NamedTuple):
    night: int  # from 0


@event
class HourStruck(NamedTuple):
    turn: int  # from 1


@event
class Dealt(NamedTuple):
    seat: int
    card: int


@event
class Offered(NamedTuple):
    seat: int
    how_many: int


@event
class Took(NamedTuple):
    seat: int
    card: int


@event
class Waited(NamedTuple):
    seat: int


@event
class Focused(NamedTuple):
    seat: int
    card: int
    limit: int
    to_play: int


@event
class Played(NamedTuple):
    seat: int
    card: int
    worries: int
    limit: int


@event
class Replaced(NamedTuple):
    seat: int
    card: int


@event
class Aborted(NamedTuple):
    seat: int


@event
class Failed(NamedTuple):
    seat: int
    worries: int
    limit: int


@event
class WentBust(NamedTuple):
    seat: int
    worries: int
    limit: int


@event
class Slept(NamedTuple):
    seat: int
    worries: int
    limit: int
    points: int


@event
class Reshuffled(NamedTuple):
    how_many: int


@event
class StayedAwake(NamedTuple):
    seat: int


@event
class Kept(NamedTuple):
    seat: int
    card: int


@event
class KeptNoMore(NamedTuple):
    seat: int
    already: int  # how many they had kept


@event
class Won(NamedTuple):
    winners: int  # a set of seats
    points: int


# Only by house rules


@event
class TurnedUp(NamedTuple):
    cards: int  # a set, for the market


@event
class TookFaceUp(NamedTuple):
    seat: int
    card: int
    from_market: bool  # or else from the discards


@event
class Drew(NamedTuple):
    seat: int
    cards: int


@event
class Discarded(NamedTuple):
    seat: int
    cards: int


@event
class Received(NamedTuple):
    seat: int
    cards: int
    giver: int


@event
class SetAside(NamedTuple):
    """To be passed when everybody has chosen."""

    seat: int
    card: int
    to: int


@event
class Stalled(NamedTuple):
    moves: int


@event
class MissedTurn(NamedTuple):
    seat: int


@event
class DriftedOff(NamedTuple):
    """Fell asleep without finishing an attempt."""

    seat: int
    points: int


@event
class ChoseRule(NamedTuple):
    """Chose to use the house rules that are optional."""

    seat: int
