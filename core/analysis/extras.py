"""Figures that need games of their own, such as the edge of skill. They are measured only when asked for."""

from collections.abc import Iterable, Sequence

from core.analysis.estimates import UNDEFINED, Estimate
from core.analysis.lab import Extra
from core.analysis.skill import SKILL_EDGE
from core.analysis.studies import studies_of
from core.analysis.summary import measures, played
from core.engine.contract.design import Design
from core.engine.contract.metrics import Metric
from core.engine.running.runner import Run, Work, seconds_for
from core.errors import unknown

SEARCH_DISCOUNT = 5  # tables with a search bot share this many times fewer games


def extras_of(design: Design) -> dict[str, Extra]:
    """Those that apply to the design, and that its own games do not give."""
    offered, given = (SKILL_EDGE, *studies_of(design.game).extras), measures(design)
    return {each.metric.name: each for each in offered if each.applies(design) and each.metric.name not in given}


def every_measure(design: Design) -> dict[str, Metric]:
    """All that an experiment can watch, the headlines first."""
    found = measures(design) | {name: extra.metric for name, extra in extras_of(design).items()}
    return {name: found[name] for name in (*design.game.headlines, *found)}


def any_measure(design: Design, name: str) -> Metric:
    if name not in (known := every_measure(design)):
        raise unknown("metric", name, known)
    return known[name]


def extras_among(designs: Sequence[Design], names: Iterable[str]) -> list[Extra]:
    """The named figures that need games of their own under any of the designs."""
    found = {name: extra for design in designs for name, extra in extras_of(design).items()}
    asked = list(dict.fromkeys(names))
    for name in asked:
        if designs and not any(name in every_measure(design) for design in designs):
            any_measure(designs[0], name)
    return [found[name] for name in asked if name in found]


def _run(extra: Extra, designs: Sequence[Design], games: int, seed: int) -> Run:
    tables = tuple(table for design in designs for table in extra.tables(design))
    searching = any(choice.bot.searches for table in tables for choice in table.choices)
    return Run(tables, max(2, games * len(designs) // len(tables) // (SEARCH_DISCOUNT if searching else 1)), seed)


def seconds_for_extras(design: Design, names: Sequence[str], games: int) -> float:
    return seconds_for([_run(extra, [design], games, 0) for name, extra in extras_of(design).items() if name in names])


def measure_extra(extra: Extra, design: Design, games: int, seed: int, work: Work) -> Estimate:
    if not extra.applies(design):
        return UNDEFINED
    return played(_run(extra, [design], games, seed), work).combine(extra.terms(design))


def compare_extra(
    extra: Extra, base: Design, variant: Design, games: int, seed: int, work: Work
) -> tuple[Estimate, Estimate, Estimate]:
    """The figure under each design, and variant minus base on the same deals."""
    if not (extra.applies(base) and extra.applies(variant)):
        before, after = (measure_extra(extra, each, games, seed, work) for each in (base, variant))
        return before, after, UNDEFINED
    summary, first = played(_run(extra, [base, variant], games, seed), work), len(extra.tables(base))
    old, new = extra.terms(base), [(weight, first + arm, name) for weight, arm, name in extra.terms(variant)]
    change = [*new, *((-weight, arm, name) for weight, arm, name in old)]
    return summary.combine(old), summary.combine(new), summary.combine(change)


def measured(design: Design, names: Sequence[str], games: int, seed: int, work: Work) -> dict[str, Estimate]:
    """The named figures, of either kind."""
    extras = [extra for name, extra in extras_of(design).items() if name in names]
    summary = played(Run((design,), games, seed), work.part(0, 1 + len(extras)))
    found = {name: summary.estimate(name) for name in names}
    for number, extra in enumerate(extras, 1):
        found[extra.metric.name] = measure_extra(extra, design, games, seed, work.part(number, 1 + len(extras)))
    return found
