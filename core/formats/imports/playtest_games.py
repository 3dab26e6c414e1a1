"""Which rows and cells of a play log make up each game."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import groupby, pairwise
from unicodedata import normalize

from core.analysis.playtests.noted import MAX_PLAYTESTS
from core.engine.contract.state import MAX_SEATS
from core.errors import InputError, quoted
from core.formats.imports.columns import Column, Sheet, SheetRow, bare, folded
from core.formats.imports.playtest_columns import ALIVE, DEAD, OF_A_GAME, has_a_row_for_each_player
from core.formats.imports.questions import ask_about_columns

BLANK, UNKNOWN = re.compile(r"|[-–—]"), re.compile(r"\?+|n/?a|unknown")
_YES, _NO = re.compile(r"y|yes|true|x|1|1[.,]0+|✓|✔"), re.compile(r"|n|no|false|0|0[.,]0+|-")
_NAMED_SCORE = re.compile(r"[^\W\d][^\d,;/]*[ :=](\d+|dead|died)")
_DATE = re.compile(r"(\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.](\d{4}|0\d)|0\d[-/.]\d\d?[-/.]\d\d)( .*:.*)?")
_NO_SEAT = re.compile(r"rank|\bplace|finish|rating|\bw[io]n|points|pts|score")
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth")


@dataclass
class Player:
    row: SheetRow
    score: str
    name: str = ""
    seat: int | None = None
    died: bool | None = None


@dataclass
class LoggedGame:
    rows: list[SheetRow] = field(default_factory=list)
    players: list[Player] = field(default_factory=list)

    def said(self, role: str) -> list[SheetRow]:
        return [row for row in self.rows if row.cells.get(role)]


def _yes(row: SheetRow, role: str, text: str) -> bool:
    if not (_YES.fullmatch(text) or _NO.fullmatch(text)):
        raise row.error(f"{role} must be yes or no, not {quoted(text)}.")
    return bool(_YES.fullmatch(text))


def _label(text: str) -> str:
    """One spelling for "Game 1", "#1", "01" and "1.0", or for "Seat 3", "P3" and "3rd"."""
    text = normalize("NFKC", text).casefold().strip()
    number = r"(?:game|play|match|seat|player|p|no\.?)? ?#?0*([0-9]+)(?:[.,]0+|\.|st|nd|rd|th)?"
    if numbered := re.fullmatch(number, folded(text)):
        return numbered[1]
    return str(_ORDINALS.index(text) + 1) if text in _ORDINALS else text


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


def _player(row: SheetRow, score: Column, companions: dict[str, int]) -> Player:
    said = {kind: folded(row.line[place]) for kind, place in companions.items()}
    player = Player(row, bare(row.line[score.place]), said.get("player", ""), score.seat)
    if _DATE.fullmatch(folded(player.score)):
        raise row.error(
            f"{quoted(player.score)} is a date, which a spreadsheet makes of scores such as 9-4-0. "
            "Type them again with spaces between."
        )
    seat = _label(said.get("seat", "").strip("?-"))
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


def _mark_the_dead(row: SheetRow, called: dict[str, Player]) -> None:
    text = row.cells["who died"].casefold()
    parts = [] if re.fullmatch(r"|[-–—0]|none|nobody|no ?one", text) else re.split(r"[,;/&+]| and ", text)
    dead = set(called) if text in ("all", "everyone", "everybody") else {_label(part) for part in parts} - {""}
    if strangers := sorted(dead - called.keys()):
        raise row.error(f"{quoted(strangers[0])} is among the dead, but is no seat or player of this game.")
    for player in called.values():
        player.died = any(called[name] is player for name in dead)


def _game_in_a_row(row: SheetRow, scores: Sequence[tuple[Column, dict[str, int]]]) -> LoggedGame:
    in_order = _yes(row, "in seat order", folded(row.cells.get("in seat order") or "yes"))
    game, called = LoggedGame([row]), dict[str, Player]()
    for place, (column, companions) in enumerate(scores, 1):
        player = _player(row, column, companions)
        player.seat = player.seat if in_order else None
        if player.score or player.name or "player" not in companions:  # or else the seat was empty
            game.players.append(player)
            called |= dict.fromkeys([str(column.seat or place), _label(column.heading), _label(player.name)], player)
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


def check_number(games: int) -> None:
    if games > MAX_PLAYTESTS:
        raise InputError(f"That is more games than the limit of {MAX_PLAYTESTS}.")


def _occasions(rows: Sequence[SheetRow]) -> list[tuple[object, ...]]:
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


def _grouped(players: Sequence[Player], occasions: Sequence[object]) -> list[LoggedGame]:
    """A player who comes up twice on one occasion is in two games."""
    turns = [(occasion, player.name or player.seat) for occasion, player in zip(occasions, players, strict=True)]
    sorted_by_player = len(set(turns)) == len(list(groupby(turns)))
    games: list[LoggedGame] = []
    by_occasion: dict[object, list[tuple[LoggedGame, set[object]]]] = {}  # each game, and who is in it
    for player, (occasion, who) in zip(players, turns, strict=True):
        alike = by_occasion.setdefault(occasion, [])
        unfilled = [each for each in (alike if sorted_by_player else alike[-1:]) if not who or who not in each[1]]
        game, seated = unfilled[0] if unfilled else (LoggedGame(), set())
        if not unfilled:
            alike.append((game, seated))
            games.append(game)
            check_number(len(alike))
        seated.add(who)
        game.rows.append(player.row)
        game.players.append(player)
    return games


def _ask_about_seats(sheet: Sheet, games: Sequence[LoggedGame]) -> None:
    """A column may hold seats if it has a different small number for each player of a game."""
    seats, scores = {"?", "-", *map(str, range(MAX_SEATS + 1))}, sheet.having("score")
    unknown = [each for each in sheet.unknown if not _NO_SEAT.search(folded(each.heading))]
    small = [each for each in unknown if all(_label(text) in seats for text in sheet.words(each))]

    def tell_players_apart(columns: Sequence[Column]) -> bool:
        cells = [[text for row in game.rows for each in columns if (text := row.line[each.place])] for game in games]
        apart = [len(set(texts)) == len(texts) for texts in cells if texts[1:]]
        return 2 * sum(apart) >= len(apart) > 0  # in most games, since a seat may be mistyped

    def total(columns: Sequence[Column]) -> int:
        return sum(int(text) for each in columns for text in sheet.words(each) if text.isdecimal())

    if has_a_row_for_each_player(sheet):
        parts_of_the_score = len(sheet.unknown) > 1 and total(sheet.unknown) == total(scores)
        small = [each for each in small if tell_players_apart([each]) and not parts_of_the_score][:1]
    elif len(small) != len(scores) or not tell_players_apart(small):
        return
    ask_about_columns(small, "The numbers under {} may be the players' seats.", "seat")


def games_in(sheet: Sheet, rows: Sequence[SheetRow]) -> list[LoggedGame]:
    scores = [(column, _companions(sheet, column)) for column in sheet.having("score", OF_A_GAME)]
    if sheet.having(OF_A_GAME):
        return [LoggedGame([], [_player(row, *score) for row in rows]) for score in scores]
    if has_a_row_for_each_player(sheet):
        players = [_player(row, *scores[0]) for row in rows]
        lists = any(_split(player.score)[1:] for player in players)
        if lists or (folded(scores[0][0].heading).endswith("scores") and not sheet.having("player")):
            for each in (player for player in players if re.fullmatch(r"\d+,\d+", player.score)):
                apart = each.score[:20].replace(",", " ")
                raise each.row.error(f"{quoted(each.score)} could be one score or two. Write {apart} for two.")
        if lists:
            return [LoggedGame([p.row], [Player(p.row, part) for part in _split(p.score) if part]) for p in players]
        games = _grouped(players, _occasions(rows))
    else:
        games = [_game_in_a_row(row, sorted(scores, key=lambda score: score[0].seat or 0)) for row in rows]
    if not sheet.having("seat"):
        _ask_about_seats(sheet, games)
    return games


def joined_across_sheets(logs: Sequence[tuple[Sheet, list[LoggedGame]]]) -> list[LoggedGame]:
    """The games of sheets that each hold one player's scores."""
    players: list[Player] = []
    occasions: list[object] = []
    for sheet, games in logs:
        if not sheet.having("game", "date"):
            raise InputError(f"{quoted(sheet.grid.title)} has one score for each game, and no game or date to join by.")
        for player in (game.players[0] for game in games):
            player.name = player.name or sheet.grid.title
            players.append(player)
        occasions += [occasion[:3] for occasion in _occasions([game.rows[0] for game in games])]
    return _grouped(players, occasions)
