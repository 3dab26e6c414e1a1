"""What designers can say about Pig, and what each word does."""

from core.authoring import (
    Card,
    Clause,
    Condition,
    Effect,
    Fact,
    Idea,
    Number,
    Trigger,
    Vocabulary,
    compiled,
    modifiers,
    triggers,
)
from tests.games.pig.state import Ask, Do, Num, PigRules, PigState, When


def vocabulary(seats: int) -> Vocabulary:
    return Vocabulary(
        numbers=(
            Number(Num.ROLL_WORTH, "what a roll adds", "point", low=1, offers=("die",), rolled=True),
            Number(Num.GOAL, "the goal", "point", low=5, high=100),
        ),
        triggers=(
            Trigger(When.ROUND_STARTS, "a round starts"),
            Trigger(When.ROLLS, "{who} roll[s]", offers=("die",)),
            Trigger(When.BANKS, "{who} bank[s]"),
        ),
        facts=(
            Fact(Ask.POINTS, "{who} [have|has] {x}", unit="point", high=100, each="{n} that {who} [have|has]"),
            Fact(Ask.DIE, "the die shows {x}", choices=tuple("123456"), needs="die"),
            Fact(Ask.ROUND, "the round is {x}", low=1),
            Fact(Ask.NO_SCORE_YET, "nobody has scored", opposite="somebody has scored"),
        ),
        effects=(
            Effect(Do.GAIN, "{who} gain[s] {n}", "point"),
            Effect(Do.LOSE, "{who} lose[s] {n}", "point"),
            Effect(Do.GIVE, "{who} give[s] {n} to {whom}", "point"),
            Effect(Do.RAISE_GOAL, "the goal rises by {n}", most=3),
        ),
        seats=seats,
        standing=Ask.POINTS,
        spans=("turn",),
        card="charm",  # seat n holds the nth
    )


@compiled
def fact(rules: PigRules, state: PigState, which: int, seat: int, die: int) -> int:
    if which == Ask.POINTS:
        return state.race.scores[seat]
    if which == Ask.DIE:
        return die - 1
    if which == Ask.ROUND:
        return state.turns // rules.players + 1
    return int(state.race.checkpoints == 0)


@compiled
def effect(rules: PigRules, state: PigState, which: int, seat: int, target: int, amount: int, die: int) -> int:
    scores = state.race.scores
    if which == Do.RAISE_GOAL:
        state.goal_raised += amount
        return amount
    if which != Do.GAIN:
        payer = seat if which == Do.GIVE else target
        amount = min(amount, scores[payer])
        scores[payer] -= amount
    if which != Do.LOSE:
        scores[target] += amount
    return amount


peek, use = modifiers(fact)
happen = triggers(fact, effect)

IDEAS = (
    Idea(
        "lucky-six",
        "A lucky six",
        "A six scores at once.",
        clauses=(
            Clause(name="Lucky six", when="rolls", conditions=[Condition(fact="die", among=["6"])], effect="gain"),
        ),
    ),
    Idea(
        "short-cut",
        "A short cut",
        "A longer game, but not for seat 1.",
        settings={"goal": 60},
        cards=(Card(name="clover", clauses=[Clause(number="goal", change="less", amount=10)]),),
    ),
)
