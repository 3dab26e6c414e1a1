"""What one viewer may see of a game of Vesuvio (V4), and a fresh guess at the rest.

A stone's back shows its tier. Its face is seen only by whoever holds it, so a hidden stone is its tier alone.
"""

from dataclasses import dataclass

from core.engine.chance import derive, draw_set, shuffle
from core.engine.contract.game import TEACHER
from core.engine.machine.cardsets import count, first, members, rest
from core.engine.machine.compiled import compiled
from core.engine.machine.records import plain
from core.games.vesuvio.rules.actions import gain
from core.games.vesuvio.rules.state import Gear, Phase, Status, Suit, VesuvioRules, VesuvioState

Seen = tuple[int, int | None]  # a tier, and the stone if its face shows


@dataclass(frozen=True)
class GeologistView:
    square: int
    status: Status
    stones: list[Seen]
    points: int | None
    gear: list[Gear]
    debt: int
    task: int
    owed: int
    suit: Suit
    pockets_used: bool


@dataclass(frozen=True)
class VesuvioView:
    actor: int
    turn: int
    phase: Phase
    round: int
    ap: int
    gifted: bool
    has_cheered: bool
    total: int
    erupted: bool
    lava: int
    next_lava: int  # after the next advance, if nobody digs before it
    tiles: list[int]
    stacks: list[int]
    gear_left: list[Gear]
    drawn: list[Seen]
    geologists: list[GeologistView]


def view(rules: VesuvioRules, record: VesuvioState, viewer: int) -> VesuvioView:
    state = plain(record)

    def seen(tier: int, stones: int, shown: bool) -> list[Seen]:
        return [(tier, tier * 64 + place if shown else None) for place in members(stones)]

    def geologist(seat: int) -> GeologistView:
        me = state.geologists[seat]
        shown = viewer in (TEACHER, seat) or me.status == Status.ESCAPED
        return GeologistView(
            square=me.square,
            status=Status(me.status),
            stones=[stone for tier in range(3) for stone in seen(tier, me.stones[tier], shown)],
            points=me.points if shown else None,
            gear=[Gear(gear) for gear in members(me.gear)],
            debt=me.debt,
            task=me.task,
            owed=me.owed,
            suit=Suit(me.suit),
            pockets_used=me.pockets_used,
        )

    speed = max(0, state.total - int(rules.eruption_threshold))
    digging_in = int(rules.board[state.geologists[state.actor].square].tier)
    return VesuvioView(
        actor=state.actor,
        turn=state.turn,
        phase=Phase(state.phase),
        round=state.round_number,
        ap=state.ap,
        gifted=state.gifted,
        has_cheered=state.has_cheered,
        total=state.total,
        erupted=state.eruption_round > 0,
        lava=state.lava,
        next_lava=state.lava + min(speed, int(rules.lava_speed_cap) or speed),
        tiles=state.tiles[: rules.square_count],
        stacks=[pile.length - pile.taken for pile in state.piles],
        gear_left=[Gear(gear) for gear in members(state.gear_left)],
        drawn=seen(digging_in, state.drawn, viewer in (TEACHER, state.actor)),
        geologists=[geologist(seat) for seat in range(rules.players)],
    )


@compiled
def redeal(rules: VesuvioRules, state: VesuvioState, seat: int) -> None:
    """Deal each tier's unseen stones again. The guess has no memory: it does not infer stones from the total."""
    face_up = 1 << seat
    for other in range(rules.players):
        me = state.geologists[other]
        face_up |= (me.status == Status.ESCAPED) << other
        me.points *= (face_up >> other) & 1
    for tier in range(3):
        pile, hidden = state.piles[tier], rules.stacks[tier].stones
        drawn = state.drawn if rules.board[state.geologists[state.actor].square].tier == tier else 0
        for other in range(rules.players):
            hidden &= ~(state.geologists[other].stones[tier] * ((face_up >> other) & 1))
        shuffle(pile, hidden & ~(drawn if seat == state.actor else 0), derive(state.chance.key, tier))
        if drawn and seat != state.actor:
            state.drawn = draw_set(state.chance, pile, count(drawn))
        state.dropped[tier] = draw_set(state.chance, pile, count(state.dropped[tier]))
        state.discarded[tier] = draw_set(state.chance, pile, count(state.discarded[tier]))
        for other in range(rules.players):
            if not (face_up >> other) & 1:
                me = state.geologists[other]
                stones, me.stones[tier] = draw_set(state.chance, pile, count(me.stones[tier])), 0
                while stones:
                    gain(rules, me, tier * 64 + first(stones))
                    stones = rest(stones)
