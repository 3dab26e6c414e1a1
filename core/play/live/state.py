"""All that is stored of a live table. `store.VERSION` is the version of these models too."""

import uuid
from typing import Any

from pydantic import BaseModel, Field, ValidationError

from core.errors import InputError

HOST = 0  # the host's number among the members
BEST_RATING = 5


class Member(BaseModel):
    """Somebody who has joined. Their browser has the token, and only its hash is kept here."""

    number: int
    key: str
    name: str
    serial: int = 0  # of their last request, so that one sent again after a restart is known


class Rating(BaseModel):
    name: str
    fun: int | None = None
    line: str = ""


class Poll(BaseModel):
    """What would you play? It lasts until the position changes."""

    votes: dict[int, int] = {}  # a move, by member
    shown: bool = False


class Sitting(BaseModel):
    """One game at the table."""

    id: str = Field(default_factory=lambda: uuid.uuid4().hex)
    record: dict[str, Any] = {}  # as in a record file
    began: float | None = None  # until then people are taking their seats, and nobody sees a card
    ended: float | None = None
    prepared: bool = False  # its deal is known, or bots finished it, so it is no playtest
    peeked: bool = False  # hidden cards have been shown to the host or the watchers
    ratings: dict[int, Rating] = {}  # by member


class TableState(BaseModel):
    game: str
    members: list[Member]
    sitting: Sitting = Field(default_factory=Sitting)
    earlier: list[Sitting] = []
    line: str = ""  # the shared match's id, and its position
    position: int = 0
    bots: list[str] = []  # for every seat; a record leaves out those that would stand in for people
    seats: dict[int, int] = {}  # the member in each. A person's seat that has none is free
    host_view: int | None = None  # None is the host's own seat, or else the public cards
    watchers_view: int | None = None  # None is whatever the host sees
    paused: bool = False  # the bots wait for the host
    poll: Poll | None = None
    announcements: list[str] = []
    latest: str = ""  # announcement, until the position changes
    closed: bool = False


def read_state(stored: str) -> TableState:
    try:
        return TableState.model_validate_json(stored)
    except ValidationError as error:
        raise InputError("This table was damaged on the server's disk. The host can open a new one.") from error
