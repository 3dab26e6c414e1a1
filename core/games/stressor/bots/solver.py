"""Solve Stressor by backward induction.

The solution maximises one player's mean score when every draw is independent. It does not count cards, and it does
not play to win. Cards of equal value and goodness are one *kind*, so a hand is a multiset of kinds, named by its rank
in the combinatorial number system. Values are kept relative to starting the next night rested.
"""

from dataclasses import dataclass
from functools import lru_cache, partial, reduce
from math import comb
from typing import Annotated, Any

import numpy as np

from core import limits
from core.engine.machine.compiled import FloatRows, Floats, Ints, Rows, called_from_python, loaded, vectorised
from core.engine.machine.pointers import scratch
from core.engine.machine.records import Record
from core.engine.sharing.host import MB
from core.engine.sharing.memory import Need, obtain
from core.engine.sharing.pool import look_up, side_by_side
from core.errors import InputError
from core.games.stressor.bots.policy import MAX_HAND, MAX_KINDS, STEPS_PER_UNIT, Policy, step_at
from core.games.stressor.rules.params import MAX_TURNS, StressorParams
from core.games.stressor.rules.state import build_rules

Array = np.ndarray[Any, Any]
MARGIN = 16  # more than any card's value
BUST = 0  # the first column of an attempt's table; column r + 1 is for room r under the limit


class Line(Record):
    values: Annotated[list[float], 112]  # the highest limit is 85


new_line = scratch(Line)


@vectorised
@called_from_python
def _play_one(
    less: Rows, kinds: Rows, stop: Floats, chances: Floats, worries: Ints, after: Floats, before: Floats, width: int
) -> None:
    """From the values `after` a card is played, add up those with one more to play. Both are taken before the draw.

    The tables are flat, with a margin in front, and the indices unsigned, so that the inner loops run on vectors.
    """
    best, better, within, columns = new_line().values, new_line().values, new_line().values, np.uint64(width)
    for place in range(len(within)):
        within[place] = place > MARGIN  # shifted by a worry: 1 for the columns with room for it
    for place in range(len(before)):
        before[place] = 0.0
    for hand in range(len(less)):
        for column in range(columns):
            best[column] = stop[hand]
        for place in range(less.shape[1]):
            if less[hand, place] >= 0:
                row, worry = MARGIN + less[hand, place] * width, worries[kinds[hand, place]]
                bust, shifted, ramp = after[row + BUST], np.uint64(row - worry), np.uint64(MARGIN - worry)
                for column in range(columns):
                    value = bust + within[ramp + column] * (after[shifted + column] - bust)
                    better[column] = max(best[column], value)
                best, better = better, best  # updating in place would compile to slow masked stores
        for place in range(less.shape[1]):
            if less[hand, place] >= 0:
                start, chance = np.uint64(MARGIN + less[hand, place] * width), chances[kinds[hand, place]]
                for column in range(columns):
                    before[start + column] += chance * best[column]


@vectorised
@called_from_python
def _to_steps(table: FloatRows, width: int, address: int) -> None:
    for row in range(len(table)):
        for column in range(width):
            step_at(address + 2 * (row * width + column)).value = int(
                max(table[row, column] + 1, 0.0) * STEPS_PER_UNIT + 0.5
            )


class _Hands:
    """Every hand of one size, in rank order."""

    def __init__(self, kind_count: int, smaller: "_Hands | None") -> None:
        self.kinds: Array = np.zeros((1, 0), np.int32)  # each hand's kinds, lowest first
        self.less: Array = self.kinds  # the rank of the hand without each card; -1 for a repeat of the card before
        self.more: Array = self.kinds  # for each smaller hand, the rank of that hand with each kind added
        if smaller is None:
            return
        size = smaller.kinds.shape[1] + 1
        fewer = [smaller.kinds[: comb(top + size - 1, size - 1)] for top in range(kind_count)]
        self.kinds = np.vstack([np.insert(hands, size - 1, top, axis=1) for top, hands in enumerate(fewer)])
        term = np.array([[comb(kind + n, n + 1) for kind in range(kind_count)] for n in range(size)], np.int32)
        self.less = np.zeros_like(self.kinds)
        self.more = np.zeros((len(smaller.kinds), kind_count), np.int32)
        for place in range(size):
            for other in set(range(size)) - {place}:
                self.less[:, place] += term[other - (other > place)][self.kinds[:, other]]
            self.more[self.less[:, place], self.kinds[:, place]] = np.arange(len(self.kinds))
        self.less[:, 1:][self.kinds[:, 1:] == self.kinds[:, :-1]] = -1


class _Shape:
    """The kinds of card in a design, and how large its tables are."""

    def __init__(self, params: StressorParams) -> None:
        self.params, rules = params, build_rules(params)
        self.cards = np.array(list(params.faces))
        cheapness = np.asarray(rules.value) + MARGIN * (np.asarray(rules.worry) > 0)  # good thoughts come first
        _, places, self.kind_of, copies = np.unique(cheapness[self.cards], True, True, True)
        examples = self.cards[places]
        self.chances = copies / copies.sum()
        self.worries = np.asarray(rules.worry, np.int64)[examples]
        self.limits = np.asarray(rules.limit)[examples]
        self.moods = (0, 1) if params.tired_bonus else (0,)  # rested, tired

    def hands(self, size: int) -> int:
        return comb(len(self.chances) + size - 1, size)

    def width(self, tired: int, to_play: int) -> int:
        """Columns in an attempt's table. Room that the cards left cannot fill needs no more of them."""
        widest = self.limits[self.worries == 0].max(initial=0) + tired * self.params.tired_bonus
        return int(min(widest, to_play * self.worries.max())) + 2

    def entries(self) -> int:
        p = self.params
        attempts = sum(
            self.hands(size)
            + self.hands(size - 1) * sum(self.width(tired, n) for n in range(size + 1 - p.focus_counts))
            for tired in self.moods
            for size in range(p.starting_hand + 1, p.starting_hand + p.turns + 1)
        )
        return p.nights * (attempts + sum(self.hands(size) for size in range(p.carry_over + 1)))

    def working_bytes(self) -> int:
        """The largest hand's working tables."""
        size = self.params.starting_hand + self.params.turns
        return self.hands(size) * (size + 4) * 8 + self.hands(size - 1) * self.width(self.moods[-1], size) * 28


@dataclass(frozen=True)
class Solution:
    expected_score: float
    record: Policy
    values: Array  # the record points into these


class _Induction:
    def __init__(self, shape: _Shape) -> None:
        self.shape, self.params = shape, shape.params
        self.hands = [_Hands(len(shape.chances), None)]
        for _ in range(self.params.starting_hand + self.params.turns):
            look_up()
            self.hands.append(_Hands(len(shape.chances), self.hands[-1]))
        self.values = np.empty(shape.entries(), np.uint16)
        self.policy = Policy.new()
        self.policy.values, self.policy.value_count = self.values.ctypes.data, len(self.values)
        self.policy.unit = max(1.0, max(self.params.points_by_turn) / MAX_TURNS)
        np.asarray(self.policy.kind_of)[shape.cards] = shape.kind_of
        self.policy.term[:] = [[comb(kind + n, n + 1) for kind in range(MAX_KINDS)] for n in range(MAX_HAND)]
        self.stored = 0
        self.working = np.zeros(
            (3, MARGIN + len(self.hands[-2].kinds) * (shape.width(shape.moods[-1], len(self.hands)) + 3))
        )

    def store(self, table: Array, width: int = 1) -> int:
        """Give the bot the first columns of a table, and say where they start."""
        start, self.stored = self.stored, self.stored + len(table) * width
        loaded(_to_steps)(table.reshape(len(table), -1), width, self.values[start : self.stored].ctypes.data)
        return start

    def after_draw(self, values: Array, size: int) -> Array:
        """For each hand one short of `size`, the mean over the card it draws."""
        mean: Array = np.einsum("hk,k->h", values.take(self.hands[size].more), self.shape.chances)
        return mean

    def after_deal(self, values: Array, size: int) -> Array:
        """The same for a turn's card, which is the best of `turn_draw` (S3)."""
        if self.params.turn_draw == 1:
            return self.after_draw(values, size)
        options = values[self.hands[size].more]
        order = options.argsort(axis=1)
        best_is = np.diff(self.shape.chances[order].cumsum(axis=1) ** self.params.turn_draw, axis=1, prepend=0)
        mean: Array = (np.take_along_axis(options, order, axis=1) * best_is).sum(axis=1)
        return mean

    def after_keeping(self, starts: list[Array]) -> Array:
        """For each final hand, the value of its best cards to keep (S11)."""
        best = starts[0]
        for size, hands in enumerate(self.hands[1:], 1):
            best = reduce(np.maximum, map(np.append(best, -np.inf).take, hands.less.T))
            if size < len(starts):
                best = np.maximum(best, starts[size])
        return best

    def turn(self, night: int, tired: int, turn: int, stop: Array) -> Array:
        """Each hand's value at the choice to wait or attempt, given its value `stop` if the turn ends awake."""
        p, shape, size = self.params, self.shape, self.params.starting_hand + turn
        hands, tables = self.hands[size], self.policy.nights[night].moods[tired].turns[turn - 1]
        tables.stop = self.store(stop)
        failed = self.after_draw(stop, size)
        width = shape.width(tired, size) + -shape.width(tired, size) % 4
        flat, *parts = self.working[:, : MARGIN + len(failed) * width]
        after = flat[MARGIN:].reshape(-1, width)
        after[:] = p.points_by_turn[turn - 1] / self.policy.unit
        halves, kernel = (slice(len(stop) // 2), slice(len(stop) // 2, None)), loaded(_play_one)

        def play_one(part: slice, into: Array) -> None:
            kernel(hands.less[part], hands.kinds[part], stop[part], shape.chances, shape.worries, flat, into, width)

        for to_play in range(size + 1 - p.focus_counts):
            if to_play:
                side_by_side(*(partial(play_one, half, part) for half, part in zip(halves, parts, strict=True)))
                np.add(parts[0], parts[1], out=flat)
            if p.bust_ends_attempt or not to_play:
                after[:, BUST] = failed
            tables.width[to_play] = shape.width(tired, to_play)
            tables.attempt[to_play] = self.store(after, shape.width(tired, to_play))
        decide = stop.copy()
        for kind in np.flatnonzero(shape.worries == 0):
            column = min(shape.limits[kind] + tired * p.tired_bonus + 1, after.shape[1] - 1)
            holding = hands.more[:, kind]
            decide[holding] = np.maximum(decide[holding], after[:, column])
        return decide

    def night(self, night: int, tired: int, sleepless: Array) -> list[Array]:
        """The value of beginning the night with each hand of 0, 1, ... kept cards."""
        p, values = self.params, sleepless
        for turn in range(p.turns, 0, -1):
            values = self.after_deal(self.turn(night, tired, turn, values), p.starting_hand + turn)
        starts = [values]
        for size in range(p.starting_hand, 0, -1):
            starts.insert(0, self.after_draw(starts[0], size))
        return starts[: p.carry_over + 1]

    def solve(self) -> Solution:
        total = 0.0
        tomorrow = [np.zeros(self.shape.hands(size)) for size in range(self.params.carry_over + 1)]
        for night in reversed(range(self.params.nights)):
            self.policy.nights[night].keep[: len(tomorrow)] = [self.store(values) for values in tomorrow]
            sleepless = self.after_keeping(tomorrow)
            starts = [self.night(night, tired, sleepless) for tired in self.shape.moods]
            rested = float(starts[0][0][0])
            total, tomorrow = total + rested, [values - rested for values in starts[-1]]
        return Solution(total * float(self.policy.unit), self.policy, self.values)


def _solo(params: StressorParams) -> StressorParams:
    """With independent draws the other players do not matter. The tables leave out face-up cards and house rules."""
    left_out = {"market": 0, "take_discards": "no", "clauses": ()}
    return params.model_copy(update={"players": 1, "rotate_first_player": False, **left_out})


@lru_cache(maxsize=256)
def _need(params: StressorParams) -> Need:
    shape = _Shape(params)
    size, working = 2 * shape.entries(), shape.working_bytes()
    return Need(_solo(params), lambda: _Induction(shape).solve(), size, working, (size + working) / MB / 50)


def tables_for(params: StressorParams) -> Need:
    """What it takes to solve a design. Refuses one whose tables would be too large."""
    need = _need(params)
    megabytes = (need.size + need.working) // MB
    if megabytes > limits.SOLVER_MB.most:
        raise InputError(
            f"This design is too large to solve: it needs {megabytes:,} MB, and the limit is {limits.SOLVER_MB.most}. "
            "Use the search bot, or lower turns, starting_hand, nights or multiplier."
        )
    return need


def solve(params: StressorParams) -> Solution:
    """The solution, from memory if it is there."""
    solution: Solution = obtain([tables_for(params)], "Solving this design")[0]
    return solution
