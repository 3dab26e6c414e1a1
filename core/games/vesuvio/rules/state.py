"""Vesuvio's vocabulary.

Square 0 is base camp, the trail runs from 1 to the top, and each slope's squares follow, foot first.
A stone is tier × 64 + its place in the stack as written, so a player's stones are one set for each tier.
"""

from enum import IntEnum
from typing import Annotated

from core.engine.chance import Pile
from core.engine.contract.state import Result, Rules, State
from core.engine.machine.cardsets import Cards
from core.engine.machine.records import Byte, Long, Record, Short

BASE_CAMP = 0
MAX_PLAYERS, MAX_SQUARES = 4, 140
MAX_WAYS = 288  # steps between neighbouring squares, counted in each direction
NEVER = 1 << 20  # the depth of base camp
GREEN, ORANGE, RED = range(3)
DIRT, RIFT = 0, 3  # tiles; a mine is its number: 1, 2 or 4


class Gear(IntEnum):
    ICE_PICK = 0
    POLE = 1
    MINING_PICK = 2
    ROPE = 3
    BRIGHT_SUIT = 4
    SIEVE = 5
    LAVA_SUIT = 6
    BIG_POCKETS = 7


class Status(IntEnum):
    IN_PLAY = 0
    ESCAPED = 1
    DEAD = 2


class Suit(IntEnum):
    UNUSED = 0
    WORKING = 1
    SPENT = 2


class Denied(IntEnum):
    NONE = 0
    SLOPES = 1
    RED = 2
    CHEER = 3
    HINDER = 4


class Phase(IntEnum):
    ACT = 0
    DRAFT = 1
    GIVE = 2  # a cheered player picks a stone
    DISCARD = 3  # a digger drew more than may be kept


class Verb(IntEnum):
    END = 0
    STEP = 1  # to a square
    SLIDE = 2  # to a square
    MINE = 3  # 1 with the mining pick
    CHEER = 4  # a seat
    HINDER = 5
    SIEVE = 6
    DRAFT = 7  # a piece of gear
    GIVE = 8  # a stone
    DISCARD = 9


class Happened(IntEnum):
    ROUND = 0
    EQUIPPED = 1
    PAID_DEBT = 2
    UNFINISHED = 3
    STEPPED = 4
    STEP_LOST = 5
    DUG = 6
    DISCARDED = 7
    KEPT = 8
    MINE_SPENT = 9
    CHEERED = 10
    GAVE = 11
    HINDERED = 12
    SIEVED = 13
    ERUPTED = 14
    LAVA = 15
    CUT_OFF = 16
    SUIT_WORKED = 17
    DIED = 18
    SLID = 19
    DROPPED = 20
    POCKETED = 21
    ESCAPED = 22
    ENDED = 23
    WON = 24
    STALLED = 25
    SUIT_SPENT = 26


class Square(Record):
    depth: int
    tier: Byte
    height: Byte  # the trail square that it is level with
    on_slope: bool
    up: Byte  # along its own trail or slope; the top square's is itself
    down: Byte
    neighbour_count: Byte
    neighbours: Annotated[list[Byte], 8]
    downhill: Annotated[list[Byte], 8]  # 1 for each neighbour that is below it
    first_lava_below: int  # the least depth on the trail beneath it


class Way(Record):
    start: Byte
    end: Byte
    downhill: bool
    first_from_here: bool  # in this direction


class Stack(Record):
    stones: Cards
    average: float
    pick_gain: float  # how much more the better of two stones is worth, as a share of the mean
    worth: Annotated[list[Byte], 64]
    kind: Annotated[list[Byte], 64]


class VesuvioRules(Rules):
    action_points: int
    eruption_threshold: int
    rift_cost: int
    mine_uses: int
    lava_speed_cap: int
    max_rounds: int
    equipment: bool
    cheer: bool
    hinder: bool
    two_mine_choice: bool
    rift_on_entering: bool
    lava_each_turn: bool
    random_draft: bool
    cheer_same_square: bool
    cheerer_wears_suit: bool
    pockets_each_turn: bool
    counts_stones: bool
    denied: Annotated[list[int], MAX_PLAYERS]
    tile_counts: Annotated[list[int], 5]  # by tile
    square_count: int  # with base camp
    foothills: int  # from trail squares up to this one, no slope is a shorter way home
    way_count: int
    ways: Annotated[list[Way], MAX_WAYS]  # downhill from the foot of the mountain up, then uphill from the top down
    board: Annotated[list[Square], MAX_SQUARES]
    stacks: Annotated[list[Stack], 3]


class Geologist(Record):
    stones: Annotated[list[Cards], 3]
    gear: Cards
    points: int
    square: int
    status: int
    debt: int
    task: int  # the climb or dig that is being paid for
    task_tile: int
    owed: int  # what is left to pay for it
    denied: int
    suit: int
    in_stride: bool  # the ice pick makes the next slope step cheaper
    pockets_used: bool
    losses: int  # stones lost at random so far, which numbers the next such draw
    height: int


class VesuvioState(State):
    phase: int
    round_number: int
    turn: int  # whose turn it is; a cheered player acts within it
    ap: int  # the actor's
    cheerer_ap: int  # set aside while the cheered player acts
    gifted: bool
    has_cheered: bool
    just_arrived: bool  # so Hinder is allowed
    total: int
    eruption_round: int  # 0 until then
    lava: int  # squares of this depth or less are lava
    first_speed: int
    red_before_eruption: int
    layout_key: Long  # a hash of the tiles
    gear_left: Cards
    drawn: Cards  # from the stack of the digger's tier, awaiting a discard
    dropped: Annotated[list[Cards], 3]
    discarded: Annotated[list[Cards], 3]
    kept_by_tier: Annotated[list[int], 3]
    kept_by_mine: Annotated[list[int], 5]
    visited: Annotated[list[int], 5]  # 30 squares to a number
    geologists: Annotated[list[Geologist], MAX_PLAYERS]
    piles: Annotated[list[Pile], 3]
    tiles: Annotated[list[Byte], MAX_SQUARES]
    digs: Annotated[list[Short], MAX_SQUARES]


class VesuvioResult(Result):
    """The arrays by seat hold NONE for an empty seat."""

    stalled: int
    eruption_round: int
    eruption_round_squared: int
    survivors: int
    wiped_out: int
    no_red_yet: int
    stones: int
    stones_by_tier: Annotated[list[int], 3]
    stones_by_mine: Annotated[list[int], 5]
    squares: int
    squares_unused: int
    dealt: Annotated[list[int], 8]
    won_with: Annotated[list[int], 8]
    escaped: Annotated[list[int], MAX_PLAYERS]
    fate: Annotated[list[int], MAX_PLAYERS]  # 0 for the dead; otherwise 1 + the score
    died_on: Annotated[list[int], MAX_PLAYERS]
    height: Annotated[list[int], MAX_PLAYERS]
    lava_speed: Annotated[list[int], MAX_PLAYERS]
    visited: Annotated[list[int], 5]
