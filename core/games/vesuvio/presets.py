"""Vesuvio's ready-made designs."""

from core.engine.clauses.by_players import ByPlayers
from core.engine.clauses.clause import Card, Clause, Condition
from core.engine.contract.game import Preset
from core.games.vesuvio.rules.house.cards import BRIGHT_SUIT, WRITTEN

_BRIGHT_SUIT = Card(name="bright suit", clauses=(Clause(number="cheer_bonus", change="more", once="game"),))
_A_THIRD = 34  # percent. Shares are rounded down, and 33% of 3 points would be none
_DEAD_KEEP = Clause(name="The dead keep a third", number="dead_share", change="set", amount=_A_THIRD)
_LAVA_LIMIT = ByPlayers(setting="lava_speed_cap", players=(2, 3, 4), values=(4, 5, 6))
_RUMBLING = Clause(
    name="Rumbling", when="round_ends", conditions=(Condition(fact="erupted", test="is_not"),), effect="raise_total"
)

PRESETS = {
    "prototype-2011": Preset(
        "The author's own prototype of January 2011: no equipment, no Hinder, and an eruption at 15.",
        {
            "green": "6x0,6x1,3x3",
            "red": "2x2,6x3,6x4,1x10",
            "two_mine_choice": True,
            "equipment": False,
            "hinder": False,
            "eruption_threshold": 14,
        },
    ),
    "rebalanced": Preset(
        "Playbench's suggestion: the red tier is worth the climb, the lava is a threat, and the seats are even.",
        {"eruption_threshold": 32, "orange": "6x0,14x1,10x2", "draft": "random", "lava_speed_cap": 6},
    ),
    "second-edition": Preset(
        "Playbench's second edition: mines run out, so players spread up the mountain, and a bold climb can win.",
        {
            "mine_uses": 1,
            "eruption_threshold": 35,
            "action_points": 5,
            "lava_speed_cap": 6,
            "by_players": (_LAVA_LIMIT,),
            "rifts": 3,
            "pick_cost": 0,
            "sieve_cost": 3,
            "draft": "random",
            "turn_order": "random",
            "clauses": (_DEAD_KEEP, _RUMBLING),
            "cards": tuple(_BRIGHT_SUIT if card == BRIGHT_SUIT else card for card in WRITTEN),
        },
        players="2-4",
    ),
}
