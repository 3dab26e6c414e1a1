"""House rules that a player may choose to use. Those of one moment go off together, at most once a turn (S16)."""

from core.engine.clauses.firing import actions_by_address
from core.engine.contract.events import tell
from core.engine.machine.cardsets import holds, with_
from core.engine.machine.compiled import compiled, inlined
from core.games.stressor.rules.events import ChoseRule
from core.games.stressor.rules.facts import fact
from core.games.stressor.rules.state import Phase, StressorRules, StressorState
from core.games.stressor.rules.vocabulary import When

is_open, take = actions_by_address(fact)


@inlined
def optional_rules(rules: StressorRules, state: StressorState) -> int:
    attempting = state.phase == Phase.ATTEMPT
    return rules.clauses.listening[When.USES_DURING.value if attempting else When.USES_BEFORE.value]


@inlined
def may_use_rule(rules: StressorRules, state: StressorState) -> bool:
    """For a player who is about to wait or try, or is in an attempt."""
    rows = optional_rules(rules, state)
    return rows != 0 and not holds(state.chosen_in, state.phase) and is_open(rules, state, rows, state.actor)


@compiled
def use_rule(rules: StressorRules, state: StressorState) -> None:
    attempting = state.phase == Phase.ATTEMPT
    state.chosen_in, state.had_a_choice = with_(state.chosen_in, state.phase), True
    tell(state.log, ChoseRule(state.actor))
    take(rules, state, optional_rules(rules, state), state.actor)
    if attempting:
        state.phase = Phase.JUDGE
    elif not holds(state.awake, state.actor):
        state.phase = Phase.END_TURN
