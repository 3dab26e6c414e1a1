"""Set the results of real games beside simulated ones."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from core.analysis.charts import RED, Chart, Label, Series
from core.analysis.estimates import Estimate, exact, of_sample
from core.analysis.rows import game_rows
from core.engine.contract.game import Observable
from core.engine.contract.metrics import SHARE
from core.engine.playing.seating import named_rows
from core.engine.running.runner import Run, Work
from core.words import counted

RealGame = dict[str, list[int]]  # what was noted of one game, by the observable's name
RESAMPLES, MOST_SIMULATED = 4000, 20_000


@dataclass(frozen=True)
class Placing:
    game: int  # from 1
    value: int
    at_or_below: Estimate  # the share of simulated values


@dataclass(frozen=True)
class Check:
    observable: Observable
    placings: list[Placing]
    distinct: bool  # whether the real games stand clear of chance
    verdict: str
    chart: Chart


def check_playtests(
    observable: Observable, simulated: np.ndarray[tuple[int, int], np.dtype[np.int32]], real: Sequence[RealGame]
) -> Check | None:
    """Compare the real average with averages of as many simulated games. None if either side has no figures."""
    noted = {number: game[observable.name] for number, game in enumerate(real, 1) if game.get(observable.name)}
    if not noted or not len(simulated):
        return None
    average, chance, draws = (
        float(np.mean([np.mean(values) for values in noted.values()])),
        0.0,
        np.random.default_rng(0),
    )
    for values in noted.values():  # whole games are drawn, since the players of one game are not independent
        games = draws.permuted(simulated[draws.integers(len(simulated), size=RESAMPLES)], axis=1)
        chance += games[:, : len(values)].mean(axis=1) / len(noted)
    low, high = np.quantile(chance, [0.025, 0.975])
    distinct, sample = not low - 1e-9 <= average <= high + 1e-9, counted(len(noted), "game")
    verdict = f"Over {sample} the real average is {average:.1f}. "
    verdict += f"In 95% of such samples, the simulation gives {low:.1f} to {high:.1f}. "
    verdict += (
        "The real games differ by more than chance explains."
        if distinct
        else f"So {sample} cannot tell the two apart, and could miss a true gap of about {(high - low) / 2:.1f}."
    )

    seen = sorted({value for values in noted.values() for value in values})
    shares: dict[Label, Estimate] = {
        int(value): of_sample((simulated == value).mean(axis=1), SHARE) for value in np.unique(simulated)
    }
    below = {value: of_sample((simulated <= value).mean(axis=1), SHARE) for value in seen}
    marks: dict[Label, Estimate] = {value: exact(shares.get(value, exact(0)).value or 0) for value in seen}
    chart = Chart(
        f"{observable.label}: where do the real games fall?",
        observable.label,
        "Share of simulated results",
        [Series("Simulated", shares), Series("Real games", marks, "dots", RED)],
    )
    placings = [Placing(number, value, below[value]) for number, values in noted.items() for value in values]
    return Check(observable, placings, distinct, verdict, chart)


def check_real_games(run: Run, real: Sequence[RealGame], work: Work) -> list[Check]:
    """A check for each kind of figure that was noted."""
    design = run.designs[-1]
    games = named_rows(design.game, game_rows(replace(run, games=min(run.games, MOST_SIMULATED)), work))
    checks = (check_playtests(each, each.read(games, design.params), real) for each in design.game.observables)
    return [check for check in checks if check]
