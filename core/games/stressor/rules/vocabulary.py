"""The names by which Stressor's rules meet a designer's. Stored designs hold them, so none may change."""

from enum import IntEnum, auto

MAX_SCORE, MAX_TOKENS = 999, 99
RANK_WORDS = (
    "an Ace",
    "a 2",
    "a 3",
    "a 4",
    "a 5",
    "a 6",
    "a 7",
    "an 8",
    "a 9",
    "a 10",
    "a Jack",
    "a Queen",
    "a King",
    "a Joker",
)
SUIT_WORDS = ("a Heart", "a Diamond", "a Club", "a Spade", "of no suit")


class Span(IntEnum):
    TURN = 0
    NIGHT = 1


class Num(IntEnum):
    LIMIT = 0
    CARD_WORRY = auto()
    CARDS_TO_PLAY = auto()
    SLEEP_POINTS = auto()
    WORRY_AS_FOCUS = auto()
    STARTING_HAND = auto()
    CARDS_DEALT = auto()
    REPLACEMENTS = auto()
    CARDS_KEPT = auto()


class When(IntEnum):
    FALLS_ASLEEP = 0
    PLAYS = auto()
    FOCUSES = auto()
    WAITS = auto()
    FALLS_SHORT = auto()
    FAILS = auto()
    ABORTS = auto()
    STAYS_AWAKE = auto()
    TURN_STARTS = auto()
    GETS_CARD = auto()
    TURN_ENDS = auto()
    HOUR_STRIKES = auto()
    NIGHT_STARTS = auto()
    NIGHT_ENDS = auto()
    GAME_ENDS = auto()
    USES_BEFORE = auto()
    USES_DURING = auto()


class Ask(IntEnum):
    RANK = 0
    SUIT = auto()
    GOOD = auto()
    FACE_CARD = auto()
    VALUE = auto()
    SAME_RANK = auto()
    SAME_SUIT = auto()  # the last about a card
    WORRIES = auto()
    ROOM = auto()
    EXCESS = auto()
    FOCUS_VALUE = auto()
    CARDS_PLAYED = auto()
    GOOD_PLAYED = auto()  # the last about an attempt
    TURN = auto()
    LAST_TURN = auto()
    NIGHT = auto()
    LAST_NIGHT = auto()
    PLAYERS = auto()
    SLEEPERS = auto()  # the last about the whole table
    POINTS = auto()
    BEHIND = auto()
    AWAKE = auto()
    FIRST_ASLEEP = auto()
    ALONE_AWAKE = auto()
    TIRED = auto()
    CARDS_HELD = auto()
    GOOD_HELD = auto()
    WORRIES_HELD = auto()
    TOKENS = auto()
    SETBACKS = auto()
    NIGHTS_SLEPT = auto()
    GOOD_STREAK = auto()
    BAD_STREAK = auto()


class Do(IntEnum):
    GAIN_POINTS = 0
    LOSE_POINTS = auto()
    GIVE_POINTS = auto()
    STEAL_POINTS = auto()
    GAIN_TOKENS = auto()
    LOSE_TOKENS = auto()  # the last that counts something
    PASS_WORRIES = auto()
    PASS_CARDS = auto()
    DISCARD = auto()
    SWAP = auto()
    TAKE_DISCARDS = auto()  # the last that leaves a player a choice
    DRAW = auto()
    DISCARD_AT_RANDOM = auto()
    DISCARD_BEST = auto()
    STEAL_CARDS = auto()
    NEW_HAND = auto()
    SWAP_HANDS = auto()  # the last that moves cards
    RAISE_LIMIT = auto()
    LOWER_LIMIT = auto()
    CALM = auto()
    FRET = auto()
    PLAY_FEWER = auto()
    PLAY_MORE = auto()  # the last that makes an attempt easier or harder
    TRY_AGAIN = auto()
    MISS_TURN = auto()
    FALL_ASLEEP = auto()
    WAKE = auto()
    GO_FIRST = auto()
    END_GAME = auto()
