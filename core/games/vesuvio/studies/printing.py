"""Vesuvio's player aid, score sheet, board, tiles, stones and equipment cards."""

from collections import Counter
from collections.abc import Iterable
from typing import Any

from core.engine.clauses.english import capital
from core.formats.paper import page, table
from core.games.vesuvio.rules.board import mountain, stone_kinds
from core.games.vesuvio.rules.notation import TIERS
from core.games.vesuvio.rules.params import VesuvioParams
from core.games.vesuvio.studies.drawing import LAVA, board_picture, loose_tile, text, tier_shape
from core.games.vesuvio.studies.layout import layout
from core.games.vesuvio.text.gear import gear_text
from core.games.vesuvio.text.rulebook import slide_in_words
from core.markup import Markup, tag
from core.words import counted


def _icon(*shapes: Any) -> Markup:
    return tag("svg", shapes, viewBox="-23 -23 46 46")


def _pieces(kind: str, faces: Iterable[Any], style: str | None = None) -> Markup:
    return tag("div", [tag("div", face, class_=kind, style=style) for face in faces], class_="pieces")


def _aid(p: VesuvioParams) -> Markup:
    actions = [
        ("Climb", p.trail_cost, "One square along the trail, up or down."),
        ("Climb a slope", p.slope_cost, "Onto a slope square."),
        (f"Step {'off' if p.rift_charged == 'leaving' else 'onto'} a rift", p.rift_cost, "In place of the usual cost."),
        *(
            (f"Dig on a {tile}", mine.cost, f"Draw {counted(mine.stones, 'stone')} from this tier.")
            for tile, mine in p.yields.items()
        ),
        *[("Cheer", f"{p.cheer_cost} a point", f"They hand over a stone, and at once spend {p.cheer_gift} AP a point.")]
        * p.cheer,
        *[("Hinder", p.hinder_cost, f"Just after landing on them. They owe {p.hinder_debt} AP.")] * p.hinder,
        ("Slide", p.slide_cost, f"After the eruption: {slide_in_words(p)}."),
    ]
    by_depth: dict[int, list[str]] = {}
    for place in sorted(mountain(p)[1:], key=lambda place: place.depth):
        by_depth.setdefault(place.depth, []).append(place.name.split()[-1])
    order = [[tag("b", f"{depth}:\u00a0"), f"{', '.join(names)}\u2003"] for depth, names in by_depth.items()]
    return page(
        "Vesuvio: player aid",
        tag("p", f"You have {p.action_points} action points (AP) a turn. A climb or dig may be finished next turn."),
        table(("Action", "AP", "What happens"), actions),
        tag("h3", "The eruption"),
        tag(
            "p",
            f"Add {'the value of each' if p.eruption_counts == 'value' else '1 for each'} stone kept to the "
            "total. Over "
            f"{p.eruption_threshold}, it erupts. Before each later {p.lava_timing}, the lava takes the total minus "
            f"{p.eruption_threshold} more steps{f', at most {p.lava_speed_cap}' * bool(p.lava_speed_cap)}. "
            "Get back to base camp: the richest survivor wins.",
        ),
        tag("h3", "The squares that each step of lava takes"),
        tag("p", tag("small", order)),
        kind="aid",
    )


def _score_sheet(p: VesuvioParams) -> Markup:
    rows = [(label, *[""] * p.players) for label in ("Name", "AP owed", "Escaped?", "Stones", "Points")]
    return page(
        "Vesuvio: score sheet",
        table(("", *(f"Seat {seat + 1}" for seat in range(p.players))), rows),
        table(
            ("Round", "Running total", "Lava's advance", "Lava's steps so far"), [(n, "", "", "") for n in range(1, 15)]
        ),
        kind="blank",
    )


def pages(p: VesuvioParams) -> list[Markup]:
    side = 42 * min(180 / layout(p).width, 228 / layout(p).height)  # in mm, to match the printed board's squares
    fitted = f"width:{side:.1f}mm;height:{side:.1f}mm"
    loose = Counter(p.tile_counts) - Counter(p.fixed.values())  # the fixed ones are printed on the board
    tiles = [_icon(loose_tile(tile)) for tile in loose.elements()]
    lava = _icon(tag("circle", r=21, fill=LAVA), text("lava", 0, 4, 13, "#fff"))
    pawns = [
        _icon(tag("circle", r=19, fill="#fff", stroke="#222", stroke_width=3), text(n + 1, 0, 8, 22))
        for n in range(p.players)
    ]
    stones = [
        [
            _icon(tier_shape(kind.tier), text(kind.worth, 0, 7, 20)),
            tag("b", kind.name),
            tag("small", TIERS[kind.tier]),
        ]
        for kind in stone_kinds(p).values()
    ]
    gear = [
        [tag("h3", capital(card.name)), gear_text(p, place)]
        for place, card in enumerate(p.cards)
        for _ in range(card.copies)
    ]
    return [
        _aid(p),
        _score_sheet(p),
        page(
            "Vesuvio: the board",
            board_picture(p, pale=True),
            tag("small", "Paths join only at squares. A bridge carries one over another."),
        ),
        page(
            "Tiles, lava and pawns",
            tag("p", "Cut these out. Glue lava to the back of each tile, or lay it on top when the lava comes."),
            _pieces("tile", [*tiles, *[lava] * p.squares, *pawns], fitted),
        ),
        page("Stones", tag("p", "Mark each card's back with its tier."), _pieces("stone", stones)),
        *[page("Equipment", _pieces("gear", gear))] * bool(p.deck_size),
    ]
