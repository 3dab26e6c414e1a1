"""Help for an editor of menus: a clause to start from, and a sound one after any single choice."""

from collections.abc import Iterable
from itertools import count
from typing import Any

from core.engine.clauses import sense
from core.engine.clauses.clause import MAX_NAME, Clause, Condition
from core.engine.clauses.house import HouseParams, key_of
from core.engine.clauses.vocabulary import Fact, Number, Trigger, Vocabulary

TRIGGER, MODIFIER, TEXT = "trigger", "modifier", "text"
UNWRITTEN = "Nothing written yet."


def kind_of(clause: Clause) -> str:
    return TEXT if clause.text else MODIFIER if clause.number else TRIGGER


def numbers_for(words: Vocabulary, held: bool) -> dict[str, Number]:
    return {key: number for key, number in words.number.items() if number.personal or not held}


def triggers_for(words: Vocabulary) -> dict[str, Trigger]:
    return {key: trigger for key, trigger in words.trigger.items() if words.effects_at(trigger)}


def kinds_for(words: Vocabulary, held: bool) -> list[str]:
    return [TRIGGER] * bool(triggers_for(words)) + [MODIFIER] * bool(numbers_for(words, held)) + [TEXT]


def _one_of(options: Iterable[str], wanted: str) -> str:
    return wanted if wanted in (known := list(options)) else known[0]


def first_clause(kind: str, words: Vocabulary, held: bool) -> Clause:
    if kind == TEXT:
        return Clause(text=UNWRITTEN)
    place = (
        {"number": _one_of(numbers_for(words, held), "")}
        if kind == MODIFIER
        else {"when": _one_of(triggers_for(words), "")}
    )
    return revised(Clause(), words, **place)


def first_condition(fact: Fact) -> Condition:
    if fact.numeric:
        return Condition(fact=fact.key, test="at_least", value=min(fact.low + 1, fact.high))
    return Condition(fact=fact.key, among=fact.choices[:1])


def revised(clause: Clause, words: Vocabulary, **changes: Any) -> Clause:
    """With the changes made. What they leave senseless is dropped, or gives way to the first thing that makes sense."""
    clause = clause.model_copy(update=changes)
    if not (clause.number or clause.when):
        return clause
    place = sense.place_of(clause, words)
    if isinstance(place, Number):
        fitted: dict[str, Any] = {"change": _one_of(place.changes, clause.change)}
    else:
        effect = words.effect[_one_of(words.effects_at(place), clause.effect)]
        fitted = {"effect": effect.key, "whom": _one_of(words.whom_at(place, effect), clause.whom)}
    clause, facts = clause.model_copy(update=fitted), words.facts_at(place)
    lucky, counted = sense.may_be_lucky(clause, words), sense.may_be_counted(clause, words)
    per = clause.per if counted and clause.per in facts else ""
    fitted = {
        "conditions": tuple(condition for condition in clause.conditions if condition.fact in facts),
        "chance": clause.chance if lucky else 100,
        "die": clause.die and lucky and counted,
        "per": per,
        "every": clause.every if per else 1,
    }
    clause = clause.model_copy(update=fitted)
    allowed = sense.amounts(clause, words)
    return clause.model_copy(update={"amount": min(max(clause.amount, allowed[0]), allowed[-1])})


def free_name(params: HouseParams, wanted: str) -> str:
    """The name, with a number after it if it is taken."""
    taken = {key_of(entry.name) for entry in params.entries}
    names = (f"{wanted[: MAX_NAME - 3]} {number}" if number > 1 else wanted for number in count(1))
    return next(name for name in names if key_of(name) not in taken)
