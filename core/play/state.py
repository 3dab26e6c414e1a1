"""All that is stored of a table. `store.VERSION` is the version of these models too."""

import uuid
from typing import Any, NamedTuple

from pydantic import BaseModel, Field

from core.analysis.playtests.noted import MAX_MINUTES, Playtest
from core.engine.contract.game import ONLOOKER

HOST, A_BOT, NOBODY = 0, -1, -2  # who has a seat, beside the numbers of the guests


class Sitter(NamedTuple):
    who: int
    name: str = ""


class Member(BaseModel):
    """Somebody who has joined. Their browser has the token, and only its hash is kept here."""

    number: int
    key: str  # empty once they have left, while their seat waits for them
    name: str
    serial: int = 0  # of their last request, so that one sent again after a restart is known


class Rating(BaseModel):
    name: str
    fun: int | None = None
    line: str = ""


class Poll(BaseModel):
    """What would you play? It lasts until the position changes."""

    agreed: bool = True  # by whoever's cards it shows
    votes: dict[int, int] = {}  # a move, by member
    shown: bool = False


class Sitting(BaseModel):
    """One game at the table."""

    id: str = Field(default_factory=lambda: uuid.uuid4().hex)
    record: dict[str, Any] = {}  # as in a record file
    position: int | None = None  # where it was left; None is its last move
    viewer: int | None = None
    origin: str = ""  # where the game came from, in words
    began: float | None = None  # until then people are taking their seats, and nobody sees a card
    ended: float | None = None
    moved: float | None = None  # when the last move was made
    breaks: float = 0  # seconds of long pauses, which are not playing time
    touched: bool = True  # a person has done something in it, so it is worth keeping
    prepared: bool = False  # its deal is known to the host, so it is a playtest only if they ask
    peeked: bool = False  # hidden cards have been shown to the host or the watchers
    passed_round: bool = False  # several people have shared the host's device
    playtest: Playtest | None = None  # the figures of the ending that counts
    ratings: dict[int, Rating] = {}  # by member

    @property
    def minutes(self) -> int | None:
        """Of play, once the game has ended."""
        if not (self.began and self.ended):
            return None
        return min(max(1, round((self.ended - self.began - self.breaks) / 60)), MAX_MINUTES)


class TableState(BaseModel):
    game: str
    members: list[Member]
    live: bool = True  # guests have been invited
    sitting: Sitting = Field(default_factory=Sitting)
    earlier: list[Sitting] = []
    line: str = ""  # the shared match's id, and its position
    position: int = 0
    bots: list[str] = []  # for every seat; a record leaves out those that would stand in for people
    seats: dict[int, int] = {}  # the member in each. A person's seat that has none is free
    usual: list[Sitter] | None = None  # who sat where, while a lesson or another prepared game is on the table
    host_view: int | None = None  # None is the host's own seat, or else the public cards
    watchers_view: int | None = ONLOOKER  # None is whatever the host sees
    paused: bool = False  # the bots wait for the host
    poll: Poll | None = None
    announcements: list[str] = []
    latest: str = ""  # announcement, until the position changes
    closed: bool = False
