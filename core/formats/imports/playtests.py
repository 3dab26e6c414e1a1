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
from core.formats.imports.playtest_columns import DEAD, NOT_A_NAME, OF_A_GAME, playtest_roles, role_of, settle_columns
from core.formats.imports.playtest_games import BLANK, UNKNOWN, LoggedGame, Player, check_number, games_in
from core.formats.imports.reading import Importer, Note, Reading
from core.formats.imports.tables import Table, is_number
from core.formats.kinds import Kind
from core.formats.sheets import Row, write_csv
from core.words import counted, listed

PlaytestReading = Reading[list[Playtest]]


def _minutes(row: Row) -> int:
    text = row.cells["minutes"].casefold()
    if clock := re.fullmatch(r"0?(\d) ?(?::|h|hrs?|hours?) ?(\d\d)(:00| ?m\w*)?", text):
        text = str(int(clock[1]) * 60 + int(clock[2]))
    elif hours := re.fullmatch(r"(\d([.,]\d+)?) ?(h|hrs?|hours?)", text):
        text = str(round(float(hours[1].replace(",", ".")) * 60))
    return row.whole("minutes", 1, MAX_MINUTES, re.sub(r" ?m(ins?|inutes)?\.?$", "", text))


def _ask_about_strays(games: Sequence[LoggedGame], reading: PlaytestReading) -> None:
    """A slip in a game's number leaves its player alone in a game, among games of several."""
    alone = [game.rows[0] for game in games if len(game.rows) == len(game.players) == 1 and game.players[0].score]
    if any(len(game.rows) > 2 for game in games) and (
        strays := [r for r in alone if r.key not in reading.choices.rows]
    ):
        raise reading.question(strays, "it is the only score of its game, so its game or date may be mistyped.")


class PlaytestImporter(Importer[list[Playtest]]):
    kind = Kind.PLAYTESTS

    def __init__(self, design: Design) -> None:
        self.game, self.seats, self.roles = design.game, design.params.seats, playtest_roles(design)
        noted = (role_of(each) for each in self.game.observables if each.name != DIED)
        self.headings = ", ".join(["game", *noted]).replace("score", "score 1, score 2")
        self.deaths = any(each.name == DIED for each in self.game.observables)

    def settle(self, table: Table, reading: PlaytestReading) -> None:
        settle_columns(table, reading, self.game, self.seats)

    def is_remark(self, row: Row) -> bool:
        if player := row.cells.get("player", "").casefold():
            return bool(re.fullmatch(r"(game|play|match|session) ?#?\d+:?", player))
        return not re.fullmatch(r"\w{0,7} ?\d+|\S+", row.cells.get("game", ""))

    def _of_this_game(self, table: Table, rows: Sequence[Row], reading: PlaytestReading) -> list[Row]:
        kept, title = [], ""
        for row in rows:
            title = row.cells.get("title") or title
            if title and self.game.name not in title.casefold():
                reading.skip(row, f"a game of {quoted(title)}")
            elif table.having(OF_A_GAME) and NOT_A_NAME.fullmatch(row.cells.get("player", "")[:80].casefold()):
                reading.skip(row, "not a player's scores")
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
            advice = " Write 0 for a player who died." * (self.deaths and not is_number(text))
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
        return Playtest(
            figures=figures,
            in_seat_order=[player.seat for player in game.players] == list(range(1, len(game.players) + 1)),
            date=next((row.cells["date"][:MAX_DATE] for row in game.said("date")), ""),
            notes=" ".join(dict.fromkeys(row.cells["notes"] for row in game.said("notes")))[:MAX_NOTES],
            **more,
        )

    def _remark_on(
        self, read: Sequence[tuple[LoggedGame, Playtest]], blank: int | None, reading: PlaytestReading
    ) -> None:
        players = [player for game, playtest in read if SCORES.name in playtest.figures for player in game.players]
        if blanks := sum(bool(BLANK.fullmatch(each.score)) and each.died is None for each in players):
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
        if rich := sum(bool(each.died) and bool(re.search(r"[1-9]", each.score)) for each in players):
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

    def build(self, rows: Sequence[tuple[Table, Row]], reading: PlaytestReading) -> list[Playtest]:
        games = []
        for table in reading.tables:
            games += games_in(table, self._of_this_game(table, [row for each, row in rows if each is table], reading))
        _ask_about_strays(games, reading)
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
        check_number(len(read))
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
            unnoted = [None] * len(playtest.figures.get(SCORES.name, ())) * (each.name == DIED)
            values = (*playtest.figures.get(each.name, unnoted), *[""] * MAX_SEATS)
            seats = [f" {seat + 1}" for seat in range(design.params.seats)] if each.per_player else [""]
            row |= {role_of(each) + seat: "?" if v is None else v for seat, v in zip(seats, values, strict=False)}
        if not all(each.in_seat_order for each in playtests):
            row["in seat order"] = "yes" if playtest.in_seat_order else "no"
        rows.append(row | {"minutes": playtest.minutes, "fun": playtest.fun, "notes": playtest.notes})
    return rows


def playtest_template(design: Design) -> bytes:
    return write_csv(playtest_rows(design, [Playtest()] * 5))
