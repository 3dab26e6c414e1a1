"""Random house rules and cards, from any game's vocabulary."""

import random
from contextlib import suppress

from core.engine.clauses import sense
from core.engine.clauses.clause import MAX_CARD_CLAUSES, MAX_CLAUSES, MAX_COPIES, Card, Clause, Condition
from core.engine.clauses.house import HouseParams
from core.errors import InputError


def _extreme(dice, options):
    return dice.choice([options[0], options[-1], options[min(1, len(options) - 1)], dice.choice(options)])


def _condition(dice, fact, tests):
    test = dice.choice(tests)
    if fact.numeric:
        return Condition(fact=fact.key, test=test, value=dice.randint(max(1, fact.low), max(1, min(fact.high, 4))))
    return Condition(fact=fact.key, test=test, among=dice.sample(fact.choices, len(fact.choices) // 2))


def random_clause(dice, words, name=""):
    """Nearly always one that makes sense."""
    if dice.random() < 0.4:
        place = dice.choice(words.numbers)
        fields = {"number": place.key, "change": dice.choice(place.changes)}
    else:
        place = dice.choice([trigger for trigger in words.triggers if words.effects_at(trigger)])
        effect = dice.choice(list(words.effects_at(place).values()))
        fields = {"when": place.key, "effect": effect.key, "whom": dice.choice(words.whom_at(place, effect) or [""])}
        fields["reaches"] = 0 if place.counter is None else dice.randint(1, 4)
    bare, facts = Clause(**fields), list(words.facts_at(place).values())
    lucky, counted = sense.may_be_lucky(bare, words), sense.may_be_counted(bare, words)
    asked = [dice.choice(facts) for _ in range(dice.choice([0, 0, 1, 2])) if facts]
    fields["conditions"] = [_condition(dice, fact, words.tests_at(place, fact)) for fact in asked]
    fields["once"] = dice.choice(["", "", "", "game", *words.spans])
    fields["chance"] = dice.choice([100, 100, 50]) if lucky else 100
    fields["die"] = lucky and counted and dice.random() < 0.2
    if counted and dice.random() < 0.2 and (countable := [fact.key for fact in facts if fact.each]):
        fields |= {"per": dice.choice(countable), "every": dice.randint(1, 3)}
    return Clause(name=name, amount=_extreme(dice, sense.amounts(Clause(**fields), words)), **fields)


def with_random_clauses(design, seed):
    """The design with up to a full list of house rules, and a changed deck. What it refuses is left out."""
    if not isinstance(design.params, HouseParams) or not design.params.vocabulary().numbers:
        return design
    dice = random.Random(seed)
    if design.params.vocabulary().counters_offer and dice.random() < 0.5:
        design = design.changed({"counters": [{"name": "Doom"}, {"name": "Luck", "of": "player"}]})
    words = design.params.vocabulary()
    for number in range(dice.choice([1, 3, 5, MAX_CLAUSES])):
        with suppress(InputError):
            design = design.changed({"clauses": (*design.params.clauses, random_clause(dice, words, f"Rule {number}"))})
    for number in range(dice.choice([0, 2, 10]) if words.card else 0):
        clauses = [random_clause(dice, words) for _ in range(dice.randint(0, MAX_CARD_CLAUSES))]
        card = Card(name=f"card <{number}>", copies=dice.randint(0, MAX_COPIES), clauses=clauses)
        with suppress(InputError):
            design = design.changed({"cards": (card, *(each for each in design.params.cards if dice.random() < 0.9))})
    return design
