"""The commands that say what to change."""

from typing import Annotated

import typer

from core.analysis.checkup import examination
from core.analysis.checkup.results import Problem
from core.analysis.estimates import in_full
from core.analysis.extras import any_measure
from core.analysis.seek import Proposal, Target, seek
from core.api import games_for
from core.cli.options import Json, Request, design_command, pairs
from core.cli.output import print_json, progress_bar, say
from core.engine.contract.metrics import SHARE
from core.engine.contract.params import Changes
from core.engine.running.runner import Work
from core.errors import InputError, quoted, whole_number
from core.formats.paper import how_it_differs


def _flags(changes: Changes) -> str:
    return " ".join(f"--set {name}={value}" for name, value in changes.items())


def _say_problem(rank: int, problem: Problem) -> None:
    say(f"\n{rank}. {problem.headline}. {problem.scope}.\n   {problem.evidence}\n   {problem.method}")
    for each in problem.suggestions or ():
        flags = f"--idea {each.idea}" if each.idea else _flags(each.changes)
        say(f"   Try: {each.words} ({flags}). {each.effect(problem.reading)}")
    if not problem.suggestions:
        say("   None of the changes tried measurably helps.")


@design_command
def checkup(
    request: Request,
    quick: Annotated[bool, typer.Option("--quick", help="Leave out strong play.")] = False,
    json: Json = False,
) -> None:
    """Say what is wrong with a design, whether that depends on who plays, and what helps."""
    design = request.design
    with progress_bar(json) as progress:
        found = examination.checkup(design, Work(progress), request.seed, request.games, strong=not quick)
    if json:
        return print_json(found)
    say(f"{design.game.title}: a check-up among {found.tables_in_words}, seed {found.seed}. {how_it_differs(design)}")
    for rank, problem in enumerate(found.findings, 1):
        _say_problem(rank, problem)
    if lesser := found.problems[len(found.findings) :]:
        say(f"\nLesser problems: {'; '.join(f'{each.headline} ({each.scope.lower()})' for each in lesser)}.")
    if not found.problems:
        say("\n  ".join([f"\n{found.clean_bill} None of these is so:", *found.thresholds]))
    for note in found.blind_spots:
        say(note)
    return None


def _target(name: str, text: str) -> Target:
    try:
        low, high = map(float, text.split(":"))
    except ValueError:
        raise InputError(f"{name}: write a target as LOW:HIGH, not {quoted(text)}.") from None
    return Target(name, low, high)


def _proposal_as_json(proposal: Proposal) -> dict[str, object]:
    targets = {aim.metric: {**got.as_json, "status": status} for aim, got, status in proposal.outcomes}
    return {"changes": proposal.changes, "targets": targets, "stalls": proposal.stalls}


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
        found = seek(
            design, targets, move, whole_number("trials", trials, 1, 10**9), games, request.seed, Work(progress)
        )
    if json:
        free_next = [name for nudge in found.free_next or () for name in nudge.changes]
        return print_json({"proposals": [_proposal_as_json(each) for each in found.proposals], "free_next": free_next})
    for each in found.proposals:
        say(_flags(each.changes) or "No change")
        if each.stalls:
            say(f"  Too many games stall: {in_full(each.stalls, SHARE)}. The figures below leave them out.")
        for aim, got, status in each.outcomes:
            say(f"  {status}: {aim.metric} is {in_full(got, any_measure(design, aim.metric).unit)}")
    if not found.met:
        say("No design found meets every target for certain.")
        for nudge in found.free_next or ():
            say(f"  Free {', '.join(nudge.changes)} next: {_flags(nudge.changes)} brings the first proposal closer.")
        if not found.free_next:
            say("  No other single change brings it much closer. Widen a target, or try more designs.")
    return None
