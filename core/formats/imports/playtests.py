"""The results of real games: a row for each game, or a row for each player, or a column for each game."""

import re
from collections.abc import Callable, Sequence
from statistics import fmean
from typing import Any

from core.analysis.playtests import noted
from core.analysis.playtests.noted import MAX_FIGURE, MAX_FUN, Playtest
from core.engine.contract.design import Design
from core.engine.contract.game import DIED, SCORES
from core.engine.contract.state import MAX_SEATS
from core.errors import InputError, quoted, settled_by
from core.formats.imports.columns import Sheet, folded, is_number
from core.formats.imports.playtest_columns import DEAD, NOT_A_NAME, OF_A_GAME, playtest_roles, role_of, settle_columns
from core.formats.imports.playtest_games import BLANK, UNKNOWN, LoggedGame, Player, games_in, grouped
from core.formats.imports.questions import Choices, Question, ask_about_rows
from core.formats.imports.reading import Importer, Note, Reading
from core.formats.sheets import Row, write_csv
from core.words import counted, listed

PlaytestReading = Reading[list[Playtest]]


def _minutes(row: Row) -> int:
    text = folded(row.cells["minutes"])
    if clock := re.fullmatch(r"0?(\d) ?(?::|h|hrs?|hours?) ?(\d\d)(:00| ?m\w*)?", text):
        text = str(int(clock[1]) * 60 + int(clock[2]))
    elif hours := re.fullmatch(r"(\d([.,]\d+)?) ?(h|hrs?|hours?)", text):
        text = str(round(float(hours[1].replace(",", ".")) * 60))
    return row.whole("minutes", 1, noted.MAX_MINUTES, re.sub(r" ?m(ins?|inutes)?\.?$", "", text))


def _fun(row: Row) -> int:
    return row.whole("fun", 1, MAX_FUN, row.cells["fun"].removesuffix(f"/{MAX_FUN}"))


def _average(game: LoggedGame, role: str, read: Callable[[Row], int], reading: PlaytestReading) -> int | None:
    try:
        return round(fmean(map(read, game.said(role)))) if game.said(role) else None
    except InputError:
        reading.notes.append(Note(f"Where {role} is not a whole number on its scale, it was left out."))
        return None


class PlaytestImporter(Importer[list[Playtest]]):
    foreign_headings = "tier|stack", "value|worth|points?|vp|count|copies|qty|quantity"
    foreign = "This is a list of pieces, not of real games. It belongs under Rules.", "Pass it to playbench stacks."

    def __init__(self, design: Design) -> None:
        self.design, self.game, self.seats = design, design.game, design.params.seats
        self.roles = playtest_roles(design)
        self.figures = {role_of(each): each.name for each in self.game.observables if not each.per_player}
        self.results = [
            *self.figures,
            "minutes",
            "fun",
        ]  # the roles, besides scores, that show a game to have been played
        self.deaths = any(each.name == DIED for each in self.game.observables)

    def settle(self, sheet: Sheet, reading: PlaytestReading) -> None:
        settle_columns(sheet, reading, self.design)

    def is_remark(self, row: Row) -> bool:
        if player := folded(row.cells.get("player", "")):
            return bool(re.fullmatch(r"(game|play|match|session) ?#?\d+:?", player))
        return not re.fullmatch(r"\w{0,7} ?\d+|\S+", row.cells.get("game", ""))

    def _of_this_game(self, sheet: Sheet, rows: Sequence[Row], reading: PlaytestReading) -> list[Row]:
        kept, title = [], ""
        for row in rows:
            title = row.cells.get("title") or title
            if title and self.game.name not in folded(title):
                reading.skipped[row.key] = f"a game of {quoted(title)}"
            elif sheet.having(OF_A_GAME) and NOT_A_NAME.fullmatch(folded(row.cells.get("player", ""))):
                reading.skipped[row.key] = "not a player's scores"
            else:
                kept.append(row)
        return kept

    def _games(self, rows: Sequence[tuple[Sheet, list[Row]]], reading: PlaytestReading) -> list[LoggedGame]:
        games = [game for sheet, its in rows for game in games_in(sheet, self._of_this_game(sheet, its, reading))]
        if len(rows) > 1 and self.seats > 1 and all(len(game.rows) == len(game.players) == 1 for game in games):
            games = grouped([game.players[0] for game in games])  # each sheet is one player's
        alone = [game.rows[0] for game in games if len(game.rows) == len(game.players) == 1 and game.players[0].score]
        if (rows[1:] and self.seats > 1) or any(len(game.rows) > 2 for game in games):
            strays = [row for row in alone if row.key not in reading.choices.rows]
            ask_about_rows(strays, "it is the only score of its game, so its game or date may be mistyped.")
        while games and not (any(map(games[-1].said, self.results)) or any(p.score for p in games[-1].players)):
            reading.skipped |= {row.key: "no results are filled in" for row in games.pop().rows}
        if len(games) > noted.MAX_PLAYTESTS:
            raise InputError(f"That is more games than the limit of {noted.MAX_PLAYTESTS}.")
        # A last column that is blank in game after game is a seat that nobody took.
        last = max((each.seat or 0 for game in games for each in game.players if each.score or each.name), default=0)
        for game in games:
            self._seat(game, min(last, self.seats) if last and len(games) >= 5 else self.seats)
        return games

    def _seat(self, game: LoggedGame, present: int) -> None:
        """Without the seats that nobody took, and in seat order if that is known."""
        present = next((row.whole("players", 1, 99) for row in game.said("players")), present)
        if len(game.players) > present:  # in a column for each game, every name has a cell, whoever played
            played = [p for p in game.players if not BLANK.fullmatch(p.score) or (p.name and game.rows)]
            game.players = played + [p for p in game.players if 0 < (p.seat or 0) <= present and p not in played]
        if (found := len(game.players)) > self.seats:
            text = f"that makes {found} scores in one game, and the design has {counted(self.seats, 'player')}."
            advice = f"If it was a game for {found}, pass --set players={found}."
            raise settled_by(str(game.players[self.seats].row.error(text)), advice)
        game.players.sort(key=lambda each: each.seat or 0)

    def _score(self, player: Player, blank: int | None) -> int | None:
        text = player.score.casefold()
        if self.deaths and DEAD.fullmatch(text):
            return 0
        if BLANK.fullmatch(text):
            return 0 if player.died else blank if player.died is None else None
        if UNKNOWN.fullmatch(text):
            return None
        try:
            return player.row.whole("score", -MAX_FIGURE, MAX_FIGURE, player.score)
        except InputError as error:
            advice = " Write 0 for a player who died." if self.deaths and not is_number(text) else ""
            raise InputError(f"{error}{advice}") from None

    def _playtest(self, game: LoggedGame, blank: int | None, marked: bool, reading: PlaytestReading) -> Playtest:
        figures: dict[str, tuple[int | None, ...]] = {}
        if game.players and (blank is not None or any(player.score or player.died for player in game.players)):
            figures[SCORES.name] = tuple(self._score(player, blank) for player in game.players)
            died = [marked if DEAD.fullmatch(folded(p.score)) else p.died for p in game.players]
            if marked or any(each is not None for each in died):
                figures[DIED] = tuple(int(bool(each)) for each in died)
        for role, name in self.figures.items():
            for row in game.said(role):
                text = re.sub(r"^(r|round) ?(?=\d)", "", folded(row.cells[role]))
                if not (BLANK.fullmatch(text) or UNKNOWN.fullmatch(text) or text in ("none", "never")):
                    figure = (row.whole(role, 0, MAX_FIGURE, text),)
                    if figures.setdefault(name, figure) != figure:
                        raise row.error(f"this game already has a different {role}.")
        notes = " ".join(dict.fromkeys(row.cells["notes"] for row in game.said("notes")))
        if len(date := next((row.cells["date"] for row in game.said("date")), "")) > noted.MAX_DATE:
            date, notes = "", f"{date} {notes}".strip()
        if len(notes) > noted.MAX_NOTES:
            raise game.rows[0].error(f"its notes are over the limit of {noted.MAX_NOTES:,} letters.")
        seats = [player.seat for player in game.players]
        in_order = seats in (list(range(1, len(seats) + 1)), list(range(len(seats))))
        minutes, fun = _average(game, "minutes", _minutes, reading), _average(game, "fun", _fun, reading)
        return Playtest(figures=figures, in_seat_order=in_order, date=date, minutes=minutes, fun=fun, notes=notes)

    def _blank(self, games: Sequence[LoggedGame], marked: bool, reading: PlaytestReading) -> int | None:
        """What a blank score stands for. It is surely a death only in a log that has no other way to write one."""
        players = [player for game in games for player in game.players]
        if not (blanks := [player for player in players if BLANK.fullmatch(player.score) and player.died is None]):
            return None
        reading.blanks = reading.choices.blanks or ("zero" if self.deaths and not marked else "skip")
        counts = f"{len(blanks)} of {len(players)} scores are blank, and were"
        if reading.blanks == "skip":
            reading.notes.append(Note(f"{counts} left out as not noted.", "If they are zeros, pass --blanks zero."))
            return None
        headings = {folded(text) for sheet in reading.sheets for text in sheet.header.texts}
        winners_only = headings & {"win", "won", "winner"} or len(players) - len(blanks) <= len(games)
        if not reading.choices.blanks and (winners_only or any(player.score == "0" for player in players)):
            reading.blanks, text = "", str(blanks[0].row.error("a blank score may be a death, or may not be noted."))
            raise Question(text, {"Blanks are 0": Choices(blanks="zero"), "Not noted": Choices(blanks="skip")})
        why = ", since the dead score 0" if self.deaths else ""
        reading.notes.append(Note(f"{counts} read as 0{why}.", "If they were only not noted, pass --blanks skip."))
        return 0

    def build(self, rows: Sequence[tuple[Sheet, list[Row]]], reading: PlaytestReading) -> list[Playtest]:
        games = self._games(rows, reading)
        marked = self.deaths and any(DEAD.fullmatch(folded(each.score)) for game in games for each in game.players)
        blank, read = self._blank(games, marked, reading), []
        for game in games:
            if (playtest := self._playtest(game, blank, marked, reading)).figures or playtest.minutes or playtest.fun:
                read.append(playtest)
            else:
                reading.skipped |= {row.key: "no results are filled in" for row in game.rows}
        if not read:
            raise InputError(f"The sheet has headings, but no results of {self.game.title} under them.")
        if any(each.died and re.search(r"[1-9]", each.score) for game in games for each in game.players):
            reading.notes.append(Note("Where a player died with a score, it was read as it stands."))
        if short := sorted({len(game.players) for game in games} - {0, self.seats}):
            text = f"Games with scores for only {listed(short, 'or')} are compared with games for {self.seats}."
            reading.notes.append(Note(text, f"If fewer played, pass --set players={short[0]}."))
        return read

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
            unnoted = [None] * len(playtest.figures.get(SCORES.name, ())) if each.name == DIED else []
            values = (*playtest.figures.get(each.name, unnoted), *[""] * MAX_SEATS)
            seats = [f" {seat + 1}" for seat in range(design.params.seats)] if each.per_player else [""]
            row |= {role_of(each) + seat: "?" if v is None else v for seat, v in zip(seats, values, strict=False)}
        if not all(each.in_seat_order for each in playtests):
            row["in seat order"] = "yes" if playtest.in_seat_order else "no"
        rows.append(row | {"minutes": playtest.minutes, "fun": playtest.fun, "notes": playtest.notes})
    return rows


def playtest_template(design: Design) -> bytes:
    return write_csv(playtest_rows(design, [Playtest()] * 5))
