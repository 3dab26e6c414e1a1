"""Which of a design's rules the bots and the solver allow for."""

from core.engine.clauses.clause import Clause
from core.games.stressor.rules.params import StressorParams
from core.games.stressor.rules.vocabulary import Num, When

_UNPLANNED_NUMBERS = {number.name.lower() for number in (Num.SLEEP_POINTS, Num.REPLACEMENTS)}
_BEFORE_ANY_CHOICE = {moment.name.lower() for moment in (When.NIGHT_STARTS, When.HOUR_STRIKES, When.TURN_STARTS)}


def cheap_bots_heed(params: StressorParams, clause: Clause) -> bool:
    """They go by the real limit and the real worries, but never play to set off a rule or to avoid one."""
    if clause.number:
        return clause.number not in _UNPLANNED_NUMBERS
    return clause.when in _BEFORE_ANY_CHOICE and not (clause.conditions or clause.per)


def cheap_bots_overlook(params: StressorParams) -> list[str]:
    points = params.points_by_turn
    return ["later hours scoring more"] * (points != sorted(points, reverse=True))


def solver_overlooks(params: StressorParams) -> list[str]:
    return ["the market"] * bool(params.market) + ["taking from the discards"] * (params.take_discards != "no")


def beyond_the_solver(params: StressorParams) -> list[str]:
    """The rules that its tables leave out."""
    return [*(f"“{entry.name}”" for entry in params.own_entries if entry.simulated), *solver_overlooks(params)]
