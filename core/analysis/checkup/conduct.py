"""How one player does at the usual table, and what they do there: a learner who practised for it, or a usual bot."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import numpy as np

from core.analysis.checkup.checks import Habit, Probe
from core.analysis.estimates import Estimate, of_sample
from core.analysis.examples import Example
from core.analysis.skill import challenges
from core.engine.contract.design import Design
from core.engine.contract.metrics import SHARE
from core.engine.contract.state import WHOLE_WIN
from core.engine.playing.bots import LEARNER
from core.engine.playing.fitting import FITS, fits_of, fitted
from core.engine.playing.seating import Seating
from core.engine.running.runner import warm_up
from core.engine.sharing.pool import side_by_side

TRIAL_SHARE = 4  # the best fit is picked on this many times fewer games than it is then measured on


@dataclass(frozen=True)
class Challenger:
    """One player, who takes each seat in turn."""

    tables: list[Design]
    seed: int
    deals: range  # shared out among the tables

    def watched(self, clauses: Iterable[int] = ()) -> "Conduct":
        seats, rows = len(self.tables), tuple(clauses)
        games = [
            Seating(table).watch(self.seed, self.deals[seat::seats], seat, rows)
            for seat, table in enumerate(self.tables)
        ]
        return Conduct(self, np.concatenate(games).view(np.recarray))


@dataclass(frozen=True)
class Conduct:
    who: Challenger
    games: Any  # a record for each game, in the order of `who.tables`

    @property
    def wins(self) -> Estimate:
        return of_sample(self.games.win / WHOLE_WIN, SHARE)

    def _count(self, counts: Any, habit: Habit) -> Any:
        return counts[:, list(habit.stages) or slice(None), habit.verb].sum(axis=1)

    def times(self, habit: Habit) -> Any:
        """In each game."""
        return self._count(self.games.taken, habit)

    def rate(self, habit: Habit) -> float:
        """How often the move is made when it could be."""
        return float(self.times(habit).sum() / max(1, self._count(self.games.offered, habit).sum()))

    def share_of_wins_with(self, habit: Habit) -> float:
        """A move that is seldom legal can have a high rate, and still explain few wins."""
        return float(self.games.win[self.times(habit) > 0].sum() / max(1, self.games.win.sum()))

    def example(self, times: Any) -> Example:
        """A game that the challenger wins, having done something about as often as they usually do in one."""
        tables, deals = self.who.tables, self.who.deals
        places = [(table, index) for seat, table in enumerate(tables) for index in deals[seat :: len(tables)]]
        shows = (self.games.win == WHOLE_WIN) & (times > 0)
        usual = np.median(times[shows]) if shows.any() else 0
        table, index = places[int(np.argmin(np.where(shows, np.abs(times - usual), np.inf)))]
        return Example(table, self.who.seed, range(index, index + 1))


def usual_player(probe: Probe) -> Challenger:
    table = probe.design.seated(probe.design.game.believable_bot)
    return Challenger([table] * table.params.seats, probe.seed, range(probe.games))


def best_learner(probe: Probe) -> Challenger:
    """The best of a few fits, since one may miss what another finds. Its games are not those that picked it."""
    tables = challenges(probe.design.seated(probe.design.game.believable_bot), LEARNER.name)
    warm_up(tables[0])
    fits = fits_of(tables[0], probe.seed)[: 3 if probe.design.has_own_rules else 2]
    side_by_side(*(partial(fitted, fit) for fit in fits))
    trial = FITS * max(1, probe.games // TRIAL_SHARE)
    tried = [Challenger(tables, probe.seed, range(fit.number, trial, FITS)) for fit in fits]
    best = max(tried, key=lambda each: each.watched().wins.value or 0)
    return replace(best, deals=range(trial + best.deals.start, trial + FITS * probe.games, FITS))
