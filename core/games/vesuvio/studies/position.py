"""A position of Vesuvio, drawn: the parts that the table and the printed picture share, and that picture."""

from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any

from core.analysis.looks import Looks
from core.formats.seats import SEAT_COLOURS, badge
from core.games.vesuvio.rules.board import mountain, stone_kinds
from core.games.vesuvio.rules.notation import TIERS
from core.games.vesuvio.rules.params import VesuvioParams
from core.games.vesuvio.rules.state import BASE_CAMP, Status
from core.games.vesuvio.studies.drawing import (
    LAVA,
    at_square,
    base_camp,
    picture,
    scenery,
    square_label,
    text,
    tier_shape,
    tile_face,
    tile_name,
)
from core.games.vesuvio.studies.layout import layout
from core.games.vesuvio.view import Seen, VesuvioView
from core.markup import Markup, tag

_WAVES = tag(
    "path", d="M-12-5q3-5 6 0t6 0 6 0 6 0M-12 5q3-5 6 0t6 0 6 0 6 0", fill="none", stroke="#ffd83d", stroke_width=2.5
)


@lru_cache(maxsize=1024)
def ground(params: VesuvioParams, square: int, tile: int, burning: bool) -> tuple[Markup, str]:
    """A square's picture, and its description."""
    place = mountain(params)[square]
    if square == BASE_CAMP:
        return base_camp(), "Base camp"
    if burning:
        drawn = tier_shape(place.tier, fill=LAVA, stroke="#7a1f00") + _WAVES
    else:
        drawn = tier_shape(place.tier) + tile_face(tile)
    what = f"{place.name.capitalize()}, {TIERS[place.tier]}, {'lava' if burning else tile_name(tile)}"
    return drawn + square_label(params, square), what


def pawn(params: VesuvioParams, view: VesuvioView, seat: int) -> Markup:
    me = view.geologists[seat]
    company = [other for other, each in enumerate(view.geologists) if each.square == me.square]
    x, y = layout(params).at[me.square]
    shift = company.index(seat) - (len(company) - 1) / 2
    x, y = (
        (x + 130 + 24 * shift, y + 4)
        if me.square == BASE_CAMP
        else (x - 14 + 15 * (shift + (len(company) > 1)), y - 14)
    )
    dead = me.status == Status.DEAD
    body = tag(
        "path",
        d="M-10 10Q-10-2-4-5A7 7 0 1 1 4-5Q10-2 10 10z",
        fill="#444" if dead else SEAT_COLOURS[seat],
        stroke="#ffd83d" if seat == view.actor else "#fff",
        stroke_width=2.5 if seat == view.actor else 1.5,
    )
    return tag(
        "g",
        body,
        text("✕" if dead else seat + 1, 0, 7.5, 12, "#fff"),
        class_="pawn",
        id=f"pawn-{seat}",
        style=f"transform:translate({x:.0f}px,{y:.0f}px)",
        aria_hidden="true",
    )


def icon(*shapes: Any, **more: Any) -> Markup:
    return tag("svg", shapes, viewBox="-23 -23 46 46", **more)


def stone(params: VesuvioParams, seen: Seen) -> Markup:
    tier, shown = seen
    kind = None if shown is None else stone_kinds(params)[shown]
    label = f"{kind.name} ({kind.worth})" if kind else f"A hidden {TIERS[tier]} stone"
    return icon(
        tag("title", label),
        tier_shape(tier),
        text(kind.worth if kind else "?", 0, 9, 26),
        class_="stone",
        role="img",
        aria_label=label,
    )


def _picture(params: VesuvioParams, view: VesuvioView, names: Sequence[str]) -> list[Markup]:
    squares = [
        at_square(params, square, ground(params, square, tile, mountain(params)[square].depth <= view.lava)[0])
        for square, tile in enumerate(view.tiles)
    ]
    pawns = [pawn(params, view, seat) for seat in range(len(names))]
    board = picture(params, "The mountain", scenery(params, view.erupted), squares, pawns)
    total = tag("div", "Total", tag("b", view.total), view.erupted and "Erupting!", class_="total")
    hauls = [
        tag("div", badge(seat, names[seat]), tag("div", [stone(params, seen) for seen in each.stones]))
        for seat, each in enumerate(view.geologists)
    ]
    return [tag("div", board, total, class_="peak"), tag("div", hauls, class_="hauls")]


def _appeal(view: VesuvioView) -> float:
    """Lava on the mountain, and everybody still running from it."""
    running = {each.square for each in view.geologists if each.status == Status.IN_PLAY and each.square != BASE_CAMP}
    return view.erupted + 4 * (2 <= view.lava <= 9) + 5 * len(running) / len(view.geologists)


LOOKS = Looks(_picture, _appeal, Path(__file__).with_suffix(".css"), "#8a2c12")
