"""The author's eight equipment cards. Stored games know a card by its place in the deck."""

from core.engine.clauses.clause import Card, Clause, Condition


def _card(name: str, clause: Clause) -> Card:
    return Card(name=name, clauses=(clause,))


ICE_PICK = _card("ice pick", Clause(number="slope_cost", change="less", conditions=(Condition(fact="in_stride"),)))
POLE = _card("10-foot pole", Clause(number="rift_cost", change="less"))
MINING_PICK = _card("mining pick", Clause(number="pick_stones", change="more"))
ROPE = _card("rope", Clause(number="cheer_cost", change="less", per="stone_worth", every=3))
BRIGHT_SUIT = _card("bright suit", Clause(number="cheer_bonus", change="more"))
SIEVE = _card("sieve", Clause(number="sieve_stones", change="more"))
LAVA_SUIT = _card("lava suit", Clause(number="lava_turns", change="more"))
BIG_POCKETS = _card("big pockets", Clause(number="stones_saved", change="more"))

WRITTEN = (ICE_PICK, POLE, MINING_PICK, ROPE, BRIGHT_SUIT, SIEVE, LAVA_SUIT, BIG_POCKETS)
