"""Look for designs that meet a designer's targets with small changes, and confirm them on fresh deals."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import isfinite
from typing import Any, Literal

from core import limits
from core.analysis.estimates import Estimate
from core.analysis.summary import measure, simulate
from core.engine.contract.design import Design
from core.engine.contract.metrics import SHARE
from core.engine.contract.params import Setting, Value
from core.engine.running.runner import Run, Work
from core.errors import InputError

FINALISTS, PROPOSALS, CONFIRMING = 5, 3, 4  # the last multiplies the games
CHANGE_COST = 0.15  # of moving a setting across its whole range, beside missing a target by its own width
Status = Literal["met", "borderline", "unmet"]


@dataclass(frozen=True)
class Target:
    metric: str
    low: float
    high: float

    def miss(self, estimate: Estimate | None) -> float:
        """How far outside the range, in widths of it. The whole interval should be inside."""
        if estimate is None or estimate.value is None:
            return 100.0
        width = max(self.high - self.low, 0.05 * abs(self.high), 0.01)
        low, high = (estimate.value if end is None else end for end in (estimate.low, estimate.high))
        return max(0.0, self.low - low, high - self.high) / width

    def status(self, estimate: Estimate | None) -> Status:
        if estimate is None or estimate.value is None or not self.low <= estimate.value <= self.high:
            return "unmet"
        return "borderline" if self.miss(estimate) else "met"


@dataclass(frozen=True)
class Proposal:
    design: Design
    changes: dict[str, Value]
    outcomes: list[tuple[Target, Estimate, Status]]  # measured on deals that the search never saw


def check_seek(design: Design, targets: Sequence[Target], movable: Sequence[str], trials: int, games: int) -> None:
    if not targets or not movable:
        raise InputError("Give at least one target, and at least one setting that may move.")
    for target in targets:
        if not (isfinite(target.low) and isfinite(target.high) and target.low <= target.high):
            raise InputError(f"{target.metric}: the target must run from a lower number to a higher one.")
        if measure(design, target.metric).unit == SHARE and target.low > 1:
            raise InputError(f"{target.metric} is a share from 0 to 1, so write 60% as 0.6.")
    for name in movable:
        if not design.params.named(name).options:
            raise InputError(f"{name} is free text, which Seek cannot vary. Sweep a list of values instead.")
    limits.SWEEP_POINTS.check(trials)
    limits.TOTAL_GAMES.check(games * (trials + FINALISTS * CONFIRMING))


def _distance(setting: Setting, old: Value, new: Value) -> float:
    if old == new:
        return 0.0
    if setting.low is None or setting.high is None:
        return 0.5
    return 0.1 + abs(float(new) - float(old)) / (setting.high - setting.low)


def _suggest(trial: Any, setting: Setting, current: Value) -> Value:
    """Leaving a setting alone is a choice of its own, so that the search can find designs that change little."""
    if not trial.suggest_categorical(f"move {setting.name}", [True, False]):
        return current
    if setting.numeric:
        return setting.options[int(trial.suggest_int(setting.name, 0, len(setting.options) - 1))]
    value: Value = trial.suggest_categorical(setting.name, setting.options)
    return value


def seek(
    design: Design, targets: Sequence[Target], movable: Sequence[str], trials: int, games: int, seed: int, work: Work
) -> list[Proposal]:
    import optuna  # slow to import

    check_seek(design, targets, movable, trials, games)
    optuna.logging.set_verbosity(optuna.logging.WARNING)
    settings, current = [design.params.named(name) for name in movable], design.params.values

    def loss(candidate: Design, estimates: Mapping[str, Estimate]) -> float:
        misses = [target.miss(estimates.get(target.metric)) for target in targets]
        change = sum(_distance(each, current[each.name], candidate.params.values[each.name]) for each in settings)
        return sum(miss + 0.5 * (miss > 0) for miss in misses) + CHANGE_COST * change

    def measured(candidate: Design, count: int, deals: int, part: Work) -> dict[str, Estimate]:
        summary = simulate(Run((candidate,), min(count, limits.GAMES.most), deals), part)
        return {target.metric: summary.estimate(target.metric) for target in targets}

    study = optuna.create_study(sampler=optuna.samplers.TPESampler(seed=seed % 2**32))
    study.enqueue_trial({f"move {each.name}": False for each in settings})
    steps, losses = trials + FINALISTS * CONFIRMING, {}
    for number in range(trials):
        trial = study.ask()
        try:
            candidate = design.changed({each.name: _suggest(trial, each, current[each.name]) for each in settings})
            losses[candidate] = loss(candidate, measured(candidate, games, seed, work.part(number, steps)))
        except InputError:
            study.tell(trial, 1000.0)
        else:
            study.tell(trial, losses[candidate])

    confirmed: list[tuple[float, Proposal]] = []
    for number, candidate in enumerate(sorted(losses, key=losses.__getitem__)[:FINALISTS]):
        part = work.part(trials / CONFIRMING + number, steps / CONFIRMING)
        estimates = measured(candidate, games * CONFIRMING, (seed + 1 + number) % limits.MAX_SEED, part)
        outcomes = [(target, estimates[target.metric], target.status(estimates[target.metric])) for target in targets]
        proposal = Proposal(candidate, candidate.params.differences(design.params), outcomes)
        confirmed = sorted([*confirmed, (loss(candidate, estimates), proposal)], key=lambda pair: pair[0])[:PROPOSALS]
        work.show([proposal for _, proposal in confirmed])
    return [proposal for _, proposal in confirmed]
