"""What each of the editor's menus offers for a clause: what can matter there, and whatever the clause has now.

No two options of a menu read alike, since a browser tells them apart by their words.
"""

from collections.abc import Iterable
from typing import NamedTuple

from core.engine.clauses import drafting, sense
from core.engine.clauses.clause import Clause, Condition
from core.engine.clauses.english import (
    THEY,
    YOU,
    Person,
    effect_words,
    fact_words,
    per_words,
    say,
    somebody,
    whom_words,
)
from core.engine.clauses.vocabulary import Vocabulary

NOT = " not"  # after a fact's key, in the menu of conditions


class Option(NamedTuple):
    label: str
    topic: str = ""


Menu = dict[str, Option]


def _by_topic(options: Iterable[tuple[str, Option]]) -> Menu:
    menu = dict(options)
    topics = list(dict.fromkeys(option.topic for option in menu.values()))
    return dict(sorted(menu.items(), key=lambda item: topics.index(item[1].topic)))


def _person(clause: Clause, held: bool) -> Person:
    return YOU if held or clause.number else THEY


def moments(words: Vocabulary, held: bool) -> Menu:
    player = YOU if held else somebody("a player")
    return _by_topic((key, Option(say(each.phrase, player), each.topic)) for key, each in words.trigger.items())


def numbers(words: Vocabulary, held: bool) -> Menu:
    offered = drafting.numbers_for(words, held).items()
    return _by_topic((key, Option(say(each.phrase, YOU), each.topic)) for key, each in offered)


def effects(clause: Clause, words: Vocabulary, held: bool) -> Menu:
    useful = words.useful_effects(words.trigger[clause.when])
    return _by_topic(
        (key, Option(effect_words(each, _person(clause, held)), each.topic))
        for key, each in words.effect.items()
        if key in useful or key == clause.effect
    )


def whom(clause: Clause, words: Vocabulary, held: bool) -> Menu:
    trigger, effect = words.trigger[clause.when], words.effect[clause.effect]
    own, useful = "you" if held else "that player", words.useful_whom(trigger, effect)
    return {
        key: Option(own if key == "self" else whom_words(key, trigger, effect, words))
        for key in words.whom_at(trigger, effect)
        if key in useful or key == clause.whom
    }


def option_of(condition: Condition) -> str:
    return condition.fact + NOT if condition.test == "is_not" else condition.fact


def conditions(clause: Clause, words: Vocabulary, held: bool, current: Condition) -> Menu:
    """A fact that is no number is there twice: as it is, and denied."""
    worth_asking = words.open_questions(sense.place_of(clause, words))
    return _by_topic(
        (key + NOT if denied else key, Option(fact_words(fact, _person(clause, held), denied), fact.topic))
        for key, fact in words.fact.items()
        if key in worth_asking or key == current.fact
        for denied in ((False,) if fact.numeric else (False, True))
    )


def counts(clause: Clause, words: Vocabulary, held: bool) -> Menu:
    countable = words.counts_at(sense.place_of(clause, words), clause)
    return {"": Option("just once")} | _by_topic(
        (key, Option(per_words(fact, 1, _person(clause, held)), fact.topic))
        for key, fact in words.fact.items()
        if key in countable or key == clause.per
    )
