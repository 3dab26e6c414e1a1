"""The words from which a game lets designers make rules.

Each word's id is a member of one of the game's IntEnums. Compiled rules know the word by that number, and stored
designs by its name in lower case, so a released word keeps its name.

In a phrase, `{who}` is a player and `{their}` is theirs. `escape[s]` and `[are|is]` agree with that player, and
`<a stone|{n}>` with the amount. A unit is a singular noun, or `worry|worries`. What a number or trigger `offers`, such
as "card", a fact or effect may `need`.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import IntEnum
from functools import cached_property

OTHER = "other"  # offered by a trigger that involves a second player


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


@dataclass(frozen=True)
class Word:
    id: IntEnum
    phrase: str

    @property
    def key(self) -> str:
        return self.id.name.lower()


@dataclass(frozen=True)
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
    plain: str = ""  # as a player would say it: "a rift costs {who} {n}", where {n} may be "1 AP less"
    narrowed: Mapping[str, str] = field(default_factory=dict)  # by a fact, plain words that take in its being {x}
    says: Mapping[str, str] = field(default_factory=dict)  # by change, words for the whole of it


@dataclass(frozen=True)
class Trigger(Word):
    """A moment at which a rule can act: "{who} escape[s]". With no player in its phrase, it is the whole table's."""

    offers: tuple[str, ...] = ()
    other: str = "the other player"  # what to call them, if it offers OTHER
    chosen: bool = False  # a player brings it about with a move that does nothing else
    on_a_card: str = ""  # in place of "when you ...": "as a special action"

    @property
    def personal(self) -> bool:
        return _names_a_player(self.phrase)


@dataclass(frozen=True)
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

    @property
    def numeric(self) -> bool:
        return not (self.opposite or self.choices)

    @property
    def personal(self) -> bool:
        return _names_a_player(self.phrase)

    @property
    def tests(self) -> tuple[str, ...]:
        return ("at_least", "at_most", "is", "multiple_of") if self.numeric else ("is", "is_not")


@dataclass(frozen=True)
class Effect(Word):
    """Something that a rule can do: "{who} gain[s] {n}", "{who} pass[es] {n} to {whom}" or "the lava moves {n}"."""

    unit: str = ""
    most: int = 20  # at one firing
    needs: str = ""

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


@dataclass(frozen=True)
class Vocabulary:
    """An empty one leaves designers their own words, which are not simulated."""

    numbers: tuple[Number, ...] = ()
    triggers: tuple[Trigger, ...] = ()
    facts: tuple[Fact, ...] = ()
    effects: tuple[Effect, ...] = ()
    seats: int = 1
    standing: int = 0  # the fact that says who leads, such as a player's points
    active: tuple[IntEnum, str] | None = None  # "the next player" skips those without this fact: (id, "still awake")
    spans: tuple[str, ...] = ()  # up to three, beside the game, in which a rule may work once; `renew` takes the place
    card: str = ""  # what a card of the game's editable deck is called, if it has one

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
        shared = (
            Fact(Shared.LEADING, "{who} [are|is] in the lead", opposite="{who} [are|is] not in the lead"),
            Fact(Shared.TRAILING, "{who} [are|is] in last place", opposite="{who} [are|is] not in last place"),
            Fact(Shared.SEAT, "{their} seat number is {x}", low=1, high=self.seats),
        )
        return {word.key: word for word in (*self.facts, *shared)}

    def facts_at(self, place: Number | Trigger) -> dict[str, Fact]:
        """What can be asked there. At a trigger of the whole table, a player's facts are asked of each in turn."""
        has_a_player = place.personal or isinstance(place, Trigger)
        return {
            key: fact
            for key, fact in self.fact.items()
            if fact.needs in ("", *place.offers) and (has_a_player or not fact.personal)
        }

    def effects_at(self, trigger: Trigger) -> dict[str, Effect]:
        return {key: effect for key, effect in self.effect.items() if effect.needs in ("", *trigger.offers)}

    def whom_at(self, trigger: Trigger, effect: Effect) -> list[str]:
        """Whom the effect can touch. The first is the usual one."""
        if not effect.personal or not (trigger.personal or effect.between_two):
            return ["self"]
        left_out = {Whom.SELF, Whom.EVERYONE} if effect.between_two else set()
        left_out |= set() if OTHER in trigger.offers else {Whom.OTHER}
        return [whom.name.lower() for whom in Whom if whom not in left_out]
