"""The charts and the check-up that any page gets."""

from collections.abc import Iterator
from dataclasses import replace
from typing import cast

from core.analysis.charts import GREEN, ORANGE, Chart, Series, Source
from core.analysis.checkup import shared
from core.analysis.checkup.checks import Check, Probe, Reading
from core.analysis.merits import Merit
from core.analysis.studies import Studies
from core.engine.contract.design import Design
from core.engine.contract.metrics import STALL_RATE
from core.engine.contract.params import Changes
from core.language.compiling.program import Program
from core.language.running.codes import Kind
from core.language.running.verbs import lowest_in
from core.language.settings import PageParams, program_of
from core.language.showing import metrics, printing
from core.language.showing.booklet import booklet
from core.language.showing.position import LOOKS

MOST_UNFINISHED, HOPELESS, EASY, SETTLED_EARLY = 0.001, 0.05, 0.9, 0.25


def _program(design: Design) -> Program:
    return program_of(cast(PageParams, design.params))


def _spread(source: Source, name: str, label: str = "Games") -> Series:
    return source.histogram(name, label, at=lowest_in)


def _own_charts(source: Source) -> Iterator[Chart]:
    program = _program(source.design)
    for number, (metric, kind) in enumerate(zip(metrics.own_metrics(program), program.measures.values(), strict=True)):
        if kind == Kind.TRUTH:
            yield Chart(
                metric.label, "", "Share of the times", [source.metrics("Yes", {metric.label: metric.name}, GREEN)]
            )
        else:
            x_label = (
                "Times in a game" if kind == Kind.NOTHING else "Its value; or its average, in a game that has several"
            )
            yield Chart(
                metric.label, x_label, "Share of games", [replace(_spread(source, f"measure_{number}"), tone=GREEN)]
            )


def headline_charts(source: Source) -> list[Chart]:
    program = _program(source.design)
    charts = [source.wins_by_seat()] if not program.declared.cooperative else []
    if program.keeps_score:
        charts.append(
            Chart("What do players score?", "Final score", "Share of players", [_spread(source, "score", "Players")])
        )
    charts.append(
        Chart("How long is a game?", metrics.period(program).title(), "Share of games", [_spread(source, "length")])
    )
    charts += _own_charts(source)
    if uses := {word: metric.name for word, metric in metrics.use_metrics(program).items()}:
        charts.append(
            Chart("What do players choose?", "", "Share of the times offered", [source.metrics("Chosen", uses, ORANGE)])
        )
    return charts


def shape_charts(source: Source) -> list[Chart]:
    program, alone = _program(source.design), "This needs games that several play and somebody wins."
    questions = [("How close is the finish?", "Winning margin, in points", "margin")]
    if program.counts_rounds:
        questions += [
            ("How often does the lead change hands?", "Lead changes in a game", "lead_changes"),
            ("How early is the winner settled?", "The round in which they took the lead for good", "settled"),
        ]
    charts = [
        Chart(title, x, "Share of games", [_spread(source, name)], if_empty=alone) for title, x, name in questions
    ]
    return charts if program.keeps_score else []


def _nudged(params: PageParams, subject: str) -> Iterator[Changes]:
    """Nothing is known of what a setting does, so each is tried both ways, gently first."""
    for share in (0.15, 0.4):
        for name, setting in params.settings().items():
            value = params.value(name)
            if setting.low is None or setting.high is None:
                yield from [{name: not value}] if share < 0.2 else []
            elif name != "players":
                step = max(1, round(share * (setting.high - setting.low)))
                nearby = (max(setting.low, value - step), min(setting.high, value + step))
                yield from ({name: other} for other in nearby if other != value)


def _unfinished(probe: Probe) -> list[Reading]:
    detail = "{} of games go on for ever, or meet a fault in the rules"
    return probe.read(STALL_RATE, "Some games never finish", detail, MOST_UNFINISHED)


def _difficulty(probe: Probe) -> Iterator[Reading]:
    if _program(probe.design).declared.teams == 1 and _program(probe.design).can_be_lost:
        for subject, headline, bar in (
            ("hard", "It can hardly be won", HOPELESS),
            ("easy", "It can hardly be lost", EASY),
        ):
            readings = probe.read("win_rate", headline, "{} of games are won", bar, subject == "easy")
            yield from (replace(reading, subject=subject) for reading in readings)


def _idle_words(probe: Probe) -> Iterator[Reading]:
    for word, metric in metrics.use_metrics(_program(probe.design)).items():
        detail = "it is chosen on {} of the turns when it could be"
        yield from probe.read(metric.name, f"“{word}” is hardly ever right", detail, shared.RARELY, False)


def _runaway(probe: Probe) -> list[Reading]:
    program = _program(probe.design)
    detail = "the winner takes the lead for good after {} of the game"
    applies = (
        program.keeps_score and program.counts_rounds and (probe.source.summary.estimate("length_mean").value or 0) >= 5
    )
    return probe.read("settled_share", "The early leader runs away", detail, SETTLED_EARLY, False) if applies else []


def _among_rivals(check: Check) -> Check:
    """For a check that means nothing when all are on one side."""
    return replace(check, read=lambda probe: check.read(probe) if _program(probe.design).declared.teams > 1 else [])


CHECKS = (
    Check("stalls", f"Over {MOST_UNFINISHED:.1%} of games never finish.", 10, _unfinished, _nudged),
    Check(
        "difficulty",
        f"Players who know the game beat the game under {HOPELESS:.0%} or over {EASY:.0%} of the time.",
        8,
        _difficulty,
        _nudged,
        needs="learners",
    ),
    _among_rivals(shared.seat_advantage(_nudged)),
    _among_rivals(shared.mostly_luck(_nudged)),
    _among_rivals(shared.ties(_nudged)),
    Check("runaway", f"The winner is settled within the first {SETTLED_EARLY:.0%} of a game.", 5, _runaway, _nudged),
    shared.idle_option(_idle_words, _nudged),
)
MERITS = (Merit("win_rate", "of games are won: the game fights back", HOPELESS, EASY),)


def studies() -> Studies:
    return Studies(
        headline_charts,
        shape_charts,
        checks=CHECKS,
        kit_pages=printing.pages,
        booklet=lambda params: booklet(program_of(params)),
        looks=LOOKS,
        merits=MERITS,
    )
