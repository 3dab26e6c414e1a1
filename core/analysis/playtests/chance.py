"""What chance makes of a handful of games: the same figures for the real ones, and for many simulated handfuls.

Simulated games are drawn whole, since the players of one game are not independent, and are blanked wherever a real
game left something out.
"""

import zlib
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np

from core.analysis.playtests.noted import Playtest
from core.engine.contract.game import DIED, SCORES, Observable

Array = np.ndarray[Any, Any]
Simulated = Mapping[str, Array]  # by observable: a row for each game
Aspect = Literal["average", "spread", "seats"]
SAMPLES, BATCH, FALSE_ALARMS = 4000, 100, 0.05


@dataclass(frozen=True)
class Test:
    observable: Observable
    aspect: Aspect
    games: int
    real: float
    by_chance: Array  # the figure in each simulated handful
    differs: bool
    usual: tuple[float, float]  # the figures that would not have been told apart from chance


def noted_values(real: Sequence[Playtest], name: str, width: int) -> Array:
    """A row for each game, with NaN for what was not noted."""
    rows = [(*game.figures.get(name, ()), *[None] * width)[:width] for game in real]
    return np.array(rows, np.float32).reshape(len(real), width)


def whole_tables(real: Sequence[Playtest], scores: Array) -> Array:
    """Which games have a score for every seat, in order."""
    return np.array(
        [game.in_seat_order and not np.isnan(row).any() for game, row in zip(real, scores, strict=True)], bool
    )


def top_scores(scores: Array) -> Array:
    """Each seat's share of the top score in each game. Where nobody scored, nobody has it."""
    top = (scores == scores.max(axis=-1, keepdims=True)) & scores.any(axis=-1, keepdims=True)
    shares: Array = top / np.maximum(top.sum(axis=-1, keepdims=True), 1)
    return shares


def _figures(
    observable: Observable, values: Array, simulated: Array, seated: Array
) -> dict[Aspect, tuple[int, Callable[[Array], Array]]]:
    """Each aspect that these games can test: how many bear on it, and how to measure it in many handfuls at once."""
    noted = ~np.isnan(values)
    games = int(noted.any(axis=1).sum())
    found: dict[Aspect, tuple[int, Callable[[Array], Array]]] = {}
    if games:
        found["average"] = games, lambda handfuls: handfuls[:, noted].mean(axis=1, dtype=float)
    if noted.sum() >= 3 and observable.name != DIED:
        found["spread"] = games, lambda handfuls: handfuls[:, noted].std(axis=1, ddof=1, dtype=float)
    if observable.name == SCORES.name and values.shape[1] > 1 and seated.sum() >= 2:
        expected = top_scores(simulated).mean(axis=0) * seated.sum()

        def chi_square(handfuls: Array) -> Array:
            gaps: Array = (top_scores(handfuls[:, seated]).sum(axis=1) - expected) ** 2 / (expected + 0.5)
            return np.asarray(gaps.sum(axis=1))

        found["seats"] = int(seated.sum()), chi_square
    return found


def _rarity(figures: Array, one_sided: bool) -> Array:
    """For each figure, the share of them all that lie as far out."""
    ordered = np.sort(figures)
    above = 1 - np.searchsorted(ordered, figures, "left") / len(figures)
    below = np.searchsorted(ordered, figures, "right") / len(figures)
    return above if one_sided else 2 * np.minimum(above, below)


def run_tests(
    observables: Sequence[Observable],
    simulated: Simulated,
    real: Sequence[Playtest],
    samples: int = SAMPLES,
    spans: Sequence[range] = (),
) -> list[Test]:
    """Every test that the games allow. Together they raise a false alarm at most one time in twenty.
    `spans` has the simulated games that each real one is like; by default, all."""
    pool, seats = len(simulated[observables[0].name]), max(each.shape[1] for each in simulated.values())
    if not pool or not real:
        return []
    values = {each.name: noted_values(real, each.name, simulated[each.name].shape[1]) for each in observables}
    seated = whole_tables(real, noted_values(real, SCORES.name, seats))
    measures = {
        (each, aspect): measure
        for each in observables
        for aspect, measure in _figures(each, values[each.name], simulated[each.name], seated).items()
    }
    if not measures:
        return []

    figures = {(each, aspect): [measure(values[each.name][None])] for (each, aspect), (_, measure) in measures.items()}
    # Seeded by the real games, since the sampling error of one fixed seed would bias every user's tests the same way.
    draws = np.random.default_rng([zlib.crc32(each.tobytes()) for each in values.values()])
    first, beyond = np.array([[[span.start], [span.stop]] for span in spans]).swapaxes(0, 1) if spans else (0, pool)
    any_seats = np.array([not game.in_seat_order for game in real])
    for _ in range(samples // BATCH):
        games = draws.integers(first, beyond, size=(BATCH, len(real), 1))
        order = np.tile(np.arange(seats), (BATCH, len(real), 1))
        order[:, any_seats] = draws.permuted(order[:, any_seats], axis=2)
        drawn = {each.name: simulated[each.name][games, order if each.per_player else 0] for each in observables}
        for (each, aspect), (_, measure) in measures.items():
            figures[each, aspect].append(measure(drawn[each.name]))

    # The real games are the first handful. One stands out if few others are as odd in ANY test (Westfall and Young).
    columns = {test: np.concatenate(parts).round(6) for test, parts in figures.items()}
    rarities = {test: _rarity(column, test[1] == "seats") for test, column in columns.items()}
    oddest = np.sort(np.min(list(rarities.values()), axis=0))
    bar = oddest[int(FALSE_ALARMS * len(oddest))]
    tests = []
    for test, column in columns.items():
        usual = column[rarities[test] >= bar]
        reach = float(usual.min()), float(usual.max())
        tests.append(Test(*test, measures[test][0], float(column[0]), column[1:], bool(rarities[test][0] < bar), reach))
    return tests


def misfit(tests: Sequence[Test]) -> float:
    """How unlikely the real figures are under these bots, as minus twice a normal log-likelihood. Lower is closer."""
    total = 0.0
    for test in tests:
        if test.aspect == "seats":
            total += test.real  # already a sum of squares
        else:
            variance = float(test.by_chance.var()) + 0.01 / test.games  # a bot may never vary
            total += (test.real - float(test.by_chance.mean())) ** 2 / variance + float(np.log(variance))
    return total
