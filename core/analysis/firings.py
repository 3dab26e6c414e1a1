"""How often a designer's rules fire, and a deal in which one does."""

from dataclasses import dataclass

import numpy as np

from core import limits
from core.analysis.estimates import Estimate, interval, number
from core.analysis.summary import simulate
from core.engine.clauses.house import Entry
from core.engine.clauses.records import Fired, Modified
from core.engine.clauses.reporting import own_entries, share_metric, times_metric
from core.engine.contract.design import Design
from core.engine.contract.metrics import SHARE
from core.engine.playing.match import Match
from core.engine.playing.seating import Seating, named_rows
from core.engine.running.runner import Run, Work
from core.errors import InputError

GAMES, BATCH = 1_000, 100


@dataclass(frozen=True)
class Firing:
    design: Design  # with the bots that played
    share: Estimate
    times: Estimate
    idle_with: str = ""  # the designer's own table, if the rule fired only at another

    @property
    def in_words(self) -> str:
        games, table = f"{self.share.games:,} games", self.design.table_in_words
        if not self.share.value:
            return f"It never fired in {games} with {table}, nor with any other quick bot. Check its conditions."
        found = (
            f"fires in {number(self.share.value, SHARE)} of games ({interval(self.share, SHARE)}), "
            f"{number(self.times.value, 'times')} times a game ({interval(self.times, 'times')}); {games}"
        )
        if self.idle_with:
            return f"It never fired with {self.idle_with}. With {table} it {found}."
        return f"It {found}, {table}."


def quick_table(design: Design) -> Design:
    """The usual bot stands in for any that is slow at every move."""
    return design.seated(
        each.spelled() if each.bot.cheap or each.bot.learns else design.game.believable_bot for each in design.choices
    )


def count_firings(design: Design, seed: int, work: Work) -> dict[str, Firing]:
    """By each simulated rule's name. Other bots try what never fires."""
    own, quick = quick_table(design), [bot.name for bot in design.game.bots if bot.cheap]
    idle, found = [entry for entry in own_entries(design.params) if entry.simulated], {}
    for table in dict.fromkeys([own, *map(design.seated, quick)]):
        if not idle:
            break
        summary = simulate(Run((table,), min(GAMES, limits.GAMES.most), seed), work)
        for entry in list(idle):
            share, times = (summary.estimate(metric(entry).name) for metric in (share_metric, times_metric))
            if share.value or table == own:
                found[entry.name] = Firing(table, share, times, "" if table == own else own.table_in_words)
            if share.value:
                idle.remove(entry)
    return found


def find_firing(design: Design, entry: Entry, seed: int, start: int = 0) -> tuple[Match, int]:
    """A whole game in which it fires, and the number of moves made before it does; -1 if it fires at the deal.

    The games are those that were counted, from `start` on and round again.
    """
    seating = Seating(design)
    for first in (*range(start, GAMES, BATCH), *range(0, start, BATCH)):
        games = named_rows(design.game, seating.play(seed, first, first + BATCH))
        if len(indices := np.flatnonzero(games.fired["ever"][:, entry.number])):
            match = Match(design, seed, first + int(indices[0])).finish()
            rows = [{each.row for each in step if isinstance(each, Fired | Modified)} for step in match.events]
            return match, next(step for step, fired in enumerate(rows) if fired & entry.rows.keys()) - 1
    raise InputError(f"“{entry.name}” did not fire in {GAMES:,} deals, with {design.table_in_words}.")
