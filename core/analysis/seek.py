"""Look for designs that meet a designer's targets with small changes, and confirm them on fresh deals."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import isfinite
from typing import Literal

from core import limits
from core.analysis.estimates import Estimate
from core.analysis.extras import any_measure, measured
from core.analysis.nudges import Nudge, plan_nudges
from core.analysis.terrain import Place, Terrain
from core.engine.contract.design import Design
from core.engine.contract.metrics import SHARE, STALL_RATE
from core.engine.contract.params import Value
from core.engine.running.runner import Work
from core.errors import InputError

FINALISTS, PROPOSALS, CONFIRMING = 5, 3, 4  # the last multiplies the games
MOST_STALLS = 0.05
Status = Literal["met", "borderline", "unmet"]


@dataclass(frozen=True)
class Target:
    metric: str
    low: float
    high: float

    @property
    def width(self) -> float:
        return max(self.high - self.low, 0.05 * abs(self.high), 0.01)

    def reach(self, estimate: Estimate) -> tuple[float, float] | None:
        """How far the interval sticks out below the range and above it, in widths of it. Inside, both are negative."""
        if estimate.value is None:
            return None
        low, high = (estimate.value if end is None else end for end in (estimate.low, estimate.high))
        return (self.low - low) / self.width, (high - self.high) / self.width

    def miss(self, estimate: Estimate) -> float:
        return max(0.0, *(self.reach(estimate) or (100.0,)))

    def status(self, estimate: Estimate) -> Status:
        if estimate.value is None or not self.low <= estimate.value <= self.high:
            return "unmet"
        return "borderline" if self.miss(estimate) else "met"


@dataclass(frozen=True)
class Proposal:
    design: Design
    changes: dict[str, Value]
    outcomes: list[tuple[Target, Estimate, Status]]  # measured on deals that the search never saw
    stalls: Estimate | None = None  # if too many games stall. Then nothing is met, since the figures leave those out

    @property
    def met(self) -> bool:
        return all(status == "met" for *_, status in self.outcomes)


@dataclass(frozen=True)
class Sought:
    proposals: list[Proposal]
    free_next: list[Nudge] | None = None  # looked for if none is met: what else brings the nearest one closer

    @property
    def met(self) -> bool:
        return any(proposal.met for proposal in self.proposals)


def check_seek(design: Design, targets: Sequence[Target], movable: Sequence[str], trials: int, games: int) -> None:
    if not targets or not movable:
        raise InputError("Give at least one target, and at least one setting that may move.")
    for target in targets:
        if not (isfinite(target.low) and isfinite(target.high) and target.low <= target.high):
            raise InputError(f"{target.metric}: the target must run from a lower number to a higher one.")
        if any_measure(design, target.metric).unit == SHARE and target.low > 1:
            raise InputError(f"{target.metric} is a share from 0 to 1, so write 60% as 0.6.")
    for name in movable:
        if not design.params.adjusting(name).options:
            raise InputError(f"{name} is free text, which Seek cannot vary. Sweep a list of values instead.")
    limits.SWEEP_POINTS.check(trials)
    limits.TOTAL_GAMES.check(games * (2 * trials + FINALISTS * CONFIRMING))


@dataclass(frozen=True)
class _Search:
    design: Design
    targets: Sequence[Target]
    games: int
    seed: int

    @property
    def guards(self) -> list[Target]:
        """What a designer wants without saying so."""
        unsaid = STALL_RATE in self.design.metrics and all(each.metric != STALL_RATE for each in self.targets)
        return [Target(STALL_RATE, 0.0, MOST_STALLS)] * unsaid

    @property
    def aims(self) -> list[Target]:
        return [*self.targets, *self.guards]

    def figures(self, design: Design, work: Work, fresh: int = 0) -> dict[str, Estimate]:
        """On the search's own deals, or on more of them from the `fresh`th other seed."""
        games = min(self.games * CONFIRMING, limits.GAMES.most) if fresh else self.games
        return measured(design, [aim.metric for aim in self.aims], games, (self.seed + fresh) % 2**53, work)

    def miss(self, figures: Mapping[str, Estimate]) -> float:
        return sum(aim.miss(figures[aim.metric]) for aim in self.aims)

    def explore(self, terrain: Terrain, trials: int, work: Work) -> None:
        """An impossible design costs no games, and so is not counted as a trial."""
        done = 0
        for _ in range(4 * trials):
            if done == trials or (place := terrain.suggest(trials)) is None:
                return
            try:
                figures = self.figures(self.design.changed(terrain.changes(place)), work.part(done, trials))
            except InputError:
                terrain.record(place, None)
            else:
                terrain.record(place, [aim.reach(figures[aim.metric]) for aim in self.aims])
                done += 1

    def proposal(self, design: Design, changes: dict[str, Value], figures: Mapping[str, Estimate]) -> Proposal:
        stalls = next(
            (figures[each.metric] for each in self.guards if each.status(figures[each.metric]) == "unmet"), None
        )
        outcomes: list[tuple[Target, Estimate, Status]] = [
            (target, figures[target.metric], "unmet" if stalls else target.status(figures[target.metric]))
            for target in self.targets
        ]
        return Proposal(design, changes, outcomes, stalls)

    def free_next(self, nearest: Design, movable: Sequence[str], most: int, work: Work) -> list[Nudge]:
        """The two further changes that best close the gap, if they close a quarter of it."""
        nudges = {each.design: each for share in (0.25, 0.6) for each in plan_nudges(nearest, share=share)}
        plan = [each for each in nudges.values() if not set(each.changes) & set(movable)][:most]
        before = self.miss(self.figures(nearest, work.part(0, len(plan) + 1)))
        misses = [self.miss(self.figures(each.design, work.part(n, len(plan) + 1))) for n, each in enumerate(plan, 1)]
        best: dict[frozenset[str], Nudge] = {}
        for miss, nudge in sorted(zip(misses, plan, strict=True), key=lambda pair: pair[0]):
            if miss < 0.75 * before:
                best.setdefault(frozenset(nudge.changes), nudge)
        return list(best.values())[:2]


def seek(
    design: Design, targets: Sequence[Target], movable: Sequence[str], trials: int, games: int, seed: int, work: Work
) -> Sought:
    check_seek(design, targets, movable, trials, games)
    search, terrain = _Search(design, targets, games, seed), Terrain(design.params, movable, seed)
    search.explore(terrain, trials, work.part(0, 1.6))

    finalists, proposals = terrain.finalists(FINALISTS), dict[Place, Proposal]()
    for number, place in enumerate(finalists):
        changes = terrain.changes(place)
        candidate = design.changed(changes)
        figures = search.figures(candidate, work.part(20 + number, 32), fresh=1 + number)
        terrain.record(place, [aim.reach(figures[aim.metric]) for aim in search.aims])
        proposals[place] = search.proposal(candidate, changes, figures)
    found = Sought([proposals[place] for place in terrain.distinct(finalists)[:PROPOSALS]])
    if found.met or not found.proposals:
        return found
    work.show(found)
    return Sought(found.proposals, search.free_next(found.proposals[0].design, movable, trials, work.part(4, 5)))
