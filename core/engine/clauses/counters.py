"""The words that a designer's own counters add to a game's vocabulary."""

from dataclasses import replace
from functools import lru_cache
from typing import Any

from core.engine.clauses.clause import MAX_COUNTERS, Clause, Counter, key_of
from core.engine.clauses.records import MAX_WORDS
from core.engine.clauses.vocabulary import Count, Effect, Fact, Shared, Trigger, Vocabulary

TOPIC = "Your counters"
_STARTS = ("counter_is", "counter_reaches", *(f"counter_{way.name.lower()}" for way in Count))


def keys_of(counter: Counter) -> list[str]:
    """Of its fact, its moment and its effects."""
    return [f"{start}_{key_of(counter.name)}" for start in _STARTS]


@lru_cache(maxsize=64)
def with_counters(words: Vocabulary, counters: tuple[Counter, ...]) -> Vocabulary:
    if not counters:
        return words
    facts, triggers, effects = [], list(words.triggers), list(words.effects)
    for number, counter in enumerate(counters[:MAX_COUNTERS]):
        own = counter.of == "player"
        it = f"{'{their}' if own else 'the'} {counter.name} counter"
        names: list[dict[str, Any]] = [
            {"stored_as": key, "topic": TOPIC, "counter": number} for key in keys_of(counter)
        ]
        fact, moment, *ways = names
        facts.append(
            Fact(Shared.COUNTER + number, f"{it} is {{x}}", high=99, each=f"{{n}} on {it}", ranked=own, **fact)
        )
        triggers.append(Trigger(MAX_WORDS - 1 - number, f"{it} reaches {{x}}", words.counters_offer, **moment))
        phrases = (f"{it} goes up by {{n}}", f"{it} goes down by {{n}}", f"{it} goes back to 0")
        for way, phrase, name in zip(Count, phrases, ways, strict=True):
            effects.append(Effect(way, phrase, most=50, in_any_order=True, **name))
    return replace(
        words, counter_facts=tuple(facts), triggers=tuple(triggers), effects=tuple(effects), counters=counters
    )


def uses(clause: Clause, counter: Counter) -> bool:
    fact, moment, *effects = keys_of(counter)
    return fact in clause.asks or clause.when == moment or clause.effect in effects


def renamed(clause: Clause, old: Counter, new: Counter) -> Clause:
    """The same rule, about a counter that has a new name."""
    keys = dict(zip(keys_of(old), keys_of(new), strict=True))
    changes = {field: keys[key] for field in ("when", "effect", "per") if (key := getattr(clause, field)) in keys}
    conditions = (each.model_copy(update={"fact": keys.get(each.fact, each.fact)}) for each in clause.conditions)
    return clause.model_copy(update={**changes, "conditions": tuple(conditions)})
