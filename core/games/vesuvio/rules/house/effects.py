"""What a clause can do. Each effect returns how much of it could be done."""

from core.engine.chance import any_of, below, derive, draw, left
from core.engine.clauses.vocabulary import DELIVER
from core.engine.contract.state import OVER
from core.engine.machine.cardsets import EMPTY, first, holds, minus, rest, union, with_, without
from core.engine.machine.compiled import compiled, inlined
from core.games.vesuvio.rules.fates import is_lava
from core.games.vesuvio.rules.house.subjects import FAREWELL, leaving_in, stone_in
from core.games.vesuvio.rules.house.words import MOST_AP_GAINED, MOST_BONUS, Do, Num
from core.games.vesuvio.rules.notation import DIRT, MINES, RIFT
from core.games.vesuvio.rules.pieces import (
    best_stone,
    gain,
    give_card,
    is_higher_tier,
    is_new_summit,
    lay_tile,
    lose,
    lose_at_random,
    may_enter,
    pay,
    put_pawn,
    worst_stone,
)
from core.games.vesuvio.rules.state import BASE_CAMP, Geologist, Spent, Status, Stream, VesuvioRules, VesuvioState
from core.games.vesuvio.rules.stones import RED, add_stone, nth_stone, place_of, remove_stone, size, stone_at, tier_of


@inlined
def _luck(state: VesuvioState) -> int:
    state.effect_draws += 1
    return derive(derive(state.chance.key, Stream.EFFECTS), state.effect_draws)


@compiled
def _on_ap(state: VesuvioState, which: int, seat: int, amount: int) -> int:
    """A player who is not acting gains AP for their next turn, and loses them as debt."""
    me, acting = state.geologists[seat], state.turn_is_on and seat == state.actor
    in_hand = state.ap if acting else 0
    if me.status != Status.IN_PLAY:
        return 0
    if which == Do.GAIN_AP:
        amount = min(amount, MOST_AP_GAINED - me.ap_gained)
        me.ap_gained += amount
        if acting:
            state.ap += amount
        elif state.gifted and seat == state.turn:
            state.cheerer_ap += amount
        else:
            me.saved += amount
        return amount
    amount = in_hand if which == Do.END_TURN else amount
    me.debt += max(0, amount - in_hand)
    pay(state, min(amount, in_hand), Spent.MEDDLING)
    return amount


@compiled
def _draw(rules: VesuvioRules, state: VesuvioState, which: int, seat: int, amount: int) -> int:
    """The stones go on the total, like any that are dug."""
    me = state.geologists[seat]
    tier = min(rules.board[me.square].tier + (which == Do.DRAW_HIGHER), RED)
    amount = min(amount, left(state.piles[tier]))
    for _ in range(amount):
        stone = stone_at(tier, draw(state.chance, state.piles[tier]))
        gain(rules, me, stone)
        state.total += 1 if rules.counts_stones else rules.worth[stone]
    return amount


@compiled
def _move_stones(rules: VesuvioRules, state: VesuvioState, which: int, seat: int, target: int, amount: int) -> int:
    """Drop, steal, give or bank."""
    gives, steals = which == Do.GIVE_WORST or which == Do.GIVE_BEST, which == Do.STEAL_RANDOM or which == Do.STEAL_BEST
    owner = seat if gives else target
    loser = state.geologists[owner]
    amount = min(amount, size(loser.stones))
    for _ in range(amount):
        if which == Do.DROP_RANDOM or which == Do.STEAL_RANDOM:
            stone = lose_at_random(rules, state, owner)
        else:
            worst = which == Do.DROP_WORST or which == Do.GIVE_WORST
            stone = worst_stone(rules, loser.stones) if worst else best_stone(rules, loser.stones)
            lose(rules, loser, stone)
        if gives or steals:
            add_stone(state.geologists[target if gives else seat].stones_due, stone)
        else:
            add_stone(state.lost, stone)
        if which == Do.BANK:
            loser.banked += rules.worth[stone]
    return amount


@compiled
def deliver(rules: VesuvioRules, state: VesuvioState) -> None:
    """Stones and cards that change hands arrive when everybody has given theirs, so none is passed on at once."""
    for seat in range(rules.players):
        me = state.geologists[seat]
        while size(me.stones_due):
            stone = nth_stone(me.stones_due, 0)
            remove_stone(me.stones_due, stone)
            gain(rules, me, stone)
        while me.gear_due:
            give_card(rules, state, seat, first(me.gear_due))
            me.gear_due = rest(me.gear_due)


@compiled
def _carry(rules: VesuvioRules, state: VesuvioState, seat: int, square: int) -> bool:
    """Move a pawn for free, if it may go there. An unfinished action is lost."""
    me = state.geologists[seat]
    if square == me.square or me.status != Status.IN_PLAY or not may_enter(rules, state, me, square):
        return False
    if is_higher_tier(rules, square, me.height):
        state.carried_to_a_tier = with_(state.carried_to_a_tier, seat)
    if is_new_summit(rules, square, me.height):
        state.carried_to_the_top = with_(state.carried_to_the_top, seat)
    put_pawn(rules, state, me, square)
    me.owed, me.in_stride = 0, False
    state.just_arrived = state.just_arrived and seat != state.actor
    return True


@compiled
def _move_pawns(rules: VesuvioRules, state: VesuvioState, which: int, seat: int, target: int, amount: int) -> int:
    """Up and down go along the pawn's own trail or slope, and stop short of lava."""
    them = state.geologists[target]
    if which == Do.GO_HOME:
        return _carry(rules, state, target, BASE_CAMP)
    if which == Do.SWAP_PLACES:
        me = state.geologists[seat]
        here, there = me.square, them.square
        possible = them.status == Status.IN_PLAY and may_enter(rules, state, them, here)
        return possible and _carry(rules, state, seat, there) and _carry(rules, state, target, here)
    for moved in range(amount):
        place = rules.board[them.square]
        if not _carry(rules, state, target, place.up if which == Do.MOVE_UP else place.down):
            return moved
    return amount


@compiled
def _move_cards(rules: VesuvioRules, state: VesuvioState, which: int, seat: int, target: int, amount: int) -> int:
    """Nobody draws or takes a kind of card that they already hold."""
    me, them = state.geologists[seat], state.geologists[target]
    for moved in range(amount):
        cards = minus(them.gear, union(me.gear, me.gear_due)) if which == Do.STEAL_CARD else them.gear
        if which == Do.DRAW_CARD:
            cards = EMPTY
            for card in range(len(state.undealt)):
                cards = with_(cards, card) if state.undealt[card] and not holds(them.gear, card) else cards
        if cards == EMPTY:
            return moved
        card = any_of(cards, _luck(state))
        if which == Do.DRAW_CARD:
            state.undealt[card] -= 1
            give_card(rules, state, target, card)
        else:
            them.gear = without(them.gear, card)
            state.firings.held[target] = minus(state.firings.held[target], rules.clauses.of_card[card])
        if which == Do.STEAL_CARD:
            me.gear_due = with_(me.gear_due, card)
    return amount


@compiled
def _turn_tile(rules: VesuvioRules, state: VesuvioState, square: int, tile: int) -> bool:
    if square == BASE_CAMP or is_lava(rules, state, square) or state.tiles[square] == tile:
        return False
    lay_tile(state, square, tile)
    state.digs[square] = 0
    return True


@compiled
def _on_the_volcano(rules: VesuvioRules, state: VesuvioState, which: int, amount: int) -> int:
    if state.actor == OVER:
        return 0
    if which == Do.QUAKE:
        opened = 0
        for _ in range(amount):
            opened += _turn_tile(rules, state, 1 + below(_luck(state), rules.square_count - 1), RIFT)
        return opened
    if which == Do.ADVANCE_LAVA:
        amount = amount if state.eruption_round else 0
        state.lava += amount
    elif which == Do.LOWER_TOTAL:
        amount = min(amount, state.total)
        state.total -= amount
    else:
        if which == Do.ERUPT:
            amount = 0 if state.eruption_round else max(0, rules.eruption_threshold + 1 - state.total)
        state.total += amount
    return amount


@inlined
def is_within_reach(state: VesuvioState, seat: int, whose_moment: int, subject: int) -> bool:
    """Clauses touch those in play, a player at the moment of leaving play, and everybody when the game ends."""
    in_play = state.geologists[seat].status == Status.IN_PLAY
    return in_play or state.actor == OVER or (subject & FAREWELL != 0 and seat == whose_moment)


@inlined
def _on_points(rules: VesuvioRules, them: Geologist, which: int, amount: int, within_reach: bool) -> int:
    """Points also reach whoever can still score: those who have escaped, and the dead if they may keep a share."""
    if not within_reach and them.status == Status.DEAD and not rules.clauses.modifying[Num.DEAD_SHARE.value]:
        return 0
    sign = 1 if which == Do.GAIN_POINTS else -1
    amount = min(amount, MOST_BONUS - sign * them.bonus)
    them.bonus += sign * amount
    return amount


@compiled
def effect(
    rules: VesuvioRules, state: VesuvioState, which: int, seat: int, target: int, amount: int, subject: int
) -> int:
    if which == DELIVER:
        deliver(rules, state)
        return 0
    if which >= Do.QUAKE:
        return _on_the_volcano(rules, state, which, amount)
    them, within_reach = state.geologists[target], is_within_reach(state, target, seat, subject)
    if which <= Do.LOSE_POINTS:
        return _on_points(rules, them, which, amount, within_reach)
    between_two = Do.STEAL_RANDOM <= which <= Do.GIVE_BEST or which == Do.SWAP_PLACES or which == Do.STEAL_CARD
    if not within_reach or (between_two and not is_within_reach(state, seat, seat, subject)):
        return 0
    if which == Do.GO_HOME and them.status == Status.DEAD and holds(leaving_in(subject), target):
        them.status = Status.IN_PLAY  # a rescue
    if which <= Do.END_TURN:
        return _on_ap(state, which, target, amount)
    if which <= Do.DRAW_HIGHER:
        return _draw(rules, state, which, target, amount)
    if which == Do.DROP_IT:
        stone = stone_in(subject)
        if not holds(them.stones.by_tier[tier_of(stone)], place_of(stone)):
            return 0
        lose(rules, them, stone)
        add_stone(state.lost, stone)
        return 1
    if which <= Do.BANK:
        return _move_stones(rules, state, which, seat, target, amount)
    if which <= Do.SWAP_PLACES:
        return _move_pawns(rules, state, which, seat, target, amount)
    if which <= Do.STEAL_CARD:
        return _move_cards(rules, state, which, seat, target, amount)
    return _turn_tile(
        rules, state, them.square, DIRT if which == Do.MAKE_DIRT else RIFT if which == Do.MAKE_RIFT else MINES[0]
    )
