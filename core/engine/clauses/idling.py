"""Why a sound rule does nothing, where that can be told without playing. Such a rule is kept, with a warning."""

from collections.abc import Iterator, Mapping, Sequence

from core.engine.clauses import sense
from core.engine.clauses.clause import RANKINGS, Clause, Condition
from core.engine.clauses.counters import keys_of
from core.engine.clauses.english import THEY, YOU, condition_words, say
from core.engine.clauses.vocabulary import ABSENT, Number, Trigger, Vocabulary


def doubts_together(clauses: Sequence[Clause], words: Vocabulary) -> Iterator[str]:
    for one, other in sense.rivals(clauses):
        phrase, both = say(words.number[one.number].phrase, YOU), sense.both(one, other)
        alike = one.model_copy(update={"name": other.name, "change": other.change}) == other and not one.die
        if other.change == "set":
            yield f"{both} both change {phrase}. Rules apply in order, so the second overrules the first."
        elif alike and {one.change, other.change} == {"more", "less"}:
            yield f"{both} pull {phrase} opposite ways by the same amount."


def lacking_in_any_game(words: Vocabulary, clauses: Sequence[Clause]) -> dict[str, str]:
    """See `HouseParams.lacking`. The clauses are all that are in play."""
    lacking: dict[str, str] = {}
    if words.seats == 1:
        lacking |= dict.fromkeys(("leading", "trailing"), "there is only one player")
    for counter in words.counters:
        fact, moment, up, *down = keys_of(counter)
        if not any(clause.effect == up for clause in clauses):
            lacking |= dict.fromkeys((fact, moment, *down), f"no rule makes the {counter.name} counter go up")
    return lacking


def _never_holds(
    condition: Condition, clause: Clause, place: Number | Trigger, words: Vocabulary, lacking: Mapping[str, str]
) -> str:
    fact, ranking = words.fact[condition.fact], condition.test in RANKINGS
    said, settled = condition_words(condition, fact, THEY), words.settled_at(place).get(fact.key)
    if settled is not None and (ranking or settled == ABSENT or not sense.passes(condition, fact, settled)):
        return f"{sense.where(place)}, it is never true that {said}"
    if fact.key in lacking and (ranking or not sense.passes(condition, fact, 0)):
        return lacking[fact.key]
    if ranking:
        expected = words.seats > 1 and condition.value <= words.seats
    else:
        expected = sense.possible(clause.conditions, fact, range(fact.low, fact.high + 1))
    return "" if expected else f"under these settings it is not to be expected that {said}"


def _reasons(clause: Clause, words: Vocabulary, lacking: Mapping[str, str]) -> Iterator[str]:
    place = sense.place_of(clause, words)
    if not clause.chance:
        yield "its chance is 0"
    if clause.amount == {"times": 1, "divided": 1, "set": None}.get(clause.change, 0):
        yield f"its amount is {clause.amount}"
    if isinstance(place, Trigger):
        yield words.futility(place, words.effect[clause.effect], clause.whom)
    yield from (lacking.get(key, "") for key in (place.key, clause.effect))
    if words.seats == 1 and clause.whom not in ("self", "everyone"):
        yield "there is only one player"
    yield from (_never_holds(condition, clause, place, words, lacking) for condition in clause.conditions)
    if clause.per and clause.change != "set":
        yield lacking.get(clause.per, "")
        if clause.per not in words.counts_at(place, clause):
            yield f"{sense.where(place)}, what its amount is counted by is always 0"


def why_idle(clause: Clause, words: Vocabulary, lacking: Mapping[str, str]) -> str:
    return next(filter(None, _reasons(clause, words, lacking)), "")
