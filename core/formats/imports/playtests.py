"""The results of real games: a row for each game, or a row for each player, or a column for each game."""

import re
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from core.analysis.playtests.noted import MAX_DATE, MAX_FIGURE, MAX_FUN, MAX_MINUTES, MAX_NOTES, Playtest
from core.engine.contract.design import Design
from core.engine.contract.game import DIED, SCORES, Observable
from core.engine.contract.state import MAX_SEATS
from core.errors import InputError, quoted, settled_by
from core.formats.imports import playtest_games as logs
from core.formats.imports.columns import Sheet, SheetRow, folded, is_number
from core.formats.imports.playtest_columns import DEAD, NOT_A_NAME, OF_A_GAME, playtest_roles, role_of, settle_columns
from core.formats.imports.playtest_games import BLANK, UNKNOWN, LoggedGame, Player
from core.formats.imports.questions import Choices, Question, about_rows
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
    return row.whole("minutes", 1, MAX_MINUTES, re.sub(r" ?m(ins?|inutes)?\.?$", "", text))


class PlaytestImporter(Importer[list[Playtest]]):
    foreign_headings = "tier|stack", "value|worth|points?|vp|count|copies|qty|quantity"
    foreign = "This is a list of pieces, not of real games. It belongs under Rules.", "Pass it to playbench stacks."

    def __init__(self, design: Design) -> None:
        self.design, self.game, self.seats = design, design.game, design.params.seats
        self.roles = playtest_roles(design)
        self.deaths = any(each.name == DIED for each in self.game.observables)

    def settle(self, sheet: Sheet, reading: PlaytestReading) -> None:
        settle_columns(sheet, reading, self.design)

    def is_remark(self, row: Row) -> bool:
        if player := folded(row.cells.get("player", "")):
            return bool(re.fullmatch(r"(game|play|match|session) ?#?\d+:?", player))
        return not re.fullmatch(r"\w{0,7} ?\d+|\S+", row.cells.get("game", ""))

    def _of_this_game(self, sheet: Sheet, rows: Sequence[SheetRow], reading: PlaytestReading) -> list[SheetRow]:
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

    def _seated(self, game: LoggedGame, empty_seats: set[int]) -> list[Player]:
        """Without the seats that nobody took, and in seat order if that is known."""
        players, present = game.players, self.seats
        if counts := game.said("players"):
            present = counts[0].whole("players", 1, 99)
        if len(players) > present or empty_seats:
            players = [
                each
                for each in players
                if not BLANK.fullmatch(each.score)
                or (each.name and game.rows)  # in a column for each game, every name has a cell
                or (each.seat and each.seat <= present and each.seat not in empty_seats)
            ]
        if len(players) > self.seats:
            error = players[self.seats].row.error(
                f"that makes {len(players)} scores in one game, and the design has {counted(self.seats, 'player')}."
            )
            raise settled_by(str(error), f"If it was a game for {len(players)}, pass --set players={len(players)}.")
        return sorted(players, key=lambda each: each.seat or 0)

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

    def _figure(self, game: LoggedGame, observable: Observable) -> tuple[int, ...]:
        role, values = role_of(observable), set()
        for row in game.said(role):
            text = row.cells[role].casefold()
            if not (BLANK.fullmatch(text) or UNKNOWN.fullmatch(text) or text in ("none", "never")):
                values.add(row.whole(role, 0, MAX_FIGURE, re.sub(r"(?i)^(r|round) ?(?=\d)", "", row.cells[role])))
            if len(values) > 1:
                raise row.error(f"this game already has a different {role}.")
        return tuple(values)

    def _playtest(self, game: LoggedGame, blank: int | None, marked: bool) -> Playtest:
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
            if fun := [
                row.whole("fun", 1, MAX_FUN, row.cells["fun"].removesuffix(f"/{MAX_FUN}")) for row in game.said("fun")
            ]:
                more["fun"] = round(sum(fun) / len(fun))
        notes = list(dict.fromkeys(row.cells["notes"] for row in game.said("notes")))
        if len(date := next((row.cells["date"] for row in game.said("date")), "")) > MAX_DATE:
            date, notes = "", [date, *notes]
        if len(" ".join(notes)) > MAX_NOTES:
            raise game.rows[0].error(f"its notes are over the limit of {MAX_NOTES:,} letters.")
        seats = [player.seat for player in game.players]
        in_order = seats in (list(range(1, len(seats) + 1)), list(range(len(seats))))
        return Playtest(figures=figures, in_seat_order=in_order, date=date, notes=" ".join(notes), **more)

    def _blank(self, games: Sequence[LoggedGame], marked: bool, reading: PlaytestReading) -> int | None:
        """What a blank score stands for. It is surely a death only in a log that has no other way to write one."""
        scored = [game for game in games if any(player.score for player in game.players)]
        players = [player for game in scored for player in game.players]
        blanks = [player for player in players if BLANK.fullmatch(player.score) and player.died is None]
        meaning = reading.choices.blanks or ("zero" if self.deaths and not marked else "skip")
        if blanks and meaning == "zero" and not reading.choices.blanks:
            headings = {folded(text) for sheet in reading.sheets for text in sheet.header.texts}
            winners_only = headings & {"win", "won", "winner"} or len(players) - len(blanks) <= len(scored)
            if winners_only or any(player.score == "0" for player in players):
                text = blanks[0].row.error("a blank score may be a death, or may not have been noted.")
                raise Question(str(text), {"Blanks are 0": Choices(blanks="zero"), "Not noted": Choices(blanks="skip")})
        if blanks:
            reading.blanks, counts = meaning, f"{len(blanks)} of {len(players)} scores are blank, and were"
            zero = f"{counts} read as 0, since the dead score 0." if self.deaths else f"{counts} read as 0."
            reading.notes.append(
                Note(zero, "If they were only not noted, pass --blanks skip.")
                if meaning == "zero"
                else Note(f"{counts} left out as not noted.", "If they are zeros, pass --blanks zero.")
            )
        return 0 if meaning == "zero" else None

    def _remark_on(self, read: Sequence[tuple[LoggedGame, Playtest]], reading: PlaytestReading) -> None:
        if rich := sum(bool(p.died and re.search(r"[1-9]", p.score)) for game, _ in read for p in game.players):
            reading.notes.append(Note(f"{counted(rich, 'player')} died with a score, which was read as it stands."))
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

    def _games(self, rows: Sequence[tuple[Sheet, list[SheetRow]]], reading: PlaytestReading) -> list[LoggedGame]:
        found = [(sheet, logs.games_in(sheet, self._of_this_game(sheet, its, reading))) for sheet, its in rows]
        games = [game for _, its in found for game in its]
        alone = [game for game in games if len(game.rows) == len(game.players) == 1]
        if len(found) > 1 and self.seats > 1 and len(alone) == len(games):
            games = logs.joined_across_sheets(found)
            alone = [game for game in games if len(game.rows) == 1]
        strays = [
            game.rows[0] for game in alone if game.players[0].score and game.rows[0].key not in reading.choices.rows
        ]
        if strays and (any(len(game.rows) > 2 for game in games) or len(found) > 1):
            raise about_rows(strays, "it is the only score of its game, so its game or date may be mistyped.")
        # A last column that is blank in game after game is a seat that nobody took.
        scored = [game for game in games if any(player.score for player in game.players)]
        logs.check_number(len(scored))
        last = max((each.seat or 0 for game in scored for each in game.players if each.score or each.name), default=0)
        empty_seats = set(range(last + 1, self.seats + 1)) if last and len(scored) >= 5 else set()
        for game in games:
            game.players = self._seated(game, empty_seats)
        return games

    def build(self, rows: Sequence[tuple[Sheet, list[SheetRow]]], reading: PlaytestReading) -> list[Playtest]:
        games = self._games(rows, reading)
        marked = self.deaths and any(DEAD.fullmatch(each.score.casefold()) for game in games for each in game.players)
        blank = self._blank(games, marked, reading)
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
        logs.check_number(len(read))
        self._remark_on(read, reading)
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
