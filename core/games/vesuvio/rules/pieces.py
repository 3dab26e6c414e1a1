"""Moving the pieces: tiles, stones and action points."""

from core.engine.chance import below, derive
from core.engine.machine.compiled import compiled, inlined
from core.games.vesuvio.rules.state import Geologist, Stream, VesuvioRules, VesuvioState
from core.games.vesuvio.rules.stones import Heap, add_stone, nth_stone, remove_stone, size


@inlined
def lay_tile(state: VesuvioState, square: int, tile: int) -> None:
    state.layout_key += derive(square, tile) - derive(square, state.tiles[square])
    state.tiles[square] = tile


@inlined
def pay(state: VesuvioState, ap: int, purpose: int) -> None:
    state.ap -= ap
    state.counts.ap_spent[purpose] += ap


@inlined
def gain(rules: VesuvioRules, me: Geologist, stone: int) -> None:
    add_stone(me.stones, stone)
    me.points += rules.worth[stone]


@compiled
def lose(rules: VesuvioRules, me: Geologist, stone: int) -> None:
    remove_stone(me.stones, stone)
    me.points -= rules.worth[stone]


@compiled
def lose_at_random(rules: VesuvioRules, state: VesuvioState, seat: int) -> int:
    """Take one of a player's stones without looking, and say which it was."""
    me = state.geologists[seat]
    luck = derive(derive(state.chance.key, Stream.LOSSES + seat), me.losses)
    stone = nth_stone(me.stones, below(luck, size(me.stones)))
    me.losses += 1
    lose(rules, me, stone)
    return stone


@compiled
def worst_stone(rules: VesuvioRules, stones: Heap) -> int:
    """The first of those that are worth least."""
    worst = nth_stone(stones, 0)
    for n in range(1, size(stones)):
        if rules.worth[nth_stone(stones, n)] < rules.worth[worst]:
            worst = nth_stone(stones, n)
    return worst
