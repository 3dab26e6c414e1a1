"""Which column of a play log is which."""

import re
from typing import Any

from core.engine.contract.design import Design
from core.engine.contract.game import DIED, SCORES, Game, Observable
from core.errors import InputError, quoted, settled_by
from core.formats.imports.reading import Note, Reading, column_flag
from core.formats.imports.tables import IGNORE, Column, Role, Table, is_number
from core.words import listed

#: What people write in place of the score of a player who died.
DEAD = re.compile(r"dead|died|death|dnf|rip|x|[†✝☠💀]\ufe0f?|burn(ed|t)")
_WHOSE = "((player|seat|p) )?{0}( (player|seat|p))?"
_NOT_A_NAME = re.compile(r".*\b(rank|place|position|rating|rounds?|turns?|times|id|no|number|year|version|winner)\b.*")


def role_of(observable: Observable) -> str:
    return observable.name.replace("_", " ")


def playtest_roles(design: Design) -> list[Role]:
    seats, roles = (
        design.params.seats,
        [Role("game", (r"(game|play|match) (no|number|id)", "game|play", "session|sitting"))],
    )
    for each in design.game.observables:
        if each is SCORES:
            points = "(victory )?(points|pts)|vps?"
            sure = (f"(final|total) (scores?|{points})", "scores?", points, "total|result")
            roles.append(Role("score", tuple(_WHOSE.format(f"({words})") for words in sure), True, seats))
            roles.append(Role("player", ("player( name)?|seat name", "name|who|p"), seats=seats))
            roles.append(
                Role("seat", ("seat( no| number)?|(turn|play|player) order", "start(ing)? position"), seats=seats)
            )
            roles.append(Role("players", ("(no |number )?(of )?players|player count",)))
        elif each.name == DIED:
            roles.append(Role("died", (_WHOSE.format("(died|dead)"),), seats=seats))
            roles.append(Role("escaped", (_WHOSE.format("(escaped|survived|alive)"),), seats=seats))
        else:
            first, *rest = role_of(each).split()
            roles.append(Role(role_of(each), (f"{role_of(each)}|{' '.join(rest)} of {first}", first), True))
    return [
        *roles,
        Role("title", ("(game )?title|game name",)),
        Role("date", ("((game|play) )?date( played)?", "day|when|played( on)?|timestamp")),
        Role("minutes", ("minutes|mins?", "duration|(game )?length|play(ing)? time")),
        Role("fun", ("fun( rating)?", "enjoyment")),
        Role("notes", ("notes?", "comments?|remarks?")),
    ]


def _holds_scores(table: Table, column: Column) -> bool:
    texts = table.texts(column)
    scores = [text for text in texts if is_number(text) or DEAD.fullmatch(text.casefold()) or text in "-–—?"]
    return any(map(is_number, texts)) and len(scores) >= 0.8 * len(texts)


def _number_the_scores(columns: list[Column]) -> None:
    for seat, column in enumerate(columns, 1):
        column.role = f"score {seat}"


def _find_scores(table: Table, reading: Reading[Any], seats: int) -> None:
    """With no column headed as a score, the columns may be headed by seats, or by the players' names."""
    numbered = [each for each in (*table.having("player"), *table.having("seat")) if each.role != each.kind]
    if any(_holds_scores(table, each) for each in numbered):
        for column in numbered:
            column.role = column.role if column.chosen else column.role.replace(column.kind, "score")
        return
    named = [each for each in table.unknown if not _NOT_A_NAME.fullmatch(each.heading.casefold())]
    if not (named := [each for each in named if _holds_scores(table, each)]):
        reading.notes.append(Note("No score column was found.", "Name one with --column HEADING=score."))
        return
    names = listed(quoted(each.name) for each in named)
    filled = {sum(bool(line[each.place].text) for each in named) for line in table.lines} - {0}
    if table.having("player") or (len(named) != seats and filled != {seats}):
        raise settled_by(
            f"No score column was found, and there are numbers under {names}. Say which are scores, or head them "
            "score 1, score 2 and so on.",
            f"For each, pass {column_flag(table, named[0], 'score')} or {column_flag(table, named[0], IGNORE)}.",
        )
    _number_the_scores(named)
    text = f"{names} were taken for players' scores, in no known order of seats."
    reading.notes.append(Note(text, f"To give the order, pass {column_flag(table, named[0], 'score 1')} and so on."))


def _find_titles(table: Table, game: Game) -> None:
    """A log of many games has their titles under Game, where a log of one has their numbers."""
    for column in [each for each in table.columns if each.heading.casefold() == "game" and not each.chosen]:
        texts = [text.casefold() for text in table.texts(column)]
        if any(text == game.name or (game.name in text and not re.search(r"\d", text)) for text in texts):
            column.role = "title" if not table.having("title") else ""
        elif texts and all(re.fullmatch(r"\D{4,}", text) for text in texts):
            raise settled_by(
                f"The column {quoted(column.name)} holds names such as {quoted(table.texts(column)[0])}, and none is "
                f"{game.title}. Say whether they only tell games apart.",
                f"If these are all games of {game.title}, pass {column_flag(table, column, 'game')}.",
            )


def settle_columns(table: Table, reading: Reading[Any], game: Game, seats: int) -> None:
    _find_titles(table, game)
    if SCORES in game.observables:
        single = [each for each in table.columns if each.role == "score"]
        numbered = [each for each in table.having("score") if each.role != "score"]
        if single and numbered:  # parts and their sum: a player's if there is a row for each, or else the table's
            by_player = any(each.role == "player" for each in table.columns) or any(each.chosen for each in single)
            for column in numbered if by_player else single:
                column.role, column.doubt = "", 1
        elif len(single) > 1 and all(each.chosen for each in single):
            _number_the_scores(single)
            for column in single:
                column.chosen = False  # the person gave no order of seats
        elif not single and not numbered:
            _find_scores(table, reading, seats)
        by_player = any(each.role == "score" for each in table.columns)
        for column in table.columns:  # what belongs to the other layout
            if column.kind in ("player", "seat", "died", "escaped") and (column.role == column.kind) != by_player:
                column.role = ""
    if not any(table.having(role_of(each)) for each in game.observables):
        wanted = listed((role_of(each) for each in game.observables if each.name != DIED), "or")
        raise settled_by(f"No column is headed {wanted}.", "Name one with --column HEADING=ROLE.")
    if not table.lines:
        raise InputError("The sheet has headings, but no results under them.")
