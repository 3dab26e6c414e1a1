"""Moving the pieces: pawns, tiles, stones, cards and action points."""

from core.engine.chance import below, derive
from core.engine.clauses.firing import hold
from core.engine.machine.cardsets import with_
from core.engine.machine.compiled import compiled, inlined
from core.games.vesuvio.rules.counts import count_visit
from core.games.vesuvio.rules.fates import is_lava
from core.games.vesuvio.rules.house.facts import points_of
from core.games.vesuvio.rules.state import Denied, Geologist, Status, Stream, Suit, VesuvioRules, VesuvioState
from core.games.vesuvio.rules.stones import RED, Heap, add_stone, nth_stone, remove_stone, size


@inlined
def is_denied(rules: VesuvioRules, me: Geologist, square: int) -> bool:
    """A handicap can bar a seat from the slopes or from the red tier (V5)."""
    place = rules.board[square]
    return (me.denied == Denied.SLOPES and place.on_slope) or (me.denied == Denied.RED and place.tier == RED)


@inlined
def may_enter(rules: VesuvioRules, state: VesuvioState, me: Geologist, square: int) -> bool:
    """Nobody steps onto lava, unless their lava suit is working (V15, V16)."""
    return (not is_lava(rules, state, square) or me.suit == Suit.WORKING) and not is_denied(rules, me, square)


@inlined
def is_higher_tier(rules: VesuvioRules, square: int, peak: int) -> bool:
    return rules.board[square].tier > rules.board[peak].tier


@inlined
def is_new_summit(rules: VesuvioRules, square: int, peak: int) -> bool:
    return rules.board[square].up == square != peak


@inlined
def put_pawn(rules: VesuvioRules, state: VesuvioState, me: Geologist, square: int) -> None:
    count_visit(state, me, square, rules.board[square].height > me.height)
    me.square, me.height = square, max(me.height, rules.board[square].height)


@inlined
def give_card(rules: VesuvioRules, state: VesuvioState, seat: int, card: int) -> None:
    state.geologists[seat].gear = with_(state.geologists[seat].gear, card)
    hold(rules.clauses, state.firings, seat, card)


@inlined
def lay_tile(state: VesuvioState, square: int, tile: int) -> None:
    state.layout_key += derive(square, tile) - derive(square, state.tiles[square])
    state.tiles[square] = tile


@inlined
def pay(state: VesuvioState, ap: int, purpose: int) -> None:
    state.ap -= ap
    state.counts.ap_spent[purpose] += ap


@inlined
def note_standings(rules: VesuvioRules, state: VesuvioState) -> None:
    state.standings_known = True
    for seat in range(rules.players):
        me = state.geologists[seat]
        state.race.scores[seat] = me.banked if me.status == Status.DEAD else points_of(me)


@inlined
def gain(rules: VesuvioRules, me: Geologist, stone: int) -> None:
    add_stone(me.stones, stone)
    me.stones_worth += rules.worth[stone]


@compiled
def lose(rules: VesuvioRules, me: Geologist, stone: int) -> None:
    remove_stone(me.stones, stone)
    me.stones_worth -= rules.worth[stone]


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
def _extreme_stone(rules: VesuvioRules, stones: Heap, sign: int) -> int:
    found = nth_stone(stones, 0)
    for n in range(1, size(stones)):
        if sign * rules.worth[nth_stone(stones, n)] > sign * rules.worth[found]:
            found = nth_stone(stones, n)
    return found


@inlined
def worst_stone(rules: VesuvioRules, stones: Heap) -> int:
    """The first of those that are worth least."""
    return _extreme_stone(rules, stones, -1)


@inlined
def best_stone(rules: VesuvioRules, stones: Heap) -> int:
    return _extreme_stone(rules, stones, 1)
