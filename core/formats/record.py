"""A game record: all that it takes to replay one game. It replays moves, never bots."""

import json
from dataclasses import dataclass, field, replace
from typing import Annotated, Any, Literal, NamedTuple, Self

from pydantic import Field

from core.engine.chance import MAX_SCRIPT
from core.engine.contract.bots import choose_bot
from core.engine.contract.design import Design
from core.engine.contract.game import Game
from core.engine.contract.params import StoredValue
from core.engine.contract.state import MAX_SEATS
from core.engine.playing.match import Match
from core.errors import InputError
from core.formats.kinds import Kind, refuse_other_kinds
from core.formats.names import MAX_NAME as MAX_NAME
from core.formats.names import shown_names
from core.formats.reading import Stored, decode, read_json, validated
from core.formats.versions import checked_version, stored_rules, stored_text
from core.limits import MAX_SEED

VERSION = 3
PERSON = "person"
MAX_LINE, MAX_MOVES = 500, 50_000


class Stint(NamedTuple):
    """Who had a seat before it changed hands. They made those of its moves that are among the first `until`."""

    seat: int
    until: int
    name: str
    person: bool


@dataclass(frozen=True)
class GameRecord:
    design: Design  # a person's seat holds the bot that would stand in
    people: frozenset[int] = frozenset()
    seed: int = 0
    index: int = 0
    script: tuple[int, ...] = ()
    moves: tuple[int, ...] = ()
    names: tuple[str, ...] = ()  # blank or missing for the usual name
    openings: dict[int, str] = field(default_factory=dict)
    lines: dict[int, str] = field(default_factory=dict)  # by turn
    lesson: bool = False
    stints: tuple[Stint, ...] = ()  # oldest first. `people` and `names` say who has the seats now
    stand_ins: frozenset[int] = frozenset()  # the moves, counted from 1, that a bot was asked to make for a person
    playtest: str = ""  # names the one playtest that all endings of this game share
    rules_version: int = 0  # of the rules under which its moves were made, if they have been corrected since

    def __post_init__(self) -> None:
        """A game that starts afresh is played by today's rules."""
        if self.rules_version and not self.moves:
            object.__setattr__(self, "rules_version", 0)

    @classmethod
    def of(cls, match: Match) -> Self:
        deal = match.seed, match.index, match.script
        return cls(match.design, frozenset(), *deal, tuple(match.moves), rules_version=match.rules_version)

    @property
    def player_names(self) -> list[str]:
        return list(shown_names(self.names, self.design.params.seats))

    def name_given(self, seat: int) -> str:
        return self.names[seat] if seat < len(self.names) else ""

    def stint_at(self, seat: int, move: int) -> Stint:
        """Who had a seat at a move, counted from 1."""
        now = Stint(seat, MAX_MOVES, self.name_given(seat), seat in self.people)
        return next((each for each in self.stints if each.seat == seat and move <= each.until), now)

    def names_at(self, move: int, mover: int) -> list[str]:
        """The names by which that move is told."""
        seats = self.design.params.seats
        names = list(shown_names(tuple(self.stint_at(seat, move).name for seat in range(seats)), seats))
        if move in self.stand_ins:
            names[mover] += "'s bot"
        return names

    def match(self, moves: int | None = None) -> Match:
        """The game after this many of its moves, by default all."""
        return Match(self.design, self.seed, self.index, self.script, self.rules_version).replay(self.moves[:moves])

    def without_story(self) -> Self:
        return replace(self, openings={}, lines={})


_Text = Annotated[str, Field(max_length=MAX_LINE)]
_Name = Annotated[str, Field(max_length=MAX_NAME)]
_Move = Annotated[int, Field(ge=0, le=MAX_MOVES)]
_Number = Annotated[str, Field(pattern=r"^[0-9]{1,4}$")]


class _StoredStint(Stored):
    seat: int = Field(ge=0, lt=MAX_SEATS)
    until: _Move
    name: _Name
    person: bool


class _StoredRecord(Stored):
    format: Literal["playbench-record"]
    version: int
    game: str
    rules_version: int
    text: str = ""
    params: dict[str, StoredValue]
    seats: list[str] = Field(max_length=MAX_SEATS)
    seed: int = Field(ge=0, le=MAX_SEED)
    index: int = Field(ge=0, le=MAX_SEED)
    moves: list[int] = Field(max_length=MAX_MOVES)
    script: list[Annotated[int, Field(ge=0, le=255)]] = Field([], max_length=MAX_SCRIPT)
    names: list[_Name] = Field([], max_length=MAX_SEATS)
    openings: dict[_Number, _Text] = Field(default_factory=dict)
    lines: dict[_Number, _Text] = Field(default_factory=dict)
    lesson: bool = False
    stints: list[_StoredStint] = Field([], max_length=MAX_MOVES)
    stand_ins: list[_Move] = Field([], max_length=MAX_MOVES)
    playtest: str = Field("", pattern=r"^[0-9a-f]{0,32}$")


def bots_in_full(design: Design) -> list[str]:
    return [choose_bot(design.game.bots, bot).spelled(in_full=True) for bot in design.bots]


def record_to_json(record: GameRecord) -> dict[str, Any]:
    game = record.design.game
    optional = {
        "script": list(record.script),
        "names": any(record.names) and list(record.names),
        "openings": {str(number): text for number, text in record.openings.items()},
        "lines": {str(turn): text for turn, text in record.lines.items()},
        "lesson": record.lesson,
        "stints": [stint._asdict() for stint in record.stints],
        "stand_ins": sorted(record.stand_ins),
        "playtest": record.playtest,
    }
    return {
        "format": "playbench-record",
        "version": VERSION,
        "game": game.name,
        "rules_version": record.rules_version or game.rules_version,
        **stored_text(game),
        "params": record.design.params.values,
        "seats": [PERSON if seat in record.people else bot for seat, bot in enumerate(bots_in_full(record.design))],
        "seed": record.seed,
        "index": record.index,
        "moves": list(record.moves),
        **{key: value for key, value in optional.items() if value},
    }


def _check_format(found: dict[str, Any]) -> None:
    if found.get("format") != "playbench-record":
        raise InputError("This is not a Playbench game record.")
    checked_version("record version", found.get("version"), VERSION)


def record_from_json(found: dict[str, Any], game: Game) -> GameRecord:
    """Every move is checked against the rules."""
    _check_format(found)
    rules, stored = stored_rules(found, "record", game), validated(_StoredRecord, found, "record")
    game = rules.game
    design = Design.seating(game, rules.params(stored.params))
    if len(stored.seats) != design.params.seats:
        raise InputError(f"The record names {len(stored.seats)} seats, and its settings have {design.params.seats}.")
    people = frozenset(seat for seat, who in enumerate(stored.seats) if who.strip().lower() == PERSON)
    record = GameRecord(
        design.seated(design.default_bot if seat in people else who for seat, who in enumerate(stored.seats)),
        people,
        stored.seed,
        stored.index,
        tuple(stored.script),
        rules.moves(stored.moves),
        tuple(stored.names),
        {int(number): text for number, text in stored.openings.items()},
        {int(turn): text for turn, text in stored.lines.items()},
        stored.lesson,
        tuple(Stint(**dict(stint)) for stint in stored.stints if stint.seat < design.params.seats),
        frozenset(stored.stand_ins),
        stored.playtest,
        rules.played_under,
    )
    record.match()
    return record


def write_record(record: GameRecord) -> str:
    fields = (f'  "{key}": {json.dumps(value, ensure_ascii=False)}' for key, value in record_to_json(record).items())
    return "{\n" + ",\n".join(fields) + "\n}\n"


def read_record(data: bytes, game: Game) -> GameRecord:
    refuse_other_kinds(data, Kind.RECORD)
    return record_from_json(read_json(decode(data), "record"), game)
