"""A second referee for Vesuvio, written from rules V1 to V20 alone. It shares no code with the engine.

It is told only which card came up, and checks that it could have. It works out who moves, which moves are legal, and
the whole position.
"""

from collections import Counter
from dataclasses import dataclass, field

GEAR = ("ice pick", "pole", "mining pick", "rope", "bright suit", "sieve", "lava suit", "big pockets")
CAMP = 0


class Mountain:
    """V1, V2, V15. Trail squares are numbers; a slope square is (slope, i), i counted from its foot."""

    def __init__(self, tier_lengths, slopes):
        self.top = sum(tier_lengths)
        tiers = [tier for tier, length in enumerate(tier_lengths) for _ in range(length)]
        self.tier = {square + 1: tier for square, tier in enumerate(tiers)}
        self.down = {square: [square - 1] for square in self.tier} | {CAMP: []}
        for slope, (foot, head, n) in enumerate(slopes):
            below = foot
            for i in range(1, n + 1):
                self.tier[slope, i] = self.tier[foot + (head - foot) * i // (n + 1)]
                self.down[slope, i], below = [below], (slope, i)
            self.down[head].append(below)
        self.up = {square: [s for s in self.down if square in self.down[s]] for square in self.down}
        self.depth, queue = {self.top: 1}, [self.top]
        for square in queue:
            for lower in self.down[square]:
                if lower != CAMP and lower not in self.depth:
                    self.depth[lower] = self.depth[square] + 1
                    queue.append(lower)


def on_slope(square):
    return isinstance(square, tuple)


@dataclass
class Pawn:
    square: object = CAMP
    fate: str = "in play"  # or "dead", "escaped"
    stones: list = field(default_factory=list)  # each is (tier, kind, value)
    gear: set = field(default_factory=set)
    debt: int = 0
    unpaid: int = 0  # AP still to pay for `job`
    job: tuple | None = None  # an unfinished ("step", square) or ("mine", with_pick)
    paired: bool = False  # the last action was a 2 AP slope step
    suit: str = "fresh"  # or "working", "spent"
    pockets_used: bool = False


class Referee:
    """The whole game as one generator: `play` yields (seat, legal moves) and is sent the move made."""

    def __init__(self, rules, tiles, stacks, cards, luck):
        self.rules, self.tiles, self.stacks, self.cards, self.luck = rules, tiles, stacks, cards, luck
        self.mountain = Mountain(rules.tier_lengths, rules.slopes)
        self.pawns = [Pawn() for _ in range(rules.players)]
        self.digs = Counter()
        self.total = self.lava = self.round = self.eruption_round = 0
        self.ap = {}  # AP in hand, of the player whose turn it is and of a cheered one
        self.stalled = False

    # The board as it stands.

    def is_lava(self, square):
        return square != CAMP and self.mountain.depth[square] <= self.lava

    def tile(self, square):
        """Dirt, a rift, or a mine's number. Lava removes a tile (V15), and `mine_uses` wears a mine out."""
        if square == CAMP or self.is_lava(square) or 0 < self.rules.mine_uses <= self.digs[square]:
            return "dirt"
        return self.tiles[square]

    def may_enter(self, pawn, square):
        return not self.is_lava(square) or pawn.suit == "working"

    def in_play(self):
        return [seat for seat, pawn in enumerate(self.pawns) if pawn.fate == "in play"]

    # The course of the game.

    def play(self):
        yield from self.draft()
        while self.in_play():
            if not self.eruption_round and self.round == self.rules.max_rounds:  # V20
                self.stalled = True
                return
            self.round += 1
            if self.eruption_round and self.rules.lava_timing == "round":
                self.advance_lava()
            for seat, pawn in enumerate(self.pawns):
                if pawn.fate == "in play" and self.eruption_round and self.rules.lava_timing == "turn":
                    self.advance_lava()
                if pawn.fate == "in play":
                    yield from self.turn(seat)

    def draft(self):
        """V4."""
        for pick in range(len(self.cards)):
            seat = pick % len(self.pawns)
            if self.rules.draft == "random":
                card = self.luck.dealt(seat, self.cards)
            else:
                _, card = yield seat, {("draft", card) for card in self.cards}
            self.cards.remove(card)
            self.pawns[seat].gear.add(card)

    def advance_lava(self):
        """V14 to V16."""
        speed = self.total - self.rules.eruption_threshold
        self.lava += min(speed, self.rules.lava_speed_cap or speed)
        for seat in self.in_play():
            pawn = self.pawns[seat]
            if self.is_lava(pawn.square):
                if "lava suit" in pawn.gear and pawn.suit != "spent":
                    pawn.suit = "working"
                else:
                    pawn.fate = "dead"

    def turn(self, seat):
        """V5, and the end of a lava suit (V16)."""
        pawn = self.pawns[seat]
        repaid = min(pawn.debt, self.rules.action_points)
        pawn.debt -= repaid
        if self.rules.big_pockets == "turn":
            pawn.pockets_used = False
        yield from self.spend(seat, self.rules.action_points - repaid, may_cheer=self.rules.cheer)
        if pawn.suit == "working":
            pawn.suit = "spent"
            if pawn.fate == "in play" and self.is_lava(pawn.square):
                pawn.fate = "dead"

    def spend(self, seat, points, may_cheer):
        """One turn's or one gift's AP."""
        pawn, arrived = self.pawns[seat], False
        self.ap[seat] = points
        while pawn.fate == "in play" and self.ap[seat]:
            if pawn.job:  # V6
                paid = min(pawn.unpaid, self.ap[seat])
                pawn.unpaid -= paid
                self.ap[seat] -= paid
                if not pawn.unpaid:
                    (kind, detail), pawn.job = pawn.job, None
                    if kind == "step":
                        arrived = self.arrive(pawn, detail)
                    else:
                        yield from self.dig(seat, detail)
                continue
            kind, detail = yield seat, self.options(seat, arrived, may_cheer)
            if kind == "end":
                break
            arrived, paired, pawn.paired = False, pawn.paired, False
            if kind == "step":
                pawn.job, (pawn.unpaid, pawn.paired) = (kind, detail), self.step_cost(pawn, detail, paired)
            elif kind == "mine":
                pawn.job, pawn.unpaid = (kind, detail), self.tile(pawn.square) + detail
            elif kind == "slide":
                self.ap[seat] -= 1
                self.drop_stone(seat)
                arrived = self.arrive(pawn, detail)
            elif kind == "hinder":  # V12
                self.ap[seat] -= 1
                self.pawns[detail].debt += 2
            elif kind == "sieve":
                self.ap[seat] -= 2
                pawn.stones.append(self.take(self.pawns[detail].stones))
            else:
                may_cheer = False
                yield from self.cheer(seat, detail)
        del self.ap[seat]

    def options(self, seat, arrived, may_cheer):
        pawn = self.pawns[seat]
        here = pawn.square
        moves = {("end", None)}
        moves |= {("step", s) for s in self.mountain.up[here] + self.mountain.down[here] if self.may_enter(pawn, s)}
        if self.tile(here) in (1, 2, 4) and self.stacks[self.mountain.tier[here]]:  # V9, V10
            moves |= {("mine", False), ("mine", "mining pick" in pawn.gear)}
        if self.eruption_round and self.tile(here) != "rift":
            moves |= {("slide", square) for square in self.slides(pawn)}
        for other in self.in_play():
            rival = self.pawns[other]
            if other == seat or CAMP in (here, rival.square):
                continue
            if may_cheer and rival.stones and (self.rules.cheer_range == "any" or rival.square == here):
                moves.add(("cheer", other))
            if self.rules.hinder and arrived and rival.square == here:
                moves.add(("hinder", other))
                if "sieve" in pawn.gear and self.ap[seat] >= 2 and rival.stones:
                    moves.add(("sieve", other))
        return moves

    # The actions.

    def step_cost(self, pawn, target, paired):
        """V7, V8: the cost, and whether this step opens an ice-pick pair."""
        if self.tile(pawn.square if self.rules.rift_charged == "leaving" else target) == "rift":
            return self.rules.rift_cost - ("pole" in pawn.gear), False
        if not on_slope(target) or (paired and "ice pick" in pawn.gear):
            return 1, False
        return 2, True

    def arrive(self, pawn, square):
        """V6, V18. False if the step was lost."""
        if not self.may_enter(pawn, square):
            pawn.paired = False  # The rulings are silent here. As in the engine, a lost step opens no ice-pick pair.
            return False
        pawn.square = square
        if square == CAMP and self.eruption_round:
            pawn.fate = "escaped"
        return True

    def slides(self, pawn):
        """V17."""
        for square in self.mountain.down[pawn.square]:
            for _ in range(2):
                if not on_slope(square) or not self.may_enter(pawn, square):
                    break
                rift = self.tile(square) == "rift"
                if not (rift and self.rules.rift_charged == "entering"):
                    yield square
                if rift:
                    break
                square = self.mountain.down[square][0]

    def drop_stone(self, seat):
        pawn = self.pawns[seat]
        if pawn.stones and "big pockets" in pawn.gear and not pawn.pockets_used:
            pawn.pockets_used = True
        elif pawn.stones:
            self.take(pawn.stones)

    def take(self, stones):
        """Remove one stone at random. `luck` says which, and it must be there."""
        stone = self.luck.stone(stones)
        stones.remove(stone)
        return stone

    def dig(self, seat, with_pick):
        """V9, V10, V13."""
        pawn = self.pawns[seat]
        number, stack = self.tiles[pawn.square], self.stacks[self.mountain.tier[pawn.square]]
        keep = 2 if number == 4 else 1
        wanted = keep + with_pick + (number == 2 and self.rules.two_mine_choice)
        drawn = [self.take(stack) for _ in range(min(wanted, len(stack)))]
        while len(drawn) > keep:
            _, stone = yield seat, {("discard", stone) for stone in drawn}
            drawn.remove(stone)
        self.digs[pawn.square] += 1
        pawn.stones += drawn
        self.total += len(drawn) if self.rules.eruption_counts == "stones" else worth(drawn)
        if self.total > self.rules.eruption_threshold and not self.eruption_round:
            self.eruption_round = self.round
            for other in self.pawns:
                if other.square == CAMP:
                    other.fate = "escaped"

    def cheer(self, seat, other):
        """V11."""
        pawn, rival = self.pawns[seat], self.pawns[other]
        _, stone = yield other, {("give", stone) for stone in rival.stones}
        rival.stones.remove(stone)
        pawn.stones.append(stone)
        value = worth([stone])
        loss = value - value // 3 if "rope" in pawn.gear else value
        now = min(loss, self.ap[seat])
        self.ap[seat] -= now
        pawn.debt += loss - now
        wearer = rival if self.rules.bright_suit == "cheered" else pawn
        yield from self.spend(other, value + ("bright suit" in wearer.gear), may_cheer=False)

    def winners(self):
        """V19."""
        ranks = {s: (worth(p.stones), -len(p.stones)) for s, p in enumerate(self.pawns) if p.fate == "escaped"}
        return [seat for seat, rank in ranks.items() if rank == max(ranks.values())]


def worth(stones):
    return sum(stone[-1] for stone in stones)
