"""Ready-made changes to Stressor, for a designer to add and then edit."""

from core.engine.clauses.clause import Clause, Condition
from core.engine.clauses.ideas import Idea
from core.games.stressor.rules.params import StressorParams


def _rank(rank: str) -> tuple[Condition, ...]:
    return (Condition(fact="rank", among=(rank,)),)


def _steeper(params: StressorParams) -> dict[str, str]:
    """From the last turn back: 1, 2, 4, 7 and so on."""
    return {"hour_points": ",".join(str(1 + left * (left + 1) // 2) for left in reversed(range(params.turns)))}


def _thinner(params: StressorParams) -> dict[str, str]:
    return {"deck": f"{params.deck.removeprefix('standard')},J:0,Q:0"}


PASS_A_WORRY = Clause(name="Pass a worry", when="waits", effect="pass_worries", whom="next")
FIRST_ASLEEP = Clause(
    name="First asleep",
    when="falls_asleep",
    conditions=(Condition(fact="first_asleep"),),
    effect="gain_points",
    amount=2,
)
PENALTY = Clause(name="Tossing and turning", when="falls_short", effect="lose_points")
FACE_POWERS = (
    Clause(name="Jack: second thoughts", when="plays", conditions=_rank("a Jack"), effect="swap"),
    Clause(name="Queen: a lullaby", number="card_worry", change="set", amount=0, conditions=_rank("a Queen")),
    Clause(name="King: a loud snore", when="plays", conditions=_rank("a King"), effect="draw", whom="next"),
)

IDEAS = (
    Idea(
        "pass-a-worry",
        "Pass a worry to the left",
        "A player who waits hands a worry on, so has one card fewer to play, and their neighbour one more.",
        clauses=(PASS_A_WORRY,),
    ),
    Idea(
        "market",
        "A face-up market",
        "Three cards lie face up, and a player may take one in place of the deal. Every turn has a choice.",
        {"market": 3},
    ),
    Idea(
        "take-discards",
        "Take from the discards",
        "A player may take any discard in place of the deal, so a spent Heart helps the next player.",
        {"take_discards": "any"},
    ),
    Idea(
        "first-asleep",
        "A bonus for first asleep",
        "Each night becomes a race. Watch the seats.",
        clauses=(FIRST_ASLEEP,),
    ),
    Idea(
        "steeper-points",
        "Steeper points by hour",
        "Early sleep is worth far more, so a long shot is worth trying.",
        _steeper,
    ),
    Idea(
        "failure-penalty",
        "A penalty for failing",
        "An attempt that fails or is aborted costs a point, so waiting becomes a real choice.",
        clauses=(PENALTY,),
    ),
    Idea(
        "face-card-powers",
        "Face-card powers",
        "A Jack swaps a card, a Queen counts 0, and a King makes your neighbour draw. High cards stop being all alike.",
        clauses=FACE_POWERS,
    ),
    Idea(
        "thinner-deck",
        "A thinner deck",
        "Take out the Jacks and Queens. There are fewer tens, and the deck comes round sooner.",
        _thinner,
    ),
)
