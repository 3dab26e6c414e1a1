"""Where each square of any legal board goes in a picture: the trail in rows that narrow, the slopes between them."""

from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate, count, pairwise
from math import ceil, sqrt

from core.games.vesuvio.rules.params import VesuvioParams

CELL, ROW, SLOPE_ROW = 58, 54, 40
SKY, GROUND, FLANK = 104, 84, 30
Point = tuple[float, float]


@dataclass(frozen=True)
class Layout:
    width: float
    height: float
    at: list[Point]  # by square
    slopes: list[list[int]]  # each slope's squares, from its foot to its head
    outline: list[Point]  # the half-width of the mountain at each level, from the bottom up


def _rows(top: int) -> list[int]:
    """Squares in each row, from the bottom."""
    rows = max(2, ceil(sqrt(top * 1.3)))
    weights = list(accumulate(3 - 2 * row / (rows - 1) for row in range(rows)))
    ends = [0, *(round(top * weight / weights[-1]) for weight in weights)]
    return sorted((end - start for start, end in pairwise(ends) if end > start), reverse=True)


@lru_cache(maxsize=64)
def layout(params: VesuvioParams) -> Layout:
    rows = _rows(params.top)
    places: list[tuple[float, int, int]] = [(0, -1, 0)]  # across from the middle, row, and shelf above that row
    for row, length in enumerate(rows):
        places += [((n - (length - 1) / 2) * (-1) ** row, row, 0) for n in range(length)]

    slopes, taken = [], set()
    for foot, head, squares in params.slope_list:
        slopes.append([foot, *range(len(places), len(places) + squares), head])
        (start, low, _), (end, high, _) = places[foot], places[head]
        for step in range(1, squares + 1):
            part = step / (squares + 1)
            row = min(low + int((high - low) * (step - 0.5) / squares), len(rows) - 1)
            spots = sorted(
                (n - rows[row] / 2 for n in range(rows[row] + 1)), key=lambda x: abs(x - start - (end - start) * part)
            )
            place = next((x, row, shelf) for shelf in count(1) for x in spots[:3] if (x, row, shelf) not in taken)
            taken.add(place)
            places.append(place)

    shelves = [max((shelf for _, at, shelf in taken if at == row), default=0) for row in range(len(rows))]
    floors = [0, *accumulate(ROW + SLOPE_ROW * shelf for shelf in shelves)]
    width, height = (rows[0] + 1) * CELL + FLANK, floors[-1] - ROW + SKY + GROUND
    ground = height - GROUND

    def point(across: float, row: int, shelf: int) -> Point:
        lift = (ROW - SLOPE_ROW) / 2 + SLOPE_ROW * shelf if shelf else 0
        return width / 2 + across * CELL, ground - floors[row] - lift

    at = [(point(*places[1])[0] + 52, ground + 58), *(point(*place) for place in places[1:])]
    outline: list[Point] = [((length / 2 + 0.5) * CELL + 8, ground - floors[row]) for row, length in enumerate(rows)]
    return Layout(width, height, at, slopes, outline)
