"""Try many designs on the same deals: a grid of values, or a nudge to each setting in turn."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal, InvalidOperation
from itertools import product
from math import prod
from typing import Any

from core import limits
from core.analysis.charts import BLUE, ORANGE, Chart, HeatMap, Label, Series
from core.analysis.estimates import Estimate
from core.analysis.summary import Summary, measure
from core.engine.contract.design import Design
from core.engine.contract.metrics import Metric
from core.engine.contract.params import Setting, Value, shown
from core.engine.running.runner import Run, Work, play_runs, seconds_to_prepare
from core.errors import InputError, quoted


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


def _possible(design: Design, changes: Mapping[str, Any]) -> Design:
    changed = design.changed(changes)
    seconds_to_prepare([changed])
    return changed


def plan_sweep(design: Design, vary: Mapping[str, Sequence[Value]]) -> list[tuple[Point, Design | None]]:
    """Every combination, with its design unless that is impossible."""
    if not vary or not all(vary.values()):
        raise InputError("Give at least one setting to vary, with at least one value.")
    for name in vary:
        design.params.named(name)
    limits.SWEEP_POINTS.check(prod(map(len, vary.values())))
    plan: list[tuple[Point, Design | None]] = []
    for values in product(*vary.values()):
        changes = dict(zip(vary, values, strict=True))
        try:
            changed = _possible(design, changes)
        except InputError as error:
            plan.append((Point(changes, design.params.values | changes, error=str(error)), None))
        else:
            plan.append((Point({name: changed.params.values[name] for name in vary}, changed.params.values), changed))
    return plan


def sweep(design: Design, vary: Mapping[str, Sequence[Value]], games: int, seed: int, work: Work) -> list[Point]:
    plan = plan_sweep(design, vary)
    points = [point for point, _ in plan]
    places = [place for place, (_, changed) in enumerate(plan) if changed]
    runs = [Run((changed,), games, seed) for _, changed in plan if changed]
    for number, sums in play_runs(runs, work):
        if sums.games == games:
            point = points[places[number]]
            points[places[number]] = Point(point.changes, point.params, Summary(runs[number], sums).estimates())
            work.show(list(points))
    return points


def sweep_chart(design: Design, points: Sequence[Point], metric: Metric) -> Chart | HeatMap:
    """A curve for one setting, a heat map for two. A click picks a point by its place in `points`."""
    settings = [design.params.named(name) for name in points[0].changes]
    title = f"How does “{metric.label}” change with {' and '.join(f'“{each.label}”' for each in settings)}?"
    if len(settings) > 1:
        xs, ys = (list(dict.fromkeys(shown(point.changes[each.name]) for point in points)) for each in settings)
        cells = [point.error or point.metrics.get(metric.name) for point in points]
        return HeatMap(title, settings[0].label, settings[1].label, xs, ys, cells, metric.unit)
    (setting,) = settings
    xs_: list[Label] = [
        float(value) if setting.numeric else shown(value) for point in points for value in point.changes.values()
    ]
    missing = Estimate(None, None, None, 0)
    series = Series(
        metric.label,
        {x: point.metrics.get(metric.name, missing) for x, point in zip(xs_, points, strict=True)},
        "line" if setting.numeric else "bars",
        picks={x: place for place, x in enumerate(xs_)},
    )
    return Chart(title, setting.label, metric.label, [series], metric.unit, if_empty="No figures yet.")


def _nudges(setting: Setting, value: Value) -> list[Value]:
    """About a quarter less and a quarter more; or each other choice."""
    if not setting.numeric:
        return [option for option in setting.options if option != value]
    reach = max(1, round(float(value) / 4 / setting.step))
    place = min(range(len(setting.options)), key=lambda n: abs(float(setting.options[n]) - float(value)))
    places = {max(0, place - reach), min(len(setting.options) - 1, place + reach)} - {place}
    return [setting.options[n] for n in sorted(places)]


def plan_nudges(design: Design, readings: bool) -> list[tuple[str, Design]]:
    """Each possible change of one setting: either the readings of unclear rules, or all the others."""
    plan = []
    for setting in design.params.settings().values():
        if (setting.role == "reading") == readings:
            for value in _nudges(setting, design.params.values[setting.name]):
                try:
                    plan.append((f"{setting.label}: {shown(value)}", _possible(design, {setting.name: value})))
                except InputError:
                    continue
    return plan


def rank_nudges(design: Design, readings: bool, games: int, seed: int, work: Work) -> dict[str, dict[str, Estimate]]:
    """For each nudge, its paired difference in every metric."""
    plan, effects = plan_nudges(design, readings), {}
    runs = [Run((design, changed), games, seed) for _, changed in plan]
    for number, sums in play_runs(runs, work):
        if sums.games == games:
            effects[plan[number][0]] = Summary(runs[number], sums).differences()
            work.show(dict(effects))
    return effects


def ranking_chart(design: Design, effects: Mapping[str, Mapping[str, Estimate]], name: str, readings: bool) -> Chart:
    metric = measure(design, name)
    found = {label: each[name] for label, each in effects.items() if name in each and each[name].value is not None}
    order = sorted(found, key=lambda label: -abs(found[label].value or 0))[:16]
    tones = [BLUE if (found[label].value or 0) >= 0 else ORANGE for label in order]
    return Chart(
        f"Which {'readings of the rules' if readings else 'settings'} move “{metric.label}” most?",
        "",
        "Change from the current design",
        [Series("Change", {label: found[label] for label in order}, tone=tones)],
        metric.unit,
        note="One change at a time, on the same deals. A bar whose whisker crosses zero is within noise.",
        sideways=True,
        signed=True,
        if_empty="There is nothing to rank.",
    )
