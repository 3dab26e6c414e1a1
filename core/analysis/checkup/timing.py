"""Hold a design to the minutes on its box. The check-up reads this at each number of players that the box names."""

from collections.abc import Iterator
from dataclasses import replace

from core.analysis.checkup.checks import Check, Probe, Reading
from core.engine.contract.pace import MINUTES

LEEWAY = 1.25  # boxes round their minutes, and no pace is exact


def _against_the_box(probe: Probe) -> Iterator[Reading]:
    box, pace = probe.design.box, probe.design.pace
    detail = f"a game takes {{}} at {pace.source}, and the box says {box.minutes.replace('-', ' to ')}"
    for subject, bar in (("longer", max(box.aim) * LEEWAY), ("shorter", min(box.aim) / LEEWAY)):
        found = probe.read(MINUTES, f"It is {subject} than the box says", detail, bar, subject == "longer")
        yield from (replace(each, subject=subject) for each in found)


OFF_THE_BOX = Check(
    "minutes",
    f"A game takes over {LEEWAY:.0%} or under {1 / LEEWAY:.0%} of the minutes that the box says.",
    6,
    _against_the_box,
)
