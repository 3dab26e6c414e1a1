"""Logs of real games as people keep them are read rightly, or asked about."""

import io
from datetime import datetime
from itertools import count

import pytest
from openpyxl import Workbook

import core
from core.analysis.playtests.noted import Playtest
from core.formats.imports.playtests import PlaytestImporter, playtest_rows, playtest_template
from core.formats.imports.questions import Choices
from core.formats.imports.reading import read_import
from core.formats.sheets import write_csv
from tests.formats.workbooks import workbook

VESUVIO = core.design("vesuvio")
FIRST, SECOND = [9, 4, 0, 6], [3, 11, 5, 0]


def plays(text, design=VESUVIO, **choices):
    return read_import(text if isinstance(text, bytes) else text.encode(), PlaytestImporter(design), Choices(**choices))


def scores(text, **choices):
    return [list(game.figures["score"]) for game in plays(text, **choices).taken()]


@pytest.mark.parametrize(
    "text",
    [
        "game,score 1,score 2,score 3,score 4,total score\n1,9,4,0,6,19\n2,3,11,5,0,19\nAverage:,6,7.5,2.5,3,19",
        "score 4,score 3,score 2,score 1,game\n(pts),(pts),-,-,\n6,0,4,9,1\n0,5,11,3,2\n6,5,15,12,Total",
        "Scores\n\nAna,Ben,Cy,Di\n9,4,0,6\n3,11,5,0\n\nWritten up by Ana",
        "P1,P2,P3,P4\n9,4,0,6\n3,11,5,0",
        "Mark 1,Mark 2,May,June\n9,4,0,6\n3,11,5,0",
        "Name,2026-03-01,Sat 7th March\nAna,9,3\nBen,4,11\nCy,0,5\nDi,6,0",
        "```csv\nTitle,P1,P2,P3,P4\nＶｅｓｕｖｉｏ,9,4,0,6\nVesuvio,3,11,5,0\n```",
        "Seat 1,Seat 2,Seat 3,Seat 4\n9,4,x,6\n3,11,5,†",
        'Game;Scores\n1;9 4 0 6\n2;"3,11,5,0"',
        "Date,Ana,Ben,Cy,Di,Ed\nMon,9,4,0,6,\nTue,,3,11,5,0",
        "Date,Name,VP\nMon,Ana,9\n,Ben,4\n,Cy,0\n,Di,6\n,Ana,3\n,Ben,11\n,Cy,5\n,Di,0",
        "Game,Seat,Score\n1,4,6\n2,4,0\n1,3,0\n2,3,5\n1,2,4\n2,2,11\n1,1,9\n2,1,3",
        "Player,Score\nA,9\nB,4\nC,0\nD,6\n\nE,3\nF,11\nG,5\nH,0",
        "Game,Player,Score,Survived\n1,A,9,yes\n1,B,4,yes\n1,C,,no\n1,D,6,y\n2,A,3,y\n2,B,11,y\n2,C,5,y\n2,D,,n",
        "Player,Game 1,Game 2,Total\nAna,9,3,12\nBen,4,11,15\nCy,0,5,5\nDi,6,0,6\nEruption round,3,4,",
        ",3 May,9 May\nAna,9,3\nBen,4,11\nCy,0,5\nDi,6,-\nEd,-,0",
        "Date,P1,P2,P3,P4,Total\n2 Jan,9,4,0 (died),6,19\n3 Jan,3,11,5,0,19",
        "Date,Ana,Ben,Cy,Di,Total score\n2 Jan,9,4,0,6,19\n3 Jan,3,11,5,0,19",
        "Date,Ana,Ben,Cy,Di,Time,Result\n2 Jan,9,4,0,6,45,Ana won\n3 Jan,3,11,5,0,50,Ben won",
        "Date,Ana,Ben,Cy,Di,Ed\nMon,9,4,0,6,-\nTue,-,3,11,5,0",
        "Game,P1,P2,P3,P4,Verdict\n1,9,4,0,6,Average\n2,3,11,5,0,Great",
        "Name,Score,Name,Score,Name,Score,Name,Score\nA,9,B,4,C,0,D,6\nB,3,C,11,D,5,A,0",
        'Date,Scores\n2 Jan,"Ana 9, Ben: 4, Cy 0, Di 6"\n3 Jan,3-11-5-0',
        "Session,Game,Score\n1,1,9\n,,4\n,,0\n,,6\n2,1,3\n,,11\n,,5\n,,0",
        "Date,Player,Score\nMon,A,9\n,B,4\n,C,0\n,D,6\n\n,E,3\n,F,11\n,G,5\n,H,0",
        "Date,Player,Score\nMon,A,9\n,A,3\n,B,4\n,B,11\n,C,0\n,C,5\n,D,6\n,D,0",
        "Player,Score\nGame 1,\nA,9\nB,4\nC,0\nD,6\nGame 2,\nE,3\nF,11\nG,5\nH,0",
        "Game,Player,Score\nGame 1,A,9\n１,B,4\n#1,C,0\n1.0,D,6\n2,A,3\n02,B,11\n2,C,5\n2,D,0",
        "Game,Ana,Ben,Cy,Di\n1,9*,4,0,6\n2,3,11 (W),5,0",
        "Game,Ana,Ben,Cy,Di\n1,9 pts,4 pts,0 pts,6 pts\n2,3 pts,11 pts,5 pts,0 pts",
        "Partie;Anna;Ben;Cy;Di\n1;9;4;0;6\n2;3;11;5;0",
        "Game,Ana,Ben,Cy,Di,Threshold\n1,9,4,0,6,20\n2,3,11,5,0,20",
        "Game,Score (Ana),Score (Ben),Score (Cy),Score (Di)\n1,9,4,0,6\n2,3,11,5,0",
        "#,Player,Score\n1,A,9\n2,B,4\n3,C,0\n4,D,6\n5,A,3\n6,B,11\n7,C,5\n8,D,0",
        "Timestamp,Your name,Your score\n"
        + "\n".join(f"2/1/26 20:0{n}:00,{'ABCD'[n % 4]},{score}" for n, score in enumerate(FIRST + SECOND)),
    ],
    ids=count(),
)
def test_other_logs_of_the_same_two_games(text):
    assert scores(text) == [FIRST, SECOND]


def test_seats_and_deaths_are_known_only_where_the_sheet_gives_them():
    (named,), (seated,) = plays("Ana,Ben,Cy,Di\n9,4,0,6").taken(), plays("P1,P2,P3,P4\n9,4,dead,6").taken()
    assert (named.in_seat_order, "died" in named.figures) == (False, False)
    assert (seated.in_seat_order, seated.figures["died"]) == (True, (0, 0, 1, 0))
    assert plays("P1,P2,Died 1,Died 2\n9,0,,").taken()[0].figures == {"score": (9, 0)}


@pytest.mark.parametrize(
    "text",
    [
        "Game,P1,P2,P3,P4,Who died\n1,9,0,,6,P2 & seat 3",
        'Game,Ana,Ben,Cy,Di,Died\n1,9,0,0,6,"Ben, Cy"',
        "Game,Player,Score,Status\n1,A,9,escaped\n1,B,0,Dead\n1,C,,died\n1,D,6,escaped",
        "Game,Player,Score,Result\n1,A,9,Win\n1,B,0,Died\n1,C,,Died\n1,D,6,Loss",
        ",Ana,,Ben,,Cy,,Di,\nGame,Score,Died,Score,Died,Score,Died,Score,Died\n1,9,n,0,y,0,y,6,n",
    ],
    ids=count(),
)
def test_who_died_as_people_write_it(text):
    assert [game.figures for game in plays(text).taken()] == [{"score": (9, 0, 0, 6), "died": (0, 1, 1, 0)}]


@pytest.mark.parametrize("heading", ["Playtest #", "Table", "Partida"])
def test_two_games_of_two_are_not_one_of_four(heading):
    assert scores(f"{heading},Player,Score\n1,A,9\n1,B,4\n2,C,3\n2,D,11") == [[9, 4], [3, 11]]


def test_a_workbook_keeps_the_time_that_tells_two_games_apart():
    book, out = Workbook(), io.BytesIO()
    book.active.append(["Date", "Player", "Score"])
    for hour, player, score in zip((19, 19, 21, 21), "ABCD", FIRST, strict=True):
        book.active.append([datetime(2026, 1, 2, hour), player, score])
    book.save(out)
    assert scores(out.getvalue()) == [[9, 4], [0, 6]]


def test_games_of_several_versions_are_pointed_out():
    assert "'Version' has 2 values" in plays("Version,P1,P2,P3,P4\nv1,9,4,0,6\nv2,3,11,5,0").notes[0].text


def test_scores_from_best_to_worst_are_not_in_seat_order():
    assert not plays("Date,1st place,2nd place,3rd place,4th place\n2 Jan,9,6,4,0").taken()[0].in_seat_order


def test_a_newcomer_joins_the_game_that_is_being_listed():
    assert scores("Date,Player,Score\nMon,A,9\n,B,4\n,A,3\n,B,11\n,C,5") == [[9, 4], [3, 11, 5]]


def test_rounds_lengths_and_ratings_as_people_write_them():
    games = plays("P1,Erupted in round,Time (min),Fun /5\n9,R3,1.5 hours,4/5\n3,none,00:45:00,2").taken()
    assert [(game.values("eruption_round"), game.minutes, game.fun) for game in games] == [([3], 90, 4), ([], 45, 2)]
    for text in ("P1,Fun (1-10)\n9,4", "P1,Fun\n9,4\n3,8"):
        assert plays(text).taken()[0].fun is None


def test_a_game_that_nobody_survived_is_kept_where_the_dead_are_blank():
    text = "game,score 1,score 2,score 3,score 4\n1,9,4,0,6\n2,,,,\n3,3,11,5,0\n4,,,,"
    assert scores(text, blanks="zero") == [FIRST, [0] * 4, SECOND]


@pytest.mark.parametrize("row", [",12,15,5,7", "Gesamt,12,15,5,6", ",6,8,3,3", "Wins,1,1,0,0", "3,,,,,Abandoned"])
def test_a_row_that_may_be_no_game_is_asked_about(row):
    text = f"game,P1,P2,P3,P4,notes\n1,9,4,0,6\n2,3,11,5,0\n{row}\n" + "4,1,1,1,1" * row.startswith("3")
    assert plays(text).problem.__notes__ == ["Pass --skip-row 4 or --keep-row 4."]
    assert len(scores(text, rows={"4": True}, blanks="zero")) == len(scores(text, rows={"4": False})) + 1


def test_a_row_of_formulas_over_their_own_columns_is_asked_about():
    data = workbook(Log="Ana,Ben,Cy,Di\n9,4,0,6\n3,11,5,0\n=MAX(A2:A3),=MAX(B2:B3),5,6")
    assert "Row 4: its formulas draw on" in str(plays(data).problem)


def test_a_score_that_happens_to_be_the_sum_of_those_above_is_a_score():
    assert scores("game,player,score\n1,Ana,4\n,Ben,5\n,Cy,9\n,Di,1") == [[4, 5, 9, 1]]


def test_numbers_under_unknown_headings_are_asked_about():
    assert "--column Ana=score" in plays("Game,Ana,Ben\n1,9,4").problem.__notes__[0]
    assert scores("Game,Ana,Ben\n1,9,4", columns={"ana": "score", "C": "score"}) == [[9, 4]]
    assert "'Ana', 'Ben' and 'Cy'" in str(plays("Ana,Ben,Cy,Stones left\n9,4,0,25").problem)
    assert "several scores" in str(plays("Player,Score,Total score\nAna,9,9\nAna,3,12").problem)


@pytest.mark.parametrize(
    ("text", "asked", "role", "read"),
    [
        ("Game,Player,Pos,Score\n1,A,2,9\n1,B,1,4", ["Pos"], "seat", [4, 9]),
        ("Game,Player,Went,Score\n1,A,2nd,9\n1,B,first,4", ["Went"], "seat", [4, 9]),
        ("Game,Player,Index,Score\n1,A,1,9\n1,B,0,4", ["Index"], "seat", [4, 9]),
        ("Score 1,Score 2,Went 1,Went 2\n9,4,2,1", ["Went 1", "Went 2"], "seat", [4, 9]),
        ("Score 1,Score 2,Score 3,Scroe 4\n9,4,0,6", ["Scroe 4"], "score 4", FIRST),
        ("Eruption round,Ergebnis\n3,9 4 0 6", ["Ergebnis"], "score", FIRST),
        ("9,4,0,6", ["A", "B", "C", "D"], "score", FIRST),
        ("Player,Game 1,Rematch\nAna,9,3\nBen,4,11", ["Rematch"], "scores of game", [9, 4]),
    ],
    ids=count(),
)
def test_a_column_that_could_hold_seats_or_scores_is_asked_about(text, asked, role, read):
    assert list(plays(text).asked.columns) == asked
    assert scores(text, columns=dict.fromkeys(asked, role))[0] == read


@pytest.mark.parametrize("text", ["P1,P2,P3,P4\n9,,0,6", "P1,P2,P3,P4\n9,,,\n,11,,", "P1,P2,Winner\n9,4,A\n,11,B"])
def test_a_blank_is_no_sure_death_beside_zeros_or_where_only_winners_have_scores(text):
    assert plays(text).problem.__notes__ == ["Pass --blanks zero or --blanks skip."]


@pytest.mark.parametrize("date", ["2000-09-04", "9/4/2000", "9/4/00", "04.09.2000", "2000-09-04 00:00"])
def test_scores_that_became_a_date_are_refused(date):
    assert f"Row 3: '{date}' is a date" in str(plays(f"Game,Scores\n1,13-11-15\n2,{date}").problem)


def test_playtests_go_out_and_come_back_whole():
    figures = {"score": (9, 0, None, 6), "died": (0, 1, 0, 0), "eruption_round": (3,)}
    games = [Playtest(figures=figures, date="2026-03-01", minutes=45, fun=4, notes="=tense, at the end")]
    games.append(Playtest(figures={"score": (9, 6, 4, 0)}, in_seat_order=False))
    assert plays(write_csv(playtest_rows(VESUVIO, games))).result == games


def test_other_games_have_columns_of_their_own():
    (sitting,) = plays("Sitting,Protagonist turns,Length\n1,7,1:15", core.design("worrywart")).taken()
    assert (sitting.figures, sitting.minutes) == ({"protagonist_turns": (7,)}, 75)


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"scores;game\n4,5;1", "Row 2: '4,5' could be one score or two"),
        (b"scores\n1 2 3 4 5", "Row 2: that makes 5 scores"),
        (b"game,score\n1,gone", "not 'gone'. Write 0 for a player who died"),
        (b"Game,P1,P2\nHarbour Lords,88,104", "none is Vesuvio"),
        (playtest_template(VESUVIO), "no results of Vesuvio under them"),
        (b"Round,Ana,Ben,Cy,Di\n1,2,1,0,3\n2,7,3,0,3\nTotal,9,4,0,6", "a row may be only a part of a game"),
        (b"Game,Round,Player,Score\n1,1,A,2\n1,1,B,1\n1,2,A,5\n1,2,B,3", "a row may be only a part of a game"),
        (b"Game,P1,Notes,Notes\n1,9,a,b", "'C' and 'D' cannot all be notes"),
        (b"Game,Winner,Score\n1,Ana,9\n2,Ben,11", "only the winner's"),
        (b"Game,Player,Score\n1,A,9\n1,B,4\n11,C,0\n1,D,6", "Row 4: it is the only score of its game"),
        (b"Playtest,Ana,Ben,Cy\n1,9,4,0\n2,3,11,5", "numbers under 'Ana', 'Ben' and 'Cy'"),
        (b"Game,P1,P2,P3,P4\ne.g.,1,2,3,4\n1,9,4,0,6", "Row 2: it is marked 'e.g.'"),
        (b"Game,P1,P2,Who died\n1,9,0,Ben", "'ben' is among the dead, but is no seat or player"),
    ],
    ids=count(),
)
def test_bad_logs(data, message):
    assert message in str(plays(data).problem)
