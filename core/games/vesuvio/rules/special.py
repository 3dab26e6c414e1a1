"""Special actions, which a designer invents. The house rules make one between them, and each card can make its own."""

from core.engine.contract.events import tell
from core.engine.machine.cardsets import common
from core.engine.machine.compiled import compiled, inlined
from core.games.vesuvio.rules.events import TookSpecial
from core.games.vesuvio.rules.house.answering import is_open, take
from core.games.vesuvio.rules.house.facts import ruled
from core.games.vesuvio.rules.house.subjects import NOTHING, about_ap
from core.games.vesuvio.rules.house.words import Num, When
from core.games.vesuvio.rules.pieces import pay
from core.games.vesuvio.rules.state import HOUSE_ACTION, Spent, VesuvioRules, VesuvioState

SPECIAL_COST = 1  # AP


@inlined
def _clauses_of(rules: VesuvioRules, action: int) -> int:
    source = rules.clauses.for_all if action == HOUSE_ACTION else rules.clauses.of_card[action]
    return common(source, rules.clauses.listening[When.SPECIAL_ACTION.value])


@inlined
def special_cost(rules: VesuvioRules, state: VesuvioState, for_real: bool) -> int:
    return ruled(rules, state, Num.SPECIAL_COST, state.actor, SPECIAL_COST, NOTHING, for_real)


@compiled
def may_take_special(rules: VesuvioRules, state: VesuvioState, action: int) -> bool:
    """Each may be taken once a turn, by a player who can pay for it and meets the conditions of one of its rules."""
    can_pay = state.ap >= special_cost(rules, state, False)
    return can_pay and is_open(rules, state, _clauses_of(rules, action), state.actor)


@compiled
def take_special(rules: VesuvioRules, state: VesuvioState, action: int) -> None:
    """Its conditions are judged on the AP that the player had before paying."""
    cost = special_cost(rules, state, True)
    pay(state, cost, Spent.MEDDLING)
    tell(state.log, TookSpecial(state.actor, action))
    take(rules, state, _clauses_of(rules, action), state.actor, about_ap(cost))
