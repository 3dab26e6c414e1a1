"""Whether a designer's rules make sense. What can never mean anything is refused. `idling.py` has the rest."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations
from typing import TypeVar

from core.engine.clauses.clause import MAX_VALUE, RANKINGS, Clause, Condition
from core.engine.clauses.english import THEY, YOU, condition_words, effect_words, fact_words, say, somebody
from core.engine.clauses.vocabulary import ORDINALS, Fact, Number, Trigger, Vocabulary
from core.errors import InputError, unknown
from core.words import listed

W = TypeVar("W")
MOST_FACTOR = 5


def _word(kind: str, key: str, known: Mapping[str, W]) -> W:
    if key not in known:
        raise unknown(kind, key, known)
    return known[key]


def place_of(clause: Clause, words: Vocabulary) -> Number | Trigger:
    return words.number[clause.number] if clause.number else words.trigger[clause.when]


def amounts(clause: Clause, words: Vocabulary) -> range:
    """The amounts that the clause can have."""
    if not clause.number:
        effect = words.effect[clause.effect]
        return range(2 * clause.die, max(2, effect.most) + 1) if effect.counted else range(1, 2)
    number = words.number[clause.number]
    if clause.change in ("times", "divided"):
        return range(clause.change == "divided", MOST_FACTOR + 1)
    least = 2 if clause.die else number.low if clause.change == "set" and not clause.per else 0
    return range(least, max(least, number.high) + 1)


def may_be_lucky(clause: Clause, words: Vocabulary) -> bool:
    """Whether the clause can depend on a chance or a die."""
    return not clause.number or words.number[clause.number].rolled


def may_be_counted(clause: Clause, words: Vocabulary) -> bool:
    """Whether its amount can be a die's roll, or be counted by a fact."""
    return clause.change not in ("times", "divided") if clause.number else words.effect[clause.effect].counted


def passes(condition: Condition, fact: Fact, value: int) -> bool:
    if not fact.numeric:
        return (fact.choices[value] in condition.among if fact.choices else value == 1) == (condition.test == "is")
    return {
        "is": value == condition.value,
        "at_least": value >= condition.value,
        "at_most": value <= condition.value,
        "multiple_of": value % max(1, condition.value) == 0,
    }[condition.test]


def possible(conditions: Sequence[Condition], fact: Fact, numbers: range) -> bool:
    values = numbers if fact.numeric else range(min(len(fact.choices), len(numbers)) or 2)
    asked = [condition for condition in conditions if condition.fact == fact.key and condition.test not in RANKINGS]
    return any(all(passes(condition, fact, value) for condition in asked) for value in values)


def where(place: Number | Trigger) -> str:
    phrase = say(place.phrase, somebody("a player"))
    return f"for {phrase}" if isinstance(place, Number) else f"when {phrase}"


def _check_fact(key: str, place: Number | Trigger, words: Vocabulary) -> Fact:
    fact = _word("fact", key, words.fact)
    if key not in words.facts_at(place):
        raise InputError(f"It cannot ask whether {fact_words(fact, THEY)}: that means nothing {where(place)}.")
    return fact


def _check_conditions(clause: Clause, place: Number | Trigger, words: Vocabulary) -> None:
    for condition in clause.conditions:
        fact = _check_fact(condition.fact, place, words)
        _word(f"test of {fact.key}", condition.test, dict.fromkeys(words.tests_at(place, fact)))
        if condition.test in RANKINGS and not 1 <= condition.value <= len(ORDINALS):
            raise InputError(f"With {condition.test}, the value is a place: 1 for first, up to {len(ORDINALS)}.")
        for choice in condition.among:
            _word(f"choice for {fact.key}", choice, dict.fromkeys(fact.choices))
        if fact.choices and not condition.among:
            raise InputError(f"Choose at least one for “{fact_words(fact, THEY)}”.")
        if condition.value and not fact.numeric:
            raise InputError(f"{fact.key} is not a number, so it takes no value.")
        if condition.test == "multiple_of" and not condition.value:
            raise InputError("Nothing is a multiple of 0.")
    if sum(words.fact[condition.fact].is_a_race for condition in clause.conditions) > 1:
        raise InputError("A rule can ask only once who was first to do so.")
    standings = [each for each in clause.conditions if each.fact in ("leading", "trailing") and each.test == "is"]
    clashing = standings if len({each.fact for each in standings}) == 2 else []
    for key in dict.fromkeys(condition.fact for condition in clause.conditions):
        if not possible(clause.conditions, words.fact[key], range(2 * MAX_VALUE)):
            clashing = [each for each in clause.conditions if each.fact == key]
    if clashing:
        said = listed(condition_words(each, words.fact[each.fact], THEY) for each in clashing)
        raise InputError(f"It can never be true that {said}.")


def _check_modifier(clause: Clause, words: Vocabulary, held: bool) -> None:
    number = _word("number", clause.number, words.number)
    _word("change", clause.change, dict.fromkeys(number.changes))
    if clause.whom != "self":
        raise InputError("A rule that changes a number takes no whom. Give it a condition, such as the seat.")
    if held and not number.personal:
        raise InputError(f"A card works for its holder, and {say(number.phrase, YOU)} is the same for everybody.")
    if not number.rolled and (clause.die or clause.chance < 100):
        raise InputError(f"Players must know {say(number.phrase, THEY)} beforehand, so it cannot be left to chance.")


def _check_trigger(clause: Clause, words: Vocabulary) -> None:
    trigger, effect = _word("moment", clause.when, words.trigger), _word("effect", clause.effect, words.effect)
    if clause.effect not in words.effects_at(trigger):
        deed = effect_words(effect, THEY)
        raise InputError(f"“{deed}” means nothing {where(trigger)}. Choose another effect or another moment.")
    if clause.whom not in (allowed := words.whom_at(trigger, effect)):
        raise InputError(f"For this effect {where(trigger)}, whom must be {listed(allowed, 'or')}.")


def check_clause(clause: Clause, words: Vocabulary, held: bool = False) -> None:
    """Refuse a clause that means nothing in this game."""
    if sum(map(bool, (clause.text, clause.number or clause.change, clause.when or clause.effect))) != 1:
        if not (clause.text or clause.number or clause.change or clause.when or clause.effect):
            raise InputError("It says nothing. Give it some text, a number and a change, or a when and an effect.")
        raise InputError("A rule needs just one of these: a number and a change, a when and an effect, or some text.")
    if clause.text:
        if clause != Clause(name=clause.name, on=clause.on, text=clause.text):
            raise InputError("A rule in your own words is not simulated, so it takes no numbers or conditions.")
        return
    if clause.number or clause.change:
        _check_modifier(clause, words, held)
    else:
        _check_trigger(clause, words)
    place = place_of(clause, words)
    if bool(clause.reaches) != (isinstance(place, Trigger) and place.counter is not None):
        raise InputError("A counter's moment, and no other, needs the number that it reaches, from 1 up.")
    _check_conditions(clause, place, words)
    _word("span for once", clause.once, dict.fromkeys(("game", *words.spans) if clause.once else ("",)))
    if (clause.die or clause.per) and not may_be_counted(clause, words):
        raise InputError("Its amount can be neither rolled nor counted by something else.")
    if clause.per and not _check_fact(clause.per, place, words).each:
        raise InputError(f"An amount cannot be counted by {clause.per}.")
    if clause.every != 1 and not clause.per:
        raise InputError(f"It says every {clause.every}, but not of what. Add per.")
    if clause.amount not in (allowed := amounts(clause, words)):
        raise InputError(f"Its amount must be from {allowed[0]} to {allowed[-1]}, not {clause.amount}.")


def rivals(clauses: Sequence[Clause]) -> Iterator[tuple[Clause, Clause]]:
    """Pairs, in order, that modify one number, where the second applies whenever the first does."""
    for one, other in combinations([clause for clause in clauses if clause.on and clause.number], 2):
        certain = other.chance == 100 and not other.once
        if one.number == other.number and certain and set(other.conditions) <= set(one.conditions):
            yield one, other


def both(one: Clause, other: Clause) -> str:
    return f"“{one.name}” and “{other.name}”" if one.name and other.name else "Two of its rules"


def check_together(clauses: Sequence[Clause], words: Vocabulary) -> None:
    for one, other in rivals(clauses):
        if one.change == other.change == "set" and set(one.conditions) == set(other.conditions):
            phrase = say(words.number[one.number].phrase, YOU)
            raise InputError(f"{both(one, other)} both say what {phrase} is. Switch one off, or add a condition.")
