"""Many games boiled down to sums, in memory that does not grow with their number.

The sums are of whole numbers and stay below 2**53, so they are exact: neither threads nor chunk sizes change them.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from core.engine.contract.design import Design
from core.engine.contract.metrics import Histogram, columns
from core.engine.machine.compiled import FloatRows, Ints, Rows, called_from_python, vectorised
from core.engine.playing.fitting import FITS
from core.engine.playing.seating import Seating

# The columns of a histogram. Within one game, n is how many values fell in the bin and y the sum of their outcomes.
N, N_SQUARED, Y, Y_SQUARED, N_TIMES_Y, N_TIMES_ALL, ALL, ALL_SQUARED, EXAMPLE = range(9)
BITS_IN_COLUMN = 30


@vectorised
@called_from_python
def _add_products(rows: Rows, used: Ints, values: FloatRows, products: FloatRows) -> None:
    """Four games at a time, so that each sum is read and written a quarter as often."""
    for start in range(0, len(rows), 4):
        for game in range(4):
            for place in range(len(used)):
                values[game, place] = rows[start + game, used[place]] if start + game < len(rows) else 0
        for place in range(len(used)):
            a, b, c, d = values[0, place], values[1, place], values[2, place], values[3, place]
            for other in range(place + 1 if a or b or c or d else 0):
                products[place, other] += (
                    a * values[0, other] + b * values[1, other] + c * values[2, other] + d * values[3, other]
                )


@called_from_python
def _add_value(rows: Rows, of: int, outcome: int, when: int, start: int, bins: FloatRows) -> None:
    """The same as `_add_values`, but quicker, for a single column."""
    for game in range(len(rows) - 1, -1, -1):
        value, y = rows[game, of], rows[game, outcome]
        if rows[game, when] and value >= 0:
            bins[value, N] += 1
            bins[value, Y] += y
            bins[value, Y_SQUARED] += y * y
            bins[value, EXAMPLE] = start + game
    for value in range(len(bins)):
        bins[value, N_SQUARED] = bins[value, N_TIMES_ALL] = bins[value, N]
        bins[value, N_TIMES_Y] = bins[value, Y]
        bins[0, ALL] = bins[0, ALL_SQUARED] = bins[0, ALL] + bins[value, N]


@called_from_python
def _add_values(rows: Rows, of: int, outcomes: int, width: int, when: int, start: int, bins: FloatRows) -> None:
    """Sum by game, because the players of one game are not independent. Totals over all bins go in the first."""
    for game in range(len(rows) - 1, -1, -1):
        if not rows[game, when]:
            continue
        everyone, seated = 0, 0
        for place in range(width):
            if rows[game, of + place] >= 0:
                everyone, seated = everyone + 1, place + 1
        bins[0, ALL] += everyone
        bins[0, ALL_SQUARED] += everyone * everyone
        for place in range(seated):
            value = rows[game, of + place]
            if value < 0:
                continue
            n, y, mine = 0, 0, rows[game, outcomes + place]
            for other in range(seated):
                same = rows[game, of + other] == value
                n, y = n + same, y + same * rows[game, outcomes + other]
            line = bins[value]
            line[N] += 1
            line[N_SQUARED] += n
            line[Y] += mine
            line[Y_SQUARED] += mine * y
            line[N_TIMES_Y] += y
            line[N_TIMES_ALL] += everyone
            line[EXAMPLE] = start + game


@called_from_python
def _count_members(rows: Rows, of: Ints, when: int, bins: FloatRows) -> None:
    for game in range(len(rows)):
        if rows[game, when]:
            bins[0, ALL] += 1
            for place in range(len(of)):
                members, member = np.int64(rows[game, of[place]]), place * BITS_IN_COLUMN
                while members:
                    bins[member, N] += members & 1
                    members, member = members >> 1, member + 1


def _histogram(design: Design, histogram: Histogram, rows: Rows, largest: Ints, start: int) -> FloatRows:
    result = design.game.result
    of, (when,) = np.array(columns(result, histogram.of), np.int64), columns(result, histogram.when)
    if histogram.bits:
        bins = np.zeros((len(of) * BITS_IN_COLUMN, EXAMPLE + 1))
        _count_members(rows, of, when, bins)
        bins[:, N_SQUARED] = bins[:, N_TIMES_ALL] = bins[:, N]
        bins[0, ALL_SQUARED] = bins[0, ALL]
    else:
        bins = np.zeros((largest[of].max() + 1, EXAMPLE + 1))
        outcomes = columns(result, histogram.outcome or histogram.of)
        if len(of) == 1:
            _add_value(rows, of[0], outcomes[0], when, start, bins)
        else:
            _add_values(rows, of[0], outcomes[0], len(of), when, start, bins)
    bins[bins[:, N] == 0, EXAMPLE] = np.inf
    return bins


def _merged(one: FloatRows, other: FloatRows) -> FloatRows:
    longer, shorter = (one.copy(), other) if len(one) >= len(other) else (other.copy(), one)
    shared = longer[: len(shorter)]
    shared[:, :EXAMPLE] += shorter[:, :EXAMPLE]
    shared[:, EXAMPLE] = np.minimum(shared[:, EXAMPLE], shorter[:, EXAMPLE])
    return longer


@lru_cache(maxsize=128)
def used_columns(designs: tuple[Design, ...]) -> dict[tuple[int, int], int]:
    """The place in `Sums.products` of each (design, column) that a metric reads. The first is always `played`."""
    pairs = set()
    for arm, design in enumerate(designs):
        metrics = design.metrics.values()
        names = {name for metric in metrics for name in (*dict(metric.terms), metric.bottom, metric.squares)}
        for name in (names | {"played", "decisions", "counted"}) - {""}:
            pairs |= {(arm, column) for column in columns(design.game.result, name)}
    return {pair: place for place, pair in enumerate(sorted(pairs))}


def bytes_of(designs: tuple[Design, ...]) -> int:
    """About how large their `Sums` are."""
    return 8 * len(used_columns(designs)) ** 2


@dataclass(frozen=True)
class Sums:
    """For designs played on the same deals: the sum of every product of two columns, and each design's histograms."""

    products: FloatRows
    histograms: tuple[dict[str, FloatRows], ...]
    by_fit: tuple["Sums", ...] = ()  # where learners play: the same for each fit's games, with only the first row

    @property
    def games(self) -> int:
        return int(self.products[0, 0])

    def __add__(self, other: "Sums") -> "Sums":
        histograms = zip(self.histograms, other.histograms, strict=True)
        merged = tuple({name: _merged(mine[name], theirs[name]) for name in mine} for mine, theirs in histograms)
        by_fit = tuple(mine + theirs for mine, theirs in zip(self.by_fit, other.by_fit, strict=True))
        return Sums(self.products + other.products, merged, by_fit)


def _histograms(designs: tuple[Design, ...], played: Sequence[Rows], start: int) -> tuple[dict[str, FloatRows], ...]:
    return tuple(
        {each.name: _histogram(design, each, rows, largest, start) for each in design.game.histograms}
        for design, rows in zip(designs, played, strict=True)
        for largest in [rows.max(axis=0, initial=0)]
    )


def summed(designs: tuple[Design, ...], played: Sequence[Rows], start: int) -> Sums:
    """Sum the rows that each design gave for the games from `start` on."""
    width, side_by_side = played[0].shape[1], played[0] if len(played) == 1 else np.hstack(played)
    used = np.array([arm * width + column for arm, column in used_columns(designs)], np.int64)
    lower, by_fit = np.zeros((len(used), len(used))), []
    _add_products(side_by_side, used, np.empty((4, len(used))), lower)
    for fit in range(FITS) if any(design.learns for design in designs) else ():
        games = slice((fit - start) % FITS, None, FITS)
        totals = side_by_side[games][:, used].sum(axis=0, dtype=np.float64, keepdims=True)
        by_fit.append(Sums(totals, _histograms(designs, [rows[games].copy() for rows in played], 0)))
    return Sums(lower + np.tril(lower, -1).T, _histograms(designs, played, start), tuple(by_fit))


def play_chunk(designs: tuple[Design, ...], seed: int, start: int, stop: int) -> Sums:
    """The unit of work, for a thread here or a worker elsewhere."""
    return summed(designs, [Seating(design).play(seed, start, stop) for design in designs], start)
