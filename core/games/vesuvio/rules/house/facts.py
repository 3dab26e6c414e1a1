"""What a clause can ask, and the numbers as the clauses leave them.

Nothing here depends on another player's hidden stones: who leads is settled by the standings of the last round.
"""

from core.engine.clauses.firing import modifiers, situations
from core.engine.clauses.vocabulary import ABSENT
from core.engine.machine.cardsets import count, holds, set_of
from core.engine.machine.compiled import compiled, inlined
from core.games.vesuvio.rules.house.subjects import (
    ap_in,
    debt_in,
    goes_uphill,
    is_in_stride,
    leaving_in,
    mine_in,
    square_in,
    stone_in,
)
from core.games.vesuvio.rules.house.words import Ask, Ground
from core.games.vesuvio.rules.notation import DIRT, RIFT
from core.games.vesuvio.rules.state import BASE_CAMP, Geologist, Phase, Status, Suit, VesuvioRules, VesuvioState
from core.games.vesuvio.rules.stones import GREEN, ORANGE, RED, nth_stone, size, tier_of

# These depend only on the subject and on the tiles, so a route can allow for them square by square.
PLACE_FACTS = (Ask.TIER, Ask.HEIGHT, Ask.ON_SLOPE, Ask.GROUND, Ask.UPHILL, Ask.IN_STRIDE, Ask.MINE)
PLACE_FACT_SET = set_of(PLACE_FACTS)


@inlined
def points_of(me: Geologist) -> int:
    """What a player's stones are worth, with what house rules have added, taken or banked."""
    return max(0, me.stones_worth + me.bonus + me.banked)


@compiled
def of_the_square(rules: VesuvioRules, state: VesuvioState, which: int, square: int, subject: int) -> int:
    if which == Ask.IN_STRIDE:
        return is_in_stride(subject)
    if which == Ask.UPHILL:
        return goes_uphill(subject)
    if which == Ask.TIER:
        return rules.board[square].tier
    if which == Ask.HEIGHT:
        return rules.board[square].height
    if which == Ask.ON_SLOPE:
        return rules.board[square].on_slope
    if which == Ask.MINE:
        return mine_in(subject) // 2  # its place among 1, 2 and 4
    if which == Ask.STONE_WORTH:
        return rules.worth[stone_in(subject)]
    if which == Ask.STONE_TIER:
        return tier_of(stone_in(subject))
    if square == BASE_CAMP:
        return Ground.BASE_CAMP.value
    tile = state.tiles[square]
    return (Ground.DIRT if tile == DIRT else Ground.A_RIFT if tile == RIFT else Ground.A_MINE).value


@compiled
def _of_the_subject(rules: VesuvioRules, state: VesuvioState, which: int, seat: int, subject: int) -> int:
    """A square in question is where the actor stands or might stand. Everybody else is on their own."""
    own = state.geologists[seat].square
    return of_the_square(rules, state, which, square_in(subject, own) if seat == state.actor else own, subject)


@compiled
def _of_the_stones(rules: VesuvioRules, me: Geologist, which: int) -> int:
    held = me.stones.by_tier
    if which == Ask.STONES:
        return size(me.stones)
    if which == Ask.SETS:
        return min(count(held[GREEN]), count(held[ORANGE]), count(held[RED]))
    if which <= Ask.RED_STONES:
        return count(held[which - Ask.GREEN_STONES])
    rocks, most_alike, alike, kind = 0, 0, 0, 0
    for n in range(size(me.stones)):
        stone = nth_stone(me.stones, n)
        alike, kind = alike + 1 if rules.kind[stone] == kind else 1, rules.kind[stone]
        rocks, most_alike = rocks + (rules.worth[stone] == 0), max(most_alike, alike)
    return rocks if which == Ask.ROCKS else most_alike


@compiled
def _against_the_living(rules: VesuvioRules, state: VesuvioState, which: int, seat: int) -> int:
    """Players who tie share the most stones or the fewest. When all hold as many, nobody has either."""
    mine, in_play, ahead, behind = size(state.geologists[seat].stones), 0, False, False
    for other in range(rules.players):
        rival = state.geologists[other]
        if other != seat and rival.status != Status.DEAD:
            in_play += rival.status == Status.IN_PLAY
            ahead, behind = ahead or mine > size(rival.stones), behind or mine < size(rival.stones)
    if which == Ask.RIVALS_IN_PLAY:
        return in_play
    return int(ahead and not behind if which == Ask.MOST_STONES else behind and not ahead)


@compiled
def _of_the_others(rules: VesuvioRules, state: VesuvioState, which: int, seat: int, leaving: int) -> int:
    """Those who are `leaving` play at this moment are still where they were."""
    me = state.geologists[seat]
    height, in_play = rules.board[me.square].height, me.status == Status.IN_PLAY or holds(leaving, seat)
    company, highest, lowest, record, first_out = 0, in_play, in_play, True, True
    for other in range(rules.players):
        rival = state.geologists[other]
        if other == seat:
            continue
        record = record and me.height > rival.height
        first_out = first_out and (rival.status != Status.ESCAPED or holds(leaving, other))
        if rival.status == Status.IN_PLAY or holds(leaving, other):
            company += rival.square == me.square
            highest = highest and height > rules.board[rival.square].height
            lowest = lowest and height < rules.board[rival.square].height
    if which == Ask.COMPANY:
        return company
    if which == Ask.FIRST_OUT:
        return first_out
    return highest if which == Ask.HIGHEST else lowest if which == Ask.LOWEST else record


@compiled
def _of_the_table(rules: VesuvioRules, state: VesuvioState, which: int, leaving: int) -> int:
    if which == Ask.ROUND:
        return state.round_number
    if which == Ask.TOTAL:
        return state.total
    if which == Ask.ERUPTED:
        return state.eruption_round > 0
    if which == Ask.ROUNDS_ERUPTING:
        return state.round_number - state.eruption_round if state.eruption_round else ABSENT
    if which == Ask.PLAYERS:
        return rules.players
    found, fate = 0, Status.DEAD if which == Ask.DEAD_COUNT else Status.ESCAPED
    for seat in range(rules.players):
        found += state.geologists[seat].status == fate and not holds(leaving, seat)
    return found


@inlined
def _ap_of(state: VesuvioState, seat: int, subject: int) -> int:
    """While a cheered player picks a stone, the AP in hand are still the cheerer's."""
    if seat == (state.turn if state.phase == Phase.GIVE else state.actor):
        return state.ap + ap_in(subject)
    return state.cheerer_ap if state.gifted and seat == state.turn else 0


@compiled
def fact(rules: VesuvioRules, state: VesuvioState, which: int, seat: int, subject: int) -> int:
    me = state.geologists[seat]
    if which <= Ask.STONE_TIER:
        return _of_the_subject(rules, state, which, seat, subject)
    if Ask.STONES <= which <= Ask.ALIKE:
        return _of_the_stones(rules, me, which)
    if Ask.RIVALS_IN_PLAY <= which <= Ask.FEWEST_STONES:
        return _against_the_living(rules, state, which, seat)
    if Ask.COMPANY <= which <= Ask.FIRST_OUT:
        return _of_the_others(rules, state, which, seat, leaving_in(subject))
    if which >= Ask.ESCAPED_COUNT:
        return _of_the_table(rules, state, which, leaving_in(subject))
    if which == Ask.POINTS:
        return points_of(me)
    if which == Ask.STANDING:
        return state.race.scores[seat] if state.standings_known else ABSENT
    if which == Ask.AP:
        return _ap_of(state, seat, subject)
    if which == Ask.DEBT:
        return me.debt + debt_in(subject) if seat == state.actor else me.debt
    if which == Ask.DIGS_THIS_TURN:
        return me.digs
    if which == Ask.DIGS_HERE:
        return state.digs[me.square]
    if which == Ask.PEAK:
        return me.height
    if which == Ask.SEATS_BEFORE:
        return seat
    if which == Ask.IN_PLAY:
        return me.status == Status.IN_PLAY
    if which == Ask.DEAD:
        return me.status == Status.DEAD
    if which == Ask.SUIT_WORKING:
        return me.suit == Suit.WORKING
    return max(0, rules.board[me.square].depth - state.lava) if state.lava else ABSENT  # LAVA_GAP


peek, use = modifiers(fact, _of_the_subject, range(Ask.STONE_TIER + 1))  # the written cards ask no more
situation = situations(fact)


@inlined
def ruled(
    rules: VesuvioRules, state: VesuvioState, which: int, seat: int, usual: int, subject: int, for_real: bool
) -> int:
    """A number that is both quoted beforehand and charged `for_real`."""
    return (
        use(rules, state, which, seat, usual, subject) if for_real else peek(rules, state, which, seat, usual, subject)
    )
