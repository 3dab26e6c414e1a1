"""Card lists as people keep them are read rightly, or asked about."""

from itertools import count

import pytest

from core.formats.imports.questions import Choices
from core.formats.imports.reading import read_import
from core.games.vesuvio.studies.spreadsheet import IMPORTER
from tests.formats.workbooks import struck_through, workbook

GREEN, RED = "5x0:pebble,9x2:quartz", "4x6:ruby,1x20:crown"
STONES = "Tier,Name,Value,Count,Status\ngreen,pebble,0 pts,x5\ngreen,quartz,2,9\n"


@pytest.mark.parametrize(
    ("data", "rows", "cause"),
    [
        (f"{STONES},,18,14", ["4"], "may be a total"),
        (f"{STONES},Summe,1,14", ["4"], "may be a total"),
        (f"{STONES}red,idol,50,1,cut\nred,orb,9,2,cut", ["4", "5"], "marked 'cut'"),
        (f"{STONES}red,idol (cut),50,1", ["4"], "marked 'idol (cut)'"),
        (f"{STONES.replace('Status', 'Include?')}red,idol,50,1,no", ["4"], "marked 'no' under 'Include?'"),
        (f"{STONES},Total,,14\n,Max,2,9", ["5"], "lacks the label"),
        (f"{STONES}\nRemoved after the last playtest\nred,idol,50,1", ["6"], "under 'Removed after"),
        (struck_through(workbook(Deck=f"{STONES}red,idol,50,1"), 4), ["4"], "struck through"),
    ],
    ids=count(),
)
def test_rows_that_may_be_no_stones_are_asked_about(data, rows, cause):
    data = data if isinstance(data, bytes) else data.encode()
    asked = read_import(data, IMPORTER)
    assert (list(asked.asked.rows), cause in str(asked.problem)) == (rows, True)
    assert read_import(data, IMPORTER, Choices(rows=dict.fromkeys(rows, False))).result == {"green": GREEN}


def test_an_unlabelled_subtotal_is_asked_about_unless_it_is_the_last_row_and_exact():
    data = b"Tier,Name,Value,Count\ngreen,pebble,0,5\n,quartz,2,9\n,,2,14\nred,ruby,6,4\n,crown,20,1\n,,26,5"
    assert read_import(data, IMPORTER, Choices(rows={"4": False})).result == {"green": GREEN, "red": RED}
    assert read_import(data, IMPORTER).asked.rows.keys() == {"4"}


def test_a_hidden_sheet_is_read_only_if_it_is_chosen():
    data = workbook(["Old"], Old="tier,name,value,count\nred,idol,50,1", Deck="tier,value,count\nred,6,4")
    assert read_import(data, IMPORTER).result == {"red": "4x6"}
    assert read_import(data, IMPORTER, Choices(["Old"])).result == {"red": "1x50:idol"}
    data = workbook(["Old"], Notes="Nothing here", Old="tier,value\nred,50")
    assert "'Old', which is hidden" in str(read_import(data, IMPORTER).problem)


def test_a_column_of_nothing_but_tiers_is_the_tier():
    assert read_import(b"Name,Rarity,VP,Qty\nruby,Red,6,4", IMPORTER).result == {"red": "4x6:ruby"}


def test_tiers_as_section_headings_and_subtotals():
    text = "Tier,Name,Value,Qty\nGreen,,,\n,pebble,0,5\n,quartz,2,9\nGreen total,,,14\nRed,Total eclipse,6,4\n"
    assert read_import(text.encode(), IMPORTER).result == {"green": GREEN, "red": "4x6:Total eclipse"}


def test_counts_under_unknown_headings_are_asked_about():
    assert "'Anzahl' holds numbers" in str(read_import(b"tier,value,Anzahl\nred,6,4", IMPORTER).problem)
    assert "'#' holds numbers" in str(read_import(b"tier,value,#\nred,6,4\nred,9,1", IMPORTER).problem)
    assert read_import(b"#,tier,value\n9,red,6\n10,red,6", IMPORTER).result == {"red": "2x6"}
