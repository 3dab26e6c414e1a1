"""What matters: change one thing a little, and see what moves."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from core import limits
from core.analysis.charts import BLUE, ORANGE, Chart, Series
from core.analysis.estimates import Estimate
from core.analysis.studies import studies_of
from core.analysis.summary import measure, played
from core.analysis.sweep import in_order, possible, value_shown
from core.engine.contract.design import Design
from core.engine.contract.params import Changes, Setting, Value
from core.engine.running.runner import FIT_SECONDS, Run, Work, fits_to_make, seconds_per_game, seconds_to_prepare
from core.engine.sharing.host import cores
from core.errors import InputError

MOST_BARS = 16


@dataclass(frozen=True)
class Nudge:
    label: str
    changes: Changes
    design: Design  # with the changes made


@dataclass(frozen=True)
class Effect:
    """A nudge's paired difference in every metric. There are none if it changed no game, whoever played."""

    nudge: Nudge
    differences: dict[str, Estimate]
    bot: str = ""  # who played, if the seated bots made no use of what was changed

    @property
    def label(self) -> str:
        return f"{self.nudge.label} ({self.bot} bots)" if self.bot else self.nudge.label


def nearby(setting: Setting, value: Value, share: float = 0.25) -> list[Value]:
    """About a share less and a share more; a mild limit where there was none; or each other choice."""
    options = in_order(setting)
    if not setting.numeric:
        return [option for option in options if option != value]
    if setting.mild and not value:
        return [max(1, round(setting.mild / 4 / share))]
    reach = max(1, round(abs(float(value)) * share / setting.step))
    place = min(range(len(options)), key=lambda n: abs(float(options[n]) - float(value)))
    return [options[n] for n in sorted({max(0, place - reach), min(len(options) - 1, place + reach)} - {place})]


def _changes(design: Design, readings: bool, share: float) -> Iterator[tuple[str, Changes]]:
    studies = studies_of(design.game)
    for name, setting in design.params.adjustable.items():
        if (setting.role == "reading") == readings and name not in studies.instruments:
            for value in nearby(setting, design.params.value(name), share):
                yield f"{setting.label}: {value_shown(setting, value)}", {name: value}
    if not readings:
        yield from studies.nudges(design.params).items()


def plan_nudges(design: Design, readings: bool = False, share: float = 0.25) -> list[Nudge]:
    """Each possible small change: either to the readings of unclear rules, or to anything else."""
    plan = []
    for label, changes in _changes(design, readings, share):
        try:
            if (changed := possible(design, changes)) != design:
                plan.append(Nudge(label, changes, changed))
        except InputError:
            continue
    return plan


def _with_the_same_bots(design: Design, nudge: Nudge) -> Design:
    """By default a nudged card would bring in learners, and its bar could not be set beside the others."""
    return design.seated(design.bots).with_params(nudge.design.params)


def _effect(design: Design, nudge: Nudge, games: int, seed: int, work: Work) -> Effect:
    """Among the seated bots; or if it changes nothing for them, among the first of the game's bots for whom it does."""
    others = [bot.name for bot in design.game.bots if bot.cheap and not bot.mix]
    for bot in ["", *(bot for bot in others if {bot} != set(design.bots))]:
        tables = tuple(each.seated(bot or ()) for each in (design, _with_the_same_bots(design, nudge)))
        differences = played(Run(tables, games, seed), work).differences()
        if any(each.value or each.high for each in differences.values()):
            return Effect(nudge, differences, bot)
    return Effect(nudge, {})


def seconds_to_rank(design: Design, readings: bool, games: int, seed: int) -> float:
    """Each nudge is played beside the design, some by several bots, and learners must practise each."""
    nudged = [Run((_with_the_same_bots(design, each),), games, seed) for each in plan_nudges(design, readings)]
    playing = 3 * len(nudged) * games * seconds_per_game(design)
    return (playing + FIT_SECONDS * len(fits_to_make(nudged))) / cores() + len(nudged) * seconds_to_prepare([design])


def rank_nudges(design: Design, readings: bool, games: int, seed: int, work: Work) -> list[Effect]:
    plan, effects = plan_nudges(design, readings), []
    limits.TOTAL_GAMES.check(2 * games * len(plan))
    for number, nudge in enumerate(plan):
        effects.append(_effect(design, nudge, games, seed, work.part(number, len(plan))))
        work.show(list(effects))
    return effects


def sweepable(design: Design, changes: Mapping[str, Value]) -> str | None:
    """The setting to sweep for a closer look at a nudge, if there is one."""
    return next((name for name in changes if design.params.adjusting(name).options), None)


def ranking_chart(design: Design, effects: Sequence[Effect], name: str, readings: bool) -> Chart:
    """A click picks an effect by its place in `effects`."""
    metric = measure(design, name)
    found = {n: each.differences[name] for n, each in enumerate(effects) if name in each.differences}
    known = (n for n in found if found[n].value is not None)
    order = sorted(known, key=lambda n: -abs(found[n].value or 0))[:MOST_BARS]
    series = Series(
        "Change",
        {effects[n].label: found[n] for n in order},
        tone=[BLUE if (found[n].value or 0) >= 0 else ORANGE for n in order],
        picks={effects[n].label: n for n in order},
    )
    return Chart(
        f"Which {'readings of the rules' if readings else 'settings'} move “{metric.label}” most?",
        "",
        "Change from the current design",
        [series],
        metric.unit,
        note="One change at a time, on the same deals. A bar whose whisker crosses zero is too small to tell.",
        sideways=True,
        signed=True,
        if_empty="There is nothing to rank.",
    )
