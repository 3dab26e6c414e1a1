"""A change of setting in words, where its label and value would not tell a player what it means."""

from core.engine.clauses.english import capital
from core.games.vesuvio.rules.notation import TIERS, Kind
from core.games.vesuvio.rules.params import VesuvioParams
from core.games.vesuvio.text.rulebook import HANDICAPS, ORDERS, fixed_tiles
from core.words import counted, listed

_DRAFTS = {
    "pick": "Players pick their equipment",
    "random": "Equipment is dealt at random",
    "snake": "Players pick their equipment in a snake: up the seats and back",
    "reverse": "Players pick their equipment from the last seat back",
}
_COSTS = ("trail_cost", "slope_cost", "rift_cost", "slide_cost", "hinder_cost", "sieve_cost")
_AMOUNTS = {
    "hinder_debt": "A hindered player owes {} AP",
    "cheer_cost": "A Cheer costs {} AP a point",
    "cheer_gift": "A cheered player gains {} AP a point",
}
_COUNTS = {
    "slide_reach": ("A slide goes up to", "square"),
    "slide_drops": ("A slide drops", "stone"),
    "cards_each": ("Each player gets", "equipment card"),
}
_READINGS = {
    ("two_mine_choice", True): "A mine marked 2 offers a choice of stones",
    ("two_mine_choice", False): "A mine marked 2 offers no choice",
    ("cheer_range", "any"): "A Cheer works at any distance",
    ("cheer_range", "same_square"): "A Cheer works only on the same square",
    ("bright_suit", "cheered"): "The bright suit works when its wearer is cheered",
    ("bright_suit", "cheerer"): "The bright suit works when its wearer cheers",
    ("eruption_counts", "value"): "The total adds up the stones' values",
    ("eruption_counts", "stones"): "The total counts stones, whatever their value",
    ("stones_drop_on", "slides"): "Only a slide drops stones",
    ("stones_drop_on", "any_descent"): "After the eruption, every step down a slope drops stones",
    ("handicap", "none"): "No seat is handicapped",
}
_SWITCHED = {"equipment": "equipment", "cheer": "Cheer", "hinder": "Hinder"}


def _stack(kinds: list[Kind]) -> str:
    stones, worth = sum(kind.copies for kind in kinds), sum(kind.copies * kind.worth for kind in kinds)
    return f"{counted(stones, 'stone')} worth {worth} in all" if stones else "no stones"


def _slopes(params: VesuvioParams) -> str:
    runs = [f"from {foot} to {head} in {counted(squares, 'square')}" for foot, head, squares in params.slope_list]
    return f"{'Slopes run' if len(runs) > 1 else 'One slope runs'} {listed(runs)}" if runs else "No slopes"


def say_change(params: VesuvioParams, earlier: VesuvioParams, name: str) -> str:
    value = params.values[name]
    if name in _COSTS:
        costs = params.vocabulary().number[name].plain.replace(" {who}", "").format(n=f"{value} AP")
        return f"{capital(costs)} (not {earlier.values[name]})"
    if name in _AMOUNTS:
        return f"{_AMOUNTS[name].format(value)} (not {earlier.values[name]})"
    if name in _COUNTS:
        start, unit = _COUNTS[name]
        return f"{start} {counted(int(value), unit)} (not {earlier.values[name]})"
    if (name, value) in _READINGS:
        return _READINGS[name, value]
    match name:
        case "handicap":
            return f"Seat {params.handicap_seat} may not {HANDICAPS[params.handicap]}"
        case "pick_cost":
            return f"Digging with the mining pick costs {value or 'no'} extra AP (not {earlier.pick_cost})"
        case "handicap_seat":
            return f"Any handicap falls on seat {value} (not {earlier.handicap_seat})"
        case "max_rounds":
            return f"A game stalls after {value} rounds with no eruption (not {earlier.max_rounds})"
        case "mine_uses" if value:
            return "One dig empties a mine" if value == 1 else f"{value} digs empty a mine"
        case "mine_uses":
            return "Mines never run out"
        case "lava_speed_cap" if value:
            return f"The lava moves at most {counted(params.lava_speed_cap, 'square')} at once"
        case "lava_speed_cap":
            return "The lava has no speed limit"
        case "draft":
            return _DRAFTS[params.draft]
        case "turn_order":
            return ORDERS[params.turn_order]
        case "fixed_tiles":
            return f"Fixed in place: {fixed_tiles(params)}" if params.fixed else "Every tile is shuffled"
        case "equipment" | "cheer" | "hinder":
            return f"{'With' if value else 'No'} {_SWITCHED[name]}"
        case "slopes":
            return _slopes(params)
        case "tier_lengths":
            lengths = zip(TIERS, params.tiers, earlier.tiers, strict=True)
            return listed(f"{new} {tier} squares (not {old})" for tier, new, old in lengths if new != old)
        case "green" | "orange" | "red":
            new, old = (_stack(each.stacks[TIERS.index(name)]) for each in (params, earlier))
            return f"The {name} stack has other stones" if new == old else f"The {name} stack has {new} (not {old})"
        case "mine_1_cost" | "mine_2_cost" | "mine_4_cost":
            return f"A mine marked {name[5]} costs {value} AP (not {earlier.values[name]})"
        case "mine_1_stones" | "mine_2_stones" | "mine_4_stones":
            return f"A mine marked {name[5]} gives {counted(int(value), 'stone')} (not {earlier.values[name]})"
        case "mines_1" | "mines_2" | "mines_4":
            return f"{counted(int(value), 'mine')} of {name[-1]} AP (not {earlier.values[name]})"
    return ""
