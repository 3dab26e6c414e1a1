"""Setting up: the tiles, the stacks and the equipment."""

from core.engine.chance import add, derive, draw, shuffle, start_pile
from core.engine.contract.events import tell
from core.engine.machine.cardsets import count, first_n, with_, without
from core.engine.machine.compiled import compiled, inlined
from core.games.vesuvio.rules.events import Equipped
from core.games.vesuvio.rules.notation import SHUFFLED, TILE_KINDS
from core.games.vesuvio.rules.pieces import lay_tile
from core.games.vesuvio.rules.state import CARDS_EACH, GEAR_COUNT, Draft, Phase, Stream, VesuvioRules, VesuvioState
from core.games.vesuvio.rules.stones import GREEN, TIER_COUNT
from core.games.vesuvio.rules.turn import begin_round, begin_turn


@compiled
def equip(state: VesuvioState, seat: int, card: int) -> None:
    state.geologists[seat].gear = with_(state.geologists[seat].gear, card)
    state.gear_left = without(state.gear_left, card)
    tell(state.log, Equipped(seat, card))


@compiled
def go_on_drafting(rules: VesuvioRules, state: VesuvioState) -> None:
    """Players pick in seat order until no card is left, and then the first round begins (V4)."""
    if state.gear_left:
        lap, seat = divmod(CARDS_EACH * rules.players - count(state.gear_left), rules.players)
        backward = rules.drafting == Draft.REVERSE or (rules.drafting == Draft.SNAKE and lap % 2 == 1)
        state.phase, state.actor = Phase.DRAFT, rules.players - 1 - seat if backward else seat
    else:
        state.phase = Phase.ACT
        begin_round(rules, state)
        begin_turn(rules, state)


@inlined
def lay_tiles(rules: VesuvioRules, state: VesuvioState) -> None:
    """Every square but base camp gets a shuffled tile, unless the design fixes one there (V3)."""
    tiles = state.piles[GREEN]  # borrowed until the stones are shuffled
    start_pile(tiles, derive(state.chance.key, Stream.TILES))
    for tile in range(TILE_KINDS):
        add(tiles, tile, rules.loose_tiles[tile])
    for square in range(1, rules.square_count):
        lay_tile(state, square, draw(state.chance, tiles) if rules.fixed[square] == SHUFFLED else rules.fixed[square])


@inlined
def lay_out_equipment(rules: VesuvioRules, state: VesuvioState) -> None:
    """Shuffle the equipment, and lay out enough for each player's share. A house rule deals it instead (V4)."""
    deck = state.piles[GREEN]  # borrowed until the stones are shuffled
    shuffle(deck, first_n(GEAR_COUNT), derive(state.chance.key, Stream.EQUIPMENT))
    for seat in range(rules.players):
        for _ in range(CARDS_EACH):
            card = draw(state.chance, deck)
            state.gear_left = with_(state.gear_left, card)
            if rules.drafting == Draft.RANDOM:
                equip(state, seat, card)


@compiled
def setup(rules: VesuvioRules, state: VesuvioState) -> None:
    """Lay the tiles and the equipment, and shuffle each tier's stones. The pawns start in base camp (V3, V4)."""
    state.last_round = rules.max_rounds
    for seat in range(rules.players):
        state.order[seat], state.geologists[seat].denied = seat, rules.denied[seat]
    lay_tiles(rules, state)
    if rules.equipment:
        lay_out_equipment(rules, state)
    for tier in range(TIER_COUNT):
        shuffle(state.piles[tier], rules.stacks[tier].stones, derive(state.chance.key, tier))
    go_on_drafting(rules, state)
