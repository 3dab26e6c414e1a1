"""Which column of a play log is which."""

import re
from itertools import pairwise
from typing import Any

from core.analysis.playtests.noted import MAX_FUN
from core.engine.contract.design import Design
from core.engine.contract.game import DIED, SCORES, Game, Observable
from core.errors import InputError, quoted, settled_by
from core.formats.imports.reading import Note, Reading, column_flag
from core.formats.imports.tables import IGNORE, Column, Role, Table, bare, is_number
from core.words import listed

#: What people write in place of the score of a player who died.
DEAD = re.compile(r"(0 ?)?\(?(dead|died)\)?|death|dnf|rip|x|[†✝☠💀]\ufe0f?|burn(ed|t)")
ALIVE = re.compile(r"escaped|survived|alive|safe|out|win|won|winner|loss|lost")
NOT_A_NAME = re.compile(
    r".*\b(rank|position|rating|rounds?|turns?|times?|id|no|number|count|year|version|winner|wins|total|sum|average"
    r"|left|deaths|survivors|eruption|minutes|length|fun|date|notes)\b.*|(.* )?place(?<!\d.. place)"
)
#: The role of a column that holds one game, where each row is a player.
OF_A_GAME = "scores of game"
#: The role of a column that names the dead, where each row is a game.
WHO_DIED = "who died"
_WHOSE = "((player|seat|p|your) )?{0}( (player|seat|p))?"
_PART_OF_A_GAME = re.compile(r"(round|night|turn|hand)( no\.?| #| number)?")
_A_GAME = re.compile(
    r"(game|play|match|session|g) ?#?\d+|\d+[-/.]\d+([-/.]\d+)?"
    r"|(?=.*\d)[\w ,]*\b(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\b[\d ,]*"
)


def role_of(observable: Observable) -> str:
    return observable.name.replace("_", " ")


def playtest_roles(design: Design) -> list[Role]:
    seats = design.params.seats
    roles = [
        Role(
            "game",
            (r"(game|play|match) (no|number|id)", "game|play|match", "(sitting|(play ?)?test)( no)?"),
            serial=True,
        ),
        Role("session", ("(session|table)( no| number| id)?|evening",), serial=True),
    ]
    for each in design.game.observables:
        if each is SCORES:
            points = "(victory )?(points|pts)|vps?"
            sure = (f"final (scores?|{points})", f"scores?|total (scores?|{points})", points, "total|result")
            roles.append(Role("score", tuple(_WHOSE.format(f"({words})") for words in sure), True, seats))
            roles.append(Role("player", ("player( name)?|(seat|your) name", "name|who|p"), seats=seats))
            roles.append(
                Role("seat", ("seat( no| number)?|(turn|play|player) order", "start(ing)? position"), seats=seats)
            )
            roles.append(Role("players", ("(no |number )?(of )?players|player count",)))
            roles += [Role(OF_A_GAME, (), True), Role("in seat order", ("in seat order",))]
        elif each.name == DIED:
            roles.append(Role("died", (_WHOSE.format("(died|dead)"),), seats=seats))
            roles.append(Role(WHO_DIED, ("who died|dead players",)))
            roles.append(Role("escaped", (_WHOSE.format("(escaped|survived|alive)"),), seats=seats))
        else:
            first, *rest = role_of(each).split()
            whole, stem = f"{role_of(each)}|{' '.join(rest)} of {first}", first.removesuffix("ion")
            roles.append(Role(role_of(each), (whole, f"{first}|{stem}ed(( in| on)? {' '.join(rest)})?"), True))
    return [
        *roles,
        Role("title", ("(game )?title|game name",)),
        Role("date", ("((game|play) )?date( played)?", "day|when|played( on)?|timestamp"), serial=True),
        Role("minutes", ("((time|length|duration) (in )?)?(minutes|mins?)", "duration|(game )?length|play(ing)? time")),
        Role("fun", ("fun( rating)?(( 1| out of)? 5)?", "enjoyment")),
        Role("notes", ("notes?", "comments?|remarks?")),
    ]


def _holds_scores(table: Table, column: Column) -> bool:
    texts = [bare(text) for text in table.texts(column)]
    scores = [text for text in texts if is_number(text) or DEAD.fullmatch(text.casefold()) or text in "-–—?"]
    return any(map(is_number, texts)) and len(scores) >= 0.8 * len(texts)


def _number(columns: list[Column], role: str) -> None:
    for number, column in enumerate(columns, 1):
        column.role, column.by_place = f"{role} {number}", True


def _ignore(columns: list[Column]) -> None:
    for column in columns:
        column.role, column.doubt = "", 1


def _seat_columns(table: Table) -> list[Column]:
    return [each for each in (*table.having("player"), *table.having("seat")) if each.role != each.kind]


def _named_columns(table: Table) -> list[Column]:
    """Those that may be a player's scores, under their name."""
    return [
        each
        for each in table.unknown
        if not NOT_A_NAME.fullmatch(each.heading[:80].casefold()) and _holds_scores(table, each)
    ]


def _is_about_the_table(table: Table, score: Column) -> bool:
    """Whether the one column headed as a score only sums up or tells of the players' own columns, on its row."""
    games = [text for each in table.having("game") for text in table.texts(each)]
    if score.chosen or any(each.role in ("player", "seat") for each in table.columns) or len(set(games)) < len(games):
        return False
    if any(_holds_scores(table, each) for each in _seat_columns(table)):
        return True
    named = _named_columns(table)

    def amount(columns: list[Column]) -> float:
        texts = [text for each in columns for text in table.texts(each)]
        return sum(float(text) for text in texts if re.fullmatch(r"-?[0-9]+(\.[0-9]*)?", text))

    return len(named) > 1 and amount([score]) in (0, amount(named))


def _find_game_columns(table: Table) -> bool:
    """Whether the sheet is turned on its side: a row for each player, and a column for each game."""
    games = table.having(OF_A_GAME) or [
        each for each in table.unknown if _A_GAME.fullmatch(each.heading[:80].casefold()) and _holds_scores(table, each)
    ]
    if not games or any(each.chosen for each in table.having("score")):
        return False
    first = next(each for each in table.columns if table.texts(each))
    if not (table.having("player") or first in games or first.chosen or any(map(is_number, table.texts(first)))):
        first.role = "player"
    _ignore([each for each in table.columns if each.role not in ("", "player", "seat") and each not in games])
    _number(games, OF_A_GAME)
    return True


def _find_scores(table: Table, reading: Reading[Any], seats: int) -> None:
    """With no column headed as a score, the columns may be headed by seats, or by the players' names."""
    numbered = _seat_columns(table)
    if any(_holds_scores(table, each) for each in numbered):
        for column in numbered:
            column.role = column.role if column.chosen else column.role.replace(column.kind, "score")
        return
    if not (named := _named_columns(table)):
        reading.notes.append(Note("No score column was found.", "Name one with --column HEADING=score."))
        return
    names = listed(quoted(each.name) for each in named)
    filled = {sum(line[each.place].text not in "-–—" for each in named) for line in table.lines} - {0}
    if table.having("player") or (len(named) != seats and filled != {seats}):
        raise settled_by(
            f"No score column was found, and there are numbers under {names}. Say which are scores, or head them "
            "score 1, score 2 and so on.",
            f"For each, pass {column_flag(table, named[0], 'score')} or {column_flag(table, named[0], IGNORE)}.",
        )
    _number(named, "score")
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


def _find_fates(table: Table, by_player: bool) -> None:
    """Whatever its heading, a column may say Died or Escaped of each player. A game's Died may name the dead."""
    for column in table.columns:
        texts = [text.casefold() for text in table.texts(column)]
        if not by_player and column.role == "died" and any(len(text) > 1 and not is_number(text) for text in texts):
            column.role = "" if {*texts} & {"yes", "no", "true", "false"} else WHO_DIED
        elif by_player and not (column.role or column.chosen or table.having("died") or table.having("escaped")):
            fates = all(DEAD.fullmatch(text) or ALIVE.fullmatch(text) for text in texts)
            column.role = "died" * (fates and bool({"died", "dead"} & {*texts}))


def _counts_up(table: Table, column: Column, afresh: bool = False) -> bool:
    """Whether it runs 1, 2, 3 and so on, with repeats, and perhaps starting `afresh`."""
    texts = table.texts(column)
    if texts[:1] != ["1"] or "2" not in texts or not all(re.fullmatch(r"[0-9]{1,4}", text) for text in texts):
        return False
    return all(below - above in (0, 1) or (afresh and below == 1) for above, below in pairwise(map(int, texts)))


def _find_game_numbers(table: Table) -> None:
    for column in table.unknown:
        if _PART_OF_A_GAME.fullmatch(column.heading.casefold()) and _counts_up(table, column, afresh=True):
            raise settled_by(
                f"{quoted(column.name)} counts up, so a row may be only a part of a game. Keep just the final scores, "
                "or say that it numbers whole games.",
                f"If it does, pass {column_flag(table, column, 'session' if table.having('game') else 'game')}.",
            )
        if column.place == 0 and not table.having("game") and _counts_up(table, column):
            lines_only = table.having("score") and len(set(texts := table.texts(column))) == len(texts)
            column.role, column.doubt = "" if lines_only else "game", 1


def _set_aside_settings(table: Table, reading: Reading[Any], game: Game) -> None:
    """A log may say what each game was played under. That is no player's score, and may call for another design."""
    labels = [setting.label.casefold() for setting in game.params.settings().values() if setting.key]
    names = {"version", "variant", "rules", *labels, *(label.split()[-1] for label in labels)}
    for column in table.unknown:
        if column.heading.casefold() in names:
            _ignore([column])
            if (kinds := len(set(table.texts(column)))) > 1:
                text = f"{quoted(column.name)} has {kinds} values, but every game is taken as played under this design."
                reading.notes.append(Note(text, "Leave out the others with --skip-row."))


def _check_whose_score(table: Table) -> None:
    """Winners' scores, taken for anybody's, would always seem too high."""
    scores, games = table.having("score"), [text for each in table.having("game") for text in table.texts(each)]
    winner = any(each.heading.casefold() == "winner" for each in table.columns)
    if winner and len(scores) == 1 and not (scores[0].chosen or table.having("player") or table.having("seat")):
        winners = [line for line in table.lines if all(line[each.place].text for each in table.unknown)]
        if winners == table.lines and len(set(games)) == len(games) and _holds_scores(table, scores[0]):
            raise settled_by(
                f"{quoted(scores[0].name)} seems to be only the winner's, which cannot be set beside everybody's. "
                "Ignore it, or add the other scores.",
                f"Pass {column_flag(table, scores[0], IGNORE)}, or {column_flag(table, scores[0], 'score')}.",
            )


def _settle_scores(table: Table, reading: Reading[Any], seats: int) -> None:
    single, players = ([each for each in table.columns if each.role == role] for role in ("score", "player"))
    numbered = [each for each in table.having("score") if each.role != "score"]
    if single and numbered:  # parts and their sum: a player's if there is a row for each, or else the table's
        _ignore(numbered if players or any(each.chosen for each in single) else single)
    elif len(single) > 1 and len(single) == len(players):  # Player, Score, Player, Score
        _number(single, "score")
        _number(players, "player")
    elif len(single) > 1 and all(each.chosen for each in single):
        _number(single, "score")
    elif len(single) == seats > 1 and not players:  # Score (Ana), Score (Ben), or under a row of their names
        _number(single, "score")
        if len(fates := [each for each in table.columns if each.role == "died"]) == seats:
            _number(fates, "died")
    elif not numbered and all(_is_about_the_table(table, each) for each in single):
        _ignore(single)
        _find_scores(table, reading, seats)
    for fates in (table.having("died"), table.having("escaped")):
        if not any(map(table.texts, fates)):  # as in a template: not noted, which is not to say that nobody died
            _ignore(fates)
    by_player = any(each.role == "score" for each in table.columns)
    _find_fates(table, by_player)
    for column in table.columns:  # what belongs to the other layout
        if column.kind in ("player", "seat", "died", "escaped") and (column.role == column.kind) != by_player:
            column.role = ""


def _check_the_scale_of_fun(table: Table, reading: Reading[Any]) -> None:
    """A 4 out of ten must not pass for a 4 out of five."""
    for column in table.having("fun"):
        tops = re.findall(r"\d+", column.heading)[-1:] + re.findall(r"\b\d\d?\b", " ".join(table.texts(column)))
        if not column.chosen and any(float(top) > MAX_FUN for top in tops):
            _ignore([column])
            reading.notes.append(Note(f"{quoted(column.name)} is not on a scale of 1 to {MAX_FUN}, and was left out."))


def settle_columns(table: Table, reading: Reading[Any], game: Game, seats: int) -> None:
    if SCORES in game.observables and _find_game_columns(table):
        return
    _find_titles(table, game)
    _check_the_scale_of_fun(table, reading)
    _set_aside_settings(table, reading, game)
    if SCORES in game.observables:
        _find_game_numbers(table)
        _settle_scores(table, reading, seats)
        if seats > 1:
            _check_whose_score(table)
    if not any(table.having(role_of(each)) for each in game.observables):
        wanted = listed((role_of(each) for each in game.observables if each.name != DIED), "or")
        raise settled_by(f"No column is headed {wanted}.", "Name one with --column HEADING=ROLE.")
    if not table.lines:
        raise InputError("The sheet has headings, but no results under them.")
