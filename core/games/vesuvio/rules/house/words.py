"""The names by which Vesuvio's rules meet a designer's. Stored designs hold them, so none may change."""

from enum import IntEnum, auto


class Num(IntEnum):
    ACTION_POINTS = 0
    STEP_COST = auto()
    TRAIL_COST = auto()
    SLOPE_COST = auto()
    RIFT_COST = auto()
    SLIDE_COST = auto()
    SLIDE_REACH = auto()
    SLIDE_DROPS = auto()
    STONES_SAVED = auto()
    DIG_COST = auto()
    DIG_STONES = auto()
    DIG_CHOICE = auto()
    PICK_STONES = auto()
    PICK_COST = auto()
    CHEER_COST = auto()
    CHEER_GIFT = auto()
    CHEER_BONUS = auto()
    HINDER_COST = auto()
    HINDER_DEBT = auto()
    HINDER_SUFFERED = auto()
    SIEVE_STONES = auto()
    SIEVE_COST = auto()
    SPECIAL_COST = auto()
    ADDED_TO_TOTAL = auto()
    LAVA_SPEED = auto()
    LAVA_TURNS = auto()
    STONE_SCORE = auto()
    DEAD_SHARE = auto()
    SCORE = auto()


class When(IntEnum):
    GAME_STARTS = 0
    ROUND_STARTS = auto()
    TURN_STARTS = auto()
    SPECIAL_ACTION = auto()
    STEPS = auto()
    SLIDES = auto()
    MEETS = auto()
    REACHES_TIER = auto()
    REACHES_TOP = auto()
    DIGS = auto()
    KEEPS = auto()
    DROPS = auto()
    CHEERS = auto()
    IS_CHEERED = auto()
    HINDERS = auto()
    IS_HINDERED = auto()
    SIEVES = auto()
    STOPS = auto()
    TURN_ENDS = auto()
    ROUND_ENDS = auto()
    SETS_IT_OFF = auto()
    ERUPTS = auto()
    LAVA_ADVANCES = auto()
    SURVIVES_LAVA = auto()
    DIES = auto()
    ESCAPES = auto()
    GAME_ENDS = auto()


class Ask(IntEnum):
    """`facts.py` answers these in runs, so keep like with like."""

    TIER = 0
    HEIGHT = auto()
    ON_SLOPE = auto()
    GROUND = auto()
    UPHILL = auto()
    IN_STRIDE = auto()
    MINE = auto()
    STONE_WORTH = auto()
    STONE_TIER = auto()
    POINTS = auto()
    STANDING = auto()
    STONES = auto()
    GREEN_STONES = auto()
    ORANGE_STONES = auto()
    RED_STONES = auto()
    ROCKS = auto()
    SETS = auto()
    ALIKE = auto()
    AP = auto()
    DEBT = auto()
    DIGS_THIS_TURN = auto()
    DIGS_HERE = auto()
    RIVALS_IN_PLAY = auto()
    MOST_STONES = auto()
    FEWEST_STONES = auto()
    COMPANY = auto()
    HIGHEST = auto()
    LOWEST = auto()
    RECORD = auto()
    FIRST_OUT = auto()
    PEAK = auto()
    SEATS_BEFORE = auto()
    IN_PLAY = auto()
    DEAD = auto()
    SUIT_WORKING = auto()
    LAVA_GAP = auto()
    ESCAPED_COUNT = auto()
    DEAD_COUNT = auto()
    ROUND = auto()
    TOTAL = auto()
    ERUPTED = auto()
    ROUNDS_ERUPTING = auto()
    PLAYERS = auto()


class Do(IntEnum):
    """`effects.py` does these in runs, so keep like with like."""

    GAIN_POINTS = 0
    LOSE_POINTS = auto()
    GAIN_AP = auto()
    LOSE_AP = auto()
    END_TURN = auto()
    DRAW = auto()
    DRAW_HIGHER = auto()
    DROP_RANDOM = auto()
    DROP_BEST = auto()
    DROP_WORST = auto()
    DROP_IT = auto()
    STEAL_RANDOM = auto()
    STEAL_BEST = auto()
    GIVE_WORST = auto()
    GIVE_BEST = auto()
    BANK = auto()
    MOVE_UP = auto()
    MOVE_DOWN = auto()
    GO_HOME = auto()
    SWAP_PLACES = auto()
    DRAW_CARD = auto()
    LOSE_CARD = auto()
    STEAL_CARD = auto()
    MAKE_DIRT = auto()
    MAKE_RIFT = auto()
    MAKE_MINE = auto()
    QUAKE = auto()
    RAISE_TOTAL = auto()
    LOWER_TOTAL = auto()
    ERUPT = auto()
    ADVANCE_LAVA = auto()


class Ground(IntEnum):
    DIRT = 0
    A_RIFT = auto()
    A_MINE = auto()
    BASE_CAMP = auto()


TURN, ROUND = range(2)  # the spans in which a rule may work once
MOST_AP_GAINED = 20  # from clauses, by one player between the starts of two turns, so that every turn ends
MOST_BONUS = 500  # points from clauses, either way
