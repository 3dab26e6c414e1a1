"""Pig's records, and the numbers by which its rules know the words of its house rules."""

from enum import IntEnum

from core.authoring import HouseRules, HouseState

Num = IntEnum("Num", ["ROLL_WORTH", "GOAL"], start=0)
When = IntEnum("When", ["ROUND_STARTS", "ROLLS", "BANKS"], start=0)
Ask = IntEnum("Ask", ["POINTS", "DIE", "ROUND", "NO_SCORE_YET"], start=0)
Do = IntEnum("Do", ["GAIN", "LOSE", "GIVE", "RAISE_GOAL"], start=0)
TURN = 0  # the one span


class PigRules(HouseRules):
    goal: int


class PigState(HouseState):
    at_stake: int
    rolls: int
    turns: int
    goal_raised: int
