"""The commands that say what to change."""

from typing import Annotated

import typer

from core.analysis.checkup import remedies
from core.analysis.checkup.results import FIRST_GAMES, KNOWING, NO_HELP, Checkup, Problem
from core.analysis.estimates import in_full, rounded
from core.analysis.extras import any_measure
from core.analysis.seek import Proposal, Target, seek
from core.api import games_for
from core.cli.options import Json, Request, design_command, pairs
from core.cli.output import print_json, progress_bar, say
from core.engine.contract.box import read_counts
from core.engine.contract.metrics import SHARE
from core.engine.contract.params import Changes
from core.engine.running.runner import Work
from core.errors import InputError, quoted, whole_number
from core.formats.paper import how_it_differs


def _flags(changes: Changes) -> str:
    return " ".join(f"--set {name}={value}" for name, value in changes.items())


def _say_problem(rank: int, problem: Problem, details: bool) -> None:
    say(f"\n{rank}. {problem.text}")
    for each in problem.suggestions or ():
        flags = f"--idea {each.idea}" if each.idea else _flags(each.changes)
        say(f"   Try: {each.words} ({flags}). {each.effect(problem.reading)}")
    if not problem.suggestions:
        say("   Mend the first problem first." if problem.suggestions is None else f"   {NO_HELP}")
    for line in problem.evidence if details else ():
        say(f"   - {line}")


def _say_headlines(found: Checkup) -> None:
    """Those in which players who know the game differ from first games."""
    for name, first in found.headlines.get(found.design.game.believable_bot, {}).items():
        if known := found.once_known(name, first):
            metric = found.design.metric(name)
            before, after = (rounded(each.value, metric.unit) for each in (first, known))
            say(f"{metric.label}: {before} in {FIRST_GAMES}, and {after} among {KNOWING}.")


@design_command
def checkup(
    request: Request,
    players: Annotated[
        str | None, typer.Option(metavar="COUNTS", help="The numbers of players that it is meant for, such as 2-4.")
    ] = None,
    quick: Annotated[bool, typer.Option("--quick", help="Leave out the learners.")] = False,
    details: Annotated[bool, typer.Option("--details", help="Give each finding's tables and caveats.")] = False,
    json: Json = False,
) -> None:
    """Say how a design can be broken, what else is wrong with it, and what helps."""
    design = request.design if players is None else request.design.meant_for(read_counts(players))
    with progress_bar(json) as progress:
        found = remedies.checkup(design, Work(progress), request.seed, request.games, learners=not quick)
    if json:
        return print_json(found)
    say(f"{design.game.title}: a check-up among {found.tables_in_words}, seed {found.seed}. {how_it_differs(design)}")
    _say_headlines(found)
    for rank, problem in enumerate(found.findings, 1):
        _say_problem(rank, problem, details)
    if lesser := found.problems[len(found.findings) :]:
        say("\n  ".join(["\nLesser problems:", *(each.text for each in lesser)]))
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
