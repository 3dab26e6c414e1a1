"""The minutes on a design's box, and the pace of the designer's own tables."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from statistics import fmean, variance

from core.analysis.estimates import Estimate, mean_interval
from core.analysis.playtests.noted import Playtest
from core.analysis.summary import simulate
from core.engine.contract.design import Design
from core.engine.contract.game import SCORES
from core.engine.contract.pace import MINUTES, Pace
from core.engine.running.runner import Run, Work
from core.errors import InputError
from core.limits import GAMES

TRIAL_GAMES, MOST_TIMED = 400, 30


def trial(design: Design) -> Run:
    """Few enough games, among quick enough bots, to be played while a page is drawn."""
    return Run((design.seated(design.game.believable_bot),), min(TRIAL_GAMES, GAMES.most))


def minutes_by_count(design: Design, work: Work | None = None) -> dict[int, Estimate]:
    """For each number of players that the design is meant for."""
    tables = sorted(design.at_each_count().items())
    return {count: simulate(trial(each), work).estimate(MINUTES) for count, each in tables}


def _as_boxes_round(minutes: float) -> int:
    step = 1 if minutes < 7.5 else 5 if minutes < 60 else 15
    return max(1, round(minutes / step) * step)


def minutes_on_the_box(design: Design) -> str:
    """Such as "20" or "15–30": what the designer aims for, or else the estimate."""
    found = design.box.aim or [_as_boxes_round(each.value or 0) for each in minutes_by_count(design).values()]
    return "–".join(map(str, sorted({min(found), max(found)})))


def is_timed(playtest: Playtest) -> bool:
    """A bot takes no time to think, so a game with one says nothing of people's pace."""
    return bool(playtest.minutes) and not playtest.bots


def _as_played(design: Design, playtest: Playtest) -> Design:
    """A sheet of games may have other numbers of players than the design that it was filed under."""
    with suppress(InputError):
        return design.with_seats(len(playtest.figures.get(SCORES.name, ())) or design.params.seats)
    return design


def fit_pace(playtests: Iterable[tuple[Design, Playtest]], work: Work | None = None) -> Pace:
    """The minutes that the latest timed games took, over those that their own designs take at the stated pace."""
    timed = [(replace(_as_played(design, each), pace=Pace()), each) for design, each in playtests if is_timed(each)]
    pairs = [
        (each.minutes or 0, stated)
        for design, each in timed[-MOST_TIMED:]
        if (stated := simulate(trial(design), work).estimate(MINUTES).value)
    ]
    if not pairs:
        return Pace()
    usual, games = fmean(stated for _, stated in pairs), len(pairs)
    factor = max(fmean(took for took, _ in pairs) / usual, 0.001)
    if games == 1:
        return Pace(round(factor, 3), 1)
    spread = variance([(took - factor * stated) / usual for took, stated in pairs]) * (games - 1) / games**2
    found = mean_interval(factor, spread, games, games)
    return Pace(round(factor, 3), games, round(max(found.low or 0, 0), 3), round(found.high or 0, 3))
