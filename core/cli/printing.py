"""What `export` needs for the pages that are printed."""

import sys
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from core.analysis.minutes import fit_pace, is_timed
from core.analysis.playtests.noted import Playtest
from core.analysis.summary import simulate
from core.cli.imports import read_aloud
from core.cli.options import Request
from core.cli.output import say
from core.engine.contract.design import Design
from core.engine.running.runner import Run, Work
from core.formats.imports.playtests import PlaytestImporter
from core.formats.imports.questions import Choices
from core.formats.rulebook import rulebook_of
from core.formats.sell_sheet import Offer, sell_sheet, sheet_run, trouble_with_the_code


def real_games(request: Request, file: Path | None) -> tuple[Design, list[Playtest]]:
    """Those in the file, and the design at their pace if any was timed."""
    design = request.design
    games = read_aloud(file, PlaytestImporter(design), Choices()) if file else []
    if any(map(is_timed, games)):
        design = replace(design, pace=fit_pace((design, each) for each in games))
    return design, games


def warn_of_outdated_words(design: Design) -> None:
    for each in rulebook_of(design).outdated:
        say(f"The rule has changed beneath your words for “{each.name}”, so both are printed.", sys.stderr)


def sheet_for(run: Run, games: Sequence[Playtest], base_url: str, figures: Sequence[str] | None, work: Work) -> str:
    design = run.designs[0]
    page = sell_sheet(Offer(simulate(sheet_run(design, run.games, run.seed), work), games), base_url, figures)
    if trouble := trouble_with_the_code(design, base_url):
        say(f"{trouble} --base-url names the address of a hosted Playbench.", sys.stderr)
    return page
