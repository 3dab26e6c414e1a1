"""What a game of Vesuvio is made of: a design in numbers, and a position.

Square 0 is base camp, the trail runs from 1 to the top, and each slope's squares follow, foot first.
"""

from enum import IntEnum
from typing import Annotated

from core.engine.chance import Pile
from core.engine.clauses.clause import MAX_CARDS
from core.engine.clauses.records import HouseRules, HouseState, RowSet
from core.engine.machine.cardsets import Cards
from core.engine.machine.records import Byte, Index, Long, Record, Short
from core.games.vesuvio.rules.notation import MAX_PLAYERS, MAX_SLOPES, MAX_SQUARES, TILE_KINDS
from core.games.vesuvio.rules.stones import STACK_SIZE, TIER_COUNT, Heap

BASE_CAMP = 0
NEVER = 1_000_000  # the depth of base camp, which no lava reaches
MAX_NEIGHBOURS = 2 + MAX_SLOPES
MAX_WAYS = 2 * (MAX_SQUARES + MAX_SLOPES)  # steps between neighbouring squares, counted in each direction
SQUARE_SETS, SQUARES_IN_SET = 5, 30  # a set of squares is kept in parts, each of which fits a column of a result
HOUSE_ACTION = MAX_CARDS  # the special action that house rules make. A card's has the card's number
CHARACTERS = 6


class Status(IntEnum):
    IN_PLAY = 0
    ESCAPED = 1
    DEAD = 2


class Suit(IntEnum):
    UNUSED = 0
    WORKING = 1
    SPENT = 2


class Denied(IntEnum):
    """What a handicapped seat may not use."""

    NONE = 0
    SLOPES = 1
    RED = 2
    CHEER = 3
    HINDER = 4


class Draft(IntEnum):
    PICK = 0
    RANDOM = 1
    SNAKE = 2
    REVERSE = 3


class Order(IntEnum):
    SEATS = 0
    ROTATING = 1
    BACK_AND_FORTH = 2
    LAST_PLACE_FIRST = 3
    LOWEST_FIRST = 4
    RANDOM = 5


class Stream(IntEnum):
    """The game's random streams. Those numbered before these shuffle each tier's stack."""

    TILES = 3
    EQUIPMENT = 4
    TURN_ORDER = 5
    EFFECTS = 6
    LOSSES = 16  # and one more for each further seat


class Phase(IntEnum):
    ACT = 0
    DRAFT = 1
    GIVE = 2  # a cheered player picks a stone
    DISCARD = 3  # a digger drew more than may be kept


class Verb(IntEnum):
    """A kind of move, and what its target is."""

    END = 0
    STEP = 1  # a square
    SLIDE = 2  # a square
    MINE = 3  # whether the mining pick is used
    CHEER = 4  # a seat
    HINDER = 5  # a seat
    SIEVE = 6  # a seat
    DRAFT = 7  # an equipment card
    GIVE = 8  # a stone
    DISCARD = 9  # a stone
    SPECIAL = 10  # an equipment card, or HOUSE_ACTION


class Spent(IntEnum):
    """What AP go on."""

    WALKING = 0
    DIGGING = 1
    SLIDING = 2
    MEDDLING = 3
    UNSPENT = 4


class Option(IntEnum):
    """What a whole game can pass without."""

    SLOPE = 0
    SLIDE = 1
    PICK = 2
    CHEER = 3
    HINDER = 4
    SIEVE = 5


class Square(Record):
    depth: int  # it is lava once the lava has advanced this far
    rank: Byte  # of two neighbours, the upper has the higher rank
    tier: Byte
    height: Byte  # the trail square that it is level with
    on_slope: bool
    up: Byte  # along its own trail or slope; the top square's is itself
    down: Byte
    above_count: Byte
    neighbour_count: Byte
    neighbours: Annotated[list[Byte], MAX_NEIGHBOURS]  # those above it come first
    first_lava_below: int  # the least depth on the trail beneath it


class Way(Record):
    """A step between neighbours. The bots' routes are made of these."""

    start: Byte
    end: Byte
    downhill: bool
    first_from_here: bool  # in this direction


class Mine(Record):
    cost: int
    stones: int
    choice: int  # stones that are drawn as well, and then discarded


class Stack(Record):
    stones: Cards
    average: float
    pick_gain: float  # how much more the better of two stones is worth, as a share of the average


class Geologist(Record):
    stones: Heap
    gear: Cards
    dealt: Cards  # the gear with which they started
    stones_due: Heap  # on their way from another player
    gear_due: Cards
    stones_worth: int
    bonus: int  # points won or lost by house rules
    banked: int  # points that a house rule has made safe from the lava
    score: int  # once the game is over
    square: Index
    status: int
    debt: int
    saved: int  # AP to add to the next turn
    ap_gained: int  # from house rules, since their last turn began
    digs: int  # since then
    task: int  # the climb or dig that is being paid for, as a move
    owed: int  # what is left to pay for it
    mine: Index  # the tile on which that dig was started
    denied: int
    suit: int
    suit_turns: int  # for which it will still work
    in_stride: bool  # the last action was the first of a pair of slope steps
    ends_pair: bool  # or the second
    stones_saved: int
    losses: int  # stones lost at random so far, which numbers the next such draw
    height: int  # the highest reached
    latest_progress: int  # the last round in which they dug a stone or climbed higher than before
    holds_back: bool  # only in an imagined game: they are guessed to be waiting for another to set off the eruption


class Stage(Record):
    """A position to start from."""

    round_number: int  # 0 if there is none
    total: int
    lava: int
    to_move: int
    in_hand: Heap  # everybody's stones
    geologists: Annotated[list[Geologist], MAX_PLAYERS]


class Tastes(Record):
    """What the cheap bots make of this design's cards and house rules. No rule reads these."""

    for_cards: Annotated[list[Annotated[list[float], MAX_CARDS]], CHARACTERS]
    route_rows: RowSet  # the clauses that change what a route costs
    stride_rows: RowSet  # those of them that ask about pairs of slope steps
    fickle_rows: RowSet  # those that ask about the tiles or the lava
    dig_rows: RowSet  # those that change what a mine costs or gives
    shifting_rows: RowSet  # those of either kind that ask about more than the square


class VesuvioRules(HouseRules):
    """A field that is named after a setting holds that setting."""

    action_points: int
    eruption_threshold: int
    trail_cost: int
    slope_cost: int
    rift_cost: int
    pick_cost: int
    cheer_cost: int
    cheer_gift: int
    hinder_cost: int
    hinder_debt: int
    sieve_cost: int
    slide_cost: int
    slide_reach: int
    slide_drops: int
    mine_uses: int
    lava_speed_cap: int
    max_rounds: int
    cheer: bool
    hinder: bool
    drafting: int
    ordering: int
    saves_ap: bool
    any_descent_drops: bool
    rift_on_entering: bool
    lava_each_turn: bool
    cheer_same_square: bool
    cheerer_wears_suit: bool
    pockets_each_turn: bool
    counts_stones: bool
    arrivals_matter: bool  # to some house rule or card
    specials: int  # the set of special actions
    card_kinds: int
    copies: Annotated[list[Byte], MAX_CARDS]
    shares: Annotated[list[Byte], MAX_PLAYERS]  # how many cards are laid out for each seat
    denied: Annotated[list[int], MAX_PLAYERS]
    mines: Annotated[list[Mine], TILE_KINDS]  # by tile
    loose_tiles: Annotated[list[int], TILE_KINDS]  # how many of each are shuffled
    fixed: Annotated[list[Byte], MAX_SQUARES]  # each square's tile, or SHUFFLED
    square_count: int  # with base camp
    board: Annotated[list[Square], MAX_SQUARES]
    stacks: Annotated[list[Stack], TIER_COUNT]
    worth: Annotated[list[Byte], TIER_COUNT * STACK_SIZE]  # by stone
    kind: Annotated[list[Byte], TIER_COUNT * STACK_SIZE]  # by stone: the first stone that is just like it
    foothills: int  # from trail squares up to this one, no slope is a shorter way home
    way_count: int
    ways: Annotated[list[Way], MAX_WAYS]  # downhill from the foot of the mountain up, then uphill from the top down
    staged: Stage
    tastes: Tastes


class Counts(Record):
    """What the metrics need to know about the course of a game. No rule reads these."""

    first_speed: int
    stones_to_erupt: int  # kept from mines, up to the one that set it off
    red_before_eruption: bool
    kept_by_tier: Annotated[list[int], TIER_COUNT]
    kept_by_mine: Annotated[list[int], TILE_KINDS]
    visited: Annotated[list[int], SQUARE_SETS]
    ap_spent: Annotated[list[int], len(Spent)]
    options_used: int  # a set
    turns: int
    free_turns: int
    latest_free_turn: int
    standoff: bool


class VesuvioState(HouseState):
    phase: int
    round_number: int
    last_round: int  # with no eruption by its end, the game has stalled
    stalled: bool
    standings_known: bool  # a round has ended, or play was staged
    order: Annotated[list[Byte], MAX_PLAYERS]  # the seats, in this round's order
    place_in_order: Index
    turn: Index  # whose turn it is; a cheered player acts within it
    turn_is_on: bool  # False between turns
    ap: int  # the actor's
    ap_unspent: int  # with which the turn's player stopped
    cheerer_ap: int  # set aside while the cheered player acts
    gifted: bool  # the actor is spending the AP from a Cheer
    has_cheered: bool
    just_arrived: bool  # so Hinder is allowed
    total: int
    eruption_round: int  # 0 until then
    lava: int  # squares of this depth or less are lava
    layout_key: Long  # a hash of the tiles, by which bots know a mountain that they have already surveyed
    gear_left: Cards  # the kinds that are still laid out for the draft
    picks_made: int
    laid_out: Annotated[list[Byte], MAX_CARDS]  # copies of each kind
    undealt: Annotated[list[Byte], MAX_CARDS]
    effect_draws: int  # random choices that effects have made, which numbers the next
    carried_to_a_tier: int  # the seats that a rule has just taken to a higher tier than before
    carried_to_the_top: int
    to_keep: int  # of the stones drawn
    drawn: Heap  # awaiting a discard
    lost: Heap  # dropped or discarded
    counts: Counts
    geologists: Annotated[list[Geologist], MAX_PLAYERS]
    piles: Annotated[list[Pile], TIER_COUNT]
    tiles: Annotated[list[Byte], MAX_SQUARES]
    digs: Annotated[list[Short], MAX_SQUARES]
