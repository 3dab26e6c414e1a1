"""The results of real games, from a spreadsheet: a row for each game, or for each player with a game column."""

import re
from collections.abc import Sequence

from core.analysis.playtests import RealGame
from core.engine.contract.design import Design
from core.errors import InputError
from core.formats.sheets import Row, read_sheet, write_csv

MAX_GAMES = 500


def real_games(design: Design, rows: Sequence[Row]) -> list[RealGame]:
    games: dict[object, RealGame] = {}
    for row in rows:
        noted = games.setdefault(row.cells.get("game", "").casefold() or row.number, {})
        if re.match(r"(grand |sub)?total|sum\b|average|mean\b", row.cells.get("game", ""), re.IGNORECASE):
            raise row.error("this looks like a total, not a game. Remove it.")
        for each in design.game.observables:
            text = row.cells.get(each.name, "")
            parts = re.split(r",?\s+|[;/]", text) if each.per_player else [text]  # "4,5" could be one number or two
            values = noted.setdefault(each.name, [])
            values += [row.whole(each.name, 0, 9999, part) for part in parts if part]
            if not each.per_player and len(set(values)) > 1:
                raise row.error(f"this game already has a different {each.label.lower()}.")
            if len(values) > design.params.seats and each.per_player:
                raise row.error(
                    f"that makes {len(values)} scores in one game, and the design has {design.params.seats} players."
                )
            del values[design.params.seats if each.per_player else 1 :]
    found = [game for game in games.values() if any(game.values())]
    if len(found) > MAX_GAMES:
        raise InputError(f"That is {len(found):,} games, and the limit is {MAX_GAMES}.")
    return found


def read_playtests(design: Design, data: bytes) -> list[RealGame]:
    headings = {"game": r"game( no| number| id)?|session|sitting"}
    for each in design.game.observables:
        words = each.name.replace("_", "( ?") + ")?" * each.name.count("_")  # the first word will do
        headings[each.name] = (
            rf"((final|player|seat|p) ?\d* )?({words}s?|points)( (player|seat))?( ?\d+)?" if each.per_player else words
        )
    several = [each.name for each in design.game.observables if each.per_player]
    if not (games := real_games(design, read_sheet(data, headings, (), several))):
        raise InputError("The sheet has headings, but no results under them.")
    return games


def playtest_template(design: Design) -> bytes:
    row: dict[str, object] = {"game": 1}
    for each in design.game.observables:
        seats = range(1, design.params.seats + 1)
        row |= dict.fromkeys([f"{each.name} {seat}" for seat in seats] if each.per_player else [each.name], "")
    return write_csv([row | {"game": number} for number in range(1, 6)])
