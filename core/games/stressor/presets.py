"""Stressor's ready-made designs."""

from core.engine.contract.game import Preset

PRESETS = {
    "solo": Preset("One player, as the post's commenter tried it.", {"players": 1}),
    "rebalanced": Preset(
        "Playbench's suggestion: skill counts for more, and a sleepless night helps everyone.",
        {"multiplier": 1.0, "turn_draw": 2, "carry_over": 2, "tired_bonus": 4},
    ),
}
