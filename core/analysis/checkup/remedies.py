"""Find changes that help with a problem, by playing them."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from math import hypot
from typing import NamedTuple

from core.analysis.checkup.checks import Check, Checks, Probe, Reading, Remedy
from core.analysis.checkup.results import Problem, Suggestion
from core.analysis.nudges import plan_nudges
from core.analysis.sweep import possible
from core.engine.clauses.reporting import own_entries
from core.engine.contract.design import Design
from core.engine.contract.params import Changes
from core.errors import InputError
from core.words import sentences

MOST_SUGGESTIONS, MOST_SLOW_TRIALS = 2, 3
WORTHWHILE = 0.25  # of the way back to the bar
GRAVE = 8  # a change that brings on a problem of this gravity is no help


class _Candidate(NamedTuple):
    design: Design
    changes: Changes
    idea: str


def _worst(check: Check, probe: Probe) -> Reading | None:
    return max(check.readings(probe).values(), key=lambda each: each.excess, default=None)


def afterwards(problem: Problem, trial: Probe) -> Reading | None:
    """Handing the edge to another seat or card cures nothing. Idle options are problems each on their own."""
    check = problem.check
    return _worst(check, trial) if check.needs == "any" else check.readings(trial).get(problem.reading.subject)


def _brought_on(checks: Checks, before: Probe, after: Probe) -> dict[str, int]:
    """The headline and gravity of each problem that a change brings on, at this table or at the one to believe."""
    found = {}
    for bots in (before.design.bots, checks.tables[0]):
        for check in (each for each in checks.checks if each.tables == "all" and each.needs == "any"):
            old, new = (_worst(check, probe.at(probe.design.seated(bots))) for probe in (before, after))
            if new and new.clear and not (old and old.excess > 0):
                found[new.headline] = check.gravity
    return found


def _best(suggestions: Iterable[Suggestion]) -> list[Suggestion]:
    """Cures without side effects first, in the order given. None is a second dose of a better one, or adds to it."""
    kept: list[Suggestion] = []
    for each in sorted(suggestions, key=lambda each: (bool(each.side_effects), max(each.after.excess, 0))):
        if not any(each.idea == other.idea and each.changes.keys() >= other.changes.keys() for other in kept):
            kept.append(each)
    return kept[:MOST_SUGGESTIONS]


def _helpful(problem: Problem, probe: Probe, checks: Checks, candidates: Sequence[_Candidate]) -> list[Suggestion]:
    before, found = problem.reading, list[Suggestion]()
    for number, (design, changes, idea) in enumerate(candidates):
        trial = replace(probe, design=design, work=probe.work.part(number, len(candidates)), kept={})
        if (after := afterwards(problem, trial)) is None:
            continue
        needed = max(hypot(before.doubt, after.doubt), WORTHWHILE * before.excess)
        if before.excess - after.excess <= needed:
            continue
        if max((harms := _brought_on(checks, probe, trial)).values(), default=0) < GRAVE:
            words = sentences(design.changes_in_words(probe.design.params))
            found.append(Suggestion(changes, idea, words, after, list(harms)))
        if sum(each.cures and not each.side_effects for each in _best(found)) == MOST_SUGGESTIONS:
            break
    return _best(found)


def _playable(design: Design, remedies: Iterable[Remedy]) -> list[_Candidate]:
    found: dict[Design, _Candidate] = {}
    for remedy in remedies:
        try:
            if isinstance(remedy, str):
                changes: Changes = design.with_idea(remedy).params.differences(design.params)
            else:
                changes = {name: value for name, value in remedy.items() if value != design.params.value(name)}
            changed = possible(design, changes)
        except InputError:
            continue
        found.setdefault(changed, _Candidate(changed, changes, remedy if isinstance(remedy, str) else ""))
    return [each for each in found.values() if each.design != design]


def _anything(design: Design) -> list[Remedy]:
    """Each setting in turn, then each idea. The number of players, and guesses about people, are not rules to mend."""
    nudges = [each for each in plan_nudges(design, share=0.5) if each.design.params.seats == design.params.seats]
    rules = (each.changes for each in nudges if all(design.params.adjusting(n).role != "model" for n in each.changes))
    return [*rules, *(idea.id for idea in design.game.ideas)]


def needs_strong_play(problem: Problem, checks: Checks) -> bool:
    return problem.check.tables == "challenged" or problem.table not in checks.tables


def remedies_for(problem: Problem, probe: Probe, checks: Checks) -> list[Suggestion]:
    """Try the check's own remedies, then dropping each house rule. If none helps and trials are quick, anything."""
    check, design = problem.check, probe.design
    undone = [{f"{entry.key}.on": False} for entry in own_entries(design.params) if not entry.held]
    candidates = _playable(design, [*check.remedies(design.params, problem.reading.subject), *undone])
    if needs_strong_play(problem, checks):
        return _helpful(problem, probe, checks, candidates[:MOST_SLOW_TRIALS])
    found = _helpful(problem, probe, checks, candidates)
    if found or check.tables == "cheap":
        return found
    return _helpful(problem, probe, checks, _playable(design, _anything(design)))
