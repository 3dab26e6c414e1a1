"""The engine against the independent referee, after every move.

Each game has a random design, and is played by the characters, at random, or by a mix. Game N is the same in every run.
"""

import random
from collections import Counter, deque
from types import SimpleNamespace

import pytest

from core.engine.contract.design import Design
from core.engine.playing.match import Match
from core.games.vesuvio import GAME
from core.games.vesuvio.rules import events
from tests.games.vesuvio.referee import GEAR, Referee, worth


class Engine:
    """One game in Playbench, translated into the referee's terms. It is also the referee's source of luck."""

    def __init__(self, settings, bots, seed):
        rules = SimpleNamespace(**settings)
        written = {
            "tier_lengths": ",".join(map(str, rules.tier_lengths)),
            "slopes": ",".join(f"{foot}-{head}:{n}" for foot, head, n in rules.slopes) or "none",
        } | {tier: ",".join(f"{n}x{value}" for n, value in settings[tier]) for tier in TIERS}
        self.match = Match(Design.of(GAME, settings | written, bots), seed)
        self.state, self.players = self.match.state, rules.players
        self.squares = [*range(sum(rules.tier_lengths) + 1)]
        self.squares += [(slope, i + 1) for slope, (_, _, n) in enumerate(rules.slopes) for i in range(n)]
        self.stones = full_stacks(rules)
        self.tiles = {s: ("dirt", 1, 2, "rift", 4)[self.state.tiles[n]] for n, s in enumerate(self.squares) if n}
        self.cards = self._gear(self.state.gear_left)
        for seat in range(rules.players):
            self.cards += self._gear(self.state.geologists[seat].gear)
        self.came_up, self.taken, self.seen = deque(), [0, 0, 0], Counter()

    @staticmethod
    def _gear(bits):
        return [card for n, card in enumerate(GEAR) if int(bits) >> n & 1]

    def _stone(self, number):
        return self.stones[number // 64][number % 64]

    def _stones(self, sets):
        held = zip(self.stones, sets.tolist(), strict=True)
        return [stone for stack, bits in held if bits for n, stone in enumerate(stack) if bits >> n & 1]

    def _move(self, number):
        kind, target = VERBS[number // 256], number % 256
        if kind in ("step", "slide"):
            return kind, self.squares[target]
        if kind in ("give", "discard"):
            return kind, self._stone(target)
        if kind == "draft":
            return kind, GEAR[target]
        return kind, None if kind == "end" else target  # a seat, or whether the mining pick is used

    def legal(self):
        return {self._move(number): number for number in self.match.legal()}

    def bot_move(self):
        return self._move(self.match.bot_move())

    def play(self, number):
        """Make a move, and queue the stones that chance picked during it."""
        self.match.play(number)
        for event in self.match.events[-1]:
            self.seen[type(event).__name__] += 1
            match event:
                case events.Dug(_, stones, tier, _):
                    start, self.taken[tier] = self.taken[tier], self.taken[tier] + stones
                    self.came_up += [self.stones[tier][n] for n in self.state.piles[tier].cards[start : start + stones]]
                case events.Dropped(stone=stone) | events.Sieved(stone=stone):
                    self.came_up.append(self._stone(stone))

    def stone(self, among):
        if not self.came_up or self.came_up[0] not in among:
            raise Disagreement(f"expected a random stone from {among}, and the engine picked {list(self.came_up)}")
        return self.came_up.popleft()

    def dealt(self, seat, among):
        return next(card for card in among if card in self._gear(self.state.geologists[seat].gear))

    def position(self):
        state = self.state
        found = {
            "total": state.total,
            "lava": state.lava,
            "round": state.round_number,
            "eruption round": state.eruption_round,
            "stacks": [int(pile.length - pile.taken) for pile in state.piles],
            "unexplained luck": list(self.came_up),
        }
        for seat in range(self.players):
            me = state.geologists[seat]
            fate = ("in play", "escaped", "dead")[me.status]
            found[seat] = (
                fate,
                self.squares[me.square],
                self._stones(me.stones.by_tier),
                me.stones_worth,
                self._gear(me.gear),
            )
            if fate == "in play":
                found[seat] += (me.debt, me.owed, ("fresh", "working", "spent")[me.suit])
        if self.match.over:
            result = self.match.result()
            found["stalled"] = bool(result.stalled)
            found["scores"] = [*result.score[: self.players]]
            found["winners"] = [seat for seat in range(self.players) if result.win[seat]]
        else:
            found["to move"] = self.match.actor
            found["AP"] = state.ap if state.phase == 0 else None  # only while an action is being chosen
        return found


VERBS = ("end", "step", "slide", "mine", "cheer", "hinder", "sieve", "draft", "give", "discard")


TIERS = ("green", "orange", "red")
BOTS = ("prospector", "camper", "climber", "climber:tier=2", "gambler", "saboteur", "plodder")
WRITTEN = {
    "tier_lengths": [12, 12, 10],
    "slopes": [(3, 22, 2), (14, 33, 4)],
    "rifts": 5,
    "mines_1": 10,
    "mines_2": 5,
    "mines_4": 5,
    "green": [(7, 0), (7, 1), (1, 3)],
    "orange": [(1, 0), (5, 1), (6, 2), (3, 3)],
    "red": [(8, 4), (6, 5), (1, 15)],
}
CHOICES = {  # the first is the default
    "players": (4, 1, 2, 3),
    "action_points": (4, 1, 2, 3, 5, 8),
    "eruption_threshold": (20, 0, 3, 8, 12, 40),
    "rift_cost": (3, 2, 4, 6),
    "rift_charged": ("leaving", "entering"),
    "lava_timing": ("round", "turn"),
    "equipment": (True, True, True, False),
    "cheer": (True, True, True, False),
    "hinder": (True, True, True, False),
    "draft": ("pick", "random"),
    "cheer_range": ("any", "same_square"),
    "bright_suit": ("cheered", "cheerer"),
    "big_pockets": ("game", "turn"),
    "two_mine_choice": (False, True),
    "eruption_counts": ("value", "stones"),
    "mine_uses": (0, 1, 2, 5),
    "lava_speed_cap": (0, 1, 2, 5),
    "max_rounds": (60, 5, 15),
}


class Disagreement(Exception):
    pass


def full_stacks(rules):
    return [
        [(tier, kind, value) for kind, (n, value) in enumerate(getattr(rules, name)) for _ in range(n)]
        for tier, name in enumerate(TIERS)
    ]


def random_design(dice):
    """One in five is the written game. Most others are small and crowded, so that rare rules meet."""
    if dice.random() < 0.2:
        return WRITTEN | {name: values[0] for name, values in CHOICES.items()}
    design = WRITTEN | {name: dice.choice((values[0], *values)) for name, values in CHOICES.items()}
    if dice.random() < 0.8:
        design["tier_lengths"] = [dice.randint(2, dice.choice((3, 5, 12))) for _ in TIERS]
        top = sum(design["tier_lengths"])
        ends = [sorted(dice.sample(range(1, top + 1), 2)) for _ in range(dice.randint(0, 6))]
        design["slopes"] = [(foot, head, dice.randint(1, dice.choice((3, 8)))) for foot, head in ends]
        squares = top + sum(n for _, _, n in design["slopes"])
        tiles = Counter(dice.choices(("rifts", "mines_1", "mines_2", "mines_4", "dirt"), k=squares))
        design |= {name: tiles[name] for name in ("rifts", "mines_1", "mines_2", "mines_4")}
    if dice.random() < 0.5:
        for tier in TIERS:
            design[tier] = [(dice.randint(1, 6), v) for v in dice.sample((0, 1, 2, 3, 4, 7, 15), dice.randint(1, 4))]
    return design


def position(referee, asked):
    """The referee's account of what `Engine.position` reports. `asked` is its question, or None at the end."""
    found = {
        "total": referee.total,
        "lava": referee.lava,
        "round": referee.round,
        "eruption round": referee.eruption_round,
        "stacks": [len(stack) for stack in referee.stacks],
        "unexplained luck": [],
    }
    for seat, pawn in enumerate(referee.pawns):
        gear = [card for card in GEAR if card in pawn.gear]
        found[seat] = (pawn.fate, pawn.square, sorted(pawn.stones), worth(pawn.stones), gear)
        if pawn.fate == "in play":
            found[seat] += (pawn.debt, pawn.unpaid, pawn.suit)
    if asked is None:
        found["stalled"] = referee.stalled
        found["scores"] = [worth(pawn.stones) * (pawn.fate == "escaped") for pawn in referee.pawns]
        found["winners"] = referee.winners()
    else:
        found["to move"], moves = asked
        found["AP"] = referee.ap[asked[0]] if ("end", None) in moves else None
    return found


def check(what, expected, got):
    if expected != got:
        raise Disagreement(f"{what}: the referee has {expected}, the engine {got}")


def compare_game(number, seen):
    """Play one game in both, adding what happened to `seen`. Raises at the first difference."""
    dice = random.Random(number)
    design = random_design(dice)
    rules = SimpleNamespace(**design)
    engine = Engine(design, dice.choices(BOTS, k=rules.players), number)
    laid = Counter(engine.tiles.values())
    check("tiles", [rules.rifts, rules.mines_1, rules.mines_2, rules.mines_4], [laid[t] for t in ("rift", 1, 2, 4)])
    check("equipment cards", 2 * rules.players * rules.equipment, len(set(engine.cards)))
    referee = Referee(rules, engine.tiles, full_stacks(rules), list(engine.cards), engine)
    game, randomness = referee.play(), dice.choice((0, 0.2, 0.5, 1))
    asked = next(game)
    while True:
        expected, got = position(referee, asked), engine.position()
        for key in expected | got:
            check(f"round {referee.round}, {key}", expected.get(key), got.get(key))
        if asked is None:
            break
        legal = engine.legal()
        check(f"round {referee.round}, legal moves", asked[1], set(legal))
        if dice.random() < randomness:
            move = dice.choices(list(legal), [0.3 if kind == "end" else 1 for kind, _ in legal])[0]
        else:
            move = engine.bot_move()
            check(f"the bot's move {move} is legal", True, move in legal)
        engine.play(legal[move])
        seen["moves"] += 1
        try:
            asked = game.send(move)
        except StopIteration:
            asked = None
    seen += engine.seen


@pytest.mark.parametrize("number", range(12))
def test_the_referee_agrees(number):
    compare_game(number, Counter())


@pytest.mark.slow
def test_the_referee_agrees_over_thousands_of_games_in_which_everything_happens():
    seen = Counter()
    for number in range(3000):
        compare_game(number, seen)
    never = {name for name, kind in vars(events).items() if hasattr(kind, "_fields")} - set(seen)
    assert never == {"Scored", "TookSpecial", "DraggedOn", "Staged"}  # it knows no house rules or staged positions
