"""Vesuvio's settings, and the mountain and stones that they describe. One with a `Number` can be modified by a rule."""

from typing import Annotated, Any, Literal, NamedTuple

from pydantic import ValidationInfo, field_validator

from core.engine.clauses.clause import Card
from core.engine.clauses.house import HouseParams
from core.engine.clauses.vocabulary import Number
from core.engine.contract.params import setting
from core.games.vesuvio.rules import notation
from core.games.vesuvio.rules.house.cards import WRITTEN
from core.games.vesuvio.rules.house.numbers import DIGGING, LAVA, MEDDLING, MINE, MOVING, STEP, STONE, TURNS, cost
from core.games.vesuvio.rules.house.words import Num
from core.games.vesuvio.rules.notation import (
    DIRT,
    MAX_PLAYERS,
    MAX_SLIDE,
    MAX_WORTH,
    MINES,
    RIFT,
    SLOPES_FORM,
    STACK_FORM,
    TIERS,
    TIERS_FORM,
    Kind,
    Slope,
)

PACE, BOARD, STONES, ACTIONS = "Pace", "The mountain", "Stones", "Actions and equipment"
COSTS, MINING, READINGS, HOUSE = "Costs", "Mines", "Other readings", "House rules"
_STACK_HELP = "Count x value for each kind of stone, with a name after a colon if you like. Up to 60, worth 0 to 50."


def as_text(value: Any) -> Any:
    return ",".join(map(str, value)) if isinstance(value, list | tuple) else value


class Yield(NamedTuple):
    """What a kind of mine costs and gives."""

    cost: int
    stones: int
    choice: int  # stones that are drawn as well, and then discarded


class VesuvioSettings(HouseParams):
    # fmt: off
    eruption_threshold: int = setting(
        20, "Eruption threshold", "The volcano erupts when the total passes this, and the lava moves by the excess.",
        rule="V13", group=PACE, low=0, high=150, key=True)
    action_points: Annotated[
        int, Number(Num.ACTION_POINTS, "the number of AP in a turn", "AP", low=1, high=16, offers=(LAVA,), rolled=True,
                    plain="a turn gives {who} {n}", topic=TURNS)
    ] = setting(
        4, "Action points", "Action points (AP) in each turn.", rule="V5", group=PACE, low=1, high=8, key=True)
    players: int = setting(4, "Players", "Geologists on the mountain.", rule="V4", group=PACE, low=1, high=MAX_PLAYERS)
    lava_timing: Literal["round", "turn"] = setting(
        "round", "Lava advances each",
        "The post says 'each turn', which may mean each round or each player's turn. The second is far deadlier.",
        rule="V14", group=PACE, role="reading", key=True)
    tier_lengths: str = setting(
        "12,12,10", "Tier lengths", "Trail squares in the green, orange and red tiers. The slopes move with them.",
        rule="V1", group=BOARD, form=TIERS_FORM, parts=("Green squares", "Orange squares", "Red squares"),
        part_range=(notation.MIN_TIER, notation.MAX_TIER), component=True)
    slopes: str = setting(
        "3-22:2,14-33:4", "Slopes", "Short cuts, each as foot-head:squares. Up to 6, of 1 to 8 squares, or none.",
        rule="V2", group=BOARD, form=SLOPES_FORM)
    fixed_tiles: str = setting(
        "none", "Fixed tiles", "Squares that get the same tile in every game. The other tiles are shuffled.",
        rule="V3", group=BOARD, form=notation.FIXED_FORM, role="house")
    rifts: int = setting(
        5, "Rifts", "Tiles that are slow to cross.", rule="V3", group=BOARD, low=0, high=60, component=True)
    mines_1: int = setting(
        10, "1 AP mines", "Tiles that give a stone for 1 AP.", rule="V3", group=BOARD, low=0, high=60, component=True)
    mines_2: int = setting(
        5, "2 AP mines", "Tiles that give a stone for 2 AP.", rule="V3", group=BOARD, low=0, high=60, component=True)
    mines_4: int = setting(
        5, "4 AP mines", "Tiles that give two for 4 AP.", rule="V3", group=BOARD, low=0, high=60, component=True)
    green: str = setting("7x0,7x1,1x3", "Green stack", _STACK_HELP, rule="V3", group=STONES, form=STACK_FORM)
    orange: str = setting("1x0,5x1,6x2,3x3", "Orange stack", _STACK_HELP, rule="V3", group=STONES, form=STACK_FORM)
    red: str = setting("8x4,6x5,1x15", "Red stack", _STACK_HELP, rule="V3", group=STONES, form=STACK_FORM)
    mine_1_cost: int = setting(
        1, "Cost of a 1 mine", "AP to dig a mine marked 1.", rule="V9", group=MINING, low=1, high=8)
    mine_2_cost: int = setting(
        2, "Cost of a 2 mine", "AP to dig a mine marked 2.", rule="V9", group=MINING, low=1, high=8)
    mine_4_cost: int = setting(
        4, "Cost of a 4 mine", "AP to dig a mine marked 4.", rule="V9", group=MINING, low=1, high=8)
    mine_1_stones: int = setting(
        1, "Stones from a 1 mine", "Stones kept from one dig.", rule="V9", group=MINING, low=1, high=6)
    mine_2_stones: int = setting(
        1, "Stones from a 2 mine", "Stones kept from one dig.", rule="V9", group=MINING, low=1, high=6)
    mine_4_stones: int = setting(
        2, "Stones from a 4 mine", "Stones kept from one dig.", rule="V9", group=MINING, low=1, high=6)
    pick_cost: Annotated[int, cost(Num.PICK_COST, "using the pick", MINE, low=0, topic=DIGGING)] = setting(
        1, "Mining pick cost", "Extra AP to dig with the mining pick.", rule="V10", group=MINING, low=0, high=4)
    trail_cost: Annotated[int, cost(Num.TRAIL_COST, "a step onto the trail", STEP, topic=MOVING)] = setting(
        1, "Trail cost", "AP for a step onto the trail or base camp.", rule="V7", group=COSTS, low=1, high=4)
    slope_cost: Annotated[
        int, cost(Num.SLOPE_COST, "a step onto a slope", STEP, topic=MOVING,
                  narrowed={"in_stride": "every second slope step in a row costs {who} {n}"})
    ] = setting(
        2, "Slope cost", "AP for a step onto a slope.", rule="V7", group=COSTS, low=1, high=6)
    rift_cost: Annotated[int, cost(Num.RIFT_COST, "a rift", STEP, topic=MOVING)] = setting(
        3, "Rift cost", "AP for a step at a rift.", rule="V8", group=COSTS, low=2, high=6)
    slide_cost: Annotated[int, cost(Num.SLIDE_COST, "a slide", topic=MOVING)] = setting(
        1, "Slide cost", "AP for a slide.", rule="V17", group=COSTS, low=1, high=4)
    slide_reach: Annotated[
        int, Number(Num.SLIDE_REACH, "the reach of a slide", "square", high=MAX_SLIDE, topic=MOVING,
                    plain="a slide can take {who} {n}")
    ] = setting(
        2, "Squares in a slide", "The furthest that one slide goes.", rule="V17", group=COSTS, low=1, high=MAX_SLIDE)
    slide_drops: Annotated[
        int, Number(Num.SLIDE_DROPS, "the loss of stones in a slide", "stone", high=6, offers=(LAVA,), rolled=True,
                    plain="a slide makes {who} drop {n}", topic=MOVING)
    ] = setting(
        1, "Stones dropped in a slide", "They are picked at random.", rule="V17", group=COSTS, low=0, high=3)
    cheer_cost: Annotated[
        int, Number(Num.CHEER_COST, "the cost of a Cheer", "AP", high=MAX_WORTH, offers=(STONE,), rolled=True,
                    private=True, top=15, plain="a Cheer costs {who} {n}", topic=MEDDLING)
    ] = setting(
        1, "Cheer cost", "AP that the cheerer loses for each point of the stone.",
        rule="V11", group=COSTS, low=0, high=3)
    cheer_gift: Annotated[
        int, Number(Num.CHEER_GIFT, "the gain from being cheered", "AP", high=MAX_WORTH, offers=(STONE,), rolled=True,
                    private=True, top=15, plain="being cheered gives {who} {n}", topic=MEDDLING)
    ] = setting(
        1, "Cheer gift", "AP that the cheered player gains for each point of the stone.",
        rule="V11", group=COSTS, low=0, high=3)
    hinder_cost: Annotated[int, cost(Num.HINDER_COST, "hindering", low=0, topic=MEDDLING)] = setting(
        1, "Hinder cost", "AP to hinder a player.", rule="V12", group=COSTS, low=0, high=8)
    hinder_debt: Annotated[
        int, Number(Num.HINDER_DEBT, "the debt that hindering inflicts", "AP", high=12, rolled=True, topic=MEDDLING,
                    plain="a player whom {who} hinder owes {n}")
    ] = setting(
        2, "Hinder's penalty", "AP that a hindered player owes.", rule="V12", group=COSTS, low=1, high=8)
    sieve_cost: Annotated[int, cost(Num.SIEVE_COST, "sieving", low=0, topic=MEDDLING)] = setting(
        2, "Sieve cost", "AP to take a stone with the sieve.", rule="V12", group=COSTS, low=0, high=8)
    equipment: bool = setting(True, "Equipment", "Off removes the equipment cards.", rule="V4", group=ACTIONS)
    cards_each: int = setting(
        2, "Cards for each player", "Equipment cards, if the deck has enough.", rule="V4", group=ACTIONS, low=1, high=4)
    cheer: bool = setting(True, "Cheer", "Off removes Cheer from the game.", rule="V11", group=ACTIONS)
    hinder: bool = setting(True, "Hinder", "Off removes Hinder and the sieve's theft.", rule="V12", group=ACTIONS)
    unspent_ap: Literal["lost", "saved"] = setting(
        "lost", "Unspent AP are", "The post says that a player need not use every AP, which may mean that they keep.",
        rule="V5", group=READINGS, role="reading")
    stones_drop_on: Literal["slides", "any_descent"] = setting(
        "slides", "Slopes drop stones on",
        "After the eruption: whether only a slide drops stones, or every step down a slope does too.",
        rule="V17", group=READINGS, role="reading")
    rift_charged: Literal["leaving", "entering"] = setting(
        "leaving", "A rift is paid on", "Whether the step off a rift or the step onto it is the dear one.",
        rule="V8", group=READINGS, role="reading")
    cheer_range: Literal["any", "same_square"] = setting(
        "any", "Cheer reaches", "Whether a Cheer works at any distance, or only on the same square.",
        rule="V11", group=READINGS, role="reading")
    bright_suit: Literal["cheered", "cheerer"] = setting(
        "cheered", "The bright suit works for the", "Who must wear the suit for the cheered player to gain 1 AP more.",
        rule="V11", group=READINGS, role="reading")
    big_pockets: Literal["game", "turn"] = setting(
        "game", "Big pockets save a stone each", "Whether they work once a game or once a turn.",
        rule="V17", group=READINGS, role="reading")
    two_mine_choice: bool = setting(
        False, "A 2 AP mine offers a choice", "From the author's 2011 prototype: draw two stones and keep one.",
        rule="V9", group=READINGS, role="reading")
    eruption_counts: Literal["value", "stones"] = setting(
        "value", "The total adds up", "From the author's 2011 prototype: count the stones, whatever their value.",
        rule="V13", group=READINGS, role="reading")
    draft: Literal["pick", "random", "snake", "reverse"] = setting(
        "pick", "Equipment is chosen by",
        "As written, seat 1 picks first. A snake goes up the seats and back, and in reverse the last seat starts.",
        rule="V4", group=HOUSE, role="house")
    turn_order: Literal["seats", "rotating", "back_and_forth", "last_place_first", "lowest_first", "random"] = setting(
        "seats", "Order of play", "Who moves when in each round. Lowest means lowest on the mountain.",
        rule="V5", group=HOUSE, role="house")
    mine_uses: int = setting(
        0, "Digs before a mine runs out", "It then turns to dirt. 0 means never.",
        rule="V9", group=HOUSE, low=0, high=20, mild=5, role="house")
    lava_speed_cap: int = setting(
        0, "Lava speed limit", "The most squares in one advance. 0 means no limit.",
        rule="V14", group=HOUSE, low=0, high=30, mild=6, role="house")
    max_rounds: int = setting(
        60, "Rounds before a stall", "A game with no eruption after this many rounds has stalled.",
        rule="V20", group=HOUSE, low=5, high=200, role="house")
    handicap: Literal["none", "slopes", "red", "cheer", "hinder"] = setting(
        "none", "One seat may not use", "Deny one seat an option, to see what that option is worth.",
        rule="V5", group=HOUSE, role="house")
    handicap_seat: int = setting(
        1, "The handicapped seat", "The seat that is denied that option.",
        rule="V5", group=HOUSE, low=1, high=MAX_PLAYERS, role="house")
    # fmt: on
    cards: tuple[Card, ...] = WRITTEN

    @field_validator("tier_lengths", "slopes", "fixed_tiles", *TIERS, mode="before")
    @classmethod
    def _in_one_spelling(cls, value: Any, field: ValidationInfo) -> Any:
        if not isinstance(text := as_text(value), str):
            return value
        if field.field_name == "tier_lengths":
            return as_text(notation.read_tiers(text))
        if field.field_name == "slopes":
            return notation.write_slopes(notation.read_slopes(text))
        if field.field_name == "fixed_tiles":
            return notation.write_fixed(notation.read_fixed(text))
        return notation.write_stack(notation.read_stack(str(field.field_name), text))

    @property
    def tiers(self) -> tuple[int, ...]:
        return notation.read_tiers(self.tier_lengths)

    @property
    def slope_list(self) -> tuple[Slope, ...]:
        return notation.read_slopes(self.slopes)

    @property
    def stacks(self) -> list[list[Kind]]:
        return [notation.read_stack(tier, getattr(self, tier)) for tier in TIERS]

    @property
    def top_worth(self) -> int:
        return max((kind.worth for stack in self.stacks for kind in stack), default=0)

    @property
    def top(self) -> int:
        return sum(self.tiers)

    @property
    def squares(self) -> int:
        """Those that take a tile: all but base camp."""
        return self.top + sum(slope.squares for slope in self.slope_list)

    @property
    def dirt(self) -> int:
        return self.squares - self.rifts - self.mines_1 - self.mines_2 - self.mines_4

    @property
    def tile_counts(self) -> dict[int, int]:
        return {DIRT: self.dirt, RIFT: self.rifts, **{mine: getattr(self, f"mines_{mine}") for mine in MINES}}

    @property
    def labels(self) -> list[str]:
        """What is printed on each square, by number: 0, 1, 2 ... and then A1, A2 ... for the slopes."""
        slopes = zip(notation.SLOPE_LETTERS, self.slope_list, strict=False)
        on_slopes = [f"{letter}{step + 1}" for letter, slope in slopes for step in range(slope.squares)]
        return [*map(str, range(self.top + 1)), *on_slopes]

    @property
    def fixed(self) -> dict[int, int]:
        """Each fixed tile, by its square's number."""
        return {self.labels.index(label): tile for label, tile in notation.read_fixed(self.fixed_tiles).items()}

    @property
    def yields(self) -> dict[int, Yield]:
        return {
            1: Yield(self.mine_1_cost, self.mine_1_stones, 0),
            2: Yield(self.mine_2_cost, self.mine_2_stones, int(self.two_mine_choice)),
            4: Yield(self.mine_4_cost, self.mine_4_stones, 0),
        }
