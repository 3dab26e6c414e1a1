"""Bots against each other, in every order round the table and in every seat."""

import random
import threading
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise, permutations

import numpy as np
from cachetools import LRUCache, cached
from cachetools.keys import hashkey

from core import limits
from core.analysis.charts import ORANGE, Chart, bars
from core.analysis.estimates import UNDEFINED, Estimate, between_fits, mean_interval, share_interval
from core.analysis.summary import Term, played
from core.engine.contract.design import Design, bot_name
from core.engine.contract.metrics import SHARE
from core.engine.machine.compiled import FloatRows
from core.engine.running.runner import Run, Work
from core.errors import InputError

MAX_ENTRANTS, MOST_ORDERS = 8, 24
FEWEST_DEALS = 10  # for each order round the table
PER_SEAT = "Wins are per seat held, so a bot that fills two seats is not counted twice."


def _turned(ring: tuple[str, ...]) -> list[tuple[str, ...]]:
    return [ring[turn:] + ring[:turn] for turn in range(len(ring))]


def _orders(design: Design, entrants: Sequence[str]) -> list[tuple[str, ...]]:
    """Each different order round the table, however the entrants were listed. Too few take several seats each."""
    if "win_share_seat_1" not in design.metrics:
        raise InputError(f"{design.game.title} has no winner, so bots cannot compete at it.")
    names = sorted(bot_name(design.game, entrant) for entrant in entrants)
    if len(set(names)) < 2 or len(names) > MAX_ENTRANTS:
        raise InputError(f"A tournament needs from 2 to {MAX_ENTRANTS} different bots.")
    seats = design.params.seats
    if len(names) >= seats:
        rings = {(names[0], *others) for others in permutations(names[1:])}
    else:
        rings = {(order * seats)[:seats] for order in permutations(names)}
    orders = sorted({min(_turned(ring)) for ring in rings})
    random.Random(0).shuffle(orders)  # so that the first few are a fair sample
    return orders


def _rotated(design: Design, order: tuple[str, ...]) -> tuple[Design, ...]:
    return tuple(dict.fromkeys(design.seated(ring[: design.params.seats]) for ring in _turned(order)))


def rotations(design: Design, entrants: Sequence[str]) -> tuple[Design, ...]:
    """The tables at which one deal is played: each entrant sits equally often in every seat."""
    return _rotated(design, _orders(design, entrants)[0])


def _runs(design: Design, entrants: Sequence[str], deals: int, seed: int) -> list[Run]:
    """The deals, shared out among the orders."""
    whole = Run(rotations(design, entrants), deals, seed)
    limits.TOTAL_GAMES.check(deals * len(whole.designs))
    orders = _orders(design, entrants)[: min(MOST_ORDERS, max(1, deals // FEWEST_DEALS))]
    edges = [deals * number // len(orders) for number in range(len(orders) + 1)]
    return [
        Run(_rotated(design, order), stop - start, seed, start)
        for order, (start, stop) in zip(orders, pairwise(edges), strict=True)
    ]


@dataclass(frozen=True, eq=False)
class Standings:
    """Each bot's by-seat metrics, averaged over the seats that it held."""

    design: Design
    deals: int
    places: list[tuple[str, str]]  # the bot and the metric at each place of the arrays
    values: FloatRows
    covariance: FloatRows
    units: float  # the deals that gave figures

    @property
    def entrants(self) -> list[str]:
        return sorted({bot for bot, _ in self.places})

    @property
    def seats(self) -> int:
        return self.design.params.seats

    @property
    def has_scores(self) -> bool:
        return "score_mean_seat_1" in self.design.metrics

    @property
    def by_score(self) -> bool:
        """Whether the bots are ranked by score, as they are when each plays alone."""
        return self.seats == 1 and self.has_scores

    def _weighed(self, metric: str, weights: dict[str, int], share: bool = False) -> Estimate:
        if not self.units:
            return UNDEFINED
        vector = np.array([weights.get(bot, 0) if name == metric else 0 for bot, name in self.places])
        value, variance = float(vector @ self.values), float(vector @ self.covariance @ vector)
        return (share_interval if share else mean_interval)(value, variance, self.units, self.deals)

    def figure(self, bot: str, metric: str = "win_share") -> Estimate:
        return self._weighed(metric, {bot: 1}, self.design.metric(f"{metric}_seat_1").unit == SHARE)

    def figures(self, metric: str = "win_share") -> dict[str, Estimate]:
        """Best first."""
        found = {bot: self.figure(bot, metric) for bot in self.entrants}
        return dict(sorted(found.items(), key=lambda pair: -(pair[1].value or 0)))

    def lead(self, bot: str, other: str, metric: str = "win_share") -> Estimate:
        return self._weighed(metric, {bot: 1, other: -1})

    def _advantage(self, bot: str, other: str) -> Estimate:
        if not self.by_score:
            return self.lead(bot, other)
        thinking = self.design.game.thinking
        lowest_wins = thinking is not None and thinking.point_worth < 0
        return self.lead(other, bot, "score_mean") if lowest_wins else self.lead(bot, other, "score_mean")

    @property
    def dominant(self) -> str | None:
        """The bot that clearly beats every other, if one does."""
        for bot in self.entrants:
            if all(self._advantage(bot, other).above(0) for other in self.entrants if other != bot):
                return bot
        return None

    @property
    def verdict(self) -> str:
        if not self.units:
            return "Too few games were finished to rank the bots."
        if self.dominant:
            return f"One strategy dominates: {self.dominant} does clearly better than each of the others."
        return "No strategy dominates: the leader is within noise of at least one other."

    def charts(self) -> list[Chart]:
        wins = [bars("Wins", self.figures())]
        charts = [Chart("Which bot wins most?", "", "Wins per seat held", wins, guide=(1 / self.seats, "even"))]
        if self.has_scores:
            scores = [bars("Score", self.figures("score_mean"), ORANGE)]
            charts.append(Chart("Which bot scores most?", "", "Average score", scores, "points"))
        return charts


def _seats_held(run: Run, bot: str) -> list[tuple[int, int]]:
    return [(arm, seat) for arm, table in enumerate(run.designs) for seat, name in enumerate(table.bots) if name == bot]


@cached(
    LRUCache(64),
    key=lambda design, entrants, deals, seed, work: hashkey(design, *sorted(entrants), deals, seed),
    lock=threading.Lock(),
)
def tournament(design: Design, entrants: Sequence[str], deals: int, seed: int, work: Work) -> Standings:
    runs = _runs(design, entrants, deals, seed)
    bots = sorted({bot for table in runs[0].designs for bot in table.bots})
    by_seat = [name.removesuffix("_seat_1") for name in design.metrics if name.endswith("_seat_1")]
    places = [(bot, metric) for bot in bots for metric in by_seat]
    values, covariance = np.zeros(len(places)), np.zeros((len(places), len(places)))
    held, units, residuals = np.zeros(len(places)), 0.0, np.zeros((0, len(places)))
    for number, run in enumerate(runs):
        sums: list[list[Term]] = [
            [(1, arm, f"{metric}_seat_{seat + 1}") for arm, seat in _seats_held(run, bot)] for bot, metric in places
        ]
        if found := played(run, work.part(number, len(runs))).jointly(sums):
            small_sample = run.games / max(1, run.games - 1) if len(runs) > 1 else 1
            values, covariance = values + found.values, covariance + found.covariance * small_sample
            held, units = held + [len(terms) for terms in sums], units + found.units
            residuals = residuals + found.residuals if len(residuals) else found.residuals
        seats, dealt = np.maximum(held, 1), sum(each.games for each in runs[: number + 1])
        in_all = (covariance + between_fits(residuals, units)) / np.outer(seats, seats)
        standings = Standings(design, dealt, places, values / seats, in_all, units)
        work.show(standings)
    return standings
