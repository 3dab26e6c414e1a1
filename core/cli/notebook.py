"""The command that reads a project file."""

from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated, Any

import typer

from core.cli.options import Json, app
from core.cli.output import print_json, say
from core.formats.kinds import Kind
from core.formats.notebook import CHECKUP, Notebook, Version
from core.formats.project import read_project
from core.formats.reading import read_file
from core.registry import game_in
from core.words import counted, sentences


def _version(notebook: Notebook, version: Version, before: Version | None) -> dict[str, Any]:
    design, checkup = version.design, notebook.checkup(version.design)
    results = [each for each in notebook.results(design) if each.title != CHECKUP]
    title, summary = notebook.report_words(design)
    return {
        "name": version.name,
        "date": datetime.fromtimestamp(version.made, UTC).isoformat(timespec="seconds"),
        "note": version.note,
        "params": design.params.values,
        "bots": design.bots,
        "changes": design.changes_in_words(before.design.params if before else None),
        "checkup": checkup.lines if checkup else None,
        "results": [{"title": each.title, "lines": each.lines} for each in results],
        "playtests": [
            each.playtest.model_dump() for each in notebook.playtests() if each.design.params == design.params
        ],
        "report": {"title": title, "summary": summary},
    }


@app.command()
def notebook(
    file: Annotated[Path, typer.Argument(help="A project file.", show_default=False)], json: Json = False
) -> None:
    """List a project's versions, oldest first. Pass the file to --design, with --version, to work on one."""
    data = read_file(file)
    project = read_project(data, game_in(data, Kind.PROJECT))
    book, in_order = project.notebook, project.notebook.versions()[::-1]
    versions = [_version(book, *pair) for pair in zip(in_order, [None, *in_order], strict=False)]
    if json:
        counts = {"games": len(book.games()), "playtests": len(book.playtests()), "unreadable": len(book.unreadable())}
        design = {"params": project.design.params.values, "bots": project.design.bots}
        return print_json({"game": book.game.name, **design, "versions": versions, **counts})
    say(f"{book.game.title}: {book.in_words(book.history) or 'an empty notebook'}.")
    for each in versions:
        lines = [
            each["note"] and f"Why: {' '.join(each['note'].split())}",
            f"Changed: {sentences(each['changes']) or 'nothing'}.",
            each["checkup"] and "Check-up: " + "\n    ".join(each["checkup"]),
            each["results"] and f"Results: {'; '.join(result['title'] for result in each['results'])}.",
            each["playtests"] and f"{counted(len(each['playtests']), 'real game')}.",
        ]
        made = datetime.fromisoformat(each["date"]).astimezone()
        say("\n  ".join([f"\n{each['name']} ({made:%Y-%m-%d})", *filter(None, lines)]))
    if unreadable := book.unreadable():
        say(f"\n{counted(len(unreadable), 'more item')} cannot be read by this Playbench.")
    return None
