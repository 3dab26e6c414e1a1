"""Run a game's checks at several tables of bots, and rank what they find."""

import threading
from collections.abc import Mapping, Sequence
from dataclasses import replace

from cachetools import LRUCache

from core import limits
from core.analysis.checkup.checks import Check, Checks, Probe, Reading
from core.analysis.checkup.remedies import afterwards, needs_strong_play, remedies_for
from core.analysis.checkup.results import Checkup, Problem, Suggestion
from core.analysis.checkup.shared import IDLE_RULE
from core.analysis.skill import strong_bot
from core.analysis.studies import studies_of
from core.engine.contract.design import Design
from core.engine.contract.metrics import STALL_RATE
from core.engine.running.runner import Run, Work, seconds_per_game, seconds_to_prepare
from core.errors import InputError

GAMES = 2_000  # at each cheap table
SEARCH_DISCOUNT, FEWEST_SEARCHED = 10, 100  # search plays a tenth of the games, or for long games down to a hundredth
USUAL_DECISIONS = 100  # search's cost grows with the square of a game's decisions
_WEIGHTS = {"all": 1.0, "believed": 0.7, "some": 0.45}  # of gravity, by where a problem shows

_kept: LRUCache[tuple[Design, int, int], Checkup] = LRUCache(64)
_keeping = threading.Lock()


def usual_games() -> int:
    return min(GAMES, limits.GAMES.most)


def checks_of(design: Design) -> Checks:
    if (declared := studies_of(design.game).checks) is None:
        raise InputError(f"{design.game.title} has no check-up.")
    return replace(declared, checks=(*declared.checks, IDLE_RULE))


def _probe(design: Design, games: int, seed: int, work: Work) -> Probe:
    """At the table to believe. Search gets fewer games where they are long, by their moves and never by the clock."""
    probe = Probe(design.seated(checks_of(design).tables[0]), games, 0, seed, work)
    summary = probe.source.summary
    longer = max(1.0, summary.total("decisions") / summary.games / USUAL_DECISIONS)
    return replace(probe, search_games=int(games / SEARCH_DISCOUNT / longer**2))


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


def _problem(check: Check, tables: Mapping[str, Mapping[str, Reading]], strong: str) -> Problem | None:
    """The subject that is wrong at the most tables, of those that are clearly wrong where the check needs it."""
    candidates = []
    for subject in dict.fromkeys(subject for readings in tables.values() for subject in readings):
        by_table = {bot: readings[subject] for bot, readings in tables.items() if subject in readings}
        clear = [bot for bot, each in by_table.items() if each.clear and (check.needs != "strong" or bot == strong)]
        if clear and ((problem := Problem(check, clear[0], by_table, {})).holds_for == "all" or check.needs != "every"):
            candidates.append(problem)

    def extent(problem: Problem) -> tuple[int, int, float]:
        wrong = sum(each.excess > 0 for each in problem.by_table.values())
        return wrong, -list(tables).index(problem.table), problem.reading.excess

    return max(candidates, key=extent, default=None)


class _Examination:
    def __init__(self, design: Design, games: int, seed: int, work: Work) -> None:
        self._design, self._declared, self._work = design, checks_of(design), work
        self._probe = _probe(design, games, seed, work.part(0, 100))
        self._readings: dict[Check, dict[str, dict[str, Reading]]] = {check: {} for check in self._declared.checks}
        self._tables: list[str] = []
        self._strong = strong_bot(design) if design.game.thinking else ""
        self.strong_is_affordable = (
            not self._strong.startswith("search") or self._probe.search_games >= games / FEWEST_SEARCHED
        )

    def _at(self, bot: str, work: Work | None = None) -> Probe:
        return replace(self._probe, design=self._design.seated(bot), work=work or self._probe.work)

    def _read(self, steps: Sequence[tuple[Check, str]], work: Work) -> None:
        for number, (check, bot) in enumerate(steps):
            self._readings[check][bot] = check.readings(self._at(bot, work.part(number, len(steps))))

    def read_cheap_tables(self) -> None:
        self._tables += self._declared.tables
        checks = [check for check in self._declared.checks if check.tables != "challenged"]
        self._read([(check, bot) for bot in self._tables for check in checks], self._work.part(0, 5))

    def read_strong_play(self) -> None:
        checks = self._declared.checks
        steps = [(check, self._strong) for check in checks if check.tables == "all"]
        steps += [(check, bot) for check in checks if check.tables == "challenged" for bot in self._tables]
        self._tables.append(self._strong)
        self._read(steps, self._work.part(0.25, 1.25))

    def _completed(self, problem: Problem, guesses: bool) -> Problem:
        """With its chart, and what other guesses do to it unless that would take strong play."""
        check, probe = problem.check, self._at(problem.table)
        guesses = guesses and not needs_strong_play(problem, self._declared)
        by_guess = _other_guesses(check, problem.reading.subject, probe) if guesses else {}
        return replace(problem, by_guess=by_guess, picture=check.chart(probe) if check.chart else None)

    def _weight(self, problem: Problem) -> float:
        believed = problem.table in (self._tables[0], self._strong)
        return (
            problem.check.gravity
            * _WEIGHTS["believed" if believed and problem.holds_for == "some" else problem.holds_for]
        )

    def so_far(self, guesses: bool = True) -> Checkup:
        found = (_problem(check, tables, self._strong) for check, tables in self._readings.items())
        problems = sorted((self._completed(each, guesses) for each in found if each), key=self._weight, reverse=True)
        names = [name for name in (STALL_RATE, *self._design.game.headlines) if name in self._design.metrics]
        headlines = {bot: {name: self._at(bot).source.summary.estimate(name) for name in names} for bot in self._tables}
        checkup = Checkup(self._design, self._probe.games, self._probe.seed, problems, headlines, "none")
        checkup = replace(
            checkup, guesses_tried=guesses, thresholds=[check.threshold for check in self._declared.checks]
        )
        if self._strong in self._tables:
            return replace(checkup, strong="played")
        return (
            replace(checkup, strong="waiting" if self.strong_is_affordable else "too long") if self._strong else checkup
        )


def _key(design: Design, games: int | None, seed: int) -> tuple[Design, int, int]:
    """The check-up seats its own bots, so who is seated does not matter."""
    run = Run((Design.seating(design.game, design.params),), usual_games() if games is None else games, seed)
    return run.designs[0], run.games, seed


def recall_checkup(design: Design, seed: int = 0, games: int | None = None) -> Checkup | None:
    """As much of a check-up as this process has already done."""
    with _keeping:
        return _kept.get(_key(design, games, seed))


def examine(design: Design, work: Work, seed: int = 0, games: int | None = None, strong: bool = True) -> Checkup:
    """The problems, without suggestions. `work.show` gets the cheap tables' findings first."""
    key = _key(design, games, seed)
    if (known := recall_checkup(design, seed, games)) and not (strong and known.strong == "waiting"):
        return known

    def keep(found: Checkup) -> Checkup:
        with _keeping:
            _kept[key] = found
        work.show(found)
        return found

    examination = _Examination(*key, work)
    examination.read_cheap_tables()
    work.show(known or examination.so_far(guesses=False))
    found = known or keep(examination.so_far())
    if strong and found.strong == "waiting":
        examination.read_strong_play()
        return keep(examination.so_far())
    return found


def seconds_of_strong_play(found: Checkup) -> float:
    """About how long it would take on one core: its own table, and as much again for each check that plays more."""
    table = found.design.seated(strong_bot(found.design))
    games = found.games // SEARCH_DISCOUNT if table.choices[0].bot.searches else found.games
    return 1 + 3 * games * seconds_per_game(table) + seconds_to_prepare([table])


def is_slow(found: Checkup, problem: Problem) -> bool:
    """Whether trying a remedy takes strong play."""
    return needs_strong_play(problem, checks_of(found.design))


def suggest(found: Checkup, problem: Problem, work: Work) -> list[Suggestion]:
    """The one or two changes that measurably help, at the table where the problem shows."""
    probe = _probe(found.design, found.games, found.seed, work.part(0, 100))
    return remedies_for(
        problem, replace(probe.at(found.design.seated(problem.table)), work=work), checks_of(found.design)
    )


def read_again(problem: Problem, found: Checkup, work: Work) -> Reading | None:
    """Another design's problem, read in this check-up's design at the same table. None if that was not seated."""
    strong = needs_strong_play(problem, checks_of(found.design))
    if problem.table not in found.headlines or (strong and found.strong != "played"):
        return None
    probe = _probe(found.design, found.games, found.seed, work)
    return afterwards(problem, probe.at(found.design.seated(problem.table)))


def checkup(design: Design, work: Work, seed: int = 0, games: int | None = None, strong: bool = True) -> Checkup:
    """The whole check-up, with suggestions for the problems that it shows."""
    found = examine(design, replace(work.part(0, 2), show=work.show), seed, games, strong)
    shown = len(found.findings)
    helped = [
        replace(problem, suggestions=suggest(found, problem, work.part(shown + number, 2 * shown)))
        for number, problem in enumerate(found.findings)
    ]
    return replace(found, problems=[*helped, *found.problems[shown:]])
