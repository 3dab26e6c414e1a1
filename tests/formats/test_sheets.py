"""Spreadsheets as people save them."""

import io

import pytest
from openpyxl import load_workbook

import core
from core.errors import InputError
from core.formats.imports.reading import read_import
from core.formats.sheets import write_csv, write_xlsx
from core.games.vesuvio.studies.spreadsheet import IMPORTER, stack_rows

CLEAN = "tier,name,value,count\ngreen,rock,0,7\ngreen,Émeraude,3,2\nred,ruby,5,4\n"
STACKS = {"green": "7x0,2x3:Émeraude", "red": "4x5:ruby"}
VESUVIO = core.design("vesuvio", {"players": 2})


def read_stacks(data):
    return read_import(data, IMPORTER).taken()


@pytest.mark.parametrize(
    "data",
    [
        CLEAN.encode(),
        CLEAN.encode("utf-8-sig"),
        CLEAN.replace(",", "\t").encode("utf-16"),
        CLEAN.replace("\n", "\r").encode("cp1252"),
        CLEAN.replace(",", ";").replace(";3;", ";3,0;").encode(),
        f"sep=;\n{CLEAN.replace(',', ';')}".encode(),
        f"My stones, by tier\nValue\n\n{CLEAN}\n,,,\n".encode(),
        CLEAN.replace("tier,name,value,count", " TIER , Name ,Value (points),Qty").replace("red", "RED").encode(),
        CLEAN.replace("green,É", ",É").replace(",", ", ").encode(),
        "notes,count,value,name,tier\nx,7,0,rock,green\n,2,3,Émeraude,green\n,4,5,ruby,red".encode(),
        CLEAN.replace("5,4", "5.00E+00,４").replace("ruby", '"ruby\n"').encode(),
    ],
    ids=range(11),
)
def test_stacks_read_the_same_however_they_were_saved(data):
    assert read_stacks(data) == STACKS


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (CLEAN.replace("5,4", "five,4"), "Row 4: value must be a whole number from 0 to 50, not 'five'"),
        (CLEAN.replace("5,4", "5.5,4"), "Row 4: value must be a whole number"),
        (CLEAN.replace("5,4", "5,1.000"), "Row 4: count must be a whole number"),
        (CLEAN.replace("5,4", "5,0,4"), "Row 4 has more cells"),
        (CLEAN.replace("red", "rde"), "Row 4: Unknown tier 'rde'"),
        (CLEAN.replace("3,2", "3,60"), "Row 3: green has 67 stones"),
        (CLEAN.replace("count", "number of"), "No column is headed count"),
        (CLEAN.replace("green", "", 1), "Row 2: the tier is empty"),
        (CLEAN.replace("green", "green\0", 1), "not text that can be read"),
        ("hello", "No column is headed tier"),
        ("PK\3\4 not a zip", "cut short, or is damaged"),
    ],
    ids=range(11),
)
def test_a_bad_sheet_names_the_row_and_the_cause(text, message):
    with pytest.raises(InputError, match=message):
        read_stacks(text.encode())


@pytest.mark.parametrize("write", [write_csv, lambda rows: write_xlsx(rows, "Stacks")], ids=["csv", "xlsx"])
def test_stacks_round_trip_even_with_names_like_formulas(write):
    changes = {"green": '1x1:=1+1,1x2:\'=x,1x3:@a, "b",2x0:-', "orange": "none", "red": VESUVIO.params.red}
    assert read_stacks(write(stack_rows(VESUVIO.changed(changes).params))) == changes


def test_text_that_looks_like_a_formula_stays_text():
    rows = [{"name": "=SUM(A1)", "value": -3}]
    assert write_csv(rows).decode("utf-8-sig").splitlines()[1] == "'=SUM(A1),-3"
    cell = load_workbook(io.BytesIO(write_xlsx(rows, "x"))).active["A2"]
    assert (cell.value, cell.data_type) == ("=SUM(A1)", "s")
