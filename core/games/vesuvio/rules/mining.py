"""Digging for stones."""

from core.engine.chance import draw_set, left
from core.engine.contract.events import tell
from core.engine.contract.state import target_of
from core.engine.machine.cardsets import EMPTY, first, holds, rest
from core.engine.machine.compiled import called_from_python, compiled, inlined
from core.games.vesuvio.rules.climbing import tile_at
from core.games.vesuvio.rules.counts import count_option, count_stone
from core.games.vesuvio.rules.eruption import erupt_if_due
from core.games.vesuvio.rules.events import Discarded, Dug, Kept, MineSpent
from core.games.vesuvio.rules.notation import DIRT, RIFT
from core.games.vesuvio.rules.pieces import gain, lay_tile
from core.games.vesuvio.rules.state import Gear, Geologist, Option, Phase, VesuvioRules, VesuvioState
from core.games.vesuvio.rules.stones import RED, add_stone, remove_stone, size, stone_at

PICK_STONES = 1


@inlined
def is_workable(rules: VesuvioRules, state: VesuvioState, square: int) -> bool:
    """A mine can be dug while its tier's stack has stones (V9)."""
    tile = tile_at(rules, state, square)
    return tile != DIRT and tile != RIFT and left(state.piles[rules.board[square].tier]) > 0


@inlined
def has_pick(rules: VesuvioRules, state: VesuvioState, me: Geologist) -> bool:
    return holds(me.gear, Gear.MINING_PICK)


@called_from_python
def dig_cost(rules: VesuvioRules, state: VesuvioState, square: int, with_pick: bool) -> int:
    """Each kind of mine has its cost, and the mining pick adds to it (V9, V10)."""
    return rules.mines[state.tiles[square]].cost + rules.pick_cost * with_pick


@compiled
def keep_drawn(rules: VesuvioRules, state: VesuvioState, me: Geologist) -> None:
    """The digger discards any stones beyond what the mine gives, and the rest go on the total (V10, V13)."""
    if size(state.drawn) > rules.mines[me.mine].stones:
        state.phase = Phase.DISCARD
        return
    tier = rules.board[me.square].tier
    kept, state.drawn.by_tier[tier], state.phase = state.drawn.by_tier[tier], EMPTY, Phase.ACT
    while kept:
        stone, kept = stone_at(tier, first(kept)), rest(kept)
        gain(rules, me, stone)
        count_stone(rules, state, stone, me.mine)
        state.total += 1 if rules.counts_stones else rules.worth[stone]
        tell(state.log, Kept(state.actor, stone, state.total))
    erupt_if_due(rules, state)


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
    tier, mine, with_pick = rules.board[me.square].tier, rules.mines[me.mine], bool(target_of(me.task))
    stones = min(mine.stones + mine.choice + PICK_STONES * with_pick, left(state.piles[tier]))
    state.drawn.by_tier[tier] = draw_set(state.chance, state.piles[tier], stones)
    tell(state.log, Dug(state.actor, stones, tier, with_pick))
    if with_pick:
        count_option(state, Option.PICK)
    if tier == RED and stones and not state.eruption_round:
        state.counts.red_before_eruption = True
    state.digs[me.square] += 1
    if state.digs[me.square] == rules.mine_uses:
        lay_tile(state, me.square, DIRT)
        tell(state.log, MineSpent(state.actor, me.square))
    keep_drawn(rules, state, me)
