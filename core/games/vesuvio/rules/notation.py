"""How tiers, slopes and stacks are written: `12,12,10`, `3-22:2,14-33:4` and `7x0,7x1,1x3:sapphire`."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from core.errors import InputError, quoted

TIERS = ("green", "orange", "red")
MAX_SLOPES, MAX_SLOPE_LENGTH, MAX_STONES, MAX_WORTH, MAX_NAME = 6, 8, 60, 50, 40
TIERS_FORM = "three lengths from 2 to 30, such as 12,12,10"
SLOPES_FORM = f"up to {MAX_SLOPES} of foot-head:squares, such as 3-22:2,14-33:4, or none"
STACK_FORM = "count x value for each kind, such as 7x0,7x1,1x3:sapphire, or none"

_NEXT_KIND = re.compile(r",(?= *\d+ *[x×] *\d)", re.IGNORECASE)
_KIND = re.compile(r" *(\d{1,6}) *[x×] *(\d{1,6}) *(?::(.*))?", re.IGNORECASE)
_SLOPE = re.compile(r"(\d{1,6})[-–](\d{1,6}):(\d{1,6})")
_USUAL_NAMES = {
    "green": {0: "rock", 1: "pyrite", 3: "flawed sapphire"},
    "orange": {0: "rock", 1: "pyrite", 2: "gold", 3: "strange fossil"},
    "red": {4: "rock formation", 5: "precious stone", 15: "Dead Sea Scroll"},
}


class Slope(NamedTuple):
    foot: int
    head: int
    squares: int


class Kind(NamedTuple):
    copies: int
    worth: int
    name: str = ""

    def called(self, tier: str) -> str:
        return self.name or _USUAL_NAMES[tier].get(self.worth, f"{tier} stone")


def read_tiers(text: str) -> tuple[int, ...]:
    parts = text.replace(" ", "").split(",")
    if len(parts) != 3 or not all(re.fullmatch(r"\d{1,2}", part) and 2 <= int(part) <= 30 for part in parts):
        raise InputError(f"tier_lengths must be {TIERS_FORM}, not {quoted(text)}.")
    return tuple(map(int, parts))


def read_slopes(text: str) -> list[Slope]:
    if text.strip().lower() in ("none", ""):
        return []
    found = [_SLOPE.fullmatch(part) for part in text.replace(" ", "").split(",")]
    slopes = [Slope(*map(int, match.groups())) for match in found if match]
    if len(slopes) != len(found) or len(slopes) > MAX_SLOPES:
        raise InputError(f"slopes must be {SLOPES_FORM}, not {quoted(text)}.")
    for foot, head, squares in slopes:
        if not 1 <= squares <= MAX_SLOPE_LENGTH:
            raise InputError(f"slopes: {foot}-{head} must have 1 to {MAX_SLOPE_LENGTH} squares, not {squares}.")
        if foot >= head:
            raise InputError(f"slopes: {foot}-{head} does not go uphill. Write the lower square first.")
    return slopes


def write_slopes(slopes: Iterable[Slope]) -> str:
    return ",".join(f"{foot}-{head}:{squares}" for foot, head, squares in slopes) or "none"


def read_stack(tier: str, text: str) -> list[Kind]:
    if text.strip().lower() == "none":
        return []
    parts = _NEXT_KIND.split(text.strip())
    kinds = [Kind(int(m[1]), int(m[2]), (m[3] or "").strip()) for m in map(_KIND.fullmatch, parts) if m]
    if len(kinds) != len(parts):
        raise InputError(f"{tier} must be {STACK_FORM}, not {quoted(text)}.")
    return checked_stack(tier, kinds)


def checked_stack(tier: str, kinds: Sequence[Kind]) -> list[Kind]:
    for kind in kinds:
        if not 0 <= kind.worth <= MAX_WORTH:
            raise InputError(f"{tier}: a stone must be worth 0 to {MAX_WORTH}, not {kind.worth}.")
        if len(kind.name) > MAX_NAME or re.search(r"[\x00-\x1f\x7f\ud800-\udfff\ufffe\uffff]", kind.name):
            raise InputError(f"{tier}: the name {quoted(kind.name)} must be one line of up to {MAX_NAME} characters.")
        if _NEXT_KIND.search(kind.name):
            raise InputError(f"{tier}: the name {quoted(kind.name)} would be read as another kind. Remove its comma.")
    if (stones := sum(kind.copies for kind in kinds)) > MAX_STONES:
        raise InputError(f"{tier} has {stones} stones, and a stack holds at most {MAX_STONES}.")
    return [kind for kind in kinds if kind.copies]


def write_stack(kinds: Iterable[Kind]) -> str:
    return ",".join(f"{copies}x{worth}{f':{name}' if name else ''}" for copies, worth, name in kinds) or "none"


def move_slopes(slopes: Iterable[Slope], old: Sequence[int], new: Sequence[int]) -> list[Slope]:
    """Keep each end of each slope at the same relative place in its tier, when the tiers change length."""

    def moved(square: int) -> int:
        tier = next((tier for tier in range(2) if square <= sum(old[: tier + 1])), 2)
        place = int((square - sum(old[:tier])) * new[tier] / old[tier] + 0.5)
        return sum(new[:tier]) + min(max(place, 1), new[tier])

    ends = [(min(moved(foot), sum(new) - 1), moved(head), squares) for foot, head, squares in slopes]
    return [Slope(foot, max(head, foot + 1), squares) for foot, head, squares in ends]
