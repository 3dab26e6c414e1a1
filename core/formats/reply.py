"""What a player says of a game, in the link that they send back to its designer."""

from pydantic import Field

from core.analysis.playtests.noted import MAX_FUN, MAX_MINUTES
from core.formats.names import MAX_NAME
from core.formats.reading import Stored

MAX_NOTE = 1000


class Reply(Stored):
    date: str = Field(pattern=r"^[0-9]{4}-[0-9]{2}-[0-9]{2}$")  # by the player's clock
    name: str = Field("", max_length=MAX_NAME)
    fun: int | None = Field(None, ge=1, le=MAX_FUN)
    note: str = Field("", max_length=MAX_NOTE)
    minutes: int | None = Field(None, ge=1, le=MAX_MINUTES)
