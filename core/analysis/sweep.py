"""Try many designs on the same deals: every combination of some settings' values."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from decimal import Decimal, InvalidOperation
from itertools import product
from math import prod
from typing import Any

from core import limits
from core.analysis.charts import Chart, HeatMap, Label, Series
from core.analysis.estimates import UNDEFINED, Estimate, rounded
from core.analysis.extras import extras_among, measure_extra
from core.analysis.summary import Summary, stalls_matter
from core.engine.contract.design import Design, with_like_players
from core.engine.contract.metrics import SHARE, STALL_RATE, Metric
from core.engine.contract.params import Setting, Value, shown
from core.engine.running.runner import Run, Work, play_runs, seconds_to_prepare
from core.errors import InputError, quoted
from core.words import listed


@dataclass(frozen=True)
class Point:
    """One design of a sweep. If it is impossible, `error` says why and there are no metrics."""

    changes: dict[str, Value]
    params: dict[str, Value]
    metrics: dict[str, Estimate] = field(default_factory=dict)
    error: str | None = None


def read_values(name: str, text: str) -> list[Value]:
    """Read `START:STOP:STEP`, which includes STOP, or `a|b`."""
    parts = text.split(":")
    if "|" in text or len(parts) != 3 or "," in text:
        return [value.strip() for value in text.split("|")]
    try:
        start, stop, step = map(Decimal, parts)
        steps = (stop - start) / step if step > 0 and stop >= start else Decimal(-1)
    except (InvalidOperation, ArithmeticError):
        steps = Decimal(-1)
    if steps < 0 or not steps.is_finite():
        raise InputError(f"{name}: write START:STOP:STEP, going upward by a step above 0, or a|b; not {quoted(text)}.")
    count = int(min(steps, Decimal(10**18))) + 1
    limits.SWEEP_POINTS.check(count)
    values = [start + step * n for n in range(count)]
    return [int(value) if value == int(value) else float(value) for value in values]


def in_order(setting: Setting) -> Sequence[Value]:
    """A setting's values from least to most. Where 0 means no limit, that is the most."""
    return (*setting.options[1:], setting.options[0]) if setting.mild else setting.options


def value_shown(setting: Setting, value: Value) -> str:
    return "no limit" if setting.mild and value == 0 else shown(value)


def spaced(values: Sequence[Value], most: int) -> list[Value]:
    """At most so many of the values, with both ends: in equal steps, unless that would give far fewer."""
    span = len(values) - 1
    steps = min(span, max(1, most - 1))
    steps = next((fewer for fewer in range(steps, steps // 2, -1) if span % fewer == 0), steps)
    return [values[round(span * step / max(steps, 1))] for step in range(steps + 1)]


def possible(design: Design, changes: Mapping[str, Any]) -> Design:
    """The changed design, unless it cannot be built or its bots cannot play it."""
    changed = design.changed(changes)
    seconds_to_prepare([changed])
    return changed


def plan_sweep(design: Design, vary: Mapping[str, Sequence[Value]]) -> list[tuple[Point, Design | None]]:
    """Every combination, with its design unless that is impossible."""
    if not vary or not all(vary.values()):
        raise InputError("Give at least one setting to vary, with at least one value.")
    for name in vary:
        design.params.adjusting(name)
    limits.SWEEP_POINTS.check(prod(map(len, vary.values())))
    plan: list[tuple[Point, Design | None]] = []
    for values in product(*vary.values()):
        changes = dict(zip(vary, values, strict=True))
        try:
            changed = possible(design, changes)
        except InputError as error:
            plan.append((Point(changes, design.params.values | changes, error=str(error)), None))
        else:
            plan.append((Point({name: changed.params.value(name) for name in vary}, changed.params.values), changed))
    alike = iter(with_like_players([changed for _, changed in plan if changed]))
    return [(point, changed and next(alike)) for point, changed in plan]


def sweep(
    design: Design, vary: Mapping[str, Sequence[Value]], games: int, seed: int, work: Work, also: Sequence[str] = ()
) -> list[Point]:
    """`also` names figures that need games of their own."""
    plan = plan_sweep(design, vary)
    points = [point for point, _ in plan]
    places = [place for place, (_, changed) in enumerate(plan) if changed]
    runs = [Run((changed,), games, seed) for _, changed in plan if changed]
    extras = extras_among([run.designs[0] for run in runs], also)
    for number, sums in play_runs(runs, work.part(0, 20) if extras else work):
        if sums.games == games:
            points[places[number]] = replace(points[places[number]], metrics=Summary(runs[number], sums).estimates())
            work.show(list(points))
    for number, (place, run) in enumerate(zip(places, runs, strict=True)) if extras else ():
        part = work.part(number, len(runs))
        more = {extra.metric.name: measure_extra(extra, run.designs[0], games, seed, part) for extra in extras}
        points[place] = replace(points[place], metrics=points[place].metrics | more)
        work.show(list(points))
    return points


def sweep_chart(design: Design, points: Sequence[Point], metric: Metric) -> Chart | HeatMap:
    """A curve for one setting, a heat map for two. A click picks a point by its place in `points`."""
    settings = [design.params.adjusting(name) for name in points[0].changes]
    title = f"How does “{metric.label}” change with {' and '.join(f'“{each.label}”' for each in settings)}?"
    if len(settings) > 1:
        xs, ys = (
            list(dict.fromkeys(value_shown(each, point.changes[each.name]) for point in points)) for each in settings
        )
        cells = [point.error or point.metrics.get(metric.name) for point in points]
        return HeatMap(title, settings[0].label, settings[1].label, xs, ys, cells, metric.unit)
    (setting,) = settings
    values = [point.changes[setting.name] for point in points]
    on_a_line = setting.numeric and not (setting.mild and 0 in values)
    xs_: list[Label] = [float(value) if on_a_line else value_shown(setting, value) for value in values]
    series = Series(
        metric.label,
        {x: point.metrics.get(metric.name, UNDEFINED) for x, point in zip(xs_, points, strict=True)},
        "line" if on_a_line else "bars",
        picks={x: place for place, x in enumerate(xs_)},
    )
    return Chart(title, setting.label, metric.label, [series], metric.unit, if_empty="No figures yet.")


def stall_warning(points: Sequence[Point]) -> str:
    stalling = [point for point in points if stalls_matter(point.metrics.get(STALL_RATE))]
    if not stalling:
        return ""
    worst = max(stalling, key=lambda point: point.metrics[STALL_RATE].value or 0)
    return (
        f"Games stall at {len(stalling)} of these points: up to {rounded(worst.metrics[STALL_RATE].value, SHARE)}, at "
        f"{listed(map(shown, worst.changes.values()))}. The other figures leave those games out."
    )
