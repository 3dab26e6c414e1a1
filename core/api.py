"""The functions that `core` offers, and that the command line calls. Bad input raises `InputError`.

Each takes a design, or just a game's name for the written rules. `progress` is called with the share done.
"""

import time
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass, field, replace
from functools import reduce
from pathlib import Path
from typing import TYPE_CHECKING, Any

from core import limits
from core.analysis import sweep as sweeping
from core.analysis.estimates import Estimate
from core.analysis.extras import compare_extra, extras_among
from core.analysis.lab import Lab, Verdict, run_experiments
from core.analysis.minutes import fit_pace
from core.analysis.rows import per_game
from core.analysis.studies import claims_of, studies_of
from core.analysis.summary import Summary, holding_back, played
from core.engine.contract.design import Design, with_like_players
from core.engine.contract.game import Game
from core.engine.contract.params import Value
from core.engine.running.cluster import cluster_work
from core.engine.running.runner import Run, Work, warm_up
from core.engine.sharing.host import MAX_THREADS
from core.engine.sharing.pool import Lane, Pool
from core.errors import InputError, unknown, whole_number
from core.formats.design_file import read_design
from core.formats.kinds import Kind, kind_of
from core.formats.link import TABS, WELCOME, Scene, read_link, write_link
from core.formats.project import Project, read_project
from core.formats.reading import read_file
from core.registry import OWN, game_in, game_in_link, open_game

if TYPE_CHECKING:
    import pandas as pd

Progress = Callable[[float], None] | None
LOCAL_APP = "http://localhost:8501"


@dataclass(frozen=True)
class Simulation:
    game: str
    params: dict[str, Value]
    bots: list[str]
    games: int
    seed: int
    decisions: int
    seconds: float
    metrics: dict[str, Estimate]
    notes: list[str]  # what to bear in mind about these figures
    _run: Run = field(repr=False)

    def per_game(self) -> "pd.DataFrame":
        """A row for each game, made by playing the games again."""
        return per_game(self._run, Work())


@dataclass(frozen=True)
class Comparison:
    game: str
    params: dict[str, Value]
    against: dict[str, Value]
    bots: list[str]
    games: int
    seed: int
    metrics: dict[str, Estimate]  # variant minus base
    base: dict[str, Estimate]
    variant: dict[str, Estimate]


@dataclass(frozen=True)
class Sweep:
    game: str
    bots: list[str]
    games: int
    seed: int
    points: list[sweeping.Point]


@dataclass(frozen=True)
class Claim:
    id: str
    claim: str
    verdict: Verdict
    evidence: str
    figure: Estimate | None
    method: str
    bots: str


@dataclass(frozen=True)
class Solution:
    game: str
    params: dict[str, Value]
    expected_score: float


def _from_a_project(project: Project, version: str | None) -> Design:
    """At the pace of its timed games."""
    playtests = [(each.design, each.playtest) for each in project.notebook.playtests()]
    return replace(project.version(version), pace=fit_pace(playtests))


def design(
    game: str | Path,
    params: Mapping[str, Any] | None = None,
    *,
    bots: str | Iterable[str] = (),
    ideas: str | Iterable[str] = (),
    preset: str | None = None,
    file: str | Path | None = None,
    version: str | None = None,
    link: str | None = None,
) -> Design:
    """Start from the written rules, a preset, a file or a link; add `ideas`; then change `params` and `bots`.

    The file is a design file, or a project file, of which `version` may name a version.
    `game` may be the path of a page of rules, which the file's or link's settings are then applied to. To play the
    page that a file or link itself holds, give "own".
    """
    named = None if game == OWN and (file or link) else open_game(game)
    found = _game_to_read_with(named, file, link)
    if sum(source is not None for source in (preset, file, link)) > 1:
        raise InputError("Give only one of a preset, a design file and a link.")
    if version is not None and file is None:
        raise InputError("A version is one of a project's: give the project file too.")
    if file is not None:
        data = read_file(file)
        is_project = version is not None or kind_of(data) is Kind.PROJECT
        start = _from_a_project(read_project(data, found), version) if is_project else read_design(data, found)
    elif link is not None:
        start = read_link(link, found).design
    else:
        start = Design.of(found) if preset is None else Design.of(found).with_preset(preset)
    if named and named is not found:
        changed = start.params.differences(start.game.params())
        start = replace(Design.of(named, changed, start.chosen), box=start.box)
    changes = dict(params or {})
    if ideas:  # an idea fits itself to the settings, and a setting that it also makes has the last word
        start = start.changed({name: value for name, value in changes.items() if "." not in name})
        start = reduce(Design.with_idea, [ideas] if isinstance(ideas, str) else ideas, start)
        changes = {name: value for name, value in changes.items() if name not in found.params.lists()}
    return start.changed(changes).seated(bots)


def _game_to_read_with(named: Game | None, file: str | Path | None, link: str | None) -> Game:
    """What is stored of a designer's own game brings its text."""
    if file and (not named or named.text):
        return game_in(read_file(file))
    return game_in_link(link or "", named)


def _design(given: Design | str | Path) -> Design:
    return given if isinstance(given, Design) else design(given)


def games_for(designs: Sequence[Design], games: int | None) -> int:
    """By default, the game's usual number; or fewer for a search bot, by its budget and never by the clock."""
    if games is not None:
        return games
    budget = max(sum(choice.values[0] for choice in each.choices if choice.bot.searches) for each in designs)
    usual = min(designs[0].game.default_games, limits.GAMES.most)
    return min(usual, max(10, 120_000 // budget)) if budget else usual


@contextmanager
def _working(progress: Progress, threads: int | None = None, scheduler: str | None = None) -> Iterator[Work]:
    work = Work(progress) if progress else Work()
    if scheduler is not None:
        with cluster_work(scheduler, work) as remote:
            yield remote
    elif threads is not None:
        with closing(Pool(whole_number("threads", threads, 1, MAX_THREADS))) as pool:
            yield replace(work, executor=Lane(pool=pool), width=threads + 1)
    else:
        yield work


def _faults(summary: Summary) -> list[str]:
    """Why the first unfinished game of a designer's own rules stopped."""
    design = summary.run.designs[0]
    if not design.game.text or (index := summary.bins("unfinished").example(1)) is None:
        return []
    from core.language.trial import fault_in

    fault = fault_in(design, summary.run.seed, index)
    return [f"Game {index} stops at line {fault.line}. {fault.message}"] if fault else []


def simulate(
    design: Design | str | Path,
    *,
    games: int | None = None,
    seed: int = 0,
    threads: int | None = None,
    progress: Progress = None,
) -> Simulation:
    """Play many games. The figures depend on the seed, and never on the threads."""
    design = _design(design)
    run = Run((design,), games_for([design], games), seed)
    with _working(progress, threads) as work:
        warm_up(design)
        began = time.perf_counter()
        summary = played(run, work)
        metrics = summary.estimates()
        seconds = time.perf_counter() - began
    decisions, notes = int(summary.total("decisions")), holding_back(summary) + _faults(summary)
    return Simulation(
        design.game.name,
        design.params.values,
        list(design.bots),
        run.games,
        seed,
        decisions,
        seconds,
        metrics,
        notes,
        run,
    )


def compare(
    design: Design | str | Path,
    against: Mapping[str, Any],
    *,
    games: int | None = None,
    seed: int = 0,
    also: Sequence[str] = (),
    threads: int | None = None,
    progress: Progress = None,
) -> Comparison:
    """Play a design, and a variant with the settings in `against`, on the same deals.

    `also` names figures that need games of their own, such as "skill_edge".
    """
    base = _design(design)
    base, variant = with_like_players([base, base.changed(against)])
    run = Run((base, variant), games_for([base, variant], games), seed)
    extras = extras_among(run.designs, also)
    with _working(progress, threads) as work:
        summary = played(run, work.part(0, 1 + len(extras)))
        differences, before, after = summary.differences(), summary.estimates(0), summary.estimates(1)
        for number, extra in enumerate(extras, 1):
            name, part = extra.metric.name, work.part(number, 1 + len(extras))
            before[name], after[name], differences[name] = compare_extra(extra, base, variant, run.games, seed, part)
    changes = {name: variant.params.value(name) for name in against} | variant.params.differences(base.params)
    figures = differences, before, after
    return Comparison(base.game.name, base.params.values, changes, list(base.bots), run.games, seed, *figures)


def sweep(
    design: Design | str | Path,
    vary: Mapping[str, Iterable[Value]],
    *,
    games: int | None = None,
    seed: int = 0,
    also: Sequence[str] = (),
    threads: int | None = None,
    scheduler: str | None = None,
    progress: Progress = None,
) -> Sweep:
    """Play every combination of the values in `vary`. `scheduler` is the address of a Dask scheduler."""
    design = _design(design)
    values = {
        name: sweeping.read_values(name, given) if isinstance(given, str) else list(given)
        for name, given in vary.items()
    }
    games = Run((design,), games_for([design], games), seed).games
    plan = sweeping.plan_sweep(design, values)
    limits.TOTAL_GAMES.check(games * len(plan))
    design = with_like_players([design, *(changed for _, changed in plan if changed)])[0]
    with _working(progress, threads, scheduler) as work:
        points = sweeping.sweep(design, values, games, seed, work, also)
    return Sweep(design.game.name, list(design.bots), games, seed, points)


def claims(
    design: Design | str | Path, *, games: int = 20_000, seed: int = 0, progress: Progress = None
) -> list[Claim]:
    """Test what was said about the game, under this design's settings. Each claim seats its own bots."""
    design = _design(design)
    with _working(progress) as work:
        findings = run_experiments(claims_of(design), Lab(design, games, seed, work))
    return [
        Claim(asked.id, asked.text, found.verdict, found.text, found.estimate, asked.method, found.bots)
        for asked, found in ((finding.experiment, finding.evidence) for finding in findings)
    ]


def solve(design: Design | str | Path) -> Solution:
    """The best mean score for one player, if every draw were independent."""
    design = _design(design)
    if (best_mean_score := studies_of(design.game).best_mean_score) is None:
        raise InputError(f"{design.game.title} has no solver.")
    return Solution(design.game.name, design.params.values, best_mean_score(design.params))


def link(
    design: Design | str | Path,
    *,
    base_url: str = LOCAL_APP,
    tab: str = WELCOME,
    games: int | None = None,
    seed: int = 0,
) -> str:
    """A link to the app at `base_url`. It opens on a welcome, or else on a tab."""
    design = _design(design)
    if tab not in TABS:
        raise unknown("tab", tab, TABS)
    return write_link(Scene(design, Run((design,), games_for([design], games), seed).games, seed, tab), base_url)
