"""A figure over two settings, as a grid of cells that darken with it."""

from core.analysis.charts import HeatMap
from core.analysis.drawing.axes import LETTERS_ACROSS, Names
from core.analysis.drawing.picks import pick_code
from core.analysis.estimates import Estimate, interval, number
from core.direction import isolated
from core.markup import Markup, tag
from core.words import counted


def _cell(heat: HeatMap, place: int, low: float, high: float, code: int) -> Markup:
    cell = heat.cells[place]
    if not isinstance(cell, Estimate) or cell.value is None:
        said = "Impossible" if isinstance(cell, str) else "No figure" if cell else "Not played yet"
        return tag("div", isinstance(cell, str) and "×", title=said, data_pick=code)
    column, row = divmod(place, len(heat.ys))
    figure, depth = number(cell.value, heat.unit), (cell.value - low) / (high - low or 1)
    where = f"{heat.x_label} {heat.xs[column]}, {heat.y_label} {heat.ys[row]}"
    return tag(
        "div",
        tag("span", figure),
        title=isolated(f"{where}: {figure}\n95% interval: {interval(cell, heat.unit)}\n{counted(cell.games, 'game')}"),
        data_pick=code,
        class_="shaded deep" if depth > 0.55 else "shaded",
        style=f"--depth:{depth:.0%}",
    )


def heat_map(heat: HeatMap, shown_as: int) -> Markup:
    values = [cell.value for cell in heat.cells if isinstance(cell, Estimate) and cell.value is not None]
    low, high, rows = min(values, default=0), max(values, default=0), len(heat.ys)
    places = [column * rows + row for row in reversed(range(rows)) for column in range(len(heat.xs))]
    cells = [_cell(heat, place, low, high, pick_code(shown_as, 0, place)) for place in places]
    every = 1 + len(heat.xs) * max(map(len, heat.xs)) // LETTERS_ACROSS if len(heat.xs) > 6 else 1
    ramp = number(low, heat.unit), tag("i", class_="ramp"), number(high, heat.unit)
    letters = max(len(number(value, heat.unit)) for value in (low, high))
    return tag(
        "div",
        tag("div", bool(values) and tag("span", ramp), class_="legend"),
        Names(heat.ys[::-1]).edge("left"),
        Names(["" if place % every else name for place, name in enumerate(heat.xs)]).edge("below"),
        tag("div", heat.y_label, class_="axis-title left"),
        tag("div", heat.x_label, class_="axis-title below"),
        tag("div", cells, class_="marks cells", style=f"--columns:{len(heat.xs)};--letters:{letters}ch"),
        class_="chart heat",
        role="img",
        aria_label=isolated(heat.title),
    )
