"""Run a game's checks at each number of players, among the usual bots and among learners, and rank what they find."""

import threading
from collections.abc import Mapping, Sequence
from dataclasses import replace

from cachetools import LRUCache

from core import limits
from core.analysis.checkup.checks import Check, Probe, Reading
from core.analysis.checkup.results import Checkup, Problem, Stage
from core.analysis.checkup.shared import IDLE_RULE
from core.analysis.checkup.timing import OFF_THE_BOX
from core.analysis.studies import studies_of
from core.engine.contract.design import Design
from core.engine.contract.metrics import STALL_RATE
from core.engine.playing.bots import LEARNER
from core.engine.running.runner import FIT_SECONDS, Run, Work
from core.errors import InputError

GAMES = 2_000  # at each table
FITS_FOR_A_COUNT = 12  # roughly, for the tables of learners and for those who sit alone
_WEIGHTS = {"all": 1.0, "some": 0.7}  # of gravity, by where a problem shows

_kept: LRUCache[tuple[Design, int, int], Checkup] = LRUCache(64)
_keeping = threading.Lock()


def checks_of(design: Design) -> list[Check]:
    """Gravest first."""
    if (declared := studies_of(design.game).checks) is None:
        raise InputError(f"{design.game.title} has no check-up.")
    timed = [OFF_THE_BOX] if design.box.aim else []
    return sorted((*declared, IDLE_RULE, *timed), key=lambda check: -check.gravity)


def quick_bots(design: Design) -> list[str]:
    return [design.game.believable_bot]


def _other_guesses(check: Check, subject: str, probe: Probe) -> dict[str, Reading]:
    found = {}
    for words, changes in studies_of(probe.design.game).other_guesses(probe.design.params).items():
        try:
            guess = probe.at(probe.design.changed(changes))
        except InputError:
            continue
        if reading := check.readings(guess).get(subject):
            found[words] = reading
    return found


def _problem(check: Check, design: Design, tables: Mapping[str, Mapping[str, Reading]]) -> Problem | None:
    """The subject that is wrong at the most tables, of those that are clearly wrong where the check needs it."""
    candidates = []
    for subject in dict.fromkeys(subject for readings in tables.values() for subject in readings):
        by_table = {bot: readings[subject] for bot, readings in tables.items() if subject in readings}
        clear = [bot for bot, each in by_table.items() if each.clear]
        clear = [bot for bot in clear if check.needs != "learners" or bot == LEARNER.name]
        if clear:
            believed = clear[-1] if design.has_own_rules else clear[0]
            problem = Problem(check, design, believed, by_table, (design.params.seats,))
            candidates += [problem] if problem.holds_for == "all" or check.needs != "every" else []
    return max(candidates, key=lambda each: (each.holds_for == "all", each.reading.excess), default=None)


def _weight(problem: Problem) -> float:
    """What players who know the game meet does not depend on how the usual bots were written."""
    return problem.check.gravity * (1.0 if problem.table == LEARNER.name else _WEIGHTS[problem.holds_for])


def _without_opposites(problems: Sequence[Problem]) -> list[Problem]:
    """Of two that pull opposite ways, such as too deadly and harmless, the graver stands, and mentions the other."""
    opposed = {each.check.opposite: each for each in problems if each.check.opposite}
    kept = [each for each in problems if each.check.opposite not in {other.id for other in problems}]
    return [replace(each, opposite=opposed.get(each.id)) for each in kept]


class Examination:
    """Reads each check at each table at most once, so that it can be asked for more a step at a time."""

    def __init__(self, design: Design, games: int, seed: int, work: Work) -> None:
        self.design, self._probe = design, Probe(design, games, seed, work)
        self._at_count = design.at_each_count()
        self._readings: dict[tuple[Check, int], dict[str, dict[str, Reading]]] = {}
        self._bots: list[str] = []

    def probe(self, count: int, bot: str) -> Probe:
        return self._probe.at(self._at_count[count].seated(bot))

    def read(self, checks: Sequence[Check], bots: Sequence[str], work: Work, counts: Sequence[int] = ()) -> None:
        self._bots += [bot for bot in bots if bot not in self._bots]
        steps = [(count, check, bot) for count in counts or self._at_count for check in checks for bot in bots]
        for number, (count, check, bot) in enumerate(steps):
            tables = self._readings.setdefault((check, count), {})
            if bot not in tables and (bot == LEARNER.name or not check.alone):
                tables[bot] = check.readings(replace(self.probe(count, bot), work=work.part(number, len(steps))))

    def readings(self, check: Check, count: int, bot: str) -> Mapping[str, Reading]:
        self.read([check], [bot], self._probe.work, [count])
        return self._readings[check, count].get(bot, {})

    def _over_the_counts(self, check: Check) -> Problem | None:
        """As it is at the design's own count, or else where it is worst."""
        by_count = (_problem(check, each, self._readings.get((check, n), {})) for n, each in self._at_count.items())
        if not (found := [each for each in by_count if each]):
            return None
        own = self.design.params.seats
        shown = max(found, key=lambda each: (each.players == (own,), each.reading.excess))
        alike = [each for each in found if check.needs == "any" or each.key == shown.key]
        if check.needs == "every" and len(alike) < len(self._at_count):
            return None
        return replace(shown, players=tuple(sorted(each.players[0] for each in alike)))

    def problems(self) -> list[Problem]:
        """Among the checks that have been read, gravest first."""
        found = (self._over_the_counts(check) for check in dict.fromkeys(check for check, _ in self._readings))
        return _without_opposites(sorted((each for each in found if each), key=_weight, reverse=True))

    def _completed(self, problem: Problem, guesses: bool) -> Problem:
        """With its chart, and what other guesses do to it unless that would take learners."""
        check, count = problem.check, problem.design.params.seats
        quick = next((bot for bot in quick_bots(self.design) if bot in problem.shows_among), "")
        by_guess = _other_guesses(check, problem.reading.subject, self.probe(count, quick)) if guesses and quick else {}
        picture = check.chart(self.probe(count, problem.table)) if check.chart else None
        return replace(problem, by_guess=by_guess, picture=picture)

    def so_far(self, learners: Stage, guesses: bool = True) -> Checkup:
        count, design = next(iter(self._at_count.items()))
        names = [name for name in (STALL_RATE, *design.game.headlines) if name in design.metrics]
        summaries = {bot: self.probe(count, bot).source.summary for bot in self._bots}
        return Checkup(
            self.design,
            self._probe.games,
            self._probe.seed,
            [self._completed(each, guesses) for each in self.problems()],
            {bot: {name: summary.estimate(name) for name in names} for bot, summary in summaries.items()},
            learners,
            guesses,
            [check.threshold for check in checks_of(self.design)],
        )


def _key(design: Design, games: int | None, seed: int) -> tuple[Design, int, int]:
    """The check-up seats its own bots, so who is seated does not matter."""
    run = Run((design.by_default(),), min(GAMES, limits.GAMES.most) if games is None else games, seed)
    return run.designs[0], run.games, seed


def recall_checkup(design: Design, seed: int = 0, games: int | None = None) -> Checkup | None:
    """As much of a check-up as this process has already done."""
    with _keeping:
        found = _kept.get(_key(design, games, seed))
    return found if found and found.design.pace == design.pace else None


def examine(design: Design, work: Work, seed: int = 0, games: int | None = None, learners: bool = True) -> Checkup:
    """The problems, without suggestions. `work.show` gets the usual bots' findings first, then each step's."""
    key = _key(design, games, seed)
    if (known := recall_checkup(design, seed, games)) and not (learners and known.learners == "waiting"):
        return known

    def keep(found: Checkup) -> Checkup:
        with _keeping:
            _kept[key] = found
        work.show(found)
        return found

    examination, checks = Examination(*key, work.part(0, 100)), checks_of(design)
    examination.read(checks, quick_bots(design), work.part(0, 10 if learners else 1))
    stage: Stage = "waiting" if design.game.learning else "none"
    work.show(known or examination.so_far(stage, guesses=False))
    found = known or keep(examination.so_far(stage))
    if not learners or stage == "none":
        return found
    steps = [(count, some) for count in design.at_each_count() for some in (checks[:1], checks)]
    for number, (count, some) in enumerate(steps, 1):
        examination.read(some, [LEARNER.name], work.part(number, len(steps) + 1), [count])
        if number < len(steps):
            work.show(examination.so_far("waiting"))
    return keep(examination.so_far("played"))


def seconds_for_learners(design: Design) -> float:
    """About how long their part takes, on one core."""
    return FITS_FOR_A_COUNT * FIT_SECONDS * len(design.at_each_count())
