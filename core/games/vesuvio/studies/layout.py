"""Where each square and path of any legal board goes in a picture.

The picture is a stack of layers: the trail's rows, which narrow, and between them shelves for the slopes' squares.
A path has a stop in every layer that it passes, either a square or a bend, and runs straight from one to the next.
The stops in a layer keep their distance, so a slope crosses a row in a gap of its own. Each layer then stands just
high enough above the last for every path to clear the squares that it does not join.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate, pairwise, product
from math import atan2, ceil, degrees, dist, sqrt
from typing import NamedTuple

from core.games.vesuvio.rules.notation import Slope
from core.games.vesuvio.rules.params import VesuvioParams

CELL, GAP, LANE = 58, 43, 26  # within a layer: from square to square, square to bend, and bend to bend
STEP, APART, CLEAR = 66, 54, 32  # from a square: to one that it joins, to any other, and to a passing path
LOWEST = 36  # from one layer to the next
LEANS = (0.01, -0.5, 0.5, -1, 1)  # in cells: a slope swings out as little as spares it a crossing
SKY, GROUND, FLANK = 104, 84, 62
Point = tuple[float, float]


class Bridge(NamedTuple):
    at: Point
    angle: float  # of the path that it carries, in degrees


class Path(NamedTuple):
    """The trail or a slope, with its bridges over the paths before it."""

    line: list[Point]
    bridges: list[Bridge]


@dataclass(frozen=True)
class Layout:
    width: float
    height: float
    at: list[Point]  # by square
    bends: dict[tuple[int, int], list[Point]]  # in each step, from one square to the next, either way
    paths: list[Path]  # the trail, then each slope
    outline: list[Point]  # the half-width of the mountain at each level, from the bottom up

    def way(self, squares: Sequence[int]) -> list[Point]:
        """The line along which one walks through these squares."""
        return _way(self.at, self.bends, squares)


@dataclass(eq=False)
class _Stop:
    layer: int
    x: float
    square: int | None = None  # a bend has none


def _way(at: list[Point], bends: dict[tuple[int, int], list[Point]], squares: Sequence[int]) -> list[Point]:
    return [at[squares[0]], *(point for step in pairwise(squares) for point in (*bends[step], at[step[1]]))]


def _rows(top: int) -> list[int]:
    """Squares in each row, from the bottom."""
    rows = max(2, ceil(sqrt(top * 1.3)))
    weights = list(accumulate(3 - 2 * row / (rows - 1) for row in range(rows)))
    ends = [0, *(round(top * weight / weights[-1]) for weight in weights)]
    return sorted((end - start for start, end in pairwise(ends) if end > start), reverse=True)


def _shelves_needed(low: int, high: int, squares: int) -> Counter[int]:
    """By the row that they stand above. A slope with both ends in one row is an arch."""
    if low == high:
        return Counter({low: squares // 2 + 1})
    return Counter(low + int((high - low) * (step + 0.5) / squares) for step in range(squares))


def _strand(start: _Stop, end: _Stop, layers: Sequence[int], squares: dict[int, int], lean: float = 0) -> list[_Stop]:
    """A stop in each of the layers between two ends. `squares` says, by their place, which stops are squares."""
    across = (end.x - start.x) / (len(layers) + 1)
    return [
        start,
        *(_Stop(layer, start.x + across * (n + 1) + lean, squares.get(n)) for n, layer in enumerate(layers)),
        end,
    ]


def _crossings(strand: list[_Stop], others: list[list[_Stop]]) -> int:
    """About how many steps of the others a strand would cross."""
    x, found = {stop.layer: stop.x for stop in strand}, 0
    for one, other in (step for each in others for step in pairwise(each)):
        if one.layer in x and other.layer in x:
            found += (one.x - x[one.layer]) * (other.x - x[other.layer]) < 0
    return found


def _strands(top: int, slopes: Sequence[Slope]) -> list[list[_Stop]]:
    """Each step of the trail, then each slope, from the bottom up."""
    rows = _rows(top)
    spots = [
        (row, (n - (length - 1) / 2) * CELL * (-1) ** row) for row, length in enumerate(rows) for n in range(length)
    ]
    needs = [_shelves_needed(spots[foot - 1][0], spots[head - 1][0], squares) for foot, head, squares in slopes]
    shelves = [max((need[row] for need in needs), default=0) for row in range(len(rows))]
    floors = [0, *accumulate(1 + count for count in shelves)]
    trail = [_Stop(floors[row], x, square) for square, (row, x) in enumerate(spots, 1)]
    strands = [_strand(one, other, range(one.layer + 1, other.layer), {}) for one, other in pairwise(trail)]
    first = top + 1
    for (foot, head, squares), need in zip(slopes, needs, strict=True):
        start, end = trail[foot - 1], trail[head - 1]
        if start.layer == end.layer:
            rise = list(range(start.layer + 1, start.layer + squares // 2 + 1))
            layers = [*rise, start.layer + len(rise) + 1, *reversed(rise)]
            places = [place for place in range(len(layers)) if squares % 2 or place != len(rise)]
        else:
            layers = list(range(start.layer + 1, end.layer))
            places = [
                floors[row] + int(shelves[row] * (n + 0.5) / count) - start.layer
                for row, count in need.items()
                for n in range(count)
            ]
        numbers = {place: first + n for n, place in enumerate(places)}
        tried = [_strand(start, end, layers, numbers, lean * CELL) for lean in LEANS]
        strands.append(min(tried, key=lambda strand: _crossings(strand, strands)))
        first += squares
    return strands


def _spread(layer: list[_Stop]) -> None:
    """Part the stops, in their order: halfway between pushing them all to the right and all to the left."""
    gaps = [(CELL, GAP, LANE)[(one.square is None) + (other.square is None)] for one, other in pairwise(layer)]
    offsets = [0, *accumulate(gaps)]
    slack = [stop.x - offset for stop, offset in zip(layer, offsets, strict=True)]
    rightward, leftward = accumulate(slack, max), reversed(list(accumulate(reversed(slack), min)))
    for stop, offset, right, left in zip(layer, offsets, rightward, leftward, strict=True):
        stop.x = offset + (right + left) / 2


def _arrange(strands: list[list[_Stop]]) -> list[list[_Stop]]:
    """The layers, each from left to right, with the strands pulled as straight as their gaps allow."""
    stops = sorted(dict.fromkeys(stop for strand in strands for stop in strand), key=lambda stop: stop.x)
    layers = [[stop for stop in stops if stop.layer == n] for n in range(1 + max(stop.layer for stop in stops))]
    for pull in range(4):
        for strand in strands if pull else ():
            for before, stop, after in zip(strand, strand[1:], strand[2:], strict=False):
                stop.x = (before.x + after.x) / 2
        for layer in layers:
            _spread(layer)
    return layers


def _rise(lower: list[_Stop], upper: list[_Stop], links: set[tuple[_Stop, _Stop]]) -> float:
    """How far one layer must stand above the last."""
    steps = [pair for pair in product(lower, upper) if pair in links or pair[::-1] in links]
    needs = [float(LOWEST)]
    for one, other in product(lower, upper):
        if one.square and other.square:
            crossed = any((a.x - one.x) * (b.x - other.x) < 0 for a, b in steps)
            distance = STEP + LANE * crossed if (one, other) in steps else APART
            needs.append(sqrt(max(0, distance**2 - (other.x - one.x) ** 2)))
    for one, other in steps:
        if one.square or other.square:
            needs.append(sqrt(max(0, GAP**2 - (other.x - one.x) ** 2)))
        for end, far, layer in ((one, other, lower), (other, one, upper)):
            passed = [abs(stop.x - end.x) for stop in layer if stop.square and (stop.x - end.x) * (far.x - end.x) > 0]
            needs += [CLEAR * abs(far.x - end.x) / sqrt(min(passed) ** 2 - CLEAR**2)] if passed else []
    return max(needs)


def _bridges(line: list[Point], beneath: list[list[Point]], squares: list[Point]) -> Iterator[Bridge]:
    """Where a line crosses others. One that crosses at a bend does so once, at the angle between its two parts."""
    for n, ((x, y), (end_x, end_y)) in enumerate(pairwise(line)):
        dx, dy = end_x - x, end_y - y
        for (ax, ay), (bx, by) in (segment for other in beneath for segment in pairwise(other)):
            if turn := dx * (by - ay) - dy * (bx - ax):
                along = ((ax - x) * (by - ay) - (ay - y) * (bx - ax)) / turn
                across, at = ((ax - x) * dy - (ay - y) * dx) / turn, (x + along * dx, y + along * dy)
                if 1e-6 < along < 1 + 1e-6 and 0 < across < 1 and all(dist(at, square) > 1 for square in squares):
                    toward = line[n + 2] if along > 1 - 1e-6 else (end_x, end_y)
                    yield Bridge(at, degrees(atan2(toward[1] - y, toward[0] - x)))


@lru_cache(maxsize=64)
def _layout(top: int, slopes: tuple[Slope, ...]) -> Layout:
    strands = _strands(top, slopes)
    layers, links = _arrange(strands), {link for strand in strands for link in pairwise(strand)}
    lifts = [0.0, *accumulate(_rise(lower, upper, links) for lower, upper in pairwise(layers))]
    left, right = min(layer[0].x for layer in layers), max(layer[-1].x for layer in layers)
    middle, ground = (left + right) / 2, lifts[-1] + SKY
    width = max(right - left, 3 * CELL) + 2 * FLANK

    def point(stop: _Stop) -> Point:
        return round(width / 2 + stop.x - middle, 1), round(ground - lifts[stop.layer], 1)

    squares = {stop.square: point(stop) for layer in layers for stop in layer if stop.square}
    at = [(squares[1][0] + 52, ground + 58), *(squares[square] for square in sorted(squares))]
    bends: dict[tuple[int, int], list[Point]] = {(0, 1): [], (1, 0): []}
    for strand in strands:
        ends = [(place, stop.square) for place, stop in enumerate(strand) if stop.square]
        for (start, one), (end, other) in pairwise(ends):
            bends[one, other] = [point(stop) for stop in strand[start + 1 : end]]
            bends[other, one] = bends[one, other][::-1]
    routes = [range(top + 1), *([stop.square for stop in strand if stop.square] for strand in strands[top - 1 :])]
    lines = [_way(at, bends, route) for route in routes]
    paths = [Path(line, list(_bridges(line, lines[:n], at))) for n, line in enumerate(lines)]
    reaches = (max(middle - layer[0].x, layer[-1].x - middle) + 44 for layer in layers)
    outline = [(reach, ground - lift) for reach, lift in zip(reaches, lifts, strict=True)]
    return Layout(round(width), round(ground + GROUND), at, bends, paths, outline)


def layout(params: VesuvioParams) -> Layout:
    return _layout(params.top, params.slope_list)
