"""The roles of a play log's columns."""

import re
from itertools import groupby
from typing import Any

from core.analysis.playtests.noted import MAX_FUN
from core.engine.contract.design import Design
from core.engine.contract.game import DIED, SCORES, Observable
from core.errors import quoted, settled_by
from core.formats.imports.columns import IGNORE, Column, Role, Sheet, assign, folded, is_number, label
from core.formats.imports.questions import ask_about_columns
from core.formats.imports.reading import Note, Reading
from core.words import listed

#: What people write in place of the score of a player who died.
DEAD = re.compile(r"(0 ?)?\(?(dead|died)\)?|death|dnf|rip|x|[†✝☠💀]\ufe0f?|burn(ed|t)")
ALIVE = re.compile(r"escaped|survived|alive|safe|out|win|won|winner|loss|lost")
NOT_A_NAME = re.compile(
    r".*\b(rank|position|rating|rounds?|turns?|times?|id|no|number|count|year|version|variant|rules|threshold"
    r"|winner|wins?|total|sum|average|left|deaths|survivors|eruption|minutes|length|fun|date|notes)\b.*"
    r"|(.* )?place(?<!\d.. place)"
)
_NOT_A_SEAT = re.compile(r"rank|\bplace|finish|rating|\bw[io]n|points|pts|score")
OF_A_GAME = "scores of game"  # a column that holds one game, where each row is a player
_WHOSE = "((player|seat|p|your) )?({0})( (player|seat|p))?"
_A_GAME = r"(game|play|match|session|g)( no)? \d+|\d+ \d+ \d+|\d\d? \d\d?"  # as a heading, without its punctuation
_MONTH = r"(jan|feb)(r?uary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?|(sept?|oct|nov|dec)([eo]m?ber)?"


def role_of(observable: Observable) -> str:
    return observable.name.replace("_", " ")


def playtest_roles(design: Design) -> list[Role]:
    def of_a_player(name: str, *headings: str) -> Role:
        return Role(name, tuple(map(_WHOSE.format, headings)), name == "score", design.params.seats, several=True)

    roles = [Role("game", (r"(game|play|match) ?(no|number|id)", "game|play|match", "(sitting|(play ?)?test)( no)?"))]
    for each in design.game.observables:
        if each is SCORES:
            points = "(victory )?(points|pts)|vps?"
            sure = f"final ?(scores?|{points})", f"scores?|total ?(scores?|{points})", points, "total|result"
            roles += [
                of_a_player("score", *sure),
                of_a_player("player", "player( ?name)?|(seat|your) name", "name|who|p"),
                of_a_player("seat", "seat( no| number)?|(turn|play|player|seat) ?order", "start(ing)? ?position"),
                Role(
                    OF_A_GAME,
                    (rf"{_A_GAME}|(?=.*\d)(\w*day |\w\w\w )?(\d+ (\w\w )?)?({_MONTH})( \d+)*",),
                    numeric=True,
                    several=True,
                ),
                Role("players", ("(no |number )?(of )?players|player count",)),
                Role("in seat order", ("in seat order",)),
            ]
        elif each.name == DIED:
            roles += [of_a_player("died", "died|dead"), of_a_player("escaped", "escaped|survived|alive")]
            roles.append(Role("who died", ("who died|dead players",)))
        else:
            first, *rest = role_of(each).split()
            whole, stem = f"{role_of(each)}|{' '.join(rest)} of {first}", first.removesuffix("ion")
            roles.append(Role(role_of(each), (whole, f"{first}|{stem}ed(( in| on)? {' '.join(rest)})?"), True))
    return [
        *roles,
        Role("date", ("((game|play) )?date( played)?", "day|when|played( on)?|timestamp")),
        Role("session", ("(session|table)( no| number| id)?|evening",)),
        Role("title", ("(game )?title|game name",)),
        Role("minutes", ("((time|length|duration) (in )?)?(minutes|mins?)", "duration|(game )?length|play(ing)? time")),
        Role("fun", ("fun( rating)?(( 1| out of)? 5)?", "enjoyment")),
        Role("notes", ("notes?", "comments?|remarks?")),
    ]


def has_a_row_for_each_player(sheet: Sheet) -> bool:
    return [column.role for column in sheet.having("score")] == ["score"]


def _holds_figures(sheet: Sheet, column: Column) -> bool:
    scores = r"\d+([ ,;]+\d+)+|dead|died|dnf"
    return any(is_number(text) or re.fullmatch(scores, text) for text in sheet.words(column))


def _may_be_scores(sheet: Sheet) -> list[Column]:
    return [c for c in sheet.unknown if _holds_figures(sheet, c) and not NOT_A_NAME.fullmatch(folded(c.heading))]


def _settle_what_was_played(sheet: Sheet, reading: Reading[Any], design: Design) -> None:
    game = design.game
    for column in [each for each in sheet.columns if folded(each.heading) == "game"]:  # titles, or numbers
        words = sheet.words(column)
        if any(game.name in text and not re.search(r"\d", text) for text in words):
            assign([column], IGNORE if sheet.having("title") else "title")
        elif words and all(re.fullmatch(r"\D{4,}", text) for text in words):
            ask_about_columns([column], f"{{}} holds names, and none is {game.title}.", "game", "title")
    for column in [each for each in sheet.unknown if folded(each.heading) in ("version", "variant", "rules")]:
        if (kinds := len(set(sheet.words(column)))) > 1:
            text = f"{quoted(column.key)} has {kinds} values, but every game is taken as played under this design."
            reading.notes.append(Note(text, "Leave out the others with --skip-row."))
    for column in sheet.having("fun"):
        tops = re.findall(r"\d+", folded(column.heading))[-1:] + re.findall(r"\b\d\d?\b", " ".join(sheet.words(column)))
        if not column.chosen and any(int(top) > MAX_FUN for top in tops):
            column.role = IGNORE
            reading.notes.append(Note(f"{quoted(column.key)} is not on a scale of 1 to {MAX_FUN}, and was left out."))


def _settle_game_numbers(sheet: Sheet) -> None:
    for column in [each for each in sheet.unknown if list(dict.fromkeys(sheet.words(each)))[:2] == ["1", "2"]]:
        if re.fullmatch(r"(round|night|turn|hand)( no\.?| #| number)?", folded(column.heading)):
            text = "{} counts up, so a row may be only a part of a game. Only final scores can be used."
            ask_about_columns([column], text, "session" if sheet.having("game") else "game")
        numbers = sheet.words(column)
        runs = [number for number, _ in groupby(numbers)]
        if column.place == 0 and column.heading and runs == [str(number + 1) for number in range(len(runs))]:
            column.role = IGNORE if runs == numbers or sheet.having("game") else "game"


def _ask_about_seats(sheet: Sheet, seats: int) -> None:
    unknown = [each for each in sheet.unknown if not _NOT_A_SEAT.search(folded(each.heading))]
    small = [c for c in unknown if set(map(label, sheet.words(c))) <= {"?", "-", *map(str, range(seats + 1))}]
    scores = sheet.having("score")

    def total(columns: list[Column]) -> int:
        return sum(int(text) for each in columns for text in sheet.words(each) if text.isdecimal())

    if has_a_row_for_each_player(sheet):  # columns that add up to the score are its parts
        parts = len(sheet.unknown) > 1 and total(sheet.unknown) == total(scores)
        small = [each for each in small if len(set(sheet.words(each))) > 1 and not parts][:1]
    if len(small) == len(scores) and not sheet.having("seat"):
        ask_about_columns(small, "The numbers under {} may be the players' seats.", "seat")


def _settle_scores(sheet: Sheet, reading: Reading[Any], seats: int) -> None:
    by_seat = [column for column in sheet.having("player", "seat") if column.seat is not None]
    if len(sheet.having("score")) < 2 and any(_holds_figures(sheet, column) for column in by_seat):
        for column in by_seat:  # numbers under P1 or Seat 1 are scores, and so are the blanks beside them
            if _holds_figures(sheet, column) or all(text in "x†-–—?" for text in sheet.words(column)):
                assign([column], f"score {column.seat}")
    whose = [column for column in sheet.columns if column.role in ("player", "seat")]
    plain = [column for column in sheet.having("score") if column.seat is None]
    if plain and (numbered := [column for column in sheet.having("score") if column.seat is not None]):
        assign(numbered if whose else plain, IGNORE)  # parts and their sum: a player's, or else the table's
    scores, named = sheet.having("score"), _may_be_scores(sheet)
    games = [text for column in sheet.having("game") for text in sheet.words(column)]
    if has_a_row_for_each_player(sheet) and (whose or len(set(games)) < len(games)):
        return
    filled = {sum(line[each.place] not in "-–—" for each in named) for line in sheet.lines} - {0}
    a_table_full = (len(named) == seats or filled == {seats}) and all(column.heading for column in named)
    beside_a_sum = has_a_row_for_each_player(sheet) and not scores[0].chosen and seats > 1
    if a_table_full and not whose and (not scores or beside_a_sum):
        assign(scores, IGNORE)
        assign(named, "score")
        text = "The columns under names were taken for players' scores, in no known order of seats."
        reading.notes.append(Note(text, "To give the order, pass --column 'NAME=score 1' and so on."))
    elif len(scores) < seats or not any(column.seat for column in scores):
        ask_about_columns(named, "The numbers under {} may be scores.", "score")
    if len(scores := sheet.having("score")) > 1 and len(sheet.having("player")) == 1 and whose:
        ask_about_columns(scores, "Each row names one player, but has several scores: {}.", OF_A_GAME)
    if has_a_row_for_each_player(sheet) and seats > 1 and "winner" in map(folded, sheet.header.texts):
        lone = [column for column in scores if all(map(is_number, sheet.words(column))) and not whose]
        ask_about_columns(lone, "{} seems to be only the winner's, which cannot stand for everybody's.", "score")


def _settle_fates(sheet: Sheet) -> None:
    """Whatever its heading, a column may say Died or Escaped of each player. A game's Died may name the dead."""
    for fates in (sheet.having("died"), sheet.having("escaped")):
        if not any(map(sheet.words, fates)):  # as in a template: not noted, which is not to say that nobody died
            assign(fates, IGNORE)
    if has_a_row_for_each_player(sheet):
        for column in [each for each in sheet.having("", IGNORE) if {"died", "dead"} & set(sheet.words(each))]:
            fates_only = all(DEAD.fullmatch(text) or ALIVE.fullmatch(text) for text in sheet.words(column))
            if fates_only and not sheet.having("died", "escaped"):
                assign([column], "died")
    elif [column.role for column in sheet.having("died")] == ["died"]:
        words = set(sheet.words(sheet.having("died")[0]))
        names = any(len(text) > 1 and not is_number(text) for text in words - {"yes", "no", "true", "false"})
        assign(sheet.having("died"), "who died" if names else IGNORE)


def settle_columns(sheet: Sheet, reading: Reading[Any], design: Design) -> None:
    observables = design.game.observables
    if sheet.having(OF_A_GAME):  # it lies on its side, with a row for each player
        assign(sheet.having("score"), IGNORE)
        assign([each for each in sheet.columns[:1] if not sheet.having("player") and not each.role], "player")
        ask_about_columns(_may_be_scores(sheet), "The numbers under {} may be a game's scores.", OF_A_GAME)
        return
    _settle_what_was_played(sheet, reading, design)
    if SCORES in observables:
        _settle_game_numbers(sheet)
        _settle_scores(sheet, reading, design.params.seats)
        _settle_fates(sheet)
        _ask_about_seats(sheet, design.params.seats)
    wanted = [role_of(each) for each in observables if each.name != DIED]
    if not sheet.having(*wanted):
        lack, figures = f"No column is headed {listed(wanted, 'or')}.", _may_be_scores(sheet) or sheet.unknown
        ask_about_columns([c for c in figures if _holds_figures(sheet, c)], f"{lack} What is under {{}}?", *wanted)
        raise settled_by(lack, "Name one with --column HEADING=ROLE.")
