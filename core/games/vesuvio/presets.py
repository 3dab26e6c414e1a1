"""Vesuvio's ready-made designs."""

from core.engine.contract.game import Preset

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
}
