"""The commands that read spreadsheets. They say on stderr what they read."""

import sys
from pathlib import Path
from typing import Annotated, Literal, TypeVar

import typer

from core.analysis.playtests.evidence import weigh_playtests
from core.analysis.playtests.noted import Playtest
from core.analysis.studies import stacks_of
from core.api import games_for
from core.cli.options import Json, Request, design_command
from core.cli.output import print_json, progress_bar, say
from core.engine.contract.game import DIED, SCORES, Game
from core.engine.running.runner import Run, Work
from core.errors import InputError, quoted
from core.formats.design_file import write_design
from core.formats.imports.columns import IGNORE, Sheet
from core.formats.imports.playtests import PlaytestImporter
from core.formats.imports.questions import Choices
from core.formats.imports.reading import Importer, Reading, read_import
from core.formats.reading import read_file
from core.words import listed

T = TypeVar("T")


File = Annotated[Path, typer.Argument(help="A CSV, XLSX, XLS or ODS file.", show_default=False)]
Sheets = Annotated[list[str] | None, typer.Option(metavar="NAME", help="A sheet of the workbook to read.")]
Columns = Annotated[
    list[str] | None, typer.Option(metavar="HEADING=ROLE", help="What a column holds, or ignore. A letter will do.")
]
SkipRows = Annotated[list[str] | None, typer.Option(metavar="ROW", help="A row to leave out.")]
KeepRows = Annotated[list[str] | None, typer.Option(metavar="ROW", help="A row to read, though it looks like a total.")]
Encoding = Annotated[str, typer.Option(help="Of a CSV file that is neither Unicode nor Western.", show_default=False)]


def _choices(
    sheet: Sheets, column: Columns, skip: SkipRows, keep: KeepRows, encoding: str, blanks: str = ""
) -> Choices:
    for text in column or ():
        if "=" not in text:
            raise InputError(f"--column takes HEADING=ROLE, not {quoted(text)}.")
    columns = {heading: role for heading, _, role in (text.rpartition("=") for text in column or ())}
    rows = dict.fromkeys(skip or (), False) | dict.fromkeys(keep or (), True)
    return Choices(sheet or (), columns, rows, encoding, blanks)


def _grid(sheet: Sheet, reading: Reading[T]) -> list[str]:
    """Its first rows, with each column's role above it, six columns at a time."""
    columns = []
    for each in filter(sheet.words, sheet.columns):
        role = "?" if each.key in reading.asked.columns else each.role or IGNORE
        cells = [quoted(text)[1:-1][:18] for text in (each.key, *(line[each.place] for line in sheet.lines[:3]))]
        columns.append([cell.ljust(max(len(role) + 2, *map(len, cells))) for cell in (f"[{role}]", *cells)])
    blocks = [zip(*columns[start : start + 6], strict=True) for start in range(0, len(columns), 6)]
    return ["  " + "  ".join(cells).rstrip() for block in blocks for cells in block]


def _in_words(sheet: Sheet) -> list[str]:
    used = [c.key if c.key.casefold() == c.role else f"{c.key} (as {c.role})" for c in sheet.columns if c.used]
    ignored = [each.key for each in sheet.columns if not each.used and sheet.words(each)]
    return [f"Columns {how}: {listed(keys)}." for how, keys in (("used", used), ("ignored", ignored)) if keys]


def read_aloud(file: Path, importer: Importer[T], choices: Choices) -> T:
    reading, lines = read_import(read_file(file), importer, choices), []
    for sheet in reading.sheets:
        lines += [f"Sheet {quoted(sheet.grid.title)}:"] if sheet.grid.title else []
        lines += _grid(sheet, reading) + ([] if reading.problem else _in_words(sheet))
    if reading.asked.columns:
        roles = [f"{role.name} [SEAT]" if role.seats else role.name for role in importer.roles]
        say("\n".join([*lines, f"The roles are {listed([*roles, IGNORE])}."]), sys.stderr)
    result = reading.taken()
    lines += [" ".join(filter(None, note)) for note in reading.account]
    say("\n  ".join([f"Read {importer.summary(result)} from {quoted(file.name)}.", *lines]), sys.stderr)
    return result


@design_command
def stacks(
    request: Request,
    file: File,
    sheet: Sheets = None,
    column: Columns = None,
    skip_row: SkipRows = None,
    keep_row: KeepRows = None,
    encoding: Encoding = "",
) -> None:
    """Read stacks of stones from a spreadsheet, and print the design with them as a design file."""
    choices = _choices(sheet, column, skip_row, keep_row, encoding)
    say(write_design(request.design.changed(read_aloud(file, stacks_of(request.design.game).IMPORTER, choices))))


def _as_json(game: Game, playtest: Playtest) -> dict[str, object]:
    found: dict[str, object] = {"scores": playtest.figures.get(SCORES.name, ())}
    for each in game.observables:
        if each.name == DIED:
            found[DIED] = [bool(dead) for dead in playtest.figures[DIED]] if DIED in playtest.figures else None
        elif not each.per_player:
            found[each.name] = next(iter(playtest.values(each.name)), None)
    return found | playtest.model_dump(exclude={"figures", "bots"})


@design_command
def playtests(
    request: Request,
    file: File,
    sheet: Sheets = None,
    column: Columns = None,
    skip_row: SkipRows = None,
    keep_row: KeepRows = None,
    encoding: Encoding = "",
    blanks: Annotated[Literal["zero", "skip"] | None, typer.Option(help="What a blank score means.")] = None,
    json: Json = False,
) -> None:
    """Set the results of real games beside the simulation."""
    design, choices = request.design, _choices(sheet, column, skip_row, keep_row, encoding, blanks or "")
    run = Run((design,), games_for([design], request.games), request.seed)
    real = read_aloud(file, PlaytestImporter(design), choices)
    with progress_bar(json) as progress:
        found = weigh_playtests(run, real, Work(progress))
    if json:
        games = [_as_json(design.game, each) for each in real]
        about = {"game": design.game.name, "params": design.params.values, "bots": design.bots, "games": games}
        return print_json(about | {"verdict": found.headline, "checks": found.checks, "closest_bots": found.closest})
    checks = [f"{check.topic}. {check.text}" for check in found.checks]
    return say("\n".join(filter(None, [found.headline, *checks, found.resemblance, found.feel, *found.remarks])))
