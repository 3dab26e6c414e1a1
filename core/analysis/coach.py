"""What each move is worth, found by playing on from guesses at the hidden cards. It never sees the real ones."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from core.analysis.estimates import Estimate, of_sample
from core.engine.clauses.reporting import unplayed
from core.engine.contract.design import Design
from core.engine.contract.game import Gauge
from core.engine.playing.match import Match
from core.engine.playing.seating import Seating, named_rows
from core.engine.running.runner import Work, seconds_per_game, seconds_to_prepare
from core.errors import InputError

Values = np.ndarray[tuple[int], np.dtype[np.float64]]
FIRST, SECOND = range(2)  # keys for separate sets of guesses


def _known(values: Values) -> Values:
    return values[~np.isnan(values)]


def best_bot(design: Design) -> str:
    """The strongest bot that can play this design, and that allows for all its rules."""
    assert design.game.thinking
    best = design.seated(design.game.thinking.best)
    try:
        seconds_to_prepare([best])
    except InputError:
        return "search"
    return design.game.thinking.best if design.game.thinking.best_suits(design.params) else "search"


def coverage(design: Design) -> list[str]:
    """What the coach leaves out."""
    return unplayed(design.params)


@dataclass(frozen=True)
class Advice:
    move: int
    figures: list[Estimate]  # by gauge
    behind: Estimate  # how far it trails the best move in the first gauge, on the same guesses
    plan: str  # the later play that the figures assume, which is the same for every move
    reason: str
    otherwise: tuple[str, Estimate] | None  # a plan that suits this move clearly better, and the first gauge under it


@dataclass(frozen=True)
class Regret:
    step: int  # moves made before the decision
    made: int
    better: int
    cost: Estimate


class Coach:
    """After the move, the seat goes on in its best style and the others play as the game's `Thinking.rival` does.

    Under a designer's own rules all go on as learners, since no other bot plans for those.
    """

    def __init__(self, design: Design) -> None:
        if not (thinking := design.game.thinking) or not thinking.gauges:
            raise InputError(f"{design.game.title} has no coach, because it has no winner.")
        self.gauges: Sequence[Gauge] = thinking.gauges
        self._thinking, best = thinking, best_bot(design)
        learning = design.by_default().learns
        table = design.by_default() if learning else design.seated(thinking.rival)
        self.styles = table.bots[:1] if learning else thinking.styles if best == "search" else (best,)
        self._seating = Seating(table)
        self._lineup = self._seating.lineup_of_learners() if learning else self._seating.lineup(self.styles)
        self._seconds = seconds_per_game(table.seated([self.styles[0], *table.bots[1:]]))

    def imagine(self, match: Match, move: int, style: int, key: int, count: int) -> Any:
        """The results of `count` imagined games."""
        return named_rows(match.game, self._seating.imagine(match.state, self._lineup, move, style, key, count))

    def _gauged(self, match: Match, move: int, style: int, key: int, count: int) -> list[Values]:
        games = self.imagine(match, move, style, key, count)
        return [np.asarray(gauge.read(games, match.state, match.actor), float) for gauge in self.gauges]

    def _best_style(self, match: Match, move: int, key: int, count: int) -> int:
        """The style is picked on other guesses than it is then measured on, or its figures would lean high."""
        styles, pilot = range(len(self.styles)), max(4, count // len(self.styles))
        if len(styles) == 1:
            return 0
        return max(styles, key=lambda style: self._gauged(match, move, style, -1 - key, pilot)[0].mean())

    def values(self, match: Match, move: int, key: int, count: int) -> list[Values]:
        """Each gauge over imagined games, in the style that suits the move best."""
        return self._gauged(match, move, self._best_style(match, move, key, count), key, count)

    def _plan(self, style: int) -> str:
        return self._thinking.plans.get(self.styles[style], "play on as well as the coach can")

    def _playouts(self, seconds: float, moves: int) -> int:
        """How many games to imagine: a round number that fits the time."""
        fit = seconds / (self._seconds * moves * min(len(self.styles), 2))
        return max((count for count in (50, 100, 200, 500, 1000, 2000, 5000) if count <= fit), default=20)

    def advise(self, match: Match) -> list[Advice]:
        """Every legal move, best first. All are shown with the best move's later play, so that they can be compared."""
        moves, view = match.legal(), match.view(match.actor)
        count = self._playouts(0.4, len(moves))
        styles = {move: self._best_style(match, move, FIRST, count) for move in moves}
        own = {move: self._gauged(match, move, styles[move], FIRST, count) for move in moves}
        moves.sort(key=lambda move: [-_known(gauge).sum() for gauge in own[move]])
        shared = styles[moves[0]]

        def advice(move: int) -> Advice:
            shown = own[move] if styles[move] == shared else self._gauged(match, move, shared, FIRST, count)
            apart = of_sample(own[move][0] - shown[0]).above(0)
            return Advice(
                move,
                [of_sample(_known(each), gauge.unit) for each, gauge in zip(shown, self.gauges, strict=True)],
                of_sample(own[moves[0]][0] - (own[move] if apart else shown)[0]),
                self._plan(shared),
                self._thinking.reason(match.design.params, view, move),
                (self._plan(styles[move]), of_sample(own[move][0], self.gauges[0].unit)) if apart else None,
            )

        return [advice(move) for move in moves]

    def extremes(self, match: Match, key: int, count: int) -> tuple[int, int]:
        """The moves that look best and worst."""
        means = {move: self.values(match, move, key, count)[0].mean() for move in match.legal()}
        return max(means, key=means.__getitem__), min(means, key=means.__getitem__)

    def gaps(self, match: Match, move: int, other: int, key: int, count: int) -> Values:
        """What one move gains over another, guess by guess."""
        return self.values(match, move, key, count)[0] - self.values(match, other, key, count)[0]

    def review(self, finished: Match, seats: Sequence[int], work: Work) -> list[Regret]:
        """The seats' costliest decisions. Suspects are confirmed on fresh guesses, and those within noise dropped."""
        decisions = [(match, move) for match, move in choices_in(finished) if match.actor in seats]
        count, suspects = self._playouts(2.5, 4 * len(decisions) or 1), []
        for number, (match, made) in enumerate(decisions):
            work.listen(0.8 * number / len(decisions))
            if (best := self.extremes(match, FIRST, count)[0]) != made:
                suspects.append((self.gaps(match, best, made, FIRST, count).mean(), match, made, best))
        suspects.sort(key=lambda suspect: -suspect[0])
        regrets = [
            Regret(len(match.moves), made, best, of_sample(self.gaps(match, best, made, SECOND, self._playouts(1, 12))))
            for _, match, made, best in suspects[:6]
        ]
        return sorted((each for each in regrets if each.cost.above(0)), key=lambda each: -(each.cost.value or 0))[:3]


def choices_in(finished: Match) -> Iterator[tuple[Match, int]]:
    """Each position of a game that had more than one legal move, with the move made."""
    match = Match(finished.design, finished.seed, finished.index, finished.script)
    for move in finished.moves:
        if len(match.legal()) > 1:
            yield match.fork(), move
        match.play(move)
