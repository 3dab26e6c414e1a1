"""The commands that read and write links and files."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

import core
from core.analysis.case import build_case
from core.analysis.rows import per_game_csv
from core.analysis.studies import stacks_of
from core.api import LOCAL_APP, games_for
from core.cli.options import Json, Request, app, design_command
from core.cli.output import print_json, progress_bar, say
from core.cli.printing import real_games, sheet_for, warn_of_outdated_words
from core.cli.saving import saving
from core.engine.contract.design import Design
from core.engine.contract.game import Voice
from core.engine.playing.match import Match
from core.engine.running.runner import Run, Work
from core.errors import whole_number
from core.formats import report, sheets
from core.formats.booklet import printed_rulebook
from core.formats.design_file import read_design, write_design
from core.formats.kinds import Kind
from core.formats.kit import kit
from core.formats.pairing import on_equal_terms
from core.formats.reading import read_file
from core.formats.record import GameRecord, read_record, write_record
from core.limits import MAX_SEED
from core.registry import game_in
from core.words import sentences


class Export(StrEnum):
    DESIGN = "design"
    RECORD = "record"
    GAMES = "games"
    STACKS = "stacks"
    KIT = "kit"
    RULEBOOK = "rulebook"
    SHEET = "sheet"
    REPORT = "report"


@design_command
def ideas(request: Request, json: Json = False) -> None:
    """List the ideas that --idea can add, and the numbers of this design's own rules that can be set or varied."""
    design, found = request.design, []
    written = Design.of(design.game)
    for idea in design.game.ideas:
        changes = written.with_idea(idea.id).changes_in_words()
        found.append({"id": idea.id, "title": idea.title, "why": idea.why, "changes": changes})
    numbers = {dial.setting.name: dial.setting.default for dial in design.params.dials()}
    if json:
        return print_json({"game": design.game.name, "ideas": found, "numbers": numbers})
    for each in found:
        say(f"{each['id']}: {each['title']}. {each['why']}\n  {sentences(each['changes'])}.")
    values = " ".join(f"{name}={str(value).lower()}" for name, value in numbers.items())
    return say(f"\nFor --set, --against, --vary and --move: {values}" if numbers else "")


@design_command
def link(
    request: Request,
    base_url: Annotated[str, typer.Option(help="Where the app is hosted.")] = LOCAL_APP,
    tab: Annotated[str, typer.Option(help="A tab to open, in place of the welcome.")] = "welcome",
) -> None:
    """Print a share link."""
    say(core.link(request.design, base_url=base_url, tab=tab, games=request.games, seed=request.seed))


@design_command
def export(
    request: Request,
    what: Annotated[Export, typer.Argument(help="What to write.", show_default=False)],
    output: Annotated[Path, typer.Option("--output", "-o", help="The file to write.", show_default=False)],
    index: Annotated[int, typer.Option(help="For a record: which game of the run.")] = 0,
    baseline: Annotated[
        Path | None, typer.Option(help="For a report: a design file. [default: the written rules]")
    ] = None,
    title: Annotated[str, typer.Option(help="For a report: its title.", show_default=False)] = "",
    summary: Annotated[str, typer.Option(help="For a report: your opening words.", show_default=False)] = "",
    chart: Annotated[list[str] | None, typer.Option(help="For a report: part of a chart's title.")] = None,
    playtests: Annotated[Path | None, typer.Option(help="For a sheet or report: real games.")] = None,
    quick: Annotated[bool, typer.Option("--quick", help="For a report: check up without learners.")] = False,
    figure: Annotated[list[str] | None, typer.Option(help="For a sheet or report: a figure to lead with.")] = None,
    base_url: Annotated[str, typer.Option(help="For a sheet: where the app is hosted.")] = LOCAL_APP,
) -> None:
    """Write a design file, a game record, per-game CSV, stacks, a kit, a rulebook, a sell sheet or a report."""
    design, real = real_games(request, playtests)
    run = Run((design,), games_for([design], request.games), request.seed)
    with saving(output) as write, progress_bar(False) as progress:
        match what:
            case Export.DESIGN:
                write(write_design(design))
            case Export.RECORD:
                played = Match(design, run.seed, whole_number("index", index, 0, MAX_SEED)).finish()
                write(write_record(GameRecord.of(played)))
            case Export.GAMES:
                for piece in per_game_csv(run, Work(progress)):
                    write(piece)
            case Export.STACKS:
                rows = stacks_of(design.game).stack_rows(design.params)
                write(
                    sheets.write_xlsx(rows, "Stacks") if output.suffix.lower() == ".xlsx" else sheets.write_csv(rows),
                )
            case Export.KIT | Export.RULEBOOK:
                warn_of_outdated_words(design)
                write(kit(design) if what is Export.KIT else printed_rulebook(design))
            case Export.SHEET:
                write(sheet_for(run, real, base_url, figure, Work(progress)))
            case Export.REPORT:
                base = (
                    read_design(read_file(baseline), design.game)
                    if baseline
                    else design.with_params(design.game.params())
                )
                case = build_case(
                    Run(on_equal_terms((base, design), design), run.games, run.seed),
                    ([], real),
                    Work(progress),
                    not quick,
                )
                write(report.report(case, report.Telling(title, summary, chart, figures=figure)))


@app.command()
def replay(
    file: Annotated[Path, typer.Argument(help="A game record.", show_default=False)], json: Json = False
) -> None:
    """Tell a recorded game, event by event."""
    data = read_file(file)
    record = read_record(data, game_in(data, Kind.RECORD))
    match, voice = record.match(), Voice(record.player_names)
    lines = [line for step in range(len(match.events)) for line in match.lines(step, voice)]
    if json:
        events = [{"text": line.text, "rule": line.rule} for line in lines]
        print_json({"game": match.game.name, "moves": match.moves, "over": match.over, "events": events})
    else:
        say("\n".join(f"{line.rule:>4}  {line.text}" for line in lines))
