"""What one viewer may see of a game of Vesuvio (V4), and a fresh guess at the rest.

A stone's back shows its tier. Its face is seen only by whoever holds it, so a hidden stone is its tier alone.
"""

from dataclasses import dataclass

from core.engine.chance import derive, draw_set, happens, shuffle
from core.engine.contract.game import TEACHER
from core.engine.contract.state import OVER, joined
from core.engine.machine.cardsets import count, members, minus
from core.engine.machine.compiled import compiled, inlined
from core.engine.machine.records import plain
from core.games.vesuvio.bots.routes import Walk, walks
from core.games.vesuvio.rules.eruption import lava_speed
from core.games.vesuvio.rules.house.words import Num
from core.games.vesuvio.rules.moves import cost_of
from core.games.vesuvio.rules.state import HOUSE_ACTION, Order, Phase, Status, Suit, Verb, VesuvioRules, VesuvioState
from core.games.vesuvio.rules.stones import TIER_COUNT, Heap, back_of, nth_stone, size, stones_in

HORIZON = 60  # rounds without an eruption after which an imagined game is given up
Seen = tuple[int, int | None]  # a tier, and the stone if its face shows


@dataclass(frozen=True)
class GeologistView:
    square: int
    status: Status
    stones: list[Seen]
    points: int | None  # what the stones are worth, with the next two
    bonus: int  # points won or lost by house rules
    banked: int
    score: int | None  # once the game has ended
    gear: dict[int, str]  # each card, and what has become of it if it can be used up: "working", "spent" or "used"
    debt: int
    saved: int
    task: int
    owed: int


@dataclass(frozen=True)
class VesuvioView:
    actor: int
    turn: int
    order: list[int]  # the seats, in this round's order
    said: list[int]  # each seat's points after the last round, where saying them settles that order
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
    gear_left: list[int]
    specials_taken: list[int]  # by the actor, in this turn
    drawn: list[Seen]
    geologists: list[GeologistView]
    walks: dict[int, Walk]  # by square, for a viewer who is choosing an action
    costs: dict[Verb, int]  # for the same viewer, of the actions that are paid for at once


def view(rules: VesuvioRules, record: VesuvioState, viewer: int) -> VesuvioView:
    state, clauses = plain(record), rules.clauses

    def seen(stones: Heap, shown: bool) -> list[Seen]:
        return [(back_of(stone), stone if shown else None) for stone in stones_in(stones)]

    def wear(seat: int, card: int) -> str:
        me, rows = state.geologists[seat], int(clauses.of_card[card])

        def changes(number: Num) -> bool:
            return bool(rows & clauses.modifying[number])

        if changes(Num.LAVA_TURNS) and me.suit != Suit.UNUSED:
            return Suit(me.suit).name.lower()
        spent = rows & state.firings.spent[seat]
        return "used" if spent or (changes(Num.STONES_SAVED) and me.stones_saved) else ""

    def geologist(seat: int) -> GeologistView:
        me = state.geologists[seat]
        shown = viewer in (TEACHER, seat) or me.status == Status.ESCAPED
        return GeologistView(
            square=me.square,
            status=Status(me.status),
            stones=seen(me.stones, shown),
            points=max(0, me.stones_worth + me.bonus + me.banked) if shown else None,
            bonus=me.bonus,
            banked=me.banked,
            score=me.score if state.actor == OVER and not state.stalled else None,
            gear={card: wear(seat, card) for card in members(me.gear)},
            debt=me.debt,
            saved=me.saved,
            task=me.task,
            owed=me.owed,
        )

    specials = {n: clauses.for_all if n == HOUSE_ACTION else clauses.of_card[n] for n in members(rules.specials)}
    to_move = state.actor != OVER and viewer in (TEACHER, state.actor)
    still_erupting = state.eruption_round and state.actor != OVER
    acting = to_move and state.phase == Phase.ACT
    return VesuvioView(
        actor=state.actor,
        turn=state.turn,
        order=state.order[: rules.players],
        said=state.race.scores[: rules.players] if rules.ordering == Order.LAST_PLACE_FIRST else [],
        phase=Phase(state.phase),
        round=state.round_number,
        ap=state.ap,
        gifted=state.gifted,
        has_cheered=state.has_cheered,
        total=state.total,
        erupted=state.eruption_round > 0,
        lava=state.lava,
        next_lava=state.lava + (lava_speed(rules, record, state.total) if still_erupting else 0),
        tiles=state.tiles[: rules.square_count],
        stacks=[pile.length - pile.taken for pile in state.piles],
        gear_left=members(state.gear_left),
        specials_taken=[action for action, rows in specials.items() if rows & state.firings.taken[state.actor]],
        drawn=seen(state.drawn, to_move),
        geologists=[geologist(seat) for seat in range(rules.players)],
        walks=walks(rules, record) if acting else {},
        costs={
            verb: cost_of(rules, record, joined(verb)) for verb in (Verb.SLIDE, Verb.HINDER, Verb.SPECIAL) if acting
        },
    )


@inlined
def _sees_stones(state: VesuvioState, viewer: int, seat: int) -> bool:
    return seat == viewer or state.geologists[seat].status == Status.ESCAPED


@compiled
def _guess(state: VesuvioState, stones: Heap, tier: int) -> None:
    stones.by_tier[tier] = draw_set(state.chance, state.piles[tier], count(stones.by_tier[tier]))


@compiled
def _guess_who_holds_back(rules: VesuvioRules, state: VesuvioState, seat: int) -> None:
    """Each whole round in which a rival has neither dug nor climbed halves the chance that they will go on."""
    for other in range(rules.players):
        rival = state.geologists[other]
        idle = max(0, state.round_number - rival.latest_progress - 1)
        rival.holds_back = other != seat and happens(derive(state.chance.key, -1 - other), 1 - 0.5**idle)


@compiled
def redeal(rules: VesuvioRules, state: VesuvioState, seat: int) -> None:
    """Deal each tier's unseen stones again. The guess has no memory: it does not infer stones from the total.

    The limit on rounds is no rule of the game, so nobody sees that either.
    """
    state.last_round = state.round_number + HORIZON
    _guess_who_holds_back(rules, state, seat)
    for tier in range(TIER_COUNT):
        unseen = rules.stacks[tier].stones
        if seat == state.actor:
            unseen = minus(unseen, state.drawn.by_tier[tier])
        for other in range(rules.players):
            if _sees_stones(state, seat, other):
                unseen = minus(unseen, state.geologists[other].stones.by_tier[tier])
        shuffle(state.piles[tier], unseen, derive(state.chance.key, tier))
        if seat != state.actor:
            _guess(state, state.drawn, tier)
        _guess(state, state.lost, tier)
        for other in range(rules.players):
            if not _sees_stones(state, seat, other):
                _guess(state, state.geologists[other].stones, tier)
    for other in range(rules.players):
        me = state.geologists[other]
        me.stones_worth = 0
        for n in range(size(me.stones)):
            me.stones_worth += rules.worth[nth_stone(me.stones, n)]
