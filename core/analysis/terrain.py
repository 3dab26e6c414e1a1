"""Seek's map of the designs that it may try, and its choice of the next one.

It interpolates each figure between the designs tried so far. Figures vary smoothly even where the region that meets
every target is narrow, so the map shows that region before any trial has landed in it.
"""

from collections.abc import Iterable, Sequence
from itertools import product
from math import prod

import numpy as np

from core.analysis.sweep import in_order
from core.engine.contract.params import Params, Value
from core.engine.machine.compiled import FloatRows

Place = tuple[int, ...]  # for each setting that may move, which of its values
Reaches = Sequence[tuple[float, float] | None]  # `Target.reach`, for each target

CHANGE_COST = 0.15  # of moving a setting across its whole range, beside missing a target by its own width
MISS_COST = 0.5  # of missing a target at all
LOST = 50.0  # the loss of a design that is impossible, or that leaves a figure undefined
NEAR = 0.12  # values within this share of a setting's range are much the same proposal
POOL = 1500  # designs weighed for each trial
CURIOSITY = (0.0, 1.0, 0.0, 4.0)  # the bonus for lying far from every design tried. Trials take these in turn


class Terrain:
    def __init__(self, params: Params, movable: Sequence[str], seed: int) -> None:
        self._names, self._chance = list(dict.fromkeys(movable)), np.random.default_rng(seed)
        self._values: list[list[Value]] = []
        self._axes: list[FloatRows] = []  # the coordinates of each value: a line for numbers, corners for choices
        for name in self._names:
            setting, now = params.adjusting(name), params.value(name)
            values = list(in_order(setting))
            values = values if now in values else sorted([*values, now])
            self._values.append(values)
            self._axes.append(np.linspace(0, 1, len(values))[:, None] if setting.numeric else np.eye(len(values)) / 2)
        self._home = tuple(each.index(params.value(name)) for name, each in zip(self._names, self._values, strict=True))
        self._sizes = np.array([len(values) for values in self._values])
        self._reaches: dict[Place, FloatRows] = {}
        self._losses: dict[Place, float] = {}
        self._possible: list[Place] = []

    def changes(self, place: Place) -> dict[str, Value]:
        moved = (n for n in range(len(place)) if place[n] != self._home[n])
        return {self._names[n]: self._values[n][place[n]] for n in moved}

    def record(self, place: Place, reaches: Reaches | None) -> None:
        """What a trial found; None if the design was impossible."""
        if reaches is not None and place not in self._possible:
            self._possible.append(place)
        if reaches is None or None in reaches:
            self._losses[place] = LOST + float(self._cost([place])[0])
        else:
            self._reaches[place] = np.array(reaches).ravel()
            self._losses[place] = float(self._loss([place], self._reaches[place][None])[0])

    def _coordinates(self, places: Sequence[Place]) -> FloatRows:
        return np.hstack([axis[column] for axis, column in zip(self._axes, np.array(places).T, strict=True)])

    def _apart(self, places: Sequence[Place], other: Place) -> FloatRows:
        """For each place and setting, how far it is from the other place."""
        columns = zip(self._axes, np.array(places).T, other, strict=True)
        return np.column_stack([np.abs(axis[column] - axis[n]).max(axis=1) for axis, column, n in columns])

    def _cost(self, places: Sequence[Place]) -> FloatRows:
        apart = self._apart(places, self._home)
        return np.asarray(CHANGE_COST * (apart + 0.1 * (apart > 0)).sum(axis=1))

    def _loss(self, places: Sequence[Place], reaches: FloatRows) -> FloatRows:
        misses = reaches.reshape(len(places), -1, 2).max(axis=2).clip(0)
        return np.asarray((misses + MISS_COST * (misses > 0)).sum(axis=1) + self._cost(places))

    def _ranked(self, places: Iterable[Place]) -> list[Place]:
        return sorted(places, key=self._losses.__getitem__)

    def _pool(self) -> list[Place]:
        """Every untried design, if they are few. Or else some at random, and some near the best so far."""
        if prod(self._sizes.tolist()) <= POOL:
            pool = list(product(*map(range, self._sizes)))
        else:
            shape = (POOL // 2, len(self._sizes))
            best = np.array(self._ranked(self._losses)[:5])
            steps = self._chance.normal(size=shape) * self._chance.choice([0.02, 0.1], shape) * (self._sizes + 10)
            near = (self._chance.choice(best, shape[0]) + steps.round().astype(int)).clip(0, self._sizes - 1)
            drawn = np.vstack([near, self._chance.integers(self._sizes, size=shape)])
            left_alone = self._chance.random(drawn.shape) < 0.25
            pool = list(dict.fromkeys(map(tuple, np.where(left_alone, self._home, drawn).tolist())))
        return [place for place in pool if place not in self._losses]

    def suggest(self, trials: int) -> Place | None:
        """The design as it stands; then a spread over the whole map; then wherever looks best."""
        from scipy.interpolate import RBFInterpolator  # slow to import
        from scipy.spatial.distance import cdist

        if not self._losses:
            return self._home
        if not (pool := self._pool()):
            return None
        at, tried = self._coordinates(pool), list(self._losses)
        distances = cdist(at, self._coordinates(tried))
        novelty = distances.min(axis=1)
        if len(self._reaches) < 2 or len(self._possible) < trials // 4:
            return pool[int(novelty.argmax())]
        known = self._coordinates(list(self._reaches)), np.array(list(self._reaches.values()))
        losses = self._loss(pool, RBFInterpolator(*known, kernel="linear")(at))
        beside_lost = np.array([place not in self._reaches for place in tried])[distances.argmin(axis=1)]
        return pool[int((losses + beside_lost - CURIOSITY[len(tried) % len(CURIOSITY)] * novelty).argmin())]

    def _repeats(self, place: Place, better: Place) -> bool:
        """Whether it makes much the same changes as a better design does, with or without others."""
        moved = self._apart([better], self._home)[0] > 0
        if not moved.any():
            return self._losses[better] == 0
        return bool((self._apart([place], better)[0][moved] < NEAR).all())

    def distinct(self, places: Iterable[Place]) -> list[Place]:
        """Best first, without those that repeat a better one."""
        kept: list[Place] = []
        for place in self._ranked(places):
            if not any(self._repeats(place, better) for better in kept):
                kept.append(place)
        return kept

    def finalists(self, count: int) -> list[Place]:
        """The best different designs, and the runners-up in case the very best was lucky."""
        return list(dict.fromkeys([*self._ranked(self._possible)[:3], *self.distinct(self._possible)]))[:count]
