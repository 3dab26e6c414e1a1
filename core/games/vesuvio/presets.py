"""Vesuvio's ready-made designs."""

from core.engine.game import Preset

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
}
