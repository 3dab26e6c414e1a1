"""The commands that play many games."""

from contextlib import nullcontext
from pathlib import Path
from typing import Annotated

import typer

import core
from core.analysis.estimates import in_full, in_words, interval, number
from core.analysis.lab import Lab, run_experiments
from core.analysis.rows import per_point
from core.analysis.seek import Target, seek
from core.analysis.studies import skill_questions_of, studies_of
from core.analysis.summary import measure, measures
from core.analysis.tournament import rotations
from core.analysis.tournament import tournament as play_tournament
from core.api import games_for
from core.cli.options import Json, Request, Threads, design_command, pairs
from core.cli.output import print_json, print_table, progress_bar, say
from core.cli.saving import saving
from core.engine.contract.metrics import SHARE
from core.engine.running.runner import Work
from core.errors import InputError, quoted, whole_number
from core.formats.paper import how_it_differs
from core.formats.sheets import write_csv

LAB_GAMES = 20_000


def _heading(request: Request, games: int) -> None:
    design = request.design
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
    _heading(request, found.games)
    rows = [
        (metric.label, number(each.value, metric.unit), interval(each, metric.unit), f"{each.games:,}", name)
        for (name, each), metric in zip(found.metrics.items(), measures(request.design).values(), strict=True)
    ]
    return print_table(("Metric", "Value", "95% interval", "Games", "Name"), rows)


@design_command
def compare(
    request: Request,
    against: Annotated[list[str], typer.Option(metavar="NAME=VALUE", help="A setting that the variant changes.")],
    threads: Threads = None,
    json: Json = False,
) -> None:
    """Play a design and a variant on the same deals, and print variant minus base."""
    changes = pairs("--against", against)
    with progress_bar(json) as progress:
        found = core.compare(
            request.design, changes, games=request.games, seed=request.seed, threads=threads, progress=progress
        )
    if json:
        return print_json(found)
    _heading(request, found.games)
    rows = []
    for name, difference in found.metrics.items():
        metric = measure(request.design, name)
        values = (number(side[name].value, metric.unit) for side in (found.base, found.variant))
        rows.append((metric.label, *values, interval(difference, metric.unit, True), in_words(difference, metric)))
    return print_table(("Metric", "Base", "Variant", "Difference (95%)", "In words"), rows)


@design_command
def sweep(
    request: Request,
    vary: Annotated[list[str], typer.Option(metavar="NAME=START:STOP:STEP|NAME=a|b", help="A setting and its values.")],
    scheduler: Annotated[str | None, typer.Option(metavar="ADDRESS", help="Play on this Dask scheduler.")] = None,
    csv: Annotated[Path | None, typer.Option(help="Also write every metric of every point here.")] = None,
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
            progress=progress,
        )
        if write:
            write(write_csv(per_point(found.points, found.games)))
    if json:
        return print_json(found)
    _heading(request, found.games)
    shown = [design.metrics[name] for name in design.game.headlines]
    rows = []
    for point in found.points:
        figures = [
            f"{number(each.value, unit)} ({interval(each, unit)})"
            for each, unit in ((point.metrics[m.name], m.unit) for m in shown if point.metrics)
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
    wins, scores = standings.figures(), standings.figures("score_mean")
    if json:
        bots = {bot: {"win_share": wins[bot], "score_mean": scores[bot]} for bot in wins}
        return print_json({"games": deals, "seed": request.seed, "bots": bots, "dominant": standings.dominant})
    print_table(("Bot", "Wins", "Score"), [(bot, in_full(wins[bot], SHARE), in_full(scores[bot], "")) for bot in wins])
    return say(standings.verdict)


def _target(name: str, text: str) -> Target:
    try:
        low, high = map(float, text.split(":"))
    except ValueError:
        raise InputError(f"{name}: write a target as LOW:HIGH, not {quoted(text)}.") from None
    return Target(name, low, high)


@design_command
def tune(
    request: Request,
    target: Annotated[
        list[str], typer.Option(metavar="METRIC=LOW:HIGH", help="A range to aim for. Shares run 0 to 1.")
    ],
    move: Annotated[list[str], typer.Option(metavar="NAME", help="A setting that may move.")],
    trials: Annotated[int, typer.Option(help="Designs to try.")] = 80,
    json: Json = False,
) -> None:
    """Propose designs that meet targets with small changes, each confirmed on fresh deals."""
    design, targets = request.design, [_target(*pair) for pair in pairs("--target", target).items()]
    games = max(10, games_for([design], None) // 4) if request.games is None else request.games
    with progress_bar(json) as progress:
        proposals = seek(
            design, targets, move, whole_number("trials", trials, 1, 10**9), games, request.seed, Work(progress)
        )
    if json:
        found = [
            {
                "changes": each.changes,
                "targets": {aim.metric: {**got.as_json, "status": status} for aim, got, status in each.outcomes},
            }
            for each in proposals
        ]
        return print_json({"proposals": found})
    for each in proposals:
        say(" ".join(f"--set {name}={value}" for name, value in each.changes.items()) or "No change")
        for aim, got, status in each.outcomes:
            say(f"  {status}: {aim.metric} is {in_full(got, measure(design, aim.metric).unit)}")
    return None
