"""Which rows and cells of a play log make up each game."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise

from core.engine.contract.state import MAX_SEATS
from core.errors import quoted
from core.formats.imports.columns import Column, Sheet, bare, folded, label
from core.formats.imports.playtest_columns import ALIVE, DEAD, OF_A_GAME, has_a_row_for_each_player
from core.formats.sheets import Row

BLANK, UNKNOWN = re.compile(r"|[-–—]"), re.compile(r"\?+|n/?a|unknown")
_YES, _NO = re.compile(r"y|yes|true|x|1|1[.,]0+|✓|✔"), re.compile(r"|n|no|false|0|0[.,]0+|-")
_NAMED_SCORE = re.compile(r"[^\W\d][^\d,;/]*[ :=](\d+|dead|died)")
_DATE = re.compile(r"(\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.](\d{4}|0\d)|0\d[-/.]\d\d?[-/.]\d\d)( .*:.*)?")


@dataclass
class Player:
    row: Row
    score: str
    name: str = ""
    seat: int | None = None
    died: bool | None = None
    occasion: object = None  # what it shares with the rest of its game, if it has a row to itself


@dataclass
class LoggedGame:
    rows: list[Row]
    players: list[Player]

    def said(self, role: str) -> list[Row]:
        return [row for row in self.rows if row.cells.get(role)]


def _yes(row: Row, role: str, text: str) -> bool:
    if not (_YES.fullmatch(text) or _NO.fullmatch(text)):
        raise row.error(f"{role} must be yes or no, not {quoted(text)}.")
    return bool(_YES.fullmatch(text))


def _companions(sheet: Sheet, score: Column) -> dict[str, int]:
    """The places of the columns about the same player: those with the same number, or else in the same order."""
    scores, found = sheet.having("score", OF_A_GAME), {}
    for kind in ("player", "seat", "died", "escaped"):
        columns = sheet.having(kind)
        same = [each for each in columns if each.seat == score.seat]
        if len(columns) == len(scores) and (score.seat is None or not same):
            found[kind] = columns[scores.index(score)].place
        elif same and (score.seat is not None or score.role == OF_A_GAME):
            found[kind] = same[0].place
    return found


def _player(row: Row, score: Column, companions: dict[str, int]) -> Player:
    said = {kind: folded(row.line[place]) for kind, place in companions.items()}
    player = Player(row, bare(row.line[score.place]), said.get("player", ""), score.seat)
    if _DATE.fullmatch(folded(player.score)):
        raise row.error(f"{quoted(player.score)} is a date, as a spreadsheet makes of 9-4-0. Part scores with spaces.")
    seat = label(said.get("seat", "").strip("?-"))
    if seat and (score.seat is None or re.search(r"\d", seat)):
        player.seat = row.whole("seat", 0, MAX_SEATS, seat)
    else:
        player.name = player.name or seat  # names under Seat 1, Seat 2 and so on
    for kind in ("escaped", "died"):
        text = said.get(kind, "?")
        if text != "x" and (DEAD.fullmatch(text) or ALIVE.fullmatch(text)):
            player.died = not ALIVE.fullmatch(text)
        elif not UNKNOWN.fullmatch(text):
            player.died = _yes(row, kind, text) == (kind == "died")
    return player


def _mark_the_dead(row: Row, called: dict[str, Player]) -> None:
    text = row.cells["who died"].casefold()
    parts = [] if re.fullmatch(r"|[-–—0]|none|nobody|no ?one", text) else re.split(r"[,;/&+]| and ", text)
    dead = set(called) if text in ("all", "everyone", "everybody") else {label(part) for part in parts} - {""}
    if strangers := sorted(dead - called.keys()):
        raise row.error(f"{quoted(strangers[0])} is among the dead, but is no seat or player of this game.")
    for player in called.values():
        player.died = any(called[name] is player for name in dead)


def _game_in_a_row(row: Row, scores: Sequence[tuple[Column, dict[str, int]]]) -> LoggedGame:
    in_order = _yes(row, "in seat order", folded(row.cells.get("in seat order") or "yes"))
    game, called = LoggedGame([row], []), dict[str, Player]()
    for place, (column, companions) in enumerate(scores, 1):
        player = _player(row, column, companions)
        player.seat = player.seat if in_order else None
        if player.score or player.name or "player" not in companions:  # or else the seat was empty
            game.players.append(player)
            called |= dict.fromkeys([str(column.seat or place), label(column.heading), label(player.name)], player)
    if not UNKNOWN.fullmatch(folded(row.cells.get("who died", "?"))):
        _mark_the_dead(row, called)
    return game


def _split(text: str) -> list[str]:
    """Scores in one cell. A lone comma with no space after it may be a decimal one, and is left alone."""
    if len(text) > 200 or UNKNOWN.fullmatch(text.casefold()) or DEAD.fullmatch(text.casefold()):
        return [text]
    if re.fullmatch(r"\d+( ?[-–] ?\d+){2,}", text):
        return re.findall(r"\d+", text)
    if all(named := [_NAMED_SCORE.fullmatch(part.strip()) for part in re.split(r"[,;/]", text)]) and len(named) > 1:
        return [found[1] for found in named if found]
    return re.split(r"\s*[,;/]\s*|\s+" if text.count(",") > 1 else r",?\s+|\s*[;/]\s*", text)


def _set_occasions(players: Sequence[Player]) -> None:
    """A blank cell continues the one above, as if merged. Where nothing numbers the games, blank rows part them."""
    gaps = [False, *(below.row.number > above.row.number + 1 for above, below in pairwise(players))]
    stamped = len({player.row.cells.get("date") for player in players}) == len(players)  # a form dates each row
    number, session, day, block = "", "", "", 0
    for player, gap in zip(players, gaps, strict=False):
        said = player.row.cells
        number, session = label(said.get("game", "")) or number, label(said.get("session", "")) or session
        day = folded(said.get("date", "")) or day
        day = re.sub(r"[ t]\d\d?:\d\d.*", "", day) if stamped and player.name else day
        block += gap and not number and not all(gaps[1:])
        told_apart = number or session or day or player.name or player.seat
        player.occasion = (number, session, day, block) if told_apart else id(player)


def grouped(players: Sequence[Player]) -> list[LoggedGame]:
    """A player who comes up twice on one occasion is in two games. A newcomer joins the one that is being listed."""
    turns = [(player.occasion, player.name or player.seat) for player in players]
    sorted_by_player = len(set(turns)) == len(list(groupby(turns)))
    games: dict[object, LoggedGame] = {}
    latest: dict[object, int] = {}  # the number of the last game of each occasion, and of each player at it
    for player, turn in zip(players, turns, strict=True):
        next_of_theirs = latest.get(turn, -1) + 1 if turn[1] else 0
        number = next_of_theirs if sorted_by_player else max(next_of_theirs, latest.get(player.occasion, 0))
        latest[turn] = latest[player.occasion] = number
        game = games.setdefault((player.occasion, number), LoggedGame([], []))
        game.rows.append(player.row)
        game.players.append(player)
    return list(games.values())


def games_in(sheet: Sheet, rows: Sequence[Row]) -> list[LoggedGame]:
    scores = [(column, _companions(sheet, column)) for column in sheet.having(OF_A_GAME) or sheet.having("score")]
    if sheet.having(OF_A_GAME):
        return [LoggedGame([], [_player(row, *score) for row in rows]) for score in scores]
    if not has_a_row_for_each_player(sheet):
        return [_game_in_a_row(row, scores) for row in rows]
    players = [_player(row, *scores[0]) for row in rows]
    lists = any(_split(player.score)[1:] for player in players)
    paired = next((player for player in players if re.fullmatch(r"\d{1,4},\d{1,4}", player.score)), None)
    if paired and (lists or not paired.name):
        raise paired.row.error(f"'{paired.score}' could be one score or two. Part two scores with a space.")
    if lists:
        return [LoggedGame([p.row], [Player(p.row, part) for part in _split(p.score) if part]) for p in players]
    _set_occasions(players)
    return grouped(players)
