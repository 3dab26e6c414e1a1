"""What a tap on the board's picture changes. Each function gives the changes to the settings."""

from collections import Counter
from collections.abc import Sequence

from core.errors import InputError
from core.games.vesuvio.rules import notation
from core.games.vesuvio.rules.notation import DIRT, MAX_SLOPES, RIFT, SHUFFLED, SLOPE_LETTERS, Slope
from core.games.vesuvio.rules.params import VesuvioParams

Changes = dict[str, str | int]


def slope_at(params: VesuvioParams, square: int) -> int | None:
    """Which slope a square is on, if any."""
    return SLOPE_LETTERS.index(params.labels[square][0]) if square > params.top else None


def fix_tile(params: VesuvioParams, square: int, tile: int) -> Changes:
    """Fixing one more rift or mine than there are adds it to the tiles, in place of dirt."""
    fixed = {each: kind for each, kind in (params.fixed | {square: tile}).items() if kind != SHUFFLED}
    changes: Changes = {"fixed_tiles": notation.write_fixed({params.labels[each]: fixed[each] for each in fixed})}
    needed = Counter(fixed.values())
    short = tile != SHUFFLED and needed[tile] > params.tile_counts[tile]
    if short and (tile == DIRT or needed[DIRT] == params.dirt):
        raise InputError("There is no dirt tile to spare. Use fewer rifts or mines, or add squares.")
    return changes | ({"rifts" if tile == RIFT else f"mines_{tile}": needed[tile]} if short else {})


def _with_slopes(params: VesuvioParams, slopes: Sequence[Slope | None]) -> Changes:
    """None removes a slope. A fixed tile stays with its slope, and is freed if its square goes."""
    kept = [(old, slope) for old, slope in zip(SLOPE_LETTERS, slopes, strict=False) if slope]
    labels = {str(square): str(square) for square in range(params.top + 1)}
    for letter, (old, slope) in zip(SLOPE_LETTERS, kept, strict=False):
        labels |= {f"{old}{step}": f"{letter}{step}" for step in range(1, slope.squares + 1)}
    fixed = {labels[label]: tile for label, tile in notation.read_fixed(params.fixed_tiles).items() if label in labels}
    lost = params.squares - params.top - sum(slope.squares for _, slope in kept)
    if lost > params.dirt - list(fixed.values()).count(DIRT):
        raise InputError("That leaves more tiles than squares. Use fewer rifts or mines first.")
    return {"slopes": notation.write_slopes(slope for _, slope in kept), "fixed_tiles": notation.write_fixed(fixed)}


def _ends(params: VesuvioParams, one: int, other: int) -> tuple[int, int]:
    if one == other or not all(1 <= end <= params.top for end in (one, other)):
        raise InputError("A slope joins two different squares of the trail.")
    return min(one, other), max(one, other)


def add_slope(params: VesuvioParams, one: int, other: int) -> Changes:
    """It starts with a square for every six that it skips."""
    if len(params.slope_list) == MAX_SLOPES:
        raise InputError(f"A board can have {MAX_SLOPES} slopes. Remove one first.")
    foot, head = _ends(params, one, other)
    squares = min(max(1, (head - foot) // 6), notation.MAX_SLOPE_LENGTH)
    return _with_slopes(params, [*params.slope_list, Slope(foot, head, squares)])


def change_slope(params: VesuvioParams, which: int, **fields: int) -> Changes:
    """With another foot, head or number of squares. Ends that pass each other change places."""
    slopes = list(params.slope_list)
    foot, head, squares = slopes[which]._replace(**fields)
    slopes[which] = Slope(*_ends(params, foot, head), squares)
    return _with_slopes(params, slopes)


def remove_slope(params: VesuvioParams, which: int) -> Changes:
    return _with_slopes(params, [None if n == which else slope for n, slope in enumerate(params.slope_list)])
