"""The command line reads each sample sheet rightly, or refuses it with the flag that settles it."""

import json
import shlex
import tomllib
from pathlib import Path

import pytest

import core
from core.cli import main
from core.formats.sheets import write_csv
from core.games.vesuvio.studies.spreadsheet import stack_rows

SAMPLES = Path(__file__).with_name("samples")
VESUVIO = core.design("vesuvio")
DECK = {"green": "5x0:pebble,9x2:quartz", "orange": "10x3:amber", "red": "4x6:ruby,1x20:crown"}
FIRST, SECOND = [9, 4, 0, 6], [3, 11, 5, 0]

# A sample with any flags, what it holds, and something that stderr must say.
STACKS = [
    ("totals-row-label-in-name.xlsx", DECK, "Skipped row 7"),
    ("totals-row-unlabelled.xlsx", DECK, "Skipped row 7: it has no label, and sums up"),
    ("tab-per-tier.xlsx", DECK, "Sheet 'Orange'"),
    ("tab-per-tier-no-tier-column.xlsx", DECK, "Read 29 stones"),
    ("removed-tab-beats-live-tab.xlsx --sheet deck", DECK, "Sheets not read: 'Removed'"),
    ("open-document.ods", {"red": DECK["red"]}, "Sheet 'Deck'"),
    ("commented-row.csv --skip-row 3", {"red": DECK["red"]}, "Skipped row 3"),
    ("title-column.csv", {"green": "5x0:pebble", "red": "1x15:crown"}, "Title (as name)"),
    ("names-windows-1251.csv", {"red": "4x6:ðóáèí"}, "read as Windows-1252"),
    ("names-windows-1251.csv --encoding cp1251", {"red": "4x6:рубин"}, ""),
    ("names-mac-roman.csv", {"red": "4x6:Žmeraude"}, "--encoding"),
    ("names-mac-roman.csv --encoding mac-roman", {"red": "4x6:émeraude"}, ""),
    ("vp-title.csv", {"green": DECK["green"]}, "Columns ignored: Flavour"),
    ("number-count.csv", {"red": "4x6:ruby"}, "# of Cards (as count)"),
    ("blank-count.csv", {"red": "1x20:crown,4x6:ruby"}, "blank count was read as 1"),
    ("row-per-card.csv", {"red": "2x6:ruby,1x20:crown"}, "each row is one stone"),
    ("data-row-taken-for-header.csv", {"red": "4x6:ruby"}, "Needs 1"),
    (
        "formatted-empty-row-6000.xlsx",
        {
            "green": "5x0:river pebble,9x2:rose quartz",
            "orange": "10x3:old amber",
            "red": "4x6:big ruby,1x20:lost crown",
        },
        "",
    ),
]
PLAYS = [  # with eruption rounds
    ("totals-row-label-in-date.xlsx", [FIRST, SECOND], [3, 4], "Skipped row 4"),
    ("totals-row-unlabelled.xlsx", [FIRST, SECOND], [3, 4], "Skipped row 4"),
    ("prefilled-sum-zero-rows.xlsx", [FIRST], [], "rows 6, 7, 8 and 9: no results"),
    ("tab-per-evening.xlsx --sheet March --sheet April", [FIRST, SECOND], [3, 4], "Sheet 'April'"),
    ("bgg-other-games-mixed-in.csv", [FIRST], [], "row 3: a game of 'Harbour Lords'"),
    ("bgg-title-in-game-column.csv", [FIRST, SECOND], [], "Game (as title)"),
    ("merged-game-cells.xlsx", [FIRST, SECOND], [3, 4], "Read 2 games"),
    ("date-groups.csv", [FIRST, SECOND], [], ""),
    ("total-score-column.csv", [[9, 4], [3, 11]], [3, 4], "--set players=2"),
    ("names-as-columns-with-eruption.csv", [FIRST, SECOND], [3, 4], "taken for players' scores"),
    ("names-as-columns-game.csv", [FIRST, SECOND], [], "Ana (as score)"),
    ("names-as-columns.csv", [FIRST, SECOND], [], "Columns ignored: Winner"),
    ("score-and-points.csv", [[9, 4], [3, 11]], [], "Columns ignored: Points"),
    ("score-and-points.csv --column Points=score", [[3, 1], [1, 3]], [], "Columns ignored: Score"),
    (
        "blank-for-dead.csv",
        [[9, 0, 0, 6], [0, 11, 0, 0]],
        [],
        "5 of 8 scores are blank, and were read as 0, since the dead",
    ),
    ("blank-for-dead.csv --blanks skip", [[9, None, None, 6], [None, 11, None, None]], [], "left out"),
    ("gameid-total.csv", [[9, 4]], [], "Total (as score)"),
    ("start-position.csv", [[6, 0, 9, 4], [3, 11, 0, 5]], [], "startposition (as seat)"),
    ("winner-only.csv --blanks skip", [FIRST, [None, 11, None, None]], [], "left out as not noted"),
    ("tab-per-player.xlsx --sheet Ana --sheet Ben --sheet Cy --sheet Di", [FIRST, SECOND], [], "Read 2 games"),
    ("dnf.csv", [FIRST, SECOND], [], ""),
    ("seat-4-always-wins.csv", [[1, 2, 5, 13]] * 30, [], ""),
]
REFUSED = [
    (
        "stacks-removed-tab-beats-live-tab.xlsx",
        "'Deck' and 'Removed' could each be meant. Choose which to read. Pass --sheet",
    ),
    ("stacks-name-formula-error.xlsx", "Row 2: its name is the formula error #N/A"),
    ("stacks-uncached-formulas.xlsx", "Row 5: its value is a formula with no saved result. Open the file and save"),
    ("plays-tab-per-evening.xlsx", "'March' and 'April'"),
    ("plays-two-scores-comma-zero.csv", "Row 2: '9,0' could be one score or two"),
    ("stacks-commented-row.csv", "Row 3: it is marked '#opal', so it may not count. Pass --skip-row 3 or --keep-row 3"),
    ("plays-winner-only.csv", "Row 6: a blank score may be a death, or may not be noted. Pass --blanks"),
    ("plays-scores-became-dates.xlsx", "Row 2: '2000-09-04' is a date"),
    ("plays-stray-quote.csv", 'Row 2: a quote (") is not closed'),
    ("plays-past-column-100.csv", "Cell CW1 is filled, and is past the limit of 10,000 rows and 100 columns"),
    ("plays-logging-app.json", "This is JSON"),
    ("plays-dnf.csv --column Gaem=ignore", "Unknown column 'Gaem'"),
    ("plays-dnf.csv --column Game=scoer", "Did you mean 'score'"),
    ("plays-dnf.csv --skip-row 40", "Unknown row '40'"),
    ("plays-dnf.csv --encoding klingon", "'klingon' is not an encoding"),
]


def command(line):
    name, *flags = shlex.split(line)
    kind = ["stacks"] if name.startswith("stacks") else ["playtests", "--games", "100", "--json"]
    return main([*kind, "vesuvio", str(SAMPLES / "sheets" / name), *flags])


def test_every_sample_has_a_case():
    cases = [f"stacks-{case[0]}" for case in STACKS] + [f"plays-{case[0]}" for case in PLAYS] + [c[0] for c in REFUSED]
    assert {case.split()[0] for case in cases} == {path.name for path in (SAMPLES / "sheets").iterdir()}


@pytest.mark.parametrize(("line", "stacks", "said"), STACKS, ids=[case[0] for case in STACKS])
def test_card_lists(line, stacks, said, capsys):
    assert command(f"stacks-{line}") == 0
    out, err = capsys.readouterr()
    assert core.design("vesuvio", tomllib.loads(out)["params"]) == VESUVIO.changed(stacks)
    assert said in err


@pytest.mark.parametrize(("line", "scores", "rounds", "said"), PLAYS, ids=[case[0] for case in PLAYS])
def test_play_logs(line, scores, rounds, said, capsys, monkeypatch):
    monkeypatch.setattr("core.analysis.playtests.evidence.playtest_runs", lambda run: [run])  # no rivals, for speed
    assert command(f"plays-{line}") == 0
    out, err = capsys.readouterr()
    games = json.loads(out)["games"]
    assert [game["scores"] for game in games] == scores
    assert [game["eruption_round"] for game in games if game["eruption_round"]] == rounds
    assert said in err


@pytest.mark.parametrize(("line", "cause"), REFUSED, ids=[case[0] for case in REFUSED])
def test_what_is_not_safe_to_guess_exits_2(line, cause, capsys):
    assert command(line) == 2
    out, err = capsys.readouterr()
    assert (out, len(err.splitlines())) == ("", 1)
    assert cause in err


def test_the_command_line_shows_the_grid_with_its_question(tmp_path, capsys):
    (tmp_path / "log.csv").write_text("Game,Player,Pos,Score\n1,Ana,2,9\n1,Ben,1,4\n")
    assert main(["playtests", "vesuvio", str(tmp_path / "log.csv")]) == 2
    said = capsys.readouterr().err.splitlines()
    assert said[:2] == ["  [game]  [player]  [?]  [score]", "  Game    Player    Pos  Score"]
    assert said[-1].endswith("Pass --column Pos=seat or --column Pos=ignore.")


@pytest.mark.parametrize(
    ("line", "file", "message"),
    [
        (
            "link vesuvio --design",
            "stones.csv",
            "a spreadsheet, not a design file. Pieces belong under Rules",
        ),
        ("link vesuvio --design", "sheets/stacks-tab-per-tier.xlsx", "playbench stacks"),
        ("link vesuvio --design", "record-v1.json", "a game record, not a design file"),
        ("link vesuvio --design", "link-v1.txt", "--link"),
        ("playtests vesuvio", "sheets/stacks-row-per-card.csv", "a list of pieces, not"),
        ("stacks vesuvio", "sheets/plays-dnf.csv", "playbench playtests"),
        ("stacks vesuvio", "design-v1.toml", "--design"),
        ("replay", "design-v1.toml", "a design file, not a game record"),
    ],
)
def test_a_file_of_the_wrong_kind_is_named_with_where_it_belongs(line, file, message, tmp_path, capsys):
    (tmp_path / "stones.csv").write_bytes(write_csv(stack_rows(VESUVIO.params)))
    assert main([*line.split(), str(tmp_path / file if file == "stones.csv" else SAMPLES / file)]) == 2
    assert message in capsys.readouterr().err
