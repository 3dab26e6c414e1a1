"""Keep a design's minutes at the pace of the games that its designer has timed."""

from dataclasses import replace

from core.analysis.minutes import fit_pace, is_timed
from core.engine.contract.pace import Pace
from pages.ui.bench.bench import Bench
from pages.ui.widgets.tasks import urgently


def keep_pace(bench: Bench) -> None:
    """Somebody who has a link, and has timed nothing, sees the minutes that its sender saw."""
    timed = [each for each in bench.notebook.playtests() if is_timed(each.playtest)]
    fitted_to, pace = bench.pace
    if (ids := [each.entry.id for each in timed]) != fitted_to:
        pace = fit_pace([(each.design, each.playtest) for each in timed], urgently())
    elif not timed:
        pace = max(pace, bench.design.pace, key=lambda each: each.games) if bench.from_link else Pace()
    if pace != bench.pace[1]:
        for task in bench.tasks.values():
            task.cancel()
        bench.tasks.clear()
    bench.pace, bench.scene = (ids, pace), replace(bench.scene, design=replace(bench.design, pace=pace))
