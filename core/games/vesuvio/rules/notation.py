"""How the parts of a design are written, and their limits.

Tiers are `12,12,10`, slopes `3-22:2,14-33:4`, a stack `7x0,7x1,1x3:sapphire`, and fixed tiles `5:rift,12:4,A1:dirt`.
"""

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from core.errors import InputError, quoted

TIERS = ("green", "orange", "red")
MAX_SLOPES, MAX_SLOPE_LENGTH, MAX_STONES, MAX_WORTH, MAX_NAME = 6, 8, 60, 50, 40
MAX_PLAYERS, MIN_TIER, MAX_TIER, MAX_SLIDE = 4, 2, 30, 4
MAX_SQUARES = 1 + len(TIERS) * MAX_TIER + MAX_SLOPES * MAX_SLOPE_LENGTH  # with base camp
SLOPE_LETTERS = "ABCDEF"
DIRT, RIFT, MINES = 0, 3, (1, 2, 4)  # tiles. A mine is the number marked on it
TILE_WORDS = {DIRT: "dirt", RIFT: "rift", **{mine: str(mine) for mine in MINES}}
TILE_KINDS = SHUFFLED = len(TILE_WORDS)  # SHUFFLED stands for the tile of a square that has no fixed one
FIXED_FORM = "square:tile for each, such as 5:rift,12:4,A1:dirt, or none"
TIERS_FORM = f"three lengths from {MIN_TIER} to {MAX_TIER}, such as 12,12,10"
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


@lru_cache(maxsize=64)
def read_tiers(text: str) -> tuple[int, ...]:
    parts = text.replace(" ", "").split(",")
    lengths = [int(part) if re.fullmatch(r"\d{1,2}", part) else 0 for part in parts]
    if len(lengths) != len(TIERS) or not all(MIN_TIER <= length <= MAX_TIER for length in lengths):
        raise InputError(f"tier_lengths must be {TIERS_FORM}, not {quoted(text)}.")
    return tuple(lengths)


@lru_cache(maxsize=256)
def read_slopes(text: str) -> tuple[Slope, ...]:
    if text.strip().lower() in ("none", ""):
        return ()
    found = [_SLOPE.fullmatch(part) for part in text.replace(" ", "").split(",")]
    slopes = tuple(Slope(*map(int, match.groups())) for match in found if match)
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


def read_fixed(text: str) -> dict[str, int]:
    """Each fixed tile, by its square's label."""
    tiles, fixed = {word.upper(): tile for tile, word in TILE_WORDS.items()}, {}
    for part in text.replace(" ", "").upper().split(",") if text.strip().lower() not in ("none", "") else ():
        label, _, word = part.partition(":")
        if word not in tiles or not re.fullmatch(r"[A-Z]?[0-9]{1,3}", label):
            raise InputError(f"fixed_tiles must be {FIXED_FORM}, not {quoted(text)}.")
        if label in fixed:
            raise InputError(f"fixed_tiles names square {label} twice.")
        fixed[label] = tiles[word]
    return fixed


def write_fixed(fixed: Mapping[str, int]) -> str:
    labels = sorted(fixed, key=lambda label: (label[0].isalpha(), len(label), label))
    return ",".join(f"{label}:{TILE_WORDS[fixed[label]]}" for label in labels) or "none"


def move_slopes(slopes: Iterable[Slope], old: Sequence[int], new: Sequence[int]) -> tuple[Slope, ...]:
    """Keep each end of each slope at the same relative place in its tier, when the tiers change length."""

    def moved(square: int) -> int:
        tier = next((tier for tier in range(2) if square <= sum(old[: tier + 1])), 2)
        place = int((square - sum(old[:tier])) * new[tier] / old[tier] + 0.5)
        return sum(new[:tier]) + min(max(place, 1), new[tier])

    ends = [(min(moved(foot), sum(new) - 1), moved(head), squares) for foot, head, squares in slopes]
    return tuple(Slope(foot, max(head, foot + 1), squares) for foot, head, squares in ends)
