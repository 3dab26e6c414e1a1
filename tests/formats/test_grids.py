"""Bytes to cells: everything is read, or the file is refused with the cause."""

import gzip
import io
import zipfile
from itertools import count
from pathlib import Path

import pytest
from openpyxl import Workbook

import core
from core.errors import InputError
from core.formats.design_file import read_design
from core.formats.imports.grids import grids_in
from core.formats.imports.reading import read_import
from core.games.vesuvio.studies.spreadsheet import IMPORTER

ODS = (Path(__file__).with_name("samples") / "sheets" / "stacks-open-document.ods").read_bytes()
CSV = b"tier,name,value,count\nred,ruby,6,4\n"


def packed(parts):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return out.getvalue()


def xlsx(*cells):
    book, out = Workbook(), io.BytesIO()
    for cell in cells:
        book.active[cell] = 1
    book.save(out)
    return out.getvalue()


def ods(rows, columns):
    """The sample, with one more cell after so many empty rows and columns."""
    more = (
        f'<table:table-row table:number-rows-repeated="{rows}"><table:table-cell/></table:table-row><table:table-row>'
        f'<table:table-cell table:number-columns-repeated="{columns}"/>'
        '<table:table-cell office:value-type="float" office:value="7"/></table:table-row></table:table>'
    )
    source = zipfile.ZipFile(io.BytesIO(ODS))
    return packed({name: source.read(name).replace(b"</table:table>", more.encode()) for name in source.namelist()})


def test_pasted_text_is_a_grid():
    (grid,) = grids_in('Name\tText\tCopies\nÉpée\t"Draw 2,\nthen pass"\t3\n\nWand\t\t1')
    assert [(line.number, line.cells) for line in grid.lines] == [
        (1, ["Name", "Text", "Copies"]),
        (2, ["Épée", "Draw 2, then pass", "3"]),
        (4, ["Wand", "", "1"]),
    ]


@pytest.mark.parametrize(
    "data", [xlsx("A1", "CV10000"), ods(9996, 99), b"a,b" + b"\n" * 9999 + b"," * 99 + b"1"], ids=count()
)
def test_the_last_cell_within_the_limits_is_read(data):
    last = grids_in(data)[0].lines[-1]
    assert (last.number, len(last.cells)) == (10_000, 100)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (xlsx("A1", "XFD1048576"), "Cell XFD1048576 is filled, and is past the limit of 10,000 rows and 100 columns"),
        (xlsx("A1", "A10001"), "Cell A10001"),
        (ods(9997, 1), "limit of 10,000 rows"),
        (ods(1, 100), "100 columns"),
        (ods(1_000_000, 90), "limit of 10,000 rows"),
        (ods(1_000_000, 16_000), "limit of 10,000 rows"),
        (b"a,b\n" * 10_001, "Cell A10001"),
        ((b"1," * 50 + b"\n") * 2001, "more filled cells than the limit of 100,000"),
        (packed({"[Content_Types].xml": b" " * 5_000_001}), "unpacks to over the limit of 5,000 kB"),
        (b'a,b,c\n1,2,"close\n3,4,call"\n5,6,x\n', "Row 2: a quote"),
        (b'a,b,c\n1,2,x\n5,6,"cut sh', "Row 3: a quote"),
        (b"\xd0\xcf\x11\xe0" + bytes(600), "damaged or cut short"),
    ],
    ids=count(),
)
def test_nothing_is_dropped_to_fit(data, cause):
    with pytest.raises(InputError, match=cause):
        grids_in(data)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (packed({"stones.csv": CSV}), "zipped"),
        (packed({"stones.xlsx": xlsx("A1")}), "zipped"),
        (gzip.compress(CSV), "zipped"),
        (xlsx("A1")[:-200], "cut short"),
        (ODS[:900], "cut short"),
        (CSV * 30_000, "too large: the limit is 1,000 kB"),
    ],
    ids=count(),
)
def test_an_upload_that_is_zipped_cut_short_or_too_large_is_named_as_that(data, cause):
    assert cause in str(read_import(data, IMPORTER).problem)
    with pytest.raises(InputError, match=cause):
        read_design(data, core.design("vesuvio").game)


def test_a_last_row_that_stops_part_way_is_asked_about():
    assert "Row 3: it stops part way" in str(read_import(CSV + b"red,crown,2", IMPORTER).problem)
    assert read_import(CSV + b"red,crown,2\n", IMPORTER).result == {"red": "4x6:ruby,1x2:crown"}
