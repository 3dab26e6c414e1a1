"""Find changes that help with a problem, by playing them. A cure is confirmed by examining the changed design."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from math import hypot
from typing import NamedTuple

from core.analysis.checkup.checks import DOMINANT_STRATEGY, Check, Reading, Remedy
from core.analysis.checkup.examination import Examination, checks_of, examine, quick_bots
from core.analysis.checkup.results import Checkup, Problem, Suggestion
from core.analysis.estimates import rounded
from core.analysis.nudges import plan_nudges
from core.analysis.sweep import possible
from core.engine.clauses.reporting import own_entries
from core.engine.contract.design import Design
from core.engine.contract.metrics import SHARE
from core.engine.contract.params import Changes
from core.engine.playing.bots import LEARNER
from core.engine.running.runner import Work
from core.errors import InputError
from core.words import sentences

MOST_SUGGESTIONS = 2
MOST_FITTED, MOST_CONFIRMED = 3, 10  # changes that are examined in full: with learners, and without
WORTHWHILE = 0.25  # of the way back to the bar
GRAVE = 8  # a change that brings on a problem of this gravity is no help, whatever it cures
LARGE_SHARE, LARGE_RATIO = 0.1, 0.3  # a move in a headline figure that a suggestion must own up to


class _Candidate(NamedTuple):
    design: Design
    changes: Changes
    idea: str


def afterwards(problem: Problem, examination: Examination, bot: str = "") -> Reading | None:
    """Handing the edge to another seat or card cures nothing. Idle options are problems each on their own."""
    readings = examination.readings(problem.check, problem.design.params.seats, bot or problem.table)
    if problem.check.needs == "any":
        return max(readings.values(), key=lambda each: each.excess, default=None)
    return readings.get(problem.reading.subject)


def _playable(design: Design, remedies: Iterable[Remedy]) -> list[_Candidate]:
    """Those that can be played at every count that the design is meant for."""
    found: dict[Design, _Candidate] = {}
    for remedy in remedies:
        try:
            if isinstance(remedy, str):
                changes: Changes = design.with_idea(remedy).params.differences(design.params)
            else:
                changes = {name: value for name, value in remedy.items() if value != design.params.value(name)}
            changed = possible(design, changes)
            changed.at_each_count()
        except InputError:
            continue
        found.setdefault(changed, _Candidate(changed, changes, remedy if isinstance(remedy, str) else ""))
    return [
        each for each in found.values() if each.design != design and each.design.params.seats == design.params.seats
    ]


def _anything(design: Design) -> list[Remedy]:
    """Each setting in turn, then each idea. Guesses about people are not rules to mend."""
    nudges = plan_nudges(design, share=0.5)
    rules = (each.changes for each in nudges if all(design.params.adjusting(n).role != "model" for n in each.changes))
    return [*rules, *(idea.id for idea in design.game.ideas)]


def _helps(before: Reading, after: Reading | None) -> bool:
    """A reading that is no longer there, as with a rule that is switched off, has been helped."""
    if after is None:
        return True
    gain = before.excess - after.excess
    return gain > WORTHWHILE * before.excess and (gain > hypot(before.doubt, after.doubt) or after.excess < 0)


class _Search:
    def __init__(self, found: Checkup, problem: Problem, work: Work) -> None:
        self._found, self._problem, self._work = found, problem, work
        self._checks, self._quick = checks_of(found.design), quick_bots(found.design)
        self._learners = [LEARNER.name] if found.learners == "played" else []
        self._bots = [*self._quick, *self._learners]
        self._before = self._examination(found.design)
        self._trials_left = MOST_FITTED if self._learners else MOST_CONFIRMED

    def _examination(self, design: Design) -> Examination:
        return Examination(design, self._found.games, self._found.seed, self._work.part(0, 100))

    def _promising(self, candidates: Sequence[_Candidate]) -> Iterator[tuple[_Candidate, Examination]]:
        """Where the usual bots show the problem too, they weed out the changes, and those that cure it there lead."""
        problem, lesser = self._problem, []
        bot = next((bot for bot in self._quick if bot in problem.shows_among), "")
        for candidate in candidates:
            examination = self._examination(candidate.design)
            after = afterwards(problem, examination, bot) if bot else None
            if after is None or after.excess < 0:
                yield candidate, examination
            elif _helps(problem.by_table[bot], after):
                lesser.append((after.excess, candidate, examination))
        yield from (each[1:] for each in sorted(lesser, key=lambda each: each[0]))

    def _is_as_grave(self, check: Check) -> bool:
        return check.gravity >= self._problem.check.gravity

    def _does_harm(self, examination: Examination) -> bool:
        """By bringing on a grave problem, or worsening one that is as grave as this: advice must not circle."""
        known = {each.id: each for each in self._found.problems}
        for new in examination.problems():
            if new.id == self._problem.id:
                continue
            old = known.get(new.id)
            if old is None or set(new.players) - set(old.players):
                if self._is_as_grave(new.check) or new.check.gravity >= GRAVE:
                    return True
            elif self._is_as_grave(new.check) and old.table in self._found.headlines:
                now = afterwards(old, examination)
                if now and now.excess - old.reading.excess > hypot(now.doubt, old.reading.doubt):
                    return True
        return False

    def _large_moves(self, examination: Examination, bot: str) -> Iterator[str]:
        design, count = self._found.design, self._problem.design.params.seats
        before, after = (each.probe(count, bot).source.summary for each in (self._before, examination))
        for name in design.game.headlines:
            metric, old, new = design.metrics.get(name), before.estimate(name), after.estimate(name)
            if metric and name != self._problem.reading.subject and old.value is not None and new.value is not None:
                large = LARGE_SHARE if metric.unit == SHARE else LARGE_RATIO * max(abs(old.value), abs(new.value))
                if abs(new.value - old.value) > large:
                    unit = SHARE if metric.unit == SHARE else ""
                    yield f"“{metric.label}” goes from {rounded(old.value, unit)} to {rounded(new.value, unit)}"

    def _confirmed(self, candidate: _Candidate, examination: Examination) -> Suggestion | None:
        """The usual bots take every check. Learners take those that are at least as grave as the problem's."""
        problem, work = self._problem, self._work.part(0, 100)
        examination.read([each for each in self._checks if each.needs != "every"], self._quick, work)
        if self._does_harm(examination):
            return None
        self._trials_left -= 1
        if not _helps(problem.reading, after := afterwards(problem, examination)):
            return None
        examination.read([each for each in self._checks if self._is_as_grave(each)], self._bots, work)
        if self._does_harm(examination):
            return None
        problems, known = examination.problems(), {each.id for each in self._found.problems}
        left = next((each for each in problems if each.id == problem.id), None)
        return Suggestion(
            candidate.changes,
            candidate.idea,
            sentences(candidate.design.changes_in_words(self._found.design.params)),
            after,
            not left and (after is None or after.excess < 0),
            [each.headline for each in problems if each.id not in known or (each is left and each.key != problem.key)],
            list(self._large_moves(examination, self._bots[-1])),
        )

    def among(self, remedies: Iterable[Remedy]) -> list[Suggestion]:
        """Cures first. With learners each trial takes seconds, so the first cure ends the search."""
        found: list[Suggestion] = []
        for candidate, examination in self._promising(_playable(self._found.design, remedies)):
            if any(candidate.changes.keys() >= each.changes.keys() for each in found if each.cures):
                continue  # it changes the same things as a cure that is already found
            if suggestion := self._confirmed(candidate, examination):
                found.append(suggestion)
            cures = sum(each.cures and (bool(self._learners) or not each.side_effects) for each in found)
            if not self._trials_left or cures == (1 if self._learners else MOST_SUGGESTIONS):
                break
        found.sort(key=lambda each: (not each.cures, bool(each.side_effects), each.after.excess if each.after else 0))
        return list({frozenset(each.changes): each for each in reversed(found)}.values())[::-1][:MOST_SUGGESTIONS]

    def suggestions(self) -> list[Suggestion]:
        """The check's own remedies and dropping each house rule; failing those, if it is quick, anything."""
        problem, design = self._problem, self._found.design
        own = list(problem.check.remedies(design.params, problem.reading.subject))
        undone = [{f"{entry.key}.on": False} for entry in own_entries(design.params) if not entry.held]
        quick = any(bot in problem.shows_among for bot in self._quick)
        found = self.among([*own, *undone] if quick or problem.check.alone else [*undone, *own])
        return found or (self.among(_anything(design)) if quick and self._trials_left else [])


def suggest(found: Checkup, problem: Problem, work: Work) -> list[Suggestion]:
    """The one or two changes that measurably help, and that bring on nothing as grave."""
    return _Search(found, problem, work).suggestions()


def checkup(design: Design, work: Work, seed: int = 0, games: int | None = None, learners: bool = True) -> Checkup:
    """The whole check-up, with suggestions. A way to break the game may cause the other problems, so they get none."""
    found = examine(design, replace(work.part(0, 2), show=work.show), seed, games, learners)
    shown = 1 if found.problems and found.problems[0].id == DOMINANT_STRATEGY else len(found.findings)
    helped = [
        replace(problem, suggestions=suggest(found, problem, work.part(shown + number, 2 * shown)))
        for number, problem in enumerate(found.findings[:shown])
    ]
    return replace(found, problems=[*helped, *found.problems[shown:]])
