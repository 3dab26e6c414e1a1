"""A clause in English, for the editor, the rulebook, the log and the kit."""

import re
from typing import NamedTuple

from core.engine.clauses.clause import RANKINGS, Card, Clause, Condition
from core.engine.clauses.vocabulary import ORDINALS, Effect, Fact, Number, Trigger, Vocabulary
from core.words import listed

TESTS = {"is": "exactly", "at_least": "at least", "at_most": "at most", "multiple_of": "a multiple of"}
TESTS |= {"most": "ranked from the most", "fewest": "ranked from the fewest"}
CHANGES = {
    "more": "{n} more",
    "less": "{n} less",
    "set": "{n}",
    "times": "multiplied by {n}",
    "divided": "divided by {n}",
}


class Person(NamedTuple):
    who: str
    their: str
    singular: bool


YOU, THEY = Person("you", "your", False), Person("they", "their", False)


def somebody(name: str) -> Person:
    return Person(name, f"{name}'s", True)


def say(phrase: str, person: Person, **blanks: str) -> str:
    """A phrase about a person. The blanks are filled last, so that nothing in a name is read as a blank."""

    def agreeing(found: re.Match[str]) -> str:
        plural, _, singular = found[1].rpartition("|")
        return singular if person.singular else plural

    return re.sub(r"\[(.*?)\]", agreeing, phrase).format(who=person.who, their=person.their, **{"x": "…"} | blanks)


def _sized(phrase: str, one: bool) -> str:
    """Settle each <singular|plural>."""
    return re.sub(r"<(.*?)\|(.*?)>", lambda found: found[1 if one else 2], phrase)


def _deed(effect: Effect, doer: Person, **blanks: str) -> str:
    """An effect's phrase, with "the square of whoever is last" in place of "whoever is last's square"."""
    described = doer.who.startswith("whoever ") or " player " in doer.who
    owned = r"^\{their\} (.+ counter|\w+)"
    return say(re.sub(owned, r"the \1 of {who}", effect.phrase) if described else effect.phrase, doer, **blanks)


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def noun(unit: str, number: int) -> str:
    one, _, several = unit.partition("|")
    return one if number == 1 or not one or one.isupper() or one == "%" else several or f"{one}s"


def quantity(number: int, unit: str) -> str:
    return f"{number}%" if unit == "%" else f"{number} {noun(unit, number)}".rstrip()


def fact_words(fact: Fact, person: Person, denied: bool = False) -> str:
    """What a condition asks, with a gap for its number or choice."""
    gap = f"{'not ' if denied else ''}{fact.gap or '…'} {noun(fact.unit, 2)}".rstrip()
    return say(fact.opposite if denied and fact.opposite else fact.phrase, person, x=gap)


def effect_words(effect: Effect, person: Person) -> str:
    return say(effect.phrase, person, n=f"… {noun(effect.unit, 2)}".rstrip(), whom="somebody")


def _ranking(condition: Condition, unit: str) -> str:
    """Such as "the second most stones", or with no unit, "the highest"."""
    extreme = condition.test if unit else {"most": "highest", "fewest": "lowest"}[condition.test]
    place = f"{ORDINALS[condition.value - 1]} " if condition.value > 1 else ""
    return f"the {place}{extreme} {noun(unit, 2)}".rstrip()


def condition_words(condition: Condition, fact: Fact, person: Person) -> str:
    if fact.opposite:
        return say(fact.phrase if condition.test == "is" else fact.opposite, person)
    if condition.test in RANKINGS:
        return say(fact.phrase, person, x=_ranking(condition, fact.unit))
    if not fact.choices:
        if not condition.value and condition.test != "at_least" and re.search(r"(has\]|hold\[s\]) \{x\}", fact.phrase):
            return say(fact.phrase, person, x=f"no {noun(fact.unit, 0)}")
        return say(fact.phrase, person, x=f"{TESTS[condition.test]} {quantity(condition.value, fact.unit)}")
    chosen = listed(condition.among, "or" if condition.test == "is" else "nor")
    denial = "" if condition.test == "is" else "neither " if len(condition.among) > 1 else "not "
    return say(fact.phrase, person, x=denial + chosen)


def _if_active(trigger: Trigger, effect: Effect, words: Vocabulary) -> str:
    """Such as " in play", if the effect passes over those who are not."""
    return f" {words.active[1]}" if words.active and effect.active_only and not trigger.final else ""


def whom_words(whom: str, trigger: Trigger, effect: Effect, words: Vocabulary) -> str:
    """Anybody but the player whose moment it is."""
    active, reached = f" {words.active[1]}" if words.active else "", _if_active(trigger, effect, words)
    aside = f" (if{reached})" if reached else ""
    return {
        "other": trigger.other,
        "next": f"the next player{active} to the left",
        "previous": f"the next player{active} to the right",
        "others": f"every other player{reached}",
        "everyone": f"every player{reached}",
        "leader": f"whoever is in the lead{aside}",
        "last": f"whoever is in last place{aside}",
    }[whom]


def per_words(fact: Fact, every: int, person: Person) -> str:
    step = noun(fact.unit, 1) if every == 1 and fact.unit else quantity(every, fact.unit)
    return "for every " + say(fact.each, person, n=step)


def _amount(clause: Clause, unit: str) -> str:
    if not clause.die:
        return quantity(clause.amount, unit)
    return f"1 to {quantity(clause.amount, unit)} (roll a die)"


def _narrowing(clause: Clause, number: Number) -> Condition | None:
    """A condition that the number's own words can take in."""
    plain = clause.change in ("more", "less", "set")
    return next(
        (each for each in clause.conditions if plain and each.test == "is" and each.fact in number.narrowed), None
    )


def _meets_the_floor(clause: Clause, number: Number) -> bool:
    if not number.low or clause.change in number.says:
        return False
    lowered = clause.change == "less" and (bool(clause.per) or number.usual - clause.amount < number.low)
    return lowered or clause.change == "divided"


def _meets_the_ceiling(clause: Clause, number: Number, words: Vocabulary) -> bool:
    top = max(number.usual, number.top)
    amount = clause.amount * (words.fact[clause.per].high // clause.every if clause.per else 1)
    return {"more": top + amount, "times": top * amount, "set": amount}.get(clause.change, 0) > number.high


def _modifier(clause: Clause, number: Number, words: Vocabulary, held: bool) -> str:
    scaled, narrowing = clause.change in ("times", "divided"), _narrowing(clause, number)
    if clause.change in number.says:
        phrase = _sized(number.says[clause.change], clause.amount == 1)
    elif number.plain and not scaled:
        phrase = (number.narrowed[narrowing.fact] if narrowing else number.plain).replace("{n}", CHANGES[clause.change])
    else:
        phrase = f"{number.phrase} is {CHANGES[clause.change]}{' for {who}' if held else ''}"
    chosen = listed(narrowing.among, "or") if narrowing else ""
    text = say(phrase, YOU, n=_amount(clause, "" if scaled else number.unit), x=chosen)
    text += f" {per_words(words.fact[clause.per], clause.every, YOU)}" if clause.per else ""
    text += ", rounded down" if clause.change == "divided" else ""
    text += f", but never under {number.low}" if _meets_the_floor(clause, number) else ""
    return f"{text}, but never over {number.high}" if _meets_the_ceiling(clause, number, words) else text


def _effect(clause: Clause, trigger: Trigger, effect: Effect, words: Vocabulary, actor: Person) -> str:
    whom = "" if clause.whom == "self" else whom_words(clause.whom, trigger, effect, words)
    doer = somebody(whom) if whom and not effect.between_two else actor
    text = _deed(effect, doer, n=_amount(clause, effect.unit), whom=whom)
    if clause.per:
        fact = words.fact[clause.per]
        within = fact.high <= words.seats and clause.amount * fact.high <= effect.most  # such as a count of players
        text += f" {per_words(fact, clause.every, YOU if doer == YOU else THEY)}"
        text += "" if within else f", up to {effect.most}"
    return text


def concerns_a_player(clause: Clause, words: Vocabulary) -> bool:
    """Whether a triggered clause asks about a player or touches one."""
    return words.effect[clause.effect].personal or any(words.fact[key].personal for key in clause.asks)


def sentence(clause: Clause, words: Vocabulary, held: bool = False) -> str:
    """The rule as a rulebook would put it. One that is `held`, on a card, speaks to its holder."""
    if clause.text:
        return clause.text
    parts, person = [f"once a {clause.once}"] if held and clause.once else [], YOU
    conditions = list(clause.conditions)
    if clause.number:
        number = words.number[clause.number]
        personal, outcome = number.personal, _modifier(clause, number, words, held)
        conditions = [each for each in conditions if each != _narrowing(clause, number)]
    else:
        trigger, effect, person = words.trigger[clause.when], words.effect[clause.effect], YOU if held else THEY
        personal, actor = trigger.personal or concerns_a_player(clause, words), person
        moment = "when " + say(trigger.phrase, YOU if held else somebody("a player"), x=str(clause.reaches))
        parts.append(trigger.on_a_card if held and trigger.on_a_card else moment)
        if personal and not (trigger.personal or held):
            each_player = f"each player{_if_active(trigger, effect, words)}"
            if clause.conditions or clause.chance < 100 or not effect.personal:
                parts.append(f"for {each_player}")
            else:
                actor = somebody(each_player)
        outcome = _effect(clause, trigger, effect, words, actor)
    if conditions:
        conditions.sort(key=lambda each: words.fact[each.fact].is_a_race)  # "to do so" takes in the others
        parts.append("if " + listed(condition_words(each, words.fact[each.fact], person) for each in conditions))
    parts.append(f"there is a chance of {clause.chance}% that {outcome}" if clause.chance < 100 else outcome)
    whose = " for each player" if personal else ""
    once = f" This works once a {clause.once}{whose}." if clause.once and not held else ""
    return f"{capital(', '.join(parts))}.{once}"


def marked_sentence(clause: Clause, words: Vocabulary, held: bool = False) -> str:
    """The same, saying so if it is free text."""
    return f"Not simulated: {clause.text}" if clause.text else sentence(clause, words, held)


def card_text(card: Card, words: Vocabulary) -> str:
    sentences = [marked_sentence(clause, words, held=True) for clause in card.clauses if clause.on]
    return " ".join(sentences) or "This card does nothing."
