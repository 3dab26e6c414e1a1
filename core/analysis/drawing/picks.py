"""What a click on a chart chose. A point carries one number, which names its chart, its series and its place."""

from collections.abc import Sequence

from core.analysis.charts import Chart, HeatMap, Pick
from core.analysis.drawing.axes import written

_BASE = 10_000


def pick_code(chart: int, series: int, point: int) -> int:
    return (chart * _BASE + series) * _BASE + point


def clicked(charts: Sequence[Chart | HeatMap], code: int) -> tuple[Pick, str] | None:
    """What a click chose, and in words where it was; or None if the charts no longer have that point."""
    shown_as, which, place = code // _BASE**2, code // _BASE % _BASE, code % _BASE
    if not 0 <= shown_as < len(charts):
        return None
    if isinstance(chart := charts[shown_as], HeatMap):
        return (place, "") if place < len(chart.cells) else None
    if which >= len(chart.series) or place >= len((series := chart.series[which]).points):
        return None
    x = list(series.points)[place]
    if (pick := (series.picks or {}).get(x)) is None:
        return None
    whose = "the baseline's" if series.baseline else "the"
    return pick, f"This game is from {whose} bar “{series.name if series.apart else written(x)}” of “{chart.title}”"
