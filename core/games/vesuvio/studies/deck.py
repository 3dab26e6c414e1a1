"""Balancing the equipment deck: what each card is worth, and a step that makes one weaker or stronger."""

from dataclasses import dataclass
from typing import cast

from core import limits
from core.analysis.estimates import Estimate
from core.analysis.firings import quick_table
from core.analysis.summary import simulate
from core.engine.clauses.clause import MAX_CARD_CLAUSES, Card, Clause
from core.engine.contract.design import Design
from core.engine.running.runner import Run, Work
from core.errors import InputError
from core.games.vesuvio.rules.params import VesuvioParams
from core.games.vesuvio.studies.metrics import CARD_GAP, card_metrics

GAMES = 5_000


@dataclass(frozen=True)
class Worths:
    design: Design  # as it was played
    wins: dict[str, Estimate]  # of each card's holder, by its name
    gap: Estimate

    @property
    def ranked(self) -> list[str]:
        """Best first."""
        return sorted(self.wins, key=lambda card: -(self.wins[card].value or 0))

    @property
    def average(self) -> float:
        return sum(each.value or 0 for each in self.wins.values()) / len(self.wins)


def card_worths(design: Design, seed: int, work: Work) -> Worths | None:
    """From base camp, and dealt at random: a draft would hand the best to seat 1. None if nothing compares."""
    dealt = quick_table(design.changed({"draft": "random", "staged": ()}))
    params = cast(VesuvioParams, dealt.params)
    if len(params.deck) < 2:
        return None
    summary = simulate(Run((dealt,), min(GAMES, limits.GAMES.most), seed), work)
    wins = {
        card.name: summary.estimate(each.name) for card, each in zip(params.deck, card_metrics(params), strict=True)
    }
    known = all(each.value is not None for each in wins.values())
    return Worths(dealt, wins, summary.estimate(CARD_GAP.name)) if known else None


def _scoring(points: int) -> Clause:
    return Clause(number="score", change="more" if points > 0 else "less", amount=abs(points))


def _points_in(clause: Clause) -> int:
    """What the clause adds to its holder's score, if that is all that it does."""
    return next((points for points in (clause.amount, -clause.amount) if clause == _scoring(points)), 0)


def with_points(card: Card, points: int) -> Card:
    """With so many more points for its holder. That works on any card, and is finer than a step of its own numbers."""
    points += sum(map(_points_in, card.clauses))
    clauses = tuple(each for each in card.clauses if not _points_in(each))
    if points:
        clauses += (_scoring(points),)
    if len(clauses) > MAX_CARD_CLAUSES:
        raise InputError(f"A card can have {MAX_CARD_CLAUSES} abilities, and points would be one more. Edit a number.")
    return card.model_copy(update={"clauses": clauses})
