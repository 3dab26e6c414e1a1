"""A design in the numbers that the compiled rules read."""

from collections import Counter
from statistics import fmean

from core.engine.clauses.packing import pack
from core.engine.contract.building import copy_settings
from core.engine.machine.cardsets import set_of
from core.games.vesuvio.rules.board import from_the_top, mountain, stone_kinds
from core.games.vesuvio.rules.house.words import When
from core.games.vesuvio.rules.notation import MINES, SHUFFLED, TIERS
from core.games.vesuvio.rules.params import VesuvioParams
from core.games.vesuvio.rules.state import HOUSE_ACTION, Denied, Draft, Order, VesuvioRules
from core.games.vesuvio.rules.stones import set_heap

_SWITCHES = {  # a field of the rules is true when this setting has this value
    "saves_ap": ("unspent_ap", "saved"),
    "any_descent_drops": ("stones_drop_on", "any_descent"),
    "rift_on_entering": ("rift_charged", "entering"),
    "lava_each_turn": ("lava_timing", "turn"),
    "cheer_same_square": ("cheer_range", "same_square"),
    "cheerer_wears_suit": ("bright_suit", "cheerer"),
    "pockets_each_turn": ("big_pockets", "turn"),
    "counts_stones": ("eruption_counts", "stones"),
}
_BY_HAND = (
    *(setting for setting, _ in _SWITCHES.values()),
    *("draft", "turn_order", "handicap", "handicap_seat", "equipment", "cards_each"),
    *("tier_lengths", "slopes", "fixed_tiles", "rifts", "two_mine_choice", *TIERS),
    *(name for mine in MINES for name in (f"mines_{mine}", f"mine_{mine}_cost", f"mine_{mine}_stones")),
)


def _build_squares(rules: VesuvioRules, params: VesuvioParams) -> None:
    places = mountain(params)
    rules.square_count, depths = len(places), [place.depth for place in places]
    for rank, number in enumerate(reversed(from_the_top(places))):
        square, place = rules.board[number], places[number]
        square.depth, square.rank, square.height = place.depth, rank, place.height
        square.tier, square.on_slope = place.tier, place.on_slope
        square.up, square.down = [*place.above, number][0], [*place.below, number][0]
        neighbours = place.above + place.below
        square.above_count, square.neighbour_count = len(place.above), len(neighbours)
        square.neighbours[: len(neighbours)] = neighbours
        square.first_lava_below = min(depths[: 1 if place.on_slope else max(1, number)])


def _build_ways(rules: VesuvioRules, params: VesuvioParams) -> None:
    places = mountain(params)
    order = from_the_top(places)
    ways = [(start, end, True, n == 0) for start in reversed(order) for n, end in enumerate(places[start].below)]
    ways += [(start, end, False, n == 0) for start in order for n, end in enumerate(places[start].above)]
    rules.way_count = len(ways)
    rules.ways[: len(ways)] = ways  # type: ignore[assignment]
    rules.foothills = min(((foot + head) // 2 for foot, head, _ in params.slope_list), default=params.top)


def _build_tiles(rules: VesuvioRules, params: VesuvioParams) -> None:
    fixed = params.fixed
    rules.fixed[: rules.square_count] = [fixed.get(square, SHUFFLED) for square in range(rules.square_count)]
    for tile, copies in (Counter(params.tile_counts) - Counter(fixed.values())).items():
        rules.loose_tiles[tile] = copies
    for tile, mine in params.yields.items():
        rules.mines[tile].cost, rules.mines[tile].stones, rules.mines[tile].choice = mine


def _build_stacks(rules: VesuvioRules, params: VesuvioParams) -> None:
    faces = stone_kinds(params)
    for stone, face in faces.items():
        rules.worth[stone], rules.kind[stone] = face.worth, face.kind
    for tier, stack in enumerate(rules.stacks):
        worths = sorted(face.worth for face in faces.values() if face.tier == tier)
        stack.stones = set_of(range(len(worths)))
        if any(worths):
            stack.average = fmean(worths)
            better_of_two = sum((2 * place + 1) * worth for place, worth in enumerate(worths)) / len(worths) ** 2
            stack.pick_gain = better_of_two / stack.average - 1


def _build_clauses(rules: VesuvioRules, params: VesuvioParams) -> None:
    pack(rules.clauses, params)
    rules.arrivals_matter = bool(params.using(When.MEETS, When.REACHES_TIER, When.REACHES_TOP))
    rules.specials = set_of(each.place if each.held else HOUSE_ACTION for each in params.using(When.SPECIAL_ACTION))
    rules.card_kinds = len(params.cards) if params.equipment else 0
    rules.copies[: len(params.cards)] = [card.copies for card in params.cards]
    dealt = 0 if params.staged else min(params.deck_size, params.cards_each * params.players)
    rules.shares[: params.players] = [len(range(seat, dealt, params.players)) for seat in range(params.players)]


def _build_stage(rules: VesuvioRules, params: VesuvioParams) -> None:
    stage, places = rules.staged, {entry.name: entry.place for entry in params.deck}
    for position in params.staged:
        stage.round_number, stage.total, stage.lava = position.round, position.total, position.lava
        stage.to_move, hands = position.to_move - 1, position.hands(params)
        set_heap(stage.in_hand, [stone for hand in hands for stone in hand])
        for me, start, hand in zip(stage.geologists, position.players, hands, strict=False):
            me.square, me.debt = params.labels.index(start.square), start.debt
            me.gear = set_of(places[name] for name in start.cards if name in places)
            set_heap(me.stones, hand)


def build_rules(params: VesuvioParams) -> VesuvioRules:
    rules = VesuvioRules.new()
    copy_settings(rules, params, _BY_HAND)
    for field, (setting, value) in _SWITCHES.items():
        setattr(rules, field, getattr(params, setting) == value)
    rules.drafting, rules.ordering = Draft[params.draft.upper()], Order[params.turn_order.upper()]
    rules.denied[params.handicap_seat - 1] = Denied[params.handicap.upper()]
    for build in (_build_squares, _build_ways, _build_tiles, _build_stacks, _build_clauses, _build_stage):
        build(rules, params)
    return rules
