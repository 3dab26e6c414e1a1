"""Look for designs that meet a designer's targets with small changes, and confirm them on fresh deals."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import count
from math import isfinite
from typing import Literal

from core import limits
from core.analysis.estimates import Estimate
from core.analysis.extras import any_measure, measured
from core.analysis.nudges import Nudge, plan_nudges
from core.analysis.terrain import Place, Terrain
from core.engine.contract.design import Design, with_like_players
from core.engine.contract.metrics import SHARE, STALL_RATE
from core.engine.contract.params import Value
from core.engine.running.runner import Work
from core.errors import InputError

FINALISTS, PROPOSALS = 5, 3
CONFIRMING = 4  # a finalist plays this many times a trial's games
MOST_STALLS = 0.05
CAUTION = 2.5  # small changes pull the search to the edge of a target, where fresh deals might fall outside
Status = Literal["met", "borderline", "unmet"]


@dataclass(frozen=True)
class Target:
    metric: str
    low: float
    high: float

    @property
    def width(self) -> float:
        return max(self.high - self.low, 0.05 * abs(self.high), 0.01)

    def reach(self, estimate: Estimate, caution: float = 1) -> tuple[float, float] | None:
        """How far the interval sticks out below the range and above it, in widths of it. Inside, both are negative.

        `caution` widens the interval, except toward 0 and 1, which a figure may sit on.
        """
        if (value := estimate.value) is None:
            return None
        low, high = (
            value if end is None else value + (end - value) * (1 if edge in (0, 1) else caution)
            for end, edge in ((estimate.low, self.low), (estimate.high, self.high))
        )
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
    limits.TOTAL_GAMES.check(games * (3 * trials + FINALISTS * CONFIRMING * (1 + CONFIRMING)))


@dataclass(frozen=True)
class _Search:
    design: Design
    targets: Sequence[Target]
    games: int
    seed: int
    shifts: Mapping[str, float] = field(default_factory=dict)  # of each figure, from the quick bots to learners

    @property
    def guards(self) -> list[Target]:
        """A limit on stalls, unless the designer has set a target for them."""
        unsaid = STALL_RATE in self.design.metrics and all(each.metric != STALL_RATE for each in self.targets)
        return [Target(STALL_RATE, 0.0, MOST_STALLS)] if unsaid else []

    @property
    def aims(self) -> list[Target]:
        return [*self.targets, *self.guards]

    def figures(self, design: Design, work: Work, fresh: int = 0, times: int = 1) -> dict[str, Estimate]:
        """On the search's own deals, or on those of the `fresh`th other seed."""
        games, seed = min(self.games * times, limits.GAMES.most), (self.seed + fresh) % 2**53
        return measured(design, [aim.metric for aim in self.aims], games, seed, work)

    def guessed(self, design: Design, work: Work) -> dict[str, Estimate]:
        """Fitting learners to every trial would take minutes, so quick bots play, and their figures are shifted."""
        figures = self.figures(design.without_learners(), work)
        return {name: estimate.shifted(self.shifts.get(name, 0.0)) for name, estimate in figures.items()}

    def anchored(self, design: Design, work: Work) -> "_Search":
        """With `shifts` measured at this design: each figure among learners, less the same among the usual bots."""
        if not design.learns:
            return self
        true, quick = self.figures(design, work), self.figures(design.without_learners(), work)
        pairs = {name: (true[name].value, quick[name].value) for name in true}
        return replace(self, shifts={name: a - b for name, (a, b) in pairs.items() if a is not None and b is not None})

    def explore(self, terrain: Terrain, trials: int, work: Work) -> None:
        """An impossible design costs no games, and so is not counted as a trial."""
        done = 0
        for _ in range(4 * trials):
            if done == trials or (place := terrain.suggest(trials)) is None:
                return
            try:
                figures = self.guessed(self.design.changed(terrain.changes(place)), work.part(done, trials))
            except InputError:
                terrain.record(place, None)
            else:
                terrain.record(place, [aim.reach(figures[aim.metric], CAUTION) for aim in self.aims])
                done += 1

    def _proposal(self, design: Design, changes: dict[str, Value], figures: Mapping[str, Estimate]) -> Proposal:
        stalls = next(
            (figures[each.metric] for each in self.guards if each.status(figures[each.metric]) == "unmet"), None
        )
        outcomes: list[tuple[Target, Estimate, Status]] = [
            (target, figures[target.metric], "unmet" if stalls else target.status(figures[target.metric]))
            for target in self.targets
        ]
        return Proposal(design, changes, outcomes, stalls)

    def confirm(self, terrain: Terrain, work: Work) -> list[Proposal]:
        """Play the finalists on fresh deals. While none is met for certain, play those in range again, for longer."""
        finalists, proposals, seeds = terrain.finalists(FINALISTS), dict[Place, Proposal](), count(1)

        def play(place: Place, times: int) -> None:
            changes, fresh = terrain.changes(place), next(seeds)
            design = self.design.changed(changes)
            figures = self.figures(design, work.part(fresh - 1, 2 * FINALISTS), fresh, times)
            terrain.record(place, [aim.reach(figures[aim.metric]) for aim in self.aims])
            proposals[place] = self._proposal(design, changes, figures)

        for place in finalists:
            play(place, CONFIRMING)
        for place in finalists:
            in_range = all(status != "unmet" for *_, status in proposals[place].outcomes)
            if in_range and not any(each.met for each in proposals.values()):
                play(place, CONFIRMING**2)
        return [proposals[place] for place in terrain.distinct(finalists)[:PROPOSALS]]

    def free_next(self, nearest: Proposal, movable: Sequence[str], most: int, work: Work) -> list[Nudge]:
        """The two further changes that best close the gap to the targets missed, if they close a quarter of it."""
        plan = [each for each in plan_nudges(nearest.design, share=0.5) if not set(each.changes) & set(movable)][:most]
        missed = [*(target for target, found, _ in nearest.outcomes if target.miss(found)), *self.guards]

        def miss_of(number: int, design: Design) -> float:
            figures = self.guessed(design, work.part(number, len(plan) + 1))
            return sum(aim.miss(figures[aim.metric]) for aim in missed)

        before, misses = miss_of(0, nearest.design), [miss_of(n, each.design) for n, each in enumerate(plan, 1)]
        best: dict[frozenset[str], Nudge] = {}
        for miss, nudge in sorted(zip(misses, plan, strict=True), key=lambda pair: pair[0]):
            if miss < 0.75 * before:
                best.setdefault(frozenset(nudge.changes), nudge)
        return list(best.values())[:2]


def seek(
    design: Design, targets: Sequence[Target], movable: Sequence[str], trials: int, games: int, seed: int, work: Work
) -> Sought:
    check_seek(design, targets, movable, trials, games)
    switched = [design.changed({name: True}) for name in movable if name.endswith(".on")]
    design = with_like_players([design, *switched])[0]
    design = design.seated(design.bots)  # so that switching a house rule off does not change who plays
    search = _Search(design, targets, games, seed).anchored(design, work.part(0, 20))
    terrain = Terrain(design.params, movable, seed)
    search.explore(terrain, trials, work.part(0, 5 / 3))
    found = Sought(search.confirm(terrain, work.part(3, 5)))
    if found.met or not found.proposals:
        return found
    work.show(found)
    search = search.anchored(found.proposals[0].design, work.part(16, 20))
    return Sought(found.proposals, search.free_next(found.proposals[0], movable, 2 * trials, work.part(4, 5)))
