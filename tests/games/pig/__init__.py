"""The dice game Pig, added by following docs/adding-a-game.md.

Roll to build up points, and hold to bank them. A 1 loses them.
"""

from typing import NamedTuple

from core.authoring import (
    NOBODY,
    OVER,
    RANDOM,
    SCORE_MEAN,
    SEARCH,
    Bot,
    Event,
    Game,
    HouseParams,
    HouseResult,
    Line,
    Moves,
    Option,
    Player,
    Ruling,
    Thinking,
    Voice,
    address_of,
    below,
    checkpoint,
    compiled,
    count_firings,
    declare,
    derive,
    event,
    hold,
    leaders,
    move_of,
    offer,
    pack,
    plain,
    renew,
    result_at,
    seat_metrics,
    setting,
    tell,
    verb_of,
)
from tests.games.pig.house import IDEAS, happen, peek, use, vocabulary
from tests.games.pig.state import TURN, Num, PigRules, PigState, When

ROLL, HOLD = 0, 1  # the verbs
SIDES, LOSING_ROLL, MOST_TURNS = 6, 1, 200


@event
class Rolled(NamedTuple):
    seat: int
    die: int


@event
class Banked(NamedTuple):
    seat: int
    points: int


class PigParams(HouseParams):
    players: int = setting(2, "Players", "How many play.", rule="P1", group="Pig", low=1, high=4)
    goal: int = setting(50, "Goal", "The score that wins.", rule="P2", group="Pig", low=5, high=100)

    def vocabulary(self):
        return vocabulary(self.players)


def build_rules(params: PigParams) -> PigRules:
    rules = PigRules.new()
    rules.goal = params.goal
    pack(rules.clauses, params)
    return rules


@compiled
def setup(rules: PigRules, state: PigState) -> None:
    for seat in range(rules.players):
        hold(rules.clauses, state.firings, seat, seat)
    happen(rules, state, When.ROUND_STARTS, NOBODY, NOBODY, 0)


@compiled
def legal(rules: PigRules, state: PigState, moves: Moves) -> None:
    offer(moves, ROLL)
    if state.at_stake:
        offer(moves, HOLD)


@compiled
def roll(rules: PigRules, state: PigState) -> None:
    """A roll adds to the points at stake, but a 1 loses them all (P1)."""
    die = 1 + below(derive(state.chance.key, state.rolls), SIDES)
    state.rolls += 1
    tell(state.log, Rolled(state.actor, die))
    state.at_stake = (
        0 if die == LOSING_ROLL else state.at_stake + use(rules, state, Num.ROLL_WORTH, state.actor, die, die)
    )
    happen(rules, state, When.ROLLS, state.actor, NOBODY, die)


@compiled
def bank(rules: PigRules, state: PigState) -> None:
    """Holding banks the points at stake (P1)."""
    tell(state.log, Banked(state.actor, state.at_stake))
    state.race.scores[state.actor] += state.at_stake
    state.at_stake = 0
    happen(rules, state, When.BANKS, state.actor, NOBODY, 0)
    checkpoint(state.race, rules.players)


@compiled
def apply(rules: PigRules, state: PigState, move: int) -> None:
    """A turn lasts while points are at stake. The first player to bank the goal wins (P2)."""
    if verb_of(move) == ROLL:
        roll(rules, state)
    else:
        bank(rules, state)
    goal = use(rules, state, Num.GOAL, state.actor, rules.goal, 0) + state.goal_raised
    if state.race.scores[state.actor] >= goal or state.turns == MOST_TURNS:
        state.actor = OVER
    elif not state.at_stake:
        state.actor, state.turns = (state.actor + 1) % rules.players, state.turns + 1
        renew(rules.clauses, state.firings, state.actor, TURN)
        if state.actor == 0:
            happen(rules, state, When.ROUND_STARTS, NOBODY, NOBODY, 0)


@compiled
def redeal(rules: PigRules, state: PigState, seat: int) -> None:
    """Only future rolls are hidden, and the engine has already replaced the key that they come from."""


@compiled
def tally(rules: PigRules, state: PigState, result: HouseResult) -> None:
    declare(state.race, result_at(address_of(result)), rules.players, leaders(state.race, rules.players))
    count_firings(state.firings, result.fired)


@compiled
def holder(rules: PigRules, state: PigState, player: Player, luck: int) -> int:
    goal = peek(rules, state, Num.GOAL, state.actor, rules.goal, 0) + state.goal_raised
    enough = max(1, min(player.options[0], goal - state.race.scores[state.actor]))
    return move_of(HOLD if state.at_stake >= enough else ROLL)


def narrate(params: PigParams, event: Event, voice: Voice) -> Line:
    match event:
        case Rolled(seat, die):
            return Line(f"{voice.names[seat]} rolls {die}.", "P1")
        case Banked(seat, points):
            return Line(f"{voice.names[seat]} banks {points}.", "P1")


GAME = Game(
    name="pig",
    title="Pig",
    module=__name__,
    params=PigParams,
    state=PigState,
    result=HouseResult,
    build_rules=build_rules,
    setup=setup,
    legal=legal,
    apply=apply,
    redeal=redeal,
    tally=tally,
    view=lambda rules, state, viewer: (plain(state).race.scores, int(state.at_stake), int(state.actor)),
    narrate=narrate,
    name_move=lambda params, rules, state, move, names: "Hold" if move else "Roll",
    bots=(
        Bot(
            "holder",
            "Holds at a set number.",
            holder,
            (Option("at", "Holds at", 10, 1, 100),),
        ),
        SEARCH,
        RANDOM,
    ),
    thinking=Thinking(("holder", "holder:at=20"), rival="holder", point_worth=0.0),
    rulebook=lambda params: [Ruling("P1", "written", "A turn", "Roll until you hold, or roll a 1.")],
    ideas=IDEAS,
    probe="holder",
    metrics=lambda params: [SCORE_MEAN, *seat_metrics(params.players)],
)
