"""The commands that play many games."""

from contextlib import nullcontext
from pathlib import Path
from typing import Annotated

import typer

import core
from core.analysis.estimates import UNDEFINED, in_full, in_words, interval, number, rounded
from core.analysis.extras import every_measure
from core.analysis.lab import Lab, run_experiments
from core.analysis.rows import per_point
from core.analysis.studies import skill_questions_of, studies_of
from core.analysis.summary import measures, stalls_matter
from core.analysis.sweep import stall_warning
from core.analysis.tournament import PER_SEAT, rotations
from core.analysis.tournament import tournament as play_tournament
from core.api import games_for
from core.cli.options import Json, Request, Threads, design_command, pairs
from core.cli.output import print_json, print_table, progress_bar, say
from core.cli.saving import saving
from core.engine.contract.metrics import SHARE, STALL_RATE
from core.engine.running.runner import Work
from core.errors import InputError
from core.formats.paper import how_it_differs
from core.formats.sheets import write_csv
from core.words import sentences

LAB_GAMES = 20_000


Also = Annotated[
    list[str] | None,
    typer.Option(metavar="METRIC", help="Also measure a figure that needs games of its own, such as skill_edge."),
]


def _heading(request: Request, games: int, bots: list[str]) -> None:
    design = request.design.seated(bots)
    say(f"{design.game.title}: {games:,} games, seed {request.seed}, {design.table_in_words}. {how_it_differs(design)}")
    for warning in (*design.params.warnings(), *design.blind_spots):
        say(warning)


@design_command
def simulate(request: Request, threads: Threads = None, json: Json = False) -> None:
    """Play many games, and print every metric with its 95% interval."""
    with progress_bar(json) as progress:
        found = core.simulate(
            request.design, games=request.games, seed=request.seed, threads=threads, progress=progress
        )
    if json:
        return print_json(found)
    _heading(request, found.games, found.bots)
    if stalls_matter(stalls := found.metrics.get(STALL_RATE)) and stalls:
        say(f"{rounded(stalls.value, SHARE)} of games stall, and the other figures leave them out.")
    for note in found.notes:
        say(note)
    rows = [
        (metric.label, number(each.value, metric.unit), interval(each, metric.unit), f"{each.games:,}", name)
        for (name, each), metric in zip(found.metrics.items(), measures(request.design).values(), strict=True)
    ]
    return print_table(("Metric", "Value", "95% interval", "Games", "Name"), rows)


@design_command
def compare(
    request: Request,
    against: Annotated[list[str], typer.Option(metavar="NAME=VALUE", help="A setting that the variant changes.")],
    also: Also = None,
    threads: Threads = None,
    json: Json = False,
) -> None:
    """Play a design and a variant on the same deals, and print variant minus base."""
    changes = pairs("--against", against)
    with progress_bar(json) as progress:
        found = core.compare(
            request.design,
            changes,
            games=request.games,
            seed=request.seed,
            also=also or (),
            threads=threads,
            progress=progress,
        )
    if json:
        return print_json(found)
    _heading(request, found.games, found.bots)
    variant = request.design.changed(changes)
    say(f"The variant: {sentences(variant.changes_in_words(request.design.params)) or 'no change'}.")
    rows, metrics = [], every_measure(variant) | every_measure(request.design)
    for name, difference in found.metrics.items():
        metric = metrics[name]
        values = (number(side[name].value, metric.unit) for side in (found.base, found.variant))
        rows.append((metric.label, *values, interval(difference, metric.unit, True), in_words(difference, metric)))
    return print_table(("Metric", "Base", "Variant", "Difference (95%)", "In words"), rows)


@design_command
def sweep(
    request: Request,
    vary: Annotated[list[str], typer.Option(metavar="NAME=START:STOP:STEP|NAME=a|b", help="A setting and its values.")],
    scheduler: Annotated[str | None, typer.Option(metavar="ADDRESS", help="Play on this Dask scheduler.")] = None,
    csv: Annotated[Path | None, typer.Option(help="Also write every metric of every point here.")] = None,
    also: Also = None,
    threads: Threads = None,
    json: Json = False,
) -> None:
    """Play every combination of some settings' values."""
    design, values = request.design, pairs("--vary", vary)
    with saving(csv) if csv else nullcontext() as write, progress_bar(json) as progress:
        found = core.sweep(
            design,
            values,
            games=request.games,
            seed=request.seed,
            threads=threads,
            scheduler=scheduler,
            also=also or (),
            progress=progress,
        )
        if write:
            write(write_csv(per_point(found.points, found.games)))
    if json:
        return print_json(found)
    _heading(request, found.games, found.bots)
    if warning := stall_warning(found.points):
        say(warning)
    names = dict.fromkeys([*([STALL_RATE] if warning else []), *design.game.headlines, *(also or ())])
    shown = [metric for name in names if (metric := every_measure(design).get(name))]
    rows = []
    for point in found.points:
        figures = [
            f"{number(each.value, unit)} ({interval(each, unit)})"
            for each, unit in ((point.metrics.get(m.name, UNDEFINED), m.unit) for m in shown if point.metrics)
        ]
        rows.append((*map(str, point.changes.values()), *(figures or [f"Impossible: {point.error}"])))
    return print_table((*values, *(metric.label for metric in shown)), rows)


@design_command
def claims(request: Request, json: Json = False) -> None:
    """Test what the author and commenters said, under this design."""
    with progress_bar(json) as progress:
        games = LAB_GAMES if request.games is None else request.games
        found = core.claims(request.design, games=games, seed=request.seed, progress=progress)
    if json:
        return print_json({"game": request.design.game.name, "params": request.design.params.values, "claims": found})
    for claim in found:
        say(
            f"{claim.verdict.upper()}: {claim.claim}\n  {claim.evidence}\n  {claim.method} Bots: "
            f"{claim.bots or 'none'}.\n"
        )
    return None


@design_command
def skill(request: Request, json: Json = False) -> None:
    """Measure how much of the game is luck, and how much is skill."""
    if not (studies := skill_questions_of(request.design)):
        raise InputError(f"{request.design.game.title} has no winner, so it has no skill to measure.")
    with progress_bar(json) as progress:
        games = LAB_GAMES if request.games is None else request.games
        findings = run_experiments(
            [*studies, *studies_of(request.design.game).best_play],
            Lab(request.design, games, request.seed, Work(progress)),
        )
    rows = [
        {
            "id": each.experiment.id,
            "question": each.experiment.text,
            "answer": each.evidence.text,
            "figure": each.evidence.estimate,
        }
        for each in findings
    ]
    return (
        print_json({"studies": rows})
        if json
        else say("\n\n".join(f"{row['question']}\n  {row['answer']}" for row in rows))
    )


@design_command
def solve(request: Request, json: Json = False) -> None:
    """Find the best mean score for one player, if every draw were independent."""
    with progress_bar(json):
        found = core.solve(request.design)
    caveat = "This is optimal for independent draws and for the mean score: not for a counted deck, or for winning."
    return print_json(found) if json else say(f"Best mean score: {found.expected_score:.6f}\n{caveat}")


@design_command
def tournament(
    request: Request,
    entrant: Annotated[list[str], typer.Option(metavar="BOT", help="A bot that takes part. Give two or more.")],
    json: Json = False,
) -> None:
    """Play bots against each other, with the seats rotated on the same deals."""
    deals = games_for(rotations(request.design, entrant), request.games)
    with progress_bar(json) as progress:
        standings = play_tournament(request.design, entrant, deals, request.seed, Work(progress))
    titles = {"win_share": ("Wins", SHARE)}
    if standings.has_scores:
        titles["score_mean"] = ("Score", "")
    figures = {bot: {metric: standings.figure(bot, metric) for metric in titles} for bot in standings.figures()}
    if json:
        return print_json({"games": deals, "seed": request.seed, "bots": figures, "dominant": standings.dominant})
    rows = [
        (bot, *(in_full(own[metric], unit) for metric, (_, unit) in titles.items())) for bot, own in figures.items()
    ]
    print_table(("Bot", *(title for title, _ in titles.values())), rows)
    return say(f"{standings.verdict} {PER_SEAT}")
