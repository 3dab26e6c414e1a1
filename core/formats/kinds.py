"""Tell what kind of file this is, so that one opened in the wrong place is named and sent to the right one."""

import re
import zlib
from contextlib import suppress
from enum import Enum

from core.errors import InputError, settled_by
from core.formats.reading import check_file, decode, is_workbook


class Kind(Enum):
    """What it is, where it belongs in the app, and where on the command line."""

    DESIGN = "a design file", "Open it from Share and save.", "Pass it to --design."
    RECORD = "a game record", "Open it from Share and save.", "Pass it to playbench replay."
    PROJECT = "a project file", "Open it from Share and save.", "Pass it to --design."
    LINK = "a share link", "Paste it into the browser's address bar.", "Pass its text to --link."
    SHEET = (
        "a spreadsheet",
        "Pieces belong under Rules, and real games in Notebook, under Real playtests.",
        "Pass it to playbench stacks or playbench playtests.",
    )
    RESULTS = "a list of simulated results", "It is for a spreadsheet program, and Playbench does not open it.", ""
    PAGE = "a web page, such as a report or a kit", "Open it in a browser.", ""
    NUMBERS = "a Numbers file", "Export it from Numbers as Excel or CSV.", ""
    ARCHIVE = "a zipped file", "Unzip it, and use the file that is inside.", ""
    DOCUMENT = "a PDF, a picture or a text document", "Playbench does not open those.", ""


GZIP = b"\x1f\x8b"
_BY_BYTES = {
    Kind.ARCHIVE: GZIP + rb"|7z\xbc\xaf|Rar!\x1a|BZh\d1AY|\xfd7zXZ",
    Kind.DOCUMENT: rb"%PDF-|\x89PNG|\xff\xd8\xff|GIF8|PK\x03\x04.*(word/document\.xml|opendocument\.text)",
    Kind.NUMBERS: rb"PK\x03\x04.*Index/Document\.iwa",
}
_BY_TEXT = {
    Kind.PROJECT: r'\s*\{.*"format"\s*:\s*"playbench-project"',
    Kind.RECORD: r'\s*\{.*"format"\s*:\s*"playbench-record"',
    Kind.DESIGN: r"(.*\n)?[ \t]*(\[params\]|(format|game) *= *[\"'])",
    Kind.LINK: r"\s*https?://\S+\s*$",
    Kind.PAGE: r"\s*<(!doctype html|html)",
    Kind.RESULTS: r"(?=([^\n]*,)?games?[,\n])([^\n]*,)?(decisions|\w+_low)[,\n]",
    Kind.SHEET: r"(\w[^\n=,;\t]*([,;\t][^\n=,;\t]*)+\n){2}",
}


def kind_of(data: bytes) -> Kind | None:
    """None if it is not plain. One that is too large, or a zip file that is no document, is refused."""
    check_file(data)
    with suppress(zlib.error):  # a large project is saved with gzip
        if data.startswith(GZIP) and zlib.decompressobj(wbits=31).decompress(data, 100).lstrip()[:1] in b"{":
            return Kind.PROJECT
    for kind, start in _BY_BYTES.items():
        if re.match(start, data, re.DOTALL):
            return kind
    if is_workbook(data):
        return Kind.SHEET
    try:
        text = decode(data)[:20_000]
    except InputError:
        return None
    return next((kind for kind, start in _BY_TEXT.items() if re.match(start, text, re.DOTALL | re.IGNORECASE)), None)


def refuse_other_kinds(data: bytes, wanted: Kind) -> None:
    found = kind_of(data)
    if found and found is not wanted:
        what, where, flag = found.value
        raise settled_by(f"This is {what}, not {wanted.value[0]}. {where}", flag)
