"""The mountain in SVG, for the table, the charts and the printed board. A tier shows in shape as well as colour."""

from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache
from math import cos, pi, sin
from typing import Any

from core.analysis.estimates import Estimate, in_full
from core.engine.contract.metrics import SHARE
from core.games.vesuvio.rules.board import mountain
from core.games.vesuvio.rules.notation import DIRT, RIFT, TIERS
from core.games.vesuvio.rules.params import VesuvioParams
from core.games.vesuvio.rules.state import BASE_CAMP
from core.games.vesuvio.studies.layout import SKY, Path, Point, layout
from core.markup import Markup, join, tag

TIER_COLOURS = ("#7fd1ae", "#f6c060", "#f29a86")
TIER_EDGES = ("#00694d", "#8a5a00", "#9c2f12")
INK, LAVA, SLOPE, RADIUS = "#26211d", "#e8400c", "#8fd0f5", 20


def points(corners: Iterable[Point]) -> str:
    return " ".join(f"{x:.1f},{y:.1f}" for x, y in corners)


def text(words: object, x: float = 0, y: float = 0, size: float = 12, fill: str = INK, **more: Any) -> Markup:
    return tag("text", str(words), x=x, y=y, font_size=size, fill=fill, text_anchor="middle", font_weight=700, **more)


def tier_shape(tier: int, radius: float = RADIUS, **look: Any) -> Markup:
    """Green is round, orange square and red six-sided."""
    look = {"fill": TIER_COLOURS[tier], "stroke": TIER_EDGES[tier], "stroke_width": 2} | look
    if tier == 0:
        return tag("circle", r=radius, **look)
    if tier == 1:
        side = radius * 0.93
        return tag("rect", x=-side, y=-side, width=2 * side, height=2 * side, rx=radius / 4, **look)
    corners = ((1.1 * radius * cos(n * pi / 3), 1.1 * radius * sin(n * pi / 3)) for n in range(6))
    return tag("polygon", points=points(corners), **look)


def tile_face(tile: int) -> Markup:
    if tile == DIRT:
        return Markup()
    if tile == RIFT:
        crack = "M-14,-5 -6,0 -2,-9 4,1 13,-3 7,7 0,3 -4,11 -8,4z"
        return tag("path", d=crack, fill=INK, stroke=INK, stroke_linejoin="round")
    return tag("path", d="M-12,11 V-1 a12,12 0 0 1 24,0 V11z", fill=INK) + text(tile, 0, 7, 17, "#fff")


def tile_name(tile: int) -> str:
    return "dirt" if tile == DIRT else "a rift" if tile == RIFT else f"a {tile} AP mine"


def at_square(params: VesuvioParams, square: int, *children: Any, **attributes: Any) -> Markup:
    x, y = layout(params).at[square]
    return tag("g", children, transform=f"translate({x:.1f},{y:.1f})", **attributes)


def square_label(params: VesuvioParams, square: int) -> Markup:
    name = mountain(params)[square].name.split()[-1]
    plate = tag("rect", x=-10, y=15, width=20, height=13, rx=6, fill="#fffaf0", stroke=INK, stroke_width=0.5)
    return plate + text(name, 0, 25, 10.5)


def base_camp() -> Markup:
    return join(
        [
            tag("rect", x=-76, y=-19, width=152, height=38, rx=12, fill="#fffaf0", stroke=INK, stroke_width=1.5),
            tag("path", d="M-68,11 -54,-12 -40,11z", fill="#2680c2", stroke=INK),
            tag("path", d="M-58,11 -54,1 -50,11z", fill=INK),
            text("Base camp", 16, 5, 15),
        ]
    )


def _line(path: Path, colour: str, width: float, **more: Any) -> Markup:
    return tag(
        "polyline",
        points=points(path.line),
        fill="none",
        stroke=colour,
        stroke_width=width,
        stroke_linejoin="round",
        **more,
    )


def bridge() -> Markup:
    """A deck between two splayed rails, as on a map. The path that it carries runs from left to right."""
    deck = tag("rect", x=-10, y=-7, width=20, height=14, fill="#b5803f")
    rails = "M-14-11-10-7H10L14-11M-14 11-10 7H10L14 11"
    return deck + tag("path", d=rails, fill="none", stroke=INK, stroke_width=2.2, stroke_linecap="round")


def _slope(path: Path) -> Markup:
    bridges = [
        tag("g", bridge(), transform=f"translate({x:.1f},{y:.1f}) rotate({angle:.0f})")
        for (x, y), angle in path.bridges
    ]
    return join([bridges, _line(path, INK, 8), _line(path, SLOPE, 5, stroke_dasharray="5 2")])


@lru_cache(maxsize=64)
def scenery(params: VesuvioParams, erupted: bool = False, pale: bool = False) -> Markup:
    """The mountain, its trail and its slopes, with no squares yet. `pale` saves ink."""
    plan = layout(params)
    middle, rim, foot = plan.width / 2, SKY - 50, plan.height - 44
    lip = min(plan.outline[-1][0] * 0.6, 62)
    base, side = middle, [(lip, float(rim))]
    for n, (half, y) in enumerate(reversed(plan.outline)):
        cone = lip + (base - lip) * (y - rim) / (foot - rim)
        side.append((max(half, cone, side[-1][0] + (y - side[-1][1]) / 8) + 4 * (n % 2), y))
    side = [(max(base, side[-1][0]), foot), *reversed(side)]
    left, right = [(middle - half, y) for half, y in side], [(middle + half, y) for half, y in side]
    rock, shade, grass = ("#efe9e1", "#e4dcd1", "#e3eedd") if pale else ("#85756a", "#75665c", "#5f8a55")
    cloud = "#f08a24" if erupted else "#b9b4b0"
    puffs = [(0, -14, 13), (14, -25, 16), (-13, -30, 13), (36, -36, 12)]
    return join(
        [
            [tag("circle", cx=middle + x, cy=rim + y, r=r, fill=cloud, opacity=0.75) for x, y, r in puffs],
            tag("polygon", points=points([*left, *reversed(right)]), fill=rock),
            tag("polygon", points=points([(middle + lip / 3, rim), (middle + base / 3, foot), *right]), fill=shade),
            tag(
                "ellipse",
                cx=middle,
                cy=rim,
                rx=lip,
                ry=9,
                fill=LAVA if erupted else "#4a2c22",
                stroke=shade,
                stroke_width=3,
            ),
            tag("rect", x=-plan.width, y=foot - 6, width=3 * plan.width, height=50, fill=grass),
            _line(plan.paths[0], "#c9b48f" if pale else "#f0e0bd", 9),
            [_slope(path) for path in plan.paths[1:]],
        ]
    )


def picture(params: VesuvioParams, label: str, *children: Any, role: str = "img") -> Markup:
    plan = layout(params)
    return tag(
        "svg", children, viewBox=f"0 0 {plan.width:g} {plan.height:g}", role=role, aria_label=label, class_="mountain"
    )


def loose_tile(tile: int) -> Markup:
    """A tile's face where a blank would mean no tile, so that dirt must say what it is."""
    return tile_face(tile) or text("dirt", 0, 4)


def board_picture(params: VesuvioParams, pale: bool = False, wrap: Callable[[int, Any], Any] | None = None) -> Markup:
    """The board with its fixed tiles. `wrap` makes a control of each square's drawing."""
    squares, fixed = [], params.fixed
    for n, place in list(enumerate(mountain(params)))[1:]:
        drawn = [tier_shape(place.tier), n in fixed and loose_tile(fixed[n]), square_label(params, n)]
        squares.append(at_square(params, n, wrap(n, drawn) if wrap else drawn))
    tiers = ", ".join(f"{length} {tier}" for length, tier in zip(params.tiers, TIERS, strict=True))
    ground = [scenery(params, pale=pale), at_square(params, BASE_CAMP, base_camp())]
    return picture(params, f"The mountain: {tiers} trail squares", ground, squares, role="group" if wrap else "img")


def heat_picture(params: VesuvioParams, title: str, shares: Mapping[int, Estimate]) -> Markup:
    """The board with a percentage on each square, darker where it is higher."""
    most, squares = max(share.value or 0 for share in shares.values()) or 1, []
    for square, share in shares.items():
        place, value = mountain(params)[square], share.value or 0
        fill = "#" + "".join(f"{round(255 + (dark - 255) * value / most):02x}" for dark in (16, 62, 128))
        figure = text(
            "<1" if 0 < value < 0.005 else f"{value * 100:.0f}", 0, 5, 15, "#fff" if value > 0.55 * most else INK
        )
        tip = tag("title", f"{place.name.capitalize()}: {in_full(share, SHARE)}")
        squares.append(
            at_square(params, square, tip, tier_shape(place.tier, fill=fill), figure, square_label(params, square))
        )
    return picture(params, title, scenery(params), at_square(params, BASE_CAMP, base_camp()), squares)
