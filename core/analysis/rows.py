"""Results as rows, for DataFrames and CSV. Per-game rows are not stored: the games are played again."""

from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from core.analysis.estimates import Estimate
from core.analysis.examples import each_game
from core.analysis.sweep import Point
from core.engine.contract.design import Design
from core.engine.contract.metrics import columns
from core.engine.machine.compiled import Rows
from core.engine.playing.seating import Seating
from core.engine.running.runner import Run, Work, seconds_per_game, warm_up

if TYPE_CHECKING:
    import pandas as pd


def _play(design: Design, seed: int, start: int, stop: int) -> Rows:
    return Seating(design).play(seed, start, stop)


def game_rows(run: Run, work: Work) -> Rows:
    """The result of each game, under the run's last design."""
    design = run.designs[-1]
    warm_up(design)  # compile and solve here, not on a shared thread
    size = max(1, int(work.chunk_seconds / seconds_per_game(design)))

    def chunks() -> Iterator[Rows]:
        for first in range(0, run.games, size * work.width):
            work.listen(first / run.games)
            starts = range(first, min(run.games, first + size * work.width), size)
            futures = [work.executor.submit(_play, design, run.seed, at, min(at + size, run.games)) for at in starts]
            yield from (future.result() for future in futures)

    return np.vstack(list(chunks()))


def per_game(run: Run, work: Work) -> "pd.DataFrame":
    """A row for each game: its index, and every metric as that game alone gives it (empty where undefined)."""
    import pandas as pd

    design, rows = run.designs[-1], game_rows(run, work)

    (decisions,) = columns(design.game.result, "decisions")
    by_column = {"game": np.arange(run.games), "decisions": rows[:, decisions]}
    by_column |= {
        name: each_game(design, rows, metric) for name, metric in design.metrics.items() if not metric.squares
    }
    return pd.DataFrame(by_column)


def estimate_columns(estimates: Mapping[str, Estimate]) -> dict[str, float | None]:
    row: dict[str, float | None] = {}
    for name, estimate in estimates.items():
        row |= {name: estimate.value, f"{name}_low": estimate.low, f"{name}_high": estimate.high}
    return row


def per_point(points: Sequence[Point], games: int) -> list[dict[str, Any]]:
    """A row for each point of a sweep."""
    return [
        {
            **point.changes,
            "games": games if point.metrics else 0,
            "error": point.error,
            **estimate_columns(point.metrics),
        }
        for point in points
    ]
