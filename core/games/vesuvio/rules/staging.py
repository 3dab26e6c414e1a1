"""A position that a teacher sets up by hand, to start from in place of base camp and the draft."""

from collections import Counter
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field

from core.engine.clauses.clause import MAX_CARDS, Name
from core.engine.contract.parts import Part
from core.errors import InputError, quoted
from core.games.vesuvio.rules.board import mountain, stone_kinds
from core.games.vesuvio.rules.notation import MAX_PLAYERS, MAX_SQUARES, MAX_STONES, MAX_WORTH, TIERS
from core.games.vesuvio.rules.settings import VesuvioSettings
from core.games.vesuvio.rules.state import BASE_CAMP

MAX_TOTAL, MAX_ROUND, MAX_DEBT = 999, 200, 50


def _as_label(square: Any) -> Any:
    return str(square).strip().upper() if isinstance(square, int | str) else square


class Stone(Part):
    tier: Literal["green", "orange", "red"]
    worth: int = Field(ge=0, le=MAX_WORTH)


class Start(Part):
    square: Annotated[str, Field(max_length=3), BeforeValidator(_as_label)] = "0"  # its label
    stones: tuple[Stone, ...] = Field(default=(), max_length=MAX_STONES)
    cards: tuple[Name, ...] = Field(default=(), max_length=MAX_CARDS)
    debt: int = Field(default=0, ge=0, le=MAX_DEBT)


class Position(Part):
    """The start of one player's turn. Seats that are not listed are in base camp, with nothing."""

    total: int = Field(default=0, ge=0, le=MAX_TOTAL)
    lava: int = Field(default=0, ge=0, le=MAX_SQUARES)  # how far it has advanced
    round: int = Field(default=1, ge=1, le=MAX_ROUND)
    to_move: int = Field(default=1, ge=1, le=MAX_PLAYERS)
    players: tuple[Start, ...] = Field(default=(), max_length=MAX_PLAYERS)

    @property
    def always_written(self) -> tuple[str, ...]:
        return ("total",)

    def hands(self, params: VesuvioSettings) -> list[list[int]]:
        """Each listed player's stones, by number."""
        free, hands = dict(stone_kinds(params)), []
        for start in self.players:
            hands.append(hand := list[int]())
            for wanted in start.stones:
                alike = [n for n, face in free.items() if (TIERS[face.tier], face.worth) == (wanted.tier, wanted.worth)]
                if not alike:
                    raise InputError(f"the {wanted.tier} stack has too few stones worth {wanted.worth}.")
                hand.append(alike[0])
                del free[alike[0]]
        return hands

    def check(self, params: VesuvioSettings) -> None:
        if max(len(self.players), self.to_move) > params.players:
            raise InputError(
                f"it needs {max(len(self.players), self.to_move)} players, and there are {params.players}."
            )
        erupted = self.total > params.eruption_threshold
        if self.lava and not erupted:
            raise InputError(f"there can be no lava until the total is over {params.eruption_threshold}.")
        squares = [BASE_CAMP] * params.players
        for seat, start in enumerate(self.players):
            if start.square not in params.labels:
                raise InputError(f"this board has no square {quoted(start.square)}.")
            squares[seat] = params.labels.index(start.square)
            if mountain(params)[squares[seat]].depth <= self.lava:
                raise InputError(f"seat {seat + 1} is on square {start.square}, which the lava has taken.")
        if erupted and squares[self.to_move - 1] == BASE_CAMP:
            raise InputError(f"seat {self.to_move} is to move, but has escaped by being in base camp.")
        copies = {card.name: card.copies for card in params.cards}
        for name, held in Counter(name for start in self.players for name in start.cards).items():
            if held > copies.get(name, 0):
                raise InputError(f"the deck has {copies.get(name, 0)} of the card {quoted(name)}, not {held}.")
        self.hands(params)
