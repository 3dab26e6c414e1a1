"""Worrywart's settings."""

from typing import Annotated, Literal, Self, get_args

from pydantic import BeforeValidator, Field, model_validator

from core.engine.clauses.house import HouseParams
from core.engine.contract.params import Params, setting
from core.engine.contract.parts import Part, one_line
from core.errors import InputError
from core.words import listed

DECK, ENDING, MODEL = "The deck", "The last card", "The story model (a what-if)"
MAX_PROMPT = 120

Rank = Literal["ace", "2", "3", "4", "5", "6", "7", "8", "9", "10", "jack", "queen", "king"]
Role = Literal["anybody", "protagonist", "villain"]
RANK_NAMES: tuple[Rank, ...] = get_args(Rank)
_LOWERED = BeforeValidator(lambda value: str(value).strip().lower())


class Prompt(Part):
    """What the narrator must work in when a card of this rank is flipped. One for their role beats anybody's."""

    rank: Annotated[Rank, _LOWERED]
    role: Annotated[Role, _LOWERED] = "anybody"
    text: Annotated[str, Field(min_length=1, max_length=MAX_PROMPT), BeforeValidator(one_line)]

    @property
    def occasion(self) -> str:
        return (
            self.rank.title()
            + {"anybody": "", "protagonist": " of Hearts", "villain": " of a Villain's suit"}[self.role]
        )


class WorrywartParams(HouseParams):
    prompts: tuple[Prompt, ...] = ()
    # fmt: off
    turns: int = setting(
        30, "Turns in a sitting", "The length of a simulated sitting. A game at the table has no fixed length.",
        rule="W6", group=DECK, low=1, high=520, key=True)
    protagonist_cards: int = setting(
        13, "Protagonist's cards", "Hearts in the deck.", rule="W3", group=DECK, low=1, high=26, key=True)
    villain_cards: int = setting(
        13, "Each Villain's cards", "Cards in each Villain's suit.", rule="W3", group=DECK, low=1, high=13)
    villains: int = setting(
        3, "Villains", "The post has three. Any beyond that get invented suits.", rule="W8", group=DECK, low=1, high=6)
    mercy: int = setting(
        0, "Mercy", "After this many Villain turns in a row, the Protagonist goes next. 0 means no mercy.",
        rule="W9", group=DECK, low=0, high=12, mild=8, role="house", key=True)
    ending_rank: Literal["none", Rank] = setting(
        "none", "The card that ends the story", "Its narrator tells the last line, and no more cards are flipped.",
        rule="W6", group=ENDING, role="house", component=True)
    ending_suit: Literal["hearts", "a_villain", "any"] = setting(
        "hearts", "Its suit", "Whether the last line goes to the Protagonist, to a Villain, or to anybody.",
        rule="W6", group=ENDING, role="house", component=True)
    ending_from: int = setting(
        1, "From turn", "Before this turn, the card is one like any other.",
        rule="W6", group=ENDING, low=1, high=100, role="house", component=True)
    merge_chance: float = setting(
        0.25, "Chance to tie two Worries", "A guess: how often the Protagonist ties two open threads into one.",
        rule="W5", group=MODEL, low=0.0, high=1.0, step=0.05, role="model")
    settle_chance: float = setting(
        0.5, "Chance to settle one", "A guess: how often the Protagonist, having tied none, settles a thread.",
        rule="W5", group=MODEL, low=0.0, high=1.0, step=0.05, role="model")
    reopen_chance: float = setting(
        0.2, "Chance to reopen one", "A guess: how often a Villain reopens a settled thread.",
        rule="W7", group=MODEL, low=0.0, high=1.0, step=0.05, role="model")
    # fmt: on

    def for_seats(self, count: int) -> dict[str, int]:
        return {"villains": count - 1}

    @property
    def seats(self) -> int:
        return self.villains + 1

    @model_validator(mode="after")
    def _one_prompt_each(self) -> Self:
        occasions = [prompt.occasion for prompt in self.prompts]
        if twice := next((each for n, each in enumerate(occasions) if each in occasions[:n]), ""):
            raise InputError(f"There are two prompts for the {twice}. Keep one.")
        return self

    def prompt_for(self, suit: int, rank: int) -> str:
        texts = {
            prompt.role: prompt.text for prompt in self.prompts if prompt.rank == RANK_NAMES[rank % len(RANK_NAMES)]
        }
        return texts.get("villain" if suit else "protagonist") or texts.get("anybody", "")

    @property
    def ending(self) -> Prompt | None:
        """The cards that end the story, named as a prompt's are."""
        if self.ending_rank == "none":
            return None
        roles: dict[str, Role] = {"hearts": "protagonist", "a_villain": "villain", "any": "anybody"}
        return Prompt(rank=self.ending_rank, role=roles[self.ending_suit], text="This is the last line of the story.")

    def warnings(self) -> list[str]:
        ranks = {"protagonist": self.protagonist_cards, "villain": self.villain_cards}
        ranks["anybody"] = max(ranks.values())
        uses = [(prompt, "its prompt is never read") for prompt in self.prompts]
        uses += [(self.ending, "it never ends the story")] if self.ending else []
        missing = [(card, loss) for card, loss in uses if RANK_NAMES.index(card.rank) >= ranks[card.role]]
        return [*super().warnings(), *(f"The deck has no {card.occasion}, so {loss}." for card, loss in missing[-3:])]

    def list_changes(self, other: Params) -> list[str]:
        assert isinstance(other, WorrywartParams)
        now, before = ({prompt.occasion: prompt.text for prompt in side.prompts} for side in (self, other))
        changed = {
            "A new prompt": [card for card, text in now.items() if before.get(card) != text],
            "No prompt": [card for card in before if card not in now],
        }
        return [
            *super().list_changes(other),
            *(f"{how} for the {listed(cards)}" for how, cards in changed.items() if cards),
        ]
