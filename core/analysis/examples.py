"""Find a game that shows a figure."""

from dataclasses import dataclass

import numpy as np

from core.engine.contract.design import Design
from core.engine.contract.metrics import Metric, columns
from core.engine.machine.compiled import Floats, Rows
from core.engine.playing.seating import Seating
from core.engine.running.runner import Work, seconds_per_game


def each_game(design: Design, rows: Rows, metric: Metric) -> Floats:
    """A metric as each game alone gives it, or NaN."""
    top = sum(weight * rows[:, columns(design.game.result, name)].sum(axis=1) for name, weight in metric.terms)
    bottom = rows[:, columns(design.game.result, metric.bottom)].sum(axis=1)
    return np.asarray(top / np.where(bottom, bottom / metric.scale, np.nan))


@dataclass(frozen=True)
class Example:
    """The first of some games in which a metric is at or past a level. With no metric, simply the first."""

    design: Design
    seed: int
    games: range
    metric: str = ""
    level: float = 0.0
    over: bool = True

    def find(self, work: Work) -> int | None:
        """That game's index. The games are played again until it turns up."""
        if not self.metric:
            return self.games.start
        seating, size = Seating(self.design), max(1, int(work.chunk_seconds / seconds_per_game(self.design)))
        for start in self.games[::size]:
            work.listen(start / self.games.stop)
            rows = seating.play(self.seed, start, min(start + size, self.games.stop))
            values = each_game(self.design, rows, self.design.metric(self.metric))
            if (found := np.flatnonzero((values - self.level) * (1 if self.over else -1) > -1e-9)).size:
                return start + int(found[0])
        return None
