"""Help for an editor of menus: a clause to start from, and a sound one after any single choice."""

from collections.abc import Iterable
from itertools import count
from typing import Any

from core.engine.clauses import sense
from core.engine.clauses.clause import MAX_NAME, RANKINGS, Clause, Condition, key_of
from core.engine.clauses.counters import renamed
from core.engine.clauses.house import HouseParams
from core.engine.clauses.vocabulary import Fact, Number, Trigger, Vocabulary

TRIGGER, MODIFIER, TEXT = "trigger", "modifier", "text"
UNWRITTEN = "Nothing written yet."
USUAL_TARGET = 3  # for a counter to reach


def kind_of(clause: Clause) -> str:
    return TEXT if clause.text else MODIFIER if clause.number else TRIGGER


def numbers_for(words: Vocabulary, held: bool) -> dict[str, Number]:
    return {key: number for key, number in words.number.items() if number.personal or not held}


def triggers_for(words: Vocabulary) -> dict[str, Trigger]:
    return {key: trigger for key, trigger in words.trigger.items() if words.useful_effects(trigger)}


def kinds_for(words: Vocabulary, held: bool) -> list[str]:
    menus = {TRIGGER: triggers_for(words), MODIFIER: numbers_for(words, held)}
    return [*(kind for kind, menu in menus.items() if menu), TEXT]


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


def retested(condition: Condition, test: str) -> Condition:
    """With another test. A place and an amount are different kinds of number, so one does not become the other."""
    kept = (test in RANKINGS) == (condition.test in RANKINGS)
    return condition.model_copy(
        update={"test": test, "value": max(condition.value, int(test == "multiple_of")) if kept else 1}
    )


def revised(clause: Clause, words: Vocabulary, **changes: Any) -> Clause:
    """With the changes made. What they leave senseless or idle is dropped, or gives way to the first thing that is not.

    What was idle already, as in a rule from a file, stays as it is.
    """
    changed = {field for field, value in changes.items() if value != getattr(clause, field)}
    clause, moved = clause.model_copy(update=changes), bool(changed & {"when", "number"})
    if not (clause.number or clause.when):
        return clause
    place = sense.place_of(clause, words)
    if isinstance(place, Number):
        fitted: dict[str, Any] = {"change": _one_of(place.changes, clause.change)}
    else:
        effect = words.effect[_one_of(words.useful_effects(place) if moved else words.effects_at(place), clause.effect)]
        useful = words.useful_whom(place, effect) if moved or "effect" in changed else []
        fitted = {"effect": effect.key, "whom": _one_of(useful or words.whom_at(place, effect), clause.whom)}
        fitted["reaches"] = 0 if place.counter is None else clause.reaches or USUAL_TARGET
    clause, facts = clause.model_copy(update=fitted), words.open_questions(place) if moved else words.facts_at(place)
    lucky, counted = sense.may_be_lucky(clause, words), sense.may_be_counted(clause, words)
    per = clause.per if counted and clause.per in (words.counts_at(place, clause) if moved else facts) else ""
    asked = (each for each in clause.conditions if each.fact in facts)
    fitted = {
        "conditions": tuple(each for each in asked if each.test in words.tests_at(place, facts[each.fact])),
        "chance": clause.chance if lucky else 100,
        "die": clause.die and lucky and counted,
        "per": per,
        "every": clause.every if per else 1,
    }
    clause = clause.model_copy(update=fitted)
    allowed = sense.amounts(clause, words)
    return clause.model_copy(update={"amount": min(max(clause.amount, allowed[0]), allowed[-1])})


def _numbered(wanted: str, number: int) -> str:
    return f"{wanted[: MAX_NAME - 3]} {number}" if number > 1 else wanted


def free_among(names: Iterable[str], wanted: str) -> str:
    """The name, with a number after it if it is taken."""
    taken = set(map(key_of, names))
    return next(name for number in count(1) if key_of(name := _numbered(wanted, number)) not in taken)


def free_name(params: HouseParams, wanted: str) -> str:
    return free_among((entry.name for entry in params.entries), wanted)


def is_unnamed(name: str, wanted: str) -> bool:
    """Whether it is still a name that `free_among` could have given."""
    number = name.rpartition(" ")[2]
    return name == wanted or (number.isascii() and number.isdigit() and name == _numbered(wanted, int(number)))


def counter_changed(params: HouseParams, place: int, changes: dict[str, str]) -> dict[str, Any]:
    """The changes to a design that give a counter another name or owner. The rules that use it follow."""
    old, counters = params.counters[place], list(params.counters)
    new = counters[place] = old.model_copy(update=changes)

    def following(clauses: Iterable[Clause]) -> tuple[Clause, ...]:
        return tuple(renamed(clause, old, new) for clause in clauses)

    type(params).checked({"counters": counters})  # so that a bad name is refused as a name, and not as a rule's word
    cards = [card.model_copy(update={"clauses": following(card.clauses)}) for card in params.cards]
    return {"counters": counters, "clauses": following(params.clauses), "cards": cards}
