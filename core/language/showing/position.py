"""The printed picture of a page's game, and which position makes a good one."""

from collections.abc import Sequence
from typing import Any

from core.analysis.looks import Looks
from core.language.settings import PageParams
from core.language.showing.drawing import MOST_SPREAD, STYLES, Drawing
from core.language.showing.view import PageView


def _picture(params: PageParams, view: PageView, names: Sequence[str]) -> list[Any]:
    return [Drawing(params, view, names).cloth()]


def _appeal(view: PageView) -> float:
    """Much in use at once: piles that have cards, counters and scores that have moved, pawns that have spread."""
    areas = [view.table, *view.seats]
    used = [0 < len(each.pieces) <= MOST_SPREAD for area in areas for each in area.piles if each.seen_by != "nobody"]
    used += [bool(each.value) for area in areas for each in area.counters]
    used += [bool(each.score) for each in view.seats if each.score is not None]
    used += [len(set(each.pawns.values()) - {0}) == len(each.pawns) for each in view.tracks]
    spread = sum(min(len(each.pieces), 4) for area in areas for each in area.piles) / (4 * len(areas))
    return 8 * sum(used) / max(len(used), 1) + min(spread, 2)


LOOKS = Looks(_picture, _appeal, STYLES)
