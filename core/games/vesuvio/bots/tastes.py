"""What the cheap bots make of a design's cards and house rules: which to draft, which to use, and which they miss.

The worths are rough guesses, in AP. They need only put cards in a sensible order and tell a good action from a bad one.
"""

from collections.abc import Iterable
from enum import IntEnum

from core.engine.clauses.clause import Clause
from core.engine.clauses.house import Entry
from core.engine.machine.cardsets import set_of
from core.games.vesuvio.rules.house import cards
from core.games.vesuvio.rules.house.facts import PLACE_FACTS
from core.games.vesuvio.rules.house.words import Ask, Do, Num, When
from core.games.vesuvio.rules.params import VesuvioParams
from core.games.vesuvio.rules.special import SPECIAL_COST
from core.games.vesuvio.rules.state import HOUSE_ACTION, Tastes


class Character(IntEnum):
    PROSPECTOR = 0
    CAMPER = 1
    CLIMBER = 2
    GAMBLER = 3
    SABOTEUR = 4
    VETERAN = 5


# Each character's order of the written cards. The last is worth 1 AP to it, the next 2, and so on.
_WISHES = {
    Character.PROSPECTOR: "ICE_PICK POLE LAVA_SUIT BIG_POCKETS MINING_PICK BRIGHT_SUIT ROPE SIEVE",
    Character.CAMPER: "MINING_PICK POLE LAVA_SUIT ICE_PICK BIG_POCKETS BRIGHT_SUIT ROPE SIEVE",
    Character.CLIMBER: "ICE_PICK LAVA_SUIT BIG_POCKETS POLE MINING_PICK BRIGHT_SUIT ROPE SIEVE",
    Character.GAMBLER: "LAVA_SUIT POLE ICE_PICK BIG_POCKETS MINING_PICK BRIGHT_SUIT ROPE SIEVE",
    Character.SABOTEUR: "SIEVE ROPE POLE ICE_PICK LAVA_SUIT BIG_POCKETS MINING_PICK BRIGHT_SUIT",
    Character.VETERAN: "LAVA_SUIT POLE ICE_PICK MINING_PICK BIG_POCKETS BRIGHT_SUIT ROPE SIEVE",
}
# fmt: off
_NUMBERS = {  # the worth of 1 more, for a whole game. The wishes give that of the written cards' numbers
    Num.ACTION_POINTS: 10, Num.STEP_COST: -10, Num.TRAIL_COST: -10, Num.SLIDE_COST: -2, Num.SLIDE_REACH: 1.5,
    Num.SLIDE_DROPS: -6, Num.DIG_COST: -6, Num.DIG_STONES: 12, Num.DIG_CHOICE: 6, Num.PICK_COST: -1, Num.CHEER_GIFT: 1,
    Num.HINDER_COST: -0.5, Num.HINDER_DEBT: 0.5, Num.HINDER_SUFFERED: -1, Num.SIEVE_COST: -0.2, Num.SPECIAL_COST: -1,
    Num.STONE_SCORE: 6, Num.DEAD_SHARE: 0.06, Num.SCORE: 1.5,
}
_EFFECTS: dict[int, tuple[float, float]] = {  # the worth of 1 to whoever it happens to: before the eruption, and after
    Do.GAIN_POINTS: (1.5, 1.5), Do.LOSE_POINTS: (-1.5, -1.5), Do.GAIN_AP: (1, 1), Do.LOSE_AP: (-1, -1),
    Do.END_TURN: (-2, -2), Do.DRAW: (3, 2), Do.DRAW_HIGHER: (4, 3), Do.DROP_RANDOM: (-3, -3), Do.DROP_BEST: (-5, -5),
    Do.DROP_WORST: (-1.5, -0.7), Do.DROP_IT: (-3, -3), Do.STEAL_RANDOM: (4, 4), Do.STEAL_BEST: (6, 6),
    Do.GIVE_WORST: (-1, -1), Do.GIVE_BEST: (-6, -6), Do.BANK: (0.5, 1.5), Do.MOVE_UP: (0.7, -1),
    Do.MOVE_DOWN: (-0.7, 1), Do.GO_HOME: (-10, 10), Do.DRAW_CARD: (4, 2), Do.LOSE_CARD: (-4, -2), Do.STEAL_CARD: (5, 3),
    Do.MAKE_DIRT: (-2, 0), Do.MAKE_RIFT: (-2, -2), Do.MAKE_MINE: (2, 0), Do.RAISE_TOTAL: (0, -0.5),
    Do.LOWER_TOTAL: (0, 0.7), Do.ADVANCE_LAVA: (0, -1),
}
_TIMES_A_GAME: dict[int, float] = {  # the rest come about once
    When.ROUND_STARTS: 6, When.TURN_STARTS: 6, When.TURN_ENDS: 6, When.ROUND_ENDS: 6, When.STEPS: 12, When.DIGS: 4,
    When.KEEPS: 4, When.SPECIAL_ACTION: 4, When.LAVA_ADVANCES: 2, When.SURVIVES_LAVA: 0.5, When.DIES: 0.2,
}
# fmt: on
_TYPICAL_COUNT = 3  # of whatever an amount is counted by

_ROUTES = (Num.STEP_COST, Num.TRAIL_COST, Num.SLOPE_COST, Num.RIFT_COST, Num.SLIDE_COST, Num.SLIDE_REACH)
_DIGS = (Num.DIG_COST, Num.DIG_STONES)
_PLANNED_FOR = (
    *(*_ROUTES, *_DIGS, Num.ACTION_POINTS, Num.SLIDE_DROPS, Num.STONES_SAVED, Num.PICK_STONES, Num.PICK_COST),
    *(Num.LAVA_SPEED, Num.LAVA_TURNS, Num.HINDER_COST, Num.HINDER_DEBT, Num.SIEVE_COST, Num.SIEVE_STONES),
)


def _usual(p: VesuvioParams, number: Num) -> float:
    unset = {Num.STEP_COST: 1.5, Num.DIG_COST: 1.5, Num.DIG_STONES: 1, Num.SPECIAL_COST: SPECIAL_COST, Num.SCORE: 6}
    unset |= {Num.CHEER_COST: 3, Num.CHEER_GIFT: 3, Num.STONE_SCORE: 2, Num.HINDER_SUFFERED: p.hinder_debt}
    return unset[number] if number in unset else int(getattr(p, number.name.lower(), 0))


def _amount(clause: Clause) -> float:
    amount = (clause.amount + 1) / 2 if clause.die else clause.amount
    return amount * _TYPICAL_COUNT / clause.every if clause.per else amount


def _likelihood(clause: Clause) -> float:
    return clause.chance / 100 / (1 << len(clause.conditions))


def _shift(p: VesuvioParams, clause: Clause) -> float:
    """How far a modifier moves its number, on average."""
    number, amount = p.vocabulary().number[clause.number], _amount(clause)
    usual = _usual(p, Num(number.id))
    moved = {"more": usual + amount, "less": usual - amount, "times": usual * amount, "divided": usual / (amount or 1)}
    shift = min(max(moved.get(clause.change, amount), number.low), max(usual, number.high)) - usual
    return shift * _likelihood(clause) * (0.3 if clause.once == "game" else 1)


def _firing_worth(p: VesuvioParams, clause: Clause, erupted: bool) -> float:
    """To the player whose moment it is. Harm to the others is worth half as much as good to oneself."""
    effect = p.vocabulary().effect[clause.effect]
    share = 1 if effect.between_two else {"self": 1, "everyone": 0}.get(clause.whom, -0.5)
    return _EFFECTS.get(effect.id, (0, 0))[erupted] * min(_amount(clause), effect.most) * share * clause.chance / 100


def _card_worth(p: VesuvioParams, clauses: Iterable[Clause], numbers: dict[Num, float]) -> float:
    worth = 0.0
    for clause in clauses:
        if clause.number:
            worth += numbers.get(Num(p.vocabulary().number[clause.number].id), 0) * _shift(p, clause)
            continue
        when = p.vocabulary().trigger[clause.when].id
        worths = [_firing_worth(p, clause, erupted) for erupted in (False, True)]
        each = max(worths) if when == When.SPECIAL_ACTION else sum(worths) / 2
        worth += each * (1 if clause.once == "game" else _TIMES_A_GAME.get(when, 1)) / (1 << len(clause.conditions))
    return worth


def _numbers_to(who: Character) -> dict[Num, float]:
    wished = [getattr(cards, name).clauses[0] for name in reversed(_WISHES[who].split())]
    written = VesuvioParams()
    return _NUMBERS | {Num[each.number.upper()]: worth / _shift(written, each) for worth, each in enumerate(wished, 1)}


_NUMBERS_TO = {who: _numbers_to(who) for who in Character}


def _rows(entries: Iterable[Entry]) -> dict[int, Clause]:
    return {row: clause for entry in entries for row, clause in entry.rows.items() if clause.simulated}


def _is_among(clause: Clause, numbers: Iterable[Num]) -> bool:
    return any(clause.number == number.name.lower() for number in numbers)


def work_out(tastes: Tastes, p: VesuvioParams) -> None:
    for entry in p.deck:
        for who in Character:
            tastes.for_cards[who][entry.place] = _card_worth(p, _rows([entry]).values(), _NUMBERS_TO[who])
    for entry in p.using(When.SPECIAL_ACTION):
        for clause in _rows([entry]).values():
            for erupted in (False, True) if clause.when == "special_action" else ():
                action = entry.place if entry.held else HOUSE_ACTION
                tastes.for_specials[int(erupted)][action] += _firing_worth(p, clause, erupted)
    rows, of_place = _rows(p.using(*_ROUTES, *_DIGS)), {fact.name.lower() for fact in PLACE_FACTS}
    tastes.route_rows = set_of(row for row, clause in rows.items() if _is_among(clause, _ROUTES))
    tastes.dig_rows = set_of(row for row, clause in rows.items() if _is_among(clause, _DIGS))
    tastes.stride_rows = set_of(row for row, clause in rows.items() if Ask.IN_STRIDE.name.lower() in clause.asks)
    tastes.shifting_rows = set_of(row for row, clause in rows.items() if clause.asks - of_place)
    of_tiles = {Ask.GROUND.name.lower(), Ask.LAVA_GAP.name.lower()}
    tastes.fickle_rows = tastes.route_rows & set_of(row for row, clause in rows.items() if clause.asks & of_tiles)


def heeds(p: VesuvioParams, clause: Clause) -> bool:
    """The characters plan by costs as they stand, and by the average of a die. They do not plan to meet a condition."""
    if clause.number:
        beyond_control = {"seat", "seats_before", "players", "round", "erupted"}
        if _is_among(clause, (*_ROUTES, *_DIGS)):
            beyond_control |= {fact.name.lower() for fact in PLACE_FACTS}
        certain = clause.chance == 100 and not (clause.die and _is_among(clause, [Num.LAVA_SPEED]))
        return _is_among(clause, _PLANNED_FOR) and certain and clause.asks <= beyond_control
    return clause.when == "game_starts"


def overlooks(p: VesuvioParams) -> list[str]:
    missed = {
        "saving AP": p.unspent_ap == "saved",
        "the order of play": p.turn_order in ("last_place_first", "lowest_first"),
        "the price of a Cheer": p.cheer and p.cheer_cost != p.cheer_gift,
    }
    return [words for words, applies in missed.items() if applies]
