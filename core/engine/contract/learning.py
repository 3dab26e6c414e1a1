"""What a game gives the `learner` bot: numbers that describe a decision, and cheap bots to take advice from.

The game supplies one more compiled function:

    observe(rules, state, moves, sight)     describe the actor's decision, from nothing but what the actor may see

`moves` holds the legal moves, and `sight.options` has a place for each, in the same order. The sight arrives zeroed,
with each option's kind set to its move's verb. Numbers may be on any scale, since the learner standardises them.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated, Any

from core.engine.contract.state import MAX_MOVES
from core.engine.machine.records import Record

MAX_FACTS, MAX_TRAITS, MAX_KINDS = 96, 16, 48
MAX_STAGES, MAX_ADVISERS, MAX_VOTERS = 8, 16, 3


class Prospect(Record):
    """A legal move. Moves of one kind share their weights, and each target of a kind has one weight of its own."""

    kind: int  # below MAX_KINDS
    traits: Annotated[list[float], MAX_TRAITS]  # such as the value of the card that it plays


class Sight(Record):
    stage: int  # below MAX_STAGES. A seat follows one adviser throughout a stage
    facts: Annotated[list[float], MAX_FACTS]  # of the position, such as the actor's lead
    options: Annotated[list[Prospect], MAX_MOVES]


@dataclass(frozen=True)
class Learning:
    observe: Callable[..., None]
    sizes: Callable[[Any], tuple[int, int]]  # params -> how many facts and traits `observe` fills in
    point_worth: float = 0.0  # what a point is worth beside a win; negative if the lowest score wins
    advisers: tuple[str, ...] = ()  # cheap bots, which carry plans of many moves. The first takes over in a stall
    voters: tuple[str, ...] = ()  # cheap bots whose choices are always heard
    practice: float = 1.0  # scales the length of a fit. Choose it so that one takes a second or two
    slowness: Callable[[Any], float] = lambda params: 1.0  # of its moves, by which a fit is shortened. Use no clock
    unpredictable: bool = False  # players bluff or choose at once, so one who always did the same would be read

    def __post_init__(self) -> None:
        if len(self.advisers) > MAX_ADVISERS or len(self.voters) > MAX_VOTERS:
            raise TypeError(f"A learner has at most {MAX_ADVISERS} advisers and {MAX_VOTERS} voters")
