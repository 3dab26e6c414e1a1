"""Many games boiled down to sums, in memory that does not grow with their number.

The sums are of whole numbers and stay below 2**53, so they are exact: neither threads nor chunk sizes change them.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from core.engine.contract.design import Design
from core.engine.contract.metrics import Histogram, columns
from core.engine.machine.compiled import FloatRows, Floats, Ints, Rows, called_from_python
from core.engine.playing.seating import Seating

# The columns of a histogram. Within one game, n is how many values fell in the bin and y the sum of their outcomes.
N, N_SQUARED, Y, Y_SQUARED, N_TIMES_Y, N_TIMES_ALL, ALL, ALL_SQUARED, EXAMPLE = range(9)
BITS_IN_COLUMN = 30


@called_from_python
def _add_products(rows: Rows, used: Ints, values: Floats, products: FloatRows) -> None:
    for game in range(len(rows)):
        for place in range(len(used)):
            values[place] = rows[game, used[place]]
        for place in range(len(used)):
            value, line = values[place], products[place]
            if value:
                for other in range(place + 1):
                    line[other] += value * values[other]


@called_from_python
def _add_values(rows: Rows, of: Ints, outcomes: Ints, when: int, start: int, bins: FloatRows) -> None:
    """Sum by game, because the players of one game are not independent. Totals over all bins go in the first."""
    for game in range(len(rows) - 1, -1, -1):
        row, everyone = rows[game], 0
        if not row[when]:
            continue
        for column in of:
            everyone += row[column] >= 0
        bins[0, ALL] += everyone
        bins[0, ALL_SQUARED] += everyone * everyone
        for place in range(len(of)):
            if row[of[place]] < 0:
                continue
            n, y, mine = 0, 0, row[outcomes[place]]
            for other in range(len(of)):
                same = row[of[other]] == row[of[place]]
                n, y = n + same, y + same * row[outcomes[other]]
            line = bins[row[of[place]]]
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


def _histogram(design: Design, histogram: Histogram, rows: Rows, start: int) -> FloatRows:
    result = design.game.result
    of, (when,) = np.array(columns(result, histogram.of), np.int64), columns(result, histogram.when)
    if histogram.bits:
        bins = np.zeros((len(of) * BITS_IN_COLUMN, EXAMPLE + 1))
        _count_members(rows, of, when, bins)
        bins[:, N_SQUARED] = bins[:, N_TIMES_ALL] = bins[:, N]
        bins[0, ALL_SQUARED] = bins[0, ALL]
    else:
        bins = np.zeros((max(0, int(rows[:, of[0] : of[-1] + 1].max())) + 1, EXAMPLE + 1))
        outcomes = np.array(columns(result, histogram.outcome or histogram.of), np.int64)
        _add_values(rows, of, outcomes, when, start, bins)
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
        names = {name for metric in design.metrics.values() for name in (metric.top, metric.bottom, metric.squares)}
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

    @property
    def games(self) -> int:
        return int(self.products[0, 0])

    def __add__(self, other: "Sums") -> "Sums":
        histograms = zip(self.histograms, other.histograms, strict=True)
        merged = tuple({name: _merged(mine[name], theirs[name]) for name in mine} for mine, theirs in histograms)
        return Sums(self.products + other.products, merged)


def summed(designs: tuple[Design, ...], played: Sequence[Rows], start: int) -> Sums:
    """Sum the rows that each design gave for the games from `start` on."""
    width = played[0].shape[1]
    used = np.array([arm * width + column for arm, column in used_columns(designs)], np.int64)
    lower = np.zeros((len(used), len(used)))
    _add_products(played[0] if len(played) == 1 else np.hstack(played), used, np.empty(len(used)), lower)
    histograms = tuple(
        {histogram.name: _histogram(design, histogram, rows, start) for histogram in design.game.histograms}
        for design, rows in zip(designs, played, strict=True)
    )
    return Sums(lower + np.tril(lower, -1).T, histograms)


def play_chunk(designs: tuple[Design, ...], seed: int, start: int, stop: int) -> Sums:
    """The unit of work, for a thread here or a worker elsewhere."""
    return summed(designs, [Seating(design).play(seed, start, stop) for design in designs], start)
