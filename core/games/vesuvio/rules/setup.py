"""Setting up: the tiles, the stacks and the equipment."""

from core.engine.chance import add, derive, draw, shuffle, start_pile
from core.engine.contract.events import tell
from core.engine.contract.state import NOBODY
from core.engine.machine.cardsets import first, minus, rest, with_, without
from core.engine.machine.compiled import compiled, inlined
from core.games.vesuvio.rules.events import Equipped, Staged
from core.games.vesuvio.rules.fates import settle
from core.games.vesuvio.rules.house.answering import happen
from core.games.vesuvio.rules.house.subjects import NOTHING
from core.games.vesuvio.rules.house.words import When
from core.games.vesuvio.rules.notation import SHUFFLED, TILE_KINDS
from core.games.vesuvio.rules.pieces import gain, give_card, lay_tile, note_standings, put_pawn
from core.games.vesuvio.rules.state import Draft, Phase, Stream, VesuvioRules, VesuvioState
from core.games.vesuvio.rules.stones import GREEN, TIER_COUNT, nth_stone, size
from core.games.vesuvio.rules.turn import begin_round, begin_turn, put_in_order, run_on


@compiled
def equip(rules: VesuvioRules, state: VesuvioState, seat: int, card: int) -> None:
    give_card(rules, state, seat, card)
    state.geologists[seat].dealt = state.geologists[seat].gear
    tell(state.log, Equipped(seat, card))


@compiled
def start_climbing(rules: VesuvioRules, state: VesuvioState) -> None:
    state.phase, state.round_number = Phase.ACT, 1
    happen(rules, state, When.GAME_STARTS, NOBODY, NOBODY, NOTHING)
    begin_round(rules, state)
    begin_turn(rules, state)


@inlined
def go_on_drafting(rules: VesuvioRules, state: VesuvioState) -> None:
    """Players pick in seat order until no card is left, and then the first round begins (V4)."""
    if state.gear_left:
        lap, seat = divmod(state.picks_made, rules.players)
        backward = rules.drafting == Draft.REVERSE or (rules.drafting == Draft.SNAKE and lap % 2 == 1)
        state.phase, state.actor = Phase.DRAFT, rules.players - 1 - seat if backward else seat
    else:
        start_climbing(rules, state)


@compiled
def pick(rules: VesuvioRules, state: VesuvioState, card: int) -> None:
    state.picks_made += 1
    state.laid_out[card] -= 1
    if not state.laid_out[card]:
        state.gear_left = without(state.gear_left, card)
    equip(rules, state, state.actor, card)
    go_on_drafting(rules, state)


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
    """Shuffle the equipment, and lay out each player's share of it. A house rule deals it instead (V4)."""
    deck = state.piles[GREEN]  # borrowed until the stones are shuffled
    start_pile(deck, derive(state.chance.key, Stream.EQUIPMENT))
    for card in range(rules.card_kinds):
        add(deck, card, rules.copies[card])
        state.undealt[card] = rules.copies[card]
    for seat in range(rules.players):
        for _ in range(rules.shares[seat]):
            card = draw(state.chance, deck)
            state.undealt[card] -= 1
            if rules.drafting == Draft.RANDOM:
                equip(rules, state, seat, card)
            else:
                state.laid_out[card] += 1
                state.gear_left = with_(state.gear_left, card)


@compiled
def stage(rules: VesuvioRules, state: VesuvioState) -> None:
    """Start from a position that was set up by hand."""
    staged = rules.staged
    state.round_number, state.total, state.lava = staged.round_number, staged.total, staged.lava
    state.last_round += staged.round_number - 1
    tell(state.log, Staged(staged.round_number, staged.total))
    for seat in range(rules.players):
        me, start = state.geologists[seat], staged.geologists[seat]
        put_pawn(rules, state, me, start.square)
        me.debt, me.latest_progress, cards = start.debt, staged.round_number - 1, start.gear
        for n in range(size(start.stones)):
            gain(rules, me, nth_stone(start.stones, n))
        while cards:
            equip(rules, state, seat, first(cards))
            state.undealt[first(cards)] -= 1
            cards = rest(cards)
    settle(rules, state)
    note_standings(rules, state)
    put_in_order(rules, state)
    while state.order[state.place_in_order] != staged.to_move:
        state.place_in_order += 1
    begin_turn(rules, state)


@compiled
def setup(rules: VesuvioRules, state: VesuvioState) -> None:
    """Lay the tiles and the equipment, and shuffle each tier's stones. The pawns start in base camp (V3, V4)."""
    state.last_round = rules.max_rounds
    for seat in range(rules.players):
        state.order[seat], state.geologists[seat].denied = seat, rules.denied[seat]
    lay_tiles(rules, state)
    lay_out_equipment(rules, state)
    for tier in range(TIER_COUNT):
        stones = minus(rules.stacks[tier].stones, rules.staged.in_hand.by_tier[tier])
        shuffle(state.piles[tier], stones, derive(state.chance.key, tier))
    if rules.staged.round_number:
        stage(rules, state)
    else:
        go_on_drafting(rules, state)
    run_on(rules, state)
