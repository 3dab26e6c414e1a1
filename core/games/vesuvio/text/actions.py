"""What a geologist can spend AP on, told to the players."""

from collections.abc import Iterator

from core.engine.clauses.amending import Amender, paragraph
from core.engine.contract.booklet import Paragraph
from core.games.vesuvio.rules.house.words import Do, Num, When
from core.games.vesuvio.rules.params import VesuvioParams
from core.games.vesuvio.rules.special import SPECIAL_COST
from core.words import counted, listed


def has_rifts(p: VesuvioParams) -> bool:
    return bool(p.rifts or p.using(Do.MAKE_RIFT, Do.QUAKE))


def _climbing(p: VesuvioParams, a: Amender, chapter: str) -> Paragraph:
    def cost(step: str, kind: Num, usual: int) -> str:
        own = a.number(kind, usual)
        # A rule on any step comes after those on one kind, so it can be worked in only if they all were.
        ap = own if a.has_exceptions(Num.TRAIL_COST, Num.SLOPE_COST, Num.RIFT_COST) else a.number(Num.STEP_COST, own)
        return a.says(f"{step} costs {ap} AP.", kind, Num.STEP_COST)

    rift = f"A step {'off' if p.rift_charged == 'leaving' else 'onto'} a rift, wherever it is,"
    # fmt: off
    return paragraph(
        "climb", chapter, "Climb",
        "Move your pawn one square up or down. Pawns may share a square.",
        cost("A step onto the trail or into base camp", Num.TRAIL_COST, p.trail_cost),
        p.slope_list and cost("A step onto a slope", Num.SLOPE_COST, p.slope_cost),
        has_rifts(p) and cost(rift, Num.RIFT_COST, p.rift_cost),
        a.at(When.STEPS, When.MEETS, When.REACHES_TIER, When.REACHES_TOP))
    # fmt: on


def _by_mine(values: dict[int, str]) -> str:
    """Such as "1 stone at a mine marked 1 or 2, and 2 stones at a 4"."""
    alike = {value: [tile for tile, each in values.items() if each == value] for value in values.values()}
    if len(alike) == 1:
        return next(iter(alike))
    return ", and ".join(
        f"{value} at a {'' if place else 'mine marked '}{listed(tiles, 'or')}"
        for place, (value, tiles) in enumerate(alike.items())
    )


def _digging(p: VesuvioParams, a: Amender, chapter: str) -> Paragraph:
    mines = {
        tile: mine for tile, mine in p.yields.items() if p.tile_counts[tile] or (tile == 1 and a.has(Do.MAKE_MINE))
    }
    if not mines:
        return paragraph("dig", chapter, "Dig", "This mountain has no mines.", a.at(When.KEEPS))
    costs = {tile: f"{a.number(Num.DIG_COST, mine.cost)} AP" for tile, mine in mines.items()}
    as_marked = all(cost == f"{tile} AP" for tile, cost in costs.items())
    hauls = {tile: counted(a.number(Num.DIG_STONES, mine.stones), "stone") for tile, mine in mines.items()}
    spares = {tile: f"{n} more" for tile, mine in mines.items() if (n := a.number(Num.DIG_CHOICE, mine.choice))}
    only = f"At a mine marked {listed(spares, 'or')}, draw" if len(spares) < len(mines) else "Draw"
    # fmt: off
    return paragraph(
        "dig", chapter, "Dig",
        "On a mine, you may dig for stones from the stack of that tier's colour, while it lasts.",
        a.says(f"A dig costs {'the AP shown on the mine' if as_marked else _by_mine(costs)}.", Num.DIG_COST),
        a.says(f"Draw {_by_mine(hauls)}.", Num.DIG_STONES),
        a.says(f"{only} {_by_mine(spares)}, and then discard as many." if spares else "", Num.DIG_CHOICE),
        "Keep your stones secret, but let everybody see their backs.",
        f"A mine turns to dirt after {counted(p.mine_uses, 'dig')}." if p.mine_uses
        else a.says("A mine never runs out.", unless=(Do.MAKE_DIRT, Do.MAKE_RIFT, Do.QUAKE)),
        a.at(Num.PICK_STONES, Num.PICK_COST, When.DIGS, When.KEEPS))
    # fmt: on


def _for_the_stone(rate: int) -> str:
    return {0: "no AP", 1: "as many AP as the stone is worth"}.get(rate, f"{rate} AP for each point of the stone")


def _meddling(p: VesuvioParams, a: Amender, chapter: str) -> Iterator[Paragraph]:
    whom = "any player" if p.cheer_range == "any" else "a player on your square"
    # fmt: off
    if p.cheer and p.players > 1:
        yield paragraph(
            "cheer", chapter, "Cheer",
            f"Once a turn, if you have at least 1 AP, cheer {whom} who holds a stone.",
            "They must hand you one, of their choice.",
            a.says(f"You lose {_for_the_stone(p.cheer_cost)}.", Num.CHEER_COST),
            "You owe what you cannot pay.",
            a.says(f"They gain {_for_the_stone(p.cheer_gift)}.", Num.CHEER_GIFT),
            a.at(Num.CHEER_BONUS),
            "They spend these AP at once, on an unfinished action first, and never on a debt or a Cheer.",
            "Nobody cheers from base camp or into it.",
            a.at(When.CHEERS, When.IS_CHEERED))
    if p.hinder and p.players > 1:
        debt = a.number(Num.HINDER_DEBT, p.hinder_debt)
        debt = debt if a.has_exceptions(Num.HINDER_DEBT) else a.number(Num.HINDER_SUFFERED, debt)
        yield paragraph(
            "hinder", chapter, "Hinder",
            "Straight after moving onto another player's square, outside base camp, you may hinder one player there.",
            a.says(f"It costs you {a.number(Num.HINDER_COST, p.hinder_cost)} AP.", Num.HINDER_COST),
            a.says(f"They then owe {debt} AP.", Num.HINDER_DEBT, Num.HINDER_SUFFERED),
            a.at(When.HINDERS, When.IS_HINDERED, Num.SIEVE_STONES, Num.SIEVE_COST, When.SIEVES))
    # fmt: on


def actions(p: VesuvioParams, a: Amender, chapter: str) -> Iterator[Paragraph]:
    yield _climbing(p, a, chapter)
    yield _digging(p, a, chapter)
    yield from _meddling(p, a, chapter)
    if a.has(When.SPECIAL_ACTION):
        shared = a.at(When.SPECIAL_ACTION)
        # fmt: off
        yield paragraph(
            "special", chapter, "Special actions",
            a.says(f"A special action costs {a.number(Num.SPECIAL_COST, SPECIAL_COST)} AP.", Num.SPECIAL_COST),
            any(entry.held for entry in p.using(When.SPECIAL_ACTION)) and "You may take each card's once a turn.",
            shared and f"Anybody may take this one, once a turn. {shared}")
        # fmt: on


def sliding(p: VesuvioParams, a: Amender, chapter: str) -> Iterator[Paragraph]:
    if not p.slope_list:
        return
    reach, drops = a.number(Num.SLIDE_REACH, p.slide_reach), a.number(Num.SLIDE_DROPS, p.slide_drops)
    squares = {0: "no squares", 1: "one square", 2: "one or two squares"}.get(reach, f"up to {reach} squares")
    stones = {0: "no stones", 1: "one of your stones, at random"}.get(drops, f"{drops} of your stones, at random")
    # fmt: off
    yield paragraph(
        "slide", chapter, "Slide",
        "After the eruption, you may slide down a slope.",
        a.says(f"A slide costs {a.number(Num.SLIDE_COST, p.slide_cost)} AP.", Num.SLIDE_COST),
        a.says(f"It takes you down {squares} of the slope.", Num.SLIDE_REACH),
        a.says(f"You drop {stones}.", Num.SLIDE_DROPS, unless=[Num.STONES_SAVED]),
        has_rifts(p) and f"You cannot slide from{', onto' if p.rift_charged == 'entering' else ''} or over a rift.",
        "You may still climb down instead, and drop nothing." if p.stones_drop_on == "slides"
        else "You may still climb down, but each step down onto a slope now drops as much as a slide.",
        a.at(Num.STONES_SAVED, When.SLIDES, When.DROPS))
    # fmt: on
