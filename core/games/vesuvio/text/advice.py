"""What the coach says about a move: the facts that bear on it, from the mover's own view."""

from core.engine.contract.state import split
from core.games.vesuvio.rules.board import mountain, stone_kinds
from core.games.vesuvio.rules.notation import MINES, TIERS
from core.games.vesuvio.rules.params import VesuvioParams
from core.games.vesuvio.rules.state import BASE_CAMP, Verb
from core.games.vesuvio.view import Seen, VesuvioView
from core.words import counted


def _stones(p: VesuvioParams, tier: int) -> str:
    stack = p.stacks[tier]
    average = sum(kind.copies * kind.worth for kind in stack) / max(1, sum(kind.copies for kind in stack))
    return f"{TIERS[tier]} stones average {average:.1f} points"


def _lava(p: VesuvioParams, view: VesuvioView, square: int) -> str:
    place = mountain(p)[square]
    if square == BASE_CAMP:
        return "Base camp is safe."
    if place.depth <= view.next_lava:
        return f"The lava is set to take {place.name} at its next advance."
    gap, speed = counted(place.depth - view.lava, "square"), view.next_lava - view.lava
    return f"The lava is {gap} from {place.name}, and is set to advance {speed}."


def _step(p: VesuvioParams, view: VesuvioView, square: int) -> str:
    places, here = mountain(p), view.geologists[view.actor].square
    if view.erupted:
        return _lava(p, view, square)
    if view.tiles[square] in MINES and view.stacks[places[square].tier]:
        return f"It has a mine marked {view.tiles[square]}, and {_stones(p, places[square].tier)}."
    if square in places[here].above:
        return "It takes you toward the higher mines, and further from base camp."
    return "It takes you toward base camp, and away from the higher mines."


def _parting(p: VesuvioParams, stone: int, among: list[Seen]) -> str:
    """How a stone compares with those that could go in its place."""
    kinds = stone_kinds(p)
    worth, least = kinds[stone].worth, min(kinds[each].worth for _, each in among if each is not None)
    compared = "and no other is worth less" if worth == least else f"which is {worth - least} more than you need to"
    return f"You give up {counted(worth)}, {compared}."


def reason(p: VesuvioParams, view: VesuvioView, move: int) -> str:
    (verb, target), here = split(move), view.geologists[view.actor].square
    match verb:
        case Verb.STEP:
            return _step(p, view, target)
        case Verb.SLIDE:
            return f"A slide is quick, but can cost you a stone. {_lava(p, view, target)}"
        case Verb.MINE:
            stones, room = _stones(p, mountain(p)[here].tier).capitalize(), p.eruption_threshold - view.total
            danger = _lava(p, view, here) if view.erupted else f"It erupts if the total rises by more than {room}."
            return f"{stones}. {danger}"
        case Verb.CHEER:
            poorest = min(tier for tier, _ in view.geologists[target].stones)
            return f"They choose the stone. Their lowest is {TIERS[poorest]}, and {_stones(p, poorest)}."
        case Verb.HINDER:
            return "It takes AP from their next turn."
        case Verb.SIEVE:
            return (
                f"They hold {counted(len(view.geologists[target].stones), 'stone')}, and cannot choose what you take."
            )
        case Verb.GIVE:
            return f"{_parting(p, target, view.geologists[view.actor].stones)} Whoever cheered you gains them."
        case Verb.DISCARD:
            return f"{_parting(p, target, view.drawn)} Only what you keep raises the total."
        case Verb.SPECIAL:
            return "It can be taken only once a turn."
        case Verb.DRAFT:
            return next(card.text(p.vocabulary()) for card in p.deck if card.place == target)
        case Verb.END if view.erupted:
            return _lava(p, view, here)
    return "You stay where you are, and spend no more AP."
