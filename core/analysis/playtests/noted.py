"""What people note down about one real game."""

from collections.abc import Collection
from datetime import date
from typing import Annotated

import numpy as np
from pydantic import BaseModel, ConfigDict, Field

from core.engine.contract.game import DIED, SCORES, Game
from core.engine.contract.state import MAX_SEATS
from core.engine.playing.match import Match
from core.errors import InputError
from core.words import counted, listed

MAX_PLAYTESTS, MAX_FIGURE, MAX_MINUTES, MAX_FUN, MAX_NOTES, MAX_DATE = 500, 9999, 1440, 5, 2000, 30
_Values = Annotated[
    tuple[Annotated[int, Field(ge=-MAX_FIGURE, le=MAX_FIGURE)] | None, ...], Field(max_length=MAX_SEATS)
]


class Playtest(BaseModel):
    """Any part may be left out. This is also how a playtest is stored, so a field keeps its name and meaning."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    #: By the name of each of the game's observables: one value, or one for each player. None was not noted.
    figures: dict[str, _Values] = Field(default_factory=dict, max_length=20)
    in_seat_order: bool = True
    bots: tuple[int, ...] = Field(default=(), max_length=MAX_SEATS)  # the seats that bots played
    date: str = Field(default="", max_length=MAX_DATE)  # as it was written
    minutes: int | None = Field(default=None, ge=1, le=MAX_MINUTES)
    fun: int | None = Field(default=None, ge=1, le=MAX_FUN)
    notes: str = Field(default="", max_length=MAX_NOTES)

    def values(self, name: str) -> list[int]:
        """Those that were noted."""
        return [value for value in self.figures.get(name, ()) if value is not None]

    def scores_in_words(self) -> str:
        """Such as "9, 4, 0 (died), 6"."""
        died = {seat for seat, dead in enumerate(self.figures.get(DIED, ())) if dead}
        return ", ".join(
            f"{'?' if score is None else score}{' (died)' if seat in died else ''}"
            for seat, score in enumerate(self.figures.get(SCORES.name, ()))
        )

    def in_words(self, game: Game) -> str:
        """All but the date and the notes."""
        parts = [f"Scores {self.scores_in_words()}"] if self.values(SCORES.name) else []
        parts += ["Nobody died"] if set(self.values(DIED)) == {0} else []
        for each in game.observables:
            parts += [f"{each.label} {value}" for value in self.values(each.name) if not each.per_player]
        parts += [counted(self.minutes, "minute")] if self.minutes else []
        parts += [f"Fun {self.fun} of {MAX_FUN}"] if self.fun else []
        parts += [f"A bot in seat {listed(seat + 1 for seat in self.bots)}"] if self.bots else []
        return " · ".join(parts) or "No figures"


def playtest_of(match: Match, people: Collection[int]) -> Playtest:
    """A game that was finished in the app. One that has no scores, such as a stall, has no figures."""
    result, params = match.result_record(), match.design.params
    games = np.array([result]).view(np.recarray)
    rows = {each.name: each.read(games, params) for each in match.game.observables}
    for over in {each.over for each in match.game.observables if each.over}:
        try:
            params.changed({over: int(games[over][0])})
            rows[over] = games[over][:, None]
        except InputError:  # no simulated game is as short, or as long
            rows = {each.name: rows[each.name] for each in match.game.observables if not each.over}
    return Playtest(
        figures={name: tuple(map(int, found[0])) for name, found in rows.items() if len(found)},
        bots=tuple(seat for seat in range(params.seats) if seat not in people),
        date=date.today().isoformat(),
    )
