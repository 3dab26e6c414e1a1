"""Which rows and cells of a play log make up each game."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import groupby, pairwise
from unicodedata import normalize

from core.analysis.playtests.noted import MAX_PLAYTESTS
from core.engine.contract.state import MAX_SEATS
from core.errors import InputError, quoted
from core.formats.imports.playtest_columns import ALIVE, DEAD, OF_A_GAME, WHO_DIED
from core.formats.imports.tables import Table, bare
from core.formats.sheets import Row

BLANK, UNKNOWN = re.compile(r"|[-–—]"), re.compile(r"\?+|n/?a|unknown")
_YES, _NO = re.compile(r"y|yes|true|x|1|1[.,]0+|✓|✔"), re.compile(r"|n|no|false|0|0[.,]0+|-")
_NAMED_SCORE = re.compile(r"[^\W\d][^\d,;/]*[ :=](\d+|dead|died)")


@dataclass
class Player:
    row: Row
    score: str
    name: str = ""
    seat: int | None = None  # from 1
    died: bool | None = None


@dataclass
class LoggedGame:
    rows: list[Row] = field(default_factory=list)
    players: list[Player] = field(default_factory=list)

    def said(self, role: str) -> list[Row]:
        return [row for row in self.rows if row.cells.get(role)]


def yes_or_no(row: Row, role: str) -> bool:
    if not (_YES.fullmatch(text := row.cells[role].casefold()) or _NO.fullmatch(text)):
        raise row.error(f"{role} must be yes or no, not {quoted(row.cells[role])}.")
    return bool(_YES.fullmatch(text))


def _died(row: Row, seat: str = "") -> bool | None:
    for role, means_dead in (("died", True), ("escaped", False)):
        text = row.cells.get(f"{role}{seat}", "?").casefold()
        if text != "x" and (DEAD.fullmatch(text) or ALIVE.fullmatch(text)):
            return not ALIVE.fullmatch(text)
        if not UNKNOWN.fullmatch(text):
            return yes_or_no(row, f"{role}{seat}") == means_dead
    return None


def _split(text: str) -> list[str]:
    """Scores in one cell. A lone comma with no space after it may be a decimal one, and is left alone."""
    if UNKNOWN.fullmatch(text.casefold()):
        return [text]
    if re.fullmatch(r"\d+( ?[-–] ?\d+){2,}", text):
        return re.findall(r"\d+", text)
    if all(named := [_NAMED_SCORE.fullmatch(part.strip()) for part in re.split(r"[,;/]", text)]) and len(named) > 1:
        return [found[1] for found in named if found]
    return re.split(r"\s*[,;/]\s*|\s+" if text.count(",") > 1 else r",?\s+|\s*[;/]\s*", text)


def _label(text: str) -> str:
    """One spelling for "Game 1", "#1", "01" and "1.0", or for "Seat 3" and "P3"."""
    text = normalize("NFKC", text).casefold().strip()
    numbered = re.fullmatch(r"(?:game|play|match|seat|player|p|no\.?)? ?#?0*([0-9]+)(?:[.,]0+|\.)?", text)
    return numbered[1] if numbered else text


def _mark_the_dead(row: Row, called: dict[str, Player]) -> None:
    text = row.cells[WHO_DIED].casefold()
    if UNKNOWN.fullmatch(text):
        return
    parts = [] if re.fullmatch(r"|[-–—0]|none|nobody|no ?one", text) else re.split(r"[,;/&+]| and ", text)
    dead = (
        list(called) if text in ("all", "everyone", "everybody") else [_label(part) for part in parts if part.strip()]
    )
    if stranger := next((name for name in dead if name not in called), None):
        raise row.error(f"{quoted(stranger)} is among the dead, but is no seat or player of this game.")
    for player in called.values():
        player.died = any(called[name] is player for name in dead)


def _players_in_columns(table: Table, row: Row) -> list[Player]:
    columns = sorted(table.having("score"), key=lambda column: int(column.role.split()[1]))
    by_seat = not any(column.by_place for column in columns)
    by_seat &= not row.cells.get("in seat order") or yes_or_no(row, "in seat order")
    players: list[Player] = []
    called: dict[str, Player] = {}
    for column in columns:
        seat = column.role.removeprefix("score")
        name, score = row.cells.get(f"player{seat}"), bare(row.cells[column.role])
        if score or name != "":  # with neither a name nor a score, the seat was empty
            players.append(Player(row, score, name or "", int(seat) if by_seat else None, _died(row, seat)))
            called |= dict.fromkeys([_label(seat), _label(column.heading), _label(name or "")], players[-1])
    if WHO_DIED in row.cells:
        _mark_the_dead(row, called)
    return players


def _lists_scores(table: Table, rows: Sequence[Row]) -> bool:
    """Whether the one column of scores has all of a game's in each cell."""
    cells = [bare(row.cells["score"]) for row in rows]
    plural = table.having("score")[0].heading.casefold().endswith("scores") and not table.having("player")
    paired = [row for row in rows if re.fullmatch(r"\d+,\d+", row.cells["score"])]
    several = any(len(_split(text)) > 1 for text in cells)
    if paired and (plural or several):
        text = paired[0].cells["score"]
        raise paired[0].error(f"{quoted(text)} could be one score or two. Write {text.replace(',', ' ')} for two.")
    return several


def check_number(games: int) -> None:
    if games > MAX_PLAYTESTS:
        raise InputError(f"That is more games than the limit of {MAX_PLAYTESTS}.")


def _player_in(row: Row, role: str) -> Player:
    seat = row.whole("seat", 1, MAX_SEATS) if row.cells.get("seat") else None
    return Player(row, bare(row.cells[role]), row.cells.get("player", "").casefold(), seat, _died(row))


def _occasions(rows: Sequence[Row]) -> list[tuple[object, ...]]:
    """What the rows of one game share. A blank cell continues the one above, as merged cells do."""
    dates = [row.cells.get("date") for row in rows]
    stamped = len(set(dates)) == len(dates)  # each by itself, as a form does
    gaps = [False, *(below.number > above.number + 1 for above, below in pairwise(rows))]
    found: list[tuple[object, ...]] = []
    number = session = day = ""
    block = 0  # where nothing numbers the games, blank rows part them
    for row, gap in zip(rows, gaps, strict=False):
        number = _label(row.cells.get("game", "")) or number
        session, day = _label(row.cells.get("session", "")) or session, row.cells.get("date") or day
        block += gap and not number and not all(gaps[1:])
        named = number or session or day or row.cells.get("player") or row.cells.get("seat")
        by_day = re.sub(r"[ T]\d\d?:\d\d.*", "", day) if stamped and row.cells.get("player") else day
        found.append((number, session, by_day, block if named else row.number))
    return found


def _grouped(rows: Sequence[Row]) -> list[LoggedGame]:
    """A row for each player. A player who comes up twice on one occasion is in two games."""
    players, occasions = [_player_in(row, "score") for row in rows], _occasions(rows)
    turns = [(occasion, player.name or player.seat) for occasion, player in zip(occasions, players, strict=True)]
    sorted_by_player = len(set(turns)) == len(list(groupby(turns)))
    games: list[LoggedGame] = []
    by_occasion: dict[object, list[LoggedGame]] = {}
    for player, (occasion, who) in zip(players, turns, strict=True):
        alike = by_occasion.setdefault(occasion, [])
        unfilled = alike if sorted_by_player else alike[-1:]
        game = next((each for each in unfilled if not who or who not in [p.name or p.seat for p in each.players]), None)
        if game is None:
            alike.append(game := LoggedGame())
            games.append(game)
            check_number(len(alike))
        game.rows.append(player.row)
        game.players.append(player)
    return games


def games_in(table: Table, rows: Sequence[Row]) -> list[LoggedGame]:
    if columns := table.having(OF_A_GAME):
        return [LoggedGame([], [_player_in(row, column.role) for row in rows]) for column in columns]
    scores = table.having("score")
    if not scores or scores[0].role != "score":
        return [LoggedGame([row], _players_in_columns(table, row)) for row in rows]
    if _lists_scores(table, rows):
        return [LoggedGame([row], [Player(row, part) for part in _split(row.cells["score"]) if part]) for row in rows]
    return _grouped(rows)
