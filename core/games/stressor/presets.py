"""Stressor's ready-made designs."""

from core.engine.contract.game import Preset
from core.games.stressor.ideas import PASS_A_WORRY, PENALTY

PRESETS = {
    "solo": Preset("One player, as the post's commenter tried it.", {"players": 1}),
    "rebalanced": Preset(
        "Playbench's suggestion: skill counts for more, and a sleepless night helps everyone.",
        {"multiplier": 1.0, "turn_draw": 2, "carry_over": 2, "tired_bonus": 4},
    ),
    "second-edition": Preset(
        "Playbench's second edition: players share a market and pass worries, a failure costs, and skill wins.",
        {
            "market": 2,
            "turn_draw": 2,
            "multiplier": 1.0,
            "rotate_first_player": True,
            "clauses": (PASS_A_WORRY, PENALTY),
        },
        players="2-5",
    ),
}
