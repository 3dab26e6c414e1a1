"""Vesuvio's board, tiles, stones and equipment cards, to print."""

from collections import Counter
from typing import cast

from core.engine.clauses.english import capital
from core.engine.contract.design import Design
from core.formats.kit import page, pieces
from core.games.vesuvio.rules.board import stone_kinds
from core.games.vesuvio.rules.house.words import Do
from core.games.vesuvio.rules.notation import DIRT, MINES, RIFT, TIERS
from core.games.vesuvio.rules.params import VesuvioParams
from core.games.vesuvio.studies.aid import player_aid, score_sheet
from core.games.vesuvio.studies.drawing import LAVA, board_picture, loose_tile, text, tier_shape
from core.games.vesuvio.studies.layout import layout
from core.games.vesuvio.studies.position import icon
from core.games.vesuvio.text.gear import gear_text
from core.markup import Markup, tag

SPARES = 8  # of each tile that a rule can lay during a game


def _tiles(p: VesuvioParams) -> Markup:
    side = 42 * min(180 / layout(p).width, 228 / layout(p).height)  # in mm, to match the printed board's squares
    fitted = f"width:{side:.1f}mm;height:{side:.1f}mm"
    loose = Counter(p.tile_counts) - Counter(p.fixed.values())  # the fixed ones are printed on the board
    laid_by = {DIRT: [Do.MAKE_DIRT], RIFT: [Do.MAKE_RIFT, Do.QUAKE], 1: [Do.MAKE_MINE]}
    spare = Counter({tile: SPARES for tile, effects in laid_by.items() if p.using(*effects)})
    if p.mine_uses and (mines := sum(p.tile_counts[mine] for mine in MINES)):  # each may run out
        spare[DIRT] = mines
    tiles, spares = ([icon(loose_tile(tile)) for tile in counts.elements()] for counts in (loose, spare))
    lava = icon(tag("circle", r=21, fill=LAVA), text("lava", 0, 4, 13, "#fff"))
    pawns = [
        icon(tag("circle", r=19, fill="#fff", stroke="#222", stroke_width=3), text(n + 1, 0, 8, 22))
        for n in range(p.players)
    ]
    return page(
        "Tiles, lava and pawns",
        tag("p", "Cut these out. Glue lava to the back of each tile, or lay it on top when the lava comes."),
        pieces("tile", [*tiles, *[lava] * p.squares, *pawns], fitted),
        bool(spares)
        and [tag("h3", "Spare tiles, for squares that change during a game"), pieces("tile", spares, fitted)],
    )


def pages(design: Design) -> list[Markup]:
    p = cast(VesuvioParams, design.params)
    stones = [
        [icon(tier_shape(kind.tier), text(kind.worth, 0, 7, 20)), tag("b", kind.name), tag("small", TIERS[kind.tier])]
        for kind in stone_kinds(p).values()
    ]
    gear = [
        [tag("h3", capital(card.name)), gear_text(p, place)]
        for place, card in enumerate(p.cards)
        for _ in range(card.copies)
    ]
    crossings = "Paths join only at squares. A bridge carries one over another." if p.slope_list else ""
    printed = [
        player_aid(p),
        score_sheet(design, p),
        page("The board", board_picture(p, pale=True), tag("small", crossings)),
        _tiles(p),
    ]
    if stones:
        printed.append(page("Stones", tag("p", "Mark each card's back with its tier."), pieces("stone", stones)))
    if p.deck_size:
        printed.append(page("Equipment", pieces("gear", gear)))
    return printed
