"""What real games say about a design, in words and charts."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache

import numpy as np

from core.analysis.charts import RED, Chart, Label, Series, bars
from core.analysis.estimates import Estimate, exact, of_sample
from core.analysis.playtests.chance import (
    Array,
    Simulated,
    Test,
    misfit,
    noted_values,
    run_tests,
    top_scores,
    whole_tables,
)
from core.analysis.playtests.noted import MAX_FUN, MAX_MINUTES, Playtest
from core.analysis.rows import game_rows
from core.engine.contract.design import Design
from core.engine.contract.game import DIED, SCORES, Observable
from core.engine.contract.metrics import SHARE
from core.engine.playing.seating import named_rows
from core.engine.running.runner import Run, Work
from core.words import counted, listed

MOST_SIMULATED, RIVAL_GAMES, FEWEST_SIMULATED = 20_000, 3_000, 100
_DIFFERS = " The real games differ by more than chance explains."
ENOUGH_FOR_SHARES = 15  # real games; with fewer, a chart only marks the results that were seen


@dataclass(frozen=True)
class Check:
    topic: str
    differs: bool  # by more than chance explains
    text: str

    @property
    def figures(self) -> str:
        """Its text without the verdict, for where a badge gives that."""
        return self.text.removesuffix(_DIFFERS)


@dataclass(frozen=True)
class Placing:
    game: int  # from 1
    label: str
    value: int
    at_or_below: Estimate  # the share of simulated values


@dataclass(frozen=True)
class Evidence:
    headline: str
    checks: list[Check]
    resemblance: str
    closest: tuple[str, ...]  # the bots, by seat, whose games these are most like
    feel: str  # how long the games took, and how much fun they were
    remarks: list[str]  # what was and was not tested, and who played
    charts: list[Chart]
    placings: list[Placing]


def _topic(observable: Observable, aspect: str) -> str:
    if aspect == "average":
        return "Deaths" if observable.name == DIED else observable.label
    return "Seats" if aspect == "seats" else f"Spread of {observable.label.lower().removesuffix('s')}s"


def _seat_shares(simulated: Array, real: Sequence[Playtest]) -> tuple[Array, Array]:
    scores = noted_values(real, SCORES.name, simulated.shape[1])
    return top_scores(simulated), top_scores(scores[whole_tables(real, scores)])


def _check(test: Test, simulated: Array, real: Sequence[Playtest]) -> Check:
    sample, (low, high) = counted(test.games, "game"), test.usual
    if test.aspect == "seats":
        theirs, ours = (shares.mean(axis=0) for shares in _seat_shares(simulated, real))
        seat = int(np.argmax((ours - theirs) ** 2 / (theirs + 0.5 / test.games)))
        text = (
            f"Seat {seat + 1} had the top score in {round(float(ours[seat]) * test.games, 1):g} of {sample}, "
            f"against {theirs[seat]:.0%} of simulated ones."
        )
    elif test.observable.name == DIED:
        text = f"Over {sample}, {test.real:.0%} of players died. By chance the bots give {low:.0%} to {high:.0%}."
    else:
        figure = "average" if test.aspect == "average" else "standard deviation"
        text = f"Over {sample} the real {figure} is {test.real:.1f}. By chance the bots give {low:.1f} to {high:.1f}."
    return Check(_topic(test.observable, test.aspect), test.differs, text + _DIFFERS * test.differs)


def _headline(checks: Sequence[Check], games: int) -> str:
    if different := [check.topic.lower() for check in checks if check.differs]:
        return f"These people do not play as the bots do: they differ in {listed(different)}."
    if not checks:
        return "Nothing can be compared: the real games, or the simulated ones, have no figures."
    return f"{counted(games, 'game')} cannot tell the two apart: these people's results are like the bots' so far."


def _remarks(run: Run, real: Sequence[Playtest], checks: Sequence[Check], simulated: Simulated) -> list[str]:
    design, tested = run.designs[-1], [check.topic for check in checks]
    untested = []
    for each in design.game.observables:
        if (topic := _topic(each, "average")) not in tested:
            untested.append(f"{topic.lower()} (not noted)")
        elif each.name != DIED and (topic := _topic(each, "spread")) not in tested:
            untested.append(f"{topic.lower()} (it takes three figures)")
    if SCORES.label in tested and "Seats" not in tested and design.params.seats > 1:
        untested.append("seats (it takes two games with every score in seat order)")
    remarks = []
    if checks:
        remarks.append(
            f"Tested: {listed(topic.lower() for topic in tested)}, against "
            f"{counted(len(next(iter(simulated.values()))), 'simulated game')} with {design.table_in_words}. "
            "Together, the tests raise a false alarm at most one time in twenty."
        )
        if untested:
            remarks.append(f"Not tested: {listed(untested)}.")
    if helped := sum(bool(game.bots) for game in real):
        remarks.append(f"Bots took some seats in {counted(helped, 'game')}, which makes those more like the bots' own.")
    return remarks


def _averaged(noted: Sequence[int], unit: str, most: float) -> str:
    mean = of_sample(noted)
    within = (
        ""
        if mean.low is None or mean.high is None or mean.low == mean.high
        else f"{max(mean.low, 1):.1f} to {min(mean.high, most):.1f}; "
    )
    return f"{round(mean.value or 0, 1):g} {unit} ({within}{counted(len(noted), 'game')})"


def _feel(real: Sequence[Playtest]) -> str:
    minutes, fun = [game.minutes for game in real if game.minutes], [game.fun for game in real if game.fun]
    unit = "minute" if minutes and round(sum(minutes) / len(minutes), 1) == 1 else "minutes"
    length = f"A game took {_averaged(minutes, unit, MAX_MINUTES)}. " if minutes else ""
    return (
        length + (f"People rated the fun at {_averaged(fun, f'out of {MAX_FUN}', MAX_FUN)}." if fun else "")
    ).strip()


def _distribution(observable: Observable, simulated: Array, real: Sequence[Playtest]) -> Chart:
    shares: dict[Label, Estimate] = {
        int(value): of_sample((simulated == value).mean(axis=1), SHARE) for value in np.unique(simulated)
    }
    noted = [values for game in real if (values := game.values(observable.name))]
    seen = sorted({value for values in noted for value in values})
    if len(noted) < ENOUGH_FOR_SHARES:
        marks: dict[Label, Estimate] = {value: exact(shares.get(value, exact(0)).value or 0) for value in seen}
        ours = Series("Seen in a real game", marks, "dots", RED)
    else:
        marks = {value: of_sample([each.count(value) / len(each) for each in noted], SHARE) for value in seen}
        ours = Series("Real", marks, "dots", RED)
    title = f"{observable.label}: where do the real games fall?"
    return Chart(title, observable.label, "Share of results", [Series("Simulated", shares), ours])


def _seats(simulated: Array, real: Sequence[Playtest]) -> Chart:
    theirs, ours = (
        {f"Seat {seat}": of_sample(column, SHARE) for seat, column in enumerate(shares.T, 1)}
        for shares in _seat_shares(simulated, real)
    )
    return Chart("Which seat scores most?", "", "Share of games", [bars("Simulated", theirs), bars("Real", ours, RED)])


def _placings(observable: Observable, simulated: Array, real: Sequence[Playtest], spans: list[range]) -> list[Placing]:
    @cache
    def below(value: int, span: range) -> Estimate:
        return of_sample((simulated[span.start : span.stop] <= value).mean(axis=1), SHARE)

    return [
        Placing(place + 1, observable.label, value, below(value, spans[place] if spans else range(len(simulated))))
        for place, game in enumerate(real)
        for value in game.values(observable.name)
    ]


def _resemblance(fits: dict[Design, list[Test]], games: int) -> tuple[str, tuple[str, ...]]:
    if len(fits) < 2:
        return "", ()
    closest, *others = sorted(fits, key=lambda table: misfit(fits[table]))
    text = f"Of {len(fits)} tables of bots, these people most resemble {closest.table_in_words}."
    plausible = [table.table_in_words for table in others if not any(test.differs for test in fits[table])]
    if any(test.differs for test in fits[closest]):
        text += " Even so, they differ from it by more than chance explains."
    elif plausible:
        names = listed((words.removesuffix(" in every seat") for words in plausible), "or")
        text += f" But {counted(games, 'game')} cannot rule out {names}."
    else:
        text += " They differ from every other table by more than chance explains."
    return text, closest.bots


def playtest_runs(run: Run) -> list[Run]:
    """The design with its own bots, and then with each quick bot in every seat."""
    design = run.designs[-1]
    own = Run((design,), min(run.games, MOST_SIMULATED), run.seed)
    if SCORES not in design.game.observables:
        return [own]  # without scores, nothing that people note depends on the bots
    quick = [design.seated(bot.name) for bot in design.game.bots if bot.cheap]
    rivals = [Run((table,), min(run.games, RIVAL_GAMES), run.seed) for table in quick if table != design]
    return [own, *rivals]


def simulated_figures(run: Run, work: Work, over: str = "") -> Simulated:
    """With `over`, only of the games that last as long as that setting says, if any do."""
    design = run.designs[-1]
    games = named_rows(design.game, game_rows(run, work))
    if over and (whole := games[over] == design.params.values[over]).any():
        games = games[whole]
    return {each.name: np.asarray(each.read(games, design.params), np.float32) for each in design.game.observables}


def _of_their_lengths(run: Run, real: Sequence[Playtest], work: Work) -> tuple[Simulated, list[range]]:
    """People stop when they like, and counts grow with the length. So each real game whose length was noted has
    simulated games of that length, and the span says which they are."""
    design = run.designs[-1]
    over = next((each.over for each in design.game.observables if each.over), "")
    lengths = [game.figures.get(over, (None,))[0] for game in real]
    if not any(lengths):
        return simulated_figures(run, work), []
    parts: list[Simulated] = []
    spans, first, distinct = {}, 0, list(dict.fromkeys(lengths))
    for place, length in enumerate(distinct):
        alike = replace(run, designs=(design.changed({over: length}) if length else design,))
        alike = replace(alike, games=min(run.games, max(RIVAL_GAMES, run.games // len(distinct))))
        parts.append(simulated_figures(alike, work.part(place, len(distinct)), over if length else ""))
        spans[length] = range(first, first := first + len(next(iter(parts[-1].values()))))
    return {name: np.concatenate([part[name] for part in parts]) for name in parts[0]}, [spans[n] for n in lengths]


def weigh_playtests(run: Run, real: Sequence[Playtest], work: Work) -> Evidence:
    """Set real games beside the run's last design."""
    runs, observables = playtest_runs(run), run.designs[-1].game.observables
    simulated: Simulated = {}
    spans: list[range] = []
    fits: dict[Design, list[Test]] = {}
    for place, each in enumerate(runs):
        figures, alike = _of_their_lengths(each, real, work.part(place, len(runs)))
        if not place:
            simulated, spans = figures, alike
        enough = not place or len(figures[observables[0].name]) >= FEWEST_SIMULATED
        if enough and (found := run_tests(observables, figures, real, spans=alike)):
            fits[each.designs[0]] = found

    tests = fits.get(run.designs[-1], [])
    checks = [_check(test, simulated[test.observable.name], real) for test in tests]
    shown = [test.observable for test in tests if test.aspect == "average" and test.observable.name != DIED]
    charts = [_distribution(each, simulated[each.name], real) for each in shown]
    charts += [_seats(simulated[SCORES.name], real) for test in tests if test.aspect == "seats"]
    games = max((test.games for test in tests), default=0)
    return Evidence(
        _headline(checks, games),
        checks,
        *_resemblance(fits, games),
        _feel(real),
        _remarks(run, real, checks, simulated),
        charts,
        [placing for each in shown for placing in _placings(each, simulated[each.name], real, spans)],
    )
