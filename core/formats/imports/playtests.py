"""The results of real games: a row for each game, or a row for each player."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from core.analysis.playtests.noted import MAX_DATE, MAX_FIGURE, MAX_FUN, MAX_MINUTES, MAX_NOTES, MAX_PLAYTESTS, Playtest
from core.engine.contract.design import Design
from core.engine.contract.game import DIED, SCORES, Observable
from core.engine.contract.state import MAX_SEATS
from core.errors import InputError, quoted, settled_by
from core.formats.imports.playtest_columns import DEAD, playtest_roles, role_of, settle_columns
from core.formats.imports.reading import Importer, Note, Reading
from core.formats.imports.tables import Table, is_number
from core.formats.kinds import Kind
from core.formats.sheets import Row, write_csv
from core.words import counted, listed

_YES, _NO = re.compile(r"y|yes|true|x|1|1[.,]0+|✓|✔"), re.compile(r"|n|no|false|0|0[.,]0+|-")
_BLANK, _UNKNOWN = re.compile(r"|[-–—]"), re.compile(r"\?+|n/?a|unknown")
PlaytestReading = Reading[list[Playtest]]


@dataclass
class _Player:
    row: Row
    score: str
    name: str = ""
    seat: int | None = None  # from 1
    died: bool | None = None


@dataclass
class _Game:
    rows: list[Row] = field(default_factory=list)
    players: list[_Player] = field(default_factory=list)

    def said(self, role: str) -> list[Row]:
        return [row for row in self.rows if row.cells.get(role)]


def _died(row: Row, seat: str = "") -> bool | None:
    for role, means_dead in (("died", True), ("escaped", False)):
        if (text := row.cells.get(f"{role}{seat}")) is not None:
            if not (_YES.fullmatch(text.casefold()) or _NO.fullmatch(text.casefold())):
                raise row.error(f"{role}{seat} must be yes or no, not {quoted(text)}.")
            return bool(_YES.fullmatch(text.casefold())) == means_dead
    return None


def _split(text: str) -> list[str]:
    """Scores in one cell. A lone comma with no space after it may be a decimal one, and is left alone."""
    if _UNKNOWN.fullmatch(text.casefold()):
        return [text]
    return re.split(r"\s*[,;/]\s*|\s+" if text.count(",") > 1 else r",?\s+|\s*[;/]\s*", text)


def _players_in_columns(table: Table, row: Row) -> list[_Player]:
    columns = sorted(table.having("score"), key=lambda column: int(column.role.split()[1]))
    by_seat = all(re.search(r"\d", column.heading) or column.chosen for column in columns)
    players = []
    for column in columns:
        seat = column.role.removeprefix("score")
        name, score = row.cells.get(f"player{seat}"), row.cells[column.role]
        if score or name != "":  # with neither a name nor a score, the seat was empty
            players.append(_Player(row, score, name or "", int(seat) if by_seat else None, _died(row, seat)))
    return players


def _lists_scores(table: Table, rows: Sequence[Row]) -> bool:
    """Whether the one column of scores has all of a game's in each cell."""
    cells = [row.cells["score"] for row in rows]
    plural = table.having("score")[0].heading.casefold().endswith("scores") and not table.having("player")
    paired = [row for row in rows if re.fullmatch(r"\d+,\d+", row.cells["score"])]
    several = any(len(_split(text)) > 1 for text in cells)
    if paired and (plural or several):
        text = paired[0].cells["score"]
        raise paired[0].error(f"{quoted(text)} could be one score or two. Write {text.replace(',', ' ')} for two.")
    return several


def _check_number(games: int) -> None:
    if games > MAX_PLAYTESTS:
        raise InputError(f"That is more games than the limit of {MAX_PLAYTESTS}.")


def _grouped(rows: Sequence[Row]) -> list[_Game]:
    """A row for each player. A blank game or date continues the one above, as merged cells do.

    A player who comes up twice under the same game and date is in two games.
    """
    games: list[_Game] = []
    by_key: dict[tuple[str, str, int], list[_Game]] = {}
    number = day = ""
    block = 0  # where nothing names the games, blank rows part them
    for place, row in enumerate(rows):
        number, day = row.cells.get("game", "").casefold() or number, row.cells.get("date") or day
        block += not (number or day) and place > 0 and row.number > rows[place - 1].number + 1
        seat = row.whole("seat", 1, MAX_SEATS) if row.cells.get("seat") else None
        player = _Player(row, row.cells["score"], row.cells.get("player", "").casefold(), seat, _died(row))
        who = player.name or player.seat
        alike = by_key.setdefault((number, day, block), []) if number or day or who else []
        game = next((each for each in alike if not who or who not in [p.name or p.seat for p in each.players]), None)
        if game is None:
            alike.append(game := _Game())
            games.append(game)
            _check_number(len(alike))
        game.rows.append(row)
        game.players.append(player)
    return games


def _games_in(table: Table, rows: Sequence[Row]) -> list[_Game]:
    scores = table.having("score")
    if not scores or scores[0].role != "score":
        return [_Game([row], _players_in_columns(table, row)) for row in rows]
    if _lists_scores(table, rows):
        return [_Game([row], [_Player(row, part) for part in _split(row.cells["score"]) if part]) for row in rows]
    return _grouped(rows)


def _minutes(row: Row) -> int:
    text = row.cells["minutes"].casefold()
    if clock := re.fullmatch(r"(\d) ?[:h] ?(\d\d)(:00| ?m\w*)?", text):
        text = str(int(clock[1]) * 60 + int(clock[2]))
    return row.whole("minutes", 1, MAX_MINUTES, re.sub(r" ?m(ins?|inutes)?\.?$", "", text))


class PlaytestImporter(Importer[list[Playtest]]):
    kind = Kind.PLAYTESTS

    def __init__(self, design: Design) -> None:
        self.game, self.seats, self.roles = design.game, design.params.seats, playtest_roles(design)
        self.deaths = any(each.name == DIED for each in self.game.observables)

    def settle(self, table: Table, reading: PlaytestReading) -> None:
        settle_columns(table, reading, self.game, self.seats)

    def is_remark(self, row: Row) -> bool:
        return not row.cells.get("player") and not re.fullmatch(r"\w{0,7} ?\d+|\S+", row.cells.get("game", ""))

    def _of_this_game(self, rows: Sequence[Row], reading: PlaytestReading) -> list[Row]:
        kept, title = [], ""
        for row in rows:
            title = row.cells.get("title") or title
            if title and self.game.name not in title.casefold():
                reading.skip(row, f"a game of {quoted(title)}")
            else:
                kept.append(row)
        return kept

    def _seated(self, game: _Game, empty_seats: set[int]) -> list[_Player]:
        """Without the seats that nobody took, and in seat order if that is known."""
        players, present = game.players, self.seats
        if counts := game.said("players"):
            present = counts[0].whole("players", 1, 99)
        if len(players) > present or empty_seats:
            players = [
                each
                for each in players
                if each.score or each.name or (each.seat and each.seat <= present and each.seat not in empty_seats)
            ]
        if len(players) > self.seats:
            error = players[self.seats].row.error(
                f"that makes {len(players)} scores in one game, and the design has {counted(self.seats, 'player')}."
            )
            raise settled_by(str(error), f"If it was a game for {len(players)}, pass --set players={len(players)}.")
        return sorted(players, key=lambda each: each.seat or 0)

    def _score(self, player: _Player, blank: int | None) -> int | None:
        text = player.score.casefold()
        if self.deaths and DEAD.fullmatch(text):
            return 0
        if _BLANK.fullmatch(text):
            return 0 if player.died else blank if player.died is None else None
        if _UNKNOWN.fullmatch(text):
            return None
        try:
            return player.row.whole("score", -MAX_FIGURE, MAX_FIGURE, player.score)
        except InputError as error:
            advice = " Write 0 for a player who died." * (self.deaths and not is_number(text))
            raise InputError(f"{error}{advice}") from None

    def _figure(self, game: _Game, observable: Observable) -> tuple[int, ...]:
        role, values = role_of(observable), set()
        for row in game.said(role):
            text = row.cells[role].casefold()
            if not (_BLANK.fullmatch(text) or _UNKNOWN.fullmatch(text)):
                values.add(row.whole(role, 0, MAX_FIGURE))
            if len(values) > 1:
                raise row.error(f"this game already has a different {role}.")
        return tuple(values)

    def _playtest(self, game: _Game, blank: int | None, marked: bool) -> Playtest:
        figures: dict[str, tuple[int | None, ...]] = {}
        if any(player.score or player.died for player in game.players):
            figures[SCORES.name] = tuple(self._score(player, blank) for player in game.players)
            died = [marked if DEAD.fullmatch(p.score.casefold()) else p.died for p in game.players]
            if marked or any(each is not None for each in died):
                figures[DIED] = tuple(int(bool(each)) for each in died)
        for each in self.game.observables:
            if not each.per_player and (found := self._figure(game, each)):
                figures[each.name] = found
        if figures and SCORES.name not in figures and game.players and blank is not None:  # nobody escaped
            figures[SCORES.name] = (blank,) * len(game.players)
        more: dict[str, Any] = {}
        with suppress(InputError, IndexError):  # `_remark_on` says how many of these could not be read
            more["minutes"] = _minutes(game.said("minutes")[0])
        with suppress(InputError):
            if fun := [row.whole("fun", 1, MAX_FUN) for row in game.said("fun")]:
                more["fun"] = round(sum(fun) / len(fun))
        return Playtest(
            figures=figures,
            in_seat_order=[player.seat for player in game.players] == list(range(1, len(game.players) + 1)),
            date=next((row.cells["date"][:MAX_DATE] for row in game.said("date")), ""),
            notes=" ".join(dict.fromkeys(row.cells["notes"] for row in game.said("notes")))[:MAX_NOTES],
            **more,
        )

    def _remark_on(self, read: Sequence[tuple[_Game, Playtest]], blank: int | None, reading: PlaytestReading) -> None:
        players = [player for game, playtest in read if SCORES.name in playtest.figures for player in game.players]
        if blanks := sum(bool(_BLANK.fullmatch(each.score)) and each.died is None for each in players):
            reading.blanks = "skip" if blank is None else "zero"
            counts = f"{blanks} of {len(players)} scores are blank"
            reading.notes.append(
                Note(f"{counts}, and were left out as not noted.", "If they are zeros, pass --blanks zero.")
                if blank is None
                else Note(
                    f"{counts}, and were read as 0{', since the dead score 0' * self.deaths}.",
                    "If they were only not noted, pass --blanks skip.",
                )
            )
        sizes = [len(playtest.figures[SCORES.name]) for _, playtest in read if SCORES.name in playtest.figures]
        if short := [size for size in sizes if size < self.seats]:
            text = (
                f"In {counted(len(short), 'game')} there are scores for only {listed(sorted(set(short)), 'or')}, and "
                f"the design has {self.seats} players. They are compared with games for {self.seats}."
            )
            reading.notes.append(Note(text, f"If fewer played, pass --set players={short[0]}."))
        for role, form in (("minutes", "a number of minutes"), ("fun", f"a whole number from 1 to {MAX_FUN}")):
            if lost := sum(bool(game.said(role)) and getattr(playtest, role) is None for game, playtest in read):
                reading.notes.append(Note(f"In {counted(lost, 'game')}, {role} is not {form}, and was left out."))

    def build(self, rows: Sequence[tuple[Table, Row]], reading: PlaytestReading) -> list[Playtest]:
        games = []
        for table in reading.tables:
            games += _games_in(table, self._of_this_game([row for each, row in rows if each is table], reading))
        # A last column that is blank in game after game is a seat that nobody took.
        scored = [game for game in games if any(player.score for player in game.players)]
        last = max((each.seat or 0 for game in scored for each in game.players if each.score or each.name), default=0)
        empty_seats = set(range(last + 1, self.seats + 1)) if last and len(scored) >= 5 else set()
        for game in games:
            game.players = self._seated(game, empty_seats)
        marked = self.deaths and any(DEAD.fullmatch(each.score.casefold()) for game in games for each in game.players)
        blanks = reading.choices.blanks or ("zero" if self.deaths and not marked else "skip")
        blank = 0 if blanks == "zero" else None

        read = [(game, self._playtest(game, blank, marked)) for game in games]
        last_real = max((place for place, (_, playtest) in enumerate(read) if playtest.figures), default=0)
        for place, (game, playtest) in enumerate(read):
            if playtest.figures or playtest.minutes or playtest.fun:
                continue
            # Where a blank is a 0, a blank game before a real one is one in which nobody scored.
            if blank is not None and game.players and place < last_real:
                read[place] = game, playtest.model_copy(update={"figures": {SCORES.name: (0,) * len(game.players)}})
            else:
                reading.skipped |= {row.key: "no results are filled in" for row in game.rows}
        read = [(game, playtest) for game, playtest in read if playtest.figures or playtest.minutes or playtest.fun]
        if not read:
            raise InputError(f"The sheet has headings, but no results of {self.game.title} under them.")
        _check_number(len(read))
        self._remark_on(read, blank, reading)
        return [playtest for _, playtest in read]

    def summary(self, result: list[Playtest]) -> str:
        return counted(len(result), "game")

    def listing(self, result: list[Playtest]) -> list[dict[str, Any]]:
        return [
            {"Game": number, "Result": " · ".join(filter(None, (each.date, each.in_words(self.game))))}
            for number, each in enumerate(result, 1)
        ]


def playtest_rows(design: Design, playtests: Sequence[Playtest]) -> list[dict[str, Any]]:
    """Rows that are read back as the same games."""
    rows = []
    for number, playtest in enumerate(playtests, 1):
        row: dict[str, Any] = {"game": number, "date": playtest.date}
        for each in design.game.observables:
            values = (*playtest.figures.get(each.name, ()), *[""] * MAX_SEATS)
            seats = [f" {seat + 1}" for seat in range(design.params.seats)] if each.per_player else [""]
            row |= {role_of(each) + seat: "?" if v is None else v for seat, v in zip(seats, values, strict=False)}
        rows.append(row | {"minutes": playtest.minutes, "fun": playtest.fun, "notes": playtest.notes})
    return rows


def playtest_template(design: Design) -> bytes:
    return write_csv(playtest_rows(design, [Playtest()] * 5))
