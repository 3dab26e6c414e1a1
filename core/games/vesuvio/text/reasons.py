"""Why a move is not on offer. The rules decide what is legal; this only finds the words."""

from collections.abc import Collection

from core.engine.contract.state import joined, split
from core.games.vesuvio.rules.board import mountain
from core.games.vesuvio.rules.house.words import Num, When
from core.games.vesuvio.rules.notation import DIRT, RIFT, TIERS
from core.games.vesuvio.rules.params import VesuvioParams
from core.games.vesuvio.rules.state import BASE_CAMP, HOUSE_ACTION, Verb
from core.games.vesuvio.text.gear import special_name
from core.games.vesuvio.view import VesuvioView


def _first(*reasons: tuple[object, str]) -> str:
    return next(text for applies, text in reasons if applies)


def _closed_specials(p: VesuvioParams, view: VesuvioView, legal: Collection[int]) -> dict[str, str]:
    gear, cost = view.geologists[view.actor].gear, view.costs[Verb.SPECIAL]
    actions = [entry.place if entry.held else HOUSE_ACTION for entry in p.using(When.SPECIAL_ACTION)]
    return {
        f"Use {special_name(p, action)}": _first(
            (gear.get(action), "You have used it."),
            (action in view.specials_taken, "Each special action can be taken only once a turn (V5)."),
            (view.ap < cost, f"A special action costs {cost} AP, paid at once (V5)."),
            (True, "Its conditions are not met, or you have used it up."),
        )
        for action in actions
        if action in (HOUSE_ACTION, *gear) and joined(Verb.SPECIAL, action) not in legal
    }


def unavailable(p: VesuvioParams, view: VesuvioView, legal: Collection[int]) -> dict[str, str]:
    """Each action of this design that the actor cannot take now, with the reason."""
    if not view.costs:
        return {}
    square = view.geologists[view.actor].square
    place, denied = mountain(p)[square], p.handicap if p.handicap_seat == view.actor + 1 else ""
    handicap = "This seat's handicap forbids it."
    reasons = {
        Verb.MINE: _first(
            (place.depth <= view.lava, "The lava has taken this tile (V15)."),
            (
                view.tiles[square] in (DIRT, RIFT),
                "There is no mine here. Mines are the squares with a large number (V9).",
            ),
            (True, f"The {TIERS[place.tier]} stack is empty (V9)."),
        ),
        Verb.CHEER: _first(
            (denied == "cheer", handicap),
            (view.gifted, "Nobody cheers with gifted AP (V11)."),
            (view.has_cheered, "You may cheer only once a turn (V11)."),
            (square == BASE_CAMP, "Nobody cheers from base camp (V11)."),
            (
                True,
                f"Nobody else {'on the mountain' if p.cheer_range == 'any' else 'on this square'} holds a stone (V11).",
            ),
        ),
        Verb.HINDER: _first(
            (denied == "hinder", handicap),
            (view.ap < view.costs[Verb.HINDER], f"Hinder costs {view.costs[Verb.HINDER]} AP, paid at once (V12)."),
            (True, "You can hinder only straight after landing on another player's square, outside base camp (V12)."),
        ),
        Verb.SLIDE: _first(
            (denied == "slopes", handicap),
            (not view.erupted, "Sliding is allowed only after the eruption (V17)."),
            (
                not any(mountain(p)[lower].on_slope for lower in place.below),
                "No slope square lies just below you (V17).",
            ),
            (view.ap < view.costs[Verb.SLIDE], f"A slide costs {view.costs[Verb.SLIDE]} AP, paid at once (V17)."),
            (p.using(Num.SLIDE_REACH), "A rift or lava is in the way (V17), or a house rule or card forbids it."),
            (True, "A rift or lava is in the way (V17)."),
        ),
    }
    in_design = {
        Verb.CHEER: p.cheer and p.players > 1,
        Verb.HINDER: p.hinder and p.players > 1,
        Verb.SLIDE: p.slope_list,
    }
    offered = {split(move)[0] for move in legal}
    return _closed_specials(p, view, legal) | {
        "Dig" if verb == Verb.MINE else verb.name.title(): why
        for verb, why in reasons.items()
        if verb not in offered and in_design.get(verb, True)
    }
