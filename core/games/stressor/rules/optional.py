"""House rules that a player may choose to use. Those of one moment go off together, at most once a turn (S16)."""

from core.engine.clauses.firing import actions
from core.engine.contract.events import tell
from core.engine.machine.cardsets import holds
from core.engine.machine.compiled import compiled, inlined
from core.games.stressor.rules.cards import NO_CARD
from core.games.stressor.rules.events import ChoseRule
from core.games.stressor.rules.facts import fact
from core.games.stressor.rules.state import Phase, StressorRules, StressorState
from core.games.stressor.rules.vocabulary import When

is_open, take = actions(fact)


@inlined
def optional_rules(rules: StressorRules, state: StressorState) -> int:
    attempting = state.phase == Phase.ATTEMPT
    return rules.clauses.listening[When.USES_DURING.value if attempting else When.USES_BEFORE.value]


@inlined
def may_use_rule(rules: StressorRules, state: StressorState) -> bool:
    """For a player who is about to wait or try, or is in an attempt."""
    return is_open(rules, state, optional_rules(rules, state), state.actor)


@compiled
def use_rule(rules: StressorRules, state: StressorState) -> None:
    attempting, state.had_a_choice = state.phase == Phase.ATTEMPT, True
    tell(state.log, ChoseRule(state.actor))
    take(rules, state, optional_rules(rules, state), state.actor, NO_CARD)
    if attempting:
        state.phase = Phase.JUDGE
    elif not holds(state.awake, state.actor):
        state.phase = Phase.END_TURN
