"""Stressor's settings."""

from collections.abc import Iterator, Mapping
from math import floor
from typing import Annotated, Any, Literal, Self

from pydantic import ValidationInfo, field_validator, model_validator

from core.engine.clauses.clause import Clause
from core.engine.clauses.counters import with_counters
from core.engine.clauses.house import HouseParams
from core.engine.clauses.sense import passes
from core.engine.clauses.vocabulary import Number, Vocabulary
from core.engine.contract.params import Dial, Setting, setting
from core.errors import InputError
from core.games.stressor.rules import cards as notation
from core.games.stressor.rules.cards import ACE, DECK_SIZE, JACK, JOKER, KING, rank_of, suit_of
from core.games.stressor.rules.english import vocabulary
from core.games.stressor.rules.vocabulary import Num

MAX_PLAYERS, MAX_NIGHTS, MAX_TURNS = 6, 14, 6
TABLE, SLEEP, CARDS, READINGS, HOUSE = "The table", "Falling asleep", "Card values", "Other readings", "House rules"


class StressorParams(HouseParams):
    # fmt: off
    multiplier: float = setting(
        2.0, "Limit multiplier", "Worries may add up to this many times the focus, rounded down.",
        rule="S6", group=SLEEP, low=0.5, high=5.0, step=0.25, key=True)
    starting_hand: Annotated[
        int, Number(Num.STARTING_HAND, "the starting hand", "card", high=8, rolled=True)
    ] = setting(
        2, "Starting hand", "Cards in hand when a night begins. A bigger hand also means more cards to play.",
        rule="S2", group=SLEEP, low=1, high=5, key=True)
    carry_over: Annotated[
        int, Number(Num.CARDS_KEPT, "the most that a sleepless player may keep", "card", high=5, rolled=True)
    ] = setting(
        1, "Cards carried over", "The most cards that a sleepless player may keep for the next night.",
        rule="S11", group=SLEEP, low=0, high=2)
    players: int = setting(
        4, "Players", "The post is for 2 to 6. Playing alone was a commenter's idea.",
        rule="S1", group=TABLE, low=1, high=MAX_PLAYERS)
    nights: int = setting(7, "Nights", "Nights in a game.", rule="S2", group=TABLE, low=1, high=MAX_NIGHTS)
    turns: int = setting(
        4, "Turns a night", "Chances to fall asleep between 10 pm and 6 am.",
        rule="S2", group=TABLE, low=1, high=MAX_TURNS)
    good_suits: int = setting(
        1, "Good suits", "Suits that are good thoughts: Hearts, then Diamonds, then Clubs.",
        rule="S1", group=CARDS, low=1, high=3)
    ace_value: int = setting(1, "Ace value", "What an Ace counts.", rule="S1", group=CARDS, low=1, high=15)
    face_value: int = setting(
        10, "Face card value", "What a Jack, Queen or King counts.", rule="S1", group=CARDS, low=1, high=15)
    deck: str = setting(
        notation.STANDARD, "The deck",
        f"Up to {notation.MAX_COPIES} copies of a card, and {notation.MAX_ADDED} added in all, Jokers included.",
        rule="S1", group=CARDS, form=notation.DECK_FORM, component=True)
    hour_points: str = setting(
        notation.USUAL, "Points for each hour",
        "What falling asleep scores on each turn. The last number stands for any later turns.",
        rule="S9", group=CARDS, form=notation.POINTS_FORM, component=True)
    focus_counts: bool = setting(
        False, "The focus counts as a card played",
        "The post can be read either way. On, each attempt is one card shorter, which makes sleep much easier.",
        rule="S5", group=READINGS, role="reading", key=True)
    bust_ends_attempt: bool = setting(
        False, "Passing the limit ends the attempt", "Off, a player over the limit may go on dumping worries.",
        rule="S7", group=READINGS, role="reading")
    rotate_first_player: bool = setting(
        False, "The first player rotates", "On, each night starts one seat further on.",
        rule="S13", group=READINGS, role="reading")
    tired_bonus: int = setting(
        0, "Tired bonus", "Added to the limit on the night after a sleepless one.",
        rule="S6", group=HOUSE, low=0, high=10, role="house")
    turn_draw: Annotated[
        int, Number(Num.CARDS_DEALT, "the number of cards dealt on a turn (keep one)", high=5, rolled=True)
    ] = setting(
        1, "Cards dealt each turn", "With more than one, the player keeps one and discards the others.",
        rule="S3", group=HOUSE, low=1, high=3, role="house")
    market: int = setting(
        0, "Face-up market", "Cards that lie face up. A player may take one in place of the deal.",
        rule="S14", group=HOUSE, low=0, high=5, role="house")
    take_discards: Literal["no", "last_focus", "any"] = setting(
        "no", "Take from the discards", "In place of the deal: the focus of the last attempt, or any card.",
        rule="S15", group=HOUSE, role="house")
    # fmt: on

    def vocabulary(self) -> Vocabulary:
        top = max(self.ace_value, self.face_value, 10)
        words = vocabulary(self.setting_numbers, self.players, self.turns, self.nights, top, self.limit_for(top))
        return with_counters(words, self.counters)

    def lacking(self) -> dict[str, str]:
        lacking, effects = super().lacking(), {clause.effect for clause in self.in_play}
        if "gain_tokens" not in effects:
            lacking |= dict.fromkeys(("tokens", "lose_tokens"), "no rule gives anybody a token")
        if self.nights == 1:
            lacking |= dict.fromkeys(("cards_kept", "tired", "end_game"), "the game has only one night")
        return lacking

    @property
    def copies(self) -> tuple[int, ...]:
        """In the deck, of each face."""
        return notation.read_deck(self.deck)

    @property
    def faces(self) -> Mapping[int, int]:
        """Of each card in the deck, by its number."""
        return notation.numbered(self.deck)

    def is_good(self, card: int) -> bool:
        """Hearts and any Jokers are good thoughts, and the rest are worries (S1)."""
        return suit_of(self.faces[card]) < self.good_suits or self.faces[card] == JOKER

    def value_of(self, card: int) -> int:
        """Aces, face cards and Jokers have set values, and the rest count their number (S1)."""
        rank = rank_of(self.faces[card])
        return self.ace_value if rank == ACE else self.face_value if rank >= JACK else rank + 1

    def touched_by(self, word: str) -> list[int]:
        """The cards that house rules on this number or moment could apply to, going by their ranks and suits."""
        clauses = [clause for clause in self.clauses if clause.simulated and word in (clause.number, clause.when)]
        return [card for card in self.faces if any(all(self._tests(clause, card)) for clause in clauses)]

    def powers_of(self, card: int) -> list[Clause]:
        """The house rules that single this card out."""
        return [clause for clause in self.clauses if clause.on and (tests := self._tests(clause, card)) and all(tests)]

    def _tests(self, clause: Clause, card: int) -> list[bool]:
        """Whether the card meets each of the clause's conditions on its rank or suit."""
        facts, rank = self.vocabulary().fact, rank_of(self.faces[card])
        traits = {"rank": rank, "suit": suit_of(self.faces[card]), "face_card": JACK <= rank <= KING}
        return [passes(each, facts[each.fact], traits[each.fact]) for each in clause.conditions if each.fact in traits]

    def limit_for(self, value: int) -> int:
        """The limit is a multiple of the focus, rounded down (S6)."""
        return floor(self.multiplier * value)

    @property
    def _usual_points(self) -> list[int]:
        """Sleep on the last turn scores 1, and each earlier turn scores 1 more (S9)."""
        return list(range(self.turns, 0, -1))

    @property
    def points_by_turn(self) -> list[int]:
        points = notation.read_points(self.hour_points) or self._usual_points
        return [points[min(turn, len(points) - 1)] for turn in range(self.turns)]

    @property
    def plays_by_turn(self) -> list[int]:
        """The cards to play after the focus. The hand grows by one each turn (S3, S5)."""
        return [self.starting_hand + turn - self.focus_counts for turn in range(1, self.turns + 1)]

    def dials(self) -> Iterator[Dial]:
        for place, points in enumerate(self.points_by_turn):
            name, label = f"hour_points.{place + 1}", f"Points for sleep on turn {place + 1}"
            yield Dial(Setting(name, points, label, "", "S9", CARDS, 0, notation.MAX_POINTS), ("hour_points", place))
        yield from super().dials()

    def _turned(self, changes: Mapping[str, Any]) -> dict[str, Any]:
        """Setting one hour's points writes out those of all the hours, unless that leaves the usual points."""
        written_out = self.model_copy(update={"hour_points": notation.write_points(self.points_by_turn)})
        turned = HouseParams._turned(written_out, changes)
        if turned.get("hour_points") == notation.write_points(self._usual_points):
            turned["hour_points"] = notation.USUAL
        return turned

    @field_validator("deck", "hour_points", mode="before")
    @classmethod
    def _in_one_spelling(cls, value: Any, field: ValidationInfo) -> str:
        text = ",".join(map(str, value)) if isinstance(value, list | tuple) else str(value)
        if field.field_name == "deck":
            return notation.write_deck(dict(enumerate(notation.read_deck(text))))
        if len(points := notation.read_points(text)) > MAX_TURNS:
            raise InputError(f"hour_points can have {MAX_TURNS} numbers, one for each turn, and has {len(points)}.")
        return notation.write_points(points)

    @model_validator(mode="after")
    def _fits_the_deck(self) -> Self:
        if self.carry_over > self.starting_hand:
            raise InputError(
                f"carry_over ({self.carry_over}) cannot be more than starting_hand ({self.starting_hand})."
            )
        hand, size = self.starting_hand + self.turns, len(self.faces)
        if self._cards_needed > max(size, DECK_SIZE):
            raise InputError(
                f"The hands and the table could need {self._cards_needed} cards, and the deck has {size}. "
                "Lower players, starting_hand or turns."
            )
        if self.players * hand > size:
            raise InputError(
                f"The hands alone could need {self.players * hand} cards, and the deck has {size}. "
                "Put cards back, or lower players, starting_hand or turns."
            )
        return self

    @property
    def _cards_needed(self) -> int:
        """For full hands and one whole attempt."""
        return (self.players + 1) * (self.starting_hand + self.turns) + 1

    def warnings(self) -> list[str]:
        found = super().warnings()
        if self._cards_needed + self.market > len(self.faces):
            found.append("Late at night there may be no card left to draw. Whoever should draw one then goes without.")
        if not any(map(self.is_good, self.faces)):
            found.append("The deck has no good thought, so nobody has a focus to try to sleep with.")
        return found
