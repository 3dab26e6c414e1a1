"""The words from which a game lets designers make rules.

Each word's id is a member of one of the game's IntEnums. Compiled rules know the word by that number, and stored
designs by its name in lower case, so a released word keeps its name.

In a phrase, `{who}` is a player and `{their}` is theirs. `escape[s]` and `[are|is]` agree with that player, and
`<a stone|{n}>` with the amount. A unit is a singular noun, or `worry|worries`. What a number or trigger `offers`, such
as "card", a fact or effect may `need`.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import IntEnum
from functools import cached_property
from typing import NamedTuple, TypeVar

from core.engine.clauses.clause import RANKINGS, Clause, Counter

W = TypeVar("W", bound="Word")
OTHER = "other"  # offered by a trigger that involves a second player
RACE = "race"  # offered by every trigger that a player does not choose
ABSENT = -1  # the value of a fact about what does not exist. No condition on it holds
DELIVER = -1  # in place of an effect: all have acted, so what they handed over now arrives
ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh")
PLACES = "Places and seats"  # a topic


class Change(IntEnum):
    MORE = 0
    LESS = 1
    SET = 2
    TIMES = 3
    DIVIDED = 4


class Whom(IntEnum):
    SELF = 0
    OTHER = 1
    NEXT = 2
    PREVIOUS = 3
    OTHERS = 4
    EVERYONE = 5
    LEADER = 6
    LAST = 7


class Shared(IntEnum):
    """Facts that every game has."""

    SEAT = 100
    LEADING = 101
    TRAILING = 102
    PLACE = 103  # in the game, and one more for each span
    COUNTER = 110  # and one more for each further counter


class Count(IntEnum):
    """The effects on a counter."""

    UP = 100
    DOWN = 101
    RESET = 102


@dataclass(frozen=True, eq=False)
class Word:
    id: int
    phrase: str
    topic: str = field(default="", kw_only=True)  # its group in a menu
    note: str = field(default="", kw_only=True)  # what the editor adds, where the phrase leaves something open
    stored_as: str = field(default="", kw_only=True)  # if that is not its id's name
    counter: int | None = field(default=None, kw_only=True)  # the designer's counter that it is about

    @property
    def key(self) -> str:
        return self.stored_as or getattr(self.id, "name", "").lower()


def topic(name: str, *words: W) -> tuple[W, ...]:
    return tuple(replace(word, topic=name) for word in words)


@dataclass(frozen=True, eq=False)
class Number(Word):
    """Something that a rule can modify: "the cost of a slope step". No rule takes it past `low` or `high`."""

    unit: str = ""
    low: int = 0
    high: int = 20
    offers: tuple[str, ...] = ()
    personal: bool = True  # False if it is the whole table's, and is asked for with the seat NOBODY
    rolled: bool = False  # nobody needs to know it beforehand, so it may depend on a chance or a die
    private: bool = False  # it starts from a hidden card's value, so only its player is told how a rule changed it
    changes: tuple[str, ...] = tuple(change.name.lower() for change in Change)
    usual: int = 0  # the least that it is without rules; a sentence mentions `low` only if it could bite
    top: int = 0  # the most that it is without rules, if that is more; likewise for `high`
    setting: str = ""  # the label of the setting that gives its usual value, if one does
    plain: str = ""  # as a player would say it: "a rift costs {who} {n}", where {n} may be "1 AP less"
    narrowed: Mapping[str, str] = field(default_factory=dict)  # by a fact, plain words that take in its being {x}
    says: Mapping[str, str] = field(default_factory=dict)  # by change, words for the whole of it


@dataclass(frozen=True, eq=False)
class Trigger(Word):
    """A moment at which a rule can act: "{who} escape[s]". With no player in its phrase, it is the whole table's."""

    offers: tuple[str, ...] = ()
    other: str = "the other player"  # what to call them, if it offers OTHER
    chosen: bool = False  # a player brings it about with a move that does nothing else
    on_a_card: str = ""  # in place of "when you ...": "as a special action"
    final: bool = False  # the game is over, so effects reach those who are out of it

    @property
    def personal(self) -> bool:
        return _names_a_player(self.phrase)


@dataclass(frozen=True, eq=False)
class Fact(Word):
    """Something that a rule can ask. It is one of three kinds:

    yes or no   Fact(id, "{who} [are|is] tired", opposite="{who} [are|is] not tired")
    a choice    Fact(id, "the card is {x}", choices=("a Heart", "a Spade"))
    a number    Fact(id, "{who} hold[s] {x}", unit="stone", high=20, each="{n} that {who} hold[s]")
    """

    opposite: str = ""
    choices: tuple[str, ...] = ()  # designs store these words; the compiled fact gives the place of one
    unit: str = ""
    low: int = 0
    high: int = 50  # the most that it is worth asking for
    each: str = ""  # to follow "for every", if an amount may be counted by it
    needs: str = ""
    gap: str = ""  # what a menu shows in place of the choice, where two facts have one phrase
    ranked: bool = False  # a rule can ask who has the most or the fewest
    secret: bool = False  # it reads a player's hidden cards

    @property
    def is_a_race(self) -> bool:
        return self.needs == RACE

    @property
    def numeric(self) -> bool:
        return not (self.opposite or self.choices)

    @property
    def personal(self) -> bool:
        return _names_a_player(self.phrase)

    @property
    def tests(self) -> tuple[str, ...]:
        return ("at_least", "at_most", "is", "multiple_of") if self.numeric else ("is", "is_not")


@dataclass(frozen=True, eq=False)
class Effect(Word):
    """Something that a rule can do: "{who} gain[s] {n}", "{who} pass[es] {n} to {whom}" or "the lava moves {n}"."""

    unit: str = ""
    most: int = 20  # at one firing
    needs: str = ""
    active_only: bool = False  # it passes over players who are not active, and its sentence says so
    in_any_order: bool = False  # it cannot matter which of several players gets it first
    hands_over: bool = False  # it moves something between players, and the game's `effect` takes DELIVER

    @property
    def personal(self) -> bool:
        return _names_a_player(self.phrase)

    @property
    def between_two(self) -> bool:
        return "{whom}" in self.phrase

    @property
    def counted(self) -> bool:
        return "{n}" in self.phrase


def _names_a_player(phrase: str) -> bool:
    return "{who}" in phrase or "{their}" in phrase


def _is_unchosen(place: Number | Trigger) -> bool:
    return isinstance(place, Trigger) and not place.chosen


class Futile(NamedTuple):
    """Effects that can change nothing at some moments. Each of the first three is names with spaces between."""

    moments: str
    effects: str
    whom: str  # or "" for anybody
    why: str


@dataclass(frozen=True, eq=False)
class Vocabulary:
    """An empty one leaves designers their own words, which are not simulated."""

    numbers: tuple[Number, ...] = ()
    triggers: tuple[Trigger, ...] = ()
    facts: tuple[Fact, ...] = ()
    effects: tuple[Effect, ...] = ()
    seats: int = 1
    standing: int = 0  # the fact that says who leads, such as a player's points
    standing_note: str = ""  # for the editor, if that fact is not simply the score so far
    active: tuple[IntEnum, str] | None = None  # "the next player" skips those without this fact: (id, "still awake")
    spans: tuple[str, ...] = ()  # up to three, beside the game, in which a rule may work once; `renew` takes the place
    card: str = ""  # what a card of the game's editable deck is called, if it has one
    out: IntEnum | None = None  # nobody is ranked against a player of whom this fact is true
    counters: tuple[Counter, ...] = ()  # `with_counters` adds these, and their words
    counter_facts: tuple[Fact, ...] = ()  # apart from `facts`, which the game itself answers
    counters_offer: tuple[str, ...] = ()  # what the moment of a counter's reaching a number offers
    # The editor leaves out what follows. A stored rule that has it is kept, and is said to be idle.
    settled: Mapping[str, Mapping[str, int]] = field(default_factory=dict)  # by numbers and moments: facts, as always
    futile: tuple[Futile, ...] = ()

    @cached_property
    def number(self) -> dict[str, Number]:
        return {word.key: word for word in self.numbers}

    @cached_property
    def trigger(self) -> dict[str, Trigger]:
        return {word.key: word for word in self.triggers}

    @cached_property
    def effect(self) -> dict[str, Effect]:
        return {word.key: word for word in self.effects}

    @cached_property
    def fact(self) -> dict[str, Fact]:
        shared = topic(
            PLACES,
            *(
                Fact(id, f"{{who}} [are|is] {where}", f"{{who}} [are|is] not {where}", note=self.standing_note)
                for id, where in ((Shared.LEADING, "in the lead"), (Shared.TRAILING, "in last place"))
            ),
            *(self._race(place, span) for place, span in enumerate(("", *self.spans)) if span != "turn"),
            Fact(Shared.SEAT, "{their} seat number is {x}", low=1, high=self.seats),
        )
        return {word.key: word for word in (*self.facts, *self.counter_facts, *shared)}

    def _race(self, place: int, span: str) -> Fact:
        return Fact(
            Shared.PLACE + place,
            "{who} [are|is] {x} to do so" + (f" this {span}" if span else ""),
            choices=ORDINALS,
            high=self.seats - 1,
            needs=RACE,
            stored_as=f"place_this_{span}" if span else "place",
            note="A player takes a place the first time that they meet the rest of the rule. Ties share a place.",
        )

    def facts_at(self, place: Number | Trigger) -> dict[str, Fact]:
        """What can be asked there. At a trigger of the whole table, a player's facts are asked of each in turn."""
        has_a_player = place.personal or isinstance(place, Trigger)
        offers = ("", *place.offers, RACE) if _is_unchosen(place) else ("", *place.offers)
        return {
            key: fact for key, fact in self.fact.items() if fact.needs in offers and (has_a_player or not fact.personal)
        }

    def tests_at(self, place: Number | Trigger, fact: Fact) -> tuple[str, ...]:
        """Players show their hidden cards to be ranked at a moment, but not to learn a cost or an option."""
        return (*fact.tests, *RANKINGS) if fact.ranked and (_is_unchosen(place) or not fact.secret) else fact.tests

    def settled_at(self, place: Number | Trigger) -> dict[str, int]:
        """The facts that are always the same there, with their values."""
        found = (facts for places, facts in self.settled.items() if place.key in places.split())
        return {key: value for facts in found for key, value in facts.items()}

    def open_questions(self, place: Number | Trigger) -> dict[str, Fact]:
        settled = self.settled_at(place)
        return {key: fact for key, fact in self.facts_at(place).items() if key not in settled}

    def counts_at(self, place: Number | Trigger, clause: Clause) -> dict[str, Fact]:
        """What the clause's amount can usefully be counted by. It is counted for whoever gets the effect."""
        own, settled = clause.whom == "self" or self.effect[clause.effect].between_two, self.settled_at(place)
        return {
            key: fact
            for key, fact in self.facts_at(place).items()
            if fact.each and (settled.get(key, 1) > 0 or (fact.personal and not own))
        }

    def futility(self, trigger: Trigger, effect: Effect, whom: str) -> str:
        """Why the effect can change nothing there, if it cannot."""
        for each in self.futile:
            if trigger.key in each.moments.split() and effect.key in each.effects.split():  # noqa: SIM102
                if not each.whom or whom in each.whom.split():
                    return each.why
        return ""

    def useful_whom(self, trigger: Trigger, effect: Effect) -> list[str]:
        return [whom for whom in self.whom_at(trigger, effect) if not self.futility(trigger, effect, whom)]

    def useful_effects(self, trigger: Trigger) -> dict[str, Effect]:
        return {key: effect for key, effect in self.effects_at(trigger).items() if self.useful_whom(trigger, effect)}

    def effects_at(self, trigger: Trigger) -> dict[str, Effect]:
        return {key: effect for key, effect in self.effect.items() if effect.needs in ("", *trigger.offers)}

    def whom_at(self, trigger: Trigger, effect: Effect) -> list[str]:
        """Whom the effect can touch. The first is the usual one."""
        if not effect.personal or not (trigger.personal or effect.between_two):
            return ["self"]
        left_out = {Whom.SELF, Whom.EVERYONE} if effect.between_two else set()
        left_out |= set() if OTHER in trigger.offers else {Whom.OTHER}
        return [whom.name.lower() for whom in Whom if whom not in left_out]
