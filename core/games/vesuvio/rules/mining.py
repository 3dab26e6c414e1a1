"""Digging for stones."""

from core.engine.chance import draw_set, left
from core.engine.contract.events import tell
from core.engine.contract.state import NOBODY, target_of
from core.engine.machine.cardsets import EMPTY, first, rest
from core.engine.machine.compiled import compiled, inlined
from core.games.vesuvio.rules.climbing import tile_at
from core.games.vesuvio.rules.counts import count_option, count_stone
from core.games.vesuvio.rules.eruption import erupt_if_due
from core.games.vesuvio.rules.events import Discarded, Dug, Kept, MineSpent
from core.games.vesuvio.rules.house.answering import happen
from core.games.vesuvio.rules.house.facts import peek, ruled, use
from core.games.vesuvio.rules.house.subjects import NOTHING, about_dig, about_stone
from core.games.vesuvio.rules.house.words import Num, When
from core.games.vesuvio.rules.notation import DIRT, RIFT
from core.games.vesuvio.rules.pieces import gain, lay_tile
from core.games.vesuvio.rules.state import Geologist, Option, Phase, VesuvioRules, VesuvioState
from core.games.vesuvio.rules.stones import RED, add_stone, remove_stone, size, stone_at


@inlined
def is_workable(rules: VesuvioRules, state: VesuvioState, square: int) -> bool:
    """A mine can be dug while its tier's stack has stones (V9)."""
    tile = tile_at(rules, state, square)
    return tile != DIRT and tile != RIFT and left(state.piles[rules.board[square].tier]) > 0


@inlined
def has_pick(rules: VesuvioRules, state: VesuvioState) -> bool:
    return peek(rules, state, Num.PICK_STONES, state.actor, 0, NOTHING) > 0


@inlined
def dig_cost(rules: VesuvioRules, state: VesuvioState, square: int, with_pick: bool, for_real: bool) -> int:
    """Each kind of mine has its cost, and the mining pick adds to it (V9, V10)."""
    dig = about_dig(square, state.tiles[square])
    cost = ruled(rules, state, Num.DIG_COST, state.actor, rules.mines[state.tiles[square]].cost, dig, for_real)
    return cost + ruled(rules, state, Num.PICK_COST, state.actor, rules.pick_cost, dig, for_real) if with_pick else cost


@inlined
def stones_from(rules: VesuvioRules, state: VesuvioState, square: int, mine: int, for_real: bool) -> int:
    """How many stones a dig lets the digger keep (V9)."""
    return ruled(rules, state, Num.DIG_STONES, state.actor, rules.mines[mine].stones, about_dig(square, mine), for_real)


@compiled
def keep_drawn(rules: VesuvioRules, state: VesuvioState, me: Geologist) -> None:
    """The digger discards any stones beyond what the mine gives, and the rest go on the total (V10, V13)."""
    if size(state.drawn) > state.to_keep:
        state.phase = Phase.DISCARD
        return
    seat, square, tier = state.actor, me.square, rules.board[me.square].tier
    kept = to_add = state.drawn.by_tier[tier]
    state.drawn.by_tier[tier], state.phase = EMPTY, Phase.ACT
    while to_add:
        stone, to_add = stone_at(tier, first(to_add)), rest(to_add)
        gain(rules, me, stone)
        count_stone(rules, state, me, stone, me.mine)
        adds = 1 if rules.counts_stones else rules.worth[stone]
        state.total += use(rules, state, Num.ADDED_TO_TOTAL, seat, adds, about_stone(stone, me.mine))
        tell(state.log, Kept(seat, stone, state.total))
    erupt_if_due(rules, state)
    while kept and rules.clauses.listening[When.KEEPS.value]:
        happen(rules, state, When.KEEPS, seat, NOBODY, about_stone(stone_at(tier, first(kept)), me.mine))
        kept = rest(kept)
    happen(rules, state, When.DIGS, seat, NOBODY, about_dig(square, me.mine))


@compiled
def discard(rules: VesuvioRules, state: VesuvioState, me: Geologist, stone: int) -> None:
    """A discarded stone leaves the game, and counts for nothing (V10)."""
    remove_stone(state.drawn, stone)
    add_stone(state.lost, stone)
    tell(state.log, Discarded(state.actor, stone))
    keep_drawn(rules, state, me)


@inlined
def finish_dig(rules: VesuvioRules, state: VesuvioState, me: Geologist) -> None:
    """A dig draws the mine's stones from its tier's stack, and more with the pick, or what is left (V9, V10)."""
    tier, dig, with_pick = rules.board[me.square].tier, about_dig(me.square, me.mine), bool(target_of(me.task))
    state.to_keep = stones_from(rules, state, me.square, me.mine, True)
    spare = use(rules, state, Num.DIG_CHOICE, state.actor, rules.mines[me.mine].choice, dig)
    if with_pick:
        spare += use(rules, state, Num.PICK_STONES, state.actor, 0, NOTHING)
        count_option(state, Option.PICK)
    stones = min(state.to_keep + spare, left(state.piles[tier]))
    state.drawn.by_tier[tier] = draw_set(state.chance, state.piles[tier], stones)
    tell(state.log, Dug(state.actor, stones, tier, with_pick))
    if tier == RED and stones and not state.eruption_round:
        state.counts.red_before_eruption = True
    me.digs += 1
    state.digs[me.square] += 1
    if state.digs[me.square] == rules.mine_uses:
        lay_tile(state, me.square, DIRT)
        tell(state.log, MineSpent(state.actor, me.square))
    keep_drawn(rules, state, me)
