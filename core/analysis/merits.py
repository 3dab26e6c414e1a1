"""Figures that speak for a design, for its sell sheet. One that would speak against it is not offered."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from core.analysis.estimates import Estimate, interval, of_sample, rounded
from core.analysis.playtests.noted import MAX_FUN, Playtest
from core.analysis.summary import Summary, measures
from core.engine.contract.metrics import SEAT_GAP, SHARE
from core.engine.contract.pace import MINUTES
from core.words import counted

CLOSE = 0.3  # a winning margin, as a part of a score
ENJOYED, FAIR_GAP = 3.5, 0.15  # a mean rating; and a gap between seats, as a part of a fair share of wins


@dataclass(frozen=True)
class Merit:
    """A metric that speaks for a game when its whole interval is in this range."""

    metric: str
    words: str  # to follow the figure
    low: float
    high: float = float("inf")


class Figure(NamedTuple):
    id: str
    value: str
    words: str
    source: Literal["Simulated", "Playtested"]
    basis: str  # its interval and sample

    @property
    def in_full(self) -> str:
        return f"{self.value} {self.words}"


_IN_ANY_GAME = (
    Merit("lead_changes_mean", "changes of lead in an average game", 1),
    Merit("settled_share", "of a game is played before its winner leads for good", 0.5, 0.95),
)


def _basis(estimate: Estimate, unit: str) -> str:
    sample = counted(estimate.games, "game")
    return sample if estimate.low is None else f"{interval(estimate, unit)}; {sample}"


def _playtested(playtests: Sequence[Playtest]) -> Iterator[Figure]:
    fun = of_sample([each.fun for each in playtests if each.fun])
    if fun.value is not None and fun.value >= ENJOYED:
        ends = (fun.low and max(fun.low, 1), fun.high and min(fun.high, MAX_FUN))
        basis = _basis(Estimate(fun.value, *ends, fun.games), "")
        yield Figure("fun", f"{fun.value:.1f} of {MAX_FUN}", "for fun, as its players rated it", "Playtested", basis)
    elif len(playtests) > 1:
        yield Figure("playtests", str(len(playtests)), "games played by people, with these rules", "Playtested", "")


def _simulated(summary: Summary, metric: str, words: str) -> Figure:
    estimate, unit = summary.estimate(metric), measures(summary.run.designs[0])[metric].unit
    value = rounded(estimate.value, unit if unit == SHARE else "")
    value = f"{estimate.value:,.0f}" if unit != SHARE and (estimate.value or 0) >= 10 else value
    return Figure(metric, value, words, "Simulated", _basis(estimate, unit))


def _fair_seats(summary: Summary) -> Iterator[Figure]:
    seats, gap = summary.run.designs[0].params.seats, summary.estimate(SEAT_GAP.name)
    if seats == 1 or not gap.high:  # with no gap in any game, the players always win together
        return
    shares = [summary.estimate(f"win_share_seat_{seat + 1}").value or 0 for seat in range(seats)]
    won = sum(shares)  # the share of games that anybody wins
    mostly_ties = not summary.estimate("tie_rate").below(won / 2)
    if gap.below(FAIR_GAP * won / seats) and not mostly_ties:
        span = "–".join(dict.fromkeys(f"{100 * end(shares) / won:.0f}" for end in (min, max)))
        basis = f"Gap of {interval(gap, SHARE)}; {counted(gap.games, 'game')}"
        yield Figure("seats", f"{span}%", "of the wins go to each seat, first or last", "Simulated", basis)


def _plain_facts(summary: Summary) -> Iterator[Figure]:
    """A close finish, and then neutral figures that fill the sheet of a design with few merits."""
    known = measures(summary.run.designs[0])
    margin, score = (summary.estimate(name).value or 0 for name in ("margin_mean", "score_mean"))
    if 0 < margin < CLOSE * score:
        yield _simulated(
            summary, "margin_mean", f"points part the winner from the next, with scores of about {score:.0f}"
        )
    if (length := summary.estimate("length_mean")).low != length.high:
        yield _simulated(summary, "length_mean", f"{known['length_mean'].unit} in an average game")
    if (choices := summary.estimate("decisions_mean")).value and choices.low != choices.high:
        yield _simulated(summary, "decisions_mean", "real choices in an average game")
    if score > 1:
        yield _simulated(summary, "score_mean", "points for a player in an average game")
    yield _simulated(summary, MINUTES, f"minutes a game, at {summary.run.designs[0].pace.source}")


def figures_for(summary: Summary, merits: Sequence[Merit], playtests: Sequence[Playtest] = ()) -> list[Figure]:
    """The strongest first."""
    own, shared = (
        [
            _simulated(summary, each.metric, each.words)
            for each in some
            if (found := summary.estimate(each.metric)).above(each.low) and found.below(each.high)
        ]
        for some in (merits, _IN_ANY_GAME)
    )
    return [*_playtested(playtests), *own[:1], *_fair_seats(summary), *shared, *own[1:], *_plain_facts(summary)]
