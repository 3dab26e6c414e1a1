"""How clauses were played under version 1 of the rules, for the games that were recorded then.

Nothing but `Correction.replay` leads here. It is given a match's own copy of the rules, and puts other functions at the
addresses that the rules call. Each game's `version_1.py` has those that differ for that game.
"""

from collections.abc import Callable
from typing import Any

from core.engine.clauses.acting import carry_out
from core.engine.clauses.firing import for_stored_games
from core.engine.clauses.house import HouseParams
from core.engine.clauses.records import HouseRules, HouseState
from core.engine.clauses.vocabulary import ABSENT
from core.engine.machine.cardsets import EMPTY
from core.engine.machine.compiled import address_to_call, compiled

LONGEST_RECORD = 50_000


@compiled
def fire(rules: HouseRules, state: HouseState, rows: int, seats: int, others: int, subject: int) -> None:
    """Each rule and each player was judged on whatever the ones before had left."""
    carry_out(rules, state, state, rows, seats, others, subject)


def replaying(fact: Callable[..., int], **others: Callable[..., Any]) -> Callable[[Any, Any], None]:
    """The functions are named for the fields of the game's Rules."""
    functions = for_stored_games(fact, fire=fire, **others)

    def replay(rules: HouseRules, params: HouseParams) -> None:
        rules.clauses.longest_game, rules.clauses.renewed_together = LONGEST_RECORD + 1, EMPTY
        for entry in params.own_entries:
            for place, clause in entry.rows.items():
                row = rules.clauses.rows[place]
                row.by_lot = row.hands_over = False
                for test, condition in zip(row.tests, clause.conditions, strict=False):
                    if condition.test in ("at_most", "multiple_of"):
                        test.low = ABSENT
        if any(entry.simulated for entry in params.own_entries):
            for field, function in functions.items():
                if getattr(rules, field):
                    setattr(rules, field, address_to_call(function))

    return replay
