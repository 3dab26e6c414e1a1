"""What is measured in a page's games: the figures that every game has, and the page's own."""

import re

from core.engine.contract.metrics import (
    SCORE_MEAN,
    SHARE,
    STALL_RATE,
    Histogram,
    Metric,
    Notable,
    seat_metrics,
    shape_metrics,
)
from core.engine.contract.pace import Doing, minutes_metric
from core.engine.contract.state import WHOLE_WIN
from core.language.compiling.choices import contested_words
from core.language.compiling.program import Program
from core.language.running.codes import Kind

SHAPE = ("length", "margin", "lead_changes", "settled", "comeback")
TIMING = (
    Doing("setting up", "played", 120),
    Doing("a choice between words", "word_taken", 4),
    Doing("a choice of a card, a number or a player", "decisions", 10, less="word_taken"),
)
_OUTCOMES = (
    Metric("win_rate", "Games won", SHARE, "won", "counted", help="Games that ended with a winner."),
    Metric("tie_rate", "Shared wins", SHARE, "tied", "counted"),
    Metric(
        STALL_RATE,
        "Games that never finish",
        SHARE,
        "unfinished",
        "played",
        help="They went on for ever, or met a fault in the rules. The other figures leave them out.",
    ),
    Metric("fault_rate", "Games that meet a fault", SHARE, "faulted", "played"),
    Metric("decisions_mean", "Choices in a game", "choices", "decisions", "played", words=("more", "fewer")),
    minutes_metric(TIMING),
)


def period(program: Program) -> str:
    return "rounds" if program.counts_rounds else "choices"


def _free_name(wanted: str, taken: set[str]) -> str:
    name = stem = re.sub(r"\W+", "_", wanted.lower()).strip("_") or "measure"
    for number in range(2, len(taken) + 3):
        if name not in taken:
            break
        name = f"{stem}_{number}"
    taken.add(name)
    return name


def _shared(program: Program) -> list[Metric]:
    declared = program.declared
    teams = [
        Metric(
            f"win_share_team_{n + 1}",
            f"Team {n + 1} wins",
            SHARE,
            f"win.{n}",
            "counted",
            scale=len(declared.side_of(n)) / WHOLE_WIN,
        )
        for n in range(declared.teams if declared.has_teams else 0)
    ]
    shared = [*seat_metrics(declared.players), *teams, *shape_metrics(period(program))]
    if not program.keeps_score:  # so nobody leads, and there is no margin
        shared = [each for each in shared if each.name.startswith(("win_share", "length"))]
    elif not program.counts_rounds:  # so the lead is never looked at on the way
        shared = [each for each in shared if each.name not in ("lead_changes_mean", "settled_share")]
    return [SCORE_MEAN, *shared, *_OUTCOMES]


def own_metrics(program: Program) -> list[Metric]:
    """One for each `measure`, named after its label."""
    taken, found = {"seat_gap", "skill_edge", "minutes_mean", *(each.name for each in _shared(program))}, []
    for number, (label, kind) in enumerate(program.measures.items()):
        name, total, times = _free_name(label, taken), f"measure_sum.{number}", f"measure_count.{number}"
        if kind == Kind.NOTHING:
            found.append(Metric(name, label, "times", times, "counted", words=("more", "fewer"), help="In a game."))
        else:
            unit = SHARE if kind == Kind.TRUTH else ""
            found.append(Metric(name, label, unit, total, times, help="Over all the times that it was measured."))
    return found


def use_metrics(program: Program) -> dict[str, Metric]:
    """By word: how often it is chosen, of the times that it is one of several options."""
    taken, contested = {each.name for each in own_metrics(program)}, contested_words(program.declared.page)
    return {
        word: Metric(
            _free_name(f"use rate {word}", taken), f"“{word}” is chosen", SHARE, f"word_taken.{n}", f"word_offered.{n}"
        )
        for n, word in enumerate(program.watched)
        if word in contested
    }


def metrics(program: Program) -> list[Metric]:
    return [*_shared(program), *own_metrics(program), *use_metrics(program).values()]


def headlines(program: Program) -> tuple[str, ...]:
    shared = ["win_rate" if program.declared.teams == 1 else "win_share_seat_1", "length_mean"]
    shared += ["score_mean"] if program.keeps_score else []
    last = "decisions_mean" if program.declared.teams == 1 else "tie_rate"
    return (*shared, *(each.name for each in own_metrics(program)), last)[:4]


def histograms(program: Program) -> tuple[Histogram, ...]:
    """Their bins are those of `verbs.bin_of`."""
    return (
        Histogram("score", "score_bin", "counted"),
        Histogram("unfinished", "unfinished"),
        *(Histogram(name, f"{name}_bin", "counted" if name == "length" else "contested") for name in SHAPE),
        *(Histogram(f"measure_{n}", f"measure_bin.{n}", "counted") for n in range(len(program.measures))),
    )


def notables(program: Program) -> tuple[Notable, ...]:
    found = [
        Notable(f"{words} game", "length", where)
        for words, where in (("A typical", "middle"), ("The shortest", "lowest"), ("The longest", "highest"))
    ]
    if program.keeps_score:
        found += [
            Notable("The highest score", "score", "highest"),
            Notable("The biggest comeback", "comeback", "highest"),
        ]
    return (*found, Notable("A game that never finished", "unfinished", 1))
