"""Estimates from a run's sums. The game is always the unit, since the players of one game are not independent."""

import threading
import time
from collections import Counter, deque
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from math import comb, fsum, sqrt
from typing import NamedTuple

import numpy as np
from cachetools import LRUCache

from core.analysis.estimates import UNDEFINED, Estimate, between_fits, mean_interval, rounded, share_interval
from core.engine.contract.design import Design
from core.engine.contract.metrics import SHARE, STALL_RATE, Metric, Notable, columns
from core.engine.machine.compiled import FloatRows, Rows
from core.engine.playing.fitting import patience_of
from core.engine.playing.seating import Seating
from core.engine.running import sums as col
from core.engine.running.runner import Run, Work, play_runs
from core.engine.running.sums import Sums, summed, used_columns
from core.engine.sharing.pool import look_up
from core.errors import unknown

MOST_HELD_BACK = 0.05
FEWEST_FIRST_GAMES = 5
Term = tuple[float, int, str]  # a weight, which of the run's designs, and a metric's name


def measures(design: Design) -> dict[str, Metric]:
    """The design's metrics, and the gaps between them."""
    metrics = design.metrics
    gaps = Counter(metric.gap for metric in metrics.values() if metric.gap)
    return metrics | {gap.name: gap for gap, members in gaps.items() if members > 1}


def measure(design: Design, name: str) -> Metric:
    if name not in measures(design):
        raise unknown("metric", name, measures(design))
    return measures(design)[name]


@dataclass(frozen=True)
class Bins:
    """One histogram. A bin is named by the value that it counts."""

    counts: FloatRows
    by_fit: Sequence["Bins"] = ()

    @property
    def filled(self) -> list[int]:
        return [int(value) for value in np.flatnonzero(self.counts[:, col.N])]

    @property
    def span(self) -> range:
        return range(self.filled[0], self.filled[-1] + 1) if self.filled else range(0)

    @property
    def total(self) -> float:
        return float(self.counts[0, col.ALL])

    def _row(self, value: int) -> list[float]:
        return list(self.counts[value].tolist()) if value < len(self.counts) else [0.0] * self.counts.shape[1]

    def count(self, value: int) -> int:
        return int(self._row(value)[col.N])

    def share(self, value: int) -> Estimate:
        """Of all that was counted, the share in this bin."""
        row, (total, total_squared) = self._row(value), self.counts[0, [col.ALL, col.ALL_SQUARED]].tolist()
        parts = [(each.count(value), each.total) for each in self.by_fit]
        return _ratio(row[col.N], row[col.N_SQUARED], row[col.N_TIMES_ALL], total, total_squared, parts)

    def share_up_to(self, values: range) -> Estimate:
        """The share in several bins, for a histogram that counts one value a game."""
        inside, parts = (
            sum(map(self.count, values)),
            [(sum(map(each.count, values)), each.total) for each in self.by_fit],
        )
        return _ratio(inside, inside, inside, self.total, self.total, parts)

    def outcome(self, value: int) -> Estimate:
        """Of those in this bin, the share with the outcome."""
        row, parts = self._row(value), [(each._row(value)[col.Y], each.count(value)) for each in self.by_fit]
        return _ratio(row[col.Y], row[col.Y_SQUARED], row[col.N_TIMES_Y], row[col.N], row[col.N_SQUARED], parts)

    def example(self, value: int) -> int | None:
        """The index of the first game in this bin."""
        return int(self.counts[value, col.EXAMPLE]) if self.count(value) else None

    def quantile(self, share: float) -> int:
        counts = self.counts[:, col.N].cumsum()
        return int(np.searchsorted(counts, max(1, share * counts[-1])))


def _ratio(
    top: float,
    top_squared: float,
    product: float,
    bottom: float,
    bottom_squared: float,
    by_fit: Sequence[tuple[float, float]],
) -> Estimate:
    """`by_fit` has each fit's own top and bottom."""
    if not bottom:
        return UNDEFINED
    share, units = top / bottom, bottom**2 / bottom_squared
    variance = (top_squared - 2 * share * product + share**2 * bottom_squared) / bottom**2
    residuals = np.array([(part - share * whole) / bottom for part, whole in by_fit]).reshape(-1, 1)
    return share_interval(share, max(variance, between_fits(residuals, units)[0, 0]), units, round(units))


class Joint(NamedTuple):
    values: FloatRows
    covariance: FloatRows  # from game to game
    residuals: FloatRows  # by fit, for `between_fits`
    units: float  # how many games bear on them


@dataclass(frozen=True)
class Summary:
    run: Run
    sums: Sums

    @property
    def games(self) -> int:
        return self.sums.games

    @cached_property
    def _measures(self) -> list[dict[str, Metric]]:
        return [measures(design) for design in self.run.designs]

    @cached_property
    def _places(self) -> dict[tuple[int, int], int]:
        return used_columns(self.run.designs)

    def _weights(self, arm: int, name: str) -> FloatRows:
        weights = np.zeros(len(self._places))
        weights[[self._places[arm, column] for column in columns(self.run.designs[arm].game.result, name)]] = 1
        return weights

    def total(self, name: str, arm: int = 0) -> float:
        return float(self._weights(arm, name) @ self.sums.products[0])

    def _linearised(self, arm: int, metric: Metric) -> tuple[float, FloatRows, float] | None:
        """A metric's value, its gradient in the column sums (the delta method), and how many games bear on it."""
        top = np.sum([weight * self._weights(arm, name) for name, weight in metric.terms], axis=0)
        bottom = self._weights(arm, metric.bottom)
        count = float(bottom @ self.sums.products[0])
        if not count:
            return None
        mean, units = float(top @ self.sums.products[0]) / count, count**2 / float(bottom @ self.sums.products @ bottom)
        gradient = (top - mean * bottom) / count
        if not metric.squares:
            return mean * metric.scale, gradient * metric.scale, units
        square = self.total(metric.squares, arm) / count
        spread = sqrt(max(square - mean**2, 0))
        of_square = (self._weights(arm, metric.squares) - square * bottom) / count
        return spread, (of_square - 2 * mean * gradient) / (2 * spread or np.inf), units

    def _expanded(self, terms: Sequence[Term]) -> tuple[list[Term], int]:
        """With each gap written out as highest minus lowest, and the number of pairs that it was picked from."""
        plain, comparisons = [], 1
        for weight, arm, name in terms:
            metrics = self._measures[arm]
            if metrics[name].top:
                plain.append((weight, arm, name))
                continue
            members = [each.name for each in metrics.values() if each.gap == metrics[name]]
            members.sort(key=lambda member: self.estimate(member, arm).value or 0)
            plain += [(weight, arm, members[-1]), (-weight, arm, members[0])]
            comparisons = comb(len(members), 2)
        return plain, comparisons

    def _summed(self, terms: Sequence[Term]) -> tuple[float, FloatRows, float] | None:
        """As `_linearised`, for a weighted sum of metrics."""
        values, gradient, units = [], np.zeros(len(self._places)), float(self.games)
        for weight, arm, name in terms:
            if (found := self._linearised(arm, self._measures[arm][name])) is None:
                return None
            values.append(weight * found[0])
            gradient, units = gradient + weight * found[1], min(units, found[2])
        return fsum(values), gradient, units

    def jointly(self, sums: Sequence[Sequence[Term]]) -> Joint | None:
        """Several weighted sums of metrics."""
        found = [each for terms in sums if (each := self._summed(terms))]
        if len(found) < len(sums):
            return None
        values, gradients, units = map(np.array, zip(*found, strict=True))
        covariance = gradients @ self.sums.products @ gradients.T
        return Joint(values, covariance, self._residuals(gradients), float(units.min()))

    def _residuals(self, gradients: FloatRows) -> FloatRows:
        """What each fit's games add to each figure's error. Summed exactly, as the variance is."""
        parts = [[fsum(gradient * fit.products[0]) for gradient in gradients] for fit in self.sums.by_fit]
        return np.array(parts).reshape(-1, len(gradients))

    def combine(self, terms: Sequence[Term], share: bool = False, comparisons: int = 1) -> Estimate:
        """A weighted sum of metrics. It allows for what they have in common, since all met the same deals."""
        if any(name not in self._measures[arm] for _, arm, name in terms):
            return UNDEFINED
        terms, pairs = self._expanded(terms)
        if (found := self._summed(terms)) is None:
            return UNDEFINED
        value, gradient, units = found
        used = np.flatnonzero(gradient)
        parts = np.outer(gradient[used], gradient[used]) * self.sums.products[used][:, used]
        variance = fsum(parts.flat)  # summed exactly, so that a design compared with itself gives exactly 0
        comparisons = max(comparisons, pairs)
        variance = max(variance, float(between_fits(self._residuals(gradient[None]), units, comparisons)[0, 0]))
        games = round(units) if abs(units - round(units)) < 1e-6 else self._games_behind(terms)
        if share:
            return share_interval(value, variance, units, games)
        return mean_interval(value, variance, units, games, comparisons)

    def _games_behind(self, terms: Sequence[Term]) -> int:
        return min(int(self.total("counted", arm)) or self.games for _, arm, _ in terms)

    def estimate(self, name: str, arm: int = 0) -> Estimate:
        metric = self._measures[arm].get(name)
        found = self.combine([(1, arm, name)], share=bool(metric and metric.unit == SHARE and metric.top))
        if found.low is not None and found.low < 0 <= (found.value or 0):
            return Estimate(found.value, 0.0, found.high, found.games)  # nothing measured here can be negative
        return found

    def estimates(self, arm: int = 0) -> dict[str, Estimate]:
        return {name: self.estimate(name, arm) for name in self._measures[arm]}

    def difference(self, name: str, arm: int = 1, base: int = 0) -> Estimate:
        return self.combine([(1, arm, name), (-1, base, name)])

    def differences(self, arm: int = 1, base: int = 0) -> dict[str, Estimate]:
        return {name: self.difference(name, arm, base) for name in self._measures[arm] if name in self._measures[base]}

    def bins(self, name: str, arm: int = 0) -> Bins:
        by_fit = [Bins(fit.histograms[arm][name]) for fit in self.sums.by_fit]
        return Bins(self.sums.histograms[arm][name], by_fit)

    def notable(self, notable: Notable, arm: int = 0) -> int | None:
        """The index of such a game, if there was one."""
        bins = self.bins(notable.histogram, arm)
        if isinstance(notable.where, int):
            return bins.example(notable.where)
        return bins.example(bins.quantile({"lowest": 0, "middle": 0.5, "highest": 1}[notable.where]))


def played(run: Run, work: Work) -> Summary:
    """Play a run, and keep nothing of it."""
    return Summary(run, deque(play_runs([run], work), maxlen=1)[0][1])


def _size(summary: Summary) -> int:
    parts = (summary.sums, *summary.sums.by_fit)
    arrays = [counts for sums in parts for histograms in sums.histograms for counts in histograms.values()]
    return min(_KEPT_BYTES, 20_000 + sum(counts.nbytes for counts in (summary.sums.products, *arrays)))


_KEPT_BYTES = 24 * 2**20
_kept: LRUCache[Run, Summary] = LRUCache(_KEPT_BYTES, getsizeof=_size)
_running: dict[Run, Work] = {}
_changed = threading.Condition()


def recall(run: Run) -> Summary | None:
    """The sums may have been played for another visitor, so they come back under this run's own boxes and pace."""
    with _changed:
        kept = _kept.get(run.unlabelled)
    return kept and Summary(run, kept.sums)


def simulate(run: Run, work: Work | None = None) -> Summary:
    """Play a run, or recall it. A second request for a run under way waits for the first, unless that is slower."""
    work, key = work or Work(), run.unlabelled
    while True:
        with _changed:
            if summary := recall(run):
                return summary
            if key not in _running or _running[key].rank > work.rank:
                _running[key] = work
                break
            _changed.wait(0.1)
        work.listen(0.0)
    try:
        for _, sums in play_runs([run], work):
            summary = Summary(run, sums)
            work.show(summary)
        assert summary
        with _changed:
            _kept[key] = summary
        return summary
    finally:
        with _changed:
            if _running.get(key) is work:
                del _running[key]
            _changed.notify_all()


def first_games(run: Run, seconds: float) -> Summary:
    """As many of a run's games as cheap bots play in this time, while its rules are still being compiled."""
    seatings, until = [Seating(design, at_once=True) for design in run.designs], time.monotonic() + seconds
    played: list[list[Rows]] = []
    while len(played) < min(run.games, FEWEST_FIRST_GAMES) or (len(played) < run.games and time.monotonic() < until):
        look_up()
        index = run.start + len(played)
        played.append([seating.play(run.seed, index, index + 1) for seating in seatings])
    rows = [np.vstack(of_a_design) for of_a_design in zip(*played, strict=True)]
    return Summary(replace(run, games=len(played)), summed(run.designs, rows, run.start))


def stalls_matter(stalls: Estimate | None) -> bool:
    """Whether so many games stall that the other figures, which leave them out, need it said."""
    return stalls is not None and (stalls.value or 0) >= 0.01


def held_back(summary: Summary, arm: int = 0) -> Estimate:
    """The share of finished games in which learners would not play on until their patience ran out."""
    design = summary.run.designs[arm]
    if not design.learns or "length" not in summary.sums.histograms[arm]:
        return UNDEFINED
    lengths, patience = summary.bins("length", arm), patience_of(design.game, design.params)
    return lengths.share_up_to(range(patience + 1, lengths.span.stop)) if patience else UNDEFINED


def holding_back(summary: Summary, arm: int = 0) -> list[str]:
    """What to say beside figures from learners who would rather stall than play."""
    if not (share := held_back(summary, arm)).above(MOST_HELD_BACK):
        return []
    return [
        f"Learners would rather stall than play this: in {rounded(share.value, SHARE)} of games they hold back for "
        "twice the usual length, and are then made to play on."
    ]


def headlines_of(summary: Summary) -> list[str]:
    """The game's headline metrics, after the share of games that stall if that matters under any of the designs."""
    designs = summary.run.designs
    stalling = any(stalls_matter(summary.estimate(STALL_RATE, arm)) for arm in range(len(designs)))
    return [STALL_RATE, *designs[0].game.headlines] if stalling else list(designs[0].game.headlines)
