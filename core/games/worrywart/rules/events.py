"""All that can happen in a game of Worrywart, for the narration to put into words."""

from typing import NamedTuple

from core.engine.contract.events import event


@event
class DealtSuit(NamedTuple):
    seat: int
    suit: int


@event
class Flipped(NamedTuple):
    turn: int
    seat: int
    suit: int
    card: int


@event
class LastCard(NamedTuple):
    seat: int


@event
class ShownMercy(NamedTuple):
    turn: int
    seat: int


@event
class Reshuffled(NamedTuple):
    pass


@event
class LongDrought(NamedTuple):
    seat: int
    turns: int


@event
class Tied(NamedTuple):
    thread: int
    later: int


@event
class Settled(NamedTuple):
    thread: int


@event
class Reopened(NamedTuple):
    thread: int


@event
class EndedHappily(NamedTuple):
    turns: int


@event
class Stopped(NamedTuple):
    turns: int
