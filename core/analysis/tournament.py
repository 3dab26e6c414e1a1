"""Bots against each other, with the seats rotated on the same deals."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from core.analysis.charts import ORANGE, Chart, bars
from core.analysis.estimates import Estimate
from core.analysis.summary import Summary, Term, simulate
from core.engine.contract.design import Design, bot_name
from core.engine.running.runner import Run, Work
from core.errors import InputError

MAX_ENTRANTS = 8


def rotations(design: Design, entrants: Sequence[str]) -> tuple[Design, ...]:
    """Tables at which each entrant sits equally often in every seat. Too few entrants take several seats each."""
    if "win_share_seat_1" not in design.metrics:
        raise InputError(f"{design.game.title} has no winner, so bots cannot compete at it.")
    names, seats = [bot_name(design.game, entrant) for entrant in entrants], design.params.seats
    if len(set(names)) < 2 or len(names) > MAX_ENTRANTS:
        raise InputError(f"A tournament needs from 2 to {MAX_ENTRANTS} different bots.")
    ring = [names[place % len(names)] for place in range(max(seats, len(names)))]
    tables = [design.seated((ring[turn:] + ring[:turn])[:seats]) for turn in range(len(ring))]
    return tuple(dict.fromkeys(tables))


@dataclass(frozen=True)
class Standings:
    summary: Summary

    @property
    def entrants(self) -> list[str]:
        return list(dict.fromkeys(design.bots[0] for design in self.summary.run.designs))

    @property
    def seats(self) -> int:
        return self.summary.run.designs[0].params.seats

    def _terms(self, bot: str, metric: str, sign: int = 1) -> list[Term]:
        tables = enumerate(self.summary.run.designs)
        places = [(arm, seat) for arm, table in tables for seat, name in enumerate(table.bots) if name == bot]
        return [(sign / len(places), arm, f"{metric}_seat_{seat + 1}") for arm, seat in places]

    def figure(self, bot: str, metric: str = "win_share") -> Estimate:
        """A by-seat metric, averaged over the seats that the bot held."""
        return self.summary.combine(self._terms(bot, metric), share=metric != "score_mean")

    def figures(self, metric: str = "win_share") -> dict[str, Estimate]:
        return {bot: self.figure(bot, metric) for bot in self.entrants}

    def lead(self, bot: str, other: str, metric: str = "win_share") -> Estimate:
        return self.summary.combine(self._terms(bot, metric) + self._terms(other, metric, -1))

    @property
    def dominant(self) -> str | None:
        """The bot that clearly beats every other, if one does. Playing alone, that is by score."""
        metric = "win_share" if self.seats > 1 else "score_mean"
        for bot in self.entrants:
            if all(self.lead(bot, other, metric).above(0) for other in self.entrants if other != bot):
                return bot
        return None

    @property
    def verdict(self) -> str:
        if self.dominant:
            return f"One strategy dominates: {self.dominant} does clearly better than each of the others."
        return "No strategy dominates: the leader is within noise of at least one other."

    def charts(self) -> list[Chart]:
        wins, scores = bars("Wins", self.figures()), bars("Score", self.figures("score_mean"), ORANGE)
        return [
            Chart("Which bot wins most?", "", "Wins from each seat it holds", [wins], guide=(1 / self.seats, "even")),
            Chart("Which bot scores most?", "", "Average score", [scores], "points"),
        ]


def tournament(design: Design, entrants: Sequence[str], deals: int, seed: int, work: Work) -> Standings:
    shown = replace(work, show=lambda summary: work.show(Standings(summary)))
    return Standings(simulate(Run(rotations(design, entrants), deals, seed), shown))
