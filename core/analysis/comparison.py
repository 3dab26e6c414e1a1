"""Several designs against the first of them, on the same deals."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from core.analysis.differences import Difference
from core.analysis.extras import compare_extra, extras_among
from core.analysis.summary import Summary, simulate
from core.engine.running.runner import Run, Work


@dataclass(frozen=True)
class Compared:
    summary: Summary
    extras: Mapping[int, Sequence[Difference]]  # by a design's place in the run
    names: Sequence[str] = ()  # of the designs


def compared(run: Run, also: Sequence[str], work: Work, names: Sequence[str] = ()) -> Compared:
    """`also` names figures that need games of their own."""
    extras = extras_among(run.designs, also)
    steps, found = 1 + len(extras) * (len(run.designs) - 1), dict[int, list[Difference]]()
    summary = simulate(run, replace(work.part(0, steps), show=lambda so_far: work.show(Compared(so_far, {}, names))))
    for arm, design in enumerate(run.designs[1:], 1):
        for place, extra in enumerate(extras):
            part = work.part(1 + (arm - 1) * len(extras) + place, steps)
            figures = compare_extra(extra, run.designs[0], design, run.games, run.seed, part)
            found.setdefault(arm, []).append(Difference(extra.metric, *figures))
    return Compared(summary, found, names)
