"""Results as rows, for DataFrames and CSV. Per-game rows are not stored: the games are played again."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any

import numpy as np

from core.analysis.estimates import Estimate
from core.analysis.examples import each_game
from core.analysis.sweep import Point
from core.engine.contract.design import Design
from core.engine.contract.metrics import Metric, columns
from core.engine.machine.compiled import Rows
from core.engine.playing.seating import Seating
from core.engine.running.runner import Run, Work, play_chunks
from core.engine.sharing.memory import reserved

if TYPE_CHECKING:
    import pandas as pd


def _play(designs: tuple[Design, ...], seed: int, start: int, stop: int) -> Rows:
    return Seating(designs[0]).play(seed, start, stop)


def _chunks(run: Run, work: Work) -> Iterator[tuple[slice, Rows]]:
    """Each game's result under the run's last design, a chunk at a time, with the chunk's place in the run."""
    done = 0
    for _, rows in play_chunks([replace(run, designs=run.designs[-1:])], work, _play):
        yield slice(done, done + len(rows)), rows
        done += len(rows)


def game_rows(run: Run, work: Work) -> Rows:
    """The result of each game, under the run's last design."""
    size = run.designs[-1].game.result.layout.itemsize
    with reserved(run.games * size, f"Keeping {run.games:,} games"):
        whole = np.empty((run.games, size // 4), np.int32)
        for place, rows in _chunks(run, work):
            whole[place] = rows
    return whole


def _metrics(design: Design) -> dict[str, Metric]:
    return {name: metric for name, metric in design.metrics.items() if not metric.squares}


def _by_column(design: Design, place: slice, rows: Rows) -> dict[str, Any]:
    """Each game's index, and every metric as that game alone gives it (NaN where undefined)."""
    (decisions,) = columns(design.game.result, "decisions")
    figures = {name: each_game(design, rows, metric) for name, metric in _metrics(design).items()}
    return {"game": np.arange(place.start, place.stop), "decisions": rows[:, decisions], **figures}


def per_game(run: Run, work: Work) -> "pd.DataFrame":
    """A row for each game, at four bytes a figure."""
    import pandas as pd

    design = run.designs[-1]
    types = dict.fromkeys(("game", "decisions"), "int32") | dict.fromkeys(_metrics(design), "float32")
    what = f"A table of {run.games:,} games, which `playbench export GAME games` could write to a file,"
    with reserved(4 * len(types) * run.games, what):
        whole = {name: np.empty(run.games, kind) for name, kind in types.items()}
        for place, rows in _chunks(run, work):
            for name, values in _by_column(design, place, rows).items():
                whole[name][place] = values
    return pd.DataFrame(whole, copy=False)


def per_game_csv(run: Run, work: Work) -> Iterator[str]:
    """The same rows as CSV, a piece at a time, in memory that does not grow with their number."""
    import pandas as pd

    for place, rows in _chunks(run, work):
        table = pd.DataFrame(_by_column(run.designs[-1], place, rows))
        yield table.to_csv(index=False, header=not place.start)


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
