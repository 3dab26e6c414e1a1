"""All that can happen in a game of Vesuvio. The narration has a sentence for each."""

from typing import NamedTuple

from core.engine.contract.events import event


@event
class Staged(NamedTuple):
    round_number: int
    total: int


@event
class RoundBegan(NamedTuple):
    number: int
    first: int


@event
class Equipped(NamedTuple):
    seat: int
    card: int


@event
class PaidDebt(NamedTuple):
    seat: int
    paid: int
    still_owed: int


@event
class Unfinished(NamedTuple):
    seat: int
    task: int
    paid: int
    still_owed: int


@event
class Stepped(NamedTuple):
    seat: int
    square: int
    uphill: bool


@event
class StepLost(NamedTuple):
    seat: int
    square: int


@event
class Dug(NamedTuple):
    seat: int
    stones: int
    tier: int
    with_pick: bool


@event
class Discarded(NamedTuple):
    seat: int
    stone: int


@event
class Kept(NamedTuple):
    seat: int
    stone: int
    total: int


@event
class MineSpent(NamedTuple):
    seat: int
    square: int


@event
class Cheered(NamedTuple):
    seat: int
    other: int


@event
class Gave(NamedTuple):
    seat: int
    stone: int
    to: int
    gift: int
    cost: int


@event
class Hindered(NamedTuple):
    seat: int
    other: int
    debt: int


@event
class Sieved(NamedTuple):
    seat: int
    other: int
    stone: int


@event
class Erupted(NamedTuple):
    total: int


@event
class LavaAdvanced(NamedTuple):
    squares: int
    total: int


@event
class CutOff(NamedTuple):
    seat: int


@event
class SuitWorked(NamedTuple):
    seat: int
    turns: int


@event
class SuitSpent(NamedTuple):
    seat: int


@event
class Died(NamedTuple):
    seat: int
    square: int


@event
class Slid(NamedTuple):
    seat: int
    square: int


@event
class Dropped(NamedTuple):
    seat: int
    stone: int


@event
class Pocketed(NamedTuple):
    seat: int


@event
class Escaped(NamedTuple):
    seat: int
    points: int


@event
class Stopped(NamedTuple):
    seat: int
    unspent: int
    gifted: bool


@event
class TookSpecial(NamedTuple):
    seat: int
    action: int


@event
class Scored(NamedTuple):
    seat: int
    score: int


@event
class Won(NamedTuple):
    seats: int


@event
class Stalled(NamedTuple):
    total: int


@event
class DraggedOn(NamedTuple):
    moves: int
